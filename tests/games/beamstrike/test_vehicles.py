from fractions import Fraction

import pytest

from gm_assistant.analysis.comparison import unit_trials
from gm_assistant.battle.events import Gauged, Linked, ModelStatusSet, Switched, Wounded
from gm_assistant.games.beamstrike.procedures.blasts import wreck_damage
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.situation import Situation
from gm_assistant.rules.status import ABOARD
from tests.battles import actors, as_status, battle, go_to, mark, reply, roll, set_status, words
from tests.games.beamstrike.firing_range import fire, kills, reread, row, shown, squad, to_hit
from tests.support import apply, calculate, every_roll, facts, fielded, model, rolled, unit, unit_named

PATGW = "Portable anti-tank guided weapon"


def tank(game, *gear):
    return squad(game, "Medium tank", "Tracked", *gear)


def headline(calculation, *faces):
    return rolled(calculation.resolver, *faces).result.headline


@pytest.mark.parametrize(
    ("target", "settings", "needed"),
    [
        (["Motorbike"], {}, 7),
        (["Medium tank"], {}, 6),
        (["Medium tank"], {"hull_down": 1}, 8),
        (["Medium tank"], {"target_moved": 1}, 8),
        (["Light walker"], {}, 5),
        (["Light mecha"], {}, 4),
        (["Scout copter"], {}, 11),
        (["Scout copter"], {"airborne": 0}, 8),
    ],
)
def test_size_changes_a_gyrobolt_rifles_eight(game, target, settings, needed):
    shot = fire(game, squad(game, "Regular LA", "Gyrobolt rifle"), squad(game, *target), "to 20″", **settings)

    assert to_hit(shot) == f"{needed}+"


def test_a_vulcan_is_only_one_worse_against_aircraft(game):
    assert to_hit(fire(game, tank(game, "Vulcan cannon"), squad(game, "Scout copter"), "to 40″")) == "7+"


def test_ecm_hinders_a_vehicle_and_cancels_a_figures_targeter(game):
    firers = tank(game, "Railgun"), squad(game, "Regular LA", "Gyrobolt rifle", "Targeter")

    assert [to_hit(fire(game, each, tank(game, "ECM"), "to 20″")) for each in firers] == ["4+", "6+"]


def test_a_main_gun_cannot_fire_at_point_blank(game):
    scores = row(fire(game, tank(game, "75mm gun"), tank(game)))

    assert scores == {"to 4″": "No", "to 20″": "3+", "to 80″": "4+", "to 110″": "7+"}


@pytest.mark.parametrize(
    ("weapon", "target", "settings", "needed"),
    [
        ("Laser rifle", ["Motorbike"], {}, "Auto"),
        ("Sonic rifle", ["Motorbike"], {}, "No"),
        ("Laser rifle", ["Scout car"], {}, "No"),
        ("Gyrobolt rifle", ["Scout car"], {}, "6+"),
        ("Gyrobolt rifle", ["Scout car", "Projectile shield"], {}, "9+"),
        ("Gyrobolt rifle", ["Scout car", "Projectile shield"], {"shield_off": 1}, "6+"),
        ("Gyrobolt rifle", ["Scout car", "Energy shield"], {}, "6+"),
        ("Gyrobolt rifle", ["Scout car", "Multi-shield"], {}, "8+"),
        ("Flamethrower", ["Scout car", "Multi-shield"], {}, "6+"),
        ("Blast rifle", ["Scout car"], {"smoke": 1}, "7+"),
        ("Blast rifle", ["Scout car"], {"in_smoke": 1}, "7+"),
        ("75mm gun", ["Medium tank"], {}, "8+"),
        ("75mm gun", ["Medium tank", "Projectile shield"], {}, "9+"),
        ("75mm gun", ["Medium tank"], {"facing": "side"}, "8+"),
        ("75mm gun", ["Medium tank"], {"facing": "rear"}, "7+"),
        ("75mm gun", ["Heavy mecha"], {"facing": "rear"}, "8+"),
        ("75mm gun", ["Super heavy tank"], {}, "No"),
        ("Missile launcher", ["Medium tank", "Projectile shield"], {}, "7+"),
        ("Support grenade pack", ["Light tank", "Projectile shield"], {}, "8+"),
        ("Railgun", ["Medium tank"], {}, "Auto"),
        ("Large railgun", ["Super heavy tank"], {}, "7+"),
    ],
)
def test_the_score_to_penetrate(game, weapon, target, settings, needed):
    shot = fire(game, squad(game, "Regular LA", weapon), squad(game, *target), **settings)

    assert shown(shot)["To penetrate"] == needed


