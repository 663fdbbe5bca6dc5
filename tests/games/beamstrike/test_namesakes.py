"""Weapons that are on both the foot chart and the vehicle chart, as the importers read them."""

import pytest

from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.readers.adapting import adapted
from gm_assistant.exchange.writers.roster import roster_text
from gm_assistant.forces.roster import Roster
from tests.exchange.samples import checked
from tests.support import model, unit


def guns(contents):
    return [item.entry for item in contents.rosters[0].units[0].models[0].items("weapon")]


def test_a_tanks_heavy_machine_gun_needs_4_at_close_range(game):
    read = checked([game], "1 Light tank with tracks, 75mm CPP and heavy machine gun")

    assert guns(read)[1].number("close") == 4
    assert "is read as “Vehicle heavy machine gun”" in " ".join(read.notes)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1 Light tank with gyrobolt cannon", "Vehicle gyrobolt cannon"),
        ("1 Light tank with autocannon", "Vehicle autocannon"),
        ("1 Light tank with laser cannon", "Vehicle laser cannon"),
        ("1 Light tank with auto-grenade launcher", "Vehicle auto-grenade launcher"),
        ("1 Regular LA with ATGW", "Portable anti-tank guided weapon"),
        ("Unit,Count,Profile,Gear,Game\nTank,1,Light tank,HMG,Beamstrike", "Vehicle heavy machine gun"),
        ("1 Light tank with ATGW", "Anti-tank guided weapon"),
        ("1 Regular LA with HMG", "Heavy machine gun"),
        ("1 APC with HMG", "Heavy machine gun"),
        ("1 Standing turret with HMG", "Heavy machine gun"),
        ("1 Light tank with 75mm CPP and laser cannon", "Laser cannon"),
        ("1 Light tank with vehicle HMG and HMG", "Heavy machine gun"),
        ("1 Egor light walker with gyrobolt cannon", "Gyrobolt cannon"),
    ],
)
def test_the_bearer_decides_which_is_meant(game, text, last):
    assert guns(checked([game], text))[-1].name == last


@pytest.fixture
def with_the_foot_gun(game):
    return Roster("Army", game.id, (unit(model(game, "Light tank", "Tracked", "Heavy machine gun")),))


def test_an_army_builders_roster_is_read_alike(game, with_the_foot_gun):
    read = adapted(FileContents(game.id, {"roster": with_the_foot_gun}), game)

    assert guns(read)[0].name == "Vehicle heavy machine gun"


def test_an_export_keeps_the_version_that_the_roster_has(game, with_the_foot_gun):
    assert guns(checked([game], roster_text(with_the_foot_gun, game)))[0].name == "Heavy machine gun"
