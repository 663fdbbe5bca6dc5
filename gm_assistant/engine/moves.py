"""Moving units on the map. The GM may put a token anywhere: the rules only advise."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from gm_assistant.battle import deployment, tokens
from gm_assistant.battle.battlefield import Point, Spot
from gm_assistant.battle.events import Acted, Event, Linked, StatusSet, TokenMoved
from gm_assistant.battle.measuring import ground_of
from gm_assistant.battle.paths import bearing_of
from gm_assistant.battle.route import Allowance, length, route_over
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.source import Dice
from gm_assistant.engine.actions import BattleAction, Taken
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.rules.status import ABOARD, OFF_TABLE, Status
from gm_assistant.wording import tenths


class Move(NamedTuple):
    """A unit's move in this phase, if its token went on to some point."""

    trail: tuple[Point, ...]
    inches: float
    allowance: Allowance

    @property
    def warning(self) -> str:
        paces = self.allowance.paces
        if self.allowance.warning or not paces or self.allowance.pace_for(self.inches):
            return self.allowance.warning
        return f"That is {tenths(self.inches - paces[-1].inches)}″ too far."


def move_to(unit: UnitState, point: Point, at: Position) -> Move | None:
    """None where there is no place to measure from."""
    state = at.state
    if (placing := tokens.believed(unit, state)) is None:
        return None
    is_continued = placing.when == state.moment and unit.id == state.outermost(unit).id
    trail = (*(placing.trail if is_continued else ()), placing.spot.point, point)
    route = route_over(ground_of(state), trail)
    return Move(trail, length(route), at.game.tracker.allowance(unit, state, route))


class MoveToken(BattleAction, frozen=True):
    """Puts a unit's token at a point. In a phase when the unit moves, that is its move."""

    unit: str
    point: Point
    facing: float | None = None
    """None to face the way that it went."""

    def taken(self, at: Position, dice: Dice) -> Taken:
        unit = at.state.units[self.unit]
        if not unit.is_in_play:
            raise UserError(f"{unit.name} is out of the battle.")
        at.state.battle.battlefield.check(self.point)
        return Taken(f"{unit.name} on the map", list(self._events(unit, at)))

    def _events(self, unit: UnitState, at: Position) -> Iterator[Event]:
        state = at.state
        was, move = tokens.placing_of(unit, state), move_to(unit, self.point, at)
        has_gone = was is not None and was.spot.point != self.point
        facing = was.spot.facing if was else deployment.facing_in(self.point, state.battle.battlefield)
        if was and has_gone:
            facing = facing_toward(was.spot.point, self.point)
        spot = Spot(*self.point, facing if self.facing is None else self.facing)
        if OFF_TABLE in unit.statuses:
            yield StatusSet(unit.id, OFF_TABLE, on=False)
        yield from (Linked(unit.id, ABOARD, carrier, on=False) for carrier in unit.linked(ABOARD))
        yield TokenMoved(unit.id, spot, is_measured=move is not None)
        if move and has_gone and tokens.is_moving(unit, state):
            paces = move.allowance.paces
            pace = move.allowance.pace_for(move.inches) or (paces[-1] if paces else None)
            if pace and pace.events:
                yield from pace.events
            elif state.phase.deed:
                yield Acted(unit.id, Status(state.phase.deed), is_told=False)


class StillThere(BattleAction, frozen=True):
    """Confirms that units stand where their tokens do."""

    units: tuple[str, ...]

    def taken(self, at: Position, dice: Dice) -> Taken:
        placed = [each for each in self.units if each in at.state.placings]
        who = at.state.units[placed[0]].name if len(placed) == 1 else f"{len(placed)} units"
        return Taken(
            f"{who} on the map", [TokenMoved(each, at.state.placings[each].spot, is_measured=False) for each in placed]
        )


class LiftToken(BattleAction, frozen=True):
    """Takes a unit's token off the map. The unit stays in the battle."""

    unit: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        return Taken(f"{at.state.units[self.unit].name} off the map", [TokenMoved(self.unit, None)])


class Deploy(BattleAction, frozen=True):
    """Puts those of a side's units that have no token into its zone."""

    side: str

    def taken(self, at: Position, dice: Dice) -> Taken:
        state, name = at.state, at.state.battle.army(self.side).name
        if not (waiting := waiting_to_deploy(self.side, state)):
            raise UserError(f"Every unit of {name} that is on the table is on the map already.")
        taken = [each.spot.point for each in state.placings.values()]
        spots = deployment.spots(len(waiting), self.side, state.battle.sides, state.battle.battlefield, taken)
        return Taken(f"deployment of {name}", list(map(TokenMoved, waiting, spots)))


def waiting_to_deploy(side: str, state: BattleState) -> list[str]:
    """The ids of its units that are on the table by themselves, and have no token."""
    unplaced = (each for each in state.units_of(side) if each.id not in state.placings)
    return [each.id for each in unplaced if each.is_on_table and state.outermost(each) is each]


def facing_toward(start: Point, end: Point) -> float:
    return round(bearing_of(end, start)) % 360 if dist(start, end) else 0
