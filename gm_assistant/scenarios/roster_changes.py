"""Finds what the GM changed in a side's rosters while its battle was on, and lays that over the battle's outcome."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from gm_assistant.battle.setup import Army
from gm_assistant.forces.roster import Item, Model, Roster, Unit, new_id

T = TypeVar("T")
Traits: TypeAlias = frozenset[Hashable]


class UnitMember(NamedTuple):
    """A single model, with the id that its unit has in the battle, or else in its roster."""

    unit: str
    model: Model


class RosterChanges:
    """What the GM changed in a side's rosters during its battle."""

    def __init__(
        self,
        army: Army,
        fought: Roster,
        sources: Sequence[Unit],
        is_complete: bool,
        fallen: Collection[str],
        heal: Callable[[Model], Model],
    ) -> None:
        """`sources` are its rosters' units as they are now. Unless they are complete, a missing one was not deleted.

        `heal` brings a model up to today, since an injury that has run its course is no change of the GM's.
        """
        ids = dict(zip(army.drawn, (unit.id for unit in army.units), strict=True))
        self.units = {ids.get(unit.id, unit.id): unit for unit in sources}
        self._heal, self._names = heal, {unit.id: unit.name for unit in army.units}
        originals = {model.id: model for model in army.unaltered}
        self._began = {
            model.id: UnitMember(unit.id, heal(originals.get(model.id, model)))
            for unit in army.units
            if is_complete or unit.id in self.units
            for model in unit.models
        }
        self._now: dict[str, UnitMember] = {}
        self.newcomers: dict[str, UnitMember] = {}
        """Those that were not in the battle, by id."""
        drawn, veterans = set(army.drawn_rows), set[str]()
        for key, unit in self.units.items():
            for row in map(heal, unit.models):
                singles = [new_id() for _ in range(row.count)]
                self.newcomers |= {each: UnitMember(key, replace(row, id=each, count=1)) for each in singles}
                if row.id in drawn:
                    veterans.update(singles)
        self._recognise(fought, fallen, veterans)

    def name_of(self, unit: Unit) -> str:
        """Of a unit of the battle."""
        if unit.id in self._names and unit.id in self.units:
            return _latest(self._names[unit.id], unit.name, self.units[unit.id].name)
        return unit.name

    def amended(self, unit_id: str, model: Model) -> UnitMember | None:
        """A model as the battle left it, with the GM's changes. None if it has been taken off the roster."""
        if model.id not in self._began:
            return UnitMember(unit_id, model)
        if model.id not in self._now:
            return None
        began, now = self._began[model.id], self._now[model.id]
        return UnitMember(_latest(began.unit, unit_id, now.unit), _merged(began.model, self._heal(model), now.model))

    def issued_to(self, model: Model) -> list[Item]:
        """The gear that it has been given in its roster, and never had in the battle."""
        if model.id not in self._now:
            return []
        fought = self._heal(model)
        gear = _gear(self._began[model.id].model, fought, self._now[model.id].model)
        had = _counts(fought)
        return [replace(item, count=item.count - had[_sort(item)]) for item in gear if item.count > had[_sort(item)]]

    def _recognise(self, fought: Roster, fallen: Collection[str], veterans: Collection[str]) -> None:
        """A battle's models have ids of their own, so each is known again by what it is like, the surest way first."""
        listed = {_traits(each.model) for each in self.newcomers.values()}
        after = {model.id: _traits(model) for model in fought.models()}
        mirrored = {
            key for key, each in self._began.items() if after.get(key) in listed and after[key] != _traits(each.model)
        }
        # Of like models the fallen count as unchanged first, so that a change goes to a survivor, and
        # for choice to one that has had the same change in the battle.
        order = sorted(self._began, key=lambda key: (key not in fallen, key in mirrored))
        everyone = list(self.newcomers)
        moved = [key for key in everyone if key in veterans]
        self._pair_off(order, everyone, lambda each: (each.unit, _traits(each.model)))
        self._pair_off(order, moved, lambda each: _traits(each.model))
        self._pair_off(order, everyone, lambda each: each.model.name or each.model.id)
        self._pair_off(order, everyone, lambda each: (each.unit, each.model.profile.ref))
        self._pair_off(order, moved, lambda each: each.model.profile.ref)

    def _pair_off(self, old: Iterable[str], new: Iterable[str], likeness: Callable[[UnitMember], Hashable]) -> None:
        """Among those that are alike, the ones that differ least go first."""
        before = _sorted_out((self._began[key] for key in old if key not in self._now), likeness)
        after = _sorted_out((self.newcomers[key] for key in new if key in self.newcomers), likeness)
        for group, sorts in before.items():
            for was, now in sorted(product(sorts, after[group]), key=lambda pair: len(pair[0] ^ pair[1])):
                while sorts[was] and after[group][now]:
                    self._now[sorts[was].popleft()] = self.newcomers.pop(after[group][now].popleft())


def _traits(model: Model) -> Traits:
    return frozenset(
        [
            model.profile.ref,
            ("name", model.name),
            model.leader,
            model.post,
            *model.edits.items(),
            *_counts(model).items(),
        ]
    )


def _sorted_out(
    models: Iterable[UnitMember], likeness: Callable[[UnitMember], Hashable]
) -> defaultdict[Hashable, dict[Traits, deque[str]]]:
    ids = defaultdict[Hashable, dict[Traits, deque[str]]](dict)
    for each in models:
        ids[likeness(each)].setdefault(_traits(each.model), deque()).append(each.model.id)
    return ids


def _latest(began: T, fought: T, now: T) -> T:
    """Where both the battle and the roster have changed something, the roster has its way."""
    return fought if now == began else now


def _merged(began: Model, fought: Model, now: Model) -> Model:
    if replace(now, id=began.id) == began:
        return fought
    return replace(
        fought,
        profile=_latest(began.profile, fought.profile, now.profile),
        name=_latest(began.name, fought.name, now.name),
        leader=_latest(began.leader, fought.leader, now.leader),
        post=_latest(began.post, fought.post, now.post),
        edits=_latest_of_each(began.edits, fought.edits, now.edits),
        gear=_gear(began, fought, now),
    )


def _latest_of_each(began: Mapping[str, T], fought: Mapping[str, T], now: Mapping[str, T]) -> dict[str, T]:
    values = {key: _latest(began.get(key), fought.get(key), now.get(key)) for key in (*fought, *now)}
    return {key: value for key, value in values.items() if value is not None}


def _gear(*versions: Model) -> tuple[Item, ...]:
    """An item that was given both in the battle and in the roster is one item."""
    began, fought, now = (
        {_sort(item): replace(item, count=counts[_sort(item)]) for item in model.gear}
        for model, counts in zip(versions, map(_counts, versions), strict=True)
    )
    return tuple(_latest_of_each(began, fought, now).values())


def _counts(model: Model) -> Counter[str]:
    counts = Counter[str]()
    for item in model.gear:
        counts[_sort(item)] += item.count
    return counts


def _sort(item: Item) -> str:
    return repr((item.entry.ref, item.note, item.rolled))
