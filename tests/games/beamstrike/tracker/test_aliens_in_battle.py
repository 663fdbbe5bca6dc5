"""What the tracker asks about aliens."""

from tests.battles import due, go_to, lose, reply, roll, words
from tests.games.beamstrike.firing_range import alien
from tests.support import unit, unit_named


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
