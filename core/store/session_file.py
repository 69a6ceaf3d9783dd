"""A session's place on the disk: its connection, which is replaced when a lost file is rescued."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from dented.core.errors import Refusal, StorageTrouble
from dented.core.store import rescue
from dented.core.store.connection import Connection
from dented.core.store.rescue import BackupFolder, Rescue, RescueFinder
from dented.core.store.sqlite_errors import NOT_SAVED, translate_errors

_RETRY_SECONDS = 2.0  # between tries at a rescue that fails, unless there is something to save


class SessionFile:
    def __init__(
        self, path: Path, *, writable: bool, stamp_folder: Path | None, backup_folder: BackupFolder | None
    ) -> None:
        self.path = path
        self.connection = Connection(path, stamp_folder)
        self.rescue: Rescue | None = None  # until it has been reported
        self._writable = writable
        self._stamp_folder = stamp_folder
        self._backup_folder = backup_folder
        self._finder = RescueFinder()
        self._next_try = 0.0

    def refresh(self) -> None:
        """Prepare to read the latest actions. Call it between transactions."""
        if self.connection.has_lost_name():
            if not self._writable:
                if path := self._finder.look(self.connection):
                    self._reconnect(path)
            elif time.monotonic() >= self._next_try:
                self._rescue()
        self.connection.refresh()

    def allow_writing(self) -> None:
        """Rescue and migrate the file if need be, and make it writable, or raise whatever is in the way."""
        if not self._writable:
            raise StorageTrouble(f"{NOT_SAVED}: {self.path} was opened only to be read.")
        if self.connection.has_lost_name():
            self._rescue()
        self.connection.allow_writing()
        if self.connection.is_outdated:
            if not self._backup_folder:
                raise StorageTrouble(f"{NOT_SAVED}: {self.path} needs upgrading, and has no backup folder.")
            self.connection.migrate(self._backup_folder(self.path))

    @contextmanager
    def write_transaction(self) -> Iterator[None]:
        """As the connection's, but a file that is lost during the commit is rescued before that is shown."""
        with self.connection.write_transaction():
            yield
        if self.connection.has_lost_name():
            with suppress(Refusal):  # the action is done, and the next catch-up reports this
                self._rescue()
            self._next_try = 0.0

    def _rescue(self) -> None:
        self._next_try = time.monotonic() + _RETRY_SECONDS
        with self._rescuing():
            self._reconnect(rescue.rescue(self.connection, self._backup_folder))
        self._next_try = 0.0
        with suppress(Refusal), translate_errors(self.path, NOT_SAVED):  # the next write reports this
            self.connection.allow_writing()

    def _rescuing(self) -> AbstractContextManager[None]:
        return translate_errors(self.path, "The session's file is gone, and cannot be written again")

    def _reconnect(self, path: Path) -> None:
        lost = self.connection
        self.connection = Connection(path, self._stamp_folder)
        lost.close()
        self._note_rescue(path)

    def _note_rescue(self, path: Path) -> None:
        lost_path = self.rescue.lost_path if self.rescue else self.path
        self.rescue = Rescue(path, lost_path)
        self.path = path

    def close(self) -> None:
        """Close the file. A lost one is rescued first, and this raises if that fails."""
        try:
            if self._writable and self.connection.has_lost_name():
                self._rescue_before_closing()
        finally:
            self._writable = False
            self.connection.close()

    def _rescue_before_closing(self) -> None:
        try:
            self._rescue()
        except StorageTrouble:
            if not self._backup_folder:
                raise
            with self._rescuing():
                backup = rescue.save_as_backup(self.connection, self._backup_folder(self.path))
            raise StorageTrouble(
                f"{self.path} is gone, and cannot be written again. The whole session is in {backup}. "
                "Bring it back with 'dented restore'."
            ) from None
