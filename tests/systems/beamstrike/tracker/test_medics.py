import pytest

from gm_assistant.play.events import Wounded
from gm_assistant.systems.beamstrike import turn
from tests.battles import due, go_to, lose, mark, owed, phases_owing, roll, words
from tests.support import unit_named


@pytest.fixture
def table(squad, fight):
    return fight([squad("Line", 9), squad("Doc", 1, "Medic")], [squad("Foes")], [squad("Others")])


def morale(table):
    return table.game.tracker.meter("A", table.state).value


def tend(table, side, losses=1):
    go_to(table, 1, side, "Fire")
    lose(table, "Line", losses)
    table.next_phase()
    reminder = owed(table, "Patient: Doc")
    table.answer(reminder, reminder.replies[0])


@pytest.mark.parametrize(("face", "left"), [(3, 8), (4, 9)])
def test_a_medic_takes_one_patient_and_heals_on_4(table, face, left):
    tend(table, "A", 2)
    assert (due(table), morale(table), words(table, "Line")[-1]) == ([], 9, "1 awaiting a medic")

    table.next_phase()
    roll(table, face, title="Medical aid")
    assert (len(unit_named(table, "Line").standing), morale(table), due(table)) == (left - 1, left, [])
    assert "1 awaiting a medic" not in words(table, "Line")


def test_a_patient_of_the_enemys_turn_keeps_the_medic_busy_until_the_next_friendly_move(table):
    tend(table, "B")
    go_to(table, 1, "C", "Fire")
    lose(table, "Line")
    table.next_phase()

    assert due(table) == []
    assert phases_owing(table, "Medical aid", 2)[0] == "Turn 2 · A · First move"


def test_the_choice_passes_with_the_morale_phase(table):
    table.next_phase()
    lose(table, "Line")

    assert (phases_owing(table, "Patient", 1), due(table)) == (["Turn 1 · A · Morale"], [])


@pytest.mark.parametrize(
    ("phase", "cause"), [("First move", turn.MELEE), ("Fire", turn.FIRST_SHOT), ("Close combat", turn.FIRE)]
)
def test_those_who_are_removed_at_once_are_past_help(table, phase, cause):
    go_to(table, 1, "A", phase)
    line = unit_named(table, "Line")
    table.record("kill", Wounded(line.id, {line.standing[0].id: 1}, (line.standing[0].id,), cause))

    assert phases_owing(table, "Patient", 1) == []


@pytest.mark.parametrize("marker", [turn.GLANCED, turn.STUNNED])
def test_a_medic_who_cannot_move_takes_no_patient(table, marker):
    table.next_phase()
    lose(table, "Line")
    mark(table, "Doc", marker)
    table.next_phase()

    assert due(table) == []


def test_a_medics_death_costs_no_morale_but_his_patients_does(table):
    tend(table, "B")
    assert morale(table) == 10

    go_to(table, 1, "C", "Fire")
    lose(table, "Doc")
    go_to(table, 2, "A", "First move")
    assert (morale(table), due(table)) == (9, [])


def test_a_patient_whom_the_gm_brings_back_needs_no_roll(table):
    tend(table, "A")
    [patient] = unit_named(table, "Line").conditions
    table.restore(patient)
    table.next_phase()

    assert due(table) == []
