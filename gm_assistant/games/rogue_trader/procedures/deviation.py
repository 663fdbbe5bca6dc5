"""Where an area weapon's marker lands."""

from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import odds_of
from gm_assistant.games.rogue_trader.procedures import rolls
from gm_assistant.plugin.calculation import Drift, Outcome, Result
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

HOURS = 12


class Deviation(Struct, frozen=True):
    """The rolls that say where a marker lands."""

    test: TargetNumber
    """Passing it is deviating."""
    distance: str
    radius: Fraction
    range: Fraction | None = None
    """Where it is known. No marker strays by more than half of it."""
    fragments: int = 0
    """Further markers, which all stray from where the first one lands."""

    @property
    def stays(self) -> Fraction:
        """The chance that it still covers the target point."""
        distances = odds_of(self.distance).chances()
        far = sum(share for inches, share in distances.items() if self._capped(inches) > self.radius)
        return 1 - self.test.chance * far

    def thrown(self, cup: Cup) -> tuple[bool, str]:
        if not self.test.attempt(cup):
            return True, ""
        drift = self._drift(cup, False)
        stays = drift.inches <= self.radius
        return stays, f"deviates {_where(drift)}, {'still on the target' if stays else 'and is taken to miss'}"

    def odds(self) -> Odds:
        strays = self.test.chance
        facts = [Fact("Lands on the target", 1 - strays)]
        if self.radius and not self.fragments:
            facts.append(Fact("Still covers the target point", self.stays))
        return Odds(facts=tuple(facts))

    def roll(self, cup: Cup) -> Outcome:
        first = Drift(HOURS, Fraction(0), self.radius)
        if self.test.attempt(cup.about("Marker")):
            first = self._drift(cup.about("Marker"), False)
        others = [self._drift(cup.about("Fragments"), True) for _ in range(self.fragments)]
        headline = f"Deviates {_where(first)}" if first.inches else "Lands on the target"
        detail = f"From there: {'; '.join(map(_where, others))}." if others else ""
        return Outcome(result=Result(headline, detail), drifts=(first, *others))

    def _drift(self, cup: Cup, from_first: bool) -> Drift:
        hour = cup.about("direction").roll(HOURS)
        inches = self._capped(cup.about("distance").total(self.distance))
        return Drift(hour, inches, self.radius, from_first)

    def _capped(self, inches: int) -> Fraction:
        return min(Fraction(inches), Fraction(self.range, 2)) if self.range else Fraction(inches)


def _where(drift: Drift) -> str:
    return f"{number(drift.inches)}″ at {drift.hour} o'clock"


def deviates(radius: Fraction, rules: Rulebook, weapon: Entry | None = None, *modifiers: Reason) -> TargetNumber:
    """By the marker's size, unless the weapon has a score of its own."""
    if weapon and "deviates" in weapon.figures:
        base = modifier(weapon, "deviates", "its own rule")
    else:
        base = rolls.looked_up(f"{number(radius)}″ radius", rules["rule:Area weapons"], 1, ceil(radius * 2))
    return replace(TargetNumber.modified("Deviates", base, *modifiers), is_aside=True)
