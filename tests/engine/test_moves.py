from itertools import combinations
from math import dist

import pytest

from gm_assistant.battle import deployment, tokens
from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.events import Linked
from gm_assistant.battle.side_view import known_units
from gm_assistant.engine.actions import Finish, Jump, SplitOff
from gm_assistant.engine.likely import likely_target
from gm_assistant.engine.moves import Deploy, LiftToken, StillThere
from gm_assistant.errors import UserError
from gm_assistant.rules.status import ABOARD
from tests.battles import battle, go_to, lose, set_status, words
from tests.maps import measured, moving, piece, place, table
from tests.support import model, unit, unit_named


def alone_on(app, system, members, *pieces, phase="movement"):
    game = app.registry.game(system)
    units = [[unit(model(game, *members), name=name)] for name in ("Mover", "Other")]
    session = battle(app, *units, system=system, battlefield=table(*pieces))
    go_to(session, 1, "A", phase)
    place(session, "Mover", 10, 20)
    return session


def paces(session, x):
    return {pace.name: pytest.approx(pace.inches) for pace in moving(session, "Mover", x, 20).allowance.paces}


def ground(sort, start, end, **more):
    """A straight-edged piece across the way east."""
    return piece(sort, (start + end) / 2, 20, end - start, 10, **more)


def test_rogue_trader_troops_pay_for_bad_ground_and_obstacles(app):
    # The book's example: M 4 goes 2″ in the open and 1″ in difficult ground.
    assert paces(alone_on(app, "rogue-trader", ["Human"], ground("ruin", 12, 30)), 14) == {"Move": 3, "Charge": 5}
    assert paces(alone_on(app, "rogue-trader", ["Human"], ground("wall", 11, 11.5)), 14) == {"Move": 2, "Charge": 4}
    # With under half its move left, it halts at the wall.
    assert paces(alone_on(app, "rogue-trader", ["Human"], ground("wall", 13, 13.5)), 14)["Move"] == 3


def test_rogue_trader_vehicles_go_by_their_drive(app):
    wood, wall = piece("wood", 20, 20, 12, 12), ground("wall", 12, 12.5)
    assert moving(alone_on(app, "rogue-trader", ["Bike"], wall), "Mover", 14, 20).warning == "It cannot cross the wall."
    assert paces(alone_on(app, "rogue-trader", ["Bike"], ground("ruin", 11, 30)), 20) == {"Move": 4}
    tank = alone_on(app, "rogue-trader", ["Track/wide-wheeler (small)"], wall, wood)
    assert (moving(tank, "Mover", 13, 20).warning, moving(tank, "Mover", 20, 20).warning) == (
        "",
        "It cannot cross the wood.",
    )


def test_beamstrike_goes_at_the_mean_of_its_rates(app):
    # LA troops have 5″ on a road and 4″ in the open, and wade at half rate.
    on_the_road = alone_on(app, "beamstrike", ["Regular LA"], ground("road", 0, 12), phase="first-move")
    assert (paces(on_the_road, 11), paces(on_the_road, 14)) == ({"Move": 5}, {"Move": 4.5})
    assert paces(alone_on(app, "beamstrike", ["Regular LA"], ground("river", 0, 20), phase="first-move"), 12) == {
        "Move": 2
    }


def test_a_star_wars_unit_that_goes_beyond_its_move_has_run(app):
    session = alone_on(app, "star-wars", ["Stormtrooper"], ground("ruin", 13, 30))
    assert paces(session, 15) == {"Move": 4.5, "Run": 7.5}

    place(session, "Mover", 14, 20)
    assert words(session, "Mover") == ["Moved"]
    place(session, "Mover", 16, 20)
    assert words(session, "Mover") == ["Ran"]


def test_a_move_too_far_warns_and_is_still_made_and_undone(app, session):
    assert moving(session, "Thrugg", 61, 22).warning == "That is 2″ too far."

    place(session, "Thrugg", 61, 22)
    assert (measured(session, "Thrugg", "Sentry 1").inches, words(session, "Thrugg")) == (
        dist((61, 22), (48, 33)),
        ["Moved"],
    )
    assert moving(session, "Thrugg", 61, 25).inches == 13

    app.transactions.undo()
    assert tokens.placing_of(unit_named(session, "Thrugg"), session.state).spot.point == (71, 22)
    with pytest.raises(UserError, match="off the table"):
        place(session, "Thrugg", 73, 22)


