"""Confusion, frenzy, fear and hatred. A unit's tests come one at a time, since each may rule out the next."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Linked, StatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.battle.units import IN_MELEE, ROUTING, UnitState
from gm_assistant.games.rogue_trader import morale
from gm_assistant.games.rogue_trader.morale_tests import CONFUSION, FEAR, FRENZY, HATRED, Test
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import (
    AFRAID,
    CONFUSED,
    FEARFUL,
    FRENZIED,
    HATEFUL,
    HATING,
    HOT_HEADED,
    SHOCKED,
    STANDING_STILL,
)
from gm_assistant.games.rogue_trader.turn import CHARGED, FOUGHT, GENERAL_HATRED, MOVEMENT, PSYCHOLOGY
from gm_assistant.plugin.recurring import each_turn

FEELS_FEAR_FROM = 5


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if (
        not state.uses(PSYCHOLOGY)
        or ROUTING in unit.statuses
        or not any("Cl" in each.figures for each in unit.standing)
    ):
        return
    for tests, overriding in ((_confusion, CONFUSED), (_frenzy, FRENZIED), (_fear, ""), (_hatred, "")):
        owed = list(tests(unit, state))
        yield from owed
        if all(overriding in unit.statuses_of(model) for model in unit.standing) or any(
            state.caught_up <= each.when <= state.moment and each.key not in state.answered for each in owed
        ):
            return


def _each_turn(
    test: Test, unit: UnitState, state: BattleState, during: str, reason: str, spared: str = "", model: str = ""
) -> Iterator[Reminder]:
    """`spared` is the reply where the table calls for no test."""
    passed, failed = test.replies(unit)
    replies = (passed, failed, Reply(spared, passed.events)) if spared else (passed, failed)
    cool = morale.steadiness(unit, "Cl")
    # A unit that was routing or fighting as its turn began owed no test then.
    after = max(unit.statuses.get(STANDING_STILL, SET_UP), unit.deeds.get(FOUGHT, SET_UP) if test == FRENZY else SET_UP)
    return each_turn(
        state, unit, MOVEMENT, test.name, during, model, after=after, reason=reason, replies=replies, test=cool
    )


def _confusion(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    reason = "It stays confused until it passes."
    if CONFUSED in unit.statuses:
        yield from _each_turn(CONFUSION, unit, state, CONFUSED, reason)
    elif victims := unit.marked.get(CONFUSED):
        # One roll serves them all, and failing it does not spread to the rest.
        for each in _each_turn(CONFUSION, unit, state, CONFUSED, reason, model=victims[0].id):
            yield replace(each, model="", replies=(each.replies[0], replace(each.replies[1], events=())))


def _frenzy(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    is_frenzied = FRENZIED in unit.statuses
    if not state.linked(unit, IN_MELEE) if is_frenzied else HOT_HEADED in unit.statuses:
        during = FRENZIED if is_frenzied else HOT_HEADED
        yield from _each_turn(FRENZY, unit, state, during, "It tests if an enemy is within 15″.", "None so near")


def _fear(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for foe in state.linked(unit, IN_MELEE):
        met = unit.links[IN_MELEE, foe.id]
        if (why := _why_it_fears(unit, foe, met)) and (unit.did(CHARGED, met) or morale.can_rout(unit)):
            passed, failed = FEAR.replies(unit)
            if unit.did(CHARGED, met):
                halted = (*failed.events, Linked(unit.id, IN_MELEE, foe.id, on=False))
                reason, failed = f"It charges {foe.name}.", Reply(failed.name, halted, "It halts, and does not charge.")
            else:
                routed = (StatusSet(unit.id, ROUTING),)
                reason, failed = f"{foe.name} is upon it.", Reply(failed.name, routed, "It routs 4″ at once.")
            cool = morale.steadiness(unit, "Cl")
            yield Reminder(
                f"fear/{unit.id}/{foe.id}", met, FEAR.name, unit.id, "", f"{reason} {why}", (passed, failed), cool
            )


def _why_it_fears(unit: UnitState, foe: UnitState, met: Moment) -> str:
    states = [unit.statuses, *(unit.condition(model.id).marks for model in unit.standing)]
    if any(name in (FEARFUL, AFRAID, SHOCKED) and since <= met for each in states for name, since in each.items()):
        return "It fears every enemy."
    is_clever = any(score(model, "Int") >= FEELS_FEAR_FROM for model in unit.standing)
    if is_clever and any("causes-fear" in entry.tags for model in foe.standing for entry in model.entries):
        return "That enemy causes fear."
    return _quirk(unit, "subject-to-fear")


def _hatred(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    if why := _why_it_hates(unit, state):
        during = HATING if HATING in unit.statuses else HATEFUL
        yield from _each_turn(HATRED, unit, state, during, f"{why} It tests if one is in sight.", "None in sight")


def _why_it_hates(unit: UnitState, state: BattleState) -> str:
    profiles = [model.profile for model in unit.standing]
    if state.uses(GENERAL_HATRED) and any("hates-all" in profile.tags for profile in profiles):
        return "It hates every enemy."
    if hated := {race.strip() for profile in profiles for race in str(profile.figures.get("hates", "")).split(",")} - {
        ""
    }:
        for enemy in state.units.values():
            if enemy.side != unit.side and enemy.is_on_table and (race := enemy.standing[0].profile.group) in hated:
                return f"It hates the {race} enemy."
    if {HATEFUL, HATING} & unit.statuses.keys():
        return "It has a hated enemy."
    return _quirk(unit, "subject-to-hatred")


def _quirk(unit: UnitState, tag: str) -> str:
    quirks = (f"{model.title}: {item}." for model in unit.standing for item in model.gear if tag in item.entry.tags)
    return next(quirks, "")
