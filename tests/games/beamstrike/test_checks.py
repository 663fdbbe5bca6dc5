"""Each case is a roster that one check objects to, and a near one that none does."""

import pytest

from gm_assistant.forces.pricing import problems_of
from gm_assistant.forces.roster import Roster
from tests.games.beamstrike.rosters import ROLLED, ruled
from tests.support import model, unit

HERO = "Hero LA: " + ", ".join(ROLLED)
LEADER = HERO + ", Leadership"
FIVE = "5 Regular LA"
MECHA = "Medium mecha: Limbed"


def row(game, text):
    """Reads "3 Elite LA post=Crew: Sword, Targeter"."""
    head, _, gear = text.partition(": ")
    words = head.split()
    settings = dict(word.split("=") for word in words if "=" in word)
    count = int(words.pop(0)) if words[0].isdigit() else 1
    profile = " ".join(word for word in words if "=" not in word)
    more = {key: int(value) if value.isdigit() else value for key, value in settings.items()}
    return model(game, profile, *filter(None, gear.split(", ")), count=count, **more)


def unit_of(game, text):
    return unit(*(row(game, each) for each in text.split(" + ")))


def of_army(game, units, limit=0):
    roster = Roster("", game.id, tuple(unit_of(game, text) for text in units), limit)
    return [problem.text for problem in problems_of(roster, game)]


def of_unit(game, text):
    return [problem.text for problem in game.problems(unit_of(game, text))]


def of_model(game, text):
    subject = row(game, text)
    found = problems_of(Roster("", game.id, (unit(subject),)), game)
    return [problem.text for problem in found if problem.key.startswith(subject.id)]


