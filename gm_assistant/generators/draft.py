"""A result while it is being made."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.forces.editing import equipped, grouped
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.rules.entry import Effect, Entry, Figure, alternatives, reference, stored
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason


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
