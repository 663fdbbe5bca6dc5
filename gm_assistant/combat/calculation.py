"""What a procedure answers, in terms that fit any game."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from typing import Protocol, TypeAlias

from msgspec import Struct

from gm_assistant.combat.target import Attempt, TargetNumber
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.source import Dice

Wounds: TypeAlias = dict[str, int]
"""By model."""


class Control(Enum):
    TOGGLE = auto()
    COUNT = auto()
    CHOICE = auto()


class Input(Struct, frozen=True):
    key: str
    label: str
    control: Control
    value: int
    low: int = 0
    high: int = 1
    options: tuple[str, ...] = ()
    row: int = 0


class Form:
    """Asks a procedure's questions, and answers each with the GM's setting or else its default."""

    def __init__(self, settings: Mapping[str, int]) -> None:
        self._settings = settings
        self._row = 0
        self.inputs: list[Input] = []

    def new_row(self) -> None:
        self._row += 1

    def setting(self, key: str, default: int, low: int, high: int) -> int:
        return max(low, min(high, self._settings.get(key, default)))

    def toggle(self, key: str, label: str, default: bool = False) -> bool:
        return bool(self._ask(key, label, Control.TOGGLE, default, 0, 1))

    def count(self, key: str, label: str, default: int, low: int, high: int) -> int:
        return self._ask(key, label, Control.COUNT, default, low, high)

    def choice(self, key: str, label: str, options: list[str]) -> int:
        return self._ask(key, label, Control.CHOICE, 0, 0, len(options) - 1, tuple(options))

    def _ask(
        self, key: str, label: str, control: Control, default: int, low: int, high: int, options: tuple[str, ...] = ()
    ) -> int:
        value = self.setting(key, default, low, high)
        self.inputs.append(Input(key, label, control, value, low, high, options, self._row))
        return value


class Grid(Struct, frozen=True):
    """One target number in every situation at once. Picking a cell, counted row by row, is the setting `key`."""

    key: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[TargetNumber, ...]
    chosen: int


class Strip(Struct, frozen=True):
    """Target numbers that are rolled one after another."""

    heading: str
    targets: tuple[TargetNumber, ...]


class Outcome(Struct, frozen=True):
    wounds: dict[str, Wounds]
    """By unit."""
    attempts: dict[str, list[Attempt]]
    """By attack."""

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for attempts in self.attempts.values() for attempt in attempts for face in attempt.faces)

    def dice_lines(self) -> list[str]:
        """Such as "Bolt gun: to hit 1 4 6; to wound 2 5"."""
        lines = []
        for attack, attempts in self.attempts.items():
            faces: defaultdict[str, list[str]] = defaultdict(list)
            for attempt in attempts:
                if attempt.faces:
                    faces[attempt.name.lower()].append("›".join(map(str, attempt.faces)))
            if faces:
                lines.append(f"{attack}: " + "; ".join(f"{name} {' '.join(rolled)}" for name, rolled in faces.items()))
        return lines


class Resolver(Protocol):
    def odds(self) -> dict[str, Distribution]:
        """Models removed, by unit."""

    def roll(self, dice: Dice) -> Outcome: ...


class Calculation(Struct, frozen=True):
    inputs: tuple[Input, ...]
    victims: dict[str, Wounds]
    """The wounds left on each model that may be hurt, by unit, in the order that they fall."""
    grid: Grid | None = None
    strips: tuple[Strip, ...] = ()
    notes: tuple[str, ...] = ()
    resolver: Resolver | None = None
    """None where the rules give no dice for it, and the GM enters the result."""
