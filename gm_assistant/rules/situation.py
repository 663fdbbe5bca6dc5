"""How an attacker and its target stand to each other. Every attack of every game is given one."""

from enum import IntEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace


class Cover(IntEnum):
    """A game with fewer sorts of cover treats the deeper ones as its deepest."""

    NONE = 0
    SOFT = 1
    HARD = 2
    REINFORCED = 3


class Situation(Struct, frozen=True):
    """What is None has not been said. The procedure takes it from the battle, or else assumes the usual."""

    inches: Fraction | None = None
    cover: Cover | None = None
    in_sight: bool = True
    firer_moved: bool | None = None
    target_moved: int | None = None
    """In inches."""

    def assuming(self, **usual: object) -> "Situation":
        """With these values for whatever has not been said."""
        return replace(self, **{key: value for key, value in usual.items() if getattr(self, key) is None})
