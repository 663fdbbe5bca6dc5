import json
from fractions import Fraction
from math import comb

import pytest
from click.testing import CliRunner

from gm_assistant.analysis.comparison import unit_trials
from gm_assistant.battle.events import Gauged, Linked
from gm_assistant.battle.turn import SET_UP
from gm_assistant.cli.main import gma
from gm_assistant.dice.notation import odds_of
from gm_assistant.engine.actions import NextPhase
from gm_assistant.games.beamstrike import weapons
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import firers
from gm_assistant.games.beamstrike.statuses import DEPLOYED, DODGES, SUPPRESSED
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.situation import Cover, Situation
from tests.battles import battle, due, go_to, mark, set_status, words
from tests.games.beamstrike.firing_range import by_brute_force, fire, kills, reread, row, shown, squad, suffered, to_hit
from tests.support import apply, calculate, chances, fielded, model, rolled, unit, unit_named


@pytest.fixture
def trooper(game):
    return squad(game, "Regular LA", "Laser rifle")


@pytest.fixture
def elite(game):
    return squad(game, "Elite LA", "Gyrobolt rifle", "Targeter")


def test_the_books_example_of_ranged_combat(game, elite, trooper):
    shot = fire(game, elite, trooper, "to 20″")
    [test, *_] = shot.targets()

    assert (test.base.value, [each.value for each in test.modifiers]) == (8, [3, 2])
    assert test.chance == Fraction(35, 36)
    assert shown(shot) == {"To hit": "3+", "Kills": "3+", "Glances": "2"}
    assert suffered(shot, rolled(shot.resolver, 2, 3, 5)) == {"Killed": 1}
    assert kills(shot) == Fraction(34, 36) * Fraction(2, 3) + Fraction(1, 36)


def test_the_grid_has_a_column_wherever_the_band_or_the_targeter_changes(game, elite, trooper):
    assert row(fire(game, elite, trooper)) == {"to 4″": "2+", "to 8″": "4+", "to 20″": "3+", "to 30″": "5+"}


def test_ranges_that_cannot_miss_in_the_open_still_differ_in_cover(game, trooper):
    shot = fire(game, squad(game, "Elite LA", "Laser rifle", "Targeter"), trooper)

    assert row(shot, cover=3) == {"to 4″": "5+", "to 8″": "6+", "to 20″": "5+", "to 40″": "7+"}


def test_the_other_reading_puts_four_and_eight_inches_in_the_further_band(game, elite, trooper):
    columns = tuple(row(fire(reread(game, "Range on the edge of a band"), elite, trooper)))

    assert columns == ("under 4″", "under 8″", "to 20″", "to 30″")


def test_sandbags_are_hard_cover_from_the_front_and_none_from_behind(game, trooper):
    assert [to_hit(fire(game, trooper, trooper, cover=level)) for level in range(4)] == ["6+", "7+", "8+", "10+"]


def test_a_targeter_helps_the_rifle_and_not_the_pistol(game, trooper):
    firer = squad(game, "Regular LA", "Gyrobolt pistol", "Gyrobolt rifle", "Targeter")

    assert to_hit(fire(game, firer, trooper, "to 4″")) == "5+"
    assert to_hit(fire(game, firer, trooper, "to 4″", weapon_0="pistol")) == "5+"


