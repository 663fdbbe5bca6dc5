"""Where the GM is: what is open, selected and in the calculator."""

from enum import StrEnum
from typing import TypedDict

from msgspec import Struct

from gm_assistant.app.rosters import Force
from gm_assistant.battle.templates import Laid
from gm_assistant.battle.turn import Moment
from ui.state.steps import Step

PLACE_SETTING = "place 1"
STAND_INS = ("stand-in A", "stand-in B")
ACTING, ONE_VOLLEY = "acting", "one volley"


class WindowMode(StrEnum):
    """Whether the window shows the start page, preparation or play."""

    START = "start"
    PREP = "prep"
    PLAY = "play"


class Place(Struct, frozen=True):
    """What is open and selected. It is saved, so that the app reopens there."""

    mode: WindowMode = WindowMode.START
    step: Step = Step.FORCES
    battle: str = ""
    scenario: str = ""
    campaign: str = ""
    passage: int = 0
    """Counts through the scenario's paragraphs, then its objectives."""
    force: Force = Force("")
    lineup: tuple[str, ...] = ()
    """The ids of the rosters that are being matched against each other, before they have a scenario."""
    selected: str = ""
    """A unit or a model of the force."""
    attacker: str = ""
    target: str = ""
    subject: str = ""
    """The unit last picked, for a procedure that concerns only one."""
    procedure: str = ""
    """Empty to follow the phase."""
    task: str = ""
    """What the units were picked for: `ACTING`, `ONE_VOLLEY` or a reminder's key. Once it is done, they are let go."""
    picked_at: Moment | None = None
    """In Play, what is in the calculator holds only in this phase."""
    reminder: str = ""
    """The key of one that the GM has brought to the top."""
    generator: str = ""
    """The ref of the generator or table that was last asked for."""
    system: str = ""
    """The game, where nothing that is open says which."""
    has_map: bool = False
    """Whether Play has the map beside the calculator."""
    mapped: str = ""
    """The last battle in which the GM picked a unit on the map."""


class PlaceChanges(TypedDict, total=False):
    """Some of the fields of a `Place`, as `Workspace.go` takes them."""

    mode: WindowMode
    step: Step
    battle: str
    scenario: str
    campaign: str
    passage: int
    force: Force
    lineup: tuple[str, ...]
    selected: str
    attacker: str
    target: str
    subject: str
    procedure: str
    task: str
    picked_at: Moment | None
    reminder: str
    generator: str
    system: str
    has_map: bool
    mapped: str


FOLLOWING = PlaceChanges(attacker="", target="", subject="", procedure="", task="")
"""Nothing is picked, so the calculator follows the battle."""


class Shot(Struct, frozen=True):
    """A template that lies on the map, with any further markers that it has thrown."""

    markers: tuple[Laid, ...]
    laid_in: tuple[str, Moment]
    """The battle and the phase."""
    firer: str
    targets: tuple[str, ...]
    """The units that its blast has been opened on."""
    weapon: int | None
