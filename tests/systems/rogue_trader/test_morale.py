from gm_assistant.dice.source import TypedDice
from tests.support import SYSTEM, apply, calculate, scores, unit_named


def lose(table, name, models, opponent=""):
    for _ in range(models):
        table.wound(unit_named(table, name).id, opponent=opponent and unit_named(table, opponent).id)


def advance(table, phases):
    for _ in range(phases):
        table.next_phase()


def due(table):
    return [(table.state.units[each.unit].name, each.title, each.reason, str(each.test)) for each in table.reminders()]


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
    table.answer(table.reminders()[0], "passed")
    lose(table, "Ork squad 2", 1)
    lose(table, "Ork squad 3", 2)
    advance(table, 12)

    assert [each[:3] for each in due(table)] == [("Ork squad 3", "Rout test", "Lost 2 of 5 to fire in one turn.")]


def test_the_leaders_leadership_is_used_until_he_falls(table):
    lose(table, "Hruk's squad", 2)
    assert table.reminders()[0].test.base.why == "Hruk's Ld"

    table.wound(unit_named(table, "Hruk's squad").id, unit_named(table, "Hruk's squad").unit.models[0].id)
    assert table.reminders()[0].test.base.why == "The troops' Ld"


def test_a_wiped_out_or_frenzied_unit_does_not_test(table):
    table.set_status(unit_named(table, "Ork squad 3").id, "Frenzied", True)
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
    table.roll_for(table.reminders()[0], TypedDice([4, 4]))
    assert "Routing" in unit_named(table, "Ork squad 2").statuses

    advance(table, 5)
    assert due(table) == []

    advance(table, 2)
    lose(table, "Ork squad 2", 2)
    table.end_player_turn()
    table.end_player_turn()
    assert (table.state.moment.turn, table.state.moment.phase) == (2, "Rallying")
    assert [(each[1], each[3]) for each in due(table)] == [("Rally test", "5 or less")]  # Ld 7, and alone.

    table.roll_for(table.reminders()[0], TypedDice([2, 3]))
    assert (unit_named(table, "Ork squad 2").statuses, due(table)) == ({}, [])


def test_the_winner_is_asked_about_pursuit_and_follows_up_next_turn(table):
    advance(table, 2)
    apply(table, "Hand-to-hand", unit_named(table, "Marine squad 1"), unit_named(table, "Ork squad 2"), 0, 1)
    table.answer(table.reminders()[0], "failed")
    assert [(each[0], each[1], each[3]) for each in due(table)] == [
        ("Marine squad 1", "Test not to pursue", "8 or less")
    ]

    table.answer(table.reminders()[0], "failed")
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
