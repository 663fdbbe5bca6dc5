"""How format 1's JSON is converted. The old values here are as release 0.1.0 wrote them."""

import json
from contextlib import closing

import msgspec
import pytest

from gm_assistant.app.app import App
from gm_assistant.app.importing import read_contents
from gm_assistant.battle.events import Event
from gm_assistant.forces.roster import Model
from gm_assistant.games import GAMES
from gm_assistant.rules.entry import Effect
from gm_assistant.rules.status import Status
from gm_assistant.upgrade import gains
from gm_assistant.upgrade.escapes import unescaped
from gm_assistant.upgrade.format_1 import EVENT, Converter
from tests.store.files import run_sql
from tests.store.test_formats import install

RT, BS, SW = "rogue-trader", "beamstrike", "star-wars"
GEAR = [{"entry": {"kind": "weapon", "name": "Sun gun (mk 2)"}}]
UNIT = {"id": "u", "name": "Mob", "models": [{"id": "m", "profile": {"kind": "troop", "name": "Man"}, "gear": GEAR}]}
BATTLE = {"armies": [{"id": "b", "name": "Blue, lying down", "units": [UNIT]}]}
SHARPSHOOTER = {"kind": "skill", "name": "Sharpshooter", "tags": ["hero-only"], "figures": {"points": 99}}
D4_TO_HIT = (Effect("hit", dice="D4"),)


def event(system, tag, **fields):
    converter = Converter(system)
    converter.converted(BATTLE, "battle")
    return msgspec.convert(converter.converted({"type": tag, "unit": "u", **fields}, EVENT), Event)


@pytest.mark.parametrize(
    ("system", "label", "status"),
    [
        (RT, "Off table", Status("off-table")),
        (RT, "Knocked down", Status("knocked-down")),
        (RT, "Plasma gun recharging", Status("recharging", "weapon:Plasma gun")),
        (RT, "Sun gun recharging", Status("recharging", "weapon:Sun gun (mk 2)")),
        (RT, "Glued down", Status("Glued down")),
        (BS, "Hull down", Status("hull-down")),
        (BS, "Energy shield down", Status("shield-down", "shield:Energy shield")),
        (BS, "Held by Blue, lying down", Status("held-by", "b")),
        (SW, "Holding checkpoint 3", Status("holding-checkpoint", 3)),
        ("other", "Shot", Status("shot")),
    ],
)
def test_a_label_becomes_a_status(system, label, status):
    assert event(system, "status", status=label).status == status
    assert event(system, "marked", models=["m"], mark=label).status == status


@pytest.mark.parametrize(
    ("system", "label", "gauge"),
    [
        (RT, "Psi-points", Status("psi-points")),
        (RT, "Sun gun (mk 2)", Status("ammunition", "weapon:Sun gun (mk 2)")),
        (BS, "Heavy suspension", Status("heavy-suspension")),
        (BS, "Turret", Status("rounds-left", "weapon:Turret")),
    ],
)
def test_a_gauge_is_a_status_or_counts_a_weapons_shots(system, label, gauge):
    assert event(system, "gauged", model="m", gauge=label, value=1).gauge == gauge


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rout/u/a parting blow/2/b@2.0", "rout/u/a-parting-blow/2/b@2.0"),
        ("rout/u/while the GM was away/2/@2.0", "rout/u/catching-up/2/@2.0"),
        ("Plasma gun recharging/u@3.1", "recharging=weapon:Plasma gun/u@3.1"),
        ("Aura of protection/u/m@1.4", "aura-of-protection/u/m@1.4"),
        ("Evil eye/u/m@1.4", "Evil eye/u/m@1.4"),
        ("Off table/u/@1.0", "Off table/u/@1.0"),
        ("Smell of burning/u/m@1.0", "Smell of burning/u/m@1.0"),
        ("timer/Gun recharging/1@2.0", "timer/Gun recharging/1@2.0"),
    ],
)
def test_an_answer_still_fits_its_reminder(old, new):
    assert event(RT, "answered", reminder=old, title="", reply="Done").reminder == new


def test_a_scenario_keeps_its_order_of_play_and_the_gms_own_words():
    old = {
        "turn": "Skirmish, by Initiative",
        "switches": {"Changeable weather": True},
        "timers": [{"title": "Hand-to-hand", "phase": "Hand-to-hand"}],
        "sides": [{"statuses": ["Subject to fear"], "postings": {"turn": {"statuses": ["Off table"]}}}],
        "edits": {"u": {"phase": "Two words"}},
    }

    assert Converter(RT).converted(old, "scenario") == {
        "turn": "skirmish-by-initiative",
        "switches": {"changeable-weather": True},
        "timers": [{"title": "Hand-to-hand", "phase": "hand-to-hand"}],
        "sides": [{"statuses": ["subject-to-fear"], "postings": {"turn": {"statuses": ["off-table"]}}}],
        "edits": {"u": {"phase": "Two words"}},
    }


