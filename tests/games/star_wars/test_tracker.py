"""The round, Fear Tests, retreats, close combats and routs, as the GM meets them."""

import random

import pytest
from msgspec.structs import replace

from gm_assistant.app.house_rules import standard_gear
from gm_assistant.battle import score
from gm_assistant.engine.actions import CatchUp, NextPhase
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
    "Escort": {"Battle droid": 6, "Darth Vader": 1},
}


@pytest.fixture
def squad(game):
    def equipped(profile, count):
        bare = model(game, profile, count=count)
        return replace(bare, gear=standard_gear(bare.profile, game.rules))

    return lambda name: unit(*(equipped(*each) for each in UNITS[name].items()), name=name)


@pytest.fixture
def fight(app, squad):
    """Each army is its units' names. A has won the initiative, unless there is no phase to go on to."""

    def start(*armies, phase="Shooting"):
        session = battle(app, *([squad(name) for name in army.split()] for army in armies), system=SYSTEM)
        if phase:
            reply(session, "Won by A")
            go_to(session, 1, "", phase)
        return session

    return start


@pytest.fixture
def read_as(app, game):
    return lambda ruling, reading: app.house_rules.choose_reading(SYSTEM, game.rules[f"ruling:{ruling}"], reading)


def on_to(session, turn, phase):
    go_to(session, turn, "", "Initiative")
    reply(session, "Won by A", "Initiative")
    go_to(session, turn, "", phase)


def apply(session, procedure, attacker, target, *counts, faces=None):
    support.apply(session, procedure, unit_named(session, attacker), unit_named(session, target), *counts, faces=faces)


def wipe_out(session, name):
    while unit_named(session, name).standing:
        lose(session, name)


def meter(session, side):
    return session.game.tracker.meter(side, session.state).words


def told(session, lines):
    return [line.text for line in session.log if line.text][-lines:]


def test_initiative_adds_the_best_leader_in_the_fight_and_rolls_ties_again(fight, game):
    session = fight("Guard Troopers Scouts", "Jedi", phase="")
    vader = int(game.rules["unit:Darth Vader"].number("initiative"))
    assert owed(session).roll_off == (vader, 0)

    roll(session, 1, 1 + vader, 1, 6)

    assert (due(session), meter(session, "B")) == ([], "1 of 1 units · initiative")
    assert told(session, 1) == [f"Initiative – Won by B (rolled 1, 1, {1 + vader}, 6)."]
    order(session, "Guard", "Retreating")
    go_to(session, 2, "", "Initiative")
    assert owed(session, "Initiative").roll_off == (0, 0)


def test_initiative_is_owed_all_round_until_a_side_is_given_it(fight):
    session = fight("Troopers", "Rebels")
    go_to(session, 2, "", "Shooting")
    assert due(session) == ["Initiative"]
    order(session, "Rebels", "Its army has the initiative")
    assert (due(session), meter(session, "A")) == ([], "1 of 1 units")
    assert coming(session) == ["Turn 3 · Initiative: Initiative"]


def test_the_sides_alternate_from_the_winner(fight):
    session = fight("Troopers Scouts Walker", "Rebels Pickets", phase="")
    reply(session, "Won by B")
    session.do(NextPhase())
    assert actors(session) == ["B next: Rebels", "Troopers", "Pickets", "Scouts", "Walker"]
    order(session, "Pickets", "Ran")
    assert actors(session) == ["A next: Troopers", "Rebels", "Scouts", "Walker"]
    order(session, "Scouts", "Stood still")
    order(session, "Rebels", "Moved")
    assert actors(session) == ["A next: Troopers", "Walker"]

    session.do(NextPhase())
    assert actors(session) == ["B next: Rebels", "Troopers", "Scouts", "Walker"]
    apply(session, "Shooting", "Rebels", "Troopers", 1)
    assert actors(session)[0] == "A next: Troopers"
    assert order(session, "Pickets", "Fired") == "It ran this round, and so cannot attack."
    on_to(session, 2, "Shooting")
    assert len(actors(session)) == 5


def test_a_move_can_be_corrected(fight):
    session = fight("Troopers", "Rebels", phase="Movement")
    order(session, "Troopers", "Ran")
    order(session, "Troopers", "Stood still")
    assert words(session, "Troopers") == ["Stood still"]
    order(session, "Rebels", "Ran")
    order(session, "Rebels", "Take back “Ran”")
    assert told(session, 4) == ["Troopers ran.", "Troopers stood still.", "Rebels ran.", "Rebels has not run."]


