"""Two units and a procedure: what to roll, the odds, and the result to apply."""

from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.combat.calculation import Calculation, Form, Outcome, Wounds
from gm_assistant.combat.fight import Line
from gm_assistant.desk.battles import Table
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.source import SeededDice
from gm_assistant.play.state import UnitState
from ui.background import Background
from ui.panels.combat.numbers import grid_of, input_rows, strip_of
from ui.panels.combat.odds_chart import OddsChart
from ui.panels.panel import NO_BATTLE, Panel
from ui.widgets.basics import STRETCH, button, column, label, refill, row, scrolling, toggle
from ui.widgets.inputs import Choice, Stepper

MOST_WOUNDS_FOR_INSTANT_ODDS = 24


class CombatPanel(Panel):
    def build(self) -> QLayout:
        self.calculation: Calculation | None = None
        self._subject: object = None
        self._drawn: object = None
        self._settings: dict[str, int] = {}
        self._wounds: dict[str, Wounds] = {}
        self._rolled: Outcome | None = None
        self._odds_job = Background(self)

        self._procedures = row(spacing=4)
        self.attacker = Choice[str]("Attacker", lambda unit: self.workspace.go(attacker=unit))
        self.target = Choice[str]("Target", lambda unit: self.workspace.go(target=unit))
        swap = button("", self._swap, "quiet", "swap", "Swap the two units")
        self._body, self._charts, self._results = column(spacing=5), row(spacing=14), row(spacing=12)
        self.dice = label(look="small", wrap=True)
        self._roll = button("Roll", self._roll_dice, icon="dice")
        self._apply = button("Apply", self._apply_result, "primary", "check")
        middle = column(self._body, self._charts, STRETCH)
        middle.setStretch(1, 100)
        return column(
            row(self._procedures, self.attacker, swap, self.target, spacing=4),
            scrolling(middle),
            self.dice,
            row(self._roll, STRETCH, self._results, self._apply),
        )

    def refresh(self) -> str | None:
        table, pair = self.workspace.table, self.workspace.matchup()
        if table is None or pair is None:
            return NO_BATTLE if table is None else "It takes two sides to fight. Add a unit in the Roster panel."
        procedure, units = self.workspace.procedure(table), table.state.units.values()
        self.attacker.offer(((unit.name, unit.id) for unit in units), pair[0].id)
        self.target.offer(((unit.name, unit.id) for unit in units if unit.side != pair[0].side), pair[1].id)
        # No modifier outlives its target, or its turn.
        subject = (pair[0].id, pair[1].id, procedure.name, table.state.moment.player_turn)
        if subject != self._subject:
            self._subject, self._settings = subject, {}
        if (drawn := (subject, pair, dict(self._settings))) != self._drawn:
            self._drawn = drawn
            tabs = (
                toggle(each.name, each.name == procedure.name, partial(self._choose_procedure, each.name), look="")
                for each in table.game.procedures()
            )
            refill(self._procedures, *tabs)
            self._draw(table, pair)
        return None

    def _draw(self, table: Table, pair: tuple[UnitState, UnitState]) -> None:
        self._odds_job.cancel()
        refill(self._charts)
        if fallen := [unit.name for unit in pair if not unit.standing]:
            self.calculation = None
            refill(self._body, label(f"{fallen[0]} has no models left. Click another unit.", "empty", True, True))
        else:
            self.calculation = calculation = self.workspace.procedure(table).calculate(*pair, Form(self._settings))
            refill(
                self._body,
                *input_rows(calculation.inputs, self._set),
                *([grid_of(calculation.grid, self._set)] if calculation.grid else []),
                *map(strip_of, calculation.strips),
                *([label(" ".join(calculation.notes), "small", wrap=True)] if calculation.notes else []),
            )
            self._work_out_odds(calculation, table)
        self._show_result({}, None)

    def _work_out_odds(self, calculation: Calculation, table: Table) -> None:
        state = table.state

        def draw(odds: dict[str, Distribution]) -> None:
            units = (state.units[unit_id] for unit_id in calculation.victims)
            refill(self._charts, *(OddsChart(u.name, odds[u.id], state.battle.army(u.side).colour) for u in units))

        if calculation.resolver is None:
            return
        if sum(sum(wounds.values()) for wounds in calculation.victims.values()) <= MOST_WOUNDS_FOR_INSTANT_ODDS:
            draw(calculation.resolver.odds())
        else:
            refill(self._charts, label("Working out the odds…", "muted"))
            self._odds_job.run(calculation.resolver.odds, draw, delay=0.1)

    def _show_result(self, wounds: dict[str, Wounds], rolled: Outcome | None) -> None:
        victims, table = self.calculation.victims if self.calculation else {}, self.workspace.table
        self._wounds, self._rolled = {unit: wounds.get(unit, {}) for unit in victims}, rolled
        self.dice.setText("\n".join(rolled.dice_lines())[:600] if rolled else "")
        self.dice.setVisible(rolled is not None)
        steppers = []
        for unit, left in victims.items():
            name = table.state.units[unit].name if table else ""
            caption = f"Wounds on\n{name}" if len(victims) > 1 else f"Unsaved wounds on {name}"
            stepper = Stepper(f"Wounds on {name}", partial(self._enter, unit), caption)
            steppers.append(stepper.show_value(sum(self._wounds[unit].values()), 0, sum(left.values())))
        refill(self._results, *steppers)
        self._roll.setEnabled(bool(self.calculation and self.calculation.resolver))
        self._apply.setEnabled(self.calculation is not None)

    def _set(self, key: str, value: int) -> None:
        self._settings[key] = int(value)
        self.redraw()

    def _choose_procedure(self, name: str, _checked: bool) -> None:
        self._drawn = None
        self.workspace.go(procedure=name)
        self.redraw()

    def _swap(self) -> None:
        if pair := self.workspace.matchup():
            self.workspace.go(attacker=pair[1].id, target=pair[0].id)

    def _roll_dice(self) -> None:
        if self.calculation and self.calculation.resolver:
            outcome = self.calculation.resolver.roll(SeededDice())
            self._show_result(outcome.wounds, outcome)

    def _enter(self, unit: str, wounds: int) -> None:
        if self.calculation:
            self._show_result(
                self._wounds | {unit: Line(unit, self.calculation.victims[unit]).spread(wounds)}, self._rolled
            )

    def _apply_result(self) -> None:
        table, pair = self.workspace.table, self.workspace.matchup()
        if table and pair:
            table.apply(self.workspace.procedure(table), (pair[0].id, pair[1].id), self._wounds, self._rolled)
            self._show_result({}, None)
