"""The tokens on one reader's map. They are built from what that reader knows, and say how each is to look."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from gm_assistant.battle import tokens
from gm_assistant.battle.audience import GM
from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.side_view import KnownUnit, SeenAs, known_units
from gm_assistant.battle.squad_marks import SHAPES, SquadMark, marks_in
from gm_assistant.battle.state import BattleState
from gm_assistant.forces.roster import Unit
from gm_assistant.rules.status import HIDDEN, Importance, Mark

HasFacing: TypeAlias = Callable[[Unit], bool]


class Token(NamedTuple):
    """A unit as a map shows it."""

    id: str
    name: str
    colour: str
    squad: SquadMark
    spot: Spot | None = None
    """None for one that is not on the map."""
    strength: str = ""
    marks: tuple[Mark, ...] = ()
    """Its statuses, the most important first."""
    is_vehicle: bool = False
    is_hidden: bool = False
    is_stale: bool = False
    last_seen: int | None = None
    """For a marker of where a unit went into hiding, the turn in which it did."""

    @property
    def description(self) -> str:
        if self.last_seen is not None:
            return f"{self.name}, last seen in turn {self.last_seen}"
        doubt = "may have moved" if self.is_stale else ""
        # An enemy goes by a count of its models, which is all the strength that is known of it.
        strength = self.strength if "/" in self.strength else ""
        return ", ".join(filter(None, (self.name, strength, *(mark.words.lower() for mark in self.marks), doubt)))


def known_tokens(reader: str, state: BattleState, seen_as: SeenAs, has_facing: HasFacing) -> tuple[Token, ...]:
    """Those that are on the map, with last-seen markers first, since they lie beneath."""
    placed = (each for each in every_token(reader, state, seen_as, has_facing) if each.spot)
    return tuple(sorted(placed, key=lambda each: each.last_seen is None))


def every_token(reader: str, state: BattleState, seen_as: SeenAs, has_facing: HasFacing) -> Iterator[Token]:
    """On the map or not. A passenger has no spot, and the GM also has the markers that the players go by."""
    squads = marks_in(state.battle)
    for known in known_units(reader, state, seen_as):
        unit = state.units[known.id]
        plain = Token(known.id, known.name, state.battle.army(known.side).colour, _squad(known, state, squads))
        if known.last_seen is not None:
            yield plain._replace(spot=known.spot, last_seen=known.last_seen)
        elif unit.is_in_play:
            marks = sorted(map(state.mark, known.statuses), key=lambda mark: list(Importance).index(mark.importance))
            yield plain._replace(
                spot=known.spot if state.outermost(unit) is unit else None,
                strength=f"{known.standing}/{known.size}" if known.size else str(known.standing),
                marks=tuple(marks),
                is_vehicle=has_facing(unit.unit),
                is_hidden=HIDDEN in known.statuses,
                is_stale=reader == GM and tokens.is_stale(unit, state),
            )
            if reader == GM and (last := state.last_seen.get(unit.id)) and last.spot != known.spot:
                yield plain._replace(spot=last.spot, last_seen=last.when.turn)


def _squad(known: KnownUnit, state: BattleState, squads: dict[str, SquadMark]) -> SquadMark:
    """A unit that was split off has its parent's letter and a prime. One that came later has a number."""
    if known.id in squads:
        return squads[known.id]
    if parent := squads.get(state.parent_of(state.units[known.id]).id):
        return parent._replace(letter=f"{parent.letter}′")
    later = [each.id for each in state.units_of(known.side) if state.parent_of(each).id not in squads]
    shade = next((squads[each.id].shade for each in state.battle.army(known.side).units), 0.0)
    # The number would tell an enemy how many others have come.
    return SquadMark(str(later.index(known.id) + 1) if known.is_own else "+", SHAPES[0], shade)
