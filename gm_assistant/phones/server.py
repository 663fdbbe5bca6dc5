"""Serves the page, and a live socket to each phone that has a seat's token."""

import asyncio
import os
import traceback
from collections import Counter
from collections.abc import Callable, Coroutine
from ipaddress import ip_address
from pathlib import Path
from socket import gaierror

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler
from msgspec.structs import replace
from yarl import URL

from gm_assistant.errors import UserError
from gm_assistant.loading import folder_of
from gm_assistant.phones import limits
from gm_assistant.phones.links import SPECTATORS, USUAL_PORT
from gm_assistant.phones.messages import CROWDED, REVOKED, TOO_FAST, Incoming, Reply, Tap
from gm_assistant.phones.phone import GOODBYE, Phone
from gm_assistant.phones.responder import Responder
from gm_assistant.phones.responses import Refused
from gm_assistant.phones.seat_views import SeatViews
from gm_assistant.phones.switchboard import Switchboard

FOLDERS = {"page": "phone", "icons": "icons", "fonts": "fonts"}
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".otf": "font/otf", ".ttf": "font/ttf"}
"""Not from `mimetypes`, which on Windows believes the registry."""
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src {sockets};"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_incoming = msgspec.json.Decoder(Incoming)


class AnyMessage(msgspec.Struct):
    """As much of a faulty message as its reply needs."""

    id: str = ""


