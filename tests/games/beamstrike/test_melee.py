import json
from collections import Counter
from fractions import Fraction

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from gm_assistant.battle.turn import SET_UP
from gm_assistant.battle.units import Condition
from gm_assistant.cli.main import gma
from gm_assistant.games.beamstrike.statuses import GLANCED, STUNNED
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.rulebook import Rulebook
from tests.battles import battle, go_to, order
from tests.support import apply, calculate, chances, every_roll, facts, fielded, model, rolled, unit, unit_named

FITTED = "Mecha melee capability"


@pytest.fixture
def troops(game):
    return lambda *outfit, **options: fielded(model(game, *outfit, **options), name=outfit[0])


@pytest.fixture
def swordsman(troops):
    """At +0."""
    return troops("Regular FI", "Sword")


def fight(game, one, other, **settings):
    return calculate(game, "Hand-to-hand", one, other, **settings)


def throws(calculation):
    return [str(each) for each in calculation.strips[0].numbers]


def wins(calculation):
    return calculation.resolver.odds().facts[0].chance


def losses(calculation, *faces):
    """The count of each tally."""
    return [len(each) for each in rolled(calculation.resolver, *faces).counts.values()]


def marked(state, mark, place=0):
    return replace(state, conditions={state.standing[place].id: Condition(statuses={mark: SET_UP})})


def test_a_hero_adds_other_training_only_by_a_ruling(game, troops, swordsman):
    hero = troops("Hero PA", "Power glove", second_training="Elite")
    house = HouseRules(
        game.id,
        readings={game.rules["ruling:Heroes and training"].ref: "A hero may buy training too, which adds in melee"},
    )
    stacking = type(game)(Rulebook(game.rules.book, game.kinds, house))

    assert throws(fight(game, hero, swordsman))[0] == "D10+11"
    assert throws(fight(stacking, hero, swordsman))[0] == "D10+13"


def test_the_books_duel_is_a_tie_which_the_attacker_loses(game, troops):
    duel = fight(game, troops("Elite FI", "Sword"), troops("Regular PA", "Sword"))

    assert throws(duel) == ["D10+2", "D10+5"]
    assert losses(duel, 8, 5) == [1, 0]
    assert losses(duel, 9, 5) == [0, 1]


def test_the_books_dreadnought_takes_two_of_three_with_it(game, troops):
    gang = troops("Regular FI", "Power sword", count=3)
    brawl = fight(game, gang, troops("Elite AD", "Power glove"), gang=3)
    fallen, defender = rolled(brawl.resolver, 3, 6, 8, 5).counts.values()

    assert throws(brawl) == ["D10+3", "D10+5"]
    assert (list(fallen), len(defender)) == ([each.id for each in gang.standing[:2]], 1)
    assert brawl.resolver.odds().charts[0].distribution.mean() == 3 * Fraction(18, 25)
    assert chances(brawl, 1)[1] == Fraction(623, 1250)


@pytest.mark.parametrize(("edge", "chance"), [(-3, "21/100"), (0, "9/20"), (2, "16/25"), (3, "18/25")])
def test_the_odds_of_a_duel(game, troops, swordsman, edge, chance):
    assert wins(fight(game, troops("Regular FI", "Sword"), swordsman, attacker_other=edge)) == Fraction(chance)


@pytest.mark.usefixtures("home")
def test_the_odds_of_a_duel_from_the_command_line():
    result = CliRunner().invoke(gma, ["odds", "beamstrike", "melee", "--attacker", "2", "--defender", "5", "--json"])

    assert json.loads(result.stdout)["distribution"] == {"0": "79/100", "1": "21/100"}


@pytest.mark.parametrize(
    ("outfit", "edge"),
    [
        (("Hero FI", "Sword", "Martial arts"), -3),
        (("Hero FI", "2 x Sword", "Ambidextrous"), -3),
        (("Regular FI", "Pirate multiblades", "Swordsman"), -7),
    ],
)
def test_the_better_of_two_dice(game, troops, swordsman, outfit, edge):
    assert wins(fight(game, troops(*outfit), swordsman, attacker_other=edge)) == Fraction(123, 200)


def test_a_second_weapon_is_no_use_without_ambidexterity(game, troops, swordsman):
    assert wins(fight(game, troops("Hero FI", "2 x Sword"), swordsman, attacker_other=-3)) == Fraction(9, 20)


