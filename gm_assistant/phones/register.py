"""What has passed between one battle's seats and the GM."""

from msgspec import Struct

from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.turn import Moment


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
    """All of it, for one battle."""

    requests: tuple[Request, ...] = ()
    whispers: tuple[Whisper, ...] = ()
    revealed: dict[str, tuple[str, ...]] = {}
    """The ids of passages, by side."""
    taps: dict[str, dict[str, str]] = {}
    """What each seat's latest taps were answered, by their ids."""
