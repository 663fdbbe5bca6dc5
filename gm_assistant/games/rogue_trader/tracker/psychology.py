"""Confusion, frenzy, fear and hatred. A unit's tests come one at a time, since each may rule out the next."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import Nearby, survey_of
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Unit
from gm_assistant.games.rogue_trader import morale, vocabulary
from gm_assistant.games.rogue_trader.morale import CONFUSION, FEAR, FRENZY, HATRED, ROUT, Test
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import (
    AFRAID,
    CHARGED,
    CONFUSED,
    FEARFUL,
    FOUGHT,
    FRENZIED,
    HATEFUL,
    HATING,
    HOT_HEADED,
    IN_A_FIT,
    ROUTING,
    SCARED,
    SEEING_THINGS,
    SHOCKED,
    STANDING_STILL,
)
from gm_assistant.games.rogue_trader.tracker.moves import stature
from gm_assistant.games.rogue_trader.turn import GENERAL_HATRED, MOVEMENT, PSYCHOLOGY
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.remembering import by_identity
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import HIDDEN, IN_MELEE, Status

FEELS_FEAR_FROM, FRENZY_REACH = 5, 15


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    is_calm = not (unit.links or unit.models_with or unit.statuses.keys() - {HIDDEN} or _why_it_hates(unit, state))
    if is_calm or not state.uses(PSYCHOLOGY) or ROUTING in unit.statuses or morale.is_unfeeling(unit, state.rules):
        return
    yield from _fits(unit, state)
    for tests, overriding in ((_confusion, CONFUSED), (_frenzy, FRENZIED), (_fear, None), (_hatred, None)):
        owed = list(tests(unit, state))
        yield from owed
        is_open = any(state.caught_up <= each.when <= state.moment and each.key not in state.answered for each in owed)
        if is_open or all(overriding in unit.statuses_of(model) for model in unit.standing):
            return


def _each_turn(
    test: Test, unit: UnitState, state: BattleState, during: Status, reason: str, spared: str = "", model: str = ""
) -> Iterator[Reminder]:
    """`spared` is the reply where the table calls for no test."""
    passed, failed = test.replies(unit)
    replies = (passed, failed, Reply(spared, passed.events)) if spared else (passed, failed)
    cool = morale.steadiness(unit, "Cl", state.rules)
    # A unit that was routing or fighting as its turn began owed no test then.
    after = max(unit.statuses.get(STANDING_STILL, SET_UP), unit.deeds.get(FOUGHT, SET_UP) if test == FRENZY else SET_UP)
    return each_turn(
        state, unit, MOVEMENT, test.name, during, model, after=after, reason=reason, replies=replies, test=cool
    )


def _delusions(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """One roll serves all who rolled 1-4 for a hallucinogen."""
    deluded = (model for model in unit.models_with.get(SEEING_THINGS, ()) if CONFUSED not in unit.statuses_of(model))
    if ids := tuple(model.id for model in deluded):
        over, when = (
            ModelStatusSet(unit.id, ids, SEEING_THINGS, on=False),
            unit.condition(ids[0]).statuses[SEEING_THINGS],
        )
        replies = (
            Reply(PASSED, (over,), CONFUSION.passed),
            Reply(FAILED, (over, ModelStatusSet(unit.id, ids, CONFUSED)), CONFUSION.failed),
        )
        topic, cool = f"delusion/{unit.id}/{'/'.join(ids)}", morale.steadiness(unit, "Cl", state.rules)
        reason = "A hallucinogen's roll of 1-4. Waive it for those who repeat another delusion."
        yield Reminder(topic, when, CONFUSION.name, unit.id, "", reason, replies, cool, if_waived=(over,))


def _confusion(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    yield from _delusions(unit, state)
    reason = "It stays confused until it passes."
    if CONFUSED in unit.statuses:
        yield from _each_turn(CONFUSION, unit, state, CONFUSED, reason)
    elif victims := unit.models_with.get(CONFUSED):
        # One roll serves them all, and failing it does not spread to the rest.
        for each in _each_turn(CONFUSION, unit, state, CONFUSED, reason, model=victims[0].id):
            yield replace(each, model="", replies=(each.replies[0], replace(each.replies[1], events=())))


def _frenzy(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    is_frenzied = FRENZIED in unit.statuses
    if not state.linked(unit, IN_MELEE) if is_frenzied else HOT_HEADED in unit.statuses:
        during = FRENZIED if is_frenzied else HOT_HEADED
        survey = survey_of(state)

        def nearby(when: Moment) -> Nearby:
            # A test for an enemy in hiding would give it away.
            shown = (each for each in survey.enemies(unit) if not state.is_unseen(each))
            return survey.nearby(FRENZY_REACH, unit, shown, when)

        owed = _each_turn(
            FRENZY, unit, state, during, f"It tests if an enemy is within {FRENZY_REACH}″.", "None so near"
        )
        yield from _by_the_map(owed, nearby, "", state)


def _by_the_map(
    owed: Iterable[Reminder], nearby: Callable[[Moment], Nearby], where: str, state: BattleState
) -> Iterator[Reminder]:
    """With no enemy in reach there is no test, though a unit that failed the last one has still to calm down."""
    for each in owed:
        is_open = each.when <= state.moment and each.key not in state.answered
        found, is_ruled_out = nearby(each.when) if is_open and survey_of(state).is_kept else Nearby()
        if found:
            yield replace(each, reason=f"{each.reason} On the map, {found}{where}.")
        elif not is_ruled_out:
            yield each
        elif each.replies[-1].events:
            yield replace(each, reason=f"{each.reason} On the map there is none, so it calms down with no test.")


def _fits(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for foe in state.linked(unit, IN_MELEE):
        met = unit.links[IN_MELEE, foe.id]
        for model in unit.standing if not unit.did(CHARGED, met) else ():
            if model.effects.has("fits") and IN_A_FIT not in unit.statuses_of(model):
                replies = Reply(PASSED), Reply(FAILED, (ModelStatusSet(unit.id, (model.id,), IN_A_FIT),))
                cool = TargetNumber.at_most("Cl test", Reason("Its own Cl", score(model, "Cl")))
                topic, reason = f"fit/{model.id}/{foe.id}", f"{foe.name} is upon it."
                yield Reminder(topic, met, "Test against a fit", unit.id, model.id, reason, replies, cool)


def _fear_of_a_weapon(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """One roll serves all who were hit. Failing it brings the whole unit a rout test."""
    if scared := tuple(model.id for model in unit.models_with.get(SCARED, ())):
        over, when = ModelStatusSet(unit.id, scared, SCARED, on=False), unit.condition(scared[0]).statuses[SCARED]
        replies = (
            Reply(PASSED, (over,), FEAR.passed),
            Reply(FAILED, (over, ModelStatusSet(unit.id, scared, AFRAID)), "It takes a rout test at once."),
        )
        topic, cool = f"fear/{unit.id}/{'/'.join(scared)}", morale.steadiness(unit, "Cl", state.rules)
        yield Reminder(topic, when, FEAR.name, unit.id, "", "A weapon that it fears has hit it.", replies, cool)
    if (afraid := unit.models_with.get(AFRAID)) and morale.can_rout(unit, state.rules):
        when, test = unit.condition(afraid[0].id).statuses[AFRAID], morale.steadiness(unit, "Ld", state.rules)
        reason = "It is afraid of a weapon."
        yield Reminder(f"rout/{unit.id}/fear", when, ROUT.name, unit.id, "", reason, ROUT.replies(unit), test)


def _fear(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    yield from _fear_of_a_weapon(unit, state)
    for foe in state.linked(unit, IN_MELEE):
        met = unit.links[IN_MELEE, foe.id]
        why, has_charged = _why_it_fears(unit, foe, met, state.rules), unit.did(CHARGED, met)
        if why and (has_charged or morale.can_rout(unit, state.rules, foe, state)):
            passed, failed = FEAR.replies(unit)
            if has_charged:
                halted = (*failed.events, Linked(unit.id, IN_MELEE, foe.id, on=False))
                reason, failed = f"It charges {foe.name}.", Reply(failed.name, halted, "It halts, and does not charge.")
            else:
                routed = (StatusSet(unit.id, ROUTING),)
                reason, failed = f"{foe.name} is upon it.", Reply(failed.name, routed, "It routs 4″ at once.")
            topic, cool = f"fear/{unit.id}/{foe.id}", morale.steadiness(unit, "Cl", state.rules)
            yield Reminder(topic, met, FEAR.name, unit.id, "", f"{reason} {why}", (passed, failed), cool)


@by_identity(1024)
def _why_it_fears(unit: UnitState, foe: UnitState, met: Moment, rules: Rulebook) -> str:
    states = [unit.statuses, *(unit.condition(model.id).statuses for model in unit.standing)]
    if any(name in (FEARFUL, SHOCKED) and since <= met for each in states for name, since in each.items()):
        return "It fears every enemy."
    is_clever = any(score(model, "Int") >= FEELS_FEAR_FROM for model in unit.standing)
    enemies = (foe.effects(model, rules).plus(rules["rule:Fear"]) for model in foe.standing)
    if is_clever and any(each.allowed(vocabulary.CAUSING_FEAR) for each in enemies):
        return "That enemy causes fear."
    return _quirk(unit, "subject-to-fear")


def _hatred(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if why := _why_it_hates(unit, state):
        during = HATING if HATING in unit.statuses else HATEFUL
        survey = survey_of(state)

        def in_sight(when: Moment) -> Nearby:
            return survey.in_sight(unit, morale.hated_enemies(unit, state), stature, when)

        owed = _each_turn(HATRED, unit, state, during, f"{why} It tests if one is in sight.", "None in sight")
        yield from _by_the_map(owed, in_sight, ", and in sight", state)


def _why_it_hates(unit: UnitState, state: BattleState) -> str:
    if not (_may_hate(unit, state) or HATEFUL in unit.statuses or HATING in unit.statuses):
        return ""
    if morale.hates_all(unit, state):
        return "It hates every enemy."
    for enemy in state.units.values() if any("hates" in run[0].profile.figures for run in unit.runs) else ():
        if enemy.side != unit.side and enemy.is_on_table and (race := morale.hated_race(unit, enemy)):
            return f"It hates the {race} enemy."
    if {HATEFUL, HATING} & unit.statuses.keys():
        return "It has a hated enemy."
    return _quirk(unit, "subject-to-hatred")


def _may_hate(unit: UnitState, state: BattleState) -> bool:
    """A quick look at every model that it and its enemies began with, since most units hate nobody."""
    tags, hated, _ = _temper(unit.unit)
    if "subject-to-hatred" in tags or ("hates-all" in tags and state.uses(GENERAL_HATRED)):
        return True
    return bool(hated) and any(hated & _temper(each.unit)[2] for each in state.units.values() if each.side != unit.side)


@by_identity(256)
def _temper(unit: Unit) -> tuple[set[str], set[str], set[str]]:
    """All its tags, the races that it hates, and its own."""
    tags = {tag for model in unit.models for entry in model.entries for tag in entry.tags}
    return tags, morale.races_hated_by(unit.models), {model.profile.group for model in unit.models}


def _quirk(unit: UnitState, tag: str) -> str:
    quirks = (f"{model.title}: {item}." for model in unit.standing for item in model.gear if tag in item.entry.tags)
    return next(quirks, "")
