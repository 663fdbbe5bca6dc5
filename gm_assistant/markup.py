"""Reads the little Markdown that a GM means, and leaves all else as it was typed.

A CommonMark parser will not do: it renumbers paragraphs, and drops spare cells and the signs of `2*D6 + 3*D3`
and `- 1 to hit`.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

FIGURE = r"[-+−=]?\s*(?:[\d¼½¾]|\.\d|[Dd][\d%])"
HEADING = re.compile(r"#{1,6}\s+(?!of\s)(\S.*)")
QUOTATION = re.compile(rf">\s+(?!{FIGURE})(\S.*)")
ITEM = re.compile(r"([-+*•]|\d{1,9}[.)])\s+(\S.*)")
MINUS_SIGN = re.compile(rf"\s*-\s+[*~]*{FIGURE}")
RULE = re.compile(r"-{3,}")
UNDER_HEADER = re.compile(r"(?=.*\|)\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?")
FENCE = "```"
DEEPEST = 8

SIGNS = re.compile(r"(\*+|~+)")
TAGS = {"*": {"i"}, "**": {"b"}, "***": {"b", "i"}, "~~": {"s"}}
BEFORE_OPENING = re.compile(r"[\s—–/][(\[“‘\"'*~]*$")
MORE_OF_A_WORD = re.compile(r"\.?[\w(]")


class TextRun(NamedTuple):
    """Words that all look the same."""

    text: str
    tags: tuple[str, ...] = ()
    """As in HTML: any of b, i and s."""


class Sort(Enum):
    """What a line is."""

    TEXT = auto()
    HEADING = auto()
    QUOTATION = auto()
    VERBATIM = auto()
    RULE = auto()
    GAP = auto()


class Line(NamedTuple):
    """One typed line."""

    sort: Sort
    spans: tuple[TextRun, ...] = ()
    marker: str = ""
    """The bullet or number of a list's item."""
    depth: int = 0


class TextTable(NamedTuple):
    """A table. Its first row is the header, and every row is as long as the longest."""

    rows: list[list[tuple[TextRun, ...]]]


def blocks(text: str) -> Iterator[Line | TextTable]:
    lines, place = text.strip().expandtabs(4).splitlines(), 0
    indents: list[int] = []
    bullet = ""
    while place < len(lines):
        typed, line = lines[place], lines[place].strip()
        place += 1
        if line.startswith(FENCE) and FENCE not in line[len(FENCE) :] and FENCE in lines[place:]:
            end = lines.index(FENCE, place)
            inside = [line.removeprefix(FENCE), *lines[place:end]]
            yield from (Line(Sort.VERBATIM, (TextRun(each),)) for each in inside if each.strip())
            place = end + 1
        elif "|" in line and place < len(lines) and UNDER_HEADER.fullmatch(lines[place].strip()):
            body = list(takewhile(lambda row: "|" in row, lines[place + 1 :]))
            yield _grid([line, *body])
            place += 1 + len(body)
        elif not line:
            bullet = ""
            yield Line(Sort.GAP)
        else:
            # A line belongs to the items above it that are less indented.
            indent = len(typed) - len(typed.lstrip())
            indents = [each for each in indents if each < indent]
            if item := ITEM.fullmatch(line):
                indents.append(indent)
                bullet = bullet or _bullet(lines[place - 1 :])
                yield Line(Sort.TEXT, spans(item[2]), item[1].replace("-", bullet), min(len(indents), DEEPEST))
            else:
                yield _line(line)._replace(depth=min(len(indents), DEEPEST))


def spans(line: str) -> tuple[TextRun, ...]:
    """Signs count only in pairs around whole words."""
    parts = SIGNS.split(line)
    tags: list[set[str]] = [set() for _ in parts]
    opened: dict[str, int] = {}
    padded, end = f" {line} ", 1
    for place, part in enumerate(parts):
        start, end = end, end + len(part)
        if place % 2 == 0 or part not in TAGS:
            continue
        closed = ["*", "**"] if part == "***" and part not in opened else [part]
        ends_a_word = not (padded[start - 1].isspace() or MORE_OF_A_WORD.match(padded, end))
        if ends_a_word and all(signs in opened for signs in closed):
            for signs in closed:
                first = opened.pop(signs)
                parts[first] = parts[place] = ""
                for each in tags[first:place]:
                    each.update(TAGS[signs])
        elif not padded[end].isspace() and BEFORE_OPENING.search(padded[max(start - 8, 0) : start]):
            opened[part] = place
    return tuple(TextRun(part, tuple(sorted(own))) for part, own in zip(parts, tags, strict=True) if part)


def _line(line: str) -> Line:
    if RULE.fullmatch(line):
        return Line(Sort.RULE)
    if heading := HEADING.fullmatch(line):
        return Line(Sort.HEADING, spans(heading[1]))
    if quotation := QUOTATION.fullmatch(line):
        return Line(Sort.QUOTATION, spans(quotation[1]))
    return Line(Sort.TEXT, spans(line))


def _bullet(lines: list[str]) -> str:
    """A list keeps its dashes if any of them could be a minus."""
    return "-" if any(map(MINUS_SIGN.match, takewhile(str.strip, lines))) else "•"


def _grid(lines: list[str]) -> TextTable:
    rows = [line.strip().removeprefix("|").removesuffix("|").split("|") for line in lines]
    longest = max(map(len, rows))
    return TextTable([[spans(cell.strip()) for cell in row + [""] * (longest - len(row))] for row in rows])
