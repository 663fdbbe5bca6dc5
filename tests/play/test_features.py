import pytest

from gm_assistant.play import features
from gm_assistant.play.events import Switched
from tests.battles import actors, coming, due, go_to, now, owed, reply, roll
from tests.support import apply, unit_named


def place(table, link):
    table.record("place", features.placed(table.game.rules[link]))


def on_the_table(table):
    return list(map(features.described, table.state.features.values()))


def test_a_plasma_missile_shrinks_in_every_sides_turn_and_lasts_three(table):
    go_to(table, 1, "marines", "Shooting")
    apply(table, "Blast", unit_named(table, "Marine squad 1"), unit_named(table, "Ork squad 2"), 0)

    sizes = []
    for _ in range(3):
        table.end_player_turn()
        roll(table, 3) if owed(table).dice else reply(table, "Done")
        sizes += on_the_table(table) or [now(table)]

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
def test_clouds_and_fields_are_rolled_for_as_the_next_side_begins(table, link, face, left):
    place(table, link)
    assert due(table) == []

    table.end_player_turn()
    roll(table, face)

    assert (now(table), on_the_table(table)) == ("Turn 1 · Marines · Movement", left)


def test_a_mist_lasts_a_secret_number_of_turns(table):
    go_to(table, 1, "marines", "Psionics")
    place(table, "power:Ectoplasmic mist")

    roll(table, 1, 2)

    assert coming(table) == ["Turn 4 · Marines · Movement: Ectoplasmic mist ends"]
    assert table.log[-1].text.startswith("In secret")
    table.skip_to_owed()
    reply(table, "Done")
    assert on_the_table(table) == []


def test_weather_comes_on_a_six_and_rain_worsens_and_stops(table):
    table.record("on", Switched("Changeable weather", True))
    roll(table, 6)
    roll(table, 87)

    seen = on_the_table(table)
    for turn, face in ((2, 1), (3, 6), (4, 6)):
        go_to(table, turn, "orks", "Movement")
        roll(table, face, title="Rain")
        roll(table, 5, title="Weather")
        seen += on_the_table(table)

    assert seen == ["Rain storm, level initial", "Rain storm, level 1", "Rain storm, level initial"]
    assert due(table) == []


def test_lava_is_rolled_for_only_after_the_turns_that_it_is_sure_to_erupt(table):
    place(table, "weather:Lava flow")
    reply(table, "2")

    table.skip_to_owed()

    assert (now(table), owed(table).reason) == ("Turn 3 · Orks · Movement", "After that, does it stop?")


def test_fog_stops_reserve_moves(table):
    go_to(table, 1, "orks", "Reserves")
    assert len(actors(table)) == 5

    place(table, "weather:Fog")
    assert actors(table) == []
