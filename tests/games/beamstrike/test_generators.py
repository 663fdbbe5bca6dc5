"""The generators, the ready squads and the sample scenario, against the book's tables, limits and prices."""

from importlib.resources import files

import pytest

from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forces.building import unit_from
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.lines import walk
from gm_assistant.generators.request import GeneratorRequest, offered_options
from gm_assistant.rules.entry import Origin
from gm_assistant.scenarios.samples import read_sample
from tests.support import generated, model

# By the highest score of each row.
ABILITIES = {
    5: "Gun skill",
    10: "Scout",
    15: "Quick fire",
    18: "Ambidextrous",
    20: "Sapper",
    25: "Gunner",
    30: "Initiative",
    35: "Aggressive",
    40: "Leadership",
    45: "Medic",
    50: "Nerves of steel",
    55: "Fortune",
    60: "Dodge",
    65: "Constitution",
    70: "Swordsman",
    75: "Marksman",
    80: "Sharpshooter",
    85: "Grenadier",
    90: "Agile",
    95: "Martial arts",
    98: "Sniper",
    100: "Intuitive",
}
SCENARIOS = {
    6: ("Patrol", "500", "500"),
    8: ("Ambush", "500", "700"),
    10: ("Checkpoint breakthrough", "600", "1,000"),
    13: ("Assault", "1,000", "1,000"),
    14: ("Assassination", "500", "1,000"),
    15: ("Demolition", "500", "1,000"),
    16: ("Last stand", "1,000", "500"),
    17: ("Convoy", "500", "1,000"),
    18: ("Sniper alley", "200", "600"),
    19: ("City war", "500", "500"),
    20: ("Total war", "1,000 to 2,000", "1,000 to 2,000"),
}
# Training and armour, then skills, weapons and equipment, from the book's price lists.
PATROL = {
    "Captain Varga": 20 + 8 + 8 + 3 + 2 + 3 + 3,
    "Veteran squad": 6 * (5 + 8) + (8 + 4 + 3 + 1) + 3 * (4 + 1) + (8 + 3) + (3 + 2),
    "Line squad": 6 * (2 + 8) + (8 + 5 + 1) + 3 * (5 + 1) + (5 + 2) + (2 + 3 + 3),
    "Light tank": 93,
    "Powered reserve": (4 * (10 + 18) + (8 + 5 + 2 + 3) + 3 * (5 + 3 + 2)) * 80 / 100,
    "Mara Sable": 20 + 5 + 3 + 5 + 5 + 3,
    "Militia squad": 8 * (2 + 5) + 8 + 6 * (5 + 1) + 7 + (3 + 3),
    "Raider squad": 6 * (5 + 5) + 8 + 5 * (4 + 1) + 10,
    "Zealots": 4 * (2 + 5 + 3) + 3 * (3 + 1 + 1) + (5 + 2),
    "Sniper": 10 + 5 + 3 + 6 + 3,
    "Walker": 98,
    "Skimmer": 70 * 80 / 100,
}


def row_for(table, score):
    return table[min(highest for highest in table if highest >= score)]


def objections(game, units):
    return [problem.text for unit in units for problem in game.problems(unit)]


def assert_legal(game, result, points):
    assert problems_of(Roster("Force", game.id, result.units, limit=points), game) == []
    assert 0.98 * points <= price_of(result.units, game).total <= points


def test_each_score_gives_the_books_ability(game):
    for score in range(1, 101):
        assert generated(game, "Hero ability", [score]).title == row_for(ABILITIES, score)


def test_a_repeated_ability_is_rolled_again_and_all_three_are_free(game):
    hero = generated(game, "Hero abilities", [36, 40, 100, 99, 1]).given_to(model(game, "Hero FI"))

    assert list(map(str, hero.gear)) == ["Leadership (rolled)", "Intuitive (rolled)", "Gun skill (rolled)"]
    assert game.price(hero).total == 20 + 5


def test_a_hero_pays_for_leadership_only_if_the_dice_did_not_give_it(game):
    found = set()
    for seed in range(30):
        [hero] = generated(game, "Hero", seed, "LA", "No kit", "Buy Leadership").units[0].models
        [leadership] = [item for item in hero.gear if item.entry.name == "Leadership"]
        found.add((leadership.note, game.price(hero).total))

    assert found == {("rolled", 20 + 8), ("", 20 + 8 + 8)}


def test_each_score_gives_the_books_scenario(game):
    for score in range(1, 21):
        result, (name, attacker, defender) = generated(game, "Scenario", [score]), row_for(SCENARIOS, score)

        assert result.title == name
        assert [text.partition(":")[0] for text in result.paragraphs] == [
            f"Attacker, {attacker} points",
            f"Defender, {defender} points",
            "Victory",
        ]


