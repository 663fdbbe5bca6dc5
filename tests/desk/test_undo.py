"""Whatever the GM does, the stored log is the battle, and undo walks back along it."""

import random
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.play import history
from tests.battles import battle
from tests.random_play import assert_replay_undo_and_redo_agree
from tests.support import FARM, SYSTEM, model, unit

COMMON = ["wound", "order", "answer", "roll for", "next"]


def everything(table):
    return table.state, list(table.log), table.agenda, table.public_view(), table.report()


def menagerie(desk, **scenario):
    """Three sides, with something for every sort of reminder."""
    game = desk.shelf.game(SYSTEM)
    psyker = model(game, "Human major hero", "animate weapon", "regeneration", "plasma gun", psi_level=20, mastery=3)
    return battle(
        desk,
        [unit(model(game, "Ork", "flamer", "vortex grenade", count=4)), unit(psyker)],
        [
            unit(model(game, "Landing pod (small)"), model(game, "Squat", post="Passenger")),
            unit(model(game, "Warp Entity")),
        ],
        [unit(model(game, "Walker robot (small)", count=2)), unit(model(game, "Marine", "bolter", count=3))],
        **scenario,
    )


SET_UPS = {
    "the Farm": lambda desk: desk.battles.get(desk.battles.start(FARM)),
    "three sides": menagerie,
    "a skirmish": lambda desk: menagerie(desk, turn="Skirmish, by Initiative"),
}


@pytest.mark.parametrize("set_up", SET_UPS)
def test_replay_equals_the_live_battle_and_undo_restores_every_earlier_one(desk, monkeypatch, set_up):
    monkeypatch.setattr(history, "CHECKPOINT_EVERY", 7)

    @settings(max_examples=12, deadline=None, database=None)
    @given(st.randoms(use_true_random=True), st.integers(1, 50))
    def check(chance, length):
        assert_replay_undo_and_redo_agree(desk, SET_UPS[set_up](desk), chance, COMMON * 3, length, everything)

    check()


PLAY_ON = """
from gm_assistant.desk.desk import Desk, data_home
from gm_assistant.play.events import Noted
from gm_assistant.systems import GAMES

table = Desk(GAMES, data_home()).battles.latest()
while True:
    number = len(table.log) // 3 + 1
    table.record(f"action {number}", *[Noted(str(number))] * 3)
    print(number, flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It needs SIGKILL")
def test_a_process_killed_at_any_point_has_lost_no_action_and_left_none_half_done(desk, table):
    chance = random.Random(1)
    for _ in range(5):
        with subprocess.Popen([sys.executable, "-c", PLAY_ON], stdout=subprocess.PIPE, text=True) as player:
            first = player.stdout.readline()
            time.sleep(chance.random() / 50)
            player.send_signal(signal.SIGKILL)
            shown = int([first, *player.stdout.read().split()][-1])

        done = len(table.log) // 3
        assert done in (shown, shown + 1)
        assert [line.text for line in table.log] == [str(number + 1) for number in range(done) for _ in range(3)]
        assert desk.ledger.next_label() == f"action {done}"
