"""The Army Building Protocol: a roster is legal if its choices can be put in some legal order."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from gm_assistant.forces.roster import Unit
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars.kinds import CATEGORIES, HEAVY_VEHICLES, HEROES, TRANSPORTS, TROOPS
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed

RULE = "rule:Army Building Protocol"
LONGEST_ORDER_SHOWN = 8


class ArmyChoice(NamedTuple):
    name: str
    category: str


def choices(units: Sequence[Unit]) -> list[ArmyChoice]:
    """A squad is one. So is each Hero, each Leader and each heavy weapon that is added to a squad."""
    found = []
    for unit in units:
        body, category = profile.body(unit), profile.unit_category(unit)
        squad = body if category != HEROES else []
        found += [ArmyChoice(unit.name, category)] if squad else []
        for model in (each for each in unit.models if each not in squad):
            found += [ArmyChoice(model.title, profile.category(model))] * model.count
    return [choice for choice in found if choice.category in CATEGORIES]


def earliest(category: str, rules: Rulebook) -> int:
    return int(rules[RULE].number(category.lower().replace(" ", "_")))


def is_open(category: str, place: int, troops_so_far: int, rules: Rulebook) -> bool:
    rule = rules[RULE]
    if place >= rule.number("free_from"):
        return True
    has_troops = troops_so_far >= rule.number("troops_for_transport")
    if category == HEAVY_VEHICLES and place == earliest(TRANSPORTS, rules):
        return not rule.number("heavy_support_apart") and (has_troops or not rule.number("heavy_needs_troops"))
    return place >= earliest(category, rules) and (has_troops or category != TRANSPORTS)


def legal_order(chosen: Sequence[ArmyChoice], rules: Rulebook) -> list[ArmyChoice] | None:
    """Only the places before the free choices need a search, and there only the categories matter."""
    places = min(len(chosen), int(rules[RULE].number("free_from")) - 1)
    dead_ends = set[tuple[str, ...]]()

    def filled(order: list[str], left: Counter[str]) -> list[str] | None:
        if len(order) >= places:
            return order
        if (taken := tuple(sorted(order))) not in dead_ends:
            for category in (each for each in CATEGORIES if left[each]):
                if is_open(category, len(order) + 1, order.count(TROOPS), rules) and (
                    whole := filled([*order, category], left - Counter([category]))
                ):
                    return whole
            dead_ends.add(taken)
        return None

    if (categories := filled([], Counter(choice.category for choice in chosen))) is None:
        return None
    waiting = list(chosen)
    return [waiting.pop([each.category for each in waiting].index(category)) for category in categories] + waiting


def shortfall(chosen: Sequence[ArmyChoice], rules: Rulebook) -> int:
    """How many more choices would make it legal. Troops fit any place, so nothing does it with fewer."""
    filler = [ArmyChoice("", TROOPS)]
    most = int(rules[RULE].number("free_from"))
    return next(more for more in count() if more > most or legal_order([*chosen, *filler * more], rules) is not None)


def next_categories(chosen: Sequence[ArmyChoice], rules: Rulebook) -> list[str]:
    """Those that keep a legal army legal, or bring any other one nearer."""
    allowed = max(shortfall(chosen, rules) - 1, 0)
    return [each for each in CATEGORIES if shortfall([*chosen, ArmyChoice("", each)], rules) <= allowed]


def objection(chosen: Sequence[ArmyChoice], rules: Rulebook) -> str:
    if not (missing := shortfall(chosen, rules)):
        return ""
    remedy = f"{counted(missing, 'more choice')}{', starting with' if missing > 1 else ':'}"
    following = listed(next_categories(chosen, rules), "or")
    return f"No order of choices is legal: {_obstacle(chosen, rules)}. Add {remedy} {following}."


def _obstacle(chosen: Sequence[ArmyChoice], rules: Rulebook) -> str:
    """The first place that cannot be filled, with every choice as early as it may come."""
    categories = sorted((choice.category for choice in chosen), key=lambda category: earliest(category, rules))
    for place, category in enumerate(categories, 1):
        if place < (first := earliest(category, rules)):
            return f"{category} cannot come before choice {first}"
        if not is_open(category, place, categories.count(TROOPS), rules):
            wanted = int(rules[RULE].number("troops_for_transport"))
            unless = f" without {counted(wanted, 'Troops choice')}" * is_open(category, place, wanted, rules)
            return f"{category} cannot be choice {place}{unless}"
    return "too few of its choices can come early"


def guidance(units: Sequence[Unit], rules: Rulebook) -> str:
    chosen = choices(units)
    order, open_to = legal_order(chosen, rules) or [], next_categories(chosen, rules)
    shown = [f"{place}\N{NO-BREAK SPACE}{each.name}" for place, each in enumerate(order[:LONGEST_ORDER_SHOWN], 1)]
    shown += ["then the rest"] * (len(order) > LONGEST_ORDER_SHOWN)
    following = "any category" if len(open_to) == len(CATEGORIES) else listed(open_to, "or")
    return f"A legal order: {', '.join(shown)}. " * bool(order) + f"Next choice: {following}."