@pytest.mark.parametrize("name", ["Hero", "Squad", "Sniper", "Vehicle"])
def test_a_unit_is_legal_with_any_option_or_none(game, name):
    options = [(each,) for each in offered_options(game.rules[f"generator:{name}"], game.rules)]
    for seed, chosen in enumerate(options * 8 + [()] * 60):
        units = generated(game, name, seed, *chosen).units

        assert (len(units), objections(game, units)) == (1, []), (seed, chosen)


def test_a_squad_has_one_sort_of_troops_is_armed_and_earns_an_armour_point(game):
    for seed in range(60):
        [squad] = generated(game, "Squad", seed).units

        assert 5 <= squad.size <= 8
        assert len({each.profile.name for each in squad.models}) == 1
        assert all(each.items("weapon") for each in squad.models)


def test_every_hull_of_the_builder_chart_can_be_rolled_and_every_drive_that_it_allows(game):
    rolled = {}
    for row in game.rules["table:Vehicle hull"].rows:
        drive = row.steps[0].steps[0]
        links = [each.entry for each in game.rules[f"table:{drive.table}"].rows] if drive.table else [drive.gear]
        rolled[row.text] = {game.rules[link].name for link in links}

    hulls = [entry for entry in game.rules.entries("vehicle") if "drives" in entry.figures]
    assert rolled == {hull.name: set(hull.figures["drives"].split(", ")) for hull in hulls}
    assert len(rolled) == 14


@pytest.mark.parametrize(("points", "seeds"), [(200, 6), (500, 12), (2000, 4), (10_000, 1)])
def test_a_force_is_legal_and_just_within_its_budget(game, points, seeds):
    for seed in range(seeds):
        assert_legal(game, generated(game, "Force", seed, points=points), points)


def test_a_force_keeps_to_its_options(game):
    result = generated(game, "Force", 1, "Regular LA", "No vehicles", "No heroes", points=1500)
    profiles = {each.profile.name for unit in result.units if unit.name != "Sniper" for each in unit.models}

    assert profiles == {"Regular LA"}
    assert_legal(game, result, 1500)


def test_a_force_stays_legal_when_its_lines_are_rerolled(game):
    dice = SeededDice(1)
    batch = Batch.roll(GeneratorRequest(game.rules["generator:Force"]), 1, game, dice)
    for line in list(walk(batch.results[0].lines))[::6]:
        assert_legal(game, batch.rerolled(Spot(0, line.path), game, dice).results[0], 500)


@pytest.mark.parametrize("points", [40, 45, 50, 55])
def test_a_small_budget_buys_a_legal_force(game, points):
    for seed in range(3):
        units = generated(game, "Force", seed, points=points).units

        assert problems_of(Roster("Force", game.id, units, limit=points), game) == []
        assert 0.8 * points <= price_of(units, game).total <= points


def test_a_budget_too_small_for_a_leader_is_refused(game):
    with pytest.raises(UserError, match="smallest legal force that this rolls costs"):
        generated(game, "Force", 1, points=10)


def test_only_the_books_own_dice_tables_pass_as_the_books(game):
    made = [entry for kind in ("generator", "squad") for entry in game.rules.entries(kind)]
    made = [entry for entry in made if entry.book == "Core rules"]
    made += [entry for entry in game.rules.entries("table") if entry.section in {each.section for each in made}]

    assert {entry.name for entry in made if entry.origin is not Origin.SUGGESTED} == {
        *("Hero", "Hero abilities", "Hero ability", "Scenario", "Example scenarios")
    }


def test_the_ready_squads_are_legal(game):
    squads = {entry.name: unit_from(entry.name, entry.members, game.rules) for entry in game.rules.entries("squad")}

    assert [problem.text for squad in squads.values() for problem in game.problems(squad)] == []
    assert price_of([squads["Rifle squad"]], game).total == 6 * (2 + 8) + 8 + 5 * (5 + 1) + 8


def test_the_patrols_forces_are_legal_and_cost_500_points(game):
    sample = read_sample(files("rulesdata") / "beamstrike" / "scenarios" / "patrol.toml")
    rosters = [each for each in sample.documents("patrol", game.id, game.rules).values() if isinstance(each, Roster)]

    assert {unit.name: price_of([unit], game).total for roster in rosters for unit in roster.units} == PATROL
    assert [sum(PATROL[unit.name] for unit in roster.units) for roster in rosters] == [500, 500]
    # Any reinforcement brings a reminder that the players must agree to it, as this scenario has them do.
    assert {problem.key for roster in rosters for problem in problems_of(roster, game)} <= {"reinforcements"}
