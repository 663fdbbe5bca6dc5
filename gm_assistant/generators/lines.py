"""The tree of rolls behind a result. Each line has a path, so that a second run can keep the first one's dice."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import accumulate

from msgspec import Struct

from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import Dice
from gm_assistant.rules.entry import Origin


class LineKind(StrEnum):
    """What a line's dice were rolled for."""

    GROUP = "group"
    TABLE = "table"
    CHANCE = "chance"
    NUMBER = "number"


class RollLine(Struct):
    """One roll of a generator, with the rolls that followed from it."""

    path: str
    label: str
    sort: LineKind = LineKind.GROUP
    dice: str = ""
    total: int = 0
    faces: tuple[int, ...] = ()
    by_hand: bool = False
    """The GM chose it, so no limit re-rolls it."""
    result: str = ""
    origin: Origin = Origin.BOOK
    table: str = ""
    """The reference of the table that it was rolled on."""
    lines: list["RollLine"] = []


def walk(lines: Iterable[RollLine]) -> Iterator[RollLine]:
    for line in lines:
        yield line
        yield from walk(line.lines)


class LineRoller:
    """Rolls the dice, except for a line that is held over. Each of those serves once."""

    def __init__(self, dice: Dice, held: Iterable[RollLine] = ()) -> None:
        self._dice = dice
        self._held: dict[str, RollLine] = {}
        self.hold(held)

    def hold(self, lines: Iterable[RollLine]) -> None:
        self._held.update((line.path, line) for line in lines if line.dice)

    def offer(self, line: RollLine) -> None:
        self._held.setdefault(line.path, line)

    def one_of(self, weights: Mapping[int, int]) -> int:
        """As likely as rolling again until one of these totals comes up, however rare they are."""
        ticket = self._dice.roll(sum(weights.values()))
        return next(total for total, upto in zip(weights, accumulate(weights.values()), strict=True) if ticket <= upto)

    def roll(self, path: str, label: str, sort: LineKind, dice: str) -> RollLine:
        if (held := self._held.pop(path, None)) and held.dice == dice:
            return RollLine(path, label, sort, dice, held.total, held.faces, held.by_hand)
        return RollLine(path, label, sort, dice, *parse(dice).roll(self._dice))
