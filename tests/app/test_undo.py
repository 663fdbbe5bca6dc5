"""Whatever the GM does, the stored log is the battle, and undo walks back along it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.battle import history
from tests.battles import battle
from tests.random_play import assert_replay_undo_and_redo_agree
from tests.support import FARM, SYSTEM, model, unit

COMMON = ["wound", "order", "answer", "roll for", "next"]


def everything(session):
    return session.state, list(session.log), session.agenda, session.public_view(), session.report()


def menagerie(app, **scenario):
    """Three sides, with something for every sort of reminder."""
    game = app.registry.game(SYSTEM)
    psyker = model(game, "Human major hero", "animate weapon", "regeneration", "plasma gun", psi_level=20, mastery=3)
    return battle(
        app,
        [unit(model(game, "Ork", "flamer", "vortex grenade", count=4)), unit(psyker)],
        [
            unit(model(game, "Landing pod (small)"), model(game, "Squat", post="Passenger")),
            unit(model(game, "Warp Entity")),
        ],
        [unit(model(game, "Walker robot (small)", count=2)), unit(model(game, "Marine", "bolter", count=3))],
        **scenario,
    )


SET_UPS = {
    "the Farm": lambda app: app.battles.get(app.battles.start(FARM)),
    "three sides": menagerie,
    "a skirmish": lambda app: menagerie(app, turn="skirmish-by-initiative"),
}


@pytest.mark.parametrize("set_up", SET_UPS)
def test_replay_equals_the_live_battle_and_undo_restores_every_earlier_one(app, monkeypatch, set_up):
    monkeypatch.setattr(history, "CHECKPOINT_EVERY", 7)

    @settings(max_examples=8, deadline=None, database=None)
    @given(st.randoms(use_true_random=True), st.integers(1, 50))
    def check(chance, length):
        assert_replay_undo_and_redo_agree(app, SET_UPS[set_up](app), chance, COMMON * 3, length, everything)

    check()
