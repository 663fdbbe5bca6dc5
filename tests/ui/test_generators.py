import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.pricing import price_of
from gm_assistant.generators.batch import Batch
from gm_assistant.generators.request import GeneratorRequest
from tests.support import FARM
from ui.panels.generators.history import RollHistory
from ui.panels.generators.sending import destinations
from ui.panels.generators.tree import LOCK, REROLL, WORDS
from ui.state.steps import Step
from ui.state.workspace import Workspace


@pytest.fixture
def rolling(at_the_window):
    def begin(workspace):
        workspace.new_roster()
        workspace.turn_to(Step.GENERATORS)

    gm = at_the_window(begin)
    gm.workspace.open_generator("generator:Mutation")
    gm.settle()
    return gm


def roll(gm, name, seed):
    gm.type("Find", name)
    gm.type("Seed", str(seed))


def powers(gm):
    return [item.entry.name for item in gm.panel("generators").batch.results[0].items]


def points(gm):
    return price_of(gm.workspace.roster.units, gm.workspace.game).total


def result(gm):
    panel = gm.panel("generators")
    gm.wait_until(lambda: panel.batch)
    return panel.batch.results[0]


def click_line(gm, words, column=WORDS):
    if not gm.find_all("Rolls"):
        gm.click("Show the rolls")
    tree = gm.find("Rolls")
    item = next(item for item in tree.items_by_spot.values() if words in item.text(WORDS))
    tree.scrollToItem(item)
    gm.click(tree.viewport(), at=tree.visualRect(tree.indexFromItem(item, column)).center())


def write_table(gm, name, dice, rows):
    gm.type("Table name", name, enter=False)
    gm.type("Table dice", dice, enter=False)
    gm.find("Table rows").setPlainText(rows)
    gm.click("Save table")


def test_squads_go_to_the_roster_in_one_undoable_click(rolling):
    rolling.click("How many: more")
    roll(rolling, "ork squad", 1)

    rolling.click("Send the result")

    assert [(unit.name, unit.size) for unit in rolling.workspace.roster.units] == [
        ("Ork squad", 10),
        ("Ork squad 2", 10),
    ]
    assert len({model.id for model in rolling.workspace.roster.models()}) == len(
        list(rolling.workspace.roster.models())
    )
    rolling.command("undo")
    assert rolling.workspace.roster.units == ()


def test_a_line_is_rerolled_locked_picked_and_set_from_real_dice(rolling):
    roll(rolling, "psyker", 3)
    first, second, *rest = powers(rolling)

    click_line(rolling, first)
    rolling.choose("Pick a row", "Steal mind")
    assert powers(rolling) == ["Steal mind", second, *rest]
    rolling.type("Real dice", "2")
    assert powers(rolling) == ["Cure injury", second, *rest]
    rolling.type("Real dice", "11")
    assert "D10 cannot score 11" in rolling.message

    for _ in range(30):
        if powers(rolling)[0] == "Cure injury":
            click_line(rolling, "Cure injury", REROLL)
    assert powers(rolling)[0] != "Cure injury"
    assert powers(rolling)[1:] == [second, *rest]

    click_line(rolling, second, LOCK)
    for _ in range(5):
        rolling.click("Roll")
        assert second in powers(rolling)


def test_history_brings_a_result_back_to_copy(rolling):
    roll(rolling, "mutation", 1)
    [mutation] = powers(rolling)
    roll(rolling, "plot", 2)

    rolling.menu("History", f"{mutation} · seed 1")
    rolling.click("Copy")

    assert QApplication.clipboard().text().startswith(f"{mutation}\n{mutation}")


def test_a_plot_joins_the_scenario_as_a_secret(rolling):
    rolling.workspace.prepare(FARM, "generators")
    roll(rolling, "plot", 3)

    rolling.click("Send the result")

    added = rolling.workspace.scenario.paragraphs[-1]
    assert (added.heading, added.audience) == (rolling.panel("generators").batch.title, ())
    assert " ".join(added.text.split()) in rolling.reads("generators")


def test_a_force_becomes_a_roster_with_its_budget_as_the_limit(rolling):
    rolling.click("Force", rolling.find("Subjects"))
    rolling.choose("Force race", "Eldar force")
    rolling.type("Points", "600")
    rolling.wait_until(lambda: result(rolling).order.points == 600)

    rolling.menu("Send elsewhere", "Make a new roster")

    assert (rolling.workspace.roster.name, rolling.workspace.roster.limit) == ("Eldar", 600)