class TurnedAway(asyncio.Protocol):
    """For a connection past the limit."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    """Its owner calls `refresh` after every change. `on_change` tells of a phone's coming, going or tap."""

    def __init__(
        self,
        switchboard: Switchboard,
        on_change: Callable[[], object] = lambda: None,
        on_fault: Callable[[Exception], object] = traceback.print_exception,
    ) -> None:
        self.switchboard, self._on_change, self._on_fault = switchboard, on_change, on_fault
        self.host, self.port = "", 0
        self._views = SeatViews(switchboard)
        self._responder = Responder(switchboard, self._views)
        self._phones: set[Phone] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._listener: asyncio.Server | None = None
        self._files = _files()
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LARGEST_MESSAGE)
        app.router.add_get("/", self._front)
        app.router.add_get("/seat/{token}", self._page)
        app.router.add_get("/seat/{token}/live", self._live, allow_head=False)
        app.router.add_get("/{file:.+}", self._file)
        app.on_response_prepare.append(self._add_headers)
        # An access log would have the tokens in it.
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=GOODBYE)

    async def start(self, host: str, port: int | None = None) -> None:
        """With no port it takes the battle's last or the usual one, or else any that is free, and remembers it."""
        self.switchboard.give_out_seats()
        await self._runner.setup()
        for each in (self.switchboard.links.port or USUAL_PORT, 0) if port is None else (port,):
            try:
                self._listener = await asyncio.get_running_loop().create_server(self._connection, host, each)
            except (OSError, UnicodeError) as error:
                fault = error
            else:
                self.host, self.port = host, self._listener.sockets[0].getsockname()[1]
                if port is None:
                    self.switchboard.keep(replace(self.switchboard.links, port=self.port))
                return
        await self._runner.cleanup()
        raise UserError(f"Cannot listen on {host}{f', port {port}' if port else ''}: {_cause(fault)}.")

    async def stop(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
            await asyncio.gather(*(phone.close(WSCloseCode.GOING_AWAY) for phone in self._phones))
            await self._runner.cleanup()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def url(self) -> str:
        return str(URL.build(scheme="http", host=self.host, port=self.port, path="/"))

    def link(self, seat: str) -> str:
        return f"{self.url}seat/{self.switchboard.links.tokens[seat]}"

    def connected(self) -> Counter[str]:
        """How many phones each seat has."""
        return Counter(phone.seat for phone in self._phones if not phone.is_dismissed)

    def refresh(self) -> None:
        """It builds nothing, so it is quick."""
        tokens = self.switchboard.links.tokens if self._phones else {}
        for phone in self._phones:
            if phone.token == tokens.get(phone.seat):
                phone.is_behind.set()
            elif not phone.is_dismissed:
                phone.is_dismissed = True
                self._spawn(phone.close(REVOKED))

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def _connection(self) -> asyncio.Protocol:
        server = self._runner.server
        if server is None or len(server.connections) >= limits.MOST_CONNECTIONS:
            return TurnedAway()
        connection = server()
        asyncio.get_running_loop().call_later(limits.PATIENCE, self._drop_unless_seated, connection)
        return connection

    def _drop_unless_seated(self, connection: web.RequestHandler) -> None:
        if connection.transport and all(phone.transport is not connection.transport for phone in self._phones):
            connection.transport.abort()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site must not reach it through a player's browser, whether by its address or by a name of its own."""
        origin = request.headers.get("Origin")
        if not self._is_own_host(request) or origin not in (None, f"http://{request.host}"):
            raise web.HTTPForbidden(text="Open the link just as the GM gave it.")
        return await handler(request)

    def _is_own_host(self, request: web.Request) -> bool:
        if request.transport is None or not (address := request.transport.get_extra_info("sockname")):
            return False
        names = [self.host, address[0], *(["localhost"] if ip_address(address[0]).is_loopback else [])]
        own = {URL.build(scheme="http", host=name, port=self.port).host_port_subcomponent for name in names}
        return request.headers.get("Host", "").lower() in own

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Older Safari does not count the page's own sockets as 'self'.
        sockets = f"'self' ws://{request.host}" if self._is_own_host(request) else "'none'"
        response.headers.update({"Content-Security-Policy": POLICY.format(sockets=sockets), "Server": "GM Assistant"})
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)

    async def _front(self, _request: web.Request) -> web.Response:
        return web.Response(text="GM Assistant is here. To take a seat, scan the code that the GM shows you.")

    async def _page(self, request: web.Request) -> web.Response:
        """It has no data in it. Where the link does not work, the page says so."""
        is_known = self.switchboard.links.seat_of(request.match_info["token"]) is not None
        page = (folder_of("resources") / "phone" / "index.html").read_text(encoding="utf-8")
        return web.Response(text=page, content_type="text/html", status=200 if is_known else 404)

    async def _file(self, request: web.Request) -> web.Response:
        if (path := self._files.get(request.match_info["file"])) is None:
            raise web.HTTPNotFound
        kept = {"Cache-Control": "max-age=86400"} if TYPES[path.suffix].startswith("font") else {}
        return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], headers=kept)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        # aiohttp waits half as long again for the answer to a heartbeat.
        heartbeat = limits.PATIENCE / 1.5
        socket = web.WebSocketResponse(
            timeout=GOODBYE, heartbeat=heartbeat, compress=False, max_msg_size=limits.LARGEST_MESSAGE
        )
        await socket.prepare(request)
        seat = self.switchboard.links.seat_of(token := request.match_info["token"])
        room = limits.MOST_SPECTATORS if seat == SPECTATORS else limits.MOST_PHONES_TO_A_SEAT
        if seat is None or request.transport is None:
            await socket.close(code=REVOKED)
        elif self._listener is None:
            await socket.close(code=WSCloseCode.GOING_AWAY)
        elif self.connected()[seat] >= room:
            await socket.close(code=CROWDED)
        else:
            await self._attend(Phone(seat, token, socket, request.transport), socket)
        return socket

    async def _attend(self, phone: Phone, socket: web.WebSocketResponse) -> None:
        self._phones.add(phone)
        pushing = self._spawn(self._push(phone))
        try:
            self._on_change()
            await phone.catch_up(self._views)
            async for frame in socket:
                if phone.is_dismissed or self.switchboard.links.seat_of(phone.token) is None:
                    await phone.close(REVOKED)
                elif frame.type is not WSMsgType.TEXT:
                    await phone.close(WSCloseCode.UNSUPPORTED_DATA)
                elif phone.may_send():
                    await self._answer(phone, frame.data)
                else:
                    await phone.close(TOO_FAST)
                # Frames that have arrived already would otherwise be read without a pause for anyone else.
                await asyncio.sleep(0)
        finally:
            pushing.cancel()
            self._phones.discard(phone)
            self._on_change()

    async def _push(self, phone: Phone) -> None:
        try:
            while await phone.is_behind.wait():
                phone.is_behind.clear()
                await phone.catch_up(self._views)
        except Exception as error:
            # It is better told that it is out of date than left with an old view.
            phone.transport.abort()
            if not isinstance(error, UserError):
                self._on_fault(error)

    async def _answer(self, phone: Phone, text: str) -> None:
        try:
            message = _incoming.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            await phone.send(self._views.json(Reply(_id_in(text), Refused(f"That message cannot be read: {error}."))))
            return
        try:
            with self._views.in_chosen_unit():
                response = self._responder.respond(phone.seat, message)
        except Exception as error:
            # The page would otherwise send it again for ever.
            response = Refused("Something went wrong. The GM's computer has the details.")
            self._on_fault(error)
        if isinstance(message, Tap):
            self.refresh()
            self._on_change()
            await phone.catch_up(self._views)
        await phone.send(self._views.json(Reply(message.id, response)))


def _files() -> dict[str, Path]:
    """By their paths in a link. No other file can be asked for."""
    folders = {name: folder_of("resources") / own for name, own in FOLDERS.items()}
    every = ((name, path) for name, folder in folders.items() for path in folder.rglob("*") if path.suffix in TYPES)
    return {f"{name}/{path.relative_to(folders[name]).as_posix()}": path for name, path in every}


def _id_in(text: str) -> str:
    try:
        return msgspec.json.decode(text, type=AnyMessage).id
    except (msgspec.DecodeError, RecursionError):
        return ""


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno and not isinstance(error, gaierror):
        return os.strerror(error.errno).lower()
    return "this computer has no such address"
