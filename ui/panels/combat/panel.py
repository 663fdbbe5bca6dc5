"""Two units and a procedure: what to roll, the odds, and the result to apply."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from gm_assistant.battle.events import Rolled
from gm_assistant.combat.form import INCHES, ONCE, Form, Input, answered
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.engine.actions import Apply
from gm_assistant.plugin.calculation import Calculation, FiringRow, Grid, Outcome, Span, Strip
from gm_assistant.rules.situation import Cover, Situation
from ui.panels.combat.firing_table import is_a_table, table_of, table_of_strips
from ui.panels.combat.map_bar import MapBar
from ui.panels.combat.melee_bar import MeleeBar, melee_menu
from ui.panels.combat.move_bar import MoveBar
from ui.panels.combat.numbers import Notes, Overruling, grid_of, inputs_of, strip_of
from ui.panels.combat.odds_view import OddsView
from ui.panels.combat.result_bar import ResultBar
from ui.panels.combat.workings import Working, Workings
from ui.panels.panel import Panel
from ui.services.background import if_quick
from ui.state import templates
from ui.state.map_reading import reading_for
from ui.state.matchup import Matchup, matchup_of
from ui.state.place import STAND_INS
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, menu_button, row, scrolling, toggle
from ui.widgets.containers import laid_out_once
from ui.widgets.inputs import Choice
from ui.widgets.recycler import Chip, Recycler, Showing
from ui.widgets.theme import colours

LETTERS_ACROSS, LETTERS_OF_PADDING = 60, 4
OF_A_BLAST = ("weapon", "warhead", "size", "source", "level")
IDLE = "{} To work something out, click a unit and then its target."
DUE, NOTHING_DUE = "Answer what is due in the tracker.", "Nobody is left to act in this phase."


class CombatPanel(Panel):
    """The calculator."""

    def build(self) -> QLayout:
        self._subject: object = None
        self._drawn: object = None
        self._procedure = ""
        self._mapped: object = None
        self._inputs: tuple[Input, ...] = ()
        self._settings: dict[str, float] = {}
        self._overruling = ""
        self._calculation, self._workings = Calculation(), Workings()

        self._likely = Recycler(row(spacing=4))
        self._others = Choice[str]("Other procedures", self._choose)
        self._others.setPlaceholderText("Other…")
        self._more = toggle("More", False, lambda _on: self.redraw(), look="")
        self._attacker = Choice[str]("Attacker", lambda unit: self._matchup.set_attacker(unit))
        self._target = Choice[str]("Target", lambda unit: self._matchup.set_target(unit))
        self._swap = button("", lambda: self._matchup.swap(), "quiet", "swap", "Swap the two units")
        self._skip = button("Skip", lambda: self._matchup.skip(), name="Skip to the next unit")
        self._edit = button("", partial(self.workspace.go, "profiles"), "quiet", "edit", "Edit the profiles")
        self._join = menu_button("Add or take out a unit", partial(melee_menu, self.workspace), "Units", "add")
        units = self._attacker, self._swap, self._target, self._skip, self._join, self._edit, self._more
        self._units = frame(row(*units, spacing=4))
        self._caution = label(look="objection", wrap=True)
        self._map = MapBar(self.workspace, self.redraw)
        self._melee, self._move = MeleeBar(self.workspace), MoveBar(self.workspace)
        self._body, self._odds, self._outlook = Recycler(column(spacing=4)), OddsView(), OddsView(is_slow=True)
        self._result = ResultBar(self.workspace, self._apply)
        parts = self._melee, self._move, self._body, self._outlook, self._odds
        middle = self._middle = column(*parts, STRETCH, spacing=4)
        middle.setStretch(middle.indexOf(self._odds), 100)
        choosing = row(self._likely, Stretched(self._others), spacing=4)
        self._scores = scrolling(middle)
        self._result.filling.connect(self._make_room_for_dice)
        heading = choosing, self._units, self._caution, self._map
        self._column = column(*heading, Stretched(self._scores), self._result, spacing=4)
        return self._column

    def _make_room_for_dice(self, is_wanted: bool) -> None:
        self._scores.setVisible(not is_wanted)
        self._column.setStretchFactor(self._result, int(is_wanted))

    @property
    def _matchup(self) -> Matchup:
        return matchup_of(self.workspace)

    def refresh(self) -> None:
        with laid_out_once(self._middle, self._column):
            self._show(self._matchup)

    def foresee(self) -> Iterator[Matchup]:
        if self._result.can_apply:
            yield self._matchup.after(self._action(*self._result.entered))

    def rehearse(self, matchup: Matchup) -> None:
        if matchup.is_idle:
            return
        reading = reading_for(matchup) if self.workspace.keeps_map else None
        situation = replace(Situation(), **(reading.offered if reading else {}))
        scene = replace(matchup.scene, situation=situation)
        working = self._workings.of(matchup.game, matchup.procedure, scene, {}, not situation.in_sight)
        self._body.prepare(self._parts(working))
        if working.odds:
            if_quick(working.odds)

    def _show(self, matchup: Matchup) -> None:
        scene, procedure = matchup.scene, matchup.procedure
        self._show_procedures(matchup)
        self._show_units(matchup)
        # No modifier outlives its target, or its turn.
        turn = scene.state and scene.state.moment.player_turn
        subject = (scene.attacker.id, scene.target.id, scene.model, procedure.name, turn)
        given, self.workspace.situation = self.workspace.situation, None
        is_same = subject == self._subject and given is None
        handed, self.workspace.settings = self.workspace.settings, {}
        if not is_same:
            # A blast that is opened on a second unit is still the same weapon's.
            is_same_blast = handed and procedure.name == self._procedure
            kept = {key: value for key, value in self._settings.items() if is_same_blast and key in OF_A_BLAST}
            self._subject, self._settings, self._overruling = subject, kept, ""
        self._settings, self._procedure = self._settings | handed, procedure.name
        self._map.follow((scene.attacker.id, scene.target.id, turn), subject, given)
        self._map.show_reading()
        if is_same and self._has_the_map_changed_an_answer(matchup):
            self._drawn = None
        owed = (
            [each.key for each in matchup.session.agenda.due if each.unit == scene.target.id] if matchup.session else []
        )
        view = (
            self._more.isChecked(),
            self._overruling,
            colours(),
            matchup.game,
            owed,
            matchup.is_idle,
            matchup.is_idle and _is_owing(matchup),
            matchup.can_apply,
            matchup.is_moving,
            self._map.denies_sight,
        )
        if (
            drawn := (subject, scene.attacker, scene.target, dict(self._settings), self._map.situation, view)
        ) != self._drawn:
            self._drawn = drawn
            self._calculation = calculation = self._draw(matchup)
            has_dice = bool(calculation.resolver or calculation.asides)
            can_apply = calculation.resolver is not None if matchup.is_moving else matchup.can_apply
            self._result.show_calculation(calculation, can_apply=can_apply, keep_asides=is_same)
            self._result.setVisible(not matchup.is_idle and (has_dice or not matchup.is_moving))
        self._melee.show_melee(matchup)
        self._move.setVisible(matchup.is_moving)
        if matchup.is_moving:
            self._move.show_move(matchup, self._calculation.events)

    def _has_the_map_changed_an_answer(self, matchup: Matchup) -> bool:
        """Such as whether there is smoke in the way. Any other move must leave the dice as they lie."""
        scene, earlier = replace(matchup.scene, situation=self._map.situation), self._mapped
        self._mapped = scene.state and (scene.state.placings, scene.state.features, scene.state.battle.battlefield)
        if self._mapped == earlier or matchup.is_idle or not (scene.attacker.standing and scene.target.standing):
            return False
        form = Form(self._settings)
        matchup.procedure.calculate(scene, form)
        return tuple(form.inputs) != self._inputs

    def _show_procedures(self, matchup: Matchup) -> None:
        """Those that suit the phase and the unit have buttons, and then the attacks, while there is room."""
        chosen = "" if matchup.is_idle else matchup.procedure.name
        attacks = (name for name, each in matchup.procedures.items() if each.is_common)
        likely: list[str] = []
        for name in dict.fromkeys([*matchup.suited, *attacks]):
            if sum(len(each) + LETTERS_OF_PADDING for each in (*likely, name)) > LETTERS_ACROSS:
                break
            likely.append(name)
        self._likely.present(Showing(Chip, (self._choose, ""), (name, name == chosen)) for name in likely)
        others = sorted(matchup.procedures.keys() - set(likely), key=lambda name: (name not in matchup.suited, name))
        self._others.offer(((name, name) for name in others), chosen)

    def _show_units(self, matchup: Matchup) -> None:
        units, has_target = [(matchup.title(unit), unit.id) for unit in matchup.units.values()], matchup.has_target
        self._attacker.offer(units, matchup.attacker.id)
        if has_target:
            self._target.offer((unit for unit in units if unit[1] != matchup.attacker.id), matchup.target.id)
        else:
            self._target.offer(units, matchup.subject.id)
        self._attacker.setVisible(has_target)
        self._swap.setVisible(has_target)
        self._skip.setVisible(matchup.following is not None)
        self._join.setVisible(matchup.is_melee)
        self._edit.setVisible(bool(matchup.roles.keys() & STAND_INS))
        self._units.setVisible(not matchup.is_idle)
        self._caution.show_text("" if matchup.is_idle or matchup.is_moving else _caution(matchup))

    def _draw(self, matchup: Matchup) -> Calculation:
        scene = replace(matchup.scene, situation=self._map.situation)
        if matchup.is_idle:
            working = Working(Calculation(notes=(IDLE.format(DUE if _is_owing(matchup) else NOTHING_DUE),)))
        else:
            working = self._workings.of(matchup.game, matchup.procedure, scene, self._settings, self._map.denies_sight)
        calculation, self._inputs, odds = working
        self._more.setEnabled(any(each.is_rare for each in self._inputs))
        self._body.present(self._parts(working))
        unit_colours = {unit.id: matchup.colours[unit.side] for unit in (scene.attacker, scene.target)}
        self._odds.work_out(odds, unit_colours)
        self._outlook.work_out(calculation.outlook, unit_colours)
        return calculation

    def _parts(self, working: Working) -> Iterator[Showing]:
        calculation = working.calculation
        has_table = len(calculation.firers) > 1
        table = table_of(calculation.firers, self._set, self._overrule)
        if not has_table:
            yield from table
        for _, group in groupby((each for each in working.inputs if not each.is_in_table), key=lambda each: each.row):
            inputs = tuple(group)
            # The grid shows the range, and a click on it must not bring in a row that pushes it down.
            is_wanted = any(not each.is_rare or (each.value and each.key != INCHES) for each in inputs)
            if is_wanted or self._more.isChecked():
                yield inputs_of(inputs, self._set)
        if calculation.grid:
            yield grid_of(calculation, self._pick_situation, self._overrule)
        is_crowded = bool(calculation.grid and calculation.grid.is_compact)
        rows: tuple[FiringRow | Strip, ...] = ()
        if has_table:
            parts, rows = table, calculation.firers
        elif is_a_table(calculation.strips):
            parts, rows = table_of_strips(calculation.strips, self._overrule), calculation.strips
        else:
            parts = [strip_of(each, is_crowded, self._overrule) for each in calculation.strips]
        overruled = (each for each in calculation.targets() if self._overruling and each.key == self._overruling)
        if target := next(overruled, None):
            # Under a long table it would be out of sight, so it follows its own row.
            place = next((place for place, each in enumerate(rows, 1) if target in each.numbers), len(parts))
            score = int(self._settings.get(target.key, target.last_check.score))
            parts.insert(place, Showing(Overruling, (self._set, self._forget), (target, score)))
        yield from parts
        if notes := " ".join(calculation.notes):
            yield Showing(Notes, (not (calculation.grid or calculation.strips),), (notes,))

    def _set(self, key: str, value: float) -> None:
        if situation := answered(self._map.situation, key, value):
            self._map.overrule(situation)
        else:
            self._settings[key] = value
        self.redraw()

    def _forget(self, key: str) -> None:
        self._settings.pop(key, None)
        self._overruling = ""
        self.redraw()

    def _pick_situation(self, span: Span | None, cover: Cover) -> None:
        """A measured range stays while the cell is in its own row."""
        grid, was = self._calculation.grid, self._map.situation
        inches = span.inches if span and not (grid and _is_in(span, grid, was.inches)) else was.inches
        self._map.overrule(replace(was, inches=inches, cover=cover))
        self._overruling = ""
        self.redraw()

    def _overrule(self, target: TargetNumber) -> None:
        self._overruling = "" if target.key == self._overruling else target.key
        self.redraw()

    def _choose(self, name: str) -> None:
        self._matchup.choose(name)

    def _apply(self, calculation: Calculation, outcome: Outcome, rolls: list[Rolled]) -> None:
        self._settings = {key: value for key, value in self._settings.items() if not key.startswith(ONCE)}
        self._matchup.apply(self._action(calculation, outcome, rolls))

    def _action(self, calculation: Calculation, outcome: Outcome, rolls: list[Rolled]) -> Apply:
        matchup = self._matchup
        return Apply(matchup.procedure, matchup.scene, calculation, outcome, rolls, templates.landing(self.workspace))


def _is_in(span: Span, grid: Grid, inches: Fraction | None) -> bool:
    """A distance beyond the grid's last row is in none."""
    return inches is not None and span == grid.spans[grid.span] and (span.inches is None or inches <= span.inches)


def _is_owing(matchup: Matchup) -> bool:
    return bool(matchup.session and matchup.session.agenda.due)


def _caution(matchup: Matchup) -> str:
    if matchup.objection and not matchup.can_apply:
        return f"{matchup.objection} Click a target to go ahead."
    return matchup.objection
