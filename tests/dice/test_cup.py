import pytest

from gm_assistant.dice.cup import Cup, MoreDiceError, read_faces
from gm_assistant.errors import UserError


def test_real_dice_are_taken_from_the_handful_rolled_for_each_purpose():
    cup = Cup.of_real_dice({("Gun", "to hit"): [1, 4], ("Gun", "to wound"): [6]})
    gun = cup.about("Gun")

    assert [gun.about(purpose).roll(6) for purpose in ("to hit", "to wound", "to hit")] == [1, 6, 4]
    assert cup.lines() == ["Gun: to hit 1 4; to wound 6"]
    with pytest.raises(MoreDiceError, match="Gun, save: D6"):
        gun.about("save").roll(6)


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
