"""A private sshd on a loopback port, and a link to it that can be cut."""

import os
import pwd
import select
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.pty import PATIENCE

LOOPBACK = "127.0.0.1"
_SEPARATION = Path("/run/sshd")  # as root, sshd wants this empty folder, which its service usually makes


def _program():
    sshd = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
    if not (sshd and shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("OpenSSH's server and client are not both installed")
    if Path(pwd.getpwuid(os.geteuid()).pw_shell).name in ("nologin", "false"):
        pytest.skip("this user has no login shell")
    if not os.geteuid():
        _SEPARATION.mkdir(mode=0o755, exist_ok=True)
    return sshd


class Server:
    def __init__(self, folder, home, settings=""):
        program, self.folder = _program(), folder
        folder.mkdir()
        self._key("host")
        # The tests hold the port and start an sshd for each caller, so no other program can take it first.
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        (folder / "config").write_text(
            f'HostKey "{folder}/host"\nAuthorizedKeysFile "{folder}/authorized_keys"\nStrictModes no\n'
            "UsePAM no\nAuthenticationMethods publickey\nPermitUserRC no\nSubsystem sftp internal-sftp\n"
            f'SetEnv "DENTED_HOME={home}" LANG=C.UTF-8\n{settings}\n'
        )
        (folder / "known_hosts").write_text(f"table {(folder / 'host.pub').read_text()}")
        self._command = [program, "-i", "-f", folder / "config", "-E", folder / "log"]
        self.links = []
        self._closed = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def _key(self, name):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / name], check=True)
        return (self.folder / f"{name}.pub").read_text()

    def admit(self, name, options=""):
        """Make a key, and give the ssh command that uses it."""
        with (self.folder / "authorized_keys").open("a") as keys:
            keys.write(f"{options} {self._key(name)}".lstrip())
        settings = ("BatchMode=yes", "IdentitiesOnly=yes", "IdentityAgent=none", "HostKeyAlias=table")
        settings += (f'UserKnownHostsFile="{self.folder}/known_hosts"', f"Port={self.port}")
        return ("ssh", "-F", "/dev/null", "-i", str(self.folder / name), *(f"-o{s}" for s in settings))

    def _serve(self):
        while not self._closed:
            if select.select([self._listener], [], [], 0.05)[0]:
                self.links.append(Link(self._listener.accept()[0], self._command))

    def close(self):
        self._closed = True
        self._thread.join()
        self._listener.close()
        for link in self.links:
            link.close()
        print((self.folder / "log").read_text() if self.links else "")  # shown if the test failed


class Link:
    """One connection, relayed to an sshd of its own. While `frozen` it carries nothing, and says nothing."""

    def __init__(self, client, command):
        self.frozen = self._closed = False
        near, far = socket.socketpair()
        with far:
            self.sshd = subprocess.Popen(command, stdin=far, stdout=far)
        self._thread = threading.Thread(target=self._relay, args=({client: near, near: client},), daemon=True)
        self._thread.start()

    def _relay(self, peers):
        with suppress(OSError):
            while not self._closed:
                ready = select.select(list(peers), [], [], 0.05)[0]
                if self.frozen:
                    time.sleep(0.01)
                elif not all(self._pass(end, peers[end]) for end in ready):
                    break
        for end in peers:
            end.close()

    def _pass(self, source, target):
        target.sendall(data := source.recv(1 << 16))
        return data

    def close(self):
        self._closed = True
        self._thread.join()
        self.sshd.wait(PATIENCE)
