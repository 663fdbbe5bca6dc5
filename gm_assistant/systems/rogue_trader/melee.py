"""One round of hand-to-hand combat between two units."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.calculation import Calculation, Form, Strip
from gm_assistant.combat.fight import Attack, Fight, Line
from gm_assistant.forces.roster import Model
from gm_assistant.play.state import UnitState
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader import targets, weapons
from gm_assistant.systems.rogue_trader.profile import bonuses, score
from gm_assistant.systems.rogue_trader.turn import FRENZIED, ROUTING
from gm_assistant.wording import counted

SITUATIONS = {
    "charging": "Charged in",
    "following_up": "Following up",
    "uphill": "Uphill",
    "over_obstacle": "Over a wall",
}
BEST_WEAPON, TWO_WEAPONS = "Best weapon", "Two weapons"
BARE_HANDS = Entry("weapon", "Improvised", tags=("user-strength", "improvised"))
TOOTH_AND_CLAW = Entry("weapon", "Natural weapons", tags=("user-strength",))


class Band(NamedTuple):
    """The part of a unit that is in the fight."""

    unit: UnitState
    models: list[Model]
    armament: str
    modifiers: list[Reason]
    charged: bool


class Swing(NamedTuple):
    weapon: Entry
    attacks: int
    modifiers: tuple[Reason, ...] = ()


class Striking(NamedTuple):
    initiative: tuple[int, bool]
    attack: Attack
    weapon: Entry
    names: list[str]


def melee(rules: Rulebook, first: UnitState, second: UnitState, form: Form) -> Calculation:
    rule = rules["rule:Hand-to-hand combat"]
    bands = _band(first, rule, form), _band(second, rule, form)
    strikings = _joined([each for side in (0, 1) for each in _strikings(side, bands[side], bands[1 - side], rules)])
    strikings.sort(key=lambda each: each.initiative, reverse=True)
    beats = [list(beat) for _, beat in groupby(strikings, key=lambda each: each.initiative)]
    one, other = (Line(band.unit.id, targets.wounds_left(band.unit, band.models)) for band in bands)
    return Calculation(
        tuple(form.inputs),
        {line.unit: line.wounds_left for line in (one, other)},
        strips=tuple(_strip(place, each, bands) for place, beat in enumerate(beats, 1) for each in beat),
        notes=tuple(
            f"{band.unit.name} is routing: WS 1, and no blows." for band in bands if ROUTING in band.unit.statuses
        ),
        resolver=Fight((one, other), tuple(tuple(each.attack for each in beat) for beat in beats)),
    )


def _band(unit: UnitState, rule: Entry, form: Form) -> Band:
    prefix, models = f"{unit.id}/", unit.falling_order()
    form.new_row()
    fighting = form.count(prefix + "fighting", unit.name, len(models), 1, len(models))
    carried = [_hand_weapons(model) for model in models]
    options = [BEST_WEAPON, *dict.fromkeys(weapon.name for hand in carried for weapon in hand)]
    options += [TWO_WEAPONS] if any(len(hand) > 1 for hand in carried) else []
    armament = options[form.choice(prefix + "weapon", "Weapon", options)]
    modifiers = [targets.other_modifier(form, prefix)]
    form.new_row()
    modifiers += targets.toggles(form, rule, SITUATIONS, prefix)
    modifiers += [targets.modifier(rule, "frenzied")] if FRENZIED in unit.statuses else []
    return Band(unit, models[:fighting], armament, modifiers, bool(form.setting(prefix + "charging", 0, 0, 1)))


def _usable(model: Model) -> list[Entry]:
    arms = weapons.carried(model) + weapons.natural(model)
    return [weapon for weapon in arms if "close-combat" in weapon.tags and targets.has_plain_effect(weapon)]


def _hand_weapons(model: Model) -> list[Entry]:
    return [
        weapon for weapon in _usable(model) if "extra-attack" not in weapon.tags and "attacks" not in weapon.figures
    ]


def _swings(model: Model, band: Band, enemy: Band, rules: Rulebook) -> list[Swing]:
    rule, attacks = rules["rule:Hand-to-hand combat"], score(model, "A")

    def expected_damage(weapon: Entry) -> Fraction:
        blow = _blow(model, Swing(weapon, 1), band, enemy, enemy.models[0], rules)
        return sum(blow.harm(1).values(), Fraction(0)) * average(blow.damage)

    hand = sorted(_hand_weapons(model), key=lambda weapon: (weapon.name != band.armament, -expected_damage(weapon)))
    listed = [
        Swing(weapon, int(average(weapon.figures["attacks"])))
        for weapon in _usable(model)
        if "attacks" in weapon.figures
    ]
    # The modes of one digital weapon are alternatives, so each such item gives a single blow.
    extras = {
        weapon.name.partition(" (")[0]: weapon for weapon in reversed(_usable(model)) if "extra-attack" in weapon.tags
    }
    if band.armament == TWO_WEAPONS and len(hand) > 1:
        both = targets.modifier(rule, "two_weapons")
        main = [Swing(hand[0], attacks, (both,)), Swing(hand[1], attacks, (both, targets.modifier(rule, "wrong_hand")))]
    elif hand:
        main = [Swing(hand[0], attacks)]
    elif listed:
        main = listed
    elif "natural-weapons" in model.profile.tags:
        main = [Swing(TOOTH_AND_CLAW, attacks)]
    else:
        main = [Swing(BARE_HANDS, attacks, (targets.modifier(rule, "improvised"),))]
    return main + [Swing(weapon, 1) for weapon in extras.values()]


def _blow(model: Model, swing: Swing, band: Band, enemy: Band, victim: Model, rules: Rulebook) -> Blow:
    skill, defence = score(model, "WS"), 1 if ROUTING in enemy.unit.statuses else max(1, score(victim, "WS"))
    base = targets.looked_up(f"WS {skill} against {defence}", rules["rule:Hand-to-hand combat"], skill, defence)
    own = [*swing.modifiers, *bonuses("hit_melee", model), *bonuses("enemy_hit_melee", victim)]
    strength = max(score(model, "S"), targets.weapon_strength(swing.weapon, model))
    strength += int(sum(reason.value for reason in bonuses("melee_strength", model)))
    return targets.blow(targets.to_hit(base, [*band.modifiers, *own]), strength, swing.weapon, victim, rules)


def _strikings(side: int, band: Band, enemy: Band, rules: Rulebook) -> Iterator[Striking]:
    if ROUTING in band.unit.statuses:
        return
    for _, alike in groupby(enumerate(band.models), key=lambda each: replace(each[1], id="")):
        places, models = zip(*alike, strict=True)
        for swing in _swings(models[0], band, enemy, rules) if score(models[0], "WS") else ():
            blows = tuple(_blow(models[0], swing, band, enemy, victim, rules) for victim in enemy.models)
            attack = Attack(f"{band.unit.name}, {swing.weapon.name.lower()}", side, places * swing.attacks, blows)
            if attack.strikers:
                yield Striking(
                    (score(models[0], "I"), band.charged), attack, swing.weapon, [each.name for each in models]
                )


def _joined(strikings: list[Striking]) -> list[Striking]:
    """Models whose blows need the same scores at the same moment roll together."""
    joined: dict[object, Striking] = {}
    for each in strikings:
        alike = (each.initiative, replace(each.attack, strikers=()))
        if earlier := joined.get(alike):
            attack = replace(each.attack, strikers=earlier.attack.strikers + each.attack.strikers)
            joined[alike] = each._replace(attack=attack, names=earlier.names + each.names)
        else:
            joined[alike] = each
    return list(joined.values())


def _strip(place: int, striking: Striking, bands: tuple[Band, Band]) -> Strip:
    attack = striking.attack
    who = striking.names[0] if len(striking.names) == 1 and striking.names[0] else bands[attack.side].unit.name
    blows = counted(len(attack.strikers), "blow")
    heading = f"{place}. {who} · I {striking.initiative[0]} · {blows} · {striking.weapon.name}"
    return targets.strip(heading, striking.weapon, attack.blows[0], attack.blows[0].hit)
