from gm_assistant.engine.actions import EndTurn, Join, NextPhase, SplitOff, Wound
from gm_assistant.games.rogue_trader.statuses import PURSUING, ROUTING, STANDING_STILL
from tests.battles import actors, coming, go_to, lose, order, owed, reply, roll, set_status, words
from tests.battles import due as titles
from tests.support import SYSTEM, apply, calculate, scores, unit_named


def advance(session, phases):
    for _ in range(phases):
        session.do(NextPhase())


def due(session):
    return [
        (session.state.units[each.unit].name, each.title, each.reason, str(each.test)) for each in session.agenda.due
    ]


def test_losses_add_up_over_a_turn_to_a_third(session):
    lose(session, "Ork squad 2", 1)
    assert due(session) == []

    advance(session, 1)
    lose(session, "Ork squad 2", 1)
    assert due(session) == [("Ork squad 2", "Rout test", "Lost 2 of 5 to fire in one turn.", "7 or less")]


def test_losses_do_not_carry_into_the_next_turn_and_exactly_a_third_counts(session):
    lose(session, "Marine squad 2", 1)
    session.do(EndTurn())
    assert due(session) == []

    lose(session, "Marine squad 2", 1)
    assert due(session) == [("Marine squad 2", "Rout test", "Lost 1 of 3 to fire in one turn.", "8 or less")]


def test_the_other_reading_spares_exactly_a_third_once_the_battle_takes_it_up(app, session):
    lose(session, "Marine squad 2", 1)
    session.do(EndTurn())
    lose(session, "Marine squad 2", 1)

    app.house_rules.choose_reading(SYSTEM, session.game.rules["ruling:Rout at exactly a third"], "Over a third")
    assert (len(due(session)), session.has_old_rules()) == (1, True)

    session.update_rules()
    assert (due(session), session.has_old_rules()) == ([], False)


def test_a_test_stays_owed_until_it_is_answered_and_comes_once_a_turn(session):
    lose(session, "Ork squad 2", 2)
    reply(session, "Passed")
    lose(session, "Ork squad 2", 1)
    lose(session, "Ork squad 3", 2)
    advance(session, 12)

    assert [each[:3] for each in due(session)] == [("Ork squad 3", "Rout test", "Lost 2 of 5 to fire in one turn.")]


def test_the_leaders_leadership_is_used_until_he_falls(session):
    lose(session, "Hruk's squad", 2)
    assert session.agenda.due[0].test.base.why == "Hruk's Ld"

    session.do(Wound(unit_named(session, "Hruk's squad").id, unit_named(session, "Hruk's squad").unit.models[0].id))
    assert session.agenda.due[0].test.base.why == "The troops' Ld"


def test_a_wiped_out_or_frenzied_unit_does_not_test(session):
    set_status(session, "Ork squad 3", "Frenzied")
    lose(session, "Ork squad 2", 5)
    lose(session, "Ork squad 3", 3)

    assert due(session) == []


def test_the_loser_of_a_melee_tests_and_a_draw_does_not(session):
    advance(session, 2)
    lose(session, "Ork squad 2", 2, "Marine squad 1")
    lose(session, "Marine squad 1", 1, "Ork squad 2")
    assert due(session) == [
        ("Ork squad 2", "Rout test", "Lost the round, 1 to 2 in wounds. Push it back 2″.", "7 or less")
    ]

    lose(session, "Marine squad 1", 1, "Ork squad 2")
    assert due(session) == []


def test_melee_wounds_with_no_opponent_picked_are_set_against_each_other(session):
    advance(session, 2)
    lose(session, "Ork squad 2", 1)
    lose(session, "Marine squad 1", 2)

    assert [each[0] for each in due(session)] == ["Marine squad 1"]


def test_in_the_books_messy_combat_only_the_outright_loser_tests(session):
    advance(session, 2)
    marines = unit_named(session, "Marine squad 1")
    for name, lost, caused in (("Ork squad 2", 3, 0), ("Ork squad 3", 1, 2)):
        orks = unit_named(session, name)
        apply(session, "Hand-to-hand", orks, marines, lost, caused)

    assert [each[0] for each in due(session)] == ["Ork squad 2"]


def test_routers_rally_from_the_turn_after_and_owe_nothing_for_their_flight(session):
    lose(session, "Ork squad 2", 2)
    roll(session, 4, 4)
    assert ROUTING in unit_named(session, "Ork squad 2").statuses

    advance(session, 5)
    assert due(session) == []

    advance(session, 2)
    lose(session, "Ork squad 2", 2)
    session.do(EndTurn())
    session.do(EndTurn())
    assert (session.state.moment.turn, session.state.moment.phase) == (2, "rallying")
    assert [(each[1], each[3]) for each in due(session)] == [("Rally test", "5 or less")]  # Ld 7, and alone.

    roll(session, 2, 3)
    assert (list(unit_named(session, "Ork squad 2").statuses), due(session)) == ([STANDING_STILL], [])


def test_the_winner_is_asked_about_pursuit_and_follows_up_next_turn(session):
    advance(session, 2)
    apply(session, "Hand-to-hand", unit_named(session, "Marine squad 1"), unit_named(session, "Ork squad 2"), 0, 1)
    reply(session, "Failed")
    assert [(each[0], each[1], each[3]) for each in due(session)] == [
        ("Marine squad 1", "Test not to pursue", "8 or less")
    ]

    reply(session, "Failed")
    advance(session, 6)
    marines, orks = unit_named(session, "Marine squad 1"), unit_named(session, "Ork squad 2")
    assert PURSUING in marines.statuses
    # WS 4 against a router's 1 needs 3, and following up is +1.
    assert scores(calculate(session.game, "Hand-to-hand", marines, orks, session.state))[0] == "2+"


