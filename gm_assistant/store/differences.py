"""One text in terms of another that is much like it, in time and room that suit documents of many megabytes."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TypeAlias

Part: TypeAlias = tuple[int, int] | str
"""The start and end of a stretch of the source, or else new text."""

BREAKS = ("}", "\\n", ". ", ",", " ")
"""Texts are compared in pieces: JSON objects, then lines, sentences, fields and words."""


def difference(text: str, source: str) -> list[Part]:
    """difflib would take minutes over a large roster, whose models are nearly all alike."""
    parts: list[Part] = []
    for part in _parts(text, source, 0, BREAKS):
        if parts and isinstance(last := parts[-1], tuple) and isinstance(part, tuple) and last[1] == part[0]:
            parts[-1] = (last[0], part[1])
        elif part:
            parts.append(part)
    return parts


def rebuilt(parts: Sequence[Part], source: str) -> str:
    return "".join(part if isinstance(part, str) else source[part[0] : part[1]] for part in parts)


def _parts(text: str, source: str, offset: int, breaks: Sequence[str]) -> Iterator[Part]:
    """Follows the source while it agrees. A piece that is nowhere in it is compared more finely with the one due."""
    # A source that is a sliver of the text could save next to nothing.
    if not breaks or len(source) < len(text) / 20:
        yield text
        return
    pieces = _pieces(source, breaks[0])
    starts = list(accumulate(map(len, pieces), initial=offset))
    # The first of several alike, since that has the most left to follow.
    places = dict(zip(reversed(pieces), reversed(range(len(pieces))), strict=True))
    since = due = 0
    for piece in _pieces(text, breaks[0]):
        if due == len(pieces) or piece != pieces[due]:
            if since < due:
                yield starts[since], starts[due]
            since = due = places.get(piece, min(due, len(pieces) - 1))
            if piece != pieces[due]:
                yield from _parts(piece, pieces[due], starts[due], breaks[1:])
                since += 1
        due += 1
    if since < due:
        yield starts[since], starts[due]


def _pieces(text: str, end: str) -> list[str]:
    *whole, rest = text.split(end)
    return [piece + end for piece in whole] + [rest]
