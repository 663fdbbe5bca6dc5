"""A round of blows in a psychic wind, which halves each side's hits, rounding down."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec.structs import replace

from gm_assistant.combat.attack import Attack, Struck
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.fight import Fight, Taken
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.games.rogue_trader.procedures.rolls import SURE_HIT

Suffered = tuple[int, bool]
"""The wounds that a line has taken, and whether the next hit on it counts."""


class WindsweptFight(Fight, frozen=True):
    """Only every second hit on a line counts, so that those slain early still do not strike."""

    def odds(self, before: Taken = (0, 0)) -> dict[Taken, Fraction]:
        @cache
        def suffered(beat: int, side: int, so_far: Suffered, enemy_taken: int) -> dict[Suffered, Fraction]:
            chances = {so_far: Fraction(1)}
            for strike in (each for each in self.beats[beat] if each.side != side):
                attack = strike.by_those_left(self.lines[strike.side], enemy_taken)
                chances = _after(attack, self.lines[side], chances)
            return chances

        states = {((before[0], False), (before[1], False)): Fraction(1)}
        for beat in range(len(self.beats)):
            following: defaultdict[tuple[Suffered, Suffered], Fraction] = defaultdict(Fraction)
            for (first, second), chance in states.items():
                checkpoint()
                ours, theirs = suffered(beat, 0, first, second[0]), suffered(beat, 1, second, first[0])
                for one, other in product(ours, theirs):
                    following[one, other] += chance * ours[one] * theirs[other]
            states = following
        results: defaultdict[Taken, Fraction] = defaultdict(Fraction)
        for (first, second), chance in states.items():
            results[first[0], second[0]] += chance
        return results

    def land(
        self,
        cup: Cup,
        before: Taken = (0, 0),
        struck: tuple[Struck, Struck] | None = None,
        hits: list[Attack] | None = None,
    ) -> Taken:
        taken, counts, struck = list(before), [False, False], struck or (set(), set())
        for side, attack in self._attacks(taken):
            line = self.lines[side]
            for _ in range(attack.count):
                if taken[side] == line.capacity:
                    break
                if attack.blows[line.fallen(taken[side])].hit.attempt(cup.about(attack.name)):
                    if counts[side]:
                        taken[side] = _one_hit(attack).land(line, taken[side], cup, struck[side])
                        if hits is not None:
                            hits.append(attack)
                    counts[side] = not counts[side]
        return taken[0], taken[1]


def _one_hit(attack: Attack) -> Attack:
    return replace(attack, count=1, blows=tuple(replace(blow, hit=SURE_HIT) for blow in attack.blows))


def _after(attack: Attack, line: VictimLine, chances: dict[Suffered, Fraction]) -> dict[Suffered, Fraction]:
    @cache
    def wounds(taken: int) -> dict[int, Fraction]:
        return Distribution(_one_hit(attack).odds_after(line, {taken: 1})).chances()

    for _ in range(attack.count):
        checkpoint()
        following: defaultdict[Suffered, Fraction] = defaultdict(Fraction)
        for (taken, counts), chance in chances.items():
            hit = attack.blows[line.fallen(taken)].hit.chance if taken < line.capacity else Fraction(0)
            following[taken, counts] += chance * (1 - hit)
            for after, share in (wounds(taken) if counts else {taken: Fraction(1)}).items():
                following[after, not counts] += chance * hit * share
        chances = {so_far: chance for so_far, chance in following.items() if chance}
    return chances
