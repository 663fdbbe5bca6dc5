"""One roster, or one army of the battle: its units, its total and its problems."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout

from gm_assistant.app.rosters import Force
from gm_assistant.builder.choosing import Chooser
from gm_assistant.forces.factions import ERA, FACTION
from gm_assistant.forces.pricing import price_of, provenance
from gm_assistant.forces.roster import Roster
from gm_assistant.plugin.game import Game
from gm_assistant.wording import counted, number
from ui.panels.panel import Panel
from ui.panels.roster.advisor import Advisor
from ui.panels.roster.allegiance import Allegiance
from ui.panels.roster.catalogue import Catalogue
from ui.panels.roster.inspector import Inspector
from ui.panels.roster.own_entry import OwnEntryForm
from ui.panels.roster.replacements import Replacements
from ui.panels.roster.tree import RosterTree
from ui.panels.roster.warning_box import Notice, WarningStrip
from ui.services.exporting import Exports
from ui.widgets.basics import (
    SEPARATOR,
    Elided,
    MenuItem,
    Stretched,
    button,
    column,
    frame,
    label,
    rename,
    row,
    scrolling,
    splitter,
    toggle,
)
from ui.widgets.inputs import Field, TextBox, TitleBar, whole_number
from ui.widgets.table_list import keep_room_for_bar

NARROWEST_FOR_THREE, BUTTON_HEIGHT = 820, 30
EMPTY = "Open a group in the catalogue, and click a price to add that unit."


class RosterPanel(Panel):
    """The catalogue, the open roster and its selection, side by side. With little room, the last two stack."""

    def build(self) -> QLayout:
        self.title = TitleBar(
            "Roster", lambda name: self._change("rename the roster", name=name), self._others, self._menu
        )
        self.total, self.provenance = label(look="title"), Elided(look="muted")
        self.limit = Field("Points limit", "No limit", self._set_limit, width=72)
        self._limit = frame(row(label("of", "muted"), self.limit))
        self._allegiance = Allegiance(self._change)
        self._advisor = Advisor(self.workspace)
        self._next_warning = button("", self._to_next_warning, "quiet")
        self.notes = TextBox("Roster notes", "Notes on the whole roster. They print after its units.", self._note, 96)
        self._is_noting = toggle("Notes", False, lambda _on: self.redraw())
        self.catalogue = Catalogue(
            self.workspace,
            lambda kind, name: self._own_form().begin(kind, name),
            lambda ref: self._own_form().edit(ref),
        )
        self.tree, self.inspector = RosterTree(self.workspace), Inspector(self.workspace, self.catalogue)
        self.tree.picked.connect(self.catalogue.follow_selection)
        self._hint = label(EMPTY, "empty", wrap=True, centred=True)
        self._guidance = label(look="small", wrap=True)
        self._warnings = WarningStrip()
        listing = frame(column(Stretched(self.tree), self._guidance, self._warnings, spacing=4))
        # Its own, or a warning could make it taller and push the selection's buttons down.
        listing.setMinimumHeight(150)
        selection = scrolling(column(self.inspector, self._hint))
        keep_room_for_bar(selection)
        self._editing = splitter(listing, selection, (1000, 1000))
        self._form: OwnEntryForm | None = None
        self._beside = column(self._editing)
        self._body = splitter(self.catalogue, frame(self._beside), (1000, 1000))
        self._body.setOrientation(Qt.Orientation.Horizontal)
        for each in (self._body, self._editing):
            each.setHandleWidth(8)
        self._is_wide: bool | None = None
        top = row(Stretched(self.title), self.total, self._limit)
        about = row(Stretched(self._allegiance, 2), Stretched(self.provenance, 3), self._next_warning, self._is_noting)
        # As tall as the button, so that the first warning moves nothing.
        about.addStrut(BUTTON_HEIGHT)
        self._replacements = Replacements(self.workspace)
        return column(top, about, self._replacements, self.notes, Stretched(self._body))

    def take_focus(self) -> None:
        self.catalogue.search.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (is_wide := self.width() >= NARROWEST_FOR_THREE) != self._is_wide:
            self._is_wide = is_wide
            self._editing.setOrientation(Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical)
            self._editing.setSizes([3100, 3500] if is_wide else [2000, 3000])
            self._body.setSizes([3900, 6700] if is_wide else [4800, 5200])
            self.catalogue.setVisible(is_wide or not self._editing.isHidden())

    def refresh(self) -> str | None:
        if (roster := self.workspace.roster) is None:
            return "No roster is open. Click one in the Sides panel, or choose File › New roster."
        game, place = self._game(), self.workspace.place
        chosen = (each for each in roster.units if each.id == place.selected or each.model(place.selected))
        unit = next(chosen, next(iter(roster.units), None))
        chooser = Chooser(game, roster, unit, unit.model(place.selected) if unit else None)
        in_battle = bool(place.force.side)
        notices: dict[str, list[Notice]] = {}
        if not in_battle:
            notices = self._advisor.notices(roster, game, unit.id if unit else "")
        self._show_totals(chooser, in_battle)
        self._replacements.refresh()
        self._warnings.show_notices(notices.get("", []))
        self.tree.show_roster(roster, game, chooser.model or unit, notices)
        self.catalogue.show_for(chooser)
        self.inspector.setVisible(unit is not None)
        self._hint.setVisible(unit is None)
        if unit:
            self.inspector.show_selection(unit, chooser)
        self._show_own_entry(in_battle)
        return None

    def _show_totals(self, chooser: Chooser, in_battle: bool) -> None:
        game, roster = chooser.game, chooser.roster
        price = price_of(roster.units, game)
        self.title.name.show_text(f"{roster.name}, in this battle" if in_battle else roster.name)
        self.title.name.setReadOnly(in_battle)
        self.total.setText(f"{price} pts")
        left = f"{number(roster.limit - price.total)} left" if price.total < roster.limit and not in_battle else ""
        about = [left, counted(roster.size, "model"), provenance(price)]
        self.provenance.setText(" · ".join(filter(None, about)))
        guidance = [f"{each}." for each in game.army_notes(roster.units)]
        self._guidance.show_text(" ".join(guidance if in_battle else [*guidance, game.guidance(roster.units)]).strip())
        self.limit.show_text(str(roster.limit or ""))
        self._limit.setVisible(not in_battle)
        self.notes.show_text(roster.notes)
        self.notes.setVisible(self._is_noting.isChecked() and not in_battle)
        self._is_noting.setVisible(not in_battle)
        rename(self._next_warning, f"⚠ {counted(len(self._advisor.causes), 'warning')}")
        self._next_warning.setVisible(bool(self._advisor.causes) and not in_battle)
        self._allegiance.show_choices(chooser.belonging, game.rules)
        self._allegiance.setVisible(not in_battle and any(map(game.rules.entries, (ERA, FACTION))))

    def _own_form(self) -> OwnEntryForm:
        """Built when it is first wanted."""
        if self._form is None:
            self._form = OwnEntryForm(self.workspace, self.catalogue.add)
            self._beside.addWidget(self._form)
        return self._form

    def _show_own_entry(self, in_battle: bool) -> None:
        if form := self._form:
            entry = self._game().rules.get(form.ref) if form.ref and not in_battle else None
            if entry and self._game().rules.is_own(entry):
                form.show_entry(entry, self.catalogue.chooser)
            else:
                form.ref = ""
            form.setVisible(bool(form.ref))
            self._editing.setHidden(bool(form.ref))
            self.catalogue.setVisible(bool(self._is_wide) or not form.ref)

    def _to_next_warning(self) -> None:
        causes, selected = [each for each in dict.fromkeys(self._advisor.causes) if each], self.workspace.place.selected
        if causes:
            following = causes[(causes.index(selected) + 1) % len(causes) if selected in causes else 0]
            self.workspace.go(selected=following)
            self.tree.scrollToItem(self.tree.items_by_id[following])

    def _game(self) -> Game:
        return self.app.rosters.game(self.workspace.place.force)

    def _change(self, label: str, **changes: object) -> None:
        self.workspace.edit_roster(label, partial(replace, **changes))

    def _note(self, text: str) -> None:
        typing_in = f"notes {self.workspace.place.force.document}"
        self.workspace.edit_roster("notes on the roster", partial(replace, notes=text), typing_in)

    def _set_limit(self, text: str) -> None:
        self._change("points limit", limit=whole_number(text, "A points limit") if text.strip() else 0)

    def _others(self) -> Iterator[MenuItem]:
        space = self.workspace
        if session := space.session:
            for army in session.state.battle.armies:
                yield f"{army.name}, in this battle", partial(space.go, force=Force(session.id, army.id), selected="")
            yield SEPARATOR
        for each in self.app.transactions.listing(Roster):
            yield each.name, partial(space.go, force=Force(each.id), selected="")

    def _menu(self) -> Iterator[MenuItem]:
        space, roster = self.workspace, self.workspace.roster
        assert roster
        yield "New roster", space.new_roster
        yield "Duplicate", lambda: space.open_roster(self.app.rosters.add(roster, "duplicate as"))
        yield "Export", list(Exports(self, space).roster_items())
        restore = partial(self._change, "restore the warnings", waived=())
        yield "Bring back waived warnings", restore if roster.waived else None
        delete = partial(space.delete, space.place.force.document, roster.name)
        yield "Delete", None if space.place.force.side else delete
