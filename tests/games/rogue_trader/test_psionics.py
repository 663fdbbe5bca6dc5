from fractions import Fraction

import pytest

from gm_assistant.app.rosters import Force
from gm_assistant.battle.turn import SET_UP
from gm_assistant.forces import editing
from gm_assistant.forces.building import item_named
from gm_assistant.games.rogue_trader.statuses import ROUTING
from gm_assistant.rules.status import Status
from tests.battles import actors, battle, go_to, lose, set_status, words
from tests.support import apply, calculate, chances, facts, fielded, model, scores, unit, unit_named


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

    assert ROUTING in both(psychic)[1].statuses


def test_smash_breaks_machines_and_cannot_harm_the_living(game):
    assert chances(use(game, "Smash")) == {0: 1}
    assert chances(use(game, "Smash", fielded(model(game, "Imperial Battle Robot"))))[0] < 1


@pytest.mark.parametrize(("profile", "status"), [("Imperial Battle Robot", "moved"), ("Human", "frenzied")])
def test_the_rout_power_cannot_rout_robots_or_the_frenzied(game, profile, status):
    target = fielded(model(game, profile), statuses={Status(status): SET_UP})

    assert facts(use(game, "Rout", target).resolver.odds()) == {"Rout has no effect": 1}


def test_a_swarm_cannot_be_confused(game):
    calculation = use(game, "Cause confusion", fielded(model(game, "Swarm")))

    assert facts(calculation.resolver.odds()) == {"Cause confusion has no effect": 1}


@pytest.mark.parametrize("status", ["webbed", "knocked-down"])
def test_a_pinned_psyker_keeps_its_powers(game, status):
    psyker = fielded(model(game, "Human", "Mental blow"), statuses={Status(status): SET_UP})

    assert not any("cannot use" in note for note in calculate(game, "Psionics", psyker).notes)


def test_wind_blast_spares_those_in_cover(game):
    assert chances(use(game, "Wind blast", in_cover=1)) == {0: 1}


def test_resist_psychic_attack_stops_a_mental_blast(game):
    warded = fielded(model(game, "Human"), statuses={Status("warded"): SET_UP})

    assert chances(use(game, "Mental blast", warded)) == {0: 1}


def test_astrotelepathy_gets_through_half_the_time(game):
    assert facts(use(game, "Astrotelepathy").resolver.odds())["Astrotelepathy works"] == Fraction(1, 2)


def duel(app, game, *powers, **edits):
    """A psyker, a friend and an enemy."""
    psyker = model(game, "Human major hero", *powers, mastery=4, psi_level=40, **edits)
    friend, foe = model(game, "Human major hero"), model(game, "Human", count=3)
    return battle(app, [unit(psyker, name="Psyker"), unit(friend, name="Friend")], [unit(foe, name="Foe")])


def cast(session, power, target, *faces, **settings):
    units = unit_named(session, "Psyker"), unit_named(session, target)
    apply(session, "Psionics", *units, faces=faces, power=power, **settings)


def test_cure_injury_heals_one_wound_only_and_wounds_if_it_fails(app, game):
    session = duel(app, game, "Cure injury", "Cure wounds")
    lose(session, "Friend")
    cast(session, "Cure injury", "Friend")
    assert words(session, "Friend") == []

    lose(session, "Friend")
    cast(session, "Cure injury", "Friend", 6, 6, points=7)
    cast(session, "Cure injury", "Friend")
    assert words(session, "Friend") == ["2 wounds"]

    cast(session, "Cure wounds", "Friend", wounds=2)
    assert (words(session, "Friend"), words(session, "Psyker")[-1]) == ([], "Psi 11 of 40")


def test_an_aura_can_be_handed_on_and_only_the_lesser_ones_destroyed(app, game):
    session = duel(app, game, "Aura of protection", "Aura of recalcitrance", "Transfer aura", "Destroy aura")
    for aura, left in (("Aura of protection", []), ("Aura of recalcitrance", ["Aura of recalcitrance"])):
        cast(session, aura, "Foe")
        cast(session, "Transfer aura", "Friend")
        assert (words(session, "Friend"), aura in words(session, "Psyker")) == ([aura], False)
        cast(session, "Destroy aura", "Friend")
        assert words(session, "Friend") == left


def test_strength_of_mind_goes_past_10_and_works_only_once(app, game):
    session = duel(app, game, "Strength of mind", Ld=10)
    cast(session, "Strength of mind", "Foe", use="Leadership")
    cast(session, "Strength of mind", "Foe", use="Cool")

    assert scores(calculate(game, "Morale and psychology", unit_named(session, "Psyker"))) == ["11 or less"]
    assert "Raised Cool" not in words(session, "Psyker")


def test_limbo_costs_d6_of_psi_level(app, game):
    session = duel(app, game, "Limbo")
    cast(session, "Limbo", "Foe", 5)

    assert words(session, "Psyker")[-2:] == ["In limbo", "Psi 32 of 35"]


def test_temporal_distort_costs_the_enemy_one_phase(app, game):
    session = duel(app, game, "Temporal distort")
    cast(session, "Temporal distort", "Foe", use="movement")

    for turn, movers in ((1, []), (2, ["Foe"])):
        go_to(session, turn, "B", "Movement")
        assert actors(session) == movers


def test_the_rally_power_works_when_a_test_is_due_and_leaves_a_stationary_turn(app, game):
    session = duel(app, game, "Rally")
    set_status(session, "Friend", "Routing")
    cast(session, "Rally", "Friend")
    assert words(session, "Friend") == ["Routing"]

    go_to(session, 2, "A", "Psionics")
    cast(session, "Rally", "Friend")

    assert words(session, "Friend") == ["Standing still"]
