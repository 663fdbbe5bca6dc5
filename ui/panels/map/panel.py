"""Edits the scenario's map in Prep, and the battle's own copy in Play."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout

from ui.panels.map.board import board_of
from ui.panels.map.canvas import ZOOM_STEP, MapCanvas
from ui.panels.map.cloud_tool import CloudTool
from ui.panels.map.hiding_rings import HidingRings
from ui.panels.map.line_of_fire import LineOfFire
from ui.panels.map.photo_tool import CornerTool, PhotoTool
from ui.panels.map.ruler import Ruler
from ui.panels.map.scenery_tool import SceneryTool
from ui.panels.map.side_preview import SidePreview
from ui.panels.map.table_tool import TableTool
from ui.panels.map.template_tool import TemplateTool
from ui.panels.map.token_tool import TokenTool
from ui.panels.map.tool import Tool
from ui.panels.map.waiting_moves import WaitingMoves
from ui.panels.panel import NO_SCENARIO, Panel
from ui.services.phones import phones_of
from ui.state.matchup import Matchup, matchup_of
from ui.widgets.basics import STRETCH, MenuItem, Stretched, button, column, frame, menu_button, scrolling, toggle
from ui.widgets.flow import Flow

TOOLS: tuple[type[Tool], ...] = (
    Ruler,
    TemplateTool,
    TokenTool,
    LineOfFire,
    CloudTool,
    HidingRings,
    WaitingMoves,
    SceneryTool,
    SidePreview,
    PhotoTool,
    CornerTool,
    TableTool,
)
"""In the order that they are offered a press."""
SIDE_WIDTH, FOOT_HEIGHT, WIDE = 400, 230, 900


class MapPanel(Panel):
    """The map and its tools. The details of the tool in hand are beside it, or beneath where it is narrow."""

    def build(self) -> QLayout:
        canvas = self.canvas = MapCanvas()
        canvas.tools = [tool(canvas, self.workspace) for tool in TOOLS]
        canvas.tool_changed.connect(self.redraw)
        phones_of(self.workspace).changed.connect(self._show_requests)
        self._subject = ""
        tools = (
            menu_button("Add to the map", self._additions, "Add", "add"),
            *(each for tool in canvas.tools for each in tool.buttons),
            toggle("Grid", True, self._show_grid),
            button("−", partial(canvas.zoom_by, 1 / ZOOM_STEP), "step", name="Zoom out"),
            button("+", partial(canvas.zoom_by, ZOOM_STEP), "step", name="Zoom in"),
            button("Fit", canvas.fit, name="Fit the table"),
        )
        details = (Stretched(tool.details, int(tool.is_usual)) for tool in canvas.tools if tool.details)
        self._beside = scrolling(column(*details, STRETCH))
        stand_ins = (Stretched(tool.stand_in) for tool in canvas.tools if tool.stand_in)
        self._body = column(Stretched(canvas), *stand_ins, self._beside)
        return column(frame(Flow(tools, gap=4)), Stretched(self._body))

    def refresh(self) -> str | None:
        if (board := board_of(self.workspace)) is None:
            return NO_SCENARIO
        canvas, subject = self.canvas, board.session.id if board.session else self.workspace.place.scenario
        canvas.show_map(
            board.battlefield, board.battle.side_names, {each.id: each.colour for each in board.battle.armies}
        )
        photo = board.battlefield.photo
        canvas.show_picture(self.app.library.photo(photo.id) if photo else b"")
        canvas.show_tokens(each for each in board.every_token if each.spot)
        if subject != self._subject:
            self._subject = subject
            canvas.fit()
            canvas.take_up(None)
        for tool in canvas.tools:
            tool.refresh()
        for tool in canvas.tools:
            if tool.details:
                tool.details.setVisible(tool.is_in_hand or (tool.is_usual and canvas.in_hand is None))
            if tool.stand_in:
                tool.stand_in.setVisible(tool.is_in_hand)
        canvas.setVisible(not (canvas.in_hand and canvas.in_hand.stand_in))
        return None

    def foresee(self) -> Iterator[Matchup]:
        return matchup_of(self.workspace).after_each_pick()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The details have a fixed size, so that the map never shifts under the GM's hand."""
        super().resizeEvent(event)
        is_wide = self.width() >= WIDE
        self._body.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        self._beside.setMinimumSize(
            SIDE_WIDTH if is_wide else 0, 0 if is_wide else min(FOOT_HEIGHT, self.height() * 2 // 5)
        )
        self._beside.setMaximumSize(
            SIDE_WIDTH if is_wide else self.width(), self.height() if is_wide else self._beside.minimumHeight()
        )

    def _show_requests(self) -> None:
        """A request is no change to the battle, so it brings no redraw."""
        next(tool for tool in self.canvas.tools if isinstance(tool, WaitingMoves)).refresh()

    def _show_grid(self, on: bool) -> None:
        self.canvas.has_grid = on
        self.canvas.update()

    def _additions(self) -> Iterator[MenuItem]:
        return (item for tool in self.canvas.tools for item in tool.additions())
