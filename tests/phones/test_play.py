"""What players ask, and what the GM's remote does."""

from contextlib import closing

from gm_assistant.app.app import App
from gm_assistant.distances import DISTANCES, METRIC
from gm_assistant.engine.actions import NextPhase
from gm_assistant.engine.moves import MoveToken
from gm_assistant.games import GAMES
from gm_assistant.phones.limits import MOST_WAITING
from gm_assistant.phones.responder import NOT_FOR_THIS_SEAT, STALE
from tests.battles import due, go_to, lose, now, set_status, words
from tests.phones.seats import Handset, in_a_loop, room
from tests.support import PATROL, unit_named


def fates(handset):
    return [each["fate"] for each in handset.view["requests"]]


def standing(session, name):
    return len(unit_named(session, name).standing)


@in_a_loop
async def test_a_player_s_view(app, session):
    lose(session, "Thrugg")
    lose(session, "Ork squad 2", 2)
    async with room(app, session) as here:
        orks, marines = await here.seat("orks", "marines")

        assert (orks.view["turn"]["is_yours"], marines.view["turn"]["is_yours"]) == (True, False)
        assert [each["wounds"] for each in orks.unit("Thrugg")["victims"]] == ["1 of 2 wounds left"]
        squad = orks.unit("Ork squad 2")
        assert squad["strength"] == "3 of 5"
        assert {"label": "T", "text": "4"} in squad["profiles"][0]["stats"]
        assert "Bolt gun" in [each["name"] for each in squad["gear"]]
        assert [each["text"] for each in marines.view["log"]] == ["Orks lost 1 × Ork"] * 2
        assert "arine" not in str([orks.view[key] for key in ("units", "tokens", "turn")])
        [found, *_] = (await orks.ask("search", text="bolter"))["entries"]
        assert "24″" in str((await orks.ask("read", entry=found["id"]))["tables"])

        app.transactions.undo()
        app.library.remember(DISTANCES, METRIC)
        await marines.updates()
        assert len(marines.view["log"]) == 1
        assert "61\N{NO-BREAK SPACE}cm" in str(marines.unit("Marine squad 1")["gear"]).replace("\\xa0", "\xa0")

        gm = await here.seat("gm")
        query = {"procedure": "Running from a charge", "unit": squad["id"], "target": gm.unit("Cantor")["id"]}
        scales = {each["label"]: each["scale"] for each in (await gm.ask("ask", query=query))["controls"]}
        assert scales["Gap cm"] == 2.54


@in_a_loop
async def test_a_request_waits_is_accepted_as_one_step_and_waits_again_after_undo(app, session):
    go_to(session, 1, "marines", "Shooting")
    async with room(app, session) as here:
        gm, orks = await here.seat("gm", "orks")
        await orks.do("casualties", unit=orks.unit("Ork squad 2")["id"], wounds=2)
        assert (fates(orks), standing(session, "Ork squad 2")) == (["waiting"], 5)
        session.do(NextPhase())

        await gm.updates()
        [request] = gm.view["requests"]
        assert request["remark"] == "It counts in Turn 1 · Marines · Shooting."
        await gm.do("accept", request=request["id"])
        await orks.updates()
        assert (fates(orks), standing(session, "Ork squad 2")) == (["accepted"], 3)
        assert {each.when.phase for each in unit_named(session, "Ork squad 2").injuries} == {"shooting"}
        assert now(session) == "Turn 1 · Marines · Hand-to-hand"
        assert (await gm.tap("accept", request=request["id"]))["type"] == "refused"

        await gm.do("undo")
        await orks.updates()
        assert (fates(orks), standing(session, "Ork squad 2")) == (["waiting"], 5)
        await gm.do("refuse", request=request["id"], reason="Only one")
        await orks.updates()
        assert [(each["fate"], each["remark"]) for each in orks.view["requests"]] == [("refused", "Only one")]


