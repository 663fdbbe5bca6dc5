"""One battle of the library, in play. The engine says what an action comes to, and this stores it as one undo step."""

from itertools import islice

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.events import Event, Rolled, RulesChanged
from gm_assistant.battle.history import LogLine
from gm_assistant.battle.public_view import PublicView, public_view
from gm_assistant.battle.reminders import Agenda
from gm_assistant.battle.report import Report, report
from gm_assistant.battle.state import BattleState
from gm_assistant.dice.source import Dice, SeededDice
from gm_assistant.engine.actions import BattleAction, Declare, take
from gm_assistant.engine.position import Position
from gm_assistant.forces.updates import updated
from gm_assistant.plugin.game import Game
from gm_assistant.scenarios.briefing import Section, briefing
from gm_assistant.scenarios.scenario import Scenario

OPEN_ROLLS = 4


class BattleSession:
    """It always shows the battle as the library has it now."""

    def __init__(self, transactions: Transactions, registry: GameRegistry, battle_id: str) -> None:
        self.id = battle_id
        self._transactions = transactions
        self._registry = registry
        self._position: Position | None = None

    @property
    def position(self) -> Position:
        """The same one until something happens, so that every panel shares what it has worked out."""
        state = self.state
        if self._position is None or self._position.state is not state:
            self._position = Position(self._registry.game(state.battle.system, state.rules.house), state)
        return self._position

    @property
    def state(self) -> BattleState:
        return self._registry.history(self.id).state

    @property
    def log(self) -> list[LogLine]:
        return self._registry.history(self.id).lines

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
        rolls = (line.public for line in reversed(self.log) if line.public)
        return public_view(self.state, islice(rolls, OPEN_ROLLS), self.game.seen_as)

    def report(self) -> Report:
        return report(self.state, self.log, self.game.name)

    def do(self, action: BattleAction, dice: Dice | None = None) -> None:
        label, events = take(action, self.position, dice or SeededDice())
        if events:
            self._transactions.record(label, self.id, self._registry.history(self.id), events)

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
