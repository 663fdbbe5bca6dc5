"""What shows beside the map while no scenery is chosen: the unit in hand, and the tray."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.known_tokens import Token
from gm_assistant.engine.moves import Deploy, StillThere, waiting_to_deploy
from gm_assistant.remembering import by_identity
from ui.panels.map.board import Board
from ui.panels.map.canvas import TURN
from ui.panels.map.move_words import whereabouts
from ui.panels.map.tray import Listed, Tray
from ui.widgets.basics import (
    STRETCH,
    Elided,
    Menu,
    Stretched,
    button,
    column,
    frame,
    label,
    menu_button,
    rename,
    row,
    set_look,
    toggle,
)
from ui.widgets.flow import Flow
from ui.widgets.recycler import Chip, Recycler, Showing

WORDS_HEIGHT = 48


class Commands(NamedTuple):
    """What the buttons do."""

    pick: Callable[[str], object]
    carry: Callable[[bool], object]
    turn: Callable[[float], object]
    confirm: Callable[[], object]
    lift: Callable[[], object]
    show_sight: Callable[[bool], object]
    do: Callable[[Deploy | StillThere], object]
    wound: Callable[[], object]
    orders: Menu


class TokenDetails(QWidget):
    """Its parts keep their heights, so that the tray stays still between the two ends of a click."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands, self._offers = commands, dict[str, Deploy | StillThere]()
        self._name, self._words = Elided(look="strong"), label(wrap=True)
        self._words.setFixedHeight(WORDS_HEIGHT)
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._carry = toggle("Move", False, commands.carry, look="")
        self._turns = [
            button("↺", partial(commands.turn, -TURN), name="Turn it left"),
            button("↻", partial(commands.turn, TURN), name="Turn it right"),
        ]
        self._confirm, self._lift = button("Still there", commands.confirm), button("Lift", commands.lift)
        self._sight = toggle("Sight", False, commands.show_sight, look="")
        self._sight.setAccessibleName("What can this unit see?")
        buttons = self._confirm, self._carry, *self._turns, self._sight, self._lift
        heading = frame(row(Stretched(self._name), *buttons, spacing=4))
        heading.setFixedHeight(32)
        casualty = button("−1", commands.wound, name="Casualty on the map")
        more = menu_button("Statuses and named victims on the map", commands.orders, "Status", "")
        self._records = frame(row(casualty, more, spacing=4))
        words = row(Stretched(self._words), self._records)
        self._for_sides, self._tray = Recycler(Flow()), Tray(commands.pick)
        self.setLayout(column(heading, words, Stretched(self._tray, 100), self._for_sides, STRETCH, spacing=3))

    def show_units(self, board: Board, chosen: Token | None, is_carried: bool, shows_sight: bool) -> None:
        listed, self._offers = _contents(board)
        self._tray.show_units(listed, chosen.id if chosen else "")
        self._for_sides.present(Showing(Chip, (self._take_offer, ""), (title,)) for title in self._offers)
        is_placed = bool(chosen and chosen.spot)
        self._name.setText(chosen.name if chosen else "Units")
        rename(self._carry, "Move" if is_placed else "Place")
        self._carry.setVisible(bool(chosen and board.can_place(chosen.id)))
        self._carry.setChecked(is_carried)
        self._confirm.setVisible(bool(chosen and chosen.is_stale))
        for each in self._turns:
            each.setVisible(bool(chosen and chosen.is_vehicle and is_placed))
        self._sight.setVisible(is_placed)
        self._sight.setChecked(shows_sight)
        self._lift.setVisible(is_placed)

    def offer_records(self, on: bool) -> None:
        """The buttons for a casualty and a status. They give their room to the words of a move."""
        self._records.setVisible(on)

    def say(self, words: str, is_warning: bool = False) -> None:
        self._words.setText(words)
        set_look(self._words, "objection" if is_warning else "muted")

    def _take_offer(self, title: str) -> None:
        self._commands.do(self._offers[title])


@by_identity(1)
def _contents(board: Board) -> tuple[list[Listed], dict[str, Deploy | StillThere]]:
    """The tray and the offers beneath it, which a pick leaves as they are."""
    first = {unit for side in board.battle.sides for unit in waiting_to_deploy(side, board.state)}
    in_order = sorted(board.tokens.values(), key=lambda each: each.id not in first)
    return [Listed(each, whereabouts(each, board)) for each in in_order], dict(_offers(board))


def _offers(board: Board) -> Iterator[tuple[str, Deploy | StillThere]]:
    """What can be done for a whole side at once."""
    for side, name in board.battle.side_names.items():
        if waiting_to_deploy(side, board.state):
            yield f"Deploy {name}", Deploy(side)
        own = (board.tokens.get(unit.id) for unit in board.state.units_of(side))
        if len(stale := tuple(each.id for each in own if each and each.spot and each.is_stale)) > 1:
            yield f"{name}: all still there", StillThere(stale)
