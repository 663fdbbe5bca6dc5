from itertools import pairwise
from math import dist
from random import Random

import pytest

from gm_assistant.battle.battlefield import HILL_TIERS
from gm_assistant.battle.ground import Ground
from gm_assistant.battle.sight import Figure, Line, dead_ground
from gm_assistant.loading import folder_of
from gm_assistant.rules.pack import read_manifest
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import Opacity, Terrain
from tests.maps import piece, table

GAMES = TRADER, BEAMSTRIKE, STAR_WARS = [
    read_manifest(folder_of("rulesdata") / name) for name in ("rogue_trader", "beamstrike", "star_wars")
]
WALL, HEDGE = piece("wall", 20, 20, 0.5, 10), piece("hedge", 20, 20, 1, 10)
HILL, HOUSE = piece("hill", 20, 20, 12, 12), piece("building", 20, 20, 6, 6)
# A wood with straight edges, from 15″ to 25″, so that depths are exact.
WOOD = piece("ruin", 20, 20, 10, 10, terrain=Terrain(3, Cover.SOFT, Opacity.DENSE))
OPEN, SOFT, HARD, BLOCKED = Cover.NONE, Cover.SOFT, Cover.HARD, None


def seen(game, pieces, firer, target):
    looker, other = (each if isinstance(each, Figure) else Figure((each, 20)) for each in (firer, target))
    line = Line(Ground(table(*pieces).scenery(game)), game.sight, looker, other)
    return BLOCKED if line.obstruction() else line.cover()[0]


@pytest.mark.parametrize(
    ("pieces", "firer", "target", "expected"),
    [
        ([], 5, 35, OPEN),
        ([HILL], 5, 35, BLOCKED),
        ([HOUSE], 5, 35, BLOCKED),
        ([HOUSE], 5, 20, HARD),
        ([HOUSE], 20, 5, OPEN),
        ([WOOD], 5, 35, BLOCKED),
        ([WOOD], 5, 17, SOFT),
        ([WOOD], 5, 17.5, BLOCKED),
        ([WOOD], 17, 5, OPEN),
        ([WOOD], 19, 21, SOFT),
        ([WOOD], 19, 22, BLOCKED),
        ([WALL], 5, 35, BLOCKED),
        ([WALL], 5, 21, HARD),
        ([HEDGE], 5, 21, SOFT),
        ([WALL], 35, 21, OPEN),
        ([WALL], 19, 35, OPEN),
        ([WALL], 19, 21, OPEN),
        ([WALL, piece("hill", 5, 20, 8, 8)], 5, 35, OPEN),
        ([WALL, piece("hill", 35, 20, 8, 8)], 5, 35, OPEN),
        ([HOUSE], Figure((5, 23.2)), Figure((23.6, 23.2)), HARD),
        ([HOUSE], Figure((5, 20), altitude=10), 45, OPEN),
    ],
)
def test_the_diagrams_of_rogue_trader(pieces, firer, target, expected):
    assert seen(TRADER, pieces, firer, target) == expected


@pytest.mark.parametrize(
    ("pieces", "firer", "target", "expected"),
    [
        ([WOOD], 20, 14, BLOCKED),
        ([WOOD], 14, 20, BLOCKED),
        ([WOOD], 18, 22, SOFT),
        ([WOOD], 18, 22.5, BLOCKED),
        ([WOOD], 5, Figure((35, 20), is_vehicle=True), SOFT),
        ([WALL], 5, 21, HARD),
        ([WALL], 35, 21, OPEN),
        ([WALL], 5, 35, HARD),
        ([WALL], 19, 35, OPEN),
        ([HILL], 5, 35, BLOCKED),
    ],
)
def test_the_examples_of_beamstrike(pieces, firer, target, expected):
    assert seen(BEAMSTRIKE, pieces, firer, target) == expected


def test_in_star_wars_whatever_obscures_is_cover():
    assert [seen(STAR_WARS, [each], 5, 35) for each in (WOOD, HEDGE, HOUSE)] == [SOFT, SOFT, BLOCKED]


