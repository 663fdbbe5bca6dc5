"""The GM's Markdown as flowables."""

from collections.abc import Iterator, Sequence

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, HRFlowable, Paragraph, Table

from gm_assistant.markup import Line, Sort, TextRun, TextTable, blocks
from gm_assistant.measures import Verbatim, glossed
from gm_assistant.printing import style
from gm_assistant.printing.style import marked_up

INDENT, GAP = 6 * mm, 5
MOST_COLUMNS = 16
TAGS = {"b": "b", "i": "i", "s": "strike"}
TEXT = ParagraphStyle("text", style.BODY, spaceAfter=0, bulletFontName=style.REGULAR, bulletFontSize=9.5)
COLUMN_HEADING = ParagraphStyle("column heading", style.SMALL, fontName=style.BOLD)
STYLES = {
    Sort.TEXT: TEXT,
    Sort.HEADING: ParagraphStyle("subheading", style.HEADING, fontSize=9.5, leading=13, spaceBefore=5, spaceAfter=2),
    Sort.QUOTATION: ParagraphStyle("quote", TEXT, fontName=style.ITALIC, textColor=style.MUTED, leftIndent=INDENT),
    Sort.VERBATIM: ParagraphStyle("verbatim", TEXT, fontSize=8.5, leading=11.5, backColor=style.SHADE),
}


def flowables(text: str, width: float) -> Iterator[Flowable]:
    gap = GAP
    for block in blocks(glossed(text)):
        if isinstance(block, TextTable):
            yield from _table(block, width)
        elif block.sort is Sort.GAP:
            gap = GAP
            continue
        elif block.sort is Sort.RULE:
            yield HRFlowable(width="100%", thickness=0.4, color=style.RULE, spaceBefore=GAP, spaceAfter=GAP)
        else:
            yield _line(block, gap)
        gap = 0


def _line(line: Line, gap: float) -> Paragraph:
    base = STYLES[line.sort]
    indent = base.leftIndent + line.depth * INDENT
    own = ParagraphStyle("line", base, leftIndent=indent, bulletIndent=indent - INDENT)
    own.spaceBefore = max(base.spaceBefore, gap)
    return _paragraph(line.spans, own, line.marker)


def _table(grid: TextTable, width: float) -> Iterator[Flowable]:
    """One with too many columns goes on in a second table."""
    for start in range(0, len(grid.rows[0]), MOST_COLUMNS):
        header, *body = part = [row[start : start + MOST_COLUMNS] for row in grid.rows]
        shares = [min(max(map(_length, cells)), 30) + 8 for cells in zip(*part, strict=True)]
        cells = [[_paragraph(cell, COLUMN_HEADING) for cell in header]]
        cells += [[_paragraph(cell, style.SMALL) for cell in row] for row in body]
        widths = [width * share / sum(shares) for share in shares]
        yield Table(cells, widths, splitInRow=1, style=style.TABLE, spaceBefore=GAP, spaceAfter=GAP)


def _length(spans: Sequence[TextRun]) -> int:
    return sum(len(span.text) for span in spans)


def _paragraph(spans: Sequence[TextRun], own: ParagraphStyle, marker: str = "") -> Paragraph:
    template = f"<bullet>{marker}</bullet>" if marker else ""
    for span in spans:
        gap = "{}"
        for tag in span.tags:
            gap = f"<{TAGS[tag]}>{gap}</{TAGS[tag]}>"
        template += gap
    return marked_up(template, *(Verbatim(span.text) for span in spans), style=own)
