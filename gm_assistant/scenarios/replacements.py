"""What a campaign's forces may spend. No book has such a budget, so its figures are the GM's."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.forces.pricing import Pricer, price_of
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.scenarios import gaps
from gm_assistant.scenarios.campaign import Contingent, exactly
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.standings import tally
from gm_assistant.wording import number


class Purse(NamedTuple):
    """The points that a force has had for replacements, and those that it has used."""

    earned: int
    spent: Fraction

    @property
    def left(self) -> Fraction:
        return self.earned - self.spent

    def __str__(self) -> str:
        if self.left < 0:
            return f"⚠ {number(-self.left)} pts over its budget for replacements"
        return f"{number(self.left)} pts left for replacements"


class Refill(NamedTuple):
    """The models that would bring a unit back to strength."""

    unit: Unit
    cost: Fraction
    mark: str
    """Those of the origins of any prices in it that are not the book's."""

    @property
    def price(self) -> str:
        return f"{number(self.cost)}{self.mark} pts"


def purse(standing: Standing, force: Contingent, pricer: Pricer) -> Purse | None:
    """None without a budget, and until its first game, before which it is built freely."""
    campaign, earned = standing.campaign, 0
    games = [each for each in campaign.chapters if each.score_of(force.id)]
    for game in games:
        for_playing, for_winning = campaign.budget_of(game)
        earned += for_playing + (for_winning if game.winner == force.id else 0)
    if not (games and (earned or campaign.per_game or campaign.win_bonus)):
        return None
    return Purse(earned, _spent(standing, force, pricer))


def refills_for(roster: Roster, force: Contingent, pricer: Pricer) -> list[Refill]:
    """Each costs what it adds to the roster, which for some units is not the sum of its models."""
    now = price_of(roster.units, pricer).total
    return [
        Refill(each, price_of(gaps.filled(roster, each).units, pricer).total - now, _marks(price_of([each], pricer)))
        for each in gaps.missing(force, roster)
    ]


def free_of_charge(before: Standing, after: Standing, pricer: Pricer) -> Standing:
    """Losses, salvage and recoveries change what a force is worth, and leave what it has spent as it was."""
    spent = {each.id: _spent(before, each, pricer) for each in before.campaign.contingents}
    for force in after.campaign.contingents:
        has_played = tally(after.campaign, force).played
        worth = float(_worth(after, force, pricer) - spent.get(force.id, 0)) if has_played else None
        after = after.changed(replace(force, worth_unspent=worth))
    return after


def _spent(standing: Standing, force: Contingent, pricer: Pricer) -> Fraction:
    if force.worth_unspent is None:
        return Fraction(0)
    return _worth(standing, force, pricer) - exactly(force.worth_unspent)


def _worth(standing: Standing, force: Contingent, pricer: Pricer) -> Fraction:
    return price_of(standing.roster(force).units, pricer).total


def _marks(price: Breakdown) -> str:
    return "".join(dict.fromkeys(each.origin.mark for each in price.reasons if each.value))
