from fractions import Fraction

import pytest

from gm_assistant.rules.handling import handling_of
from tests.battles import actors, battle, due, go_to, lose, mark, reply, roll, words
from tests.support import apply, calculate, chances, facts, fielded, generated, model, scores, unit, unit_named

OVER_7 = Fraction(15, 36)


def attack(game, name, *victim, **edits):
    """Made with no such creature fielded."""
    target = fielded(model(game, *victim, **edits))
    return calculate(game, "Special attacks", fielded(model(game, "Human")), target, attack=name)


@pytest.mark.parametrize(
    ("name", "victim", "chance"),
    [
        ("Possession", ["Human"], OVER_7),
        ("Possession", ["Ogryn"], 0),
        ("Enslaving", ["Human"], OVER_7),
        ("Influence", ["Human"], OVER_7),
        ("Transfixing", ["Human"], OVER_7),
        ("Egg-laying", ["Human"], 0),
        ("Egg-laying", ["Human", "Mental blow"], Fraction(1, 6)),
        ("Leaves", ["Human", "powered armour"], Fraction(1, 4)),
        ("Tendrils", ["Human"], Fraction(1, 2)),
        ("Fungus: Gas", ["Human"], Fraction(2, 3)),
        ("Fungus: Gas", ["Human", "powered armour"], 0),
        ("Thorns", ["Human"], Fraction(5, 6)),
        ("Poison cloud", ["Human"], Fraction(1, 2)),
    ],
)
def test_special_attacks_have_the_books_chances(game, name, victim, chance):
    assert chances(attack(game, name, *victim)).get(1, 0) == chance


def meeting(app, game, creature, count=1):
    return battle(app, [unit(model(game, creature), name="It")], [unit(model(game, "Human", count=count), name="Men")])


def test_an_enslaver_has_a_try_for_each_of_ten_empty_places_and_a_freed_slave_loses_a_turn(app, game):
    session = meeting(app, game, "Enslaver", 15)

    def both():
        return unit_named(session, "It"), unit_named(session, "Men")

    apply(session, "Special attacks", *both(), 8)
    assert len(calculate(game, "Special attacks", *both(), session.state).tallies[0].room) == 2

    go_to(session, 1, "B", "Movement")
    reply(session, "It ends", "Enslaved")
    assert words(session, "Men") == ["8 × dazed"]
    go_to(session, 3, "B", "Movement")
    assert words(session, "Men") == []


def test_a_possessed_host_gains_the_spectres_modifiers(app, game):
    session = meeting(app, game, "Astral Spectre")
    apply(session, "Special attacks", unit_named(session, "It"), unit_named(session, "Men"), faces=(4, 4))

    assert scores(calculate(game, "Morale and psychology", unit_named(session, "Men"))) == ["10 or less"]


def test_a_spiker_victim_turns_on_one_5_and_is_lost_on_the_next(app, game):
    session = meeting(app, game, "Human", 2)
    mark(session, "Men", "Spiked")
    for turn, face, left in ((1, 4, "1 × spiked"), (2, 5, "1 × turning"), (3, 5, "Lost 1 this turn")):
        go_to(session, turn, "B", "Movement")
        roll(session, face)
        assert words(session, "Men") == [left]


def test_a_grox_stands_idle_on_a_6(app, game):
    session = meeting(app, game, "Grox")
    go_to(session, 2, "A", "Movement")
    roll(session, 6)

    assert (due(session), actors(session)) == ([], [])


def test_a_dinosaur_makes_no_reserve_move(app, game):
    session = meeting(app, game, "Dinosaur (small)")
    go_to(session, 1, "A", "Reserves")

    assert actors(session) == []


def test_only_a_psykers_advances_take_its_leadership_to_10(game):
    made = (generated(game, "Inquisitor", seed).units[0].models[0] for seed in range(25))
    tens = {"mastery" in hero.figures for hero in made if max(map(hero.figure, ("Ld", "Int", "Cl", "WP"))) == 10}

    assert tens == {True}


def fight(game, one, other, **settings):
    return calculate(game, "Hand-to-hand", fielded(one, name="One"), fielded(other, name="Other"), **settings)


def blows(calculation, who="One"):
    return [strip for strip in calculation.strips if who in strip.heading]


def test_possession_gives_the_host_a_second_wound(app, game):
    session = meeting(app, game, "Human")
    mark(session, "Men", "Possessed")
    lose(session, "Men")

    assert words(session, "Men") == ["1 wound", "Possessed"]


def test_a_swarm_loses_an_attack_with_each_wound(app, game):
    session = meeting(app, game, "Swarm")
    lose(session, "It", 4)
    calculation = calculate(game, "Hand-to-hand", unit_named(session, "It"), unit_named(session, "Men"))

    assert "6 blows" in blows(calculation, "It ·")[0].heading


