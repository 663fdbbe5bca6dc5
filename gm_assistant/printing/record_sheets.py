"""A force's record sheets, and the rules of just the gear that it carries."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Table

from gm_assistant.game.handout import ForceSheet, GearTable, ModelLine, UnitSheet
from gm_assistant.printing import style
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.rules.entry import MARKS_LEGEND
from gm_assistant.wording import counted

NAME_WIDTH = 50 * mm
BOXES = ParagraphStyle("boxes", style.SMALL, fontSize=11, leading=12)
RULES = ParagraphStyle("rules", style.SMALL, fontSize=7, leading=9, textColor=style.MUTED)


def record_sheets(force: ForceSheet, width: float) -> Iterator[Flowable]:
    yield plain(f"{force.name}: record sheets", style.SECTION)
    size = counted(len(force.counters), "model")
    yield plain(f"{size}, {force.points} points. Cross off a box for each wound.\n{MARKS_LEGEND}", style.NOTE)
    for unit in force.units:
        yield from _unit(unit, width)
    for table in force.gear:
        yield plain(table.title, style.HEADING)
        yield _gear(table, width)


def _unit(unit: UnitSheet, width: float) -> Iterator[Flowable]:
    size = counted(sum(line.models for line in unit.lines), "model")
    template = f'{{}} <font name="{style.REGULAR}" size="8">· {{}} · {{}} points</font>'
    yield marked_up(template, unit.name, size, unit.points, style=style.HEADING)
    # A vehicle and its crew have different columns, so each gets a table of its own.
    for columns, lines in groupby(unit.lines, key=lambda line: tuple(line.stats)):
        yield _models(columns, list(lines), width)


def _models(columns: tuple[str, ...], lines: list[ModelLine], width: float) -> Table:
    rows: list[list[Any]] = [["Model", *columns, "Pts each"]]
    commands = [*style.TABLE, ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    for line in lines:
        title = marked_up(
            "<b>{}</b>", f"{line.models} × {line.title}" if line.models > 1 else line.title, style=style.SMALL
        )
        gear = {column: items for column, items in line.gear.items() if items}
        carried = marked_up(
            " ".join(["<b>{}:</b> {}."] * len(gear)), *(t for pair in gear.items() for t in pair), style=style.SMALL
        )
        rows += [
            [title, *line.stats.values(), line.points],
            [plain(" ".join(["☐" * line.wounds] * line.models), BOXES), carried],
        ]
        last = len(rows) - 1
        commands += [("SPAN", (1, last), (-1, last)), ("FONT", (1, last - 1), (-1, last - 1), style.REGULAR, 9)]
        commands += [("LINEBELOW", (0, last), (-1, last), 0.6, style.MUTED)]
    return Table(rows, colWidths=_widths(rows[:1] + rows[1::2], width), repeatRows=1, splitInRow=1, style=commands)


def _gear(table: GearTable, width: float) -> Table:
    rows: list[list[Any]] = [["", *(table.columns or [""])]]
    commands = [*style.TABLE, ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    figure_rows = rows.copy()
    for name, *figures, rules in table.rows:
        title = marked_up("<b>{}</b>", name, style=style.SMALL)
        figure_rows.append([title, *(figures or [""])])
        if figures:
            rows += [figure_rows[-1], ["", plain(rules, RULES)]]
            last = len(rows) - 1
            commands += [("SPAN", (1, last), (-1, last)), ("SPAN", (0, last - 1), (0, last))]
        else:
            rows.append([title, plain(rules, RULES)])
    if not table.columns:
        rows[0] = ["", "Rules"]
    return Table(rows, colWidths=_widths(figure_rows, width), repeatRows=1, style=commands)


def _widths(rows: list[list[Any]], width: float) -> list[float]:
    """After the names, each column gets what its widest figure needs and an equal share of the rest."""
    needed = [
        max(stringWidth(cell, style.REGULAR, 9) for cell in column) for column in list(zip(*rows, strict=True))[1:]
    ]
    spare = (width - NAME_WIDTH - sum(needed)) / len(needed)
    return [NAME_WIDTH, *(each + spare for each in needed)]
