"""Sheets to play from: the quick reference and the turn monitor."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, NextPageTemplate, PageBreak, Spacer, Table

from gm_assistant.game.handout import Monitor, Reference
from gm_assistant.printing import style
from gm_assistant.printing.document import GUTTER
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.rules import presentation

TURNS, MOST_NARROW_COLUMNS = 12, 3
CELL = ParagraphStyle("cell", style.SMALL, fontSize=6.5, leading=8)
TIGHT: list[Any] = [(f"{side}PADDING", (0, 0), (-1, -1), 0.8) for side in ("TOP", "BOTTOM")]


def quick_reference(references: list[Reference], width: float, is_followed: bool) -> Iterator[Flowable]:
    """Words and short tables go in two columns. Wide charts, and whatever follows, go on a page of their own."""
    narrow: list[Flowable] = []
    wide: list[Flowable] = []
    for title, summary, figures, tables in references:
        narrow += [plain(title, style.HEADING), plain(summary, style.SMALL)]
        narrow += [Spacer(0, 1.5 * mm), _figures(figures, (width - GUTTER) / 2)] if figures else []
        for table in tables:
            if len(table.columns) <= MOST_NARROW_COLUMNS:
                narrow += [Spacer(0, 1.5 * mm), _table(table, (width - GUTTER) / 2)]
            else:
                wide.append(KeepTogether([plain(table.title or title, style.HEADING), _table(table, width)]))
    yield from (NextPageTemplate("two columns"), PageBreak(), plain("Quick reference", style.SECTION), *narrow)
    yield from (NextPageTemplate("text"), PageBreak(), *wide) if wide or is_followed else ()


def _figures(figures: list[tuple[str, str]], width: float) -> Table:
    half, cells = (len(figures) + 1) // 2, [[plain(name, CELL), plain(value, CELL)] for name, value in figures]
    rows = [left + right for left, right in zip_longest(cells[:half], cells[half:], fillvalue=[plain("", CELL)] * 2)]
    lines: list[Any] = [
        ("LINEBELOW", (0, 0), (-1, -1), 0.25, style.RULE),
        ("LINEBEFORE", (2, 0), (2, -1), 0.25, style.RULE),
    ]
    return Table(rows, [width * share for share in (0.38, 0.12) * 2], style=[*style.BARE_TABLE, *lines, *TIGHT])


def _table(table: presentation.Table, width: float) -> Table:
    rows = [[marked_up("<b>{}</b>", each, style=CELL) for each in table.columns]]
    rows += [[plain(text, CELL) for text in row] for row in table.texts()]
    shares = [min(max(map(len, column)), 40) + 4 for column in zip(table.columns, *table.texts(), strict=True)]
    return Table(rows, [width * share / sum(shares) for share in shares], repeatRows=1, style=style.TABLE + TIGHT)


def turn_monitor(monitor: Monitor, width: float) -> Iterator[Flowable]:
    names = 40 * mm
    rows = [
        ["Turn", *map(str, range(1, TURNS + 1))],
        *([each, *[""] * TURNS] for each in monitor.phases + monitor.tallies),
    ]
    lines: list[Any] = [("GRID", (0, 0), (-1, -1), 0.4, style.RULE), ("ALIGN", (1, 0), (-1, 0), "CENTER")]
    lines += [("LINEABOVE", (0, len(monitor.phases) + 1), (-1, len(monitor.phases) + 1), 1, style.INK)]
    sheet = Table(rows, [names, *[(width - names) / TURNS] * TURNS], 7 * mm, style=[*style.TABLE, *lines])
    yield Spacer(0, 6 * mm)
    yield KeepTogether([plain("Turn monitor", style.SECTION), sheet])
