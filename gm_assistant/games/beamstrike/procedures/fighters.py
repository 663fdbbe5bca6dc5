"""Figures in hand-to-hand combat, and how their fights turn out."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from operator import add
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.odds import Fact, Histogram, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.notation import plus
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import INFANTRY
from gm_assistant.games.beamstrike.procedures.vehicles import wreckage
from gm_assistant.games.beamstrike.statuses import STUNNED
from gm_assistant.plugin.calculation import Outcome, Result, Tally
from gm_assistant.plugin.resolvers import Branches, Node, chance_that, followed
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed

D10 = Distribution.of_dice(1, 10)
HELPLESS = -100


def label(unit: UnitState, model: Model, rules: Rulebook) -> str:
    """Tells a figure from its fellows, by its gear and by what has befallen it."""
    condition = unit.condition(model.id)
    counts = (f"{rules.label(gauge)} {count}" for gauge, count in condition.gauges.items())
    troubles = ", ".join([*map(rules.label, condition.statuses), *counts])
    return unit.unit.label_of(model) + (f" ({troubles.lower()})" if troubles else "")


def is_brawling_mecha(model: Model) -> bool:
    return profile.is_vehicle(model) and profile.may(model, terms.BRAWLING)


def hand_weapons(model: Model, rules: Rulebook) -> list[Entry]:
    """The best first. It always has one, if only its hands."""
    if held := [item.entry for item in model.items("melee") for _ in range(item.count)]:
        return sorted(held, key=lambda each: -each.number("melee")) if held[1:] else held
    has_gun = profile.is_on_foot(model) and any(item.entry.group == INFANTRY for item in model.items("weapon"))
    return [rules["melee:gun-butt" if has_gun else "melee:unarmed"]]


def modifiers(model: Model, weapon: Entry, rules: Rulebook, effects: Effects) -> list[Reason]:
    rule, level = rules["rule:hand-to-hand-combat"], profile.training(model, rules)
    if is_brawling_mecha(model):
        size = modifier(rule, f"mecha_{max(2, min(profile.hull(model), 4))}", "mecha")
        base = [size, modifier(level, "melee", level.name.lower())]
        effects = effects.without(lambda each: each.kind == "melee")
    elif profile.is_vehicle(model):
        base = [modifier(rule, "hull_class", "hull", profile.hull(model))]
        effects = effects.without(lambda each: each.kind not in ("vehicle", "status"))
    else:
        levels, suit = filter(None, [level, profile.second_training(model, rules)]), profile.armour(model, rules)
        base = [*(modifier(each, "melee", each.name.lower()) for each in levels), modifier(suit, "melee", suit.name)]
        effects = effects.using(weapon)
    return [*base, *effects.plus(rule).modifiers(terms.MELEE)]


class Fighter(NamedTuple):
    """One model in a melee."""

    id: str
    bonuses: tuple[int, ...]
    """One for each die that it rolls. The highest total counts."""
    reasons: tuple[Reason, ...] = ()
    stuns: bool = False
    saves_on: int = 7
    damage: Node | None = None
    """The penetrating hit that a mecha takes in place of being killed or stunned."""
    lives: int = 1
    paralyses: bool = False
    title: str = ""
    """Tells it from those beside it who have another score."""

    @classmethod
    def of(cls, model: Model, effects: Effects, weapon: Entry, extra: Sequence[Reason], rules: Rulebook) -> "Fighter":
        """It uses that weapon if it has one."""
        if profile.is_on_foot(model) and (cause := effects.forbidden(terms.DEFENDING)):
            return cls(model.id, (HELPLESS,), (Reason(f"{cause.name.lower()}, so it is slain", 0),))
        held = sorted(hand_weapons(model, rules), key=lambda each: each.ref != weapon.ref)
        hands = held[:2] if effects.allowed(terms.TWO_WEAPONS) else held[:1]
        if effects.allowed(terms.KICKING):
            hands.append(rules["melee:forelegs"])
        each_hand = [(*modifiers(model, each, rules, effects), *extra) for each in hands]
        totals = [int(sum(reason.value for reason in reasons)) for reasons in each_hand]
        armed = effects.using(held[0]).plus(rules["rule:hand-to-hand-combat"], rules["rule:medics"])
        dice = totals + totals[:1] * armed.total(terms.MELEE_DICE)
        saves_on = int(min((each.value for each in armed.modifiers(terms.SAVE)), default=7))
        stuns = "stuns" in held[0].tags and not profile.is_vehicle(model)
        reasons = tuple(each for each in each_hand[0] if each.value)
        return cls(model.id, tuple(dice), reasons, stuns, saves_on, paralyses="paralyses" in held[0].tags)

    @property
    def totals(self) -> Distribution:
        return reduce(lambda best, other: best.combine(other, max), (D10.map(bonus.__add__) for bonus in self.bonuses))

    @property
    def is_helpless(self) -> bool:
        return self.bonuses == (HELPLESS,)

    @property
    def dies(self) -> Fraction:
        """The chance that a mortal blow is the end of it."""
        if self.damage:
            return chance_that(self.damage, wreckage)
        return Fraction(min(self.saves_on - 1, 6), 6) if self.lives == 1 else Fraction(0)

    def can_kill(self, foe: "Fighter") -> bool:
        return not self.stuns or foe.is_helpless or foe.damage is not None

    def fells_outright(self, foe: "Fighter") -> bool:
        """Paralysis is no kill, so neither a second life nor a save is any help."""
        return self.paralyses and foe.damage is None

    def throw(self, cup: Cup) -> int:
        return max(cup.total(plus("D10", bonus)) for bonus in self.bonuses)

    def is_saved(self, cup: Cup) -> bool:
        return TargetNumber.at_least("Save", "", self.saves_on).attempt(cup)


class Bout(NamedTuple):
    """The defender rolls once, against every attacker. An attacker must beat it or fall."""

    attackers: tuple[Fighter, ...]
    defender: Fighter

    def attackers_killed(self) -> Distribution:
        victims = filter(self.defender.can_kill, self.attackers)
        mortal = [(each.totals, 1 if self.defender.fells_outright(each) else each.dies) for each in victims]

        def given(total: int) -> Distribution:
            return Distribution.of_tries((1 - totals.at_least(total + 1)) * dies for totals, dies in mortal)

        return Distribution.mixed((ways, given(total)) for total, ways in self.defender.totals.weights.items())

    def beaten(self, by: Sequence[Fighter]) -> Fraction:
        """The chance that one of these beats the defender."""
        attacks = [each.totals for each in by]
        holds = (
            chance * prod(1 - each.at_least(total + 1) for each in attacks)
            for total, chance in self.defender.totals.chances().items()
        )
        return 1 - Fraction(sum(holds))

    def defender_killed(self) -> Fraction:
        outright = self.beaten([each for each in self.attackers if each.fells_outright(self.defender)])
        struck = self.beaten([each for each in self.attackers if each.can_kill(self.defender)])
        return outright + (struck - outright) * self.defender.dies

    def winners(self, cup: Cup) -> list[Fighter]:
        """The attackers who beat the defender."""
        if self.defender.is_helpless:
            return list(self.attackers)
        bonuses = [bonus for each in (*self.attackers, self.defender) for bonus in each.bonuses]
        if len(bonuses) == 2 and not self.attackers[0].is_helpless:
            ours, theirs = (plus("D10", bonus) for bonus in bonuses)
            return list(self.attackers) if cup.about("hand-to-hand").beats(ours, theirs) else []
        totals = [each.throw(cup.about("Attackers")) for each in self.attackers]
        defence = self.defender.throw(cup.about("Defenders"))
        return [each for each, total in zip(self.attackers, totals, strict=True) if total > defence]


class Brawl(Struct, frozen=True):
    """All the bouts between one unit and those that attack it."""

    attackers: tuple[UnitState, ...]
    defenders: UnitState
    bouts: tuple[Bout, ...]

    @property
    def sides(self) -> list[tuple[UnitState, list[Fighter], list[Fighter]]]:
        """Each unit, with its fighters and their foes."""
        ours, theirs = [each for bout in self.bouts for each in bout.attackers], [bout.defender for bout in self.bouts]
        attacking = ((unit, [each for each in ours if unit.unit.model(each.id)], theirs) for unit in self.attackers)
        return [*attacking, (self.defenders, theirs, ours)]

    @property
    def tallies(self) -> tuple[Tally, ...]:
        found = []
        for unit, own, foes in self.sides:
            if room := {each.id: 1 for each in own if each.damage is None}:
                losses = _losses(unit, [each for each in own if each.damage is None], foes)
                found.append(replace(losses, by=self.defenders.id) if unit in self.attackers[1:] else losses)
                if any(each.stuns for each in foes):
                    found.append(Tally(unit.id, f"Stunned in {unit.name}", room, STUNNED))
        return tuple(found)

    @property
    def results(self) -> tuple[Result, ...]:
        """What may befall the first mecha of each side."""
        firsts = ((unit, next((each.damage for each in own if each.damage), None)) for unit, own, _ in self.sides)
        every = (_of(unit, result) for unit, damage in firsts if damage for result in Branches(damage).results)
        return tuple({result.headline: result for result in every}.values())

    def odds(self) -> Odds:
        own = reduce(lambda total, each: total.combine(each, add), (bout.attackers_killed() for bout in self.bouts))
        theirs = Distribution.of_tries(bout.defender_killed() for bout in self.bouts)
        first, names = self.bouts[0], listed(unit.name for unit in self.attackers)
        charts = (
            Histogram(f"Killed in {names}", own, self.attackers[0].id),
            Histogram(f"Killed in {self.defenders.name}", theirs, self.defenders.id),
        )
        return Odds(charts, (Fact("The first attacker wins", first.beaten(first.attackers[:1])),))

    def roll(self, cup: Cup) -> Outcome:
        counts: dict[str, dict[str, int]] = {tally.key: {} for tally in self.tallies}
        rooms = {tally.key: tally.room for tally in self.tallies}
        hits: list[Result] = []

        def beaten(unit: UnitState, loser: Fighter, winners: list[Fighter], dice: Cup) -> None:
            if loser.damage:
                hits.append(_of(unit, followed(loser.damage, dice)))
            elif any(each.fells_outright(loser) for each in winners):
                counts[f"{unit.id}/"][loser.id] = rooms[f"{unit.id}/"][loser.id]
            elif not any(each.can_kill(loser) for each in winners):
                counts[f"{unit.id}/{STUNNED.key}"][loser.id] = 1
            elif not loser.is_saved(dice):
                counts[f"{unit.id}/"][loser.id] = 1

        for bout in self.bouts:
            winners = bout.winners(cup)
            for loser in (each for each in bout.attackers if each not in winners):
                unit = next(each for each in self.attackers if each.unit.model(loser.id))
                beaten(unit, loser, [bout.defender], cup.about("Attackers"))
            if winners:
                beaten(self.defenders, bout.defender, winners, cup.about("Defenders"))
        return Outcome(counts, reduce(_joined, hits) if hits else None)


def _losses(unit: UnitState, own: list[Fighter], foes: list[Fighter]) -> Tally:
    if all(each.paralyses for each in foes):
        return Tally(unit.id, f"Paralysed in {unit.name}", {each.id: 1 for each in own}, is_outright=True)
    title = "Killed in" if all(each.lives == 1 for each in own) else "Kills scored on"
    may_lose_all = any(each.paralyses for each in foes)
    return Tally(unit.id, f"{title} {unit.name}", {each.id: each.lives if may_lose_all else 1 for each in own})


def _of(unit: UnitState, result: Result) -> Result:
    return replace(result, headline=f"{unit.name}: {result.headline}")


def _joined(one: Result, other: Result) -> Result:
    return Result(f"{one.headline}. {other.headline}", f"{one.detail} {other.detail}", one.events + other.events)