@pytest.mark.parametrize(
    ("firer", "target", "settings", "needed"),
    [
        (["Civilian UA"], ["Regular LA"], {}, 8),
        (["Veteran LA"], ["Regular LA"], {}, 4),
        (["Hero LA", "Doper"], ["Regular LA"], {}, 5),
        (["Hero LA", "Marksman", "Gun skill", "Accuracy"], ["Regular LA"], {"other": -9}, 6),
        (["Regular LA", "Hibevor"], ["Regular LA"], {}, 5),
        (["Regular LA"], ["Regular AD"], {}, 5),
        (["Regular LA"], ["Regular LA", "Stealth cloak"], {}, 9),
        (["Regular LA"], ["Regular LA", "Thuntra"], {}, 4),
        (["Regular LA"], ["Regular LA", "Warbird"], {}, 4),
        (["Regular LA"], ["Regular LA", "Centaling"], {}, 5),
        (["Regular LA"], ["Regular LA"], {"smoke": 1}, 7),
        (["Regular LA"], ["Regular LA"], {"in_smoke": 1}, 7),
        (["Regular LA", "Sniper"], ["Regular LA"], {"smoke": 1, "in_smoke": 1}, 6),
        (["Regular LA", "Sniper"], ["Regular LA"], {"smoke": 1, "deployed": 0}, 7),
        (["Regular LA"], ["Regular LA"], {"shaken": 1}, 7),
        (["Regular LA", "Fanatic"], ["Regular LA"], {"shaken": 1}, 6),
        (["Regular LA"], ["Regular LA"], {"night": 1}, 7),
        (["Regular LA", "Growwlan"], ["Regular LA"], {"night": 1}, 6),
        (["Regular LA", "Spug"], ["Regular LA"], {"smoke": 1}, 8),
        (["Regular LA", "Targeter"], ["Regular LA"], {"night": 1}, 4),
        (["Regular LA"], ["Regular LA"], {"bad_weather": 1}, 8),
        (["Regular LA"], ["Regular LA"], {"height": "higher"}, 5),
        (["Regular LA"], ["Regular LA"], {"height": "lower"}, 7),
        (["Regular LA"], ["Regular LA"], {"firer_moved": 1}, 8),
        (["Regular LA"], ["Regular LA"], {"target_moved": 1}, 7),
        (["Standing turret"], ["Regular LA"], {}, 4),
    ],
)
def test_modifiers_to_a_laser_rifles_six(game, firer, target, settings, needed):
    shot = fire(game, squad(game, *firer, "Laser rifle"), squad(game, *target), "to 20″", **settings)

    assert to_hit(shot) == f"{needed}+"


def test_suppression_hinders_a_squad_and_hides_it(game, trooper):
    pinned = squad(game, "Regular LA", "Laser rifle", statuses={SUPPRESSED: SET_UP})

    assert (to_hit(fire(game, pinned, trooper)), to_hit(fire(game, trooper, pinned))) == ("8+", "7+")


def test_a_deployed_snipers_cover_is_a_level_better_up_to_reinforced(game, trooper):
    sniper = squad(game, "Regular LA", "Sniper", statuses={DEPLOYED: SET_UP})

    assert [to_hit(fire(game, trooper, sniper, cover=level)) for level in range(4)] == ["7+", "8+", "10+", "10+"]


def test_the_other_reading_of_smoke_adds_its_penalty_to_its_cover(game, trooper):
    assert to_hit(fire(reread(game, "Firing into smoke"), trooper, trooper, in_smoke=1)) == "8+"


def test_a_smartgun_takes_one_off_cover_and_gains_nothing_from_a_targeter(game, trooper):
    gunner = squad(game, "Regular LA", "Smartgun", "Targeter")

    assert [to_hit(fire(game, gunner, trooper, "to 20″", level)) for level in range(4)] == ["4+", "4+", "5+", "7+"]


def test_support_weapons_need_deploying_and_heavy_ones_a_gunner(game, trooper):
    def shot(*gear, **settings):
        return fire(game, squad(game, "Regular LA", *gear), trooper, "to 20″", **settings)

    assert [to_hit(shot("Machine gun", deployed=on)) for on in (1, 0)] == ["6+", "8+"]
    assert [to_hit(shot("Laser cannon", *skill)) for skill in (["Gunner"], [])] == ["6+", "8+"]
    unready = fire(game, squad(game, "Regular LA", "Laser cannon"), trooper, deployed=0)
    assert (unready.grid.chosen.reasons, kills(unready)) == (["it is not deployed"], 0)


def test_a_sharpshooter_who_needs_ten_hits_31_times_in_36(game, trooper):
    hero = squad(game, "Hero LA", "Gyrobolt rifle", "Sharpshooter")

    assert fire(game, hero, trooper, "to 30″").targets()[0].chance == Fraction(31, 36)


