"""Equipment that is used, and fields."""

from fractions import Fraction

import pytest

from gm_assistant.battle.events import Altered, Healed
from gm_assistant.games.rogue_trader.statuses import FRENZIED, ROUTING
from tests.battles import due, go_to, lose, mark, order
from tests.games.rogue_trader.test_weapon_rules import duel, held, now, one, pair
from tests.support import apply, calculate, chances, facts, fielded, model, rolled, scores, unit_named


def use(session, *faces, **settings):
    apply(session, "Use equipment", *pair(session), faces=faces or None, **settings)


def test_a_medi_pack_restores_one_wound_and_never_a_second(app, game):
    session = duel(app, model(game, "Human", "medi-pack", W=3), model(game, "Ork"))
    lose(session, "A", 2)
    use(session)

    medic = unit_named(session, "A")
    assert medic.wounds_on(medic.standing[0]) == 1
    assert not any(isinstance(each, Healed) for each in now(session, "Use equipment").events)


@pytest.mark.parametrize(
    ("item", "status"), [("medi-pack", "Blinded"), ("stimulant", "Unconscious"), ("web solvent", "Webbed")]
)
def test_a_cure(app, game, item, status):
    session = duel(app, model(game, "Human", item), model(game, "Ork"))
    mark(session, "B", status)
    use(session, on="B")

    assert held(session, "B") == []


def test_frenzon_needs_no_test_but_a_second_dose_may_bring_a_collapse(app, game):
    session = duel(app, model(game, "Human", "frenzon", W=4), model(game, "Ork"))
    use(session)
    assert FRENZIED in unit_named(session, "A").statuses
    assert chances(now(session, "Use equipment")) == {0: Fraction(7, 8), **dict.fromkeys((1, 2, 3), Fraction(1, 24))}

    use(session, 6, 1, result="no longer")
    assert held(session, "A") == ["Collapsed"]


def test_a_porta_rack_breaks_whoever_rolls_over_wp(game):
    odds = calculate(game, "Use equipment", one(game, "porta-rack"), one(game)).resolver.odds()

    assert facts(odds)["Human tells all"] == Fraction(5, 12)


def test_a_phase_field_kills_whoever_it_catches_and_is_tested_each_turn(app, game):
    session = duel(app, model(game, "Human", "phase field"), model(game, "Human", W=3, count=2))
    apply(session, "Use equipment", *pair(session), faces=[], caught=1)
    go_to(session, 2, "A", "Movement")

    assert len(unit_named(session, "B").standing) == 1
    assert "Holding a phase field: A" in due(session)


def test_a_stasis_field_lasts_until_the_next_turn_and_not_two_running(app, game):
    session = duel(app, model(game, "Human", "stasis field"), model(game, "Ork"))
    assert not order(session, "A", "Switch on stasis field")
    go_to(session, 1, "B", "Rallying")
    assert held(session, "A") == ["In stasis"]

    go_to(session, 2, "A", "Movement")
    assert held(session, "A") == []
    assert "destroys" in order(session, "A", "Switch on stasis field")


@pytest.mark.parametrize(
    ("gear", "blinded"), [([], Fraction(1, 2)), (["photochromatic drops"], 0), (["auto-sense"], 0)]
)
def test_a_conversion_flash_blinds_on_4_unless_the_eyes_are_protected(game, gear, blinded):
    assert chances(calculate(game, "Conversion flash", one(game, *gear))).get(1, 0) == blinded


def test_the_dazzled_recover_as_their_turn_begins(app, game):
    session = duel(app, model(game, "Human"), model(game, "Ork"))
    mark(session, "B", "Dazzled")
    assert held(session, "B") == ["Dazzled"]

    go_to(session, 1, "B", "Movement")
    assert held(session, "B") == []


def test_each_point_of_damage_takes_d6_inches_from_a_power_field(game):
    shot = calculate(game, "Power field", one(game, "plasma gun"), one(game), radius=5)

    assert facts(shot.resolver.odds())["The field is destroyed"] == Fraction(1, 6) * Fraction(1, 3)
    assert rolled(shot.resolver, 6, 3).result.headline == "The field shrinks to 2″"


@pytest.mark.parametrize(("gap", "routs"), [(4, True), (5, False)])
def test_a_unit_that_cannot_outrun_a_charge_routs(app, game, gap, routs):
    session = duel(app, model(game, "Human", M=6), model(game, "Human"))
    apply(session, "Running from a charge", *pair(session), faces=[], gap=gap)

    assert (ROUTING in unit_named(session, "B").statuses) == routs


def test_stumm_gas_is_one_test_on_the_leaders_cool(game):
    squad = fielded(model(game, "Human", count=2), model(game, "Human", leader=True, Cl=9))

    assert chances(calculate(game, "Blast", one(game, "stumm"), squad)) == {0: Fraction(5, 6), 3: Fraction(1, 6)}


def test_a_holograph_costs_the_enemy_1_on_psychology_tests_while_it_lasts(app, game):
    session = duel(app, model(game, "Human"), model(game, "Human"))

    def fear():
        return scores(calculate(game, "Morale and psychology", unit_named(session, "B"), test="Fear"))

    apply(session, "Mines and support", unit_named(session, "B"), unit_named(session, "B"), weapon="Holograph")
    assert fear() == ["6 or less"]
    session.record("gone", Altered(*session.state.features, 0))
    assert fear() == ["7 or less"]


def test_a_bombot_explodes_as_any_grenade(game):
    assert scores(calculate(game, "Mines and support", one(game), weapon="Bombot", warhead="Melta"))[:2] == ["4+", "2+"]
