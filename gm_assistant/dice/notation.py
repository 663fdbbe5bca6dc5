"""Reads dice as the books write them: `2D6+1`, `D6x10`, `D%`, `10+D10`. Also `D6!`, `4D6kh3` and `2D20kl1`."""

import re
import unicodedata
from functools import lru_cache

from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.expression import Constant, Expression, Operation, Pool
from gm_assistant.errors import UserError

MOST_CHARACTERS = 100
MOST_DICE = 1000
MOST_SIDES = 1000

SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("x×·✕", "*") | {"÷": "/"})
TOKEN = re.compile(
    r"(?P<count>[0-9]*)\s*d\s*(?:(?P<sides>[0-9]+|%)(?P<explodes>\s*!)?(?:\s*k(?P<end>[hl]?)\s*(?P<kept>[0-9]*))?)?"
    r"|(?P<number>[0-9]+)|\S"
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"A dice expression can be at most {MOST_CHARACTERS} characters long.")
    return _Parser(text).whole()


@lru_cache(maxsize=512)
def odds_of(text: str) -> Distribution:
    return parse(text).odds()


def plus(dice: str, bonus: int) -> str:
    """Such as "D6+1"."""
    return f"{dice}{bonus:+}" if bonus else dice


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        plain = unicodedata.normalize("NFKC", text).lower().translate(SIGNS)
        self.tokens = list(TOKEN.finditer(plain))
        self.dice = 0

    def whole(self) -> Expression:
        if not self.tokens:
            raise self.refusal("it is empty")
        expression = self.sum()
        if self.tokens:
            raise self.refusal(f"“{self.tokens[0][0].strip()}” is out of place")
        return expression

    def sum(self) -> Expression:
        expression = self.product()
        while sign := self.take("+", "-"):
            expression = Operation(sign, expression, self.product())
        return expression

    def product(self) -> Expression:
        expression = self.term()
        while sign := self.take("*", "/"):
            expression = Operation(sign, expression, self.term())
        return expression

    def term(self) -> Expression:
        if sign := self.take("+", "-"):
            return Operation(sign, Constant(0), self.term())
        if self.take("("):
            inner = self.sum()
            if not self.take(")"):
                raise self.refusal("a bracket is not closed")
            return inner
        if not self.tokens:
            raise self.refusal("it ends where a number or dice should follow")
        token = self.tokens.pop(0)
        if token["number"]:
            return Constant(int(token["number"]))
        if token["sides"]:
            return self.pool(token)
        if token["count"] is not None:
            raise self.refusal("a D needs its number of sides")
        raise self.refusal(f"“{token[0]}” is neither a number nor dice")

    def pool(self, token: re.Match[str]) -> Pool:
        count, sides = int(token["count"] or 1), 100 if token["sides"] == "%" else int(token["sides"])
        self.dice += count
        if not 1 <= sides <= MOST_SIDES:
            raise self.refusal(f"a die has 1 to {MOST_SIDES} sides")
        if count < 1 or self.dice > MOST_DICE:
            raise self.refusal(f"1 to {MOST_DICE} dice can be rolled at once")
        if token["explodes"] and sides == 1:
            raise self.refusal("a die of one side would explode for ever")
        if token["end"] is None:
            return Pool(count, sides, bool(token["explodes"]))
        if not 1 <= (kept := int(token["kept"] or 1)) <= count:
            raise self.refusal(f"1 to {count} of those dice can be kept")
        return Pool(count, sides, bool(token["explodes"]), kept, token["end"] != "l")

    def take(self, *signs: str) -> str:
        return self.tokens.pop(0)[0] if self.tokens and self.tokens[0][0] in signs else ""

    def refusal(self, cause: str) -> UserError:
        return UserError(f"Cannot read “{self.text}” as dice: {cause}. Write it like 2D6+1 or D6x10.")