def test_a_double_six_adds_two_to_damage_unless_it_was_needed_or_criticals_are_off(game, trooper):
    def result(game, other):
        shot = fire(game, trooper, trooper, other=other)
        return suffered(shot, rolled(shot.resolver, 6, 6, 2))

    assert result(game, -5) == {"Killed": 1}
    assert result(game, -6) == result(reread(game, "Use of critical hits"), 0) == {}


def test_no_roll_hits_or_misses_automatically(game, trooper):
    assert [fire(game, trooper, trooper, other=other).targets()[0].chance for other in (4, -7)] == [1, 0]


@pytest.mark.parametrize(
    ("weapon", "target", "expected"),
    [
        ("Laser rifle", ["Regular FI"], {"Kills": "2+", "Glances": "1"}),
        ("Laser rifle", ["Regular FI", "Segregation era"], {"Kills": "3+", "Glances": "1–2"}),
        ("Laser rifle", ["Regular LA", "Segregation era"], {"Kills": "4+", "Glances": "3"}),
        ("Laser rifle", ["Regular AD"], {"Glances": "6"}),
        ("Laser rifle", ["Regular FI", "Energy shield"], {"Kills": "5+", "Glances": "1–4"}),
        ("Laser pistol", ["Regular FI", "Projectile shield"], {"Kills": "2+", "Glances": "1"}),
        ("P-beam rifle", ["Regular PA", "Energy shield"], {"Glances": "6"}),
        ("Railgun", ["Regular AD", "Projectile shield"], {"Kills": "3+", "Glances": "1–2"}),
        ("Railgun", ["Regular UA", "Null shield"], {"Damage": "None"}),
        ("Gyrobolt rifle", ["Hero LA", "Constitution"], {"Kills": "5+", "Glances": "4"}),
        ("Gyrobolt rifle", ["Hero LA", "Nerves of steel"], {"Kills": "3+"}),
        ("Gyrobolt rifle", ["Regular PA", "Hibevor"], {"Kills": "5+", "Glances": "4"}),
        ("Gyrobolt rifle", ["Standing turret"], {"Kills": "5+"}),
        ("Gyrobolt rifle", ["Imperial heavy battle droid"], {"Kills": "5+"}),
        ("Advanced laser pistol", ["Regular LA"], {"Kills": "2+", "Glances": "1"}),
        ("Needle rifle", ["Regular LA"], {"Stuns": "5+", "Glances": "4"}),
        ("Sonic rifle", ["Regular UA"], {"Stuns": "5+", "Glances": "1–4"}),
        ("Sonic rifle", ["Regular PA"], {"Kills": "No"}),
    ],
)
def test_what_the_damage_die_needs(game, weapon, target, expected):
    numbers = shown(fire(game, squad(game, "Regular LA", weapon), squad(game, *target)))

    assert {name: text for name, text in numbers.items() if name != "To hit"} == expected


def test_the_other_reading_of_constitution_takes_off_one(game, elite):
    lenient = reread(game, "Constitution")

    assert shown(fire(lenient, elite, squad(lenient, "Hero LA", "Constitution")))["Kills"] == "4+"


def test_a_null_shield_can_be_off_and_must_be_for_its_wearer_to_fire(game, trooper):
    wearer = squad(game, "Regular LA", "Laser rifle", "Null shield")

    assert kills(fire(game, trooper, wearer)) == 0
    assert kills(fire(game, trooper, wearer, shield_off=1)) == kills(fire(game, trooper, trooper))
    assert "null shield" in fire(game, wearer, trooper).notes[0]


@pytest.mark.parametrize(
    ("gear", "faces", "expected"),
    [
        (["Digimedic"], [6, 4], {"Killed": 1}),
        (["Digimedic"], [6, 5], {"Glanced": 1}),
        (["Digimedic"], [3, 5], {}),
        (["Fortune"], [6, 5], {"Glanced": 1}),
        (["Fortune"], [3], {"Glanced": 1}),
        (["Fortune", "Digimedic"], [6, 5, 5], {}),
        (["Fortune", "Nerves of steel"], [6, 5], {}),
        (["Energy shield"], [6], {"Glanced": 1, "Shields hit": 1}),
    ],
)
def test_what_softens_a_hit(game, trooper, gear, faces, expected):
    shot = fire(game, trooper, squad(game, "Hero LA", *gear))

    assert suffered(shot, rolled(shot.resolver, 4, 4, *faces)) == expected


