"""One round in which two lines strike each other."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution

Taken = tuple[int, int]
"""The wounds that each of the two lines has taken."""


class Strike(Struct, frozen=True):
    """The blows that some models of one line make together."""

    side: int
    """Which of the two lines makes it."""
    strikers: tuple[int, ...]
    """The striker's place in its own line, once for each blow that it strikes."""
    attack: Attack
    lost_at: tuple[int, ...] = ()
    """Where wounds cost blows: for each blow, the wounds on the striker's line at which it is lost."""

    def by_those_left(self, line: VictimLine, taken: int) -> Attack:
        lost_at = self.lost_at or (line.falls_at[place] for place in self.strikers)
        return replace(self.attack, count=sum(taken < wounds for wounds in lost_at))


class Fight(Struct, frozen=True):
    """One round of blows between two lines."""

    lines: tuple[VictimLine, VictimLine]
    beats: tuple[tuple[Strike, ...], ...]
    """Strikes within a beat are simultaneous. Those slain in an earlier beat do not strike."""

    def odds(self, before: Taken = (0, 0)) -> dict[Taken, Fraction]:
        states = {before: Fraction(1)}
        for beat in self.beats:
            following: defaultdict[Taken, Fraction] = defaultdict(Fraction)
            for taken, chance in states.items():
                checkpoint()
                first, second = (self._suffered(side, beat, taken) for side in (0, 1))
                share = chance / (first.total * second.total)
                for first_taken, first_ways in first.weights.items():
                    for second_taken, second_ways in second.weights.items():
                        following[first_taken, second_taken] += share * (first_ways * second_ways)
            states = following
        return states

    def land(self, cup: Cup, before: Taken = (0, 0), struck: tuple[set[int], set[int]] | None = None) -> Taken:
        """Adds the places of the models that were hit in each line to `struck`."""
        taken, struck = list(before), struck or (set(), set())
        for beat in self.beats:
            attacks = [strike.by_those_left(self.lines[strike.side], taken[strike.side]) for strike in beat]
            for strike, attack in zip(beat, attacks, strict=True):
                side = 1 - strike.side
                taken[side] = attack.land(self.lines[side], taken[side], cup, struck[side])
        return taken[0], taken[1]

    def _suffered(self, side: int, beat: tuple[Strike, ...], taken: Taken) -> Distribution:
        weights = {taken[side]: 1}
        for strike in beat:
            if strike.side != side:
                attack = strike.by_those_left(self.lines[strike.side], taken[strike.side])
                weights = attack.odds_after(self.lines[side], weights)
        return Distribution(weights)


def round_winner(before: Taken, after: Taken) -> int | None:
    """The line that took fewer wounds, or None for a draw."""
    first, second = after[0] - before[0], after[1] - before[1]
    return None if first == second else int(second < first)
