"""The letter and shape by which a unit is known on its counters, its record sheet and the map."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from math import cos, radians, sin
from typing import NamedTuple

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.setup import Battle
from gm_assistant.rules.status import HIDDEN, OFF_TABLE

# I and O would be read as numbers.
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
SHAPES: tuple[tuple[Point, ...], ...] = (
    tuple((0.95 * sin(radians(angle)), 0.95 * cos(radians(angle))) for angle in range(0, 360, 10)),
    ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    ((0, 1.1), (1.1, 0), (0, -1.1), (-1.1, 0)),
    ((-0.85, 0.85), (0.85, 0.85), (0.85, -0.35), (0, -1.05), (-0.85, -0.35)),
    ((-0.5, 0.85), (0.5, 0.85), (1.05, -0.85), (-1.05, -0.85)),
    ((-1, 0.85), (1, 0.85), (0.62, 0), (1, -0.85), (-1, -0.85), (-0.62, 0)),
)
SHADES = (0.0, 1.0, 0.72)


class Secrecy(IntEnum):
    """How a unit begins a battle."""

    OPEN = 0
    UNSEEN = 1
    """Hidden, off the table or aboard another."""
    UNTOLD = 2
    """Even its own player does not know of it."""


class SquadMark(NamedTuple):
    """The letter and the shape tell a side's units apart, and the shade tells the sides apart without colour."""

    letter: str
    shape: tuple[Point, ...]
    """A polygon about the origin, which reaches about 1 each way. Up is positive."""
    shade: float
    """Of its fill, from 0 for black to 1 for white."""

    @property
    def letter_shade(self) -> float:
        return 1.0 if self.shade < 0.5 else 0.0


def squad_marks(sides: Sequence[Mapping[str, Secrecy]]) -> list[dict[str, SquadMark]]:
    """For each side, by unit. What is in the open is marked first, so that no gap gives away what is not."""
    order = sorted(range(len(sides)), key=lambda side: min(sides[side].values(), default=Secrecy.UNTOLD))
    return [
        {
            unit: SquadMark(_letter(place), SHAPES[place % len(SHAPES)], SHADES[order.index(side) % len(SHADES)])
            for place, unit in enumerate(sorted(units, key=units.__getitem__))
        }
        for side, units in enumerate(sides)
    ]


def secrecy(statuses: Sequence[str], is_aboard: bool, is_untold: bool) -> Secrecy:
    """`statuses` has the ids of those that the unit begins with."""
    if is_untold:
        return Secrecy.UNTOLD
    return Secrecy.UNSEEN if is_aboard or HIDDEN.id in statuses or OFF_TABLE.id in statuses else Secrecy.OPEN


def marks_in(battle: Battle) -> dict[str, SquadMark]:
    """By unit, as the packs of its scenario have them."""
    sides = [
        {
            unit.id: secrecy(
                army.statuses + army.unit_statuses.get(unit.id, ()), unit.id in army.aboard, unit.id in army.untold
            )
            for unit in army.units
        }
        for army in battle.armies
    ]
    return {unit: mark for marks in squad_marks(sides) for unit, mark in marks.items()}


def _letter(place: int) -> str:
    rounds, letter = divmod(place, len(LETTERS))
    return (_letter(rounds - 1) if rounds else "") + LETTERS[letter]