def test_the_locked_the_retreating_passengers_and_swordsmen_do_not_fire(fight):
    session = fight("Troopers Scouts Gun Carrier Fett", "Rebels Jedi", phase="Movement")
    order(session, "Troopers", "Rebels", CHARGE)
    order(session, "Scouts", "Carrier", "Aboard")
    order(session, "Gun", "Retreating")
    session.do(NextPhase())
    assert actors(session) == ["A next: Carrier", "Fett"]


def test_fear_comes_at_half_strength_and_after_each_later_loss(fight):
    session = fight("Troopers", "Rebels")
    lose(session, "Rebels", 4)
    assert due(session) == []
    lose(session, "Rebels")
    assert (owed(session).reason, owed(session).score) == ("It has lost 5 of 9.", "2+ on D6")
    roll(session, 2)
    assert (due(session), told(session, 1)) == ([], ["Rebels: Fear Test passed (rolled 2)."])
    lose(session, "Rebels", 2)
    reply(session, "Waived")
    assert due(session) == []
    lose(session, "Rebels")
    assert due(session) == ["Fear Test: Rebels"]
    order(session, "Rebels", "In cover")
    assert (due(session), told(session, 1)) == ([], ["Rebels: Fear Test passed (no roll needed)."])


def test_droids_and_lone_heroes_take_no_fear_test(fight):
    session = fight("Droids", "Fett")
    lose(session, "Droids", 9)
    lose(session, "Fett")
    assert due(session) == []


def passes(session):
    """Passes tests through the calculator until none is owed."""
    taken = []
    while due(session):
        taken.append(due(session)[0])
        name = session.state.units[owed(session).unit].name
        apply(session, "Fear Test", name, name, faces=[6])
    return taken


def test_each_attack_brings_its_own_test_even_if_the_last_is_still_owed(fight):
    session = fight("Troopers Scouts", "Rebels")
    apply(session, "Shooting", "Troopers", "Rebels", 6)
    apply(session, "Shooting", "Scouts", "Rebels", 2)
    assert passes(session) == ["Fear Test: Rebels"] * 2


def test_each_model_brings_a_test_by_a_ruling(fight, read_as):
    read_as("Fear Tests for later losses", "One test for each model lost")
    session = fight("Troopers", "Rebels")
    apply(session, "Shooting", "Troopers", "Rebels", 6)
    lose(session, "Rebels", 2)
    assert passes(session) == ["Fear Test: Rebels"] * 4


def test_a_retreat_moves_once_before_it_tests_to_return(fight):
    session = fight("Troopers", "Rebels Pickets Jedi")
    lose(session, "Rebels", 5)
    reply(session, "Failed")
    lose(session, "Rebels")
    assert (due(session), meter(session, "B")) == ([], "2 of 3 units")

    on_to(session, 2, "Movement")
    assert due(session) == ["Retreats: Rebels"]
    order(session, "Rebels", "Ran")
    assert due(session) == []
    on_to(session, 3, "Movement")
    assert due(session) == ["Test to return: Rebels"]
    apply(session, "Fear Test", "Rebels", "Rebels", faces=[1])
    reply(session, "Has moved", "Retreats")
    on_to(session, 4, "Movement")
    roll(session, 2)
    assert (due(session), meter(session, "B")) == ([], "3 of 3 units")


def test_a_squad_that_passes_for_cohesion_regroups_in_its_next_move(fight):
    session = fight("Troopers", "Rebels")
    apply(session, "Cohesion", "Rebels", "Rebels", faces=[])
    on_to(session, 2, "Movement")
    assert due(session) == ["Regroups: Rebels"]
    assert "no extra movement" in order(session, "Rebels", "Ran")
    session.do(NextPhase())
    assert (due(session), words(session, "Rebels")) == ([], ["Ran"])


