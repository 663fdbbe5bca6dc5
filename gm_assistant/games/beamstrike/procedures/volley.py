"""Fire at a squad, whether aimed, sprayed or burst over it: its exact odds, and its result."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import comb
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
from gm_assistant.games.beamstrike.procedures.damage import KILL, STUN, UNHARMED, Hit
from gm_assistant.games.beamstrike.turn import GLANCED, SHIELD_HIT, STUNNED
from gm_assistant.plugin.calculation import Outcome, Result, Tally
from gm_assistant.plugin.resolvers import Node, Trial, chances_of, followed

SHELTERED = Result("Sheltered")


class Peril(NamedTuple):
    """One shot, as it would go for one figure."""

    shot: Node
    ordinary: Node
    critical: Node
    kills: tuple[Fraction, Fraction]
    """The chances that an ordinary and a critical hit kill."""
    may_stun: bool

    @classmethod
    def of(cls, shot: Node, hit: Hit, reaches: TargetNumber | None = None) -> "Peril":
        """`reaches` is the roll for a blast to find a figure in cover."""
        fates = [Trial(reaches, hit.fate(each), SHELTERED) if reaches else hit.fate(each) for each in (False, True)]
        ordinary, critical = map(chances_of, fates)
        kills = ordinary[KILL.headline], critical[KILL.headline]
        return cls(shot, fates[0], fates[1], kills, bool(ordinary[STUN.headline] or critical[STUN.headline]))

    @property
    def deadliness(self) -> Fraction:
        ordinary, critical = aim.hits(self.shot)
        return ordinary * self.kills[0] + critical * self.kills[1]

    def fate(self, shot: Result, cup: Cup) -> Result:
        return aim.MISS if shot == aim.MISS else followed(self.critical if shot == aim.CRITICAL else self.ordinary, cup)


class Salvo(NamedTuple):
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
        room = {model.id: 1 for model in self.figures}
        shielded = {model.id: 1 for model in self.figures if profile.shields(self.unit, model)}
        may_stun = any(peril.may_stun for salvo in self.salvos for peril in salvo.perils)
        marks = {
            ("Glanced", GLANCED): room,
            (STUNNED, STUNNED): room if may_stun else {},
            ("Shields hit", SHIELD_HIT): shielded,
        }
        others = (Tally(self.unit.id, label, open_to, mark) for (label, mark), open_to in marks.items() if open_to)
        return Tally(self.unit.id, "Killed", room, cause=self.cause), *others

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
        suffered: defaultdict[str, set[str]] = defaultdict(set)
        for place, result in self._results(cup):
            suffered[self.figures[place].id].add(result.headline)
        counts: dict[str, dict[str, int]] = {tally.key: {} for tally in self.tallies}
        for tally in self.tallies:
            for model, results in suffered.items():
                worst = next((each for each in (KILL.headline, STUNNED, GLANCED) if each in results), "")
                was_hit = not results.isdisjoint({UNHARMED.headline, GLANCED, STUNNED}) and worst != KILL.headline
                if model in tally.room and (
                    was_hit if tally.mark == SHIELD_HIT else worst == (tally.mark or KILL.headline)
                ):
                    counts[tally.key][model] = 1
        return Outcome(counts)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Result]]:
        dead = 0
        for salvo in self.salvos:
            for _ in range(salvo.shots):
                if dead < len(self.figures):
                    peril, dice = salvo.perils[dead], cup.about(salvo.name)
                    result = peril.fate(followed(peril.shot, dice), dice)
                    yield dead, result
                    dead += result == KILL


class Spray(AimedFire, frozen=True):
    """Each cone is rolled against every figure under it."""

    def killed(self) -> Distribution:
        [(_, shots, perils)] = self.salvos
        return Distribution.of_tries(1 - (1 - peril.deadliness) ** shots for peril in perils)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Result]]:
        [(name, shots, perils)] = self.salvos
        for place, peril in list(enumerate(perils)) * shots:
            yield place, peril.fate(followed(peril.shot, cup.about(name)), cup.about(name))


class Burst(AimedFire, frozen=True):
    """Each blast is rolled once, at the first figure. If it hits, it attacks them all."""

    def killed(self) -> Distribution:
        [(_, shots, perils)] = self.salvos
        ordinary, critical = aim.hits(perils[0].shot)
        chances: list[tuple[int, Fraction]] = []
        for plain in range(shots + 1):
            for lucky in range(shots - plain + 1):
                checkpoint()
                ways = comb(shots, plain) * comb(shots - plain, lucky)
                share = ways * ordinary**plain * critical**lucky * (1 - ordinary - critical) ** (shots - plain - lucky)
                deaths = (1 - (1 - each.kills[0]) ** plain * (1 - each.kills[1]) ** lucky for each in perils)
                chances += ((dead, share * chance) for dead, chance in Distribution.of_tries(deaths).chances().items())
        return Distribution.of_chances(chances)

    def _results(self, cup: Cup) -> Iterator[tuple[int, Result]]:
        [(name, shots, perils)] = self.salvos
        for _ in range(shots):
            shot = followed(perils[0].shot, cup.about(name))
            yield from ((place, peril.fate(shot, cup.about(name))) for place, peril in enumerate(perils))
