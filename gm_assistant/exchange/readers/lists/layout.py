"""The lines of an army list, with their bullets, indents, Markdown and forum tags read and taken off."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.unpacking import tidy

FORUM_TAGS = "b|i|u|s|list|ul|ol|li|size|color|colour|font|center|left|right|quote|code|spoiler|indent|url|h[1-6]|hr"
WEB_TAGS = "b|i|u|strong|em|ul|ol|li|p|div|span|br|h[1-6]|hr|pre"
TAG = re.compile(
    rf"(\[/?(?:{FORUM_TAGS}|\*)(?:=[^\]]{{0,200}})?\]|</?(?:{WEB_TAGS})(?: [^<>]{{0,200}})?/?>)", re.IGNORECASE
)
STRONG_TAGS, LIST_TAGS = ("b", "u", "strong", "size", "h"), ("list", "ul", "ol", "indent")
BULLET = re.compile(r"(?:\. )+|[•·●■►▸➤→–—] ?|[-*+] |(?P<inner>[◦▪‣○] ?|o )|\(?(?:\d{1,3}|[a-z])[.)] |[-*](?=[^\W_])")
BANNER = re.compile(
    r"#{1,6} ?(?P<hashed>.*)|(?P<mark>\*\*|__|\+{1,3}|={1,9}|-{2,9}|~~)(?P<text>.*?[^-+=*_])(?P=mark)(?P<rest>.*)"
)
UNFINISHED = re.compile(r" (with|w/|and|&|\+|an?|the|of|has|have|plus|in|by|(with|and) \d+)$")
UNDERLINE = re.compile(r"[-=~]{3,}")


class Line(NamedTuple):
    """One item of a list."""

    number: int
    text: str
    source: str
    """As it was written, but for its tags."""
    depth: int
    is_bulleted: bool
    is_marked: bool
    """Whether it is set out as a heading."""
    is_after_gap: bool


def lines_of(text: str) -> list[Line]:
    """Those that have words."""
    limits.ROWS.check(text.count("\n"))
    # One line that begins "-4" has a wrong count. Among others that begin so, it has a bullet.
    has_dashes = len(re.findall(r"^[ \t]{0,99}-[^-]", text, re.MULTILINE)) > 1
    lines: list[Line] = []
    is_after_gap = False
    for number, raw, level, is_strong in _items(text):
        source = tidy(raw).lstrip("> ")
        if not any(map(str.isalnum, source)):
            if (
                lines
                and not is_after_gap
                and UNDERLINE.fullmatch(source)
                and lines[-1].is_after_gap == (len(lines) > 1)
            ):
                lines[-1] = lines[-1]._replace(is_marked=True)
            is_after_gap = True
            continue
        depth, words = 4 * (len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())) + 100 * level, source
        bullet = None if BANNER.fullmatch(source) else BULLET.match(source)
        if bullet and (has_dashes or not re.match(r"-\d", source)):
            depth, words = depth + (2 if bullet["inner"] else max(bullet[0].count(". "), 1)), source[bullet.end() :]
        words, is_marked = _unmarked(words.strip("| "))
        is_marked = is_marked or is_strong or words.endswith(":")
        line = Line(number, words.rstrip(": "), source, depth, bool(bullet), is_marked, is_after_gap)
        if lines and _runs_on(last := lines[-1], line):
            lines[-1] = last._replace(text=f"{last.text} {line.text}", source=f"{last.source} {source}")
        else:
            lines.append(line)
        is_after_gap = False
        limits.ROWS.check(len(lines))
    return lines


def _runs_on(last: Line, line: Line) -> bool:
    """Whether a sentence has been wrapped, as an email does."""
    if line.is_bulleted or line.is_after_gap or last.is_marked or len(last.text) > limits.LINE.most:
        return False
    return bool(UNFINISHED.search(last.text[-20:])) or (last.text.endswith(",") and line.text[:1].islower())


def _items(text: str) -> Iterator[tuple[int, str, int, bool]]:
    """Each with its row, how many lists it is within, and whether it begins in bold. A forum's [*] begins an item."""
    level = 0
    for number, row in enumerate(text.split("\n"), 1):
        limits.LINE.check(len(row), f"Row {number}")
        item, is_strong, parts = "", False, TAG.split(row)
        for place, part in enumerate(parts):
            if place % 2 == 0:
                item += re.sub(r"&#?\w{1,9};", lambda entity: html.unescape(entity[0]), part)
                continue
            name, is_end = re.split(r"[^a-z*]", part.lower().lstrip("[</"))[0], part[1] == "/"
            if name in (*LIST_TAGS, "*", "li", "br", "p", "div") or (name == "h" and is_end):
                if item.strip():
                    yield number, item, level, is_strong
                item, is_strong = "• " if name in ("*", "li") and not is_end else "", False
                level = max(level + (-1 if is_end else 1), 0) if name in LIST_TAGS else level
            elif name in STRONG_TAGS and not is_end and not item.strip("• "):
                is_strong = True
        if item.strip() or len(parts) == 1:
            yield number, item, level, is_strong


def _unmarked(text: str) -> tuple[str, bool]:
    is_marked = False
    for _ in range(2):
        if banner := BANNER.fullmatch(text):
            text, is_marked = (
                banner["hashed"] or f"{banner['text']} {banner['rest']}" if banner["mark"] else banner["hashed"],
                True,
            )
            text = text.strip(" #")
    return tidy(re.sub(r"\*\*|__|`|^[*_](?=\w)|(?<=[^\W\d])[*_]$", "", text)).replace(" :", ":"), is_marked
