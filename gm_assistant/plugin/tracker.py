"""What a game tells the turn tracker."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_assistant.battle.events import Acted, Event, Linked, StatusSet
from gm_assistant.battle.measuring import Stature
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.route import Allowance, Route
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin import hazards, hiding
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLED, Mark, Status
from gm_assistant.wording import counted


class Gauge(NamedTuple):
    """Something of one model's that goes up and down."""

    status: Status
    value: int
    highest: int
    words: str
    """For the unit's row. Empty while there is nothing to say."""
    step: int = 1
    is_distance: bool = False


class Order(NamedTuple):
    """Something that the GM can say of a unit."""

    title: str
    events: tuple[Event, ...]
    group: str = ""
    warning: str = ""
    """Why the rules would not allow it."""
    verb: str = ""
    """For one of the usual orders of a move, the words of its own button."""
    foe: str = ""
    """The unit that it brings this one into a melee with."""


class Meter(NamedTuple):
    """How a whole army is faring."""

    words: str
    value: int
    highest: int
    danger: int
    """At or under this, it is in trouble."""


class Actor(NamedTuple):
    unit: str
    title: str


class Tracker:
    """A game's part in running a battle. It works everything out from the battle's state."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def reminders(self, state: BattleState) -> Iterable[Reminder]:
        """Those that have fallen due, answered or not, and the next time that each will. In the order to take them."""
        return ()

    def reminders_about(self, unit: UnitState | None, state: BattleState) -> Iterable[Reminder]:
        """One unit's at least, or with None those that are no unit's. A game can leave others out, to save time."""
        return self.reminders(state)

    def discoveries(self, state: BattleState) -> Iterable[Reminder]:
        """What the map shows: hidden units that are found, and the mines and traps that a move has met."""
        yield from hiding.reminders(state, self.stature, (hiding.in_sight,))
        yield from hazards.plain_reminders(state)

    def found_within(self, unit: UnitState, state: BattleState) -> list[tuple[float, str]]:
        """For a unit in hiding, how near an enemy must come to find it, with the words for each distance."""
        return []

    def mines(self) -> list[hazards.MineSort]:
        """What mines on the map can be, with the usual sort first."""
        return []

    def with_consequences(self, event: Event, before: BattleState) -> Iterable[Event]:
        """The event as it is to be recorded, with whatever follows from it unasked."""
        return (event,)

    def cause(self, unit: UnitState, state: BattleState) -> str:
        """What a loss is put down to, when the GM does not say."""
        return state.phase.cause

    def actors(self, state: BattleState) -> list[Actor]:
        """Who may still act in this phase, in order."""
        if not state.phase.deed:
            return []
        present = (unit for unit in state.units.values() if unit.is_on_table and state.is_turn_of(unit))
        return [Actor(unit.id, unit.name) for unit in present if not unit.did(Status(state.phase.deed), state.moment)]

    def orders(self, unit: UnitState, state: BattleState) -> Iterable[Order]:
        return ()

    def gauges(self, unit: UnitState, model: Model) -> list[Gauge]:
        return []

    def in_full(self, happened: Iterable[Event], state: BattleState) -> tuple[list[Event], BattleState]:
        """The events as they are to be recorded, and the state that they lead to."""
        whole = []
        for event in happened:
            for each in self.with_consequences(event, state):
                if not _is_known(each, state):
                    state = state.after(each)
                    whole.append(each)
        return whole, state

    def allowance(self, unit: UnitState, state: BattleState, route: Route) -> Allowance:
        """How far it may go in this phase, over this ground. With no paces, there is no limit."""
        return Allowance(())

    def stature(self, unit: UnitState) -> Stature:
        return Stature()

    def starts_as(self, unit: Unit) -> tuple[Status, ...]:
        """The statuses that the rules give it as a battle begins."""
        return ()

    def carries(self, unit: Unit) -> bool:
        """Whether other units can begin a battle aboard it."""
        return False

    def meter(self, side: str, state: BattleState) -> Meter | None:
        return None

    def words(self, unit: UnitState, state: BattleState) -> list[str]:
        return [mark.words for mark in self.marks(unit, state)]

    def marks(self, unit: UnitState, state: BattleState) -> list[Mark]:
        """All that the GM should know of a unit at a glance."""
        if not unit.standing:
            return [Mark("Wiped out")]
        if FLED in unit.statuses:
            return [state.mark(FLED)]
        return [mark for mark in self._marks(unit, state) if mark.words]

    def _marks(self, unit: UnitState, state: BattleState) -> Iterator[Mark]:
        yield from map(state.mark, unit.statuses)
        for link in dict.fromkeys(link for link, _ in unit.links):
            if others := state.linked(unit, link):
                yield state.mark(link, f"{state.label(link)} {', '.join(other.name for other in others)}")
        for deed in (each for each in unit.deeds if unit.did(each, state.moment)):
            is_whole = unit.has_finished(deed, state.moment)
            yield state.mark(deed) if is_whole else state.mark(deed, f"Partly {state.label(deed).lower()}")
        if lost := unit.losses_during(state.moment):
            yield Mark(f"Lost {lost} this turn")
        if wounds := sum(map(unit.wounds_on, unit.standing)):
            yield Mark(counted(wounds, "wound"), "wound")
        for status, models in unit.models_with.items():
            if unit.did(status, state.moment):
                continue
            label = state.label(status)
            yield state.mark(status, label if len(unit.standing) == 1 else f"{len(models)} × {label.lower()}")
        readings = Counter(gauge.words for model in unit.standing for gauge in self.gauges(unit, model) if gauge.words)
        yield from (Mark(words if count == 1 else f"{count} × {words}") for words, count in readings.items())


def _is_known(event: Event, state: BattleState) -> bool:
    """Such an event would only clutter the log, or cut short what was to last."""
    match event:
        case StatusSet(on=False):
            return event.status not in state.units[event.unit].statuses
        case StatusSet():
            is_for_good = Holder(event.unit, "", event.status) not in state.durations
            return event.status in state.units[event.unit].statuses and is_for_good
        case Acted():
            unit = state.units[event.unit]
            is_same_part = unit.yet_to(event.deed, state.moment) == event.waiting
            undoes_a_later_one = not event.on and unit.deeds.get(event.deed, state.moment) > state.moment
            return unit.did(event.deed, state.moment) == event.on and is_same_part and not undoes_a_later_one
        case Linked():
            return ((event.link, event.other) in state.units[event.unit].links) == event.on
    return False
