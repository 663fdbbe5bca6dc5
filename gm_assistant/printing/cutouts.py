"""Things to cut out, drawn at their true size: counters, templates and the ruler that checks the scale."""

from collections.abc import Iterator
from math import cos, radians, sin

from reportlab.lib.colors import HexColor, white
from reportlab.lib.units import cm, inch, mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from gm_assistant.game.base import Template
from gm_assistant.game.handout import Counter, ForceSheet
from gm_assistant.printing import style
from gm_assistant.printing.style import plain
from gm_assistant.wording import counted

COUNTER = 25 * mm
BAND, MARKER, GAP = 7 * mm, 13 * mm, 4 * mm


def counters(force: ForceSheet, width: float) -> Iterator[Flowable]:
    yield plain(f"{force.name}: {counted(len(force.counters), 'counter')}", style.HEADING)
    numbered, across = list(enumerate(force.counters, 1)), int(width // COUNTER)
    for start in range(0, len(numbered), across):
        yield CounterRow(numbered[start : start + across], force.colour)


def markers(wanted: dict[str, int], width: float) -> Iterator[Flowable]:
    names, across = [name for name, count in wanted.items() for _ in range(count)], int(width // COUNTER)
    yield from [plain("Status counters", style.HEADING)] * bool(names)
    yield from (MarkerRow(names[start : start + across]) for start in range(0, len(names), across))


def templates(wanted: list[Template], width: float) -> Iterator[Flowable]:
    """As many to a row as fit."""
    yield from [plain("Templates", style.HEADING)] * bool(wanted)
    rows: list[list[Shape]] = []
    for shape in map(Shape, wanted):
        if shape.width > width:
            yield plain(
                f"The template of {shape.template.title} is wider than the page. Use a tape measure.", style.NOTE
            )
        elif rows and sum(each.width + GAP for each in rows[-1]) + shape.width <= width:
            rows[-1].append(shape)
        else:
            rows.append([shape])
    for row in rows:
        yield from (ShapeRow(row), Spacer(0, GAP))


class MarkerRow(Flowable):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names, self.width, self.height = names, len(names) * COUNTER, MARKER

    def draw(self) -> None:
        self.canv.setLineWidth(0.4)
        for name in self.names:
            self.canv.rect(0, 0, COUNTER, MARKER)
            lines = simpleSplit(name, style.BOLD, 8, COUNTER - 2 * mm)[:2]
            for place, line in enumerate(lines):
                _fitted(self.canv, line, style.BOLD, 8, MARKER / 2 - 3 + ((len(lines) - 1) / 2 - place) * 9)
            self.canv.translate(COUNTER, 0)


class CounterRow(Flowable):
    def __init__(self, numbered: list[tuple[int, Counter]], colour: str) -> None:
        super().__init__()
        self.numbered, self.colour = numbered, HexColor(colour)
        self.width, self.height = len(numbered) * COUNTER, COUNTER

    def draw(self) -> None:
        for number, counter in self.numbered:
            self._draw_counter(self.canv, number, counter)
            self.canv.translate(COUNTER, 0)

    def _draw_counter(self, canvas: Canvas, number: int, counter: Counter) -> None:
        middle, band = COUNTER / 2, COUNTER - BAND
        canvas.setFillColor(self.colour)
        canvas.rect(0, band, COUNTER, BAND, stroke=0, fill=1)
        canvas.setFillColor(white)
        canvas.setFont(style.BOLD, 10)
        canvas.drawCentredString(middle, band + 2.3 * mm, "▲")
        canvas.drawString(1.5 * mm, band + 2.2 * mm, str(number))
        if counter.leader:
            canvas.drawRightString(COUNTER - 1.5 * mm, band + 2.2 * mm, "★")
        canvas.setFillColor(style.INK)
        lines = simpleSplit(counter.label, style.BOLD, 8, COUNTER - 2 * mm)[:3]
        for place, line in enumerate(lines):
            _fitted(canvas, line, style.BOLD, 8, 10.3 * mm + ((len(lines) - 1) / 2 - place) * 9)
        if counter.unit not in counter.label:
            canvas.setFillColor(style.MUTED)
            _fitted(canvas, counter.unit, style.REGULAR, 6.5, 2 * mm)
        canvas.setStrokeColor(style.INK)
        canvas.setLineWidth(0.4)
        canvas.rect(0, 0, COUNTER, COUNTER)


def _fitted(canvas: Canvas, text: str, font: str, size: float, y: float) -> None:
    while len(text) > 1 and stringWidth(text, font, size) > COUNTER - 2 * mm:
        text = text[:-2] + "…"
    canvas.setFont(font, size)
    canvas.drawCentredString(COUNTER / 2, y, text)


class Shape:
    def __init__(self, template: Template) -> None:
        self.template, self.width = template, float(template.width) * inch
        self.height = float(template.length) * inch or self.width

    def draw(self, canvas: Canvas) -> None:
        """With its top centre at the origin."""
        radius, size = self.width / 2, min(11, self.width / 12)
        if self.template.length:
            canvas.lines([(-radius, 0, radius, 0), (radius, 0, 0, -self.height), (0, -self.height, -radius, 0)])
            canvas.translate(0, -3 * size)
        else:
            canvas.translate(0, -radius)
            canvas.circle(0, 0, radius)
            canvas.lines([(-4, 0, 4, 0), (0, -4, 0, 4)])
        canvas.setFont(style.REGULAR, size * 0.8)
        for hour in range(1, 13) if self.template.has_clock else ():
            x, y = sin(radians(hour * 30)), cos(radians(hour * 30))
            tick, figure = radius - size / 2, radius - size * 1.3
            canvas.line(x * tick, y * tick, x * radius, y * radius)
            canvas.drawCentredString(x * figure, y * figure - size * 0.3, str(hour))
        canvas.drawCentredString(0, 0 if self.template.length else -size * 1.9, self.template.note)
        canvas.setFont(style.BOLD, size)
        canvas.drawCentredString(0, size * 1.2, self.template.title)


class ShapeRow(Flowable):
    def __init__(self, shapes: list[Shape]) -> None:
        super().__init__()
        self.shapes = shapes
        self.width, self.height = sum(each.width + GAP for each in shapes) - GAP, max(each.height for each in shapes)

    def draw(self) -> None:
        left = 0.0
        self.canv.setLineWidth(0.8)
        for shape in self.shapes:
            self.canv.saveState()
            self.canv.translate(left + shape.width / 2, self.height)
            shape.draw(self.canv)
            self.canv.restoreState()
            left += shape.width + GAP


def draw_check_ruler(canvas: Canvas, x: float, y: float) -> None:
    canvas.setLineWidth(0.5)
    canvas.setFont(style.REGULAR, 6.5)
    canvas.line(x, y, x + 4 * inch, y)
    for unit, count, name, direction in ((inch, 4, "in", 1), (cm, 10, "cm", -1)):
        for step in range(count + 1):
            canvas.line(x + step * unit, y, x + step * unit, y + direction * 4)
            canvas.drawCentredString(
                x + step * unit, y + direction * 8 - 2.3, f"{step} {name}" if step == count else str(step)
            )
    canvas.drawString(x + 4 * inch + 8 * mm, y - 2.3, "Print at 100%, and check this ruler against your own.")
