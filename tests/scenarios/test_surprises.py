import pytest

from gm_assistant.analysis.vetting import ready_surprise
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.generators.armies import army_lists, army_of, rolled_force
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.rules.checks import all_steps
from gm_assistant.rules.entry import alternatives
from gm_assistant.scenarios.missions import missions
from gm_assistant.scenarios.readiness import gaps_in
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.surprises import Surprise, surprise
from tests.support import FARM, view_of

GAMES = ["rogue-trader", "beamstrike", "star-wars"]


def plot_called(game, title):
    """With its motive picked too, which chooses the mission."""
    rules = game.rules
    for motive in rules["table:Plot motives"].rows:
        table = rules[f"table:{motive.steps[0].table}"]
        for row in (row for row in table.rows if row.text == title):
            picks = {rules["table:Plot motives"].ref: motive.scores[0], table.ref: row.scores[0]}
            return generate(GeneratorRequest(rules["generator:Plot"], picks), game, SeededDice(1))
    raise AssertionError(title)


def rosters_of(draft):
    return {side.name: draft.rosters[side.rosters[0]] for side in draft.scenario.sides}


def profiles(roster):
    return {model.profile.name for model in roster.models()}


@pytest.mark.parametrize(("system", "seed"), [("rogue-trader", 1), ("beamstrike", 2), ("star-wars", 1)])
def test_a_surprise_with_a_third_side_is_ready_to_play(app, system, seed):
    game = app.registry.game(system)

    draft = ready_surprise(Surprise(500, heroes=True, third_side=True), game, SeededDice(seed))
    scenario = app.transactions.need(Scenario, key := app.scenarios.add(draft))

    assert gaps_in(scenario, draft.rosters, game) == []
    assert [450 <= price_of(each.units, game).total <= 500 for each in draft.rosters.values()] == [True] * 3
    # The plot's title would be a leak.
    assert scenario.name in [each.title for each in missions().by_flag.values()]
    briefs = [view_of(app, key, side.id).brief for side in scenario.sides]
    assert len({brief.passages[1].text for brief in briefs}) == len({brief.passages[2].text for brief in briefs}) == 3
    for brief in briefs:
        assert [each.heading for each in brief.passages] == ["The situation", "Your orders", "Deployment"]
    zones = [each.side for each in scenario.battlefield.marks if each.sort == "deployment zone"]
    assert zones == list(scenario.side_names)
    assert len(app.battles.get(app.battles.start(key)).state.battle.objectives) == 6


@pytest.mark.parametrize("system", GAMES)
def test_every_plot_has_sides_of_armies_that_can_be_rolled(by_the_book, system):
    rules = by_the_book(system).rules
    motives = rules.get("table:Plot motives")
    tables = [rules[f"table:{row.steps[0].table}"] for row in motives.rows] if motives else [rules["table:Plots"]]
    for table in tables:
        casts = [step.sides for step in all_steps(table) if step.sides]

        assert len(casts) == len(table.rows)
        assert all(len(cast) == 2 or cast[2].orders for cast in casts)
        assert {name for cast in casts for side in cast for name in alternatives(side.army)} <= army_lists(rules).keys()


@pytest.mark.parametrize(
    ("title", "side", "wanted"),
    [
        ("The silent station", "Station staff", {"Human", "Enslaver"}),
        ("Goods not as described", "Squat miners", {"Squat"}),
        ("A cave with tenants", "Cave dwellers", {"Dinosaur (medium)"}),
        ("Hot off the line", "Works guard", {"Human", "Imperial Battle Armour"}),
    ],
)
def test_a_side_has_the_races_machines_and_creatures_that_its_plot_names(game, title, side, wanted):
    roster = rosters_of(surprise(Surprise(1000, plot=plot_called(game, title)), game, SeededDice(1)))[side]

    assert wanted <= profiles(roster)
    assert problems_of(roster, game) == []


def test_the_gm_is_told_what_the_points_left_no_room_for(game):
    draft = surprise(Surprise(100, plot=plot_called(game, "The governor's true face")), game, SeededDice(1))

    [cast] = [each for each in draft.scenario.paragraphs if each.heading == "Who is who"]
    assert ("no room for: Vampire" in cast.text, cast.audience) == (True, ())


def test_sides_of_one_army_have_units_whose_names_differ(game):
    first, second = surprise(
        Surprise(300, plot=plot_called(game, "Saluted second")), game, SeededDice(1)
    ).rosters.values()

    assert (first.units[0].name, second.units[0].name) == ("Army squad", "Army squad (Rival regiment)")


def test_a_hunt_is_for_the_defenders_hero(game):
    draft = surprise(Surprise(500, plot=plot_called(game, "A reception for the warlord")), game, SeededDice(1))

    [warlord] = rosters_of(draft)["Warlord’s bodyguard"].units[0].models
    assert warlord.profile.name in ("Ork champion", "Ork minor hero", "Ork major hero")
    assert [each.model for each in draft.scenario.objectives if each.model] == [warlord.name] * 2


def test_a_scenario_around_a_roster_gives_it_a_part_for_its_army_and_an_enemy_of_its_points(app, game):
    own = {f"{FARM}/orks": app.transactions.need(Roster, f"{FARM}/orks")}
    cost = price_of(own[f"{FARM}/orks"].units, game).total
    for seed in range(3):
        draft = surprise(Surprise(own=own), game, SeededDice(seed))
        plot = plot_called(game, draft.scenario.paragraphs[0].heading.removeprefix("The plot: ").rstrip("*"))

        [place] = [place for place, side in enumerate(draft.scenario.sides) if side.rosters == tuple(own)]
        [enemy] = draft.rosters.values()
        assert "Orks" in alternatives(plot.sides[place].army)
        assert 0.95 * cost <= price_of(enemy.units, game).total < cost + 1


def test_star_wars_sides_are_of_one_era(by_the_book):
    game = by_the_book("star-wars")
    own = rolled_force([army_lists(game.rules)["Republic"]], 400, game, SeededDice(1))[1]

    [enemy] = surprise(Surprise(own={"own": own}), game, SeededDice(1)).rosters.values()

    assert army_of(enemy, game.rules).name == "Separatists"
