"""The plug-in that each game provides. No other code asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment, Phase, TurnOrder
from gm_assistant.combat.form import Form
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Item, Model, Roster, Unit
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.odds_question import Question
from gm_assistant.plugin.printables import Footprint, Role, Scores, Template, Track, ruler, scores
from gm_assistant.plugin.tracker import Tracker
from gm_assistant.rules.entry import Entry, Figure, Member
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.aftermath import Fate, Judge, plain_fates


class Stat(Struct, frozen=True):
    """One figure of a model as it plays, with its gear and mutations counted."""

    spec: FigureSpec
    text: str
    changes: tuple[str, ...] = ()
    """Why it differs from the stock profile."""
    is_derived: bool = False
    """Whether it only follows from other things, and so cannot be typed over."""

    def __str__(self) -> str:
        return f"{self.spec.label} {self.text}"


class Game(ABC):
    id: ClassVar[str]
    name: ClassVar[str]
    kinds: ClassVar[tuple[Kind, ...]]
    turns: ClassVar[tuple[TurnOrder, ...]]
    """The usual one first."""
    options: ClassVar[dict[str, bool]] = {}
    """Its optional rules, and whether a battle uses each unless told otherwise."""
    statuses: ClassVar[tuple[str, ...]] = ()
    """Those that a side can begin with."""
    posts: ClassVar[tuple[str, ...]] = ()
    questions: ClassVar[tuple[Question, ...]] = ()
    stand_ins: ClassVar[tuple[Member, Member]]
    """Who is in the calculator until the GM puts someone else there."""

    markers: ClassVar[dict[str, int]] = {}
    """Status counters to print, and how many of each."""
    monitor: ClassVar[tuple[str, ...]] = ("Models lost", "Victory points")
    """What its printed turn monitor records of each army."""
    has_cards: ClassVar[bool] = False
    """Whether its packs usually have a card for each unit."""
    reference_figures: ClassVar[dict[str, tuple[FigureSpec, ...]]] = {}
    """The quick reference's rules in order, with the figures of each. Any other follows, with all its figures."""

    tracker: Tracker

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    @classmethod
    def phase(cls, moment: Moment) -> Phase:
        return next(phase for turn in cls.turns for phase in turn.phases if phase.name == moment.phase)

    @classmethod
    def switches(cls) -> dict[str, bool]:
        """Its optional phases and rules."""
        return {phase.name: True for phase in cls.turns[0].phases if phase.is_optional} | cls.options

    @abstractmethod
    def stats(self, model: Model) -> list[Stat]:
        """The model's stat line."""

    def other_stats(self, model: Model) -> list[Stat]:
        """Figures that only some models have, such as a psyker's. The text is empty where this one does not."""
        return []

    def figures(self, model: Model) -> dict[str, Figure]:
        """The model's characteristics as they play, for a generator's limits."""
        return model.figures

    @abstractmethod
    def wounds(self, model: Model) -> int: ...

    @abstractmethod
    def price(self, model: Model) -> Breakdown:
        """The price of one model of the row."""

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return ()

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        return ()

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return ()

    def army_notes(self, units: Sequence[Unit]) -> list[str]:
        """Totals besides its price, such as its morale."""
        return []

    def guidance(self, units: Sequence[Unit]) -> str:
        """What to bear in mind while choosing the next unit."""
        return ""

    def seen_as(self, model: Model) -> str:
        """What the players' screen calls it."""
        return model.profile.name

    def blanks(self, model: Model) -> tuple[str, ...]:
        """Further things to fill in on its record sheet."""
        return ()

    @abstractmethod
    def procedures(self) -> list[Procedure]: ...

    def fates(self, state: BattleState, judge: Judge) -> Iterable[Fate]:
        """What becomes of each casualty in a campaign, and of any other model that changes."""
        return plain_fates(state, judge)

    def weapon_trials(self, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
        """How one of the attackers would do with this weapon, in each situation worth comparing."""
        first = scene.attacker.standing[0]
        others = (item for item in first.gear if item.entry.kind != weapon.kind)
        alone = replace(scene.attacker.unit, models=(replace(first, gear=(Item(weapon), *others)),))
        trial = replace(scene, attacker=replace(scene.attacker, unit=alone))
        return {each.name: each.calculate(trial, Form()) for each in self.procedures() if each.is_common}

    def gear_in_use(self, model: Model) -> list[Entry]:
        """The model's gear as it is used: a launcher with its shells, a weapon in each of its modes."""
        return [form for item in model.gear for form in item.entry.forms()]

    def templates(self, models: Sequence[Model]) -> list[Template]:
        """Just those that these models' weapons need."""
        return []

    def stock_templates(self) -> list[Template]:
        return [ruler(24)]

    def turning_ratio(self, model: Model) -> Fraction:
        """Its turning radius for each inch of speed, or 0 if it turns on the spot."""
        return Fraction(0)

    def role(self, model: Model) -> Role:
        return Role.LEADER if model.leader else Role.TROOPER

    def footprint(self, model: Model) -> Footprint | None:
        """None for a model that has an ordinary counter."""
        return None

    def tracks(self, model: Model) -> list[Track]:
        """What it uses up, such as ammunition."""
        return []

    def sheet_rules(self, model: Model) -> list[Entry]:
        """Rules to print after the record sheets of a force that has this model."""
        return []

    def blank_models(self) -> dict[str, Model]:
        """For each blank record sheet, by its title, a model whose columns and tracks it has."""
        kinds = map(self.rules.kind, self.rules.kinds_for(Use.PROFILE))
        return {kind.title: Model("", entry) for kind in kinds for entry in self.rules.entries(kind.name)[:1]}

    def matchup(self, scene: Scene) -> Iterable[Scores]:
        """What one model needs against another, with each of its attacks."""
        found = ((each.name, each.calculate(scene, Form()).targets()) for each in self.procedures() if each.is_common)
        return [scores(name, numbers) for name, numbers in found if numbers]