@pytest.mark.parametrize(("gear", "unsaved"), [("powered armour", 1), ("Mental blow", OVER_7)])
def test_an_enslavers_shock_never_deviates_and_only_psykers_save(game, gear, unsaved):
    calculation = calculate(game, "Blast", fielded(model(game, "Enslaver")), fielded(model(game, "Human", gear)))

    assert facts(calculation.outlook())["Lands on the target"] == 1
    assert chances(calculation)[1] == Fraction(1, 2) * Fraction(5, 6) * unsaved


@pytest.mark.parametrize(("victim", "damage"), [("Ogryn", ["D6"]), ("Imperial Battle Robot", [])])
def test_a_catachan_devils_tail_does_1_damage_to_a_machine(game, victim, damage):
    strips = blows(fight(game, model(game, "Catachan Devil (small)"), model(game, victim)), "Tail")

    assert [str(each) for each in strips[0].numbers if each.name == "Damage"] == damage


def test_an_astral_hound_paralyses_unless_armour_saves(game):
    calculation = fight(game, model(game, "Astral Hound"), model(game, "Human", "powered armour"))

    assert calculation.tallies[1].status.id == "paralysed"
    assert list(map(str, blows(calculation)[0].numbers))[1:] == ["Auto", "4+"]


@pytest.mark.parametrize(("gun", "share"), [("lasgun", Fraction(1, 2)), ("bolt gun", 1), ("hand flamer", 0)])
def test_a_burning_body_halves_heat_and_ignores_fire(game, gun, share):
    def killed(*gear):
        firer, target = fielded(model(game, "Human", gun)), fielded(model(game, "Human", *gear))
        return chances(calculate(game, "Shooting", firer, target)).get(1, 0)

    assert killed("burning body") == killed() * share


def test_an_albinos_visor_saves_one_pip_worse(game):
    target = fielded(model(game, "Human", "albino", "photochromatic visor"))

    assert chances(calculate(game, "Blast", fielded(model(game, "Human", "photon flash")), target))[1] == Fraction(2, 3)


def test_a_prehensile_tail_strikes_with_a_spare_weapon(game):
    mutant = model(game, "Human", "prehensile tail", "chainsword", "power sword")

    assert len(blows(fight(game, mutant, model(game, "Human")))) == 2


def test_suckers_double_its_attacks_and_leave_the_victim_none(app, game):
    session = battle(app, [unit(model(game, "Human", "suckers"), name="It")], [unit(model(game, "Ogryn"), name="Men")])
    mark(session, "Men", "Held by suckers")
    [strip] = calculate(game, "Hand-to-hand", unit_named(session, "It"), unit_named(session, "Men")).strips

    assert "It · I 3 · 2 blows" in strip.heading


def test_short_legs_make_difficult_ground_twice_as_hard(game):
    [_, strip] = calculate(game, "Movement", fielded(model(game, "Human", "short legs"))).strips

    assert list(map(str, strip.numbers))[:3] == ["4″", "1″", "½″"]


def test_no_mutation_with_a_rule_is_left_as_prose(game):
    prose = (
        each for each in game.rules.entries("mutation") if handling_of(each, game.vocabulary, game.rules) == "prose"
    )

    assert [each.name for each in prose if "No effect in play" not in each.summary] == []


@pytest.mark.parametrize(
    ("gun", "plant", "score"),
    [
        ("lasgun", "Tangle Fungus", "No"),
        ("las-cannon", "Tangle Fungus", "No"),
        ("plasma gun", "Tangle Fungus", "2+"),
        ("plasma gun", "Rubber Moss", "No"),
    ],
)
def test_lasers_do_not_harm_tangle_fungus_and_no_gun_harms_rubber_moss(game, gun, plant, score):
    shot = calculate(game, "Shooting", fielded(model(game, "Human", gun)), fielded(model(game, plant)))

    assert scores(shot)[1] == score


def test_a_face_eater_has_no_score_to_wound_a_helmeted_model(game):
    calculation = fight(game, model(game, "Face-eater"), model(game, "Marine", "powered armour"))

    assert list(map(str, blows(calculation)[0].numbers))[1] == "No"


@pytest.mark.parametrize(
    ("procedure", "weapon"),
    [("Shooting", "lasgun"), ("Shooting", "needle gun"), ("Blast", "beamer"), ("Hand-to-hand", "knife")],
)
def test_any_hit_destroys_a_floater_with_no_roll_to_wound_or_save(game, procedure, weapon):
    hit = calculate(game, procedure, fielded(model(game, "Human", weapon)), fielded(model(game, "Floater")))

    assert scores(hit)[-2:] == ["Auto", "No"]


def test_a_lashworm_strikes_before_a_model_with_initiative_10(game):
    calculation = fight(game, model(game, "Eldar", "knife", I=10), model(game, "Lashworm"))

    assert [strip.heading.split(" · ")[0] for strip in calculation.strips] == ["1. Other", "2. One"]
