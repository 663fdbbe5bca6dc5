"""Tests of Leadership, Cool and Intelligence: when they are owed, the score, and what follows."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import crews, vocabulary
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import (
    AFRAID,
    CONFUSED,
    DISENGAGED,
    FRENZIED,
    HATING,
    PURSUING,
    ROUTING,
    STANDING_STILL,
)
from gm_assistant.games.rogue_trader.turn import FIRE, GENERAL_HATRED, MELEE
from gm_assistant.remembering import by_identity
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE, Status


class Test(NamedTuple):
    """One sort of test, and what passing and failing it mean."""

    name: str
    characteristic: str
    status: Status | None
    """What failing leaves the unit in."""
    passed: str
    failed: str

    def replies(self, unit: UnitState, foes: Iterable[str] | None = None) -> tuple[Reply, Reply]:
        """`foes` are those that it would part from: every one, unless they are named."""
        passing = tuple(_on_passing(self, unit, unit.linked(IN_MELEE) if foes is None else foes))
        failing = (StatusSet(unit.id, self.status),) if self.status and self.status not in unit.statuses else ()
        return Reply(PASSED, passing, self.passed), Reply(FAILED, failing, self.failed)


ROUT = Test("Rout test", "Ld", ROUTING, "It fights on.", "It turns and runs 4″ at once.")
RALLY = Test("Rally test", "Ld", ROUTING, "It rallies, and stands still next turn.", "It runs on.")
BREAK_OFF = Test(
    "Breaking off", "Ld", ROUTING, "It leaves at double rate, taking a parting blow.", "The retreat becomes a rout."
)
FOLLOW_UP = Test("Test not to follow up", "Ld", None, "It stays where it is.", "It must follow up.")
PURSUIT = Test("Test not to pursue", "Ld", PURSUING, "It halts, and stands still next turn.", "It pursues.")
CONFUSION = Test("Confusion test", "Cl", CONFUSED, "Its head is clear.", "−1 to hit, half move, and no psychic powers.")
FRENZY = Test(
    "Frenzy test", "Cl", FRENZIED, "It keeps its temper.", "+2 to hit; it must close at double rate, and cannot rout."
)
FEAR = Test(
    "Fear test", "Cl", AFRAID, "It is unafraid.", "It cannot charge; if charged it routs; if shot it tests for rout."
)
HATRED = Test(
    "Hatred test", "Cl", HATING, "It keeps its head.", "It must advance and charge, and the hated enemy cannot rout it."
)
EQUIPMENT = Test("Unfamiliar equipment", "Int", None, "It has worked the thing out.", "It may try again next turn.")
TESTS = (ROUT, RALLY, BREAK_OFF, FOLLOW_UP, PURSUIT, CONFUSION, FRENZY, FEAR, HATRED, EQUIPMENT)


def _on_passing(test: Test, unit: UnitState, foes: Iterable[str]) -> Iterator[Event]:
    if test.status and test not in (ROUT, BREAK_OFF):
        if test.status in unit.statuses:
            yield StatusSet(unit.id, test.status, on=False)
        if bearers := unit.models_with.get(test.status):
            yield ModelStatusSet(unit.id, tuple(model.id for model in bearers), test.status, on=False)
    if test in (RALLY, BREAK_OFF, FOLLOW_UP, PURSUIT):
        yield from (Linked(unit.id, IN_MELEE, foe, on=False) for foe in foes if (IN_MELEE, foe) in unit.links)
    if test in (RALLY, PURSUIT):
        yield StatusSet(unit.id, STANDING_STILL)
    if test == BREAK_OFF:
        yield Acted(unit.id, DISENGAGED)


def can_rout(unit: UnitState, rules: Rulebook, by: UnitState | None = None, state: BattleState | None = None) -> bool:
    """`by` is the enemy that would cause it. Where that is not known, it is taken to be any that the unit hates."""
    if by is None or HATING not in unit.statuses or rules["rule:Rout test"].number("hatred_spares_all"):
        return _can_rout(unit, rules, False)
    foes = state.linked(unit, IN_MELEE) if state else []
    return _can_rout(unit, rules, not any(_hates(unit, each, state) for each in (by, *foes)))


@by_identity(256)
def _can_rout(unit: UnitState, rules: Rulebook, is_not_hated: bool) -> bool:
    rule, facts = rules["rule:Rout test"], {vocabulary.NOT_HATED: is_not_hated}
    minds = [model for model in unit.standing if "Ld" in model.figures]
    # A leader shares the lot of its troops, so robots do not run with a living one.
    has_troops = any(not model.leader and model.post != "Mount" for model in minds)
    testing = (unit.effects(model, rules) for model in minds if not (has_troops and model.leader))
    return any(not each.plus(rule).given(facts).immune(vocabulary.ROUT) for each in testing)


@by_identity(256)
def is_unfeeling(unit: UnitState, rules: Rulebook) -> bool:
    """Whether psychology passes it by altogether."""
    return all(unit.effects(run[0], rules).immune(vocabulary.PSYCHOLOGY) for run in unit.runs if "Cl" in run[0].figures)


@by_identity(256)
def holds_its_ground(unit: UnitState, rules: Rulebook) -> bool:
    return all(unit.effects(run[0], rules).immune(vocabulary.PUSH_BACK) for run in unit.runs)


def hates_all(unit: UnitState, state: BattleState | None) -> bool:
    is_on = state is None or state.uses(GENERAL_HATRED)
    return is_on and any("hates-all" in model.profile.tags for model in unit.standing)


@by_identity(2048)
def hated_race(unit: UnitState, enemy: UnitState) -> str:
    """The enemy's race, if the unit always hates it."""
    hated = races_hated_by(unit.standing)
    return next((model.profile.group for model in enemy.unit.models if model.profile.group in hated), "")


