"""Who has the initiative, and whose unit acts next."""

from collections.abc import Iterator

from gm_assistant.battle.events import SideSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.games.star_wars import profile, turn
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation, in_battle
from gm_assistant.games.star_wars.statuses import FIRED, HAS_INITIATIVE, MOVED, MOVES, RAN, STOOD
from gm_assistant.games.star_wars.weapons import firers, ranged_weapons
from gm_assistant.plugin.tracker import Actor
from gm_assistant.remembering import by_identity
from gm_assistant.rules.status import Status

NEEDS = {MOVED: [terms.MOVING], RAN: [terms.MOVING, terms.RUNNING], STOOD: [], FIRED: [terms.ATTACKING, terms.SHOOTING]}
"""What a unit must be free to do, for each deed."""


def this_round(phase: str, state: BattleState) -> Moment:
    return state.schedule.stage("", phase).in_turn(state.moment.turn)


def sides_in_order(state: BattleState) -> list[str]:
    return sorted(state.battle.sides, key=lambda side: not state.side_has(side, HAS_INITIATIVE))


def giving_initiative(side: str, state: BattleState) -> tuple[SideSet, ...]:
    others = (each for each in state.battle.sides if each != side and state.side_has(each, HAS_INITIATIVE))
    return *(SideSet(each, HAS_INITIATIVE, on=False) for each in others), SideSet(side, HAS_INITIATIVE)


def initiative(state: BattleState) -> Iterator[Reminder]:
    armies = [army for army in state.battle.armies if any(unit.is_in_play for unit in state.units_of(army.id))]
    if len(armies) < 2:
        return
    decided = {since.turn for (_, status), since in state.side_statuses.items() if status == HAS_INITIATIVE}
    for when in occasions([this_round(turn.INITIATIVE, state)], SET_UP, state.moment):
        # A round that was passed over must not take the initiative from whoever has won it since.
        if any(each >= when.turn for each in decided):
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


@by_identity(8)
def _best_leader(side: str, state: BattleState) -> int:
    led = (unit for unit in state.units_of(side) if any(profile.is_leader(run[0]) for run in unit.runs))
    present = (each for unit in led if unit.is_fit(state.rules) for each in in_battle(unit, state).sorts)
    return max((each.value(terms.INITIATIVE) for each in present if profile.is_leader(each.model)), default=0)


def actors(state: BattleState) -> list[Actor]:
    """The sides alternate, so one that has acted less comes first."""
    now = state.moment
    deeds = {turn.MOVEMENT: MOVES, turn.SHOOTING: (FIRED,)}.get(now.phase, ())
    queue: list[tuple[int, int, UnitState]] = []
    for rank, side in enumerate(sides_in_order(state) if deeds else ()):
        army = state.units_of(side)
        waiting = [unit for unit in army if not any(unit.did(deed, now) for deed in deeds)]
        able = (unit for unit in waiting if not why_not(deeds[0], Formation(unit, state.rules, state)))
        queue += [(place, rank, unit) for place, unit in enumerate(able, len(army) - len(waiting))]
    return [
        Actor(unit.id, unit.name if place else f"{state.battle.army(unit.side).name} next: {unit.name}")
        for place, (*_, unit) in enumerate(sorted(queue, key=lambda each: each[:2]))
    ]


def why_not(deed: Status, squad: Formation) -> str:
    if deed == FIRED and not any(map(ranged_weapons, firers(squad.unit))):
        return "It has no ranged weapon that it can fire."
    return squad.why_not(*NEEDS[deed])
