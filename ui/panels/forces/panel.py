"""Every army at a glance, with the profiles of the unit last picked."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.events import Gauged
from gm_assistant.battle.setup import Army
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.position import Position
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.measures import shown
from gm_assistant.plugin.tracker import Gauge
from gm_assistant.remembering import Recent
from gm_assistant.rules.status import Importance, Mark
from ui.panels.forces.meter import MeterBar
from ui.panels.forces.profiles import Profiles
from ui.panels.forces.unit_menu import edit
from ui.panels.forces.unit_row import Look, UnitRow
from ui.panels.panel import BattlePanel
from ui.state.matchup import Matchup, matchup_of
from ui.widgets.basics import STRETCH, Elided, column, label, refill, row, scrolling, swatch
from ui.widgets.inputs import Choice, Stepper
from ui.widgets.recycler import Stack, StackPart
from ui.widgets.theme import colours
from ui.widgets.unit_pages import page_options, pages_of

GAUGE_HEIGHT, GAUGES_IN_VIEW = 32, 3.5
MARKS_KEPT = 4


class ForcesPanel(BattlePanel):
    """The armies in play, with a row for each unit."""

    def build(self) -> QLayout:
        self.rows: dict[str, UnitRow] = {}
        self._totals: dict[str, QLabel] = {}
        self._meters: dict[str, MeterBar] = {}
        self._listed: object = None
        self._pages: dict[str, int] = {}
        self._picked: set[str] = set()
        self._marks = defaultdict[str, Recent[list[Mark]]](lambda: Recent(MARKS_KEPT))
        self._list = column(spacing=0)
        self.details = Profiles(self._edit)
        self._gauges = Stack(spacing=2)
        self._gauge_area = scrolling(column(self._gauges, STRETCH, spacing=0))
        body = column(self._list, self.details, STRETCH, spacing=2)
        body.setStretch(2, 1)
        return column(scrolling(body), self._gauge_area, spacing=2)

    def show_battle(self, session: BattleSession) -> None:
        state, looks = session.state, self._looks(session)
        if (listed := (session.id, list(looks), [unit.unit for unit in state.units.values()])) != self._listed:
            self._listed, self._totals = listed, {}
            self.rows = {unit_id: UnitRow(self.workspace, look) for unit_id, look in looks.items()}
            refill(self._list, *(part for army in state.battle.armies for part in self._army(army, session)))
        for unit_id, look in looks.items():
            self.rows[unit_id].show_look(look)
        for side, total in self._totals.items():
            units = state.units_of(side)
            self._meters[side].show_meter(session.game.tracker.meter(side, state))
            total.setText(
                f"{sum(len(unit.standing) for unit in units)} of {sum(unit.unit.size for unit in units)} models"
            )
        unit = self._unit_in_view()
        self.details.setVisible(unit is not None)
        if unit:
            self.details.show_unit(unit, session.game)
        gauges = list(self._gauges_of(unit, session)) if unit else []
        self._gauges.show_parts(gauges)
        self._gauge_area.setFixedHeight(int(GAUGE_HEIGHT * min(len(gauges), GAUGES_IN_VIEW)))

    def foresee(self) -> Iterator[Matchup]:
        return matchup_of(self.workspace).after_each_pick()

    def rehearse(self, matchup: Matchup) -> None:
        if selected := matchup.forces.get(matchup.selected.id):
            self.details.prepare(selected, matchup.game)
        for unit_id, unit_row in self.rows.items():
            if matchup.at and (unit := matchup.forces.get(unit_id)):
                self._marks_of(unit, matchup.at)
                unit_row.prepare(unit, matchup.roles.get(unit_id, ""), matchup.game)

    def _units_on_show(self, session: BattleSession) -> Iterator[UnitState]:
        """An army turns to the page of a unit that has just been picked."""
        matchup, earlier = matchup_of(self.workspace), self._picked
        self._picked = {*matchup.roles, matchup.selected.id}
        for side in session.state.battle.sides:
            pages = pages_of(session.state.units_of(side))
            for number, units in enumerate(pages):
                if (self._picked - earlier).intersection(unit.id for unit in units):
                    self._pages[side] = number
            if self._pages.setdefault(side, 0) >= len(pages):
                self._pages[side] = 0
            yield from pages[self._pages[side]]

    def _turn_page(self, side: str, number: int) -> None:
        self._pages[side] = number
        self.redraw()

    def _looks(self, session: BattleSession) -> dict[str, Look]:
        state, theme = session.state, colours()
        roles, looks, due = matchup_of(self.workspace).roles, {}, defaultdict(list)
        # That a unit is in a melee says that it has a fight to come.
        for reminder in (each for each in session.agenda.due if not each.other):
            due[reminder.unit].append(Mark(f"{reminder.title} due", "alert", Importance.URGENT))
        for unit in self._units_on_show(session):
            owed = dict.fromkeys(due[unit.id])
            own = self._marks_of(unit, session.position)
            marks = (*owed, *own) or (Mark(_sort_of(unit)),)
            looks[unit.id] = Look(unit, state.battle.army(unit.side).colour, roles.get(unit.id, ""), marks, theme)
        return looks

    def _marks_of(self, unit: UnitState, at: Position) -> list[Mark]:
        state = at.state
        # The fallen of some games act until the phase ends.
        when = state.moment if len(unit.standing) < unit.unit.size else state.moment.player_turn
        grounds = (unit, when, [state.units.get(other) for _, other in unit.links])
        return self._marks[unit.id].recall(grounds, lambda: _marks_to_show(unit, at))

    def _gauges_of(self, unit: UnitState, session: BattleSession) -> Iterator[StackPart]:
        def stepper(model_id: str, gauge: Gauge) -> QWidget:
            name = session.state.label(gauge.status)

            def change(value: int) -> None:
                self.session.record(f"change of {name.lower()}", Gauged(unit.id, model_id, gauge.status, value))

            made = Stepper(name, change, f"{name} ″" if gauge.is_distance else name, gauge.step)
            return made.show_value(gauge.value, 0, gauge.highest)

        def build(title: str, model_id: str, gauges: tuple[Gauge, ...]) -> QLayout:
            return row(Elided(title, "strong"), STRETCH, *(stepper(model_id, each) for each in gauges))

        for place, model in enumerate(unit.unit.models, 1):
            if model in unit.standing and (gauges := tuple(session.game.tracker.gauges(unit, model))):
                title = f"{place}. {model.title}" if unit.unit.size > 1 else unit.name
                yield (unit.id, title, model.id, gauges), partial(build, title, model.id, gauges)

    def _army(self, army: Army, session: BattleSession) -> list[QWidget | QLayout]:
        units = session.state.units_of(army.id)
        points = price_of((replace(unit.unit, models=grouped(unit.unit.models)) for unit in units), session.game)
        self._totals[army.id], price = label(look="muted"), label(f"{points} points", "muted")
        self._meters[army.id] = MeterBar(army.colour)
        heading = row(swatch(army.colour), Elided(army.name, "strong"), self._totals[army.id], STRETCH, price)
        for each in (self._totals[army.id], price):
            each.setMinimumWidth(0)
        heading.setContentsMargins(2, 4, 6, 3)
        parts: list[QWidget | QLayout] = [heading, self._meters[army.id]]
        if len(pages := pages_of(units)) > 1:
            choice = Choice[int](f"Units of {army.name}", partial(self._turn_page, army.id))
            choice.offer(page_options(pages), self._pages[army.id])
            parts.append(choice)
        return [*parts, *(self.rows[unit.id] for unit in units if unit.id in self.rows)]

    def _unit_in_view(self) -> UnitState | None:
        matchup = matchup_of(self.workspace)
        return matchup.forces.get(matchup.selected.id) if matchup.session else None

    def _edit(self) -> None:
        if unit := self._unit_in_view():
            edit(self.workspace, unit)


def _sort_of(unit: UnitState) -> str:
    """For a row with nothing else to say. A character goes by name, unless the unit does so already."""
    first = unit.falling_order[0]
    return first.title if len(unit.standing) == 1 and first.title != unit.name else first.profile.name


def _marks_to_show(unit: UnitState, at: Position) -> list[Mark]:
    in_order = sorted(at.game.tracker.marks(unit, at.state), key=_importance)
    return [mark._replace(words=shown(mark.words)) for mark in in_order]


def _importance(mark: Mark) -> int:
    return list(Importance).index(mark.importance)
