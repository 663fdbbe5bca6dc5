"""Adds up what a game says of each model."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import capitalised, listed, number


class Problem(Struct, frozen=True):
    """Advice, never a block. The GM waives it by its key."""

    key: str
    text: str
    about: str = ""
    """The id of the unit or the row of models that causes it. Empty if it is the whole roster's."""
    words: str = ""
    """The text without the names of that unit and row, to show beside them."""

    @classmethod
    def of(cls, unit: Unit, model: Model | None, sort: str, clause: str) -> "Problem":
        """One that a row of models causes, or else a unit."""
        who, about = dict.fromkeys([unit.name, *([model.title] if model else [])]), (model or unit).id
        return cls(f"{about}/{sort}", f"{', '.join(who)}: {clause}.", about, f"{capitalised(clause)}.")

    @property
    def sort(self) -> str:
        """The part of its key that says what is wrong, such as "driver"."""
        return self.key.removeprefix(f"{self.about}/").partition("/")[0]


class Pricer(Protocol):
    """The part of a game that prices and checks forces."""

    rules: Rulebook

    def price(self, model: Model) -> Breakdown:
        """The price of one model of the row."""

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        """What a unit pays, or saves, beyond the prices of its models."""

    def can_use(self, model: Model, gear: Entry) -> bool: ...

    def is_unique(self, profile: Entry) -> bool:
        """Whether it is a named character, of whom there is only one."""

    def is_unarmed_hero(self, model: Model) -> bool: ...

    def problems(self, unit: Unit) -> Iterable[Problem]: ...

    def army_problems(self, roster: Roster) -> Iterable[Problem]: ...


def price_of(units: Iterable[Unit], pricer: Pricer) -> Breakdown:
    """Like costs share a line, such as "9 × Bolt gun"."""
    counts = Counter[Reason]()
    for unit in units:
        for model in unit.models:
            for reason in pricer.price(model).reasons:
                counts[reason] += model.count
        counts.update(pricer.unit_costs(unit))
    return Breakdown(tuple(replace(each, why=f"{n} × {each.why}", value=n * each.value) for each, n in counts.items()))


def provenance(price: Breakdown) -> str:
    """How much of a price is not the book's, such as "12* suggested"."""
    origins = (origin for origin in Origin if origin.mark and price.share(origin))
    return listed(f"{number(price.share(origin))}{origin.mark} {origin}" for origin in origins)


def problems_of(roster: Roster, pricer: Pricer) -> list[Problem]:
    """Waived ones too."""
    found = [*pricer.army_problems(roster), *(problem for unit in roster.units for problem in pricer.problems(unit))]
    for entry, why in Belonging(roster, pricer.rules).strays():
        holders = (model.id for model in roster.models() if entry in model.entries)
        text = f"{entry.name} is {why}."
        found.append(Problem(f"stray/{entry.ref}", text, next(holders, ""), text))
    excess = price_of(roster.units, pricer).total - roster.limit if roster.limit else 0
    if excess > 0:
        found.insert(0, Problem("limit", f"The roster is {number(excess)} over its limit of {roster.limit} points."))
    return found
