"""The catalogue that a session uses."""

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.core.catalogue import Saving


class Library(ReadOnlyLibrary):
    """A game's catalogue, which looks entries up and saves new ones to the user's own pack."""

    def save(self, saving: Saving) -> str:
        """Write entries to the user's own pack, and return a message that says where."""
        from dented.content.authoring.save import save  # too slow to import at start-up

        message = save(self.game, saving)
        self._forget_installed()
        return message
