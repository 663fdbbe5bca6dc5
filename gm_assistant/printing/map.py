"""The battlefield on the page, with its grid and its key."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil

from reportlab.lib.colors import HexColor, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind, Point
from gm_assistant.measures import shown, unit
from gm_assistant.printing import style
from gm_assistant.printing.style import plain
from gm_assistant.printing.symbols import polygon
from gm_assistant.scenarios import map_shapes
from gm_assistant.scenarios.map_shapes import MapShape

TALLEST, EDGE = 125 * mm, 5 * mm
WIDEST_LABEL, LONGEST_LABEL = 38 * mm, 120
KEY_WIDTH, KEY_HEIGHT = 35 * mm, 6 * mm
LABEL = ParagraphStyle("map label", style.SMALL, fontSize=6.5, leading=8, alignment=1)
THIN = {MapItemKind.WALL: 0.5, MapItemKind.HEDGE: 1.0}


class Map(Flowable):
    """Draws the battlefield with its grid and key."""

    def __init__(
        self, battlefield: Battlefield, sides: Mapping[str, str], colours: Mapping[str, str], width: float
    ) -> None:
        super().__init__()
        self._field, self._sides, self._colours = battlefield, sides, colours
        self._scale = min((width - EDGE) / battlefield.width, TALLEST / battlefield.depth)
        self._sorts = list(dict.fromkeys(item.sort for item in battlefield.in_layers()))
        self._across = int(width // KEY_WIDTH)
        self._key_height = ceil(len(self._sorts) / self._across) * KEY_HEIGHT + 2 * mm
        self.width, self.height = width, battlefield.depth * self._scale + EDGE + self._key_height

    def draw(self) -> None:
        canvas, field = self.canv, self._field
        table = EDGE, self._key_height, field.width * self._scale, field.depth * self._scale
        canvas.saveState()
        outline = canvas.beginPath()
        outline.rect(*table)
        canvas.clipPath(outline, stroke=0)
        self._draw_shapes(self._grid())
        self._draw_shapes(shape for item in field.in_layers() for shape in map_shapes.shapes(item, self._colours))
        canvas.restoreState()
        self._draw_captions()
        canvas.setLineWidth(1)
        canvas.rect(*table)
        self._draw_figures()
        for place, sort in enumerate(self._sorts):
            line, column = divmod(place, self._across)
            _draw_key(canvas, sort, EDGE + column * KEY_WIDTH, self._key_height - (line + 1) * KEY_HEIGHT + 1 * mm)

    def _on_page(self, point: Point) -> Point:
        return EDGE + point[0] * self._scale, self.height - EDGE - point[1] * self._scale

    def _draw_shapes(self, shapes: Iterable[MapShape]) -> None:
        for shape in shapes:
            _draw_shape(self.canv, shape._replace(points=list(map(self._on_page, shape.points))))

    def _marks(self, inches: float) -> dict[int, float]:
        """Where the grid's lines cross an edge of this length, by their figures in the GM's unit."""
        to_the_inch = unit().to_the_inch
        step = map_shapes.grid_step(self._field, to_the_inch)
        return {figure: figure / to_the_inch for figure in range(step, ceil(inches * to_the_inch), step)}

    def _grid(self) -> Iterator[MapShape]:
        width, depth = self._field.width, self._field.depth
        lines: list[list[Point]] = [[(x, 0), (x, depth)] for x in self._marks(width).values()]
        lines += [[(0, y), (width, y)] for y in self._marks(depth).values()]
        return (MapShape(line, map_shapes.GRID, weight=0.5, is_closed=False) for line in lines)

    def _draw_figures(self) -> None:
        canvas = self.canv
        canvas.setFont(style.REGULAR, 6)
        canvas.setFillColor(style.MUTED)
        for figure, x in self._marks(self._field.width).items():
            canvas.drawCentredString(self._on_page((x, 0))[0], self.height - EDGE + 3, str(figure))
        for figure, y in self._marks(self._field.depth).items():
            canvas.drawRightString(EDGE - 3, self._on_page((0, y))[1] - 2, str(figure))

    def _draw_captions(self) -> None:
        labels: dict[str, Paragraph] = {}

        def measure(text: str) -> tuple[float, float]:
            labels[text] = plain(text[:LONGEST_LABEL], LABEL)
            space = min(stringWidth(shown(text), LABEL.fontName, LABEL.fontSize) + 4, WIDEST_LABEL)
            width, height = labels[text].wrap(space, TALLEST)
            return width / self._scale, (height + 1) / self._scale

        for caption in map_shapes.captions(self._field, self._sides, measure):
            x, y = self._on_page((caption.left, caption.top + caption.height))
            self.canv.saveState()
            self.canv.setFillColor(white, alpha=0.85)
            self.canv.roundRect(x, y, caption.width * self._scale, caption.height * self._scale, 2, stroke=0, fill=1)
            self.canv.restoreState()
            labels[caption.text].drawOn(self.canv, x, y + 1)


def _draw_key(canvas: Canvas, sort: MapItemKind, x: float, y: float) -> None:
    scale, width = 1.3 * mm, 3 if sort in (MapItemKind.OBJECTIVE, MapItemKind.RADIATION) else 5
    for shape in map_shapes.shapes(MapItem("", sort, 2.5, 0, width, THIN.get(sort, 3)), {}):
        points = [(x + px * scale, y + 2 - py * scale) for px, py in shape.points]
        _draw_shape(canvas, shape._replace(points=points, weight=shape.weight * 0.7))
    canvas.setFont(style.REGULAR, 7)
    canvas.setFillColor(style.INK)
    canvas.drawString(x + 8 * mm, y, sort.capitalize())


def _draw_shape(canvas: Canvas, shape: MapShape) -> None:
    canvas.saveState()
    path = polygon(canvas, shape.points, shape.is_closed)
    if shape.fill:
        canvas.setFillColor(HexColor(shape.fill), alpha=shape.opacity)
    if shape.stroke:
        canvas.setStrokeColor(HexColor(shape.stroke))
        canvas.setLineWidth(shape.weight * 0.8)
        canvas.setDash([3, 2] if shape.is_dashed else [])
    canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
    canvas.restoreState()
