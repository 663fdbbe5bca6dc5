"""A PDF's pages side by side, as large as the room allows."""

from PySide6.QtCore import QEvent, QRect, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from ui.widgets.table_list import Index
from ui.widgets.theme import colours

GAP, WIDEST, MOST_KEPT = 6, 1000, 12


class PageList(QListView):
    """Whole pages, or when zoomed, one across. QPdfView can show only one across."""

    def __init__(self, document: QPdfDocument) -> None:
        super().__init__()
        self._document, self._titles = document, QStringListModel(self)
        self._pictures: dict[int, QImage] = {}
        self.is_zoomed, self.page_size = False, QSize(1, 1)
        self.setAccessibleName("Preview")
        self.setModel(self._titles)
        self.setItemDelegate(_Painter(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A page that needs the bar only while it is absent would make Qt show and hide it for ever.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(30)

    def reload(self) -> None:
        """After the document has changed. It stays scrolled to where it was."""
        position = self.verticalScrollBar().value()
        self._pictures.clear()
        self._titles.setStringList([f"Page {page + 1}" for page in range(self._document.pageCount())])
        self._fit()
        self.verticalScrollBar().setValue(position)

    def toggle_zoom(self) -> None:
        """On the page that was last clicked, if that is in view."""
        chosen = self.currentIndex()
        if not self.visualRect(chosen).intersects(self.viewport().rect()):
            chosen = self.indexAt(self.viewport().rect().topLeft())
        self.is_zoomed = not self.is_zoomed
        self._fit()
        self.scrollTo(chosen, QListView.ScrollHint.PositionAtTop)

    def picture(self, page: int) -> QImage:
        if page not in self._pictures:
            if len(self._pictures) >= MOST_KEPT:
                del self._pictures[next(iter(self._pictures))]
            self._pictures[page] = self._document.render(page, self.page_size * self.devicePixelRatioF())
        return self._pictures[page]

    def viewportEvent(self, event: QEvent) -> bool:
        is_handled = super().viewportEvent(event)
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return is_handled

    def cell(self) -> QSize:
        """The pages of a row share its width."""
        room = self.viewport().width() - GAP
        across = 1 if self.is_zoomed else max(room // (self.page_size.width() + 2 * GAP), 1)
        return QSize(room // across, self.page_size.height() + 2 * GAP)

    def _fit(self) -> None:
        if self._document.pageCount():
            paper, room = self._document.pagePointSize(0), self.viewport().size() - QSize(3 * GAP, 2 * GAP)
            if self.is_zoomed:
                room = QSize(min(room.width(), WIDEST), 2 * WIDEST)
            size = paper.toSize().scaled(room.expandedTo(QSize(50, 50)), Qt.AspectRatioMode.KeepAspectRatio)
            if size != self.page_size:
                self.page_size = size
                self._pictures.clear()
        self.doItemsLayout()


class _Painter(QStyledItemDelegate):
    def __init__(self, pages: PageList) -> None:
        super().__init__(pages)
        self._pages = pages

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return self._pages.cell()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet = QRect(option.rect.topLeft(), self._pages.page_size)
        sheet.moveCenter(option.rect.center())
        painter.fillRect(sheet.adjusted(-1, -1, 1, 1), QColor(colours().faint))
        painter.fillRect(sheet, Qt.GlobalColor.white)
        painter.drawImage(sheet, self._pages.picture(index.row()))
