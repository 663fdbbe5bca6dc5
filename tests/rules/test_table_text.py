import pytest

from gm_assistant.errors import UserError
from gm_assistant.rules.entry import Effect, Entry, Origin, Row, Step
from gm_assistant.rules.table_text import read_table, written

BLANK = Entry("table", "")


def test_every_table_reads_back_as_it_was_written(game):
    for table in game.rules.entries("table"):
        assert read_table(table, table.name, table.dice, written(table), game.rules) == table


def test_lines_become_text_gear_and_rerolls(game):
    table = read_table(BLANK, "Loot", "d%", "01–50 3 teeth\n\n51-99. bolter\n00 Roll again", game.rules)

    assert table.rows == (
        Row((1, 50), "3 teeth", origin=Origin.HOUSE),
        Row((51, 99), entry="weapon:Bolt gun", origin=Origin.HOUSE),
        Row(100, reroll=True, origin=Origin.HOUSE),
    )


def test_a_row_may_have_sub_rolls_gifts_and_effects_and_lie_beyond_the_dice(game):
    text = "-2 to 0 Rout\n1-3 Crate\n> roll twice on grenades\n> give bolter\n4-7 Serum\n> t +1\n> WS = 5"

    table = read_table(BLANK, "Loot", "D6", text, game.rules)

    own = {"origin": Origin.HOUSE}
    assert table.rows == (
        Row((-2, 0), "Rout", **own),
        Row((1, 3), "Crate", steps=(Step("Grenades", times=2), Step(gear="weapon:Bolt gun", **own)), **own),
        Row((4, 7), "Serum", effects=(Effect("T", add=1, **own), Effect("WS", set=5, **own)), **own),
    )
    assert read_table(BLANK, "Loot", "D6", written(table), game.rules) == table
    assert (
        not read_table(table, "Loot", "D6", written(table).replace("> T +1", "").replace("> WS = 5", ""), game.rules)
        .rows[2]
        .effects
    )


def test_a_row_with_a_new_range_keeps_its_steps(game):
    old = game.rules["table:Psychic mastery"]

    table = read_table(old, old.name, "D6", "1-5 Mastery 1\n6 Mastery 4", game.rules)

    assert [(row.steps, row.origin) for row in table.rows] == [(old.rows[at].steps, Origin.HOUSE) for at in (0, 3)]


@pytest.mark.parametrize(
    ("dice", "text", "cause"),
    [
        ("D4", "1-2 Teeth\n4 Boots", "no row covers 3"),
        ("D4", "1-3 Teeth\n3-4 Boots", "several rows cover 3"),
        ("", "Teeth\n> Roll on Nowhere", "no entry “table:Nowhere”"),
        ("", "Teeth\n> Roll 500 times on Grenades", "0 to 100 times"),
        ("", "Teeth\n> Luck +1", "no characteristic called “Luck”"),
        ("", "Teeth\n> smile", "is not like"),
        ("D4", "4-1 Teeth", "lower score to a higher"),
        ("D4", "Teeth", "needs its scores first"),
        ("Dx", "1 Teeth", "Dx"),
        ("", "[Nowhere]", "no entry “table:Nowhere”"),
        ("", "{lots} of teeth", "lots"),
        ("", " ", "no rows"),
    ],
)
def test_a_faulty_table_is_refused_by_name(game, dice, text, cause):
    with pytest.raises(UserError, match=f"“Loot”.*{cause}"):
        read_table(BLANK, "Loot", dice, text, game.rules)
