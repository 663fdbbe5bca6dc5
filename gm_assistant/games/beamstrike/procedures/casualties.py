"""Fire at a squad, whether aimed, sprayed or burst over it: its exact odds, and its result."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import accumulate, pairwise
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.line import Wounds
from gm_assistant.combat.markers import Standing
from gm_assistant.combat.odds import Histogram, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.procedures import aim
from gm_assistant.games.beamstrike.procedures.damage import COUNTED, KILL, STUN, Hit
from gm_assistant.games.beamstrike.statuses import GLANCED, SHIELD_HIT, STUNNED
from gm_assistant.plugin.calculation import Outcome, Result, Tally
from gm_assistant.plugin.resolvers import Node, Trial, chances_of, ends_of, followed
from gm_assistant.rules.status import Status

SHELTERED = Result("Sheltered")
Spared = tuple[Fraction, ...]
"""A figure's chances of having taken no kill, one kill and so on, for as many as it can outlive."""


class Peril(Struct, frozen=True, dict=True):
    """One shot, as it would go for one figure."""

    shot: Node
    ordinary: Node
    critical: Node
    may_stun: bool
    inflicts: dict[Status, str]
    """Statuses for a figure that it hits and does not kill, with their labels."""

    @classmethod
    def of(cls, shot: Node, hit: Hit, reaches: TargetNumber | None = None) -> "Peril":
        """`reaches` is the roll for a blast to find a figure in cover."""
        fates = [Trial(reaches, each, SHELTERED) if reaches else each for each in (hit.fate(), hit.fate(True))]
        may_stun = any(STUN in ends_of(each) and chances_of(each)[STUN.headline] for each in fates)
        return cls(shot, fates[0], fates[1], may_stun, hit.inflicts)

    @classmethod
    def sure(cls) -> "Peril":
        return cls(aim.HIT, KILL, KILL, False, {})

    @cached_property
    def kills(self) -> tuple[Fraction, Fraction]:
        """The chances that an ordinary and a critical hit kill. A roll has no need of them."""
        return chances_of(self.ordinary)[KILL.headline], chances_of(self.critical)[KILL.headline]

    @property
    def deadliness(self) -> Fraction:
        ordinary, critical = aim.hits(self.shot)
        return ordinary * self.kills[0] + critical * self.kills[1]

    def fate(self, shot: Result, cup: Cup) -> Result:
        return aim.MISS if shot == aim.MISS else followed(self.critical if shot == aim.CRITICAL else self.ordinary, cup)


class Pattern(Enum):
    """How a weapon's shots find their victims."""

    AIMED = auto()
    """They go to one figure until it is killed, and then to the next."""
    CONE = auto()
    """Each is rolled against every figure under it."""
    BLAST = auto()
    """Each is rolled once, at the first figure. If it hits, it attacks all under it."""


class Salvo(NamedTuple):
    """Like shots of one weapon."""

    name: str
    shots: int
    perils: tuple[Peril, ...]
    """For each of the figures, or for the first so many that a template covers."""
    pattern: Pattern = Pattern.AIMED


class Fire(Struct, frozen=True):
    """The templates land together, and then the aimed shots go to those who are left."""

    unit: UnitState
    figures: list[Model]
    salvos: tuple[Salvo, ...]
    cause: str = ""

    @property
    def lives(self) -> Wounds:
        return {model.id: profile.lives(self.unit, model) for model in self.figures}

    @property
    def tallies(self) -> tuple[Tally, ...]:
        room, perils = {model.id: 1 for model in self.figures}, [each for salvo in self.salvos for each in salvo.perils]
        kills = Tally(self.unit.id, "Killed" if self.lives == room else "Kills scored", self.lives, cause=self.cause)
        found = [kills, Tally(self.unit.id, "Glanced", room, GLANCED)]
        if any(peril.may_stun for peril in perils):
            found.append(Tally(self.unit.id, "Stunned", room, STUNNED))
        if shielded := {model.id: 1 for model in self.figures if profile.shields(self.unit, model)}:
            found.append(Tally(self.unit.id, "Shields hit", shielded, SHIELD_HIT))
        found += (Tally(self.unit.id, label, room, each) for peril in perils for each, label in peril.inflicts.items())
        return tuple({each.key: each for each in found}.values())

    def odds(self) -> Odds:
        return Odds((Histogram(f"Killed in {self.unit.name}", self.killed(), self.unit.id),))

    def killed(self) -> Distribution:
        templates = [salvo for salvo in self.salvos if salvo.pattern is not Pattern.AIMED]
        aimed = [(each.shots, _deadliness(each.perils)) for each in self.salvos if each.pattern is Pattern.AIMED]
        cases = _after_templates(self.lives, templates)
        shares = Distribution.of_chances(enumerate(cases.values())).weights.values()
        if not aimed:
            return Distribution.mixed(zip(shares, map(_deaths, cases), strict=True))
        # Neighbours that need the same scores are interchangeable, which leaves few lines to follow.
        runs = [0]
        for place in range(1, len(self.figures)):
            is_alike = all(chances[place] == chances[place - 1] for _, chances in aimed)
            runs.append(runs[-1] if is_alike else place)

        @cache
        def in_all(line: Standing) -> Distribution:
            return _shot_dead(line, aimed).map(lambda dead: dead + len(self.figures) - len(line))

        def of_case(figures: Sequence[Spared]) -> Distribution:
            return Distribution.mixed((ways, in_all(line)) for line, ways in _lines_left(figures, runs).items())

        return Distribution.mixed(zip(shares, map(of_case, cases), strict=True))

    def roll(self, cup: Cup) -> Outcome:
        suffered: defaultdict[str, set[Status | None]] = defaultdict(set)
        lives, kills = self.lives, Counter[str]()
        for place, peril, result in self._results(cup):
            if result == KILL:
                kills[self.figures[place].id] += 1
            if result not in (aim.MISS, SHELTERED):
                own = (status for status, counted in COUNTED.items() if counted == result)
                suffered[self.figures[place].id].update(own, peril.inflicts, [SHIELD_HIT])
        for model, each in suffered.items():
            # Death, which has no status, takes the place of all else. A stun takes that of a glancing hit.
            suffered[model] = {None} if kills[model] >= lives[model] else each - {GLANCED} if STUNNED in each else each
        tallies, taken = self.tallies, {model: min(kills[model], lives[model]) for model in lives if kills[model]}
        return Outcome(outcome_of(tallies, suffered).counts | {tallies[0].key: taken})

    def _results(self, cup: Cup) -> Iterator[tuple[int, Peril, Result]]:
        left = list(self.lives.values())
        for salvo in sorted(self.salvos, key=lambda each: each.pattern is Pattern.AIMED):
            templates = 0 if salvo.pattern is Pattern.AIMED else salvo.shots
            for number in range(1, salvo.shots + 1):
                dice = cup.about_one(salvo.name, number, templates)
                victims = list(enumerate(salvo.perils))
                if salvo.pattern is Pattern.AIMED:
                    victims = [(place, peril) for place, peril in victims if left[place] > 0][:1]
                blast = followed(salvo.perils[0].shot, dice) if salvo.pattern is Pattern.BLAST else None
                for place, peril in victims:
                    result = peril.fate(blast or followed(peril.shot, dice), dice)
                    yield place, peril, result
                    if result == KILL:
                        left[place] -= 1