def test_a_shock_rifle_stuns_through_any_armour(game):
    shot = fire(game, squad(game, "Regular LA", "Shock rifle"), squad(game, "Regular AD"))

    assert [suffered(shot, rolled(shot.resolver, 4, 4, 1, face)) for face in (4, 5)] == [{}, {"Stunned": 1}]


def test_an_am_beamer_rolls_for_its_class(game):
    shot = fire(game, squad(game, "Regular LA", "AM beamer"), squad(game, "Regular PA"), "to 4″", other=-6)

    # Low to Total kill PA on 0, 1, 2, 2, 3 and 5 faces of the die.
    assert kills(shot) == Fraction(1, 36) * Fraction(13, 36)


def test_a_dodge_spoils_one_shot_and_is_used_up(game):
    hero = squad(game, "Hero LA", "Dodge")

    shot = fire(game, squad(game, "Regular LA", "Laser rifle", count=3), hero, dodge=1)

    assert [(strip.heading, str(strip.numbers[0])) for strip in shot.strips] == [
        ("1 × Laser rifle, dodged", "9+"),
        ("2 × Laser rifle", "6+"),
    ]
    assert Gauged(hero.id, hero.standing[0].id, DODGES, 1) in shot.events


@pytest.mark.parametrize(
    ("firer", "shots"),
    [
        (["Regular LA", "Laser rifle", "Laser pistol"], 1),
        (["Regular LA", "Light minigun"], 3),
        (["Regular PA", "3 x Laser rifle"], 3),
        (["Regular AD", "4 x Machine gun"], 4),
        (["Regular LA", "2 x Laser pistol"], 1),
        (["Hero LA", "2 x Laser pistol"], 2),
        (["Hero LA", "Laser pistol", "Blast pistol", "Quick fire"], 3),
        (["Hero LA", "2 x Laser rifle", "Ambidextrous"], 1),
        (["Hero LA", "2 x Laser rifle", "Ambidextrous", "Constitution"], 2),
        (["Hero LA", "2 x Heavy gyro gun", "Ambidextrous", "Constitution"], 1),
        (["Hero AD", "4 x Machine gun", "Ambidextrous"], 8),
    ],
)
def test_how_many_shots_one_figure_takes(game, trooper, firer, shots):
    assert sum(salvo.shots for salvo in fire(game, squad(game, *firer), trooper).resolver.salvos) == shots


def test_a_volley_at_a_squad_is_binomial(game):
    kill = Fraction(25, 36) * Fraction(1, 2) + Fraction(1, 36) * Fraction(5, 6)
    five = squad(game, "Regular LA", "Laser rifle", count=5)

    assert chances(fire(game, five, five)) == {n: comb(5, n) * kill**n * (1 - kill) ** (5 - n) for n in range(6)}


def test_the_odds_against_a_protected_hero_are_those_of_the_dice(game, trooper):
    shot = fire(game, trooper, squad(game, "Hero LA", "Fortune", "Digimedic"), other=-3)

    assert chances(shot) == by_brute_force(shot)


def test_the_odds_against_a_mixed_squad_are_those_of_the_dice(game):
    target = fielded(model(game, "Regular FI"), model(game, "Regular PA"))

    shot = fire(game, squad(game, "Regular LA", "Machine gun"), target, other=-5)

    assert chances(shot) == by_brute_force(shot)


def test_a_leader_who_is_picked_out_may_evade_all_but_a_sniper(game, trooper):
    led = fielded(model(game, "Regular LA", count=2), model(game, "Veteran LA", "Leadership", leader=True))
    sniper = squad(game, "Regular LA", "Sniper", "Sniper rifle")

    assert fire(game, trooper, led).asides == fire(game, sniper, led, victim="Veteran").asides == ()
    assert [aside.name for aside in fire(game, trooper, led, victim="Veteran").asides] == ["Evasion, 4+ on D6"]


