"""The units of a melee, and the ways to add one to it or take one out."""

from collections.abc import Iterator
from functools import partial

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.melees import melee_of
from gm_assistant.battle.units import UnitState
from gm_assistant.engine.melee_actions import EnterMelee, LeaveMelee
from ui.state.matchup import Matchup, matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import SEPARATOR, Label, MenuItem, set_look
from ui.widgets.flow import Flow
from ui.widgets.recycler import Chip, Recycler, Showing


class MeleeBar(Recycler):
    """Each side's units in a melee of more than two. A click brings one into the fight that is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(Flow())
        self._workspace = workspace
        self._members: dict[str, UnitState] = {}

    def show_melee(self, matchup: Matchup) -> None:
        members = _members(matchup)
        self._members = {f"Fight with {unit.name}": unit for unit in members}
        self.present(self._parts(matchup) if len(members) > 2 else ())

    def _parts(self, matchup: Matchup) -> Iterator[Showing]:
        shown, side = [unit.id for unit in matchup.pair], matchup.attacker.side
        yield Showing(Caption, (), ("MELEE",))
        for name, unit in self._members.items():
            if unit.side != side:
                side = unit.side
                yield Showing(Caption, (), ("AGAINST",))
            yield Showing(Chip, (self._pick,), (name, unit.id in shown, unit.name))

    def _pick(self, name: str) -> None:
        matchup_of(self._workspace).pick(self._members[name])


class Caption(Label):
    """A word between chips."""

    def __init__(self) -> None:
        super().__init__()
        set_look(self, "section")
        self.setMinimumHeight(28)

    def present(self, text: str) -> None:
        self.setText(text)


def melee_menu(workspace: Workspace) -> Iterator[MenuItem]:
    matchup = matchup_of(workspace)
    if session := matchup.session:
        members = {unit.id: unit for unit in _members(matchup)}
        for unit in session.state.units.values():
            if unit.is_on_table and unit.id not in members:
                yield f"Add {unit.name}", partial(_add, unit, matchup, session)
        yield SEPARATOR
        for unit in members.values():
            yield f"Take out {unit.name}", partial(_take_out, unit, matchup, session)


def _members(matchup: Matchup) -> list[UnitState]:
    """The attacker's side first."""
    if not (matchup.session and matchup.is_melee):
        return []
    members = {each.id: each for unit in matchup.pair for each in melee_of(unit, matchup.session.state)}
    return sorted(members.values(), key=lambda unit: (unit.side != matchup.attacker.side, unit.side))


def _add(unit: UnitState, matchup: Matchup, session: BattleSession) -> None:
    with matchup.changing():
        session.do(EnterMelee(unit.id, matchup.attacker.id, matchup.target.id))


def _take_out(unit: UnitState, matchup: Matchup, session: BattleSession) -> None:
    with matchup.changing():
        session.do(LeaveMelee(unit.id))
        if unit in matchup.pair:
            matchup.let_go()
