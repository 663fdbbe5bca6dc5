"""Phones for tests: real sockets to a server on loopback, with every byte that each receives."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import wraps

import aiohttp

from gm_assistant.forces.roster import new_id
from gm_assistant.phones.server import Server
from gm_assistant.phones.switchboard import Switchboard

LOOPBACK = "127.0.0.1"
PATIENCE = 20


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        faults = []

        async def watched():
            asyncio.get_running_loop().set_exception_handler(lambda _loop, context: faults.append(context))
            await asyncio.wait_for(test(*arguments, **named), 3 * PATIENCE)

        asyncio.run(watched())
        for fault in faults:
            raise fault.get("exception") or AssertionError(fault)

    return run


class Handset:
    def __init__(self, socket):
        self.socket, self.view, self.frames = socket, {}, []

    @classmethod
    async def at(cls, client, link):
        handset = cls(await client.ws_connect(f"{link}/live"))
        await handset.receive()
        return handset

    async def receive(self):
        """None once it is closed."""
        frame = await self.socket.receive(PATIENCE)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.frames.append(frame.data)
        message = json.loads(frame.data)
        self.view = self.view | {key: self._whole(key, each) for key, each in message.get("view", {}).items()}
        return message

    def _whole(self, key, field):
        if not isinstance(field, list):
            return field
        return [self.view[key][each] if isinstance(each, int) else each for each in field]

    async def ask(self, sort, **fields):
        await self.socket.send_json(message := {"type": sort, "id": new_id(), **fields})
        while (reply := await self.receive()) and reply["type"] != "reply":
            pass
        assert reply, f"It was closed with {self.socket.close_code}."
        assert reply["id"] == message["id"]
        return reply["response"]

    async def tap(self, sort, **fields):
        return await self.ask(sort, **{"seen": self.view["step"], **fields})

    async def do(self, sort, **fields):
        response = await self.tap(sort, **fields)
        assert response["type"] == "done", response
        return response

    async def updates(self):
        """Those that were on their way."""
        before = len(self.frames)
        await self.ask("ping")
        return self.frames[before:-1]

    def unit(self, name):
        return next(each for each in self.view["units"] if each["name"] == name)


class Room:
    """A server, and the phones that have joined it."""

    def __init__(self, server, client):
        self.server, self.client, self.switchboard = server, client, server.switchboard

    async def seat(self, *seats):
        handsets = [await Handset.at(self.client, self.server.link(seat)) for seat in seats]
        return handsets if seats[1:] else handsets[0]


@asynccontextmanager
async def room(app, session, port=0):
    faults = []
    server = Server(Switchboard(app, session.id), on_fault=faults.append)
    await server.start(LOOPBACK, port)
    app.transactions.listen(server.refresh)
    async with aiohttp.ClientSession() as client:
        try:
            yield Room(server, client)
        finally:
            await server.stop()
            for fault in faults:
                raise fault
