"""Rolls units until a force costs what was asked."""

from collections.abc import Callable
from fractions import Fraction

from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import Pricer
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.generators.draft import Here, Made, UnitDraft

TOLERANCE = Fraction(2, 100)
MOST_MISFITS = 150
MOST_LEGAL_MISFITS = 600
"""A legal force cannot end above its budget or on a remnant of a squad, so fewer last units will do."""
MOST_ILLEGAL_UNITS = 1000
TRIES_FOR_A_LAST_UNIT = 12


def spend(
    budget: int, roll_unit: Callable[[Here], object], made: Made, here: Here, pricer: Pricer, must_be_legal: bool
) -> None:
    """Adds whole units while they fit. The last may be under strength; if none will do, the one before it goes.

    A force that must be legal never passes its budget, and takes no unit that the game would object to.
    If none comes close enough, it is the dearest legal one that was seen on the way.
    """
    slack, left, failures, refusals = budget * TOLERANCE, Fraction(budget), 0, 0
    bought: list[tuple[Callable[[], None], Fraction]] = []
    force: list[Unit] = []
    least_left, back_to_best = left, None
    while failures < (MOST_LEGAL_MISFITS if must_be_legal else MOST_MISFITS) and refusals < MOST_ILLEGAL_UNITS:
        undo, first = made.checkpoint(here), len(made.units)
        roll_unit(here.at(len(bought)))
        cost, is_cut = _cut_to(left if must_be_legal else left + slack, made.units[first:], pricer)
        is_last = abs(left - cost) <= slack
        would_keep, is_best = is_last or not is_cut, bool(cost) and left - cost < least_left
        if is_cut:
            here.lines[-1].result += ", under strength"
        if must_be_legal and (would_keep or is_best):
            force[first:] = [unit.finished("") for unit in made.units[first:]]
            is_legal = bool(cost) and not _has_problems(force, first, pricer)
            if is_legal and is_best:
                least_left, back_to_best = left - cost, made.snapshot(here)
            if would_keep and not is_legal:
                undo()
                refusals += 1
                continue
        if cost and is_last:
            return
        if cost and not is_cut:
            bought.append((undo, left))
            left -= cost
            continue
        undo()
        if (failures := failures + 1) % TRIES_FOR_A_LAST_UNIT == 0 and bought:
            undo, left = bought.pop()
            undo()
    if not must_be_legal:
        raise UserError(f"No such force came within 2% of {budget} points. Try a larger budget.")
    if not back_to_best:
        raise UserError(f"No legal force was found for {budget} points. Try a larger budget.")
    back_to_best()


def _has_problems(force: list[Unit], first_new: int, pricer: Pricer) -> bool:
    in_units = (problem for unit in force[first_new:] if unit.models for problem in pricer.problems(unit))
    return any(in_units) or any(pricer.army_problems(Roster("", "", tuple(force))))


def _cut_to(points: Fraction, units: list[UnitDraft], pricer: Pricer) -> tuple[Fraction, bool]:
    """Keeps the models that the points buy, from the first. Gives their cost, and whether any went."""
    cost, is_cut = Fraction(0), False
    for unit in units:
        for place, member in enumerate(unit.members):
            if place == 0 or member != unit.members[place - 1]:
                each = pricer.price(member.finished("")).total
            if is_cut := is_cut or cost + each > points:
                del unit.members[place:]
                break
            cost += each
    return cost, is_cut
