"""The plug-in that each game provides. No other code asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Item, Model, Roster, Unit
from gm_assistant.plugin.calculation import Procedure, Scene
from gm_assistant.plugin.commander import Commander
from gm_assistant.plugin.odds_question import Question
from gm_assistant.plugin.outfitter import Outfitter
from gm_assistant.plugin.plain_tracker import PlainTracker
from gm_assistant.plugin.printables import Footprint, Mount, Role, Template, Track, costliest, numbered_mounts, ruler
from gm_assistant.plugin.tracker import Tracker
from gm_assistant.remembering import by_identity
from gm_assistant.rules import names
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, Figure, exact
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.pack import read_manifest
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.sentences import Sentences
from gm_assistant.rules.situation import Situation
from gm_assistant.rules.status import AT_START, STATUS
from gm_assistant.rules.vocabulary import Sense, Vocabulary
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
    """One game's rules, as code. Only its procedures have no default."""

    id: ClassVar[str]
    name: ClassVar[str]
    kinds: ClassVar[tuple[Kind, ...]]
    vocabulary: ClassVar[Vocabulary] = Vocabulary()
    questions: ClassVar[tuple[Question, ...]] = ()
    reference_figures: ClassVar[dict[str, tuple[FigureSpec, ...]]] = {}
    """The quick reference's rules in order, with the figures of each. Any other follows, with all its figures."""
    blasts: ClassVar[tuple[str, ...]] = ()
    """The procedures that settle a template: the one for a unit's own weapons first, and one with no firer last."""
    tracker_class: ClassVar[type[Tracker]] = PlainTracker
    commander_class: ClassVar[type[Commander]] = Commander
    outfitter_class: ClassVar[type[Outfitter]] = Outfitter
    pack: ClassVar[Path | None] = None

    def __init_subclass__(cls, pack: Path | None = None) -> None:
        """A class that names the folder of its pack takes its id, name, kinds and reference figures from game.toml."""
        if pack:
            manifest = read_manifest(pack)
            cls.pack, cls.id, cls.name, cls.kinds = pack, manifest.id, manifest.name, manifest.kinds
            cls.reference_figures = manifest.reference
            if "vocabulary" not in vars(cls):
                cls.vocabulary = Vocabulary.plain(cls.kinds)

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.tracker = self.tracker_class(rules)
        self.commander = self.commander_class(rules)
        self.outfitter = self.outfitter_class(self)

    @property
    def manifest(self) -> Manifest:
        return self.rules.manifest

    @cached_property
    def sentences(self) -> Sentences:
        return Sentences(self.vocabulary, self.rules)

    def opening_statuses(self) -> list[Entry]:
        """Those that a side can begin with."""
        return [entry for entry in self.rules.entries(STATUS.name) if AT_START in entry.tags]

    def characteristic(self, model: Model, key: str, effects: Effects | None = None) -> Breakdown:
        """One of the model's figures, after these effects or else after its own."""
        base = Breakdown((Reason(key, exact(model.figures.get(key)) or 0),))
        amount = self.vocabulary.of(Sense.AMOUNT).get(key)
        return (effects or model.effects.plus(*self.rules.general_rules)).changed(amount, base) if amount else base

    def stats(self, model: Model) -> list[Stat]:
        """The model's stat line."""
        line = []
        for spec in (each for each in self.rules.kind(model.profile.kind).figures if each.in_play):
            own, played = model.figures.get(spec.key), self.characteristic(model, spec.key)
            changes = tuple(f"{each.why} {spec.change(each.value)}" for each in played.reasons[1:])
            line.append(Stat(spec, spec.show(played.total if changes else own) + model.mark_of(spec.key), changes))
        return line

    def as_it_stands(self, unit: UnitState, model: Model) -> Model:
        """The model whose stat line a battle shows, once damage and statuses are counted."""
        return model

    def other_stats(self, model: Model) -> list[Stat]:
        """Figures that only some models have, such as a psyker's. The text is empty where this one does not."""
        return []

    def figures(self, model: Model) -> dict[str, Figure]:
        """The model's characteristics as they play, for a generator's limits."""
        return model.figures

    def wounds(self, model: Model) -> int:
        return max(int(self.characteristic(model, self.manifest.wounds).total), 1)

    def wounds_left(self, unit: UnitState, model: Model) -> int:
        """A model that is standing always has one."""
        return max(self.wounds(unit.bearing_statuses(model, self.rules)) - unit.wounds_on(model), 1)

    def price(self, model: Model) -> Breakdown:
        """The price of one model of the row."""
        paid = (item for item in model.gear if item.entry.number("points"))
        gear = (modifier(item.entry, "points", str(item), item.count) for item in paid)
        return Breakdown((modifier(model.profile, "points", model.profile.name), *gear))

    def can_use(self, model: Model, gear: Entry) -> bool:
        """Whether a generator may give it this as well as what it has."""
        return True

    def as_meant(self, model: Model) -> Model:
        """An imported model, where a name of its gear means another entry on such a bearer. Items keep their order."""
        return model

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return ()

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        return ()

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return ()

    def is_unique(self, profile: Entry) -> bool:
        """Whether it is a named character, of whom there is only one."""
        return "unique" in profile.tags

    def is_unarmed_hero(self, model: Model) -> bool:
        """That is legal, but more likely an oversight."""
        return False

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

    def suited(self, unit: UnitState, state: BattleState) -> list[str]:
        """The names of the procedures that the unit is likely to need in this phase. The calculator opens the first."""
        return [each.name for each in self.procedures() if names.slug(each.name) in state.phase.procedures]

    def is_melee(self, procedure: Procedure) -> bool:
        is_mutual = any(phase.mutual and phase.cause == procedure.cause for phase in self.manifest.phases)
        return is_mutual and len(procedure.roles) > 1

    def has_recovery(self) -> bool:
        """Whether its book has rolls for what becomes of casualties."""
        return False

    def fates(self, state: BattleState, judge: Judge) -> Iterable[Fate]:
        """What becomes of each casualty in a campaign, and of any other model that changes."""
        return plain_fates(state, judge)

    def attacks(self) -> list[Procedure]:
        """Those that Balance, Compare and the matchup cards work out."""
        return [each for each in self.procedures() if each.is_common]

    def armed_with(self, model: Model, weapon: Entry) -> Model:
        """The model with this weapon in place of its own, to try it."""
        return replace(model, gear=(Item(weapon), *(item for item in model.gear if item.entry.kind != weapon.kind)))

    def gear_in_use(self, model: Model) -> list[Entry]:
        """The model's gear as it is used: a launcher with its shells, a weapon in each of its modes."""
        return [form for item in model.gear for form in item.entry.forms()]

    def templates(self, models: Sequence[Model]) -> list[Template]:
        """Just those that these models' weapons need."""
        return []

    def template_of(self, weapon: Entry, situation: Situation) -> Template | None:
        """The one that a shot is settled with."""
        return None

    def stock_templates(self) -> list[Template]:
        return [ruler(24)]

    def turning_ratio(self, model: Model) -> Fraction:
        """Its turning radius for each inch of speed, or 0 if it turns on the spot."""
        return Fraction(0)

    def role(self, model: Model) -> Role:
        return Role.LEADER if model.leader else Role.TROOPER

    @by_identity(1024)
    def has_facing(self, unit: Unit) -> bool:
        """Whether its token points the way that it faces. A bike's does, though to sight it is a trooper."""
        return any(self.role(model) in (Role.VEHICLE, Role.FLYER, Role.WALKER) for model in unit.models)

    def main_weapon(self, model: Model) -> Entry | None:
        """The one that its counter shows."""
        return costliest(item.entry for item in model.items("weapon"))

    def mounts(self, model: Model) -> list[Mount]:
        """Where a machine carries its weapons."""
        return numbered_mounts(model.items("weapon")) if self.role(model) is Role.VEHICLE else []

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

    def as_target(self, model: Model, cause: str) -> Model:
        """Without what makes no difference to attacks of this cause, so that more targets share one calculation."""
        return model

    def matchup_title(self, weapon: Entry, scene: Scene) -> str:
        """What a matchup card calls a ranged weapon against this target. Empty to leave it off."""
        return weapon.name
