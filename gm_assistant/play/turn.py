"""The order of play.

A turn is its opening phases, then each side's own phases, then its closing phases. Sides that alternate whole turns
have only their own; a game of initiative and alternating units has only opening phases, which belong to no side.
"""

from collections.abc import Sequence

from msgspec import Struct

from gm_assistant.rules.entry import Record


class Phase(Struct, frozen=True):
    name: str
    crib: str
    harm: str
    """What a casualty is put down to in this phase, unless the GM says otherwise."""
    is_mutual: bool = False
    """Whether both sides do harm in it, so that it matters who hurt whom."""


class Moment(Record, frozen=True):
    turn: int
    side: str
    """Empty in a phase that belongs to no side."""
    phase: str

    @property
    def player_turn(self) -> tuple[int, str]:
        return self.turn, self.side


class TurnOrder(Struct, frozen=True):
    each_side: tuple[Phase, ...] = ()
    opening: tuple[Phase, ...] = ()
    closing: tuple[Phase, ...] = ()

    def phase(self, moment: Moment) -> Phase:
        return next(phase for phase in self.opening + self.each_side + self.closing if phase.name == moment.phase)

    def moments(self, turn: int, sides: Sequence[str]) -> list[Moment]:
        stages = [("", self.opening), *((side, self.each_side) for side in sides), ("", self.closing)]
        return [Moment(turn, side, phase.name) for side, phases in stages for phase in phases]

    def after(self, moment: Moment, sides: Sequence[str]) -> Moment:
        moments = self.moments(moment.turn, sides) + self.moments(moment.turn + 1, sides)
        return moments[moments.index(moment) + 1]
