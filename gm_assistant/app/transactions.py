"""Commits changes, undoes them, and sends one notice for each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from gm_assistant.battle.events import Event
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.setup import Battle
from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.store.library import KINDS, D, Document, Library, LibraryChange, Listing, StaleError, UndoStep


class ObjectionError(UserError):
    """A refusal that the GM may overrule."""

    def __init__(self, question: str, answer: str, overrule: Callable[[], object]) -> None:
        super().__init__(question)
        self.answer, self.overrule = answer, overrule


class _Typing(NamedTuple):
    field: str = ""
    stamp: str = ""


class Transactions:
    """Reads documents through a cache, and commits and undoes changes."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._listeners: list[Callable[[], None]] = []
        self._documents: dict[tuple[type, str], Document | None] = {}
        self._histories: dict[str, BattleHistory] = {}
        self._former: BattleHistory | None = None
        """The one before the last record, so that to undo that replays nothing."""
        self._seen: dict[str, str] = {}
        """Each document's stamp as the GM last saw it. It outlasts the cache, until the next redraw."""
        self._own_steps = library.step_stamps()
        """Those from before this program began, and those that it has made."""
        self._revision = self._shown_revision = library.revision()
        self._typing = _Typing()
        self._is_glancing = False

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    @contextmanager
    def glance(self) -> Iterator[None]:
        """For a redraw, which reads hundreds of times: other writers are looked for once."""
        self._catch_up()
        was_glancing, self._is_glancing = self._is_glancing, True
        try:
            yield
        finally:
            self._is_glancing = was_glancing

    def revision(self) -> int:
        """Changes whenever another program has written to the library."""
        self._notice_other_writers()
        return self._revision

    def announce_other_writers(self) -> None:
        """For an idle window to call now and then."""
        if self.revision() != self._shown_revision:
            self._changed(())

    def listing(self, kind: type[Document] | None = None) -> list[Listing]:
        return [each for each in self.library.listing() if kind is None or each.kind == KINDS[kind]]

    def id_named(self, kind: type[Document], name: str) -> str:
        return names.one_called(KINDS[kind], name, {each.id: each.name for each in self.listing(kind)})

    def unused_name(self, kind: type[Document], name: str) -> str:
        """The name, numbered if it is taken."""
        return names.unused(name, (each.name for each in self.listing(kind)))

    def every(self, kind: type[D]) -> dict[str, D]:
        return self.found(kind, (each.id for each in self.library.listing() if each.kind == KINDS[kind]))

    def found(self, kind: type[D], ids: Iterable[str]) -> dict[str, D]:
        """By id, without those that have been deleted."""
        return {key: document for key in ids if (document := self.get(kind, key))}

    def get(self, kind: type[D], document_id: str) -> D | None:
        self._notice_other_writers()
        if (kind, document_id) not in self._documents:
            self._seen.setdefault(document_id, self.library.stamp(document_id))
            self._documents[kind, document_id] = self.library.get(kind, document_id)
        return cast("D | None", self._documents[kind, document_id])

    def need(self, kind: type[D], document_id: str) -> D:
        if (document := self.get(kind, document_id)) is None:
            raise UserError(f"That {KINDS[kind]} is no longer in the library.")
        return document

    def history(self, battle_id: str, rules_of: Callable[[Battle], Rulebook]) -> BattleHistory:
        self._notice_other_writers()
        if battle_id not in self._histories:
            battle = self.need(Battle, battle_id)
            self._histories[battle_id] = self._replayed(BattleHistory.opening(battle, rules_of(battle)), battle_id)
        return self._histories[battle_id]

    def save(self, label: str, documents: Mapping[str, Document | None], typing_in: str = "") -> None:
        """None puts a document in the bin. Successive saves of the field `typing_in` make one undo step."""
        self.commit(label, LibraryChange(documents), typing_in)

    def commit(self, label: str, change: LibraryChange, typing_in: str = "") -> None:
        self._write(label, change, typing_in)
        self._changed([*change.documents, *change.events])

    def record(
        self, label: str, battle_id: str, events: Sequence[Event], after: BattleHistory, part_of: str = ""
    ) -> None:
        """Successive records that are part of the same thing make one undo step.

        `after` shows that the events can be applied. If one could not be, the battle would never open again.
        """
        self._write(label, LibraryChange(events={battle_id: events}), part_of)
        self._former, self._histories[battle_id] = self._histories.get(battle_id), after
        self._changed(())

    def next_label(self, redo: bool = False) -> str:
        step = self.library.next_step(redo)
        return step.label if step else ""

    def last_play_in(self, battle_id: str) -> str:
        """The label of what undo would take back, if that is something that this program did in the battle."""
        step = self.library.next_step(redo=False)
        return step.label if step and step.stamp in self._own_steps and self.library.is_play_in(step, battle_id) else ""

    def undo(self) -> None:
        self._step(redo=False)

    def redo(self) -> None:
        self._step(redo=True)

    def restore(self, backup: Path) -> Path | None:
        """The whole library, its undo steps too. Gives the place where the former one is kept."""
        try:
            return self.library.restore(backup)
        finally:
            self._own_steps = self.library.step_stamps()
            self._revision = self._shown_revision = -1
            self._changed(())

    def _write(self, label: str, change: LibraryChange, typing_in: str = "") -> None:
        extending = self._typing.stamp if typing_in and typing_in == self._typing.field else ""
        with self._showing_what_was_missed():
            stamp = self.library.commit(label, change, self._seen, extending)
        self._own_steps.discard(extending)
        self._own_steps.add(stamp)
        self._typing = _Typing(typing_in, stamp)
        self._seen |= dict.fromkeys(change.events, stamp)

    def _step(self, redo: bool) -> None:
        if (step := self.library.next_step(redo)) is None:
            return
        if step.stamp not in self._own_steps:
            raise ObjectionError(
                f"“{step.label}” was {'undone' if redo else 'done'} in another window or by gma.",
                f"{'Redo' if redo else 'Undo'} it anyway",
                partial(self._take, step, redo),
            )
        self._take(step, redo)

    def _take(self, step: UndoStep, redo: bool) -> None:
        with self._showing_what_was_missed():
            touched, stamp = self.library.take_step(step, redo)
        self._own_steps.add(stamp)
        self._typing = _Typing()
        self._catch_up()
        for battle_id, tail in touched.events.items():
            if battle_id not in touched.documents and (history := self._histories.pop(battle_id, None)):
                self._histories[battle_id] = self._replayed(history.rewound(tail.first, self._former), battle_id)
            self._seen[battle_id] = stamp
        self._changed(touched.documents)

    @contextmanager
    def _showing_what_was_missed(self) -> Iterator[None]:
        try:
            yield
        except StaleError:
            self._changed(())
            raise

    def _replayed(self, history: BattleHistory, battle_id: str) -> BattleHistory:
        return history.followed_by(self.library.events(battle_id, history.state.happened))

    def _changed(self, ids: Iterable[str]) -> None:
        self._catch_up()
        for document_id in ids:
            self._seen.pop(document_id, None)
            self._histories.pop(document_id, None)
            for kind in KINDS:
                self._documents.pop((kind, document_id), None)
        for listener in self._listeners:
            listener()

    def _catch_up(self) -> None:
        """Just before a redraw, after which the GM has seen what other programs have done."""
        if self.revision() != self._shown_revision:
            self._shown_revision = self._revision
            for known in (self._seen, self._documents, self._histories):
                known.clear()

    def _notice_other_writers(self) -> None:
        if not self._is_glancing and (revision := self.library.revision()) != self._revision:
            self._revision = revision
            self._documents.clear()
            self._histories.clear()
