import pytest

from gm_assistant.battle.events import Wounded
from gm_assistant.games.beamstrike import turn
from tests.battles import due, go_to, lose, mark, owed, phases_owing, roll, words
from tests.support import unit_named


@pytest.fixture
def session(squad, fight):
    return fight([squad("Line", 9), squad("Doc", 1, "Medic")], [squad("Foes")], [squad("Others")])


def morale(session):
    return session.game.tracker.meter("A", session.state).value


def tend(session, side, losses=1):
    go_to(session, 1, side, "Fire")
    lose(session, "Line", losses)
    session.next_phase()
    reminder = owed(session, "Patient: Doc")
    session.answer(reminder, reminder.replies[0])


@pytest.mark.parametrize(("face", "left"), [(3, 8), (4, 9)])
def test_a_medic_takes_one_patient_and_heals_on_4(session, face, left):
    tend(session, "A", 2)
    assert (due(session), morale(session), words(session, "Line")[-1]) == ([], 9, "1 awaiting a medic")

    session.next_phase()
    roll(session, face, title="Medical aid")
    assert (len(unit_named(session, "Line").standing), morale(session), due(session)) == (left - 1, left, [])
    assert "1 awaiting a medic" not in words(session, "Line")


def test_a_patient_of_the_enemys_turn_keeps_the_medic_busy_until_the_next_friendly_move(session):
    tend(session, "B")
    go_to(session, 1, "C", "Fire")
    lose(session, "Line")
    session.next_phase()

    assert due(session) == []
    assert phases_owing(session, "Medical aid", 2)[0] == "Turn 2 · A · First move"


def test_the_choice_passes_with_the_morale_phase(session):
    session.next_phase()
    lose(session, "Line")

    assert (phases_owing(session, "Patient", 1), due(session)) == (["Turn 1 · A · Morale"], [])


@pytest.mark.parametrize(
    ("phase", "cause"), [("First move", turn.MELEE), ("Fire", turn.FIRST_SHOT), ("Close combat", turn.FIRE)]
)
def test_those_who_are_removed_at_once_are_past_help(session, phase, cause):
    go_to(session, 1, "A", phase)
    line = unit_named(session, "Line")
    session.record("kill", Wounded(line.id, {line.standing[0].id: 1}, (line.standing[0].id,), cause))

    assert phases_owing(session, "Patient", 1) == []


@pytest.mark.parametrize("marker", [turn.GLANCED, turn.STUNNED])
def test_a_medic_who_cannot_move_takes_no_patient(session, marker):
    session.next_phase()
    lose(session, "Line")
    mark(session, "Doc", marker)
    session.next_phase()

    assert due(session) == []


def test_a_medics_death_costs_no_morale_but_his_patients_does(session):
    tend(session, "B")
    assert morale(session) == 10

    go_to(session, 1, "C", "Fire")
    lose(session, "Doc")
    go_to(session, 2, "A", "First move")
    assert (morale(session), due(session)) == (9, [])


def test_a_patient_whom_the_gm_brings_back_needs_no_roll(session):
    tend(session, "A")
    [patient] = unit_named(session, "Line").conditions
    session.restore(patient)
    session.next_phase()

    assert due(session) == []
