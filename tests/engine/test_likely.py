import pytest

from gm_assistant.engine.actions import Finish
from gm_assistant.engine.likely import likely_target, next_go
from gm_assistant.engine.open_actions import objection
from tests.battles import battle, go_to, lose, order, owed, reply, set_status
from tests.support import FARM, OUTPOST, PATROL, apply, model, unit, unit_named


@pytest.fixture
def skirmish(app, game):
    def squads(*names):
        return [unit(model(game, "Human", "Lasgun", count=9), name=name) for name in names]

    session = battle(app, squads("A1", "A2", "A3"), squads("B1", "B2", "B3"))
    go_to(session, 1, "A", "Shooting")
    return session


def procedure(session, name):
    return next(each for each in session.game.procedures() if each.name == name)


def guess(session, name, doing="Shooting"):
    return likely_target(unit_named(session, name), procedure(session, doing), session.position).name


def shoot(session, firer, target):
    apply(session, "Shooting", unit_named(session, firer), unit_named(session, target), 0)


def test_the_target_is_the_one_last_fired_at_even_in_vain_or_else_the_one_that_fired(skirmish):
    shoot(skirmish, "A1", "B2")
    shoot(skirmish, "A2", "B3")

    assert [guess(skirmish, name) for name in ("A1", "A2", "A3")] == ["B2", "B3", "B3"]
    assert [guess(skirmish, name) for name in ("B2", "B3", "B1")] == ["A1", "A2", "A2"]


@pytest.mark.parametrize("status", ["Hidden", "Off table", "Fled"])
def test_the_target_is_never_one_that_cannot_be_shot(skirmish, status):
    shoot(skirmish, "A1", "B1")
    set_status(skirmish, "B1", status)
    order(skirmish, "A2", "B2", "Charges")

    assert (guess(skirmish, "A1"), guess(skirmish, "A2", "Hand-to-hand")) == ("B3", "B2")


def test_an_impossible_pair_says_why(skirmish):
    def why(doing, one, other):
        pair = unit_named(skirmish, one), unit_named(skirmish, other)
        return objection(procedure(skirmish, doing), *pair, skirmish.position)

    lose(skirmish, "B3", 9)
    order(skirmish, "A2", "B2", "Charges")

    assert [why("Shooting", "A1", each) for each in ("A3", "B3", "B2", "B1")] == [
        "A3 is on the same side.",
        "B3 has no models left.",
        "B2 is in a melee.",
        "",
    ]
    assert why("Hand-to-hand", "A2", "B1") == "B1 is not fighting A2."


def test_a_unit_that_is_passed_over_waits_for_the_rest(skirmish):
    shoot(skirmish, "A2", "B1")
    assert next_go(skirmish.position, unit_named(skirmish, "A2")).unit.name == "A3"

    shoot(skirmish, "A3", "B1")
    assert next_go(skirmish.position, unit_named(skirmish, "A3")).unit.name == "A1"

    shoot(skirmish, "A1", "B1")
    assert next_go(skirmish.position) is None


def test_in_star_wars_the_winner_of_the_initiative_goes_first_and_then_the_sides_alternate(app):
    session = app.battles.get(app.battles.start(OUTPOST))
    reply(session, "Won by Rebels")
    go_to(session, 1, "", "Movement")
    sides, last = [], None
    for _ in range(4):
        last = next_go(session.position, last).unit
        sides.append(session.state.battle.army(last.side).name)
        session.do(Finish(last.id))

    assert sides == ["Rebels", "Imperials", "Rebels", "Imperials"]


def test_in_beamstrike_a_melee_waits_for_the_last_move(app):
    session = app.battles.get(app.battles.start(PATROL))
    order(session, "Veteran squad", "Zealots", "Moves into contact with")
    assert next_go(session.position).reminder is None

    for actor in session.position.actors:
        session.do(Finish(actor.unit))
    assert next_go(session.position).reminder == owed(session, "Melee: Veteran squad and Zealots")


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_each_phase_suggests_only_procedures_that_the_game_has(app, sample):
    session = app.battles.get(app.battles.start(sample))
    known, firsts = {each.name for each in session.game.procedures()}, []
    for moment in session.state.schedule.own(session.state.battle.sides[0]):
        go_to(session, 1, moment.side, moment.phase)
        suited = [session.game.suited(each, session.state) for each in session.state.units.values()]
        assert {name for names in suited for name in names} <= known
        firsts += suited[0][:1]

    assert firsts[:2] == ["Movement", "Shooting"]


def test_a_casualty_that_is_only_entered_shows_where_the_fire_is_going(skirmish):
    lose(skirmish, "B3")

    assert guess(skirmish, "A1") == "B3"


def test_a_routing_unit_is_not_offered_a_charge(skirmish):
    set_status(skirmish, "A1", "Routing")

    assert order(skirmish, "A1", "B1", "Charges") == "A routing unit must run from the enemy."
