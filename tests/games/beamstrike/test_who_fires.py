"""Who may fire what, together or at all, and with whose skill."""

from fractions import Fraction

import pytest

from gm_assistant.battle.events import Placed
from gm_assistant.battle.turn import SET_UP
from gm_assistant.games.beamstrike import weapons
from gm_assistant.games.beamstrike.statuses import DEPLOYED
from gm_assistant.rules.situation import Situation
from tests.battles import battle, go_to, words
from tests.games.beamstrike.firing_range import by_brute_force, fire, kills, reread, row, shown, squad, to_hit
from tests.support import calculate, chances, every_roll, fielded, model, rolled, unit, unit_named


@pytest.fixture
def trooper(game):
    return squad(game, "Regular LA")


def salvos(calculation):
    return [(each.name, each.shots) for each in calculation.resolver.salvos] if calculation.resolver else []


@pytest.mark.parametrize(
    ("weapon", "scores"),
    [
        ("Auto-laser", {"to 3″": "4+"}),
        ("Assault rifle", {"to 4″": "5+"}),
        ("SMG", {"to 3″": "4+"}),
        ("Machine gun", {"to 4″": "5+", "to 6″": "6+"}),
    ],
)
def test_a_cone_uses_only_the_bands_that_it_reaches(game, trooper, weapon, scores):
    assert row(calculate(game, "Template", squad(game, "Regular LA", weapon), trooper)) == scores


@pytest.mark.parametrize(("gear", "needed"), [("Flamethrower", ["6+", "3+"]), ("Infantry grenade pack", ["9+", "6+"])])
def test_each_firer_of_a_template_has_its_own_skill(game, trooper, gear, needed):
    firers = fielded(model(game, "Regular LA", gear, count=2), model(game, "Elite LA", gear))
    both = calculate(game, "Template", firers, trooper, templates_1=1, other=-2)

    assert [shown(both, strip)["To hit"] for strip in (0, 1)] == needed
    assert chances(both) == by_brute_force(both)


def test_smoke_and_a_snipers_cover_count_against_a_blast(game, trooper):
    thrower = squad(game, "Regular LA", "Infantry grenade pack")
    sniper = squad(game, "Regular LA", "Sniper", statuses={DEPLOYED: SET_UP})
    for procedure, units in (("Template", [thrower]), ("Automatic hit", [])):
        blasts = [
            calculate(game, procedure, *units, victim, in_smoke=smoke)
            for victim, smoke in ((trooper, 1), (sniper, 0), (sniper, 1))
        ]
        assert [shown(each)["Blast reaches"] for each in blasts] == ["3+", "3+", "5+"]


@pytest.mark.parametrize(
    ("firer", "choice", "fired"),
    [
        (("Elite AD", "2 x Machine gun", "Heavy gyro gun", "AM beamer"), "Machine gun", [("Machine gun", 4)]),
        (
            ("Elite AD", "2 x Machine gun", "Heavy gyro gun", "AM beamer"),
            "Heavy gyro gun",
            [("Heavy gyro gun", 1), ("AM beamer", 1)],
        ),
        (("Hero LA", "Laser rifle", "2 x Laser pistol"), "Laser pistol", [("Laser pistol", 2)]),
        (
            ("Hero LA", "Laser rifle", "Laser pistol", "Blast pistol"),
            "Blast pistol",
            [("Blast pistol", 1), ("Laser pistol", 1)],
        ),
        (("Elite LA", "Laser rifle", "2 x Laser pistol"), "Laser pistol", [("Laser pistol", 1)]),
        (("Robo-Scout", "Laser rifle", "Laser pistol"), "Laser rifle", [("Laser rifle", 1)]),
        (("Robo-support", "2 x Heavy gyro gun"), "Heavy gyro gun", [("Heavy gyro gun", 2)]),
    ],
)
def test_weapon_use_fires_one_arm_or_a_heros_two_pistols(game, trooper, firer, choice, fired):
    assert salvos(calculate(game, "Shooting", squad(game, *firer), trooper, weapon_0=choice)) == fired


