"""Draws a battlefield, its tokens and whatever is laid over them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant import measures
from gm_assistant.battle.battlefield import Battlefield, Photo, Point, Spot
from gm_assistant.battle.known_tokens import Token
from gm_assistant.battle.side_map import SideMap
from gm_assistant.scenarios import cloud_shapes, map_shapes, token_shapes
from gm_assistant.scenarios.map_shapes import Caption, Drawing
from ui.widgets.map_painter import Projection, paint_drawing, paint_label, paint_shape
from ui.widgets.theme import blank_picture, colours, font

EDGE, LABEL_SIZE, WIDEST_LABEL = 20, 11, 220
SMALLEST_TOKEN, LARGEST_TOKEN, TOKEN_INCHES = 10, 26, 1.1
"""Radii: the first two in pixels."""
CLOSEST = 60
"""In pixels to the inch."""
SETTLING_MS = 120


class Scenery(NamedTuple):
    """A picture of the table and its scenery, and what it was drawn from."""

    picture: QPixmap
    projection: Projection
    grounds: object


class MapView(QWidget):
    """A battlefield that can be looked at but not edited. It fits the widget until it is zoomed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Battlefield")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.battlefield, self.has_grid = Battlefield(), True
        self.tokens: tuple[Token, ...] = ()
        self.overlays: dict[str, Drawing] = {}
        self.side_colours: Mapping[str, str] = {}
        self.zoom = 1.0
        self._jpeg, self._photo = b"", QPixmap()
        self._centre: Point = (0, 0)
        self._sides: Mapping[str, str] = {}
        self._scenery: Scenery | None = None
        self._captions: list[Caption] = []
        self._captioned: object = None
        self._settling = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settling.timeout.connect(self.update)

    def show_map(self, battlefield: Battlefield, sides: Mapping[str, str], side_colours: Mapping[str, str]) -> None:
        if (battlefield, sides, side_colours) != (self.battlefield, self._sides, self.side_colours):
            if (battlefield.width, battlefield.depth) != (self.battlefield.width, self.battlefield.depth):
                self.zoom = 1
            self.battlefield, self._sides, self.side_colours = battlefield, sides, side_colours
            self._describe()

    def show_known(self, known: SideMap) -> None:
        self.show_map(known.battlefield, known.sides, known.colours)
        self.show_picture(known.picture)
        self.show_overlay("clouds", cloud_shapes.of_clouds(known.clouds))
        self.show_tokens(known.tokens)

    def show_picture(self, jpeg: bytes) -> None:
        """That of the battlefield's photograph."""
        if jpeg != self._jpeg:
            self._jpeg, self._photo, self._scenery = jpeg, QPixmap(), None
            self._photo.loadFromData(jpeg)
            self.update()

    def show_tokens(self, tokens: Iterable[Token]) -> None:
        if (shown := tuple(tokens)) != self.tokens:
            self.tokens = shown
            self._describe()

    def show_overlay(self, name: str, drawing: Drawing) -> None:
        """In inches, over the scenery and under the tokens. It takes the place of the last of that name."""
        if drawing != self.overlays.get(name):
            self.overlays[name] = drawing
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    @property
    def scale(self) -> float:
        """Pixels to the inch."""
        room = self._room
        return self.zoom * max(min(room.width() / self.battlefield.width, room.height() / self.battlefield.depth), 0.01)

    @property
    def token_radius(self) -> int:
        """In pixels."""
        return round(min(max(TOKEN_INCHES * self.scale, SMALLEST_TOKEN), LARGEST_TOKEN))

    @property
    def projection(self) -> Projection:
        """The table fills the room in each direction in which it can."""
        room, scale = self._room, self.scale
        spare = room.width() - self.battlefield.width * scale, room.height() - self.battlefield.depth * scale
        left = min(max(room.width() / 2 - self._centre[0] * scale, spare[0]), 0) if spare[0] < 0 else spare[0] / 2
        top = min(max(room.height() / 2 - self._centre[1] * scale, spare[1]), 0)
        return Projection(round(room.left() + left), round(room.top() + top), scale)

    def on_screen(self, point: Point) -> QPointF:
        return self.projection.on_screen(point)

    def on_table(self, position: QPointF) -> Point:
        return self.projection.on_table(position)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """What is at that place in the widget stays there."""
        about = self._room.center() if about is None else about
        held = self.on_table(about)
        self.zoom = max(self.zoom * min(factor, CLOSEST / self.scale), 1)
        self.hold(held, about)

    def fit(self) -> None:
        self.zoom = 1
        self.update()

    def hold(self, point: Point, at: QPointF) -> None:
        """Pans, so that the point of the table is at that place in the widget."""
        offset = (self._room.center() - at) / self.scale
        self._centre = point[0] + offset.x(), point[1] + offset.y()
        self._settling.start()
        self.update()

    def bring_into_view(self, point: Point) -> None:
        if not self._room.contains(self.on_screen(point)):
            self.hold(point, self._room.center())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_scenery(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def drawn(self) -> Battlefield:
        """What the picture of the scenery shows."""
        return self.battlefield

    def draw(self, painter: QPainter) -> None:
        """All that lies on the scenery."""
        painter.setClipRect(self.table_box & self._room)
        self._draw_captions(painter)
        self.draw_under_tokens(painter)
        painter.setClipping(False)
        projection, radius = self.projection, self.token_radius
        room = self._room.adjusted(-radius, -radius, radius, radius)
        for token in self.tokens:
            if token.spot and room.contains(centre := projection.on_screen(token.spot.point)):
                paint_token(painter, token, centre, radius)

    def draw_under_tokens(self, painter: QPainter) -> None:
        for drawing in self.overlays.values():
            paint_drawing(painter, drawing, self.projection)

    @property
    def table_box(self) -> QRectF:
        return QRectF(self.on_screen((0, 0)), self.on_screen((self.battlefield.width, self.battlefield.depth)))

    @property
    def _room(self) -> QRectF:
        """Inside the figures of the grid."""
        return QRectF(self.rect()).adjusted(EDGE, EDGE, -EDGE / 2, -EDGE / 2)

    def _describe(self) -> None:
        titles = ", ".join(item.title for item in self.battlefield.marks)
        self.setAccessibleDescription(". ".join(filter(None, (titles, *(each.description for each in self.tokens)))))
        self.update()

    def _paint_scenery(self, painter: QPainter) -> None:
        """It is slow to draw, so it is kept as a picture. During a zoom or a pan, the last one is stretched."""
        now, sharpness, was = self.projection, self.devicePixelRatioF(), self._scenery
        looks = self.size(), sharpness, self.has_grid, colours(), measures.unit()
        grounds = self.drawn(), self._sides, self.side_colours, looks
        if not was or was.grounds != grounds or (was.projection != now and not self._settling.isActive()):
            picture = blank_picture(self.width(), self.height(), sharpness)
            with QPainter(picture) as on_picture:
                on_picture.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_scenery(on_picture)
            was = self._scenery = Scenery(picture, now, grounds)
        if was.projection == now:
            painter.drawPixmap(0, 0, was.picture)
            return
        corners = (
            now.on_screen(was.projection.on_table(each)) for each in (QPointF(), QRectF(self.rect()).bottomRight())
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipRect(self.table_box & self._room)
        painter.fillRect(self.table_box, QColor(map_shapes.GROUND))
        painter.drawPixmap(QRectF(*corners), was.picture, QRectF(was.picture.rect()))

    def _draw_scenery(self, painter: QPainter) -> None:
        field, projection, table = self.drawn(), self.projection, self.table_box & self._room
        painter.fillRect(table, QColor(map_shapes.GROUND))
        if field.photo and self._jpeg:
            self._draw_photo(painter, field.photo, table)
        if self.has_grid:
            self._draw_grid(painter, table)
        painter.setClipRect(table)
        for shape in map_shapes.scenery(field, self.side_colours, bool(self._jpeg)):
            paint_shape(painter, shape, projection)
        painter.setClipping(False)
        painter.setPen(QPen(QColor(colours().muted), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(table)

    def _draw_photo(self, painter: QPainter, photo: Photo, table: QRectF) -> None:
        painter.save()
        painter.setClipRect(table)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(1 - photo.fade / 100)
        painter.translate(self.table_box.center())
        painter.scale(self.table_box.width(), self.table_box.height())
        painter.rotate(90 * photo.turns)
        painter.drawPixmap(QRectF(-0.5, -0.5, 1, 1), self._photo, QRectF(self._photo.rect()))
        painter.restore()

    def _draw_captions(self, painter: QPainter) -> None:
        """They make way for the tokens, so they are no part of the picture of the scenery."""
        painter.setFont(font(LABEL_SIZE))
        metrics, scale = painter.fontMetrics(), self.scale

        def measure(text: str) -> tuple[float, float]:
            return min(metrics.horizontalAdvance(text) + 8, WIDEST_LABEL) / scale, metrics.height() / scale

        if (grounds := (self.drawn(), self._sides, self.tokens, scale)) != self._captioned:
            taken = token_shapes.room_taken(self.tokens, self.token_radius / scale)
            self._captioned, self._captions = grounds, map_shapes.captions(self.drawn(), self._sides, measure, taken)
        projection = self.projection
        for text, left, top, width, height in self._captions:
            box = QRectF(0, 0, width * scale, height * scale).translated(projection.on_screen((left, top)))
            paint_label(painter, box, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, WIDEST_LABEL - 6))

    def _draw_grid(self, painter: QPainter, table: QRectF) -> None:
        painter.setFont(font(10))
        unit = measures.unit()
        step = map_shapes.grid_step(self.battlefield, unit.to_the_inch, self.zoom)
        for is_across, length in ((True, self.battlefield.width), (False, self.battlefield.depth)):
            for figure in range(step, ceil(length * unit.to_the_inch), step):
                place = self.on_screen((figure / unit.to_the_inch, figure / unit.to_the_inch))
                start = QPointF(place.x(), table.top()) if is_across else QPointF(table.left(), place.y())
                if not table.contains(start):
                    continue
                painter.setPen(QColor(map_shapes.GRID))
                painter.drawLine(
                    start, QPointF(start.x(), table.bottom()) if is_across else QPointF(table.right(), start.y())
                )
                centre = start - (QPointF(0, EDGE / 2) if is_across else QPointF(EDGE / 2 + 1, 0))
                painter.setPen(QColor(colours().muted))
                painter.drawText(QRectF(-15, -8, 30, 16).translated(centre), Qt.AlignmentFlag.AlignCenter, str(figure))


def paint_token(painter: QPainter, token: Token, centre: QPointF, radius: int) -> None:
    facing = Spot(0, 0, token.spot.facing) if token.spot and token.is_vehicle else None
    picture = _picture(token._replace(id="", name="", spot=facing), radius, painter.device().devicePixelRatioF())
    reach = ceil(token_shapes.REACH * radius)
    painter.drawPixmap(round(centre.x()) - reach, round(centre.y()) - reach, picture)


@lru_cache(maxsize=512)
def _picture(token: Token, radius: int, sharpness: float) -> QPixmap:
    reach = ceil(token_shapes.REACH * radius)
    picture = blank_picture(2 * reach, 2 * reach, sharpness)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_drawing(painter, token_shapes.drawing(token), Projection(reach, reach, radius))
    return picture
