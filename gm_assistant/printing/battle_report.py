"""A battle report as a PDF."""

from collections.abc import Iterator
from itertools import accumulate, cycle
from math import ceil

from reportlab.graphics.charts.lineplots import LinePlot
from reportlab.graphics.shapes import Drawing, String
from reportlab.graphics.widgets.markers import makeMarker
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer, Table

from gm_assistant.battle.report import Report, SideReport
from gm_assistant.measures import as_typed
from gm_assistant.printing import style
from gm_assistant.printing.document import pdf, printable_size
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.wording import number

# Shapes tell the sides apart on a printer with no colour.
MARKERS = {"FilledCircle": "●", "FilledSquare": "■", "FilledTriangle": "▲", "FilledDiamond": "◆", "FilledStarFive": "★"}
CHART_HEIGHT, MOST_TICKS = 156, 12


def report_pdf(report: Report, paper: str) -> bytes:
    return pdf(f"{report.title} · Battle report", paper, _story(report, printable_size(paper)[0]))[0]


def _story(report: Report, width: float) -> Iterator[Flowable]:
    yield plain(report.title, style.TITLE)
    yield plain(report.subtitle, style.SUBTITLE)
    if report.result:
        yield marked_up("<b>{}</b>", report.result)
    yield plain("Models in play", style.HEADING)
    yield _chart(report.sides, width)
    keys = "&nbsp;&nbsp;&nbsp; ".join(
        f'<font color="{HexColor(side.colour).hexval()}">{symbol}</font> {{}}'
        for side, symbol in zip(report.sides, cycle(MARKERS.values()), strict=False)
    )
    yield marked_up(keys, *(f"{side.name}: {side.strength[0]} to {side.strength[-1]}" for side in report.sides))
    for side in report.sides:
        yield from _side(side, width)
    for turn in report.turns:
        yield Spacer(0, 5 * mm)
        yield plain(f"Turn {turn.number}", style.SECTION)
        yield plain(turn.losses)
        if turn.phases:
            rows = [
                [plain("" if place else heading, style.NOTE), plain(line, style.SMALL)]
                for heading, lines in turn.phases
                for place, line in enumerate(lines)
            ]
            firsts = accumulate((len(lines) for _, lines in turn.phases[:-1]), initial=0)
            rules = [("LINEABOVE", (0, row), (-1, row), 0.4, style.RULE) for row in firsts]
            yield Table(rows, [45 * mm, width - 45 * mm], splitInRow=1, style=[*style.BARE_TABLE, *rules])


def _side(side: SideReport, width: float) -> Iterator[Flowable]:
    yield plain(side.name, style.HEADING)
    yield style.table(["Unit", "Began", "Left", "State"], side.units, [width - 92 * mm, 16 * mm, 16 * mm, 60 * mm])
    if side.objectives:
        scored = [(as_typed(text), times, number(points)) for text, times, points in side.objectives]
        yield Spacer(0, 2 * mm)
        yield style.table(
            ["Objective", "Times", "Points"],
            [*scored, ("Total", "", number(side.points))],
            [width - 92 * mm, 16 * mm, 76 * mm],
        )


def _chart(sides: list[SideReport], width: float) -> Drawing:
    plot, turns = LinePlot(), len(sides[0].strength) - 1
    most = max(count for side in sides for count in side.strength) or 1
    plot.x, plot.y, plot.width, plot.height = 28, 32, int(width) - 40, CHART_HEIGHT - 40
    plot.data = [list(enumerate(side.strength)) for side in sides]
    for place, (side, marker) in enumerate(zip(sides, cycle(MARKERS), strict=False)):
        plot.lines[place].strokeColor, plot.lines[place].strokeWidth = HexColor(side.colour), 1.6
        plot.lines[place].symbol = makeMarker(marker, size=5, strokeColor=None)  # type: ignore[no-untyped-call]
    for axis, highest, ticks in ((plot.xValueAxis, turns, MOST_TICKS), (plot.yValueAxis, most, MOST_TICKS // 2)):
        axis.valueStep = ceil(highest / ticks)
        axis.valueMin, axis.valueMax = 0, axis.valueStep * ceil(highest / axis.valueStep)
        axis.labels.fontName, axis.labels.fontSize, axis.strokeColor = style.REGULAR, 7.5, style.MUTED
    plot.xValueAxis.labelTextFormat = lambda turn: f"{turn:.0f}" if turn else "Start"
    plot.yValueAxis.visibleGrid, plot.yValueAxis.gridStrokeColor = True, style.SHADE
    caption = String(width / 2, 2 * mm, "End of turn", fontName=style.REGULAR, fontSize=7.5, textAnchor="middle")
    return Drawing(width, CHART_HEIGHT, plot, caption, initialFontName=style.REGULAR)
