"""What has been deleted, until the GM brings it back or empties the bin. Both can be undone."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_assistant.desk.ledger import Ledger, first_named
from gm_assistant.rules import names
from gm_assistant.store.library import Change, Listing


class BinDesk:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def listing(self) -> list[Listing]:
        return self._ledger.library.bin_listing()

    def named(self, name: str) -> Listing:
        return first_named(name, self.listing(), "deleted thing")

    def restore(self, entry: str) -> str:
        """Says what it did. It gets its old id, so the scenarios that fielded a roster have it again."""
        document_id, document, events = self._ledger.library.binned(entry)
        others = (each for each in self._ledger.listing(type(document)) if each.id != document_id)
        name = names.unused(document.name, (each.name for each in others if each.system == document.system))
        # A sample that was deleted and then asked for again has the same id.
        has_successor = bool(self._ledger.library.stamp(document_id))
        documents = {document_id: replace(document, name=name)}
        self._ledger.commit(f"restore {name}", Change(documents, {document_id: events}, [entry], [document_id]))
        return f"Restored {name}." + " The one that had taken its place is now in the bin." * has_successor

    def discard(self, entries: Iterable[Listing]) -> None:
        """Only these, so nothing goes that another program has binned since the GM looked."""
        if ids := [each.id for each in entries]:
            self._ledger.commit("empty the bin", Change(unbinned=ids))
