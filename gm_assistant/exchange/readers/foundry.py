"""Roll tables as Foundry VTT exports them, in any of its versions."""

import html
import re
from collections.abc import Collection
from itertools import groupby

import msgspec
from msgspec import Struct

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.readers.random_tables import tables_of
from gm_assistant.exchange.readers.table_columns import Result, TableDraft, weighted
from gm_assistant.exchange.readers.table_scores import Span
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.table_text import MOST_SCORES

INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?([^][#]{1,100})(?:#[^][]{0,100})?\]\](?:\{[^{}]{0,100}\})?")
LINK = re.compile(r"[@&]\w{1,20}\[([^][]{0,300})\](?:\{([^{}]{0,300})\})?")
BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|h\d)\b[^<>]{0,500}>")
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")


class _FoundryResult(Struct):
    text: str | None = None
    name: str | None = None
    description: str | None = None
    weight: int | None = 1
    range: list[int | None] | None = None


class _FoundryTable(Struct):
    results: list[_FoundryResult]
    name: str = ""
    formula: str | None = None


def is_foundry(content: object) -> bool:
    first = content[0] if isinstance(content, list) and content else content
    return isinstance(first, dict) and isinstance(first.get("results"), list)


def read_foundry(content: object, name: str, game: Game) -> FileContents:
    try:
        tables = msgspec.convert(content if isinstance(content, list) else [content], list[_FoundryTable], strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"This Foundry VTT roll table is damaged: {error}.") from error
    limits.TABLES.check(len(tables))
    titles = {tidy(each.name) for each in tables}
    return tables_of([_draft(each, name, titles - {tidy(each.name)}) for each in tables], game, [])


def _draft(table: _FoundryTable, name: str, others: Collection[str]) -> TableDraft:
    name, formula = tidy(table.name) if names.key(table.name) else name, tidy(table.formula or "")
    if len(table.results) > MOST_SCORES:
        raise UserError(f"The table “{name}” has more than {MOST_SCORES:,} scores, which is the limit.")
    texts = [f"[{text}]" if text in others else text for text in map(_text, table.results)]
    ranges = [[score for score in each.range or () if score is not None] for each in table.results]
    weights = [1 if each.weight is None else each.weight for each in table.results]
    # With no formula, Foundry makes the ranges anew from the weights.
    is_weighted = not formula and (set(weights) != {1} or len(set(map(tuple, ranges))) < len(ranges))
    if is_weighted or not all(ranges):
        rows = enumerate(zip(weights, texts, strict=True), 1)
        return TableDraft(
            name, [], weighted([Result(row, [Span(weight, weight)], text) for row, (weight, text) in rows])
        )
    low, high = min(map(min, ranges), default=0), max(map(max, ranges), default=0)
    if high - low >= MOST_SCORES:
        raise UserError(f"The table “{name}” has more than {MOST_SCORES:,} scores, which is the limit.")
    # Foundry draws every result whose range has the score.
    drawn: dict[int, list[int]] = {}
    for place, each in enumerate(ranges):
        for score in range(min(each), max(each) + 1):
            drawn.setdefault(score, []).append(place)
    results = []
    for places, group in groupby(range(low, high + 1), drawn.get):
        if places and (scores := list(group)):
            text = "; ".join(filter(None, (texts[place] for place in places)))
            limits.LINE.check(len(text), f"Result {places[0] + 1}")
            results.append(Result(places[0] + 1, [Span(scores[0], scores[-1])], text))
    if (die := re.fullmatch(r"(?i)1?d(\d{1,6})", formula)) and low == 1 and int(die[1]) > high:
        # Foundry rolls again until it has a result, which comes to the same.
        note = f"“{name}” names {formula}, but its last row is {high}, so it is rolled on D{high}."
        return TableDraft(name, [f"D{high}"], results, notes=(note,))
    return TableDraft(name, [formula] if formula else [], results)


def _text(result: _FoundryResult) -> str:
    """Without its markup. An inline roll is still rolled, and a link leaves its label."""
    parts = (TAG.sub("", BREAK.sub(" ", each or "")) for each in (result.name, result.text, result.description))
    text = " — ".join(dict.fromkeys(filter(None, (tidy(html.unescape(each)) for each in parts))))
    return INLINE_ROLL.sub(r"{\1}", LINK.sub(lambda link: link[2] or link[1].rpartition(".")[2], text))
