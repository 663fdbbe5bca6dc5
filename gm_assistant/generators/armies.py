"""The armies that a game can roll, and which of them fight each other. Each force generator lists its own."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import added, copied
from gm_assistant.forces.factions import FACTION, Belonging, of_faction
from gm_assistant.forces.pricing import Pricer, price_of
from gm_assistant.forces.roster import Roster
from gm_assistant.generators.budget import TooFewPointsError
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import LARGEST_BUDGET, GeneratorRequest, read_options
from gm_assistant.generators.result import Generated
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Step, alternatives, reference
from gm_assistant.rules.rulebook import Rulebook

WITH_A_HERO = "With a hero"
FULL_ENOUGH = 0.9
"""A roster that has spent this share of its limit is matched at the limit."""


class ArmyList(NamedTuple):
    """One race or faction, and how a force of it is rolled."""

    name: str
    source: Entry
    option: str
    """What picks it in its generator, unless that rolls no other."""
    troops: tuple[str, ...]
    """The groups of its profiles, or the link to its faction."""
    enemies: tuple[str, ...]

    def order(
        self, rules: Rulebook, points: int, switches: Iterable[str] = (), first: tuple[Step, ...] = ()
    ) -> GeneratorRequest:
        """Without the switches that its generator lacks."""
        picks, _ = read_options(self.source, rules, [self.option] if self.option else [])
        on = frozenset(switches).intersection(self.source.switches)
        return GeneratorRequest(self.source, picks, on, points=points, first=first)


def army_lists(rules: Rulebook) -> dict[str, ArmyList]:
    """By name."""
    sources = (each for each in rules.entries("generator") if "budget" in each.figures)
    rows = ((source, map(str, row)) for source in sources for chart in source.charts[:1] for row in chart.rows)
    return {
        name: ArmyList(name, source, option, alternatives(troops), alternatives(enemies))
        for source, (name, option, troops, enemies) in rows
    }


def army_of(roster: Roster, rules: Rulebook) -> ArmyList | None:
    """That of its faction, or of most of its models. Failing those, the one that is open to any troops."""
    lists = list(army_lists(rules).values())
    if roster.faction:
        own = reference(f"{FACTION}:{roster.faction}")
        if found := next((each for each in lists if own in map(reference, each.troops)), None):
            return found
    # Pirates, rebels and the like are humans as soldiers are, so only the name that they were rolled under tells.
    if found := next((each for each in lists if not any(each.troops) and roster.name.startswith(each.name)), None):
        return found
    listers = {faction.link: set(map(reference, faction.see)) for faction in rules.entries(FACTION)}
    votes = Counter[int]()
    for model in roster.models():
        marks = {model.profile.group, *(link for link, listed in listers.items() if model.profile.ref in listed)}
        fitting = [place for place, each in enumerate(lists) if marks.intersection(filter(None, each.troops))]
        votes.update(dict.fromkeys(fitting[:1], model.count))
    if votes:
        return lists[votes.most_common(1)[0][0]]
    return next((each for each in lists if not each.option), None)


def points_to_match(roster: Roster, game: Pricer) -> int:
    """Its limit if it is empty or nearly full, or else what it costs. 0 where it has neither."""
    cost = ceil(price_of(roster.units, game).total)
    is_at_its_limit = not cost or FULL_ENOUGH * roster.limit <= cost <= roster.limit
    return min(roster.limit if is_at_its_limit else cost, LARGEST_BUDGET)


def enemies_of(army: ArmyList | None, rules: Rulebook) -> list[ArmyList]:
    lists = army_lists(rules)
    return [lists[name] for name in army.enemies] if army else list(lists.values())


def opponent_for(
    roster: Roster, game: Pricer, dice: Dice, with_hero: bool = False, army: ArmyList | None = None
) -> Roster:
    """A legal force of that army or of a usual enemy, at its points, with no unit named as one of its own is."""
    if not (enemies := [army] if army else enemies_of(army_of(roster, game.rules), game.rules)):
        raise UserError("This game has no random forces. Build the opponent by hand.")
    switches = [WITH_A_HERO] if with_hero else []
    _, force = rolled_force(enemies, points_to_match(roster, game), game, dice, switches)
    return told_apart(force, force.name, [roster])


def rolled_force(
    armies: Sequence[ArmyList],
    points: int,
    game: Pricer,
    dice: Dice,
    switches: Sequence[str] = (),
    first: tuple[Step, ...] = (),
) -> tuple[Generated, Roster]:
    """Of any of these armies that the points can buy. With no points, its generator's usual budget."""
    refusals = []
    for army in _shuffled(armies, dice):
        order = army.order(game.rules, points, switches, first)
        try:
            result = generate(order, game, dice)
        except TooFewPointsError as error:
            refusals.append(error)
        else:
            return result, enlisted(
                Roster(army.name, game.rules.house.system, limit=order.budget), [result], game.rules
            )
    raise min(refusals, key=lambda error: error.least)


def enlisted(roster: Roster, results: Sequence[Generated], rules: Rulebook) -> Roster:
    """With copies of their units. An empty roster takes their faction, if they share one and it names none."""
    faction = results[0].faction
    if faction and not (roster.units or roster.faction) and all(each.faction == faction for each in results):
        roster = of_faction(roster, faction, rules)
    units = (copied(unit) for result in results for unit in result.units)
    return reduce(added, map(Belonging(roster, rules).mustered, units), roster)


def told_apart(roster: Roster, side: str, others: Iterable[Roster]) -> Roster:
    """Units of a sort that another roster has too, such as "Army squad 2", get their side's name."""

    def sort_of(name: str) -> str:
        return names.key(name.rstrip("0123456789"))

    taken = {sort_of(unit.name) for other in others for unit in other.units}
    units = (
        replace(unit, name=f"{unit.name} ({side})") if sort_of(unit.name) in taken else unit for unit in roster.units
    )
    return replace(roster, units=tuple(units))


def _shuffled(armies: Sequence[ArmyList], dice: Dice) -> Iterator[ArmyList]:
    left = list(armies)
    while left:
        yield left.pop(dice.roll(len(left)) - 1)
