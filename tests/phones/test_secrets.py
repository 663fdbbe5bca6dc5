"""Marked secrets are planted everywhere, and every byte that the other seats receive is searched for them."""

import msgspec
import pytest
from msgspec.structs import replace

from gm_assistant.app.exporting import contents_of
from gm_assistant.app.game_registry import house_rules_id
from gm_assistant.battle.events import Noted, Rolled
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.engine.actions import EndTurn, Wound
from gm_assistant.engine.moves import MoveToken
from gm_assistant.forces.building import model_from
from gm_assistant.forces.roster import Item, Roster, Unit, new_id
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.status import HIDDEN
from gm_assistant.scenarios.scenario import Posting, Scenario, Side
from tests.maps import piece, table
from tests.phones.seats import in_a_loop, room
from tests.support import SYSTEM

pytestmark = pytest.mark.parametrize("system", [SYSTEM, "beamstrike", "star-wars"])
OURS, THEIRS, THE_GMS = "zzours", "zztheirs", "zzgm"
"""The marks on the secrets of side A, of side B, and of the GM."""
HIDING_PLACE, OVERRIDE = (61.7, 43.9), 791937


def planted(app, system):
    """Side B has two squads that are alike only to look at, one that is hidden, and one that A is told of."""
    game = app.registry.game(system)
    ours, theirs = (model_from(member, game.rules) for member in game.manifest.stand_ins)
    gun = theirs.gear[0].entry
    relic = replace(gun, name=f"{THEIRS} relic", id="", aliases=(), summary=f"{THEIRS} power")
    trap = Entry("rule", f"{THE_GMS} trap", summary=f"{THE_GMS} spring")
    tough = {key: 9 for key in ("T", "WS", "AS", "CS") if key in theirs.figures}

    def squad(key, mark, model, **changes):
        leader = replace(model, id=f"{key} leader", count=1, name=f"{mark} boss {key}", leader=True, **changes)
        return Unit(key, f"{mark} {key}", (leader, replace(model, id=f"{key} rest", count=4, **changes)), notes=mark)

    def secrets(mark, audience):
        return Paragraph(mark, f"{mark} plan", audience), Paragraph(mark, f"{mark} rule", audience, is_rule=True)

    elite = squad("elite", THEIRS, theirs, edits=tough, gear=(Item(relic),))
    enemies = squad("plain", THEIRS, theirs), elite, squad("lurkers", THEIRS, theirs), squad("told", "known", theirs)
    rosters = {
        "a": Roster(OURS, system, (squad("squad", OURS, ours), squad("ghosts", THE_GMS, ours)), notes=OURS),
        "b": Roster(THEIRS, system, (*enemies[:3], replace(enemies[3], notes=THEIRS)), notes=THEIRS),
    }
    postings = {"lurkers": Posting(statuses=(HIDDEN.id,)), "told": Posting(audience=("A", "B"))}
    readers = {OURS: ("A",), THEIRS: ("B",), THE_GMS: ()}
    phase = game.manifest.phases[0].id
    figure = next(key for key, value in gun.figures.items() if isinstance(value, int))
    scenario = Scenario(
        "Test",
        system,
        (
            Side("A", "A", "#aa0000", ("a",), deployment=OURS, postings={"ghosts": Posting((), (HIDDEN.id,))}),
            Side("B", "B", "#0000aa", ("b",), deployment=THEIRS, postings=postings),
        ),
        tuple(each for mark, audience in readers.items() for each in secrets(mark, audience)),
        tuple(Objective("B", mark, 1, audience) for mark, audience in readers.items()),
        (
            Timer(THE_GMS, "A", phase, "1", THE_GMS, from_the_start=True),
            Timer("Dawn", "A", phase, "1", THE_GMS, is_open=True, from_the_start=True),
        ),
        battlefield=table(*(piece("wood", 9, 9, 4, 4, label=mark, audience=who) for mark, who in readers.items())),
        overrides={trap.ref: {"bait": OVERRIDE}, (spare := game.rules.entries("weapon")[-1]).ref: {figure: OVERRIDE}},
    )
    house = HouseRules(system, entries=(relic, trap))
    app.transactions.save("set up", {**rosters, (key := new_id()): scenario, house_rules_id(system): house})
    return app.battles.get(app.battles.start(key)), [gun, spare, relic, trap]


def id_of(session, key):
    return next(each.id for each in session.state.units.values() if each.name.endswith(f" {key}"))


async def pry(handset, session, entries):
    """It asks all that it can, even of things whose ids it has not been given."""
    ours = id_of(session, "squad")
    for key in ("elite", "lurkers", "ghosts"):
        for procedure in session.game.attacks():
            await handset.ask("ask", query={"procedure": procedure.name, "unit": ours, "target": id_of(session, key)})
        await handset.ask("measure", unit=id_of(session, key), x=1, y=1)
    await handset.ask("ask", query={"procedure": "Shooting", "unit": id_of(session, "elite"), "target": ours})
    await handset.ask("ask", query={"procedure": "Shooting", "unit": ours, "target": id_of(session, "told")})
    for text in ("zz", "trap", "relic"):
        await handset.ask("search", text=text)
    for entry in entries:
        await handset.ask("read", entry=entry.ref)