@pytest.mark.parametrize("firer", [("Hero LA", "Flamethrower", "Quick fire"), ("Regular PA", "2 x Flamethrower")])
def test_quick_fire_and_an_arm_pack_add_templates_too(game, trooper, firer):
    assert salvos(calculate(game, "Template", squad(game, *firer), trooper)) == [("Flamethrower", 2)]


@pytest.mark.parametrize(("procedure", "gun"), [("Shooting", "Railgun"), ("Template", "Beam cannon")])
def test_a_tripod_gun_needs_two_crew_who_fire_nothing_else(game, trooper, procedure, gun):
    def shot(crew):
        crewmen = model(game, "Tripod crewman", "Gunner", "Laser pistol", count=crew)
        return calculate(game, procedure, fielded(model(game, "Tripod gun", gun), crewmen), trooper)

    assert salvos(shot(2)) == [(gun, 1)]
    assert gun not in dict(salvos(shot(1)))
    assert "Tripod gun needs a crew of 2 in its unit to fire." in shot(1).notes


def test_passengers_hold_their_fire_unless_a_ruling_lets_them(game, trooper):
    apc = fielded(
        model(game, "APC", "Machine gun"), model(game, "Regular LA", "Laser rifle", count=3, post="Passenger")
    )

    assert salvos(calculate(game, "Shooting", apc, trooper)) == [("Machine gun", 2)]
    assert ("Laser rifle", 3) in salvos(calculate(reread(game, "Fire by passengers"), "Shooting", apc, trooper))


def test_a_missile_launcher_fires_grenades_only_from_a_specialised_pack(game):
    def names(pack):
        return [
            each.name for each in weapons.everything(model(game, "Regular LA", "Missile launcher", pack), game.rules)
        ]

    assert names("Infantry grenade pack")[2:] == ["Thrown: HE grenade", "Thrown: Smoke grenade"]
    assert "Missile launcher: Limpet grenade" in names("Specialised grenade pack")


@pytest.mark.parametrize(
    ("firer", "settings", "needed"),
    [
        (("Regular LA", "Targeter"), {}, "No"),
        (("Regular LA", "Support targeter"), {"deployed": 0}, "No"),
        (("Regular LA", "Support targeter"), {}, "8+"),
        (("APC",), {}, "No"),
        (("APC", "Sensor array"), {}, "10+"),
        (("APC", "Command array"), {}, "10+"),
    ],
)
def test_indirect_fire_needs_a_deployed_support_targeter_or_an_array(game, trooper, firer, settings, needed):
    situation = Situation(Fraction(15), in_sight=False)
    shot = calculate(
        game, "Template", squad(game, *firer, "Missile launcher"), trooper, situation=situation, **settings
    )

    assert to_hit(shot) == needed
    assert any("spotter" in note for note in shot.notes) == (needed != "No")


def test_a_low_aircraft_is_twenty_inches_further_off(game):
    rifle, copter = squad(game, "Regular LA", "Laser rifle"), squad(game, "Razor jetcopter")

    assert row(fire(game, rifle, copter)) == {"to 4″": "8+", "to 20″": "9+", "to 40″": "11+"}
    assert row(fire(game, rifle, copter, low=1)) == {"to 20″": "11+"}
    assert kills(fire(game, squad(game, "Regular LA", "Laser pistol"), copter, low=1)) == 0


def test_a_bikes_linked_guns_roll_once_to_hit_and_twice_for_effect(game, trooper):
    bike = squad(game, "Police gun bike", "2 x Assault rifle")
    shot = fire(game, bike, trooper, "to 20″")

    assert kills(shot) == Fraction(14, 36) * Fraction(3, 4) + Fraction(1, 36) * Fraction(35, 36)
    assert chances(shot) == by_brute_force(shot)


