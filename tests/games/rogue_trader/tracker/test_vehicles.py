import pytest

from gm_assistant.battle.events import Gauged, ModelStatusSet
from gm_assistant.engine.actions import EndTurn, Jump, NextPhase, SkipToOwed, Wound
from gm_assistant.games.rogue_trader.statuses import SMOULDERING
from tests.battles import as_status, battle, coming, due, go_to, lose, now, order, owed, reply, roll, set_status, words
from tests.support import apply, calculate, model, unit, unit_named


@pytest.fixture
def field(app, game):
    def with_machine(profile, *others, **edits):
        own = [unit(model(game, profile, **edits), *others, name="Machine"), unit(model(game, "Human"), name="Riders")]
        return battle(app, own, [unit(model(game, "Human"), name="Enemy")])

    return with_machine


def gauge(session, name, value):
    machine = unit_named(session, "Machine")
    session.record("gauge", Gauged(machine.id, machine.unit.models[0].id, as_status(name), value))


def test_a_turns_damage_brings_one_roll_and_control_is_lost_for_one_turn(field):
    session = field("Vincent Black Shadow", D=20)
    gauge(session, "Speed", 14)
    go_to(session, 1, "B", "Shooting")
    lose(session, "Machine", 4)
    session.do(EndTurn())
    assert (now(session), owed(session).score) == ("Turn 1 · B · Rallying", "3+ on D6")

    roll(session, 3)
    assert owed(session).score == "D10+3"
    roll(session, 1)
    session.do(NextPhase())
    assert due(session) == ["Out of control: Machine"]

    roll(session, 3, 8, 5)
    # The book's example: 14 + 3 - 8.
    assert words(session, "Machine") == ["Out of control", "Ran wild", "4 wounds", "Speed 9″"]

    go_to(session, 3, "A", "Movement")
    assert (due(session), words(session, "Machine")) == ([], ["4 wounds", "Speed 9″"])


def test_special_damage_rolled_early_in_the_calculator_is_not_asked_for_again(field):
    session = field("Vincent Black Shadow", D=20)
    lose(session, "Machine", 2)

    apply(session, "Special damage", *[unit_named(session, "Machine")] * 2, faces=(4,))

    assert coming(session) == []


@pytest.mark.parametrize(
    ("profile", "first"),
    [
        ("Vincent Black Shadow", "Turn 2 · A · Movement"),
        ("Dreadnought", "Turn 1 · B · Movement"),
        ("Walker robot (small)", "Turn 1 · A · Rallying"),
    ],
)
def test_each_sort_of_machine_smoulders_at_its_own_time(field, profile, first):
    session = field(profile)
    machine = unit_named(session, "Machine")
    session.record("damage", ModelStatusSet(machine.id, (machine.unit.models[0].id,), SMOULDERING))
    [smell] = [each for each in session.agenda.coming if each.title == "Smell of burning"]
    session.do(Jump(smell.when))

    roll(session, 6, title="Smell")

    assert (now(session), words(session, "Machine")) == (first, ["Wiped out"])


def test_those_aboard_a_wreck_must_save(field, game):
    session = field("Vincent Black Shadow", model(game, "Human", post="Crew"))
    order(session, "Riders", "Machine", "Boards")
    assert words(session, "Riders") == ["Aboard Machine"]

    machine = unit_named(session, "Machine")
    session.do(Wound(machine.id, machine.unit.models[0].id))
    assert [each for each in due(session) if "Crew" in each] == ["Crew saves: Machine", "Crew saves: Riders"]

    reply(session, "Done", "Crew saves: Riders")
    assert words(session, "Riders") == []


def test_speed_and_height_reach_the_reminders_and_the_calculator(field):
    session = field("Vincent Black Shadow", air_speed=40)
    gauge(session, "Speed", 41)
    gauge(session, "Height", 20)

    machine = unit_named(session, "Machine")
    crash = calculate(session.game, "Crash", machine, unit_named(session, "Enemy"), session.state)
    assert (due(session), words(session, "Machine")) == (["Overspeed: Machine"], ["Speed 41″", "Height +20"])
    assert str(crash.strips[0].numbers[0]) == "3D4"


@pytest.mark.parametrize(("intelligence", "turn"), [(8, 2), (7, 3), (6, 3), (5, 4)])
def test_slower_robots_need_their_orders_further_ahead(field, intelligence, turn):
    session = field("Walker robot (small)", Int=intelligence)

    session.do(EndTurn())

    assert (now(session), owed(session).reason[-7:]) == ("Turn 1 · A · Rallying", f"turn {turn}.")


@pytest.mark.parametrize(("faces", "turn"), [((5,), 2), ((2, 4, 6), 4), ((1,), 3)])
def test_a_pod_lands_on_a_five_or_its_troops_walk_on_after_a_one(field, faces, turn):
    session = field("Landing pod (small)")
    set_status(session, "Machine", "Off table")

    for face in faces:
        session.do(SkipToOwed())
        roll(session, face)
    if faces == (1,):
        session.do(SkipToOwed())
        reply(session, "Done")

    assert (now(session), words(session, "Machine")) == (f"Turn {turn} · A · Movement", [])


def test_a_runaway_that_has_moved_has_run_wild(field):
    session = field("Vincent Black Shadow")
    set_status(session, "Machine", "Out of control")
    go_to(session, 2, "A", "Movement")
    assert due(session) == ["Out of control: Machine"]

    order(session, "Machine", "Moved")
    assert (due(session), "Ran wild" in words(session, "Machine")) == ([], True)
