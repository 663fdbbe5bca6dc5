"""Fear Tests, retreats and the rout of an army."""

from collections.abc import Iterator
from itertools import groupby

from gm_assistant.battle.events import Acted, StatusSet
from gm_assistant.battle.reminders import DONE, Agenda, Reminder, Reply, roll_off_score
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.games.star_wars import morale, profile, turn
from gm_assistant.games.star_wars.formation import in_battle, initiative, quickest
from gm_assistant.games.star_wars.procedures.melee import breaking_away
from gm_assistant.games.star_wars.statuses import IN_ROUT, MOVED, RAN, REGROUPING, RETREATING, RETURNED, TRIED_TO_LEAVE
from gm_assistant.games.star_wars.tracker.actors import this_round
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.status import FLED, IN_MELEE


def reminders(side: str, state: BattleState) -> Iterator[Reminder]:
    army = [unit for unit in state.units_of(side) if unit.is_on_table]
    is_deserted = state.side_has(side, IN_ROUT) and all(_is_leaders(unit) for unit in army if unit.is_fit(state.rules))
    for unit in sorted(army, key=_is_leaders):
        if RETREATING in unit.statuses:
            yield from _retreat(unit, state, may_return=not (is_deserted and _is_leaders(unit)))
        elif is_deserted:
            yield _follow_the_rest(unit, state)
        else:
            # One at a time, since a roll in the calculator settles every test that the unit is shown to owe.
            if tests := [*_fear(unit, state), *_rout(unit, state)]:
                owed = Agenda.of(state, tests)
                yield from [*owed.due[:1], *owed.coming]
            if REGROUPING in unit.statuses:
                when = this_round(turn.MOVEMENT, state).next_after(unit.statuses[REGROUPING])
                reason = state.rules.status(REGROUPING).summary
                if not _has_moved(unit, when):
                    yield Reminder(f"regroup/{unit.id}", when, "Regroups", unit.id, reason=reason, until=when)


def _has_moved(unit: UnitState, when: Moment) -> bool:
    return unit.did(MOVED, when) or unit.did(RAN, when)


def _is_leaders(unit: UnitState) -> bool:
    return all(map(profile.is_leader, unit.standing))


def _test(unit: UnitState, state: BattleState, topic: str, when: Moment, title: str, reason: str) -> Reminder:
    test, replies = morale.fear_test(unit, state, state.rules, Form()), morale.fear_replies(unit)
    if not state.side_has(unit.side, IN_ROUT) and morale.has_cover_from_all(unit, state):
        reason += " On the map it has cover from every enemy."
    return Reminder(topic, when, title, unit.id, "", reason, replies, test, procedure="Fear Test")


def _fear(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """Losses to one enemy in one phase are one attack, so a volley entered a model at a time brings one test."""
    size, left = unit.unit.size, len(unit.standing)
    if 2 * left > size:
        return
    from_half = [each for each in unit.injuries if each.fatal][left - size // 2 - 1 :]
    deaths = [each for each in from_half if each.order > unit.ended.get(RETREATING, -1)]
    if not state.rules["rule:fear-tests"].number("for_each_model"):
        deaths = [[*attack][-1] for _, attack in groupby(deaths, key=lambda each: (each.when, each.by))]
    reason = f"It has lost {size - left} of {size}."
    for order, together in groupby(deaths, key=lambda each: each.order):
        for number, death in enumerate(together):
            if Reminder(topic := f"fear/{unit.id}/{order}/{number}", death.when, "").key in state.answered:
                continue
            if not morale.shrugs_off_losses(in_battle(unit, state)):
                yield _test(unit, state, topic, death.when, "Fear Test", reason)


def _rout(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """One that was retreating as the rout began takes only its tests to return."""
    since = state.side_statuses.get((unit.side, IN_ROUT))
    if not since or Reminder(f"rout/{unit.id}", since, "").key in state.answered:
        return
    is_exempt = state.rules["rule:army-rout"].number("droids_exempt") and morale.is_fearless(in_battle(unit, state))
    if not is_exempt and unit.deeds.get(RETURNED, SET_UP) < since:
        reason = "Half of its army is destroyed or retreating."
        yield _test(unit, state, f"rout/{unit.id}", since, "Rout test", reason)


def _follow_the_rest(unit: UnitState, state: BattleState) -> Reminder:
    """It dates from when the last of the others went, which may be rounds after the rout began."""
    moments = [state.side_statuses[unit.side, IN_ROUT], unit.deeds.get(RETURNED, SET_UP)]
    for each in state.units_of(unit.side):
        rank_and_file = (model for model in each.unit.models if not profile.is_leader(model))
        left = [each.statuses[status] for status in (RETREATING, FLED) if status in each.statuses]
        moments += left[:1] or [hurt.when for model in rank_and_file for hurt in each.condition(model.id).injuries]
    return Reminder(
        f"deserted/{unit.id}",
        max(moments),
        "Must retreat",
        unit.id,
        reason="Only Leaders are left in the fight, so they go too.",
        replies=(Reply(DONE.name, (StatusSet(unit.id, RETREATING),)),),
        is_binding=True,
    )


def _retreat(unit: UnitState, state: BattleState, may_return: bool) -> Iterator[Reminder]:
    """Its first move comes with no test."""
    since, stage = unit.statuses[RETREATING], this_round(turn.MOVEMENT, state)
    for when in occasions([stage], since, state.moment):
        reason = f"It has retreated since turn {since.turn}."
        test = _test(unit, state, f"return/{unit.id}", when, "Test to return", reason)
        if may_return and when > stage.next_after(since) and test.key not in state.answered:
            yield test
        elif enemies := state.linked(unit, IN_MELEE):
            if not unit.did(TRIED_TO_LEAVE, when):
                yield _break_away(unit, quickest(enemies, state), when, state)
        elif not _has_moved(unit, when):
            replies = (
                Reply("Has moved", (Acted(unit.id, MOVED, is_told=False),)),
                Reply("Left the table", (StatusSet(unit.id, FLED),)),
            )
            reason = "It makes for its own edge, at up to twice its move, and cannot attack."
            yield Reminder(f"retreat/{unit.id}", when, "Retreats", unit.id, "", reason, replies, until=when)


def _break_away(unit: UnitState, enemy: UnitState, when: Moment, state: BattleState) -> Reminder:
    results = breaking_away(state.rules, Scene(unit, enemy, state), Form()).results
    return Reminder(
        f"leave/{unit.id}/{enemy.id}",
        when,
        "Must break away",
        unit.id,
        reason="To retreat, it rolls off on Initiative. Higher, it breaks away; lower, it is caught; tied, it stays.",
        replies=tuple(Reply(each.headline, each.events) for each in results),
        procedure="Breaking away",
        other=enemy.id,
        until=when,
        procedure_score=roll_off_score(initiative(each, state) for each in (unit, enemy)),
    )
