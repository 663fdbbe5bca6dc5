"""A whole squad fires in one go, in each game."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Rolled
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import Finish, Resolve
from gm_assistant.games.beamstrike.procedures.aim import HIT, MISS
from gm_assistant.games.rogue_trader.procedures.shooting import shooting
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.resolvers import Trial
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status
from tests.battles import actors, battle, go_to, words
from tests.support import OUTPOST, apply, calculate, chances, every_roll, fielded, model, rolled, unit, unit_named


@pytest.fixture
def beamstrike(app):
    return app.registry.game("beamstrike")


@pytest.fixture
def star_wars(app):
    return app.registry.game("star-wars")


def marines(game):
    return (
        model(game, "Marine", "bolt pistol", "bolt gun", "frag", count=5),
        model(game, "Marine", "bolt pistol", "bolt gun", "crack", count=2),
        model(game, "Marine", "bolt pistol", "flamer"),
        model(game, "Marine", "bolt pistol", "missile launcher", "frag", "crack"),
        model(game, "Marine", "bolt pistol", "plasma pistol", "vortex", name="Voss", leader=True),
    )


def orks(game):
    return model(game, "Ork", "flak", count=10)


def firing(calculation):
    return {row.title: row.weapon.options[row.weapon.value] for row in calculation.firers}


def counts(calculation):
    return {row.title: {each.label: each.value for each in row.counts} for row in calculation.firers}


def by_enumeration(calculation):
    tally = calculation.tallies[0]

    def fallen(cup):
        wounds = calculation.resolver.roll(cup).counts[tally.key]
        return sum(wounds[each] == tally.room[each] for each in wounds)

    found, beyond = every_roll(fallen)
    assert not beyond
    return dict(found)


def test_each_model_fires_its_best_weapon_in_a_row_named_for_it(game):
    volley = calculate(game, "Shooting", fielded(*marines(game)), fielded(orks(game)))

    assert firing(volley) == {
        "7 Marines with bolt guns": "Bolt gun",
        "Flamer": "Flamer",
        "Missile launcher": "Missile launcher: frag",
        "Voss": "Plasma pistol",
    }
    assert (counts(volley)["Flamer"], "our guess" in " ".join(volley.notes)) == ({"Covered": 3}, True)


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        (Situation(Fraction(14)), ["Bolt gun", "Bolt pistol", "Missile launcher: frag", "Plasma pistol"]),
        (Situation(firer_moved=True), ["Bolt gun", "Flamer", "Bolt pistol", "Plasma pistol"]),
    ],
)
def test_a_pistol_is_drawn_beyond_a_flamers_range_or_after_moving_a_slow_weapon(game, situation, expected):
    volley = calculate(game, "Shooting", fielded(*marines(game)), fielded(orks(game)), situation=situation)

    assert list(firing(volley).values()) == expected


def test_a_launcher_loads_crack_against_a_tank(game):
    volley = calculate(game, "Shooting", fielded(marines(game)[3]), fielded(model(game, "Land Raider")))

    assert firing(volley) == {"Missile launcher": "Missile launcher: crack"}


def test_rows_with_the_same_weapon_are_told_apart(game):
    squad = fielded(model(game, "Ork", "bolt gun", count=3), model(game, "Ork", "bolt gun", "targeter", count=3))

    titles = list(firing(calculate(game, "Shooting", squad, fielded(orks(game)))))

    assert titles == ["3 Orks with bolt guns", "3 Orks with bolt guns, targeter"]


def test_a_marker_that_deviates_by_more_than_its_radius_misses(game):
    volley = calculate(game, "Shooting", fielded(marines(game)[2]), fielded(orks(game)), covered_0=1)
    stays, kills = Fraction(1, 2) + Fraction(1, 2) * Fraction(1, 6), Fraction(5, 6) * Fraction(1, 2)

    assert chances(volley)[1] == stays * kills
    assert str(rolled(volley.resolver, 4, 3, 2).result) == "Flamer deviates 2″ at 3 o'clock, and is taken to miss."


def test_only_those_whom_the_flamer_hits_catch_fire(game):
    squad = fielded(model(game, "Marine", "bolt gun"), model(game, "Marine", "flamer"))
    volley = calculate(game, "Shooting", squad, fielded(orks(game)), placed=1, covered_1=2)
    first, second, *_ = volley.tallies[0].room

    # The flamer misses one Ork and fails to wound the next. The bolt gun then hits the first, and fails to wound.
    wounds, burning = rolled(volley.resolver, 1, 6, 1, 6, 1).counts.values()

    assert (wounds, first in burning, second in burning) == ({}, False, True)


def test_each_status_that_a_volley_leaves_is_counted_for_the_weapon_that_hit(game):
    squad = fielded(model(game, "Marine", "flamer"), model(game, "Marine", "d-cannon"))
    # Only a vehicle that is moving can survive a D-cannon.
    scene = Scene(squad, fielded(model(game, "Land Raider")), situation=Situation(target_moved=3))
    volley = shooting(game.rules, scene, Form({"once/placed": 1}))
    left = {each.key: each.label for each in volley.tallies if each.status}

    outcomes = (volley.resolver.roll(Cup.of(SeededDice(seed))) for seed in range(120))
    seen = {frozenset(left[key] for key in left if each.counts[key]) for each in outcomes}

    assert len(left) == 2
    assert len(seen) == 4, "neither, each alone, and both"


def test_a_marker_that_is_placed_by_hand_can_cover_nobody(game):
    squad, foes = fielded(model(game, "Marine", "flamer")), fielded(model(game, "Ork", count=3))
    assert any("By our own rule" in note for note in calculate(game, "Shooting", squad, foes).notes)

    volley = calculate(game, "Shooting", squad, foes, **{"once/placed": 1, "once/covered 0": 0})

    assert [each.name for each in volley.asides] == ["Deviation: flamer"]
    assert not any(rolled(volley.resolver).counts.values())
    assert volley.events[-1].waiting == ()


@pytest.mark.parametrize("settings", [{}, {"random": 1}])
def test_the_odds_of_a_marker_and_aimed_fire_agree_with_every_roll(game, settings):
    squad = fielded(model(game, "Marine", "bolt gun"), model(game, "Marine", "flamer"))
    foes = fielded(model(game, "Ork"), model(game, "Human", W=2, leader=True))
    sure = {"overrule/Flamer/To hit": 1, "overrule/Bolt gun/To hit": 1}

    volley = calculate(game, "Shooting", squad, foes, placed=1, **sure, **settings)

    assert chances(volley) == by_enumeration(volley)


def test_the_odds_of_a_blast_a_cone_and_a_rifle_agree_with_every_roll(beamstrike):
    guns = ("Laser rifle", "Flamethrower", "Missile launcher")
    squad = fielded(*(model(beamstrike, "Regular LA", gun) for gun in guns))
    foes = fielded(model(beamstrike, "Regular LA"), model(beamstrike, "Regular PA", leader=True))
    volley = calculate(beamstrike, "Shooting", squad, foes, situation=Situation(Fraction(4), Cover.NONE), covered_1=1)
    fire = volley.resolver
    # Each roll to hit is reduced to a coin, to keep the enumeration short.
    coin = Trial(TargetNumber.on_dice("To hit", "D2", Reason("", 2)), HIT, MISS)
    salvos = tuple(each._replace(perils=tuple(replace(p, shot=coin) for p in each.perils)) for each in fire.salvos)
    volley = replace(volley, resolver=replace(fire, salvos=salvos))

    assert [each.pattern.name for each in salvos] == ["AIMED", "CONE", "BLAST"]
    assert chances(volley) == by_enumeration(volley)


def test_a_gun_with_a_blast_and_a_cone_fires_either_as_a_template(beamstrike):
    car, foes = (
        fielded(model(beamstrike, "APC", "Vehicle autocannon")),
        fielded(model(beamstrike, "Regular LA", count=4)),
    )

    ways = (
        calculate(beamstrike, "Shooting", car, foes, weapon_0=way).resolver for way in ("(HE): blast", "(HE): cone")
    )

    assert [fire.salvos[0].pattern.name for fire in ways] == ["BLAST", "CONE"]


@pytest.fixture
def firefight(app, game):
    foes = [unit(orks(game), name=name) for name in ("Near", "Far")]
    session = battle(app, [unit(*marines(game), name="Squad")], foes)
    go_to(session, 1, "A", "Shooting")
    return session


def aim(session, target="Near", **settings):
    pair = unit_named(session, "Squad"), unit_named(session, target)
    return calculate(session.game, "Shooting", *pair, session.state, **settings)


def shoot(session, target, **settings):
    apply(session, "Shooting", unit_named(session, "Squad"), unit_named(session, target), 0, **settings)


def test_those_who_hold_their_fire_are_offered_next(firefight):
    shoot(firefight, "Near", shots_0=4, weapon_2="Hold fire")
    assert ("Partly fired" in words(firefight, "Squad"), actors(firefight)) == (True, ["Squad"])
    assert list(firing(aim(firefight, "Far"))) == ["3 Marines with bolt guns", "Missile launcher"]

    shoot(firefight, "Far")
    assert ("Fired" in words(firefight, "Squad"), actors(firefight)) == (True, [])
    assert "Squad has already fired in this turn." in aim(firefight).notes


def test_a_gun_that_is_out_of_range_keeps_its_shot_and_its_charge(firefight):
    shoot(firefight, "Far", inches=20)

    assert firing(aim(firefight)) == {"Flamer": "Flamer", "Voss": "Plasma pistol"}
    firefight.do(Finish(unit_named(firefight, "Squad").id))
    assert actors(firefight) == []


def test_a_blast_by_itself_uses_up_only_its_firer(firefight):
    apply(firefight, "Blast", unit_named(firefight, "Squad"), unit_named(firefight, "Near"), 0, weapon="Flamer")

    assert list(firing(aim(firefight))) == ["7 Marines with bolt guns", "Missile launcher", "Voss"]


def test_the_engine_fires_the_whole_squad_and_then_rests_what_must_recharge(firefight):
    squad, near = unit_named(firefight, "Squad"), unit_named(firefight, "Near")
    _, events = Resolve("Shooting", squad.id, near.id).taken(firefight.position, SeededDice(1))

    [dice] = [each.text for each in events if isinstance(each, Rolled)]
    assert all(gun in dice for gun in ("Bolt gun", "Flamer", "Missile launcher", "Plasma pistol"))
    assert Acted(squad.id, Status("fired")) in events
    firefight.record("volley", *events)
    go_to(firefight, 2, "A", "Shooting")
    assert firing(aim(firefight, "Far"))["Voss"] == "Bolt pistol"


def test_a_vehicle_divides_its_guns_with_advice_on_turrets(app, beamstrike):
    tank = unit(model(beamstrike, "Medium tank", "Railgun", "Machine gun"), name="Squad")
    session = battle(app, [tank], [unit(model(beamstrike, "Regular LA", count=4), name="Near")], system="beamstrike")
    go_to(session, 1, "A", "Fire")
    assert any("one turret" in note for note in aim(session, weapon_1="Hold fire").notes)

    shoot(session, "Near", weapon_1="Hold fire")

    assert (firing(aim(session)), actors(session)) == ({"Machine gun": "Machine gun"}, ["Squad"])


def test_star_wars_advises_against_dividing_fire(app, star_wars):
    troopers = model(star_wars, "Stormtrooper", "Imperial blaster rifle", count=9)
    session = battle(app, [unit(troopers, name="Squad")], [unit(troopers, name="Near")], system="star-wars")
    advice = "A unit makes all its attacks together, at one target."
    assert [advice in aim(session, shots_0=shots).notes for shots in (9, 5)] == [False, True]

    shoot(session, "Near", shots_0=5)

    assert (list(counts(aim(session)).values()), advice in aim(session).notes) == ([{"Shots": 4}], True)


def test_against_a_vehicle_the_weapons_that_can_penetrate_come_first(beamstrike):
    rifles, launcher = (
        model(beamstrike, "Regular LA", "Laser rifle", count=4),
        model(beamstrike, "Regular LA", "Missile launcher"),
    )

    volley = calculate(
        beamstrike, "Shooting", fielded(rifles, launcher), fielded(model(beamstrike, "Sword light tank"))
    )

    assert [row.title for row in volley.firers] == ["Missile launcher", "4 Regular LA with laser rifles"]


def test_the_rows_of_a_close_combat_say_who_attacks(star_wars):
    troopers = model(star_wars, "Stormtrooper", "Imperial blaster rifle", count=7)
    squad = fielded(troopers, model(star_wars, "Imperial officer", "Blaster pistol", name="Rhyl"))

    fight = calculate(star_wars, "Close combat", squad, fielded(model(star_wars, "Rebel trooper")))

    assert [strip.heading for strip in fight.strips] == ["7 Stormtroopers · 7 attacks", "Rhyl · 1 attack"]


def test_a_row_does_not_name_its_weapon_twice(app):
    session = app.battles.get(app.battles.start(OUTPOST))

    def titles(name):
        pair = unit_named(session, name), unit_named(session, "Scouts")
        return [each.title for each in calculate(session.game, "Shooting", *pair).firers]

    assert titles("Tank hunters") == [
        "7 Rebel troopers with rebel blaster rifles",
        "2 Rebel troopers with missile launchers",
    ]
    assert titles("Tripod guns") == ["3 Rebel tripod blaster cannons"]
