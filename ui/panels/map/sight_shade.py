"""What can this unit see? The ground that it cannot is shaded, and the enemies that it can are named."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.clouds import Cloud, clouds_in
from gm_assistant.battle.known_tokens import Token
from gm_assistant.battle.measuring import Stature, enemies_by_distance, is_in_sight
from gm_assistant.battle.paths import toward
from gm_assistant.rules.manifest import Manifest
from gm_assistant.wording import listed
from ui.panels.map.board import Board
from ui.services.background import Background
from ui.widgets.map_view import MapView

SHADE = QColor(20, 26, 40, 90)
LONGEST_SIDE, MOST_NAMED = 1200, 4
WORKING = "Working out what it can see…"


class SightShade:
    """It follows the chosen token while it is on, and works in the background."""

    def __init__(self, view: MapView, on_ready: Callable[[], object]) -> None:
        self.is_on = False
        self.picture: QImage | None = None
        self._view, self._on_ready, self._job = view, on_ready, Background(view)
        self._grounds: object = None
        self._seen = ""

    @property
    def words(self) -> str:
        if self._grounds is None:
            return ""
        return WORKING if self.picture is None else self._seen

    def follow(self, board: Board, token: Token | None) -> None:
        if not (self.is_on and token and token.spot):
            self._job.cancel()
            self._show(None, None)
            return
        unit, stature = board.state.units[token.id], board.game.tracker.stature
        enemies = enemies_by_distance(unit, board.state)
        names = [each.name for each in enemies if is_in_sight(unit, each, board.state, stature)]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        self._seen = f"It cannot see into the shade. It has a line to {listed(names) if names else 'no enemy'}."
        clouds = tuple(each for each in clouds_in(board.state) if each.blocks)
        grounds = board.battlefield, clouds, board.game.manifest, token.spot.point, stature(unit)
        if grounds != self._grounds:
            self._show(grounds, None)
            self._job.run(partial(_shading, *grounds), self._finish)

    def paint(self, painter: QPainter) -> None:
        if self.picture is not None:
            painter.drawImage(self._view.table_box, self.picture)

    def _finish(self, picture: QImage) -> None:
        self._show(self._grounds, picture)
        self._on_ready()

    def _show(self, grounds: object, picture: QImage | None) -> None:
        if picture is not self.picture:
            self._view.update()
        self._grounds, self.picture = grounds, picture


def _shading(
    table: Battlefield, clouds: tuple[Cloud, ...], manifest: Manifest, at: tuple[float, float], stature: Stature
) -> QImage:
    from gm_assistant.battle.ground import Ground
    from gm_assistant.battle.sight import Figure, dead_ground

    # Its own ground, since shapely's prepared shapes must not be shared between threads.
    ground = Ground(table.scenery(manifest), clouds)
    patches = dead_ground(ground, manifest.sight, Figure(at, *stature), (table.width, table.depth))
    scale = LONGEST_SIDE / max(table.width, table.depth)
    picture = QImage(ceil(table.width * scale), ceil(table.depth * scale), QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.scale(scale, scale)
        painter.setPen(QPen(SHADE, 0))
        painter.setBrush(SHADE)
        for left, right, near, far in patches:
            corners = (left, near), (left, far), (right, far), (right, near)
            painter.drawPolygon(QPolygonF([QPointF(*toward(at, *corner)) for corner in corners]))
    return picture
