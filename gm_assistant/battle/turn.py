"""Where play has got to, and what comes next."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from gm_assistant.remembering import by_identity
from gm_assistant.rules.entry import Record
from gm_assistant.rules.manifest import TurnOrder


class Moment(Record, frozen=True, order=True):
    """One phase of one turn."""

    turn: int
    step: int
    """How many phases of the turn come before this one."""
    side: str
    """Empty in a phase that belongs to no side."""
    phase: str
    """Its id."""

    @property
    def player_turn(self) -> tuple[int, str]:
        return self.turn, self.side

    def in_turn(self, turn: int) -> "Moment":
        return Moment(turn, self.step, self.side, self.phase)

    def next_after(self, now: "Moment", times: int = 1) -> "Moment":
        """When this phase of this side has come round so many more times."""
        first = now.turn if self.step > now.step else now.turn + 1
        return self.in_turn(first + times - 1)


SET_UP = Moment(0, 0, "", "")


def occasions(stages: Iterable[Moment], since: Moment, now: Moment) -> list[Moment]:
    """For something that is owed in these phases of every turn: the latest time, if any, and the next."""
    coming = [stage.next_after(max(now, since)) for stage in stages]
    latest = max(each.in_turn(each.turn - 1) for each in coming)
    return [latest, min(coming)] if latest > since and latest.turn else [min(coming)]


def first_turn(order: TurnOrder, sides: Sequence[str]) -> tuple[Moment, ...]:
    stages = [("", order.opening), *((side, order.each_side) for side in sides), ("", order.closing)]
    steps = ((side, phase) for side, phases in stages for phase in phases)
    return tuple(Moment(1, step, side, phase) for step, (side, phase) in enumerate(steps))


class Schedule(Struct, frozen=True):
    """The order of play in one battle. Where sides have no turns of their own, the whole turn is every side's."""

    first_turn: tuple[Moment, ...]
    off: frozenset[str] = frozenset()
    """Phases that are not played."""

    def played(self, turn: int) -> list[Moment]:
        return [each.in_turn(turn) for each in self.first_turn if each.phase not in self.off]

    def after(self, now: Moment) -> Moment:
        rest = (each.in_turn(now.turn) for each in self.first_turn[now.step :] if each.phase not in self.off)
        return next((each for each in rest if each > now), None) or self.played(now.turn + 1)[0]

    def before(self, now: Moment) -> Moment | None:
        earlier = self.played(now.turn - 1) + self.played(now.turn)
        return max((each for each in earlier if each < now and each.turn), default=None)

    def playable(self, moment: Moment) -> Moment:
        return self.after(moment) if moment.phase in self.off else moment

    @by_identity(256)
    def own(self, side: str) -> Sequence[Moment]:
        return [each for each in self.first_turn if each.side == side] or self.first_turn

    @by_identity(256)
    def stage(self, side: str, phase: str) -> Moment:
        """A side's phase. For one that this battle does not have, the side's last."""
        stages = [*self.own(side), *self.own("")]
        return next((each for each in stages if each.phase == phase), self.own(side)[-1])

    def openings(self) -> list[Moment]:
        """The first phase of each side's turn."""
        return sorted({self.own(side)[0] for side in {each.side for each in self.first_turn}})

    def end_of_this_turn(self, now: Moment) -> Moment:
        return self.own(now.side)[-1].in_turn(now.turn)

    def end_of_next_turn(self, side: str, now: Moment, turns: int = 1) -> Moment:
        own = self.own(side)
        return own[-1].in_turn(own[0].next_after(now, turns).turn)