def test_a_position_is_believed_only_while_the_map_is_kept_up(session):
    def stale():
        return [each.name for each in measured(session, "Ork squad 2", "Sentry 1").stale]

    assert stale() == []
    go_to(session, 1, "orks", "shooting")
    assert stale() == ["Ork squad 2"]

    session.do(StillThere((unit_named(session, "Thrugg").id,)))
    assert stale() == ["Ork squad 2"]
    session.do(StillThere((unit_named(session, "Ork squad 2").id,)))
    go_to(session, 2, "orks", "movement")
    place(session, "Thrugg", 68, 22)
    go_to(session, 2, "orks", "shooting")
    assert stale() == []
    assert tokens.is_stale(unit_named(session, "Ork squad 3"), session.state)

    go_to(session, 2, "orks", "reserves")
    session.do(Finish(unit_named(session, "Ork squad 2").id))
    assert stale() == ["Ork squad 2"]


def test_passengers_and_detachments_begin_where_their_unit_is(session):
    thrugg, squad = unit_named(session, "Thrugg"), unit_named(session, "Ork squad 2")
    session.record("boarding", Linked(thrugg.id, ABOARD, squad.id))
    place(session, "Ork squad 2", 68, 16)
    session.record("leaving", Linked(thrugg.id, ABOARD, squad.id, on=False))
    session.do(SplitOff(squad.standing[1].id))

    assert [measured(session, "Ork squad 2", name).inches for name in ("Thrugg", "Ork squad 2 (detached)")] == [0, 0]


def test_a_side_deploys_into_its_zone_around_those_who_are_there(session):
    for name in ("Ork squad 2", "Ork squad 3", "Ork squad 4"):
        session.do(LiftToken(unit_named(session, name).id))
    session.do(Deploy("orks"))

    points = [session.state.placings[each.id].spot.point for each in session.state.units_of("orks")]
    assert all(x >= 69 for x, _ in points)
    assert min(dist(*pair) for pair in combinations(points, 2)) >= 2


@pytest.mark.parametrize("count", [1, 7, 60, 400])
def test_any_number_fit_along_an_edge_when_there_is_no_zone(count):
    spots = deployment.spots(count, "B", "AB", table())
    assert len(set(spots)) == count
    assert all(0 <= each.x <= 72 and 0 <= each.y <= 8 and each.facing == 180 for each in spots)


def test_moving_a_hidden_unit_changes_nothing_that_the_enemy_knows(session):
    def known():
        units = [list(known_units(each, session.state, session.game.seen_as)) for each in ("orks", EVERYONE)]
        return units, session.public_view()

    go_to(session, 1, "marines", "movement")
    set_status(session, "Sentry 1", "Hidden", on=False)
    set_status(session, "Sentry 1", "Hidden")
    before = known()
    assert [(each.name, each.spot.point, each.last_seen) for each in before[0][0] if not each.is_own] == [
        ("Marine", (48, 33), 1)
    ]

    place(session, "Sentry 1", 50, 24)
    place(session, "Cantor", 34, 21)
    lose(session, "Sentry 1")
    assert known() == before


@pytest.mark.parametrize(
    ("system", "members", "phase"),
    [
        ("rogue_trader", ("Marine", "bolter"), "shooting"),
        ("beamstrike", ("Regular LA", "Laser rifle"), "fire"),
        ("star_wars", ("Stormtrooper", "Imperial blaster rifle"), "shooting"),
    ],
)
def test_the_likely_target_is_the_nearest_enemy_in_sight(app, system, members, phase):
    game, spots = app.registry.game(system), {"Far": (10, 40), "Screened": (20, 20), "Near": (10, 8)}
    units = [[unit(model(game, *members), name=name) for name in names] for names in (["Firer"], spots)]
    session = battle(app, *units, system=system, battlefield=table(piece("building", 15, 20, 4, 4)))
    session.do(Jump(next(each for each in session.state.schedule.played(1) if each.phase == phase)))
    for name, point in (spots | {"Firer": (10, 20)}).items():
        place(session, name, *point)
    [shooting] = [each for each in game.procedures() if each.name == "Shooting"]

    def likely(by_map):
        return likely_target(unit_named(session, "Firer"), shooting, session.position, by_map).name

    assert (likely(by_map=True), likely(by_map=False)) == ("Near", "Far")
