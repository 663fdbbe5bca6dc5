"""When two names are the same, and what becomes of whatever an import replaces."""

import pytest
from msgspec.structs import replace

from gm_assistant.app import importing
from gm_assistant.app.exporting import contents_of, export
from gm_assistant.battle.audience import reader_named
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read
from gm_assistant.forces.roster import Roster
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, SYSTEM

DIFFERENT = [("Marines 1.5k", "Marines 15k"), ("Team 🔴", "Team 🔵"), ("Squad A+", "Squad A-"), ("カキ", "カギ")]


def take(app, text, name=None, replacing=False, file="a.csv"):
    contents = read(SourceFile(file, text.encode()), importing.games_on(app.registry), Wishes(SYSTEM))
    contents = importing.renamed(contents, name) if name else contents
    keys = [each.key for each in importing.clashes(contents, app.transactions, app.registry) if replacing]
    return importing.said(importing.take_in(contents, app.transactions, app.registry, keys))


def orks(count):
    return f"Unit,Count,Profile\nLads,{count},Ork\n"


def guns(*rows):
    return "Name,Short,Long,Strength,Damage,Points\n" + "".join(f"{name},6,12,{s},1,1\n" for name, s in rows)


def size_of(app, name):
    return app.transactions.need(Roster, app.transactions.id_named(Roster, name)).size


def own(app):
    return {each.name: each.figures.get("strength") for each in app.registry.house_rules(SYSTEM).entries}


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_rosters_with_different_names_are_different(app, first, second):
    take(app, orks(3), first)
    take(app, orks(4), second, replacing=True)

    assert (size_of(app, first), size_of(app, second.upper()), app.bin.listing()) == (3, 4, [])


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
@pytest.mark.parametrize("at_once", [True, False])
def test_own_entries_with_different_names_are_different(app, first, second, at_once):
    rows = [(first, 3), (second, 4)]
    for sheet in [rows] if at_once else [rows[:1], rows[1:]]:
        take(app, guns(*sheet), replacing=True)
    take(app, guns((second, 5)), replacing=True)
    rules = app.registry.game(SYSTEM).rules

    assert own(app) == {first: 3, second: 5}
    assert [rules.find(name).figures["strength"] for name in (first, second)] == [3, 5]
    assert [rules[rules.find(name).ref].name for name in (first, second)] == [first, second]


def test_a_table_rolls_on_the_very_table_that_it_names(app):
    def write(name, text):
        return app.house_rules.write_table(SYSTEM, Entry("table", ""), name, "", text)

    red, blue = write("Team 🔴", "Red"), write("Team 🔵", "Blue")
    write("Draw", "[Team 🔵]")

    assert app.registry.game(SYSTEM).rules["table:Team 🔵"].rows[0].text == "Blue"
    with pytest.raises(UserError, match="already a table"):
        write("team 🔵", "Green")
    with pytest.raises(UserError, match="“Draw” uses “Team 🔵”"):
        app.house_rules.revert(SYSTEM, blue)
    with pytest.raises(UserError, match="Did you mean “Team 🔴” or “Team 🔵”"):
        app.registry.game(SYSTEM).rules.find("team", ["table"])
    app.house_rules.revert(SYSTEM, red)
    assert list(own(app)) == ["Team 🔵", "Draw"]


def test_a_shared_roster_keeps_its_own_gun_beside_one_of_a_like_name(app, tmp_path):
    take(app, guns(("Gun 15", 4)))
    take(app, "Unit,Count,Profile,Gear\nLads,1,Ork,Gun 15", "Lads")
    roster = app.transactions.need(Roster, app.transactions.id_named(Roster, "Lads"))
    path = tmp_path / "a.json"
    export(contents_of(roster, app.transactions, app.registry), app.registry.game(SYSTEM), path, Outbox(app.home))
    app.transactions.undo()
    app.transactions.undo()
    take(app, guns(("Gun 1.5", 3)))

    take(app, path.read_text(), replacing=True, file="a.json")

    [ork] = app.transactions.need(Roster, app.transactions.id_named(Roster, "Lads")).models()
    assert own(app) == {"Gun 1.5": 3, "Gun 15": 4}
    assert app.registry.game(SYSTEM).rules[ork.gear[0].entry.ref] == ork.gear[0].entry


