import pytest

from gm_assistant.analysis.balance import walkovers
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.scenario import Scenario, Side
from tests.support import model, unit

SIDES = (Side("a", "Reds", "#c2452d", ("a",)), Side("b", "Blues", "#2f62c4", ("b",)))


def unharmed(game, reds, blues):
    scenario = Scenario("", game.id, SIDES)
    units = on_paper(scenario, {"a": [unit(*reds)], "b": [unit(*blues, name="The tank")]})
    return [each.text for each in walkovers(scenario, units, game) if each.key.startswith("safe/a")]


@pytest.mark.parametrize(
    ("system", "trooper", "rifle", "cannon", "tank"),
    [
        (
            "rogue-trader",
            "Human",
            "Lasgun",
            "Las-cannon",
            "Landing pod (large)",
        ),  # Strength 3 cannot wound toughness 8.
        ("star-wars", "Rebel trooper", "Rebel blaster rifle", "Missile launcher", "AT-AT"),
    ],
)
def test_a_vehicle_that_nothing_can_harm_is_warned_of(by_the_book, system, trooper, rifle, cannon, tank):
    game = by_the_book(system)
    riflemen, target = model(game, trooper, rifle, count=5), [model(game, tank)]

    assert unharmed(game, [riflemen], target) == ["Nothing on the side of Reds can harm The tank."]
    assert unharmed(game, [riflemen, model(game, trooper, rifle, cannon)], target) == []


def test_wounds_count_as_harm_even_where_no_volley_could_kill(game):
    assert unharmed(game, [model(game, "Human", "Lasgun")], [model(game, "Ogryn major hero", count=2)]) == []
