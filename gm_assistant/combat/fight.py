"""Attacks between lines of models. `odds` and `roll` work apart, from the same blows."""

import operator
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import accumulate

from msgspec import Struct

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.calculation import Outcome, Wounds
from gm_assistant.combat.target import Attempt
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.source import Dice

Chances = dict[int, Fraction]


class Line:
    """A unit's models in the order that they fall. Damage goes to one until it is down.

    So a single number, the wounds taken so far, gives the state of the whole line.
    """

    def __init__(self, unit: str, wounds_left: Wounds) -> None:
        self.unit = unit
        self.wounds_left = wounds_left
        self._falls_at = list(accumulate(wounds_left.values()))
        self.capacity = sum(wounds_left.values())

    def fallen(self, taken: int) -> int:
        return bisect_right(self._falls_at, taken)

    def left_on_next(self, taken: int) -> int:
        return self._falls_at[self.fallen(taken)] - taken

    def spread(self, taken: int) -> Wounds:
        shares = (
            (model, min(left, taken - (falls_at - left)))
            for (model, left), falls_at in zip(self.wounds_left.items(), self._falls_at, strict=True)
        )
        return {model: share for model, share in shares if share > 0}


class Attack(Struct, frozen=True):
    name: str
    side: int
    """Which of the fight's two lines attacks."""
    strikers: tuple[int, ...]
    """The attacker's place in its own line, once for each attack that it makes."""
    blows: tuple[Blow, ...]
    """What is needed against each model of the other line."""
    follows: bool = False
    """Whether each attack repeats for as long as it wounds. It must be able to miss."""

    def count(self, fallen: int) -> int:
        return sum(place >= fallen for place in self.strikers)


class Fight(Struct, frozen=True):
    lines: tuple[Line, Line]
    beats: tuple[tuple[Attack, ...], ...]
    """Attacks within a beat are simultaneous. Those slain in an earlier beat do not strike."""

    def odds(self) -> dict[str, Distribution]:
        states = {(0, 0): Fraction(1)}
        for beat in self.beats:
            following: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
            for taken, chance in states.items():
                first, second = (self._suffered(side, beat, taken) for side in (0, 1))
                for first_taken, first_chance in first.items():
                    for second_taken, second_chance in second.items():
                        following[first_taken, second_taken] += chance * first_chance * second_chance
            states = following
        return {
            line.unit: Distribution.of_chances((line.fallen(taken[side]), chance) for taken, chance in states.items())
            for side, line in enumerate(self.lines)
        }

    def _suffered(self, side: int, beat: Iterable[Attack], taken: tuple[int, int]) -> Chances:
        chances = {taken[side]: Fraction(1)}
        enemies_fallen = self.lines[1 - side].fallen(taken[1 - side])
        for attack in beat:
            if attack.side != side:
                chances = _after(attack, attack.count(enemies_fallen), self.lines[side], chances)
        return chances

    def roll(self, dice: Dice) -> Outcome:
        taken = [0, 0]
        attempts: defaultdict[str, list[Attempt]] = defaultdict(list)
        for beat in self.beats:
            fallen = [line.fallen(wounds) for line, wounds in zip(self.lines, taken, strict=True)]
            for attack in beat:
                side = 1 - attack.side
                line, to_make = self.lines[side], attack.count(fallen[attack.side])
                while to_make and taken[side] < line.capacity:
                    landing = attack.blows[line.fallen(taken[side])].land(dice)
                    attempts[attack.name] += landing.attempts
                    taken[side] += min(landing.damage, line.left_on_next(taken[side]))
                    to_make -= not (attack.follows and landing.wounded)
        wounds = {line.unit: line.spread(total) for line, total in zip(self.lines, taken, strict=True)}
        return Outcome(wounds, dict(attempts))


def _after(attack: Attack, count: int, line: Line, chances: Chances) -> Chances:
    """The chances of each number of wounds taken, after so many of the attack."""
    harms: dict[int, Chances] = {}
    for _ in range(count):
        waiting = defaultdict(Fraction, chances)
        settled: Chances = defaultdict(Fraction)
        while waiting:
            taken = min(waiting)
            chance = waiting.pop(taken)
            if taken == line.capacity:
                settled[taken] += chance
                continue
            blow = attack.blows[line.fallen(taken)]
            if taken not in harms:
                harms[taken] = blow.harm(line.left_on_next(taken))
            harming = sum(harms[taken].values())
            # A harmless wound earns following fire another shot at the same state: a geometric series.
            repeating = blow.wounding_chance - harming if attack.follows else 0
            chance /= 1 - repeating
            settled[taken] += chance * (1 - harming - repeating)
            for wounds, share in harms[taken].items():
                (waiting if attack.follows else settled)[taken + wounds] += chance * share
        chances = settled
    return chances


class Blast(Struct, frozen=True):
    """One blow at each model of a line, with nothing passed from one to the next."""

    name: str
    line: Line
    blows: tuple[Blow, ...]

    def odds(self) -> dict[str, Distribution]:
        deaths = (
            blow.harm(left).get(left, Fraction(0))
            for blow, left in zip(self.blows, self.line.wounds_left.values(), strict=True)
        )
        each = (Distribution.of_chances([(0, 1 - death), (1, death)]) for death in deaths)
        return {self.line.unit: reduce(lambda one, other: one.combine(other, operator.add), each)}

    def roll(self, dice: Dice) -> Outcome:
        wounds, attempts = {}, []
        for blow, (model, left) in zip(self.blows, self.line.wounds_left.items(), strict=True):
            landing = blow.land(dice)
            attempts += landing.attempts
            if landing.damage:
                wounds[model] = min(landing.damage, left)
        return Outcome({self.line.unit: wounds}, {self.name: attempts})
