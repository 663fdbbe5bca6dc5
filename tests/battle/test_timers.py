import pytest

from gm_assistant.battle import score
from gm_assistant.battle.setup import Timer
from gm_assistant.errors import UserError
from tests.battles import battle, coming, due, go_to, now, owed, reply, roll
from tests.support import model, unit


def test_three_turns_begun_in_the_other_sides_phase_end_in_the_named_one(session):
    go_to(session, 1, "marines", "Shooting")
    session.start_timer(Timer("Fuse", "orks", "Psionics", "3"))
    assert coming(session) == ["Turn 4 · Orks · Psionics: Fuse"]

    go_to(session, 4, "orks", "Movement")
    assert due(session) == []

    session.end_player_turn()
    assert (now(session), due(session)) == ("Turn 4 · Orks · Psionics", ["Fuse"])

    reply(session, "One more turn")
    assert (due(session), coming(session)) == ([], ["Turn 5 · Orks · Psionics: Fuse"])


def test_thruggs_radio_call_starts_the_secret_countdown_and_scores(session):
    radio = session.state.battle.timers[2]
    for turn, face in ((1, 5), (2, 6)):
        go_to(session, turn, "orks", "Movement")
        session.start_timer(radio)
        session.end_player_turn()
        assert owed(session).score == "6 on D6"
        roll(session, face)

    roll(session, 3)

    # 4+3 turns for the Marines, of which the first is turn 2.
    assert coming(session) == ["Turn 8 · Marines · Rallying: Relief force"]
    assert [mark.points for mark in score.by_objective(session.state) if "Base" in mark.objective.text] == [2]
    assert (session.public_view().timers, session.public_view().rolls) == ((), ())


def test_a_scenarios_timer_can_run_from_the_start_and_be_open(app, game):
    dawn = Timer("Dawn", "A", "Movement", "2", is_open=True, from_the_start=True)
    session = battle(app, *[[unit(model(game, "Human"))]] * 2, timers=(dawn,))

    assert session.public_view().timers == ("Dawn: Turn 2 · A · Movement",)


def test_two_timers_of_one_name_both_run_and_waiving_stops_one(session):
    for _ in range(2):
        session.start_timer(Timer("Fuse", "orks", "Shooting"))
    session.next_phase()

    reply(session, "Waived")

    assert (due(session), list(session.state.countdowns)) == (["Fuse 2"], ["Fuse 2"])


@pytest.mark.parametrize(
    ("title", "turns", "cause"), [(" ", "1", "what the timer is for"), ("X", "D6-2", "1 to 999"), ("X", "soon", "soon")]
)
def test_a_bad_timer_is_refused_with_its_cause(session, title, turns, cause):
    with pytest.raises(UserError, match=cause):
        session.start_timer(Timer(title, "orks", "Movement", turns))
