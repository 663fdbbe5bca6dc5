"""The same volleys put to our engine and to icepool, for the tests and the benchmark."""

from fractions import Fraction
from typing import NamedTuple

import icepool
from icepool import d6

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.rules.reasons import Reason

HIT, WOUND, SAVE = 3, 4, 5
NEEDS = [TargetNumber("", Reason("", 0), (), (Check(score),)) for score in (HIT, WOUND, SAVE)]


class Case(NamedTuple):
    name: str
    shots: int
    models: int
    wounds: int = 1
    damage: int = 1
    """The sides of its die."""
    follows: bool = False

    def scaled(self, times):
        return self._replace(name=f"{self.name} ×{times}", shots=self.shots * times, models=self.models * times)

    def ours(self):
        blow = Blow(NEEDS[0], NEEDS[1], (NEEDS[2],), f"D{self.damage}")
        line = VictimLine(dict.fromkeys(map(str, range(self.models)), self.wounds))
        return Volley(line, (Attack("", self.shots, (blow,) * self.models, self.follows),)).odds()

    def icepools(self):
        wounding, unsaved = (d6 >= HIT) & (d6 >= WOUND), d6 < SAVE
        if self.follows:
            # A saved wound is rerolled. Stepping through states is far quicker in icepool than exploding the die.
            shot = icepool.map(
                lambda wounds, kills: (1 if kills else icepool.Reroll) if wounds else 0, wounding, unsaved
            )

            def fire(state, kills):
                firers, killed = state
                return state if not firers or killed == self.models else (firers - 1 + kills, killed + kills)

            start = icepool.Die([(self.shots, 0)])
            return start.map(fire, shot.simplify(), repeat=self.shots + self.models).marginals[1]
        if self.wounds == 1:
            return (self.shots @ (wounding & unsaved)).clip(0, self.models)

        def take(taken, damage):
            return min(taken + damage, (taken // self.wounds + 1) * self.wounds, self.models * self.wounds)

        harm = (wounding & unsaved).if_else(icepool.d(self.damage), 0)
        return icepool.Die([0]).map(take, harm, repeat=self.shots) // self.wounds


USUAL = (
    Case("plain", 10, 10),
    Case("multi-wound", 10, 5, wounds=3, damage=4),
    Case("following fire", 5, 10, follows=True),
)
CASES = (*USUAL, *(case.scaled(10) for case in USUAL))


def chances_of(die):
    return {int(outcome): Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}
