"""One shot or blow against one model: hit, wound, saves, damage."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.combat.target_number import TargetNumber, ways_to_pass
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.goal import SAVE
from gm_assistant.dice.notation import odds_of


class Landing(NamedTuple):
    """How one rolled blow ended."""

    hit: bool
    wounded: bool = False
    """Whether it got as far as the saves."""
    damage: int = 0


class Ways(NamedTuple):
    """How a blow can end, as integer weights."""

    failing: int
    """It misses, or does not wound."""
    harmless: int
    """It wounds, but is saved or does no damage."""
    harming: dict[int, int]
    """By damage."""
    total: int


class Blow(Struct, frozen=True):
    """The rolls that one shot or blow needs against one model."""

    hit: TargetNumber
    wound: TargetNumber
    saves: tuple[TargetNumber, ...]
    damage: str = "1"
    most_damage: int | None = None
    marks: tuple[str, ...] = ()
    """The keys of the statuses that a hit leaves on one who survives it."""

    def ways(self) -> Ways:
        hits, total = ways_to_pass(self.hit.checks)
        wounds, out_of = ways_to_pass(self.wound.checks)
        wounding = unsaved = hits * wounds
        total *= out_of
        for save in self.saves:
            saved, out_of = ways_to_pass(save.checks)
            wounding, unsaved, total = wounding * out_of, unsaved * (out_of - saved), total * out_of
        damage = odds_of(self.damage) if self.most_damage is None else odds_of(self.damage).map(self._capped)
        wounding, total = wounding * damage.total, total * damage.total
        harming = {amount: unsaved * ways for amount, ways in damage.weights.items() if amount > 0 and unsaved}
        return Ways(total - wounding, wounding - sum(harming.values()), harming, total)

    def mean_damage(self) -> Fraction:
        ways = self.ways()
        return Fraction(sum(amount * each for amount, each in ways.harming.items()), ways.total)

    def land(self, cup: Cup) -> Landing:
        if not self.hit.attempt(cup):
            return Landing(hit=False)
        if not self.wound.attempt(cup):
            return Landing(hit=True)
        if any(save.attempt(cup, SAVE) for save in self.saves):
            return Landing(hit=True, wounded=True)
        return Landing(True, True, self._capped(max(cup.about("damage").total(self.damage), 0)))

    def _capped(self, damage: int) -> int:
        return damage if self.most_damage is None else min(damage, self.most_damage)