def test_commands_lapse_while_the_leader_retreats_or_is_dead(fight):
    session = fight("Troopers", "Rebels Leia Pickets Jedi Commandos")
    lose(session, "Rebels", 5)
    assert due(session) == []
    order(session, "Leia", "Retreating")
    lose(session, "Rebels")
    assert (owed(session).score, words(session, "Leia")) == ("2+ on D6", ["Retreating", "Commands lapsed"])
    order(session, "Leia", "No longer retreating")
    assert (due(session), words(session, "Leia")) == ([], [])
    wipe_out(session, "Leia")
    lose(session, "Rebels")
    assert owed(session).score == "2+ on D6"


def fought(session):
    taken = []
    while due(session):
        taken.append(due(session)[0])
        reply(session, "Done")
    return taken


def test_roll_offs_come_first_then_new_fights_by_initiative_then_locked_ones(fight):
    session = fight("Droids Troopers Scouts", "Jedi Rebels Pickets", phase="Movement")
    order(session, "Jedi", "Droids", CHARGE)
    go_to(session, 1, "", "Close combat")
    assert fought(session) == ["Attacks: Jedi and Droids", "Strikes back: Droids and Jedi"]

    on_to(session, 2, "Movement")
    order(session, "Rebels", "Troopers", CHARGE)
    order(session, "Scouts", "Pickets", CHARGE)
    go_to(session, 2, "", "Close combat")
    assert (due(session)[0], owed(session).score) == ("Locked combat: Droids and Jedi", "D6+1 v D6+4")
    roll(session, 5, 6)
    assert fought(session) == [
        "Attacks: Scouts and Pickets",
        "Strikes back: Pickets and Scouts",
        "Attacks: Rebels and Troopers",
        "Strikes back: Troopers and Rebels",
        "Attacks: Jedi and Droids",
        "Strikes back: Droids and Jedi",
    ]


@pytest.fixture
def melee(fight):
    session = fight("Jedi Rebels Pickets", "Droids Troopers Scouts", phase="Movement")
    order(session, "Jedi", "Droids", CHARGE)
    go_to(session, 1, "", "Close combat")
    return session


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
    assert order(melee, "Troopers", "Rebels", CHARGE) == "It ran this round, and so cannot attack."


@pytest.mark.parametrize(
    ("faces", "answer", "moving", "fighting"),
    [
        ((6, 1), "Breaks away", ["Retreats: Droids"], []),
        ((2, 6), "Caught", ["Free attacks: Jedi and Droids", "Retreats: Droids"], []),
        ((4, 1), "Stays locked", [], ["Attacks: Jedi and Droids"]),
    ],
)
def test_a_locked_retreat_must_break_away(app, melee, faces, answer, moving, fighting):
    order(melee, "Droids", "Retreating")
    on_to(melee, 2, "Movement")
    assert due(melee) == ["Must break away: Droids and Jedi"]
    roll(melee, *faces)
    assert due(melee) == moving
    app.transactions.undo()
    reply(melee, answer)
    assert due(melee) == moving
    if answer == "Caught":
        apply(melee, "Free attacks", "Jedi", "Droids", 2)
    go_to(melee, 2, "", "Close combat")
    assert due(melee) == fighting


def test_half_an_army_lost_or_retreating_tests_the_rest_with_leaders_last(fight):
    session = fight("Vader Guard Troopers Scouts Walker", "Rebels")
    wipe_out(session, "Scouts")
    order(session, "Walker", "Retreating")
    assert (due(session), meter(session, "A")) == ([], "4 of 6 units · initiative")
    order(session, "Troopers", "Retreating")
    assert due(session) == ["Rout test: Guard", "Rout test: Vader"]
    assert told(session, 1) == ["Troopers is now retreating. A: now routing."]
    assert len(passes(session)) == 2
    wipe_out(session, "Troopers")
    assert (due(session), meter(session, "A")) == ([], "Routing · initiative")


def test_a_fear_test_and_a_rout_test_are_taken_one_after_the_other(fight):
    session = fight("Troopers", "Rebels Pickets")
    lose(session, "Rebels", 5)
    wipe_out(session, "Pickets")
    assert passes(session) == ["Fear Test: Rebels", "Rout test: Rebels"]


def test_a_fear_test_let_go_by_catching_up_does_not_hide_a_rout_test(fight):
    session = fight("Troopers", "Rebels Pickets")
    lose(session, "Rebels", 5)
    session.do(CatchUp(session.state.schedule.after(session.state.moment), {}))
    wipe_out(session, "Pickets")
    assert due(session) == ["Rout test: Rebels"]


