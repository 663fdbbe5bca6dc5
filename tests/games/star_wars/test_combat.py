"""The calculator: the text's worked examples, exact odds, rulings and command abilities."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from gm_assistant.analysis.comparison import unit_trials
from gm_assistant.battle.events import Acted, Linked, StatusSet
from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import Condition, Injury
from gm_assistant.cli.main import gma
from gm_assistant.combat import roll_off
from gm_assistant.dice.steps import faces_of
from gm_assistant.engine.actions import NextPhase
from gm_assistant.games.star_wars.statuses import CAUGHT_BY, IN_COVER, IN_RANGE_OF, MOVED, REGROUPING, RETREATING
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import IN_MELEE
from tests.games.star_wars.squads import squad, stock, switched
from tests.support import (
    apply,
    by_the_handful,
    calculate,
    chances,
    every_roll,
    facts,
    fielded,
    model,
    rolled,
    scores,
    unit_named,
)

RIFLE, SABER = "Imperial blaster rifle", "Lightsaber"


@pytest.fixture
def outpost(app):
    session = app.battles.get(app.battles.start("star-wars/outpost"))
    while session.state.moment.phase != "movement":
        session.do(NextPhase())
    return session


def wounds(outcome):
    return [lost for counts in outcome.counts.values() for lost in counts.values()]


def with_real_dice(calculation, weapon, **handfuls):
    """Every die must be used."""
    handfuls = {(weapon, name.replace("_", " ")): faces for name, faces in handfuls.items()}
    outcome = calculation.resolver.roll(cup := by_the_handful(handfuls))
    assert {(step.subject, step.name): list(faces_of([step])) for step in cup.steps} == handfuls
    return wounds(outcome)


def shown(calculation):
    return [str(each) for strip in calculation.strips for each in strip.numbers]


def odds(calculation):
    return facts(calculation.resolver.odds())


def hurt(unit, models, fatal=True):
    injury = Injury(1, fatal, "fire", "", SET_UP, 0, unit.id, len(unit.standing))
    return replace(unit, conditions=unit.conditions | {each.id: Condition((injury,)) for each in models})


def having(unit, *statuses):
    return replace(unit, statuses=dict.fromkeys(filter(None, statuses), SET_UP))


def first_hit(calculation, unit):
    return unit.unit.model(next(iter(calculation.tallies[0].room)))


# The text's examples. Those about armies are in test_rosters.py.


def test_three_inches_of_difficult_ground_use_six(game):
    assert shown(calculate(game, "Movement", squad(game, "Stormtrooper", 9), difficult=3)) == ["6″", "6″", "0″"]


def test_nine_stormtroopers_hit_seven_rebels_and_kill_five(game):
    volley = calculate(game, "Shooting", squad(game, "Stormtrooper", 9), squad(game, "Rebel trooper", 9))

    assert scores(volley) == ["3+", "6"]
    assert with_real_dice(volley, RIFLE, to_hit=[2, 2, 3, 3, 4, 4, 5, 6, 6], save=[1, 3, 3, 4, 5, 6, 6]) == [1] * 5


def test_the_four_rebels_left_pass_their_fear_test_on_a_2(game):
    rebels = squad(game, "Rebel trooper", 9)
    test = calculate(game, "Fear Test", hurt(rebels, rebels.standing[:5]))

    assert [rolled(test.resolver, face).result.headline for face in (2, 1)] == ["Passed", "Failed"]


def test_two_jedi_kill_four_droids_with_no_saves(game):
    fight = calculate(game, "Close combat", squad(game, "Jedi Knight", 2), squad(game, "Battle droid", 10))

    assert shown(fight) == ["2D6", "D6+1", "No"]
    assert with_real_dice(fight, SABER, to_hit=[6, 6, 1, 5, 5, 1, 4, 4, 4, 6, 4, 3]) == [1] * 4


def test_one_droid_strikes_back_to_no_effect_and_they_are_locked(game):
    droids, jedi = squad(game, "Battle droid", 6), squad(game, "Jedi Knight", 2)
    reply = calculate(game, "Close combat", droids, jedi, attacks_0=1)

    assert with_real_dice(reply, "Droid blaster", to_hit=[3, 4, 4]) == []
    assert Linked(droids.id, IN_MELEE, jedi.id) in reply.events


def test_the_jedi_strike_first_in_the_next_round(game):
    order = calculate(game, "Locked combat", squad(game, "Battle droid", 6), squad(game, "Jedi Knight", 2))

    assert shown(order) == ["D6+1", "D6+4"]
    assert rolled(order.resolver, 5, 6).result.headline.startswith("Jedi Knight")
    assert rolled(order.resolver, 4, 1, 6, 1).result.headline.startswith("Battle droid")


def test_the_last_two_droids_are_caught_and_destroyed(game):
    droids, jedi = squad(game, "Battle droid", 2), squad(game, "Jedi Knight", 2)
    leaving, free = calculate(game, "Breaking away", droids, jedi), calculate(game, "Free attacks", jedi, droids)

    results = [rolled(leaving.resolver, *faces).result.headline for faces in ((2, 6), (4, 1), (5, 1))]
    assert results == ["Caught", "Stays locked", "Breaks away"]
    assert with_real_dice(free, SABER, to_hit=[4, 4, 2, 3, 3, 4], save=[1, 5]) == [1, 1]


def test_two_commands_give_a_stationary_squad_two_extra_attacks(game):
    led = fielded(stock(game, "Stormtrooper", 3), stock(game, "Imperial officer", 2))
    chips = {f"{led.id}/command {place}": 1 for place in (0, 1)}
    volley = calculate(game, "Shooting", led, squad(game, "Rebel trooper", 9), **chips)

    assert [strip.heading for strip in volley.strips] == [f"9 × {RIFLE}", "2 × Blaster pistol"]


# Odds.


@pytest.mark.parametrize(("cover", "hit", "kill"), [(0, "2/3", "5/9"), (1, "1/6", "5/36")])
def test_the_odds_of_one_shot(game, cover, hit, kill):
    shot = calculate(
        game,
        "Shooting",
        squad(game, "Stormtrooper"),
        squad(game, "Rebel trooper", 9),
        situation=Situation(cover=Cover(cover)),
    )

    assert (shot.targets()[0].chance, chances(shot)[1]) == (Fraction(hit), Fraction(kill))


def test_the_odds_of_nine_shots(game):
    volley = calculate(game, "Shooting", squad(game, "Stormtrooper", 9), squad(game, "Rebel trooper", 9))
    kills = chances(volley)

    assert sum(count * chance for count, chance in kills.items()) == 5
    assert odds(volley)["Fear Test"] + kills[9] == Fraction(245815625, 387420489)


@pytest.mark.parametrize(
    ("settings", "chance"), [({}, "5/6"), ({"cover": 1}, "1"), ({"rout": 1}, "1/3"), ({"other": -1}, "2/3")]
)
def test_the_odds_of_courage_4(game, settings, chance):
    assert odds(calculate(game, "Fear Test", squad(game, "Rebel trooper", 4), **settings))["Passed"] == Fraction(chance)


def test_the_odds_of_jedi_and_droids(game):
    jedi, droid = squad(game, "Jedi Knight", wounds=1, save=-1), squad(game, "Battle droid")

    assert chances(calculate(game, "Close combat", jedi, droid, attacks_0=1))[1] == Fraction(20, 27)
    assert chances(calculate(game, "Close combat", droid, jedi))[1] == Fraction(35, 216)
    assert roll_off.chances(4, 1) == (Fraction(5, 6), Fraction(1, 12), Fraction(1, 12))
    assert list(odds(calculate(game, "Locked combat", jedi, droid)).values()) == [Fraction(10, 11), Fraction(1, 11)]


def test_five_hits_in_six_get_past_a_heroic_save(game):
    shot = calculate(game, "Shooting", squad(game, "Stormtrooper", BS=5), squad(game, "Boba Fett", save=-1))

    assert chances(shot)[1] == Fraction(5, 6)


@pytest.mark.parametrize(
    ("procedure", "attacker", "weapon", "settings"),
    [
        ("Shooting", "Stormtrooper", "Heavy blaster", {"shots_0": 2}),
        (
            "Shooting",
            "Stormtrooper",
            RIFLE,
            {"shots_0": 2, "situation": Situation(cover=Cover.SOFT), "victim": "officer"},
        ),
        ("Close combat", "Jedi Knight", SABER, {"attacks_0": 1, "victim": "officer"}),
        ("Close combat", "Battle droid", "Heavy blaster", {"victim": "officer"}),
        ("Free attacks", "Battle droid", "War blade", {"leaving": 1}),
    ],
)
def test_exact_odds_agree_with_every_roll_of_the_dice(game, procedure, attacker, weapon, settings):
    target = fielded(stock(game, "Rebel trooper"), stock(game, "Rebel officer"))
    [toll] = calculate(game, procedure, fielded(model(game, attacker, weapon)), target, **settings).resolver.tolls

    found, beyond = every_roll(lambda cup: sum(toll.harm.land(cup).wounds.values()))

    assert (found, beyond) == (toll.harm.odds(of_wounds=True).chances(), 0)


@pytest.mark.parametrize("procedure", ["Breaking away", "Locked combat"])
def test_the_odds_of_a_roll_off_agree_with_its_dice(game, procedure):
    calculation = calculate(game, procedure, squad(game, "Battle droid"), squad(game, "Scout trooper"))

    found, tied = every_roll(lambda cup: calculation.resolver.roll(cup).result.headline, deepest=2)

    assert {headline: chance / (1 - tied) for headline, chance in found.items()} == odds(calculation)


def test_only_those_who_tie_for_the_lead_roll_again():
    cup = by_the_handful({("a", "roll-off"): [1], ("b", "roll-off"): [4, 1], ("c", "roll-off"): [3, 1]})

    assert roll_off.winner([0, 0, 1], cup, "abc") == 2


# Damage.


@pytest.mark.parametrize("procedure", ["Shooting", "Close combat", "Free attacks"])
@pytest.mark.parametrize(("strength", "harms"), [(11, True), (12, False)])
def test_power_must_equal_strength(game, procedure, strength, harms):
    attack = calculate(game, procedure, squad(game, "Stormtrooper"), squad(game, "Rebel trooper", strength=strength))

    assert (1 in chances(attack)) == harms


def test_a_missile_leaves_no_save_and_does_not_spill_over(game):
    shot = calculate(
        game, "Shooting", squad(game, "Clone trooper with missile launcher"), squad(game, "Stormtrooper", 3)
    )

    assert shown(shot) == ["3+", "No", "2"]
    assert wounds(rolled(shot.resolver, 3)) == [1]


def test_a_draw_is_blocked(game):
    fight = calculate(game, "Close combat", squad(game, "Jedi Knight"), squad(game, "Battle droid", 2))

    assert with_real_dice(fight, SABER, to_hit=[2, 2, 3, 2, 3, 3]) == [1]


def test_a_leader_is_hit_last_unless_chosen_or_alone_in_being_harmed(game):
    firers = squad(game, "Stormtrooper", 9)
    led, tough = (fielded(stock(game, "Rebel officer"), stock(game, "Rebel trooper", 2, strength=n)) for n in (9, 12))

    assert first_hit(calculate(game, "Shooting", firers, led), led).title == "Rebel trooper"
    assert first_hit(calculate(game, "Shooting", firers, led, victim="officer"), led).title == "Rebel officer"
    assert first_hit(calculate(game, "Shooting", firers, tough), tough).title == "Rebel officer"


def test_a_wounded_model_is_hit_first(game):
    jedi = squad(game, "Jedi Knight", 2)
    volley = calculate(game, "Shooting", squad(game, "Stormtrooper"), hurt(jedi, jedi.standing[1:], fatal=False))

    assert list(volley.tallies[0].room.items()) == [(jedi.standing[1].id, 1), (jedi.standing[0].id, 2)]


def test_a_crewed_gun_fires_in_place_of_its_crew_while_it_has_one(game):
    team, rebels = fielded(stock(game, "E-web"), stock(game, "Imperial gunner", 2)), squad(game, "Rebel trooper", 9)
    gun, *crew = team.standing

    def fired(*lost):
        resolver = calculate(game, "Shooting", hurt(team, lost), rebels).resolver
        return resolver and [(each.name, each.count) for each in resolver.tolls[0].harm.attacks]

    assert fired() == fired(crew[0]) == [("E-web cannon", 3)]
    assert (fired(gun), fired(*crew)) == ([("Blaster pistol", 2)], None)


@pytest.mark.parametrize("procedure", ["Close combat", "Free attacks"])
def test_a_combat_weapon_must_be_used_and_launchers_and_crewed_guns_cannot_be(game, procedure):
    droids = squad(game, "Battle droid", 2)
    luke = calculate(game, procedure, squad(game, "Luke Skywalker"), droids)

    assert "Blaster pistol" not in repr(luke.resolver)
    for unarmed in (squad(game, "Clone trooper with missile launcher"), fielded(model(game, "E-web", RIFLE))):
        assert "no weapon for close combat" in calculate(game, procedure, unarmed, droids).notes[0]


def test_a_linked_weapon_makes_each_attack_twice(game):
    droideka, jedi = squad(game, "Droideka"), squad(game, "Jedi Knight", wounds=9)

    most = [
        max(chances(calculate(game, each, droideka, jedi))) for each in ("Shooting", "Close combat", "Free attacks")
    ]
    assert most == [4, 2, 2]


@pytest.mark.parametrize("procedure", ["Shooting", "Close combat", "Free attacks", "Locked combat", "Movement"])
def test_a_unit_with_nobody_left_is_explained(game, procedure):
    rebels = squad(game, "Rebel trooper")
    calculation = calculate(game, procedure, squad(game, "Stormtrooper"), hurt(rebels, rebels.standing))

    assert calculation.notes == ("Rebel trooper has no models left.",)


def test_a_weapon_is_tried_alone_in_each_situation(game):
    scene = Scene(squad(game, "Stormtrooper", 9), squad(game, "Rebel trooper", 9))
    tried = unit_trials(game, scene, [game.rules[f"weapon:{name}"] for name in (RIFLE, SABER)])
    shot, blow = (each for each in tried if each.weapon.name == RIFLE)
    found = shot.at(Situation(cover=Cover.NONE)), shot.at(Situation(cover=Cover.SOFT)), blow.at(Situation())

    assert [chances(each)[1] for each in found] == [Fraction(5, 9), Fraction(5, 36), Fraction(25, 72)]
    assert [each.procedure.name for each in tried if each.weapon.name == SABER] == ["Close combat"]


# Courage and movement.


def test_a_squad_uses_its_leaders_courage_and_initiative(game):
    led = fielded(stock(game, "Stormtrooper", 4), stock(game, "Imperial officer"))

    assert scores(calculate(game, "Fear Test", led)) == ["2+"]
    assert shown(calculate(game, "Locked combat", led, squad(game, "Battle droid"))) == ["D6+3", "D6+1"]


def test_cohesion_adds_one_for_each_model_together_and_droids_pass(game):
    assert scores(calculate(game, "Cohesion", squad(game, "Stormtrooper", 4, courage=1), together=2)) == ["3+"]
    assert scores(calculate(game, "Cohesion", squad(game, "Battle droid", 4, courage=0), together=1)) == ["Auto"]


@pytest.mark.parametrize(
    ("profile", "status", "settings", "expected"),
    [
        ("Stormtrooper", "", {"runs": 1, "transport": 1}, ["12″", "2″", "10″"]),
        ("Stormtrooper", "", {"difficult": 4}, ["6″", "8″", "No"]),
        ("Stormtrooper", RETREATING, {}, ["12″", "0″", "12″"]),
        ("Boba Fett", "", {"difficult": 4}, ["6″", "4″", "2″"]),
        ("Speeder bike", "", {"difficult": 4}, ["12″", "4″", "8″"]),
        ("Speeder bike", "", {"difficult": 4, "low": 0}, ["12″", "8″", "4″"]),
        ("Speeder bike", REGROUPING, {"difficult": 4}, ["12″", "8″", "4″"]),
        ("Anakin Skywalker", "", {}, ["8″", "0″", "8″"]),
        ("Anakin Skywalker", REGROUPING, {}, ["6″", "0″", "6″"]),
    ],
)
def test_what_is_left_of_a_move(game, profile, status, settings, expected):
    assert shown(calculate(game, "Movement", having(squad(game, profile), status), **settings)) == expected


def test_a_squad_moves_at_its_slowest_rate(game):
    led = fielded(stock(game, "Stormtrooper", 4), stock(game, "Imperial officer", move=4))

    assert shown(calculate(game, "Movement", led))[0] == "4″"


# The rulings, read the other way.


def test_a_firers_dice_may_be_summed(game):
    firer, rebels = squad(game, "Stormtrooper", dice=2), squad(game, "Rebel trooper", 9)
    apart, summed = (
        calculate(each, "Shooting", firer, rebels) for each in (game, switched(game, "Attack dice in shooting"))
    )

    assert chances(apart)[2] == Fraction(25, 81)
    assert chances(summed) == {0: Fraction(41, 216), 1: Fraction(175, 216)}


def test_natural_rolls_may_always_count(game):
    droid, armoured = squad(game, "Battle droid"), squad(game, "Stormtrooper", save=5, courage=5)

    def needed(rules):
        shot = calculate(rules, "Shooting", droid, armoured, situation=Situation(cover=Cover.SOFT))
        return scores(shot) + scores(calculate(rules, "Fear Test", armoured))

    assert needed(game) == ["No", "Auto", "Auto"]
    assert needed(switched(game, "Natural 1s and 6s")) == ["6", "2+", "2+"]


def test_the_heroic_save_may_go_with_the_armour_save(game):
    other, fett = switched(game, "Heroic Save against lightsabers"), squad(game, "Boba Fett")

    assert scores(calculate(game, "Close combat", squad(game, "Jedi Knight"), fett)) == ["No", "6"]
    assert scores(calculate(other, "Close combat", squad(game, "Jedi Knight"), fett)) == ["No"]
    assert scores(calculate(other, "Close combat", squad(game, "Stormtrooper"), fett)) == ["3+", "6"]


def test_cover_may_count_in_the_first_test_of_a_rout(game):
    other, rebels = switched(game, "Cover in the first rout test"), having(squad(game, "Rebel trooper"), IN_COVER)
    cases = (game, rebels), (other, rebels), (other, having(rebels, IN_COVER, RETREATING))

    assert [scores(calculate(rules, "Fear Test", unit, rout=1)) for rules, unit in cases] == [["5+"], ["2+"], ["5+"]]


# Command abilities.


@pytest.mark.parametrize(
    ("profile", "command", "needed"),
    [("Stormtrooper", "Iron discipline", "2+"), ("Stormtrooper", "Rally", "5+"), ("AT-ST", "Iron discipline", "6")],
)
def test_commands_stack_unless_they_say_not_and_pass_over_heavy_vehicles(game, profile, command, needed):
    led = fielded(stock(game, profile, courage=0), model(game, "Imperial officer", command, count=2, courage=0))

    assert scores(calculate(game, "Fear Test", led)) == [needed]


def test_a_command_lapses_when_its_leader_falls(game):
    led = fielded(stock(game, "Battle droid", 2), stock(game, "Tactical droid"))
    rebels = squad(game, "Rebel trooper")

    needed = [scores(calculate(game, "Shooting", each, rebels))[0] for each in (led, hurt(led, led.standing[2:]))]
    assert needed == ["3+", "4+"]


def test_a_command_needs_range_lapses_in_retreat_and_returns(outpost):
    vader, scouts = (unit_named(outpost, name).id for name in ("Vader's squad", "Scouts"))

    def needed_after(*events):
        outpost.record("Test", *events)
        return scores(calculate(outpost.game, "Fear Test", outpost.state.units[scouts], None, outpost.state, cover=0))

    assert needed_after(Acted(scouts, MOVED)) == ["3+"]
    assert needed_after(Linked(scouts, IN_RANGE_OF, vader)) == ["Auto"]
    assert needed_after(StatusSet(vader, RETREATING)) == ["3+"]
    assert needed_after(StatusSet(vader, RETREATING, on=False)) == ["Auto"]


def test_a_fight_locks_both_units_until_one_is_caught_and_takes_its_free_attacks(outpost):
    def pair():
        return unit_named(outpost, "Scouts"), unit_named(outpost, "Luke Skywalker")

    apply(outpost, "Close combat", *reversed(pair()), 1)
    assert "Nobody may fire into or out of a close combat." in (
        calculate(outpost.game, "Shooting", *pair(), outpost.state).notes
    )

    apply(outpost, "Breaking away", *pair(), faces=[1, 6])
    assert [outpost.state.linked(each, IN_MELEE) for each in pair()] == [[], []]
    assert pair()[0].linked(CAUGHT_BY) == [pair()[1].id]

    apply(outpost, "Free attacks", *reversed(pair()), 1)
    assert pair()[0].links == {}


def test_a_squad_that_passes_for_cohesion_regroups_through_its_next_move(outpost):
    outpost.do(NextPhase())
    apply(outpost, "Cohesion", *[unit_named(outpost, "Scouts")] * 2, faces=[6])
    regrouping = []
    for _ in range(4):
        outpost.do(NextPhase())
        regrouping += [outpost.state.moment.phase] * (REGROUPING in unit_named(outpost, "Scouts").statuses)

    assert regrouping == ["close-combat", "initiative", "movement"]


# The command line.

VOLLEY = {"bs": 3, "shots": 1, "power": 11, "strength": 8, "save": 0, "models": 9}


def shoot(*flags, **changes):
    options = [f"--{name}={value}" for name, value in (VOLLEY | changes).items() if value is not None]
    return CliRunner().invoke(gma, ["odds", "star-wars", "shoot", *options, *flags], catch_exceptions=False)


def test_the_command_line_gives_exact_odds(home):
    def kills(*flags, **changes):
        return json.loads(shoot("--json", *flags, **changes).stdout)["distribution"].get("1")

    assert [kills(), kills("--cover"), kills("--heroic"), kills(wounds=2, damage=2)] == ["5/9", "5/36", "25/54", "5/9"]
    assert [kills(strength=12), kills(shots=0), kills(wounds=2)] == [None] * 3


@pytest.mark.parametrize(
    "bad", [{"bs": None}, {"bs": "three"}, {"shots": -1}, {"shots": 301}, {"models": 0}, {"wounds": 0}, {"save": 1.5}]
)
def test_the_command_line_names_a_bad_option(home, bad):
    result = shoot(**bad)

    assert result.exit_code == 2
    assert f"--{next(iter(bad))}" in result.stderr
