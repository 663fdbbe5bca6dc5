"""How the GM likes things printed. It is apart from the rest so that reading it does not load reportlab."""

from enum import StrEnum
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

PAPERS = {"a4": "A4", "letter": "Letter"}
LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "PR", "CL", "CO", "VE")
SMALLEST_COUNTER, LARGEST_COUNTER = 15, 50
WIDEST_VEHICLE, LONGEST_VEHICLE = 170, 200
"""In millimetres. That much fits on either paper."""
LARGEST_TEMPLATE = 150
"""In inches. A slip in typing a house rule should not print a ream."""

Width: TypeAlias = Annotated[int, Meta(ge=SMALLEST_COUNTER, le=WIDEST_VEHICLE)]
Length: TypeAlias = Annotated[int, Meta(ge=SMALLEST_COUNTER, le=LONGEST_VEHICLE)]


class Outline(StrEnum):
    """The shape of a counter."""

    SQUARE = "square"
    ROUND = "round"
    HEXAGONAL = "hexagonal"


class PrintOptions(Struct, frozen=True):
    """The GM's choices of layout and counters."""

    saves_ink: bool = False
    page_for_each_unit: bool = False
    outline: Outline = Outline.SQUARE
    counter_size: Annotated[int, Meta(ge=SMALLEST_COUNTER, le=LARGEST_COUNTER)] | None = None
    """In millimetres. None for the game's own."""
    stand_ups: bool = False
    footprints: dict[str, tuple[Width, Length]] = {}
    """The sizes of the GM's own vehicles, by the name of the model or of its profile."""
    pictures: dict[str, bytes] = {}
    """JPEGs, by the same names."""


class Printed(NamedTuple):
    """A finished PDF and its warnings."""

    pdf: bytes
    pages: int
    warning: str
    """A line for each secret that it gives away, and one for any characters that could not be printed."""


def usual_paper(country: str) -> str:
    return "letter" if country in LETTER_COUNTRIES else "a4"
