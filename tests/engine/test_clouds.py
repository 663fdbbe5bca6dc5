"""Templates on the map, and the clouds that they leave."""

from fractions import Fraction

import pytest

from gm_assistant.battle import features
from gm_assistant.battle.clouds import clouds_in
from gm_assistant.battle.events import Placed
from gm_assistant.battle.templates import Laid, under
from gm_assistant.combat.form import Form
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.engine.actions import Apply, Resolve
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.status import HIDDEN
from tests.battles import due, go_to, owed, reply, roll, set_status
from tests.engine.test_ranges_on_the_map import laid_out
from tests.maps import measured, place
from tests.support import calculate, unit_named


def facing(app, *gear):
    ours = {"Us": (["Human", *gear], 1, (10, 20))}
    return laid_out(app, "rogue-trader", ours, {"Them": (["Human"], 5, (16, 20))})


def leave(session, name, x, y):
    session.record(name, Placed(session.game.rules[f"weapon:{name}"], 1.5, at=(x, y)))


def places(session):
    return [(each.at, each.radius) for each in clouds_in(session.state)]


def test_a_template_lists_friends_and_hidden_units_by_their_spread(app):
    session = facing(app)
    set_status(session, "Them", HIDDEN)

    def caught(laid):
        return {each.unit.name: each.models for each in under(laid, session.state, session.game.tracker.stature)}

    assert caught(Laid("", (16, 20), 3)) == {"Them": 5}
    assert caught(Laid("", (12, 20), 1.5)).keys() == {"Us", "Them"}
    assert caught(Laid("", (12, 30), 1.5)) == {}
    assert caught(Laid("", (20, 20), 6, (10, 20), 1.65)).keys() == {"Them"}
    assert caught(Laid("", (0, 20), 6, (10, 20), 1.65)) == {}


def test_smoke_blocks_sight_but_not_infra_vision(app):
    session = facing(app, "Smoke grenade")
    assert measured(session, "Us", "Them").in_sight
    leave(session, "Smoke grenade", 13, 21.4)
    assert measured(session, "Us", "Them").obstruction == "Smoke is in the way"

    session = facing(app, "Infra-vision visor")
    leave(session, "Smoke grenade", 13, 21.4)
    assert measured(session, "Us", "Them").in_sight
    leave(session, "Blind grenade", 13, 21.4)
    assert not measured(session, "Us", "Them").in_sight


@pytest.mark.parametrize(("is_hidden", "expected"), [(False, [((16, 20), 1.5)]), (True, [])])
def test_gas_lies_on_its_target_unless_that_would_give_it_away(app, is_hidden, expected):
    session = facing(app, "Toxin gas grenade")
    set_status(session, "Them", HIDDEN, is_hidden)
    session.do(Resolve("Blast", unit_named(session, "Us").id, unit_named(session, "Them").id), SeededDice(1))
    assert (len(session.state.features), places(session)) == (1, expected)


def test_gas_drifts_downwind_and_attacks_those_inside(app):
    session = facing(app)
    leave(session, "Toxin gas grenade", 16, 26)
    go_to(session, 1, "B", "movement")
    roll(session, 6, title="Toxin")
    reply(session, "To the north", "Toxin")
    roll(session, 5, title="Toxin")
    assert places(session) == [((16, 21), 1.5)]

    place(session, "Them", 16, 20.5)
    go_to(session, 1, "B", "shooting")
    assert due(session) == ["In the toxin gas: Them"]
    reply(session, "Nobody is in it")
    go_to(session, 2, "A", "movement")
    roll(session, 6, title="Toxin")
    assert "to the north" in owed(session, "Toxin").reason


def test_a_vortex_wanders_divides_and_leaves_the_table(app):
    session = facing(app)
    leave(session, "Vortex grenade", 66, 40)
    go_to(session, 1, "B", "movement")
    for face in (8, 3, 4):
        roll(session, face, title="Vortex")
    assert places(session) == [((70, 40), 1.5)]

    go_to(session, 2, "A", "movement")
    for face in (9, 4):
        roll(session, face, title="Vortex")
    assert places(session) == [((70, 40), 1.5)] * 2
    for face in (8, 3, 4):
        roll(session, face, title="Vortex")
    assert places(session) == [((70, 40), 1.5)]


def test_a_cloud_with_no_place_drifts_without_questions(app):
    session = facing(app)
    session.record("gas", features.placed(session.game.rules["weapon:Toxin gas grenade"]))
    go_to(session, 1, "B", "movement")
    roll(session, 6, title="Toxin")
    assert due(session) == []


