"""The battlefield on the page, with its grid, its tokens and the keys to them."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from math import ceil

from reportlab.lib.colors import HexColor, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from gm_assistant.battle.battlefield import MapItem, MapItemKind, Photo, Point, Spot
from gm_assistant.battle.known_tokens import Token
from gm_assistant.battle.side_map import SideMap
from gm_assistant.measures import shown, unit
from gm_assistant.printing import style
from gm_assistant.printing.fonts import runs
from gm_assistant.printing.lettering import LEFT, Pen, fitted, width_of, write
from gm_assistant.printing.style import plain
from gm_assistant.printing.symbols import polygon
from gm_assistant.scenarios import cloud_shapes, map_shapes, token_shapes
from gm_assistant.scenarios.map_shapes import Drawing, MapShape, MapWords

TALLEST, EDGE = 125 * mm, 5 * mm
WIDEST_LABEL, LONGEST_LABEL, LABEL_SIZE = 38 * mm, 120, 6.5
KEY_WIDTH, KEY_HEIGHT = 35 * mm, 6 * mm
LABEL = ParagraphStyle("map label", style.SMALL, fontSize=LABEL_SIZE, leading=8, alignment=1)
TOKEN_INCHES, SMALLEST_TOKEN, LARGEST_TOKEN = 1.1, 2.1 * mm, 3.5 * mm
"""Radii."""
KEY_PEN = Pen(7)
THIN = {MapItemKind.WALL: 0.5, MapItemKind.HEDGE: 1.0}


class Map(Flowable):
    """Draws the battlefield with its grid and key."""

    def __init__(self, known: SideMap, width: float, tallest: float = TALLEST) -> None:
        super().__init__()
        battlefield = self._field = known.battlefield
        self._known, self._scale = known, min((width - EDGE) / battlefield.width, tallest / battlefield.depth)
        self._radius = min(max(TOKEN_INCHES * self._scale, SMALLEST_TOKEN), LARGEST_TOKEN)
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
        if field.photo and self._known.picture:
            _draw_photo(canvas, field.photo, self._known.picture, *table)
        self._draw_shapes(self._grid())
        self._draw_shapes(map_shapes.scenery(field, self._known.colours, bool(self._known.picture)))
        _draw_drawing(canvas, cloud_shapes.of_clouds(self._known.clouds), self._on_page((0, 0)), self._scale)
        canvas.restoreState()
        self._draw_captions()
        canvas.setLineWidth(1)
        canvas.rect(*table)
        self._draw_figures()
        for token in self._known.tokens:
            if token.spot:
                _draw_token(canvas, token, self._on_page(token.spot.point), self._radius)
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

        taken = token_shapes.room_taken(self._known.tokens, self._radius / self._scale)
        for caption in map_shapes.captions(self._field, self._known.sides, measure, taken):
            x, y = self._on_page((caption.left, caption.top + caption.height))
            self.canv.saveState()
            self.canv.setFillColor(white, alpha=0.85)
            self.canv.roundRect(x, y, caption.width * self._scale, caption.height * self._scale, 2, stroke=0, fill=1)
            self.canv.restoreState()
            labels[caption.text].drawOn(self.canv, x, y + 1)


class KeyLine(Flowable):
    """One line of the key from letter to unit."""

    def __init__(self, entries: Sequence[tuple[Token, str]], width: float, across: int) -> None:
        super().__init__()
        self._entries, self._column = entries, (width - EDGE) / across
        self.width, self.height = width, KEY_HEIGHT

    def draw(self) -> None:
        for place, (token, words) in enumerate(self._entries):
            x = EDGE + place * self._column
            bare = Token("", "", token.colour, token.squad, Spot(0, 0))
            _draw_token(self.canv, bare, (x + 3.2 * mm, 2.7 * mm), SMALLEST_TOKEN)
            write(self.canv, [fitted(x + 8 * mm, 1.8 * mm, KEY_PEN, words, self._column - 9 * mm, LEFT)])


def token_key(tokens: Sequence[Token], width: float, is_in_full: bool = False) -> Iterator[KeyLine]:
    """By side and letter, in as many columns as fit. In full, it gives each unit's strength and statuses."""
    in_order = sorted(tokens, key=lambda each: (each.squad.shade, each.colour, each.squad.letter.rjust(3)))
    entries = [(each, each.description if is_in_full else each.name) for each in in_order]
    widest = max((width_of(words, KEY_PEN) for _, words in entries), default=0)
    across = max(int((width - EDGE) // max(widest + 9 * mm, KEY_WIDTH - EDGE / 5)), 2)
    return (KeyLine(entries[start : start + across], width, across) for start in range(0, len(entries), across))


def legend(known: SideMap) -> str:
    size = f"{unit().figure(known.battlefield.width)} by {unit().figure(known.battlefield.depth)} {unit().name}"
    ring = " A token with a dashed ring is hidden." if any(each.is_hidden for each in known.tokens) else ""
    return f"The table is {size}. North is at the top.{ring}"


def _draw_photo(canvas: Canvas, photo: Photo, jpeg: bytes, x: float, y: float, width: float, height: float) -> None:
    canvas.saveState()
    canvas.transform(width, 0, 0, height, x + width / 2, y + height / 2)
    canvas.rotate(-90 * photo.turns)
    canvas.setFillAlpha(1 - photo.fade / 100)
    canvas.drawImage(ImageReader(BytesIO(jpeg)), -0.5, -0.5, 1, 1)
    canvas.restoreState()


def _draw_token(canvas: Canvas, token: Token, centre: Point, radius: float) -> None:
    """The page has no icons, so the key gives its statuses in words."""
    drawing = token_shapes.drawing(token._replace(marks=()))
    doubts = (MapWords("?", each.at, each.size) for each in drawing.icons)
    shapes = tuple(each._replace(weight=0.7 * each.weight) for each in drawing.shapes)
    _draw_drawing(canvas, Drawing(shapes, (*drawing.words, *doubts)), centre, radius)


def _draw_drawing(canvas: Canvas, drawing: Drawing, origin: Point, scale: float) -> None:
    def on_page(point: Point) -> Point:
        return origin[0] + point[0] * scale, origin[1] - point[1] * scale

    for shape in drawing.shapes:
        _draw_shape(canvas, shape._replace(points=list(map(on_page, shape.points))))
    for words in drawing.words:
        pen, (x, y) = Pen(words.size * scale or LABEL_SIZE).bold, on_page(words.at)
        text = canvas.beginText(x - width_of(words.text, pen) / 2, y - 0.36 * pen.size)
        text.setFillColor(HexColor(words.ink))
        for face, run in runs(words.text, pen.font):
            text.setFont(face, pen.size)
            text.textOut(run)
        canvas.saveState()
        canvas.drawText(text)
        canvas.restoreState()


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