FIGURES = [
    ("Civilian FI: Medic", "Civilian FI", "Civilian training allows 0 skills, not 1"),
    ("Regular FI: Medic, Scout", "Regular FI: Medic", "allows 1 skill, not 2"),
    ("Veteran FI: Medic, Scout", "Veteran FI: Scout", "allows 1 skill, not 2"),
    ("Elite FI: Medic, Scout, Gunner", "Elite FI: Medic, Scout", "allows 2 skills, not 3"),
    ("Regular LA: 2 x Laser rifle", "Regular LA: Laser rifle, 2 x Laser pistol, Sword", "room for 2"),
    ("Regular LA: 4 x Laser pistol", "Regular LA: 3 x Laser pistol", "room for 2"),
    ("Regular UA: Laser rifle, 2 x Sword", "Regular UA: 2 x Sword", "room for 2"),
    ("Regular AD: 4 x Laser rifle, Laser pistol", "Regular AD: 3 x Laser rifle, Laser pistol", "room for 5"),
    (f"{HERO}, Laser rifle, 3 x Sword", f"{HERO}, Laser rifle, 2 x Sword", "room for 2"),
    ("Regular UA: Targeter, Digimedic", "Regular FI: 2 x Targeter, Digimedic", "1 piece of equipment, not 2"),
    ("Security robot: 2 x Heavy laser", "Security robot: Heavy laser, Laser pistol", "room for 2"),
    ("Regular LA: Laser rifle, Specialised grenades", "Regular LA: Bazooka, Specialised grenades", "room for 2"),
    ("Regular PA: Gunner, HMG, 2 x Autocannon", "Regular AD: 4 x Machine gun", "two arm packs"),
    ("Regular AD: Gunner, HMG, 3 x Machine gun", "Regular AD: Gunner, HMG, 3 x Laser rifle", "two arm packs"),
    ("Regular LA: Plasma gun", "Regular PA: Plasma gun", "for PA and AD only"),
    ("Civilian PA", "Civilian LA", "cannot wear PA or AD"),
    ("Civilian UA: Laser rifle", "Civilian UA: Long rifle, Laser pistol", "not usual for civilians"),
    ("Regular UA: Jet pack", "Regular FI: Jet pack", "a jet pack is not for"),
    ("Civilian FI: Jet pack", "Regular AD: Jet pack", "a jet pack is not for"),
    ("Elite FI: Sniper laser", "Elite FI: Sniper laser, Sniper", "needs the Sniper skill"),
    ("Elite FI: Heavy sniper rifle", "Elite FI: Gauss rifle", "needs the Sniper skill"),
    ("Elite FI: Infantry grenades, Support grenades", "Elite FI: Support grenades", "one type of grenade pack"),
    ("Elite FI: Riot gun", "Elite FI: Riot gun, Infantry grenades", "needs a grenade pack"),
    ("Elite FI: Grenade launcher", "Elite FI: Missile launcher", "needs a grenade pack"),
    ("Elite FI: Cartridge pistol", "Elite FI: Pulse rifle", "needs a grenade pack"),
    ("Elite FI: Demolition pack", "Elite FI: Demolition pack, Sapper, Laser rifle", "without the Sapper skill"),
    ("Elite FI: Laser cannon", "Elite FI: Laser cannon, Gunner", "without the Gunner skill"),
    ("Elite FI: Railgun", "Elite FI: Machine gun", "is a tank gun"),
    ("Elite FI: Imperial, Warhammer, Laser rifle", "Elite FI: Power axe, Laser rifle", "room for 2"),
    ("Elite FI: Warsword, Crimson Rebel", "Elite FI: Warsword, Imperial", "needs the trait Imperial"),
    ("Elite FI: Advanced force sword", "Elite FI: Advanced force sword, Spug", "Ferrapur, Centaling or Spug"),
    ("Elite FI: Multiblades, Pirate", "Elite FI: Multiblades, Pirate, Swordsman", "needs the Swordsman skill"),
    ("Elite FI: Light sword, Swordsman", "Elite FI: Light sword, Swordsman, 10,000 Year War", "10,000 Year War"),
    ("Veteran FI: Light sword, Swordsman, 10,000 Year War", "Veteran FI: Power sword", "an Elite or Hero"),
    ("Elite FI: Kra'vak gauss rifle", "Elite FI: Kra'vak gauss rifle, Battle rage", "needs the trait Kra'vak"),
    ("Elite FI: Kra'vak, Enraged", "Elite FI: Kra'vak, Pirate", "one species"),
    ("Elite LA: Segregation era", "Elite FI: Segregation era", "for FI only"),
    ("Elite FI: Fanatic", "Elite FI: Fanatic, Crimson Rebel", "Fanatic is meant for"),
    ("Hero LA: Marksman (rolled), Fortune", HERO, "3 free rolled abilities, not 1"),
    (f"{HERO}, Dodge (rolled)", f"{HERO}, Dodge", "3 free rolled abilities, not 4"),
    (f"{HERO}, Marksman", f"{HERO}, Sharpshooter", "Marksman can be had only once"),
    (f"{HERO}, Medic, Scout, Dodge, Gunner", f"{HERO}, Medic, Scout, Dodge, Accuracy", "may have 6 abilities"),
    (f"{HERO}, 4 x Accuracy", f"{HERO}, 3 x Accuracy", "bought 3 times"),
    (f"{HERO}, Intuitive", HERO.replace("Agile", "Intuitive"), "rolled, but not bought"),
    ("Elite LA: Marksman", f"{HERO}, Fanatic", "only a hero may have Marksman"),
    (HERO.replace("Hero LA", "Scout pod training=Hero"), "Scout pod training=Elite", "cannot be a hero"),
    ("Medical droid: Energy shield", "Scout pod: Energy shield", "an android cannot have a shield"),
    ("Elite LA: Energy shield, Null shield", "Elite LA: Null shield", "one shield"),
    ("Elite LA: Multi-shield", "APC: Hover, Multi-shield", "needs a vehicle"),
    ("Robo-support: 3 x Machine gun", "Robo-support: 2 x Machine gun", "2 squad support weapons at most"),
]
MACHINES = [
    ("LT: Grav, 40mm gun, Targeter", "LT: Grav, 40mm gun, Machine gun, Targeter", "cannot be fitted to a tank gun"),
    ("Standing turret: 4 x Laser rifle", "Standing turret: 3 x Laser cannon", "3 weapons at most"),
    ("Standing turret: ATGW", "Standing turret: PATGW", "cannot mount a tank gun"),
    ("Standing turret: Bazooka", "Standing turret: Bazooka, Support grenades", "needs a grenade pack"),
    ("Standing turret: Hover", "Standing turret: Energy shield", "needs a vehicle"),
    ("Scout car: Hover, AI-turret, 4 x MG", "Scout car: Hover, AI-turret, 3 x MG", "1 auxiliary space, and uses 2"),
    ("Artillery turret: 120mm gun", "Artillery turret: 100mm gun", "size 3, not 4"),
    ("Tripod gun: 2 x 40mm gun", "Tripod gun: ATGW", "1 weapon at most"),
    ("Tripod gun: Laser rifle", "Tripod gun: Railgun", "only a tank gun"),
    ("Robo-Artillery: 5 x HMG", "Robo-Artillery: 4 x HMG", "up to 4 heavy weapons"),
    ("Robo-Artillery: 75mm gun, HMG", "Robo-Artillery: ATGW", "one tank gun"),
    ("Robo-Artillery: Large railgun", "Robo-Artillery: 100mm gun", "size 3, not 4"),
    ("Robo-Artillery training=Hero", "Robo-Artillery training=Elite", "cannot be a hero"),
    ("Heavy tank: Hover", "Medium tank: Hover", "one locomotion: tracked or grav"),
    ("Heavy tank", "Razor jetcopter", "one locomotion"),
    ("APC: Hover, 40mm gun", "APC: Hover, Laser cannon", "no room for a main gun"),
    ("HT: Grav, 120mm gun", "HT: Grav, 100mm gun", "size 3, not 4"),
    ("HT: Grav, 4 x 40mm gun, Gun link", "HT: Grav, 3 x 40mm gun, Gun link", "size 3, not 4"),
    ("HT: Grav, 75mm gun, 40mm gun", "HT: Grav, 75mm gun, 40mm gun, Gun link", "need a gun linkage"),
    ("HT: Grav, 2 x 40mm gun", "HT: Grav, 2 x 40mm gun, Turret mechanism", "need a gun linkage"),
    ("HM: Heavy limbed, 3 x 40mm gun", "HM: Heavy limbed, 2 x 40mm gun", "need a gun linkage"),
    ("APC: Hover, Turret mechanism", "SC: Hover, Turret mechanism", "a hull with gun space"),
    ("LT: Grav, 4 x MG", "LT: Grav, 3 x MG, ECM, Energy shield", "3 auxiliary spaces, and uses 4"),
    ("LT: Grav, 3 x MG, ES, PS", "LT: Grav, 2 x MG, Pintle mount, ES, PS", "and uses 4"),
    ("Troop transport: 3 x MG", "Troop transport: 2 x MG", "2 auxiliary spaces"),
    ("LT: Grav, Mecha jet pack", f"{MECHA}, Mecha jet pack", "needs a mecha"),
    (f"{MECHA}, Mecha blades", f"{MECHA}, Mecha blades, Mecha melee capability", "needs Mecha melee capability"),
    ("Hover scout car: Sensor array", "Light scout car: Sensor array", "class 2 or more"),
    ("LT: Grav, Leadership", "Robo-Artillery: Fanatic", "needs a figure on foot"),
    ("LT: Grav, Jet pack", "LT: Grav, Laser painter", "needs a figure on foot"),
    ("LT hull=6: Grav", "LT training=Elite: Grav", "no price for changing its hull"),
    ("Trike: 3 x Auto-gyrobolter", "Command trike: 2 x MG", "2 weapons at most, not 3"),
    ("Skimmer scout: MG, Flamer", "Skimmer scout: AI-turret, MG, Flamer", "one type of infantry or support weapon"),
    ("Motorbike: MG", "Motorbike: Laser rifle", "one type of infantry weapon"),
    ("Zandrine: Vulcan, Railgun", "Zandrine: Vulcan, Sun cannon, Smoke generator", "size 2, not 6"),
    ("VIP morale=21", "VIP morale=20", "worth 5 to 20"),
    ("Hover truck morale=4", "Hover truck morale=5", "worth 5 to 20"),
]
UNITS = [
    (f"{FIVE} + 2 Elite LA: Leadership", f"{FIVE} + Elite LA: Leadership", "one figure with Leadership, not 2"),
    ("2 Regular LA", "3 Regular LA", "usually 3 to 8"),
    ("9 Regular LA", f"8 Regular LA + {HERO}", "usually 3 to 8"),
    ("9 Regular LA + Medical droid", "Medical droid", "usually 3 to 8"),
    ("Elite FI: Medic", "Elite FI: Sniper", "usually 3 to 8"),
    ("Tripod gun + Regular FI: Gunner", "Tripod gun + 2 Tripod crewman: Gunner", "a crew of 2"),
    ("Tripod gun + 2 Regular FI", "Tripod gun + Regular FI + Regular FI: Gunner", "without a Gunner"),
    ("APC: Hover + 7 Elite PA post=Passenger", "APC: Hover + 6 Elite PA post=Passenger", "it has room for 12"),
    ("APC: Hover + 4 Elite AD post=Passenger", "APC: Hover + 3 Elite AD post=Passenger", "it has room for 12"),
    ("APC: Hover, Command array + Elite FI post=Passenger", "APC: Hover, Command array", "it has room for 0"),
    (
        "APC: Hover, Sensor array + 5 Elite LA post=Passenger",
        "APC: Hover, Sensor array + 6 Elite FI post=Passenger",
        "it has room for 6",
    ),
    (f"{FIVE} + Elite LA post=Reinforcement", f"{FIVE} post=Reinforcement", "whole"),
    (f"APC post=Reinforcement: Hover + {FIVE} post=Passenger", f"APC: Hover + {FIVE} post=Passenger", "whole"),
]
ARMIES = [
    (["4 Elite FI: Sniper"], ["3 Elite FI: Sniper"], "3 snipers, not 4"),
    (["3 Elite FI: Medic", "Medical droid: Medic"], ["3 Elite FI: Medic"], "3 medics, not 4"),
    ([f"{FIVE}: Scout"] * 3, [f"{FIVE}: Scout"] * 2, "2 scout squads, not 3"),
    (["Fire support module", FIVE], ["Fire support module", f"{FIVE}: Laser painter"], "laser painter"),
    (
        ["Fire support module", "Sentry robot: Laser painter"],
        ["Fire support module", "Scout pod: Laser painter"],
        "who may call it",
    ),
    (["Gladius", FIVE, "4 Regular LA"], ["Gladius", FIVE, FIVE], "vehicles need 2,"),
    (["3 Police APC", FIVE], ["2 Police APC", FIVE], "vehicles need 1½,"),
    ([f"{FIVE} post=Reinforcement"], [FIVE], "the players' agreement"),
]