def test_a_force_starts_at_the_open_rosters_points_and_is_offered_as_its_opponent(rolling):
    roll(rolling, "marine squad", 1)
    rolling.click("Send the result")
    rolling.workspace.edit_roster("limit", lambda roster: replace(roster, limit=int(points(rolling)) + 5))
    limit = rolling.workspace.roster.limit

    rolling.type("Find", "force")
    rolling.choose("Force race", "Ork force")
    rolling.wait_until(lambda: result(rolling).order.picks)
    offers = [each.title for each in destinations(rolling.workspace, rolling.panel("generators").batch)]
    rolling.click("Send the result")

    assert offers == ["Make it the opponent of New roster", "Make a new roster"]
    assert [(each.name, each.limit) for each in rolling.workspace.lineup.values()] == [
        ("New roster", limit),
        ("Orks", limit),
    ]


def test_a_cards_die_rerolls_that_part_alone_and_its_lock_keeps_it(rolling):
    roll(rolling, "loadout", 1)
    gun, *rest = powers(rolling)
    assert "Short Long Hit short" in rolling.reads("generators")

    for _ in range(30):
        if powers(rolling)[0] == gun:
            rolling.click(f"Re-roll {gun}")
    assert powers(rolling)[0] != gun
    assert powers(rolling)[1:] == rest

    rolling.click(f"Lock {rest[0]}")
    rolling.click("Roll")
    assert powers(rolling)[1] == rest[0]


def test_a_plot_becomes_a_scenario_with_a_third_side(gm):
    gm.workspace.open_generator("generator:Plot")
    gm.type("Seed", "5")
    title = result(gm).title
    gm.click("A third side")
    gm.type("Points a side", "200")

    gm.click("Make the scenario")
    gm.wait_until(lambda: gm.workspace.scenario)

    assert (gm.workspace.scenario.paragraphs[0].heading, len(gm.workspace.scenario.sides)) == (f"The plot: {title}", 3)


def test_reinforcements_join_the_running_battle(gm):
    gm.click("Play the Farm")
    gm.tab("Generators")
    gm.type("Find", "marine squad")
    gm.menu("More options", "Transport")

    gm.menu("Send elsewhere", "Add to Orks, in this battle")

    squad, transport = gm.workspace.session.state.units_of("orks")[-2:]
    assert (len(squad.standing), transport.standing[0].profile.kind) == (10, "vehicle")
    gm.click("All generators")
    gm.click("Mutation")
    assert result(gm).items[0].entry.name in gm.reads("generators")
    assert "The GM added Marine squad and Marine transport." in gm.reads("log")
    gm.click(row := gm.row("Marine squad"), at=row.pips()[9][0].center().toPoint())
    assert gm.workspace.session.state.units[squad.id].standing == squad.standing[:9]


def test_a_table_of_ones_own_is_mended_kept_and_shown_as_text(rolling):
    rolling.menu("Tables", "New table")
    write_table(rolling, "Loot", "D6", "1-2 <b>Junk</b>\n4-6 Gold")
    assert "“Loot”: no row covers 3" in rolling.message
    assert "Gold" in rolling.find("Table rows").toPlainText()

    write_table(rolling, "Loot", "", "<b>{D1+1} crates</b>")
    rolling.restart()
    rolling.click("Roll")

    assert "<b>2 crates</b>" in rolling.reads("generators")


def test_a_changed_table_of_the_books_serves_its_generators_until_it_is_reverted(rolling):
    rolling.type("Find", "mutations")
    rolling.menu("Tables", "Edit this table")
    write_table(rolling, "", "D1", "1 Wings")
    roll(rolling, "mutation", 1)
    assert powers(rolling) == ["Wings"]

    click_line(rolling, "Wings")
    rolling.menu("This line", "Edit its table")
    rolling.click("Remove your table")
    rolling.type("Seed", "1")

    assert powers(rolling) != ["Wings"]


def test_history_brings_back_the_options_too_and_rerolls_do_not_flood_it(rolling):
    rolling.type("Find", "hero")
    rolling.choose("Hero race", "Squat")
    rolling.click("Random advances")
    rolling.type("Seed", "4")
    hero = rolling.panel("generators").batch
    roll(rolling, "mutation", 1)
    for _ in range(35):
        click_line(rolling, "Mutations", REROLL)

    rolling.menu("History", f"{hero.title} · seed 4")
    rolling.type("Seed", "4")

    assert rolling.panel("generators").batch.results[0].units == hero.results[0].units


