"""Hand to hand combat with multiple attackers."""

from tests.battles import actors, due, order
from tests.support import apply, calculate, unit_named

CONTACT = "Moves into contact with"


def bouts(session, attacker, defender):
    pair = unit_named(session, attacker), unit_named(session, defender)
    return calculate(session.game, "Hand-to-hand", *pair, session.state).resolver.bouts


def test_two_units_gang_up_and_the_defender_loses_3_for_each_opponent_above_one(fight, squad):
    session = fight([squad("One", 3), squad("Two", 2)], [squad("Foes", 2)])
    alone = bouts(session, "One", "Foes")[0].defender.bonuses[0]
    for name in ("One", "Two"):
        order(session, name, "Foes", CONTACT)

    together = bouts(session, "One", "Foes")
    assert [(len(each.attackers), each.defender.bonuses[0] - alone) for each in together] == [(3, -6), (2, -3)]
    assert due(session) == ["Melee: One and Foes"]

    apply(session, "Hand-to-hand", unit_named(session, "One"), unit_named(session, "Foes"), 1, 0, 1, 0, 1)
    units = [unit_named(session, name) for name in ("One", "Two", "Foes")]
    assert [(len(each.standing), each.links) for each in units] == [(2, {}), (1, {}), (1, {})]
    assert (units[1].injuries[0].by, due(session)) == (units[2].id, ["B is shaken"])


def test_a_figure_fights_once_in_a_phase(fight, squad):
    session = fight([squad("Ours", 5)], [squad("Left", 5), squad("Right", 5)])
    for name in ("Left", "Right"):
        order(session, "Ours", name, CONTACT)
    assert len(bouts(session, "Ours", "Left")) == 3

    apply(session, "Hand-to-hand", unit_named(session, "Ours"), unit_named(session, "Left"), 1, 0, 2)
    assert (len(bouts(session, "Ours", "Right")), due(session)) == (2, ["Melee: Ours and Right"])


def test_an_attacker_moves_no_further(fight, squad):
    session = fight([squad("Ours"), squad("Others")])
    apply(session, "Hand-to-hand", unit_named(session, "Ours"), unit_named(session, "Foes"), 0, 0)

    assert actors(session) == ["Others"]


def test_a_unit_that_moves_into_cover_is_in_it(fight, squad):
    session = fight([squad("Ours")])
    order(session, "Ours", "Moves into hard cover")

    assert (actors(session), [each.id for each in unit_named(session, "Ours").statuses]) == ([], ["in-hard-cover"])


def test_units_share_the_four_places_round_one_figure_as_the_gm_likes(fight, squad):
    session = fight([squad("One", 5), squad("Two", 4)], [squad("Foe", 1)])
    for name in ("One", "Two"):
        order(session, name, "Foe", CONTACT)

    def places(**settings):
        pair = unit_named(session, "One"), unit_named(session, "Foe")
        [bout] = calculate(session.game, "Hand-to-hand", *pair, session.state, **settings).resolver.bouts
        return [session.state.owner(each.id).name for each in bout.attackers]

    assert places() == ["One", "One", "Two", "Two"]
    assert places(One_places=1) == ["One", "Two", "Two", "Two"]
    assert places(One_places=4) == ["One"] * 4
