"""The GM's side of one battle's phones: seats, requests, whispers and reveals. The window and the remote share it."""

from functools import lru_cache
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.app.battle_session import BattleSession
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import new_id
from gm_assistant.phones import requests
from gm_assistant.phones.limits import LONGEST_TEXT
from gm_assistant.phones.links import Links, seats_of
from gm_assistant.phones.register import Register, Request, Whisper
from gm_assistant.store.restoring import NEVER_RESTORED

Kept = TypeVar("Kept", Register, Links)


class Switchboard:
    """It keeps everything in the library's settings, which are in no share file, report or undo step."""

    def __init__(self, app: App, battle_id: str) -> None:
        self.app, self.battle_id = app, battle_id
        self._keys = {Register: f"phones {battle_id}", Links: f"{NEVER_RESTORED}links {battle_id}"}

    @property
    def session(self) -> BattleSession:
        if (session := self.app.battles.get(self.battle_id)) is None:
            raise UserError("That battle is no longer in the library.")
        return session

    @property
    def register(self) -> Register:
        return _register(self.app.library.setting(self._keys[Register]))

    @property
    def links(self) -> Links:
        return _decoded(self.app.library.setting(self._keys[Links]), Links)

    def keep(self, kept: Register | Links) -> None:
        if kept not in (self.register, self.links):
            self.app.library.remember(self._keys[type(kept)], msgspec.json.encode(kept).decode())

    def give_out_seats(self) -> None:
        links = self.links
        for seat in seats_of(self.session.state.battle):
            if seat not in links.tokens:
                links = links.with_new_token(seat)
        self.keep(links)

    def revoke(self, seat: str) -> None:
        self.keep(self.links.with_new_token(seat))

    def waiting(self) -> list[Request]:
        every = self.register.requests
        return requests.waiting(every, self.session.state) if every else []

    def accept(self, request_id: str) -> None:
        requests.accept(self._waiting(request_id), self.session)

    def refuse(self, request_id: str, reason: str = "") -> None:
        register, refused = self.register, replace(self._waiting(request_id), refusal=reason.strip())
        every = (refused if each.id == request_id else each for each in register.requests)
        self.keep(replace(register, requests=tuple(every)))

    def whisper(self, side: str, text: str) -> None:
        self.keep(self.with_whisper(side, text))

    def with_whisper(self, side: str, text: str) -> Register:
        register, whisper = self.register, Whisper(new_id(), self._side(side), self.session.state.moment, checked(text))
        return replace(register, whispers=(*register.whispers, whisper))

    def reveal(self, passage: str, side: str, is_revealed: bool = True) -> None:
        register = self.register
        others = tuple(each for each in register.revealed.get(self._side(side), ()) if each != passage)
        self.keep(replace(register, revealed=register.revealed | {side: (*others, passage) if is_revealed else others}))

    def _side(self, side: str) -> str:
        if side not in self.session.state.battle.sides:
            raise UserError("This battle has no such side.")
        return side

    def _waiting(self, request_id: str) -> Request:
        if (request := next((each for each in self.waiting() if each.id == request_id), None)) is None:
            raise UserError("That request has been answered already.")
        return request


def checked(text: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_TEXT:
        raise UserError(f"Write something first, of at most {LONGEST_TEXT:,} characters.")
    return text.strip()


@lru_cache(maxsize=2)
def _register(stored: str) -> Register:
    """It grows long, and each redraw asks for it."""
    return _decoded(stored, Register)


def _decoded(stored: str, kind: type[Kept]) -> Kept:
    try:
        return msgspec.json.decode(stored or "{}", type=kind)
    except msgspec.DecodeError:
        # A damaged setting must not lock the GM out of the battle.
        return kind()
