"""A result while it is being made, and where the generator has got to."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.forces.editing import equipped, grouped
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.generators.lines import RollLine
from gm_assistant.rules.entry import Effect, Entry, Figure, PlotSide, alternatives, reference, stored
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason

DEEPEST = 20


@lru_cache(maxsize=4096)
def after(effect: Effect, figure: Figure | None) -> int | float:
    return stored(Breakdown((Reason("", average(figure)),)).changed_by([(Entry("", ""), effect)]).total)


def fits(entry: Entry, condition: str) -> bool:
    kind, _, name = condition.partition(":")
    if kind == "group":
        return entry.group == name
    return name in entry.tags if kind == "tag" else entry.ref == reference(condition)


class ModelDraft(Struct):
    """One model. With no profile, it gathers loose things for a model that the GM will choose."""

    profile: Entry | None = None
    edits: dict[str, Figure] = {}
    gear: list[Item] = []
    name: str = ""
    leader: bool = False
    post: str = ""
    limit: Entry | None = None
    paths: dict[str, str] = {}
    """The lines that rolled it, under "", and its gear, by reference."""

    def copy(self) -> "ModelDraft":
        return replace(self, edits=dict(self.edits), gear=list(self.gear))

    def figure(self, key: str) -> Figure | None:
        return self.edits.get(key, self.profile.figures.get(key) if self.profile else None)

    def has(self, condition: str) -> bool:
        entries = [item.entry for item in self.gear] + ([self.profile] if self.profile else [])
        return any(fits(entry, condition) for entry in entries)

    def drop(self, conditions: str) -> None:
        unwanted = alternatives(conditions)
        self.gear = [item for item in self.gear if not any(fits(item.entry, each) for each in unwanted)]

    def can_take(self, effects: Iterable[Effect]) -> bool:
        return not (limit := self.limit) or all(
            after(effect, self.figure(effect.on)) <= limit.number(effect.on)
            for effect in effects
            if effect.on in limit.figures
        )

    def capacity_left(self, figure: str, ignoring: list[Item]) -> Fraction:
        used = (item.count * average(item.entry.figures.get(figure, 1)) for item in self.gear if item not in ignoring)
        return average(self.figure(figure)) - sum(used)

    def finished(self, model_id: str) -> Model:
        assert self.profile
        stock = self.profile.figures
        edits = {key: value for key, value in self.edits.items() if value != stock.get(key, 0)}
        return equipped(Model(model_id, self.profile, 1, self.name, self.leader, self.post, (), edits), *self.gear)


class UnitDraft(Struct):
    """A unit that a generator is still making."""

    name: str
    members: list[ModelDraft] = []
    path: str = ""
    """Of the line that rolled it."""

    @classmethod
    def of(cls, unit: Unit, path: str) -> "UnitDraft":
        singles = (model for model in unit.models for _ in range(model.count))
        members = [ModelDraft(m.profile, {}, list(m.gear), m.name, m.leader, m.post) for m in singles]
        return cls(unit.name, members, path)

    def those(self, who: str) -> list[ModelDraft]:
        """Vehicles and the like that came along with the troops are left out."""
        kinds = [member.profile.kind for member in self.members if member.profile]
        troops = [member for member, kind in zip(self.members, kinds, strict=True) if kind == kinds[0]]
        leaders = [member for member in troops if member.leader][:1] or troops[:1]
        if who == "others":
            return [member for member in troops if member is not leaders[0]]
        return leaders if who == "leader" else troops

    def finished(self, unit_id: str) -> Unit:
        models = (member.finished(f"{unit_id}.{place}") for place, member in enumerate(self.members))
        return Unit(unit_id, self.name, grouped(models))


class Here(Struct, frozen=True):
    """Where a step is, and where what it makes goes."""

    path: str
    lines: list[RollLine]
    model: ModelDraft
    unit: UnitDraft | None
    notes: list[str]
    effects: list[Effect] | None
    """None where they change the model at once."""
    within: tuple[str, ...]
    """The tables and recipes that led here."""
    rolled_by: str = ""
    """The path of the last roll on a table that led here, for this model."""

    def at(self, place: object, under: RollLine | None = None) -> "Here":
        return replace(self, path=f"{self.path}/{place}", lines=under.lines if under else self.lines)

    def inside(self, entry: Entry) -> "Here":
        if len(self.within) > DEEPEST:
            raise endless(entry.name)
        return replace(self, within=(*self.within, entry.name))

    def affect(self, effects: Iterable[Effect]) -> None:
        if self.effects is not None:
            self.effects.extend(effects)
        else:
            self.model.edits.update((effect.on, after(effect, self.model.figure(effect.on))) for effect in effects)


def endless(name: str) -> UserError:
    return UserError(f"The table “{name}” is rolled on without end. Check its steps and re-rolls.")


class Made(Struct):
    """What a running generator has made so far."""

    units: list[UnitDraft] = []
    paragraphs: list[str] = []
    headings: list[str] = []
    flags: list[str] = []
    sides: list[PlotSide] = []

    def checkpoint(self, here: Here) -> Callable[[], None]:
        """Gives the way back, for a roll that turns out to be unwanted."""
        lengths = [(each, len(each)) for each in self._lists(here)]
        before = here.model.copy()

        def undo() -> None:
            for each, length in lengths:
                del each[length:]
            here.model.gear, here.model.edits = list(before.gear), dict(before.edits)

        return undo

    def snapshot(self, here: Here) -> Callable[[], None]:
        """Like a checkpoint, but it also brings back what has been undone since."""
        undo, copies = self.checkpoint(here), [(each, list(each)) for each in self._lists(here)]

        def restore() -> None:
            undo()
            for each, copy in copies:
                each[:] = copy

        return restore

    def _lists(self, here: Here) -> list[list[Any]]:
        members = here.unit.members if here.unit else None
        lists = (here.lines, here.notes, here.effects, members, self.units, self.paragraphs, self.headings, self.flags)
        return [each for each in (*lists, self.sides) if each is not None]