def test_the_option_of_armour_by_facing(game):
    game = reread(game, "Armour by facing")

    shots = (fire(game, tank(game, "75mm gun"), tank(game), facing=each) for each in ("front", "side", "rear"))

    assert [shown(each)["To penetrate"] for each in shots] == ["8+", "7+", "Auto"]


def test_the_odds_of_a_knock_out_allow_for_total_damage_and_criticals(game):
    shot = fire(game, tank(game, "100mm gun"), tank(game), "to 20″")

    # Total 1 pierces hull 4 on 6 and wrecks it on 6. A critical hit needs 4 and 4.
    assert kills(shot) == Fraction(34, 36) * Fraction(5, 10) ** 2 + Fraction(1, 36) * Fraction(7, 10) ** 2
    assert (headline(shot, 6, 5, 4), headline(shot, 6, 6, 4, 4)) == ("Bounces", "KO1")


def test_the_odds_against_an_aircraft_are_those_of_the_dice(game):
    shot = fire(game, squad(game, "Regular LA", "Gyrobolt rifle"), squad(game, "Scout copter"), "to 4″")

    found, _ = every_roll(lambda cup: shot.resolver.roll(cup).result.headline)

    assert facts(shot.resolver.odds()) == {
        name: chance for name, chance in found.items() if name not in ("Miss", "Bounces")
    }


@pytest.mark.parametrize(
    ("vehicle", "faces", "result"),
    [
        ("Motorbike", [6], "Rider"),
        ("Scout car", [2], "Driver"),
        ("Medium tank", [2], "Stunned"),
        ("Light walker", [2], "Immobilised"),
        ("Light mecha", [5], "Weapons out"),
        ("Scout copter", [6, 2], "Stunned"),
        ("Scout copter", [7, 4], "KO2"),
        ("Medium tank", [10], "Destroyed"),
    ],
)
def test_the_effect_of_a_penetrating_hit(game, vehicle, faces, result):
    assert headline(calculate(game, "Vehicle hit", squad(game, vehicle)), *faces) == result


def test_a_penetrating_hit_shakes_the_crew_and_strains_the_shield(game):
    events = rolled(calculate(game, "Vehicle hit", tank(game, "Energy shield")).resolver, 3).result.events

    assert {game.rules.label(each.status) for each in events if isinstance(each, ModelStatusSet)} == {
        "Immobilised",
        "Crew shaken",
        "Shield pierced",
    }


def test_a_defence_system_stops_missiles_but_not_shells(game):
    defended = squad(game, "Motorbike", "Automatic defence system")
    missile = fire(game, squad(game, "Regular LA", "Missile launcher"), defended)
    shell = fire(game, tank(game, "75mm gun"), defended, weapon_0="HE")

    assert (headline(missile, 5, 5, 6), headline(missile, 5, 5, 5, 1)) == ("Intercepted", "Rider")
    assert headline(shell, 5, 5, 6) == "Rider"


def test_the_option_of_non_penetrating_hits(game):
    denting = reread(game, "Use of non-penetrating hits")

    def shot(game, weapon, target="Medium tank", **settings):
        return fire(game, tank(game, weapon), squad(game, target, "Tracked"), "to 20″", **settings)

    assert headline(shot(game, "75mm gun"), 5, 5, 1) == "Bounces"
    assert headline(shot(denting, "75mm gun"), 5, 5, 1, 8) == "Bounces"
    assert headline(shot(denting, "75mm gun", facing="side"), 5, 5, 1, 8) == "Suspension"
    assert headline(shot(denting, "75mm gun"), 5, 5, 1, 20, 8, 10) == "Destroyed"
    assert headline(shot(denting, "Vehicle laser cannon"), 5, 5) == "Bounces"
    assert headline(shot(denting, "Vehicle laser cannon", "Scout car"), 5, 5, 1, 15) == "Gun sight"


