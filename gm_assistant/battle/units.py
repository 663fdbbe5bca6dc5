"""A unit as it stands in a battle."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Gun
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.forces.roster import Item, Model, Unit
from gm_assistant.rules import names
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLED, FLEEING, OFF_TABLE, Status

T = TypeVar("T")

INSIDE = ("Crew", "Passenger")
"""The posts of those who ride in a machine."""


class Injury(Struct, frozen=True):
    """The wounds that one model took from one event."""

    wounds: int
    fatal: bool
    cause: str
    by: str
    when: Moment
    order: int
    """How many events came before it."""
    unit: str
    """The one that the model was in at the time."""
    strength: int
    """How many of that unit stood just before."""


class Condition(Struct, frozen=True):
    """All that has befallen one model."""

    injuries: tuple[Injury, ...] = ()
    healed: int = 0
    statuses: dict[Status, Moment] = {}
    """When each began."""
    gauges: dict[Status, int] = {}


UNTOUCHED = Condition()
OF_ITS_MODELS = ("id", "standing", "models_with", "injuries", "falling_order", "runs", "_is_crewed")


class UnitState(Struct, frozen=True, dict=True):
    """A unit in a battle, with its wounds and statuses."""

    side: str
    unit: Unit
    conditions: dict[str, Condition] = {}
    """By model."""
    statuses: dict[Status, Moment] = {}
    """When each began."""
    ended: dict[Status, int] = {}
    """For each status that it has lost, how many events came before that."""
    deeds: dict[Status, Moment] = {}
    """When it last did each."""
    links: dict[tuple[Status, str], Moment] = {}
    """When each began, by the link and the other unit."""
    attacked_by: dict[str, int] = {}
    """For each unit that has attacked it, how many events came before the latest time. An unknown one has no id."""
    waiting: dict[Status, tuple[Gun, ...]] = {}
    """Those who took no part, when it last did each deed."""
    alias: str = ""
    """What it is called where another unit has its title."""

    @cached_property
    def id(self) -> str:
        return self.unit.id

    def but(self, **changes: object) -> "UnitState":
        """With changes to anything but its models and their conditions, so that what is known of those is kept."""
        changed, known = replace(self, **changes), self.__dict__
        changed.__dict__.update({name: known[name] for name in OF_ITS_MODELS if name in known})
        return changed

    @property
    def name(self) -> str:
        """No other unit of the battle has it."""
        return self.alias or self.unit.title

    @cached_property
    def standing(self) -> list[Model]:
        return [model for model in self.unit.models if not self.is_slain(model)]

    @property
    def is_in_play(self) -> bool:
        return bool(self.standing) and FLED not in self.statuses

    @property
    def is_on_table(self) -> bool:
        return bool(self.standing) and FLED not in self.statuses and OFF_TABLE not in self.statuses

    def is_fit(self, rules: Rulebook) -> bool:
        return self.is_on_table and not self.flagged(FLEEING, rules)

    def flagged(self, flag: str, rules: Rulebook) -> Status | None:
        """The first of its statuses that has the flag."""
        return next((status for status in self.statuses if flag in rules.status(status).tags), None)

    def effects(self, model: Model, rules: Rulebook) -> Effects:
        """Those of the model's profile and gear, of its own statuses and of the unit's."""
        return model.effects.plus(*map(rules.status, self.statuses_of(model)))

    def bearing_statuses(self, model: Model, rules: Rulebook) -> Model:
        """With its statuses among its gear, for a question that is asked of the model alone."""
        held = tuple(Item(rules.status(status)) for status in self.statuses_of(model))
        return replace(model, gear=model.gear + held) if held else model

    def did(self, deed: Status, now: Moment) -> bool:
        """In this player turn."""
        when = self.deeds.get(deed, SET_UP)
        return when.turn == now.turn and when.side == now.side

    def yet_to(self, deed: Status, now: Moment) -> tuple[Gun, ...]:
        """Those who have not done it, where the rest of the unit has in this player turn."""
        return self.waiting.get(deed, ()) if self.did(deed, now) else ()

    def has_finished(self, deed: Status, now: Moment) -> bool:
        """Whether it has done it in this player turn, and nobody who still stands has yet to."""
        waiting = {model for model, _ in self.yet_to(deed, now)}
        return self.did(deed, now) and not (waiting and any(model.id in waiting for model in self.standing))

    def linked(self, link: Status) -> list[str]:
        return [other for name, other in self.links if name == link]

    def condition(self, model_id: str) -> Condition:
        return self.conditions.get(model_id, UNTOUCHED)

    def statuses_of(self, model: Model) -> tuple[Status, ...]:
        """Its own, and its unit's."""
        return tuple(self.condition(model.id).statuses | self.statuses)

    @cached_property
    def models_with(self) -> dict[Status, list[Model]]:
        """Its standing models, by each status of their own."""
        found: dict[Status, list[Model]] = {}
        for model in self.standing:
            for status in self.condition(model.id).statuses:
                found.setdefault(status, []).append(model)
        return found

    def changed(self, models: Iterable[str], change: Callable[[str, Condition], Condition]) -> "UnitState":
        changes = {each: change(each, self.condition(each)) for each in models}
        return replace(self, conditions=self.conditions | changes) if changes else self

    def is_slain(self, model: Model) -> bool:
        return model.id in self.conditions and any(injury.fatal for injury in self.conditions[model.id].injuries)

    def wounds_on(self, model: Model) -> int:
        condition = self.condition(model.id)
        return (sum(injury.wounds for injury in condition.injuries) if condition.injuries else 0) - condition.healed

    @cached_property
    def injuries(self) -> list[Injury]:
        """In the order that they came. Models that have joined it since bring none with them."""
        every = (injury for each in self.conditions.values() for injury in each.injuries if injury.unit == self.id)
        return sorted(every, key=lambda injury: injury.order)

    def injuries_during(self, moment: Moment) -> list[Injury]:
        """Those of the whole player turn that the moment is in."""
        return [injury for injury in self.injuries if injury.when.player_turn == moment.player_turn]

    def losses_during(self, moment: Moment) -> int:
        return sum(injury.fatal for injury in self.injuries_during(moment))

    @cached_property
    def falling_order(self) -> list[Model]:
        """Who is hit unless the GM names a victim: the rank and file, then specialists, and the leader last."""
        alike = self.unit.outfitted_alike
        return sorted(
            self.standing, key=lambda model: (model.leader, bool(model.name), -alike[model.id], -self.wounds_on(model))
        )

    @cached_property
    def runs(self) -> list[list[Model]]:
        """Its standing models in the order that they fall, with like neighbours together."""
        firsts = zip(self.for_each(self.falling_order, lambda model: model.id), self.falling_order, strict=True)
        return [[model for _, model in run] for _, run in groupby(firsts, key=lambda pair: pair[0])]

    def subject(self, model_id: str) -> str:
        """Names a model for the GM, such as "Hruk in Hruk's squad"."""
        model = self.unit.model(model_id)
        return f"{self.unit.label_of(model)} in {self.name}" if model and len(self.unit.models) > 1 else self.name

    @cached_property
    def _is_crewed(self) -> bool:
        posts = {model.post for model in self.unit.models}
        return "Crew" in posts or ("Rider" in posts and "Mount" not in posts)

    def for_each(self, models: Iterable[Model], make: Callable[[Model], T]) -> tuple[T, ...]:
        """Asks once about each run of like models, and gives them all the very same answer."""
        answers: list[T] = []
        earlier: object = None
        for model in models:
            # Like machines differ by what has become of their crews, and like crews by their machines.
            place = model.id if self._is_crewed and model.post != "Passenger" else model.post
            sort = (model.profile, model.gear, model.edits, place, list(self.condition(model.id).statuses))
            answers.append(answers[-1] if sort == earlier else make(model))
            earlier = sort
        return tuple(answers)


def told_apart(units: Mapping[str, UnitState], side_names: Mapping[str, str]) -> dict[str, UnitState]:
    """Units of one title get their side's name, or within one side a number."""
    sides: dict[str, set[str]] = {}
    for unit in units.values():
        sides.setdefault(unit.unit.title, set()).add(unit.side)
    named: dict[str, UnitState] = {}
    taken: set[str] = set()
    for key, unit in units.items():
        title = unit.unit.title
        name = f"{title} ({side_names[unit.side]})" if len(sides[title]) > 1 else title
        if name in taken:
            name = names.unused(name, [*taken, *sides])
        taken.add(name)
        named[key] = unit if name == unit.name else replace(unit, alias="" if name == title else name)
    return named
