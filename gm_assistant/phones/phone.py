"""One phone's connection. It is only ever sent the latest view, so a slow one holds nobody up and fills no queue."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from gm_assistant.phones.limits import MESSAGES_A_SECOND, MESSAGES_AT_ONCE, PATIENCE
from gm_assistant.phones.messages import Update
from gm_assistant.phones.seat_views import Encoded, SeatViews

GOODBYE = 1
"""The seconds that a phone has to take a closing message."""


class Phone:
    """A seat's open socket, and what it has been sent."""

    def __init__(self, seat: str, token: str, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.seat, self.token, self.transport = seat, token, transport
        self.is_behind, self.is_dismissed = asyncio.Event(), False
        self._socket, self._sending = socket, asyncio.Lock()
        self._sent: dict[str, Encoded] = {}
        self._credit, self._credited_at = float(MESSAGES_AT_ONCE), time.monotonic()

    def may_send(self) -> bool:
        """Counts one message against its rate."""
        now = time.monotonic()
        self._credit = min(self._credit + (now - self._credited_at) * MESSAGES_A_SECOND, MESSAGES_AT_ONCE) - 1
        self._credited_at = now
        return self._credit >= 0

    async def catch_up(self, views: SeatViews) -> None:
        """Where nothing that it is shown has changed, it is sent nothing."""
        async with self._sending:
            view, sent = views.encoded(self.seat), self._sent
            if changed := {key: _news(each, sent.get(key)) for key, each in view.items() if sent.get(key) != each}:
                self._sent = view
                await self.send(msgspec.json.encode(Update(changed)))

    async def send(self, message: bytes) -> None:
        if self.is_dismissed:
            return
        try:
            async with asyncio.timeout(PATIENCE):
                await self._socket.send_frame(message, WSMsgType.TEXT)
        except (ConnectionError, TimeoutError):
            self.transport.abort()

    async def close(self, code: int) -> None:
        self.is_dismissed = True
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE):
                await self._socket.close(code=code)
        self.transport.abort()


def _news(field: Encoded, before: Encoded | None) -> msgspec.Raw:
    if isinstance(field, bytes):
        return msgspec.Raw(field)
    places = {item: place for place, item in enumerate(before or ())}
    return msgspec.Raw(msgspec.json.encode([places.get(item, msgspec.Raw(item)) for item in field]))
