import pytest

from gm_assistant.battle.events import ModelStatusSet
from gm_assistant.games.beamstrike import turn
from tests.battles import actors, due, go_to, lose, mark, now, order, owed, phases_owing, reply, roll, words
from tests.support import apply, unit_named


@pytest.fixture
def session(squad, fight):
    session = fight([squad("Lone", 1, "Laser rifle")])
    session.next_phase()
    return session


def gone_by(session, name, marker):
    while marker in words(session, name):
        session.next_phase()
    return now(session)


@pytest.mark.parametrize(
    ("phase", "ends"), [("First move", "A · Morale"), ("Fire", "B · Morale"), ("Close combat", "B · Morale")]
)
def test_a_glancing_hit_lasts_through_the_next_fire_phase(session, phase, ends):
    go_to(session, 1, "A", phase)
    order(session, "Lone", "One glanced")

    assert gone_by(session, "Lone", turn.GLANCED) == f"Turn 1 · {ends}"


@pytest.mark.parametrize("marker", [turn.GLANCED, turn.STUNNED])
def test_a_figure_shoots_back_when_first_hit_but_not_when_hit_again(session, marker):
    mark(session, "Lone", marker)
    assert "Lone" in actors(session)

    go_to(session, 1, "A", "Second move")
    assert actors(session) == []

    go_to(session, 1, "B", "Fire")
    mark(session, "Lone", marker)
    assert actors(session) == ["Foes"]
    assert gone_by(session, "Lone", marker) == (
        "Turn 2 · A · Morale" if marker == turn.GLANCED else "Turn 4 · B · Morale"
    )


def test_a_stun_lasts_three_turns_with_one_try_in_each(session):
    mark(session, "Lone", turn.STUNNED)

    assert phases_owing(session, "Recovery", 4) == [f"Turn {each} · A · First move" for each in (2, 3, 4)]
    assert (words(session, "Lone"), due(session)) == ([], [])


@pytest.mark.parametrize(("profile", "score"), [("Regular LA", 6), ("Light tank", 5)])
def test_a_stun_ends_on_its_score(squad, fight, profile, score):
    session = fight([squad("Lone", 1, profile=profile)])
    mark(session, "Lone", turn.STUNNED)
    for when, face, left in ((2, score - 1, [turn.STUNNED]), (3, score, [])):
        go_to(session, when, "A", "First move")
        roll(session, face)
        assert words(session, "Lone") == left


def test_a_vehicle_stays_stunned_and_tries_in_each_of_its_move_phases(squad, fight):
    session = fight([squad("Tank", 1, profile="Light tank")])
    mark(session, "Tank", turn.STUNNED)
    go_to(session, 9, "A", "First move")

    assert phases_owing(session, "Recovery", 9) == ["Turn 9 · A · First move", "Turn 9 · A · Second move"]


@pytest.fixture
def robot(squad, fight):
    others = [squad("Android", 1, profile="Medical droid"), squad("Droid", 1, profile="Imperial heavy battle droid")]
    session = fight([squad("Robot", 1, profile="Security robot"), *others, squad("Line", 9)])
    session.next_phase()
    for name in ("Robot", "Android", "Droid"):
        mark(session, name, turn.GLANCED)
    return session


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
    session = fight([squad("Lone", 1, "Energy shield")])
    session.next_phase()
    apply(session, "Shooting", unit_named(session, "Foes"), unit_named(session, "Lone"), 0, glanced, 1)
    assert due(session) == []

    session.next_phase()
    roll(session, face, title="Shield overload")
    go_to(session, 3, "A", "Morale")
    assert (words(session, "Lone"), due(session)) == (["Energy shield down"] * fails, [])


@pytest.mark.parametrize(("wreck", "damage"), [("KO1", "Low"), ("KO2", "High")])
def test_the_occupants_of_a_wreck_are_hit_and_get_out(squad, fight, wreck, damage):
    session = fight([squad("Line", 2), squad("Van", 1, profile="Police APC")])
    order(session, "Line", "Van", "Boards")
    session.next_phase()
    van = unit_named(session, "Van")
    session.record("wreck", ModelStatusSet(van.id, (van.standing[0].id,), wreck))
    lose(session, "Van")
    assert f"a {damage} hit" in owed(session, "Occupants: Line").reason

    reply(session, "Done")
    assert (due(session), unit_named(session, "Line").links) == ([], {})
