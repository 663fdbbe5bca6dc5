"""The space on a page, and the headings that every kind of sheet shares."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor

from gm_assistant.printing import style
from gm_assistant.printing.bands import INSET, Band, BandCell, cell, row
from gm_assistant.printing.lettering import BLACK, GREY, RIGHT, WHITE, Pen, elided, width_of
from gm_assistant.printing.options import PrintOptions
from gm_assistant.wording import counted

SECTION, HEADING, TITLE = Pen(15).bold, Pen(10.5).bold, Pen(10).bold
TEXT, FIGURE, LABEL, NOTE = Pen(7.5), Pen(9), Pen(6.5).bold, Pen(7, grey=GREY)
LIGHTEST_UNDER_WHITE = 0.6


class PdfPage(NamedTuple):
    """The printable area of a page, and its common headings."""

    width: float
    height: float
    options: PrintOptions

    def tint(self, colour: str) -> tuple[Color | None, float]:
        """A side's colour as a fill, and the grey that reads on it."""
        if self.options.saves_ink:
            return None, BLACK
        fill = HexColor(colour)
        return fill, BLACK if 0.3 * fill.red + 0.59 * fill.green + 0.11 * fill.blue > LIGHTEST_UNDER_WHITE else WHITE

    def heading(self, title: str, note: str = "", pen: Pen = SECTION, depth: int | None = 0) -> list[Band]:
        """With a bookmark, unless `depth` is None."""
        first, *rest = row([cell(self.width, title, pen)], "", holds=True)
        marked = first if depth is None else first._replace(bookmark=(title, depth))
        return [marked, *rest, *(self.note(note) if note else []), Band(3, holds=True)]

    def note(self, text: str) -> list[Band]:
        return row([cell(self.width, text, NOTE)], "", holds=True)

    def banner(self, title: str, corner: str, colour: str, depth: int | None = None) -> list[Band]:
        """A unit's name on its side's colour."""
        fill, grey = self.tint(colour)
        pen = Pen(8, grey=grey)
        needed = width_of(corner, pen) + 3 * INSET
        cells = [cell(self.width - needed, title, TITLE._replace(grey=grey)), cell(needed, corner, pen, RIGHT)]
        first, *rest = row(cells, "^_|", fill, holds=True, padding=2.6)
        return [first if depth is None else first._replace(bookmark=(title, depth)), *rest]

    def warnings(self, texts: Sequence[str]) -> list[Band]:
        """In a box. They are advice that the GM has not waived."""
        if not texts:
            return []
        bands = self.labels([cell(self.width, f"⚠ {counted(len(texts), 'warning')}", TEXT.bold)])
        for text in texts:
            bands += row([cell(self.width, text, TEXT)], padding=1.2)
        return [*bands, Band(6)]

    def continued(self, title: str, colour: str) -> list[Band]:
        return self.banner(elided(title, TITLE, self.width * 0.7), "continued", colour)

    def labels(self, cells: Sequence[BandCell], rules: str = "^_|", padding: float = 1.4) -> list[Band]:
        """The head of a table."""
        return row(cells, rules, None if self.options.saves_ink else style.SHADE, holds=True, padding=padding)


def shared_out(needs: Sequence[float], width: float) -> list[float]:
    """Each column gets what it needs, and an equal share of the rest."""
    spare = (width - sum(needs)) / max(len(needs), 1)
    return [need + spare for need in needs]


def need_of(label: str, texts: Sequence[str], pen: Pen, head: Pen = LABEL) -> float:
    """The width at which a column's figures stay on one line, and its label breaks only between words."""
    words = (width_of(word, head) for word in label.split())
    return max([0, *words, *(width_of(text, pen) for text in texts)]) + 2 * INSET + 0.1
