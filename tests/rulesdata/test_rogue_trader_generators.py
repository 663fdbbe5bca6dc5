"""Every generator over many seeds, against the limits that the book prints."""

from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

from gm_assistant.app.app import App
from gm_assistant.app.rosters import Force
from gm_assistant.dice.notation import odds_of
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.editing import copied
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest, offered_options
from gm_assistant.handouts.generated import price
from gm_assistant.rules.entry import Entry, Origin, Row
from gm_assistant.rules.pack import read_pack
from tests.support import SYSTEM, generated, handout_for, pdf_text, render, with_entries

ENTRIES = read_pack(Path(__file__).parents[2] / "rulesdata" / "rogue_trader").entries
GENERATORS = [entry.name for entry in ENTRIES if entry.kind == "generator"]
CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Int", "Cl", "WP")
# The book's own charts bring these about.
EXPECTED_WARNINGS = ("tech", "fields", "ratio", "dice")


def models(game, name, seeds, *options):
    return [generated(game, name, seed, *options).units[0].models for seed in range(seeds)]


def carries(model, name):
    return any(item.entry.name == name for item in model.gear)


def is_likely(count, trials, chance):
    return abs(count - trials * chance) <= 4.5 * sqrt(trials * chance * (1 - chance)) + 1


def test_each_tables_rows_come_up_as_often_as_their_ranges_say(game):
    dice, trials = SeededDice(1), 400
    for table in game.rules.entries("table"):
        # Without the rows' steps, so that only this table is rolled.
        rows = tuple(Row(row.roll, str(place), reroll=row.reroll) for place, row in enumerate(table.rows))
        bare = with_entries(game, order := Entry("table", "Bare", dice=table.dice, rows=rows))
        seen = Counter(generate(GeneratorRequest(order), bare, dice).title for _ in range(trials))
        ways = {
            row.text: sum(odds_of(table.dice).weights[each] for each in row.scores) for row in rows if not row.reroll
        }

        assert seen.keys() <= ways.keys()
        assert all(is_likely(seen[row], trials, each / sum(ways.values())) for row, each in ways.items()), table.name


@pytest.mark.parametrize("name", GENERATORS)
def test_a_generator_repeats_and_keeps_within_the_books_limits_with_every_option(game, name):
    options = offered_options(game.rules[f"generator:{name}"], game.rules) if name != "Force" else []
    trials = [(seed, []) for seed in range(10)] + [(seed, [option]) for seed, option in enumerate(options * 2)]
    for seed, chosen in trials:
        result = generated(game, name, seed, *chosen)
        problems = [problem for unit in result.units for problem in game.problems(unit)]

        assert result.units or result.items or result.paragraphs
        assert [each.text for each in problems if each.key.split("/")[1] not in EXPECTED_WARNINGS] == []
        assert price(result, game).total >= len(result.units)
    assert result == generated(game, name, seed, *chosen)


def test_what_every_generator_makes_saves_reloads_and_prints(game, app, home):
    results = [generated(game, name, seed) for seed, name in enumerate(GENERATORS) if name != "Force"]
    units = tuple(copied(unit) for result in results for unit in result.units)
    scenario = app.scenarios.create(SYSTEM)
    side = app.transactions.listing(Roster)[0].id
    app.rosters.edit(Force(side), "fill", lambda roster: Roster(roster.name, SYSTEM, units))

    reopened = App(GAMES, home)
    assert reopened.rosters.get(Force(side)).units == units
    printed = pdf_text(render(handout_for(reopened, scenario, "gm"), "a4"))
    reopened.close()

    assert [unit.name for unit in units if unit.name not in printed] == []


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        *((name, {10}) for name in ("Marine squad", "Army squad", "Ork squad", "Gretchin squad")),
        ("Eldar squad", {5}),
        ("Tyranid squad", {4}),
        ("Zoat squad", {4}),
        ("Slann warband", set(range(2, 13))),
    ],
)
def test_squads_are_the_books_size(game, name, sizes):
    assert {sum(model.count for model in squad) for squad in models(game, name, 200)} == sizes


