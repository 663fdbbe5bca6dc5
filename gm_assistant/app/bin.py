"""What has been deleted, until the GM brings it back or empties the bin. Both can be undone."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_assistant.app.game_registry import house_rules_id
from gm_assistant.app.transactions import Transactions
from gm_assistant.rules import names
from gm_assistant.rules.house import HouseRules
from gm_assistant.store.library import LibraryChange, Listing


class Bin:
    """Lists, restores and discards deleted documents."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    def listing(self) -> list[Listing]:
        return self._transactions.library.bin_listing()

    def named(self, name: str) -> Listing:
        """Of several with just the same name, the last to be deleted."""
        latest = {each.name: each for each in reversed(self.listing())}
        return names.one_called("deleted thing", name, {each: each.name for each in latest.values()})

    def restore(self, entry: str) -> str:
        """Says what it did. It gets its old id, so the scenarios that fielded a roster have it again."""
        document_id, document, events = self._transactions.library.binned(entry)
        if isinstance(document, HouseRules) and not document_id:
            return self._restore_part(entry, document)
        others = (each for each in self._transactions.listing(type(document)) if each.id != document_id)
        name = names.unused(document.name, (each.name for each in others if each.system == document.system))
        # A sample that was deleted and then asked for again has the same id.
        has_successor = bool(self._transactions.library.stamp(document_id))
        documents = {document_id: replace(document, name=name)}
        self._transactions.commit(
            f"restore {name}", LibraryChange(documents, {document_id: events}, [entry], [document_id])
        )
        return _restored(name, has_successor)

    def _restore_part(self, entry: str, part: HouseRules) -> str:
        """One house rule, which an import replaced."""
        house_id = house_rules_id(part.system)
        before = self._transactions.get(HouseRules, house_id) or HouseRules(part.system)
        after = before.with_part(part)
        binned = [replace(each, name=part.name) for each in before.lost_in(after).values()]
        self._transactions.commit(
            f"restore {part.name}", LibraryChange({house_id: after}, unbinned=[entry], binned=binned)
        )
        return _restored(part.name, bool(binned))

    def discard(self, entries: Iterable[Listing]) -> None:
        """Only these, so nothing goes that another program has binned since the GM looked."""
        if ids := [each.id for each in entries]:
            self._transactions.commit("empty the bin", LibraryChange(unbinned=ids))


def _restored(name: str, has_successor: bool) -> str:
    if has_successor:
        return f"Restored {name}. The one that had taken its place is now in the bin."
    return f"Restored {name}."
