"""Blast markers and cones: lay one, drag it, and see who may be under it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.templates import Caught, Laid, under
from gm_assistant.engine import laying
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.situation import Situation
from gm_assistant.rules.status import HIDDEN
from gm_assistant.scenarios import cloud_shapes
from ui.panels.map.canvas import REMOVING, SLIP, STEPS, nudged
from ui.panels.map.tool import Tool
from ui.state import templates
from ui.state.map_reading import reading_of
from ui.state.matchup import matchup_of
from ui.widgets.basics import SEPARATOR, Elided, MenuItem, Stretched, button, column, frame, label, menu_button, row
from ui.widgets.map_painter import paint_drawing
from ui.widgets.recycler import Chip, Recycler, Showing

JUDGE = "These may be under it. A token does not show each model, so you judge. Click one to open the blast on it."
NOBODY = "Nobody on the map is under it. Drag it, or move it with the arrows."


class TemplateTool(Tool):
    """While it is in hand, it is dragged in place of the tokens beneath it."""

    def build(self) -> None:
        self._markers: tuple[Laid, ...] = ()
        self._held, self._grip = 0, (0.0, 0.0)
        self._caught: dict[str, Caught] = {}
        self._title, self._words = Elided(look="strong"), label(look="muted", wrap=True)
        self._list = Recycler(column(spacing=3))
        heading = row(Stretched(self._title), button("Put away", self._put_away))
        self.details = frame(column(heading, self._words, self._list, spacing=3))
        self._menu = menu_button("Lay a template", self._offers, "Template", "")
        self.buttons = [self._menu]

    def refresh(self) -> None:
        shot, earlier = templates.shot_of(self.workspace), self._markers
        self._markers = shot.markers if shot else ()
        self._menu.setVisible(bool(self.board.session and self.board.game.blasts))
        self._show()
        if self._markers and self._markers != earlier and not self.is_in_hand:
            self.canvas.take_up(self)
        elif self.is_in_hand and not self._markers:
            self.canvas.take_up(None)
        elif self._markers != earlier:
            self.canvas.update()

    def press(self, at: Point) -> bool:
        gaps = [each.gap_to(at) * self.canvas.scale for each in self._markers]
        if not gaps or min(gaps) > SLIP or (self.canvas.token_at(at) and not self.is_in_hand):
            return False
        self._held = gaps.index(min(gaps))
        marker = self._markers[self._held]
        self._grip = (0, 0) if marker.apex else (at[0] - marker.at[0], at[1] - marker.at[1])
        self.canvas.take_up(self)
        return True

    def drag(self, at: Point) -> None:
        if self._markers:
            self._put((at[0] - self._grip[0], at[1] - self._grip[1]))
            self._show()

    def drop(self, at: Point) -> None:
        templates.move(self.workspace, self._markers)

    def key(self, key: Qt.Key, is_shifted: bool) -> bool:
        if key in STEPS and self._markers:
            self._held = min(self._held, len(self._markers) - 1)
            self._put(nudged(self._markers[self._held].at, key))
            templates.move(self.workspace, self._markers)
        elif key in REMOVING:
            self._put_away()
        else:
            return False
        return True

    def paint(self, painter: QPainter) -> None:
        paint_drawing(painter, cloud_shapes.of_templates(self._markers), self.canvas.projection)

    def _put(self, at: Point) -> None:
        """That is a new aim, from which the next deviation is measured."""
        x, y = self.board.battlefield.nearest(at)
        moved = self._markers[self._held]._replace(at=(round(x, 1), round(y, 1)), aimed_at=None)
        self._markers = (*self._markers[: self._held], moved, *self._markers[self._held + 1 :])

    def _show(self) -> None:
        self._caught = {}
        if not self._markers:
            return
        board, shot = self.board, templates.shot_of(self.workspace)
        firer = board.state.units.get(shot.firer) if shot else None
        for place, marker in enumerate(self._markers, 1):
            for each in under(marker, board.state, board.game.tracker.stature):
                words = _described(each, is_friend=firer is not None and firer.side == each.unit.side)
                self._caught[f"Marker {place}, {words}" if self._markers[1:] else words] = each
        self._title.setText(self._markers[0].title)
        self._words.setText(JUDGE if self._caught else NOBODY)
        self._list.present(Showing(Chip, (self._open, ""), (words,)) for words in self._caught)

    def _open(self, words: str) -> None:
        templates.open_blast(self.workspace, self._caught[words])

    def _put_away(self) -> None:
        templates.move(self.workspace, ())

    def _offers(self) -> Iterator[MenuItem]:
        matchup, reading = matchup_of(self.workspace), reading_of(self.workspace)
        scene = Scene(*matchup.pair, self.board.state, reading.found.situation if reading else Situation())
        own = [] if matchup.is_idle else list(laying.of_firer(scene, matchup.game))
        yield from ((each.title, partial(self._lay, each)) for each in own)
        if own:
            yield SEPARATOR
        yield from ((each.title, partial(self._lay, each)) for each in laying.in_stock(matchup.game))

    def _lay(self, offer: laying.Offer) -> None:
        middle = self.board.battlefield.nearest(self.canvas.on_table(self.canvas.rect().center().toPointF()))
        templates.lay(self.workspace, offer, middle)
        self.canvas.take_up(self)
        self.canvas.setFocus()


def _described(caught: Caught, is_friend: bool) -> str:
    unit = caught.unit
    doubts = {"friend": is_friend, "hidden": HIDDEN in unit.statuses, "may have moved": caught.is_stale}
    remarks = ", ".join(words for words, holds in doubts.items() if holds)
    count = f"about {caught.models} of {len(unit.standing)}" if caught.models else "at its edge"
    if caught.models == len(unit.standing):
        count = "all" if caught.models > 1 else "under it"
    return f"{unit.name} ({remarks}): {count}" if remarks else f"{unit.name}: {count}"
