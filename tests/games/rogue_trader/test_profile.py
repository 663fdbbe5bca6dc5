import pytest
from msgspec.structs import replace

from gm_assistant.forces.roster import Item
from gm_assistant.rules.entry import Effect
from tests.support import model, stat_line


@pytest.mark.parametrize(
    ("gear", "move", "save"),
    [
        ([], "4", "–"),
        (["mesh"], "3½", "5+"),
        (["mesh", "flak"], "3", "4+"),
        (["powered armour"], "4", "4+"),
        (["powered armour", "flak"], "3½", "3+"),
        (["powered armour", "refractor field"], "4", "4+/5+"),
        (["shield"], "4", "6+"),
        (["plate", "shield"], "3", "4+"),
        (["iron hard skin"], "4", "5+"),
        (["iron hard skin", "flak"], "4", "4+"),
        (["las-cannon"], "2", "–"),
        (["las-cannon", "suspensor"], "2½", "–"),
        (["las-cannon", "9 x suspensor"], "4", "–"),
        (["bionic legs", "mesh"], "7½", "5+"),
    ],
)
def test_move_and_save_follow_the_gear(game, gear, move, save):
    stats = stat_line(game, model(game, "Human", *gear))

    assert (stats["M"], stats["save"]) == (move, save)


def test_squats_and_machines_shrug_off_weight(game):
    assert stat_line(game, model(game, "Squat", "las-cannon"))["M"] == "3"
    assert stat_line(game, model(game, "Imperial Battle Robot", "las-cannon"))["M"] == "6"


def test_mutations_change_characteristics_within_their_limits(game):
    rotting = stat_line(game, model(game, "Human", "rotting flesh", "very agile", S=1))
    hero = stat_line(game, model(game, "Marine major hero", "crystalline body", "powered armour"))

    assert [rotting[key] for key in ("S", "T", "I", "A")] == ["1", "2", "2", "3"]
    assert [hero[key] for key in ("T", "W", "save")] == ["5", "1", "5+"]


def test_rounding_half_a_wound_is_marked_as_ours(game):
    growth = Item(game.rules["mutation:Growth"], rolled=(Effect("W", times=1.5),))

    assert stat_line(game, replace(model(game, "Human"), gear=(growth,)))["W"] == "2*"


def test_each_change_gives_its_reason(game):
    [move, *_] = game.stats(model(game, "Human", "heavy bolter", "suspensor", M=5))

    assert move.changes == ("edited +1", "Heavy bolter −1", "Suspensor +½")
