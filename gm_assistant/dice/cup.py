"""Rolls for a purpose, and remembers the faces. Knowing the purpose lets real dice be typed in by the handful."""

import re
from collections.abc import Callable, Mapping, Sequence

from gm_assistant.dice.source import Dice, TypedDice
from gm_assistant.errors import UserError

Purpose = tuple[str, ...]
"""Such as ("Bolt gun", "to hit")."""


class MoreDiceError(Exception):
    """The real dice typed in so far do not reach the end of the procedure."""

    def __init__(self, purpose: Purpose, sides: int) -> None:
        super().__init__(f"{', '.join(purpose)}: D{sides}")
        self.purpose, self.sides = purpose, sides


class Cup:
    """Rolls dice, and records the faces by purpose."""

    def __init__(self, source: Callable[[Purpose, int], int], purpose: Purpose = ()) -> None:
        self._source, self._purpose = source, purpose
        self.rolled: dict[Purpose, list[int]] = {}

    @classmethod
    def of(cls, dice: Dice) -> "Cup":
        return cls(lambda _purpose, sides: dice.roll(sides))

    @classmethod
    def of_real_dice(cls, handfuls: Mapping[Purpose, Sequence[int]]) -> "Cup":
        waiting = {purpose: list(faces) for purpose, faces in handfuls.items()}

        def next_face(purpose: Purpose, sides: int) -> int:
            if not waiting.get(purpose):
                raise MoreDiceError(purpose, sides)
            return TypedDice([waiting[purpose].pop(0)]).roll(sides)

        return cls(next_face)

    def about(self, purpose: str) -> "Cup":
        cup = Cup(self._source, (*self._purpose, purpose))
        cup.rolled = self.rolled
        return cup

    def roll(self, sides: int) -> int:
        face = self._source(self._purpose, sides)
        self.rolled.setdefault(self._purpose, []).append(face)
        return face

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for faces in self.rolled.values() for face in faces)

    def lines(self) -> list[str]:
        """Such as "Bolt gun: to hit 1 4 6; to wound 2 5"."""
        subjects: dict[str, list[str]] = {}
        for purpose, faces in self.rolled.items():
            subjects.setdefault("".join(purpose[:1]), []).append(" ".join([*purpose[1:], *map(str, faces)]))
        return [f"{subject}: {'; '.join(parts)}".removeprefix(": ") for subject, parts in subjects.items()]


def read_faces(text: str, sides: int) -> list[int]:
    """Dice of up to nine sides may be run together, as "1456". A D10's 0 is 10."""
    if not re.fullmatch(r"[0-9\s,;+]*[0-9][0-9\s,;+]*", text):
        raise UserError(f"Type the faces of the dice, such as 1 4 6, not “{text}”.")
    typed = [int(face) for face in re.findall("[0-9]" if sides < 10 else "[0-9]{1,4}", text)]
    return [TypedDice([face or (sides if sides in (10, 100) else 0)]).roll(sides) for face in typed]
