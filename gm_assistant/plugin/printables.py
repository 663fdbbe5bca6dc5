"""The terms in which a game describes what it prints."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.plugin.calculation import Grid, Readout, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureFormat, FigureSpec
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.wording import number

Footprint: TypeAlias = tuple[int, int]
"""A model's width and length on the table, in millimetres."""


class TemplateShape(Enum):
    """How a template is drawn."""

    CIRCLE = auto()
    CLOCK = auto()
    CONE = auto()
    WEDGE = auto()
    TURN = auto()
    RULER = auto()


class Template(Struct, frozen=True):
    """Something to cut out and measure with."""

    title: str
    shape: TemplateShape
    size: Fraction
    """In inches: its radius, or the length of a cone or a ruler."""
    note: str = ""
    spread: Fraction = Fraction(0)
    """A cone's width at its far end, a wedge's angle in degrees, or the length of a turn."""
    has_clock: bool = False
    rings: tuple[tuple[Fraction, str], ...] = ()
    """Smaller radii within a circle, with their labels."""
    is_usual: bool = True
    """False for one that takes too much paper to print unasked."""

    @property
    def extent(self) -> Fraction:
        """Roughly how far it reaches across the table."""
        return self.spread if self.shape is TemplateShape.TURN and self.size else self.size


def ruler(inches: int, is_usual: bool = True) -> Template:
    return Template(f"{inches}″ range ruler", TemplateShape.RULER, Fraction(inches), is_usual=is_usual)


def turning_circle(vehicle: str, speed: int, ratio: Fraction) -> Template:
    note = f"Follow the inner edge: its radius is {number(speed * ratio)}″"
    return Template(f"{vehicle} turning at {speed}″", TemplateShape.TURN, speed * ratio, note, Fraction(speed))


class Role(Enum):
    """Each has a symbol for its counters."""

    TROOPER = auto()
    LEADER = auto()
    HERO = auto()
    HEAVY = auto()
    PSYKER = auto()
    MEDIC = auto()
    BEAST = auto()
    ROBOT = auto()
    WALKER = auto()
    VEHICLE = auto()
    FLYER = auto()
    POST = auto()


class Track(NamedTuple):
    """Boxes to cross off on a record sheet."""

    name: str
    boxes: int
    is_damage: bool = False
    """Whether it takes the place of the wound boxes."""


class Mount(NamedTuple):
    """A place on a machine for weapons, as its record sheet shows it."""

    place: str
    weapons: tuple[Item, ...] = ()
    note: str = ""


def numbered_mounts(weapons: Iterable[Item]) -> list[Mount]:
    """One for each single weapon."""
    singles = (replace(item, count=1) for item in weapons for _ in range(item.count))
    return [Mount(f"Mount {place}", (item,)) for place, item in enumerate(singles, 1)]


def costliest(weapons: Iterable[Entry]) -> Entry | None:
    return max(weapons, key=lambda weapon: weapon.number("points"), default=None)


class Scores(NamedTuple):
    """A line of a matchup card: what one attack needs against one enemy."""

    attack: str
    to_hit: tuple[tuple[str, str], ...] = ()
    """By range, with a score for each of the covers."""
    then: tuple[tuple[str, str], ...] = ()
    covers: tuple[str, ...] = ()


def duel(attacker: Model, target: Model) -> Scene:
    one, other = (
        UnitState(side, Unit(side, side, (model,))) for side, model in (("ours", attacker), ("theirs", target))
    )
    return Scene(one, other)


def scores(attack: str, numbers: Iterable[TargetNumber | Readout], grid: Grid | None = None) -> Scores:
    named = tuple((each.name, _marked(each)) for each in numbers if not grid or each.name != grid.chosen.name)
    if grid is None:
        return Scores(attack, then=named)
    return Scores(attack, tuple(_by_range(grid)), named, grid.covers)


def _by_range(grid: Grid) -> Iterator[tuple[str, str]]:
    texts = ["/".join(map(_marked, cells)) for cells in grid.cells]
    for span, cells, text, further in zip(grid.spans, grid.cells, texts, [*texts[1:], None], strict=True):
        if text != further and any(cell.checks is not None for cell in cells):
            yield span.limit, text


def _marked(score: TargetNumber | Readout) -> str:
    text = str(score).replace(", ", " then ").replace(" ", "\N{NO-BREAK SPACE}")
    return text + Breakdown((score.base, *score.modifiers)).marks if isinstance(score, TargetNumber) else text


def modifiers(**labels: str) -> tuple[FigureSpec, ...]:
    """A rule's figures for the quick reference, by their keys."""
    return tuple(FigureSpec(key, label, FigureFormat.MODIFIER) for key, label in labels.items())
