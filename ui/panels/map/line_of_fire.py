"""The line between the two units that are in the calculator."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gm_assistant.battle import tokens
from gm_assistant.scenarios.map_shapes import INK, NEUTRAL, RED, MapShape
from gm_assistant.wording import tenths
from ui.panels.map.tool import Tool
from ui.state.map_reading import reading_of
from ui.widgets.map_painter import paint_tag

TAG_PLACES, TAG_REACH = (0.5, 0.38, 0.62, 0.26, 0.74), 60
"""Shares of the line, the best first; and how many pixels the tag may reach to either side."""


class LineOfFire(Tool):
    """It is solid while there is sight, and dashed where there is none or a position is stale."""

    def build(self) -> None:
        self._line: MapShape | None = None
        self._words = ""

    def refresh(self) -> None:
        earlier, self._line = (self._line, self._words), None
        if reading := reading_of(self.workspace):
            found, placings = reading.found, (tokens.placing_of(each, self.board.state) for each in reading.pair)
            ink = NEUTRAL if found.stale else INK if found.in_sight or reading.is_range_only else RED
            ends = [each.spot.point for each in placings if each]
            self._line = MapShape(ends, ink, weight=1.6, is_dashed=ink != INK, is_closed=False)
            self._words = f"{tenths(found.inches)}″{'?' if found.stale else ', out of sight' if ink == RED else ''}"
        if earlier != (self._line, self._words):
            self.canvas.update()

    def paint_under(self, painter: QPainter) -> None:
        if self._line:
            self.canvas.draw_shape(painter, self._line)

    def paint(self, painter: QPainter) -> None:
        if self._line:
            start, end = map(self.canvas.on_screen, self._line.points)
            middle = self._clear_of_tokens(start, end)
            if (start - end).manhattanLength() < 10 * self.canvas.token_radius:
                # It would cover the two tokens.
                middle.setY(min(start.y(), end.y()) - 2 * self.canvas.token_radius - 8)
            paint_tag(painter, middle, self._words, self._line.stroke)

    def _clear_of_tokens(self, start: QPointF, end: QPointF) -> QPointF:
        projection, reach = self.canvas.projection, 2 * self.canvas.token_radius
        spots = [each.spot for each in self.canvas.tokens if each.spot]

        def covered(place: QPointF) -> int:
            (x, y), scale = projection.on_table(place), projection.scale
            return sum(abs(each.x - x) * scale < TAG_REACH and abs(each.y - y) * scale < reach for each in spots)

        return min((start + (end - start) * share for share in TAG_PLACES), key=covered)
