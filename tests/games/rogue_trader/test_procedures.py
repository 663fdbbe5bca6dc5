"""What holds for every procedure."""

import random
from collections import Counter

import pytest

from gm_assistant.analysis.comparison import Opponents, unit_trials, weapons_compared
from gm_assistant.combat.form import Form
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.resolvers import Branches, thrown
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.situation import Cover, Situation
from tests.support import calculate, every_roll, fielded, model, unit_named


@pytest.mark.parametrize(
    ("procedure", "attacker", "target", "settings"),
    [
        ("Shooting", ["Ork", "bolter"], ["Marine", "powered armour", "refractor field"], {"other": -4}),
        ("Shooting", ["Ork", "las-cannon"], ["Land Raider"], {}),
        ("Blast", ["Ork", "flamer"], ["Marine", "powered armour"], {}),
        ("Blast", ["Ork", "rad"], ["Ogryn"], {}),
        ("Blast", ["Ork", "stumm"], ["Human"], {}),
        ("Hand-to-hand", ["Ork", "knife"], ["Marine", "knife"], {}),
        ("Morale and psychology", ["Ork"], None, {}),
        ("Shock", ["Ork"], None, {}),
        ("Psionics", ["Human", "Mental blow"], ["Ork"], {}),
        ("Psionics", ["Human", "Cause fear"], ["Ork"], {"points": 8}),
        ("Mines and support", ["Ork", "flak"], None, {}),
        ("Special damage", ["Land Raider"], None, {"damage": 3}),
        ("Out of control", ["Land Raider"], None, {"speed": 4}),
        ("Overspeed", ["Bike"], None, {}),
        ("Collision", ["Land Raider"], ["Land Speeder"], {"speed": 9}),
        ("Crash", ["Orgus Flyer"], ["Ogryn"], {"height": 1, "lands": 1}),
        ("Crew saves", ["Ork", "mesh"], None, {"seats": 1}),
        ("Boarding at speed", ["Ork"], None, {}),
        ("Building collapse", ["Land Raider"], None, {}),
    ],
)
def test_its_odds_equal_every_roll_of_its_resolver(game, procedure, attacker, target, settings):
    units = [fielded(model(game, *each)) for each in (attacker, target) if each]
    calculation = calculate(game, procedure, *units, **settings)
    odds = calculation.resolver.odds()

    def summary(cup):
        outcome = calculation.resolver.roll(cup)
        return tuple(sum(counts.values()) for counts in outcome.counts.values()) or outcome.result.headline

    found, _ = every_roll(summary)
    for place, chart in enumerate(odds.charts):
        totals = Counter()
        for counts, chance in found.items():
            totals[counts[place]] += chance
        assert chart.distribution.chances() == totals
    assert odds.charts or {fact.label: fact.chance for fact in odds.facts} == found


@pytest.fixture(scope="module")
def everyone(game):
    rules = game.rules
    gear = [each.name for kind in rules.kinds_for(Use.GEAR) for each in rules.entries(kind)]
    profiles = [each.name for kind in rules.kinds_for(Use.PROFILE) for each in rules.entries(kind)]
    armed = [
        fielded(model(game, "Human", name, "grenade launcher" if place % 7 == 0 else "knife"))
        for place, name in enumerate(gear)
    ]
    return (
        armed
        + [fielded(model(game, name), model(game, "Human", post="Crew")) for name in profiles]
        + [fielded(model(game, name)) for name in profiles]
    )


def test_any_units_with_any_settings_can_be_calculated_and_rolled(game, everyone):
    chance, procedures = random.Random(1), game.procedures()
    for attacker in everyone:
        for procedure in (*procedures[:3], *chance.sample(procedures[3:], 2)):
            scene = Scene(attacker, chance.choice(everyone) if len(procedure.roles) > 1 else attacker)
            procedure.calculate(scene, form := Form())
            meddled = {
                each.key: chance.randint(each.low, min(each.high, each.low + 3))
                for each in form.inputs
                if chance.random() < 0.3
            }
            calculation = procedure.calculate(scene, Form(meddled))
            assert all(str(target) and target.reasons for target in calculation.targets())
            for resolver in filter(None, (calculation.resolver, *(aside.resolver for aside in calculation.asides))):
                counts, odds = resolver.roll(Cup.of(SeededDice(1))).counts, resolver.odds()
                assert all(0 <= fact.chance <= 1 for fact in odds.facts)
                assert all(
                    lost <= tally.room[model]
                    for tally in calculation.tallies
                    for model, lost in counts.get(tally.key, {}).items()
                )


def test_every_small_roll_in_the_rules_can_be_made(game):
    throws = [throw for kind in game.rules.kinds for entry in game.rules.entries(kind) for throw in entry.throws()]

    assert len(throws) > 300
    assert all(Branches(thrown(throw)).roll(Cup.of(SeededDice(1))).result.headline for throw in throws)


def test_weapons_are_compared_for_one_model(session):
    scene = Scene(unit_named(session, "Marine squad 2"), unit_named(session, "Ork squad 2"))
    tried = unit_trials(session.game, scene, [session.game.rules["weapon:Power glove"]])

    def shown(cover, weapon, heading):
        found = weapons_compared(tried, cover)[1][weapon][heading]
        return str(found.mean), found.scores

    assert shown(Cover.NONE, "Bolt gun", "to 12″") == ("5/12", "2+ / 4+ / No")
    assert shown(Cover.HARD, "Bolt gun", "to 12″") == ("1/4", "4+ / 4+ / No")
    assert shown(Cover.NONE, "Bolt gun", "to 24″") == ("1/3", "3+ / 4+ / No")
    assert shown(Cover.NONE, "Power glove", "Hand-to-hand") == ("5/12", "4+ / 2+ / No")


def test_every_weapon_can_be_compared(game):
    scene = Scene(fielded(model(game, "Marine")), fielded(model(game, "Ambull")))

    for each in unit_trials(game, scene, game.rules.entries("weapon")):
        [row] = weapons_compared([each], Cover.NONE)[1].values()
        assert all(losses.mean >= 0 for losses in row.values() if losses)


def test_a_whole_unit_is_set_against_an_enemy(session):
    marines, orks = session.state.units_of("marines"), session.state.units_of("orks")

    found = Opponents(session.game.procedures()[0], marines + orks).losses(marines[2], orks[2], Situation())

    assert str(found.mean) == "5/3"  # Four shots at 5/12.