def test_a_marine_squads_chances_are_the_books(game):
    squads = models(game, "Marine squad", 600)
    cloaked = [{carries(model, "Cameleoline") for model in squad} for squad in squads]
    scanners = [sum(model.count for model in squad if carries(model, "Bio-scanner")) for squad in squads]

    assert {True, False} not in cloaked
    assert is_likely(cloaked.count({True}), 600, 0.1)
    assert max(scanners) == 1
    assert is_likely(sum(scanners), 600, 0.5)
    assert is_likely(sum(carries(squad[0], "Chainsword") for squad in squads), 600, 0.25)
    assert is_likely(sum(carries(squad[-1], "Bolt gun") for squad in squads), 600, 0.95)


@pytest.mark.parametrize(("rank", "advances"), [("Champion", 4), ("Minor hero", 14), ("Major hero", 23)])
def test_a_heros_advances_are_all_spent_within_the_human_maxima(game, rank, advances):
    human, highest = (4, 3, 3, 3, 3, 1, 3, 1, 7, 7, 7, 7), (4, 6, 6, 4, 4, 3, 6, 3, 9, 9, 9, 9)
    for [hero] in models(game, "Hero", 40, "Human", rank, "Fixed advances"):
        profile = [hero.figures[key] for key in CHARACTERISTICS]

        assert sum(profile) - sum(human) == advances
        assert all(low <= figure <= high for low, figure, high in zip(human, profile, highest, strict=True))


@pytest.mark.parametrize(
    ("name", "options", "chance"),
    [
        ("Inquisitor", [], 0.5),
        ("Navigator", [], 0),
        ("Hero", ["Eldar"], 0.75),
        ("Hero", ["Ogryn"], 0),
        ("Astropath", [], 1),
    ],
)
def test_the_chance_of_being_psychic(game, name, options, chance):
    assert is_likely(sum("mastery" in one.edits for one, *_ in models(game, name, 200, *options)), 200, chance)


def test_a_random_bike_is_within_its_dice(game):
    bikes = [bike.figures for bike, _ in models(game, "Vehicle", 300, "Bike")]

    assert {bike["land_speed"] for bike in bikes} == set(range(22, 33))
    assert {bike["T"] for bike in bikes} == {3, 4, 5}
    assert {bike.get("save", 0) for bike in bikes} == {0, 5, 6}
    assert is_likely(sum("air_speed" in bike for bike in bikes), 300, 0.25)


def test_the_books_plots_are_69_and_book_only_keeps_to_them(game):
    motives = game.rules["table:Plot motives"].rows
    rows = [row for motive in motives for row in game.rules[f"table:{motive.steps[0].table}"].rows]
    the_books = {row.text for row in rows if row.origin is Origin.BOOK}

    assert len(the_books) == 69
    assert {generated(game, "Plot", seed, book_only=True).title for seed in range(300)} <= the_books
    assert any(generated(game, "Plot", seed).title.endswith("*") for seed in range(20))


def test_gear_that_a_model_cannot_use_is_rolled_again_unless_any_gear_is_allowed(game):
    def carried(*options):
        ordinary = (each for squad in models(game, "Gretchin squad", 20, *options) for each in squad if not each.leader)
        return {item.entry.name for model in ordinary for item in model.gear}

    # A Gretchin's Int is 5, and its chart has antique pistols of tech level 6.
    assert "Antique pistol" in carried("Any gear") - carried()


@pytest.mark.parametrize(
    ("name", "options", "crew"),
    [
        ("Vehicle", ["Bike", "Ork driver"], [("Ork", "Rider")]),
        ("Vehicle", ["Walker", "No crew"], []),
        ("Marine transport", [], [("Marine", "Crew")]),
        ("Army transport", [], [("Human", "Crew")]),
        ("Slann transport", [], []),
    ],
)
def test_a_vehicle_comes_with_a_driver_of_its_race_unless_it_drives_itself(game, name, options, crew):
    [[vehicle, *aboard]] = models(game, name, 1, *options)

    assert (vehicle.profile.kind, [(each.profile.name, each.post) for each in aboard]) == ("vehicle", crew)