def test_the_result_of_a_table_goes_when_the_table_does(rolling):
    rolling.menu("Tables", "New table")
    write_table(rolling, "Loot", "", "Gold teeth")
    rolling.click("Roll")

    rolling.command("undo")

    assert "Gold teeth" not in rolling.reads("generators")


def test_a_mutation_is_one_click_from_the_start_page(gm):
    gm.click("Mutation")

    assert result(gm).items[0].entry.name in gm.reads("generators")


def test_a_result_does_not_follow_the_gm_into_another_game(rolling):
    rolling.command("game-beamstrike")

    assert result(rolling).order.source == rolling.workspace.game.rules["generator:Force"]
    assert rolling.message == ""


def test_the_history_outlives_the_window(rolling):
    roll(rolling, "ork squad", 4)
    squad = rolling.panel("generators").batch
    roll(rolling, "mutation", 1)

    rolling.restart()
    rolling.menu("History", f"{squad.title} · seed 4")

    assert rolling.panel("generators").batch == squad


@pytest.mark.parametrize("stored", ["{not json", '[{"old": 1}]', '[{"title": "Old", "packed": "AAAA"}]'])
def test_a_history_that_cannot_be_read_stops_nothing(at_the_window, stored):
    def begin(workspace):
        workspace.remember("generator history rogue-trader", stored)
        workspace.turn_to(Step.GENERATORS)

    gm = at_the_window(begin)
    gm.workspace.show_prep("generators")

    roll(gm, "mutation", 1)

    assert "Seed 1" in gm.reads("generators")
    if "Old" in stored:
        gm.menu("History", "Old")
        assert "can no longer be read" in gm.message


def test_the_history_keeps_the_latest_that_fit_and_each_comes_back_whole(app, by_the_book, monkeypatch):
    history = RollHistory(Workspace(app), "any")
    for game in map(by_the_book, ("rogue-trader", "beamstrike", "star-wars")):
        for source in game.rules.entries("generator"):
            batch = Batch.roll(GeneratorRequest(source), 1, game, SeededDice(1))
            assert history.add(batch).batch() == batch
    assert len(RollHistory(Workspace(app), "any").results) == 30

    monkeypatch.setattr("ui.panels.generators.history.MOST_BYTES", 2 * len(history.results[0].packed))
    history.add(batch)

    assert len(RollHistory(Workspace(app), "any").results) == 2


def test_several_forces_are_rolled_in_the_background_with_progress(rolling):
    rolling.type("Find", "force")
    rolling.type("How many", "3")
    panel = rolling.panel("generators")

    rolling.type("Seed", "5")
    rolling.wait_until(lambda: panel.batch and panel.batch.seed == 5)

    shares = []
    assert panel.batch == Batch.roll(
        panel.batch.results[0].order, 3, rolling.workspace.game, SeededDice(5), None, shares.append
    )
    assert shares == [0, 1 / 3, 2 / 3]


def test_a_table_takes_a_modifier_and_is_drawn_from_until_it_is_put_back(rolling):
    rolling.menu("Tables", "New table")
    write_table(rolling, "Mood", "D2", "0 Flee\n1 Hold\n2 Charge")
    rolling.click("Modifier: less")
    rolling.click("No repeats")
    for _ in range(3):
        rolling.click("Roll")

    assert rolling.panel("generators").batch.drawn == {"Flee", "Hold"}
    assert "has 0 results left" in rolling.message
    rolling.click("Put them back")
    rolling.click("Roll")
    assert len(rolling.panel("generators").batch.drawn) == 1


def test_the_editor_adds_sub_rolls_and_effects_to_a_row(rolling):
    rolling.menu("Tables", "New table")
    rolling.type("Table name", "Crate")
    rolling.find("Table rows").insertPlainText("Serum")
    rolling.type("Add a sub-roll", "grenades")
    rolling.menu("Add an effect", "T > +1")
    rolling.click("Save table")
    rolling.click("Roll")

    [result] = rolling.panel("generators").batch.results
    assert (result.title.startswith("Serum, "), len(result.items)) == (True, 1)
    assert "T +1" in rolling.reads("generators")
