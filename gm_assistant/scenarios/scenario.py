"""A scenario as it is stored."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from gm_assistant.battle.audience import Audience
from gm_assistant.battle.battlefield import Battlefield, Spot
from gm_assistant.battle.setup import Colour, Objective, Paragraph, Timer
from gm_assistant.forces.roster import Unit
from gm_assistant.rules.entry import Record
from gm_assistant.rules.house import Changes
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import HIDDEN, OFF_TABLE, Status

SIDE_COLOURS = ("#2f7d32", "#2f62c4", "#c2452d", "#8b4bb8", "#96690a", "#107a80")
TacticName: TypeAlias = Literal["", "hold", "advance", "assault", "objective"]


class Posting(Record, frozen=True):
    """How one unit takes part."""

    audience: Audience | None = None
    """None for its own side alone."""
    statuses: tuple[str, ...] = ()
    arrives: str = ""
    """The turn in which it comes on, as a number or dice. Empty where it is there from the start."""
    is_left_out: bool = False
    aboard: str | None = None
    """The id of the unit that carries it, or empty for none. None leaves that to its roster."""
    spot: Spot | None = None
    """Where it begins on the map, if the GM has said."""
    tactic: TacticName = ""
    """How a forecast plays it. Empty leaves that to its side."""

    @property
    def is_away(self) -> bool:
        """Whether it starts out of sight."""
        return bool(self.arrives or {HIDDEN.id, OFF_TABLE.id} & set(self.statuses))


class Side(Record, frozen=True):
    """One side of a scenario, with its rosters."""

    id: str
    name: str
    colour: Colour
    rosters: tuple[str, ...]
    """Their ids in the library."""
    statuses: tuple[str, ...] = ()
    """The ids of those that its units begin the battle with."""
    deployment: str = ""
    postings: dict[str, Posting] = {}
    """By unit."""
    tactic: TacticName = ""
    """How a forecast plays its units. Empty for whatever suits each."""

    def posting(self, unit_id: str) -> Posting:
        return self.postings.get(unit_id) or Posting()

    def carrier_of(self, unit: Unit, units: Sequence[Unit]) -> Unit | None:
        """Which of the side's units it begins aboard. One that is left out, or is aboard this one, carries nobody."""
        chain = [unit]
        while True:
            posted = self.posting(chain[-1].id).aboard
            wanted = chain[-1].aboard if posted is None else posted
            carrier = next((each for each in units if each.id == wanted), None)
            if carrier is None or self.posting(carrier.id).is_left_out:
                return chain[1] if chain[1:] else None
            if carrier in chain:
                return None
            chain.append(carrier)

    def opening_labels(self, unit_id: str, rules: Rulebook) -> list[str]:
        """Those of the statuses that a unit begins with."""
        return [rules.label(Status(each)) for each in dict.fromkeys(self.statuses + self.posting(unit_id).statuses)]

    def audience_of(self, unit_id: str) -> Audience:
        audience = self.posting(unit_id).audience
        return (self.id,) if audience is None else audience


class Scenario(Record, frozen=True):
    """The sides, briefs, objectives and map of a battle to be played."""

    name: str
    system: str
    sides: tuple[Side, ...]
    """In their order of play."""
    paragraphs: tuple[Paragraph, ...] = ()
    objectives: tuple[Objective, ...] = ()
    timers: tuple[Timer, ...] = ()
    turn: str = ""
    """The id of one of the game's orders of play. Empty for the usual one."""
    switches: dict[str, bool] = {}
    """Optional phases and rules, where it differs from the game."""
    battlefield: Battlefield = Battlefield()
    overrides: Changes = {}
    """Figures of the rules that hold for this scenario alone."""
    edits: Changes = {}
    """The same for characteristics, by model."""
    waived: tuple[str, ...] = ()
    forecast_turns: Annotated[int, Meta(ge=0, le=100)] = 0
    """The last turn that a forecast plays, or 0 for the usual one."""

    @property
    def side_names(self) -> dict[str, str]:
        return {side.id: side.name for side in self.sides}

    @property
    def roster_ids(self) -> list[str]:
        return list(dict.fromkeys(roster for side in self.sides for roster in side.rosters))

    @property
    def story(self) -> tuple[Paragraph, ...]:
        """The passages that are not special rules, and then where each side sets up."""
        deployments = (Paragraph("Deployment", side.deployment, (side.id,)) for side in self.sides if side.deployment)
        return (*(each for each in self.paragraphs if not each.is_rule), *deployments)

    @property
    def special_rules(self) -> tuple[Paragraph, ...]:
        return tuple(each for each in self.paragraphs if each.is_rule)

    def side(self, side_id: str) -> Side | None:
        return next((side for side in self.sides if side.id == side_id), None)
