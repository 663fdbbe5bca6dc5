"""The seats of one battle, and the links that lead to them."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, GM, GM_TITLE
from gm_assistant.battle.setup import Battle

SPECTATORS = EVERYONE
"""A seat is named for its reader: this, the GM, or a side's id."""
USUAL_PORT = 8640
TOKEN_BYTES = 16


class Links(Struct, frozen=True, omit_defaults=True):
    """Where a battle is served, and to whom."""

    is_on: bool = False
    """Whether the window serves it whenever it is open."""
    host: str = ""
    port: int = 0
    tokens: dict[str, str] = {}
    """By seat."""

    def seat_of(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        return next((seat for seat, own in self.tokens.items() if secrets.compare_digest(own.encode(), given)), None)

    def with_new_token(self, seat: str) -> "Links":
        return replace(self, tokens=self.tokens | {seat: secrets.token_urlsafe(TOKEN_BYTES)})


def seats_of(battle: Battle) -> dict[str, str]:
    """Their titles."""
    return battle.side_names | {SPECTATORS: "Spectators", GM: GM_TITLE}
