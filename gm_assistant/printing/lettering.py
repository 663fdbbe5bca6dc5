"""Measures, wraps and draws text with no markup. A Paragraph in every cell of a sheet would be four times slower."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from gm_assistant.measures import shown
from gm_assistant.printing.fonts import BOLD, REGULAR, runs

BLACK, GREY, WHITE = 0.0, 0.3, 1.0
SMALLEST_READABLE = 5
"""In points."""
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
TIE = "\N{NO-BREAK SPACE}"
WORD = re.compile(r"\n|[^ \n]+ *| +")


class Pen(NamedTuple):
    """The size, font and grey of some text."""

    size: float
    font: str = REGULAR
    grey: float = BLACK

    @property
    def bold(self) -> "Pen":
        return Pen(self.size, BOLD, self.grey)


class Word(NamedTuple):
    """Some text, and where its baseline begins."""

    x: float
    y: float
    pen: Pen
    text: str


Spans: TypeAlias = tuple[tuple[Pen, str], ...]


class TextLine(NamedTuple):
    """One line of wrapped text."""

    width: float
    parts: tuple[tuple[float, Pen, str], ...]
    """Each with its distance from the start."""


@lru_cache(maxsize=20_000)
def _run_width(run: str, face: str) -> float:
    return stringWidth(run, face, 1)


@lru_cache(maxsize=20_000)
def _unit_width(text: str, font: str) -> float:
    return sum(_run_width(run, face) for face, run in runs(text, font))


def width_of(text: str, pen: Pen) -> float:
    return _unit_width(shown(text), pen.font) * pen.size


def wrapped(spans: Spans, width: float) -> tuple[TextLine, ...]:
    return _wrapped(tuple((pen, shown(text)) for pen, text in spans), width)


@lru_cache(maxsize=4096)
def _wrapped(spans: Spans, width: float) -> tuple[TextLine, ...]:
    lines: list[list[tuple[float, Pen, str]]] = [[]]
    x = 0.0
    words = [(pen, word) for pen, text in spans for word in _words(text, pen, width)]
    for (pen, word), (next_pen, next_word) in pairwise([*words, (Pen(0), "")]):
        needed = width_of(word.rstrip(" "), pen)
        # A label that ends in a tie stays with what it labels.
        if word.endswith(TIE):
            needed += width_of(next_word.rstrip(" \n"), next_pen)
        if word == "\n" or (x and x + needed > width):
            lines.append([])
            x = 0
        if word != "\n":
            line = lines[-1]
            start, _, earlier = line.pop() if line and line[-1][1] == pen else (x, pen, "")
            line.append((start, pen, earlier + word))
            x += width_of(word, pen)
    return tuple(map(_line, lines))


def _line(parts: list[tuple[float, Pen, str]]) -> TextLine:
    if not parts:
        return TextLine(0, ())
    x, pen, text = parts[-1]
    return TextLine(x + width_of(text.rstrip(" "), pen), (*parts[:-1], (x, pen, text.rstrip(" "))))


def _words(text: str, pen: Pen, width: float) -> Iterator[str]:
    """One that is wider than a line can break anywhere."""
    for word in WORD.findall(text):
        yield from [word] if width_of(word.rstrip(" "), pen) <= width else word


def elided(text: str, pen: Pen, width: float) -> str:
    text = shown(" ".join(text.split()))
    if width_of(text, pen) <= width:
        return text
    space = width - width_of("…", pen)
    for place, character in enumerate(text):
        if (space := space - width_of(character, pen)) < 0:
            return text[:place].rstrip() + "…"
    return text


def placed(x: float, y: float, pen: Pen, text: str, align: float = CENTRE) -> Word:
    return Word(x - align * width_of(text, pen), y, pen, shown(text))


def fitted(x: float, y: float, pen: Pen, text: str, width: float, align: float = CENTRE) -> Word:
    """On one line: up to a fifth smaller while it can still be read, and then cut short."""
    text = " ".join(text.split())
    share = max(min(0.999 * width / (width_of(text, pen) or 1), 1), 0.8)
    smaller = pen._replace(size=max(pen.size * share, SMALLEST_READABLE))
    return placed(x, y, smaller, elided(text, smaller, width), align)


def write(canvas: Canvas, words: Iterable[Word]) -> None:
    canvas.saveState()
    out, last_face, last_grey = canvas.beginText(), None, None
    for x, y, (size, font, grey), text in words:
        if grey != last_grey:
            out.setFillGray(last_grey := grey)
        for face, run in runs(text, font):
            if (face, size) != last_face:
                out.setFont(*(last_face := (face, size)))
            out.setTextOrigin(x, y)
            out.textLine(run)
            x += _run_width(run, face) * size
    canvas.drawText(out)
    canvas.restoreState()
