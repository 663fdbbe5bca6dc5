"""Commits changes, undoes them, and sends one notice for each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, cast

from gm_assistant.errors import UserError
from gm_assistant.play.battle import Battle
from gm_assistant.play.events import Event
from gm_assistant.play.history import History
from gm_assistant.rules import names
from gm_assistant.store.library import KINDS, D, Document, Library, Listing


class _Typing(NamedTuple):
    field: str
    step: tuple[int, str] | None


class Ledger:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._listeners: list[Callable[[], None]] = []
        self._documents: dict[tuple[type, str], Document | None] = {}
        self._histories: dict[str, History] = {}
        self._revision = library.revision()
        self._typing = _Typing("", None)
        self._is_glancing = False

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    @contextmanager
    def glance(self) -> Iterator[None]:
        """For a redraw, which reads hundreds of times: other writers are looked for once."""
        self._notice_other_writers()
        was_glancing, self._is_glancing = self._is_glancing, True
        try:
            yield
        finally:
            self._is_glancing = was_glancing

    def revision(self) -> int:
        """Changes whenever another program has written to the library."""
        self._notice_other_writers()
        return self._revision

    def listing(self, kind: type[Document] | None = None) -> list[Listing]:
        return [each for each in self.library.listing() if kind is None or each.kind == KINDS[kind]]

    def id_named(self, kind: type[Document], name: str) -> str:
        listing = self.listing(kind)
        for matches in (str.strip, names.key):
            if found := [each.id for each in listing if matches(each.name) == matches(name)]:
                return found[0]
        raise names.unknown(KINDS[kind], name, (each.name for each in listing))

    def get(self, kind: type[D], document_id: str) -> D | None:
        self._notice_other_writers()
        if (kind, document_id) not in self._documents:
            self._documents[kind, document_id] = self.library.get(kind, document_id)
        return cast("D | None", self._documents[kind, document_id])

    def need(self, kind: type[D], document_id: str) -> D:
        if (document := self.get(kind, document_id)) is None:
            raise UserError(f"That {KINDS[kind]} is no longer in the library.")
        return document

    def history(self, battle_id: str) -> History:
        battle = self.need(Battle, battle_id)
        if battle_id not in self._histories:
            self._histories[battle_id] = self._replayed(History(battle), battle_id)
        return self._histories[battle_id]

    def save(self, label: str, documents: Mapping[str, Document | None], typing_in: str = "") -> None:
        """None deletes a document. Successive saves of the field `typing_in` make one undo step."""
        still_typing = bool(typing_in) and self._typing == (typing_in, self.library.next_step(redo=False))
        self.library.commit(label, documents, {}, extends_last_step=still_typing)
        self._typing = _Typing(typing_in, self.library.next_step(redo=False))
        self._changed(documents)

    def record(self, label: str, battle_id: str, events: Sequence[Event]) -> None:
        history = self.history(battle_id)
        # An event that does not fold must never be stored, or the battle could not be opened again.
        steps = list(history.followed_by(events))
        self.library.commit(label, {}, {battle_id: events})
        history.extend(steps)
        self._changed(())

    def next_label(self, redo: bool = False) -> str:
        step = self.library.next_step(redo)
        return step[1] if step else ""

    def undo(self) -> None:
        self._step(redo=False)

    def redo(self) -> None:
        self._step(redo=True)

    def _step(self, redo: bool) -> None:
        touched = self.library.take_step(redo)
        self._typing = _Typing("", None)
        for battle_id, numbers in touched.events.items():
            if numbers and battle_id not in touched.documents and (history := self._histories.pop(battle_id, None)):
                history.rewind(min(numbers))
                self._histories[battle_id] = self._replayed(history, battle_id)
        self._changed(touched.documents)

    def _replayed(self, history: History, battle_id: str) -> History:
        history.extend(history.followed_by(self.library.events(battle_id, history.state.happened)))
        return history

    def _changed(self, ids: Iterable[str]) -> None:
        for document_id in ids:
            self._histories.pop(document_id, None)
            for kind in KINDS:
                self._documents.pop((kind, document_id), None)
        for listener in self._listeners:
            listener()

    def _notice_other_writers(self) -> None:
        if not self._is_glancing and (revision := self.library.revision()) != self._revision:
            self._revision = revision
            self._documents.clear()
            self._histories.clear()