def test_a_campaign_keeps_the_gms_rulings_on_an_aftermath():
    old = {"aftermath": {"rulings": {"winner": "Orks", "m/Power loss": "Power loss: mended"}}}

    rulings = Converter(RT).converted(old, "campaign")["aftermath"]["rulings"]

    assert rulings == {"winner": "Orks", "m/power-loss": "Power loss: mended"}


def test_a_copy_gains_what_the_book_did_and_keeps_what_the_gm_changed(monkeypatch):
    was = {"tags": ["slow"], "effects": [{"on": "T", "add": 1}], "modes": [{"name": "Low", "figures": {"S": 3}}]}
    now = {
        "id": "gun",
        "tags": ["slow", "hot"],
        "effects": [{"on": "T", "add": 1, "when": ["night"]}, {"allows": "flying"}],
        "modes": [{"name": "Low", "figures": {"S": 3}, "effects": [{"on": "hit", "add": 1}]}],
    }
    monkeypatch.setattr(gains, "gains_of", lambda _: gains.Gains(entries={"weapon:gun": (was, now)}))
    gun = {"kind": "weapon", "name": "Gun", "figures": {"points": 7}}
    ruled = {"tags": ["mine"], "effects": [{"on": "T", "add": 2}], "modes": [{"name": "Low", "figures": {"S": 9}}]}

    assert gains.with_gains(gun | was, RT) == gun | now
    assert gains.with_gains(gun | ruled, RT) == gun | {
        "id": "gun",
        "tags": ["mine", "hot"],
        "effects": [{"on": "T", "add": 2, "when": ["night"]}, {"allows": "flying"}],
        "modes": [{"name": "Low", "figures": {"S": 9}, "effects": [{"on": "hit", "add": 1}]}],
    }
    assert gains.with_gains(own := gun | was | {"name": "My gun"}, RT) == own


def test_a_stand_in_keeps_its_special_rules(home):
    install(1, home)
    old = json.dumps({"id": "a", "profile": {"kind": "troop", "name": "Man"}, "gear": [{"entry": SHARPSHOOTER}]})
    run_sql(home, f"insert into settings values ('stand-in A beamstrike', '{old}')")

    with closing(App(GAMES, home)) as app:
        [item] = msgspec.json.decode(app.library.setting("stand-in A beamstrike"), type=Model).gear

    assert (item.entry.effects, item.entry.figures) == (D4_TO_HIT, {"points": 99})


@pytest.mark.parametrize(("version", "effects"), [(1, D4_TO_HIT), (2, ())])
def test_a_spreadsheets_exact_details_are_converted_by_their_version(app, tmp_path, version, effects):
    details = json.dumps({"version": version, "gear": [{"entry": SHARPSHOOTER}]}).replace('"', '""')
    (path := tmp_path / "army.csv").write_text(
        f'Game,Unit,Count,Profile,Gear,Exact details\nBeamstrike,Hero,1,Hero PA,Sharpshooter,"{details}"\n'
    )

    [roster] = read_contents(path, app.registry, None).documents.values()

    [item] = roster.units[0].models[0].gear
    assert (item.entry.effects, item.entry.figures) == (effects, {"points": 99})


@pytest.mark.parametrize("damaged", [{"units": 3}, {"units": [{"models": [{"profile": {"name": 1}}]}]}])
def test_what_is_damaged_is_left_for_its_reader_to_report(damaged):
    assert Converter(RT).converted(damaged, "roster") == damaged


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"**Day 1: Smith \& Sons \[2\].** Won", "**Day 1: Smith & Sons [2].** Won"),
        (r"- Lost: Unit \#3, a\_b and C:\\x.", r"- Lost: Unit #3, a_b and C:\x."),
        (r"\-1 to hit, for 2\*D6 turns\*", "-1 to hit, for 2*D6 turns*"),
        (r"1\. Land", "1. Land"),
        (r"A \*starred\* word \& more", r"A \*starred\* word & more"),
        (r"\# Not a heading", r"\# Not a heading"),
        (r"`a\_b`, c\_d and C:\temp", r"`a\_b`, c_d and C:\temp"),
    ],
)
def test_a_brief_loses_its_escapes_unless_it_would_then_print_otherwise(old, new):
    assert unescaped(old) == new
