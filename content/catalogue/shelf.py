"""The catalogue's rows, in the columns that a search reads."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dented.content.packs.listing import Listing
from dented.content.packs.packed_list import PackedList, encoded


class Shelf(Struct, frozen=True):
    """The rows of one section of one pack. A whole `Listing` is needed only for a row that is shown."""

    pack: str  # empty for the bare kinds
    section: str
    has_books: bool
    words: Sequence[str]  # as in `Listing`
    plain_names: Sequence[str]  # normalized
    levels: Sequence[int | None]
    listing: Callable[[int], Listing]  # of the row at a position, perhaps without its words

    def listings(self) -> Iterator[Listing]:
        """Iterate over every row's listing."""
        return map(self.listing, range(len(self.words)))

    @classmethod
    def of(cls, listings: Sequence[Listing]) -> "Shelf":
        """Make the shelf for one or more listings of one pack and section."""
        first = listings[0]
        packed = PackedList(Listing, *encoded(replace(listing, words="") for listing in listings))
        return cls(
            first.pack,
            first.section,
            bool(first.book),
            [listing.words for listing in listings],
            [listing.normalized_name for listing in listings],
            [listing.level for listing in listings],
            packed.__getitem__,
        )
