"""What a phone is told in answer to a message. Its fields follow the same rules as those of `views.py`."""

from typing import TypeAlias

from msgspec import Struct

from gm_assistant.phones.views import Block, Choice, Dice, Table


class Score(Struct, frozen=True):
    """A number to roll, such as "To hit", "4+", "on D6"."""

    name: str
    text: str
    die: str
    reasons: str


class Cell(Struct, frozen=True):
    """A score of the grid. A tap on it merges its settings into those of the question, which is then asked again."""

    text: str
    is_chosen: bool
    settings: dict[str, float]


class GridRow(Struct, frozen=True):
    """One range, such as "Short, to 12″", in each cover."""

    title: str
    cells: tuple[Cell, ...]


class Grid(Struct, frozen=True):
    """One score at every range and in every cover."""

    title: str
    covers: tuple[str, ...]
    rows: tuple[GridRow, ...]


class Control(Struct, frozen=True):
    """Something to set. Its new value goes into the question's settings under its key."""

    key: str
    label: str
    sort: str
    """One of toggle (0 or 1), count (from `low` to `high`, by `step`) and choice (a place in `options`)."""
    value: int
    low: int
    high: int
    step: int
    options: tuple[str, ...]
    is_rare: bool
    """Whether it belongs behind "More"."""
    scale: float = 1
    """A count shows as so many times its value, to the nearest half. That turns inches into centimetres."""
    is_overruled: bool = False
    """Whether it stands in place of the book's score. To go back to that, its key leaves the settings."""


class Strip(Struct, frozen=True):
    """The scores of some of those who attack, and what can be chosen for them."""

    title: str
    detail: str
    scores: tuple[Score, ...]
    controls: tuple[Control, ...] = ()


class Tally(Struct, frozen=True):
    """Something to count when the players rolled, such as the wounds on a unit."""

    id: str
    label: str
    most: int


class Numbers(Struct, frozen=True, tag="numbers"):
    """What a unit needs. Only the GM's has anything after its notes."""

    grid: Grid | None = None
    strips: tuple[Strip, ...] = ()
    controls: tuple[Control, ...] = ()
    notes: tuple[str, ...] = ()
    caution: str = ""
    """What the rules have against it."""
    has_target: bool = True
    """False for a procedure of one unit, which ignores the target."""
    can_roll: bool = False
    can_enter: bool = False
    tallies: tuple[Tally, ...] = ()
    results: tuple[Choice, ...] = ()
    """To pick one from, when the players rolled."""


class Found(Struct, frozen=True):
    """An entry that a search found. `Read` opens it."""

    id: str
    name: str
    kind: str


class Findings(Struct, frozen=True, tag="findings"):
    """The best matches of a search."""

    entries: tuple[Found, ...]


class Article(Struct, frozen=True, tag="article"):
    """One entry of the rules."""

    name: str
    source: str
    tables: tuple[Table, ...]
    text: tuple[Block, ...]
    see: tuple[Choice, ...]


class Measured(Struct, frozen=True, tag="measured"):
    """What a move would come to."""

    text: str
    """Such as "5.2″ (it may go 8″)"."""
    warning: str


class Done(Struct, frozen=True, tag="done"):
    """A tap has had its effect, now or when it was first sent."""

    text: str
    dice: tuple[Dice, ...] = ()


class Refused(Struct, frozen=True, tag="refused"):
    """Nothing was done, and this says why."""

    text: str


class Pong(Struct, frozen=True, tag="pong"):
    """The server is still there."""


Response: TypeAlias = Numbers | Findings | Article | Measured | Done | Refused | Pong
