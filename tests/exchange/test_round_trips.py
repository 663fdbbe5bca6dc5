"""Whatever is exported imports back equal, and whatever is imported gives a result or a clear error."""

import csv
import io
import random
from contextlib import suppress

import openpyxl
import pytest
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.ids import numbered
from gm_assistant.exchange.share import share_file
from gm_assistant.exchange.spreadsheet import as_csv, as_xlsx
from gm_assistant.exchange.writers.roster import roster_rows, roster_text
from gm_assistant.forces.editing import stacked
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Item, Model, Roster, Unit, new_id
from gm_assistant.rules.entry import Effect, Origin
from gm_assistant.rules.kinds import Use
from tests.exchange.samples import GUNS, LIST, ROS, SHEET, TABLE, checked, workbook, zipped
from tests.support import model, unit

PLAIN = ["First squad", "Вариант №1", "'Ard Boyz", "Total", "5 x Marine", "=1+1", "隊 ½", "Red, white; and blue"]
ODD = ["+A", "-2", "@x", "'=1", "a  b ", "a\nb", '"q"', "(", "# 1", "---", "\x07", "Unit", "x" * 300, "#N/A", "1,000"]
ODD += ["“Big” Bob", 'The "Axe": [leader]', "[b]x[/b]", "A (5 pts)", "one with flamer", "**x**", "\nGame: Beamstrike"]
WRITERS = {
    "csv": lambda roster, game: as_csv(roster_rows(roster, game)),
    "tsv": lambda roster, game: as_csv(roster_rows(roster, game), "\t"),
    "xlsx": lambda roster, game: as_xlsx(roster_rows(roster, game), "Roster"),
    "txt": lambda roster, game: roster_text(roster, game).encode(),
    "json": lambda roster, game: share_file(FileContents(game.id, {"roster": roster})),
}


def any_roster(game, seed, is_plain=False):
    chance = random.Random(seed)
    words, pick = PLAIN if is_plain else PLAIN + ODD, chance.choice
    profiles, gear = (
        [entry for kind in game.rules.kinds_for(use) for entry in game.rules.entries(kind)]
        for use in (Use.PROFILE, Use.GEAR)
    )
    if is_plain:
        profiles = [
            each for each in profiles if game.rules.named(each.name, game.rules.kinds_for(Use.PROFILE))[0] == each
        ]
        gear = [each for each in gear if game.rules.named(each.name, game.rules.kinds_for(Use.GEAR))[0] == each]

    def entry(among):
        stock = pick(among)
        return (
            stock if is_plain or chance.random() < 0.8 else replace(stock, name=f"A{pick(words)}", origin=Origin.HOUSE)
        )

    def item():
        rolled = () if is_plain else pick([(), (), (Effect("T", add=1),)])
        return Item(entry(gear), pick([1, 1, 3]), pick(["", "", pick(words)]), rolled)

    def any_model():
        carried = stacked(item() for _ in range(chance.randrange(4)))
        made = Model(new_id(), entry(profiles), pick([1, 9, 500]), pick(["", pick(words)]), pick([True, False]))
        keys = [each.spec.key for each in game.stats(made) if isinstance(made.figures.get(each.spec.key), int)]
        edits = {key: pick([2, 3]) for key in chance.sample(keys, min(len(keys), pick([0, 0, 2])))}
        return replace(made, gear=carried, post=pick(["", *game.manifest.posts]), edits=edits)

    names = chance.sample(words, 3) if is_plain else chance.choices(words, k=chance.randrange(5))
    units = tuple(Unit(new_id(), name, tuple(any_model() for _ in range(chance.randrange(4)))) for name in names)
    waived = () if is_plain else tuple(f"{each.id}/size" for each in units[:1])
    notes = [""] if is_plain else ["", "", *words]
    units = tuple(replace(each, notes=pick(notes)) for each in units)
    return Roster(pick(words), game.id, units, pick([0, 1500]), waived, notes=pick(notes))


@pytest.mark.parametrize("ending", WRITERS)
def test_any_roster_comes_back_equal(games, ending):
    for seed in range(12 if ending == "xlsx" else 32):
        roster = any_roster(game := games[seed % len(games)], seed)

        [back] = checked(games, WRITERS[ending](roster, game), f"file.{ending}").rosters

        assert numbered(back) == numbered(roster), seed


