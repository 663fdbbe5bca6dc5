"""The odds are worked out apart from the dice, so each is held against every way that the other can go."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.fight import Attack, Blast, Fight, Line
from gm_assistant.combat.target import Check, TargetNumber
from gm_assistant.rules.reasons import Reason


def needs(score, dice="D6"):
    return TargetNumber("Roll", Reason("", 0), (), None if score is None else (Check(score, dice),) if score else ())


def line(unit, *wounds):
    return Line(unit, {f"{unit}{place}": left for place, left in enumerate(wounds)})


class OutOfFacesError(Exception):
    pass


class Script:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        if (face := next(self.faces, None)) is None:
            raise OutOfFacesError(sides)
        return face


def enumerate_rolls(resolver, lines, deepest=30):
    """The chance of each unit's casualties, and the chance left over beyond the depth limit."""
    found, beyond, waiting = {each.unit: Counter() for each in lines}, Fraction(0), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            wounds = resolver.roll(Script(faces)).wounds
        except OutOfFacesError as more:
            [sides] = more.args
            if len(faces) == deepest:
                beyond += chance
            else:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
            continue
        for each in lines:
            found[each.unit][sum(each.wounds_left[model] == lost for model, lost in wounds[each.unit].items())] += (
                chance
            )
    return found, beyond


coin = st.sampled_from([needs(2, "D2"), needs(0)])
blows = st.builds(
    Blow,
    st.just(needs(2, "D2")),
    coin,
    st.sampled_from([(), (needs(2, "D2"),), (needs(None),)]),
    st.sampled_from(["1", "2", "D2", "D2-1"]),
)
wounds = st.lists(st.integers(1, 2), min_size=1, max_size=2)


@st.composite
def fights(draw, follows=False):
    lines = line("a", *draw(wounds)), line("b", *draw(wounds))

    def attack(side):
        strikers = draw(st.lists(st.integers(0, len(lines[side].wounds_left) - 1), min_size=1, max_size=2 - side))
        return Attack("", side, tuple(strikers), tuple(draw(blows) for _ in lines[1 - side].wounds_left), follows)

    one, other = attack(0), attack(1)
    return Fight(lines, draw(st.sampled_from([((one, other),), ((one,), (other,)), ((other,), (one,))])))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(fights())
def test_the_odds_of_a_fight_equal_every_roll_of_it(fight):
    found, _ = enumerate_rolls(fight, fight.lines)

    assert {unit: odds.chances() for unit, odds in fight.odds().items()} == found


@settings(derandomize=True, deadline=None, max_examples=25)
@given(fights(follows=True))
def test_following_fire_agrees_with_its_rolls_to_within_the_depth_limit(fight):
    found, beyond = enumerate_rolls(fight, fight.lines, deepest=12)

    assert beyond < Fraction(1, 4)
    for unit, odds in fight.odds().items():
        assert sum(odds.chances().values()) == 1
        assert all(0 <= odds.chances().get(lost, 0) - found[unit][lost] <= beyond for lost in range(3))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 2), blows), min_size=1, max_size=3))
def test_the_odds_of_a_blast_equal_every_roll_of_it(victims):
    blast = Blast("", line("b", *(left for left, _ in victims)), tuple(blow for _, blow in victims))

    assert blast.odds()["b"].chances() == enumerate_rolls(blast, [blast.line])[0]["b"]


def volley(shots, blow, *victims, follows=False):
    attack = Attack("", 0, (0,) * shots, (blow,) * len(victims), follows)
    return Fight((line("a", 1), line("b", *victims)), ((attack,),)).odds()["b"].chances()


@pytest.mark.parametrize(("shots", "models"), [(5, 5), (20, 8)])
def test_a_plain_volley_equals_icepool(shots, models):
    kill = (icepool.d6 >= 3) & (icepool.d6 >= 4) & (icepool.d6 < 5)
    expected = (shots @ kill).clip(0, models)

    assert volley(shots, Blow(needs(3), needs(4), (needs(5),)), *[1] * models) == {
        int(lost): Fraction(ways, expected.denominator()) for lost, ways in expected.items()
    }


def test_following_fire_is_summed_exactly():
    # Half the shots wound and half of those are saved, so each step kills with (1/4) / (1 - 1/4) = 1/3.
    odds = volley(1, Blow(needs(4), needs(0), (needs(4),)), 1, 1, follows=True)

    assert odds == {0: Fraction(2, 3), 1: Fraction(2, 9), 2: Fraction(1, 9)}


def test_excess_damage_is_lost():
    assert volley(1, Blow(needs(0), needs(0), (), "6"), 2, 2, 2) == {1: 1}
