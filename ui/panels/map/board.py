"""What the map shows and changes: the battle in Play, and the scenario's set-up in Prep."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from gm_assistant.battle.audience import GM
from gm_assistant.battle.battlefield import Battlefield, MapItem, Photo
from gm_assistant.battle.events import Mapped, PhotoLaid, TokenMoved
from gm_assistant.battle.known_tokens import Token, every_token
from gm_assistant.battle.side_map import SideMap, side_map
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.moves import Deploy, LiftToken, MoveToken, StillThere
from gm_assistant.engine.position import Position
from gm_assistant.remembering import by_identity
from gm_assistant.scenarios.battle_setup import battle_on_paper, with_spots
from ui.state.workspace import Workspace


class Board:
    """In Prep it is the battle as it would begin, so that the map works alike in both. Each change is one undo step."""

    def __init__(self, workspace: Workspace, position: Position) -> None:
        self._workspace, self.session = workspace, workspace.session_in_play
        self.position, self.game, self.state = position, position.game, position.state
        self.battle, self.battlefield = position.state.battle, position.state.battle.battlefield

    @cached_property
    def every_token(self) -> list[Token]:
        """Last-seen markers first, since they lie beneath."""
        every = every_token(GM, self.state, self.game.seen_as, self.game.has_facing)
        return sorted(every, key=lambda each: each.last_seen is None)

    @cached_property
    def tokens(self) -> dict[str, Token]:
        """By unit, on the map or not."""
        return {each.id: each for each in self.every_token if each.last_seen is None}

    def can_place(self, unit_id: str) -> bool:
        """In Play that brings a unit on, or off its vehicle. In Prep it must begin on the table by itself."""
        if unit_id not in self.tokens:
            return False
        unit = self.state.units[unit_id]
        return self.session is not None or (unit.is_on_table and self.state.outermost(unit) is unit)

    def do(self, action: MoveToken | LiftToken | Deploy | StillThere) -> None:
        if self.session:
            self.session.do(action)
            return
        taken = action.taken(self.position, SeededDice())
        spots = {each.unit: each.spot for each in taken.events if isinstance(each, TokenMoved)}
        self._workspace.edit_scenario(taken.label, lambda was: with_spots(was, spots))

    def put(self, item: MapItem) -> None:
        if item == self.battlefield.item(item.id):
            return
        if self.session:
            self.session.record(f"{item.title} on the map", Mapped(self.battlefield.placed(item)))
        else:
            self.lay_out(f"{item.title} on the map", lambda field: field.with_item(item))

    def remove(self, item: MapItem) -> None:
        if self.session:
            self.session.record(f"removal of {item.title}", Mapped(item, is_gone=True))
        else:
            self.lay_out(f"removal of {item.title}", lambda field: field.without(item.id))

    def lay_photo(self, step: str, photo: Photo | None) -> None:
        if self.session:
            self.session.record(step, PhotoLaid(photo))
        else:
            self.lay_out(step, lambda field: replace(field, photo=photo))

    def map_for(self, reader: str) -> SideMap:
        known = side_map(reader, self.state, self.game.seen_as, self.game.has_facing)
        return known.with_picture(self._workspace.app.library.photo)

    def lay_out(self, step: str, change: Callable[[Battlefield], Battlefield]) -> None:
        """Only in Prep."""
        self._workspace.edit_scenario(step, lambda was: replace(was, battlefield=change(was.battlefield)))


def board_of(workspace: Workspace) -> Board | None:
    """None where neither a battle nor a scenario is open."""
    return workspace.derived(_board)


def _board(workspace: Workspace) -> Board | None:
    if session := workspace.session_in_play:
        return _in_play(workspace, session.position)
    if (scenario := workspace.scenario) is None:
        return None
    scenarios = workspace.app.scenarios
    game, house = scenarios.game(scenario), workspace.app.registry.house_rules(scenario.system)
    forces = scenarios.forces(scenario, is_strict=False)
    battle = battle_on_paper(scenario, forces, house, game.manifest, game.tracker.starts_as)
    return Board(workspace, Position.opening(game, battle))


@by_identity(1)
def _in_play(workspace: Workspace, position: Position) -> Board:
    """Picking a unit changes nothing in the battle, so its tokens are kept."""
    return Board(workspace, position)