def test_beamstrike_smoke_hinders_a_shot_and_never_blocks_it(app):
    ours = {"Us": (["Regular LA", "Laser rifle"], 1, (10, 20))}
    session = laid_out(app, "beamstrike", ours, {"Them": (["Regular LA"], 1, (20, 20))})
    us, them = unit_named(session, "Us"), unit_named(session, "Them")

    def to_hit(**settings):
        return calculate(session.game, "Shooting", us, them, session.state, **settings).targets()[0].chance

    clear, by_hand = to_hit(), to_hit(smoke=1)
    session.record("smoke", Placed(session.game.rules["rule:smoke"], 1.75, at=(15, 21)))
    assert measured(session, "Us", "Them").in_sight
    assert Fraction(0) < to_hit() == by_hand < clear == to_hit(smoke=0)


def test_an_attack_by_gas_that_is_passed_over_outlasts_the_cloud(app):
    session = facing(app)
    leave(session, "Toxin gas grenade", 16, 20)
    go_to(session, 1, "B", "movement")
    place(session, "Them", 16, 20.5)
    go_to(session, 1, "B", "shooting")
    go_to(session, 2, "A", "movement")
    roll(session, 1, title="Toxin")
    assert (places(session), due(session)) == ([], ["In the toxin gas: Them"])

    roll(session, *[6] * 20, title="In the toxin gas")
    assert not unit_named(session, "Them").standing


@pytest.mark.parametrize(
    ("y", "faces", "is_struck"),
    [(26, (8, 12, 6), True), (26, (8, 6, 6), False), (26, (10,), True), (26, (1,), False), (29, (10,), False)],
)
def test_a_vortex_strikes_those_that_it_reaches_as_it_moves_or_swells(app, y, faces, is_struck):
    session = facing(app)
    place(session, "Us", 60, 40)
    leave(session, "Vortex grenade", 17, y - 1)
    go_to(session, 1, "B", "movement")
    for face in faces:
        roll(session, face, title="Vortex")
    assert due(session) == ["In the vortex: Them"] * is_struck

    if is_struck:
        roll(session, title="In the vortex")
        assert not unit_named(session, "Them").standing


def test_a_vortex_strikes_a_lone_model_on_its_way_off_the_table(app):
    session = facing(app)
    place(session, "Us", 70, 40)
    leave(session, "Vortex grenade", 67, 40)
    go_to(session, 1, "B", "movement")
    for face in (8, 3, 6):
        roll(session, face, title="Vortex")
    assert (places(session), due(session)) == ([], ["In the vortex: Us"])


def blast(session, name, dice, **settings):
    [procedure] = [each for each in session.game.procedures() if each.name == name]
    scene = Scene(unit_named(session, "Us"), unit_named(session, "Them"), session.state)
    calculation = procedure.calculate(scene, Form(settings))
    session.do(Apply(procedure, scene, calculation, calculation.resolver.roll(Cup.of(dice)), landing=(18, 22)))
    return [(each.sort, each.x, each.y, each.width, each.audience) for each in session.state.battle.battlefield.marks]


def test_a_rad_grenade_leaves_one_secret_hotspot_as_wide_as_its_level(app):
    session = facing(app, "Rad grenade")
    go_to(session, 1, "A", "shooting")
    hotspot = [("radiation", 18, 22, 9, ())]

    assert blast(session, "Blast", TypedDice([5, 4, 1]), covered=1) == hotspot
    assert blast(session, "Blast", SeededDice(1), covered=1) == hotspot
    assert due(session) == []


def test_a_mine_missile_leaves_a_round_field_of_its_mines(app):
    session = facing(app)
    go_to(session, 1, "A", "shooting")
    support = [each.name for each in session.game.rules.entries("weapon") if each.group == "Support"]
    left = blast(session, "Mines and support", SeededDice(1), weapon=1 + support.index("Mine missile"), covered=1)
    assert left == [("mines", 18, 22, 24, ())]

    go_to(session, 2, "A", "movement")
    place(session, "Us", 7, 11)
    assert "Mines: Us" in due(session)
    reply(session, "Done", "Mines")
    go_to(session, 3, "A", "movement")
    place(session, "Us", 8, 11)
    assert "Mines: Us" not in due(session), "a corner of the square is outside the circle"


def test_walking_out_of_a_vortex_does_not_drop_its_reminder(app):
    session = facing(app)
    leave(session, "Vortex grenade", 17, 20)
    go_to(session, 1, "B", "movement")
    roll(session, 4, title="Vortex")
    place(session, "Them", 30, 20)
    assert due(session) == ["In the vortex: Them"]