def _deadliness(perils: Sequence[Peril]) -> list[Fraction]:
    """Like figures share a peril, which is worked out once."""
    known = {key: peril.deadliness for key, peril in {id(each): each for each in perils}.items()}
    return [known[id(each)] for each in perils]


def outcome_of(tallies: Iterable[Tally], suffered: Mapping[str, set[Status | None]]) -> Outcome:
    return Outcome({each.key: {model: 1 for model in each.room if each.status in suffered[model]} for each in tallies})


def _unhurt(lives: Wounds) -> tuple[Spared, ...]:
    return tuple((Fraction(1), *[Fraction(0)] * (each - 1)) for each in lives.values())


def _struck(spared: Spared, kills: Fraction) -> Spared:
    unhurt, hurt = spared[0] * (1 - kills), pairwise(spared)
    return unhurt, *(fewer * kills + same * (1 - kills) for fewer, same in hurt)


def _deaths(figures: Iterable[Spared]) -> Distribution:
    return Distribution.of_tries(1 - Fraction(sum(each)) for each in figures)


def _after_templates(lives: Wounds, templates: Iterable[Salvo]) -> dict[tuple[Spared, ...], Fraction]:
    """A case is each figure's chance of living through the cones, and through the blasts that have landed."""
    cases = {_unhurt(lives): Fraction(1)}
    for salvo in templates:
        if salvo.pattern is Pattern.CONE:
            landings = [(Fraction(1), _deadliness(salvo.perils))]
        else:
            shares = enumerate(aim.hits(salvo.perils[0].shot))
            landings = [(share, [peril.kills[sort] for peril in salvo.perils]) for sort, share in shares if share]
        misses = 1 - sum(share for share, _ in landings)
        for _ in range(salvo.shots):
            checkpoint()
            after = defaultdict[tuple[Spared, ...], Fraction](Fraction)
            for spared, chance in cases.items():
                if misses:
                    after[spared] += chance * misses
                for share, kills in landings:
                    after[*map(_struck, spared, kills), *spared[len(kills) :]] += chance * share
            cases = after
    return cases


def _lines_left(figures: Sequence[Spared], runs: Sequence[int]) -> dict[Standing, int]:
    """The weight of each line that one case can leave."""
    lines: dict[Standing, int] = {(): 1}
    for first, spared in zip(runs, figures, strict=True):
        checkpoint()
        total, longer = lcm(*(chance.denominator for chance in spared)), defaultdict[Standing, int](int)
        ways = {len(spared) - kills: each.numerator * total // each.denominator for kills, each in enumerate(spared)}
        ways[0] = total - sum(ways.values())
        for line, so_far in lines.items():
            for lives, weight in ways.items():
                if weight:
                    longer[(*line, (first, lives)) if lives else line] += so_far * weight
        lines = longer
    return lines


def _shot_dead(line: Standing, aimed: Sequence[tuple[int, Sequence[Fraction]]]) -> Distribution:
    """`aimed` has each salvo's shots, and the chance that one kills each of the figures."""
    victims = [first for first, lives in line for _ in range(lives)]
    weights = [1] + [0] * len(victims)
    for shots, deadliness in aimed:
        total = lcm(*(deadliness[first].denominator for first in victims))
        killing = [deadliness[first].numerator * total // deadliness[first].denominator for first in victims]
        for _ in range(shots):
            checkpoint()
            moving = [weight * ways for weight, ways in zip(weights, [*killing, 0], strict=True)]
            flows = zip(weights, moving, [0, *moving], strict=False)
            weights = [weight * total - leaving + coming for weight, leaving, coming in flows]
    falls_at = list(accumulate(lives for _, lives in line))
    return Distribution(dict(enumerate(weights))).map(partial(bisect_right, falls_at))
