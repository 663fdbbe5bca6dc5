"""Two lines strike each other: for one round, or until one is slain or routs."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.attack import Attack, Struck
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import OutOfReachError
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution

Taken = tuple[int, int]
"""The wounds that each of the two lines has taken."""


MOST_STATES = 150
MOST_ROUNDS = 1000

Stage = tuple[Taken, int | None]
"""The wounds so far, and who won the last round."""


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

    def land(
        self,
        cup: Cup,
        before: Taken = (0, 0),
        struck: tuple[Struck, Struck] | None = None,
        hits: list[Attack] | None = None,
    ) -> Taken:
        """Adds the marks that are left in each line to `struck`, and each hit's attack to `hits`."""
        taken, struck = list(before), struck or (set(), set())
        for side, attack in self._attacks(taken):
            taken[side] = attack.land(self.lines[side], taken[side], cup, struck[side], hits)
        return taken[0], taken[1]

    def _attacks(self, taken: list[int]) -> Iterator[tuple[int, Attack]]:
        """Each attack, with the side that suffers it. The caller keeps `taken` up to date, and each beat reads it."""
        for beat in self.beats:
            # A list, so that the whole beat is settled before any of it lands.
            yield from [
                (1 - strike.side, strike.by_those_left(self.lines[strike.side], taken[strike.side])) for strike in beat
            ]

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


class Ending(IntEnum):
    """Who wins a duel."""

    FIRST_WINS = 0
    SECOND_WINS = 1
    NEITHER = 2
    """Both are slain, or neither can hurt the other."""


class Duel(Struct, frozen=True):
    """A fight of many rounds between two lines."""

    opening: Fight
    later: dict[int | None, Fight]
    """By the winner of the round before."""
    nerve: tuple[TargetNumber, TargetNumber]
    """What each line must pass, on losing a round, to fight on."""

    def odds(self) -> Distribution:
        one, other = self.opening.lines
        if one.capacity * other.capacity > MOST_STATES:
            raise OutOfReachError
        endings: defaultdict[int, Fraction] = defaultdict(Fraction)
        waiting: defaultdict[Stage, Fraction] = defaultdict(Fraction)
        self._pass_on(Fraction(1), (0, 0), self.opening.odds(), waiting, endings)
        while waiting:
            # Wounds only mount, and a bloodless round is a draw: in this order no stage is reached twice.
            taken, winner = stage = min(waiting, key=lambda stage: (sum(stage[0]), stage[1] is None))
            chance, results = waiting.pop(stage), self.later[winner].odds(taken)
            if winner is None:
                # Bloodless draws repeat this very stage, which sums to leaving them out.
                if not (moving := 1 - results.pop(taken, Fraction(0))):
                    endings[Ending.NEITHER] += chance
                    continue
                chance /= moving
            self._pass_on(chance, taken, results, waiting, endings)
        return Distribution.of_chances(endings.items())

    def land(self, cup: Cup) -> Ending:
        fight, taken = self.opening, (0, 0)
        for _ in range(MOST_ROUNDS):
            before, taken = taken, fight.land(cup, taken)
            winner = round_winner(before, taken)
            if (ending := self._by_slaughter(taken)) is not None:
                return ending
            if winner is not None and not self.nerve[1 - winner].attempt(cup):
                return Ending(winner)
            fight = self.later[winner]
        return Ending.NEITHER

    def _pass_on(
        self,
        chance: Fraction,
        before: Taken,
        results: dict[Taken, Fraction],
        waiting: defaultdict[Stage, Fraction],
        endings: defaultdict[int, Fraction],
    ) -> None:
        for taken, share in results.items():
            winner, reached = round_winner(before, taken), chance * share
            if (ending := self._by_slaughter(taken)) is not None:
                endings[ending] += reached
                continue
            holding = reached if winner is None else reached * self.nerve[1 - winner].chance
            waiting[taken, winner] += holding
            if winner is not None:
                endings[winner] += reached - holding

    def _by_slaughter(self, taken: Taken) -> Ending | None:
        first_fell, second_fell = (
            wounds == line.capacity for wounds, line in zip(taken, self.opening.lines, strict=True)
        )
        if first_fell and second_fell:
            return Ending.NEITHER
        return Ending.SECOND_WINS if first_fell else Ending.FIRST_WINS if second_fell else None
