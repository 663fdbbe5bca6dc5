"""The tree of rolls behind a result. Each line has a path, so that a second run can keep the first one's dice."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from msgspec import Struct

from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import Dice
from gm_assistant.rules.entry import Origin


class Sort(StrEnum):
    GROUP = "group"
    TABLE = "table"
    CHANCE = "chance"
    NUMBER = "number"


class Line(Struct):
    path: str
    label: str
    sort: Sort = Sort.GROUP
    dice: str = ""
    total: int = 0
    faces: tuple[int, ...] = ()
    by_hand: bool = False
    """The GM chose it, so no limit re-rolls it."""
    result: str = ""
    origin: Origin = Origin.BOOK
    table: str = ""
    """The reference of the table that it was rolled on."""
    lines: list["Line"] = []


def walk(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from walk(line.lines)


class Roller:
    """Rolls the dice, except for a line that is held over. Each of those serves once."""

    def __init__(self, dice: Dice, held: Iterable[Line] = ()) -> None:
        self._dice = dice
        self._held: dict[str, Line] = {}
        self.hold(held)

    def hold(self, lines: Iterable[Line]) -> None:
        self._held.update((line.path, line) for line in lines if line.dice)

    def offer(self, line: Line) -> None:
        self._held.setdefault(line.path, line)

    def roll(self, path: str, label: str, sort: Sort, dice: str) -> Line:
        if (held := self._held.pop(path, None)) and held.dice == dice:
            return Line(path, label, sort, dice, held.total, held.faces, held.by_hand)
        return Line(path, label, sort, dice, *parse(dice).roll(self._dice))
