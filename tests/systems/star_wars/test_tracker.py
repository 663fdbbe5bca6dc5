"""The round, Fear Tests, retreats, close combats and routs, as the GM meets them."""

import random

import pytest
from msgspec.structs import replace

from gm_assistant.desk.house_rules import standard_gear
from gm_assistant.errors import UserError
from tests import support
from tests.battles import actors, battle, coming, due, go_to, lose, order, owed, reply, roll, words
from tests.random_play import act_at_random, everything
from tests.support import model, unit, unit_named

SYSTEM = "star-wars"
CHARGE = "Moves within 1″ of"
UNITS = {
    "Troopers": {"Stormtrooper": 9},
    "Scouts": {"Scout trooper": 4},
    "Guard": {"Stormtrooper": 4, "Darth Vader": 1},
    "Vader": {"Darth Vader": 1},
    "Fett": {"Boba Fett": 1},
    "Walker": {"AT-ST": 1},
    "Carrier": {"AT-AT": 1},
    "Gun": {"E-web": 1, "Imperial gunner": 2},
    "Rebels": {"Rebel trooper": 9},
    "Pickets": {"Rebel trooper": 2},
    "Commandos": {"Rebel commando": 4},
    "Leia": {"Leia Organa": 1},
    "Jedi": {"Jedi Knight": 2},
    "Droids": {"Battle droid": 10},
}


@pytest.fixture
def squad(game):
    def equipped(profile, count):
        bare = model(game, profile, count=count)
        return replace(bare, gear=standard_gear(bare.profile, game.rules))

    return lambda name: unit(*(equipped(*each) for each in UNITS[name].items()), name=name)


@pytest.fixture
def fight(desk, squad):
    """Each army is its units' names. A has won the initiative, unless there is no phase to go on to."""

    def start(*armies, phase="Shooting"):
        table = battle(desk, *([squad(name) for name in army.split()] for army in armies), system=SYSTEM)
        if phase:
            reply(table, "Won by A")
            go_to(table, 1, "", phase)
        return table

    return start


@pytest.fixture
def read_as(desk, game):
    return lambda ruling, reading: desk.house_rules.choose_reading(SYSTEM, game.rules[f"ruling:{ruling}"], reading)


def on_to(table, turn, phase):
    go_to(table, turn, "", "Initiative")
    reply(table, "Won by A", "Initiative")
    go_to(table, turn, "", phase)


def apply(table, procedure, attacker, target, *counts, faces=None):
    support.apply(table, procedure, unit_named(table, attacker), unit_named(table, target), *counts, faces=faces)


def wipe_out(table, name):
    while unit_named(table, name).standing:
        lose(table, name)


def meter(table, side):
    return table.game.tracker.meter(side, table.state).words


def told(table, lines):
    return [line.text for line in table.log if line.text][-lines:]


def test_initiative_adds_the_best_leader_in_the_fight_and_rolls_ties_again(fight, game):
    table = fight("Guard Troopers Scouts", "Jedi", phase="")
    vader = int(game.rules["unit:Darth Vader"].number("initiative"))
    assert owed(table).roll_off == (vader, 0)

    roll(table, 1, 1 + vader, 1, 6)

    assert (due(table), meter(table, "B")) == ([], "1 of 1 units · initiative")
    assert told(table, 2)[0] == f"Initiative – Won by B (rolled 1, 1, {1 + vader}, 6)."
    order(table, "Guard", "Retreating")
    go_to(table, 2, "", "Initiative")
    assert owed(table, "Initiative").roll_off == (0, 0)


def test_initiative_is_owed_all_round_until_a_side_is_given_it(fight):
    table = fight("Troopers", "Rebels")
    go_to(table, 2, "", "Shooting")
    assert due(table) == ["Initiative"]
    order(table, "Rebels", "Its army has the initiative")
    assert (due(table), meter(table, "A")) == ([], "1 of 1 units")
    assert coming(table) == ["Turn 3 · Initiative: Initiative"]


def test_the_sides_alternate_from_the_winner(fight):
    table = fight("Troopers Scouts Walker", "Rebels Pickets", phase="")
    reply(table, "Won by B")
    table.next_phase()
    assert actors(table) == ["B next: Rebels", "Troopers", "Pickets", "Scouts", "Walker"]
    order(table, "Pickets", "Ran")
    assert actors(table) == ["A next: Troopers", "Rebels", "Scouts", "Walker"]
    order(table, "Scouts", "Stood still")
    order(table, "Rebels", "Moved")
    assert actors(table) == ["A next: Troopers", "Walker"]

    table.next_phase()
    assert actors(table) == ["B next: Rebels", "Troopers", "Scouts", "Walker"]
    apply(table, "Shooting", "Rebels", "Troopers", 1)
    assert actors(table)[0] == "A next: Troopers"
    assert order(table, "Pickets", "Fired") == "It ran this round."
    on_to(table, 2, "Shooting")
    assert len(actors(table)) == 5


