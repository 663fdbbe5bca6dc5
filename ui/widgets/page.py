"""Rich text that we compose. Whatever goes into it passes through `text` or `prose` first."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QTextBrowser

from gm_assistant.markup import Line, Sort, TextRun, TextTable, blocks
from gm_assistant.measures import glossed, is_metric, shown
from ui.widgets.theme import Colours, colours

INDENT = 16
BETWEEN_TAGS = re.compile(r"(?:^|(?<=>))[^<]+")
LINES = {
    Sort.TEXT: '<p style="margin-left: {indent}px">{}</p>',
    Sort.HEADING: "<h4>{}</h4>",
    Sort.QUOTATION: "<blockquote><i>{}</i></blockquote>",
    Sort.VERBATIM: "<div><code>{}</code></div>",
    Sort.RULE: "<hr>",
    Sort.GAP: "",
}

text = escape


def link(words: str, verb: str, subject: str = "", colour: str = "") -> str:
    style = f' style="color: {colour}"' if colour else ""
    return f'<a href="{verb}:{quote(subject, safe="")}"{style}>{text(words)}</a>'


def muted(words: str) -> str:
    return f'<span class="muted">{text(words)}</span>'


def prose(source: str) -> str:
    """From the GM's Markdown, as a brief prints it."""
    return "".join(_table(block) if isinstance(block, TextTable) else _line(block) for block in blocks(source))


def as_typed(source: str) -> str:
    """The GM's own prose."""
    return unconverted(prose(glossed(source)))


def typed_text(words: str) -> str:
    """The GM's own words, with no Markdown."""
    return unconverted(text(glossed(words)))


def unconverted(html: str) -> str:
    """Its inches are written as entities, which `shown` leaves alone."""
    return html.replace("″", "&#8243;").replace("nch", "&#110;ch")


def bullet(html: str, marker: str = "•", depth: int = 1) -> str:
    # A list of Qt's would put its own numbers.
    return f'<p style="margin: 1px 0 1px {INDENT * depth}px; text-indent: -{INDENT * 3 // 4}px">{marker} {html}</p>'


def _line(line: Line) -> str:
    if line.marker:
        return bullet(_words(line.spans), line.marker, line.depth)
    return LINES[line.sort].format(_words(line.spans), indent=INDENT * line.depth)


def _table(grid: TextTable) -> str:
    header, *body = grid.rows
    rows = ["".join(f"<th>{_words(cell)}</th>" for cell in header)]
    rows += ["".join(f"<td>{_words(cell)}</td>" for cell in row) for row in body]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _words(spans: Iterable[TextRun]) -> str:
    parts = []
    for span in spans:
        html = text(span.text)
        for tag in span.tags:
            html = f"<{tag}>{html}</{tag}>"
        parts.append(html)
    return "".join(parts)


def _in_the_chosen_unit(html: str) -> str:
    """Its tags stay as they are, since a link may name a figure by its words."""
    return BETWEEN_TAGS.sub(lambda found: shown(found[0]), html) if is_metric() else html


@cache
def _style(theme: Colours) -> str:
    return (
        f"a {{ color: {theme.accent}; text-decoration: none; }} .muted {{ color: {theme.muted}; }}"
        f" p, ul {{ margin-top: 5px; margin-bottom: 5px; }} h2, h4 {{ margin-top: 8px; margin-bottom: 2px; }}"
        f" table {{ border-collapse: collapse; margin-top: 6px; }} .house {{ background: {theme.warning_tint}; }}"
        f" td, th {{ border: 1px solid {theme.line}; padding: 3px 6px; }}"
        f" .fine {{ color: {theme.muted}; font-size: 11px; }} .tight td, .tight th {{ padding: 1px 2px; }}"
        f" th {{ background: {theme.raised}; color: {theme.muted}; font-size: 11px; }}"
    )


class Page(QTextBrowser):
    """Shows rich text in the theme's colours, and reports clicks on its links."""

    def __init__(
        self, name: str, on_link: Callable[[str, str], object] | None = None, is_verbatim: bool = False
    ) -> None:
        """A verbatim page keeps its inches."""
        super().__init__()
        self._is_verbatim = is_verbatim
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setIndentWidth(INDENT)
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
        html, style = html if self._is_verbatim else _in_the_chosen_unit(html), _style(colours())
        if (html, style) != self._shown:
            if style != self._shown[1]:
                self.document().setDefaultStyleSheet(style)
            self._shown, position = (html, style), self.verticalScrollBar().value()
            # Qt would lay it out twice.
            self.document().setLayoutEnabled(False)
            self.setHtml(html)
            self.document().setLayoutEnabled(True)
            self.verticalScrollBar().setValue(position if keep_scroll else 0)

    def _follow(self, url: QUrl) -> None:
        if self._on_link:
            self._on_link(url.scheme(), unquote(url.path(QUrl.ComponentFormattingOption.FullyEncoded)))
