"""What release 0.1.0 stored and shared opens whole. That release wrote the fixtures, and the values expected here."""

import json
import lzma
import random
from contextlib import closing, suppress

import pytest
from msgspec.structs import astuple, replace

from gm_assistant.app.app import App
from gm_assistant.battle.setup import Battle
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.rules.status import Status
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.contents import examine
from tests.cli.test_gma import data
from tests.random_play import act_at_random, everything
from tests.store.files import NAME
from tests.store.make_fixture import FIXTURES

RELEASE = FIXTURES / "0.1.0"
SHOWN = json.loads((RELEASE / "battles.json").read_text(encoding="utf-8"))
"""What `gma battle show --json` printed for each battle."""
NEW_REMINDERS = ["Turn 3 · Blue · Movement: Warp Entity: Horror"]
"""For rules that the release left as prose."""
IN_PLAY = {"rogue-trader": "Three ways", "beamstrike": "Bridgehead", "star-wars": "Endor"}
OWN_ENTRIES = {
    "rogue-trader": ["Evil eye", "Sun gun", "Lucky charm"],
    "beamstrike": ["Field surgeon", "Dead eye", "Smart sight"],
    "star-wars": ["Bowcaster mk II"],
}


def unpacked(name, folder):
    (folder / name).write_bytes(lzma.decompress((RELEASE / f"{name}.xz").read_bytes()))
    return folder / name


@pytest.fixture
def old(home):
    unpacked(NAME, home)
    with closing(App(GAMES, home)) as app:
        yield app


def assert_shown_as_before(name):
    shown = data("battle", "show", "--name", name)
    units = [{key: unit[key] for key in was} for unit, was in zip(shown["units"], SHOWN[name]["units"], strict=True)]
    shown["coming"] = [line for line in shown["coming"] if line not in NEW_REMINDERS]
    assert {key: shown[key] for key in SHOWN[name]} | {"units": units} == SHOWN[name]


def test_the_library_opens_whole_and_every_battle_stands_as_it_did(old, home):
    contents = examine(home / NAME)
    assert (contents.fault, [each.name for each in contents.binned]) == ("", ["Spare", "Abandoned"])
    assert {each.system for each in old.transactions.listing(Campaign)} == set(IN_PLAY)
    for campaign in old.transactions.every(Campaign).values():
        for game in campaign.chapters:
            assert {each.force for each in game.scores} == {each.id for each in campaign.contingents}
            assert game.result.startswith(f"{campaign.force(game.winner).name} won" if game.winner else "A draw")
    for system, own in OWN_ENTRIES.items():
        assert [each.name for each in old.registry.house_rules(system).entries] == own
    assert old.registry.game("rogue-trader").rules.find("Lasgun", ["weapon"]).figures["strength"] == 5

    old.bin.restore(old.bin.named("Abandoned").id)

    for name in SHOWN:
        assert_shown_as_before(name)


def test_its_battles_leave_off_the_optional_rules_that_have_come_since(old):
    for name in IN_PLAY.values():
        state = old.battles.named(name).state
        unasked = [option.id for option in state.rules.manifest.options if not option.on]

        assert [option for option in unasked if option not in state.battle.off] == []


def test_every_status_in_its_battles_is_the_games_but_for_the_gms_own_words(old):
    for system, name in IN_PLAY.items():
        session = old.battles.named(name)
        fields = (field for event in old.library.events(session.id) for field in astuple(event))
        statuses = {each for each in fields if isinstance(each, Status)}
        known = {each.id for each in session.game.rules.entries("status")}
        own = {"Drunk on fungus ale", "Lost in the fog", "Carries the flag"}
        curses = {"Cursed by the Warboss"} if system == "rogue-trader" else set()
        assert {each.id for each in statuses} - known == own | curses
        assert all(session.game.rules.get(each.value) for each in statuses if ":" in str(each.value))


def test_its_battles_can_be_played_on_undone_to_the_start_and_redone(old):
    transactions, chance = old.transactions, random.Random(1)
    tables = [old.battles.named(name) for name in IN_PLAY.values()]
    transactions.redo()
    transactions.redo()
    assert transactions.listing(Roster)[0].name == "Undone"
    for session in tables:
        before = session.state.happened
        for _ in range(12):
            with suppress(UserError):
                act_at_random(old, session, chance, ["next", "answer", "order", "calculate"] * 4)
        assert session.state.happened > before + 5
    played = list(map(everything, tables))

    while transactions.next_label():
        transactions.undo()
    assert (transactions.listing(Battle), transactions.listing(Campaign), old.bin.listing()) == ([], [], [])
    while transactions.next_label(redo=True):
        transactions.redo()

    assert list(map(everything, tables)) == played


def in_outline(unit):
    """All but the ids, which are new after an import."""
    return unit.name, [replace(each, id="") for each in unit.models]


def without_ids(roster):
    return list(map(in_outline, roster.units))


@pytest.mark.parametrize("system", IN_PLAY)
def test_its_share_files_are_imported_as_they_were_in_its_library(app, tmp_path, system):
    with closing(App([], unpacked(NAME, tmp_path).parent)) as sender:
        transactions = sender.transactions
        fought = transactions.need(Battle, transactions.id_named(Battle, IN_PLAY[system]))
        house = sender.registry.house_rules(system)
        sent = [without_ids(transactions.need(Roster, each.id)) for each in transactions.listing(Roster)]
        [campaign] = [
            transactions.need(Campaign, each.id) for each in transactions.listing(Campaign) if each.system == system
        ]

    for kind in ("house-rules", "roster", "scenario", "campaign"):
        file, before = unpacked(f"{system}.{kind}.json", tmp_path), app.transactions.listing(Roster)
        data("import", file)
        rosters = [
            app.transactions.need(Roster, each.id) for each in app.transactions.listing(Roster) if each not in before
        ]
        assert len(rosters) == len(json.loads(file.read_bytes()).get("rosters", ()))
        assert all(without_ids(each) in sent for each in rosters)

    assert app.registry.house_rules(system) == house
    arrived = app.transactions.need(Campaign, app.transactions.id_named(Campaign, campaign.name))
    assert (arrived.day, [each.story for each in arrived.contingents]) == (
        campaign.day,
        [each.story for each in campaign.contingents],
    )
    session = app.battles.get(app.battles.start(app.transactions.id_named(Scenario, IN_PLAY[system])))
    assert [list(map(in_outline, army.units)) for army in session.state.battle.armies] == [
        list(map(in_outline, army.units)) for army in fought.armies
    ]