def test_only_a_deployed_support_weapon_in_range_suppresses(game, trooper):
    firers = fielded(model(game, "Regular LA", "Laser rifle", count=2), model(game, "Regular LA", "Light minigun"))

    def suppresses(column, **settings):
        return any(isinstance(event, Linked) for event in fire(game, firers, trooper, column, **settings).events)

    assert (suppresses("to 28″"), suppresses("to 28″", deployed=0), suppresses("to 40″")) == (True, False, False)


def test_the_killed_still_fire_in_that_phase_unless_it_was_a_first_shot(app, game):
    def army(*names):
        return [unit(model(game, "Regular LA", "Laser rifle"), name=name) for name in names]

    session = battle(app, army("Hidden", "Seen"), army("Ambushed", "Shot"), system=game.id)
    go_to(session, 1, "A", "Fire")
    set_status(session, "Hidden", "Concealed")

    def replies(firer, victim):
        apply(session, "Shooting", unit_named(session, firer), unit_named(session, victim), faces=[4, 4, 6])
        return calculate(
            game, "Shooting", unit_named(session, victim), unit_named(session, firer), session.state
        ).resolver

    assert not replies("Hidden", "Ambushed")
    assert replies("Seen", "Shot")
    assert calculate(
        game, "Shooting", unit_named(session, "Seen"), unit_named(session, "Shot"), session.state
    ).notes == ("Nobody is left in Shot.",)


def test_only_those_glanced_by_a_first_shot_lose_their_reply(app, game):
    def riflemen(name):
        return unit(model(game, "Regular LA", "Laser rifle", count=4), name=name)

    session = battle(app, [riflemen("Hidden"), riflemen("Seen")], [riflemen("Victims")], system=game.id)
    go_to(session, 1, "A", "Fire")
    set_status(session, "Hidden", "Concealed")

    def replies_after(firer, glanced):
        apply(session, "Shooting", unit_named(session, firer), unit_named(session, "Victims"), 0, glanced)
        return len(firers.able(unit_named(session, "Victims"), session.state, game.rules))

    assert (replies_after("Hidden", 1), replies_after("Seen", 3)) == (3, 3)
    session.do(NextPhase())
    assert "surprise" not in " ".join(words(session, "Victims")).lower()


def test_a_malfunctioning_robot_fires_only_wildly_when_the_rest_have_done(app, game):
    robots, victim = model(game, "Security robot", "Heavy squad laser", count=3), model(game, "Regular LA")
    session = battle(app, [unit(robots, name="Robots")], [unit(victim, name="Victim")], system=game.id)
    for each in ("Glancing hit", "Malfunctioning"):
        mark(session, "Robots", each)

    def salvo_in(phase):
        go_to(session, 1, "A", phase)
        shot = calculate(game, "Shooting", unit_named(session, "Robots"), unit_named(session, "Victim"), session.state)
        return shot.resolver.salvos[0].shots, any("wild fire" in note for note in shot.notes)

    assert (salvo_in("Fire"), salvo_in("Morale")) == ((4, False), (2, True))


def test_an_impossible_shot_is_overruled_on_2d6(game):
    firers, target = squad(game, "Regular LA", "Laser rifle"), squad(game, "Regular FI")
    hopeless = {"column": "to 40″", "cover": 3, "other": -3}
    assert to_hit(fire(game, firers, target, **hopeless)) == "No"

    shot = fire(game, firers, target, **hopeless, **{"overrule/Laser rifle/To hit": 10})

    assert (to_hit(shot), shot.targets()[0].chance) == ("10+", Fraction(1, 6))
    assert suffered(shot, rolled(shot.resolver, 5, 5, 6)) == {"Killed": 1}


def test_the_books_examples_about_woods(game):
    """Five inches deep is too far for fire. The example notices a foe at 12″, and the chart at 10″."""

    def noticed_at(game):
        return next(each[2] for each in game.rules["rule:Cover and concealment"].charts[0].rows if each[0] == "Soft")

    assert "at most 4″ of woods to reach figures, or 12″ to reach a vehicle" in game.rules["rule:Woods"].summary
    assert (noticed_at(game), noticed_at(reread(game, "Detection in soft cover"))) == (10, 12)