def test_two_hits_on_the_suspension_add_up(game):
    game = reread(game, "Use of non-penetrating hits")
    shots = fire(game, tank(game, "2 x 40-50mm gun"), tank(game))

    result = rolled(shots.resolver, 5, 5, 1, 10, 5, 5, 1, 10).result

    assert result.headline == "Suspension ×2"
    assert [each.value for each in result.events if isinstance(each, Gauged)] == [2]


def test_fire_finds_the_vehicle_and_not_its_passengers(game):
    carrier = fielded(model(game, "Scout car"), model(game, "Regular LA", count=2, post="Passenger"))
    flamer = squad(game, "Regular LA", "Flamethrower")

    assert "To penetrate" in shown(fire(game, flamer, carrier, procedure="Template"))
    assert "Kills" in shown(calculate(game, "Automatic hit", carrier, riders=1))


def test_a_comparison_tries_the_weapon_and_not_the_troopers_grenades(game):
    scene = Scene(squad(game, "Regular LA", "Support grenade pack"), tank(game))

    tried = {each.weapon.name: each for each in unit_trials(game, scene, [game.rules["weapon:Laser rifle"]])}

    assert kills(tried["Laser rifle"].at(Situation(1))) == 0


@pytest.fixture
def session(app, game):
    ours = [
        unit(model(game, "Medium tank", "Tracked", "Railgun"), name="Tank"),
        unit(model(game, "Regular LA", PATGW, "Gunner", count=2), name="Hunters"),
    ]
    theirs = [
        unit(model(game, "Scout car", "Wheeled", "Machine gun", "Command array"), name="Car"),
        unit(model(game, "Regular LA", count=2), name="Riders"),
    ]
    session = battle(app, ours, theirs, system=game.id)
    go_to(session, 1, "A", "Fire")
    session.record("board", Linked(unit_named(session, "Riders").id, ABOARD, unit_named(session, "Car").id))
    return session


def aim(session, firer, target, **settings):
    return calculate(
        session.game, "Shooting", unit_named(session, firer), unit_named(session, target), session.state, **settings
    )


def test_all_aboard_die_with_a_destroyed_vehicle(session):
    events = rolled(aim(session, "Tank", "Car").resolver, 5, 5, 8).result.events

    assert [len(each.wounds) for each in events if isinstance(each, Wounded)] == [1, 2]


def test_only_those_aboard_a_wreck_take_its_hit(session):
    car, hunters = unit_named(session, "Car"), unit_named(session, "Hunters")
    apply(session, "Shooting", car, hunters, faces=[1] * 4)
    apply(session, "Shooting", unit_named(session, "Tank"), car, faces=[5, 5, 6])

    aboard, outside = unit_named(session, "Riders"), unit_named(session, "Hunters")

    assert [wreck_damage(each, Scene(each, each, session.state)) for each in (aboard, outside)] == ["High", ""]


def test_a_shaken_crew_in_a_shaken_army_is_only_one_worse(session):
    car = unit_named(session, "Car")
    session.record("hit", ModelStatusSet(car.id, (car.standing[0].id,), as_status("Crew shaken")))
    go_to(session, 1, "B", "Fire")

    assert [to_hit(aim(session, "Car", "Hunters", shaken=on)) for on in (0, 1)] == ["7+", "7+"]


def test_a_command_array_lets_its_armys_vehicles_ignore_bad_weather(session):
    session.record("rain", Switched("bad-weather", True))

    assert [to_hit(aim(session, *sides)) for sides in (("Car", "Hunters"), ("Tank", "Riders"))] == ["6+", "6+"]


def test_each_hunter_has_one_missile(session):
    set_status(session, "Hunters", "Deployed")

    def launch():
        hunters, car = unit_named(session, "Hunters"), unit_named(session, "Car")
        apply(session, "Shooting", hunters, car, faces=[1, 1], weapon_0=0, shots_0=1)

    launch()
    assert [each.number for each in aim(session, "Hunters", "Car", weapon_0=0).resolver.shots] == [1]

    launch()
    assert aim(session, "Hunters", "Car").resolver is None
    assert f"{PATGW} fires only once, and Hunters has none left." in aim(session, "Hunters", "Car", weapon_0=0).notes