@pytest.mark.parametrize(
    ("outfit", "throw"),
    [
        (("Civilian UA",), "D10−5"),
        (("Veteran LA", "Laser rifle"), "D10+2"),
        (("Regular FI", "Vibro sword", "Swordsman"), "D10+5"),
        (("Regular FI", "Sword", "Grenadier"), "D10+1"),
        (("Regular FI", "Sword", "Doper"), "D10−2"),
        (("Regular LA", "Heavy power axe", "Thuntra"), "D10+12"),
        (("Cyborg dog", "Power glove"), "D10+1"),
        (("Light mecha", FITTED), "D10+12"),
        (("Medium mecha", FITTED, "Mecha blades"), "D10+17"),
        (("Heavy mecha", FITTED, "Mecha power claw"), "D10+24"),
    ],
)
def test_modifiers_add_up(game, troops, swordsman, outfit, throw):
    assert throws(fight(game, troops(*outfit), swordsman))[0] == throw


def test_higher_ground_and_a_glancing_hit(game, troops, swordsman):
    hurt = marked(troops("Elite LA", "Sword"), GLANCED)

    assert throws(fight(game, swordsman, hurt, attacker_higher=1)) == ["D10+2", "D10+2"]
    assert fight(game, hurt, swordsman).resolver is None


def test_no_more_than_four_attack_one(game, troops, swordsman):
    brawl = fight(game, troops("Regular LA", "Sword", count=6), swordsman, gang=6)

    assert throws(brawl)[1] == "D10−9"
    assert len(brawl.tallies[0].room) == 4


def test_squads_pair_off(game, troops):
    brawl = fight(game, troops("Regular FI", "Sword", count=3), troops("Regular UA", "Sword", count=2))

    assert chances(brawl, 1)[2] == Fraction(9, 20) ** 2
    assert losses(brawl, 5, 4, 4, 4) == [1, 1]


def test_a_riot_stick_only_stuns(game, troops, swordsman):
    duel = fight(game, troops("Regular LA", "Riot stick"), swordsman)

    assert [tally.status for tally in duel.tallies] == [None, None, STUNNED]
    assert losses(duel, 5, 5) == [0, 0, 1]
    assert chances(duel, 1) == {0: 1}


def test_a_stunned_defender_can_be_picked_out_and_is_slain_with_no_roll(game, troops):
    squad = marked(troops("Elite AD", "Power axe", "Digimedic", count=2), STUNNED, 1)
    duel = fight(game, troops("Civilian UA"), squad, defender="stunned")

    assert chances(duel, 1) == {1: 1}
    assert rolled(duel.resolver).counts[f"{squad.id}/"] == {squad.standing[1].id: 1}


def test_a_digimedic_leaves_the_loser_unhurt(game, troops, swordsman):
    duel = fight(game, swordsman, troops("Regular UA", "Sword", "Digimedic"))

    assert (losses(duel, 9, 1, 4), losses(duel, 9, 1, 5)) == ([0, 1], [0, 0])


def test_the_odds_are_those_of_the_dice(game, troops):
    gang = fielded(model(game, "Regular LA", "Riot stick"), model(game, "Veteran FI", "Sword"))
    brawl = fight(game, gang, troops("Regular PA", "Sword", "Digimedic"), gang=2)
    keys = [tally.key for tally in brawl.tallies if not tally.status]
    found, _ = every_roll(lambda cup: tuple(map(len, map(brawl.resolver.roll(cup).counts.get, keys))))

    for side in (0, 1):
        killed = Counter()
        for counts, chance in found.items():
            killed[counts[side]] += chance
        assert chances(brawl, side) == killed


@pytest.mark.parametrize(
    ("target", "settings", "row"),
    [
        ("Standing turret", {}, "NE NE KO KO"),
        ("Q-travel pod", {}, "NE NE KO KO"),
        ("Tripod gun", {}, "NE NE Melee KO"),
        ("Troop transport", {"moving": 1}, "NE NE Melee Melee"),
        ("Troop transport", {}, "NE Melee Melee KO"),
        ("Light tank", {"moving": 1}, "NE NE NE Melee"),
        ("Light tank", {}, "NE NE Melee Melee"),
        ("Hover transport, Hover", {"moving": 1}, "NE NE NE NE"),
        ("Hover transport, Hover", {}, "NE Melee Melee KO"),
        ("Razor jetcopter", {"moving": 1}, "NE NE NE NE"),
        ("Key position", {}, "NE NE NE NE"),
    ],
)
def test_what_each_class_of_weapon_can_do_to_a_machine(game, troops, target, settings, row):
    attackers = (troops("Regular FI", weapon) for weapon in ("Laser rifle", "Sword", "Power sword", "Power axe"))
    attacks = [fight(game, attacker, troops(*target.split(", ")), **settings) for attacker in attackers]

    assert ["Melee" if each.strips else "KO" if each.resolver else "NE" for each in attacks] == row.split()


