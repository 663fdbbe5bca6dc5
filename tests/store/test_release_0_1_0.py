"""What release 0.1.0 stored and shared opens whole. That release wrote the fixtures, and the values expected here."""

import json
import lzma
import random
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from gm_assistant.desk.desk import Desk
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.play.battle import Battle
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.contents import examine
from gm_assistant.systems import GAMES
from tests.cli.test_gma import data
from tests.random_play import act_at_random, everything
from tests.store.files import NAME
from tests.store.make_fixture import FIXTURES

RELEASE = FIXTURES / "0.1.0"
SHOWN = json.loads((RELEASE / "battles.json").read_text(encoding="utf-8"))
"""What `gma battle show --json` printed for each battle."""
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
    with closing(Desk(GAMES, home)) as desk:
        yield desk


def assert_shown_as_before(name):
    shown = data("battle", "show", "--name", name)
    units = [{key: unit[key] for key in was} for unit, was in zip(shown["units"], SHOWN[name]["units"], strict=True)]
    assert {key: shown[key] for key in SHOWN[name]} | {"units": units} == SHOWN[name]


def test_the_library_opens_whole_and_every_battle_stands_as_it_did(old, home):
    contents = examine(home / NAME)
    assert (contents.fault, [each.name for each in contents.binned]) == ("", ["Spare", "Abandoned"])
    assert {each.system for each in old.ledger.listing(Campaign)} == set(IN_PLAY)
    for system, own in OWN_ENTRIES.items():
        assert [each.name for each in old.shelf.house_rules(system).entries] == own
    assert old.shelf.game("rogue-trader").rules.find("Lasgun", ["weapon"]).figures["strength"] == 5

    old.bin.restore(old.bin.named("Abandoned").id)

    for name in SHOWN:
        assert_shown_as_before(name)


def test_its_battles_can_be_played_on_undone_to_the_start_and_redone(old):
    ledger, chance = old.ledger, random.Random(1)
    tables = [old.battles.named(name) for name in IN_PLAY.values()]
    ledger.redo()
    ledger.redo()
    assert ledger.listing(Roster)[0].name == "Undone"
    for table in tables:
        before = table.state.happened
        for _ in range(12):
            with suppress(UserError):
                act_at_random(old, table, chance, ["next", "answer", "order", "calculate"] * 4)
        assert table.state.happened > before + 5
    played = list(map(everything, tables))

    while ledger.next_label():
        ledger.undo()
    assert (ledger.listing(Battle), ledger.listing(Campaign), old.bin.listing()) == ([], [], [])
    while ledger.next_label(redo=True):
        ledger.redo()

    assert list(map(everything, tables)) == played


def in_outline(unit):
    """All but the ids, which are new after an import."""
    return unit.name, [replace(each, id="") for each in unit.models]


def without_ids(roster):
    return list(map(in_outline, roster.units))


@pytest.mark.parametrize("system", IN_PLAY)
def test_its_share_files_are_imported_as_they_were_in_its_library(desk, tmp_path, system):
    with closing(Desk([], unpacked(NAME, tmp_path).parent)) as sender:
        ledger = sender.ledger
        fought = ledger.need(Battle, ledger.id_named(Battle, IN_PLAY[system]))
        house = sender.shelf.house_rules(system)
        sent = [without_ids(ledger.need(Roster, each.id)) for each in ledger.listing(Roster)]
        [campaign] = [ledger.need(Campaign, each.id) for each in ledger.listing(Campaign) if each.system == system]

    for kind in ("house-rules", "roster", "scenario", "campaign"):
        file, before = unpacked(f"{system}.{kind}.json", tmp_path), desk.ledger.listing(Roster)
        data("import", file)
        rosters = [desk.ledger.need(Roster, each.id) for each in desk.ledger.listing(Roster) if each not in before]
        assert len(rosters) == len(json.loads(file.read_bytes()).get("rosters", ()))
        assert all(without_ids(each) in sent for each in rosters)

    assert desk.shelf.house_rules(system) == house
    arrived = desk.ledger.need(Campaign, desk.ledger.id_named(Campaign, campaign.name))
    assert (arrived.day, [each.story for each in arrived.contingents]) == (
        campaign.day,
        [each.story for each in campaign.contingents],
    )
    table = desk.battles.get(desk.battles.start(desk.ledger.id_named(Scenario, IN_PLAY[system])))
    assert [list(map(in_outline, army.units)) for army in table.state.battle.armies] == [
        list(map(in_outline, army.units)) for army in fought.armies
    ]
