"""Figures in hand-to-hand combat, and how their fights turn out."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from operator import add
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.combat.odds import Chart, Fact, Odds
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model
from gm_assistant.game.calculation import Outcome, Tally
from gm_assistant.play.units import UnitState
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import arsenal, figures
from gm_assistant.systems.beamstrike.figures import carries, modifier
from gm_assistant.systems.beamstrike.kinds import INFANTRY
from gm_assistant.systems.beamstrike.turn import GLANCED, STUNNED

D10 = Distribution.of_dice(1, 10)
HELPLESS = -100


def hand_weapons(model: Model, rules: Rulebook) -> list[Entry]:
    """The best first. It always has one, if only its hands."""
    held = [item.entry for item in model.items("melee") for _ in range(item.count)]
    has_gun = any(weapon.group == INFANTRY for weapon in arsenal.weapons(model))
    return sorted(held, key=lambda each: -each.number("melee")) or [
        rules["melee:Gun butt" if has_gun else "melee:Unarmed"]
    ]


def modifiers(model: Model, weapon: Entry, rules: Rulebook) -> list[Reason]:
    rule, own = rules["rule:Hand-to-hand combat"], figures.bonuses(model, "melee")
    if carries(model, "Mecha melee capability"):
        return [modifier(rule, f"mecha_{max(2, min(figures.figure(model, 'hull'), 4))}", "mecha"), *own]
    if figures.is_vehicle(model):
        return [modifier(rule, "hull_class", "hull", figures.figure(model, "hull"))]
    levels = filter(None, [figures.training(model, rules), figures.second_training(model, rules)])
    suit = figures.armour(model, rules)
    return [
        *(modifier(level, "melee", level.name.lower()) for level in levels),
        modifier(suit, "melee", suit.name),
        modifier(weapon, "melee", weapon.name.lower()),
        modifier(rule, "robot", times=figures.is_artificial(model)),
        *own,
    ]


class Fighter(NamedTuple):
    id: str
    bonuses: tuple[int, ...]
    """One for each die that it rolls. The highest total counts."""
    reasons: tuple[Reason, ...] = ()
    stuns: bool = False
    saves_on: int = 7

    @classmethod
    def of(cls, unit: UnitState, model: Model, weapon: str, extra: Sequence[Reason], rules: Rulebook) -> "Fighter":
        """It uses the weapon named if it has it."""
        rule, marks = rules["rule:Hand-to-hand combat"], unit.marks_on(model)
        if STUNNED in marks and not figures.is_vehicle(model):
            return cls(model.id, (HELPLESS,), (Reason("stunned, so it is slain", 0),))
        held = sorted(hand_weapons(model, rules), key=lambda each: each.name != weapon)[
            : 1 + carries(model, "Ambidextrous")
        ]
        each_hand = [
            (*modifiers(model, each, rules), modifier(rule, "glancing_hit", times=GLANCED in marks), *extra)
            for each in held
        ]
        totals = [int(sum(reason.value for reason in reasons)) for reasons in each_hand]
        dice = totals + totals[:1] * (("two-dice" in held[0].tags) + carries(model, "Martial arts"))
        saves_on = int(rules["rule:Medics"].number("digimedic")) if carries(model, "Digimedic") else 7
        stuns = "stuns" in held[0].tags and not figures.is_vehicle(model)
        return cls(model.id, tuple(dice), tuple(each for each in each_hand[0] if each.value), stuns, saves_on)

    @property
    def totals(self) -> Distribution:
        return reduce(lambda best, other: best.combine(other, max), (D10.map(bonus.__add__) for bonus in self.bonuses))

    @property
    def dies(self) -> Fraction:
        """The chance that a mortal blow is not saved."""
        return Fraction(min(self.saves_on - 1, 6), 6)

    def throw(self, cup: Cup) -> int:
        return HELPLESS if self.bonuses == (HELPLESS,) else max(cup.roll(10) + bonus for bonus in self.bonuses)

    def is_saved(self, cup: Cup) -> bool:
        return self.saves_on <= 6 and cup.about("digimedic").roll(6) >= self.saves_on


class Bout(NamedTuple):
    """The defender rolls once, against every attacker. An attacker must beat it or fall."""

    attackers: tuple[Fighter, ...]
    defender: Fighter

    def attackers_killed(self) -> Distribution:
        def given(total: int) -> Distribution:
            losses = ((1 - each.totals.at_least(total + 1)) * each.dies for each in self.attackers)
            return Distribution.of_tries(() if self.defender.stuns else losses)

        return Distribution.mixed((ways, given(total)) for total, ways in self.defender.totals.weights.items())

    def beaten(self, by: Sequence[Fighter]) -> Fraction:
        """The chance that one of these beats the defender."""
        holds = (
            chance * prod(1 - each.totals.at_least(total + 1) for each in by)
            for total, chance in self.defender.totals.chances().items()
        )
        return 1 - Fraction(sum(holds))

    def defender_killed(self) -> Fraction:
        return self.beaten([each for each in self.attackers if not each.stuns]) * self.defender.dies


class Brawl(Struct, frozen=True):
    attackers: UnitState
    defenders: UnitState
    bouts: tuple[Bout, ...]

    @property
    def tallies(self) -> tuple[Tally, ...]:
        sides = (
            (self.attackers, [each for bout in self.bouts for each in bout.attackers]),
            (self.defenders, [bout.defender for bout in self.bouts]),
        )
        found = []
        for (unit, own), (_, foes) in zip(sides, sides[::-1], strict=True):
            room = {each.id: 1 for each in own}
            found.append(Tally(unit.id, f"Killed in {unit.name}", room))
            found += (
                [Tally(unit.id, f"Stunned in {unit.name}", room, STUNNED)] if any(each.stuns for each in foes) else []
            )
        return tuple(found)

    def odds(self) -> Odds:
        own = reduce(lambda total, each: total.combine(each, add), (bout.attackers_killed() for bout in self.bouts))
        theirs = Distribution.of_tries(bout.defender_killed() for bout in self.bouts)
        charts = (
            Chart(f"Killed in {unit.name}", lost, unit.id)
            for unit, lost in ((self.attackers, own), (self.defenders, theirs))
        )
        first = self.bouts[0]
        return Odds(tuple(charts), (Fact("The first attacker wins", first.beaten(first.attackers[:1])),))

    def roll(self, cup: Cup) -> Outcome:
        counts: dict[str, dict[str, int]] = {tally.key: {} for tally in self.tallies}

        def beaten(unit: UnitState, loser: Fighter, winners: list[Fighter], dice: Cup) -> None:
            if winners and all(each.stuns for each in winners):
                counts[f"{unit.id}/{STUNNED}"][loser.id] = 1
            elif winners and not loser.is_saved(dice):
                counts[f"{unit.id}/"][loser.id] = 1

        own, theirs = cup.about("Attackers"), cup.about("Defenders")
        for attackers, defender in self.bouts:
            totals, defence = [each.throw(own) for each in attackers], defender.throw(theirs)
            for attacker, total in zip(attackers, totals, strict=True):
                beaten(self.attackers, attacker, [defender] * (total <= defence), own)
            beaten(
                self.defenders,
                defender,
                [each for each, total in zip(attackers, totals, strict=True) if total > defence],
                theirs,
            )
        return Outcome(counts)
