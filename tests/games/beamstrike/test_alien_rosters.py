"""The Aliens supplement's profiles, prices, limits, tables and scenarios."""

import pytest
from msgspec.structs import replace

from gm_assistant.forces.building import stock_model, unit_from
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Item, Model, Roster
from gm_assistant.forces.updates import outdated, updated
from gm_assistant.games.beamstrike.procedures import movement
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.pack import toml_files
from gm_assistant.scenarios.samples import read_sample
from tests.exchange.samples import checked
from tests.games.beamstrike.firing_range import alien, reread
from tests.support import model, unit

# The chart "Alien movement and points cost", with the training of each description. Vehicles have a hull class.
CHART = """
Hibevor light infantry            Regular LA  8  4  3  3  2 2
Hibevor power armoured infantry   Veteran PA 32  4  3  2  2 1
Growwlan armoured infantry        Veteran PA 40  5  3  3  2 2
Growwlan infantry chief           Veteran PA 46  5  3  3  2 2
Wrok warbird                      Veteran AD 34 10  8  6  3 2
Ferrapur armoured infantry        Veteran LA 37  7  6  5  4 3
Ferrapur marksman                 Elite   LA 56  7  6  5  4 3
Ferrapur commander                Hero    PA 55  7  6  5  4 3
Centaling mercenary               Elite   FI 32 10  8  7  6 5
Thuntra armoured infantry         Regular PA 50 12 10  9  8 6
Spug drone                        Regular LA  9  4  3  3  3 1
Spug heavy weapon drone           Regular LA  9  4  3  3  3 1
Spug heavy infantry               Veteran AD 32  3  2  2  2 1
Spug comms drone                  Veteran LA 35  4  3  3  3 1
Spugnaught                        -       2  45 10 10  8  6 4
Spug Alpha leader                 Veteran LA 20  4  3  3  3 1
Spug Omega leader                 Elite   LA 25  4  3  3  3 1
Spug Theta leader                 Hero    LA 55  4  3  3  3 1
Grey close scout                  Regular LA 20  5  4  3  2 1
Grey support scout                Regular LA 36  4  4  3  2 1
Grey death ray scout              Regular LA 56  4  4  3  2 1
Grey control scout                Regular LA 22  4  4  3  2 1
Grey leader                       Hero    AD 90  4  4  3  2 1
Grey combat construct             Veteran PA 43  8  7  5  4 3
Grey light saucer                 -       3 130 12 10  8  8 3
Bug runner                        Regular FI  7  7  5  5  4 3
Bug hunter                        Regular LA 19  5  5  5  4 2
Bug terror                        Regular PA 30  6  5  5  4 3
Bug flyer                         Regular PA 34 14 12 12 10 7
Bug cerebral                      Elite   PA 38  3  2  2  1 1
Bug queen                         Elite   PA 35  6  5  5  4 3
Bug colossus                      Veteran AD 60  9  7  6  5 3
Bug egg cluster                   Regular LA  8  0  0  0  0 0
Replican enforcer                 Regular LA 12  4  3  2  2 2
Replican CPU director             Elite   PA 36  4  3  2  2 2
Replican heavy battle droid       Veteran PA 37  4  3  2  2 2
Replican mimick                   Veteran PA 32  4  3  2  2 1
Replican shroud                   Veteran LA 28  6  5  4  4 3
Replican artilleroid              -       2  55  8  8  7  5 3
K'Kree hindmost leader            Elite   PA 39  5  4  3  2 2
K'Kree hindmost staff             Elite   FI 16  9  7  6  5 4
K'Kree fast infantry              Veteran FI 18 10  8  7  6 5
K'Kree light armour               Veteran LA 20  7  5  5  4 3
"""
ROWS = {name: rest for name, *rest in (line.rsplit(maxsplit=8) for line in CHART.strip().splitlines())}


def profiles(game):
    return [
        each for kind in ("troop", "robot", "vehicle") for each in game.rules.entries(kind) if each.book == "Aliens"
    ]


def warnings(game, *models, **details):
    roster = Roster("Army", game.id, tuple(map(unit, models)), **details)
    return " ".join(each.text for each in problems_of(roster, game))


def test_all_43_profiles_have_the_printed_training_armour_price_and_moves(game):
    def row(each):
        armour = each.figures.get("armour") or each.figures["hull"]
        moves = movement.rates(each, game.rules).values()
        return list(map(str, (each.figures.get("training", "-"), armour, game.price(each).total, *moves)))

    assert len(ROWS) == 43
    assert {each.name: row(stock_model(each, game.rules)) for each in profiles(game)} == ROWS


def test_no_printed_profile_or_typical_squad_draws_a_warning(game):
    squads = [each for each in game.rules.entries("squad") if each.book == "Aliens"]
    alone = (unit(stock_model(each, game.rules)) for each in profiles(game))

    assert [each.text for one in alone for each in game.problems(one) if not each.key.endswith("/size")] == []
    assert [each.text for one in squads for each in game.problems(unit_from("", one.members, game.rules))] == []
    assert len({each.group for each in squads}) == 10


