"""What the foot of a rule's page says that the app does about it."""

import pytest

from gm_assistant.rules.handling import handling_of


@pytest.mark.parametrize(
    ("system", "link", "handling"),
    [
        ("rogue-trader", "rule:Follow-ups", "built-in"),
        ("rogue-trader", "ruling:Rout at exactly a third", "built-in"),
        ("rogue-trader", "rule:Robot orders", "reminder"),
        ("rogue-trader", "rule:Fire arcs", "prose"),
        ("rogue-trader", "rule:Landing pods", "reminder"),
        ("rogue-trader", "rule:Robot targeting", "prose"),
        ("beamstrike", "rule:First shots", "built-in"),
        ("beamstrike", "rule:Choosing targets", "reminder"),
        ("beamstrike", "rule:Arcs of fire", "prose"),
        ("star-wars", "rule:Breaking away", "built-in"),
    ],
)
def test_a_rule_is_text_only_just_where_the_app_does_nothing_with_it(by_the_book, system, link, handling):
    game = by_the_book(system)

    assert handling_of(game.rules[link], game.vocabulary, game.rules) == handling
