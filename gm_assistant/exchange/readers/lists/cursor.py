"""A place among the tokens of a sentence."""

from collections.abc import Sequence

from gm_assistant.errors import UserError
from gm_assistant.exchange.readers.lists.roster_builder import count_in
from gm_assistant.exchange.readers.lists.words import Sort, Token

END = Token(Sort.STOP, "")


class Cursor:
    """Looks at the tokens around its place, and steps through them."""

    def __init__(self) -> None:
        self.start((), "")

    def start(self, tokens: Sequence[Token], text: str) -> None:
        self.tokens, self.text, self.place = tokens, text, 0

    def peek(self, ahead: int = 0) -> Token:
        place = self.place + ahead
        return self.tokens[place] if 0 <= place < len(self.tokens) else END

    def at(self, *sorts: Sort, ahead: int = 0) -> bool:
        place = self.place + ahead
        return 0 <= place < len(self.tokens) and self.tokens[place].sort in sorts

    def take(self, *sorts: Sort) -> Token | None:
        if not self.at(*sorts):
            return None
        self.place += 1
        return self.peek(-1)

    def says(self, sort: Sort) -> bool:
        return any(self.at(sort, ahead=ahead) for ahead in range(12))

    def said(self, sort: Sort) -> bool:
        return any(self.at(sort, ahead=-back) for back in range(1, 12))

    def not_understood(self) -> UserError:
        start = self.peek().start if self.peek() is not END else self.peek(-1).start
        return UserError(f"“{self.text[start : start + 60] or self.peek().text}” is not understood.")


def count_of(token: Token) -> int:
    return {Sort.ARTICLE: 1, Sort.PAIR: 2}.get(token.sort) or count_in(token.value)
