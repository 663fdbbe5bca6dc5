"""Everything that can be added to the roster, to browse or to search."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QWidget

from gm_assistant.builder.catalogue import Section, destination, races_of, search, sections, stock_of
from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.builder.offers import Offer, figures_of, in_a_line, offer_of
from gm_assistant.builder.own_entries import creatable
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Item, Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from ui.panels.roster.catalogue_list import CatalogueList, Creation, Heading, Listed, Row
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import Elided, MenuItem, Stretched, button, column, frame, label, menu_button, row, toggle
from ui.widgets.events import ENTER, is_undo_key, reported
from ui.widgets.inputs import Field

STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class SearchBox(Field):
    """Leaves Undo to the roster, and works the list with the arrows and Enter."""

    def __init__(self, on_step: Callable[[int], object], on_enter: Callable[[], object]) -> None:
        super().__init__("Search the catalogue", "Search, or type a new name")
        self._on_step, self._on_enter = on_step, on_enter

    def event(self, event: QEvent) -> bool:
        if is_undo_key(event):
            event.ignore()
            return False
        return super().event(event)

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEPS:
            self._on_step(STEPS[event.key()])
        elif event.key() in ENTER:
            self._on_enter()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


class Catalogue(QWidget):
    """Adds units, models and gear. Its rows keep their order while the GM is taking from them."""

    def __init__(
        self, workspace: Workspace, on_create: Callable[[str, str], object], on_edit: Callable[[str], object]
    ) -> None:
        """`on_create` is given a kind and a name, and `on_edit` the reference of an entry of the GM's own."""
        super().__init__()
        self._workspace, self._on_create = workspace, on_create
        self._shelf = Shelf.UNITS
        self._chooser = Chooser(workspace.game, Roster("", ""))
        self._place: object = None
        self._listing: object = None
        self._sections: list[Section] = []
        self._opened: set[str] = set()
        self._is_taking = False
        self._looking_at, self._looking_on = "", Shelf.UNITS
        self.search = SearchBox(lambda by: self.list.step(by), self._enter)
        self.search.textChanged.connect(lambda: self._redraw())
        self._shelves = {each: toggle(each, False, partial(self._turn, each), look="") for each in Shelf}
        for shelf, each in self._shelves.items():
            each.setAccessibleName(f"Catalogue: {shelf.lower()}")
        self._hint = label(look="strong", wrap=True)
        self._destination = Elided(look="muted")
        self._just_one = toggle("Just one", False, lambda on: self._aim(just_one=on))
        self._keep = button("", lambda: self._aim(swapping=None, just_one=False), "quiet", "close", "Stop swapping")
        aim = frame(row(Stretched(self._destination), self._just_one, self._keep, spacing=3))
        aim.setFixedHeight(30)
        self.list = CatalogueList(self._take, self._look_at)
        self._page = page.Page("About the entry")
        self._edit = button("Edit", lambda: on_edit(self._looking_at), "quiet", name="Edit your entry")
        close = button("Close", lambda: self._look_at(None), "quiet", name="Close the entry")
        rules = button("Rules", lambda: workspace.show("rules", self._looking_at), "quiet", name="Open it in the rules")
        self._title = Elided(look="strong")
        self._about = frame(column(row(Stretched(self._title), self._edit, rules, close), self._page, spacing=0))
        self._about.hide()
        groups = menu_button("Go to a group", self._groups, icon="chevron-down")
        shelves = row(*map(Stretched, self._shelves.values()), groups, spacing=3)
        listing = Stretched(self.list, 5), Stretched(self._about, 4)
        self.setLayout(column(self.search, shelves, self._hint, aim, *listing, spacing=4))

    @property
    def chooser(self) -> Chooser:
        return self._chooser

    def show_for(self, chooser: Chooser) -> None:
        """What the GM asked for one selection, such as a swap, does not carry over to another."""
        force, was = self._workspace.place.force, self._chooser
        place = force, chooser.unit and chooser.unit.id, chooser.model and chooser.model.id
        if place == self._place and not self._is_taking:
            kept = replace(chooser, just_one=was.just_one, swapping=was.swapping)
            chooser = kept if kept.bearers else chooser
        if not (isinstance(self._place, tuple) and self._place[0] == force):
            self._shelf, self._looking_at = Shelf.GEAR if force.side else Shelf.UNITS, ""
            with QSignalBlocker(self.search):
                self.search.clear()
        self._place, self._chooser = place, chooser
        self._redraw()

    def turn_to(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.search.setText("")
        self._redraw()

    def follow_selection(self) -> None:
        """One who picks a row of the roster most likely wants gear for it."""
        if self._shelf is Shelf.UNITS:
            self.turn_to(Shelf.GEAR)

    def swap(self, item: Item) -> None:
        self._chooser = replace(self._chooser, swapping=item, just_one=True)
        self.turn_to(Shelf.GEAR)
        self.search.setFocus()

    def add(self, entry: Entry, shelf: Shelf) -> None:
        chooser = self._chooser
        taken = chooser.taken(shelf, entry)
        swapped = chooser.swapping if shelf is Shelf.GEAR else None
        title = f"swap {swapped.entry.name} for {entry.name}" if swapped else f"add {entry.name}"
        self._is_taking = True
        try:
            with self._workspace.one_redraw():
                self._workspace.edit_roster(title, lambda _: taken.roster)
                self._workspace.go(selected=taken.selected)
        finally:
            self._is_taking = False

    def _turn(self, shelf: Shelf, _on: bool) -> None:
        self._chooser = replace(self._chooser, swapping=None)
        self.turn_to(shelf)

    def _aim(self, **changes: object) -> None:
        self._chooser = replace(self._chooser, **changes)
        self._redraw()

    def _redraw(self) -> None:
        chooser, text = self._chooser, self.search.text().strip()
        if chooser.unit is None:
            self._shelf = Shelf.UNITS
        for shelf, each in self._shelves.items():
            each.setChecked(shelf is self._shelf)
            each.setEnabled(shelf is Shelf.UNITS or chooser.unit is not None)
        self._hint.show_text(chooser.game.outfitter.hint(text))
        is_for_gear = self._shelf is Shelf.GEAR
        self._destination.setText(destination(chooser, self._shelf))
        self._just_one.setVisible((is_for_gear or bool(text)) and sum(each.count for each in chooser.bearers) > 1)
        self._just_one.setChecked(chooser.just_one)
        self._keep.setVisible(chooser.swapping is not None)
        self.list.price_for(chooser)
        earlier, self._listing = self._listing, self._all_that_orders_it(text)
        if earlier != self._listing and not self._is_taking:
            self._sections = search(chooser, self._shelf, text) if text else sections(chooser, self._shelf)
            # With no race or faction to open on, the headings are the better view.
            has_start = self._shelf is not Shelf.UNITS or races_of(chooser) or chooser.belonging.faction
            self._opened = {each.title for each in self._sections[:1] if has_start or not self._sections[1:]}
            rows = list(self._found(text) if text else self._browsed())
            self.list.show_rows(rows, 1 if text and self._sections else -1)
        self._show_entry()

    def _all_that_orders_it(self, text: str) -> object:
        chooser = self._chooser
        whole = chooser.game.rules, self._shelf, text, chooser.roster.era, chooser.roster.faction, races_of(chooser)
        if self._shelf is Shelf.UNITS and not text:
            return whole
        rows = chooser.unit.models if chooser.unit and self._shelf is Shelf.MODELS else chooser.bearers[:1]
        return whole, chooser.swapping, [(each.profile.ref, each.edits) for each in rows]

    def _browsed(self) -> Iterator[Row]:
        for section in self._sections:
            is_open = section.title in self._opened
            yield Heading(section, is_open)
            yield from (Listed(entry, section.shelf) for entry in (section.entries if is_open else ()))

    def _found(self, text: str) -> Iterator[Row]:
        for section in self._sections:
            yield Heading(section, None)
            yield from (Listed(entry, section.shelf) for entry in section.entries)
        is_known = any(names.same(each.entries[0].name, text) for each in self._sections)
        # A battle keeps the rules that it began with, so it could not take a new entry.
        if names.key(text) and not is_known and not self._workspace.place.force.side:
            for sort, kind in creatable(self._chooser.game).items():
                yield Creation(f"Create {sort} called “{text}”", kind)

    def _take(self, chosen: Row) -> None:
        if isinstance(chosen, Listed):
            self.add(*chosen)
        elif isinstance(chosen, Creation):
            self._on_create(chosen.kind, self.search.text().strip())
            self.search.setText("")
        elif chosen.is_open is not None:
            self._opened ^= {chosen.section.title}
            self.list.show_rows(list(self._browsed()), self.list.currentIndex().row(), keep_place=True)

    def _groups(self) -> list[MenuItem]:
        return [(each.title, partial(self._go_to, each.title)) for each in sections(self._chooser, self._shelf)]

    def _go_to(self, title: str) -> None:
        self.search.setText("")
        self._opened = {title}
        self.list.show_rows(list(self._browsed()), [each.title for each in self._sections].index(title))
        self.list.scrollTo(self.list.currentIndex(), QAbstractItemView.ScrollHint.PositionAtTop)

    def _enter(self) -> None:
        """A name that is nearly a known one is more likely a slip than something new."""
        text, chosen = self.search.text().strip(), self.list.current
        if chosen is None and text:
            rules = self._chooser.game.rules
            shelves = stock_of(rules).shelves
            known = [each.name for each in (*shelves[Shelf.UNITS], *shelves[Shelf.GEAR])]
            if rules.named(text, rules.kinds_for(Use.GEAR)):
                raise UserError(f"Add a unit first, to give “{text}” to.")
            if names.nearest(text, known) or not self.list.rows:
                raise names.unknown("entry", text, known)
            chosen = self.list.rows[0]
        if chosen:
            self._take(chosen)
            self.search.setText("")

    def _look_at(self, listed: Listed | None) -> None:
        self._looking_at, self._looking_on = (listed.entry.ref, listed.shelf) if listed else ("", Shelf.UNITS)
        self._show_entry()

    def _show_entry(self) -> None:
        game = self._chooser.game
        entry = game.rules.get(self._looking_at) if self._looking_at else None
        self._about.setVisible(entry is not None)
        if entry:
            self._title.setText(entry.name)
            self._page.show_html(_in_full(entry, offer_of(entry, self._looking_on, self._chooser), game))
            self._edit.setVisible(game.rules.is_own(entry) and not self._workspace.place.force.side)


def _in_full(entry: Entry, offer: Offer, game: Game) -> str:
    """All that a row has no room for."""

    def paragraph(text: str, lead: str = "") -> str:
        return f"<p><b>{page.text(lead)}</b> {page.text(text)}</p>" if text else ""

    parts = [paragraph(offer.objection, "⚠"), paragraph(offer.contents), page.prose(entry.summary)]
    for mode in entry.modes:
        figures = in_a_line(figures_of(replace(entry, kind="weapon", modes=(mode,)), game))
        parts.append(paragraph(f"{figures}. {mode.summary}".strip(". "), f"{mode.name}."))
    parts += (page.bullet(page.text(f"{each}.")) for each in game.sentences.of(entry))
    parts.append(page.muted(f"In the book: {entry.section}.") if entry.section else "")
    return "".join(parts)
