import pytest

from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.building import item_named
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster
from tests.support import SYSTEM, model, unit


@pytest.fixture
def roster(game):
    squad = unit(
        model(game, "Marine", name="Sergeant", leader=True), model(game, "Marine", "bolter", count=9), name="A"
    )
    return Roster("", SYSTEM, (squad, unit(model(game, "Ork"), name="B"), unit(model(game, "Squat"), name="C")))


def outline(roster):
    return [(each.name, [(row.title, row.count) for row in each.models]) for each in roster.units]


def test_splitting_leaves_the_leader_and_merging_loses_nobody(game, roster):
    halves = editing.split(roster, roster.units[0].id)
    whole = editing.merged(halves, halves.units[1].id, halves.units[0].id)

    assert outline(halves)[:2] == [("A", [("Sergeant", 1), ("Marine", 4)]), ("A 2", [("Marine", 5)])]
    assert outline(whole)[0] == ("A", [("Sergeant", 1), ("Marine", 4), ("Marine", 5)])
    assert price_of(halves.units, game).total == price_of(roster.units, game).total


def test_a_unit_of_one_cannot_be_split(roster):
    with pytest.raises(UserError, match="leave one part empty"):
        editing.split(roster, roster.units[1].id)


@pytest.mark.parametrize(("moved", "position", "order"), [(0, 2, "BAC"), (0, 3, "BCA"), (2, 0, "CAB"), (1, 1, "ABC")])
def test_units_move(roster, moved, position, order):
    assert "".join(each.name for each in editing.unit_moved(roster, roster.units[moved].id, position).units) == order


def test_a_model_moves_within_its_unit_or_to_another(roster):
    squad, other = roster.units[:2]

    assert outline(editing.model_moved(roster, squad.models[0].id, squad.id, 2))[0][1] == [
        ("Marine", 9),
        ("Sergeant", 1),
    ]
    assert outline(editing.model_moved(roster, squad.models[0].id, other.id))[1][1] == [("Ork", 1), ("Sergeant", 1)]


def test_gear_counts_up_and_down(game):
    pistol = item_named("bolt pistol", game.rules)
    armed = editing.equipped(model(game, "Marine"), pistol, pistol)

    assert list(map(str, armed.gear)) == ["2 × Bolt pistol"]
    assert list(map(str, editing.unequipped(armed, pistol).gear)) == ["Bolt pistol"]


def test_typing_the_stock_figure_takes_an_edit_back(game):
    assert editing.with_figure(model(game, "Marine", WS=6), "WS", 4).edits == {}


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("BOLT-GUNS", "Bolt gun"),
        ("knives", "Hand weapon"),
        ("2x suspensor", "2 × Suspensor"),
        ("2 suspensors", "2 × Suspensor"),
        ("suspensor x3", "3 × Suspensor"),
        ("Telekinesis 2", "Telekinesis 2"),
        ("sword (rusty)", "Sword (rusty)"),
    ],
)
def test_gear_is_found_as_it_is_written(game, text, item):
    assert str(item_named(text, game.rules)) == item


def test_an_unknown_name_gets_the_nearest(game):
    with pytest.raises(UserError, match=r"no gear called “bolt gnu”\. Did you mean “Bolt gun”"):
        item_named("bolt gnu", game.rules)
