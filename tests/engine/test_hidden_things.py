"""Hidden units, mines and traps, as the map finds them."""

import random
from itertools import pairwise
from math import dist

import pytest
import shapely
from msgspec.structs import replace

from gm_assistant.battle import paths
from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.battlefield import rectangle
from gm_assistant.battle.events import Mapped, Rolled, Switched
from gm_assistant.battle.reminders import DONE
from gm_assistant.battle.side_view import known_reminders
from gm_assistant.dice.source import TypedDice
from gm_assistant.engine.actions import Answer, Finish, RollFor, take
from gm_assistant.engine.moves import LiftToken, StillThere
from gm_assistant.rules.status import HIDDEN
from tests.battles import battle, due, go_to, order, owed, reply, roll, set_status
from tests.maps import piece, place, table
from tests.support import FARM, calculate, model, unit, unit_named

RT, BS, SW = "rogue-trader", "beamstrike", "star-wars"
MOVES = {RT: "movement", BS: "first-move", SW: "movement"}
TROOPS = {RT: ["Human"], BS: ["Regular LA"], SW: ["Stormtrooper"]}


def patrol(app, system, *pieces, walker=(), lurker=(), hides=True):
    """The walker is at 10, 20 and about to move. The lurker is at 40, 20."""
    game = app.registry.game(system)
    members = {"Walker": walker or TROOPS[system], "Lurker": lurker or TROOPS[system]}
    units = ([unit(model(game, *each), name=name)] for name, each in members.items())
    session = battle(app, *units, system=system, battlefield=table(*pieces))
    go_to(session, 1, "A", MOVES[system])
    place(session, "Walker", 10, 20)
    if hides:
        set_status(session, "Lurker", HIDDEN)
        place(session, "Lurker", 40, 20)
    return session


def secrets(session):
    return [each.heading(session.state) for each in session.agenda.due if each.is_secret]


def ruin():
    return piece("ruin", 40, 20, 3, 3)


def test_a_human_spots_hidden_troops_within_three_inches(app):
    session = patrol(app, RT, ruin())
    place(session, "Walker", 36.9, 20)
    assert secrets(session) == []

    place(session, "Walker", 37, 20)
    assert secrets(session) == ["Spotted: Lurker"]
    assert known_reminders("A", session.agenda.due, session.state) == []
    assert known_reminders("B", session.agenda.due, session.state) == []
    reply(session, "Reveal it", "Spotted")
    assert HIDDEN not in unit_named(session, "Lurker").statuses


def test_the_whole_path_counts_and_an_answer_holds_until_the_next_move(app):
    session = patrol(app, RT, ruin())
    place(session, "Walker", 38, 10)
    place(session, "Walker", 38, 30)
    assert "came within 2″" in owed(session, "Spotted").reason

    reply(session, "Stays hidden", "Spotted")
    go_to(session, 1, "B", "movement")
    assert secrets(session) == []
    go_to(session, 2, "A", "movement")
    place(session, "Walker", 38, 21)
    assert secrets(session) == ["Spotted: Lurker"]


def test_a_stale_token_finds_nothing(app):
    session = patrol(app, RT, ruin())
    go_to(session, 1, "A", "reserves")
    session.do(Finish(unit_named(session, "Walker").id))
    place(session, "Lurker", 12, 20)
    assert secrets(session) == []


@pytest.mark.parametrize("goes_stale", [False, True])
@pytest.mark.parametrize("system", [RT, BS, SW])
def test_mines_that_are_passed_over_stay_due_wherever_the_token_goes(app, system, goes_stale):
    session = patrol(app, system, *(piece("mines", x, 20, 1, 6) for x in (12, 14, 22)), hides=False)
    place(session, "Walker", 16, 20)
    go_to(session, 2, "A", MOVES[system])
    if not goes_stale:
        place(session, "Walker", 25, 20)
    go_to(session, 3, "A", MOVES[system])
    place(session, "Walker", 16 if goes_stale else 25, 30)

    turns = []
    while mines := [each for each in session.agenda.due if each.is_secret]:
        turns.append(mines[0].when.turn)
        session.do(Answer(mines[0], DONE))
    assert turns == ([1, 1] if goes_stale else [1, 1, 2])


