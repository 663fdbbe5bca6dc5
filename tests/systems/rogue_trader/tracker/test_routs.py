from tests.battles import actors, coming, go_to, lose, order, owed, reply, roll, set_status, words
from tests.battles import due as titles
from tests.support import SYSTEM, apply, calculate, scores, unit_named


def advance(table, phases):
    for _ in range(phases):
        table.next_phase()


def due(table):
    return [(table.state.units[each.unit].name, each.title, each.reason, str(each.test)) for each in table.agenda.due]


def test_losses_add_up_over_a_turn_to_a_third(table):
    lose(table, "Ork squad 2", 1)
    assert due(table) == []

    advance(table, 1)
    lose(table, "Ork squad 2", 1)
    assert due(table) == [("Ork squad 2", "Rout test", "Lost 2 of 5 to fire in one turn.", "7 or less")]


def test_losses_do_not_carry_into_the_next_turn_and_exactly_a_third_counts(table):
    lose(table, "Marine squad 2", 1)
    table.end_player_turn()
    assert due(table) == []

    lose(table, "Marine squad 2", 1)
    assert due(table) == [("Marine squad 2", "Rout test", "Lost 1 of 3 to fire in one turn.", "8 or less")]


def test_the_other_reading_spares_exactly_a_third_once_the_battle_takes_it_up(desk, table):
    lose(table, "Marine squad 2", 1)
    table.end_player_turn()
    lose(table, "Marine squad 2", 1)

    desk.house_rules.choose_reading(SYSTEM, table.game.rules["ruling:Rout at exactly a third"], "Over a third")
    assert (len(due(table)), table.has_old_rules()) == (1, True)

    table.update_rules()
    assert (due(table), table.has_old_rules()) == ([], False)


def test_a_test_stays_owed_until_it_is_answered_and_comes_once_a_turn(table):
    lose(table, "Ork squad 2", 2)
    reply(table, "Passed")
    lose(table, "Ork squad 2", 1)
    lose(table, "Ork squad 3", 2)
    advance(table, 12)

    assert [each[:3] for each in due(table)] == [("Ork squad 3", "Rout test", "Lost 2 of 5 to fire in one turn.")]


def test_the_leaders_leadership_is_used_until_he_falls(table):
    lose(table, "Hruk's squad", 2)
    assert table.agenda.due[0].test.base.why == "Hruk's Ld"

    table.wound(unit_named(table, "Hruk's squad").id, unit_named(table, "Hruk's squad").unit.models[0].id)
    assert table.agenda.due[0].test.base.why == "The troops' Ld"


def test_a_wiped_out_or_frenzied_unit_does_not_test(table):
    set_status(table, "Ork squad 3", "Frenzied")
    lose(table, "Ork squad 2", 5)
    lose(table, "Ork squad 3", 3)

    assert due(table) == []


def test_the_loser_of_a_melee_tests_and_a_draw_does_not(table):
    advance(table, 2)
    lose(table, "Ork squad 2", 2, "Marine squad 1")
    lose(table, "Marine squad 1", 1, "Ork squad 2")
    assert due(table) == [
        ("Ork squad 2", "Rout test", "Lost the round, 1 to 2 in wounds. Push it back 2″.", "7 or less")
    ]

    lose(table, "Marine squad 1", 1, "Ork squad 2")
    assert due(table) == []


def test_melee_wounds_with_no_opponent_picked_are_set_against_each_other(table):
    advance(table, 2)
    lose(table, "Ork squad 2", 1)
    lose(table, "Marine squad 1", 2)

    assert [each[0] for each in due(table)] == ["Marine squad 1"]


def test_in_the_books_messy_combat_only_the_outright_loser_tests(table):
    advance(table, 2)
    marines = unit_named(table, "Marine squad 1")
    for name, lost, caused in (("Ork squad 2", 3, 0), ("Ork squad 3", 1, 2)):
        orks = unit_named(table, name)
        apply(table, "Hand-to-hand", orks, marines, lost, caused)

    assert [each[0] for each in due(table)] == ["Ork squad 2"]


def test_routers_rally_from_the_turn_after_and_owe_nothing_for_their_flight(table):
    lose(table, "Ork squad 2", 2)
    roll(table, 4, 4)
    assert "Routing" in unit_named(table, "Ork squad 2").statuses

    advance(table, 5)
    assert due(table) == []

    advance(table, 2)
    lose(table, "Ork squad 2", 2)
    table.end_player_turn()
    table.end_player_turn()
    assert (table.state.moment.turn, table.state.moment.phase) == (2, "Rallying")
    assert [(each[1], each[3]) for each in due(table)] == [("Rally test", "5 or less")]  # Ld 7, and alone.

    roll(table, 2, 3)
    assert (list(unit_named(table, "Ork squad 2").statuses), due(table)) == (["Standing still"], [])


