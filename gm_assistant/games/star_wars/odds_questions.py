"""`gma odds star-wars`: a volley, from figures alone."""

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.games.star_wars.commands import Commanded
from gm_assistant.games.star_wars.procedures.blows import Striking, roll_of
from gm_assistant.plugin.odds_question import Option, Question
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


def shoot(
    rules: Rulebook,
    bs: int,
    shots: int,
    power: int,
    strength: int,
    save: int,
    models: int,
    damage: int,
    wounds: int,
    cover: bool,
    heroic: bool,
) -> Distribution:
    category = kinds.HEROES if heroic else kinds.TROOPS
    victim = Model("", Entry("unit", "Target", figures={"category": category, "strength": strength, "save": save}))
    weapon = Entry("weapon", "Weapon", figures={"power": power, "damage": damage})
    hit = roll_of("To hit", rules, [Reason("BS", bs), *[profile.bonus(rules["rule:Shooting"], "cover")] * cover])
    blow = Striking(weapon, False, Commanded(UnitState("", Unit("", "")), []), rules, Form()).blow(hit, victim)
    return Volley(
        VictimLine(dict.fromkeys(map(str, range(models)), wounds)), (Attack("", shots, (blow,) * models),)
    ).odds()


QUESTIONS = (
    Question(
        "shoot",
        "The odds of the models that a volley removes.",
        (
            Option("bs", int, "The firers' Blaster Skill.", required=True, low=-20, high=20),
            Option("shots", int, "How many dice in all.", required=True, high=300),
            Option("power", int, "The weapon's.", required=True, high=1000),
            Option("strength", int, "The target's.", required=True, high=1000),
            Option("save", int, "Its Armour Save, less the weapon's reduction.", required=True, low=-20, high=20),
            Option("models", int, "How many models it has.", required=True, low=1, high=100),
            Option("damage", int, "The weapon's hits.", default=1, low=1, high=100),
            Option("wounds", int, "Each model's hit points.", default=1, low=1, high=20),
            Option("cover", bool, "It is in cover."),
            Option("heroic", bool, "It has a Heroic Save."),
        ),
        shoot,
    ),
)
