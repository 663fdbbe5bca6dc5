"""Rolls units until a force costs what was asked."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import Pricer, price_of
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.generators.draft import Here, Made, ModelDraft, UnitDraft

TOLERANCE = Fraction(2, 100)
MOST_LEFT_OVER = Fraction(1, 10)
MOST_MISFITS = 150
MOST_LEGAL_MISFITS = 600
"""A legal force cannot end above its budget or on a remnant of a squad, so fewer last units will do."""
MOST_ILLEGAL_UNITS = 1000
TRIES_FOR_A_FIRST_UNIT = 80
TRIES_FOR_A_DEARER_FORCE = 300
TRIES_FOR_A_LAST_UNIT = 12
TRIES_FOR_A_WISH = 20
TRIES_TO_LEAVE_ROOM = 10

RollUnit = Callable[[Here], object]


class TooFewPointsError(UserError):
    """A budget that buys no legal force."""

    def __init__(self, budget: int, least: int) -> None:
        super().__init__(f"The smallest legal force that this rolls costs {least:,} points, and you gave {budget:,}.")
        self.least = least


class Wish(NamedTuple):
    """A unit that the force is to have, such as a hero."""

    title: str
    roll: RollUnit


class Spending:
    """Buys the units of one force.

    A force that must be legal never passes its budget, and takes no unit that the game would object to.
    """

    def __init__(self, budget: int, made: Made, here: Here, pricer: Pricer, must_be_legal: bool) -> None:
        self._budget, self._made, self._here, self._pricer = budget, made, here, pricer
        self._must_be_legal = must_be_legal
        self._left = Fraction(budget)
        self._force: list[Unit] = []
        self._best: tuple[Fraction, Callable[[], None]] | None = None
        """What the dearest legal force so far left over, and the way back to it."""

    def fill(self, roll_unit: RollUnit, wishes: list[Wish]) -> bool:
        """Adds whole units while they fit. The last may be under strength; if none will do, the one before it goes.

        Each wish is bought, and taken off the list, as soon as it is legal. False if many points are left over.
        """
        made, here, is_strict = self._made, self._here, self._must_be_legal
        slack, failures, refusals, place, wished_up_to = self._budget * TOLERANCE, 0, 0, 0, -1
        give_up_at = TRIES_FOR_A_FIRST_UNIT
        returnable: list[tuple[Callable[[], None], Fraction]] = []
        while failures < (MOST_LEGAL_MISFITS if is_strict else MOST_MISFITS) and refusals < MOST_ILLEGAL_UNITS:
            checkpoint()
            if is_strict and failures + refusals >= give_up_at:
                break
            if place > wished_up_to:
                wished_up_to = place
                for wish in [each for each in wishes if self._grant(each, place)]:
                    wishes.remove(wish)
                    returnable.clear()
                if self._left <= slack:
                    return True
            undo, first, left = made.checkpoint(here), len(made.units), self._left
            roll_unit(here.at(place))
            # Some games allow a hero only after troops, and those must then leave room for one.
            must_leave_room = bool(wishes) and place == 0 and failures + refusals < TRIES_TO_LEAVE_ROOM
            most = left if is_strict else left + slack
            cost, is_cut = _cut_to(left / 2 if must_leave_room else most, made.units[first:], self._pricer)
            if is_cut:
                here.lines[-1].result += ", under strength"
            is_last, is_cut = abs(left - cost) <= slack, is_cut and not must_leave_room
            would_keep, is_best = is_last or not is_cut, bool(cost) and (not self._best or left - cost < self._best[0])
            if is_strict and (would_keep or is_best):
                is_legal = bool(cost) and self._is_legal(first)
                if is_legal and is_best:
                    self._best = left - cost, made.snapshot(here)
                    give_up_at = failures + refusals + TRIES_FOR_A_DEARER_FORCE
                if would_keep and not is_legal:
                    undo()
                    refusals += 1
                    continue
            if cost and is_last:
                return True
            if cost and not is_cut:
                returnable.append((undo, left))
                self._left, place = left - cost, place + 1
                continue
            undo()
            if (failures := failures + 1) % TRIES_FOR_A_LAST_UNIT == 0 and returnable:
                undo, self._left = returnable.pop()
                place -= 1
                undo()
        if not is_strict:
            raise UserError(f"No such force came within 2% of {self._budget} points. Try a larger budget.")
        if self._best:
            self._left, back_to_best = self._best
            back_to_best()
        return self._left <= self._budget * MOST_LEFT_OVER

    def pare(self, rolls: Iterable[RollUnit]) -> None:
        """For points that buy no unit as it was rolled. Takes the first of these that can be cut down to fit."""
        made, costs = self._made, list[Fraction]()
        self._force = [unit.finished(str(place)) for place, unit in enumerate(made.units)]
        seen: list[list[UnitDraft]] = []
        for roll in rolls:
            checkpoint()
            undo, first = made.checkpoint(self._here), len(made.units)
            roll(self._here.at("pared"))
            shape = [UnitDraft(unit.name, [each.copy() for each in unit.members]) for unit in made.units[first:]]
            if shape not in seen and self._is_legal(first) and self._cost(first):
                while self._cost(first) > self._left and self._take_away(first):
                    pass
                costs.append(self._cost(first))
                if costs[-1] <= self._left:
                    self._here.lines[-1].result += ", cut down to fit"
                    return
            seen.append(shape)
            undo()
        if self._best:
            return
        if not costs:
            raise UserError("This generator makes no force that is legal under your rules.")
        raise TooFewPointsError(self._budget, ceil(min(costs)))

    def _grant(self, wish: Wish, place: int) -> bool:
        """It may take half of the budget, or before there are any troops half of what is left."""
        made, here = self._made, self._here
        most = min(Fraction(self._budget, 2), self._left) if place else self._left / 2
        for _ in range(TRIES_FOR_A_WISH):
            undo, first = made.checkpoint(here), len(made.units)
            wish.roll(here.at(f"{place} {wish.title}"))
            if 0 < (cost := self._cost(first)) <= most and self._is_legal(first):
                self._left -= cost
                self._best = self._left, made.snapshot(here)
                return True
            undo()
        return False

    def _take_away(self, first: int) -> bool:
        """The dearest model that the force is legal without, or all but one who may stand alone, or else some gear.

        A model's gear begins with its weapons, and it keeps one of those.
        """
        members = [(unit, member) for unit in self._made.units[first:] for member in unit.members]
        members.sort(key=lambda pair: _price(pair[1], self._pricer), reverse=True)
        fewer = [(unit, [each for each in unit.members if each is not member]) for unit, member in members]
        fewer += [(unit, [member]) for unit, member in reversed(members) if len(unit.members) > 2]
        for unit, staying in fewer:
            if len(members) > 1 and not any(each.post for each in unit.members):
                whole, unit.members = unit.members, staying
                if self._is_legal(first):
                    return True
                unit.members = whole
        for _, member in members:
            gear, price = member.gear, _price(member, self._pricer)
            for place in reversed(range(len(gear))):
                member.gear = gear[:place] + gear[place + 1 :]
                is_armed = any(item.entry.kind == gear[0].entry.kind for item in member.gear)
                if is_armed and _price(member, self._pricer) < price and self._is_legal(first):
                    return True
            member.gear = gear
        return False

    def _cost(self, first: int) -> Fraction:
        return price_of((unit.finished("") for unit in self._made.units[first:]), self._pricer).total

    def _is_legal(self, first: int) -> bool:
        """The units before the first have been passed already."""
        new = [unit.finished(str(place)) for place, unit in enumerate(self._made.units[first:], first)]
        self._force[first:] = new
        if any(problem for unit in new if unit.models for problem in self._pricer.problems(unit)):
            return False
        return not any(self._pricer.army_problems(Roster("", "", tuple(each for each in self._force if each.models))))


def _price(member: ModelDraft, pricer: Pricer) -> Fraction:
    return pricer.price(member.finished("")).total


def _cut_to(points: Fraction, units: list[UnitDraft], pricer: Pricer) -> tuple[Fraction, bool]:
    """Keeps the models that the points buy, from the first. Gives their cost, and whether any went.

    A machine and its crew go together.
    """
    cost, is_cut = Fraction(0), False
    for unit in units:
        before = cost
        for place, member in enumerate(unit.members):
            if place == 0 or member != unit.members[place - 1]:
                each = _price(member, pricer)
            if is_cut := is_cut or cost + each > points:
                if member.post:
                    place, cost = 0, before
                del unit.members[place:]
                break
            cost += each
    return cost, is_cut
