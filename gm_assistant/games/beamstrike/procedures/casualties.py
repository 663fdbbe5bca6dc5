"""Fire at a squad, whether aimed, sprayed or burst over it: its exact odds, and its result."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.cancellation import checkpoint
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
    def tallies(self) -> tuple[Tally, ...]:
        room, perils = {model.id: 1 for model in self.figures}, [each for salvo in self.salvos for each in salvo.perils]
        found = [Tally(self.unit.id, "Killed", room, cause=self.cause), Tally(self.unit.id, "Glanced", room, GLANCED)]
        if any(peril.may_stun for peril in perils):
            found.append(Tally(self.unit.id, "Stunned", room, STUNNED))
        if shielded := {model.id: 1 for model in self.figures if profile.shields(self.unit, model)}:
            found.append(Tally(self.unit.id, "Shields hit", shielded, SHIELD_HIT))
        found += (Tally(self.unit.id, label, room, each) for peril in perils for each, label in peril.inflicts.items())
        return tuple({each.key: each for each in found}.values())

    def odds(self) -> Odds:
        return Odds((Histogram(f"Killed in {self.unit.name}", self.killed(), self.unit.id),))

    def killed(self) -> Distribution:
        chances = {0: Fraction(1)}
        for salvo in self.salvos:
            deadliness = [*(peril.deadliness for peril in salvo.perils), Fraction(0)]
            for _ in range(salvo.shots):
                checkpoint()
                after: defaultdict[int, Fraction] = defaultdict(Fraction)
                for dead, chance in chances.items():
                    after[dead] += chance * (1 - deadliness[dead])
                    after[min(dead + 1, len(self.figures))] += chance * deadliness[dead]
                chances = after
        return Distribution.of_chances(chances.items())

    def roll(self, cup: Cup) -> Outcome:
        suffered: defaultdict[str, set[Status | None]] = defaultdict(set)
        for place, peril, result in self._results(cup):
            if result not in (aim.MISS, SHELTERED):
                own = (status for status, counted in COUNTED.items() if counted == result)
                suffered[self.figures[place].id].update(own, peril.inflicts, [SHIELD_HIT])
        for model, each in suffered.items():
            # Death, which has no status, takes the place of all else. A stun takes that of a glancing hit.
            suffered[model] = {None} if None in each else each - {GLANCED} if STUNNED in each else each
        return outcome_of(self.tallies, suffered)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Peril, Result]]:
        dead = 0
        for salvo in self.salvos:
            for _ in range(salvo.shots):
                if dead < len(self.figures):
                    peril, dice = salvo.perils[dead], cup.about(salvo.name)
                    result = peril.fate(followed(peril.shot, dice), dice)
                    yield dead, peril, result
                    if result == KILL:
                        dead += 1


def outcome_of(tallies: Iterable[Tally], suffered: Mapping[str, set[Status | None]]) -> Outcome:
    return Outcome({each.key: {model: 1 for model in each.room if each.status in suffered[model]} for each in tallies})


class Spray(AimedFire, frozen=True):
    """Each cone is rolled against every figure under it."""

    def killed(self) -> Distribution:
        spared = ([(1 - each.deadliness) ** salvo.shots for each in salvo.perils] for salvo in self.salvos)
        return Distribution.of_tries(1 - Fraction(prod(each)) for each in zip(*spared, strict=True))

    def _results(self, cup: Cup) -> Iterator[tuple[int, Peril, Result]]:
        for name, shots, perils in self.salvos:
            for place, peril in list(enumerate(perils)) * shots:
                yield place, peril, peril.fate(followed(peril.shot, cup.about(name)), cup.about(name))


class Burst(AimedFire, frozen=True):
    """Each blast is rolled once, at the first figure. If it hits, it attacks them all."""

    def killed(self) -> Distribution:
        # A case is each figure's chance of living through the blasts that have landed.
        cases = {(Fraction(1),) * len(self.figures): Fraction(1)}
        for perils in (salvo.perils for salvo in self.salvos for _ in range(salvo.shots)):
            checkpoint()
            landings, after = aim.hits(perils[0].shot), defaultdict[tuple[Fraction, ...], Fraction](Fraction)
            for spared, chance in cases.items():
                after[spared] += chance * (1 - sum(landings))
                for sort, share in enumerate(landings):
                    left = tuple(each * (1 - peril.kills[sort]) for each, peril in zip(spared, perils, strict=True))
                    after[left] += chance * share
            cases = {spared: chance for spared, chance in after.items() if chance}
        chances: list[tuple[int, Fraction]] = []
        for spared, share in cases.items():
            checkpoint()
            deaths = Distribution.of_tries(1 - each for each in spared)
            chances += ((dead, share * chance) for dead, chance in deaths.chances().items())
        return Distribution.of_chances(chances)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Peril, Result]]:
        for name, shots, perils in self.salvos:
            for _ in range(shots):
                shot = followed(perils[0].shot, cup.about(name))
                yield from ((place, peril, peril.fate(shot, cup.about(name))) for place, peril in enumerate(perils))
