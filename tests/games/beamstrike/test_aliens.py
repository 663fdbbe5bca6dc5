"""The special rules of the Aliens supplement, in the calculator."""

from fractions import Fraction

import pytest

from gm_assistant.games.beamstrike import morale, statuses
from gm_assistant.games.beamstrike.procedures import vehicles
from tests.games.beamstrike.firing_range import alien, fire, reread, shown, squad, suffered, to_hit
from tests.support import calculate, chances, every_roll, fielded, model, rolled, unit


def aliens(game, profile, *gear, **details):
    return fielded(alien(game, profile, *gear, **details))


def score(calculation):
    return int(to_hit(calculation).rstrip("+"))


def duel(game, attackers, defenders=None):
    return calculate(game, "Hand-to-hand", attackers, defenders or squad(game, "Regular LA", "Sword"))


def dice(calculation):
    return calculation.resolver.bouts[0].attackers[0].bonuses


@pytest.mark.parametrize(
    ("profile", "easier"),
    {
        "Bug runner": -1,
        "Bug terror": -1,
        "Bug flyer": -2,
        "Bug hunter": -2 - 1,  # Its cover is one level better.
        "Bug queen": 0,
        "Bug cerebral": 2,
        "Bug colossus": 2 + 1,  # AD
        "Wrok warbird": 2 + 1,
        "Thuntra armoured infantry": 2,
        "Centaling mercenary": 1,
        "Grey close scout": -3,  # Its cloak
    }.items(),
)
def test_the_firing_modifier_chart(game, profile, easier):
    assert score(fire(game, squad(game, "Regular LA", "Laser rifle"), aliens(game, profile), "to 20″")) == 6 - easier


@pytest.mark.parametrize(
    ("profile", "gear", "bonuses"),
    [
        ("Bug runner", [], (0,)),
        ("Bug hunter", [], (2 + 3,)),
        ("Bug terror", [], (5 + 3, 5 + 3)),
        ("Bug flyer", [], (5 + 3, 5 + 3)),
        ("Bug queen", [], (2 + 5 + 3, 2 + 5 + 3)),
        ("Bug cerebral", [], (2 + 5 - 3,)),
        ("Bug colossus", [], (1 + 6 + 5,)),
        ("Thuntra armoured infantry", [], (5 + 5 + 5,)),
        ("Growwlan armoured infantry", [], (1 + 5 + 1 + 3,)),
        ("Grey close scout", [], (2 - 2 + 3,)),
        ("Spug Omega leader", ["Power claw"], (2 + 2 + 1 + 5,)),
        ("Centaling mercenary", ["Power sword"], (2 + 3 + 3, 2 + 3)),
        ("K'Kree light armour", ["Power sword"], (1 + 2 + 3 + 3, 1 + 2 + 3)),
    ],
)
def test_the_hand_to_hand_chart_and_second_dice(game, profile, gear, bonuses):
    assert dice(duel(game, aliens(game, profile, *gear))) == bonuses


@pytest.mark.parametrize("foe", ["Enforcer", "Hibevor light infantry", "Grey close scout", "Security robot"])
def test_kkree_have_only_1_against_those_who_eat_no_meat(game, foe):
    assert dice(duel(game, aliens(game, "K'Kree light armour", "Sword"), aliens(game, foe)))[0] == 1 + 2 + 1


@pytest.mark.parametrize(
    ("profile", "gear", "at_night", "in_bad_weather"),
    [
        ("Bug colossus", [], 0, 0),
        ("Enforcer", ["Laser rifle"], 0, 0),
        ("Growwlan armoured infantry", [], 1 - 1, 2),
        ("Spug drone", ["Shard rifle"], 1 + 1, 2 + 1),
        ("Spug heavy infantry", ["Shard rifle"], 1, 2),
    ],
)
def test_each_races_sight(game, profile, gear, at_night, in_bad_weather):
    pair = aliens(game, profile, *gear), squad(game, "Regular LA")
    day, night, rain = (score(fire(game, *pair, **each)) for each in ({}, {"night": 1}, {"bad_weather": 1}))

    assert (night - day, rain - day) == (at_night, in_bad_weather)


def test_only_bugs_keep_their_pace_at_night(game):
    moves = [calculate(game, "Movement", aliens(game, each), night=1) for each in ("Enforcer", "Spug drone")]

    assert [shown(each)["This move"] for each in moves] == ["1½″", "1½″"]
    with pytest.raises(AssertionError):
        calculate(game, "Movement", aliens(game, "Bug runner"), night=1)


def test_the_bugs_natural_weapons(game):
    target = squad(game, "Regular LA", count=3)
    spit = fire(game, aliens(game, "Bug terror"), target, procedure="Template")
    barbs = fire(game, aliens(game, "Bug colossus"), target)

    assert (to_hit(spit), spit.grid.spans[-1].inches, shown(spit)["Kills"]) == ("7+", 4, "4+")
    assert sum(each.shots for each in barbs.resolver.salvos) == 2


@pytest.mark.parametrize("profile", ["Growwlan chief", "Thuntra armoured infantry", "Bug hunter", "Wrok warbird"])
def test_glancing_hits_are_ignored(game, profile):
    assert "Glances" not in shown(fire(game, squad(game, "Regular LA", "P-beam rifle"), aliens(game, profile)))


def test_spug_heavy_infantry_take_hits_as_ad_under_either_ruling(game):
    for each in (game, reread(game, "Spug heavy infantry")):
        firers = squad(each, "Regular LA", "P-beam rifle")
        on_spug, on_ad = (shown(fire(each, firers, aliens(each, one))) for one in ("Spug heavy infantry", "Regular AD"))
        assert on_spug["Kills"] == on_ad["Kills"]


