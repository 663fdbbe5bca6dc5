"""A page whose links open menus, for a long list of small choices. It costs far less than a widget for each."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from ui.widgets import page
from ui.widgets.basics import Menu, fill_menu


class MenuPage(page.Page):
    """A page whose links run actions or open menus."""

    def __init__(self, name: str) -> None:
        super().__init__(name, lambda _verb, place: self._links[int(place)]())
        self._links: list[Callable[[], object]] = []
        self.menu = QMenu(self)

    def compose(self, parts: Callable[[], Iterable[str]]) -> None:
        """`parts` gives the markup, and makes its links with `doing` and `offering`."""
        self._links = []
        self.show_html("".join(parts()), keep_scroll=True)

    def doing(self, words: str, action: Callable[[], object], colour: str = "") -> str:
        self._links.append(action)
        return page.link(words, "do", str(len(self._links) - 1), colour)

    def offering(self, words: str, items: Menu, colour: str = "") -> str:
        return self.doing(f"{words}\N{NO-BREAK SPACE}▾", lambda: self._open(items), colour)

    def _open(self, items: Menu) -> None:
        fill_menu(self.menu, items())
        by_key = self.textCursor().hasSelection()
        self.menu.popup(self.viewport().mapToGlobal(self.cursorRect().bottomLeft()) if by_key else QCursor.pos())


def ticked(title: str, is_on: bool) -> str:
    return f"{'✓' if is_on else ' '} {title}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are markup already."""
    head = "".join(f'<th align="left">{page.text(each)}</th>' for each in headings)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>" for cells in rows)
    if head:
        head = f"<tr>{head}</tr>"
    # At the full width, its border can stick out by a pixel and bring a scroll bar.
    return f'<table width="99%">{head}{body}</table>' if body else ""
