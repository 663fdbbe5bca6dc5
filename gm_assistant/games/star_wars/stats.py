"""A model's figures as they play, and the roll that they are added to."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.plugin.game import Stat
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.vocabulary import Term


class Combatant(Effects, frozen=True, kw_only=True):
    """One model, with all that bears on it."""

    model: Model
    rules: Rulebook

    @staticmethod
    @by_identity(1024)
    def of(model: Model, rules: Rulebook, *others: Entry) -> "Combatant":
        """Its own command abilities are left out, since they are for those whom it leads."""
        own = model.effects.without(lambda entry: entry.kind == "command").sources
        facts = {terms.HEROIC: profile.category(model) in (kinds.LEADERS, kinds.HEROES)}
        return Combatant(own, model=model, rules=rules).plus(*others, *rules.general_rules).given(facts)

    def _key(self, amount: Term) -> str:
        """A model may have other figures for close combat."""
        is_close = terms.IN_CLOSE_COMBAT.id in self.facts and f"close_{amount.id}" in self.model.figures
        return f"close_{amount.id}" if is_close else amount.id

    def own(self, amount: Term) -> int:
        """Before any effect."""
        return self.model.figure(self._key(amount))

    def move(self, with_effects: bool = True) -> Fraction:
        """It keeps its fraction, as one that was typed in centimetres has. Most models have the standard Move."""
        if with_effects and self.touches(terms.MOVE):
            return Fraction(sum(reason.value for reason in self.score(terms.MOVE)))
        if terms.MOVE.id not in self.model.figures:
            return self.rules["rule:movement"].number("standard")
        return exact(self.model.figures[terms.MOVE.id]) or Fraction(0)

    def score(self, amount: Term) -> tuple[Reason, ...]:
        label, origin = self.rules.kinds["unit"].spec(amount.id).label, self.model.profile.origin_of(self._key(amount))
        own = self.move(with_effects=False) if amount is terms.MOVE else self.own(amount)
        return self.changed(amount, Breakdown((Reason(label, own, origin),))).reasons

    def value(self, amount: Term) -> int:
        return total(self.score(amount)) if self.touches(amount) else self.own(amount)

    def stat(self, amount: Term) -> Stat:
        key = self._key(amount)
        spec, score = self.rules.kind("unit").spec(key), self.score(amount)
        if amount is not terms.MOVE and exact(self.model.figures.get(key)) is None:
            return Stat(spec, "?")
        changes = tuple(f"{each.why.lower()} {spec.change(each.value)}" for each in score[1:])
        value = self.move() if amount is terms.MOVE else total(score)
        return Stat(spec, spec.show(value) + self.model.mark_of(key), changes)

    def strikes(self) -> int:
        return max(total(self.changed(terms.STRIKES, Breakdown((Reason("", 1),))).reasons), 0)


def total(reasons: Iterable[Reason]) -> int:
    return int(sum(reason.value for reason in reasons))


def roll_of(name: str, rules: Rulebook, modifiers: Iterable[Reason], dice: int = 1) -> TargetNumber:
    """Nearly every roll in the game must reach 6."""
    rule = rules["rule:rolls"]
    base = modifier(rule, "needed", "Base")
    if dice > 1:
        return TargetNumber.on_dice(name, f"{dice}D6", base, *modifiers)
    test = TargetNumber.modified(name, base, *modifiers)
    if not test.checks and rule.number("naturals"):
        return replace(test, checks=(Check(6 if test.checks is None else 2),), remark="by a natural roll")
    return test
