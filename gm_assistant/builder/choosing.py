"""What taking an entry from the catalogue does to a roster. Its price is worked out by doing just that."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.pricing import Problem, price_of
from gm_assistant.forces.roster import Item, Model, Roster, Unit, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.wording import signed

MOST_ROWS_RECHECKED = 60
NOT_THE_BOOKS = {Origin.HOUSE: "your price", Origin.SUGGESTED: "our price", Origin.INFERRED: "inferred"}


class Shelf(StrEnum):
    """A part of the catalogue, by where its entries go."""

    UNITS = "Units"
    MODELS = "Models"
    GEAR = "Gear"


class Cost(NamedTuple):
    """What a choice adds to the roster's total."""

    points: Fraction
    origins: dict[Origin, Fraction]
    """How much of it is not the book's."""
    is_unknown: bool

    def __str__(self) -> str:
        return "+?" if self.is_unknown else signed(self.points) + "".join(each.mark for each in self.origins)

    @property
    def source(self) -> str:
        """Whose price it is, where it is not all the book's."""
        whose = next((origin for origin in NOT_THE_BOOKS if origin in self.origins), None)
        if whose is None:
            return ""
        return NOT_THE_BOOKS[whose] if self.origins[whose] == self.points else f"partly {NOT_THE_BOOKS[whose]}"


class Taken(NamedTuple):
    """A roster with a choice in it."""

    roster: Roster
    selected: str
    """The id of what was added or changed."""


class Chooser(Struct, frozen=True, dict=True):
    """A roster, and where in it a choice goes."""

    game: Game
    roster: Roster
    unit: Unit | None = None
    model: Model | None = None
    just_one: bool = False
    """Whether gear goes to one model, rather than to all that are selected."""
    swapping: Item | None = None
    """What new gear takes the place of."""

    @cached_property
    def belonging(self) -> Belonging:
        return Belonging(self.roster, self.game.rules)

    @cached_property
    def bearers(self) -> list[Model]:
        """The selected rows that could be given gear, the most ordinary first."""
        rows = [self.model] if self.model else list(self.unit.models if self.unit else ())
        if swapping := self.swapping:
            rows = [each for each in rows if editing.unequipped(each, swapping) != each]
        rows = list(filter(self.game.outfitter.is_machine, rows)) or rows
        alike = Counter[str]()
        for each in rows:
            alike[each.profile.ref] += each.count
        return sorted(rows, key=lambda each: (-alike[each.profile.ref], -each.count, each.leader))

    def taken(self, shelf: Shelf, entry: Entry) -> Taken:
        if shelf is Shelf.UNITS:
            units = [self.belonging.mustered(each) for each in self.game.outfitter.units_of(entry, self.roster)]
            if not units:
                raise UserError(f"{entry.name} has no models.")
            first = units[0]
            is_one_sort = entry.ref == first.models[0].profile.ref
            return Taken(reduce(editing.added, units, self.roster), first.models[0].id if is_one_sort else first.id)
        if self.unit is None or (shelf is Shelf.GEAR and not self.bearers):
            raise UserError(f"Select a unit or a model to give {entry.name} to.")
        return self._recruited(self.unit, entry) if shelf is Shelf.MODELS else self._equipped(self.unit, entry)

    def _recruited(self, unit: Unit, entry: Entry) -> Taken:
        joined = self.game.outfitter.recruited(unit, self.belonging.enlisted(stock_model(entry, self.game.rules)))
        rows = [each for each in joined.models if each.profile.ref == entry.ref and each not in unit.models]
        return Taken(editing.with_unit(self.roster, unit.id, lambda _: joined), rows[-1].id if rows else unit.id)

    def _equipped(self, unit: Unit, entry: Entry) -> Taken:
        def equip(model: Model) -> Model:
            return self.game.outfitter.equipped(
                editing.unequipped(model, self.swapping) if self.swapping else model, entry
            )

        first = self.bearers[0]
        if self.just_one:
            single_id = first.id if first.count == 1 else new_id()
            return Taken(editing.with_one(self.roster, first, equip, single_id), single_id)
        ids = {each.id for each in self.bearers}
        return Taken(editing.with_models(self.roster, ids, equip), (self.model or unit).id)

    def changed_units(self, after: Roster) -> tuple[list[Unit], list[Unit]]:
        """Those that a choice has touched, as they were and as they are."""
        was = {unit.id: unit for unit in self.roster.units}
        now = [unit for unit in after.units if was.get(unit.id) is not unit and was.get(unit.id) != unit]
        return [was[unit.id] for unit in now if unit.id in was], now

    def cost(self, after: Roster) -> Cost:
        before, now = (price_of(units, self.game) for units in self.changed_units(after))
        origins = {each: share for each in Origin if each.mark and (share := now.share(each) - before.share(each))}
        is_unknown = any(each.is_unknown and each not in before.reasons for each in now.reasons)
        return Cost(now.total - before.total, origins, is_unknown)

    def objections(self, after: Roster) -> list[str]:
        """The warnings that a choice would bring. A new unit is not faulted for what it has yet to be given."""
        was, now = self.changed_units(after)
        earlier = [each for unit in was for each in self.game.problems(unit)]
        found = [each for unit in now if was for each in self.game.problems(unit)]
        if self._army_problems is not None:
            earlier += self._army_problems
            found += self.game.army_problems(after)
        known = {mark for each in earlier for mark in (each.key, each.words or each.text)} | {*self.roster.waived}
        words = (each.words or each.text for each in found if each.key not in known)
        return list(dict.fromkeys(each for each in words if each not in known))

    @cached_property
    def _army_problems(self) -> list[Problem] | None:
        """None where the roster is empty, or too long to check again for every choice in view."""
        is_short = 0 < sum(len(unit.models) for unit in self.roster.units) <= MOST_ROWS_RECHECKED
        return list(self.game.army_problems(self.roster)) if is_short else None
