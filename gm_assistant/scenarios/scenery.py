"""Lays out a table: new map items, rolled scenery, and one half mirrored on to the other."""

from collections.abc import Iterable
from math import hypot

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind
from gm_assistant.dice.source import Dice
from gm_assistant.forces.roster import new_id
from gm_assistant.scenarios.scenario import Posting, Scenario

SIZES = {
    MapItemKind.WOOD: (8, 6),
    MapItemKind.HILL: (12, 9),
    MapItemKind.WALL: (8, 0.5),
    MapItemKind.HEDGE: (8, 1),
    MapItemKind.BUILDING: (6, 4),
    MapItemKind.RUIN: (5, 4),
    MapItemKind.ROUGH: (6, 5),
    MapItemKind.POOL: (6, 5),
    MapItemKind.RIVER: (24, 4),
    MapItemKind.ROAD: (24, 3),
    MapItemKind.ZONE: (24, 12),
    MapItemKind.OBJECTIVE: (2.5, 2.5),
    MapItemKind.UNIT: (2.5, 1.5),
    MapItemKind.MINES: (8, 4),
    MapItemKind.RADIATION: (6, 6),
}
"""In the order that they are offered."""
SECRET = (MapItemKind.UNIT, MapItemKind.MINES, MapItemKind.RADIATION)
NOT_SCENERY = (MapItemKind.ZONE, MapItemKind.OBJECTIVE, *SECRET)
ROLLED = (
    *[MapItemKind.WOOD, MapItemKind.HILL, MapItemKind.RUIN, MapItemKind.WALL] * 2,
    MapItemKind.BUILDING,
    MapItemKind.HEDGE,
    MapItemKind.ROUGH,
    MapItemKind.POOL,
)
"""On a D12. The odds are ours."""
TRIES_TO_FIT, MOST_PIECES_A_HALF = 40, 40


def new_item(sort: MapItemKind, battlefield: Battlefield) -> MapItem:
    """In the middle, clear of the last one put there. What is usually hidden starts as the GM's secret."""
    x, y = battlefield.width / 2, battlefield.depth / 2
    while any((item.x, item.y) == (x, y) for item in battlefield.marks):
        x, y = x + 2, y + 2
    width, depth = SIZES[sort]
    width = battlefield.width if sort in (MapItemKind.RIVER, MapItemKind.ROAD) else min(width, battlefield.width)
    return MapItem(new_id(), sort, x, y, width, depth, audience=() if sort in SECRET else (EVERYONE,))


def twin_of(item: MapItem) -> MapItem:
    return replace(item, id=new_id(), x=item.x + 2, y=item.y + 2)


def resized(battlefield: Battlefield, width: float, depth: float) -> Battlefield:
    """The map items spread out with the table. One on an edge stays there, and one from edge to edge stretches."""

    def moved(item: MapItem) -> MapItem:
        sizes, way = (item.width, item.depth), -1 if item.angle % 180 == 90 else 1
        across, down = sizes[::way] if item.angle % 90 == 0 else (0, 0)
        x, across = _along(item.x, across, battlefield.width, width)
        y, down = _along(item.y, down, battlefield.depth, depth)
        length, breadth = (across, down)[::way] if across else sizes
        return replace(item, x=x, y=y, width=length, depth=breadth)

    return replace(battlefield, width=width, depth=depth, marks=tuple(map(moved, battlefield.marks)))


def on_a_table_of(scenario: Scenario, width: float, depth: float) -> Scenario:
    """A token keeps its place in the building, wood or zone that it stands in. Any other spreads with the table."""
    old, new = scenario.battlefield, resized(scenario.battlefield, width, depth)

    def moved(posting: Posting) -> Posting:
        if (spot := posting.spot) is None:
            return posting
        point = spot.x * width / old.width, spot.y * depth / old.depth
        under = next((item for item in reversed(old.in_layers()) if item.covers(spot.point)), None)
        if under and (after := new.item(under.id)):
            x, y = under.own(spot.point)
            point = after.on_table((x * after.width / under.width, y * after.depth / under.depth))
        x, y = new.nearest((round(point[0], 2), round(point[1], 2)))
        return replace(posting, spot=replace(spot, x=x, y=y))

    sides = (
        replace(side, postings={key: moved(each) for key, each in side.postings.items()}) for side in scenario.sides
    )
    return replace(scenario, battlefield=new, sides=tuple(sides))


