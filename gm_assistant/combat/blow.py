"""One shot or blow against one model: hit, wound, saves, damage."""

from collections import defaultdict
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.combat.target import Attempt, TargetNumber
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import Dice


class Landing(NamedTuple):
    wounded: bool
    """Whether it got as far as the saves."""
    damage: int
    attempts: list[Attempt]


class Blow(Struct, frozen=True):
    hit: TargetNumber
    wound: TargetNumber
    saves: tuple[TargetNumber, ...]
    damage: str = "1"

    @property
    def wounding_chance(self) -> Fraction:
        return self.hit.chance * self.wound.chance

    def harm(self, wounds_left: int) -> dict[int, Fraction]:
        """The chance of taking each number of wounds, from 1 up. Excess damage is lost."""
        unsaved = self.wounding_chance * prod(1 - save.chance for save in self.saves)
        chances: defaultdict[int, Fraction] = defaultdict(Fraction)
        for damage, chance in parse(self.damage).odds().chances().items():
            if damage > 0 and unsaved:
                chances[min(damage, wounds_left)] += unsaved * chance
        return chances

    def land(self, dice: Dice) -> Landing:
        attempts = []
        for target in (self.hit, self.wound):
            attempts.append(target.attempt(dice))
            if not attempts[-1].passed:
                return Landing(False, 0, attempts)
        for save in self.saves:
            attempts.append(save.attempt(dice))
            if attempts[-1].passed:
                return Landing(True, 0, attempts)
        damage = parse(self.damage).roll(dice)
        return Landing(True, max(damage.total, 0), [*attempts, Attempt("Damage", damage.faces, True)])