@pytest.mark.parametrize(("reading", "tests"), [("Droids test like the rest", 1), ("Droids do not test", 0)])
def test_droids_in_a_rout(fight, read_as, reading, tests):
    read_as("Droids in a rout", reading)
    session = fight("Droids Pickets", "Troopers")
    wipe_out(session, "Pickets")
    assert due(session) == ["Rout test: Droids"] * tests


@pytest.mark.parametrize(("reading", "score"), [("Cover gives no bonus", "5+"), ("Cover gives its bonus", "2+")])
def test_cover_in_a_rout_never_helps_a_return(fight, read_as, reading, score):
    read_as("Cover in the first rout test", reading)
    session = fight("Troopers", "Rebels Pickets")
    order(session, "Rebels", "In cover")
    wipe_out(session, "Pickets")
    assert str(owed(session).test) == score
    roll(session, 1)
    on_to(session, 3, "Movement")
    assert str(owed(session, "Test to return").test) == "5+"
    roll(session, 5)
    assert due(session) == []


def test_a_natural_one_fails_a_fear_test_by_a_ruling(fight, read_as):
    read_as("Natural 1s and 6s", "A 1 always fails and a 6 always succeeds")
    session = fight("Troopers", "Rebels")
    order(session, "Rebels", "In cover")
    lose(session, "Rebels", 5)
    roll(session, 1)
    assert "Retreating" in words(session, "Rebels")


def test_leaders_left_alone_follow_the_rest_and_the_game_ends_as_they_go(fight):
    session = fight("Troopers", "Leia Rebels Pickets Jedi")
    wipe_out(session, "Pickets")
    wipe_out(session, "Jedi")
    passes(session)
    on_to(session, 3, "Shooting")
    wipe_out(session, "Rebels")
    reply(session, "Done", "Must retreat: Leia")
    assert due(session) == []
    on_to(session, 4, "Movement")
    reply(session, "Has moved", "Retreats: Leia")
    on_to(session, 5, "Movement")
    reply(session, "Left the table", "Retreats: Leia")
    assert (due(session), coming(session), meter(session, "B")) == ([], [], "Routed")


def test_only_troops_and_elites_capture_checkpoints(fight):
    session = fight("Guard Gun Walker Vader Fett", "Commandos")
    for name in ("Gun", "Walker", "Vader", "Fett"):
        assert order(session, name, "Captures checkpoint 2") == "Only Troops and Elites capture checkpoints."
        order(session, name, "Gives up checkpoint 2")
    assert order(session, "Guard", "Captures checkpoint 1") == ""
    assert meter(session, "A").endswith("holds 1")
    assert order(session, "Commandos", "Captures checkpoint 1") == ""
    assert ["holds 1" in meter(session, side) for side in "AB"] == [False, True]


@pytest.mark.parametrize("name", ["Droids", "Escort"])
def test_droids_take_no_fear_tests_however_their_losses_are_entered(fight, name):
    session = fight(f"{name} Scouts Walker Fett", "Rebels")
    session.do(CatchUp(session.state.schedule.after(session.state.moment), {unit_named(session, name).id: 2}))
    lose(session, name)
    assert due(session) == []


@pytest.mark.parametrize(("reading", "units"), [("Each is a unit of its own", 3), ("Each is part of its squad", 2)])
def test_attached_leaders_in_a_rout(fight, read_as, reading, units):
    read_as("Attached Leaders in a rout", reading)
    assert meter(fight("Guard Scouts", "Rebels"), "A").startswith(f"{units} of {units} units")


def test_the_outposts_checkpoints_score_for_whoever_holds_them(app):
    app.scenarios.restore_sample(support.OUTPOST)
    session = app.battles.get(app.battles.start(support.OUTPOST))
    order(session, "Scouts", "Captures checkpoint 1")
    order(session, "Scouts", "Captures checkpoint 2")
    order(session, "Commandos", "Captures checkpoint 2")
    order(session, "Commandos", "Captures checkpoint 3")
    assert score.totals(session.state) == {"imperials": 1, "rebels": 2}