@pytest.mark.parametrize(
    ("procedure", "gear"),
    [("Shooting", "Laser rifle"), ("Template", "Flamethrower"), ("Template", "Power sphere projector")],
)
def test_a_centaling_falls_only_to_its_second_kill(game, procedure, gear):
    def attack(firers, **edits):
        target, settings = aliens(game, "Centaling mercenary", **edits), {"templates": firers}
        pair = squad(game, "Regular LA", gear, count=firers), target
        return calculate(game, procedure, *pair, **settings if procedure == "Template" else {})

    kills, twice = Fraction(chances(attack(1, wounds=1))[1]), attack(2)
    sixes = rolled(twice.resolver, *[6] * 6)

    assert chances(attack(1)).get(1, 0) == 0
    assert chances(twice)[1] == kills**2
    assert suffered(twice, sixes) == {"Kills scored": 2}


def test_a_centaling_outlives_one_lost_melee(game):
    fight = duel(game, squad(game, "Elite PA", "Power axe"), aliens(game, "Centaling mercenary"))

    assert fight.resolver.bouts[0].defender_killed() == 0


@pytest.mark.parametrize(
    ("profile", "humans", "losses"),
    [("Thuntra armoured infantry", 0, 9), ("Grey close scout", 0, 4), ("Grey close scout", 12, 12)],
)
def test_thuntra_are_shaken_by_three_quarters_and_greys_by_a_third_unless_attached(game, profile, humans, losses):
    allies = [model(game, "Regular LA", count=humans)] if humans else []
    army = morale.at_the_start([unit(alien(game, profile, count=12), *allies)], game.rules)

    assert army.start - army.shaken_at == losses


def test_spugs_and_replicans_ignore_morale_but_spugs_can_be_suppressed(game):
    races = ("Spug drone", "Enforcer")

    assert all(morale.ignores_it(alien(game, each), game.rules) for each in races)
    assert [bool(calculate(game, "Suppression", aliens(game, each)).resolver) for each in races] == [True, False]


def test_reminders_come_only_when_they_matter(game):
    def notes(calculation):
        return " ".join(calculation.notes)

    thuntra, growwlan = aliens(game, "Thuntra armoured infantry"), aliens(game, "Growwlan chief")
    trooper, medic = squad(game, "Regular LA", "Laser rifle"), squad(game, "Regular LA", "Medic")

    assert ["troop roll" in notes(duel(game, each, thuntra)) for each in (trooper, growwlan)] == [True, False]
    assert ["single out" in notes(fire(game, growwlan, each)) for each in (medic, trooper)] == [True, False]
    assert "rider" in notes(fire(game, trooper, aliens(game, "Wrok warbird")))
    assert "paralysed" in notes(duel(game, aliens(game, "Grey close scout")))
    herd = notes(calculate(game, "Movement", aliens(game, "Hindmost staff", count=2)))
    assert ("within 2″" in herd, "within 3″" in herd) == (True, False)


def test_a_shot_at_a_rider_is_a_shot_at_its_warbird(game):
    rider = aliens(game, "Growwlan armoured infantry", "Warbird rider")
    shot = fire(game, squad(game, "Regular LA", "Laser rifle"), rider, "to 20″")

    assert (score(shot), "Aim at its Wrok" in " ".join(shot.notes)) == (6 - 2, True)


def test_a_replican_vehicle_has_no_driver_to_hit_and_no_crew_to_shake(game):
    def befalls(*gear):
        results = calculate(game, "Vehicle hit", squad(game, "Scout car", "Grav", *gear)).results
        return {status.id for each in results for status in vehicles.statuses_from(each)}

    assert befalls() - befalls("Replican") == {statuses.DRIVER_HIT.id, statuses.CREW_SHAKEN.id}


@pytest.mark.parametrize(("foe", "gear"), [("Centaling mercenary", ["Sword"]), ("Regular LA", ["Sword", "Digimedic"])])
def test_whoever_the_paralysis_rod_beats_is_lost(game, foe, gear):
    grey, other = aliens(game, "Grey close scout"), aliens(game, foe, *gear)
    attack, defence = (duel(game, *pair).resolver.bouts[0] for pair in ((grey, other), (other, grey)))

    assert attack.defender_killed() == attack.beaten(attack.attackers) > 0
    assert defence.attackers_killed().at_least(1) == 1 - defence.beaten(defence.attackers) > 0


def test_only_the_rod_of_a_mixed_gang_fells_a_centaling_at_once(game):
    gang = fielded(alien(game, "Grey close scout"), alien(game, "Grey support scout"))
    centaling = aliens(game, "Centaling mercenary", "Sword")
    brawl = calculate(game, "Hand-to-hand", gang, centaling, gang=2).resolver
    kills, _ = every_roll(lambda cup: sum(brawl.roll(cup).counts[f"{centaling.id}/"].values()))

    assert kills[2] == brawl.bouts[0].defender_killed() > 0
    assert kills[1] > 0


def test_the_rolls_for_a_shock_and_a_digimedic_are_shown(game):
    growwlan, target = aliens(game, "Growwlan armoured infantry"), squad(game, "Regular AD", "Digimedic")
    rifle, grenade = (shown(fire(game, growwlan, target, procedure=each)) for each in ("Shooting", "Template"))

    assert (rifle["Shock"], grenade["Shock"], rifle["Save"]) == ("5+", "4+", "5+")
    assert "saves a kill on 5+" in duel(game, growwlan, target).strips[0].numbers[1].reasons


def test_the_throw_for_forelegs_is_shown_without_the_weapons_bonus(game):
    [attacker, _] = duel(game, aliens(game, "Centaling mercenary", "Power sword")).strips[0].numbers

    assert "best of D10+8 and D10+5" in attacker.reasons
