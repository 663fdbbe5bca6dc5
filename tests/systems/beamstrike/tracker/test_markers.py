import pytest

from gm_assistant.play.events import Marked
from gm_assistant.systems.beamstrike import turn
from tests.battles import actors, due, go_to, lose, mark, now, order, owed, phases_owing, reply, roll, words
from tests.support import apply, unit_named


@pytest.fixture
def table(squad, fight):
    table = fight([squad("Lone", 1, "Laser rifle")])
    table.next_phase()
    return table


def gone_by(table, name, marker):
    while marker in words(table, name):
        table.next_phase()
    return now(table)


@pytest.mark.parametrize(
    ("phase", "ends"), [("First move", "A · Morale"), ("Fire", "B · Morale"), ("Close combat", "B · Morale")]
)
def test_a_glancing_hit_lasts_through_the_next_fire_phase(table, phase, ends):
    go_to(table, 1, "A", phase)
    order(table, "Lone", "One glanced")

    assert gone_by(table, "Lone", turn.GLANCED) == f"Turn 1 · {ends}"


@pytest.mark.parametrize("marker", [turn.GLANCED, turn.STUNNED])
def test_a_figure_shoots_back_when_first_hit_but_not_when_hit_again(table, marker):
    mark(table, "Lone", marker)
    assert "Lone" in actors(table)

    go_to(table, 1, "A", "Second move")
    assert actors(table) == []

    go_to(table, 1, "B", "Fire")
    mark(table, "Lone", marker)
    assert actors(table) == ["Foes"]
    assert gone_by(table, "Lone", marker) == (
        "Turn 2 · A · Morale" if marker == turn.GLANCED else "Turn 4 · B · Morale"
    )


def test_a_stun_lasts_three_turns_with_one_try_in_each(table):
    mark(table, "Lone", turn.STUNNED)

    assert phases_owing(table, "Recovery", 4) == [f"Turn {each} · A · First move" for each in (2, 3, 4)]
    assert (words(table, "Lone"), due(table)) == ([], [])


@pytest.mark.parametrize(("profile", "score"), [("Regular LA", 6), ("Light tank", 5)])
def test_a_stun_ends_on_its_score(squad, fight, profile, score):
    table = fight([squad("Lone", 1, profile=profile)])
    mark(table, "Lone", turn.STUNNED)
    for when, face, left in ((2, score - 1, [turn.STUNNED]), (3, score, [])):
        go_to(table, when, "A", "First move")
        roll(table, face)
        assert words(table, "Lone") == left


def test_a_vehicle_stays_stunned_and_tries_in_each_of_its_move_phases(squad, fight):
    table = fight([squad("Tank", 1, profile="Light tank")])
    mark(table, "Tank", turn.STUNNED)
    go_to(table, 9, "A", "First move")

    assert phases_owing(table, "Recovery", 9) == ["Turn 9 · A · First move", "Turn 9 · A · Second move"]


@pytest.fixture
def robot(squad, fight):
    others = [squad("Android", 1, profile="Medical droid"), squad("Droid", 1, profile="Imperial heavy battle droid")]
    table = fight([squad("Robot", 1, profile="Security robot"), *others, squad("Line", 9)])
    table.next_phase()
    for name in ("Robot", "Android", "Droid"):
        mark(table, name, turn.GLANCED)
    return table


def test_each_glancing_hit_may_make_a_robot_malfunction(robot):
    assert due(robot) == ["Malfunction: Robot"]
    roll(robot, 4)
    assert (due(robot), words(robot, "Robot")) == ([], [turn.GLANCED])

    go_to(robot, 1, "B", "Fire")
    mark(robot, "Robot", turn.GLANCED)
    robot.next_phase()
    roll(robot, 5)
    assert due(robot) == ["Wild fire: Robot"]


@pytest.mark.parametrize(
    ("title", "phases"),
    [
        ("Wild fire", ["A · Morale", "B · Morale"]),
        ("Wild move", ["A · Second move"]),
        ("Self-repair", ["A · Close combat"]),
    ],
)
def test_when_a_faulty_robot_rolls(robot, title, phases):
    roll(robot, 5)
    assert phases_owing(robot, title, 1) == [f"Turn 1 · {each}" for each in phases]


@pytest.mark.parametrize(("face", "is_faulty", "left"), [(3, True, 12), (4, False, 11), (5, False, 12)])
def test_a_faulty_robot_stays_so_shuts_down_or_recovers(robot, face, is_faulty, left):
    roll(robot, 5)
    go_to(robot, 1, "A", "Close combat")
    roll(robot, face, title="Self-repair")

    assert (turn.FAULTY in words(robot, "Robot"), robot.game.tracker.meter("A", robot.state).value) == (is_faulty, left)


@pytest.mark.parametrize(("glanced", "face", "fails"), [(0, 5, False), (0, 6, True), (1, 2, False), (1, 3, True)])
def test_a_shield_that_was_hit_may_overload_after_the_fire(squad, fight, glanced, face, fails):
    table = fight([squad("Lone", 1, "Energy shield")])
    table.next_phase()
    apply(table, "Shooting", unit_named(table, "Foes"), unit_named(table, "Lone"), 0, glanced, 1)
    assert due(table) == []

    table.next_phase()
    roll(table, face, title="Shield overload")
    go_to(table, 3, "A", "Morale")
    assert (words(table, "Lone"), due(table)) == (["Energy shield down"] * fails, [])


@pytest.mark.parametrize(("wreck", "damage"), [("KO1", "Low"), ("KO2", "High")])
def test_the_occupants_of_a_wreck_are_hit_and_get_out(squad, fight, wreck, damage):
    table = fight([squad("Line", 2), squad("Van", 1, profile="Police APC")])
    order(table, "Line", "Van", "Boards")
    table.next_phase()
    van = unit_named(table, "Van")
    table.record("wreck", Marked(van.id, (van.standing[0].id,), wreck))
    lose(table, "Van")
    assert f"a {damage} hit" in owed(table, "Occupants: Line").reason

    reply(table, "Done")
    assert (due(table), unit_named(table, "Line").links) == ([], {})