@in_a_loop
async def test_a_phone_s_map_doubts_the_tokens_that_the_side_s_map_does(app, session):
    session.do(MoveToken(unit_named(session, "Thrugg").id, (68, 21)))
    go_to(session, 3, "orks", "Shooting")
    async with room(app, session) as here:
        orks, spectator = await here.seat("orks", "*")

        assert [each["description"] for each in spectator.view["tokens"]] == ["1 × Ork, may have moved"]
        assert ["may have moved" in each["description"] for each in orks.view["tokens"]] == [True] * 5


@in_a_loop
async def test_both_are_warned_of_a_reserve_move_which_ends_hiding(app, session):
    go_to(session, 1, "marines", "Reserves")
    squad = unit_named(session, "Marine squad 1").id
    x, y = session.state.placings[squad].spot.point
    async with room(app, session) as here:
        gm, marines = await here.seat("gm", "marines")
        warning = (await marines.ask("measure", unit=squad, x=x + 1, y=y))["warning"]
        await marines.do("move", unit=squad, x=x + 1, y=y)
        await gm.updates()
        assert warning == gm.view["requests"][0]["remark"] == "The move brings it into sight."

        await gm.do("accept", request=gm.view["requests"][0]["id"])
        assert "Hidden" not in words(session, "Marine squad 1")


@in_a_loop
async def test_the_result_of_a_test(app, session):
    go_to(session, 1, "marines", "Shooting")
    lose(session, "Ork squad 2", 2)
    async with room(app, session) as here:
        gm, orks, marines = await here.seat("gm", "orks", "marines")
        [test] = orks.view["due"]
        assert (test["subject"], test["score"], marines.view["due"]) == ("Ork squad 2", "7 or less on 2D6", [])
        assert [each["text"] for each in test["choices"]] == ["Passed", "Failed"]
        assert (await marines.tap("report", due=test["id"], choice="1"))["type"] == "refused"

        await orks.do("report", due=test["id"], choice="1")
        assert (await orks.tap("report", due=test["id"], choice="0"))["type"] == "refused"
        await gm.updates()
        await gm.do("accept", request=gm.view["requests"][0]["id"])
        assert "Routing" in words(session, "Ork squad 2")

        await gm.do("undo")
        await gm.do("answer", due=test["id"], choice="0")
        assert due(session) == []
        assert gm.view["requests"][0]["remark"] == "That is no longer due."


@in_a_loop
async def test_the_remote_works_the_calculator(app, session):
    go_to(session, 1, "orks", "Shooting")
    set_status(session, "Marine squad 1", "hidden", on=False)
    async with room(app, session) as here:
        gm = await here.seat("gm")
        query = {
            "procedure": "Shooting",
            "unit": gm.unit("Ork squad 2")["id"],
            "target": gm.unit("Marine squad 1")["id"],
        }
        grid = (await gm.ask("ask", query=query))["grid"]
        query["settings"] = grid["rows"][-1]["cells"][1]["settings"]

        numbers = await gm.ask("ask", query=query)
        # BS 3 needs 4+, and soft cover makes that 5+. S 4 against T 3 needs 3+.
        assert [each["text"] for each in numbers["strips"][0]["scores"]][:2] == ["5+", "3+"]
        [to_hit] = (each for each in numbers["strips"][0]["controls"] if each["label"] == "Overrule to hit")
        overruled = await gm.ask("ask", query=query | {"settings": query["settings"] | {to_hit["key"]: 2}})
        assert (to_hit["value"], overruled["strips"][0]["scores"][0]["text"]) == (5, "2+")
        done = await gm.do("enter", query=query, counts={numbers["tallies"][0]["id"]: 1})
        assert done["text"].startswith("Ork squad 2 fired at Marine squad 1: 1 Marine slain")
        await gm.do("undo")
        assert standing(session, "Marine squad 1") == 4
        assert len((await gm.do("roll", query=query))["dice"][0]["tosses"]) >= 4