@in_a_loop
async def test_no_seat_receives_another_s_secrets(app, system):
    session, entries = planted(app, system)
    ours, elite, lurkers = (id_of(session, key) for key in ("squad", "elite", "lurkers"))
    async with room(app, session) as here:
        gm, a, b, spectator = everyone = await here.seat("gm", "A", "B", "*")

        async def settle():
            for each in everyone:
                await each.updates()

        await b.do("note", text=THEIRS)
        await b.do("move", unit=lurkers, x=HIDING_PLACE[0], y=HIDING_PLACE[1])
        await b.do("casualties", unit=lurkers)
        await a.do("note", text=OURS)
        await gm.do("whisper", side="B", text=THEIRS)
        await gm.do("refuse", request=gm.view["requests"][-1]["id"], reason=OURS)
        await gm.do("reveal", side="A", passage=next(each for each in gm.view["brief"] if OURS in str(each))["id"])
        while gm.view["requests"]:
            await gm.do("accept", request=gm.view["requests"][0]["id"])
        session.record("secrets", Noted(THE_GMS), Rolled(THE_GMS, (1,), secret=True))
        # A weapon that is fired in the open is no secret, so the relic is not.
        for firer, target in ((ours, elite), (id_of(session, "plain"), ours), (ours, lurkers)):
            await gm.updates()
            await gm.do("roll", query={"procedure": "Shooting", "unit": firer, "target": target})
            # Whatever the dice did, the rest of the test needs the units.
            await settle()
            await gm.do("undo")
        for key in (ours, elite) * 3:
            session.do(Wound(key))
        for _ in range(4):
            session.do(EndTurn())
            await settle()
        for each in (a, spectator):
            await pry(each, session, entries)
        tokens = here.switchboard.links.tokens

    marks = {OURS, THEIRS, THE_GMS, "known", lurkers, str(HIDING_PLACE[0]), str(OVERRIDE), *tokens.values()}

    def found(handset):
        return {mark for mark in marks if mark.lower() in "".join(handset.frames).lower()}

    assert found(spectator) == set()
    assert found(a) == {OURS, "known"}
    assert found(b) == {THEIRS, "known", lurkers, str(HIDING_PLACE[0])}
    assert found(gm) >= {OURS, THEIRS, THE_GMS}
    shared = msgspec.json.encode(
        [contents_of(session.scenario, app.transactions, app.registry), session.report()], enc_hook=str
    )
    assert [token for token in tokens.values() if token.encode() in shared] == []


@in_a_loop
async def test_what_is_done_in_secret_sends_the_others_nothing(app, system):
    session, _ = planted(app, system)
    lurkers = id_of(session, "lurkers")
    session.do(MoveToken(lurkers, (60, 40)))
    async with room(app, session) as here:
        gm, b, *others = await here.seat("gm", "B", "A", "*")

        await b.do("move", unit=lurkers, x=HIDING_PLACE[0], y=HIDING_PLACE[1])
        await gm.updates()
        await gm.do("accept", request=gm.view["requests"][0]["id"])
        await gm.do("casualties", unit=lurkers)
        await gm.do("whisper", side="B", text="Well done")
        session.log_roll(Rolled("In secret", (1,), secret=True))
        await gm.updates()
        await gm.do("undo")

        await b.updates()
        assert [(each["x"], each["y"]) for each in b.view["tokens"]] == [HIDING_PLACE]
        assert [await each.updates() for each in others] == [[], []]


@in_a_loop
async def test_enemies_that_look_alike_get_the_same_answer(app, system):
    session, _ = planted(app, system)
    async with room(app, session) as here:
        gm, a = await here.seat("gm", "A")

        async def answers(handset, key):
            pair = {"unit": id_of(session, "squad"), "target": id_of(session, key)}
            return [await handset.ask("ask", query=pair | {"procedure": each}) for each in a.view["procedures"]]

        def scores(answers):
            return [[strip["scores"] for strip in each["strips"]] for each in answers]

        plain, told, real = await answers(a, "plain"), await answers(a, "told"), await answers(gm, "told")
        assert plain == await answers(a, "elite")
        assert await answers(gm, "plain") != await answers(gm, "elite")
        assert plain[0]["grid"] == real[0]["grid"]
        assert {score["name"] for strip in plain[0]["strips"] for score in strip["scores"]} == {"To hit"}
        assert scores(told) == scores(real)
        assert "Overrule" not in str(told)
        nobody = await a.ask("ask", query={"procedure": "Shooting", "unit": id_of(session, "squad"), "target": "none"})
        assert (await answers(a, "lurkers"))[0] == nobody


def test_words_for_the_gm_lose_the_enemy_s_names(app, system):
    session, _ = planted(app, system)
    known = Knowledge("A", session.position, session.scenario)

    assert known.veiled(f"{OURS} squad fears {THEIRS} boss elite.") == f"{OURS} squad fears the enemy."