def test_the_winner_is_asked_about_pursuit_and_follows_up_next_turn(table):
    advance(table, 2)
    apply(table, "Hand-to-hand", unit_named(table, "Marine squad 1"), unit_named(table, "Ork squad 2"), 0, 1)
    reply(table, "Failed")
    assert [(each[0], each[1], each[3]) for each in due(table)] == [
        ("Marine squad 1", "Test not to pursue", "8 or less")
    ]

    reply(table, "Failed")
    advance(table, 6)
    marines, orks = unit_named(table, "Marine squad 1"), unit_named(table, "Ork squad 2")
    assert "Pursuing" in marines.statuses
    # WS 4 against a router's 1 needs 3, and following up is +1.
    assert scores(calculate(table.game, "Hand-to-hand", marines, orks, table.state))[0] == "2+"


def test_a_test_made_in_the_calculator_settles_the_one_that_is_owed(table):
    lose(table, "Ork squad 2", 2)
    orks = unit_named(table, "Ork squad 2")

    apply(table, "Morale and psychology", orks, orks, faces=(3, 4))

    assert (due(table), unit_named(table, "Ork squad 2").statuses) == ([], {})


def test_a_rally_that_was_passed_over_is_still_owed_and_brings_a_turn_of_standing_still(table):
    set_status(table, "Ork squad 2", "Routing")
    go_to(table, 2, "orks", "Movement")
    assert "it runs 8″" in owed(table, "Compulsory move").reason

    go_to(table, 2, "marines", "Shooting")
    reply(table, "Passed", "Rally test")
    table.end_player_turn()
    assert (titles(table), "Ork squad 2" in actors(table)) == (["Stands still: Ork squad 2"], False)

    go_to(table, 4, "orks", "Movement")
    assert (titles(table), "Ork squad 2" in actors(table)) == ([], True)


def win_a_round(table):
    go_to(table, 1, "orks", "Hand-to-hand")
    lose(table, "Ork squad 2", 1, "Marine squad 1")


def test_a_winner_that_will_not_follow_up_leaves_the_melee(table):
    win_a_round(table)
    reply(table, "Passed", "Rout test")

    reply(table, "Passed", "Test not to follow up: Marine squad 1")

    assert (titles(table), words(table, "Marine squad 1")) == ([], ["Fought"])


def test_pursuers_test_as_the_routers_move_and_may_chase_them_off_the_table(table):
    win_a_round(table)
    reply(table, "Failed")
    reply(table, "Pursues")
    go_to(table, 2, "orks", "Movement")
    assert titles(table) == ["Compulsory move: Ork squad 2", "Test not to pursue: Marine squad 1"]

    reply(table, "Left, and its pursuers too")
    table.end_player_turn()
    assert (words(table, "Ork squad 2"), owed(table, "Return").score) == (["Fled"], "4+ on D6")

    roll(table, 4)
    assert words(table, "Marine squad 1") == []


def test_those_who_hold_back_stand_still_through_their_next_turn(table):
    win_a_round(table)
    reply(table, "Failed")

    reply(table, "Passed")

    assert "Turn 1 · Marines · Rallying: Standing still ends: Marine squad 1" in coming(table)


def test_nobody_pursues_while_it_has_another_enemy_to_fight(table):
    order(table, "Ork squad 3", "Marine squad 1", "Charges")
    win_a_round(table)

    reply(table, "Failed", "Rout test")

    assert titles(table) == ["Melee: Ork squad 3 and Marine squad 1"]


def test_a_late_answer_takes_effect_from_when_it_was_owed(table):
    win_a_round(table)
    table.end_player_turn()

    reply(table, "Failed")

    assert unit_named(table, "Ork squad 2").statuses["Routing"].player_turn == (1, "orks")
    assert (table.state.moment.side, titles(table)) == ("marines", ["Test not to pursue: Marine squad 1"])


def test_splitting_and_joining_bring_no_tests_for_old_losses(table):
    lose(table, "Ork squad 2", 1)
    lose(table, "Ork squad 3", 2)
    reply(table, "Passed")
    go_to(table, 3, "orks", "Movement")

    for _ in range(2):
        table.split_off(unit_named(table, "Ork squad 2").falling_order[0].id)
    table.join(unit_named(table, "Ork squad 3").id, unit_named(table, "Thrugg").id)

    assert titles(table) == []


def test_the_tests_that_hatred_spared_are_not_owed_when_it_ends(table):
    set_status(table, "Ork squad 2", "Hating")
    lose(table, "Ork squad 2", 2)
    win_a_round(table)
    go_to(table, 1, "marines", "Movement")

    set_status(table, "Ork squad 2", "Hating", on=False)

    assert titles(table) == []


def test_a_parting_blow_is_no_round_of_melee(table):
    order(table, "Ork squad 2", "Sentry 1", "Charges")
    orks, sentry = unit_named(table, "Ork squad 2"), unit_named(table, "Sentry 1")

    apply(table, "Hand-to-hand", orks, sentry, 1, 0, leaving=1)

    assert (table.agenda.due, table.agenda.coming) == ([], [])