def test_a_move_can_be_corrected(fight):
    table = fight("Troopers", "Rebels", phase="Movement")
    order(table, "Troopers", "Ran")
    order(table, "Troopers", "Stood still")
    assert words(table, "Troopers") == ["Stood still"]
    order(table, "Rebels", "Ran")
    order(table, "Rebels", "Take back “Ran”")
    assert told(table, 4) == ["Troopers ran.", "Troopers stood still.", "Rebels ran.", "Rebels has not run."]


def test_the_locked_the_retreating_passengers_and_swordsmen_do_not_fire(fight):
    table = fight("Troopers Scouts Gun Carrier Fett", "Rebels Jedi", phase="Movement")
    order(table, "Troopers", "Rebels", CHARGE)
    order(table, "Scouts", "Carrier", "Aboard")
    order(table, "Gun", "Retreating")
    table.next_phase()
    assert actors(table) == ["A next: Carrier", "Fett"]


def test_fear_comes_at_half_strength_and_after_each_later_loss(fight):
    table = fight("Troopers", "Rebels")
    lose(table, "Rebels", 4)
    assert due(table) == []
    lose(table, "Rebels")
    assert (owed(table).reason, owed(table).score) == ("It has lost 5 of 9.", "2+ on D6")
    roll(table, 2)
    assert (due(table), told(table, 1)) == ([], ["Rebels: Fear Test passed (rolled 2)."])
    lose(table, "Rebels", 2)
    reply(table, "Waived")
    assert due(table) == []
    lose(table, "Rebels")
    assert due(table) == ["Fear Test: Rebels"]
    order(table, "Rebels", "In cover")
    assert not owed(table).test.checks


def test_droids_and_lone_heroes_take_no_fear_test(fight):
    table = fight("Droids", "Fett")
    lose(table, "Droids", 9)
    lose(table, "Fett")
    assert due(table) == []


def passes(table):
    """Passes tests through the calculator until none is owed."""
    taken = []
    while due(table):
        taken.append(due(table)[0])
        name = table.state.units[owed(table).unit].name
        apply(table, "Fear Test", name, name, faces=[6])
    return taken


def test_each_attack_brings_its_own_test_even_if_the_last_is_still_owed(fight):
    table = fight("Troopers Scouts", "Rebels")
    apply(table, "Shooting", "Troopers", "Rebels", 6)
    apply(table, "Shooting", "Scouts", "Rebels", 2)
    assert passes(table) == ["Fear Test: Rebels"] * 2


def test_each_model_brings_a_test_by_a_ruling(fight, read_as):
    read_as("Fear Tests for later losses", "One test for each model lost")
    table = fight("Troopers", "Rebels")
    apply(table, "Shooting", "Troopers", "Rebels", 6)
    lose(table, "Rebels", 2)
    assert passes(table) == ["Fear Test: Rebels"] * 4


def test_a_retreat_moves_once_before_it_tests_to_return(fight):
    table = fight("Troopers", "Rebels Pickets Jedi")
    lose(table, "Rebels", 5)
    reply(table, "Failed")
    lose(table, "Rebels")
    assert (due(table), meter(table, "B")) == ([], "2 of 3 units")

    on_to(table, 2, "Movement")
    assert due(table) == ["Retreats: Rebels"]
    order(table, "Rebels", "Ran")
    assert due(table) == []
    on_to(table, 3, "Movement")
    assert due(table) == ["Test to return: Rebels"]
    apply(table, "Fear Test", "Rebels", "Rebels", faces=[1])
    reply(table, "Has moved", "Retreats")
    on_to(table, 4, "Movement")
    roll(table, 2)
    assert (due(table), meter(table, "B")) == ([], "3 of 3 units")


def test_a_squad_that_passes_for_cohesion_regroups_in_its_next_move(fight):
    table = fight("Troopers", "Rebels")
    apply(table, "Cohesion", "Rebels", "Rebels", faces=[])
    on_to(table, 2, "Movement")
    assert due(table) == ["Regroups: Rebels"]
    assert "no extra movement" in order(table, "Rebels", "Ran")
    table.next_phase()
    assert (due(table), words(table, "Rebels")) == ([], ["Ran"])