def test_a_trap_that_is_answered_late_still_has_its_blast(app):
    session = patrol(app, BS, piece("mines", 12, 21, 1, 1, entry="scenery:Small booby trap"), hides=False)
    place(session, "Walker", 14, 20)
    go_to(session, 1, "A", "second-move")
    session.do(LiftToken(unit_named(session, "Walker").id))
    roll(session, 6, title="Small booby trap")
    go_to(session, 1, "B", "first-move")
    assert secrets(session) == ["Booby trap's blast: Walker"]


def test_a_sighting_that_is_passed_over_stays_due_until_the_unit_is_revealed(app):
    session = patrol(app, RT, ruin())
    place(session, "Walker", 37, 20)
    go_to(session, 1, "A", "reserves")
    session.do(Finish(unit_named(session, "Walker").id))
    assert secrets(session) == ["Spotted: Lurker"]
    set_status(session, "Lurker", HIDDEN, False)
    assert secrets(session) == []
    set_status(session, "Lurker", HIDDEN)
    assert secrets(session) == []


def test_mines_that_are_laid_behind_a_unit_do_not_attack_it(app):
    session = patrol(app, RT, hides=False)
    place(session, "Walker", 14, 20)
    go_to(session, 1, "A", "shooting")
    session.record("mines", Mapped(piece("mines", 12, 20, 1, 6)))
    assert secrets(session) == []


def test_a_wall_hides_only_from_the_other_side(app):
    session = patrol(app, RT, piece("wall", 39, 20, 0.5, 8))
    assert secrets(session) == []
    place(session, "Walker", 50, 40)
    assert secrets(session) == ["In plain sight: Lurker"]

    reply(session, "Stays hidden", "In plain sight")
    go_to(session, 2, "A", "movement")
    place(session, "Walker", 52, 40)
    assert secrets(session) == []
    place(session, "Lurker", 42, 20)
    assert secrets(session) == ["In plain sight: Lurker"]


def test_the_marines_at_the_farm_begin_in_cover(app):
    session = app.battles.get(app.battles.start(FARM))
    place(session, "Hruk's squad", 68, 28)
    assert secrets(session) == []


@pytest.mark.parametrize(
    ("gear", "lurker", "x", "is_found"),
    [
        ("Bio-scanner", "Human", 26, True),
        ("Bio-scanner", "Human", 25.8, False),
        ("Sense presence", "Human", 28, True),
        ("Sense presence", "Human", 27.8, False),
    ],
)
def test_scanners_and_powers_reach_further(app, gear, lurker, x, is_found):
    session = patrol(app, RT, ruin(), walker=["Human", gear], lurker=[lurker])
    place(session, "Walker", x, 20)
    assert secrets(session) == ["Within sensor range: Lurker"] * is_found


def test_mines_are_rolled_in_secret_as_the_sort_that_the_map_names(app):
    mines = piece("mines", 15, 20, 2, 6, entry="weapon:Crack grenade", audience=())
    session = patrol(app, RT, mines, hides=False)
    place(session, "Walker", 20, 20)
    assert secrets(session) == ["Mines: Walker"]
    walker = unit_named(session, "Walker")
    assert "crack" in owed(session, "Mines").reason
    assert str(calculate(session.game, "Mines and support", walker, walker, session.state).targets()[0]) == "4+"

    _, happened = take(RollFor(owed(session, "Mines")), session.position, TypedDice([4, 6, 6, 6, 6]))
    assert [each.secret for each in happened if isinstance(each, Rolled)] == [True]
    assert not session.position.after(happened).state.units[walker.id].standing


def test_a_hotspot_is_as_strong_as_it_is_wide_and_a_rad_counter_finds_it(app):
    session = patrol(
        app, RT, piece("radiation", 34, 20, 8, 8, audience=()), walker=["Human", "Rad-counter"], hides=False
    )
    place(session, "Walker", 11.9, 20)
    assert secrets(session) == []
    place(session, "Walker", 12, 20)
    reply(session, "Put it on their map", "Within sensor range")
    assert session.state.battle.battlefield.marks[0].audience == ("A",)

    place(session, "Walker", 31, 20)
    assert "strength 8" in owed(session, "Radiation").reason
    walker = unit_named(session, "Walker")
    wound = calculate(session.game, "Clouds and hotspots", walker, walker, session.state).targets()
    assert "2+" in map(str, wound)


