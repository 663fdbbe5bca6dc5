from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.errors import UserError


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3D4", [1, 3, 2], 6),
        ("2d6", [2, 5], 7),
        ("3D4+2", [1, 1, 1], 5),
        ("D6x10", [4], 40),
        ("1d10x10", [7], 70),
        ("D6×10", [4], 40),
        ("2+D6*3", [4], 14),
        ("10x 6D6", [1] * 6, 60),
        ("D6/2", [3], 2),
        ("d%", [100], 100),
        (" 2 D 6 − 1 ", [6, 6], 11),
        ("D6+-2", [1], -1),
        ("-1+D3", [1], 0),
        ("(D6+1)x2", [2], 6),
        ("D10-D10", [2, 9], -7),
        ("2D6!", [6, 6, 1, 3], 16),
        ("D6!", [6] * 10, 60),
        ("4d6kh3+1", [2, 6, 1, 5], 14),
        ("2D20kl", [17, 4], 4),
        ("3D6!k2", [6, 2, 5, 3], 13),
    ],
)
def test_dice_are_read_as_the_books_write_them(text, faces, total):
    assert parse(text).roll(TypedDice(faces)) == (total, tuple(faces))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("2D", "number of sides"),
        ("D6+", "ends where"),
        ("banana", "“b” is neither"),
        ("(D6", "not closed"),
        ("2D6 3", "“3” is out of place"),
        ("D0", "1 to 1000 sides"),
        ("0D6", "1 to 1000 dice"),
        ("99999999D6", "1 to 1000 dice"),
        ("(" * 500, "at most 100 characters"),
        ("D1!", "explode for ever"),
        ("2D6kh3", "1 to 2 of those dice"),
        ("500D100kh400", "too many outcomes"),
        ("D6/0", "divide by zero"),
        ("1000D1000", "too many outcomes"),
    ],
)
def test_nonsense_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse(text).odds()


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("12D6", 12 @ icepool.d6),
        ("D6+D4-3", icepool.d6 + icepool.d4 - 3),
        ("4x2D4", 4 * (2 @ icepool.d4)),
        ("D6xD10", icepool.d6 * icepool.d10),
        ("D6/2", icepool.d(3)),
        ("3D6!", 3 @ icepool.d6.explode(depth=9)),
        ("4D6kh3", icepool.d6.highest(4, 3)),
        ("10D10k4", icepool.d10.highest(10, 4)),
        ("5D8kl2-1", icepool.d8.lowest(5, 2) - 1),
        ("3D4!kh2", icepool.d4.explode(depth=9).highest(3, 2)),
    ],
)
def test_odds_equal_icepools(text, die):
    assert parse(text).odds().chances() == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789dD+-x/()% ²½!khl", max_size=10))
def test_any_text_gives_a_possible_total_or_a_plain_error(text):
    try:
        total, odds = parse(text).roll(SeededDice(1)).total, parse(text).odds()
    except UserError:
        return
    assert total in odds.weights


def test_a_seed_gives_the_same_faces_in_every_release():
    # Python documents that random.Random(1).random() always begins 0.134, 0.847, 0.763, 0.255.
    assert parse("4D6").roll(SeededDice(1)).faces == (1, 6, 5, 2)


def test_typed_faces_must_fit_the_die():
    with pytest.raises(UserError, match="A D6 cannot show 7"):
        parse("D6").roll(TypedDice([7]))
