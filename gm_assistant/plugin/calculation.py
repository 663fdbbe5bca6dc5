"""What a procedure answers, in terms that fit any game: what to roll, the odds, and the result."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, Protocol

from msgspec import Struct

from gm_assistant.battle.battlefield import MapItem
from gm_assistant.battle.events import Event
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form, Input
from gm_assistant.combat.line import Wounds
from gm_assistant.combat.odds import Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status

MOVEMENT = "Movement"
"""The name of the procedure that says how far a unit can go, in a game that has one."""


class Scene(Struct, frozen=True):
    """For a procedure of one unit, that unit is both."""

    attacker: UnitState
    target: UnitState
    state: BattleState | None = None
    situation: Situation = Situation()
    model: str = ""
    """The one to begin on, where the procedure concerns one model of several."""


class Span(Struct, frozen=True):
    """A stretch of distance over which no score of an attack changes."""

    inches: Fraction | None
    """The furthest that is in it. None where distance makes no difference."""
    limit: str
    """Such as "to 12″"."""
    band: str = ""
    """The game's name for it, if any."""


class Grid(Struct, frozen=True):
    """One target number at every range and in every cover. Picking a cell sets those two in the situation."""

    spans: tuple[Span, ...]
    covers: tuple[str, ...]
    cells: tuple[tuple[TargetNumber, ...], ...]
    """By span, then by cover."""
    span: int
    cover: Cover
    """With `span`, the cell of the scene's own situation."""
    is_compact: bool = False
    """Whether it has too many cells to give each its reasons."""
    weapon: str = ""
    """Whose scores they are, where a volley has several."""

    @classmethod
    def of_one(cls, inches: Fraction, cover: Cover, score: TargetNumber) -> "Grid":
        """For where nobody will look at the rest."""
        return cls((Span(inches, ""),), (), ((score,) * (cover + 1),), 0, cover)

    @property
    def chosen(self) -> TargetNumber:
        return self.cells[self.span][self.cover]


class Readout(Struct, frozen=True):
    """A figure that is measured or rolled for, rather than beaten."""

    name: str
    text: str
    reasons: tuple[str, ...] = ()
    die: str = ""
    """Such as "on D6", for one that is a score."""

    def __str__(self) -> str:
        return self.text


class Strip(Struct, frozen=True):
    heading: str
    numbers: tuple[TargetNumber | Readout, ...]
    weapon: str = ""
    """Its name, where a matchup card needs it to tell one strip from another."""
    is_reply: bool = False
    """Whether it is the target that strikes."""


class FiringRow(NamedTuple):
    """Some of a unit's firers: what the GM can choose for them, and the scores that they need."""

    title: str
    detail: str
    """Whatever of their weapon the title leaves unsaid."""
    weapon: Input
    counts: tuple[Input, ...]
    numbers: tuple[TargetNumber | Readout, ...] = ()
    excuse: str = ""
    """Why they do not fire, if so."""
    is_held: bool = False
    """Whether some keep their shots for another target by choice, and not for want of range."""


class Tally(Struct, frozen=True):
    """Something to count on a unit's models: wounds, or else those that get a status."""

    unit: str
    label: str
    room: Wounds
    """How much each model can take, in the order that they take it."""
    status: Status | None = None
    cause: str = ""
    """Where it is not the procedure's."""
    is_outright: bool = False
    """Whether it counts models, each of which loses all the wounds that it has left."""
    by: str = ""
    """The unit that does the harm, where that is not plain from the scene."""

    @property
    def key(self) -> str:
        return f"{self.unit}/{self.status.key if self.status else ''}"


class Result(Struct, frozen=True):
    """One way that a test or a table can turn out."""

    headline: str
    detail: str = ""
    events: tuple[Event, ...] = ()

    def __str__(self) -> str:
        return f"{self.headline}. {self.detail}" if self.detail else f"{self.headline}."


class Drift(Struct, frozen=True):
    """Where a marker lands."""

    hour: int
    inches: Fraction
    radius: Fraction
    from_first: bool = False
    """Whether it is measured from where the first marker landed, rather than from the target."""


class Area(NamedTuple):
    """Mines or radiation that an attack leaves on the map, where it lands."""

    item: MapItem
    """It has no id or place yet."""
    dice: str = ""
    """Those of the strength whose total is its width, where that is left to the roll."""


class Outcome(Struct, frozen=True):
    counts: dict[str, Wounds] = {}
    """By the key of a tally."""
    result: Result | None = None
    drifts: tuple[Drift, ...] = ()
    strengths: dict[str, int] = {}
    """The total of any that a marker rolled for, by its dice."""


class Resolver(Protocol):
    def odds(self) -> Odds: ...
    def roll(self, cup: Cup) -> Outcome: ...


class Aside(Struct, frozen=True):
    """A roll with a button of its own, made before or beside the main one."""

    name: str
    resolver: Resolver


class Calculation(Struct, frozen=True):
    grid: Grid | None = None
    strips: tuple[Strip, ...] = ()
    notes: tuple[str, ...] = ()
    resolver: Resolver | None = None
    """None where there is nothing to roll."""
    asides: tuple[Aside, ...] = ()
    outlook: Callable[[], Odds] | None = None
    """Slower odds, which look beyond this one roll."""
    tallies: tuple[Tally, ...] = ()
    results: tuple[Result, ...] = ()
    """For the GM to pick from, when the players rolled."""
    verdict: Callable[[Outcome], str] | None = None
    """What follows from the counts."""
    events: tuple[Event, ...] = ()
    """What happens whatever is rolled."""
    areas: tuple[Area, ...] = ()
    model: str = ""
    """The one model that it concerns, if so."""
    used: str = ""
    """What the log says was used, such as a psychic power."""
    user: str = ""
    """The model that used it."""
    firers: tuple[FiringRow, ...] = ()
    """A volley's rows. Where there are several, they are shown in place of the strips."""

    def targets(self) -> list[TargetNumber]:
        """Those that apply, in the order that they are shown."""
        picked = [self.grid.chosen] if self.grid else []
        rest = (each for strip in self.strips for each in strip.numbers if isinstance(each, TargetNumber))
        return picked + [each for each in rest if each not in picked]


class Procedure(Struct, frozen=True):
    name: str
    cause: str
    """What its casualties are put down to."""
    roles: tuple[str, ...]
    """Of the one or two units that it concerns."""
    calculate: Callable[[Scene, Form], Calculation]
    is_common: bool = False
    fallen_may_act: bool = False
