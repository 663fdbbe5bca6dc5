"""No reminder is lost: it is answered, settles itself, is made moot by play, or stays in reach."""

import random

import pytest

from gm_assistant.battle.events import Linked, Switched
from gm_assistant.battle.reminders import WAIVED
from gm_assistant.engine.actions import AnswerByName, CatchUp, EndTurn, Jump, NextPhase, Resolve
from gm_assistant.rules.status import IN_MELEE
from tests.battles import battle, due, go_to, lose, reply, set_status, story, words
from tests.random_play import act_at_random
from tests.support import FARM, OUTPOST, PATROL, model, unit, unit_named


def lapsed(session):
    return [f"{each.title}: {each.subject}" for each in session.position.lapsed]


def engage(session):
    orks, sentry = unit_named(session, "Ork squad 3").id, unit_named(session, "Sentry 1").id
    session.record("charge", Linked(orks, IN_MELEE, sentry))
    return orks, sentry


def test_a_medic_who_was_passed_over_can_still_take_a_patient(app):
    session = app.battles.get(app.battles.start(PATROL))
    session.do(NextPhase())
    lose(session, "Veteran squad")
    session.do(NextPhase())
    session.do(NextPhase())
    assert story(session)[-1] == "Passed over: Patient (Medic in Veteran squad)."

    key = session.position.lapsed[0].reminder
    session.do(AnswerByName(key, session.position.reminder(key).replies[0].name))

    assert "Patient: Medic in Veteran squad" not in lapsed(session)
    assert any(each.startswith("Medical aid") for each in due(session))


def test_a_jump_keeps_what_fell_due_in_the_phases_between_and_the_calculator_settles_it(session):
    pair = engage(session)

    go_to(session, 1, "orks", "Rallying")
    assert lapsed(session) == ["Melee: Ork squad 3 and Sentry 1"]

    session.do(Resolve("Hand-to-hand", *pair))
    assert lapsed(session) == []


def test_what_was_passed_over_waits_behind_what_is_new_and_is_logged_once(session):
    session.record("hate", Switched("orks-hate-every-enemy", True))
    engage(session)

    session.do(NextPhase())
    session.do(NextPhase())

    assert [each.title for each in session.agenda.due] == ["Melee", *["Hatred test"] * 5]
    assert sum(line.startswith("Passed over: Hatred test") for line in story(session)) == 1


def test_like_tests_are_answered_in_one_undo_step_and_each_has_its_line(app, session):
    session.record("hate", Switched("orks-hate-every-enemy", True))

    session.do_all("all", [AnswerByName(each.key, "Failed") for each in session.agenda.due])
    assert (due(session), words(session, "Ork squad 4"), len(story(session))) == ([], ["Hating"], 6)

    app.transactions.undo()
    assert len(due(session)) == 5


@pytest.mark.parametrize(("leadership", "verdict"), [(12, "passed"), (1, "failed")])
def test_a_test_that_can_go_only_one_way_settles_itself(app, game, leadership, verdict):
    session = battle(app, [unit(model(game, "Human", count=3, Ld=leadership))], [unit(model(game, "Human"), name="B")])

    lose(session, "Unit")

    assert due(session) == []
    assert story(session)[-1].startswith(f"Unit: Rout test {verdict} (no roll needed).")


def test_a_late_answer_does_not_undo_what_the_unit_has_done_since(session):
    set_status(session, "Ork squad 2", "Routing")
    go_to(session, 3, "orks", "Movement")
    reply(session, "Has run", "Compulsory move")
    [earlier] = [each for each in session.position.lapsed if each.title == "Compulsory move"]

    session.do(AnswerByName(earlier.reminder, "Has run"))

    assert words(session, "Ork squad 2") == ["Routing", "Moved"]


def test_an_earlier_rounds_initiative_is_moot_once_a_later_one_is_won(app):
    session = app.battles.get(app.battles.start(OUTPOST))
    go_to(session, 2, "", "Initiative")
    [earlier] = session.position.lapsed

    reply(session, "Won by Rebels")

    assert session.position.reminder(earlier.reminder) is None


def test_catching_up_lets_go_of_all_that_was_passed_over(session):
    engage(session)
    go_to(session, 1, "orks", "Rallying")

    session.do(CatchUp(session.state.moment.in_turn(3), {}))

    assert lapsed(session) == []


def play_on(app, sample, seed, steps):
    """Only a move to a later phase can lose a reminder. Whatever else ends one is play."""
    chance, session, owed = random.Random(seed), app.battles.get(app.battles.start(sample)), set()
    for _ in range(steps):
        was_due, moment = {each.key for each in session.agenda.due}, session.state.moment
        if chance.random() < 0.4:
            ahead = chance.choice(session.state.schedule.played(moment.turn + 1))
            session.do(chance.choice([NextPhase()] * 6 + [EndTurn(), Jump(ahead)]))
            at = session.position
            in_reach = {each.key for each in at.agenda.due} | {each.reminder for each in at.lapsed}
            for key in was_due - at.state.answered.keys():
                passed = at.state.passed_over[key]
                is_gone = passed.unit and not at.state.units[passed.unit].is_in_play
                assert is_gone or (key in in_reach and at.reminder(key)), key
            owed |= was_due
        else:
            act_at_random(app, session, chance, ["wound"] * 20 + ["order"] * 10 + ["calculate"] * 5)
    session.do_all("waive", [AnswerByName(each.reminder, WAIVED) for each in session.position.lapsed])
    assert lapsed(session) == []
    return owed


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_whatever_is_due_as_play_moves_on_is_logged_and_can_still_be_answered(app, sample):
    assert len(play_on(app, sample, seed=1, steps=40)) > 1


@pytest.mark.parametrize("scenario", [FARM, PATROL])
def test_a_units_own_reminders_are_the_same_when_the_rest_are_left_out(app, scenario):
    session, chance, titles = app.battles.get(app.battles.start(scenario)), random.Random(3), set()
    for _ in range(40):
        act_at_random(app, session, chance, ["order"] * 12 + ["wound"] * 6 + ["next"] * 4)
        state, tracker = session.state, session.game.tracker
        every = list(tracker.reminders(state))
        for unit_id in {each.unit for each in every}:
            alone = tracker.reminders_about(state.units.get(unit_id), state)
            assert {each.key for each in alone if each.unit == unit_id} == {e.key for e in every if e.unit == unit_id}
        titles |= {each.title for each in every}
    assert "Melee" in titles


def test_what_was_foreseen_is_not_stored_nor_used_once_the_battle_has_moved_on(session):
    opening = session.state
    assert session.foresee(NextPhase()).state.phase.name == "Shooting"
    assert session.state is opening

    lose(session, "Ork squad 2")
    session.do(NextPhase())

    squad = unit_named(session, "Ork squad 2")
    assert (session.state.phase.name, len(squad.standing)) == ("Shooting", squad.unit.size - 1)
