"""What a game tells a forecast, which plays both sides with nobody at the table."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, NamedTuple, Protocol

from gm_assistant.battle.events import Event
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.calculation import MOVEMENT, FiringRow
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation

SEEN_TO = Reply("Done")
"""The reply to a reminder of something that a forecast does anyway, such as a move that `urge` calls for."""


class Tape(Protocol):
    """Measures a battle as it stands."""

    @property
    def state(self) -> BattleState: ...

    def inches(self, one: UnitState, other: UnitState) -> float: ...

    def situation(self, firer: UnitState, target: UnitState) -> Situation:
        """The range, cover and sight."""

    def enemies(self, unit: UnitState) -> Sequence[UnitState]:
        """Those on the map, hidden or not, the nearest first."""

    def cover(self, unit: UnitState) -> Cover:
        """From the nearest enemy."""

    def bearing(self, unit: UnitState, other: UnitState) -> float:
        """How many degrees the other is from the unit's front, up to 180."""


class Urge(Enum):
    """What the rules make a unit do, whatever its tactic."""

    STAY = auto()
    ADVANCE = auto()
    CHARGE = auto()
    FLEE = auto()


class Attempt(NamedTuple):
    """A procedure that is worth a unit's while, besides shooting and fighting."""

    procedure: str
    target: UnitState
    settings: Mapping[str, int] = {}


class Commander:
    """The choices that a player of one game makes, and the rules that only a tape measure can apply."""

    plays: ClassVar[tuple[str, ...]] = (MOVEMENT,)
    """The procedures that a forecast has some way to play, besides the common ones."""
    charges_at: ClassVar[int] = 0
    hurries_at: ClassVar[int] = 0
    """These two are places among an allowance's paces. A unit hurries when it would have no shot."""
    flees_home: ClassVar[bool] = True
    """Whether those who flee make for their own edge, rather than the nearest that is away from the enemy."""
    fires_at_chargers: ClassVar[bool] = False
    fire_is_simultaneous: ClassVar[bool] = False
    """If so, no test that one volley brings can stop the next, and all are taken when the firing is over."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def reply(self, reminder: Reminder, tape: Tape, is_eager: bool) -> Reply | None:
        """None to roll for it, or to take the first reply. An eager unit is one that seeks close combat."""
        return None

    def urge(self, unit: UnitState, tape: Tape) -> Urge | None:
        return None if tape.state.is_fighting(unit) else Urge.FLEE

    def keeps_away(self, state: BattleState) -> float:
        """The inches that a move in this phase must leave between a unit and any enemy."""
        return 0

    def least_move(self, unit: UnitState) -> float:
        return 0

    def after_moving(self, unit: UnitState, tape: Tape, has_moved: bool) -> Iterable[Event]:
        """What its player says once it has moved or stood still. None of it may bring a reminder."""
        return ()

    def is_incomplete(self, model: Model) -> bool:
        """Whether it lacks figures, without which nothing can be rolled for its unit or against it."""
        return False

    def is_target(self, unit: UnitState) -> bool:
        """Whether it is worth attacking at all."""
        return True

    def may_fire_at(self, unit: UnitState, target: UnitState, tape: Tape) -> bool:
        return True

    def spots_within(self, unit: UnitState, hidden: UnitState) -> float:
        """In inches. The usual figure is ours, for a game with no rule."""
        return 2

    def aim(self, unit: UnitState, target: UnitState, tape: Tape) -> Mapping[str, int]:
        """Settings for its shooting, from the map."""
        return {}

    def is_wasted(self, row: FiringRow) -> bool:
        """Whether these firers cannot harm the target, and may keep their shots for another."""
        return False

    def fires_standing(self, model: Model) -> bool:
        """Whether moving would cost it its shot."""
        return False

    def is_scarce(self, weapon: Entry) -> bool:
        """Whether it is fired only when it is picked, since it runs out."""
        return False

    def has_rounds(self, unit: UnitState, weapon: Entry, state: BattleState) -> bool:
        """Whether somebody in the unit can fire that scarce weapon now."""
        return False

    def attempts(self, unit: UnitState, tape: Tape) -> Iterable[Attempt]:
        """In a phase that is not for moving. It makes the first."""
        return ()

    def passes_over(self, model: Model) -> Iterable[Entry]:
        """The rules that bear on the model, and the things that it has, which a forecast has no way to use."""
        return ()

    def circumstances(self, unit: UnitState, target: UnitState, state: BattleState) -> Hashable | None:
        """All that a shot or a move depends on, besides the two units themselves and the situation.

        A forecast works it out only once for equal circumstances. With None it does so every time.
        """
        return None

    def points_lost(self, side: str, state: BattleState) -> Fraction | None:
        """Where the game's own rules give a drawn-out battle to the side that has lost less."""
        return None
