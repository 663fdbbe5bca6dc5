"""What a phone is shown. It is all ready-made words and shapes, so that the page holds no rules.

Every field is always sent. An empty string or list means that there is nothing to show. Every string is plain text.
An `id` means nothing to the page, which only sends it back.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

Role: TypeAlias = Literal["player", "spectator", "gm"]
Fate: TypeAlias = Literal["waiting", "accepted", "refused"]


class Run(Struct, frozen=True):
    """Words that all look the same."""

    text: str
    tags: tuple[str, ...] = ()
    """As in HTML: any of b, i and s."""


class Block(Struct, frozen=True):
    """One line of prose, or a table."""

    sort: str
    """One of text, heading, quotation, verbatim, rule, gap and table."""
    runs: tuple[Run, ...] = ()
    marker: str = ""
    """The bullet or number of a list's item."""
    depth: int = 0
    """How far it is indented."""
    rows: tuple[tuple[tuple[Run, ...], ...], ...] = ()
    """A table's cells. The first row is the header."""


class Table(Struct, frozen=True):
    """Figures under their headings. It may be wider than a phone."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Choice(Struct, frozen=True):
    """A button, or an item of a list to pick from."""

    id: str
    text: str


class Turn(Struct, frozen=True):
    """Where play has got to."""

    turn: str
    """Such as "Turn 2"."""
    side: str
    """Whose it is. Empty in a phase that belongs to no side."""
    colour: str
    phase: str
    crib: str
    """What the phase is for."""
    is_yours: bool
    timers: tuple[str, ...]


class Passage(Struct, frozen=True):
    """A passage of the brief, a special rule or an objective."""

    id: str
    part: str
    """The heading that it goes under, such as "Objectives". Those of one part come together."""
    heading: str
    text: tuple[Block, ...]
    secret: str
    """Such as "Secret: for Orks". Empty where every side is told."""
    is_revealed: bool = False
    """Whether the GM has revealed it to this seat during play."""
    reveal_to: tuple[Choice, ...] = ()
    """For the GM, the sides that have not been told it."""


class Mark(Struct, frozen=True):
    """Something to know of a unit at a glance."""

    words: str
    icon: str
    """If there is one, it is at /icons/status/NAME.svg."""
    importance: str
    """One of urgent, notable and minor."""


class Figure(Struct, frozen=True):
    """A label and its value, such as "WS" and "4"."""

    label: str
    text: str


class Profile(Struct, frozen=True):
    """Models that are alike."""

    name: str
    """Such as "4 × Marine"."""
    stats: tuple[Figure, ...]
    gear: str


class Gear(Struct, frozen=True):
    """A weapon, or anything else that a unit carries."""

    name: str
    figures: tuple[Figure, ...]
    rules: str


class Victim(Struct, frozen=True):
    """Standing models that are alike, and as badly hurt. `id` is that of the next of them to fall."""

    id: str
    name: str
    wounds: str
    """Such as "1 of 2 wounds left". Empty for those who have only one."""


class Unit(Struct, frozen=True):
    """A unit as the seat knows it. Another side's has nothing after its marks."""

    id: str
    name: str
    letter: str
    """The one on its token and its counters."""
    side: str
    """The name of its side."""
    colour: str
    is_own: bool
    """Every unit is the GM's own."""
    is_in_play: bool
    strength: str
    """Such as "4 of 5"."""
    marks: tuple[Mark, ...]
    can_move: bool = False
    """Whether a player can ask to move it."""
    victims: tuple[Victim, ...] = ()
    """In the order that they fall."""
    profiles: tuple[Profile, ...] = ()
    gear: tuple[Gear, ...] = ()
    rules: tuple[Choice, ...] = ()
    """Its statuses and special rules, each of which `Read` opens."""
    notes: str = ""


class Question(Struct, frozen=True):
    """Two units and a procedure, as the calculator is to be opened."""

    procedure: str
    unit: str
    target: str
    reminder: str = ""


class Due(Struct, frozen=True):
    """A test, roll or decision that is owed."""

    id: str
    title: str
    subject: str
    reason: str
    score: str
    """Such as "7 or less on 2D6"."""
    basis: str
    """Where the score comes from."""
    choices: tuple[Choice, ...]
    """A player sends one in `Report`, and the GM in `Answer`. There can be twenty, or none."""
    question: Question | None = None
    """For the GM, where the calculator settles it."""


