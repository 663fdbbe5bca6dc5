"""One game of a forecast, to step through on the map."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QListWidget, QListWidgetItem, QWidget

from gm_assistant.errors import UserError
from gm_assistant.forecast.review import Review, typical
from gm_assistant.measures import shown
from gm_assistant.scenarios.map_shapes import Drawing, MapShape
from ui.panels.forecast.forecaster import Forecast
from ui.services.background import Background
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, Elided, Stretched, button, column, label, row
from ui.widgets.inputs import Choice, Field, whole_number
from ui.widgets.map_view import MapView
from ui.widgets.theme import font

LINE = Qt.ItemDataRole.UserRole
SIDE_BY_SIDE = 700


class ReplayPage(QWidget):
    """It plays the game again from its seed, and stores nothing."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._job = workspace, Background(self)
        self._forecast: Forecast | None = None
        self._review: Review | None = None
        self._number, self._offered_at = 0, 0
        self._which = Choice[int]("Which game", self._open)
        self._typed = Field("Game number", on_edit=self._open_typed, width=64)
        self._map, self._log = MapView(), QListWidget()
        self._log.setAccessibleName("The game's log")
        self._log.setWordWrap(True)
        self._log.setMinimumSize(120, 60)
        self._log.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._log.currentRowChanged.connect(self._show_line)
        self._heading, self._detail = Elided(look="strong"), label(look="small", wrap=True)
        self._back = button("Back", partial(self._step, -1), icon="back", name="The line before")
        self._next = button("Next", partial(self._step, 1), icon="next", name="The next line")
        self._skip = button("Next phase", self._next_phase, icon="skip", name="The next phase of this game")
        self._body = row(Stretched(column(Stretched(self._map), self._detail), 3), Stretched(self._log, 2))
        self.setLayout(
            column(
                row(Stretched(self._which), label("Game", "muted"), self._typed, STRETCH),
                Stretched(self._body),
                row(Stretched(self._heading), self._back, self._next, self._skip),
            )
        )

    def present(self, forecast: Forecast) -> None:
        is_new, self._forecast = forecast is not self._forecast, forecast
        if is_new or (forecast.played != self._offered_at and not self._which.view().isVisible()):
            self._offered_at, games = forecast.played, list(self._games(forecast))
            if is_new:
                self._open(games[0][1])
            self._offer(games)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        self._body.setDirection(way.LeftToRight if self.width() >= SIDE_BY_SIDE else way.TopToBottom)

    def _offer(self, games: list[tuple[str, int]]) -> None:
        is_listed = any(number == self._number for _, number in games)
        self._which.offer(games if is_listed else [*games, (f"Game {self._number + 1}", self._number)], self._number)

    def _games(self, forecast: Forecast) -> Iterator[tuple[str, int]]:
        sides = forecast.summary.sides if forecast.summary else ()
        wanted = [("A typical game", None), *((f"A win for {side.name}", side.id) for side in sides), ("A draw", "")]
        for title, winner in wanted:
            if (number := typical(forecast.outcomes, winner)) is not None:
                yield title, number

    def _open_typed(self, text: str) -> None:
        assert self._forecast
        self._typed.setText(str(self._number + 1))
        if not 1 <= (number := whole_number(text, "A game's number")) <= self._forecast.played:
            raise UserError(f"The games are numbered from 1 to {self._forecast.played}.")
        self._open(number - 1)
        self._offer(list(self._games(self._forecast)))

    def _open(self, number: int) -> None:
        assert self._forecast
        assert self._forecast.request
        self._number, self._review = number, None
        self._typed.show_text(str(number + 1))
        self._log.clear()
        self._map.show_tokens(())
        self._map.show_overlay("moves", Drawing())
        self._heading.setText(f"Playing game {number + 1} again…")
        self._detail.setText("")
        for each in (self._back, self._next, self._skip):
            each.setEnabled(False)
        self._job.run(partial(Review, self._forecast.request, number), self._take)

    def _take(self, review: Review) -> None:
        self._review, heading = review, ""
        for place, line in enumerate(review.lines):
            if line.heading != heading:
                title = QListWidgetItem(heading := line.heading, self._log)
                title.setFlags(Qt.ItemFlag.NoItemFlags)
                title.setFont(font(11, bold=True))
            QListWidgetItem(shown(line.text), self._log).setData(LINE, place)
        self._log.setCurrentRow(1)

    def _step(self, way: int) -> None:
        row = self._log.currentRow() + way
        self._log.setCurrentRow(row + way if self._is_heading(row) else row)

    def _next_phase(self) -> None:
        self._log.setCurrentRow(next(filter(self._is_heading, range(self._log.currentRow(), self._log.count()))) + 1)

    def _is_heading(self, row: int) -> bool:
        return self._log.item(row).data(LINE) is None

    def _show_line(self, row: int) -> None:
        if not (review := self._review) or row < 0 or self._is_heading(row):
            return
        place = self._log.item(row).data(LINE)
        battle, tokens = review.state_after(place).battle, review.tokens_after(place)
        self._map.show_map(battle.battlefield, battle.side_names, {army.id: army.colour for army in battle.armies})
        photo = battle.battlefield.photo
        self._map.show_picture(self._workspace.app.library.photo(photo.id) if photo else b"")
        self._map.show_tokens(tokens)
        were = {each.id: each.spot.point for each in review.tokens_after(max(place - 1, 0)) if each.spot}
        moves = (
            MapShape([were[each.id], each.spot.point], each.colour, weight=2.5, is_closed=False)
            for each in tokens
            if each.spot and were.get(each.id, each.spot.point) != each.spot.point
        )
        self._map.show_overlay("moves", Drawing(tuple(moves)))
        self._heading.setText(review.lines[place].heading)
        self._detail.setText(review.lines[place].detail)
        self._back.setEnabled(place > 0)
        for each in (self._next, self._skip):
            each.setEnabled(place + 1 < len(review.lines))
