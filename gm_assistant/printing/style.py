"""The fonts, colours and text styles that all pages share."""

from collections.abc import Iterable
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor, black
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from gm_assistant.measures import shown
from gm_assistant.printing import fonts

REGULAR, BOLD, ITALIC, BOLD_ITALIC = fonts.FACES
INK, MUTED, RULE, SHADE = black, HexColor("#555555"), HexColor("#aaaaaa"), HexColor("#eeeeee")

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=9.5, leading=13.5, spaceAfter=5)
SMALL = ParagraphStyle("small", BODY, fontSize=7.5, leading=10, spaceAfter=0)
NOTE = ParagraphStyle("note", SMALL, textColor=MUTED, spaceAfter=4)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=22, leading=27, spaceAfter=2)
SUBTITLE = ParagraphStyle("subtitle", BODY, fontSize=11, textColor=MUTED, spaceAfter=8)
SECTION = ParagraphStyle("section", BODY, fontName=BOLD, fontSize=15, leading=19, spaceAfter=6, keepWithNext=True)
HEADING = ParagraphStyle("heading", SECTION, fontSize=11, leading=14, spaceBefore=9, spaceAfter=3)

BARE_TABLE: list[Any] = [
    ("FONT", (0, 0), (-1, -1), REGULAR, 8),
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    *((f"{side}PADDING", (0, 0), (-1, -1), 3) for side in ("LEFT", "RIGHT")),
    *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("TOP", "BOTTOM")),
]
TABLE: list[Any] = [
    *BARE_TABLE,
    ("FONT", (0, 0), (-1, 0), BOLD, 7),
    ("BACKGROUND", (0, 0), (-1, 0), SHADE),
    ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ("BOX", (0, 0), (-1, -1), 0.6, MUTED),
    ("LINEBELOW", (0, 0), (-1, -2), 0.4, RULE),
]


def marked_up(template: str, *texts: str, style: ParagraphStyle = BODY) -> Paragraph:
    """The only way that text reaches a Paragraph: the template is ours, and the texts are never read as markup."""
    return Paragraph(template.format(*("<br/>".join(map(_escaped, shown(text).split("\n"))) for text in texts)), style)


def _escaped(line: str) -> str:
    """The template may ask for any face, so a character that the sparest of them lacks has its font named."""
    return "".join(
        escape(text) if font == BOLD_ITALIC else f'<font name="{font}">{escape(text)}</font>'
        for font, text in fonts.runs(line, BOLD_ITALIC)
    )


def plain(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    return marked_up("{}", text, style=style)


def table(columns: list[str], rows: Iterable[Iterable[object]], widths: list[float]) -> Table:
    cells = [[plain(cell if isinstance(cell, str) else str(cell), SMALL) for cell in row] for row in rows]
    return Table([columns, *cells], widths, repeatRows=1, splitInRow=1, style=TABLE)
