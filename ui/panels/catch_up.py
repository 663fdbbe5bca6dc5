"""For a GM who has been away: says where play has got to, and how many are left."""

from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.actions import CatchUp
from ui.panels.panel import BattlePanel
from ui.widgets.basics import STRETCH, button, column, label, row, scrolling, swatch
from ui.widgets.inputs import Choice, Stepper
from ui.widgets.recycler import Stack
from ui.widgets.unit_pages import page_options, pages_of

LAST_TURN = 999
ADVICE = "Tests that fell due meanwhile are let go. Timers that ran out are not."


class CatchUpPanel(BattlePanel):
    """Sets the turn, the phase and each unit's strength in one step."""

    def build(self) -> QLayout:
        self._battle = ""
        self._moment, self._is_moved, self._counts = SET_UP, False, dict[str, int]()
        self._steppers: dict[str, Stepper] = {}
        self._turn = Stepper("Turn", lambda turn: self._move(self._moment.in_turn(turn)))
        self._stage = Choice[Moment]("Side and phase", lambda stage: self._move(stage.in_turn(self._moment.turn)))
        self._page = Choice[int]("Units to count", lambda _page: self.redraw())
        self._units = Stack(spacing=2)
        return column(
            row(self._turn, self._stage, spacing=10),
            label("MODELS LEFT", "section"),
            self._page,
            scrolling(column(self._units, STRETCH)),
            label(ADVICE, "muted", wrap=True),
            button("Catch up", self._catch_up, "primary", "skip"),
        )

    def show_battle(self, session: BattleSession) -> None:
        state = session.state
        if session.id != self._battle:
            self._battle, self._is_moved, self._counts = session.id, False, {}
        self._moment = self._moment if self._is_moved else state.moment
        self._counts = {unit: count for unit, count in self._counts.items() if unit in state.units}
        self._turn.show_value(self._moment.turn, 1, LAST_TURN)
        stages = ((state.stage_name(each), each) for each in state.schedule.played(1))
        self._stage.offer(stages, self._moment.in_turn(1))
        pages = pages_of(list(state.units.values()))
        self._page.reoffer(page_options(pages))
        self._page.setVisible(len(pages) > 1)
        units = pages[self._page.chosen or 0]
        self._units.show_parts(
            ((unit.id, unit.name, unit.unit.size), partial(self._line, unit, state.battle.army(unit.side).colour))
            for unit in units
        )
        for unit in units:
            self._steppers[unit.id].show_value(self._counts.get(unit.id, len(unit.standing)), 0, unit.unit.size)

    def _line(self, unit: UnitState, colour: str) -> QLayout:
        stepper = self._steppers[unit.id] = Stepper(f"Left in {unit.name}", partial(self._count, unit.id), caption="")
        size = label(f"of {unit.unit.size}", "muted")
        size.setFixedWidth(44)
        return row(swatch(colour), label(unit.name), STRETCH, stepper, size)

    def _move(self, moment: Moment) -> None:
        self._moment, self._is_moved = moment, True
        self.redraw()

    def _count(self, unit_id: str, count: int) -> None:
        self._counts[unit_id] = count
        self.redraw()

    def _catch_up(self) -> None:
        for stepper in self.findChildren(Stepper):
            stepper.finish_typing()
        self.session.do(CatchUp(self._moment, self._counts))
        self._is_moved, self._counts = False, {}
        self.redraw()
        self.workspace.go("forces")