@pytest.mark.parametrize(
    ("lurker", "walker", "is_night", "inches"),
    [(["Regular LA"], (), False, 6), (["Regular LA", "Scout"], (), False, 4), (["Regular LA"], (), True, 3)],
)
def test_beamstrike_detects_by_the_chart(app, lurker, walker, is_night, inches):
    session = patrol(app, BS, ruin(), lurker=lurker, walker=walker)
    session.record("night", Switched("night", is_night))
    place(session, "Walker", 40 - inches - 0.2, 20)
    assert secrets(session) == []
    place(session, "Walker", 40 - inches, 20)
    assert f"in hard cover within {inches}″" in owed(session, "Detected").reason


def test_a_minefield_is_rolled_once_a_turn_and_is_then_known(app):
    session = patrol(app, BS, piece("mines", 14, 20, 4, 8, audience=()), hides=False)
    place(session, "Walker", 13, 20)
    assert "UA, FI or LA: 6 a mine goes off" in owed(session, "Minefield").reason
    roll(session, 5, title="Minefield")
    assert session.state.battle.battlefield.marks[0].audience == (EVERYONE,)

    go_to(session, 1, "A", "second-move")
    place(session, "Walker", 15, 20)
    assert secrets(session) == []
    go_to(session, 2, "A", "first-move")
    session.do(StillThere((unit_named(session, "Walker").id,)))
    assert secrets(session) == []
    place(session, "Walker", 18, 20)
    assert secrets(session) == ["Minefield: Walker"]


@pytest.mark.parametrize(("walker", "score"), [(["Regular LA"], "5+"), (["Regular LA", "Scout"], "6")])
def test_a_booby_trap_reaches_an_inch_and_a_half_and_goes_off_once(app, walker, score):
    trap = piece("mines", 12, 21.5, 1, 1, entry="scenery:Small booby trap", audience=())
    session = patrol(app, BS, trap, replace(trap, id="further", y=18.4), walker=walker, hides=False)
    place(session, "Walker", 14, 20)
    assert str(owed(session, "Small booby trap").test).startswith(score)

    roll(session, 6, title="Small booby trap")
    assert secrets(session) == ["Booby trap's blast: Walker"]
    roll(session, 6, 6, 6, title="Booby trap's blast")
    assert [each.id for each in session.state.battle.battlefield.marks] == ["further"]
    assert secrets(session) == []


def test_a_booby_trap_is_not_rolled_again_for_those_who_walk_away(app):
    session = patrol(app, BS, piece("mines", 14, 21, 1, 1, entry="scenery:Small booby trap"), hides=False)
    place(session, "Walker", 14, 20)
    reply(session, "Nothing", "Small booby trap")
    go_to(session, 1, "A", "second-move")
    place(session, "Walker", 18, 20)
    assert secrets(session) == []


def test_wire_stops_light_troops(app):
    session = patrol(app, BS, piece("mines", 12, 20, 0.5, 4, entry="scenery:Barbed wire"), hides=False)
    place(session, "Walker", 14, 20)
    assert "cannot cross" in owed(session, "Barbed wire").reason


def test_star_wars_has_no_test_and_says_so(app):
    session = patrol(app, SW, piece("building", 30, 20, 4, 6), piece("mines", 10, 40, 4, 4), hides=False)
    order(session, "Lurker", "Hidden")
    place(session, "Lurker", 40, 20)
    assert secrets(session) == []
    place(session, "Walker", 10, 45)
    assert secrets(session) == ["In sight: Lurker", "Mines: Walker"]
    assert all("has no test" in each.reason for each in session.agenda.due if each.is_secret)


def test_nothing_is_owed_of_those_who_are_not_on_the_map(app):
    session = patrol(app, RT, hides=False)
    set_status(session, "Lurker", HIDDEN)
    assert due(session) == []


def test_distances_to_a_path_agree_with_shapely():
    dice = random.Random(1)
    for _ in range(200):
        item = piece("mines", 20, 20, dice.uniform(1, 9), dice.uniform(1, 9), angle=dice.uniform(0, 360))
        path = [(dice.uniform(8, 32), dice.uniform(8, 32)) for _ in range(dice.randint(2, 4))]
        shape = shapely.Polygon(map(item.on_table, rectangle(item.width / 2, item.depth / 2)))
        assert paths.gap_to_item(item, path) == pytest.approx(shape.distance(shapely.LineString(path)), abs=1e-9)
        assert max((dist(*pair) for pair in pairwise(paths.steps(path))), default=0) <= 1 + 1e-9
