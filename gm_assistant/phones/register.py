"""What is kept of one battle's phones. As a setting of the library, it is in no share file, report or undo step."""

import secrets
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, GM, GM_TITLE
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.turn import Moment
from gm_assistant.store.library import Library

SPECTATORS = EVERYONE
"""A seat is named for its reader: this, the GM, or a side's id."""
USUAL_PORT = 8640
TOKEN_BYTES = 16


class Request(Struct, frozen=True, omit_defaults=True):
    """What a player has asked for: a move, wounds, the answer to a reminder, or else that the GM reads its text."""

    id: str
    side: str
    when: Moment
    text: str
    unit: str = ""
    point: Point | None = None
    wounds: int = 0
    model: str = ""
    reminder: str = ""
    reply: str = ""
    refusal: str | None = None
    """The GM's reason, which may be empty. The battle itself records an acceptance, so that Undo takes it back."""

    @property
    def key(self) -> str:
        """Under which the battle has it among its answers."""
        return f"request/{self.id}"


class Whisper(Struct, frozen=True):
    """What the GM has said to one side."""

    id: str
    side: str
    when: Moment
    text: str


class Register(Struct, frozen=True, omit_defaults=True):
    """The seats of one battle, and all that has passed between them and the GM."""

    is_on: bool = False
    """Whether the window serves it whenever it is open."""
    host: str = ""
    port: int = 0
    tokens: dict[str, str] = {}
    """By seat."""
    requests: tuple[Request, ...] = ()
    whispers: tuple[Whisper, ...] = ()
    revealed: dict[str, tuple[str, ...]] = {}
    """The ids of passages, by side."""
    taps: dict[str, dict[str, str]] = {}
    """What each seat's latest taps were answered, by their ids."""

    def seat_of(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        return next((seat for seat, own in self.tokens.items() if secrets.compare_digest(own.encode(), given)), None)

    def with_new_token(self, seat: str) -> "Register":
        return replace(self, tokens=self.tokens | {seat: secrets.token_urlsafe(TOKEN_BYTES)})


def seats_of(battle: Battle) -> dict[str, str]:
    """Their titles."""
    return battle.side_names | {SPECTATORS: "Spectators", GM: GM_TITLE}


def register_of(library: Library, battle_id: str) -> Register:
    return _decoded(library.setting(_key(battle_id)))


def keep(library: Library, battle_id: str, register: Register) -> None:
    library.remember(_key(battle_id), msgspec.json.encode(register).decode())


def _key(battle_id: str) -> str:
    return f"phones {battle_id}"


@lru_cache(maxsize=2)
def _decoded(stored: str) -> Register:
    try:
        return msgspec.json.decode(stored or "{}", type=Register)
    except msgspec.DecodeError:
        # A damaged setting must not lock the GM out of the battle. The phones are then off, and get new links.
        return Register()
