"""What the tracker asks about aliens."""

import pytest

from gm_assistant.games.beamstrike.checks import army
from tests.battles import due, go_to, lose, order, owed, reply, roll, words
from tests.games.beamstrike.firing_range import alien
from tests.support import apply, calculate, model, scores, unit, unit_named


def test_a_queen_lays_on_4_and_an_egg_hatches_a_terror_on_6(game, fight):
    session = fight([unit(alien(game, "Bug queen"), name="Queen"), unit(alien(game, "Egg cluster"), name="Nest")])
    assert due(session) == []
    go_to(session, 1, "", "End of turn")

    roll(session, 6, title="Hatching: Nest")
    roll(session, 4, title="Laying")

    assert [each.name for each in session.state.units_of("A")] == ["Queen", "Nest", "Bug terror", "Bug egg cluster"]
    assert unit_named(session, "Bug terror").standing[0].items("weapon")[0].entry.name == "Acid spit"
    assert due(session) == ["Hatching: Bug egg cluster"]


def test_a_mimick_is_unmasked_on_5_with_a_first_shot(game, squad, fight):
    session = fight([squad("Line"), unit(alien(game, "Mimick"), name="Spy")])
    assert (due(session), unit_named(session, "Spy").is_on_table) == ([], False)
    go_to(session, 1, "A", "Fire")

    roll(session, 5, title="Unmasking")

    assert (due(session), unit_named(session, "Spy").is_on_table) == (["First shots"], True)


def test_spugs_whose_leader_falls_are_confused(game, fight):
    session = fight([unit(alien(game, "Spug drone", count=5), name="Pack")])

    reply(session, "Confused", "No leader")

    assert "confused" in " ".join(words(session, "Pack")).lower()
    assert session.game.tracker.actors(session.state) == []


def test_constructs_shut_down_when_their_scout_dies(game, fight):
    scout, construct = alien(game, "Grey control scout", count=2), alien(game, "Grey combat construct", leader=True)
    session = fight([unit(scout, construct, name="Squad")])
    lose(session, "Squad")
    assert "Shutting down: Squad" not in due(session)
    lose(session, "Squad")

    reply(session, "Done", "Shutting down")

    assert unit_named(session, "Squad").standing == []


def test_leaderless_growwlan_are_reminded_to_advance_and_bugs_are_not(game, fight):
    warriors, chief = alien(game, "Growwlan armoured infantry"), alien(game, "Growwlan chief")
    units = [unit(warriors, name="Alone"), unit(chief, name="Led"), unit(alien(game, "Bug runner"), name="Pack")]

    assert due(fight(units)) == ["Before it moves: Alone"]


def test_a_centaling_is_lost_to_the_second_kill(game, fight):
    session = fight([unit(alien(game, "Centaling mercenary"), name="Scout")])
    standing = []
    for _ in range(2):
        lose(session, "Scout")
        standing.append(len(unit_named(session, "Scout").standing))

    assert standing == [1, 0]


def test_constructs_shut_down_when_a_scout_who_stood_apart_dies(game, fight):
    scout, constructs = alien(game, "Grey control scout"), alien(game, "Grey combat construct", count=3)
    session = fight([unit(scout, name="Scout"), unit(constructs, name="Squad")])
    assert "Shutting down: Squad" not in due(session)
    lose(session, "Scout")

    reply(session, "Done", "Shutting down")

    assert unit_named(session, "Squad").standing == []


@pytest.mark.parametrize("profile", ["Spug drone", "Enforcer", "Rebel devout"])
def test_an_army_that_ignores_morale_is_never_called_shaken(game, fight, profile):
    line = unit(alien(game, profile, count=6), name="Line")
    session = fight([line])

    lose(session, "Line", 4)

    assert game.tracker.meter("A", session.state) == ("Morale 2 of 6 · never shaken", 2, 6, 0)
    assert army.notes([line], game.rules) == ["Morale 6, never shaken"]


@pytest.mark.parametrize(("giant", "score"), [("Thuntra armoured infantry", "5+"), ("Bug colossus", "4+")])
def test_a_giant_overturns_as_hull_class_3_with_its_own_troop_roll(game, fight, giant, score):
    vehicles = [unit(model(game, each, "Tracked"), name=each) for each in ("Armoured personnel carrier", "Light tank")]
    session = fight(vehicles, [unit(alien(game, giant))])

    carrier, tank = (
        calculate(game, "Collision", each, None, session.state, kind="Overturned")
        for each in session.state.units_of("A")
    )

    assert (scores(carrier), tank.resolver) == ([score], None)


@pytest.mark.parametrize("foe", ["Grey close scout", "Hibevor light infantry", "Enforcer", "Light tank"])
def test_a_mimick_needs_enemies_on_foot_who_cannot_detect_it(game, squad, fight, foe):
    session = fight([squad("Line"), unit(alien(game, "Mimick"), name="Spy")], [unit(alien(game, foe))])
    go_to(session, 1, "A", "Fire")

    assert "Unmasking: Spy" not in due(session)


def test_hibevor_need_not_take_cover_in_powered_armour_or_a_vehicle(game, fight):
    light, powered = alien(game, "Hibevor light infantry"), alien(game, "Hibevor power armoured infantry")
    carrier = unit(model(game, "Armoured personnel carrier", "Tracked"), name="APC")
    session = fight([unit(light, name="Light"), unit(powered, name="Powered"), carrier])

    def must_roll(name):
        return "passes cover" in owed(session, f"Before it moves: {name}").reason

    assert (must_roll("Light"), must_roll("Powered")) == (True, False)
    order(session, "Light", "APC", "Boards")
    go_to(session, 1, "A", "Second move")
    assert not must_roll("Light")


@pytest.mark.parametrize("profile", ["Spug drone", "Enforcer"])
def test_a_tank_does_not_make_spugs_or_replicans_subject_to_morale(game, profile):
    units = [unit(alien(game, profile, count=6)), unit(model(game, "Light tank", "Grav"))]

    assert army.notes(units, game.rules)[0] == "Morale 9, never shaken"


@pytest.mark.parametrize("faces", [None, (10, 1, 1)])
def test_one_win_with_the_paralysis_rod_removes_a_centaling(game, fight, faces):
    grey, centaling = alien(game, "Grey close scout"), alien(game, "Centaling mercenary", "Sword")
    session = fight([unit(grey, name="Grey")], [unit(centaling, name="Scout")])

    apply(session, "Hand-to-hand", unit_named(session, "Grey"), unit_named(session, "Scout"), 0, 1, faces=faces)

    assert unit_named(session, "Scout").standing == []
