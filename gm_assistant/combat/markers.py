"""Area markers laid one after another on a line of models, and then aimed fire at those who are left."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Protocol

from msgspec import Struct

from gm_assistant.combat.blow import Blow, Ways
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.harm import MOST_CASES, NOTHING, AtRandom, Divided, Landed, Volley
from gm_assistant.combat.line import Wounds
from gm_assistant.combat.odds import OutOfReachError
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.notation import odds_of

MOST_WOUNDS = 100

Standing = tuple[tuple[int, int], ...]
"""For each model, the place of the first in its run of like models, and its wounds left."""
Chances = dict[Standing, Fraction]


class Scatter(Protocol):
    """The rolls that may take a marker off its target."""

    @property
    def stays(self) -> Fraction: ...

    def thrown(self, cup: Cup) -> tuple[bool, str]:
        """Whether it stays on the target, and any words on where it went."""


class Marker(Struct, frozen=True):
    """It covers the first so many models that still stand, and strikes each once."""

    name: str
    covered: int
    blows: dict[int, tuple[Blow, ...]]
    """Against each model of the line, for each total of `strength`."""
    strength: str = "0"
    """Dice, where one roll gives its strength against all."""
    follows: bool = False
    """Whether it fires again for as long as it wounds anyone."""
    scatter: Scatter | None = None
    resisted_by: TargetNumber | None = None
    """One test that spares them all."""

    @property
    def arrives(self) -> Fraction:
        stays = self.scatter.stays if self.scatter else Fraction(1)
        return stays * (1 - self.resisted_by.chance) if self.resisted_by else stays


class UnderMarkers(Struct, frozen=True):
    """A harm of markers, and of the aimed fire that follows them."""

    wounds_left: Wounds
    markers: tuple[Marker, ...]
    aimed: Volley | Divided | AtRandom | None = None

    def odds(self, of_wounds: bool = False) -> Distribution:
        if any(marker.follows for marker in self.markers) and sum(self.wounds_left.values()) > MOST_WOUNDS:
            raise OutOfReachError

        def size(standing: Standing) -> int:
            return sum(left for _, left in standing) if of_wounds else len(standing)

        start = tuple(zip(self._runs(), self.wounds_left.values(), strict=True))
        chances = {start: Fraction(1)}
        for marker in self.markers:
            chances = _after(marker, chances)

        def in_all(standing: Standing) -> Distribution:
            checkpoint()
            lost = size(start) - size(standing)
            more = self.aimed.against(self._named(standing)).odds(of_wounds) if self.aimed else NOTHING
            return more.map(lambda count: lost + count)

        lines = list(chances)
        weights = Distribution.of_chances(enumerate(chances.values())).weights
        return Distribution.mixed((ways, in_all(lines[place])) for place, ways in weights.items())

    def land(self, cup: Cup) -> Landed:
        left, struck, remarks = dict(self.wounds_left), set[tuple[str, str]](), []
        names, strengths = [marker.name for marker in self.markers], []
        for place, marker in enumerate(self.markers, 1):
            dice = cup.about_one(marker.name, names[:place].count(marker.name), names.count(marker.name))
            stays, where = marker.scatter.thrown(dice) if marker.scatter else (True, "")
            if where:
                remarks.append(f"{marker.name} {where}")
            if stays and not (marker.resisted_by and marker.resisted_by.attempt(dice)) and marker.blows:
                strength = dice.about("strength").total(marker.strength)
                struck |= _strike(marker, strength, left, dice)
                if len(marker.blows) > 1:
                    strengths.append((marker.strength, strength))
        if self.aimed:
            landed = self.aimed.against({model: wounds for model, wounds in left.items() if wounds}).land(cup)
            struck |= landed.struck
            for model, wounds in landed.wounds.items():
                left[model] -= wounds
        taken = {model: had - left[model] for model, had in self.wounds_left.items() if had > left[model]}
        return Landed(taken, frozenset(struck), tuple(remarks), tuple(strengths))

    def _runs(self) -> Iterator[int]:
        """Neighbours that need the same scores are interchangeable, which leaves few lines to follow."""
        volleys = self.aimed.volleys if self.aimed else ()
        aimed_at = {
            model: (number, [attack.blows[place] for attack in volley.attacks])
            for number, volley in enumerate(volleys)
            for place, model in enumerate(volley.line.wounds_left)
        }
        first, earlier = 0, None
        for place, model in enumerate(self.wounds_left):
            sort = aimed_at.get(model), [blows[place] for marker in self.markers for blows in marker.blows.values()]
            if sort != earlier:
                first, earlier = place, sort
            yield first

    def _named(self, standing: Standing) -> Wounds:
        """The first few of each run stand for its survivors."""
        models, named, place = list(self.wounds_left), {}, -1
        for first, left in standing:
            place = max(place + 1, first)
            named[models[place]] = left
        return named


def _strike(marker: Marker, strength: int, left: Wounds, cup: Cup) -> set[tuple[str, str]]:
    """Takes the wounds off `left`, and gives those who were hit, with their marks."""
    blows, struck, fires = dict(zip(left, marker.blows[strength], strict=True)), set(), True
    while fires:
        under = [model for model in left if left[model]][: marker.covered]
        landings = {model: blows[model].land(cup) for model in under}
        for model, landing in landings.items():
            left[model] -= min(landing.damage, left[model])
        struck |= {(model, mark) for model in under if landings[model].hit for mark in blows[model].marks}
        has_wounded = any(each.wounded for each in landings.values())
        fires = marker.follows and has_wounded and any(blows[model].ways().harming for model in under)
    return struck


def _after(marker: Marker, before: Chances) -> Chances:
    if not marker.blows:
        return before
    arrives, after = marker.arrives, defaultdict[Standing, Fraction](Fraction)
    for strength, share in odds_of(marker.strength).chances().items():
        endings = _endings(marker, marker.blows[strength])
        for standing, chance in before.items():
            lands = chance * arrives * share
            for line, part in endings(standing).items():
                after[line] += lands * part
            if len(after) > MOST_CASES:
                raise OutOfReachError
    for standing, chance in before.items() if arrives < 1 else ():
        after[standing] += chance * (1 - arrives)
    return after


def _endings(marker: Marker, blows: Sequence[Blow]) -> Callable[[Standing], Chances]:
    """For a marker that has arrived, the chance of each line that it leaves."""
    ways = cache(lambda place: blows[place].ways())

    @cache
    def endings(standing: Standing) -> Chances:
        if endings.cache_info().misses > MOST_CASES:
            raise OutOfReachError
        weights = _one_marker(standing, marker, ways)
        # A marker that wounds and changes nothing only earns the same shot again.
        weights.pop((standing, True), None)
        total, chances = sum(weights.values()), defaultdict[Standing, Fraction](Fraction)
        for (line, fires_again), weight in weights.items():
            if fires_again:
                for last, share in endings(line).items():
                    chances[last] += Fraction(weight, total) * share
            else:
                chances[line] += Fraction(weight, total)
        return chances or {standing: Fraction(1)}

    return endings


def _one_marker(standing: Standing, marker: Marker, ways_at: Callable[[int], Ways]) -> dict[tuple[Standing, bool], int]:
    """The weight of each line that it leaves, and of whether it fires again."""
    weights: dict[tuple[Standing, bool], int] = {((), False): 1}
    for first, left in standing[: marker.covered]:
        checkpoint()
        ways, following = ways_at(first), defaultdict[tuple[Standing, bool], int](int)
        results = [(0, False, ways.failing), (0, marker.follows, ways.harmless)]
        results += [(damage, marker.follows, weight) for damage, weight in ways.harming.items()]
        for (line, fires_again), so_far in weights.items():
            for damage, earns_another, weight in (each for each in results if each[2]):
                after = (*line, (first, left - damage)) if damage < left else line
                following[after, fires_again or earns_another] += so_far * weight
        if len(weights := following) > MOST_CASES:
            raise OutOfReachError
    return {(line + standing[marker.covered :], again): weight for (line, again), weight in weights.items()}
