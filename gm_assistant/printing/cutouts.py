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
BAND = 7 * mm


def counters(force: ForceSheet, width: float) -> Iterator[Flowable]:
    yield plain(f"{force.name}: {counted(len(force.counters), 'counter')}", style.HEADING)
    numbered, across = list(enumerate(force.counters, 1)), int(width // COUNTER)
    for start in range(0, len(numbered), across):
        yield CounterRow(numbered[start : start + across], force.colour)


def templates(wanted: list[Template], width: float) -> Iterator[Flowable]:
    yield plain("Blast templates", style.HEADING)
    for template in wanted:
        if 2 * template.radius * inch > width:
            yield plain(f"The template of {template.title} is wider than the page. Use a tape measure.", style.NOTE)
        else:
            yield BlastTemplate(template)
            yield Spacer(0, 4 * mm)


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


class BlastTemplate(Flowable):
    """With a clock face, for the direction of deviation."""

    def __init__(self, template: Template) -> None:
        super().__init__()
        self.template, self.radius = template, float(template.radius) * inch
        self.width = self.height = 2 * self.radius

    def draw(self) -> None:
        canvas, radius = self.canv, self.radius
        size = min(11, radius / 6)
        canvas.translate(radius, radius)
        canvas.setLineWidth(0.8)
        canvas.circle(0, 0, radius)
        canvas.lines([(-4, 0, 4, 0), (0, -4, 0, 4)])
        canvas.setFont(style.REGULAR, size * 0.8)
        for hour in range(1, 13):
            x, y = sin(radians(hour * 30)), cos(radians(hour * 30))
            tick, figure = radius - size / 2, radius - size * 1.3
            canvas.line(x * tick, y * tick, x * radius, y * radius)
            canvas.drawCentredString(x * figure, y * figure - size * 0.3, str(hour))
        canvas.drawCentredString(0, -size * 1.9, self.template.note)
        canvas.setFont(style.BOLD, size)
        canvas.drawCentredString(0, size * 1.2, self.template.title)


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
