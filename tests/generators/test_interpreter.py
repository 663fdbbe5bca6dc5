import pytest

from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.errors import UserError
from gm_assistant.generators.interpreter import choices, generate
from gm_assistant.rules.entry import Entry, Origin, Row, Step
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from tests.support import SYSTEM, model, stat_line, unit


def roll(game, name, dice, **options):
    return generate(game.rules[f"generator:{name}"], game.rules, dice, **options)


@pytest.mark.parametrize(
    ("face", "title", "origin"),
    [
        (1, "Acid excretion", "book"),
        (7, "Bestial face", "book"),
        (75, "Regeneration", "book"),
        (88, "Tail", "inferred"),
    ],
)
def test_the_mutation_chart(game, face, title, origin):
    result = roll(game, "Mutation", TypedDice([face]))

    assert (result.title, result.rolls[0].origin) == (title, Origin(origin))


def test_a_sub_roll_changes_the_model(game):
    result = roll(game, "Mutation", TypedDice([36, 2]))  # Growth, to three times normal size.

    stats = stat_line(game, result.given_to(model(game, "Marine")))

    assert [stats[key] for key in ("M", "WS", "S", "T", "W", "I")] == ["8", "3", "7", "5", "2", "1"]


def test_a_psyker_rerolls_a_repeated_power_and_prices_as_the_books_example(game):
    result = roll(game, "Psyker", TypedDice([1, 4, 4, 4, 3, 3, 3, 5, 2]))

    assert [item.entry.name for item in result.items] == ["Hammerhand", "Mental blow", "Cure injury"]
    assert game.price(result.given_to(model(game, "Human"))).total == 42


@pytest.mark.parametrize("mastery", [1, 2, 3, 4])
def test_psykers_keep_within_mastery_and_intelligence(game, mastery):
    pick = choices(game.rules["generator:Psyker"], game.rules)[mastery - 1]
    for seed in range(50):
        result = roll(game, "Psyker", SeededDice(seed), figures={"Int": 6}, pick=pick)
        psyker = result.given_to(model(game, "Ork"))

        assert 3 * mastery <= psyker.edits["psi_level"] <= 18 * mastery
        assert mastery <= len(psyker.gear) == len(result.items) <= 6
        assert list(game.problems(unit(psyker))) == []


def test_every_mutant_repeats_from_its_seed_and_can_be_priced(game):
    for seed in range(300):
        result = roll(game, "Mutant", SeededDice(seed))

        assert result == roll(game, "Mutant", SeededDice(seed))
        assert game.price(result.given_to(model(game, "Human"))).total >= 1


@pytest.mark.parametrize("row", [Row(1, steps=(Step("Loop"),)), Row(1, reroll=True)])
def test_a_table_without_end_is_named(game, row):
    house = HouseRules(SYSTEM, entries=(Entry("table", "Loop", dice="D1", rows=(row,)),))
    rules = Rulebook(game.rules.book, game.kinds, house)

    with pytest.raises(UserError, match="“Loop” is rolled on without end"):
        generate(Entry("generator", "Loop", steps=(Step("Loop"),)), rules, SeededDice(1))