def test_a_roster_of_the_books_entries_comes_back_equal_from_text(games):
    for seed in range(32):
        roster = any_roster(game := games[seed % len(games)], seed, is_plain=True)

        words = roster_text(roster, game).partition("Exact details")[0]

        assert checked(games, words).rosters == [numbered(roster)], seed


@pytest.mark.parametrize("ending", WRITERS)
def test_a_battlescribe_roster_comes_back_equal(games, ending):
    [roster] = checked(games, ROS).rosters

    assert numbered(checked(games, WRITERS[ending](roster, games[-1])).rosters[0]) == numbered(roster)


def test_text_has_exact_details_only_where_words_will_not_do(games, game):
    [roster] = checked(games, LIST.replace("champion", 'champion “"Big" Bob”')).rosters

    assert "Exact details" not in roster_text(roster, game)
    assert "Exact details" in roster_text(replace(roster, waived=("limit",)), game)


def test_text_that_has_been_edited_keeps_its_own_entries(games, game):
    gun = replace(game.rules["weapon:Bolt gun"], name="Rivet gun", aliases=(), origin=Origin.HOUSE)
    ork = replace(model(game, "Ork", count=3), gear=(Item(gun),))
    text = roster_text(Roster("R", game.id, (unit(ork),)), game)

    [edited] = checked(games, text.replace("3 x Ork", "7 x Ork")).rosters[0].models()

    assert (edited.count, edited.gear) == (7, ork.gear)
    with pytest.raises(UserError, match="details are damaged"):
        checked(games, text[:-60])


def test_the_text_of_release_0_1_has_its_counts_of_gear_for_each_model(games):
    [roster] = checked(games, "# R\n\nGame: Rogue Trader\n\n## A (1 pts)\n- 4 x Ork: 2 × Suspensor\nTotal: 1").rosters

    assert [(each.count, str(each.gear[0])) for each in roster.models()] == [(4, "2 × Suspensor")]


def test_a_plain_roster_has_only_plain_columns(games, game):
    assert roster_rows(checked(games, SHEET).rosters[0], game)[:2] == [
        ["Unit", "Count", "Profile", "Gear", "Points", "Roster", "Game"],
        ["Première", 4, "Marine", "Powered armour, Bolt gun, Bolt pistol, Hand weapon", 70, "army", "Rogue Trader"],
    ]


@pytest.mark.parametrize("name", ["=SUM(1,2)", "+1", "-1", "@A1"])
def test_a_name_like_a_formula_stays_text(game, name):
    rows = roster_rows(Roster("R", game.id, (unit(model(game, "Ork"), name=name),)), game)

    cell = openpyxl.load_workbook(io.BytesIO(as_xlsx(rows, "Roster"))).active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (name, "s", True)
    assert list(csv.reader(as_csv(rows).decode().splitlines()))[1][0] == f"'{name}"


TRIES = 30
SCRAPS = [*b'",;|\n\r\t<>&(){}[]-0 \xff\0'.decode("latin-1"), "9999999999", "½", "x", "1e9", "##", "d0", "="]
SAMPLES = {
    "a.csv": SHEET,
    "a.txt": LIST,
    "a.md": TABLE,
    "b.txt": "d6 Loot\n1-2 Teeth\n3-5 {D6} ropes\n6+ Boots",
    "b.csv": GUNS,
    "c.csv": "Min,Max,Result\n1,2,Teeth\n3,6,Rope",
    "a.ros": ROS,
    "a.rosz": zipped(a=ROS),
    "a.xlsx": workbook(csv.reader(SHEET.splitlines())),
}


def damaged(content, chance):
    content = content.encode() if isinstance(content, str) else content
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        content = content[:start] + chance.choice(SCRAPS).encode() + content[start + chance.choice([0, 1, 5, 30]) :]
    return content


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_a_result_or_a_plain_error(games, name):
    for seed in range(TRIES):
        with suppress(UserError):
            contents = checked(games, damaged(SAMPLES[name], random.Random(seed)), name)
            [game] = [each for each in games if each.id == contents.system]
            assert all(price_of(each.units, game).reasons for each in contents.rosters if each.size)
            assert contents.rosters or contents.house.entries
