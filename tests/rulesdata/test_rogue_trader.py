"""The pack as a whole. Loading it checks every reference, and that every dice table covers its die once."""

from collections import Counter

import pytest

from gm_assistant.forces.building import stock_model, unit_from
from gm_assistant.rules import names
from gm_assistant.rules.entry import Origin
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.places import figures_by_place

RANKS = ("basic", "champion", "minor-hero", "major-hero")


@pytest.fixture(scope="module")
def rules(game):
    return game.rules


@pytest.fixture(scope="module")
def everything(rules):
    return [entry for kind in rules.kinds for entry in rules.entries(kind)]


def groups(rules, kind):
    return Counter(entry.group for entry in rules.entries(kind))


def test_it_loads_without_a_fault(rules):
    assert rules.faults() == []


def test_it_holds_all_the_gear(rules):
    weapons = {"Basic": 15, "Close combat": 23, "Heavy": 12, "Very heavy": 3, "Grenade": 21, "Support": 10}
    assert groups(rules, "weapon") == weapons
    assert len(rules.entries("armour")) == 11
    assert len(groups(rules, "equipment")) == 39
    assert len(rules.entries("bionic")) - groups(rules, "bionic")["Eye option"] == 5


def test_it_holds_all_the_powers_and_mutations(rules):
    assert groups(rules, "power") == {f"Level {n}": 10 for n in (1, 2, 3, 4)} | {"Innate": 2, "Astropath": 5}
    assert len(rules.entries("mutation")) == 94
    assert {rules[row.entry].ref for row in rules["table:Mutations"].rows} == {m.ref for m in rules.entries("mutation")}


def test_it_holds_thirteen_races_at_four_ranks_each_with_a_squad(rules):
    ranked = [(entry.group, tag) for entry in rules.entries("creature") for tag in entry.tags if tag in RANKS]
    races = {race for race, _ in ranked}

    assert len(races) == 13
    assert sorted(ranked) == sorted((race, rank) for race in races for rank in RANKS)
    assert set(groups(rules, "squad")) == races


def test_it_holds_the_other_creatures_machines_and_terrain(rules):
    creatures = groups(rules, "creature")
    assert (creatures["Warp creature"], creatures["Alien creature"], creatures["Plant"]) == (10, 33, 12)
    assert (len(groups(rules, "vehicle")), len(rules.entries("vehicle"))) == (9, 25 + 8)
    counts = {
        kind: len(rules.entries(kind)) for kind in ("role", "robot", "dreadnought", "structure", "scenery", "weather")
    }
    assert counts == {"role": 12, "robot": 14, "dreadnought": 1, "structure": 22, "scenery": 31, "weather": 7}


def test_every_entry_has_a_section_and_all_but_tables_and_recipes_a_summary(everything):
    assert [entry.name for entry in everything if not entry.section] == []
    assert [entry.name for entry in everything if not entry.summary and entry.kind not in ("table", "recipe")] == []


def test_the_books_31_weapon_prices_are_its_own_and_the_rest_are_marked(rules):
    origins = Counter(weapon.origin_of("points") for weapon in rules.entries("weapon") if "points" in weapon.figures)

    assert origins == {Origin.BOOK: 31, Origin.SUGGESTED: 53}


def test_the_47_mutations_that_lack_a_printed_range_are_marked(rules):
    assert Counter(row.origin for row in rules["table:Mutations"].rows) == {Origin.BOOK: 47, Origin.INFERRED: 47}


@pytest.mark.parametrize("use", [Use.GEAR, Use.PROFILE])
def test_no_alias_stands_for_two_entries_of_a_kind(rules, use):
    for kind in rules.kinds_for(use):
        keys = Counter(key for each in rules.entries(kind) for key in {*map(names.key, (each.name, *each.aliases))})
        assert [key for key, count in keys.items() if count > 1] == []


def test_every_squad_can_be_fielded_and_priced(game):
    for squad in game.rules.entries("squad"):
        unit = unit_from(squad.name, squad.members, game.rules)
        assert all(game.price(model).total > 0 for model in unit.models), squad.name


def test_every_named_machine_can_take_its_standard_gear(game, everything):
    fitted = [stock_model(entry, game.rules) for entry in everything if entry.gear]

    assert "Land Raider" in [model.title for model in fitted]
    assert all(model.gear for model in fitted)


def test_every_other_reading_changes_a_figure(rules):
    for ruling in rules.entries("ruling"):
        default, *others = ruling.readings
        assert default.changes == ()
        for change in (change for reading in others for change in reading.changes):
            assert figures_by_place(rules[change.entry]).get(change.figure) != change.value


def test_effects_change_only_what_the_engine_applies(everything):
    applied = {"M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Int", "Cl", "WP", "save", "move_penalty", "mastery"}
    applied |= {"hit", "hit_long", "hit_melee", "enemy_hit", "enemy_hit_melee", "melee_strength", "psi_level"}
    applied |= {"melee_damage", "enemy_hit_still", "TRR", "Cp"}

    assert {effect.on for entry in everything for each in (entry, *entry.rows) for effect in each.effects} <= applied
