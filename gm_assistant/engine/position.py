"""A battle at one moment, together with the game that gives it meaning."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from gm_assistant.battle import features, timers
from gm_assistant.battle.events import Event, PassedOver, PhaseBegan
from gm_assistant.battle.reminders import Agenda, Reminder
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.tracker import Actor


class Position:
    """It never changes. An action leads to another."""

    def __init__(self, game: Game, state: BattleState) -> None:
        self.game = game if game.rules is state.rules or game.rules == state.rules else type(game)(state.rules)
        self.state = state
        self._visits: dict[Moment, Position] = {}
        self._due_by_unit: dict[str, list[Reminder]] = {}

    @classmethod
    def opening(cls, game: Game, battle: Battle) -> "Position":
        return cls(game, BattleState.opening(battle, game.rules.under(battle.rules)))

    @cached_property
    def agenda(self) -> Agenda:
        """What is owed now, the most urgent first, and what is coming up."""
        return self._in_game_order.by_urgency(self.state)

    @cached_property
    def _in_game_order(self) -> Agenda:
        return self._agenda_with(self.game.tracker.reminders(self.state))

    def _agenda_with(self, of_the_game: Iterable[Reminder]) -> Agenda:
        state, awaited = self.state, timers.awaited(self.state)
        own = (each for each in of_the_game if each.unit not in awaited)
        discovered = self.game.tracker.discoveries(state) if state.placings or state.past_maps else ()
        found = (replace(each, is_from_map=True) for each in discovered)
        return Agenda.of(state, chain(features.reminders(state), found, own, timers.reminders(state)))

    @cached_property
    def lapsed(self) -> list[PassedOver]:
        """Reminders that were passed over and are no longer due, the latest first. They can still be answered."""
        if not self.state.passed_over:
            return []
        state = self.state
        every = (each for each in state.passed_over.values() if each.has_lapsed and each.moment < state.moment)
        present = {"", *(unit.id for unit in state.units.values() if unit.is_in_play)}
        kept = (each for each in every if each.reminder not in self._due and each.unit in present)
        return sorted(kept, key=lambda each: each.moment, reverse=True)

    def reminder(self, key: str) -> Reminder | None:
        """One that is due, or one that has lapsed as its own phase would ask it. None if play has settled it."""
        if key in self._due or not (passed := next((each for each in self.lapsed if each.reminder == key), None)):
            return self._due.get(key)
        return next((each for each in self.visiting(passed.moment).due_of(passed.unit) if each.key == key), None)

    @cached_property
    def _due(self) -> dict[str, Reminder]:
        return {each.key: each for each in self._in_game_order.due}

    def due_of(self, unit_id: str) -> list[Reminder]:
        """That unit's at least, which is far less work than the whole agenda."""
        if unit_id not in self._due_by_unit:
            own = self.game.tracker.reminders_about(self.state.units.get(unit_id), self.state)
            self._due_by_unit[unit_id] = self._agenda_with(own).due
        return self._due_by_unit[unit_id]

    def visiting(self, moment: Moment) -> "Position":
        """The battle as it stands, seen from another phase."""
        if moment not in self._visits:
            self._visits[moment] = self.after([PhaseBegan(moment, is_aside=True)])
        return self._visits[moment]

    @cached_property
    def actors(self) -> list[Actor]:
        """Who may still act in this phase, in order."""
        return self.game.tracker.actors(self.state)

    @property
    def is_over(self) -> bool:
        """Whether no two sides are left to fight. The GM may still play on."""
        return len({unit.side for unit in self.state.units.values() if self.state.is_fighting(unit)}) < 2

    def after(self, events: Iterable[Event]) -> "Position":
        state = self.state
        for event in events:
            state = state.after(event)
        return Position(self.game, state)

    def noting(self, events: Iterable[Event]) -> "Position":
        """After events that bring and settle no reminder, so that the agenda need not be worked out again."""
        return self.after(events).owing_as(self)

    def owing_as(self, other: "Position") -> "Position":
        """With the agenda that another has worked out already."""
        position = Position(self.game, self.state)
        position._in_game_order = other._in_game_order
        return position

    def next_owed(self, before: Moment | None = None) -> Moment | None:
        """The next phase in which something falls due. What is coming up may lapse first, so each is tried."""
        state = self.state
        for moment in sorted({state.schedule.playable(each.when) for each in self.agenda.coming if each.replies}):
            if before and moment >= before:
                break
            if any(each.when > state.moment for each in self.after([PhaseBegan(moment)]).agenda.due):
                return moment
        return None
