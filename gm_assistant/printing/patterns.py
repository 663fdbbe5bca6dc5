"""The geometry of each template, at its true size. Angles are in degrees, anticlockwise from the right."""

from collections.abc import Callable
from itertools import pairwise
from math import ceil, cos, degrees, radians, sin
from typing import Any, NamedTuple, TypeAlias

from reportlab.lib.units import cm, inch, mm
from reportlab.pdfgen.canvas import Canvas

from gm_assistant.measures import is_metric
from gm_assistant.plugin.printables import Template, TemplateShape
from gm_assistant.printing.lettering import GREY, LEFT, Pen, Word, fitted, placed
from gm_assistant.wording import number

Point: TypeAlias = tuple[float, float]
Bounds: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, right and top; or the two ends of a line."""

EDGE, FINE = 0.7, 0.35
TITLE, NOTE, SCALE = Pen(10).bold, Pen(7.5, grey=GREY), Pen(7.5)
STRIP, RULER_WIDTH, TAB = 1 * inch, 17 * mm, 12 * mm
FULLEST_TURN = 350


class Scale(NamedTuple):
    """How an edge is marked in one unit."""

    length: float
    sign: str
    every: int
    """The units between the marks along a wedge or a curve."""
    strip: int
    """The units in one strip of a ruler."""
    ticks: tuple[int, ...]
    """The depths of a ruler's ticks within one unit."""

    def marks(self, reach: float) -> dict[str, float]:
        """Each mark's distance from the start, by its label."""
        figures = range(self.every, ceil(reach / self.length - 1e-9), self.every)
        return {f"{each}{self.sign}": each * self.length for each in figures}


IN_INCHES, IN_CENTIMETRES = Scale(inch, "″", 1, 6, (16, 5, 9, 5)), Scale(cm, " cm", 2, 15, (10, 5))


class Pattern(NamedTuple):
    """The lines and words of one template."""

    title: str
    bounds: Bounds
    outline: Callable[[Canvas], None]
    words: list[Word]
    lines: list[Bounds] = []
    """Fine ones."""
    spots: Callable[[], list[Point]] | None = None
    """Points all over it, where it leaves much of its bounds empty."""

    @property
    def width(self) -> float:
        return self.bounds[2] - self.bounds[0]

    @property
    def height(self) -> float:
        return self.bounds[3] - self.bounds[1]

    def draw_lines(self, canvas: Canvas) -> None:
        canvas.setLineWidth(FINE)
        for line in self.lines:
            canvas.line(*line)
        canvas.setLineWidth(EDGE)
        canvas.setLineJoin(1)
        self.outline(canvas)


def patterns(template: Template) -> list[Pattern]:
    if template.shape is TemplateShape.RULER:
        units = round(float(template.size) * inch / _scale().length, 6)
        # Less than one unit left over makes the last strip longer, rather than being a strip of its own.
        starts = range(0, max(int(units), 1), _scale().strip)
        return [_ruler(template.title, start, end, end < units) for start, end in pairwise([*starts, units])]
    makers = {TemplateShape.CONE: _cone, TemplateShape.WEDGE: _wedge, TemplateShape.TURN: _turn}
    return [makers.get(template.shape, _circle)(template, float(template.size) * inch)]


def _scale() -> Scale:
    return IN_CENTIMETRES if is_metric() else IN_INCHES


def _at(radius: float, angle: float) -> Point:
    return radius * cos(radians(angle)), radius * sin(radians(angle))


def _spoke(near: float, far: float, angle: float) -> Bounds:
    return *_at(near, angle), *_at(far, angle)


def _figure(radius: float, angle: float, text: str, pen: Pen = SCALE) -> Word:
    x, y = _at(radius, angle)
    return placed(x, y - 0.36 * pen.size, pen, text)


def _sector(near: float, far: float, first: float, extent: float) -> list[Point]:
    rings, steps = ceil((far - near) / inch), ceil(2 * radians(extent) * far / inch)
    return [
        _at(near + (far - near) * ring / rings, first + extent * step / steps)
        for ring in range(rings + 1)
        for step in range(steps + 1)
    ]


def _arc(radius: float, first: float, extent: float) -> tuple[Any, ...]:
    return -radius, -radius, radius, radius, first, extent


def _circle(template: Template, radius: float) -> Pattern:
    size, is_clock = min(11, max(radius / 7, 5.2)), template.shape is TemplateShape.CLOCK
    lines, words = [(-4.0, 0.0, 4.0, 0.0), (0.0, -4.0, 0.0, 4.0)], []
    for hour in range(1, 13) if template.has_clock or is_clock else ():
        angle = 90 - 30 * hour
        lines.append(_spoke(radius - size / 2, radius, angle))
        if is_clock:
            lines.append(_spoke(radius * 0.55, radius - size * 2.4, angle))
        words.append(_figure(radius - size * 1.25, angle, str(hour), Pen(size).bold if is_clock else Pen(size * 0.8)))
    space = radius * (1.0 if is_clock else 1.15)
    words.append(fitted(0, size * 1.2, Pen(size).bold, template.title, space))
    words.append(fitted(0, -size * 1.9, Pen(size * 0.85), template.note, space))
    words += [_figure(float(ring) * inch - 10, 15, label) for ring, label in template.rings]

    def outline(canvas: Canvas) -> None:
        canvas.circle(0, 0, radius)
        canvas.setLineWidth(FINE)
        for ring, _ in template.rings:
            canvas.circle(0, 0, float(ring) * inch)

    bounds = (-radius, -radius, radius, radius)
    return Pattern(template.title, bounds, outline, words, lines, lambda: _sector(0, radius, 0, 360))


