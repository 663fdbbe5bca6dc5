"""An area weapon with following fire, which fires again for as long as it wounds anyone."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from msgspec import Struct

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.harm import Landed
from gm_assistant.combat.line import Wounds
from gm_assistant.combat.odds import OutOfReachError
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution

MOST_WOUNDS, MOST_CASES = 100, 500

Standing = tuple[tuple[int, int], ...]
"""For each model, the place of the first blow like its own, and its wounds left."""


class Barrage(Struct, frozen=True):
    """Each marker covers the first so many models that still stand."""

    name: str
    wounds_left: Wounds
    blows: tuple[Blow, ...]
    covered: int

    def odds(self, of_wounds: bool = False) -> Distribution:
        if sum(self.wounds_left.values()) > MOST_WOUNDS:
            raise OutOfReachError

        def size(standing: Standing) -> int:
            return sum(left for _, left in standing) if of_wounds else len(standing)

        @cache
        def remains(standing: Standing) -> dict[int, Fraction]:
            if remains.cache_info().misses > MOST_CASES:
                raise OutOfReachError
            endings = self._one_marker(standing)
            # A marker that wounds and changes nothing only earns the same shot again.
            again = endings.pop((standing, True), Fraction(0))
            chances: defaultdict[int, Fraction] = defaultdict(Fraction)
            for (after, has_wounded), chance in endings.items():
                for left, share in (remains(after) if has_wounded else {size(after): Fraction(1)}).items():
                    chances[left] += chance * share / (1 - again)
            return chances or {size(standing): Fraction(1)}

        start = tuple(zip(map(self.blows.index, self.blows), self.wounds_left.values(), strict=True))
        return Distribution.of_chances((size(start) - left, chance) for left, chance in remains(start).items())

    def land(self, cup: Cup) -> Landed:
        left, blows = dict(self.wounds_left), dict(zip(self.wounds_left, self.blows, strict=True))
        struck, fires = set(), True
        while fires:
            under = [model for model in left if left[model]][: self.covered]
            landings = {model: blows[model].land(cup.about(self.name)) for model in under}
            for model, landing in landings.items():
                left[model] -= min(landing.damage, left[model])
            struck |= {model for model in under if landings[model].hit and blows[model].marks}
            ways = (blows[model].ways() for model in under)
            fires = any(each.wounded for each in landings.values()) and any(each.harming for each in ways)
        taken = {model: had - left[model] for model, had in self.wounds_left.items() if had > left[model]}
        return Landed(taken, frozenset(struck))

    def _one_marker(self, standing: Standing) -> dict[tuple[Standing, bool], Fraction]:
        """The chance of each line that it leaves, and of whether it wounded."""
        endings: dict[tuple[Standing, bool], Fraction] = {((), False): Fraction(1)}
        for sort, left in standing[: self.covered]:
            checkpoint()
            ways, following = self.blows[sort].ways(), defaultdict[tuple[Standing, bool], Fraction](Fraction)
            results = [(0, False, ways.failing), (0, True, ways.harmless)]
            results += [(damage, True, weight) for damage, weight in ways.harming.items()]
            for (line, has_wounded), chance in endings.items():
                for damage, wounds, weight in (each for each in results if each[2]):
                    after = (*line, (sort, left - damage)) if damage < left else line
                    following[after, has_wounded or wounds] += chance * Fraction(weight, ways.total)
            if len(endings := following) > MOST_CASES:
                raise OutOfReachError
        return {(line + standing[self.covered :], wounded): chance for (line, wounded), chance in endings.items()}