def races_hated_by(models: Iterable[Model]) -> set[str]:
    return {race.strip() for model in models for race in str(model.profile.figures.get("hates", "")).split(",")} - {""}


def _hates(unit: UnitState, enemy: UnitState, state: BattleState | None) -> bool:
    """A unit that hates no race in the battle has its hatred from the GM, and is taken to hate every enemy."""
    if state:
        has_a_grudge = any(hated_race(unit, each) for each in state.units.values() if each.side != unit.side)
    else:
        has_a_grudge = any("hates" in model.profile.figures for model in unit.standing)
    return hates_all(unit, state) or not has_a_grudge or bool(hated_race(unit, enemy))


def hated_enemies(unit: UnitState, state: BattleState) -> list[UnitState]:
    """Those that are on the table."""
    enemies = [each for each in state.units.values() if each.side != unit.side]
    grudges = [] if hates_all(unit, state) else [each for each in enemies if hated_race(unit, each)]
    return [each for each in grudges or enemies if each.is_on_table]


def figurehead(unit: UnitState, key: str) -> Model:
    """Whose characteristic the unit tests on: its leader's, or else that of the troops. For Cool, their worst."""
    troops = [model for model in unit.falling_order if key in model.figures and model.post != "Mount"] or unit.standing
    leaderless = min(troops, key=lambda model: score(model, key)) if key == "Cl" else troops[0]
    return next((model for model in troops if model.leader), leaderless)


@by_identity(512)
def steadiness(unit: UnitState, key: str, rules: Rulebook, *modifiers: Reason) -> TargetNumber:
    model = with_statuses(unit, figurehead(unit, key), rules)
    hindered = model.effects.modifiers(vocabulary.TESTS)
    whose = f"{model.title}'s" if model.leader else "The troops'"
    return TargetNumber.at_most(f"{key} test", Reason(f"{whose} {key}", score(model, key)), *modifiers, *hindered)


def losses_to_force_a_test(unit: UnitState, by: UnitState, state: BattleState | None, rules: Rulebook) -> int | None:
    """How many more it must lose to fire this turn. None if no loss would bring a new test."""
    unit = crews.in_strength(unit, rules)
    suffered = unit.injuries_during(state.moment) if state else []
    strength = len(unit.standing) + sum(injury.fatal for injury in suffered)
    needed = breaking_point(strength, rules) - sum(injury.fatal and injury.cause == FIRE for injury in suffered)
    would_test = ROUTING not in unit.statuses and can_rout(unit, rules, by, state)
    return needed if would_test and 0 < needed < len(unit.standing) else None


def breaking_point(strength: int, rules: Rulebook) -> int:
    rule = rules["rule:Rout test"]
    share = strength / (rule.number("one_loss_in") or Fraction(1))
    return ceil(share) if rule.number("exact_share_counts") else floor(share) + 1


def won_last_round(unit: UnitState, enemy: UnitState, state: BattleState) -> bool:
    """The two fight only in the turns of their own sides."""
    now = state.moment
    turns = (each.in_turn(turn) for turn in (now.turn - 1, now.turn) for each in state.schedule.openings())
    earlier = (each for each in turns if each < now and each.player_turn != now.player_turn)
    last = max(earlier, key=lambda each: (each.side in (unit.side, enemy.side), each))

    def wounds(victim: UnitState, by: UnitState) -> int:
        return sum(each.wounds for each in victim.injuries_during(last) if (each.cause, each.by) == (MELEE, by.id))

    return wounds(enemy, unit) > wounds(unit, enemy)
