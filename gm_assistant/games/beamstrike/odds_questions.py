"""`gma odds beamstrike`: a volley or a melee, from figures alone."""

from fractions import Fraction

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.dice.distribution import Distribution
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import equipped
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.games.beamstrike import weapons
from gm_assistant.games.beamstrike.procedures.aim import Aim, Firer, rolled
from gm_assistant.games.beamstrike.procedures.attack import blast_roll
from gm_assistant.games.beamstrike.procedures.casualties import Fire, Peril, Salvo
from gm_assistant.games.beamstrike.procedures.damage import Hit
from gm_assistant.games.beamstrike.procedures.fighters import Bout, Fighter
from gm_assistant.plugin.odds_question import Option, Question
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover

COVERS = ("soft", "hard", "reinforced")
MOST = 300


def shoot(
    rules: Rulebook,
    training: str,
    weapon: str,
    inches: Fraction,
    shots: int,
    targeter: bool,
    cover: str | None,
    modifier: int,
    ammo: str | None,
    armour: str,
    models: int,
) -> Distribution:
    """The weapon is deployed, and in a gunner's hands. A blast covers only the figure that it is aimed at."""
    gun, level = rules.find(weapon, ["weapon"], "weapon"), rules.find(training, ["training"], "training")
    gear = [gun, rules["skill:gunner"], rules["equipment:targeter"]] if targeter else [gun, rules["skill:gunner"]]
    firer = equipped(Model("", Entry("troop", "Firer", figures={"training": level.id or level.name})), *map(Item, gear))
    suit = rules.find(armour, ["armour"], "armour")
    victim = Model("", Entry("troop", "Target", figures={"armour": suit.id or suit.name}))
    form, nobody = _form(gun, ammo, firer, rules), UnitState("", Unit("", ""))
    depth = Cover[(cover or "none").upper()]
    shot = Aim(nobody, nobody, rules, modifiers=(Reason("", modifier),)).shot(Firer(firer, form), victim)
    reaches = blast_roll(depth, shot.own, rules, Form()) if "blast" in form.figures else None
    peril = Peril.of(rolled(shot.to_hit(inches, depth), rules), Hit(form, nobody, victim, rules, shot.own), reaches)
    return Fire(nobody, [victim] * models, (Salvo("", shots, (peril,) * models),)).killed()


def _form(gun: Entry, ammo: str | None, firer: Model, rules: Rulebook) -> Entry:
    forms = weapons.forms(gun, firer, rules)
    wanted = names.key(ammo or "")
    if wanted and (mode := next((each for each in forms if wanted in names.key(each.name[len(gun.name) :])), None)):
        return mode
    launchers = [each for each in gun.forms() if "launcher" in each.tags]
    if ammo and launchers:
        munition = rules.find(ammo, ["munition"], "grenade or missile")
        if "missile" in munition.tags and munition not in map(rules.get, gun.see):
            raise UserError(f"{gun.name} fires grenades, not missiles.")
        return weapons.loaded(launchers[0], munition)
    if ammo and not gun.modes:
        raise UserError(f"{gun.name} has no modes or rounds to choose from. Leave out --ammo.")
    if ammo:
        raise names.unknown(f"mode of {gun.name}", ammo, (each.name for each in gun.modes))
    if not forms:
        raise UserError(f"{gun.name} needs something to fire. Add --ammo, such as --ammo “HE grenade”.")
    return forms[0]


def melee(_rules: Rulebook, attacker: int, defender: int) -> Distribution:
    return Distribution.of_tries([Bout((Fighter("", (attacker,)),), Fighter("", (defender,))).defender_killed()])


QUESTIONS = (
    Question(
        "shoot",
        "The odds of the figures that aimed shots kill.",
        (
            Option("training", str, "The firers', such as elite.", required=True),
            Option("weapon", str, "Its name.", required=True),
            Option("range", Fraction, "In inches.", required=True, argument="inches"),
            Option("shots", int, "How many shots in all.", required=True, high=MOST),
            Option("targeter", bool, "They have targeters."),
            Option("cover", str, "The target's cover.", choices=COVERS),
            Option("modifier", int, "Any other modifier to hit.", default=0, low=-20, high=20),
            Option("ammo", str, "A launcher's round, or a weapon's mode."),
            Option("armour", str, "The target's: UA, FI, LA, PA or AD.", required=True),
            Option("models", int, "How many figures it has.", required=True, low=1, high=MOST),
        ),
        shoot,
    ),
    Question(
        "melee",
        "The odds that one attacker kills one defender.",
        tuple(
            Option(side, int, f"The {side}'s total modifier.", required=True, low=-50, high=50)
            for side in ("attacker", "defender")
        ),
        melee,
    ),
)
