"""`gma odds rogue-trader`: a volley or a round of blows, from figures alone."""

from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import NOTHING, Harm, Varying, Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.distribution import Distribution
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary, weapons
from gm_assistant.games.rogue_trader.procedures import rolls
from gm_assistant.games.rogue_trader.procedures.aim import band_at
from gm_assistant.games.rogue_trader.procedures.blows import BARE_HANDS, TOOTH_AND_CLAW
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.weapons import has_effect, strength_dice
from gm_assistant.plugin.odds_question import Option, Question
from gm_assistant.rules import names, reasons
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation

MOST = 1000
MODIFIER = Option("modifier", int, "Any other modifier to hit.", default=0, low=-20, high=20)
TARGET = (
    Option("toughness", int, "The target's T.", required=True, low=1),
    Option("models", int, "How many models it has.", required=True, low=1, high=MOST),
    Option("wounds", int, "Each model's W.", default=1, low=1, high=100),
    Option("save", int, "The D6 score that its armour saves on. None if left out.", default=7, low=1, high=7),
    Option("move", int, "Its M, for weapons that are dodged.", default=4, high=100),
)


def shoot(
    rules: Rulebook,
    bs: int,
    weapon: str,
    inches: Fraction,
    shots: int,
    cover: str | None,
    modifier: int,
    ammo: str | None,
    **target: int,
) -> Distribution:
    gun = _gun(rules, weapon, ammo)
    band = band_at(inches, gun)
    if band is None or not bs:
        return NOTHING
    effects = Effects().using(gun).at(Situation(inches, Cover[(cover or "none").upper()]))
    hit = rolls.to_shoot(gun, bs, band, effects, rules, [Reason("", modifier)])
    impact = Impact(gun, int(gun.number("strength")), band, cover == "hard")
    return _removed(impact, hit, shots, "following-fire" in gun.tags, rules, **target)


def strike(
    rules: Rulebook,
    ws: int,
    vs_ws: int,
    strength: int,
    weapon: str | None,
    attacks: int,
    charging: bool,
    modifier: int,
    **target: int,
) -> Distribution:
    held = rules.find(weapon, ["weapon"], "weapon").forms()[0] if weapon else TOOTH_AND_CLAW
    if weapon and ("close-combat" not in held.tags or "improvised" in held.tags):
        held = BARE_HANDS
    effects, others = Effects().using(held).given({vocabulary.CHARGING: charging}), [Reason("", modifier)]
    if charging:
        others.append(reasons.modifier(rules["rule:Hand-to-hand combat"], "charging"))
    impact = Impact(held, max(strength, int(held.number("strength"))) + effects.total(vocabulary.MELEE_STRENGTH))
    impact = replace(impact, user=effects, is_melee=True)
    return _removed(impact, rolls.to_strike(ws, vs_ws, effects, rules, others), attacks, False, rules, **target)


def _gun(rules: Rulebook, name: str, ammo: str | None) -> Entry:
    gun = rules.find(name, ["weapon"], "weapon")
    if "launcher" in gun.tags:
        if not ammo:
            raise UserError(f"{gun.name} needs something to fire. Add --ammo, such as --ammo frag.")
        return weapons.loaded(gun, rules.find(ammo, ["weapon"], "grenade"))
    if "long" not in gun.figures:
        raise UserError(f"{gun.name} has no range. For hand-to-hand combat, use strike.")
    # A mode can also be asked for within the name, as in "crack missile".
    wanted = names.key(ammo or name)
    keys = {names.key(each.name): each for each in gun.modes}
    mode = next((keys[key] for key in keys if wanted.endswith(key) or (ammo and key.startswith(wanted))), None)
    if ammo and mode is None:
        raise names.unknown(f"mode of {gun.name}", ammo, (each.name for each in gun.modes))
    return gun.in_mode(mode) if mode else gun.forms()[0]


def _removed(
    impact: Impact, hit: TargetNumber, count: int, follows: bool, rules: Rulebook, **target: int
) -> Distribution:
    """`target` has the options of TARGET."""
    models, wounds = target["models"], target["wounds"]
    if impact.inflicts or not has_effect(impact.weapon):
        return NOTHING
    if count * models * wounds > MOST * MOST // 4:
        raise UserError("That is too large to work out exactly. Use fewer shots, models or wounds.")
    figures: dict[str, Figure] = {"T": target["toughness"], "W": wounds, "save": target["save"], "M": target["move"]}
    victim = Model("", Entry("creature", "Target", figures=figures))
    line = VictimLine(dict.fromkeys(map(str, range(models)), wounds))

    def volley(strength: int) -> Harm:
        blow = replace(impact, strength=strength).blow(hit, victim, rules, Form())
        return Volley(line, (Attack("", count, (blow,) * models, follows),))

    dice = strength_dice(impact.weapon)
    return (Varying("", dice, volley) if dice else volley(impact.strength)).odds()


QUESTIONS = (
    Question(
        "shoot",
        "The odds of the models that a volley removes.",
        (
            Option("bs", int, "The firers' BS.", required=True),
            Option("weapon", str, "Its name.", required=True),
            Option("range", Fraction, "In inches.", required=True, argument="inches"),
            Option("shots", int, "How many fire.", required=True, high=MOST),
            Option("cover", str, "The target's cover.", choices=("soft", "hard")),
            MODIFIER,
            Option("ammo", str, "A launcher's grenade, or a weapon's mode."),
            *TARGET,
        ),
        shoot,
    ),
    Question(
        "strike",
        "The odds of the models that hand-to-hand blows remove.",
        (
            Option("ws", int, "The attackers' WS.", required=True, low=1),
            Option("vs-ws", int, "The defenders' WS.", required=True, low=1),
            Option("strength", int, "The attackers' own S.", required=True, low=1),
            Option("weapon", str, "Its name. A plain blow if left out."),
            Option("attacks", int, "How many blows.", required=True, high=MOST),
            Option("charging", bool, "They charged."),
            MODIFIER,
            *TARGET,
        ),
        strike,
    ),
)