@pytest.mark.parametrize(("wrong", "right", "words"), FIGURES + MACHINES)
def test_one_figure_or_machine(game, wrong, right, words):
    [text] = of_model(game, wrong)

    assert words in text
    assert of_model(game, right) == []


@pytest.mark.parametrize(("wrong", "right", "words"), UNITS)
def test_a_unit(game, wrong, right, words):
    [text] = of_unit(game, wrong)

    assert words in text
    assert of_unit(game, right) == []


@pytest.mark.parametrize(("wrong", "right", "words"), ARMIES)
def test_an_army(game, wrong, right, words):
    [text] = of_army(game, [LEADER, *wrong])

    assert words in text
    assert of_army(game, [LEADER, *right]) == []


def test_an_army_needs_a_leader_and_may_have_any_number_of_heroes(game):
    assert of_army(game, [HERO]) == ["An army needs at least one figure with Leadership."]
    assert of_army(game, [LEADER] * 9) == of_army(game, []) == []


def test_the_points_limit(game):
    assert of_army(game, [LEADER], limit=35) == ["The roster is 1 over its limit of 35 points."]
    assert of_army(game, [LEADER], limit=36) == []


@pytest.mark.parametrize(("armour", "most"), [("FI", 12), ("LA", 9), ("PA", 6), ("AD", 4)])
def test_the_books_example_of_a_full_apc_needs_a_ruling_for_its_fourth_dreadnought(game, armour, most):
    def is_too_full(count):
        found = of_unit(
            ruled(game, "Dreadnoughts as passengers"), f"APC: Hover + {count} Elite {armour} post=Passenger"
        )
        return any("it has room for" in text for text in found)

    assert (is_too_full(most), is_too_full(most + 1)) == (False, True)
