"""What each model strikes with in hand-to-hand combat, and when."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.fight import Strike
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import weapons
from gm_assistant.games.rogue_trader.procedures import targets
from gm_assistant.games.rogue_trader.procedures.impact import Impact, strength_of
from gm_assistant.games.rogue_trader.profile import bonuses, score
from gm_assistant.games.rogue_trader.statuses import is_helpless
from gm_assistant.rules.entry import Entry, Figure, exact
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

TWO_WEAPONS = "Two weapons"
HAMMERHAND, HAMMERHAND_STRENGTH = "Hammerhand", 2
BARE_HANDS = Entry("weapon", "Improvised", tags=("user-strength",))
TOOTH_AND_CLAW = Entry("weapon", "Natural weapons", tags=("user-strength",))


class MeleeSide(NamedTuple):
    """The part of a unit that is in the fight, and how it fights."""

    unit: UnitState
    models: list[Model]
    aura: Callable[[Model], int]
    armament: str = ""
    modifiers: tuple[Reason, ...] = ()
    """For the whole fight."""
    opening: tuple[Reason, ...] = ()
    """For this round alone."""
    charged: bool = False
    swooping: bool = False
    leaving: bool = False
    quickness: int = 0
    psi_points: int = 0
    """Put into each blow of a force weapon."""

    def cannot_defend(self, model: Model) -> bool:
        return self.leaving or is_helpless(self.unit, model)


class Swing(NamedTuple):
    weapon: Entry
    attacks: int
    modifiers: tuple[Reason, ...] = ()


class Striking(NamedTuple):
    order: tuple[bool, int, bool]
    """From the air, then Initiative, then charging: the greatest goes first."""
    strike: Strike
    impact: Impact
    names: list[str]


def hand_weapons(model: Model) -> list[Entry]:
    return [
        each
        for each in _usable(weapons.carried(model) + weapons.natural(model))
        if "extra-attack" not in each.tags and "attacks" not in each.figures
    ]


def strikings(side: int, band: MeleeSide, enemy: MeleeSide, rules: Rulebook, form: Form) -> list[Striking]:
    """Models whose blows need the same scores at the same moment roll together."""
    joined: dict[object, Striking] = {}
    for each in _strikings(side, band, enemy, rules, form):
        alike = (each.order, each.strike.attack)
        if earlier := joined.get(alike):
            strike = replace(each.strike, strikers=earlier.strike.strikers + each.strike.strikers)
            joined[alike] = each._replace(strike=strike, names=earlier.names + each.names)
        else:
            joined[alike] = each
    return list(joined.values())


def _strikings(side: int, band: MeleeSide, enemy: MeleeSide, rules: Rulebook, form: Form) -> Iterator[Striking]:
    able = [
        (place, model)
        for place, model in enumerate(band.models)
        if score(model, "WS") and not band.cannot_defend(model)
    ]
    for _, alike in groupby(able, key=lambda each: (replace(each[1], id=""), band.unit.statuses_of(each[1]))):
        places, models = zip(*alike, strict=True)
        fighter = _Fighter(models[0], band, enemy, rules, form)
        for swing in fighter.swings():
            impact = fighter.impact(swing)
            blows = enemy.unit.for_each(enemy.models, lambda victim: fighter.blow(swing, impact, victim))  # noqa: B023
            strike = Strike(
                side, places * swing.attacks, Attack(f"{band.unit.name}, {swing.weapon.name.lower()}", 0, blows)
            )
            if strike.strikers:
                order = (band.swooping, score(models[0], "I") + band.quickness, band.charged)
                yield Striking(order, strike, impact, [model.name for model in models])


def _usable(arms: list[Entry]) -> list[Entry]:
    def wounds(weapon: Entry) -> bool:
        has_strength = "user-strength" in weapon.tags or exact(weapon.figures.get("strength")) is not None
        return "force" in weapon.tags or (has_strength and "own-rules" not in weapon.tags)

    return [weapon for weapon in arms if "close-combat" in weapon.tags and wounds(weapon)]


class _Fighter(NamedTuple):
    model: Model
    band: MeleeSide
    enemy: MeleeSide
    rules: Rulebook
    form: Form

    @property
    def has_hammerhand(self) -> bool:
        return HAMMERHAND in self.band.unit.statuses_of(self.model)

    def swings(self) -> list[Swing]:
        model, rule = self.model, self.rules["rule:Hand-to-hand combat"]
        attacks, body = score(model, "A") * (1 + self.has_hammerhand), _usable(weapons.natural(model))
        hand = hand_weapons(model)
        if len(hand) > 1:
            hand.sort(key=lambda weapon: (weapon.name != self.band.armament, -self._worth(weapon)))
        listed = [Swing(each, int(average(each.figures["attacks"]))) for each in body if "attacks" in each.figures]
        if self.band.armament == TWO_WEAPONS and len(hand) > 1:
            both = modifier(rule, "two_weapons")
            main = [
                Swing(hand[0], attacks, (both,)),
                Swing(hand[1], attacks, (both, modifier(rule, "wrong_hand"))),
            ]
        elif hand:
            main = [Swing(hand[0], attacks)]
        elif listed:
            main = listed
        elif "natural-weapons" in model.profile.tags:
            main = [Swing(TOOTH_AND_CLAW, attacks)]
        else:
            main = [Swing(BARE_HANDS, attacks, (modifier(rule, "improvised"),))]
        if self.enemy.leaving:
            return [main[0]._replace(attacks=1)]
        # The modes of one digital weapon are alternatives, so each gives a single blow.
        digital = [
            Swing(max(item.entry.forms(), key=self._worth), item.count)
            for item in model.items("weapon")
            if "extra-attack" in item.entry.tags
        ]
        return main + digital + [Swing(weapon, 1) for weapon in body if "extra-attack" in weapon.tags]

    def impact(self, swing: Swing) -> Impact:
        model, weapon = self.model, swing.weapon
        psi = self.band.psi_points if "force" in weapon.tags else 0
        is_rod = weapon.figures.get("strength") == "psi-points"
        strength = max(score(model, "S"), psi if is_rod else strength_of(weapon, model) + psi)
        strength += (
            int(sum(each.value for each in bonuses("melee_strength", model)))
            + HAMMERHAND_STRENGTH * self.has_hammerhand
        )
        figures = {"damage": self._damage(weapon)} | ({"save_modifier": -psi} if psi and not is_rod else {})
        subject = f"{self.band.unit.id}/{model.profile.name}/{weapon.name}/{len(swing.modifiers)}"
        return Impact(replace(weapon, figures=weapon.figures | figures), strength, subject=subject)

    def blow(self, swing: Swing, impact: Impact, victim: Model) -> Blow:
        model, band = self.model, self.band
        defence = 1 if self.enemy.cannot_defend(victim) else max(1, score(victim, "WS"))
        own = [
            *swing.modifiers,
            *targets.clumsiness(band.unit, model),
            *bonuses("hit_melee", model),
            *bonuses("enemy_hit_melee", victim),
        ]
        hit = targets.to_hit(
            targets.weapon_skill(score(model, "WS"), defence, self.rules), [*band.opening, *band.modifiers, *own]
        )
        if victim.profile.kind == "structure":
            hit = TargetNumber.automatic("To hit", "it cannot be missed")
        # A force weapon destroys the aura that it touches.
        aura = 0 if "force" in swing.weapon.tags else self.enemy.aura(victim)
        return impact.blow(self.form.ruled(impact.subject, hit), victim, aura, self.rules, self.form)

    def _damage(self, weapon: Entry) -> Figure:
        damage = weapon.figures.get("damage", 1)
        for dice in (
            item.entry.figures["melee_dice"] for item in self.model.gear if "melee_dice" in item.entry.figures
        ):
            damage = dice if damage == 1 else f"{damage}+{dice}"
        more = int(sum(each.value for each in bonuses("melee_damage", self.model)))
        return damage if not more else f"{damage}+{more}" if isinstance(damage, str) else damage + more

    def _worth(self, weapon: Entry) -> float:
        swing = Swing(weapon, 1)
        return float(self.blow(swing, self.impact(swing), self.enemy.models[0]).mean_damage())
