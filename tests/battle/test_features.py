import pytest

from gm_assistant.battle import features
from gm_assistant.battle.events import Switched
from tests.battles import actors, coming, due, go_to, now, owed, reply, roll
from tests.support import apply, unit_named


def place(session, link):
    session.record("place", features.placed(session.game.rules[link]))


def on_the_table(session):
    return list(map(features.described, session.state.features.values()))


def test_a_plasma_missile_shrinks_in_every_sides_turn_and_lasts_three(session):
    go_to(session, 1, "marines", "Shooting")
    apply(session, "Blast", unit_named(session, "Marine squad 1"), unit_named(session, "Ork squad 2"), 0)

    sizes = []
    for _ in range(3):
        session.end_player_turn()
        roll(session, 3) if owed(session).dice else reply(session, "Done")
        sizes += on_the_table(session) or [now(session)]

    name = "Missile launcher: plasma"
    assert sizes == [f"{name}, 1″ radius", f"{name}, ½″ radius", "Turn 3 · Orks · Movement"]


@pytest.mark.parametrize(
    ("link", "face", "left"),
    [
        ("weapon:Choke gas grenade", 1, []),
        ("weapon:Stasis grenade", 6, ["Stasis grenade, 1″ radius"]),
        ("weapon:Vortex grenade", 3, []),
        ("weapon:Vortex grenade", 9, ["Vortex grenade, 1½″ radius"] * 2),
        ("weapon:Vortex grenade", 10, []),
        ("weapon:Bio-wire bomb", 6, ["Bio-wire bomb, 2½″ radius"]),
    ],
)
def test_clouds_and_fields_are_rolled_for_as_the_next_side_begins(session, link, face, left):
    place(session, link)
    assert due(session) == []

    session.end_player_turn()
    roll(session, face)

    assert (now(session), on_the_table(session)) == ("Turn 1 · Marines · Movement", left)


def test_a_mist_lasts_a_secret_number_of_turns(session):
    go_to(session, 1, "marines", "Psionics")
    place(session, "power:Ectoplasmic mist")

    roll(session, 1, 2)

    assert coming(session) == ["Turn 4 · Marines · Movement: Ectoplasmic mist ends"]
    assert session.log[-1].text.startswith("In secret")
    session.skip_to_owed()
    reply(session, "Done")
    assert on_the_table(session) == []


def test_weather_comes_on_a_six_and_rain_worsens_and_stops(session):
    session.record("on", Switched("Changeable weather", True))
    roll(session, 6)
    roll(session, 87)

    seen = on_the_table(session)
    for turn, face in ((2, 1), (3, 6), (4, 6)):
        go_to(session, turn, "orks", "Movement")
        roll(session, face, title="Rain")
        roll(session, 5, title="Weather")
        seen += on_the_table(session)

    assert seen == ["Rain storm, level initial", "Rain storm, level 1", "Rain storm, level initial"]
    assert due(session) == []


def test_lava_is_rolled_for_only_after_the_turns_that_it_is_sure_to_erupt(session):
    place(session, "weather:Lava flow")
    reply(session, "2")

    session.skip_to_owed()

    assert (now(session), owed(session).reason) == ("Turn 3 · Orks · Movement", "After that, does it stop?")


def test_fog_stops_reserve_moves(session):
    go_to(session, 1, "orks", "Reserves")
    assert len(actors(session)) == 5

    place(session, "weather:Fog")
    assert actors(session) == []
