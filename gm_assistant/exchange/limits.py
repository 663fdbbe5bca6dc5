"""How much may come in at once. docs/files.md lists these."""

from typing import NamedTuple

from gm_assistant.errors import UserError

MB = 2**20


class Limit(NamedTuple):
    """The most of something that an import accepts."""

    most: int
    excess: str
    """What is said of something that goes past it."""

    @property
    def shown(self) -> str:
        return f"{self.most // MB} MB" if self.most % MB == 0 else f"{self.most:,}"

    def check(self, amount: int, subject: str = "The file") -> None:
        if amount > self.most:
            raise UserError(f"{subject} {self.excess.format(self.shown)}, which is the limit.")


FILE = Limit(20 * MB, "is too large: over {}")
UNPACKED = Limit(64 * MB, "is too large: it unpacks to over {}")
MARKDOWN = Limit(250_000, "has more than {} characters of Markdown")
PARTS = Limit(1000, "has more than {} parts")
NESTING = Limit(64, "is nested more than {} deep")
ELEMENTS = Limit(1_000_000, "has more than {} elements")
ROWS = Limit(50_000, "has more than {} rows")
COLUMNS = Limit(200, "has more than {} columns")
MODELS = Limit(20_000, "has more than {} models")
GEAR = Limit(200, "has more than {} sorts of gear")
REMARKS = Limit(200, "refers back to its models more than {} times")
ENTRIES = Limit(2000, "has more than {} entries")
TABLES = Limit(200, "has more than {} tables")
NAME = Limit(500, "is longer than {} characters")
TYPED_NAME = Limit(33_000, "is longer than {} characters")
"""A little more than a field of the window holds, so that whatever was typed there can be imported."""
LINE = Limit(10_000, "is longer than {} characters")
CELL = Limit(32_767, "needs a cell of more than {} characters")
