"""The questions that a procedure asks, described so that any panel can draw them."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Situation

ONCE = "once/"
"""Begins the key of a setting that is used up when its result is applied."""
INCHES, OUT_OF_SIGHT, FIRER_MOVED, TARGET_MOVED = "inches", "out of sight", "firer moved", "target moved"
"""The keys of the controls that change the situation, and are no settings."""
COVERED = "covered"
"""The key of the setting for how many models are under a blast."""
FURTHEST = 999


def answered(situation: Situation, key: str, value: float) -> Situation | None:
    """After the GM has set a control. None if that is not one of the situation's."""
    if key == INCHES:
        return replace(situation, inches=Fraction(str(value)) if value else None)
    changes: dict[str, dict[str, object]] = {
        OUT_OF_SIGHT: {"in_sight": not value},
        FIRER_MOVED: {"firer_moved": bool(value)},
        TARGET_MOVED: {"target_moved": int(value)},
    }
    return replace(situation, **changes[key]) if key in changes else None


class Control(Enum):
    """The sort of widget that asks a question."""

    TOGGLE = auto()
    COUNT = auto()
    CHOICE = auto()


class Input(Struct, frozen=True):
    """One question, with its present answer."""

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
    is_in_table: bool = False
    """Whether it belongs to a row of firers, and is drawn there."""
    step: int = 1
    inches: Fraction | None = None
    """For a distance that need not be whole, its exact value."""


class Form:
    """Answers each question with the GM's setting, or else with its default."""

    def __init__(
        self, settings: Mapping[str, float] | None = None, only: Entry | None = None, wants_grid: bool = True
    ) -> None:
        """With `only`, that weapon is picked wherever it is offered, and all others hold their fire."""
        self._settings, self._only = settings or {}, only
        self.wants_grid = wants_grid
        """If not, a grid of scores needs only the cell of a situation that is measured."""
        self.offered: dict[str, Entry] = {}
        self.picked: set[str] = set()
        """Like `offered`, the attacker's weapons by name."""
        self._row, self._is_rare, self._is_in_table = 0, False, False
        self.inputs: list[Input] = []

    def new_row(self, rare: bool = False, in_table: bool = False) -> None:
        self._row, self._is_rare, self._is_in_table = self._row + 1, rare, in_table

    def is_set(self, key: str) -> bool:
        return key in self._settings

    def setting(self, key: str, default: int, low: int, high: int) -> int:
        return max(low, min(high, int(self._settings.get(key, default))))

    def toggle(self, key: str, label: str, default: bool = False) -> bool:
        return bool(self._ask(key, label, Control.TOGGLE, default, 0, 1))

    def count(self, key: str, label: str, default: int, low: int, high: int, step: int = 1) -> int:
        return self._ask(key, label, Control.COUNT, default, low, high, step=step)

    def distance(self, key: str, label: str, default: Fraction | int, high: int) -> Fraction:
        """In inches. One that is typed in centimetres keeps its fraction."""
        inches = (
            min(max(Fraction(str(self._settings[key])), Fraction(0)), Fraction(high)) if self.is_set(key) else default
        )
        self._show(key, label, Control.COUNT, ceil(inches), high, Fraction(inches))
        return Fraction(inches)

    def choice(self, key: str, label: str, options: Sequence[str], default: int = 0) -> int:
        return self._ask(key, label, Control.CHOICE, default, 0, len(options) - 1, tuple(options))

    def weapon(self, key: str, label: str, options: Sequence[tuple[str, Entry | None]], default: int = 0) -> int:
        """A choice of the attacker's weapons, each with its title. None is no particular weapon, or holding fire."""
        names = [weapon.name if weapon else "" for _, weapon in options]
        picked = self.picked_weapon(key, options)
        chosen = self.choice(key, label, [title for title, _ in options], default if picked is None else picked)
        self.offered |= {weapon.name: weapon for _, weapon in options if weapon}
        if names[chosen]:
            self.picked.add(names[chosen])
        return chosen

    def picked_weapon(self, key: str, options: Sequence[tuple[str, Entry | None]]) -> int | None:
        """What `weapon` will answer, or None where that is left to its default."""
        if self.is_set(key):
            return self.setting(key, 0, 0, len(options) - 1)
        names = [weapon.name if weapon else "" for _, weapon in options]
        wanted = (self._only.name, "") if self._only else ()
        return next((names.index(each) for each in wanted if each in names), None)

    def offer_range(self, situation: Situation) -> None:
        """Shows a control for one part of the situation, as the next three do. 0 inches is not measured."""
        inches = situation.inches or Fraction(0)
        self._show(INCHES, "Range ″", Control.COUNT, ceil(inches), FURTHEST, inches)

    def offer_sight(self, situation: Situation, label: str) -> None:
        self._show(OUT_OF_SIGHT, label, Control.TOGGLE, not situation.in_sight, 1)

    def offer_firer_moved(self, situation: Situation, label: str) -> None:
        self._show(FIRER_MOVED, label, Control.TOGGLE, bool(situation.firer_moved), 1)

    def offer_target_moved(self, situation: Situation) -> None:
        self._show(TARGET_MOVED, "Target moved ″", Control.COUNT, situation.target_moved or 0, FURTHEST)

    def ruled(self, subject: str, target: TargetNumber) -> TargetNumber:
        """The target number, open to being overruled."""
        keyed = replace(target, key=f"overrule/{subject}/{target.name}")
        return keyed.overruled(int(self._settings[keyed.key])) if keyed.key in self._settings else keyed

    def _show(
        self, key: str, label: str, control: Control, value: int, high: int, inches: Fraction | None = None
    ) -> None:
        self.inputs.append(Input(key, label, control, value, 0, high, (), self._row, self._is_rare, inches=inches))

    def _ask(
        self,
        key: str,
        label: str,
        control: Control,
        default: int,
        low: int,
        high: int,
        options: tuple[str, ...] = (),
        step: int = 1,
    ) -> int:
        value = self.setting(key, default, low, high)
        placing = self._row, self._is_rare, self._is_in_table
        self.inputs.append(Input(key, label, control, value, low, high, options, *placing, step))
        return value
