"""The manual, offline."""

import re

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLayout

from ui.panels.panel import Panel
from ui.services import manual
from ui.widgets import page
from ui.widgets.basics import button, column, row
from ui.widgets.inputs import Choice, Field

PICTURE_WIDTH = 480


class ManualPanel(Panel):
    """Shows and searches the pages of the manual."""

    def build(self) -> QLayout:
        self._trail = [manual.FIRST_PAGE]
        self._pages, self._back = Choice[str]("Page", self.open), button("", self._go_back, "quiet", "back", "Back")
        self._search = Field("Find in the manual", "Find in the manual")
        self._search.returnPressed.connect(self._find)
        self.page = page.Page("Manual", is_verbatim=True)
        self.page.anchorClicked.connect(self._follow)
        return column(row(self._back, self._pages, self._search), self.page)

    def refresh(self) -> None:
        name = self._trail[-1]
        self._pages.offer(((title, each) for each, title in manual.titles().items()), name)
        self._back.setEnabled(len(self._trail) > 1)
        html = MarkdownIt("commonmark", {"html": False}).enable("table").render(manual.source(name))
        html = re.sub(
            r"<(h\d)>(.*?)</h\d>", lambda found: f'<h3><a name="{manual.anchor(found[2])}"></a>{found[2]}</h3>', html
        )
        self.page.show_html(re.sub(r'<img src="([^"]+)"', self._picture, html))

    def open(self, subject: str) -> None:
        name, _, anchor = subject.partition("#")
        if name in manual.titles() and name != self._trail[-1]:
            self._trail.append(name)
        self.redraw()
        self.page.scrollToAnchor(anchor)

    def _picture(self, found: re.Match[str]) -> str:
        """Scaled here, since Qt's own scaling is coarse."""
        picture, sharpness = QImage(str(manual.folder() / found[1])), self.devicePixelRatioF()
        width = min(picture.width(), PICTURE_WIDTH)
        scaled = picture.scaledToWidth(round(width * sharpness), Qt.TransformationMode.SmoothTransformation)
        self.page.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(found[1]), scaled)
        return f'{found[0]} width="{width}"'

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "https":
            QDesktopServices.openUrl(url)
        elif url.path() in ("", *manual.titles()):
            self.open(url.toString())
        else:
            self.workspace.said.emit(f"That is in the project's source: {url.path().removeprefix('../')}")

    def _go_back(self) -> None:
        self._trail.pop()
        self.redraw()

    def _find(self) -> None:
        """Onward through this page, and then through the others."""
        words, names = self._search.text().strip(), list(manual.titles())
        if self.page.find(words):
            return
        after = names.index(self._trail[-1]) + 1
        for name in (each for each in names[after:] + names[:after] if words.lower() in manual.source(each).lower()):
            self.open(name)
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            if self.page.find(words):
                return
        self.workspace.said.emit(f"The manual does not mention “{words}”.")
