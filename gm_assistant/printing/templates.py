"""Templates share pages where they fit, and are tiled over several where they do not."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import ceil
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from gm_assistant.plugin.printables import Template, TemplateShape
from gm_assistant.printing.bands import BandStack
from gm_assistant.printing.cutting import TICK_MARGIN, CuttingArea, CuttingRow, Piece, under_heading
from gm_assistant.printing.lettering import GREY, Pen, Word, elided, placed, width_of, write
from gm_assistant.printing.options import LARGEST_TEMPLATE
from gm_assistant.printing.page import HEADING, PdfPage
from gm_assistant.printing.paging import NewPage
from gm_assistant.printing.patterns import FINE, Bounds, Pattern, Point, patterns

GAP, OVERLAP, CAPTION, CROSS = 3 * mm, 14 * mm, 14 * mm, 3 * mm
JOINING = "Trim one sheet of each pair through its crosses, lay it on the other so that they match, and tape."


def templates(wanted: Sequence[Template], page: PdfPage) -> Iterator[Flowable]:
    space = page.width, page.height - CAPTION - 2 * TICK_MARGIN
    sound = [each for each in wanted if 0 < each.extent <= LARGEST_TEMPLATE]
    shared = [pattern for each in sound if each.shape is not TemplateShape.TURN for pattern in patterns(each)]
    small = [each for each in shared if each.width <= space[0] and each.height <= space[1]]
    note = "Cut along the middle of the heavy lines. Thin card or clear film lasts longest."
    yield from under_heading(
        "Templates", note, _paged(_in_fewest_rows(small, page.width), space[1]), page, has_ticks=False
    )
    # A turning circle is too narrow for its title, so it always has a sheet with a caption.
    turns = [pattern for each in sound if each.shape is TemplateShape.TURN for pattern in patterns(each)]
    for pattern in [each for each in shared if each not in small] + turns:
        yield from _tiled(pattern, space, page)
    for each in wanted:
        if each not in sound:
            yield BandStack(
                page.note(f"{each.title} is too large or too small to print. Use a tape measure."), page.width
            )


def _in_fewest_rows(wanted: Sequence[Pattern], width: float) -> list[CuttingRow]:
    """The tallest first, each in the first row where it fits."""
    rows: list[CuttingRow] = []
    for pattern in sorted(wanted, key=lambda each: -each.height):
        piece = Piece(pattern.width, pattern.height, partial(_draw_whole, pattern))
        for each in rows:
            if (x := each.pieces[-1][0] + each.pieces[-1][1].width + GAP) + piece.width <= width:
                each.pieces.append((x, piece))
                break
        else:
            rows.append(CuttingRow([(0, piece)], piece.height, -GAP))
    return rows


def _paged(rows: Sequence[CuttingRow], height: float) -> list[CuttingRow]:
    """In an order that fills each page."""
    pages: list[list[CuttingRow]] = []
    for row in rows:
        for page in pages:
            if sum(each.height + GAP for each in page) + row.height <= height:
                page.append(row)
                break
        else:
            pages.append([row])
    return [row for page in pages for row in page]


def _draw_whole(pattern: Pattern, canvas: Canvas) -> None:
    canvas.translate(-pattern.bounds[0], -pattern.bounds[1])
    pattern.draw_lines(canvas)
    write(canvas, pattern.words)


class TemplateTile(NamedTuple):
    """The part of a large template that one sheet shows."""

    down: int
    across: int
    bounds: Bounds

    def has(self, point: Point) -> bool:
        left, foot, right, top = self.bounds
        return left <= point[0] <= right and foot <= point[1] <= top

    def shows(self, word: Word) -> bool:
        far = word.x + width_of(word.text, word.pen), word.y + word.pen.size
        return self.has((word.x, word.y - word.pen.size / 4)) and self.has(far)


def _tiled(pattern: Pattern, space: tuple[float, float], page: PdfPage) -> Iterator[Flowable]:
    sizes = pattern.width + 2, pattern.height + 2
    counts = [max(ceil((size - OVERLAP) / (most - OVERLAP)), 1) for size, most in zip(sizes, space, strict=True)]
    width, height = ((size - OVERLAP) / count + OVERLAP for size, count in zip(sizes, counts, strict=True))
    tiles = [
        TemplateTile(down, across, (left, top - height, left + width, top))
        for down, across in product(range(counts[1]), range(counts[0]))
        for left in [pattern.bounds[0] - 1 + across * (width - OVERLAP)]
        for top in [pattern.bounds[3] + 1 - down * (height - OVERLAP)]
    ]
    spots = pattern.spots() if pattern.spots else None
    tiles = [tile for tile in tiles if spots is None or any(map(tile.has, spots))]
    pattern = pattern._replace(words=[_off_the_join(word, tiles) for word in pattern.words])
    for place, tile in enumerate(tiles, 1):
        title = elided(pattern.title, HEADING, page.width - 6)
        where = f"Sheet {place} of {len(tiles)}. {JOINING}" if len(tiles) > 1 else ""
        caption = BandStack(page.heading(title, where, HEADING, 0 if place == 1 else None), page.width, gap=0)
        piece = Piece(width, height, partial(_draw_tile, pattern, tile, tiles))
        yield from (NewPage(), caption, CuttingArea([CuttingRow([(0, piece)], height)], has_ticks=False))


def _off_the_join(word: Word, tiles: Sequence[TemplateTile]) -> Word:
    """One that would be cut in two moves to the left."""
    home = next((tile for tile in tiles if tile.has((word.x, word.y))), None)
    if home is None or any(tile.shows(word) for tile in tiles):
        return word
    return word._replace(x=home.bounds[2] - OVERLAP - width_of(word.text, word.pen))


def _draw_tile(pattern: Pattern, tile: TemplateTile, tiles: list[TemplateTile], canvas: Canvas) -> None:
    left, foot, right, top = tile.bounds
    canvas.translate(-left, -foot)
    canvas.saveState()
    window = canvas.beginPath()
    window.rect(left, foot, right - left, top - foot)
    canvas.clipPath(window, stroke=0)
    pattern.draw_lines(canvas)
    canvas.restoreState()
    words = list(filter(tile.shows, pattern.words))
    canvas.setLineWidth(FINE)
    for number, other in enumerate(tiles, 1):
        if abs(other.down - tile.down) + abs(other.across - tile.across) == 1:
            for x, y in _crosses(tile, other):
                canvas.lines([(x - CROSS, y, x + CROSS, y), (x, y - CROSS, x, y + CROSS)])
                canvas.circle(x, y, CROSS / 2)
                label = placed(x, y - CROSS - 7, Pen(6, grey=GREY), f"to sheet {number}")
                if all(abs(each.y - label.y) > 11 or abs(each.x - x) > 110 for each in words):
                    words.append(label)
    write(canvas, words)


def _crosses(one: TemplateTile, other: TemplateTile) -> list[Point]:
    """Along the middle of the strip that both sheets show."""
    left, foot = (max(one.bounds[side], other.bounds[side]) for side in (0, 1))
    right, top = (min(one.bounds[side], other.bounds[side]) for side in (2, 3))
    if one.down == other.down:
        return [((left + right) / 2, foot + (top - foot) * share) for share in (0.2, 0.8)]
    return [(left + (right - left) * share, (foot + top) / 2) for share in (0.15, 0.85)]