@pytest.mark.parametrize(
    ("shields", "needed"),
    [
        (("Energy shield", "Projectile shield"), {None: 3, 0: 0, 1: 3, 2: 0}),
        (("Multi-shield",), {None: 2, 0: 0, 1: 2, 2: 0}),
    ],
)
def test_only_the_shield_that_is_on_protects_a_vehicle(game, shields, needed):
    def score(*gear, **settings):
        shot = fire(game, squad(game, "Regular LA", "Gyrobolt rifle"), squad(game, "Scout car", *gear), **settings)
        return shot.strips[0].numbers[1].last_check.score

    found = {each: score(*shields, **({} if each is None else {"shield": each})) - score() for each in needed}

    assert found == needed


def test_one_shield_cannot_stop_both_halves_of_a_mixed_volley(game):
    firers = fielded(model(game, "Regular LA", "Gyrobolt rifle"), model(game, "Regular LA", "Blast rifle"))

    shot = fire(game, firers, squad(game, "Scout car", "Energy shield", "Projectile shield"))

    assert ["shield" in " ".join(strip.numbers[1].reasons) for strip in shot.strips] == [True, False]


def test_the_gm_says_which_of_several_shields_overloaded(app, game):
    car = unit(model(game, "Scout car", "Energy shield", "Projectile shield"), name="Car")
    session = battle(app, [car], [unit(model(game, "Regular LA"))], system=game.id)
    mark(session, "Car", "Shield hit")

    roll(session, 6, title="Shield overload")
    reply(session, "Projectile shield", "Failed shield")

    assert words(session, "Car") == ["Projectile shield down"]


@pytest.mark.parametrize(
    ("weapon", "target", "was"), [("Laser rifle", "Medium tank", "No"), (PATGW, "Motorbike", "Auto")]
)
def test_a_certain_penetration_or_failure_is_overruled_on_a_d10(game, weapon, target, was):
    firers, target = squad(game, "Regular LA", weapon), squad(game, target)
    test = fire(game, firers, target, weapon_0=0).strips[0].numbers[1]

    overruled = fire(game, firers, target, weapon_0=0, **{test.key: 8}).strips[0].numbers[1]

    assert (str(test), str(overruled), overruled.chance) == (was, "8+", Fraction(3, 10))


@pytest.mark.parametrize(("is_first_shot", "reply_needs"), [(False, "6+"), (True, "7+")])
def test_fire_is_simultaneous_so_only_a_first_shot_shakes_a_crew_before_it_replies(
    app, game, is_first_shot, reply_needs
):
    gunner = unit(model(game, "Regular LA", "P-beam rifle"), name="Gunner")
    session = battle(app, [gunner], [unit(model(game, "Light tank", "Laser rifle"), name="Tank")], system=game.id)
    set_status(session, "Gunner", "Concealed", is_first_shot)

    def after_a_penetrating_hit(side):
        go_to(session, 1, side, "Fire")
        apply(session, "Shooting", unit_named(session, "Gunner"), unit_named(session, "Tank"), faces=[6, 5, 10, 3])
        return to_hit(aim(session, "Tank", "Gunner"))

    assert [after_a_penetrating_hit(side) for side in "AB"] == [reply_needs, "7+"]


def test_a_spent_missile_is_no_longer_offered(app, game):
    ours = [
        unit(model(game, "Regular LA", PATGW, *gear), name=name) for name, *gear in (["One"], ["Two", "Laser pistol"])
    ]
    theirs = [unit(model(game, "Regular LA"), name="Foot"), unit(model(game, "Motorbike"), name="Bike")]
    session = battle(app, ours, theirs, system=game.id)
    go_to(session, 1, "A", "Fire")
    assert aim(session, "One", "Foot").firers[0].excuse == "Fires only if you pick it"
    for name in ("One", "Two"):
        set_status(session, name, "Deployed")
        apply(session, "Template", unit_named(session, name), unit_named(session, "Foot"), faces=[1, 1])
    go_to(session, 1, "B", "Fire")

    blast = calculate(game, "Template", unit_named(session, "One"), unit_named(session, "Foot"), session.state)
    for each in (aim(session, "One", "Foot"), blast):
        assert (each.resolver, each.notes[1:]) == (None, (f"{PATGW} has been used.",))
    assert [each.name for each in aim(session, "Two", "Foot").resolver.salvos] == ["Laser pistol"]
    assert [each.name for each in aim(session, "Two", "Bike").resolver.shots] == ["Laser pistol"]
    assert actors(session) == ["Two"]
