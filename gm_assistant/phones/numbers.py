"""The calculator, for a phone. A player's sums are done on the battle as that side knows it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant import measures
from gm_assistant.battle.audience import GM
from gm_assistant.battle.events import Rolled
from gm_assistant.battle.measuring import inches_between, measure
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import FURTHEST, INCHES, Form, Input, answered
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.source import Dice
from gm_assistant.engine import likely
from gm_assistant.engine.actions import Apply
from gm_assistant.engine.open_actions import objection
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.phones import responses
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.phones.messages import Query
from gm_assistant.phones.responses import Cell, Control, GridRow, Numbers, Score, Strip, Tally
from gm_assistant.phones.views import Choice, Question
from gm_assistant.phones.words import id_of
from gm_assistant.plugin.calculation import Calculation, Grid, Outcome, Procedure, Readout, Scene
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import IN_MELEE, Status
from gm_assistant.wording import tenths

COVER = "cover"
AFTER_A_HIT = "What follows a hit depends on what you have not been told of them. The GM may know of more modifiers."
UNTOLD = "These scores depend on what you have not been told of them, so ask the GM."


def procedures_for(known: Knowledge) -> list[Procedure]:
    game = known.truth.game
    if known.reader == GM:
        return game.procedures()
    return game.attacks() if known.reader in known.truth.state.battle.sides else []


def likely_question(known: Knowledge) -> Question | None:
    at, offered = known.position, procedures_for(known)
    state, deed = at.state, Status(at.state.phase.deed)
    own = [unit for key in known.own if (unit := state.units[key]).is_on_table]
    if not (own and offered):
        return None
    go = likely.next_go(at) if known.reader == GM else None
    if go and go.reminder:
        return question_for(go.reminder, at)
    unit = go.unit if go else min(own, key=lambda each: (not state.is_turn_of(each), each.did(deed, state.moment)))
    suited = at.game.suited(unit, state)
    # Where a move can end in a charge, a melee suits the phase, but few units are about to fight one.
    may_fight = state.linked(unit, IN_MELEE) or not state.phase.moves
    attacks = (each for each in at.game.attacks() if may_fight or not at.game.is_melee(each))
    procedure = next((each for each in attacks if each.name in suited), offered[0])
    if known.reader == GM:
        target = likely.likely_target(unit, procedure, at, _keeps_map(state))
    else:
        enemies = (each for each in state.units.values() if each.side != unit.side and each.standing)
        target = min(enemies, key=lambda each: bool(objection(procedure, unit, each, at)), default=None)
    return Question(procedure.name, unit.id, target.id) if target else None


def question_for(owed: Reminder, at: Position) -> Question:
    """Where it names no second unit, that is a guess."""
    procedure = next(each for each in at.game.procedures() if each.name == owed.procedure)
    guess = None if owed.other else likely.likely_target(at.state.units[owed.unit], procedure, at)
    return Question(owed.procedure, owed.unit, guess.id if guess else owed.other, id_of(owed.key))


class Sum:
    """One query, worked out."""

    def __init__(self, query: Query, known: Knowledge) -> None:
        self._known, self._at = known, known.position
        state, is_gm = self._at.state, known.reader == GM
        if (procedure := next((each for each in procedures_for(known) if each.name == query.procedure), None)) is None:
            raise UserError("That cannot be worked out here.")
        self._procedure, self._has_target = procedure, len(procedure.roles) > 1
        unit = state.units.get(query.unit) if is_gm else known.own_unit(query.unit)
        target = state.units.get(query.target) if self._has_target else unit
        if unit is None or target is None or (not is_gm and target.id in known.own):
            raise UserError("Choose a unit, and an enemy that is in sight.")
        if self._has_target and target is unit:
            raise UserError("Choose another unit as the target.")
        for each in (target,) if procedure.fallen_may_act else (unit, target):
            if not each.standing:
                raise UserError(f"{each.name} has no models left.")
        owed = (each for each in self._at.agenda.due if id_of(each.key) == query.reminder) if is_gm else ()
        situation, self._measured = self._from_the_map(unit, target)
        situation, settings = _as_set(situation, query.settings)
        self._scene = Scene(unit, target, state, situation, next((each.model for each in owed), ""))
        self._form = Form(settings)
        self.calculation = procedure.calculate(self._scene, self._form)

    def numbers(self) -> Numbers:
        scene, calculation, known = self._scene, self.calculation, self._known
        if known.reader != GM and scene.target.id not in known.told:
            if self._at.game.is_melee(self._procedure) or (calculation.grid is None and calculation.resolver):
                return Numbers(notes=(UNTOLD,))
            calculation = _to_hit_only(calculation)
        is_attack = self._procedure.is_common
        numbers = Numbers(
            _grid(calculation.grid) if calculation.grid else None,
            tuple(_strips(calculation, may_overrule=known.reader == GM)),
            tuple(_control(each) for each in self._form.inputs if not each.is_in_table),
            (*self._measured, *calculation.notes),
            objection(self._procedure, scene.attacker, scene.target, self._at) if is_attack else "",
            self._has_target,
        )
        if known.reader != GM:
            return numbers
        return replace(
            numbers,
            can_roll=calculation.resolver is not None,
            can_enter=bool(calculation.tallies or calculation.events or calculation.results),
            tallies=tuple(Tally(id_of(each.key), each.label, sum(each.room.values())) for each in calculation.tallies),
            results=tuple(Choice(id_of(each.headline), each.headline) for each in calculation.results),
        )

    def rolled(self, dice: Dice) -> Apply:
        if self.calculation.resolver is None:
            raise UserError("There is nothing to roll.")
        outcome = self.calculation.resolver.roll(cup := Cup.of(dice))
        return Apply(self._procedure, self._scene, self.calculation, outcome, [Rolled.of(cup.steps)])

    def entered(self, counts: Mapping[str, int], result: str) -> Apply:
        calculation = self.calculation
        tallies = {id_of(each.key): each for each in calculation.tallies}
        results = {id_of(each.headline): each for each in calculation.results}
        if counts.keys() - tallies.keys() or (result and result not in results):
            raise UserError("That is not a result of these numbers.")
        if not (tallies or calculation.events or result):
            raise UserError("Choose the result first." if results else "There is nothing to apply.")
        wounds = {each.key: VictimLine(each.room).spread(counts.get(key, 0)) for key, each in tallies.items()}
        return Apply(self._procedure, self._scene, calculation, Outcome(wounds, results.get(result)))

    def _from_the_map(self, unit: UnitState, target: UnitState) -> tuple[Situation, tuple[str, ...]]:
        state, game = self._at.state, self._at.game
        is_ranged = unit is not target and not game.is_melee(self._procedure)
        if not (is_ranged and _keeps_map(state)) or inches_between(unit, target, state) is None:
            return Situation(), ()
        found = measure(unit, target, state, game.tracker.stature)
        assert found, "both are on the map"
        cover = game.manifest.covers[found.cover].lower()
        sight = f" {found.obstruction}" if found.obstruction else ""
        return found.situation, (f"By the map: {tenths(found.inches)}″, {cover}.{sight}",)


def _keeps_map(state: BattleState) -> bool:
    """Until a token has been moved, the set-up that came with the scenario decides nothing."""
    return any(each.when != SET_UP for each in state.placings.values())


def _as_set(situation: Situation, given: Mapping[str, float]) -> tuple[Situation, dict[str, int]]:
    settings = {}
    for key, value in given.items():
        if key == INCHES:
            inches = Fraction(min(value, FURTHEST)).limit_denominator(100)
            situation = replace(situation, inches=inches if inches > 0 else None)
        elif key == COVER:
            situation = replace(situation, cover=Cover(min(max(int(value), 0), max(Cover))))
        elif changed := answered(situation, key, min(max(int(value), 0), FURTHEST)):
            situation = changed
        else:
            settings[key] = int(value)
    return situation, settings


def _to_hit_only(calculation: Calculation) -> Calculation:
    """The rest would be the stand-in's, and so might be wrong."""
    if (grid := calculation.grid) is None:
        return Calculation(
            notes=calculation.notes, firers=tuple(row._replace(numbers=()) for row in calculation.firers)
        )
    rows = (
        row._replace(numbers=tuple(each for each in row.numbers if each.name == grid.chosen.name))
        for row in calculation.firers
    )
    return Calculation(grid, notes=(AFTER_A_HIT,), firers=tuple(rows))


