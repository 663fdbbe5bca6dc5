"""Changes to models, units and rosters. Each returns a changed copy."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW, Item, Model, Roster, Unit, new_id
from gm_assistant.rules import names
from gm_assistant.rules.entry import Figure

Thing = TypeVar("Thing")


def equipped(model: Model, *items: Item) -> Model:
    return replace(model, gear=stacked((*model.gear, *items)))


def stacked(items: Iterable[Item]) -> tuple[Item, ...]:
    """A second item of the same sort raises the count of the first."""
    gear: list[Item] = []
    for item in items:
        twins = [
            index
            for index, held in enumerate(gear)
            if held.entry.name == item.entry.name and replace(held, count=item.count) == item
        ]
        if twins:
            gear[twins[0]] = replace(item, count=gear[twins[0]].count + item.count)
        else:
            gear.append(item)
    return tuple(gear)


def unequipped(model: Model, item: Item) -> Model:
    """Takes away one of the item, if the model has it."""
    gear = (
        replace(held, count=held.count - 1) if replace(held, count=item.count) == item else held for held in model.gear
    )
    return replace(model, gear=tuple(held for held in gear if held.count))


def stripped(model: Model, goes: Callable[[Item], bool]) -> Model:
    return replace(model, gear=tuple(item for item in model.gear if not goes(item)))


def joined_by(unit: Unit, model: Model) -> Unit:
    """Models that are just like those of a row join that row."""
    for row in unit.models:
        if len(both := grouped([row, model])) == 1:
            return replace(unit, models=tuple(both[0] if each is row else each for each in unit.models))
    return replace(unit, models=(*unit.models, model))


def with_figure(model: Model, key: str, value: Figure | None) -> Model:
    """None, or the profile's own value, takes an edit back."""
    others = {other: figure for other, figure in model.edits.items() if other != key}
    is_stock = value == model.profile.figures.get(key)
    return replace(model, edits=others if value is None or is_stock else others | {key: value})


def with_unit(roster: Roster, unit_id: str, change: Callable[[Unit], Unit]) -> Roster:
    return replace(roster, units=tuple(change(unit) if unit.id == unit_id else unit for unit in roster.units))


def with_models(roster: Roster, ids: Collection[str], change: Callable[[Model], Model]) -> Roster:
    """Changes the models with these ids, and every model of the units with these ids."""

    def changed(unit: Unit) -> Unit:
        models = (change(model) if model.id in ids or unit.id in ids else model for model in unit.models)
        return replace(unit, models=tuple(models))

    return replace(roster, units=tuple(map(changed, roster.units)))


def with_one(roster: Roster, model: Model, change: Callable[[Model], Model], single_id: str = "") -> Roster:
    """Changes one model of a row. If it has fellows, it gets a row of its own under the new id."""
    if model.count == 1:
        return with_models(roster, {model.id}, change)
    single_id = single_id or new_id()
    return with_models(singled_out(roster, model.id, single_id), {single_id}, change)


def without(roster: Roster, ids: Collection[str]) -> Roster:
    units = (
        replace(
            unit,
            models=tuple(model for model in unit.models if model.id not in ids),
            aboard="" if unit.aboard in ids else unit.aboard,
        )
        for unit in roster.units
        if unit.id not in ids
    )
    return replace(roster, units=tuple(units))


def deleted(roster: Roster, ids: Collection[str]) -> Roster:
    """A unit goes with its last row."""
    emptied = (unit.id for unit in roster.units if unit.models and all(model.id in ids for model in unit.models))
    return without(roster, {*ids, *emptied})


def added(roster: Roster, unit: Unit, position: int | None = None) -> Roster:
    named = replace(unit, name=names.next_in_series(unit.name, (other.name for other in roster.units)))
    return replace(roster, units=_inserted(roster.units, named, position))


def copied(unit: Unit) -> Unit:
    return replace(unit, id=new_id(), models=tuple(replace(model, id=new_id()) for model in unit.models))


