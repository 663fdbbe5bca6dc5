"""What powers and odd weapons cost and leave behind, and what ends it."""

import pytest

from gm_assistant.battle import features
from gm_assistant.battle.events import Altered
from gm_assistant.rules.status import Status
from tests.battles import battle, due, lose, mark, owed, reply, set_status, words
from tests.support import apply, calculate, model, unit, unit_named


def duel(app, one, *others):
    return battle(app, [unit(one, name="A")], [unit(*others, name="B")])


def pair(session):
    return unit_named(session, "A"), unit_named(session, "B")


def psyker(game, power, points=40):
    return model(game, "Human", power, mastery=4, psi_level=points, W=2)


@pytest.mark.parametrize(
    ("power", "faces", "left"),
    [
        ("Mental blow", [6, 6], (9, 20)),
        ("Mental blow", [1, 1, 1], (7, 17)),
        ("Rout", [6, 6], (4, 20)),
        ("Rout", [1, 1, 1, 1], (2, 17)),
    ],
)
def test_points_put_into_a_psychic_save_are_spent_only_if_the_power_works(app, game, power, faces, left):
    session = duel(app, psyker(game, power, 10), psyker(game, power, 20))

    apply(session, "Psionics", *pair(session), faces=faces, enhance=2, augment=3)

    assert (words(session, "A")[-1], words(session, "B")[-1]) == (f"Psi {left[0]} of 10", f"Psi {left[1]} of 20")


def test_the_stasis_power_outlasts_a_stasis_grenades_field(app, game):
    session = duel(app, psyker(game, "Stasis"), model(game, "Human"))
    apply(session, "Psionics", *pair(session), 1)

    session.record("field", features.placed(game.rules["weapon:Stasis grenade"]))
    session.record("gone", Altered(*session.state.features, 0))

    assert words(session, "B") == ["In psychic stasis"]


@pytest.mark.parametrize("power", ["Telepathy 3", "Telepathy 4"])
@pytest.mark.parametrize(("wounded", "wounds"), [("A", 2), ("B", 2), ("B", 1)])
def test_a_wound_on_any_party_severs_a_telepathic_link(app, game, power, wounded, wounds):
    session = duel(app, psyker(game, power), model(game, "Human", W=wounds))
    apply(session, "Psionics", *pair(session), faces=[])
    assert all("In telepathic contact" in words(session, name) for name in "AB")

    lose(session, wounded)

    assert "In telepathic contact" not in words(session, "A") + words(session, "B")


@pytest.mark.parametrize(
    ("hiding", "is_found"),
    [(["Imperial Battle Robot"], False), (["Imperial Battle Robot", "Human"], True), (["Land Raider"], True)],
)
def test_sense_presence_finds_only_the_living(app, game, hiding, is_found):
    session = duel(app, psyker(game, "Sense presence"), *(model(game, each) for each in hiding))
    set_status(session, "B", "Hidden")

    apply(session, "Psionics", *pair(session), faces=[])

    assert ("Hidden" not in words(session, "B")) == is_found


def test_psyk_out_negates_a_power_that_is_being_kept_up(app, game):
    session = duel(app, model(game, "Human", "psyk-out"), psyker(game, "Hammerhand"))
    mark(session, "B", "Hammerhand")

    apply(session, "Blast", *pair(session), faces=[])

    assert "Hammerhand" not in words(session, "B")


def test_a_flyer_hit_by_a_graviton_gun_crashes_for_d6_times_the_damage(app, game):
    session = duel(app, model(game, "Human", "graviton gun"), model(game, "Orgus Flyer"))
    set_status(session, "B", "Airborne")
    apply(session, "Blast", *pair(session), 1)
    assert due(session) == ["Crash: B"]

    gunner, flyer = pair(session)
    assert str(calculate(game, "Crash", flyer, gunner, session.state).strips[0].numbers[0]) == "1D4×D6"
    apply(session, "Crash", flyer, gunner, 0)
    assert (due(session), words(session, "B")) == ([], ["Weighed down"])


def test_a_hallucinogens_1_to_4_brings_a_confusion_test_for_those_who_rolled_it(app, game):
    session = duel(app, model(game, "Human", "hallucinogen"), model(game, "Human", count=2))
    apply(session, "Blast", *pair(session), faces=[6, 6, 4, 5], covered=2, stays=0)
    assert owed(session, "Confusion test").score == "7 or less on 2D6"

    reply(session, "Failed")

    assert (len(pair(session)[1].models_with[Status("confused")]), due(session)) == (1, [])