def test_commands_lapse_while_the_leader_retreats_or_is_dead(fight):
    table = fight("Troopers", "Rebels Leia Pickets Jedi Commandos")
    lose(table, "Rebels", 5)
    assert not owed(table).test.checks
    order(table, "Leia", "Retreating")
    assert (owed(table).score, words(table, "Leia")) == ("2+ on D6", ["Retreating", "Commands lapsed"])
    order(table, "Leia", "No longer retreating")
    assert (bool(owed(table).test.checks), words(table, "Leia")) == (False, [])
    wipe_out(table, "Leia")
    assert owed(table).score == "2+ on D6"


def fought(table):
    taken = []
    while due(table):
        taken.append(due(table)[0])
        reply(table, "Done")
    return taken


def test_roll_offs_come_first_then_new_fights_by_initiative_then_locked_ones(fight):
    table = fight("Droids Troopers Scouts", "Jedi Rebels Pickets", phase="Movement")
    order(table, "Jedi", "Droids", CHARGE)
    go_to(table, 1, "", "Close combat")
    assert fought(table) == ["Attacks: Jedi and Droids", "Strikes back: Droids and Jedi"]

    on_to(table, 2, "Movement")
    order(table, "Rebels", "Troopers", CHARGE)
    order(table, "Scouts", "Pickets", CHARGE)
    go_to(table, 2, "", "Close combat")
    assert (due(table)[0], owed(table).score) == ("Locked combat: Droids and Jedi", "D6+1 v D6+4")
    roll(table, 5, 6)
    assert fought(table) == [
        "Attacks: Scouts and Pickets",
        "Strikes back: Pickets and Scouts",
        "Attacks: Rebels and Troopers",
        "Strikes back: Troopers and Rebels",
        "Attacks: Jedi and Droids",
        "Strikes back: Droids and Jedi",
    ]


@pytest.fixture
def melee(fight):
    table = fight("Jedi Rebels Pickets", "Droids Troopers Scouts", phase="Movement")
    order(table, "Jedi", "Droids", CHARGE)
    go_to(table, 1, "", "Close combat")
    return table


def test_a_reply_entered_first_leaves_the_chargers_attacks_owed(melee):
    apply(melee, "Close combat", "Droids", "Jedi", 0)
    assert due(melee) == ["Strikes back: Jedi and Droids"]
    apply(melee, "Close combat", "Jedi", "Droids", 4)
    assert due(melee) == []


def test_waived_attacks_are_not_asked_for_again(melee):
    reply(melee, "Waived")
    assert fought(melee) == ["Attacks: Droids and Jedi"]
    on_to(melee, 2, "Close combat")
    reply(melee, "Waived", "Locked combat")
    assert len(fought(melee)) == 2


def test_a_fight_ends_with_the_last_model(melee):
    apply(melee, "Close combat", "Jedi", "Droids", 10)
    on_to(melee, 2, "Close combat")
    assert (due(melee), words(melee, "Jedi")) == ([], [])


def test_a_roll_off_in_the_calculator_decides_who_strikes_first(melee):
    on_to(melee, 2, "Close combat")
    apply(melee, "Locked combat", "Jedi", "Droids", faces=[1, 6])
    assert due(melee) == ["Attacks: Droids and Jedi"]


def test_a_unit_that_ran_does_not_strike_back(melee):
    order(melee, "Droids", "Ran")
    assert fought(melee) == ["Attacks: Jedi and Droids"]
    assert order(melee, "Troopers", "Ran") == ""
    assert order(melee, "Troopers", "Rebels", CHARGE) == "It ran this round."


@pytest.mark.parametrize(
    ("faces", "answer", "moving", "fighting"),
    [
        ((6, 1), "Breaks away", ["Retreats: Droids"], []),
        ((2, 6), "Caught", ["Free attacks: Jedi and Droids", "Retreats: Droids"], []),
        ((4, 1), "Stays locked", [], ["Attacks: Jedi and Droids"]),
    ],
)
def test_a_locked_retreat_must_break_away(desk, melee, faces, answer, moving, fighting):
    order(melee, "Droids", "Retreating")
    on_to(melee, 2, "Movement")
    assert due(melee) == ["Must break away: Droids and Jedi"]
    roll(melee, *faces)
    assert due(melee) == moving
    desk.ledger.undo()
    reply(melee, answer)
    assert due(melee) == moving
    if answer == "Caught":
        apply(melee, "Free attacks", "Jedi", "Droids", 2)
    go_to(melee, 2, "", "Close combat")
    assert due(melee) == fighting


def test_half_an_army_lost_or_retreating_tests_the_rest_with_leaders_last(fight):
    table = fight("Vader Guard Troopers Scouts Walker", "Rebels")
    wipe_out(table, "Scouts")
    order(table, "Walker", "Retreating")
    assert (due(table), meter(table, "A")) == ([], "4 of 6 units · initiative")
    order(table, "Troopers", "Retreating")
    assert (due(table), told(table, 1)) == (["Rout test: Guard", "Rout test: Vader"], ["A: now routing."])
    assert len(passes(table)) == 2
    wipe_out(table, "Troopers")
    assert (due(table), meter(table, "A")) == ([], "Routing · initiative")