def _cone(template: Template, length: float) -> Pattern:
    half = float(template.spread) * inch / 2
    sides = [(-half, length, half, length), (half, length, 0.0, 0.0), (0.0, 0.0, -half, length)]
    words = [fitted(0, length - 18, TITLE, template.title, 1.5 * half)]
    words.append(fitted(0, length - 30, NOTE, template.note, 1.5 * half))
    return Pattern(template.title, (-half, 0, half, length), lambda canvas: canvas.lines(sides), words)


def _wedge(template: Template, radius: float) -> Pattern:
    """Of up to 90°, with distances marked along one side."""
    angle, marks = float(template.spread), _scale().marks(radius)

    def outline(canvas: Canvas) -> None:
        canvas.lines([_spoke(0, radius, 0), _spoke(0, radius, angle)])
        canvas.arc(*_arc(radius, 0, angle))

    x, y = _at(min(radius, 5 * inch) * 0.72, angle / 2)
    words = [placed(x, y + 2, TITLE, template.title), placed(x, y - 9, NOTE, template.note)]
    words += [placed(along, 7, SCALE, label) for label, along in marks.items()]
    ticks = [(along, 0.0, along, 5.0) for along in marks.values()]
    bounds = (0, 0, radius, _at(radius, angle)[1])
    return Pattern(template.title, bounds, outline, words, ticks, lambda: _sector(0, radius, 0, angle))


def _turn(template: Template, radius: float) -> Pattern:
    """A curved ruler, as long as the move. Its inner edge is the path."""
    per_inch, outer = degrees(inch / radius), radius + STRIP
    extent = min(float(template.spread) * per_inch, FULLEST_TURN)
    # It runs up the page, where there is more space.
    first = -extent / 2

    def outline(canvas: Canvas) -> None:
        canvas.lines([_spoke(radius, outer, first), _spoke(radius, outer, -first)])
        for each in (radius, outer):
            path = canvas.beginPath()
            path.moveTo(*_at(each, first))
            # One Bézier curve for a wide angle would stray from so large a circle.
            for piece in range(pieces := ceil(extent / 30)):
                path.arcTo(*_arc(each, first + extent * piece / pieces, extent / pieces))
            canvas.drawPath(path)

    scale = _scale()
    marks = {label: first + degrees(along / radius) for label, along in scale.marks(radians(extent) * radius).items()}
    ticks = [_spoke(radius, radius + 8, angle) for angle in marks.values()]
    words = [_figure(radius + (24 if is_metric() else 18), angle, label) for label, angle in marks.items()]
    x, y = _at(radius + STRIP / 2, first + (len(marks) // 2 + 0.5) * degrees(scale.every * scale.length / radius))
    words.append(fitted(x, y - 2, NOTE, f"Radius {number(template.size)}″", 0.8 * STRIP))
    spots = _sector(radius, outer, first, extent)
    xs, ys = zip(*spots, strict=True)
    bounds = (min(xs) - 2, min(ys) - 2, max(xs) + 2, max(ys) + 2)
    return Pattern(f"{template.title}. {template.note}", bounds, outline, words, ticks, lambda: spots)


def _ruler(title: str, start: float, end: float, has_tab: bool) -> Pattern:
    """One strip of it, with a tab on which to glue the next."""
    scale = _scale()
    count, parts = round(end - start, 6), len(scale.ticks)
    length, tab = count * scale.length, TAB if has_tab else 0
    depths = {n * scale.length / parts: scale.ticks[n % parts] for n in range(1, ceil(parts * count))}
    ticks = [(x, RULER_WIDTH, x, RULER_WIDTH - depth) for x, depth in depths.items()]
    words = [
        placed(n * scale.length - 3, RULER_WIDTH - 20, TITLE, f"{start + n:g}", 1) for n in range(1, int(count) + 1)
    ]
    span = f"{title}, {start:g}{scale.sign} to {round(end, 1):g}{scale.sign}"
    words.append(fitted(5, 5, NOTE, span, length - 8, LEFT))
    if tab:
        words.append(placed(length + tab / 2, RULER_WIDTH / 2 - 2, NOTE, "glue"))

    def outline(canvas: Canvas) -> None:
        canvas.rect(0, 0, length, RULER_WIDTH)
        if tab:
            canvas.setLineWidth(FINE)
            canvas.rect(length, 4, tab, RULER_WIDTH - 8)

    return Pattern(title, (0, 0, length + tab, RULER_WIDTH), outline, words, ticks)