def test_a_faulty_robot_moves_13_times_in_18(game):
    throw = game.rules["rule:Malfunctions"].rolls[1]
    odds = odds_of(throw.dice)
    moves = [score for each in throw.rows if each.text != "It stays put" for score in each.scores]

    assert Fraction(sum(odds.weights[score] for score in moves), odds.total) == Fraction(13, 18)


def test_a_glancing_hit_may_make_a_robot_malfunction(app, game):
    firer, robot = model(game, "Regular LA", "Laser rifle"), model(game, "Security robot")
    session = battle(app, [unit(firer, name="Firer")], [unit(robot, name="Robot")], system=game.id)
    go_to(session, 1, "A", "Fire")

    apply(session, "Shooting", unit_named(session, "Firer"), unit_named(session, "Robot"), faces=[4, 4, 1])
    session.do(NextPhase())

    assert any(title.startswith("Malfunction") for title in due(session))


@pytest.mark.parametrize(
    ("weapon", "scores"),
    [
        ("Laser rifle", ["5+", "7+", "8+"]),
        ("Flamethrower", ["4+", "6+", "4+"]),
        ("Auto-grenade launcher", ["9+", "11+", "11+"]),  # The trooper is no Gunner.
    ],
)
def test_a_weapon_is_compared_near_in_cover_and_far(game, trooper, weapon, scores):
    entry = game.rules[f"weapon:{weapon}"]
    *_, trial = (each for each in unit_trials(game, Scene(trooper, trooper), [entry]) if each.weapon.ref == entry.ref)
    grid = trial.at(Situation()).grid
    near = next(span.inches for span, cells in zip(grid.spans, grid.cells, strict=True) if cells[0].checks)
    situations = Situation(near, Cover.NONE), Situation(near, Cover.HARD), Situation(grid.spans[-1].inches, Cover.NONE)

    assert [to_hit(trial.at(each)) for each in situations] == scores


def test_every_weapon_has_something_to_fire(game):
    for weapon in game.rules.entries("weapon"):
        forms = weapons.forms(weapon, model(game, "Regular LA", "Support grenade pack"), game.rules)

        assert forms, weapon.name
        harmful = (form for form in forms if "smoke" not in form.tags)
        assert all(form.figures["damage"] in (*DAMAGE_CLASSES, VARIES) for form in harmful), weapon.name


def odds(*options):
    usual = ["--training", "elite", "--armour", "LA", "--models", 1, "--shots", 1, "--json"]
    return CliRunner().invoke(gma, list(map(str, ["odds", "beamstrike", "shoot", *usual, *options])))


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize(
    ("options", "chance"),
    [
        (["gyrobolt rifle", "--range", 11, "--targeter"], Fraction(71, 108)),
        (["gyrobolt rifle", "--range", 4], Fraction(71, 108)),
        (["gyrobolt rifle", "--range", 4.5], Fraction(29 * 4 + 6, 216)),
        (["gyrobolt rifle", "--range", 30.5], 0),
        (["pulse rifle", "--ammo", "HE grenade", "--range", 13], 0),
        (["bazooka", "--ammo", "AP grenade", "--range", 4, "--cover", "hard"], Fraction(25 * 4 + 6, 216) / 3),
    ],
)
def test_the_command_lines_odds(options, chance):
    assert 1 - Fraction(json.loads(odds("--weapon", *options).stdout)["distribution"]["0"]) == chance


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["pea shooter"], "no weapon called"),
        (["laser rifle", "--armour", "tin"], "no armour called"),
        (["laser rifle", "--range", -1], "not a distance"),
        (["laser rifle", "--ammo", "HE"], "no modes or rounds"),
        (["needle rifle", "--ammo", "?"], "no mode of Needle rifle"),
        (["bazooka"], "needs something to fire"),
        (["riot gun", "--ammo", "AT missile"], "not missiles"),
    ],
)
def test_the_command_line_explains_bad_input(options, complaint):
    result = odds("--range", 5, "--weapon", *options)

    assert result.exit_code
    assert complaint in result.output
