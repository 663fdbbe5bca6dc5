import pytest
from msgspec.structs import replace

from gm_assistant.analysis.vetting import ready_opponent
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.generators.armies import army_lists, army_of, opponent_for, points_to_match, rolled_force
from gm_assistant.generators.batch import Batch, Spot
from gm_assistant.generators.budget import TooFewPointsError
from tests.support import FARM, generated, model, unit

GAMES = ["rogue-trader", "beamstrike", "star-wars"]


def force(game, army, points, seed=1, *switches):
    return rolled_force([army_lists(game.rules)[army]], points, game, SeededDice(seed), switches)[1]


@pytest.mark.parametrize("system", GAMES)
def test_every_army_has_an_option_and_enemies_that_exist(by_the_book, system):
    rules = by_the_book(system).rules
    lists = army_lists(rules)
    for army in lists.values():
        assert bool(army.order(rules, 100).picks) == bool(army.option)
        assert set(army.enemies) <= lists.keys()


@pytest.mark.parametrize(
    ("system", "armies"),
    [("rogue-trader", []), ("beamstrike", ["Regulars", "Imperium", "Police"]), ("star-wars", ["Imperials"])],
)
def test_an_army_is_rolled_legal_and_near_its_budget_and_is_known_again(by_the_book, system, armies):
    game = by_the_book(system)
    lists = army_lists(game.rules)
    for seed, army in enumerate(map(lists.get, armies or lists)):
        roster = force(game, army.name, 800, seed, "With a hero", "With a vehicle")

        assert problems_of(roster, game) == []
        assert 760 <= price_of(roster.units, game).total <= roster.limit == 800
        assert army_of(roster, game.rules) == army or not any(army.troops)


def test_a_tiny_budget_buys_what_it_can_or_says_what_would_do(game):
    # A Zoat is 75 points, and Zoats must be half of a Tyranid force.
    with pytest.raises(TooFewPointsError, match=r"costs 7[5-9] points, and you gave 74") as refusal:
        force(game, "Tyranids", 74)

    for seed, points in enumerate((refusal.value.least, 150)):
        roster = force(game, "Tyranids", points, seed)
        assert (problems_of(roster, game), bool(roster.size)) == ([], True)


def test_a_race_that_the_budget_cannot_buy_is_rolled_again(game):
    seed = next(seed for seed in range(99) if 15 <= SeededDice(seed).roll(24) <= 16)

    assert generated(game, "Force", seed, points=400).title == "Tyranid force"
    assert generated(game, "Force", seed, points=60).title != "Tyranid force"


def test_a_force_has_the_hero_and_the_crewed_vehicle_that_were_asked_for(game):
    hero, transport, *_ = force(game, "Orks", 1500, 1, "With a hero", "With a vehicle").units

    assert hero.models[0].profile.name in ("Ork champion", "Ork minor hero", "Ork major hero")
    assert [(each.profile.kind, each.post) for each in transport.models] == [("vehicle", ""), ("creature", "Crew")]
    assert generated(game, "Force", 1, "Ork force", "With a vehicle", points=60).left_out == ("Vehicle",)


def test_a_hero_who_must_follow_troops_is_left_room(by_the_book):
    roster = force(by_the_book("star-wars"), "Republic", 300, 1, "With a hero")

    assert "Obi-Wan Kenobi" in [unit.name for unit in roster.units]


def test_an_opponent_is_a_usual_enemy_at_the_rosters_points(app, game):
    orks = app.transactions.need(Roster, f"{FARM}/orks")
    cost = price_of(orks.units, game).total

    enemies = [opponent_for(replace(orks, limit=0), game, SeededDice(seed)) for seed in range(4)]

    assert {each.name for each in enemies} <= {"Space Marines", "Imperial Army", "Eldar", "Squats"}
    assert all(0.95 * cost <= price_of(each.units, game).total < cost + 1 for each in enemies)


def test_a_roster_is_matched_at_its_limit_only_when_it_is_empty_or_nearly_full(game):
    roster = force(game, "Orks", 300)

    assert points_to_match(replace(roster, units=()), game) == 300
    assert points_to_match(replace(roster, limit=320), game) == 320
    assert 294 <= points_to_match(replace(roster, limit=1000), game) <= 300


def test_an_opponents_units_are_not_named_as_the_rosters_are(by_the_book):
    game = by_the_book("beamstrike")
    own = force(game, "Regulars", 1000)

    enemy = opponent_for(own, game, SeededDice(1))

    assert {unit.name for unit in own.units}.isdisjoint(unit.name for unit in enemy.units)


def test_rerolling_one_unit_of_a_force_changes_it_and_at_most_one_other(game):
    batch = Batch.roll(army_lists(game.rules)["Orks"].order(game.rules, 1000), 1, game, SeededDice(2))
    [before] = batch.results
    for seed, chosen in enumerate(before.units[:3]):
        [after] = batch.rerolled(Spot(0, before.path_of(chosen)), game, SeededDice(seed)).results

        gone = [each for each in before.units if each not in after.units]
        assert gone[0] == chosen
        assert len(gone) <= 2


def test_the_smallest_force_may_be_a_leader_who_can_stand_alone(by_the_book):
    [unit] = force(by_the_book("beamstrike"), "Spugs", 27).units

    assert [(each.count, each.title) for each in unit.models] == [(1, "Spug Alpha leader")]


def test_a_force_says_when_its_list_has_no_hero(by_the_book):
    game = by_the_book("beamstrike")

    assert generated(game, "Alien force", 1, "Hibevor", "With a hero").shortfalls == [
        "Its army list has no hero to roll."
    ]
    assert generated(game, "Alien force", 1, "Greys", "With a hero").shortfalls == []


def test_an_opponent_has_none_of_the_rosters_named_characters(by_the_book):
    game = by_the_book("star-wars")
    own = Roster("Mine", game.id, (unit(model(game, "Darth Vader")), unit(model(game, "Stormtrooper", count=27))))
    imperials = army_lists(game.rules)["Imperials"]

    def has_vader(roll, seed):
        return "Darth Vader" in (
            each.profile.name for each in roll(own, game, SeededDice(seed), True, imperials).models()
        )

    seed = next(seed for seed in range(20) if has_vader(opponent_for, seed))
    assert not has_vader(ready_opponent, seed)
