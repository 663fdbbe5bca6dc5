"""The starter list, the rulings, the sample scenario and the force generator."""

from importlib.resources import files

import pytest

from gm_assistant.errors import UserError
from gm_assistant.forces.building import stock_model, unit_from
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.games.star_wars.kinds import CATEGORIES
from gm_assistant.rules.entry import Origin
from gm_assistant.scenarios.samples import read_sample
from tests.support import generated

FACTIONS = ("Imperial", "Rebel", "Republic", "Separatist")
STATED = {
    "Stormtrooper": {"category": "Troops", "models": 9, "BS": 3, "dice": 1},
    "Rebel trooper": {"models": 9, "strength": 8, "save": 0, "wounds": 1, "courage": 4},
    "Jedi Knight": {"models": 2, "dice": 2, "attacks": 2, "initiative": 4},
    "Battle droid": {"CS": 1, "dice": 1, "wounds": 1, "initiative": 1},
    "Clone trooper": {"category": "Troops"},
    "Clone trooper with missile launcher": {"category": "Heavy Weapons", "joins": "Clone trooper"},
    "Stormtrooper with heavy blaster": {"category": "Heavy Weapons", "joins": "Stormtrooper"},
    "Rebel tripod blaster cannon": {"category": "Heavy Weapons"},
    "E-web": {"category": "Heavy Weapons"},
    "Darth Vader": {"category": "Leaders"},
    "Boba Fett": {"category": "Heroes"},
    "Scout trooper": {"category": "Troops"},
    "Dark Trooper": {"category": "Elites"},
    "AT-ST": {"category": "Heavy Vehicles"},
    "AT-AT": {"category": "Transports"},
    "Imperial blaster rifle": {"power": 11, "damage": 1},
    "Lightsaber": {"damage": 1},
}
IMPLIED = {
    "Stormtrooper": {"attacks": 1},
    "Rebel trooper": {"category": "Troops"},
    "Jedi Knight": {"CS": 0},
    "Battle droid": {"models": 10, "attacks": 1},
}


def catalogue(game):
    return [entry for kind in ("unit", "weapon", "ability", "command") for entry in game.rules.entries(kind)]


def factions_of(units):
    return {each.profile.group for unit in units for each in unit.models}


def test_the_pack_has_no_faults(game):
    assert game.rules.faults() == []


def test_every_faction_has_every_category(game):
    found = {(entry.group, entry.figures["category"]) for entry in game.rules.entries("unit")}

    assert found == {(faction, category) for faction in FACTIONS for category in CATEGORIES}


@pytest.mark.parametrize(("origin", "expected"), [(Origin.BOOK, STATED), (Origin.INFERRED, IMPLIED)])
def test_only_the_texts_own_figures_are_credited_to_it(game, origin, expected):
    found = {
        entry.name: {key: value for key, value in entry.figures.items() if entry.origin_of(key) is origin}
        for entry in catalogue(game)
    }

    assert {name: figures for name, figures in found.items() if figures} == expected


def test_the_formula_prices_everything(game):
    assert [entry.name for entry in catalogue(game) if "points" in entry.figures] == []
    assert all(game.price(stock_model(entry, game.rules)).total > 0 for entry in game.rules.entries("unit"))


def test_rifles_harm_all_infantry_and_no_heavy_vehicle_but_missiles_and_lightsabers_harm_anything(game):
    rifle, missile, lightsaber = (
        game.rules[f"weapon:{name}"].number("power")
        for name in ("Clone blaster rifle", "Missile launcher", "Lightsaber")
    )
    for entry in game.rules.entries("unit"):
        category, strength = entry.figures["category"], entry.number("strength")

        assert strength <= min(missile, lightsaber), entry.name
        assert entry.number("save") < 5, entry.name
        if category != "Attack Vehicles":
            assert (strength > rifle) == (category in ("Heavy Vehicles", "Transports")), entry.name


def test_each_ruling_turns_on_one_switch_that_is_off(game):
    rulings = game.rules.entries("ruling")
    for ruling in rulings:
        [change] = ruling.readings[1].changes

        assert (game.rules[change.entry].figures[change.figure], change.value) == (0, 1), ruling.name
    assert len(rulings) == 9


def test_the_ready_squads_are_legal(game):
    for entry in game.rules.entries("squad"):
        assert list(game.problems(unit_from(entry.name, entry.members, game.rules))) == []


def test_the_outposts_armies_are_legal_and_cost_the_same(game):
    sample = read_sample(files("rulesdata") / "star_wars" / "scenarios" / "outpost.toml")
    rosters = [side.mustered(game.id, game.rules) for side in sample.sides]

    assert [problems_of(roster, game) for roster in rosters] == [[], []]
    assert [(price_of(roster.units, game).total, roster.limit) for roster in rosters] == [(995, 1000)] * 2


@pytest.mark.parametrize("faction", FACTIONS)
@pytest.mark.parametrize(("points", "seeds"), [(300, 2), (1000, 4), (2500, 1), (5000, 1)])
def test_a_force_is_legal_of_one_faction_and_just_within_its_budget(game, faction, points, seeds):
    for seed in range(seeds):
        units = generated(game, "Force", seed, faction, points=points).units

        assert problems_of(Roster("Force", game.id, units, limit=points), game) == []
        assert 0.98 * points <= price_of(units, game).total <= points
        assert factions_of(units) == {faction}


@pytest.mark.parametrize(("faction", "points"), [("Rebel", 200), ("Republic", 250), ("Separatist", 100)])
def test_a_budget_that_cannot_be_met_buys_the_dearest_legal_force_found(game, faction, points):
    units = generated(game, "Force", 1, faction, points=points).units

    assert problems_of(Roster("Force", game.id, units, limit=points), game) == []
    assert 0.8 * points <= price_of(units, game).total < 0.98 * points


def test_a_force_with_no_options_has_one_faction_and_1000_points(game):
    units = generated(game, "Force", 1).units

    assert len(factions_of(units)) == 1
    assert 980 <= price_of(units, game).total <= 1000


def test_a_budget_too_small_for_a_trooper_is_refused(game):
    with pytest.raises(UserError, match="smallest legal force that this rolls costs"):
        generated(game, "Force", 1, points=5)


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_factions_table_has_all_its_units_with_their_usual_gear(game, faction):
    table = game.rules[f"table:{faction} units"]
    units = [unit for row in table.rows for unit in generated(game, table.name, [row.scores[0]]).units]
    rolled = {(each.profile.name, *sorted(map(str, each.gear))) for unit in units for each in unit.models}

    assert rolled == {(each.name, *sorted(each.gear)) for each in game.rules.entries("unit") if each.group == faction}