@in_a_loop
async def test_the_calculator_opens_on_shooting_in_a_move_and_no_unit_is_its_own_target(app):
    session = app.battles.get(app.battles.start(PATROL))
    async with room(app, session) as here:
        gm, player = await here.seat("gm", "imperials")
        assert gm.view["likely"]["procedure"] == player.view["likely"]["procedure"] == "Shooting"

        squad = gm.unit("Veteran squad")["id"]
        refusal = await gm.tap("roll", query={"procedure": "Template", "unit": squad, "target": squad})
        assert refusal["text"] == "Choose another unit as the target."


@in_a_loop
async def test_the_remote_undoes_only_play(app, session):
    async with room(app, session) as here:
        gm = await here.seat("gm")

        assert gm.view["remote"]["undo"] == ""
        assert (await gm.tap("undo"))["type"] == "refused"
        assert app.battles.get(session.id)


@in_a_loop
async def test_a_tap_acts_once_and_in_its_own_phase_even_across_a_restart(app, session, monkeypatch):
    monkeypatch.setattr("gm_assistant.phones.server.USUAL_PORT", 0)
    async with room(app, session, port=None) as here:
        gm, orks = await here.seat("gm", "orks")
        links, port = {seat: here.server.link(seat) for seat in ("gm", "orks")}, here.server.port
        advance, note = {"id": "1", "seen": gm.view["step"]}, {"id": "1", "seen": orks.view["step"], "text": "Dig"}
        await orks.do("note", **note)
        await gm.do("whisper", side="orks", text="Engines")
        await gm.do(
            "reveal",
            side="orks",
            passage=next(each for each in gm.view["brief"][::-1] if len(each["reveal_to"]) == 2)["id"],
        )
        assert await gm.do("next", **advance) == await gm.do("next", **advance)
        await orks.updates()
        before = orks.view

    with closing(App(GAMES, app.home)) as again:
        async with room(again, session := again.battles.get(session.id), port=None) as here:
            gm, orks = [await Handset.at(here.client, link) for link in links.values()]
            assert (here.server.port, orks.view) == (port, before)
            await gm.do("next", **advance)
            await orks.do("note", **note)
            assert (await gm.tap("next", seen=advance["seen"]))["text"] == STALE
            assert (await orks.tap("note", seen=note["seen"], text="Late"))["text"] == STALE
            assert (now(session), fates(orks)) == ("Turn 1 · Orks · Shooting", ["waiting"])

            # The battle is as it was, but a tap from before the undo is still stale.
            await gm.do("undo")
            assert (await gm.tap("next", seen=advance["seen"]))["text"] == STALE


@in_a_loop
async def test_a_seat_can_do_only_its_own_part(app, session):
    async with room(app, session) as here:
        gm, orks, spectator = await here.seat("gm", "orks", "*")
        thrugg, cantor = (gm.unit(name)["id"] for name in ("Thrugg", "Cantor"))
        query = {"procedure": "Shooting", "unit": thrugg, "target": cantor}
        remote = {"next": {}, "undo": {}, "accept": {"request": "1"}, "roll": {"query": query}}
        for sort, fields in (remote | {"whisper": {"side": "marines", "text": "Boo"}}).items():
            assert {(await each.tap(sort, **fields))["text"] for each in (orks, spectator)} == {NOT_FOR_THIS_SEAT}
        refused = [
            await spectator.tap("note", text="Boo"),
            await spectator.ask("ask", query=query),
            await orks.tap("casualties", unit=cantor),
            await orks.tap("casualties", unit=thrugg, wounds=3),
            await orks.tap("move", unit=thrugg, x=-1, y=1e300),
            await orks.tap("note", text=" "),
            await orks.tap("note", text="x" * 1001),
            await orks.tap("launch"),
        ]
        assert {each["type"] for each in refused} == {"refused"}
        assert (session.state.happened, here.switchboard.register.requests) == (0, ())

        sent = [(await orks.tap("note", text="Again"))["type"] for _ in range(MOST_WAITING + 1)]
        assert sent == ["done"] * MOST_WAITING + ["refused"]