def test_each_profile_belongs_to_one_faction(game):
    listed = [link for each in game.rules.entries("faction") for link in each.see]

    assert {listed.count(each.link) for each in profiles(game)} == {1}


@pytest.mark.parametrize(
    ("profile", "gear", "points"),
    [
        ("Hibevor light infantry", "Advanced laser rifle", 8 + 15 + 1),
        ("Hibevor light infantry", "Targeter", 8 + 3 + 1),
        ("Hibevor light infantry", "Power sphere projector", 8 + 25),
        ("Hibevor light infantry", "Leadership", 8 + 8),
        ("Thuntra armoured infantry", "Missile launcher", 50 + 10 + 2),
        ("Spug Omega leader", "Power claw", 25 + 7),
    ],
)
def test_hibevor_and_thuntra_pay_to_adapt_other_races_gear(game, profile, gear, points):
    assert game.price(alien(game, profile, gear)).total == points


def test_a_thuntra_trades_in_its_pistol(game):
    gunner = alien(game, "Thuntra armoured infantry", "Missile launcher")
    gear = tuple(item for item in gunner.gear if item.entry.name != "Heavy bolt pistol")

    assert game.price(replace(gunner, gear=gear)).total == 50 - 8 + 10 + 2


@pytest.mark.parametrize(
    ("profile", "allowed", "barred"),
    [
        ("Hibevor light infantry", ["Shock rifle", "Jet pack"], ["Sword", "Advanced sniper cannon", "Acid spit"]),
        ("Growwlan armoured infantry", ["Laser pistol"], ["Laser rifle", "Targeter", "Jet pack", "Sniper"]),
        ("Ferrapur commander", ["Advanced force sword", "Targeter"], ["Power sword", "Laser rifle", "Jet pack"]),
        ("Centaling mercenary", ["Shard rifle", "Laser rifle"], ["Shock rifle", "Jet pack"]),
        ("Spug drone", ["Advanced laser rifle", "Jet pack"], ["Shock rifle"]),
        ("K'Kree light armour", ["Shock rifle", "Heavy power axe"], ["Acid spit"]),
        ("Grey close scout", [], ["Laser pistol", "Jet pack"]),
        ("Bug hunter", [], ["Laser pistol", "Digimedic"]),
        ("Regular LA", [], ["Power claw", "Paralysis rod"]),
    ],
)
def test_what_each_race_may_be_given(game, profile, allowed, barred):
    assert [gear for gear in allowed + barred if gear in warnings(game, alien(game, profile, gear))] == barred


def test_a_replican_army_needs_a_cpu_director_and_attached_replicans_do_not(game):
    enforcers = alien(game, "Enforcer", count=4)

    assert "needs at least one." in warnings(game, enforcers)
    assert "needs at least one." not in warnings(game, enforcers, alien(game, "CPU director"))
    assert "needs at least one." not in warnings(game, enforcers, model(game, "Regular LA", count=8))


def test_mimicks_are_fielded_singly_since_each_has_its_own_roll(game):
    assert "usually 1 figure, and this is 2" in warnings(game, alien(game, "Mimick", count=2))


def test_the_limits_of_alien_armies(game):
    marines, centaling = model(game, "Regular LA", count=8), alien(game, "Centaling mercenary")

    assert "may have 1, not 2" in warnings(game, alien(game, "Bug queen", count=2))
    assert "may have 3, not 4" in warnings(game, alien(game, "Mimick", count=4))
    assert "10%" in warnings(game, centaling, marines, limit=319)
    assert "10%" not in warnings(game, centaling, marines, limit=320)
    assert "never has allies" in warnings(game, alien(game, "Spug drone", count=6), marines)
    assert "usually 10 to 20" in warnings(game, alien(game, "K'Kree light armour", count=9))
    assert "usually 4 to 10" in warnings(game, alien(game, "Enforcer", count=11))
    assert "no better than Regular" in warnings(game, alien(game, "Thuntra armoured infantry", training="Elite"))
    assert "scout" not in warnings(game, *(alien(game, "Ferrapur armoured infantry", count=3) for _ in range(3)))


@pytest.mark.parametrize(
    ("race", "eras"),
    {
        "Hibevor light infantry": "RYYR",
        "Growwlan chief": "-RYR",
        "Thuntra armoured infantry": "-RYR",
        "Centaling mercenary": "-RYR",
        "Ferrapur marksman": "-RYR",
        "Enforcer": "-RY-",
        "Spug drone": "-YYR",
        "Grey leader": "RRYR",
        "Bug runner": "-YYY",
        "Hindmost staff": "-RYR",
    }.items(),
)
def test_the_era_table_bars_restricts_or_allows_each_race(game, race, eras):
    def verdict(era):
        said = warnings(game, alien(game, race), era=era)
        return "-" if "not for" in said else "R" if "under 30%" in said else "Y"

    assert "".join(map(verdict, ["Segregation Era", "Imperial Era", "10,000 Year War", "Borrowed Time Era"])) == eras
    assert "under 30%" not in warnings(game, alien(game, race), era="Imperial Era", limit=500)


