"""The catalogue's rows. They are painted, and priced only as they come into view, so thousands stay quick."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gm_assistant.builder.catalogue import Section, destination
from gm_assistant.builder.choosing import Chooser, Shelf
from gm_assistant.builder.offers import Figures, Offer, figures_of, in_a_line, offer_of
from gm_assistant.measures import shown
from gm_assistant.rules.entry import Entry
from ui.widgets.events import reported
from ui.widgets.table_list import ROOT, TEXT, Index, LazyRows, keep_room_for_bar
from ui.widgets.theme import colours, font

BATCH = 30
PAD, HEADING, TITLE, LINE, BUTTON, GAP = 8, 30, 32, 15, 68, 7
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Heading(NamedTuple):
    """The top of a section."""

    section: Section
    is_open: bool | None
    """None for the results of a search, which do not fold."""


class Listed(NamedTuple):
    """An entry that can be taken."""

    entry: Entry
    shelf: Shelf


class Creation(NamedTuple):
    """An offer to make what was not found."""

    title: str
    kind: str


Row = Heading | Listed | Creation


class _Rows(LazyRows[Row]):
    def __init__(self, view: "CatalogueList") -> None:
        super().__init__(view, BATCH)
        self._view = view

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = TEXT) -> str | None:
        row = self.things[index.row()]
        if role == TEXT:
            return self._view.title_of(row)
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and isinstance(row, Listed):
            offer = self._view.offer(row)
            figures = in_a_line(self._view.figures(row.entry))
            return f"{offer.cost} points. {figures}. {offer.effect} {offer.objection}".strip()
        return None


class CatalogueList(QListView):
    """Headings that fold, and entries that each have their price as a button."""

    def __init__(self, on_take: Callable[[Row], object], on_look: Callable[[Listed], object]) -> None:
        super().__init__()
        self._on_take, self._on_look = on_take, on_look
        self._chooser: Chooser | None = None
        self._offers: dict[tuple[str, Shelf], Offer] = {}
        self._figures: dict[str, Figures] = {}
        self._rows = _Rows(self)
        self.setAccessibleName("Catalogue")
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        # Without this, Qt measures the rows again only when the list's height changes.
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        keep_room_for_bar(self)
        self.setMinimumSize(200, 90)
        self.activated.connect(lambda index: on_take(self.rows[index.row()]))

    @property
    def rows(self) -> Sequence[Row]:
        return self._rows.things

    @property
    def current(self) -> Row | None:
        return self.rows[place] if (place := self.currentIndex().row()) >= 0 else None

    @property
    def chooser(self) -> Chooser:
        assert self._chooser, "it has no rows until it has a roster"
        return self._chooser

    def price_for(self, chooser: Chooser) -> None:
        if chooser != self._chooser:
            if not self._chooser or chooser.game is not self._chooser.game:
                self._figures = {}
            self._chooser, self._offers = chooser, {}
            self.viewport().update()

    def show_rows(self, rows: Sequence[Row], current: int = -1, keep_place: bool = False) -> None:
        position = self.verticalScrollBar().value() if keep_place else 0
        self._rows.refill(rows, max(self._rows.rowCount() if keep_place else 0, current))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)
        self.setCurrentIndex(self._rows.index(current, 0))

    def step(self, by: int) -> None:
        """To the next row that is no heading of a search, as the arrows do from the search box."""
        place = self.currentIndex().row() + by
        while 0 <= place < len(self.rows) and isinstance(row := self.rows[place], Heading) and row.is_open is None:
            place += by
        if 0 <= place < len(self.rows):
            if place >= self._rows.rowCount():
                self._rows.fetchMore(ROOT)
            self.setCurrentIndex(self._rows.index(place, 0))

    def title_of(self, row: Row) -> str:
        if isinstance(row, Heading):
            return destination(self.chooser, row.section.shelf) if row.is_open is None else row.section.title
        return row.entry.name + row.entry.origin.mark if isinstance(row, Listed) else row.title

    def offer(self, row: Listed) -> Offer:
        if (key := (row.entry.ref, row.shelf)) not in self._offers:
            self._offers[key] = offer_of(row.entry, row.shelf, self.chooser)
        return self._offers[key]

    def figures(self, entry: Entry) -> Figures:
        if entry.ref not in self._figures:
            self._figures[entry.ref] = figures_of(entry, self.chooser.game)
        return self._figures[entry.ref]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked(event, is_double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._clicked(event, is_double=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The press has done the work. Some desktops would take this for a second choice."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Right and isinstance(row := self.current, Listed):
            self._on_look(row)
        else:
            super().keyPressEvent(event)

    @reported()
    def _clicked(self, event: QMouseEvent, is_double: bool) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or not (index := self.indexAt(point)).isValid():
            return
        row, is_on_button = self.rows[index.row()], button_in(self.visualRect(index)).contains(point)
        position = self.verticalScrollBar().value()
        self.setCurrentIndex(index)
        self.verticalScrollBar().setValue(position)
        if isinstance(row, Listed) and not (is_on_button or is_double):
            self._on_look(row)
        elif isinstance(row, Listed) or not is_double:
            self._on_take(row)


def button_in(row: QRect) -> QRect:
    return QRect(row.right() - BUTTON - 3, row.top() + 4, BUTTON, TITLE - 6)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: CatalogueList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._view.rows[index.row()]
        if not isinstance(row, Listed):
            return QSize(0, HEADING)
        places = _placed(self._view.figures(row.entry), self._view.viewport().width() - 2 * PAD)
        return QSize(0, TITLE + (places[-1].y() + LINE if places else 0) + 2 * LINE + 6)

    @reported()
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box, theme = self._view.rows[index.row()], option.rect, colours()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.tint))
        elif isinstance(row, Heading):
            painter.fillRect(box, QColor(theme.raised))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(theme.line))
        inside, title = box.adjusted(PAD, 0, -PAD, 0), self._view.title_of(row)
        if isinstance(row, Heading):
            arrow = {None: "", True: "▾  ", False: "▸  "}[row.is_open]
            _write(painter, inside.adjusted(0, 0, -30, 0), arrow + title, font(12, bold=True), theme.text)
            _write(painter, inside, str(len(row.section.entries)), font(11), theme.muted, RIGHT)
        elif isinstance(row, Creation):
            _write(painter, inside, f"+  {title}", font(13, bold=True), theme.accent)
        else:
            self._paint_entry(painter, box, row, title)

    def _paint_entry(self, painter: QPainter, box: QRect, row: Listed, title: str) -> None:
        offer, theme, button = self._view.offer(row), colours(), button_in(box)
        name = QRect(box.left() + PAD, box.top(), button.left() - box.left() - PAD - 5, TITLE)
        spare = name.width() - QFontMetrics(font(13, bold=True)).horizontalAdvance(title)
        _write(painter, name, title, font(13, bold=True), theme.text)
        if offer.cost:
            if QFontMetrics(font(11)).horizontalAdvance(offer.cost.source) + GAP < spare:
                _write(painter, name, offer.cost.source, font(11), theme.muted, RIGHT)
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent))
            painter.setBrush(QColor(theme.panel))
            painter.drawRoundedRect(QRectF(button).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.restore()
            _write(painter, button, str(offer.cost), font(13, bold=True), theme.accent, Qt.AlignmentFlag.AlignCenter)
        corner, width = QPoint(box.left() + PAD, box.top() + TITLE), box.width() - 2 * PAD
        figures = self._view.figures(row.entry)
        for (label, value), place in zip(figures, _placed(figures, width), strict=True):
            cell = QRect(corner + place, QSize(width - place.x(), LINE))
            _write(painter, cell, label, font(11), theme.muted)
            _write(painter, cell.adjusted(_label_width(label), 0, 0, 0), value, font(12, bold=True), theme.text)
        lines = [(each, theme.muted) for each in _two_lines(offer.effect, width)]
        if offer.objection:
            warning = [(each, theme.warning) for each in _two_lines(f"⚠ {offer.objection}", width)]
            lines = [(offer.effect, theme.muted), *warning][-2:]
        for number, (text, ink) in enumerate(lines):
            top = box.bottom() - 4 - (2 - number) * LINE
            _write(painter, QRect(corner.x(), top, width, LINE), text, font(11), ink)


def _write(painter: QPainter, box: QRect, text: str, face: QFont, ink: str, side: Qt.AlignmentFlag = LEFT) -> None:
    painter.setFont(face)
    painter.setPen(QColor(ink))
    painter.drawText(box, side, QFontMetrics(face).elidedText(shown(text), Qt.TextElideMode.ElideRight, box.width()))


def _label_width(label: str) -> int:
    return QFontMetrics(font(11)).horizontalAdvance(shown(label)) + 3


def _placed(figures: Figures, width: int) -> list[QPoint]:
    """Where each figure goes, wrapped like words."""
    places, x, y, values = [], 0, 0, QFontMetrics(font(12, bold=True))
    for label, value in figures:
        needed = _label_width(label) + values.horizontalAdvance(shown(value))
        if x and x + needed >= width:
            x, y = 0, y + LINE
        places.append(QPoint(x, y))
        x += needed + GAP
    return places


def _two_lines(text: str, width: int) -> list[str]:
    """The second has all the rest, to be cut short as it is drawn."""
    metrics, words, taken = QFontMetrics(font(11)), shown(text).split(), 1
    while taken < len(words) and metrics.horizontalAdvance(" ".join(words[: taken + 1])) < width:
        taken += 1
    return [" ".join(part) for part in (words[:taken], words[taken:]) if part]
