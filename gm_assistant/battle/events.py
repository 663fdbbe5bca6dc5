"""What can happen in a battle. Each event records its outcome, so no later rule change rewrites a past game.

The tags and fields are a stored format: renaming one needs a migration.
"""

from typing import TypeAlias

from gm_assistant.battle.amendments import Amendment
from gm_assistant.battle.battlefield import MapItem, Photo, Point, Spot
from gm_assistant.battle.setup import Timer
from gm_assistant.battle.turn import Moment
from gm_assistant.dice.steps import Step, faces_of, written
from gm_assistant.forces.roster import Unit
from gm_assistant.rules.entry import Entry, Record
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.status import Status


class PhaseBegan(Record, frozen=True, tag="phase"):
    """Play moves to another phase."""

    moment: Moment
    is_catch_up: bool = False
    """Whether the tests that fell due before it are let go."""
    is_aside: bool = False
    """Whether it is only a visit, to give a late answer in its proper place."""


class Wounded(Record, frozen=True, tag="wounded"):
    """Models of a unit are wounded or slain."""

    unit: str
    wounds: dict[str, int]
    """By model."""
    slain: tuple[str, ...]
    cause: str
    by: str = ""


class Healed(Record, frozen=True, tag="healed"):
    """A model regains wounds."""

    unit: str
    model: str
    wounds: int


class Restored(Record, frozen=True, tag="restored"):
    """A model is whole again, as if it had never been hit."""

    unit: str
    model: str


class StatusSet(Record, frozen=True, tag="status"):
    """A unit gains or loses a status."""

    unit: str
    status: Status
    on: bool = True
    until: Moment | None = None
    """The last phase in which it holds."""


class ModelStatusSet(Record, frozen=True, tag="model status"):
    """A status of single models."""

    unit: str
    models: tuple[str, ...]
    status: Status
    on: bool = True
    until: Moment | None = None
    since: Moment | None = None
    """Where it counts as older than this phase."""


class SideSet(Record, frozen=True, tag="side"):
    """A status of a whole army."""

    side: str
    status: Status
    on: bool = True


Gun: TypeAlias = tuple[str, int]
"""A model, and which of its guns, for one that can fire several at different targets."""


class Acted(Record, frozen=True, tag="acted"):
    """A unit has done something in this turn, such as firing."""

    unit: str
    deed: Status
    on: bool = True
    is_told: bool = True
    """False where the log makes it plain already."""
    waiting: tuple[Gun, ...] = ()
    """Those who have yet to, where only part of the unit has."""


class Linked(Record, frozen=True, tag="linked"):
    """A status that ties one unit to another, such as being aboard it."""

    unit: str
    link: Status
    other: str
    on: bool = True


class Gauged(Record, frozen=True, tag="gauged"):
    """A new value for something that goes up and down, such as speed or ammunition."""

    unit: str
    model: str
    gauge: Status
    value: int


class Placed(Record, frozen=True, tag="placed"):
    """Something comes to the table that is no unit, such as a cloud or a storm."""

    entry: Entry
    size: float = 1
    since: Moment | None = None
    """Where it counts as older than this phase."""
    at: Point | None = None
    """Its centre, if it is on the map."""


class Adrift(Record, frozen=True):
    """A move that a feature has still to make."""

    dice: str
    is_random: bool
    """If not, it goes downwind."""
    since: Moment


class Altered(Record, frozen=True, tag="altered"):
    """A cloud or other feature changes its size, its end or its place."""

    feature: int
    size: float
    """At 0 it is gone."""
    until: Moment | None = None
    at: Point | None = None
    """None leaves it where it is."""
    drift: Adrift | None = None
    reach: float = 0
    """The radius within which it strikes whatever is there, all the way to its new place."""


class Mapped(Record, frozen=True, tag="mapped"):
    """An item on the map is new, or has been moved or revealed."""

    item: MapItem
    is_gone: bool = False


class PhotoLaid(Record, frozen=True, tag="photo"):
    """The photograph beneath the map is new, changed or taken away."""

    photo: Photo | None


class TokenMoved(Record, frozen=True, tag="token"):
    """A unit's token is put on the map, moved, or taken off."""

    unit: str
    spot: Spot | None
    is_measured: bool = False
    """Whether it went there from where its token was. If not, the map has only caught up with the table."""


class TimerStarted(Record, frozen=True, tag="timer"):
    """A timer begins to run."""

    timer: Timer
    ends: Moment | None
    """None where its length has still to be rolled."""


