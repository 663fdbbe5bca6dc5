"""The questions that a procedure asks, described so that any panel can draw them."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.target_number import TargetNumber

ONCE = "once/"
"""Begins the key of a setting that is used up when its result is applied."""


class Control(Enum):
    TOGGLE = auto()
    COUNT = auto()
    CHOICE = auto()


class Input(Struct, frozen=True):
    key: str
    label: str
    control: Control
    value: int
    low: int
    high: int
    options: tuple[str, ...]
    row: int
    is_rare: bool
    """Kept out of the way until it is asked for, or has a value."""


class Form:
    """Answers each question with the GM's setting, or else with its default."""

    def __init__(self, settings: Mapping[str, int] | None = None) -> None:
        self._settings = settings or {}
        self._row, self._is_rare = 0, False
        self.inputs: list[Input] = []

    def new_row(self, rare: bool = False) -> None:
        self._row, self._is_rare = self._row + 1, rare

    def setting(self, key: str, default: int, low: int, high: int) -> int:
        return max(low, min(high, self._settings.get(key, default)))

    def toggle(self, key: str, label: str, default: bool = False) -> bool:
        return bool(self._ask(key, label, Control.TOGGLE, default, 0, 1))

    def count(self, key: str, label: str, default: int, low: int, high: int) -> int:
        return self._ask(key, label, Control.COUNT, default, low, high)

    def choice(self, key: str, label: str, options: Sequence[str], default: int = 0) -> int:
        return self._ask(key, label, Control.CHOICE, default, 0, len(options) - 1, tuple(options))

    def ruled(self, subject: str, target: TargetNumber) -> TargetNumber:
        """The target number, open to being overruled."""
        keyed = replace(target, key=f"overrule/{subject}/{target.name}")
        return keyed.overruled(self._settings[keyed.key]) if keyed.key in self._settings else keyed

    def _ask(
        self, key: str, label: str, control: Control, default: int, low: int, high: int, options: tuple[str, ...] = ()
    ) -> int:
        value = self.setting(key, default, low, high)
        self.inputs.append(Input(key, label, control, value, low, high, options, self._row, self._is_rare))
        return value