def _along(centre: float, size: float, old: float, new: float) -> tuple[float, float]:
    """An item's centre and size in one direction."""
    is_near, is_far = centre <= size / 2, centre >= old - size / 2
    if is_near and is_far:
        return new / 2, new
    centre = centre if is_near else centre + new - old if is_far else centre * new / old
    return round(min(max(centre, 0), new), 2), size


def rolled(battlefield: Battlefield, dice: Dice) -> Battlefield:
    """New scenery in place of the old, but for what the GM has labelled.

    As in Rogue Trader, each half has a piece for each full foot of the table's length, give or take one on a D6.
    """
    items = [item for item in battlefield.marks if item.sort in NOT_SCENERY or item.label]
    feet = min(int(max(battlefield.width, battlefield.depth) // 12), MOST_PIECES_A_HALF)
    for half in (0, 1):
        for _ in range(feet + (dice.roll(6) - 3) // 2):
            sort = ROLLED[dice.roll(len(ROLLED)) - 1]
            tries = (_piece(sort, half, battlefield, dice) for _ in range(TRIES_TO_FIT))
            if piece := next((each for each in tries if _fits(each, items, battlefield)), None):
                items.append(piece)
    return replace(battlefield, marks=tuple(items))


def mirrored(battlefield: Battlefield, keeps_west: bool = False) -> Battlefield:
    """The north half's scenery, or the west's, turned about the centre, so that both sides look at the same ground.

    Labelled scenery stays in either half, and gets a twin unless it has one.
    """

    def is_kept(item: MapItem) -> bool:
        offset = (item.y - battlefield.depth / 2, item.x - battlefield.width / 2)[:: -1 if keeps_west else 1]
        return item.sort in NOT_SCENERY or bool(item.label) or offset <= (0, 0)

    kept = list(filter(is_kept, battlefield.marks))
    taken = {(item.sort, round(item.x, 2), round(item.y, 2)) for item in kept}
    opposites = ((item, round(battlefield.width - item.x, 2), round(battlefield.depth - item.y, 2)) for item in kept)
    twins = (
        replace(item, id=new_id(), x=x, y=y, angle=(item.angle + 180) % 360, label="")
        for item, x, y in opposites
        if item.sort not in NOT_SCENERY and (item.sort, x, y) not in taken
    )
    return replace(battlefield, marks=(*kept, *twins))


def _piece(sort: MapItemKind, half: int, table: Battlefield, dice: Dice) -> MapItem:
    width, depth = SIZES[sort]
    x, y = dice.roll(int(table.width)), dice.roll(int(table.depth // 2)) + half * (table.depth // 2)
    return MapItem(new_id(), sort, x, y, width + dice.roll(3) - 2, depth, 15 * (dice.roll(12) - 1))


def _fits(piece: MapItem, others: Iterable[MapItem], table: Battlefield) -> bool:
    reach = max(piece.width, piece.depth) / 2
    is_on_table = reach <= piece.x <= table.width - reach and reach <= piece.y <= table.depth - reach
    return is_on_table and all(_gap(piece, other) > reach for other in others if other.sort is not MapItemKind.ZONE)


def _gap(piece: MapItem, other: MapItem) -> float:
    """From the piece's centre to the nearest edge of the other."""
    x, y = other.own((piece.x, piece.y))
    return hypot(max(abs(x) - other.width / 2, 0), max(abs(y) - other.depth / 2, 0))
