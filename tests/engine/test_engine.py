"""Battles played with no database and no window, by the actions that the engine lists."""

import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.battle import score
from gm_assistant.battle.events import Event, Linked, StatusSet, Wounded
from gm_assistant.battle.history import BattleHistory
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import CatchUp, Declare, Finish, Give, Jump, NextPhase, Resolve, take
from gm_assistant.engine.open_actions import acts, answers, open_actions, orders
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.games import GAMES
from gm_assistant.loading import folder_of
from gm_assistant.rules.book import BookInMemory
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.pack import read_pack
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import HIDDEN, IN_MELEE
from gm_assistant.scenarios.battle_setup import battle_of
from gm_assistant.scenarios.samples import read_sample

SAMPLES = FARM, PATROL, OUTPOST = "rogue-trader/farm", "beamstrike/patrol", "star-wars/outpost"


@cache
def opening(sample):
    system, name = sample.split("/")
    [info] = [each for each in GAMES if each.id == system]
    kind, folder, house = info.opened(), folder_of("rulesdata") / system.replace("-", "_"), HouseRules(system)
    game = kind(Rulebook(BookInMemory(read_pack(folder, kind.kinds, kind.vocabulary)), kind.kinds, house))
    documents = read_sample(folder / "scenarios" / f"{name}.toml").documents(sample, system, game.rules)
    forces = {side.id: documents[side.rosters[0]].units for side in documents[sample].sides}
    return Position.opening(game, battle_of(documents[sample], forces, house, game.manifest, game.tracker.starts_as))


def after(at, *actions, dice=None):
    for action in actions:
        at = at.after(take(action, at, dice or SeededDice(0))[1])
    return at


def chosen(at, chance):
    """By sort, or orders would crowd out the rest. Attacks are slow to list, so only one list is drawn up."""
    sorts, lists = {}, chance.sample([answers(at), acts(at), orders(at), [NextPhase()]], 4)
    for action in next(filter(None, map(list, lists))):
        sorts.setdefault(type(action), []).append(action)
    return chance.choice(chance.choice(list(sorts.values())))


def check_who_acts(action, events, before):
    if isinstance(action, (Resolve, Finish, Give)):
        unit = before.state.units[action.unit]
        # Beamstrike's dead shoot back in the phase in which they fall.
        has_just_fallen = any(injury.when == before.state.moment for injury in unit.injuries)
        assert unit.is_in_play or (has_just_fallen and before.game.id == "beamstrike")
        assert unit.is_on_table or has_just_fallen or isinstance(action, Give)
    if isinstance(action, Resolve):
        assert before.state.units[action.target].side != before.state.units[action.unit].side
    for event in events:
        assert not (isinstance(event, Wounded) and event.by == event.unit)
        assert not (isinstance(event, Linked) and event.other == event.unit)


@pytest.mark.parametrize("sample", SAMPLES)
@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_open_actions_replay_and_undo_to_the_same_states(sample, seed):
    chance, dice, at = random.Random(seed), SeededDice(seed), opening(sample)
    states, log = [at.state], []
    for _ in range(40):
        action = chosen(at, chance)
        _, events = take(action, at, dice)
        check_who_acts(action, events, at)
        at = at.after(events)
        states.append(at.state)
        log += events

    stored = msgspec.json.decode(msgspec.json.encode(log), type=list[Event])
    history = BattleHistory.opening(states[0].battle, states[0].rules).followed_by(stored)
    for earlier in reversed(states):
        history = history.rewound(earlier.happened)
        assert history.state == earlier


def play_out(sample):
    """Everyone answers what is owed, comes out of hiding and attacks whenever they can."""
    chance, dice, at = random.Random(1), SeededDice(1), opening(sample)
    at = after(at, Declare("", tuple(StatusSet(unit, HIDDEN, on=False) for unit in at.state.units)))
    while not at.is_over and at.state.moment.turn <= 12:
        tried = set()
        while action := next(answers(at), None) or _attack(at, tried, chance):
            at = after(at, action, dice=dice)
        at = after(at, NextPhase())
    return at


def _attack(at, tried, chance):
    if attacks := [each for each in acts(at) if isinstance(each, Resolve) and each.unit not in tried]:
        tried.add((attack := chance.choice(attacks)).unit)
        return attack
    return None


def test_a_battle_is_played_to_its_score_without_sqlite_or_qt():
    program = f"""
import sys
sys.modules["sqlite3"] = sys.modules["PySide6"] = None
from tests.engine.test_engine import play_out, score
at = play_out({FARM!r})
print(at.is_over, max(score.totals(at.state).values()) > 0)
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], capture_output=True, text=True)

    assert ran.stdout.split() == ["True", "True"], ran.stderr


@pytest.mark.parametrize("sample", [PATROL, OUTPOST])
def test_the_other_samples_are_played_to_an_end(sample):
    at = play_out(sample)

    # A reserve that has never come on keeps a battle from being over.
    assert len({unit.side for unit in at.state.units.values() if unit.is_on_table and at.state.is_fighting(unit)}) < 2
    assert score.totals(at.state).keys() == set(at.state.battle.sides)


def test_the_orks_can_shoot_only_at_marines_that_have_shown_themselves():
    at = after(opening(FARM), NextPhase())
    marines = next(unit.id for unit in at.state.units.values() if unit.side != at.state.moment.side)

    assert not [each for each in acts(at) if isinstance(each, Resolve)]
    at = after(at, Declare("", (StatusSet(marines, HIDDEN, on=False),)))
    assert {each.target for each in acts(at) if isinstance(each, Resolve)} == {marines}


def test_a_melee_is_offered_only_to_those_who_are_in_it():
    at = opening(FARM)
    orks, marines = (at.state.units_of(side)[0].id for side in at.state.battle.sides)
    charge = Declare("", (Linked(orks, IN_MELEE, marines),))
    at = after(at, charge, Jump(at.state.schedule.stage(at.state.moment.side, "hand-to-hand")))

    assert {(each.unit, each.target) for each in acts(at) if isinstance(each, Resolve)} == {
        (orks, marines),
        (marines, orks),
    }


def test_a_unit_that_is_wiped_out_is_offered_nothing():
    at = opening(FARM)
    orks = at.state.units_of(at.state.moment.side)[0].id

    assert Finish(orks) in open_actions(at)
    at = after(at, CatchUp(at.state.moment, {orks: 0}))
    assert orks not in [getattr(each, "unit", "") for each in open_actions(at)]


def test_no_unit_attacks_itself():
    at = opening(FARM)
    orks = next(iter(at.state.units))

    with pytest.raises(UserError, match="cannot attack itself"):
        take(Resolve("Hand-to-hand", orks, orks), at, SeededDice(0))