def _strips(calculation: Calculation, may_overrule: bool) -> Iterator[Strip]:
    def strip(title: str, detail: str, scores: Sequence[TargetNumber | Readout], *inputs: Input) -> Strip:
        rulings = (_overruling(each) for each in scores if may_overrule and isinstance(each, TargetNumber) and each.key)
        return Strip(title, detail, tuple(map(_score, scores)), (*map(_control, inputs), *rulings))

    for row in calculation.firers:
        detail = ". ".join(filter(None, [row.detail, row.excuse]))
        yield strip(row.title, detail, row.numbers, replace(row.weapon, label="Weapon"), *row.counts)
    if not calculation.firers:
        if calculation.grid:
            yield strip("", "", [calculation.grid.chosen])
        yield from (strip(each.heading, "", each.numbers) for each in calculation.strips)


def _overruling(score: TargetNumber) -> Control:
    label, needed = f"Overrule {score.name.lower()}", score.last_check.score
    highest = max(odds_of(score.last_check.dice).weights) + 1
    return Control(score.key, label, "count", needed, 0, highest, 1, (), is_rare=True, is_overruled=score.is_overruled)


def _score(score: TargetNumber | Readout) -> Score:
    return Score(score.name, str(score), score.die, ", ".join(filter(None, score.reasons)))


def _control(asked: Input) -> Control:
    sort, limits = asked.control.name.lower(), (asked.low, asked.high, asked.step)
    scale = measures.unit().to_the_inch if asked.label.endswith("″") else 1
    return Control(asked.key, asked.label, sort, int(asked.value), *limits, asked.options, asked.is_rare, scale)


def _grid(grid: Grid) -> responses.Grid:
    rows = []
    for place, (span, scores) in enumerate(zip(grid.spans, grid.cells, strict=True)):
        inches = {INCHES: float(span.inches)} if span.inches else {}
        cells = (
            Cell(str(score), (place, cover) == (grid.span, grid.cover), inches | {COVER: cover})
            for cover, score in enumerate(scores)
        )
        rows.append(GridRow(", ".join(filter(None, [span.band, span.limit])), tuple(cells)))
    return responses.Grid(": ".join(filter(None, [grid.chosen.name, grid.weapon])), grid.covers, tuple(rows))