def test_a_fear_test_and_a_rout_test_are_taken_one_after_the_other(fight):
    table = fight("Troopers", "Rebels Pickets")
    lose(table, "Rebels", 5)
    wipe_out(table, "Pickets")
    assert passes(table) == ["Fear Test: Rebels", "Rout test: Rebels"]


def test_a_fear_test_let_go_by_catching_up_does_not_hide_a_rout_test(fight):
    table = fight("Troopers", "Rebels Pickets")
    lose(table, "Rebels", 5)
    table.catch_up(table.state.schedule.after(table.state.moment), {})
    wipe_out(table, "Pickets")
    assert due(table) == ["Rout test: Rebels"]


@pytest.mark.parametrize(("reading", "tests"), [("Droids test like the rest", 1), ("Droids do not test", 0)])
def test_droids_in_a_rout(fight, read_as, reading, tests):
    read_as("Droids in a rout", reading)
    table = fight("Droids Pickets", "Troopers")
    wipe_out(table, "Pickets")
    assert due(table) == ["Rout test: Droids"] * tests


@pytest.mark.parametrize(("reading", "score"), [("Cover gives no bonus", "5+"), ("Cover gives its bonus", "2+")])
def test_cover_in_a_rout_never_helps_a_return(fight, read_as, reading, score):
    read_as("Cover in the first rout test", reading)
    table = fight("Troopers", "Rebels Pickets")
    order(table, "Rebels", "In cover")
    wipe_out(table, "Pickets")
    assert str(owed(table).test) == score
    roll(table, 1)
    on_to(table, 3, "Movement")
    assert str(owed(table, "Test to return").test) == "5+"
    roll(table, 5)
    assert due(table) == []


def test_a_natural_one_fails_a_fear_test_by_a_ruling(fight, read_as):
    read_as("Natural 1s and 6s", "A 1 always fails and a 6 always succeeds")
    table = fight("Troopers", "Rebels")
    order(table, "Rebels", "In cover")
    lose(table, "Rebels", 5)
    roll(table, 1)
    assert "Retreating" in words(table, "Rebels")


def test_leaders_left_alone_follow_the_rest_and_the_game_ends_as_they_go(fight):
    table = fight("Troopers", "Leia Rebels Pickets Jedi")
    wipe_out(table, "Pickets")
    wipe_out(table, "Jedi")
    passes(table)
    on_to(table, 3, "Shooting")
    wipe_out(table, "Rebels")
    reply(table, "Done", "Must retreat: Leia")
    assert due(table) == []
    on_to(table, 4, "Movement")
    reply(table, "Has moved", "Retreats: Leia")
    on_to(table, 5, "Movement")
    reply(table, "Left the table", "Retreats: Leia")
    assert (due(table), coming(table), meter(table, "B")) == ([], [], "Routed")


def test_only_troops_and_elites_capture_checkpoints(fight):
    table = fight("Guard Gun Walker Vader Fett", "Commandos")
    for name in ("Gun", "Walker", "Vader", "Fett"):
        assert order(table, name, "Captures checkpoint 2") == "Only Troops and Elites capture checkpoints."
        order(table, name, "Gives up checkpoint 2")
    assert order(table, "Guard", "Captures checkpoint 1") == ""
    assert meter(table, "A").endswith("holds 1")
    assert order(table, "Commandos", "Captures checkpoint 1") == ""
    assert ["holds 1" in meter(table, side) for side in "AB"] == [False, True]


def play_at_random(desk, squad, sides, seed, steps):
    [complete] = squad("Pickets").models
    blank = replace(complete, profile=replace(complete.profile, figures={}))
    armies = [
        [*map(squad, ("Guard", "Gun", "Carrier")), unit(blank, name="Incomplete")],
        [*map(squad, ("Pickets", "Leia", "Jedi"))],
        [*map(squad, ("Droids", "Fett"))],
    ]
    table, chance = battle(desk, *armies[:sides], system=SYSTEM), random.Random(seed)
    common = ["order", "answer", "roll for", "next", "wound", "calculate"] * 4
    for _ in range(steps):
        try:
            act_at_random(desk, table, chance, common, seeds=99)
        except UserError as error:
            assert str(error).startswith("There is nothing to roll.")  # noqa: PT017
        everything(table)


@pytest.mark.parametrize("sides", [2, 3])
def test_whatever_the_gm_does_everything_can_be_shown(desk, squad, sides):
    play_at_random(desk, squad, sides, seed=sides, steps=40)
