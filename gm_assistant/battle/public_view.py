"""What every side knows. The players' screen is built from this and the side's map, and from nothing else.

It lists what can be seen on the table. A unit's name, rank and full strength are its own side's secrets.
"""

from collections.abc import Iterable
from typing import NamedTuple

from gm_assistant.battle import timers
from gm_assistant.battle.open_rolls import OpenRoll
from gm_assistant.battle.side_view import SeenAs, by_sight
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLEEING

UNSEEN_SIDE = "Unseen side"


class SeenForce(NamedTuple):
    """What everyone can see of one side."""

    name: str
    colour: str
    units: tuple[str, ...]


class PublicView(NamedTuple):
    """What the players' screen shows."""

    title: str
    turn: str
    phase: str
    forces: tuple[SeenForce, ...]
    timers: tuple[str, ...]
    rolls: tuple[OpenRoll, ...]
    """The latest first."""


def public_view(state: BattleState, rolls: Iterable[OpenRoll], seen_as: SeenAs) -> PublicView:
    seen = {
        army.id: SeenForce(
            army.name, army.colour, tuple(_as_seen(unit, state.rules, seen_as) for unit in shown if unit.is_in_play)
        )
        for army in state.battle.armies
        if (shown := [unit for unit in state.units_of(army.id) if not state.is_unseen(unit)])
    }

    def turn(moment: Moment) -> str:
        side = seen[moment.side].name if moment.side in seen else moment.side and UNSEEN_SIDE
        return " · ".join(filter(None, (f"Turn {moment.turn}", side)))

    running = (
        f"{countdown.timer.title}: {turn(ends)} · {state.rules.manifest.phase(ends.phase).name}"
        for countdown in timers.running(state)
        if countdown.timer.is_open and (ends := timers.end_of(countdown, state))
    )
    return PublicView(
        state.battle.name,
        turn(state.moment),
        state.phase.name,
        tuple(seen.values()),
        tuple(running),
        tuple(rolls),
    )


def _as_seen(unit: UnitState, rules: Rulebook, seen_as: SeenAs) -> str:
    models = by_sight(unit.standing, seen_as)
    flight = unit.flagged(FLEEING, rules)
    return f"{models} ({rules.label(flight).lower()})" if flight else models
