"""A pack's game.toml: what is true of the game as a whole. docs/rule-packs.md describes every field."""

from typing import Annotated

from msgspec import Meta

from gm_assistant import measures
from gm_assistant.rules.entry import Member, Name, Record
from gm_assistant.rules.kinds import FigureSpec, Kind
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import PLAIN_TERRAIN, Going, SightRules, Terrain

MANIFEST_FILE = "game.toml"
CATCHING_UP = "catching-up"
"""The cause of losses that the GM records without having seen them."""


class Phase(Record, frozen=True):
    """One phase of the turn."""

    id: Name
    name: Name
    crib: str = ""
    cause: str = ""
    """What a casualty is put down to in this phase, unless the GM says otherwise."""
    deed: str = ""
    """The status of a unit that has acted in this phase."""
    procedures: tuple[str, ...] = ()
    """The attacks that a unit may make in it, such as "hand-to-hand"."""
    moves: bool = False
    """Whether units move in it, so that dragging a token is the unit's move."""
    mutual: bool = False
    """Whether both sides do harm in it, so that it matters who hurt whom."""
    optional: bool = False


class TurnOrder(Record, frozen=True):
    """A turn is its opening phases, then each side's own, then its closing phases, all by id.

    Sides that alternate whole turns have only their own. A game of initiative has only opening phases.
    """

    id: Name
    name: Name
    opening: tuple[str, ...] = ()
    each_side: tuple[str, ...] = ()
    closing: tuple[str, ...] = ()


class Switch(Record, frozen=True):
    """An optional rule or phase, and whether a battle uses it unless told otherwise."""

    id: Name
    name: Name
    on: bool = True


class Manifest(Record, frozen=True):
    """A game's order of play, its optional rules, and the labels of what its battles record."""

    id: str = ""
    name: str = ""
    kinds: tuple[Kind, ...] = ()
    reference: dict[str, tuple[FigureSpec, ...]] = {}
    """These four are for a game whose class names its pack. The last gives its `reference_figures`."""
    book: str = ""
    """That of every entry that names none, itself or through its file."""
    wounds: str = "wounds"
    """The key of the figure that says how much damage a model can take."""
    phases: tuple[Phase, ...] = ()
    turns: tuple[TurnOrder, ...] = ()
    """The usual one first. With none, each side plays every phase in turn."""
    options: tuple[Switch, ...] = ()
    causes: dict[str, str] = {}
    """What a casualty can be put down to: the label of each id."""
    covers: tuple[str, ...] = ("Open",)
    """The label of each depth of cover, from none."""
    terrain: dict[str, Terrain] = {}
    """By the sort of piece, where it differs from `PLAIN_TERRAIN`."""
    goings: tuple[Going, ...] = tuple(Going)
    """Those that its rules tell apart."""
    sight: SightRules = SightRules()
    posts: tuple[str, ...] = ()
    meanings: dict[str, str] = {}
    """What each figure means, by its key, or by "kind/key" where kinds differ."""
    stand_ins: tuple[Member, ...] = ()
    """The two who are in the calculator until the GM puts someone else there."""
    markers: dict[str, int] = {}
    """Status counters to print, and how many of each."""
    marker_icons: dict[str, str] = {}
    """For those that are not named after a status, and so do not have its icon."""
    monitor: tuple[str, ...] = ("Models lost", "Victory points")
    """What its printed turn monitor records of each army."""
    counter_size: Annotated[int, Meta(ge=15, le=50)] = 25
    """How many millimetres across a model's counter usually is."""
    cards: bool = False
    """Whether its packs usually have a card for each unit."""

    def phase(self, phase_id: str) -> Phase:
        return next((each for each in self.phases if each.id == phase_id), None) or Phase(phase_id, phase_id)

    def turn_orders(self) -> tuple[TurnOrder, ...]:
        return self.turns or (TurnOrder("usual", "Sides take turns", each_side=tuple(p.id for p in self.phases)),)

    def turn_order(self, order_id: str = "") -> TurnOrder:
        """The usual one, unless another has that id."""
        return min(self.turn_orders(), key=lambda each: each.id != order_id)

    def switches(self) -> dict[str, Switch]:
        """Its optional phases and rules, by id."""
        phases = (Switch(each.id, each.name) for each in self.phases if each.optional)
        return {each.id: each for each in (*phases, *self.options)}

    def meaning(self, kind: str, key: str) -> str:
        """For a field, in which a distance is typed in the GM's unit."""
        words = self.meanings.get(f"{kind}/{key}") or self.meanings.get(key, "")
        if measures.is_metric():
            return (
                words.replace("inches", "centimetres").replace("Inches", "Centimetres").replace("inch ", "centimetre ")
            )
        return words

    def cause(self, cause_id: str) -> str:
        return "while the GM was away" if cause_id == CATCHING_UP else self.causes.get(cause_id, cause_id)

    def terrain_of(self, sort: str) -> Terrain | None:
        """None for a thing on the map that is no scenery."""
        return self.terrain.get(sort) or PLAIN_TERRAIN.get(sort)

    @property
    def deepest_cover(self) -> Cover:
        return Cover(len(self.covers) - 1)
