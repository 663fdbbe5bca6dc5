"""What a game knows about putting a force together, beyond its prices and its checks."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.dice.source import Dice
from gm_assistant.forces import editing
from gm_assistant.forces.building import ready_units
from gm_assistant.forces.pricing import Pricer, Problem
from gm_assistant.forces.roster import Item, Model, Roster, Unit
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.rules.entry import Entry

TRIES_FOR_SOMETHING_NEW = 40


class Fit(IntEnum):
    """How well a choice suits. The catalogue lists the best first."""

    BEST = 0
    GOOD = 1
    FAIR = 2
    POOR = 3


class Room(NamedTuple):
    """Mounts, seats or slots of one sort."""

    name: str
    used: Fraction | int
    size: Fraction | int


class Fix(NamedTuple):
    """A change to a roster that answers a warning."""

    title: str
    change: Callable[[Roster], Roster]


class GearRoll(NamedTuple):
    """Dice that give a model powers, mutations or the like."""

    title: str
    roll: Callable[[Model, Dice], Model]
    menu: str = ""
    """The title of the button that it shares with others."""


class Outfitter:
    """As it stands, anything suits anyone, and nothing has mounts or a crew."""

    def __init__(self, pricer: Pricer) -> None:
        self.pricer, self.rules = pricer, pricer.rules

    def is_machine(self, model: Model) -> bool:
        """Gear that is given to a unit with machines goes to them, and not to their crews."""
        return False

    def gear_fit(self, model: Model) -> Callable[[Entry], Fit]:
        """Judges gear for this model. It is asked about every entry, so it must be quick."""
        return lambda _entry: Fit.GOOD

    def model_fit(self, unit: Unit) -> Callable[[Entry], Fit]:
        """Judges profiles as recruits for this unit."""
        groups, kinds = {each.profile.group for each in unit.models}, {each.profile.kind for each in unit.models}

        def fit(entry: Entry) -> Fit:
            if kinds and entry.kind not in kinds:
                return Fit.FAIR
            return Fit.BEST if entry.group in groups else Fit.GOOD

        return fit

    def rooms(self, model: Model, unit: Unit, roster: Roster) -> list[Room]:
        return []

    def units_of(self, entry: Entry, roster: Roster) -> list[Unit]:
        """What adding a profile, a squad or a formation to the roster brings, crews and all."""
        return ready_units(entry, self.rules)

    def recruited(self, unit: Unit, model: Model) -> Unit:
        """With the model at the first empty post, if the unit has one."""
        return editing.joined_by(unit, model)

    def equipped(self, model: Model, entry: Entry) -> Model:
        return editing.equipped(model, Item(entry))

    def rolls(self, model: Model) -> list[GearRoll]:
        return []

    def hint(self, searched: str) -> str:
        """For one who searches the catalogue for something that is got in another way."""
        return ""

    def fixes(self, problem: Problem, roster: Roster, unit: Unit | None, model: Model | None) -> Iterable[Fix]:
        """Changes that might answer a problem with this row, this unit or else the roster. Each is tried first."""
        return ()

    def generated_for(self, model: Model, source: Entry, dice: Dice, picks: Mapping[str, int] = {}) -> Model:
        """With a result of a generator or a table. One that it has already is rolled again."""
        request = GeneratorRequest(source, dict(picks), figures=dict(self.limits(model)))
        held = {item.entry.ref for item in model.gear}
        for _ in range(TRIES_FOR_SOMETHING_NEW):
            result = generate(request, self.pricer, dice)
            if held.isdisjoint(item.entry.ref for item in result.items):
                return result.given_to(model)
        return model

    def limits(self, model: Model) -> Mapping[str, int]:
        """The figures of the model that bound what is rolled for it."""
        return {}

    def giving(self, entry: Entry, holder: Model | Unit) -> Fix:
        change = partial(self.equipped, entry=entry)
        return changing(f"Add {entry.name}", holder, change)


def changing(title: str, holder: Model | Unit, change: Callable[[Model], Model]) -> Fix:
    """A fix that changes a row of models, or all those of a unit."""
    return Fix(title, partial(editing.with_models, ids={holder.id}, change=change))


def recounting(title: str, model: Model, count: int) -> Fix:
    if count < 1:
        return Fix(title, partial(editing.without, ids={model.id}))
    return changing(title, model, partial(replace, count=count))