def play_at_random(app, squad, sides, seed, steps):
    [complete] = squad("Pickets").models
    blank = replace(complete, profile=replace(complete.profile, figures={}))
    armies = [
        [*map(squad, ("Guard", "Gun", "Carrier")), unit(blank, name="Incomplete")],
        [*map(squad, ("Pickets", "Leia", "Jedi"))],
        [*map(squad, ("Droids", "Fett"))],
    ]
    session, chance = battle(app, *armies[:sides], system=SYSTEM), random.Random(seed)
    common = ["order", "answer", "roll for", "next", "wound", "calculate"] * 4
    for _ in range(steps):
        try:
            act_at_random(app, session, chance, common, seeds=99)
        except UserError as error:
            assert str(error).startswith("There is nothing to roll.")  # noqa: PT017
        everything(session)


@pytest.mark.parametrize("sides", [2, 3])
def test_whatever_the_gm_does_everything_can_be_shown(app, squad, sides):
    play_at_random(app, squad, sides, seed=sides, steps=40)


def test_a_unit_that_two_attack_strikes_back_after_both(fight):
    session = fight("Troopers Scouts", "Rebels", phase="Movement")
    for name in ("Troopers", "Scouts"):
        order(session, name, "Rebels", CHARGE)
    go_to(session, 1, "", "Close combat")

    assert fought(session) == [
        "Attacks: Troopers and Rebels",
        "Attacks: Scouts and Rebels",
        "Strikes back: Rebels and Troopers",
    ]


@pytest.fixture
def tangle(fight):
    """In round 2, with the initiative, Jedi charge Scouts, who are locked with Rebels. Vader charges Rebels."""
    session = fight("Rebels Jedi", "Scouts Vader", phase="Movement")
    order(session, "Scouts", "Rebels", CHARGE)
    on_to(session, 2, "Movement")
    order(session, "Jedi", "Scouts", CHARGE)
    order(session, "Vader", "Rebels", CHARGE)
    go_to(session, 2, "", "Close combat")
    return session


@pytest.mark.parametrize("winner", "AB")
def test_a_charger_strikes_first_whoever_wins_the_locked_fight_beside_it(tangle, winner):
    reply(tangle, f"Won by {winner}", "Locked combat: Rebels and Scouts")
    assert due(tangle)[:2] == ["Attacks: Jedi and Scouts", "Attacks: Vader and Rebels"]
    assert [each for each in fought(tangle) if each.startswith("Strikes back: Jedi")] == []


def test_a_charger_that_is_charged_in_turn_does_not_strike_first_at_that_enemy(fight):
    session = fight("Vader", "Rebels Jedi", phase="Movement")
    order(session, "Vader", "Rebels", CHARGE)
    order(session, "Jedi", "Vader", CHARGE)
    go_to(session, 1, "", "Close combat")
    assert due(session) == ["Attacks: Vader and Rebels", "Attacks: Jedi and Vader"]


@pytest.mark.parametrize("is_in_the_calculator", [False, True])
def test_units_that_are_locked_together_have_one_roll_off(tangle, is_in_the_calculator):
    on_to(tangle, 3, "Close combat")
    assert (due(tangle), owed(tangle).roll_off[0]) == (["Locked combat: Jedi and Vader"], 4)
    if is_in_the_calculator:
        apply(tangle, "Locked combat", "Jedi", "Vader", faces=[1, 6])
    else:
        reply(tangle, "Won by B")
    assert [each.partition(" and")[0] for each in fought(tangle)] == [
        "Attacks: Scouts",
        "Attacks: Vader",
        "Strikes back: Rebels",
        "Strikes back: Jedi",
    ]


def test_a_retreat_from_two_enemies_is_one_roll_off_that_shows_its_scores(fight):
    session = fight("Rebels Jedi", "Droids Troopers Scouts", phase="Movement")
    for name in ("Rebels", "Jedi"):
        order(session, name, "Droids", CHARGE)
    order(session, "Droids", "Retreating")
    on_to(session, 2, "Movement")
    assert (due(session), owed(session).score) == (["Must break away: Droids and Jedi"], "D6+1 v D6+4")
    roll(session, 2, 6)
    assert due(session) == ["Free attacks: Jedi and Droids", "Retreats: Droids"]


def test_a_squad_that_has_moved_has_regrouped(fight):
    session = fight("Troopers", "Rebels")
    apply(session, "Cohesion", "Rebels", "Rebels", faces=[])
    on_to(session, 2, "Movement")
    order(session, "Rebels", "Moved")
    assert due(session) == []
