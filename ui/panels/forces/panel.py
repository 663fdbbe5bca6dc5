"""Every army at a glance, with the profiles of the unit last picked."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from gm_assistant.desk.table import Table
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.game.tracking import Gauge
from gm_assistant.play.battle import Army
from gm_assistant.play.events import Gauged
from gm_assistant.play.units import UnitState
from ui.matchup import matchup_of
from ui.panels.forces.profiles import Profiles
from ui.panels.forces.unit_menu import edit
from ui.panels.forces.unit_row import Look, UnitRow
from ui.panels.panel import BattlePanel
from ui.theme import colours
from ui.widgets.basics import STRETCH, column, label, refill, row, scrolling, swatch
from ui.widgets.inputs import Stepper
from ui.widgets.stack import Stack

MOST_GAUGES = 6


class ForcesPanel(BattlePanel):
    def build(self) -> QLayout:
        self.rows: dict[str, UnitRow] = {}
        self._totals: dict[str, QLabel] = {}
        self._listed: object = None
        self._words: dict[str, tuple[object, list[str]]] = {}
        self._list = column(spacing=0)
        self.details = Profiles(self._edit)
        self._gauges = Stack(spacing=2)
        return column(scrolling(column(self._list, self.details, STRETCH, spacing=2)), self._gauges, spacing=2)

    def show_battle(self, table: Table) -> None:
        state, looks = table.state, self._looks(table)
        if (listed := (table.id, [unit.unit for unit in state.units.values()])) != self._listed:
            self._listed, self._totals = listed, {}
            self.rows = {unit_id: UnitRow(self.workspace, look) for unit_id, look in looks.items()}
            refill(self._list, *(part for army in state.battle.armies for part in self._army(army, table)))
        for unit_id, look in looks.items():
            self.rows[unit_id].show_look(look)
        for side, total in self._totals.items():
            units = state.units_of(side)
            total.setText(
                f"{sum(len(unit.standing) for unit in units)} of {sum(unit.unit.size for unit in units)} models"
            )
        unit = self._unit_in_view()
        self.details.setVisible(unit is not None)
        if unit:
            self.details.show_unit(unit.unit, table.game)
        self._gauges.show_parts(self._gauges_of(unit, table) if unit else ())

    def _looks(self, table: Table) -> dict[str, Look]:
        state, tracker, theme = table.state, table.game.tracker, colours()
        roles, looks, due = matchup_of(self.workspace).roles, {}, defaultdict(list)
        for reminder in table.agenda.due:
            due[reminder.unit].append(f"{reminder.title} due")
        for unit in state.units.values():
            owed = dict.fromkeys(due[unit.id])
            grounds = (unit, state.moment.player_turn, [state.units.get(other) for _, other in unit.links])
            if self._words.get(unit.id, [None])[0] != grounds:
                self._words[unit.id] = grounds, tracker.words(unit, state)
            words = (*owed, *self._words[unit.id][1]) or (unit.falling_order[0].profile.name,)
            colour = state.battle.army(unit.side).colour
            looks[unit.id] = Look(unit, colour, roles.get(unit.id, ""), words, bool(owed), theme)
        return looks

    def _gauges_of(self, unit: UnitState, table: Table) -> Iterator[tuple[Hashable, Callable[[], QLayout]]]:
        def build(model_id: str, gauge: Gauge) -> QLayout:
            def change(value: int) -> None:
                self.table.record(f"change of {gauge.name.lower()}", Gauged(unit.id, model_id, gauge.name, value))

            stepper = Stepper(gauge.name, change, step=gauge.step).show_value(gauge.value, 0, gauge.highest)
            return row(label(unit.subject(model_id), "strong"), STRETCH, stepper)

        every = ((model.id, gauge) for model in unit.standing for gauge in table.game.tracker.gauges(unit, model))
        return (((unit.id, *each), partial(build, *each)) for each in islice(every, MOST_GAUGES))

    def _army(self, army: Army, table: Table) -> list[QWidget | QLayout]:
        units = table.state.units_of(army.id)
        points = price_of(grouped(model for unit in units for model in unit.unit.models), table.game)
        self._totals[army.id] = label(look="muted")
        heading = row(
            swatch(army.colour),
            label(army.name, "strong"),
            self._totals[army.id],
            STRETCH,
            label(f"{points} points", "muted"),
        )
        heading.setContentsMargins(2, 4, 6, 3)
        return [heading, *(self.rows[unit.id] for unit in units)]

    def _unit_in_view(self) -> UnitState | None:
        matchup = matchup_of(self.workspace)
        units = matchup.table.state.units if matchup.table else {}
        return units.get(self.workspace.place.selected) or units.get(matchup.attacker.id)

    def _edit(self) -> None:
        if unit := self._unit_in_view():
            edit(self.workspace, unit)
