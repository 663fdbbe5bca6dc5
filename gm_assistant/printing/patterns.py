"""The geometry of each template, at its true size. Angles are in degrees, anticlockwise from the right."""

from collections.abc import Callable
from math import ceil, cos, degrees, radians, sin
from typing import Any, NamedTuple, TypeAlias

from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from gm_assistant.plugin.printables import Template, TemplateShape
from gm_assistant.printing.lettering import GREY, LEFT, Pen, Word, fitted, placed
from gm_assistant.wording import number

Point: TypeAlias = tuple[float, float]
Bounds: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, right and top; or the two ends of a line."""

EDGE, FINE = 0.7, 0.35
TITLE, NOTE, SCALE = Pen(10).bold, Pen(7.5, grey=GREY), Pen(7.5)
STRIP, RULER_STRIP, RULER_WIDTH, TAB = 1 * inch, 6, 17 * mm, 12 * mm
"""A ruler is cut into strips of so many inches."""
FULLEST_TURN = 350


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
        return [_ruler(template, start) for start in range(0, ceil(template.size), RULER_STRIP)]
    makers = {TemplateShape.CONE: _cone, TemplateShape.WEDGE: _wedge, TemplateShape.TURN: _turn}
    return [makers.get(template.shape, _circle)(template, float(template.size) * inch)]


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
    """Of up to 90°, with inches marked along one side."""
    angle, inches = float(template.spread), range(1, ceil(template.size))

    def outline(canvas: Canvas) -> None:
        canvas.lines([_spoke(0, radius, 0), _spoke(0, radius, angle)])
        canvas.arc(*_arc(radius, 0, angle))

    x, y = _at(min(radius, 5 * inch) * 0.72, angle / 2)
    words = [placed(x, y + 2, TITLE, template.title), placed(x, y - 9, NOTE, template.note)]
    words += [placed(each * inch, 7, SCALE, f"{each}″") for each in inches]
    ticks = [(each * inch, 0.0, each * inch, 5.0) for each in inches]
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

    inches = range(1, ceil(extent / per_inch - 1e-9))
    ticks = [_spoke(radius, radius + 8, first + each * per_inch) for each in inches]
    words = [_figure(radius + 18, first + each * per_inch, f"{each}″") for each in inches]
    x, y = _at(radius + STRIP / 2, first + (len(inches) // 2 + 0.5) * per_inch)
    words.append(fitted(x, y - 2, NOTE, f"Radius {number(template.size)}″", 0.8 * STRIP))
    spots = _sector(radius, outer, first, extent)
    xs, ys = zip(*spots, strict=True)
    bounds = (min(xs) - 2, min(ys) - 2, max(xs) + 2, max(ys) + 2)
    return Pattern(f"{template.title}. {template.note}", bounds, outline, words, ticks, lambda: spots)


def _ruler(template: Template, start: int) -> Pattern:
    """One strip of it, with a tab on which to glue the next."""
    inches = min(RULER_STRIP, ceil(template.size) - start)
    length, tab = inches * inch, TAB if start + inches < template.size else 0
    depths = (16, 5, 9, 5)
    ticks = [(n * inch / 4, RULER_WIDTH, n * inch / 4, RULER_WIDTH - depths[n % 4]) for n in range(1, 4 * inches)]
    words = [placed(n * inch - 3, RULER_WIDTH - 20, TITLE, str(start + n), 1) for n in range(1, inches + 1)]
    words.append(placed(5, 5, NOTE, f"{template.title}, {start}″ to {start + inches}″", LEFT))
    if tab:
        words.append(placed(length + tab / 2, RULER_WIDTH / 2 - 2, NOTE, "glue"))

    def outline(canvas: Canvas) -> None:
        canvas.rect(0, 0, length, RULER_WIDTH)
        if tab:
            canvas.setLineWidth(FINE)
            canvas.rect(length, 4, tab, RULER_WIDTH - 8)

    return Pattern(template.title, (0, 0, length + tab, RULER_WIDTH), outline, words, ticks)
