"""Each party rolls a D6 and adds its own bonus. The highest wins."""

from collections.abc import Sequence
from fractions import Fraction

from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import odds_of, plus


def leaders(bonuses: Sequence[int], cup: Cup, names: Sequence[str]) -> list[int]:
    """The places of those with the highest total."""
    totals = []
    for place, (name, bonus) in enumerate(zip(names, bonuses, strict=True), 1):
        who = f"{name} ({place})" if names.count(name) > 1 else name
        totals.append(cup.about(who).about("roll-off").total(plus("D6", bonus)))
    return [place for place, total in enumerate(totals) if total == max(totals)]


def winner(bonuses: Sequence[int], cup: Cup, names: Sequence[str]) -> int:
    """Those who tie for the lead roll again."""
    places = list(range(len(bonuses)))
    while len(places) > 1:
        ahead = leaders([bonuses[each] for each in places], cup, [names[each] for each in places])
        places = [places[each] for each in ahead]
    return places[0]


def chances(first: int, second: int) -> tuple[Fraction, Fraction, Fraction]:
    """That the first of two wins, ties and loses, in one roll each."""
    margin = odds_of("D6-D6")
    wins, wins_or_ties = margin.at_least(second - first + 1), margin.at_least(second - first)
    return wins, wins_or_ties - wins, 1 - wins_or_ties