def inside(point, corners):
    (x, y), edges = point, pairwise([*corners, corners[0]])
    return sum((a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in edges) % 2


def gap(point, corners):
    edges = pairwise([*corners, corners[0]])
    rim = ((a[0] + (b[0] - a[0]) * step / 99, a[1] + (b[1] - a[1]) * step / 99) for a, b in edges for step in range(99))
    return 0 if inside(point, corners) else min(dist(point, each) for each in rim)


def sees_by_walking(game, scenery, start, end, slack):
    """Steps along the line with no geometry library. `slack` leans every threshold one way."""
    rules, steps = game.sight, 500
    hills = [(item, terrain) for item, terrain in scenery if item.sort == "hill"]
    tiers = [(item.outline(size), how.height * n / 3) for item, how in hills for n, size in enumerate(HILL_TIERS, 1)]

    def level(point):
        return max((top for corners, top in tiers if inside(point, corners)), default=0)

    feet = level(start), level(end)
    walk = [
        (tuple(a + (b - a) * share for a, b in zip(start, end, strict=True)), feet[0] + (feet[1] - feet[0]) * share)
        for share in ((step + 0.5) / steps for step in range(steps))
    ]
    if any(height + rules.eye <= level(at) for at, height in walk if any(each.covers(at) for each, _ in hills)):
        return False
    woods = []
    for item, terrain in (each for each in scenery if each not in hills):
        corners, top = item.outline(), level((item.x, item.y)) + terrain.height
        within = [(at, height) for at, height in walk if item.covers(at) and inside(at, corners)]
        under = {at for at, height in within if height + rules.eye <= top}
        holds_one = inside(start, corners) or inside(end, corners)
        if terrain.opacity is Opacity.SOLID and under and not holds_one:
            return False
        is_low = terrain.opacity is Opacity.LOW and rules.low_blocks and within and max(feet) < top
        if is_low and min(gap(start, corners), gap(end, corners)) > 1.5 + slack:
            return False
        if terrain.opacity is Opacity.DENSE and under:
            if rules.woods_block and not holds_one:
                return False
            woods.append(under)
    depths = woods if rules.woods_block else [set().union(*woods)]
    return not rules.woods or all(len(each) * dist(start, end) / steps <= rules.woods + slack for each in depths)


@pytest.mark.parametrize("game", GAMES, ids=["Rogue Trader", "Beamstrike", "Star Wars"])
def test_sight_agrees_with_walking_along_the_line(game):
    dice, verdicts = Random(24), []
    sizes = {"hill": (12, 9), "wood": (8, 6), "building": (5, 4), "wall": (8, 0.5), "ruin": (4, 4), "hedge": (8, 1)}
    for _ in range(6):
        pieces = (
            piece(sort, dice.uniform(0, 30), dice.uniform(0, 30), *size, angle=dice.uniform(0, 180))
            for sort, size in sizes.items()
        )
        scenery = table(*pieces).scenery(game)
        ground = Ground(scenery)
        for _ in range(20):
            start, end = ((dice.uniform(0, 30), dice.uniform(0, 30)) for _ in range(2))
            verdicts.append(not Line(ground, game.sight, Figure(start), Figure(end)).obstruction())
            assert any(verdicts[-1] == sees_by_walking(game, scenery, start, end, slack) for slack in (-0.1, 0.1))
    assert 20 < sum(verdicts) < 100


def test_the_dead_ground_is_what_lies_behind_a_house():
    patches = dead_ground(Ground(table(HOUSE).scenery(TRADER)), TRADER.sight, Figure((5, 20)), (40, 40), rays=72)

    # Its near corners are 12″ ahead and 3″ to each side, which is 14°.
    assert [(each.left + each.right) / 2 for each in patches] == [80, 85, 90, 95, 100]
    assert (patches[2].near, patches[2].far) == (18, 36)
