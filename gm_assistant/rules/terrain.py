"""What scenery does to sight, fire and movement. A game's manifest says so for each sort of piece."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from gm_assistant.rules.entry import Record
from gm_assistant.rules.situation import Cover

TALLEST = 99

Height: TypeAlias = Annotated[float, Meta(ge=0, le=TALLEST)]


class Opacity(StrEnum):
    """How a piece stands in the way of sight."""

    CLEAR = "clear"
    LOW = "low"
    """Those who stand at it see over it, as at a wall."""
    DENSE = "dense"
    """Sight goes only so far into it, as into a wood."""
    SOLID = "solid"
    """Only those inside it see out, as from a building."""


class Going(StrEnum):
    """What it is like to move over."""

    OPEN = "open"
    ROAD = "road"
    LIGHT = "light"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very difficult"
    OBSTACLE = "obstacle"
    SHALLOW_WATER = "shallow water"
    DEEP_WATER = "deep water"
    IMPASSABLE = "impassable"


class Terrain(Record, frozen=True):
    """What one piece of scenery is like."""

    height: Height = 0
    cover: Cover = Cover.NONE
    opacity: Opacity = Opacity.CLEAR
    going: Going = Going.OPEN


class SightRules(Record, frozen=True):
    """How a game decides on sight and cover. Distances are in inches."""

    eye: Height = 1
    """How tall a trooper stands. A vehicle is twice that."""
    low_blocks: bool = False
    """Whether a low piece hides those who are not at it."""
    cover_is_close: bool = False
    """Whether a target must be at a piece to have cover from it, and loses that if the firer is there too."""
    woods: Height = 0
    """How far sight goes through dense pieces. 0 for any distance."""
    woods_to_vehicles: Height = 0
    woods_block: bool = False
    """Whether no sight passes right through a dense piece. Each then has the limit to itself."""
    units_block: bool = False


PLAIN_TERRAIN = {
    "hill": Terrain(3, opacity=Opacity.SOLID),
    "wood": Terrain(3, Cover.SOFT, Opacity.DENSE, Going.DIFFICULT),
    "hedge": Terrain(0.75, Cover.SOFT, Opacity.LOW, Going.OBSTACLE),
    "wall": Terrain(0.75, Cover.HARD, Opacity.LOW, Going.OBSTACLE),
    "ruin": Terrain(0.75, Cover.HARD, Opacity.LOW, Going.DIFFICULT),
    "building": Terrain(3, Cover.HARD, Opacity.SOLID, Going.OBSTACLE),
    "rough ground": Terrain(going=Going.DIFFICULT),
    "river": Terrain(going=Going.SHALLOW_WATER),
    "pool": Terrain(going=Going.DEEP_WATER),
    "road": Terrain(going=Going.ROAD),
}
"""By the sort of piece, wherever a game does not say otherwise. The heights are ours."""
