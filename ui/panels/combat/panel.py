"""Two units and a procedure: what to roll, the odds, and the result to apply."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from gm_assistant.battle.events import Rolled
from gm_assistant.combat.form import INCHES, ONCE, Form, answered
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.engine.actions import Apply
from gm_assistant.plugin.calculation import Calculation, Outcome, Span
from gm_assistant.rules.situation import Cover, Situation
from ui.panels.combat.numbers import Notes, Overruling, grid_of, inputs_of, strip_of
from ui.panels.combat.odds_view import OddsView
from ui.panels.combat.result_bar import ResultBar
from ui.panels.panel import Panel
from ui.state.matchup import Matchup, matchup_of
from ui.state.workspace import STAND_INS
from ui.widgets.basics import STRETCH, button, column, row, scrolling, toggle
from ui.widgets.inputs import Choice
from ui.widgets.recycler import Chip, Recycler, Showing
from ui.widgets.theme import colours


class CombatPanel(Panel):
    """The calculator."""

    def build(self) -> QLayout:
        self._subject: object = None
        self._drawn: object = None
        self._settings: dict[str, int] = {}
        self._situation = Situation()
        self._overruling = ""

        go = self.workspace.go
        self._common = Recycler(row(spacing=4))
        self._others = Choice[str]("Other procedures", lambda name: go(procedure=name))
        self._others.setPlaceholderText("Other…")
        self._more = toggle("More", False, lambda _on: self.redraw(), look="")
        self._attacker = Choice[str]("Attacker", lambda unit: go(attacker=unit))
        self._target = Choice[str]("Target", lambda unit: go(target=unit, subject=unit))
        self._swap = button("", self._swap_units, "quiet", "swap", "Swap the two units")
        self._edit = button("", partial(go, "profiles"), "quiet", "edit", "Edit the profiles")
        self._body, self._odds, self._outlook = Recycler(column(spacing=4)), OddsView(), OddsView(is_slow=True)
        self._result = ResultBar(self.workspace, self._apply)
        middle = column(self._body, self._outlook, self._odds, STRETCH, spacing=4)
        middle.setStretch(2, 100)
        choosing = row(self._common, self._others, spacing=4)
        choosing.setStretch(1, 1)
        layout = column(
            choosing,
            row(self._attacker, self._swap, self._target, self._edit, self._more, spacing=4),
            scrolling(middle),
            self._result,
            spacing=4,
        )
        layout.setStretch(2, 1)
        return layout

    def refresh(self) -> None:
        matchup = matchup_of(self.workspace)
        scene, procedure = matchup.scene, matchup.procedure
        self._show_choices(matchup)
        # No modifier outlives its target, or its turn.
        subject = (scene.attacker.id, scene.target.id, procedure.name, scene.state and scene.state.moment.player_turn)
        given, self.workspace.situation = self.workspace.situation, None
        is_same = subject == self._subject and given is None
        if not is_same:
            self._subject, self._settings, self._situation, self._overruling = subject, {}, given or Situation(), ""
        owed = (
            [each.key for each in matchup.session.agenda.due if each.unit == scene.target.id] if matchup.session else []
        )
        view = (self._more.isChecked(), self._overruling, colours(), matchup.game, owed)
        if (
            drawn := (subject, scene.attacker, scene.target, dict(self._settings), self._situation, view)
        ) != self._drawn:
            self._drawn = drawn
            self._result.show_calculation(
                self._draw(matchup), can_apply=matchup.session is not None, keep_asides=is_same
            )

    def _show_choices(self, matchup: Matchup) -> None:
        scene, procedure, procedures = matchup.scene, matchup.procedure, matchup.game.procedures()
        self._common.present(
            Showing(Chip, (self._choose, ""), (each.name, each.name == procedure.name))
            for each in procedures
            if each.is_common
        )
        self._others.offer(((each.name, each.name) for each in procedures if not each.is_common), procedure.name)
        units, is_pair = [(matchup.title(unit), unit.id) for unit in matchup.units.values()], len(procedure.roles) > 1
        self._attacker.offer(units, scene.attacker.id)
        self._target.offer((unit for unit in units if not is_pair or unit[1] != scene.attacker.id), scene.target.id)
        self._attacker.setVisible(is_pair)
        self._swap.setVisible(is_pair)
        self._edit.setVisible(bool(matchup.roles.keys() & STAND_INS))

    def _draw(self, matchup: Matchup) -> Calculation:
        scene, form = replace(matchup.scene, situation=self._situation), Form(self._settings)
        needed = (scene.target,) if matchup.procedure.fallen_may_act else (scene.attacker, scene.target)
        if fallen := [unit.name for unit in needed if not unit.standing]:
            calculation = Calculation(notes=(f"{fallen[0]} has no models left. Click another unit.",))
        else:
            calculation = matchup.procedure.calculate(scene, form)
        self._more.setEnabled(any(each.is_rare for each in form.inputs))
        self._body.present(self._parts(calculation, form))
        unit_colours = {unit.id: matchup.colours[unit.side] for unit in (scene.attacker, scene.target)}
        self._odds.work_out(calculation.resolver.odds if calculation.resolver else None, unit_colours)
        self._outlook.work_out(calculation.outlook, unit_colours)
        return calculation

    def _parts(self, calculation: Calculation, form: Form) -> Iterator[Showing]:
        for _, group in groupby(form.inputs, key=lambda each: each.row):
            inputs = tuple(group)
            # The grid shows the range, and a click on it must not bring in a row that pushes it down.
            is_wanted = any(not each.is_rare or (each.value and each.key != INCHES) for each in inputs)
            if is_wanted or self._more.isChecked():
                yield inputs_of(inputs, self._set)
        if calculation.grid:
            yield grid_of(calculation.grid, self._pick_situation, self._overrule)
        is_crowded = bool(calculation.grid and calculation.grid.is_compact)
        for strip in calculation.strips:
            yield strip_of(strip, is_crowded, self._overrule)
        for target in calculation.targets():
            if self._overruling and target.key == self._overruling:
                score = self._settings.get(target.key, target.last_check.score)
                yield Showing(Overruling, (self._set, self._forget), (target, score))
                break
        if notes := " ".join(calculation.notes):
            yield Showing(Notes, (not (calculation.grid or calculation.strips),), (notes,))

    def _set(self, key: str, value: int) -> None:
        if situation := answered(self._situation, key, int(value)):
            self._situation = situation
        else:
            self._settings[key] = int(value)
        self.redraw()

    def _forget(self, key: str) -> None:
        self._settings.pop(key, None)
        self._overruling = ""
        self.redraw()

    def _pick_situation(self, span: Span | None, cover: Cover) -> None:
        inches = span.inches if span else self._situation.inches
        self._situation, self._overruling = replace(self._situation, inches=inches, cover=cover), ""
        self.redraw()

    def _overrule(self, target: TargetNumber) -> None:
        self._overruling = "" if target.key == self._overruling else target.key
        self.redraw()

    def _choose(self, name: str) -> None:
        self.workspace.go(procedure=name)

    def _swap_units(self) -> None:
        attacker, target = matchup_of(self.workspace).pair
        self.workspace.go(attacker=target.id, target=attacker.id)

    def _apply(self, calculation: Calculation, outcome: Outcome, rolls: list[Rolled]) -> None:
        matchup = matchup_of(self.workspace)
        if matchup.session:
            self._settings = {key: value for key, value in self._settings.items() if not key.startswith(ONCE)}
            matchup.session.do(Apply(matchup.procedure, matchup.scene, calculation, outcome, rolls))
