import pytest

from gm_assistant.play.events import Gauged, Marked
from tests.battles import battle, coming, due, go_to, lose, now, order, owed, reply, roll, set_status, words
from tests.support import apply, calculate, model, unit, unit_named


@pytest.fixture
def field(desk, game):
    def with_machine(profile, *others, **edits):
        own = [unit(model(game, profile, **edits), *others, name="Machine"), unit(model(game, "Human"), name="Riders")]
        return battle(desk, own, [unit(model(game, "Human"), name="Enemy")])

    return with_machine


def gauge(table, name, value):
    machine = unit_named(table, "Machine")
    table.record("gauge", Gauged(machine.id, machine.unit.models[0].id, name, value))


def test_a_turns_damage_brings_one_roll_and_control_is_lost_for_one_turn(field):
    table = field("Vincent Black Shadow", D=20)
    gauge(table, "Speed", 14)
    go_to(table, 1, "B", "Shooting")
    lose(table, "Machine", 4)
    table.end_player_turn()
    assert (now(table), owed(table).score) == ("Turn 1 · B · Rallying", "3+ on D6")

    roll(table, 3)
    assert owed(table).score == "D10+3"
    roll(table, 1)
    table.next_phase()
    assert due(table) == ["Out of control: Machine"]

    roll(table, 3, 8, 5)
    assert words(table, "Machine") == ["Out of control", "4 wounds", "Speed 9″"]  # The book's example: 14 + 3 - 8.

    go_to(table, 3, "A", "Movement")
    assert (due(table), words(table, "Machine")) == ([], ["4 wounds", "Speed 9″"])


def test_special_damage_rolled_early_in_the_calculator_is_not_asked_for_again(field):
    table = field("Vincent Black Shadow", D=20)
    lose(table, "Machine", 2)

    apply(table, "Special damage", *[unit_named(table, "Machine")] * 2, faces=(4,))

    assert coming(table) == []


@pytest.mark.parametrize(
    ("profile", "first"),
    [
        ("Vincent Black Shadow", "Turn 2 · A · Movement"),
        ("Dreadnought", "Turn 1 · B · Movement"),
        ("Walker robot (small)", "Turn 1 · A · Rallying"),
    ],
)
def test_each_sort_of_machine_smoulders_at_its_own_time(field, profile, first):
    table = field(profile)
    machine = unit_named(table, "Machine")
    table.record("damage", Marked(machine.id, (machine.unit.models[0].id,), "Smell of burning"))
    [smell] = [each for each in table.agenda.coming if each.title == "Smell of burning"]
    table.jump(smell.when)

    roll(table, 6, title="Smell")

    assert (now(table), words(table, "Machine")) == (first, ["Wiped out"])


def test_those_aboard_a_wreck_must_save(field, game):
    table = field("Vincent Black Shadow", model(game, "Human", post="Crew"))
    order(table, "Riders", "Machine", "Boards")
    assert words(table, "Riders") == ["Aboard Machine"]

    machine = unit_named(table, "Machine")
    table.wound(machine.id, machine.unit.models[0].id)
    assert [each for each in due(table) if "Crew" in each] == ["Crew saves: Machine", "Crew saves: Riders"]

    reply(table, "Done", "Crew saves: Riders")
    assert words(table, "Riders") == []


def test_speed_and_height_reach_the_reminders_and_the_calculator(field):
    table = field("Vincent Black Shadow", air_speed=40)
    gauge(table, "Speed", 33)
    gauge(table, "Height", 20)

    machine = unit_named(table, "Machine")
    crash = calculate(table.game, "Crash", machine, unit_named(table, "Enemy"), table.state)
    assert (due(table), words(table, "Machine")) == (["Overspeed: Machine"], ["Speed 33″", "Height +20"])
    assert str(crash.strips[0].numbers[0]) == "3D4"


@pytest.mark.parametrize(("intelligence", "turn"), [(8, 2), (7, 3), (6, 3), (5, 4)])
def test_slower_robots_need_their_orders_further_ahead(field, intelligence, turn):
    table = field("Walker robot (small)", Int=intelligence)

    table.end_player_turn()

    assert (now(table), owed(table).reason[-7:]) == ("Turn 1 · A · Rallying", f"turn {turn}.")


@pytest.mark.parametrize(("faces", "turn"), [((5,), 2), ((2, 4, 6), 4), ((1,), 3)])
def test_a_pod_lands_on_a_five_or_its_troops_walk_on_after_a_one(field, faces, turn):
    table = field("Landing pod (small)")
    set_status(table, "Machine", "Off table")

    for face in faces:
        table.skip_to_owed()
        roll(table, face)
    if faces == (1,):
        table.skip_to_owed()
        reply(table, "Done")

    assert (now(table), words(table, "Machine")) == (f"Turn {turn} · A · Movement", [])
