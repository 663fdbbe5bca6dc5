"""Stat lines and gear profiles, at the size of a sheet or of a card."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm

from gm_assistant.handouts.sheets import GearTable, ModelLine
from gm_assistant.printing.bands import Band, BandCell, cell, row
from gm_assistant.printing.lettering import CENTRE, GREY, TIE, Pen, Spans, width_of
from gm_assistant.printing.page import PdfPage, need_of, shared_out

BLANK, BOX = "–", "☐"
WIDEST_FIGURE, ROOMY_FIGURE, NARROWEST_NAMES = 50 * mm, 17 * mm, 21 * mm


def counted_title(line: ModelLine) -> str:
    return f"{line.models} × {line.title}" if line.models > 1 else line.title


def title_spans(line: ModelLine, pen: Pen) -> Spans:
    return (pen, f"{counted_title(line)} "), (Pen(pen.size - 1.3), line.role and f"({line.role}) ")


def stat_columns(lines: Sequence[ModelLine], width: float, pen: Pen, head: Pen) -> list[dict[str, float]]:
    """The width of each label's column. A stat line that is too wide goes on in further tiers."""
    tiers: list[dict[str, float]] = [{}]
    for label in lines[0].stats:
        need = min(need_of(label, [line.stats[label] for line in lines], pen, head), WIDEST_FIGURE)
        if sum(tiers[-1].values()) + need > width:
            tiers.append({})
        tiers[-1][label] = need
    return [dict(zip(tier, shared_out(list(tier.values()), width), strict=True)) or {"": width} for tier in tiers]


def label_cells(tier: dict[str, float], pen: Pen) -> list[BandCell]:
    return [cell(width, label, pen, CENTRE) for label, width in tier.items()]


def stat_cells(tier: dict[str, float], line: ModelLine, pen: Pen) -> list[BandCell]:
    return [cell(width, line.stats.get(label, ""), pen, CENTRE) for label, width in tier.items()]


def gear_bands(tables: Sequence[GearTable], page: PdfPage, pen: Pen, edges: str = "|") -> Iterator[Band]:
    """Figures go in columns where they fit and enough rows have them. All other gear shares one list."""
    head, small, others = Pen(pen.size - 1.2).bold, Pen(pen.size - 0.8, grey=GREY), []
    for table in tables:
        if not (widths := _gear_columns(table, page.width, pen, head)):
            others.append(table)
            continue
        labels = page.labels(_gear_cells([table.title, *table.columns], widths, head), f"^_{edges}", 1)
        yield from labels
        for *texts, rules in table.rows:
            lines = edges if rules else f"{edges}_"
            yield from row(_gear_cells(texts, widths, pen), lines, holds=bool(rules), under=labels, padding=1)
            if rules:
                yield from row([cell(page.width, rules, small)], f"_{edges}", under=labels, padding=0.7)
    if others:
        labels = page.labels([cell(page.width, " · ".join(each.title for each in others), head)], f"^_{edges}", 1)
        yield from labels
    for table in others:
        for name, *values, rules in table.rows:
            pairs = zip(table.columns, values, strict=True)
            said = ", ".join(f"{label}{TIE}{value}" for label, value in pairs if value != BLANK)
            spans = (pen.bold, f"{name}. "), (pen, said and f"{said}. "), (small, rules)
            yield from row([BandCell(page.width, spans)], f"_{edges}", under=labels, padding=1.2)


def _gear_columns(table: GearTable, width: float, pen: Pen, head: Pen) -> list[float]:
    figures = [each[1:-1] for each in table.rows]
    needs = [need_of(label, [each[place] for each in figures], pen, head) for place, label in enumerate(table.columns)]
    filled = sum(figure != BLANK for each in figures for figure in each)
    if len(needs) < 3 or sum(needs) > width - NARROWEST_NAMES or 3 * filled < len(needs) * len(figures):
        return []
    longest = min(max(width_of(each[0], pen.bold) for each in table.rows) + 6, width / 2)
    space = max(min(width - longest, ROOMY_FIGURE * len(needs)), sum(needs))
    return [width - space, *shared_out(needs, space)]


def _gear_cells(texts: Sequence[str], widths: Sequence[float], pen: Pen) -> list[BandCell]:
    name, *figures = zip(widths, texts, strict=True)
    return [cell(*name, pen.bold), *(cell(*each, pen, CENTRE) for each in figures)]