class Shape(Struct, frozen=True):
    """A polygon or a line."""

    points: str
    """As in SVG: "x,y x,y"."""
    stroke: str
    fill: str
    """A colour, or empty for none, as is the stroke."""
    weight: float
    """Of its stroke, in pixels at any scale."""
    is_dashed: bool
    is_closed: bool
    opacity: float
    """Of its fill."""


class Lettering(Struct, frozen=True):
    """Bold words, or the name of a status's icon, centred on a point."""

    text: str
    x: float
    y: float
    size: float
    """In the units of the point."""
    ink: str


class Scenery(Struct, frozen=True):
    """The table, in inches from its north-west corner. Its colours are for a light ground in either theme."""

    width: float
    depth: float
    ground: str
    shapes: tuple[Shape, ...]
    """From the ground up, beginning with the grid."""
    labels: tuple[Lettering, ...]
    description: str
    """For a screen reader."""


class Token(Struct, frozen=True):
    """A unit on the map. It is drawn about the origin with a radius of 1, to be scaled and put at `x` and `y`."""

    unit: str
    description: str
    x: float
    y: float
    shapes: tuple[Shape, ...]
    icons: tuple[Lettering, ...]
    words: tuple[Lettering, ...]


class Toss(Struct, frozen=True):
    """The dice that are read together, such as one D6 or the pair of a 2D6."""

    sides: tuple[int, ...]
    faces: tuple[int, ...]
    """Empty where the GM gave only a total, or a number of successes."""
    total: int | None
    success: bool | None
    """None where there is no score to reach."""


class Dice(Struct, frozen=True):
    """A handful of tosses for one purpose."""

    title: str
    """Such as "Bolt gun, to hit"."""
    needs: str
    """Such as "4+ on D6"."""
    result: str
    """Such as "4 hits"."""
    tosses: tuple[Toss, ...]
    opposing: int
    """How many dice at the end of each toss are the opponent's."""


class Happening(Struct, frozen=True):
    """A line of the log."""

    when: str
    text: str
    result: str = ""
    dice: tuple[Dice, ...] = ()


class Whispered(Struct, frozen=True):
    """What the GM has said to one side."""

    id: str
    when: str
    to: str
    text: str


class Requested(Struct, frozen=True):
    """Something that a player has asked of the GM."""

    id: str
    when: str
    side: str
    text: str
    """Such as "Squad 2 takes 2 wounds"."""
    fate: Fate
    remark: str = ""
    """For the GM, what to know before accepting it. For a player, why it was refused."""
    unit: str = ""
    point: tuple[float, float] | None = None
    """Where a move would take the unit."""
    due: str = ""
    """The id of what it is the result of."""


class Remote(Struct, frozen=True):
    """What only the GM's remote has."""

    next_phase: str
    """Such as "Orks · Shooting"."""
    undo: str
    """What `Undo` would take back. Empty where it can do nothing."""
    sides: tuple[Choice, ...]
    """To whisper to."""


class View(Struct, frozen=True):
    """All that one seat is shown. An update has only the fields that have changed."""

    role: Role
    seat: str
    """Such as "Orks", "Spectators" or "Game master"."""
    colour: str
    battle: str
    step: str
    """Goes back with each tap, as `seen`. When it or `units` changes, numbers that are on show should be asked anew."""
    turn: Turn
    brief: tuple[Passage, ...]
    units: tuple[Unit, ...]
    """The seat's own first, and then those that it can see."""
    due: tuple[Due, ...]
    procedures: tuple[str, ...]
    """Those that the seat can `Ask` about. Spectators have none."""
    likely: Question | None
    """What the calculator should open on."""
    scenery: Scenery
    tokens: tuple[Token, ...]
    log: tuple[Happening, ...]
    """The latest first, as are the next two."""
    whispers: tuple[Whispered, ...]
    requests: tuple[Requested, ...]
    """A side's own. The GM has those that are waiting, the oldest first."""
    remote: Remote | None
