"""A roster holds its own copy of every entry that it uses, so no change of rules rewrites it unasked."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from gm_assistant.errors import UserError
from gm_assistant.rules.effects import Effects, Source
from gm_assistant.rules.entry import Effect, Entry, Figure, Record

MOST_MODELS_IN_A_ROW = 500
MOUNTED = ("Rider", "Mount")


def new_id() -> str:
    return os.urandom(6).hex()


class Item(Record, frozen=True):
    """Something that a model carries or has: a weapon, a mutation, a power."""

    entry: Entry
    count: int = 1
    note: str = ""
    rolled: tuple[Effect, ...] = ()
    """Effects that this one got from a generator's dice."""

    def __str__(self) -> str:
        text = self.entry.name if self.count == 1 else f"{self.count} × {self.entry.name}"
        return f"{text} ({self.note})" if self.note else text


class Model(Record, frozen=True, dict=True):
    """A row of like models."""

    id: str
    profile: Entry
    count: int = 1
    name: str = ""
    leader: bool = False
    post: str = ""
    """One of the game's posts, such as crew or passenger."""
    gear: tuple[Item, ...] = ()
    edits: dict[str, Figure] = {}
    """Figures that replace the profile's."""

    @property
    def title(self) -> str:
        return self.name or self.profile.name

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return self.profile.figures | self.edits

    @property
    def entries(self) -> list[Entry]:
        return [self.profile, *(item.entry for item in self.gear)]

    @cached_property
    def effects(self) -> Effects:
        """Those of its profile and its gear. In a battle, `UnitState.effects` adds those of its statuses."""
        return Effects((Source(self.profile), *(Source(item.entry, item.count, item.rolled) for item in self.gear)))

    def figure(self, key: str) -> int:
        """As a whole number: 0 where it has none, or has dice or a word."""
        value = self.figures.get(key)
        return int(value) if isinstance(value, (int, float)) else 0

    def mark_of(self, key: str) -> str:
        """That of a figure's origin, unless the GM has typed over it."""
        return self.profile.origin_of(key).mark if key in self.profile.figures and key not in self.edits else ""

    def items(self, *kinds: str) -> list[Item]:
        return [item for item in self.gear if item.entry.kind in kinds]


class Unit(Record, frozen=True, dict=True):
    """A named group of models."""

    id: str
    name: str
    models: tuple[Model, ...] = ()
    aboard: str = ""
    """The id of the unit that carries it as a battle begins."""
    notes: str = ""

    @cached_property
    def size(self) -> int:
        return sum(model.count for model in self.models)

    @cached_property
    def title(self) -> str:
        """A character who is alone or on a mount goes by name, unless the unit's name is a form of that already."""
        named = [model for model in self.models if model.name]
        is_alone = self.size == 1 or (self.size == 2 and any(model.post in MOUNTED for model in self.models))
        if not (is_alone and len(named) == 1):
            return self.name
        [character] = named
        stem = self.name.rstrip("0123456789 ")
        is_short_for_it = stem in character.name and stem not in character.profile.name
        return self.name if is_short_for_it or character.name in self.name else character.name

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Those of its models' profiles."""
        return frozenset(model.profile.kind for model in self.models)

    @cached_property
    def outfitted_alike(self) -> dict[str, int]:
        """For each row by its id, how many rows have its title and its gear."""
        outfits = {model.id: (model.title, *map(str, model.gear)) for model in self.models}
        counts = Counter(outfits.values())
        return {key: counts[outfit] for key, outfit in outfits.items()}

    @cached_property
    def _by_id(self) -> dict[str, Model]:
        return {model.id: model for model in self.models}

    @cached_property
    def _carriers(self) -> Counter[str]:
        carriers = Counter[str]()
        for each in self.models:
            carriers.update({item.entry.name: each.count for item in each.gear})
        return carriers

    def model(self, model_id: str) -> Model | None:
        return self._by_id.get(model_id)

    def special_gear(self, model: Model) -> list[str]:
        """What the model carries that most of the unit does not."""
        return [item.entry.name for item in model.gear if self._carriers[item.entry.name] * 2 < self.size]

    def label_of(self, model: Model) -> str:
        """Tells a model from its fellows: by its name or its profile, or else by its special gear."""
        twins = (each for each in self.models if each.title == model.title and each.gear != model.gear)
        special = self.special_gear(model) if not model.name and any(twins) else []
        return f"{model.title}, {special[0].lower()}" if special else model.title


class Roster(Record, frozen=True):
    """An army list."""

    name: str
    system: str
    units: tuple[Unit, ...] = ()
    limit: int = 0
    """The agreed points, or 0 for none."""
    waived: tuple[str, ...] = ()
    era: str = ""
    faction: str = ""
    """These two are the ids or names of entries, or empty for any."""
    notes: str = ""

    @property
    def size(self) -> int:
        return sum(unit.size for unit in self.units)

    def unit(self, unit_id: str) -> Unit | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def models(self) -> Iterator[Model]:
        return (model for unit in self.units for model in unit.models)

    def entries(self) -> Iterator[Entry]:
        return (entry for model in self.models() for entry in model.entries)


def checked_count(count: int) -> int:
    if not 1 <= count <= MOST_MODELS_IN_A_ROW:
        raise UserError(f"A count must be from 1 to {MOST_MODELS_IN_A_ROW}, not {count}.")
    return count