def test_linked_guns_roll_twice_against_a_vehicle(game):
    shot = fire(game, squad(game, "Police gun bike", "2 x Assault rifle"), squad(game, "Motorbike"), "to 20″")
    found, _ = every_roll(lambda cup: shot.resolver.roll(cup).result.headline in ("KO2", "Destroyed"))

    assert kills(shot) == found[True] == Fraction(20, 36) * Fraction(36, 100) + Fraction(1, 36) * Fraction(64, 100)


def test_a_tank_gun_fires_smoke(game, trooper):
    smoke = calculate(game, "Template", squad(game, "Medium tank", "75mm gun"), trooper, weapon="smoke")

    assert [type(event) for event in rolled(smoke.resolver, 3, 3).result.events] == [Placed]


def test_robo_artillery_must_halt_to_fire_a_tank_gun(game, trooper):
    robot = squad(game, "Robo-Artillery", "Railgun")

    assert [to_hit(fire(game, robot, trooper, firer_moved=moved)) for moved in (0, 1)] == ["4+", "No"]


def test_a_ruling_lets_flame_through_a_null_shield(game):
    def burnt(game):
        flamer, shielded = squad(game, "Regular LA", "Flamethrower"), squad(game, "Regular UA", "Null shield")
        return kills(calculate(game, "Template", flamer, shielded))

    assert (burnt(game), burnt(reread(game, "Null shields against flame"))) == (0, Fraction(33, 36))


def test_a_ruling_says_whether_an_he_shell_is_explosive_against_a_building(game):
    def needed(game):
        tank = squad(game, "Medium tank", "75mm gun")
        return shown(calculate(game, "Demolition", tank, structure="Standard room", weapon="HE"))["To demolish"]

    assert (needed(game), needed(reread(game, "HE shells against buildings"))) == ("5+", "7+")


@pytest.mark.parametrize("second", ["Laser pistol", "Blast pistol"])
@pytest.mark.parametrize("is_ambidextrous", [True, False])
def test_an_ambidextrous_hero_keeps_a_second_pistol_for_another_target(app, game, second, is_ambidextrous):
    hero = model(game, "Hero LA", "Laser pistol", second, *["Ambidextrous"] * is_ambidextrous)
    session = battle(app, [unit(hero, name="Hero")], [unit(model(game, "Regular LA"), name="Foe")], system=game.id)
    go_to(session, 1, "A", "fire")

    def volley(**settings):
        pair = unit_named(session, "Hero"), unit_named(session, "Foe")
        return calculate(game, "Shooting", *pair, session.state, **settings)

    session.record("one pistol", *volley(shots_1=0).events if is_ambidextrous else volley().events)
    assert ("Partly fired" in words(session, "Hero")) == is_ambidextrous
    if is_ambidextrous:
        assert salvos(volley()) == [(second, 1)]
        session.record("the other", *volley().events)
    assert "Fired" in words(session, "Hero")


def test_a_launcher_with_no_pack_is_explained_when_others_fire(game, trooper):
    def notes(*pack):
        launcher = model(game, "Regular LA", "Grenade launcher", *pack)
        return fire(game, fielded(model(game, "Regular LA", "Assault rifle", count=4), launcher), trooper).notes

    assert "Grenade launcher needs a grenade pack." in notes()
    assert "Grenade launcher needs a grenade pack." not in notes("Specialised grenade pack")


@pytest.mark.parametrize("pack", [(), ("Specialised grenade pack",)])
def test_against_armour_the_grid_is_of_a_weapon_that_can_penetrate(game, trooper, pack):
    rifles = model(game, "Regular LA", "Assault rifle", *pack, count=4)
    mixed = fielded(rifles, model(game, "Regular LA", "Missile launcher"))
    at_a_tank = fire(game, mixed, squad(game, "Light tank"), "to 20″", deployed=1)

    assert (at_a_tank.grid.weapon, to_hit(at_a_tank)) == ("Missile launcher: AT missile", "6+")
    assert fire(game, mixed, trooper).grid.weapon.startswith("Assault rifle")
