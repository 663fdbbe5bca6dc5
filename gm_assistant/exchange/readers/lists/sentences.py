"""A line of an army list with its tokens, and what can be told from them at a glance."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gm_assistant.exchange.readers.lists.layout import Line, lines_of
from gm_assistant.exchange.readers.lists.roster_builder import likeliest
from gm_assistant.exchange.readers.lists.words import COUNTS, PRICE, VERBS, Sort, Token
from gm_assistant.plugin.game import Game

PRICES = re.compile(rf"(?:[-–—=,] ?)?(?:{PRICE})", re.IGNORECASE)
SAYS_MORE = (Sort.WITH, Sort.HAS, Sort.STAT, Sort.STAT_ROW, Sort.REPLACE, Sort.INSTEAD, Sort.LED_BY, Sort.INCLUDING)
NUMBERS = (Sort.COUNT, Sort.BRACKETED, Sort.TIMES_AFTER)
LINES_TO_TELL, LONGEST_LABEL = 60, 12


class Sentence(NamedTuple):
    """A line and its tokens."""

    line: Line
    tokens: list[Token]

    def has(self, *sorts: Sort) -> bool:
        return any(token.sort in sorts for token in self.tokens)

    @property
    def body(self) -> Token | None:
        """The first name of a model."""
        return next(filter(_is_body, self.tokens), None)

    @property
    def is_counted(self) -> bool:
        return self.tokens[0].sort in (Sort.COUNT, Sort.TIMES, Sort.SIZE)

    @property
    def has_gear(self) -> bool:
        return any(token.gear and (token.is_phrase or not token.profile) for token in self.tokens)

    @property
    def lists_models(self) -> bool:
        """Whether it brings models of its own, known or not."""
        sorts = [token.sort for token in self.tokens[:3]]
        if self.is_counted:
            after = self.tokens[1:2]
            return bool(self.body) or any(each.is_unknown or each.sort in (Sort.SQUAD, Sort.LEADER) for each in after)
        if body := self.body:
            return self.tokens[0].sort not in (Sort.WITH, Sort.THE, Sort.ALL, Sort.EACH) and (
                bool(body.profile) or self.has(*NUMBERS, Sort.WITH)
            )
        is_described = sorts[1:2] in ([Sort.WITH], [Sort.COLON], [Sort.TIMES_AFTER])
        return is_described and (self.tokens[0].is_unknown or sorts[0] is Sort.LEADER)

    @property
    def is_remark(self) -> bool:
        """Prose that has no model, gear, number or price in it, such as "Comments welcome!"."""
        is_known = any(token.sort is Sort.NAME and not token.is_unknown for token in self.tokens)
        has_figures = self.has(Sort.TIMES, *NUMBERS, Sort.LEADER, Sort.WITH) or PRICES.search(self.line.text)
        return self.line.text.endswith((".", "!", "?", ",")) and not (is_known or has_figures or self.line.is_bulleted)

    @property
    def label_length(self) -> int:
        """How many tokens name the unit or the model before its profile is given."""
        tokens, separators = self.tokens, (Sort.COLON, Sort.COMMA, Sort.OPEN)
        if self.is_counted:
            return 0
        for length, token in enumerate(tokens[:LONGEST_LABEL]):
            if token.sort in (*SAYS_MORE, *VERBS) or (token.sort in separators and not length):
                return 0
            rest = tokens[length + 1 : length + 5]
            noun = next((each for each in rest if each.sort not in (*COUNTS, Sort.SQUAD)), None)
            if token.sort in separators and noun and _is_body(noun):
                label, is_counted = tokens[:length], rest[0].sort in (Sort.COUNT, Sort.TIMES, Sort.SIZE)
                is_unit = any(each.sort is Sort.SQUAD or each.is_plural for each in label)
                if not (noun.profile or is_counted or noun.is_plural) or any(
                    each.sort in (Sort.ALL, Sort.THE) and each is label[-1] for each in label
                ):
                    return 0
                if any(map(_is_body, label)):
                    return (
                        length if is_unit and is_counted and not any(each.sort in NUMBERS for each in label[1:2]) else 0
                    )
                if token.sort is Sort.COLON:
                    return 0 if noun.gear and not noun.is_phrase and not is_counted else length
                is_name = not any(each.gear or each.sort in separators for each in label) and (
                    is_unit or not is_counted
                )
                return length if is_name else 0
        return 0


def signs_of_a_list(text: str, games: Sequence[Game]) -> tuple[int, int]:
    """How many of its first lines count or arm a known model, and how many others begin with a number or a bullet."""
    lines = lines_of("\n".join(row[:2000] for row in text.split("\n", LINES_TO_TELL)[:LINES_TO_TELL]))
    words = likeliest(games, "", ([line.text] for line in lines))
    sentences = [Sentence(line, tokens) for line in lines[:LINES_TO_TELL] if (tokens := words.tokens(line.text))]
    sure = others = 0
    for place, each in enumerate(sentences):
        is_armed = each.has_gear or any(after.has_gear for after in sentences[place + 1 : place + 2])
        is_counted = each.has(Sort.TIMES, *NUMBERS, Sort.SQUAD, Sort.SIZE)
        is_mostly_known = sum(token.is_unknown for token in each.tokens) * 3 <= len(each.tokens)
        if each.tokens[0].sort is Sort.TIMES or (each.body and (is_armed or is_counted) and is_mostly_known):
            sure += 1
        elif not each.has_gear and (each.is_counted or each.line.is_bulleted):
            others += 1
    return sure, others


def followers_of(sentences: list[Sentence]) -> list[Sentence | None]:
    """For each, the next that has tokens."""
    followers: list[Sentence | None] = [None]
    for each in reversed(sentences[1:]):
        followers.append(each if each.tokens else followers[-1])
    return followers[::-1] if sentences else []


def without_prices(text: str) -> str:
    return " ".join(PRICES.sub("", text).split()).strip(" :-–—,")


def _is_body(token: Token) -> bool:
    return bool(token.profile or token.grades)
