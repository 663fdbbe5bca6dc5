"""The odds are worked out apart from the dice, so each is held against every way that the other can go."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.cancellation import CancelledError, giving_up_when
from gm_assistant.combat.fight import Duel, Fight, Strike
from gm_assistant.combat.harm import AtRandom, Divided, Gated, Varying, Volley, blast
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import TRIALS, OutOfReachError, exact_or_estimated
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.rules.reasons import Reason
from tests.support import every_roll

COIN, SURE, NEVER = (TargetNumber("Roll", Reason("", 0), (), checks) for checks in ((Check(2, "D2"),), (), None))
seeded = settings(derandomize=True, deadline=None, max_examples=40)

blows = st.builds(
    Blow,
    st.just(COIN),
    st.sampled_from([COIN, SURE]),
    st.sampled_from([(), (COIN,), (NEVER,)]),
    st.sampled_from(["1", "2", "D2", "D2-1"]),
)


def lines(name):
    wounds = st.lists(st.integers(1, 2), min_size=1, max_size=3)
    return wounds.map(lambda each: VictimLine({f"{name}{place}": left for place, left in enumerate(each)}))


@st.composite
def attacks(draw, line, count, follows=False):
    models = len(line.wounds_left)
    each = draw(st.one_of(blows.map(lambda blow: [blow] * models), st.lists(blows, min_size=models, max_size=models)))
    return Attack("", count, tuple(each), follows)


@st.composite
def volleys(draw, name="a", counts=None, follows=False):
    line = draw(lines(name))
    return Volley(
        line,
        tuple(draw(attacks(line, count, follows)) for count in counts or draw(st.sampled_from([[1], [2], [1, 1]]))),
    )


@st.composite
def harms(draw):
    one, other = draw(volleys("a", [2])), draw(volleys("b", [2]))
    return draw(
        st.sampled_from(
            [
                (AtRandom(one), one.line.wounds_left),
                (Gated(COIN, one), one.line.wounds_left),
                (Divided(COIN, one, other), one.line.wounds_left | other.line.wounds_left),
                (Varying("", "D2", [None, one, other].__getitem__), one.line.wounds_left | other.line.wounds_left),
                (blast("", one.line.wounds_left, one.attacks[0].blows), one.line.wounds_left),
            ]
        )
    )


@st.composite
def fights(draw, both=None):
    both = both or (draw(lines("a")), draw(lines("b")))

    def strike(side):
        strikers = draw(st.lists(st.integers(0, len(both[side].wounds_left) - 1), min_size=1, max_size=2 - side))
        return Strike(side, tuple(strikers), draw(attacks(both[1 - side], 0)))

    one, other = strike(0), strike(1)
    return Fight(both, draw(st.sampled_from([((one, other),), ((one,), (other,)), ((other,), (one,))])))


def removed(harm, room):
    return lambda cup: sum(room[model] == lost for model, lost in harm.land(cup).wounds.items())


def assert_agree(exact, roll, deepest=30):
    found, beyond = every_roll(roll, deepest)
    assert beyond < Fraction(1, 3)
    assert sum(exact.values()) == 1
    assert all(0 <= exact.get(result, 0) - found[result] <= beyond for result in {*exact, *found})


@seeded
@given(volleys())
def test_a_volley(volley):
    assert volley.odds().chances() == every_roll(removed(volley, volley.line.wounds_left))[0]
    assert volley.odds(of_wounds=True).chances() == every_roll(lambda cup: sum(volley.land(cup).wounds.values()))[0]


@settings(seeded, max_examples=20)
@given(volleys(follows=True))
def test_following_fire_to_within_the_depth_limit(volley):
    assert_agree(volley.odds().chances(), removed(volley, volley.line.wounds_left), deepest=12)


@settings(seeded, max_examples=60)
@given(harms())
def test_blasts_random_victims_and_divided_fire(case):
    harm, room = case

    assert harm.odds().chances() == every_roll(removed(harm, room))[0]


@seeded
@given(fights())
def test_a_round_of_a_fight(fight):
    assert fight.odds() == every_roll(fight.land)[0]


@pytest.mark.parametrize("nerve", [COIN, NEVER, SURE])
@pytest.mark.parametrize("wounds", [1, 2])
def test_a_fight_to_the_end_to_within_the_depth_limit(nerve, wounds):
    both = VictimLine({"a": wounds}), VictimLine({"b": 1, "c": 1})

    def fight(first, second):
        one = Strike(0, (0,), Attack("", 0, (Blow(first, SURE, ()),) * 2))
        other = Strike(1, (1,), Attack("", 0, (Blow(second, SURE, ()),)))
        return Fight(both, ((one, other),))

    duel = Duel(fight(COIN, COIN), {0: fight(SURE, COIN), 1: fight(COIN, SURE), None: fight(COIN, COIN)}, (nerve, COIN))

    assert_agree(duel.odds().chances(), duel.land, deepest=14)


def test_following_fire_is_summed_exactly():
    # Half the shots wound and half of those are saved, so each step kills with (1/4) / (1 - 1/4) = 1/3.
    volley = Volley(VictimLine({"a": 1, "b": 1}), (Attack("", 1, (Blow(COIN, SURE, (COIN,)),) * 2, follows=True),))

    assert volley.odds().chances() == {0: Fraction(2, 3), 1: Fraction(2, 9), 2: Fraction(1, 9)}


def test_following_fire_that_can_neither_fail_nor_harm_still_ends():
    volley = Volley(VictimLine({"a": 2}), (Attack("", 1, (Blow(SURE, SURE, (SURE,)),), follows=True),))

    assert volley.odds().chances() == every_roll(removed(volley, {"a": 2}))[0] == {0: 1}


def test_excess_damage_is_lost():
    volley = Volley(VictimLine({"a": 2, "b": 2}), (Attack("", 1, (Blow(SURE, SURE, (), "6"),) * 2),))

    assert volley.odds().chances() == {1: 1}


def test_an_estimate_says_so_and_is_within_its_stated_error():
    def out_of_reach():
        raise OutOfReachError

    estimate, is_estimate = exact_or_estimated(out_of_reach, lambda cup: cup.roll(2))

    assert (is_estimate, estimate.total) == (True, TRIALS)
    assert estimate.chances()[1] == pytest.approx(0.5, abs=0.02)


def test_long_work_can_be_given_up():
    volley = Volley(VictimLine({"a": 3}), (Attack("", 9, (Blow(COIN, SURE, ()),)),))

    with giving_up_when(lambda: True), pytest.raises(CancelledError):
        volley.odds()
