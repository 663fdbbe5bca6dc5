"""Fear Tests, retreats and the rout of an army."""

from collections.abc import Iterator
from functools import partial

from gm_assistant.combat.form import Form
from gm_assistant.play.events import Acted, StatusSet
from gm_assistant.play.reminders import Reminder, Reply
from gm_assistant.play.state import BattleState
from gm_assistant.play.turn import SET_UP, Moment, occasions
from gm_assistant.play.units import FLED, IN_MELEE, RETREATING, UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.star_wars import morale, profile, turn
from gm_assistant.systems.star_wars.tracker.rounds import this_round


def reminders(side: str, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    army = [unit for unit in state.units_of(side) if unit.is_on_table]
    routed = state.side_statuses.get((side, turn.IN_ROUT))
    is_deserted = routed is not None and all(_is_leaders(unit) for unit in army if unit.is_fit)
    for unit in sorted(army, key=_is_leaders):
        if RETREATING in unit.statuses:
            yield from _retreat(unit, state, rules, may_return=not (is_deserted and _is_leaders(unit)))
        elif is_deserted:
            reason = "Only Leaders are left in the fight, so they go too."
            replies = (Reply("Retreats", (StatusSet(unit.id, RETREATING),)),)
            when = max(routed or SET_UP, unit.deeds.get(turn.RETURNED, SET_UP))
            yield Reminder(f"deserted/{unit.id}", when, "Must retreat", unit.id, "", reason, replies, is_binding=True)
        else:
            yield from _fear(unit, state, rules)
            is_exempt = morale.is_droids(unit) and rules["rule:Army rout"].number("droids_exempt")
            if routed and not is_exempt and unit.deeds.get(turn.RETURNED, SET_UP) < routed:
                reason = "Half of its army is destroyed or retreating."
                yield _test(unit, state, rules, f"rout/{unit.id}", routed, "Rout test", reason)
            if turn.REGROUPING in unit.statuses:
                when = this_round(turn.MOVEMENT, state).next_after(unit.statuses[turn.REGROUPING])
                reason = "It must close up, with no extra movement and no abilities of movement."
                yield Reminder(f"regroup/{unit.id}", when, "Regroups", unit.id, reason=reason, until=when)


def _is_leaders(unit: UnitState) -> bool:
    return all(map(profile.is_leader, unit.standing))


def _test(
    unit: UnitState, state: BattleState, rules: Rulebook, topic: str, when: Moment, title: str, reason: str
) -> Reminder:
    test, replies = morale.fear_test(unit, state, rules, Form()), morale.fear_replies(unit)
    return Reminder(topic, when, title, unit.id, "", reason, replies, test, procedure="Fear Test")


def _fear(unit: UnitState, state: BattleState, rules: Rulebook) -> Iterator[Reminder]:
    """Only its latest losses are asked about, so that a volley that is entered a model at a time brings one test."""
    deaths, size, left = [each for each in unit.injuries if each.fatal], unit.unit.size, len(unit.standing)
    if not deaths or 2 * left > size or morale.is_droids(unit) or deaths[-1].order < unit.ended.get(RETREATING, -1):
        return
    last = deaths[-1]
    past_half = min(last.strength, size // 2 + 1) - left
    for number in range(past_half if rules["rule:Fear Tests"].number("for_each_model") else 1):
        topic, reason = f"fear/{unit.id}/{last.order}/{number}", f"It has lost {size - left} of {size}."
        if f"{topic}@{last.when.turn}.{last.when.step}" not in state.answered:
            yield _test(unit, state, rules, topic, last.when, "Fear Test", reason)
            return


def _retreat(unit: UnitState, state: BattleState, rules: Rulebook, may_return: bool) -> Iterator[Reminder]:
    """Its first move comes with no test."""
    since, stage = unit.statuses[RETREATING], this_round(turn.MOVEMENT, state)
    for when in occasions([stage], since, state.moment):
        remind = partial(Reminder, when=when, unit=unit.id, until=when)
        topic = f"return/{unit.id}"
        if may_return and when > stage.next_after(since) and f"{topic}@{when.turn}.{when.step}" not in state.answered:
            yield _test(unit, state, rules, topic, when, "Test to return", f"It has retreated since turn {since.turn}.")
        elif (enemies := state.linked(unit, IN_MELEE)) and not unit.did(turn.TRIED_TO_LEAVE, when):
            reason = "It is retreating, but must get out of close combat first."
            details = {"reason": reason, "procedure": "Breaking away", "other": enemies[0].id}
            yield remind(f"leave/{unit.id}", title="Must break away", **details)  # type: ignore[arg-type]
        elif not enemies and not unit.did(turn.MOVED, when):
            replies = (
                Reply("Has moved", (Acted(unit.id, turn.MOVED),)),
                Reply("Left the table", (StatusSet(unit.id, FLED),)),
            )
            reason = "It makes for its own edge, at up to twice its move, and cannot attack."
            yield remind(f"retreat/{unit.id}", title="Retreats", reason=reason, replies=replies)
