"""What each model strikes with in hand-to-hand combat, and when."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.fight import Strike
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary, weapons
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.profile import is_psyker, score
from gm_assistant.games.rogue_trader.weapons import strength_of
from gm_assistant.rules.entry import Entry, Figure, exact
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

TWO_WEAPONS = "Two weapons"
USUAL_HANDS = 2
BARE_HANDS = Entry("weapon", "Improvised", tags=("user-strength", "improvised"))
TOOTH_AND_CLAW = Entry("weapon", "Natural weapons", tags=("user-strength",))


class MeleeSide(NamedTuple):
    """The part of a unit that is in the fight, and how it fights."""

    unit: UnitState
    models: list[Model]
    """With their statuses."""
    aura: int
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
    clouds: tuple[Entry, ...] = ()
    """Those that the fight is in."""
    is_flanked: bool = False
    spent: frozenset[str] = frozenset()
    """The models that can be hit in this fight, but strike in another."""

    def cannot_defend(self, model: Model) -> bool:
        return self.leaving or bool(model.effects.forbidden(vocabulary.FIGHTING))


class Swing(NamedTuple):
    """The blows that a model makes with one weapon."""

    weapon: Entry
    attacks: int
    modifiers: tuple[Reason, ...] = ()


class Striking(NamedTuple):
    """Like blows that are struck at the same moment."""

    order: tuple[bool, int, bool]
    """From the air or always first, then Initiative, then charging: the greatest goes first."""
    strike: Strike
    impact: Impact
    names: list[str]


def hand_weapons(model: Model) -> list[Entry]:
    usable = _usable(weapons.carried(model) + weapons.natural(model))
    return [each for each in usable if "extra-attack" not in each.tags and "attacks" not in each.figures]


def draws_on_its_user(weapon: Entry) -> bool:
    """A force rod has a store of its own."""
    return "force" in weapon.tags and weapon.figures.get("strength") != "psi-points"


def strikings(side: int, band: MeleeSide, enemy: MeleeSide, rules: Rulebook, form: Form) -> list[Striking]:
    """Models whose blows need the same scores at the same moment roll together."""
    joined: dict[object, Striking] = {}
    for each in _strikings(side, band, enemy, rules, form):
        alike = (each.order, each.strike.attack, each.strike.lost_at)
        if earlier := joined.get(alike):
            strike = replace(each.strike, strikers=earlier.strike.strikers + each.strike.strikers)
            joined[alike] = each._replace(strike=strike, names=earlier.names + each.names)
        else:
            joined[alike] = each
    return list(joined.values())


def _strikings(side: int, band: MeleeSide, enemy: MeleeSide, rules: Rulebook, form: Form) -> Iterator[Striking]:
    able = [(at, model) for at, model in enumerate(band.models) if score(model, "WS") and not band.cannot_defend(model)]
    able = [(at, model) for at, model in able if model.id not in band.spent]
    for _, alike in groupby(able, key=lambda each: (replace(each[1], id=""), band.unit.wounds_on(each[1]))):
        places, models = zip(*alike, strict=True)
        fighter = _Fighter(models[0], band, enemy, rules, form)
        for swing in fighter.swings():
            impact = fighter.impact(swing)
            blows = enemy.unit.for_each(enemy.models, partial(fighter.blow, swing, impact))
            attack = Attack(f"{band.unit.name}, {swing.weapon.name.lower()}", 0, blows)
            strike = _waning(Strike(side, places * swing.attacks, attack), models[0], swing, band)
            if strike.strikers:
                is_first = band.swooping or bool(models[0].effects.allowed(vocabulary.STRIKING_FIRST))
                order = (is_first, score(models[0], "I") + band.quickness, band.charged)
                yield Striking(order, strike, impact, [model.name for model in models])


def _waning(strike: Strike, model: Model, swing: Swing, band: MeleeSide) -> Strike:
    """For those whose wounds cost them attacks: both earlier wounds, and those of this round."""
    if (cost := model.effects.total(vocabulary.ATTACKS_LOST)) <= 0:
        return strike
    places, attacks = sorted(set(strike.strikers)), swing.attacks - cost * band.unit.wounds_on(model)
    starts = [0, *accumulate(victims.wounds_left(band.unit, band.models).values())]
    lost_at = (min(starts[at] + blow // cost + 1, starts[at + 1]) for blow in range(attacks) for at in places)
    return replace(strike, strikers=tuple(places) * attacks, lost_at=tuple(lost_at))


def _usable(arms: list[Entry]) -> list[Entry]:
    def harms(weapon: Entry) -> bool:
        has_strength = "user-strength" in weapon.tags or exact(weapon.figures.get("strength")) is not None
        is_plain = has_strength and "own-rules" not in weapon.tags
        return is_plain or "force" in weapon.tags or bool(weapons.inflicted(weapon))

    return [weapon for weapon in arms if "close-combat" in weapon.tags and harms(weapon)]


class _Fighter(NamedTuple):
    model: Model
    band: MeleeSide
    enemy: MeleeSide
    rules: Rulebook
    form: Form

    def swings(self) -> list[Swing]:
        model, rule = self.model, self.rules["rule:Hand-to-hand combat"]
        effects = model.effects.facing(self.enemy.models[0].effects)
        attacks = score(model, "A", effects)
        times = int(effects.changed(vocabulary.OTHER_ATTACKS, Breakdown((Reason("usual", 1),))).total)
        body = _usable(weapons.natural(model))
        hand, extra_hands = hand_weapons(model), model.effects.total(vocabulary.EXTRA_HANDS)
        if USUAL_HANDS + extra_hands <= 0:
            # The GM may still pick a weapon, such as one that is built in.
            hand = [each for each in hand if each in body or each.name == self.band.armament]
        if len(hand) > 1:
            # Only wounds win a round, so a weapon that does none is the last resort.
            chosen = self.band.armament
            hand.sort(key=lambda each: (each.name != chosen, bool(weapons.inflicted(each)), -self._worth(each)))
        listed = [Swing(each, int(average(each.figures["attacks"]))) for each in body if "attacks" in each.figures]
        both = modifier(rule, "two_weapons")
        if self.band.armament == TWO_WEAPONS and len(hand) > 1:
            main = [Swing(hand[0], attacks, (both,)), Swing(hand[1], attacks, (both, modifier(rule, "wrong_hand")))]
        elif hand:
            main = [Swing(hand[0], attacks)]
        elif listed:
            main = [each._replace(attacks=each.attacks * times) for each in listed]
        else:
            main = [Swing(TOOTH_AND_CLAW if model.effects.has("natural-weapons") else BARE_HANDS, attacks)]
        if self.enemy.leaving:
            return [main[0]._replace(attacks=1)]
        # The modes of one digital weapon are alternatives, so each gives a single blow.
        worn = (item for item in model.items("weapon") if "extra-attack" in item.entry.tags)
        digital = [Swing(max(item.entry.forms(), key=self._worth), item.count * times) for item in worn]
        spare = [Swing(each, times, (both,)) for each in hand[len(main) :][: max(extra_hands, 0)]]
        if any(each.name == self.band.armament for each in hand):
            spare = []
        elif spare:
            main[0] = main[0]._replace(modifiers=(both,))
        return main + spare + digital + [Swing(weapon, times) for weapon in body if "extra-attack" in weapon.tags]

    def impact(self, swing: Swing) -> Impact:
        model, weapon, band = self.model, swing.weapon, self.band
        facts = {vocabulary.CHARGING: band.charged, vocabulary.WOUNDED: band.unit.wounds_on(model)}
        facts[vocabulary.FROM_BEHIND] = self.enemy.is_flanked
        effects = model.effects.using(weapon).plus(*band.clouds).facing(self.enemy.models[0].effects).given(facts)
        psi = band.psi_points if "force" in weapon.tags and is_psyker(model) else 0
        is_rod = "force" in weapon.tags and not draws_on_its_user(weapon)
        strength = max(score(model, "S", effects), psi if is_rod else strength_of(weapon, model, effects) + psi)
        strength += effects.total(vocabulary.MELEE_STRENGTH)
        figures = {"damage": self._damage(weapon)} | ({"save_modifier": -psi} if psi and not is_rod else {})
        subject = f"{band.unit.id}/{model.profile.name}/{weapon.name}/{len(swing.modifiers)}"
        weapon = replace(weapon, figures=weapon.figures | figures)
        return Impact(weapon, strength, subject=subject, user=effects, is_melee=True)

    def blow(self, swing: Swing, impact: Impact, victim: Model) -> Blow:
        own, theirs = impact.user.facing(victim.effects), victim.effects.struck_by(swing.weapon).facing(impact.user)
        defence = 1 if self.enemy.cannot_defend(victim) else max(1, score(victim, "WS", theirs))
        others = self.band.opening + self.band.modifiers + swing.modifiers
        others += theirs.modifiers(vocabulary.ENEMY_HIT_MELEE)
        hit = rolls.to_strike(score(self.model, "WS", own), defence, own, self.rules, others)
        if (first := own.total(vocabulary.STRIKE_TEST)) and hit.checks:
            hit = replace(hit, checks=(Check(first), *hit.checks), remark=f"a {first} first, to strike at all")
        if victim.profile.kind == "structure" or own.allowed(vocabulary.SURE_BLOWS):
            hit = TargetNumber.automatic("To hit", "it cannot be missed")
        return impact.blow(self.form.ruled(impact.subject, hit), victim, self.rules, self.form, self.enemy.aura)

    def _damage(self, weapon: Entry) -> Figure:
        damage = weapon.figures.get("damage", 1)
        for dice in filter(None, (entry.figures.get("melee_dice") for entry in self.model.entries)):
            damage = dice if damage == 1 else f"{damage}+{dice}"
        return damage

    def _worth(self, weapon: Entry) -> float:
        swing = Swing(weapon, 1)
        return float(self.blow(swing, self.impact(swing), self.enemy.models[0]).mean_damage())
