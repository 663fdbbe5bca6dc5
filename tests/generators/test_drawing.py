"""A modifier to a table's roll, and drawing without repeats."""

from collections import Counter

import pytest

from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.errors import UserError
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.table_text import read_table
from tests.cli.test_gma import data, run
from tests.support import SYSTEM, with_entries

MOOD = "-1 to 0 Flee\n1-3 Hold\n4-5 Advance\n6 Charge"


def table_in(game, dice, text):
    table = read_table(Entry("table", "", origin=Origin.HOUSE), "Mood", dice, text, game.rules)
    return table, with_entries(game, table)


@pytest.mark.parametrize(
    ("face", "modifier", "title"), [(3, 1, "Advance"), (1, -1, "Flee"), (1, -5, "Flee"), (6, 3, "Charge")]
)
def test_a_modifier_moves_the_roll_and_stops_at_the_ends(game, face, modifier, title):
    table, game = table_in(game, "D6", MOOD)

    result = generate(GeneratorRequest(table, modifier=modifier), game, TypedDice([face]))

    assert (result.title, result.lines[0].total) == (title, face + modifier)


def test_a_sub_roll_takes_no_modifier(game):
    table, game = table_in(game, "D2", "1 Calm\n2 Again\n> Roll on Mood")

    assert generate(GeneratorRequest(table, modifier=1), game, TypedDice([1, 1])).title == "Again, Calm"


def test_what_is_left_keeps_its_odds(game):
    table, game = table_in(game, "D6", MOOD)
    order = GeneratorRequest(table, no_repeats=True, drawn=frozenset(["Hold"]))

    rolls = [(face, ticket) for face in range(1, 7) for ticket in (1, 2, 3)]

    assert Counter(generate(order, game, TypedDice(each)).title for each in rolls) == {"Advance": 12, "Charge": 6}


def test_every_result_comes_once_however_rare_and_a_reroll_repeats_none(game):
    table, game = table_in(game, "6D6", "6 Least\n7-35 Usual\n36 Most")
    order = GeneratorRequest(table, no_repeats=True)

    batch = Batch.roll(order, 3, game, SeededDice(1))
    again = batch.rerolled(Spot(2, batch.results[2].lines[0].path), game, SeededDice(2))

    assert batch.drawn == again.drawn == {"Least", "Usual", "Most"}
    with pytest.raises(UserError, match="has 3 results left, so 4 cannot be drawn"):
        Batch.roll(order, 4, game, SeededDice(1))


def test_gma_takes_a_modifier_and_draws_without_repeats(home, tmp_path):
    (file := tmp_path / "Mood.txt").write_text(f"Mood (D6)\n{MOOD}")
    run("import", file, "--system", SYSTEM)

    drawn = data("generate", SYSTEM, "Mood", "--modifier", "-2", "--no-repeats", "--count", "3")

    assert sorted(each["title"] for each in drawn) == ["Advance", "Flee", "Hold"]