def test_a_test_made_in_the_calculator_settles_the_one_that_is_owed(session):
    lose(session, "Ork squad 2", 2)
    orks = unit_named(session, "Ork squad 2")

    apply(session, "Morale and psychology", orks, orks, faces=(3, 4))

    assert (due(session), unit_named(session, "Ork squad 2").statuses) == ([], {})


def test_a_rally_that_was_passed_over_is_still_owed_and_brings_a_turn_of_standing_still(session):
    set_status(session, "Ork squad 2", "Routing")
    go_to(session, 2, "orks", "Movement")
    assert "it runs 8″" in owed(session, "Compulsory move").reason

    go_to(session, 2, "marines", "Shooting")
    reply(session, "Passed", "Rally test")
    session.do(EndTurn())
    assert (titles(session), "Ork squad 2" in actors(session)) == (["Stands still: Ork squad 2"], False)

    go_to(session, 4, "orks", "Movement")
    assert (titles(session), "Ork squad 2" in actors(session)) == ([], True)


def win_a_round(session):
    go_to(session, 1, "orks", "Hand-to-hand")
    lose(session, "Ork squad 2", 1, "Marine squad 1")


def test_a_winner_that_will_not_follow_up_leaves_the_melee(session):
    win_a_round(session)
    reply(session, "Passed", "Rout test")

    reply(session, "Passed", "Test not to follow up: Marine squad 1")

    assert (titles(session), words(session, "Marine squad 1")) == ([], ["Fought"])


def test_pursuers_test_as_the_routers_move_and_may_chase_them_off_the_table(session):
    win_a_round(session)
    reply(session, "Failed")
    reply(session, "Pursues")
    go_to(session, 2, "orks", "Movement")
    assert titles(session) == ["Compulsory move: Ork squad 2", "Test not to pursue: Marine squad 1"]

    reply(session, "Left, and its pursuers too")
    session.do(EndTurn())
    assert (words(session, "Ork squad 2"), owed(session, "Return").score) == (["Fled"], "4+ on D6")

    roll(session, 4)
    assert words(session, "Marine squad 1") == []


def test_those_who_hold_back_stand_still_through_their_next_turn(session):
    win_a_round(session)
    reply(session, "Failed")

    reply(session, "Passed")

    assert "Turn 1 · Marines · Rallying: Standing still ends: Marine squad 1" in coming(session)


def test_nobody_pursues_while_it_has_another_enemy_to_fight(session):
    order(session, "Ork squad 3", "Marine squad 1", "Charges")
    win_a_round(session)
    assert titles(session) == ["Melee: Ork squad 3 and Marine squad 1"]

    reply(session, "No wounds")
    reply(session, "Failed", "Rout test")
    assert titles(session) == ["Gets away: Ork squad 2"]

    reply(session, "They part")
    assert (titles(session), words(session, "Marine squad 1")[0]) == ([], "In melee with Ork squad 3")


def test_a_late_answer_takes_effect_from_when_it_was_owed(session):
    win_a_round(session)
    session.do(EndTurn())

    reply(session, "Failed")

    assert unit_named(session, "Ork squad 2").statuses[ROUTING].player_turn == (1, "orks")
    assert (session.state.moment.side, titles(session)) == ("marines", ["Test not to pursue: Marine squad 1"])


def test_splitting_and_joining_bring_no_tests_for_old_losses(session):
    lose(session, "Ork squad 2", 1)
    lose(session, "Ork squad 3", 2)
    reply(session, "Passed")
    go_to(session, 3, "orks", "Movement")

    for _ in range(2):
        session.do(SplitOff(unit_named(session, "Ork squad 2").falling_order[0].id))
    session.do(Join(unit_named(session, "Ork squad 3").id, unit_named(session, "Thrugg").id))

    assert titles(session) == []


def test_the_tests_that_hatred_spared_are_not_owed_when_it_ends(session):
    set_status(session, "Ork squad 2", "Hating")
    lose(session, "Ork squad 2", 2)
    win_a_round(session)
    go_to(session, 1, "marines", "Movement")

    set_status(session, "Ork squad 2", "Hating", on=False)

    assert titles(session) == []


def test_a_parting_blow_is_no_round_of_melee(session):
    order(session, "Ork squad 2", "Sentry 1", "Charges")
    orks, sentry = unit_named(session, "Ork squad 2"), unit_named(session, "Sentry 1")

    apply(session, "Hand-to-hand", orks, sentry, 1, 0, leaving=1)

    assert (session.agenda.due, session.agenda.coming) == ([], [])


def test_routers_that_have_moved_have_made_their_compulsory_move(session):
    lose(session, "Ork squad 2", 2)
    advance(session, 12)
    reply(session, "Failed")
    assert titles(session) == ["Compulsory move: Ork squad 2"]

    order(session, "Ork squad 2", "Moved")
    assert titles(session) == []
    order(session, "Ork squad 2", "Has not moved")
    assert titles(session) == ["Compulsory move: Ork squad 2"]


def test_a_unit_that_moved_before_its_late_rout_test_has_still_to_run(session):
    lose(session, "Ork squad 2", 2)
    advance(session, 12)
    order(session, "Ork squad 2", "Moved")
    reply(session, "Failed")

    assert titles(session) == ["Compulsory move: Ork squad 2"]
