"""Fire at a squad, whether aimed, sprayed or burst over it: its exact odds, and its result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.line import VictimLine, Wounds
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
from gm_assistant.plugin.resolvers import Node, Trial, chances_of, followed
from gm_assistant.rules.status import Status

SHELTERED = Result("Sheltered")
Spared = tuple[Fraction, ...]
"""A figure's chances of having taken no kill, one kill and so on, for as many as it can outlive."""


class Peril(NamedTuple):
    """One shot, as it would go for one figure."""

    shot: Node
    ordinary: Node
    critical: Node
    kills: tuple[Fraction, Fraction]
    """The chances that an ordinary and a critical hit kill."""
    may_stun: bool
    inflicts: dict[Status, str]
    """Statuses for a figure that it hits and does not kill, with their labels."""

    @classmethod
    def of(cls, shot: Node, hit: Hit, reaches: TargetNumber | None = None) -> "Peril":
        """`reaches` is the roll for a blast to find a figure in cover."""
        fates = [Trial(reaches, each, SHELTERED) if reaches else each for each in (hit.fate(), hit.fate(True))]
        ordinary, critical = map(chances_of, fates)
        kills = ordinary[KILL.headline], critical[KILL.headline]
        may_stun = bool(ordinary[STUN.headline] or critical[STUN.headline])
        return cls(shot, fates[0], fates[1], kills, may_stun, hit.inflicts)

    @classmethod
    def sure(cls) -> "Peril":
        return cls(aim.HIT, KILL, KILL, (Fraction(1), Fraction(1)), False, {})

    @property
    def deadliness(self) -> Fraction:
        ordinary, critical = aim.hits(self.shot)
        return ordinary * self.kills[0] + critical * self.kills[1]

    def fate(self, shot: Result, cup: Cup) -> Result:
        return aim.MISS if shot == aim.MISS else followed(self.critical if shot == aim.CRITICAL else self.ordinary, cup)


class Salvo(NamedTuple):
    """Like shots of one weapon."""

    name: str
    shots: int
    perils: tuple[Peril, ...]
    """For each of the figures."""


class AimedFire(Struct, frozen=True):
    """Aimed shots go to one figure until it is killed, and then to the next."""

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
        line, chances = VictimLine(self.lives), {0: Fraction(1)}
        for salvo in self.salvos:
            deadliness = [*(peril.deadliness for peril in salvo.perils), Fraction(0)]
            for _ in range(salvo.shots):
                checkpoint()
                after: defaultdict[int, Fraction] = defaultdict(Fraction)
                for kills, chance in chances.items():
                    after[kills] += chance * (1 - deadliness[line.fallen(kills)])
                    after[min(kills + 1, line.capacity)] += chance * deadliness[line.fallen(kills)]
                chances = after
        return Distribution.of_chances(chances.items()).map(line.fallen)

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
        line, kills = VictimLine(self.lives), 0
        for salvo in self.salvos:
            for _ in range(salvo.shots):
                if (dead := line.fallen(kills)) < len(self.figures):
                    peril, dice = salvo.perils[dead], cup.about(salvo.name)
                    result = peril.fate(followed(peril.shot, dice), dice)
                    yield dead, peril, result
                    if result == KILL:
                        kills += 1


def outcome_of(tallies: Iterable[Tally], suffered: Mapping[str, set[Status | None]]) -> Outcome:
    return Outcome({each.key: {model: 1 for model in each.room if each.status in suffered[model]} for each in tallies})


def _unhurt(lives: Wounds) -> tuple[Spared, ...]:
    return tuple((Fraction(1), *[Fraction(0)] * (each - 1)) for each in lives.values())


def _struck(spared: Spared, kills: Fraction) -> Spared:
    unhurt, hurt = spared[0] * (1 - kills), pairwise(spared)
    return unhurt, *(fewer * kills + same * (1 - kills) for fewer, same in hurt)


def _deaths(figures: Iterable[Spared]) -> Distribution:
    return Distribution.of_tries(1 - Fraction(sum(each)) for each in figures)


class Spray(AimedFire, frozen=True):
    """Each cone is rolled against every figure under it."""

    def killed(self) -> Distribution:
        spared = _unhurt(self.lives)
        for salvo in self.salvos:
            deadliness = [peril.deadliness for peril in salvo.perils]
            for _ in range(salvo.shots):
                spared = tuple(map(_struck, spared, deadliness))
        return _deaths(spared)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Peril, Result]]:
        for name, shots, perils in self.salvos:
            for place, peril in list(enumerate(perils)) * shots:
                yield place, peril, peril.fate(followed(peril.shot, cup.about(name)), cup.about(name))


class Burst(AimedFire, frozen=True):
    """Each blast is rolled once, at the first figure. If it hits, it attacks them all."""

    def killed(self) -> Distribution:
        # A case is each figure's chance of living through the blasts that have landed.
        cases = {_unhurt(self.lives): Fraction(1)}
        for perils in (salvo.perils for salvo in self.salvos for _ in range(salvo.shots)):
            checkpoint()
            landings, after = aim.hits(perils[0].shot), defaultdict[tuple[Spared, ...], Fraction](Fraction)
            for spared, chance in cases.items():
                after[spared] += chance * (1 - sum(landings))
                for sort, share in enumerate(landings):
                    left = tuple(_struck(each, peril.kills[sort]) for each, peril in zip(spared, perils, strict=True))
                    after[left] += chance * share
            cases = {spared: chance for spared, chance in after.items() if chance}
        chances: list[tuple[int, Fraction]] = []
        for spared, share in cases.items():
            checkpoint()
            deaths = _deaths(spared)
            chances += ((dead, share * chance) for dead, chance in deaths.chances().items())
        return Distribution.of_chances(chances)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Peril, Result]]:
        for name, shots, perils in self.salvos:
            for _ in range(shots):
                shot = followed(perils[0].shot, cup.about(name))
                yield from ((place, peril, peril.fate(shot, cup.about(name))) for place, peril in enumerate(perils))
