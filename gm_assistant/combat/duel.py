"""A fight carried on, round after round, until one line is slain or routs."""

from collections import defaultdict
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct

from gm_assistant.combat.fight import Fight, Taken, round_winner
from gm_assistant.combat.odds import OutOfReachError
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution

MOST_STATES = 150
MOST_ROUNDS = 1000

Stage = tuple[Taken, int | None]
"""The wounds so far, and who won the last round."""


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
