"""The scores and dice of a random table, as people write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from gm_assistant.rules import names

_NUMBER = r"[-−–]?\d{1,6}"
_AT_MOST = r"<=|=<|≤|up to|<|under|below|less than"
_AT_LEAST = r">=|=>|≥|>|over|above|more than"
_OR_MORE = r" ?\+| (?:or|and|&) (?:more|higher|above|greater|over|better|up)\b"
_OR_LESS = r" (?:or|and|&) (?:less|lower|below|fewer|under|worse)\b"
_TO = r" ?(?:[-‐‑‒–—−~]|--|to|through|\.\.\.?|…) ?"
_SPAN = rf"(?:(?:{_AT_MOST}|{_AT_LEAST}) ?{_NUMBER}|{_NUMBER}(?:{_TO}{_NUMBER}\+?|{_OR_MORE}|{_OR_LESS})?)"
SPAN = re.compile(
    rf"(?:(?P<most>{_AT_MOST})|(?P<least>{_AT_LEAST}))? ?(?P<low>{_NUMBER})"
    rf"(?:{_TO}(?P<high>{_NUMBER}))?(?:(?P<more>{_OR_MORE})|(?P<less>{_OR_LESS}|[-−–]$))?",
    re.IGNORECASE,
)
SCORES = rf"{_SPAN}(?:(?:,? (?:or|and|&) | ?[,/] ?){_SPAN}){{0,35}}"
CELL = re.compile(rf"['(\[]?({SCORES}|\d{{1,6}}[-−–])(?:[.,]0+)?[.:)\]]?", re.IGNORECASE)
DICE = re.compile(r"(?<![\w{])\d{0,2}d(?:\d{1,4}|%)(?: ?[-+] ?\d{1,3}(?![\d–-]))?(?!\w| times)", re.IGNORECASE)
MONTHS = (
    *("jan ene gen janv", "feb fev fevr", "mar mrz mars", "apr avr abr", "may mai mag mei maj", "jun juin giu"),
    *("jul juil lug", "aug aout ago", "sep sept set", "oct okt ott out", "nov", "dec dez dic"),
)
MONTH_NUMBERS = {word: number for number, words in enumerate(MONTHS, 1) for word in words.split()}
DATES = (
    re.compile(r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:[ T][0:]+)?"),
    re.compile(r"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>\d\d|\d{4})(?: [0:]+)?"),
    re.compile(r"(?P<day>\d\d?)[-/. ]{1,2}(?P<month>[^\W\d]{3,4})\.?(?:[-/. ](?P<year>\d\d|\d{4}))?"),
    re.compile(r"(?P<month>[^\W\d]{3,4})\.?[-/. ](?P<day>\d\d?)"),
)


class Span(NamedTuple):
    """Scores from one to another. An open end, as of "6+", also takes whatever lies beyond it."""

    low: int
    high: int
    is_open_below: bool = False
    is_open_above: bool = False


@lru_cache(maxsize=4096)
def scores_in(text: str) -> list[Span]:
    """Empty unless the whole text is scores, such as "4", "01–04", "1, 2", "3 or 4", "6+" or "4 or less"."""
    found = CELL.fullmatch(re.sub(r"^(\d{1,6})[.,]0$", r"\1", text)) if len(text) < 300 else None
    return list(map(_span, SPAN.finditer(found[1]))) if found else []


def _span(found: re.Match[str]) -> Span:
    low, high = (int(re.sub("[−–]", "-", score)) for score in (found["low"], found["high"] or found["low"]))
    # Dice show their highest score as noughts.
    noughts = found["high"] or found["low"]
    if not noughts.strip("0") and (low > 0 or (len(noughts) > 1 and not found["high"])):
        high = 10 ** len(noughts)
        low = low or high
    if (found["most"] or "").lower() in ("<", "under", "below", "less than"):
        low = high = low - 1
    if (found["least"] or "").lower() in (">", "over", "above", "more than"):
        low = high = low + 1
    return Span(low, high, bool(found["most"] or found["less"]), bool(found["least"] or found["more"]))


def follows(before: list[Span], after: list[Span]) -> bool:
    """Whether the second begin where the first end. On a D66, 21 follows 16, and on a D10, 0 follows 9."""
    last, first = before[-1].high, after[0].low
    if last > 10 and last % 10 in (4, 6, 8) and first == last - last % 10 + 11:
        return True
    return first == last + 1 or (last % 100 == 66 and first == last + 45) or (last, first) in ((9, 0), (100, 1000))


def is_range(spans: list[Span]) -> bool:
    return len(spans) > 1 or spans[0] != Span(spans[0].low, spans[0].low)


def undated(text: str, before: list[Span]) -> str:
    """The range that a spreadsheet made this date of, or nothing. Whichever the month is, the lower comes first."""
    found = next(filter(None, (date.fullmatch(text.lower()) for date in DATES)), None)
    if not found:
        return ""
    month = int(found["month"]) if found["month"].isdecimal() else MONTH_NUMBERS.get(names.key(found["month"]))
    if not month:
        return ""
    low, high = sorted((month, int(found["day"])))
    # Where there is no such day, as with 11-50, the second number became the year.
    year = found.groupdict().get("year")
    if year and low == 1 and (high == 1 or (before and before[-1].high + 1 == high)):
        low, high = high, int(year) % 100
    return f"{low}-{high or 100}"
