"""The fonts, colours and text styles that all pages share."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor, black
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
ITALIC, BOLD_ITALIC = "DejaVuSans-Oblique", "DejaVuSans-BoldOblique"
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


@cache
def register_fonts() -> None:
    for name in (REGULAR, BOLD, ITALIC, BOLD_ITALIC):
        pdfmetrics.registerFont(TTFont(name, BytesIO((files("resources") / "fonts" / f"{name}.ttf").read_bytes())))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=ITALIC, boldItalic=BOLD_ITALIC)


def marked_up(template: str, *texts: str, style: ParagraphStyle = BODY) -> Paragraph:
    """The only way that text reaches a Paragraph: the template is ours, and the texts are never read as markup."""
    return Paragraph(template.format(*(escape(text).replace("\n", "<br/>") for text in texts)), style)


def plain(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    return marked_up("{}", text, style=style)