@pytest.mark.parametrize(
    ("target", "throw"),
    [(("Light tank",), "D10+9"), (("Super heavy tank",), "D10+18"), (("Artillery turret", "Laser rifle"), "D10+3")],
)
def test_a_machines_throw(game, troops, target, throw):
    assert throws(fight(game, troops("Regular FI", "Power sword"), troops(*target)))[1] == throw


def test_those_who_can_harm_a_tank_cause_one_hit_between_them(game, troops):
    squad = fielded(model(game, "Regular FI", "Power sword", count=2), model(game, "Elite AD", "Sword"))
    assault = fight(game, squad, troops("Light tank"))

    assert throws(assault) == ["D10+3", "D10+6"]
    assert rolled(assault.resolver, 10, 10, 1, 7).result.headline == "KO1"
    assert rolled(assault.resolver, 4, 1, 1).result.events == ()


def test_the_odds_against_a_tank_are_those_of_the_dice(game, troops):
    assault = fight(game, troops("Regular FI", "Power sword"), troops("Light tank"))
    found, _ = every_roll(lambda cup: assault.resolver.roll(cup).result.headline)

    assert found.pop("No effect") == Fraction(94, 100)
    assert facts(assault.resolver.odds()) == {"The attackers win": Fraction(6, 100), **found}


def test_a_mecha_that_loses_takes_a_hit_whichever_side_it_is_on(game, troops):
    mecha, hero = troops("Light mecha", FITTED), troops("Hero AD", "Riot stick")
    attacking, defending = fight(game, mecha, hero), fight(game, hero, mecha)

    assert rolled(attacking.resolver, 1, 1, 3).result.headline == "Light mecha: Immobilised"
    assert rolled(defending.resolver, 2, 1, 9).result.headline == "Light mecha: KO2"
    assert losses(defending, 1, 1) == [1]
    assert chances(defending, 1)[1] == Fraction(9, 20) * Fraction(4, 10)
    assert "Light mecha: KO1" in [each.headline for each in attacking.results]


def test_only_a_mecha_fitted_for_it_can_attack(game, troops, swordsman):
    assert fight(game, troops("Heavy mecha"), swordsman).resolver is None


def test_a_battle_records_who_wrecked_what(game, app):
    attackers = [
        unit(model(game, "Light mecha", FITTED), name="Suit"),
        unit(model(game, "Hero PA", "Power axe"), name="Hero"),
    ]
    defenders = [
        unit(model(game, "Heavy mecha", FITTED), name="Giant"),
        unit(model(game, "Standing turret"), name="Turret"),
    ]
    session = battle(app, attackers, defenders, system=game.id)
    suit, hero, giant, turret = (unit_named(session, name) for name in ("Suit", "Hero", "Giant", "Turret"))
    apply(session, "Hand-to-hand", suit, giant, faces=(5, 5, 10))
    apply(session, "Hand-to-hand", hero, turret, faces=())

    assert [injury.by for injury in unit_named(session, "Suit").injuries] == [giant.id]
    assert [injury.by for injury in unit_named(session, "Turret").injuries] == [hero.id]


def test_a_grav_vehicle_that_moved_in_its_last_move_phase_cannot_be_attacked(app, game):
    blades, car = model(game, "Regular LA", "Power sword"), model(game, "Scout car", "Grav")
    session = battle(app, [unit(blades, name="Blades")], [unit(car, name="Car")], system=game.id)

    def can_attack(turn):
        go_to(session, turn, "A", "First move")
        pair = unit_named(session, "Blades"), unit_named(session, "Car")
        return calculate(game, "Hand-to-hand", *pair, session.state).resolver is not None

    assert can_attack(1)
    go_to(session, 1, "B", "Second move")
    order(session, "Car", "Moved again")
    assert (can_attack(2), can_attack(3)) == (False, True)


def test_every_score_that_the_roll_uses_is_shown(game):
    ours = fielded(model(game, "Veteran LA", "Blast rifle", count=2), model(game, "Elite FI", "Sword"))
    riflemen = model(game, "Regular LA", "Assault rifle")
    theirs = fielded(riflemen, model(game, "Regular LA", "Grenade launcher"), replace(riflemen, id="third"))
    brawl = fight(game, ours, theirs)

    used = {(each.attackers[0].bonuses[0], each.defender.bonuses[0]) for each in brawl.resolver.bouts}
    shown = {
        tuple(int(str(each).removeprefix("D10").replace("−", "-")) for each in strip.numbers) for strip in brawl.strips
    }
    assert shown == used == {(2, 1), (2, -1)}
    assert brawl.strips[0].heading == "2 × Veteran LA: gun butt against Regular LA: gun butt"