class TimerStopped(Record, frozen=True, tag="timer stopped"):
    """A timer runs out or is cancelled."""

    title: str


class Answered(Record, frozen=True, tag="answered"):
    """The GM answers a reminder."""

    reminder: str
    unit: str
    title: str
    """Empty where the log already says what happened."""
    reply: str
    faces: tuple[int, ...] = ()
    sequel: str = ""
    secret: bool = False
    is_roll_off: bool = False
    """Whether the faces are rivals, and so are not added up."""
    steps: tuple[Step, ...] = ()
    is_automatic: bool = False


class PassedOver(Record, frozen=True, tag="passed over"):
    """Play moves on while a reminder is unanswered."""

    reminder: str
    moment: Moment
    """A phase in which it was due."""
    title: str
    unit: str
    subject: str
    has_lapsed: bool
    """Whether it is no longer due, and so has to be answered in its own phase."""
    procedure: str = ""
    is_from_map: bool = False
    """If so, the battle remembers that phase's map, and the reminder stays due wherever the tokens go."""


class Resolved(Record, frozen=True, tag="resolved"):
    """A result of the calculator is applied. The events that follow say what came of it."""

    procedure: str
    unit: str
    target: str
    cause: str
    is_attack: bool = False
    used: str = ""
    """Such as a psychic power."""
    model: str = ""


class Scored(Record, frozen=True, tag="scored"):
    """The GM sets how often an objective was met."""

    objective: int
    times: int | None
    """None leaves it to the battle's own count."""


class Switched(Record, frozen=True, tag="switched"):
    """An optional rule or phase is turned on or off."""

    option: str
    on: bool


class Rolled(Record, frozen=True, tag="rolled"):
    """A dice roll for the log."""

    text: str
    faces: tuple[int, ...]
    secret: bool = False
    public: str = ""
    """What the players are shown, where the text would tell them too much."""
    steps: tuple[Step, ...] = ()
    result: str = ""
    """What came of it, such as "4 hits, 2 wounds, 1 dead". The players read it, unless the roll is secret."""

    @classmethod
    def of(cls, steps: tuple[Step, ...], result: str = "") -> "Rolled":
        text = " · ".join(filter(None, [result, written(steps)])) or "No dice were needed."
        return cls(text, faces_of(steps), steps=steps, result=result)


class Noted(Record, frozen=True, tag="noted"):
    """A note for the log."""

    text: str
    is_typed: bool = False
    """Whether the GM wrote it."""


class RulesChanged(Record, frozen=True, tag="rules"):
    """The battle takes up new house rules."""

    house: HouseRules


class UnitsEdited(Record, frozen=True, tag="edited"):
    """A side's units are added, changed or removed."""

    side: str
    order: tuple[str, ...] | None = None
    """Every unit that the side now has, unless they are the same as before."""
    changed: tuple[Unit, ...] = ()
    """Units that are given whole, as new ones must be."""
    told: str = ""
    """What the log says, where this is more than an edit."""
    amendments: dict[str, Amendment] = {}
    """By the id of a unit or a model."""


class StepBegan(Record, frozen=True, tag="step"):
    """The events from here to the next such mark are those of one action."""


class Rewrite(Record, frozen=True):
    """What an earlier step is to count as. With no events, it is taken back."""

    step: int
    events: "tuple[Event, ...]" = ()
    told: str = ""


class Corrected(Record, frozen=True, tag="corrected"):
    """The GM corrects earlier steps, and keeps the rest."""

    rewrites: tuple[Rewrite, ...] = ()
    followed: tuple[Rewrite, ...] = ()
    """What the GM is asked whether to correct too. It takes the place of any earlier question."""


class WentBack(Record, frozen=True, tag="went back"):
    """The battle is as it was just after a step, which may be one that the GM had gone back past."""

    step: int


Event: TypeAlias = (
    PhaseBegan
    | Wounded
    | Healed
    | Restored
    | StatusSet
    | ModelStatusSet
    | SideSet
    | Acted
    | Linked
    | Gauged
    | Placed
    | Altered
    | Mapped
    | PhotoLaid
    | TokenMoved
    | TimerStarted
    | TimerStopped
    | Answered
    | Scored
    | Switched
    | Rolled
    | Noted
    | RulesChanged
    | UnitsEdited
    | PassedOver
    | Resolved
    | StepBegan
    | Corrected
    | WentBack
)


def units_of(*happened: Event) -> set[str]:
    """The units that must be in the battle for these to make sense."""
    return {unit for each in happened for role in ("unit", "other", "target") if (unit := getattr(each, role, ""))}
