from fractions import Fraction

import pytest

from gm_assistant.app.rosters import Force
from gm_assistant.forces import editing
from gm_assistant.forces.building import item_named
from tests.support import apply, calculate, chances, facts, fielded, model, scores, unit_named


def use(game, power, target=None, **settings):
    psyker = fielded(model(game, "Human", power, mastery=4, psi_level=20))
    return calculate(
        game, "Psionics", psyker, target or fielded(model(game, "Marine", "powered armour"), name="Foe"), **settings
    )


@pytest.mark.parametrize(
    ("points", "test", "passing"), [(12, "Auto", 1), (11, "11 or less", "35/36"), (7, "7 or less", "7/12")]
)
def test_a_mental_blow_is_tested_under_12_points_and_ignores_armour(game, points, test, passing):
    calculation = use(game, "Mental blow", points=points)

    assert scores(calculation) == [test, "4+", "8 or less"]
    assert chances(calculation)[1] == Fraction(passing) * Fraction(1, 2) * Fraction(10, 36)


def test_points_spent_by_both_sides_shift_the_save(game):
    assert scores(use(game, "Mental bolt", enhance=4, augment=1))[2] == "5 or less"


def test_telekinesis_meets_armour_rather_than_will(game):
    assert scores(use(game, "Telekinesis 3")) == ["Auto", "2+", "4+"]


def test_a_unit_resists_as_one(game):
    assert facts(use(game, "Rout", points=7).resolver.odds()) == {
        "Foe resists it": Fraction(7, 12) * Fraction(26, 36),
        "Rout works": Fraction(7, 12) * Fraction(10, 36),
        "Rout fails": Fraction(5, 12),
    }


def test_one_failed_test_spares_everyone_in_the_area(game):
    calculation = use(game, "Stasis", fielded(model(game, "Human", count=2)), points=7)

    assert chances(calculation)[2] == Fraction(7, 12) * Fraction(5, 12) ** 2


@pytest.fixture
def psychic(app, session):
    """Thrugg and Cantor are psykers."""
    powers = [item_named(name, session.game.rules) for name in ("Mental blow", "Aura of protection", "Rout")]
    for name in ("Thrugg", "Cantor"):
        unit = unit_named(session, name)

        def gifted(model):
            return editing.equipped(editing.with_figure(model, "psi_level", 14), *powers)

        app.rosters.edit(
            Force(session.id, unit.side), "", lambda roster, unit=unit: editing.with_models(roster, {unit.id}, gifted)
        )
    return session


def both(session):
    return unit_named(session, "Thrugg"), unit_named(session, "Cantor")


def test_one_apply_takes_both_sides_points_and_one_undo_gives_them_back(app, psychic):
    before = psychic.state

    apply(psychic, "Psionics", *both(psychic), 1, enhance=3, augment=5)

    thrugg, cantor = both(psychic)
    assert [
        scores(calculate(psychic.game, "Psionics", *pair, psychic.state))[0]
        for pair in ((thrugg, cantor), (cantor, thrugg))
    ] == ["10 or less", "9 or less"]
    assert cantor.wounds_on(cantor.standing[0]) == 1
    app.transactions.undo()
    assert psychic.state == before


def test_an_aura_is_remembered_when_he_is_shot_at(psychic):
    apply(psychic, "Psionics", *both(psychic), faces=(), power="Aura")

    assert scores(calculate(psychic.game, "Shooting", *both(psychic)[::-1]))[2] == "5+"  # Flak's 6, with +2 and -1.


def test_the_rout_power_routs(psychic):
    apply(psychic, "Psionics", *both(psychic), faces=(6, 6), power="Rout")

    assert "Routing" in both(psychic)[1].statuses
