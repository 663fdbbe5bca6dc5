import pytest

from tests.combat.volleys import USUAL, Case, chances_of


@pytest.mark.parametrize(
    "case",
    [*USUAL, *(case.scaled(3) for case in USUAL), Case("overkill", 40, 6), Case("tough", 12, 2, wounds=9, damage=10)],
    ids=lambda case: case.name,
)
def test_the_odds_of_a_volley_equal_icepools(case):
    assert case.ours().chances() == chances_of(case.icepools())
