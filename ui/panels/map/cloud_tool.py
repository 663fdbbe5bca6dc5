"""Smoke, gas and fields that linger: put one on the map, drag it or remove it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gm_assistant.battle import features
from gm_assistant.battle.battlefield import Point, ring
from gm_assistant.battle.clouds import Cloud, clouds_in
from gm_assistant.battle.events import Altered
from gm_assistant.scenarios import cloud_shapes
from gm_assistant.scenarios.map_shapes import MapShape
from ui.panels.map.canvas import REMOVING, STEPS, nudged
from ui.panels.map.tool import Tool
from ui.widgets.basics import SEPARATOR, Elided, MenuItem, Stretched, button, column, frame, label, row
from ui.widgets.theme import LIGHT


class CloudTool(Tool):
    """A cloud must be clicked before it can be dragged, as scenery must."""

    def build(self) -> None:
        self._clouds: dict[int, Cloud] = {}
        self._key: int | None = None
        self._hit, self._grip = 0, (0.0, 0.0)
        self._title, self._words = Elided(look="strong"), label(look="muted", wrap=True)
        self.details = frame(column(row(Stretched(self._title), button("Remove", self._remove)), self._words))

    def refresh(self) -> None:
        self._clouds = {each.key: each for each in clouds_in(self.board.state)}
        self._draw()
        if self._key in self._clouds:
            self._title.setText(features.described(self.board.state.features[self._key]))
            sight = "It blocks sight." if self._clouds[self._key].blocks else "It does not block sight."
            self._words.setText(f"{sight} Every side sees it. Drag it, or move it with the arrows.")
        elif self.is_in_hand:
            self.canvas.take_up(None)

    def additions(self) -> Iterator[MenuItem]:
        """Those that are on the table, and have no place yet."""
        every = self.board.state.features.items()
        waiting = {key: each for key, each in every if each.at is None and features.has_area(each.entry)}
        yield from ((features.described(each), partial(self._add, key)) for key, each in waiting.items())
        if waiting:
            yield SEPARATOR

    def press(self, at: Point) -> bool:
        under = sorted(
            (each for each in self._clouds.values() if each.holds(at)), key=lambda each: each.key != self._key
        )
        if under:
            self._hit, self._grip = under[0].key, (at[0] - under[0].at[0], at[1] - under[0].at[1])
        return bool(under)

    def click(self, at: Point) -> None:
        self._choose(self._hit)

    def drag(self, at: Point) -> None:
        if self._hit != self._key:
            self.canvas.pan_to(at)
            return
        there = at[0] - self._grip[0], at[1] - self._grip[1]
        self._clouds[self._hit] = self._clouds[self._hit]._replace(at=there)
        self._draw()

    def drop(self, at: Point) -> None:
        if self._hit == self._key:
            self._put(self._hit, self._clouds[self._hit].at)

    def key(self, key: Qt.Key, is_shifted: bool) -> bool:
        if self._key is not None and key in STEPS:
            self._put(self._key, nudged(self._clouds[self._key].at, key))
        elif key in REMOVING:
            self._remove()
        else:
            return False
        return True

    def put_down(self) -> None:
        self._key = None

    def paint(self, painter: QPainter) -> None:
        if self._key in self._clouds:
            cloud = self._clouds[self._key]
            self.canvas.draw_shape(
                painter, MapShape(ring(cloud.radius, cloud.radius, cloud.at), LIGHT.accent, weight=2)
            )

    def _draw(self) -> None:
        self.canvas.show_overlay("clouds", cloud_shapes.of_clouds(self._clouds.values()))

    def _choose(self, key: int) -> None:
        self._key = key
        self.canvas.setFocus()
        self.canvas.take_up(self)

    def _add(self, key: int) -> None:
        self._put(key, self.canvas.on_table(self.canvas.rect().center().toPointF()))
        self._choose(key)

    def _put(self, key: int, at: Point) -> None:
        """Moving it by hand settles any drift that it owes."""
        feature, (x, y) = self.board.state.features[key], self.board.battlefield.nearest(at)
        if session := self.board.session:
            moved = Altered(key, feature.size, feature.until, (round(x, 1), round(y, 1)))
            session.record(f"{feature.entry.name} on the map", moved)

    def _remove(self) -> None:
        if self._key is not None and (session := self.board.session):
            session.record(f"removal of {session.state.features[self._key].entry.name}", Altered(self._key, 0))
