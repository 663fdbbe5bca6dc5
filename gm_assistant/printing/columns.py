"""Bands in two columns, which end level."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from gm_assistant.printing.bands import Band, divided, draw_bands, height_of
from gm_assistant.printing.page import PdfPage

GUTTER, STEP, GAP = 5 * mm, 6, 8


def column_of(page: PdfPage) -> PdfPage:
    return page._replace(width=(page.width - GUTTER) / 2)


class Columns(Flowable):
    """It is as short as its bands allow, and goes on over as many pages as it needs."""

    def __init__(self, bands: Sequence[Band], width: float, height: float = 0) -> None:
        """With a height, it shows only what fits in that."""
        super().__init__()
        self._bands = bands
        self._fill(height or height_of(bands) / 2)
        reach = height_of(bands) / 2
        while self._rest and not height:
            reach += STEP
            self._fill(reach)
        self.width, self.height, self.spaceAfter = width, max(map(height_of, self._columns)), GAP

    def _fill(self, height: float) -> None:
        left, rest = divided(self._bands, height)
        right, self._rest = divided(rest, height)
        self._columns = left, right

    def split(self, _width: float, space: float) -> list[Flowable]:
        first = Columns(self._bands, self.width, space)
        if not all(first._columns):
            return []
        return [first, Columns(first._rest, self.width)] if first._rest else [first]

    def draw(self) -> None:
        pitch = (self.width + GUTTER) / 2
        for place, bands in enumerate(self._columns):
            draw_bands(self.canv, bands, place * pitch, self.height, pitch - GUTTER)
