"""Rich text that we compose. Whatever goes into it passes through `text`, `prose` or `markdown` first."""

from collections.abc import Callable
from html import escape
from itertools import groupby
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QTextBrowser

from ui.widgets.measures import shown
from ui.widgets.theme import colours

text = escape


def link(words: str, verb: str, subject: str = "", colour: str = "") -> str:
    style = f' style="color: {colour}"' if colour else ""
    return f'<a href="{verb}:{quote(subject, safe="")}"{style}>{text(words)}</a>'


def muted(words: str) -> str:
    return f'<span class="muted">{text(words)}</span>'


def prose(summary: str) -> str:
    """Lines that begin with a dash make a list."""
    blocks = []
    for is_list, lines in groupby(summary.splitlines(), key=lambda line: line.startswith("- ")):
        if is_list:
            blocks.append("<ul>" + "".join(f"<li>{text(line[2:])}</li>" for line in lines) + "</ul>")
        else:
            blocks += [f"<p>{text(line)}</p>" for line in lines if line.strip()]
    return "".join(blocks)


def markdown(source: str) -> str:
    """HTML stays text, and it makes no links or pictures."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    return str(parser.disable(["reference", "link", "image", "autolink"]).render(source))


class Page(QTextBrowser):
    def __init__(
        self, name: str, on_link: Callable[[str, str], object] | None = None, is_verbatim: bool = False
    ) -> None:
        """A verbatim page keeps its inches."""
        super().__init__()
        self._is_verbatim = is_verbatim
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setIndentWidth(16)
        self._on_link = on_link
        self._shown: tuple[str, str] = ("", "")
        self.anchorClicked.connect(self._follow)

    def grow_to_fit(self) -> None:
        """For a page inside something that scrolls already."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(
            lambda size: self.setFixedHeight(int(size.height()))
        )

    def show_html(self, html: str, keep_scroll: bool = False) -> None:
        theme = colours()
        style = (
            f"a {{ color: {theme.accent}; text-decoration: none; }} .muted {{ color: {theme.muted}; }}"
            f" p, ul {{ margin-top: 5px; margin-bottom: 5px; }} h2, h4 {{ margin-top: 8px; margin-bottom: 2px; }}"
            f" table {{ border-collapse: collapse; margin-top: 6px; }} .house {{ background: {theme.warning_tint}; }}"
            f" td, th {{ border: 1px solid {theme.line}; padding: 3px 6px; }}"
            f" .fine {{ color: {theme.muted}; font-size: 11px; }} .tight td, .tight th {{ padding: 1px 2px; }}"
            f" th {{ background: {theme.raised}; color: {theme.muted}; font-size: 11px; }}"
        )
        if (html, style) != self._shown:
            self._shown, position = (html, style), self.verticalScrollBar().value()
            self.document().setDefaultStyleSheet(style)
            self.setHtml(html if self._is_verbatim else shown(html))
            self.verticalScrollBar().setValue(position if keep_scroll else 0)

    def _follow(self, url: QUrl) -> None:
        if self._on_link:
            self._on_link(url.scheme(), unquote(url.path(QUrl.ComponentFormattingOption.FullyEncoded)))
