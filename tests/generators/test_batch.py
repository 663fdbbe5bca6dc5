import pytest

from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.lines import walk
from gm_assistant.generators.request import GeneratorRequest


def roll(game, name, seed, count=1, last=None):
    return Batch.roll(GeneratorRequest(game.rules[f"generator:{name}"]), count, game, SeededDice(seed), last)


def spots(batch, label, result=0):
    return [Spot(result, line.path) for line in walk(batch.results[result].lines) if line.label == label]


def totals(batch):
    return {line.path: line.total for line in walk(batch.results[0].lines)}


def item_names(batch):
    return [item.entry.name for item in batch.results[0].items]


@pytest.mark.parametrize("name", ["Ork squad", "Inquisitor", "Vehicle", "Death World"])
def test_rerolling_any_line_leaves_every_line_that_is_not_under_it(game, name):
    batch = roll(game, name, 1)
    for seed, line in enumerate(walk(batch.results[0].lines)):
        before, after = totals(batch), totals(batch.rerolled(Spot(0, line.path), game, SeededDice(seed)))
        changed = {path for path in before.keys() & after.keys() if before[path] != after[path]}

        assert changed <= {each.path for each in walk([line])}


def test_a_rerolled_power_takes_none_of_the_others(game):
    batch = roll(game, "Psyker", 3)
    first, *rest = item_names(batch)
    firsts = set()
    for seed in range(30):
        new, *others = item_names(batch.rerolled(spots(batch, "Level 1 powers")[0], game, SeededDice(seed)))
        firsts.add(new)
        assert others == rest
    assert len(firsts - {first}) > 3
    assert firsts.isdisjoint(rest)


def test_a_lock_outlasts_new_rolls_with_the_rolls_that_led_to_it(game):
    batch = roll(game, "Psyker", 3)
    locked = batch.with_lock_toggled(spots(batch, "Level 1 powers")[1])

    later = [item_names(roll(game, "Psyker", seed, last=locked)) for seed in range(40)]

    assert {powers[1] for powers in later} == {item_names(batch)[1]}
    assert len(set(map(tuple, later))) > 5


def test_a_score_set_by_hand_stands_even_against_the_books_limits(game):
    batch = roll(game, "Psyker", 3)
    for spot in spots(batch, "Level 1 powers")[:2]:
        batch = batch.with_score(spot, 6, game, SeededDice(1))

    assert str(batch.results[0].items[0]) == "2 × Steal mind"
    assert batch.seed is None
    with pytest.raises(UserError, match="D10 cannot score 11"):
        batch.with_score(spot, 11, game, SeededDice(1))


def test_one_result_of_many_is_rerolled_alone(game):
    batch = roll(game, "Inquisitor", 1, count=3)

    revised = batch.rerolled(Spot(1, ""), game, SeededDice(2))

    assert [old == new for old, new in zip(batch.results, revised.results, strict=True)] == [True, False, True]


@pytest.mark.parametrize("name", ["Vehicle", "Dreadnought", "Robot", "Hero", "Ork squad", "Force"])
def test_a_lock_holds_even_where_its_line_hangs_on_earlier_rolls(game, name):
    for seed in range(1 if name == "Force" else 4):
        batch = roll(game, name, seed)
        lines = [line for line in walk(batch.results[0].lines) if line.dice]
        for line in lines[:: len(lines) // 4 + 1] + lines[-1:]:
            later = roll(game, name, seed + 100, last=batch.with_lock_toggled(Spot(0, line.path)))

            assert totals(later)[line.path] == line.total


def test_a_lock_that_the_options_rule_out_is_reported(game):
    source = game.rules["generator:Psyker"]
    batch = roll(game, "Psyker", 3)
    locked = batch.with_lock_toggled(spots(batch, "Level 1 powers")[0])

    with pytest.raises(UserError, match="locked lines cannot be kept"):
        Batch.roll(
            GeneratorRequest(source, {game.rules["table:Psychic mastery"].ref: 4}), 1, game, SeededDice(1), locked
        )
