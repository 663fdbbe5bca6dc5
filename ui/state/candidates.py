"""Who can be put in the calculator."""

from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState, told_apart
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.forces.building import model_from
from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin.game import Game
from gm_assistant.remembering import by_identity
from gm_assistant.rules.entry import Entry
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.scenario import SIDE_COLOURS
from ui.state.place import STAND_INS
from ui.state.workspace import Workspace


class Candidates:
    """In Play the units are the battle's, and in Prep the scenario's. Two stand-ins take any profile in either."""

    def __init__(self, workspace: Workspace, at: Position | None) -> None:
        self._workspace = workspace
        self.session = workspace.session_in_play
        self.at = at
        self.game: Game = at.game if at else workspace.game
        self.colours = dict(zip(STAND_INS, SIDE_COLOURS[2:], strict=False))
        self.sides = {key: key.capitalize() for key in STAND_INS}
        """Their names by id."""
        self.forces = self._in_battle(at.state) if at else self._in_scenario()
        self.units = self.forces | {key: _unit_of(self.stand_in(key), key) for key in STAND_INS}

    def title(self, unit: UnitState) -> str:
        return f"Any profile: {unit.name}" if unit.id in STAND_INS else unit.name

    def stand_in(self, key: str) -> Model:
        return _stand_in(key, self._workspace.app.library.setting(f"{key} {self.game.id}"), self.game)

    def set_stand_in(self, key: str, model: Model) -> None:
        self._workspace.remember_json(f"{key} {self.game.id}", model)
        self._workspace.announce()

    def _in_battle(self, state: BattleState) -> dict[str, UnitState]:
        self.colours |= {army.id: army.colour for army in state.battle.armies}
        self.sides |= state.battle.side_names
        return state.units

    def _in_scenario(self) -> dict[str, UnitState]:
        scenario = self._workspace.scenario
        if scenario is None or scenario.system != self.game.id:
            return {}
        scenarios = self._workspace.app.scenarios
        self.game, self.sides = scenarios.game(scenario), self.sides | scenario.side_names
        self.colours |= {side.id: side.colour for side in scenario.sides}
        units = on_paper(scenario, scenarios.forces(scenario, is_strict=False))
        return told_apart({unit.id: unit for unit in units}, self.sides)


@by_identity(8)
def _unit_of(model: Model, key: str) -> UnitState:
    return UnitState(key, in_single_rows(Unit(key, f"{model.title} {key[-1]}", (model,)), numbered=True))


@lru_cache(maxsize=8)
def _stand_in(key: str, stored: str, game: Game) -> Model:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(stored, type=Model)
    member = game.manifest.stand_ins[STAND_INS.index(key)]
    # A damaged pack is reported in the Rules panel, and must not stop a battle that has its own copies.
    with suppress(UserError):
        return replace(model_from(member, game.rules), id=key)
    return Model(key, Entry("", member.profile))
