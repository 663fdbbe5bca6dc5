from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.checks import all_steps
from gm_assistant.scenarios import scenery
from gm_assistant.scenarios.editing import with_posting
from gm_assistant.scenarios.missions import missions
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, view_of

GAMES = ["rogue-trader", "beamstrike", "star-wars"]


@pytest.mark.parametrize("system", GAMES)
def test_every_plot_names_a_mission_and_every_mission_is_used(by_the_book, system):
    rules = by_the_book(system).rules
    table = rules.get("table:Plot motives") or rules["table:Plots"]

    flags = [step.flag for step in all_steps(table) if step.flag]

    assert (len(flags), set(flags)) == (len(table.rows), set(missions().by_flag))


def test_a_copy_has_rosters_of_its_own_and_keeps_its_postings(app):
    thrugg = app.transactions.need(Roster, f"{FARM}/orks").units[0]
    app.scenarios.edit(FARM, "late", lambda each: with_posting(each, "orks", thrugg.id, arrives="2"))

    copy = app.transactions.need(Scenario, key := app.scenarios.copy(FARM))

    assert copy.name == "The Battle at the Farm 2"
    assert set(copy.roster_ids).isdisjoint(app.transactions.need(Scenario, FARM).roster_ids)
    assert view_of(app, key, "orks").forces[0].notes == {thrugg.id: "Secret: for Orks. Arrives in turn 2"}


@pytest.mark.parametrize(("width", "depth"), [(72, 48), (48, 48), (6, 6), (120, 60), (600, 600)])
def test_rolled_scenery_is_on_the_table_and_spares_what_is_labelled(width, depth):
    tower, old = MapItem("t", MapItemKind.RUIN, 3, 3, 2, 2, label="Tower"), MapItem("o", MapItemKind.WOOD, 1, 1, 1, 1)

    kept, *pieces = scenery.rolled(Battlefield(width, depth, (tower, old)), SeededDice(1)).marks

    assert kept == tower
    assert len(pieces) <= 2 * (max(width, depth) // 12 + 1)
    assert len(pieces) >= 5 or width == 6
    assert all(0 < each.x < width and 0 < each.y < depth for each in pieces)
    assert not any(one.covers((other.x, other.y)) for one, other in combinations(pieces, 2))


@pytest.mark.parametrize("keeps_west", [False, True])
def test_mirrored_scenery_looks_the_same_from_both_edges(keeps_west):
    mines, ridge = MapItem("m", MapItemKind.MINES, 60, 40, 8, 4), MapItem("r", MapItemKind.HILL, 36, 24, 10, 6)
    field = scenery.rolled(Battlefield(), SeededDice(3))

    marks = scenery.mirrored(replace(field, marks=(*field.marks, mines, ridge)), keeps_west).marks

    pieces = [each for each in marks if each != mines]
    assert marks.count(mines) == marks.count(ridge) == 1
    assert all(each in marks for each in field.marks if (each.x < 36 if keeps_west else each.y < 24))
    for piece in pieces:
        x, y = piece.on_table((piece.width / 2, piece.depth / 2))
        corners = (each.on_table((way * each.width / 2, way * each.depth / 2)) for each in pieces for way in (1, -1))
        assert any(dist(corner, (72 - x, 48 - y)) < 1e-9 for corner in corners)


def test_mirroring_spares_what_is_labelled_and_twice_is_the_same_as_once():
    field = Battlefield(
        marks=(*missions().by_flag["Hold"].marks, MapItem("t", MapItemKind.WOOD, 10, 40, 4, 4, label="Copse"))
    )

    once = scenery.mirrored(field)

    assert once.marks[:-1] == field.marks
    assert (once.marks[-1].sort, once.marks[-1].x, once.marks[-1].y) == (MapItemKind.WOOD, 62, 8)
    assert scenery.mirrored(once) == once


def test_deployment_zones_keep_to_their_edges_on_a_table_of_another_size():
    river = MapItem("r", MapItemKind.RIVER, 18, 24, 48, 4, angle=90)

    marks = scenery.resized(Battlefield(marks=(*missions().two_sided.marks, river)), 96, 60).marks

    assert [(each.x, each.y, each.width, each.depth) for each in marks] == [
        (48, 54, 96, 12),
        (48, 6, 96, 12),
        (24, 30, 60, 4),
    ]


def test_a_turned_mark_covers_the_ground_that_it_is_drawn_on():
    wall = MapItem("w", MapItemKind.WALL, 10, 10, 8, 1, angle=45)

    assert [wall.covers(point) for point in ((12, 12), (12, 8), (13.5, 10))] == [True, False, False]