def test_units_with_different_names_stay_apart(app):
    take(app, "Unit,Count,Profile\nMob 1.1,1,Ork\nMob 11,2,Ork\nmob  11,3,Ork", "Lads")

    assert [unit.size for unit in app.transactions.need(Roster, app.transactions.id_named(Roster, "Lads")).units] == [
        1,
        5,
    ]


def test_a_loose_name_never_chooses_between_two_nor_finds_another(app):
    for name in ("Team 🔴", "Team 🔵", "Marines 1.5k"):
        take(app, orks(3), name)

    assert size_of(app, "marines-1,5k") == 3
    with pytest.raises(UserError, match="could be “Team 🔵” or “Team 🔴”"):
        size_of(app, "team")
    for name in ("Marines 15k", "Team 🟢"):
        with pytest.raises(UserError, match="There is no roster"):
            size_of(app, name)


def test_a_pack_is_for_the_very_side_that_is_named(app):
    farm = app.transactions.need(Scenario, FARM)
    first, second = farm.sides
    farm = replace(farm, sides=(replace(first, name="Team 🔴"), replace(second, name="Team 🔵")))

    assert reader_named(farm.side_names, "team 🔵") == second.id
    with pytest.raises(UserError, match="could be"):
        reader_named(farm.side_names, "team")


def test_a_copy_keeps_the_whole_name(app):
    said = [take(app, orks(3), "Orks 1500") for _ in range(3)]

    assert said[1:] == ["Imported the roster “Orks 1500 (2)”.", "Imported the roster “Orks 1500 (3)”."]
    assert names.unused("Orks", ["ORKS"]) == "Orks 2"
    assert names.next_in_series("Squad 2", ["Squad 2"]) == "Squad 3"


def test_a_replaced_roster_is_named_and_comes_back_from_the_bin(app):
    take(app, orks(3), "Lads")

    assert take(app, orks(4), "Lads", replacing=True).endswith("Your former “Lads” went to the bin.")
    assert size_of(app, "Lads") == 4
    app.bin.restore(app.bin.named("lads").id)
    assert size_of(app, "Lads") == 3


def test_a_replaced_entry_comes_back_alone(app):
    take(app, guns(("Rivet gun", 3)))

    said = take(app, guns(("Rivet gun", 4), ("Nail gun", 2)), replacing=True)

    assert said.endswith("Your former “Rivet gun” went to the bin.")
    for strength in (3, 4):
        app.bin.restore(app.bin.named("Rivet gun").id)
        assert own(app) == {"Rivet gun": strength, "Nail gun": 2}


def test_replaced_figures_of_the_books_come_back(app):
    app.house_rules.set_figure(SYSTEM, "weapon:boltgun", "strength", "6")

    assert "former “Bolt gun”" in take(app, guns(("Bolt gun", 7)), replacing=True)
    app.bin.restore(app.bin.named("Bolt gun").id)
    assert app.registry.house_rules(SYSTEM).figures == {"weapon:boltgun": {"strength": 6}}


def test_a_clashing_weapon_is_copied_once(app):
    for strength in (3, 4, 4, 5, 4, 5):
        take(app, guns(("Rivet gun", strength)))

    assert own(app) == {"Rivet gun": 3, "Rivet gun 2": 4, "Rivet gun 3": 5}


def test_clashing_tables_that_roll_on_each_other_are_copied_once_and_leave_the_gms_alone(app):
    tables = "# Loot (D2)\n- [Colour] hat\n- Rope\n\n# Colour\n- red\n- {}\n"
    for colour in ("blue", "green", "green", "green"):
        take(app, tables.format(colour), file="a.md")

    assert {each.name: each.rows[0].text for each in app.registry.house_rules(SYSTEM).entries} == {
        "Loot": "[Colour] hat",
        "Colour": "red",
        "Loot 2": "[Colour 2] hat",
        "Colour 2": "red",
    }
