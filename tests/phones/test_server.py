"""The server's guards and limits."""

import asyncio
import socket
from contextlib import closing

import aiohttp
import pytest

from gm_assistant.app.app import App
from gm_assistant.engine.actions import NextPhase, Note
from gm_assistant.errors import UserError
from gm_assistant.games import GAMES
from gm_assistant.phones import limits
from gm_assistant.phones.messages import CROWDED, REVOKED, TOO_FAST
from gm_assistant.phones.server import Server
from gm_assistant.phones.switchboard import Switchboard
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.restoring import restore
from tests.battles import lose
from tests.phones.seats import LOOPBACK, Handset, in_a_loop, room
from tests.support import FARM


async def closed_with(handset):
    while await handset.receive():
        pass
    return handset.socket.close_code


@in_a_loop
async def test_without_a_token_there_is_no_data(app, session):
    async with room(app, session) as here, room(app, app.battles.get(app.battles.start(FARM))) as next_door:
        url, link = here.server.url, here.server.link("orks")
        for wrong in (
            link[:-1],
            f"{url}seat/gm",
            f"{url}seat/é",
            f"{url}seat/{next_door.switchboard.links.tokens['gm']}",
        ):
            stranger = await Handset.at(here.client, wrong)
            assert (stranger.frames, stranger.socket.close_code) == ([], REVOKED)

        paths = {"": 200, "seat/none": 404, "icons/app.svg": 200, "page/%2e%2e/theme.qss": 404, "__init__.py": 404}
        for address, status in {link: 200, **{url + path: status for path, status in paths.items()}}.items():
            async with here.client.get(address) as response:
                assert (response.status, "Thrugg" in await response.text()) == (status, False)
                assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
                assert (response.headers["Referrer-Policy"], response.headers["Cache-Control"]) == (
                    "no-referrer",
                    "no-store",
                )


@in_a_loop
async def test_another_host_or_origin_is_refused(app, session):
    async with room(app, session) as here:
        link, port = here.server.link("gm"), here.server.port
        origins = "http://elsewhere.test", "null", f"http://{LOOPBACK}:{port + 1}"
        for headers in (
            {"Host": f"elsewhere.test:{port}"},
            {"Host": LOOPBACK},
            *({"Origin": each} for each in origins),
        ):
            async with here.client.get(link, headers=headers) as response:
                assert response.status == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await here.client.ws_connect(f"{link}/live", headers=headers)
        own = await here.client.ws_connect(f"{link}/live", origin=here.server.url.rstrip("/"))
        assert (await own.receive_json())["view"]["role"] == "gm"


@in_a_loop
async def test_revoking_cuts_that_seat_alone(app, session):
    async with room(app, session) as here:
        old = here.server.link("orks")
        orks, marines = await here.seat("orks", "marines")
        here.switchboard.revoke("orks")
        session.do(NextPhase())

        assert (await closed_with(orks), len(orks.frames)) == (REVOKED, 1)
        assert (await Handset.at(here.client, old)).socket.close_code == REVOKED
        assert len(await marines.updates()) == 1
        assert (await here.seat("orks")).view["seat"] == "Orks"


@in_a_loop
async def test_a_backup_never_brings_back_a_revoked_link(app, session, tmp_path):
    async with room(app, session) as here:
        revoked = here.server.link("orks")
        here.switchboard.whisper("orks", "Engines")
        backup = app.backups.make(Occasion.AUTOMATIC).path
        here.switchboard.revoke("orks")
        links = here.switchboard.links
        app.transactions.restore(backup)

        assert (await Handset.at(here.client, revoked)).socket.close_code == REVOKED
        assert here.switchboard.links == links

    restore(tmp_path / "elsewhere" / app.library.path.name, backup)
    with closing(App(GAMES, tmp_path / "elsewhere")) as other:
        switchboard = Switchboard(other, session.id)
        assert (switchboard.links.tokens, [each.text for each in switchboard.register.whispers]) == ({}, ["Engines"])


@in_a_loop
async def test_sizes_rates_and_phones_are_limited(app, session):
    async with room(app, session) as here:
        large, fast, garbled, *_ = await here.seat(*["orks"] * limits.MOST_PHONES_TO_A_SEAT)
        assert (await here.seat("orks")).socket.close_code == CROWDED

        await large.socket.send_str("x" * (limits.LARGEST_MESSAGE + 1))
        assert await closed_with(large) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        for _ in range(3 * limits.MESSAGES_AT_ONCE):
            await fast.socket.send_json({"type": "ping", "id": "1"})
        assert await closed_with(fast) == TOO_FAST
        for text in ("", "[" * 9000, '{"id": "1", "x": ' + "[" * 9000, '{"type": "note", "id": 1}', '"\\ud800"'):
            await garbled.socket.send_str(text)
            assert (await garbled.receive())["response"]["type"] == "refused"


@in_a_loop
async def test_idle_and_spare_connections_are_dropped(app, session, monkeypatch):
    async with room(app, session) as here:
        orks = await here.seat("orks")
        for limit, value in (("PATIENCE", 0.05), ("MOST_CONNECTIONS", 1)):
            with monkeypatch.context() as patch:
                patch.setattr(limits, limit, value)
                reader, writer = await asyncio.open_connection(LOOPBACK, here.server.port)
                assert await asyncio.wait_for(reader.read(), 10) == b""
                writer.close()

        assert await orks.ask("ping") == {"type": "pong"}


@in_a_loop
async def test_a_phone_that_reads_nothing_holds_nobody_up_and_then_gets_the_latest(app, session):
    async with room(app, session) as here:
        slow = await here.seat("gm")
        [stalled] = (each.transport for each in here.server._phones)
        quick, own = await here.seat("gm"), slow.socket._response.connection.transport
        own.pause_reading()
        own.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        for count in range(30):
            session.do(Note(f"{count} {'.' * 20_000}"))
            assert (await quick.receive())["view"]["log"][0]["text"].startswith(f"{count} ")

        own.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
        stalled.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**20)
        own.resume_reading()
        while slow.view != quick.view:
            await slow.receive()
        assert len(slow.frames) < 20


@in_a_loop
async def test_only_what_has_changed_is_sent_again(app, session):
    async with room(app, session) as here:
        orks = await here.seat("orks")
        lose(session, "Ork squad 2")

        [update] = await orks.updates()
        assert ("Ork squad 2" in update, "Ork squad 3" in update, "orchard" in update) == (True, False, False)
        assert orks.view == (await here.seat("orks")).view


@in_a_loop
async def test_a_port_that_is_taken(app, session, monkeypatch):
    async with room(app, session) as here:
        with pytest.raises(UserError, match=f"port {here.server.port}: "):
            await Server(Switchboard(app, session.id)).start(LOOPBACK, here.server.port)

        monkeypatch.setattr("gm_assistant.phones.server.USUAL_PORT", here.server.port)
        async with room(app, session, port=None) as other:
            assert other.server.port != here.server.port
