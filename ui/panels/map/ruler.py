"""The ruler: the distance between any two points of the map."""

from math import dist

from PySide6.QtGui import QPainter

from gm_assistant.battle.battlefield import Point
from gm_assistant.scenarios.map_shapes import RED, MapShape
from gm_assistant.wording import tenths
from ui.panels.map.canvas import MapCanvas
from ui.panels.map.tool import Tool
from ui.widgets.basics import label, toggle
from ui.widgets.map_painter import paint_tag

HOW = "Drag from one point to another, or click each."


class Ruler(Tool):
    """While it is on, it takes every press."""

    def build(self) -> None:
        self._tape: tuple[Point, Point] | None = None
        self._is_open = False
        """Whether one end has been clicked, and the other has not."""
        self._switch = toggle("Ruler", False, lambda on: self.canvas.take_up(self if on else None))
        self.details = self._reading = label(HOW, wrap=True)
        self.buttons = [self._switch]

    def refresh(self) -> None:
        self._reading.setText(f"The ruler reads {tenths(dist(*self._tape))}″." if self._tape else HOW)

    def press(self, at: Point) -> bool:
        if self.is_in_hand:
            self._tape = (self._tape[0] if self._tape and self._is_open else self._snapped(at)), self._snapped(at)
            self.refresh()
        return self.is_in_hand

    def click(self, at: Point) -> None:
        self._is_open = not self._is_open

    def drag(self, at: Point) -> None:
        if self._tape:
            self._tape = self._tape[0], self._snapped(at)
            self.refresh()

    def drop(self, at: Point) -> None:
        self._is_open = False

    def hover(self, at: Point) -> None:
        if self._is_open:
            self.drag(at)
            self.canvas.update()

    def put_down(self) -> None:
        self._tape, self._is_open = None, False
        self._switch.setChecked(False)

    def paint(self, painter: QPainter) -> None:
        if self._tape:
            paint_tape(painter, self.canvas, *self._tape)

    def _snapped(self, at: Point) -> Point:
        """To the centre of a token."""
        token = self.canvas.token_at(at)
        return token.spot.point if token and token.spot else at


def paint_tape(painter: QPainter, canvas: MapCanvas, start: Point, end: Point) -> None:
    canvas.draw_shape(painter, MapShape([start, end], RED, weight=1.8, is_closed=False))
    paint_tag(painter, (canvas.on_screen(start) + canvas.on_screen(end)) / 2, f"{tenths(dist(start, end))}″")
