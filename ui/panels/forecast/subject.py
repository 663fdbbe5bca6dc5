"""What there is to forecast: the battle in Play, and the scenario in Prep."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.app.forecasts import casting_of
from gm_assistant.forecast.casting import tactics_in
from gm_assistant.forecast.request import MOST_TURNS, USUAL_TURNS, Request
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.scenarios.battle_setup import fielded
from gm_assistant.scenarios.editing import with_posting, with_side
from gm_assistant.scenarios.scenario import Scenario
from ui.state.workspace import Workspace

NO_FORCES = "Give each side some units, and this plays the battle to see who wins."
TURNS_TO_COME = 2
"""A battle with no stated end is played for at least so many more."""


class Orders(NamedTuple):
    """The tactic that the GM has given a side or a unit, if any."""

    id: str
    name: str
    tactic: Tactic | None
    units: tuple["Orders", ...] = ()


class Subject(ABC):
    """It lasts until the next change."""

    id: str
    basis: object
    """All that a forecast of it depends on."""
    turns: int
    first_turn = 1
    sides: list[Orders]
    obstacle = ""
    """Why it cannot be forecast, if it cannot."""

    @abstractmethod
    def request_maker(self) -> Callable[[], Request]:
        """What it gives may be called on any thread."""

    @abstractmethod
    def order(self, side: str, unit: str, tactic: Tactic | None) -> None:
        """With no unit, for the whole side."""

    @abstractmethod
    def set_turns(self, turns: int) -> None: ...

    @abstractmethod
    def unit_ids(self, request: Request) -> dict[str, tuple[str, str]]:
        """For each unit of a request that was made of this, its side and its id here."""


class ScenarioSubject(Subject):
    """Its tactics and its turn limit are kept with the scenario."""

    def __init__(self, workspace: Workspace, scenario: Scenario) -> None:
        self._workspace, self.id, self.scenario = workspace, workspace.place.scenario, scenario
        self.basis = self.casting = casting_of(workspace.app, scenario)
        self.turns, forces = scenario.forecast_turns or USUAL_TURNS, self.casting.forces
        self.sides = []
        for side in scenario.sides:
            units = (each for each in fielded(scenario, side, forces) if each.models)
            orders = (Orders(each.id, each.name, _tactic(side.posting(each.id).tactic)) for each in units)
            self.sides.append(Orders(side.id, side.name, _tactic(side.tactic), tuple(orders)))
        if len(self.sides) < 2 or not all(side.units for side in self.sides):
            self.obstacle = NO_FORCES
        elif any(len(self.casting.rosters[side.id]) < len(side.rosters) for side in scenario.sides):
            self.obstacle = "One of the rosters has been deleted. Choose another under Forces."

    def request_maker(self) -> Callable[[], Request]:
        return partial(self.casting.request, self._workspace.app.scenarios.game(self.scenario))

    def order(self, side: str, unit: str, tactic: Tactic | None) -> None:
        def ordered(was: Scenario) -> Scenario:
            name = tactic.value if tactic else ""
            return with_posting(was, side, unit, tactic=name) if unit else with_side(was, side, tactic=name)

        self._workspace.edit_scenario("change of tactics", ordered)

    def set_turns(self, turns: int) -> None:
        self._workspace.edit_scenario(
            "the forecast's last turn", lambda was: replace(was, forecast_turns=turns), "turns"
        )

    def unit_ids(self, request: Request) -> dict[str, tuple[str, str]]:
        armies = request.battle.armies
        return {unit.id: (army.id, key) for army in armies for unit, key in zip(army.units, army.drawn, strict=True)}


class _Chosen(Struct, frozen=True):
    tactics: dict[str, Tactic | None] = {}
    turns: int = 0


class BattleSubject(Subject):
    """It starts from its scenario's tactics. Changes to them are a setting, so that Undo stays with the battle."""

    def __init__(self, workspace: Workspace, session: BattleSession) -> None:
        self._workspace, self._session, self.id = workspace, session, session.id
        self._setting, state, scenario = f"forecast of {session.id}", session.state, session.scenario
        self._chosen = workspace.recall(self._setting, _Chosen) or _Chosen()
        given = {**(tactics_in(state.battle, scenario) if scenario else {}), **self._chosen.tactics}
        self._tactics = {key: tactic for key, tactic in given.items() if tactic}
        self.first_turn = min(max(state.moment.turn, 1), MOST_TURNS)
        stated = self._chosen.turns or (scenario.forecast_turns if scenario else 0)
        self.turns = min(max(stated or max(USUAL_TURNS, self.first_turn + TURNS_TO_COME), self.first_turn), MOST_TURNS)
        self._events = session.history.timeline.stored
        self.basis = self._events, self._tactics, self.turns
        self.sides = []
        for army in state.battle.armies:
            units = (
                Orders(each.id, each.name, given.get(each.id)) for each in state.units_of(army.id) if each.is_in_play
            )
            self.sides.append(Orders(army.id, army.name, given.get(army.id), tuple(units)))

    def request_maker(self) -> Callable[[], Request]:
        game, battle = self._session.game, self._session.history.checkpoints[0].state.battle
        return lambda: replace(Request.of(game, battle), events=self._events, tactics=self._tactics, turns=self.turns)

    def order(self, side: str, unit: str, tactic: Tactic | None) -> None:
        self._keep(replace(self._chosen, tactics=self._chosen.tactics | {unit or side: tactic}))

    def set_turns(self, turns: int) -> None:
        self._keep(replace(self._chosen, turns=turns))

    def unit_ids(self, request: Request) -> dict[str, tuple[str, str]]:
        return {unit.id: (side.id, unit.id) for side in self.sides for unit in side.units}

    def _keep(self, chosen: _Chosen) -> None:
        self._workspace.remember_json(self._setting, chosen)
        self._workspace.announce()


def subject_of(workspace: Workspace) -> Subject | None:
    return workspace.derived(_subject)


def subject_id(workspace: Workspace) -> str:
    """Cheap enough to ask at every change."""
    if session := workspace.session_in_play:
        return session.id
    return workspace.place.scenario if workspace.scenario else ""


def _subject(workspace: Workspace) -> Subject | None:
    if session := workspace.session_in_play:
        return BattleSubject(workspace, session)
    return ScenarioSubject(workspace, scenario) if (scenario := workspace.scenario) else None


def _tactic(name: str) -> Tactic | None:
    return Tactic(name) if name else None