def unit_moved(roster: Roster, unit_id: str, position: int) -> Roster:
    """The position counts the units as they stand before the move."""
    [index] = [index for index, unit in enumerate(roster.units) if unit.id == unit_id]
    others = tuple(unit for unit in roster.units if unit.id != unit_id)
    place = position - 1 if index < position else position
    return replace(roster, units=_inserted(others, roster.units[index], place))


def model_moved(roster: Roster, model_id: str, unit_id: str, position: int | None = None) -> Roster:
    [model] = [model for model in roster.models() if model.id == model_id]
    [destination] = [unit for unit in roster.units if unit.id == unit_id]
    if position is not None and model in destination.models[:position]:
        position -= 1
    return with_unit(
        without(roster, {model_id}), unit_id, lambda unit: replace(unit, models=_inserted(unit.models, model, position))
    )


def singled_out(roster: Roster, model_id: str, single_id: str) -> Roster:
    """Gives one model of a row a row of its own, under the new id."""

    def rows(model: Model) -> list[Model]:
        if model.id != model_id:
            return [model]
        return [
            row for row in (replace(model, count=model.count - 1), replace(model, id=single_id, count=1)) if row.count
        ]

    units = (replace(unit, models=tuple(row for model in unit.models for row in rows(model))) for unit in roster.units)
    return replace(roster, units=tuple(units))


def split(roster: Roster, unit_id: str, model_id: str = "") -> Roster:
    """Makes a new unit of one row of models, or else of the half of the unit that is furthest from its leader."""
    [(index, unit)] = [(index, unit) for index, unit in enumerate(roster.units) if unit.id == unit_id]
    wanted = sum(model.count for model in unit.models if model.id == model_id) or unit.size // 2
    if not 0 < wanted < unit.size:
        raise UserError(f"Splitting {unit.name} like that would leave one part empty.")
    staying, leaving = {model.id: model for model in unit.models}, []
    for model in sorted(unit.models, key=lambda model: (model.id != model_id, model.leader, -model.count)):
        taken = min(wanted, model.count)
        wanted -= taken
        staying[model.id] = replace(model, count=model.count - taken)
        leaving.append(replace(model, count=taken, id=model.id if taken == model.count else new_id()))
    rest = tuple(model for model in staying.values() if model.count)
    part = Unit(new_id(), unit.name, tuple(model for model in leaving if model.count))
    return added(with_unit(roster, unit_id, lambda unit: replace(unit, models=rest)), part, index + 1)


def merged(roster: Roster, unit_id: str, into_id: str) -> Roster:
    [joining] = [unit for unit in roster.units if unit.id == unit_id]
    rest = without(roster, {unit_id})

    def joined(unit: Unit) -> Unit:
        notes = "\n".join(dict.fromkeys(filter(None, (unit.notes, joining.notes))))
        return replace(unit, models=unit.models + joining.models, notes=notes)

    return with_unit(rest, into_id, joined)


def in_single_rows(unit: Unit, numbered: bool = False) -> Unit:
    """The first model of a row keeps the row's id. The others get new ones, or else `numbered` ones that repeat."""
    singles = (
        replace(model, id=model.id if not place else f"{model.id}.{place}" if numbered else new_id(), count=1)
        for model in unit.models
        for place in range(model.count)
    )
    return replace(unit, models=tuple(singles))


def grouped(models: Iterable[Model]) -> tuple[Model, ...]:
    """Joins rows that differ only in their count, as far as a row can hold them."""
    rows: list[Model] = []
    for model in models:
        twins = [index for index, row in enumerate(rows) if replace(row, id=model.id, count=model.count) == model]
        if twins and rows[twins[-1]].count + model.count <= MOST_MODELS_IN_A_ROW:
            rows[twins[-1]] = replace(rows[twins[-1]], count=rows[twins[-1]].count + model.count)
        else:
            rows.append(model)
    return tuple(rows)


def _inserted(things: tuple[Thing, ...], thing: Thing, position: int | None) -> tuple[Thing, ...]:
    at = len(things) if position is None else position
    return (*things[:at], thing, *things[at:])
