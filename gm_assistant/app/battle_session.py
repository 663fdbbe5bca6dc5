"""One battle of the library, in play. The engine says what an action comes to, and this stores it as one undo step."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.events import Corrected, Event, Rewrite, Rolled, RulesChanged, WentBack
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.log_lines import LogLine
from gm_assistant.battle.public_view import PublicView, public_view
from gm_assistant.battle.reminders import Agenda
from gm_assistant.battle.report import Report, report
from gm_assistant.battle.side_map import SideMap, side_map
from gm_assistant.battle.state import BattleState
from gm_assistant.dice.source import Dice, SeededDice, TypedDice
from gm_assistant.engine.actions import BattleAction, Declare, Restore
from gm_assistant.engine.corrections import corrections, revival
from gm_assistant.engine.mending import Correction, mend, sequels
from gm_assistant.engine.play import Played, play, play_all
from gm_assistant.engine.position import Position
from gm_assistant.forces.roster import new_id
from gm_assistant.forces.updates import updated
from gm_assistant.handouts.battle_map import MapSheet, map_sheet
from gm_assistant.plugin.game import Game
from gm_assistant.scenarios.briefing import Section, briefing
from gm_assistant.scenarios.scenario import Scenario

OPEN_ROLLS, MOST_FORESEEN = 4, 8


class Prospect(NamedTuple):
    """Events that have yet to be stored, and where they lead."""

    label: str
    events: list[Event]
    history: BattleHistory
    position: Position


class BattleSession:
    """It always shows the battle as the library has it now."""

    def __init__(self, transactions: Transactions, registry: GameRegistry, battle_id: str) -> None:
        self.id = battle_id
        self._transactions = transactions
        self._registry = registry
        self._positions = deque[Position](maxlen=2)
        """The latest, and the one that Undo would return to."""
        self._foreseen = deque[tuple[BattleHistory, BattleAction, Prospect]](maxlen=MOST_FORESEEN)
        """Each after the history that it would follow."""
        self._mending = ""
        """Names the last correction, so that the answer to its question joins its undo step."""

    @property
    def position(self) -> Position:
        """The same one until something happens, so that every panel shares what it has worked out."""
        state = self.state
        for each in self._positions:
            if each.state is state:
                return each
        self._positions.appendleft(self._position_at(state))
        return self._positions[0]

    @property
    def history(self) -> BattleHistory:
        return self._registry.history(self.id)

    @property
    def state(self) -> BattleState:
        return self.history.state

    @property
    def log(self) -> list[LogLine]:
        """Without the lines that have been taken back."""
        return [line for line in self.history.lines if line.counts]

    @property
    def followed(self) -> tuple[Rewrite, ...]:
        """What followed from a mistake, until the GM says whether to take it back too."""
        return self.history.timeline.followed

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def agenda(self) -> Agenda:
        return self.position.agenda

    @property
    def scenario(self) -> Scenario | None:
        """The one that it was started from, as it is now, unless that has been deleted."""
        return self._transactions.get(Scenario, self.state.battle.scenario)

    def search_brief(self, search: str) -> list[Section]:
        return [each for each in briefing(self.state.battle, self.scenario) if each.matches(search)]

    def public_view(self) -> PublicView:
        rolls = (roll for line in reversed(self.history.lines) for roll in reversed(line.public))
        return public_view(self.state, islice(rolls, OPEN_ROLLS), self.game.seen_as)

    def map_for(self, reader: str) -> SideMap:
        known = side_map(reader, self.state, self.game.seen_as, self.game.has_facing)
        return known.with_picture(self._transactions.library.photo)

    def map_sheet(self, reader: str) -> MapSheet:
        return map_sheet(reader, self.map_for(reader), self.state)

    def report(self) -> Report:
        return report(self.state, self.log, self.game.name)

    def do(self, action: BattleAction, dice: Dice | None = None) -> None:
        if isinstance(action, Restore):
            self.correct(revival(action.model, self.history, self.game))
        elif prospect := self._as_foreseen(action):
            self._enter(prospect)
        else:
            self._store(play(action, self.position, dice or SeededDice()))

    def foresee(self, action: BattleAction) -> Position:
        """Where an action that rolls no dice would lead. To do it next is then only to store it."""
        if (prospect := self._as_foreseen(action)) is None:
            prospect = self._prospect(play(action, self.position, TypedDice(())))
            self._foreseen.append((self.history, action, prospect))
        return prospect.position

    def do_all(self, label: str, actions: Iterable[BattleAction], dice: Dice | None = None) -> None:
        self._store(play_all(label, actions, self.position, dice or SeededDice()))

    def corrections(self, line: LogLine) -> list[Correction]:
        return list(corrections(line, self.history, self.game))

    def correct(self, correction: Correction) -> None:
        self._mending = new_id()
        self._store(mend(correction, self.history, self.game, SeededDice()), self._mending)

    def take_back_what_followed(self) -> None:
        self._store(mend(sequels(self.history, self.game), self.history, self.game, SeededDice()), self._mending)

    def keep_what_followed(self) -> None:
        self._mark("keeping what followed", Corrected(), self._mending)

    def go_to(self, step: int) -> None:
        """Back to just after a step, or forward again to one."""
        label = "going back" if step < self.history.last_step else "going forward"
        self._mark(label, WentBack(step))

    def record(self, label: str, *events: Event) -> None:
        self.do(Declare(label, events))

    def log_roll(self, roll: Rolled) -> None:
        self.record("secret roll" if roll.secret else "roll", roll)

    def has_old_rules(self) -> bool:
        battle = self.state.battle
        return battle.house != self._registry.house_rules(battle.system)

    def update_rules(self) -> None:
        """Takes up the house rules as they are now, in its armies' gear too."""
        state = self.state
        house = self._registry.house_rules(state.battle.system)
        rules = self._registry.game(house.system, house.under(state.battle.overrides)).rules
        edits = (state.edit_of(side, updated(state.roster(side), rules)) for side in state.battle.sides)
        self.record("update to the rules", RulesChanged(house), *(edit for edit in edits if edit.amendments))

    def _store(self, played: Played, part_of: str = "") -> None:
        self._enter(self._prospect(played), part_of)

    def _mark(self, label: str, event: Corrected | WentBack, part_of: str = "") -> None:
        self._transactions.record(label, self.id, [event], self.history.followed_by([event]), part_of)

    def _enter(self, prospect: Prospect, part_of: str = "") -> None:
        if prospect.events:
            self._positions.appendleft(prospect.position)
            self._transactions.record(prospect.label, self.id, prospect.events, prospect.history, part_of)

    def _prospect(self, played: Played) -> Prospect:
        history = self.history.followed_by(played.events)
        position = self._position_at(history.state)
        if played.events and played.position.state == history.state:
            position = position.owing_as(played.position)
        return Prospect(played.label, played.events, history, position)

    def _as_foreseen(self, action: BattleAction) -> Prospect | None:
        now = self.history
        return next((prospect for then, each, prospect in self._foreseen if then is now and each == action), None)

    def _position_at(self, state: BattleState) -> Position:
        return Position(self._registry.game(state.battle.system, state.rules.house), state)
