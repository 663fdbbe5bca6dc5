"""A force's record sheets, and the rules of just the gear that it carries."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from reportlab.lib.colors import white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import CondPageBreak, Flowable, Table

from gm_assistant.game.handout import ForceSheet, GearTable, ModelLine, UnitSheet
from gm_assistant.printing import style
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.rules.entry import MARKS_LEGEND
from gm_assistant.wording import counted

NAME_WIDTH, GEAR_NAME_WIDTH, FIGURE_WIDTH = 50 * mm, 40 * mm, 21 * mm
LONGEST_UNBROKEN_TEXT = 900
MOST_FIGURES_BESIDE_RULES = 2
MOST_BOXES, BLANK = 100, 22
BOXES = ParagraphStyle("boxes", style.SMALL, fontSize=11, leading=12)
RULES = ParagraphStyle("rules", style.SMALL, fontSize=7, leading=9, textColor=style.MUTED)


def record_sheets(force: ForceSheet, width: float) -> Iterator[Flowable]:
    yield plain(f"{force.name}: record sheets", style.SECTION)
    size = counted(len(force.counters), "model")
    totals = ". ".join([f"{size}, {force.points} points", *force.notes])
    yield plain(f"{totals}. Cross off a box for each wound.\n{MARKS_LEGEND}", style.NOTE)
    for unit in force.units:
        yield from _unit(unit, width)
    if force.gear:
        yield CondPageBreak(110 * mm)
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
        fields = (each if each.startswith("☐") else f"{each} {'_' * BLANK}" for each in line.blanks)
        blanks = "\N{NO-BREAK SPACE} ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in fields)
        template = " ".join(["<b>{}:</b> {}."] * len(gear)) + " {}" + "<br/><br/>{}" * bool(blanks)
        texts = [*(text for pair in gear.items() for text in pair), line.further and f"{line.further}.", blanks]
        carried = marked_up(template, *texts, style=style.SMALL)
        rows += [
            [title, *line.stats.values(), line.points],
            [plain(" ".join(["☐" * min(line.wounds, MOST_BOXES)] * line.models), BOXES), carried],
        ]
        last = len(rows) - 1
        commands += [("SPAN", (1, last), (-1, last)), ("FONT", (1, last - 1), (-1, last - 1), style.REGULAR, 9)]
        length = len(title.text) + len(carried.text) + line.models * line.wounds
        commands += _kept_together(last) if length <= LONGEST_UNBROKEN_TEXT // 2 else []
        commands += [("LINEBELOW", (0, last), (-1, last), 0.6, style.MUTED)]
    return Table(
        rows, colWidths=_widths(rows[:1] + rows[1::2], NAME_WIDTH, width), repeatRows=1, splitInRow=1, style=commands
    )


def _gear(table: GearTable, width: float) -> Table:
    """The rules go beside a few figures, and beneath many."""
    commands = [*style.TABLE, ("ALIGN", (1, 0), (-1, -1), "CENTER")]
    lines = [
        ([marked_up("<b>{}</b>", name, style=style.SMALL), *figures], plain(rules, RULES))
        for name, *figures, rules in table.rows
    ]
    if len(table.columns) <= MOST_FIGURES_BESIDE_RULES:
        widths = [GEAR_NAME_WIDTH, *[FIGURE_WIDTH] * len(table.columns)]
        beside: list[list[Any]] = [["Name", *table.columns, "Rules"], *([*figures, rules] for figures, rules in lines)]
        return Table(beside, colWidths=[*widths, width - sum(widths)], repeatRows=1, splitInRow=1, style=commands)
    rows: list[list[Any]] = [["Name", *table.columns]]
    for figures, rules in lines:
        rows += [figures, ["", rules]]
        last = len(rows) - 1
        commands += _kept_together(last) if len(rules.text) <= LONGEST_UNBROKEN_TEXT else []
        commands += [("SPAN", (1, last), (-1, last)), ("LINEBELOW", (0, last - 1), (-1, last - 1), 1, white)]
    widths = _widths(rows[:1] + rows[1::2], GEAR_NAME_WIDTH, width)
    return Table(rows, colWidths=widths, repeatRows=1, splitInRow=1, style=commands)


def _kept_together(last: int) -> list[Any]:
    """Two rows on one page. It is only for short ones: a pair taller than the page would fail to print."""
    return [("NOSPLIT", (0, last - 1), (-1, last))]


def _widths(rows: list[list[Any]], names: float, width: float) -> list[float]:
    """After the names, each column gets what its widest figure needs and an equal share of the rest."""
    needed = [
        max(stringWidth(cell, style.REGULAR, 9) for cell in column) for column in list(zip(*rows, strict=True))[1:]
    ]
    spare = (width - names - sum(needed)) / len(needed)
    return [names, *(each + spare for each in needed)]
