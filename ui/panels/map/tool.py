"""What every tool of the map is. To add one, subclass `Tool` and list it in `TOOLS`, in panel.py."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.battlefield import Point
from ui.panels.map.board import Board, board_of
from ui.state.workspace import Workspace
from ui.widgets.basics import MenuItem

if TYPE_CHECKING:
    from ui.panels.map.canvas import MapCanvas


class Tool:
    """One thing that the GM can do on the map. Points are in inches.

    The canvas offers a press to each tool in turn. The one that takes it gets the click or the drag that follows.
    """

    is_usual = False
    """Whether its details show while no tool is in hand."""

    def __init__(self, canvas: "MapCanvas", workspace: Workspace) -> None:
        self.canvas, self.workspace = canvas, workspace
        self.buttons: list[QWidget] = []
        """For the row above the map."""
        self.details: QWidget | None = None
        """Shown beside the map while this is the tool in hand."""
        self.stand_in: QWidget | None = None
        """Shown in place of the map while this is the tool in hand."""
        self.build()

    @property
    def board(self) -> Board:
        board = board_of(self.workspace)
        assert board, "the map shows only while a battle or a scenario is open"
        return board

    @property
    def is_in_hand(self) -> bool:
        return self.canvas.in_hand is self

    def build(self) -> None:
        """Makes its widgets."""

    def refresh(self) -> None:
        """After every change. Whatever stays on the map is given to `canvas.show_overlay` here."""

    def additions(self) -> Iterable[MenuItem]:
        """For the Add menu."""
        return ()

    def press(self, at: Point) -> bool:
        """Says whether it takes the press."""
        return False

    def receive(self, unit_id: str) -> bool:
        """A unit is dragged in from a list. Says whether it takes that drag."""
        return False

    def click(self, at: Point) -> None:
        """The press ended where it began."""

    def drag(self, at: Point) -> None:
        """The pointer has moved since the press."""

    def drop(self, at: Point) -> None:
        """The drag has ended."""

    def abandon(self) -> None:
        """The drag has left the map."""

    def hover(self, at: Point) -> None:
        """The pointer moves with no button down, while this is in hand."""

    def key(self, key: Qt.Key, is_shifted: bool) -> bool:
        """While this is in hand. Says whether it took the key."""
        return False

    def put_down(self) -> None:
        """Another tool is taken up, or Escape is pressed."""

    def paint_under(self, painter: QPainter) -> None:
        """On the scenery, beneath the tokens."""

    def paint(self, painter: QPainter) -> None:
        """Over the tokens."""