def test_the_race_and_scenario_tables_have_the_books_scores(game):
    def tops(table):
        return [row.scores[-1] for row in game.rules[f"table:{table}"].rows]

    assert tops("Alien races") == [5, 10, 13, 15, 17, 19, 40, 50, 94, 100]
    assert tops("Bug scenarios") == [3, 5, 6, 7, 9, 10]
    assert [row.text for row in game.rules["table:Races of the Segregation Era"].rows if row.text] == [
        "Hibevor",
        "Grey",
    ]


def test_the_supplements_own_weapon_prices_are_a_ruling(game):
    older = reread(game, "Alien weapon charts")

    assert [each.rules["weapon:Shock rifle"].figures["points"] for each in (game, older)] == [8, 7]


def test_the_six_bug_scenarios_have_legal_forces_at_the_books_points(game):
    samples = [each for each in map(read_sample, toml_files(game.pack / "scenarios" / "more")) if each.book == "Aliens"]
    rosters = [side.mustered(game.id, game.rules) for each in samples for side in each.sides]

    limits = sorted(tuple(side.limit for side in each.sides) for each in samples)
    assert limits == [(300, 400), (300, 600), (400, 500), (500, 600), (600, 1000), (1000, 1000)]
    assert [(each.name, problem.text) for each in rosters for problem in problems_of(each, game)] == []
    assert [each.name for each in rosters if price_of(each.units, game).total < 0.95 * each.limit] == []


def test_a_stored_flyer_keeps_its_suggested_price_until_the_gm_updates_it(game):
    """Its profile is as release 0.1.0 had it."""
    figures = {"training": "Regular", "armour": "PA", "points": 20, "target": -2}
    copy = Entry("troop", "Bug flyer", figures=figures, gear=("Bug", "Bug claws"))
    gear = tuple(Item(game.rules[link]) for link in ("trait:Bug", "melee:Bug claws", "skill:Grenadier"))
    old = Roster("Brood", game.id, (unit(Model("flyer", copy, gear=gear)),))

    [flyer] = (new := updated(old, game.rules)).models()

    assert [price_of(each.units, game).total for each in (old, new)] == [20 + 2, 34 + 2]
    assert [outdated(each, game.rules) for each in (old, new)] == [["Bug flyer"], []]
    assert {item.entry.name for item in flyer.gear} == {"Bug", "Grenadier", "Fanatic", "Hunter claws", "Acid spit"}


def test_an_imported_alien_keeps_its_species_and_skills(game):
    [alpha] = checked([game], "Pack:\n1 x Spug Alpha leader: shard carbine").rosters[0].models()

    assert [item.entry.name for item in alpha.gear] == ["Spug", "Leadership", "Shard carbine"]


def test_a_record_sheet_prints_the_rules_of_a_breed(game):
    [terror], trooper = (game.sheet_rules(alien(game, each)) for each in ("Bug terror", "Regular LA"))

    assert ("two dice" in terror.summary, trooper) == (True, [])


@pytest.mark.parametrize(
    ("profile", "gear"),
    [
        ("Ferrapur commander", ["Sniper", "Advanced sniper cannon"]),
        ("Grey combat construct", ["Laser pistol"]),
        ("Growwlan armoured infantry", ["Blast rifle"]),
        ("Scout car", ["Replican", "Wheeled"]),
        ("Scout car", ["Replican", "Hover"]),
    ],
)
def test_gear_that_a_races_own_rules_bar(game, profile, gear):
    assert f"cannot be given {gear[-1]}" in warnings(game, alien(game, profile, *gear))


def test_kkree_are_at_least_veteran_and_never_alone(game):
    assert "at least Veteran" in warnings(game, alien(game, "K'Kree light armour", training="Regular"))
    assert "usually 10 to 20" in warnings(game, alien(game, "K'Kree light armour", "Sniper"))


def test_a_wrok_carries_one_light_gun_and_two_riders(game):
    def said(riders, *guns):
        party = alien(game, "Wrok warbird", *guns), alien(game, "Growwlan chief", "Warbird rider", count=riders)
        return " ".join(each.text for each in game.problems(unit(*party)))

    assert said(2, "Machine gun") == ""
    assert "room for 2 riders, not 3" in said(3)
    assert all("it mounts 1" in said(1, *guns) for guns in (["2 x Machine gun"], ["Autocannon"]))


def test_thuntra_and_ferrapurs_are_allies_only_until_the_war_ends(game):
    pair = alien(game, "Thuntra armoured infantry"), alien(game, "Ferrapur marksman")
    eras = "10,000 Year War", "Borrowed Time Era"

    assert ["side by side" in warnings(game, *pair, era=each) for each in eras] == [False, True]


def test_the_vehicles_of_greys_and_replicans(game):
    tank, director = model(game, "Light tank", "Tracked"), alien(game, "CPU director")

    assert "Tracked is not for Greys" in warnings(game, tank, faction="Greys")
    assert "needs the trait Replican" in warnings(game, director, tank)
    assert "Replican" not in warnings(game, director, model(game, "Light tank", "Tracked", "Replican"))


def test_the_imperial_era_has_no_p_beam_autogun(game):
    assert "autogun is not for" in warnings(game, alien(game, "Enforcer", "P-beam autogun"), era="Imperial Era")
