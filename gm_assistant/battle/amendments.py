"""What an edit changed in a side's units and models, so that the log need not hold them whole again."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.rules.entry import Entry, Figure, Record


class Amendment(Record, frozen=True):
    """The new values of a unit or a model. None is for what stays as it was."""

    name: str | None = None
    models: tuple[str | Model, ...] | None = None
    """Those that the side already had are given by their ids."""
    profile: Entry | None = None
    leader: bool | None = None
    post: str | None = None
    gear: tuple[int | Item, ...] | None = None
    """What the model already had is given by its place."""
    edits: dict[str, Figure] | None = None


def amendments(before: Sequence[Unit], after: Iterable[Unit]) -> dict[str, Amendment]:
    """By id, for each of the units `after`, all of which were there before, and for their models that differ."""
    units, models = {unit.id: unit for unit in before}, _models_of(before)
    found = {}
    for unit in after:
        name = unit.name if unit.name != units[unit.id].name else None
        rows = tuple(model.id if model.id in models else model for model in unit.models)
        has_same_models = rows == tuple(model.id for model in units[unit.id].models)
        found[unit.id] = Amendment(name, None if has_same_models else rows)
        for model in unit.models:
            if (old := models.get(model.id, model)) != model:
                values = {key: value for key, value in asdict(model).items() if value != getattr(old, key)}
                if "gear" in values:
                    values["gear"] = tuple(old.gear.index(item) if item in old.gear else item for item in model.gear)
                found[model.id] = Amendment(**values)
    return found


def amended(before: Sequence[Unit], changes: Mapping[str, Amendment]) -> list[Unit]:
    """Only the units that they touch."""
    models = _models_of(before)
    for key in changes.keys() & models.keys():
        values = _given(changes[key])
        if "gear" in values:
            values["gear"] = tuple(models[key].gear[each] if isinstance(each, int) else each for each in values["gear"])
        models[key] = replace(models[key], **values)
    units = []
    for unit in before:
        if unit.id in changes:
            values = _given(changes[unit.id])
            rows = values.get("models", [model.id for model in unit.models])
            values["models"] = tuple(models[row] if isinstance(row, str) else row for row in rows)
            units.append(replace(unit, **values))
    return units


def _models_of(units: Iterable[Unit]) -> dict[str, Model]:
    return {model.id: model for unit in units for model in unit.models}


def _given(amendment: Amendment) -> dict[str, Any]:
    return {key: value for key, value in asdict(amendment).items() if value is not None}
