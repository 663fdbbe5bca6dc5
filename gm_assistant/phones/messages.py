"""What passes between a phone and the server.

A seat's link is /seat/TOKEN, which serves resources/phone/index.html. The rest of that folder is under /page/, and
resources/icons and resources/fonts are under /icons/ and /fonts/. The page's policy allows no inline script or style.

The page opens a WebSocket at /seat/TOKEN/live. Each frame is one JSON object, whose `type` is its tag here. The server
sends an `Update` at once and whenever the seat's view changes, and one `Reply` to each message, in order. The update
that a tap brings comes before its reply. After any close but `REVOKED` the page connects again.

A `Tap` changes something. The page gives each a new random id, and sends it again unchanged until it has a reply.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Raw, Struct

from gm_assistant.phones.limits import LONGEST_SEARCH, LONGEST_TEXT, MOST_SETTINGS, MOST_WOUNDS
from gm_assistant.phones.responses import Response

REVOKED, CROWDED, TOO_FAST = 4401, 4409, 4429
"""Codes with which the server closes: the link does not work, there are too many phones, or one sent too much."""

Id: TypeAlias = Annotated[str, Meta(max_length=200)]
Text: TypeAlias = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Setting: TypeAlias = Annotated[float, Meta(ge=-9999, le=9999)]


class Update(Struct, frozen=True, tag="update"):
    """The fields of the seat's `View` that have changed. The first on each connection has them all.

    In a field that is a list, a number stands for the item that had that place in the list before.
    """

    view: dict[str, Raw]


class Reply(Struct, frozen=True, tag="reply"):
    """The answer to the message of that id. Any message can be `Refused`, and a tap is otherwise `Done`."""

    id: str
    response: Response


class Message(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    """Anything that a phone sends. Its `type` is the name of its class, in lower case."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]


class Ping(Message, frozen=True):
    """Answered by `Pong`, so that the page can tell a dead connection from a quiet one."""


class Search(Message, frozen=True):
    """Searches the rules. Answered by `Findings`."""

    text: Annotated[str, Meta(max_length=LONGEST_SEARCH)]


class Read(Message, frozen=True):
    """Opens an entry of the rules. Answered by `Article`."""

    entry: Id


class Query(Struct, frozen=True, forbid_unknown_fields=True):
    """A `Question`, with what has been set for it. The settings start empty for each new one."""

    procedure: Id
    unit: Id
    target: Id
    reminder: Id = ""
    settings: Annotated[dict[Id, Setting], Meta(max_length=MOST_SETTINGS)] = {}


class Ask(Message, frozen=True):
    """What a unit needs: any for the GM, or a player's own against an enemy in sight. Answered by `Numbers`."""

    query: Query


class Measure(Message, frozen=True):
    """How far a player's unit would go to reach a point. Answered by `Measured`."""

    unit: Id
    x: float
    y: float


class Tap(Message, frozen=True):
    """It acts once at most, and only if the view's `step` is still the one that it has `seen`."""

    seen: Id


class Note(Tap, frozen=True):
    """A player's secret note or order."""

    text: Text


class Move(Tap, frozen=True):
    """A player asks to move a unit to a point of the map."""

    unit: Id
    x: float
    y: float


class Casualties(Tap, frozen=True):
    """Wounds on a unit: a request from a player, and done at once for the GM."""

    unit: Id
    wounds: Annotated[int, Meta(ge=1, le=MOST_WOUNDS)] = 1
    model: Id = ""
    """The `Victim` who takes them first. Empty for the next to fall."""


class Report(Tap, frozen=True):
    """A player gives the result of something that is due."""

    due: Id
    choice: Id


class Next(Tap, frozen=True):
    """The GM moves on by one phase."""


class Undo(Tap, frozen=True):
    """The GM takes back the last thing that was done in the battle."""


class Answer(Tap, frozen=True):
    """The GM settles something that is due."""

    due: Id
    choice: Id


class Roll(Tap, frozen=True):
    """The GM has the app roll a calculation and apply it. `Done` has the dice."""

    query: Query


class Enter(Tap, frozen=True):
    """The GM applies what the players rolled."""

    query: Query
    counts: Annotated[dict[Id, Annotated[int, Meta(ge=0)]], Meta(max_length=MOST_SETTINGS)] = {}
    """By the id of a `Tally`."""
    result: Id = ""
    """The id of one of the results."""


class Accept(Tap, frozen=True):
    """The GM carries out a request."""

    request: Id


class Refuse(Tap, frozen=True):
    """The GM turns a request down."""

    request: Id
    reason: Text = ""


class Whisper(Tap, frozen=True):
    """The GM tells one side something."""

    side: Id
    text: Text


class Reveal(Tap, frozen=True):
    """The GM shows a passage of the brief to one side."""

    passage: Id
    side: Id


Inquiry: TypeAlias = Ping | Search | Read | Ask | Measure
PlayerTap: TypeAlias = Note | Move | Casualties | Report
RemoteTap: TypeAlias = Next | Undo | Casualties | Answer | Roll | Enter | Accept | Refuse | Whisper | Reveal
Incoming: TypeAlias = Inquiry | PlayerTap | RemoteTap
