"""What the GM is told when a session's file was lost, and the session was saved again from memory."""

from dented.content.sessions import name_of
from dented.core.store.rescue import Rescue


def rescue_notice(rescue: Rescue) -> str:
    """Say what happened, and where the session is now."""
    if rescue.path == rescue.lost_path:
        return "This session's file was deleted or moved. It has been written again, and nothing is lost."
    return f"Another file has taken this session's place. All of it is now in {name_of(rescue.path)}."
