import pytest

from gm_assistant.errors import UserError
from gm_assistant.rules.entry import Entry, Origin, Row, Step
from tests.support import generated, model, stat_line, unit, with_entries

ORK = "creature:Ork"


def made(game, faces, *steps, entries=(), **order):
    return generated(with_entries(game, Entry("generator", "Trial", steps=steps), *entries), "Trial", faces, **order)


def kits(result):
    return [(each.count, *map(str, each.gear)) for squad in result.units for each in squad.models]


def table(name, *rows):
    return Entry("table", name, dice=f"D{len(rows)}", rows=rows)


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
    result = generated(game, "Mutation", [face])

    assert (result.title, result.lines[0].origin) == (title, Origin(origin))


def test_a_mutation_is_titled_with_its_own_name_alone(game):
    titles = {generated(game, "Mutation", seed).title for seed in range(2000)}

    assert titles == {entry.name for entry in game.rules.entries("mutation")}


def test_a_sub_roll_changes_the_model(game):
    result = generated(game, "Mutation", [36, 2])  # Growth, to three times normal size.

    stats = stat_line(game, result.given_to(model(game, "Marine")))

    assert [stats[key] for key in ("M", "WS", "S", "T", "W", "I")] == ["8", "3", "7", "5", "2", "1"]


def test_a_psyker_rerolls_a_repeated_power_and_prices_as_the_books_example(game):
    result = generated(game, "Psyker", [1, 4, 4, 4, 3, 3, 3, 5, 2])

    assert [item.entry.name for item in result.items] == ["Hammerhand", "Mental blow", "Cure injury"]
    assert game.price(result.given_to(model(game, "Human"))).total == 42


@pytest.mark.parametrize("mastery", [1, 2, 3, 4])
def test_psykers_keep_within_mastery_and_intelligence(game, mastery):
    for seed in range(50):
        result = generated(game, "Psyker", seed, f"Mastery {mastery}", figures={"Int": 6})
        psyker = result.given_to(model(game, "Ork"))

        assert 3 * mastery <= psyker.edits["psi_level"] <= 18 * mastery
        assert mastery <= len(psyker.gear) == len(result.items) <= 6
        assert list(game.problems(unit(psyker))) == []


@pytest.mark.parametrize(("face", "gear"), [(25, "Sword"), (26, "Lasgun")])
def test_a_chance_is_met_at_or_under_its_figure(game, face, gear):
    step = Step(gear="weapon:Sword", chance=25, otherwise=(Step(gear="weapon:Lasgun"),))

    assert made(game, [face], step).title == gear


def test_a_squad_fills_up_and_shares_out_its_gear(game):
    squad = (
        Step(model=ORK, leader=True),
        Step(model=ORK, times="D3", steps=(Step(gear="weapon:Flamer", chance=50),)),
        Step(model=ORK, up_to=10, alike=True, steps=(Step(gear="weapon:Lasgun", chance=50),)),
        Step(to="leader", steps=(Step(gear="equipment:Suspensor", times="D4"),)),
        Step(to="others", alike=True, steps=(Step(gear="weapon:Sword", unless="weapon:Flamer", note="{D6} notches"),)),
    )

    result = made(game, [2, 1, 99, 1, 3, 5], Step(unit="Mob", steps=squad))

    assert kits(result) == [
        (1, "3 × Suspensor"),
        (1, "Flamer"),
        (1, "Sword (5 notches)"),
        (7, "Lasgun", "Sword (5 notches)"),
    ]


def test_unwanted_gear_is_rolled_again_through_any_depth_of_tables(game):
    inner = table("Inner", Row(1, entry="weapon:Sword"), Row(2, entry="weapon:Flamer"), Row(3, entry="weapon:Lasgun"))
    outer = table("Outer", Row(1, steps=(Step("Inner"),)))
    step = Step("Outer", times=3, distinct=True, exclude=("weapon:Flamer",))

    assert {made(game, seed, step, entries=(inner, outer)).title for seed in range(20)} == {
        "Sword, Lasgun",
        "Lasgun, Sword",
    }


def test_book_only_rolls_past_what_is_ours(game):
    entries = (table("Mixed", Row(1, "Ours", origin=Origin.SUGGESTED), Row(2, "Theirs")),)

    assert made(game, [1], Step("Mixed"), entries=entries).title == "Ours"
    assert made(game, [1, 1, 2], Step("Mixed"), entries=entries, book_only=True).title == "Theirs"


def test_text_rolls_its_dice_and_tables(game):
    entries = (table("Moods", Row(1, "calm"), Row(2, "{D6} times cross")),)

    assert made(game, [3, 4, 2, 6], Step(say="{2D6} Orks, [moods]."), entries=entries).paragraphs == (
        "7 Orks, 6 times cross.",
    )


@pytest.mark.parametrize("row", [Row(1, steps=(Step("Loop"),)), Row(1, reroll=True), Row(1, "[Loop] [Loop]")])
def test_a_table_without_end_is_named(game, row):
    with pytest.raises(UserError, match="“Loop” is rolled on without end"):
        made(game, 1, Step("Loop"), entries=(table("Loop", row),))


def test_tables_that_multiply_beyond_reason_are_stopped(game):
    layers = [table(f"Layer {depth}", Row(1, f"[Layer {depth + 1}]" * 9)) for depth in range(12)]

    with pytest.raises(UserError, match=r"“Layer \d+” is rolled on without end"):
        made(game, 1, Step("Layer 0"), entries=(*layers, table("Layer 12", Row(1, "End"))))
