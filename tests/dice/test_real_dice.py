import pytest

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.markers import Marker, UnderMarkers
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.goal import graded
from gm_assistant.dice.real_dice import RealDice, read_faces
from gm_assistant.dice.source import SeededDice
from gm_assistant.dice.steps import Toss, faces_of, successes_in_words, written
from gm_assistant.errors import UserError
from gm_assistant.rules.reasons import Reason
from tests.support import calculate


def volley(shots, *saves, follows=False):
    """At a model for each save."""
    hit, wound = TargetNumber.at_least("To hit", "", 3), TargetNumber.at_least("To wound", "", 4)
    blows = tuple(Blow(hit, wound, (TargetNumber.at_least("Save", "", save),)) for save in saves)
    line = VictimLine(dict.fromkeys("abcdefg"[: len(saves)], 1))
    return RealDice(Volley(line, (Attack("Gun", shots, blows, follows),)).land)


def asked(dice, *counts):
    questions = []
    for count in counts:
        questions.append(f"{dice.question.left} {dice.question.call.purpose[-1]} {dice.question.bands[0].score}")
        dice.give_successes(count)
    assert dice.question is None
    return questions


def test_each_step_asks_for_as_many_dice_as_the_last_one_left():
    dice = volley(6, 5, 5, 5)

    assert asked(dice, 4, 2, 1) == ["6 to hit 3+", "4 to wound 4+", "2 save 5+"]
    assert dice.outcome().wounds == {"a": 1}
    assert successes_in_words(dice.steps) == ["4 hits", "2 wounds", "1 save"]


def test_every_die_is_asked_for_and_kept_though_fewer_would_kill():
    dice = volley(5, 5)

    assert asked(dice, 4, 3, 0) == ["5 to hit 3+", "4 to wound 4+", "3 save 5+"]
    assert written(dice.steps) == "Gun: to hit 4 of 5; to wound 3 of 4; save 0 of 3"


def test_a_handful_stops_where_the_next_victim_may_need_another_score():
    dice = volley(4, 5, 5, 3)

    assert asked(dice, 4, 4, 0, 2) == ["4 to hit 3+", "4 to wound 4+", "2 save 5+", "2 save 3+"]
    assert dice.outcome().wounds == {"a": 1, "b": 1}


def test_following_fire_asks_again_for_each_shot_that_wounded():
    dice = volley(3, 5, 5, 5, 5, follows=True)

    assert asked(dice, 3, 2, 1, 0) == ["3 to hit 3+", "3 to wound 4+", "2 save 5+", "2 to hit 3+"]


def test_each_of_two_like_markers_has_its_own_handful():
    sure = TargetNumber.automatic("To wound", "")
    flamer = Marker("Flamer", 3, {0: (Blow(TargetNumber.at_least("To hit", "", 4), sure, ()),) * 3})
    dice = RealDice(UnderMarkers(dict.fromkeys("abc", 1), (flamer, flamer)).land)

    assert asked(dice, 2, 0) == ["3 to hit 4+", "1 to hit 4+"]
    assert written(dice.steps) == "Flamer 1: to hit 2 of 3 · Flamer 2: to hit 0 of 1"


def test_a_pair_of_dice_is_asked_for_and_kept_as_a_pair():
    dice = RealDice(TargetNumber.at_most("Rout test", Reason("Ld", 7)).attempt)

    assert (dice.question.call.dice, dice.question.tosses) == ("2D6", 1)
    with pytest.raises(UserError, match="Type 2 faces, not 1"):
        dice.give_faces("3")
    dice.give_faces("34")
    assert (dice.outcome(), dice.steps[0].tosses) == (True, (Toss((6, 6), (3, 4), 7, True),))


def test_several_sorts_of_success_are_counted_in_turn_and_can_be_taken_back():
    goal = graded("D6", (("kill", (5, 6)), ("glance", (4,))))
    dice = RealDice(lambda cup: [cup.about("damage").total("D6", goal) for _ in range(4)])
    dice.give_successes(3)
    dice.go_back()

    assert asked(dice, 1, 2) == ["4 damage 5+", "3 damage 4"]
    assert dice.outcome() == [5, 4, 4, 1]


@pytest.mark.parametrize("sample", ["rogue-trader/farm", "beamstrike/patrol", "star-wars/outpost"])
def test_the_apps_own_faces_typed_in_by_the_handful_give_the_same_outcome(app, sample):
    session, tried = app.battles.get(app.battles.start(sample)), 0
    ours, theirs = map(session.state.units_of, session.state.battle.sides)
    for procedure in (each.name for each in session.game.procedures() if each.is_common):
        for seed, pair in enumerate(zip(ours, theirs, strict=False)):
            if resolver := calculate(session.game, procedure, *pair, session.state).resolver:
                rolled, spare = {}, SeededDice(seed)

                def remembered(call, rolled=rolled, spare=spare):
                    rolled.setdefault(call, []).append(call.tossed(spare))
                    return rolled[call][-1]

                expected, dice = resolver.roll(Cup(remembered)), RealDice(resolver.roll)
                while question := dice.question:
                    own = rolled.get(question.call, [])
                    tosses = [own.pop(0) if own else question.call.tossed(spare) for _ in range(question.tosses)]
                    dice.give_faces(" ".join(map(str, faces_of([question.call.step(tosses)]))))
                assert dice.outcome() == expected
                tried += 1
    assert tried > 5


@pytest.mark.parametrize(
    ("text", "sides", "faces"), [("1456", 6, [1, 4, 5, 6]), ("3, 4+2", 6, [3, 4, 2]), ("10 0 7", 10, [10, 10, 7])]
)
def test_faces_are_read_as_they_are_typed(text, sides, faces):
    assert read_faces(text, sides) == faces


@pytest.mark.parametrize(
    ("text", "cause"), [("", "Type the faces"), ("six", "Type the faces"), ("17", "cannot show 7")]
)
def test_bad_faces_are_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read_faces(text, 6)
