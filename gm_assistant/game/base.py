"""The plug-in that each game provides. No other code asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct

from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.game.calculation import Calculation, Procedure, Scene
from gm_assistant.game.question import Question
from gm_assistant.play.reminders import Reminder
from gm_assistant.play.state import BattleState
from gm_assistant.play.turn import TurnOrder
from gm_assistant.rules.entry import Entry, Figure, Member
from gm_assistant.rules.kinds import FigureSpec, Kind
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.rules.rulebook import Rulebook


class Stat(Struct, frozen=True):
    """One figure of a model as it plays, with its gear and mutations counted."""

    spec: FigureSpec
    text: str
    changes: tuple[str, ...] = ()
    """Why it differs from the stock profile."""

    def __str__(self) -> str:
        return f"{self.spec.label} {self.text}"


class Template(Struct, frozen=True):
    title: str
    radius: Fraction
    """In inches."""
    note: str = ""


class Game(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    folder: ClassVar[str]
    """Within rulesdata."""
    kinds: ClassVar[tuple[Kind, ...]]
    turn: ClassVar[TurnOrder]
    statuses: ClassVar[tuple[str, ...]]
    posts: ClassVar[tuple[str, ...]]
    questions: ClassVar[tuple[Question, ...]]
    stand_ins: ClassVar[tuple[Member, Member]]
    """Who is in the calculator until the GM puts someone else there."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    @abstractmethod
    def stats(self, model: Model) -> list[Stat]:
        """The model's stat line."""

    @abstractmethod
    def other_stats(self, model: Model) -> list[Stat]:
        """Figures that only some models have, such as a psyker's. The text is empty where this one does not."""

    @abstractmethod
    def figures(self, model: Model) -> dict[str, Figure]:
        """The model's characteristics as they play, for a generator's limits."""

    @abstractmethod
    def wounds(self, model: Model) -> int: ...

    @abstractmethod
    def price(self, model: Model) -> Breakdown:
        """The price of one model of the row."""

    @abstractmethod
    def problems(self, unit: Unit) -> Iterable[Problem]: ...

    @abstractmethod
    def procedures(self) -> list[Procedure]: ...

    @abstractmethod
    def weapon_trials(self, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
        """How one of the attackers would do with this weapon, in each situation worth comparing."""

    @abstractmethod
    def reminders(self, state: BattleState) -> list[Reminder]: ...

    @abstractmethod
    def gear_in_use(self, model: Model) -> list[Entry]:
        """The model's gear as it is used: a launcher with its shells, a weapon in each of its modes."""

    @abstractmethod
    def templates(self, models: Iterable[Model]) -> list[Template]: ...
