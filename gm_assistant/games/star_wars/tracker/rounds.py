"""Who has the initiative, and whose unit acts next."""

from collections.abc import Iterator

from gm_assistant.battle.events import SideSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment, Phase, occasions
from gm_assistant.battle.units import ABOARD, IN_MELEE, UnitState
from gm_assistant.games.star_wars import commands, kinds, profile, turn
from gm_assistant.games.star_wars.procedures.attacks import firers
from gm_assistant.plugin.tracker import Actor
from gm_assistant.wording import first_true

MOVES = (turn.MOVED, turn.RAN, turn.STOOD)


def this_round(phase: Phase, state: BattleState) -> Moment:
    return state.schedule.stage("", phase.name).in_turn(state.moment.turn)


def sides_in_order(state: BattleState) -> list[str]:
    return sorted(state.battle.sides, key=lambda side: not state.side_has(side, turn.HAS_INITIATIVE))


def giving_initiative(side: str, state: BattleState) -> tuple[SideSet, ...]:
    others = (each for each in state.battle.sides if each != side and state.side_has(each, turn.HAS_INITIATIVE))
    return *(SideSet(each, turn.HAS_INITIATIVE, on=False) for each in others), SideSet(side, turn.HAS_INITIATIVE)


def initiative(state: BattleState) -> Iterator[Reminder]:
    armies = [army for army in state.battle.armies if any(unit.is_in_play for unit in state.units_of(army.id))]
    if len(armies) < 2:
        return
    decided = {since.turn for (_, status), since in state.side_statuses.items() if status == turn.HAS_INITIATIVE}
    for when in occasions([this_round(turn.INITIATIVE, state)], SET_UP, state.moment):
        if when.turn in decided:
            continue
        yield Reminder(
            "initiative",
            when,
            "Initiative",
            reason="The winner moves a unit first, and fires first.",
            replies=tuple(Reply(f"Won by {army.name}", giving_initiative(army.id, state)) for army in armies),
            roll_off=tuple(_best_leader(army.id, state) for army in armies),
            until=state.schedule.end_of_this_turn(when),
            is_binding=True,
        )


def _best_leader(side: str, state: BattleState) -> int:
    scores = (
        commands.known(unit, state).score(model, kinds.INITIATIVE)
        for unit in state.units_of(side)
        for model in filter(profile.is_leader, unit.standing)
        if unit.is_fit
    )
    return max(map(profile.total, scores), default=0)


def actors(state: BattleState) -> list[Actor]:
    """The sides alternate, so one that has acted less comes first."""
    now = state.moment
    deeds = {turn.MOVEMENT.name: MOVES, turn.SHOOTING.name: (turn.FIRED,)}.get(now.phase, ())
    queue: list[tuple[int, int, UnitState]] = []
    for rank, side in enumerate(sides_in_order(state) if deeds else ()):
        army = state.units_of(side)
        waiting = [unit for unit in army if not any(unit.did(deed, now) for deed in deeds)]
        able = (unit for unit in waiting if not (why_not_move if deeds is MOVES else why_not_fire)(unit, state))
        queue += [(place, rank, unit) for place, unit in enumerate(able, len(army) - len(waiting))]
    in_order = [unit for *_, unit in sorted(queue, key=lambda each: each[:2])]
    return [
        Actor(unit.id, f"{state.battle.army(unit.side).name} next: " * (not place) + unit.name)
        for place, unit in enumerate(in_order)
    ]


def why_not_move(unit: UnitState, state: BattleState) -> str:
    reasons = {
        "It is not on the table.": not unit.is_on_table,
        "It must break away first.": state.linked(unit, IN_MELEE),
        "It is aboard a transport.": state.linked(unit, ABOARD),
    }
    return first_true(reasons)


def why_not_attack(unit: UnitState, state: BattleState) -> str:
    return "It ran this round." if unit.did(turn.RAN, state.moment) else "It is out of the fight." * (not unit.is_fit)


def why_not_fire(unit: UnitState, state: BattleState) -> str:
    reasons = {
        "It is in close combat.": state.linked(unit, IN_MELEE),
        "It is aboard a transport.": state.linked(unit, ABOARD),
        "It has no ranged weapon that it can fire.": not firers(unit),
    }
    return why_not_attack(unit, state) or first_true(reasons)
