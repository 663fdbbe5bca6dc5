"""One roster, or one army of the battle: its units, its total and its problems."""

from collections.abc import Iterator
from functools import partial, reduce

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from gm_assistant.app.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces import editing, updates
from gm_assistant.forces.building import FORMATION, SQUAD, ready_units
from gm_assistant.forces.factions import ERA, FACTION, Belonging
from gm_assistant.forces.pricing import Problem, price_of, problems_of, provenance
from gm_assistant.forces.roster import Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from gm_assistant.wording import counted, listed
from ui.panels.panel import Panel
from ui.panels.roster.allegiance import Allegiance
from ui.panels.roster.inspector import Inspector
from ui.panels.roster.tree import RosterTree
from ui.services.exporting import Exports
from ui.widgets.basics import SEPARATOR, MenuItem, Stretched, column, frame, label, row, scrolling, splitter, toggle
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Field, TextBox, TitleBar, whole_number
from ui.widgets.warnings import Caution, Warnings


class RosterPanel(Panel):
    """Edits the open roster."""

    def build(self) -> QLayout:
        self.title = TitleBar(
            "Roster", lambda name: self._change("rename the roster", name=name), self._others, self._menu
        )
        self.total, self.provenance = label(look="title"), label(look="muted")
        self.limit = Field("Points limit", "No limit", self._set_limit, width=72)
        self._limit = frame(row(label("of", "muted"), self.limit))
        self._allegiance = Allegiance(self._change)
        self.add_unit = EntryPicker("Add a typical squad, a creature or a machine", self._add_unit, self._points)
        self.tree, self.inspector = RosterTree(self.workspace), Inspector(self.workspace)
        self._hint = label("Click the box at the top to add the first unit.", "empty", wrap=True, centred=True)
        self._guidance = label(look="small", wrap=True)
        self._warnings = Warnings(tallest=92)
        self.notes = TextBox("Roster notes", "Notes on the whole roster. They print after its units.", self._note, 96)
        self._is_noting = toggle("Notes", False, lambda _on: self.redraw())
        halves = splitter(self.tree, scrolling(column(self.inspector, self._hint)), (900, 1100))
        top, adding = (
            row(Stretched(self.title), self.total, self._limit),
            row(self.add_unit, self.provenance, self._is_noting),
        )
        return column(top, self._allegiance, adding, self.notes, self._guidance, self._warnings, Stretched(halves))

    def refresh(self) -> str | None:
        if (roster := self.workspace.roster) is None:
            return "No roster is open. Click a side in the Scenario panel, or choose File › New roster."
        game, place = self._game(), self.workspace.place
        in_battle, price = bool(place.force.side), price_of(roster.units, game)
        self.title.name.show_text(f"{roster.name}, in this battle" if in_battle else roster.name)
        self.title.name.setReadOnly(in_battle)
        self.total.setText(f"{price} pts")
        about = [counted(roster.size, "model"), *game.army_notes(roster.units), provenance(price)]
        self.provenance.setText(" · ".join(filter(None, about)))
        self._guidance.show_text("" if in_battle else game.guidance(roster.units))
        self.limit.show_text(str(roster.limit or ""))
        self._limit.setVisible(not in_battle)
        self.notes.show_text(roster.notes)
        self.notes.setVisible(self._is_noting.isChecked() and not in_battle)
        self._is_noting.setVisible(not in_battle)
        belonging = Belonging(roster, game.rules)
        self._allegiance.show_choices(belonging, game.rules)
        self._allegiance.setVisible(not in_battle and any(map(game.rules.entries, (ERA, FACTION))))
        self.add_unit.look_in(game.rules, [SQUAD, FORMATION, *game.rules.kinds_for(Use.PROFILE)], belonging)
        chosen = (each for each in roster.units if each.id == place.selected or each.model(place.selected))
        unit = next(chosen, next(iter(roster.units), None))
        model = unit.model(place.selected) if unit else None
        self.tree.show_roster(roster, game, model or unit)
        self.inspector.setVisible(unit is not None)
        self._hint.setVisible(unit is None)
        if unit:
            self.inspector.show_selection(unit, model, game, belonging)
        problems = [] if in_battle else [each for each in problems_of(roster, game) if each.key not in roster.waived]
        self._warn(problems, [] if in_battle else updates.outdated(roster, game.rules))
        return None

    def _game(self) -> Game:
        return self.app.rosters.game(self.workspace.place.force)

    def _warn(self, problems: list[Problem], outdated: list[str]) -> None:
        cautions = [Caution(each.text, "Waive", partial(self._waive, each)) for each in problems]
        text = f"The rules for {listed(outdated)} have changed. This roster still has its own copy."
        if outdated:
            cautions.insert(0, Caution(text, "Update", self._update))
        self._warnings.show_warnings(cautions)

    def _change(self, label: str, **changes: object) -> None:
        self.workspace.edit_roster(label, partial(replace, **changes))

    def _note(self, text: str) -> None:
        typing_in = f"notes {self.workspace.place.force.document}"
        self.workspace.edit_roster("notes on the roster", partial(replace, notes=text), typing_in)

    def _set_limit(self, text: str) -> None:
        self._change("points limit", limit=whole_number(text, "A points limit") if text.strip() else 0)

    def _waive(self, problem: Problem) -> None:
        self.workspace.edit_roster(
            "waive a warning", lambda roster: replace(roster, waived=(*roster.waived, problem.key))
        )

    def _update(self) -> None:
        self.workspace.edit_roster("update to the rules", lambda roster: updates.updated(roster, self._game().rules))

    def _add_unit(self, entry: Entry) -> None:
        rules = self._game().rules
        units = ready_units(entry, rules)
        self.workspace.edit_roster(
            f"add {entry.name}", lambda was: reduce(editing.added, map(Belonging(was, rules).mustered, units), was)
        )
        for unit in units[:1]:
            self.workspace.go(selected=unit.id if entry.kind in (SQUAD, FORMATION) else unit.models[0].id)

    def _points(self, entry: Entry) -> str:
        if entry.kind not in (SQUAD, FORMATION):
            return ""
        try:
            return str(price_of(ready_units(entry, self._game().rules), self._game()))
        except UserError:
            # It is still offered, and picking it says what is wrong.
            return ""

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
