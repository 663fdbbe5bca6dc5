"""The Phones panel and the request cards, with phones on real sockets."""

import asyncio
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest

from gm_assistant.phones.messages import REVOKED
from tests.phones.seats import LOOPBACK, Handset
from tests.support import PATROL, unit_named
from ui.panels.phones import panel
from ui.panels.phones.networks import THIS_COMPUTER, networks
from ui.shell.preferences import DISTANCES


@pytest.fixture(autouse=True)
def _only_on_loopback(monkeypatch):
    monkeypatch.setattr(panel, "networks", lambda: [THIS_COMPUTER])
    monkeypatch.setattr("gm_assistant.phones.server.USUAL_PORT", 0)


def finish(gm, work):
    task = asyncio.ensure_future(work)
    gm.wait_until(task.done)
    return task.result()


@pytest.fixture
def join(playing):
    async def opened():
        return aiohttp.ClientSession()

    client = finish(playing, opened())
    yield lambda link: finish(playing, Handset.at(client, link))
    finish(playing, client.close())
    playing.window.phones.stop()
    finish(playing, playing.window.phones.settled())


def start(gm):
    gm.tab("Phones")
    gm.click("Start phones")
    gm.wait_until(lambda: gm.window.phones.server)


def scan(gm, title):
    gm.click(f"Show the code for {title}")
    [code] = gm.find_all("Code to scan")
    link = code.link
    gm.click("Back to the GM's screen")
    return link


def is_open(link):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, urlsplit(link).port)) == 0


def test_a_game_with_phones(playing, join):
    gm, session = playing, playing.workspace.session
    start(gm)
    assert not gm.find_all("Code to scan")
    remote_link, link = scan(gm, "Game master"), scan(gm, "Orks")
    gm.click("Show the code for Orks")
    assert "Marine" not in gm.reads()
    assert not gm.find_all("Cantor")
    gm.key("H")
    assert not gm.find_all("Code to scan") + gm.find_all("Cantor")
    gm.key("H")
    assert not gm.find_all("Code to scan")

    gm.click("Show the code for Game master")
    orks = join(link)
    assert gm.find("Code to scan").link == remote_link
    remote = join(remote_link)
    assert not gm.find_all("Code to scan")
    gm.click("Back to the GM's screen")
    assert "● 1 phone" in gm.reads("phones")

    gm.space()
    assert finish(gm, orks.receive())["view"]["turn"]["phase"] == "Shooting"
    finish(gm, orks.do("casualties", unit=orks.unit("Ork squad 2")["id"], wounds=2))
    finish(gm, orks.do("note", text="<b>We dig</b>"))
    assert "From Orks Ork squad 2 takes 2 wounds" in gm.reads("tracker")
    with gm.within_budget(1):
        gm.click("Accept")
    assert len(unit_named(session, "Ork squad 2").standing) == 3
    assert "<b>We dig</b>" in gm.reads("tracker")
    gm.click("Refuse")
    assert not gm.find_all("Accept")

    gm.tab("Map")
    overlays = gm.panel("map").canvas.overlays
    finish(gm, orks.do("move", unit=orks.unit("Thrugg")["id"], x=60, y=20))
    assert overlays["waiting moves"].shapes[0].points[-1] == (60, 20)
    gm.click("Refuse")
    assert overlays["waiting moves"].shapes == ()
    gm.window.prefer(DISTANCES, "Centimetres")
    while "cm" not in str(orks.view["scenery"]):
        finish(gm, orks.receive())
    gm.window.prefer(DISTANCES, "Inches")

    gm.tab("Phones")
    gm.type("Words to whisper", "You hear engines")
    choice = gm.find("Passage to reveal")
    gm.choose("Passage to reveal", choice.itemText(0))
    gm.click("Reveal")
    finish(gm, orks.updates())
    assert [each["fate"] for each in orks.view["requests"]] == ["refused", "refused", "accepted"]
    assert [each["text"] for each in orks.view["whispers"]] == ["You hear engines"]
    assert sum(each["is_revealed"] for each in orks.view["brief"]) == 1

    finish(gm, remote.updates())
    finish(gm, remote.do("next"))
    assert gm.panel("tracker").phase.text() == "Hand-to-hand"

    finish(gm, orks.updates())
    gm.click("Revoke Orks")
    assert finish(gm, orks.receive()) is None
    assert orks.socket.close_code == REVOKED
    assert scan(gm, "Orks") != link


def test_the_port_is_open_only_for_a_battle_whose_phones_were_started(playing, join):
    gm, farm = playing, playing.workspace.place.battle
    start(gm)
    link = scan(gm, "Orks")
    gm.restart()
    gm.wait_until(lambda: gm.window.phones.server)
    assert join(link).view["seat"] == "Orks"

    gm.workspace.play(PATROL)
    finish(gm, gm.window.phones.settled())
    assert not is_open(link)
    gm.workspace.resume(farm)
    finish(gm, gm.window.phones.settled())
    assert is_open(link)

    gm.tab("Phones")
    gm.click("Stop phones")
    gm.workspace.resume(farm)
    finish(gm, gm.window.phones.settled())
    assert not is_open(link)


def test_the_last_network_is_this_computer_and_no_other_is():
    assert [address for _, address in networks() if address.startswith("127.")] == [LOOPBACK] == [networks()[-1][1]]
