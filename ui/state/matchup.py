"""Who can be put in the calculator, and who is in it now."""

from contextlib import suppress
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.app.rosters import Force
from gm_assistant.battle.units import UnitState, told_apart
from gm_assistant.errors import UserError
from gm_assistant.forces.building import model_from
from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin.calculation import Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import Status
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.scenario import SIDE_COLOURS
from ui.state.workspace import STAND_INS, Workspace


class Matchup:
    """In Play the units are the battle's, and in Prep the scenario's. Two stand-ins take any profile in either."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, place = workspace, workspace.place
        self.session = workspace.session_in_play
        self.game: Game = self.session.game if self.session else workspace.game
        self.colours = dict(zip(STAND_INS, SIDE_COLOURS[2:], strict=False))
        self.sides = {key: key.capitalize() for key in STAND_INS}
        """Their names by id."""
        self.forces = self._in_battle(self.session) if self.session else self._in_scenario()
        self.units = self.forces | {key: self._stand_in_unit(key) for key in STAND_INS}

        moment = self.session.state.moment if self.session else None
        cause = self.game.manifest.phase(moment.phase).cause if moment else ""
        self.procedure: Procedure = min(
            self.game.procedures(), key=lambda each: (each.name != place.procedure, each.cause != cause)
        )
        # Until the GM picks, the side that is playing attacks, with its biggest unit.
        acting = moment.side if moment else next((unit.side for unit in self.forces.values()), "")
        likeliest = sorted(
            self.units.values(),
            key=lambda unit: (
                unit.id in STAND_INS,
                unit.side != acting,
                not unit.is_fit(self.game.rules),
                -unit.unit.size,
            ),
        )
        self.attacker = self.units.get(place.attacker, likeliest[0])
        enemy = next(unit for unit in likeliest if unit.side != self.attacker.side)
        self.target = self.units.get(place.target, enemy)
        is_chosen = place.attacker in self.units and self.target is not self.attacker
        if self.target.side == self.attacker.side and not is_chosen:
            self.target = enemy
        self.subject = self.units.get(place.subject, self.target)

    @property
    def pair(self) -> tuple[UnitState, UnitState]:
        return self.attacker, self.target

    @property
    def roles(self) -> dict[str, str]:
        """By unit."""
        units = self.pair if len(self.procedure.roles) > 1 else (self.subject,)
        return {unit.id: role for unit, role in zip(units, self.procedure.roles, strict=True)}

    @property
    def scene(self) -> Scene:
        first, second = self.pair if len(self.procedure.roles) > 1 else (self.subject, self.subject)
        return Scene(first, second, self.session.state if self.session else None)

    def title(self, unit: UnitState) -> str:
        return f"Any profile: {unit.name}" if unit.id in STAND_INS else unit.name

    def pick(self, unit: UnitState) -> None:
        """A friend of the attacker takes its place, and any other unit becomes the target."""
        acting = self.session.state.moment.side if self.session else ""
        is_friend = unit.side == (acting if self.attacker.id in STAND_INS else self.attacker.side)
        if is_friend:
            attacker, target = unit, self.target
        elif self._awaits_an_attacker():
            attacker, target = unit, self.attacker
        else:
            attacker, target = self.attacker, unit
        force = Force(self._workspace.place.battle, unit.side)
        self._workspace.go(force=force, selected=unit.id, subject=unit.id, attacker=attacker.id, target=target.id)

    def _awaits_an_attacker(self) -> bool:
        """Where the sides alternate within a phase, the next unit picked after one has acted may be of either."""
        now = self.session.state.moment if self.session else None
        return bool(now and not now.side and self.attacker.did(Status(self.game.manifest.phase(now.phase).deed), now))

    def stand_in(self, key: str) -> Model:
        return _stand_in(key, self._workspace.app.library.setting(f"{key} {self.game.id}"), self.game)

    def set_stand_in(self, key: str, model: Model) -> None:
        self._workspace.remember_json(f"{key} {self.game.id}", model)
        self._workspace.announce()

    def _stand_in_unit(self, key: str) -> UnitState:
        model = self.stand_in(key)
        return UnitState(key, in_single_rows(Unit(key, f"{model.title} {key[-1]}", (model,)), numbered=True))

    def _in_battle(self, session: BattleSession) -> dict[str, UnitState]:
        self.colours |= {army.id: army.colour for army in session.state.battle.armies}
        self.sides |= session.state.battle.side_names
        return session.state.units

    def _in_scenario(self) -> dict[str, UnitState]:
        scenario = self._workspace.scenario
        if scenario is None or scenario.system != self.game.id:
            return {}
        scenarios = self._workspace.app.scenarios
        self.game, self.sides = scenarios.game(scenario), self.sides | scenario.side_names
        self.colours |= {side.id: side.colour for side in scenario.sides}
        units = on_paper(scenario, scenarios.forces(scenario, is_strict=False))
        return told_apart({unit.id: unit for unit in units}, self.sides)


@lru_cache(maxsize=8)
def _stand_in(key: str, stored: str, game: Game) -> Model:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(stored, type=Model)
    member = game.manifest.stand_ins[STAND_INS.index(key)]
    # A damaged pack is reported in the Rules panel, and must not stop a battle that has its own copies.
    with suppress(UserError):
        return replace(model_from(member, game.rules), id=key)
    return Model(key, Entry("", member.profile))


def matchup_of(workspace: Workspace) -> Matchup:
    """Worked out once for each change, however many panels ask."""
    return workspace.derived(Matchup)
