import pytest

from gm_assistant.errors import UserError
from gm_assistant.play import score
from gm_assistant.play.battle import Timer
from tests.battles import battle, coming, due, go_to, now, owed, reply, roll
from tests.support import model, unit


def test_three_turns_begun_in_the_other_sides_phase_end_in_the_named_one(table):
    go_to(table, 1, "marines", "Shooting")
    table.start_timer(Timer("Fuse", "orks", "Psionics", "3"))
    assert coming(table) == ["Turn 4 · Orks · Psionics: Fuse"]

    go_to(table, 4, "orks", "Movement")
    assert due(table) == []

    table.end_player_turn()
    assert (now(table), due(table)) == ("Turn 4 · Orks · Psionics", ["Fuse"])

    reply(table, "One more turn")
    assert (due(table), coming(table)) == ([], ["Turn 5 · Orks · Psionics: Fuse"])


def test_thruggs_radio_call_starts_the_secret_countdown_and_scores(table):
    radio = table.state.battle.timers[2]
    for turn, face in ((1, 5), (2, 6)):
        go_to(table, turn, "orks", "Movement")
        table.start_timer(radio)
        table.end_player_turn()
        assert owed(table).score == "6 on D6"
        roll(table, face)

    roll(table, 3)

    # 4+3 turns for the Marines, of which the first is turn 2.
    assert coming(table) == ["Turn 8 · Marines · Rallying: Relief force"]
    assert [mark.points for mark in score.marks(table.state) if "Base" in mark.objective.text] == [2]
    assert (table.public_view().timers, table.public_view().rolls) == ((), ())


def test_a_scenarios_timer_can_run_from_the_start_and_be_open(desk, game):
    dawn = Timer("Dawn", "A", "Movement", "2", is_open=True, from_the_start=True)
    table = battle(desk, *[[unit(model(game, "Human"))]] * 2, timers=(dawn,))

    assert table.public_view().timers == ("Dawn: Turn 2 · A · Movement",)


def test_two_timers_of_one_name_both_run_and_waiving_stops_one(table):
    for _ in range(2):
        table.start_timer(Timer("Fuse", "orks", "Shooting"))
    table.next_phase()

    reply(table, "Waived")

    assert (due(table), list(table.state.countdowns)) == (["Fuse 2"], ["Fuse 2"])


@pytest.mark.parametrize(
    ("title", "turns", "cause"), [(" ", "1", "what the timer is for"), ("X", "D6-2", "1 to 999"), ("X", "soon", "soon")]
)
def test_a_bad_timer_is_refused_with_its_cause(table, title, turns, cause):
    with pytest.raises(UserError, match=cause):
        table.start_timer(Timer(title, "orks", "Movement", turns))
