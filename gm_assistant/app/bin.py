"""What has been deleted, until the GM brings it back or empties the bin. Both can be undone."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_assistant.app.transactions import Transactions, first_named
from gm_assistant.rules import names
from gm_assistant.store.library import LibraryChange, Listing


class Bin:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    def listing(self) -> list[Listing]:
        return self._transactions.library.bin_listing()

    def named(self, name: str) -> Listing:
        return first_named(name, self.listing(), "deleted thing")

    def restore(self, entry: str) -> str:
        """Says what it did. It gets its old id, so the scenarios that fielded a roster have it again."""
        document_id, document, events = self._transactions.library.binned(entry)
        others = (each for each in self._transactions.listing(type(document)) if each.id != document_id)
        name = names.unused(document.name, (each.name for each in others if each.system == document.system))
        # A sample that was deleted and then asked for again has the same id.
        has_successor = bool(self._transactions.library.stamp(document_id))
        documents = {document_id: replace(document, name=name)}
        self._transactions.commit(
            f"restore {name}", LibraryChange(documents, {document_id: events}, [entry], [document_id])
        )
        return f"Restored {name}." + " The one that had taken its place is now in the bin." * has_successor

    def discard(self, entries: Iterable[Listing]) -> None:
        """Only these, so nothing goes that another program has binned since the GM looked."""
        if ids := [each.id for each in entries]:
            self._transactions.commit("empty the bin", LibraryChange(unbinned=ids))
