"""Where faces come from."""

import random
from collections.abc import Iterable
from typing import Protocol

from gm_assistant.errors import UserError

LARGEST_SEED = 999_999


class Dice(Protocol):
    """A source of die faces."""

    def roll(self, sides: int) -> int: ...


class SeededDice:
    """Random dice that repeat for the same seed."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = random.SystemRandom().randrange(LARGEST_SEED + 1) if seed is None else seed
        self._random = random.Random(self.seed)

    def roll(self, sides: int) -> int:
        # Of Random's methods, only random() is promised to repeat across Python versions.
        return int(self._random.random() * sides) + 1


class TypedDice:
    """Faces read off real dice, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        face = next(self._faces, None)
        if face is None:
            raise UserError(f"One more D{sides} is needed.")
        if not 1 <= face <= sides:
            raise UserError(f"A D{sides} cannot show {face}.")
        return face
