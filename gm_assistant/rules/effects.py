"""The one evaluator of special rules. A procedure says what it knows, and asks what the entries make of it."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.rules import vocabulary
from gm_assistant.rules.entry import Effect, Entry, alternatives, conditions_of
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.vocabulary import Sense, Term

_distance = lru_cache(maxsize=256)(Fraction)


class Source(NamedTuple):
    """An entry that bears on a model."""

    entry: Entry
    copies: int = 1
    rolled: tuple[Effect, ...] = ()
    """Effects that this one got from a generator's dice."""


class Effects(Struct, frozen=True):
    """All that bears on one model, and the circumstances in which it is asked about."""

    sources: tuple[Source, ...] = ()
    weapon: Entry | None = None
    """That of the attack in question, whoever makes it."""
    enemy: "Effects | None" = None
    facts: frozenset[str] = frozenset()
    inches: Fraction | None = None

    def plus(self, *entries: Entry) -> Self:
        """With entries that are not the model's own: statuses, a leader's commands, the weather or a rule."""
        return replace(self, sources=(*self.sources, *map(Source, entries))) if entries else self

    def using(self, weapon: Entry) -> Self:
        """For its own attack. The weapon's effects count, and those of its other weapons do not."""
        kept = (each for each in self.sources if each.entry.kind != weapon.kind)
        return replace(self, sources=(*kept, Source(weapon)), weapon=weapon)

    def without(self, is_left_out: Callable[[Entry], bool]) -> Self:
        return replace(self, sources=tuple(each for each in self.sources if not is_left_out(each.entry)))

    def struck_by(self, weapon: Entry) -> Self:
        return replace(self, weapon=weapon)

    def facing(self, enemy: "Effects") -> Self:
        return replace(self, enemy=enemy)

    def given(self, facts: Mapping[Term, object]) -> Self:
        """With those of the facts that hold."""
        return replace(self, facts=self.facts | {fact.id for fact, holds in facts.items() if holds})

    def at(self, situation: Situation) -> Self:
        cover = situation.cover or Cover.NONE
        facts = (
            (vocabulary.IN_COVER, cover >= Cover.SOFT),
            (vocabulary.IN_HARD_COVER, cover >= Cover.HARD),
            (vocabulary.OUT_OF_SIGHT, not situation.in_sight),
            (vocabulary.FIRER_MOVED, situation.firer_moved),
            (vocabulary.TARGET_MOVED, situation.target_moved),
        )
        return replace(self, facts=self.facts | {fact.id for fact, holds in facts if holds}, inches=situation.inches)

    def changed(self, amount: Term, base: Breakdown) -> Breakdown:
        """A characteristic or a score, after every effect on it."""
        return base.changed_by(self._active(amount))

    def touches(self, amount: Term) -> bool:
        return bool(self._active(amount))

    def modifiers(self, amount: Term) -> tuple[Reason, ...]:
        active = self._active(amount)
        return Breakdown().changed_by(active).reasons if active else ()

    def total(self, amount: Term) -> int:
        return int(sum(reason.value for reason in self.modifiers(amount)))

    def each(self, amount: Term) -> list[Reason]:
        """What each effect makes of it alone, for scores that do not add up."""
        alone = (Breakdown().changed_by([pair]).reasons for pair in self._active(amount))
        return list(dict.fromkeys(reasons[-1] for reasons in alone if reasons))

    def dice(self, amount: Term) -> list[str]:
        """Those to be added to a roll."""
        return [effect.dice for _, effect in self._active(amount) if effect.dice]

    def inflicted(self, occasion: Term) -> list[str]:
        """The statuses as their entries name them. `Rulebook.status_named` finds each."""
        return list(dict.fromkeys(effect.inflicts for _, effect in self._active(occasion) if effect.inflicts))

    def reminders(self, occasion: Term) -> list[str]:
        """What to tell the GM, each once and after the name of its entry."""
        due = (f"{entry.name}: {effect.reminds}" for entry, effect in self._active(occasion) if effect.reminds)
        return list(dict.fromkeys(due))

    def allowed(self, action: Term) -> Entry | None:
        """What allows it, if anything does and nothing forbids it."""
        active = self._active(action)
        return active[0][0] if active and not any(effect.forbids for _, effect in active) else None

    def forbidden(self, action: Term) -> Entry | None:
        forbidding = [entry for entry, effect in self._active(action) if effect.forbids]
        return forbidding[0] if forbidding else None

    def immune(self, hazard: Term) -> Entry | None:
        active = self._active(hazard)
        return active[0][0] if active else None

    def has(self, trait: str) -> bool:
        """Whether any of its entries has this tag, is of this kind, or is the status of this id."""
        for source in self.sources:  # noqa: SIM110 (any() takes three times as long)
            if trait in source.entry.traits:
                return True
        return False

    def depends_on(self, fact: Term) -> bool:
        """So that a procedure asks the GM only about what could matter."""
        return fact.id in self.conditions()

    def distances(self) -> set[Fraction]:
        """The ranges at which some effect begins or ends."""
        return {_distance(each.removeprefix("within:")) for each in self.conditions() if each.startswith("within:")}

    def conditions(self) -> Iterator[str]:
        for entry, _, rolled in self.sources:
            yield from entry.conditions | conditions_of(rolled) if rolled else entry.conditions

    def _active(self, term: Term) -> list[tuple[Entry, Effect]]:
        found, term_id = [], term.id
        for entry, copies, rolled in self.sources:
            if term_id not in entry.subjects and not rolled:
                continue
            if entry.kind in term.figure_of and _is_short_for_effect(term_id, entry):
                found += [(entry, _short_for(term, entry))] * copies
            for effect in entry.effects + rolled if rolled else entry.subjects[term_id]:
                if self._applies(effect) and _subject(effect, term.sense) == term_id:
                    found += [(entry, effect)] * copies
        return found

    def _applies(self, effect: Effect) -> bool:
        for conditions in effect.when:
            if not self._any_of(conditions):
                return False
        return not any(map(self._any_of, effect.unless))

    def _any_of(self, conditions: str) -> bool:
        if "|" in conditions:
            return any(map(self._holds, alternatives(conditions)))
        return self._holds(conditions) if ":" in conditions else conditions in self.facts

    def _holds(self, condition: str) -> bool:
        match condition.partition(":"):
            case "self", _, trait:
                return self.has(trait)
            case "enemy", _, trait:
                return self.enemy is not None and self.enemy.has(trait)
            case "weapon" | "gear", _, trait:
                return self.weapon is not None and trait in self.weapon.traits
            case "within", _, inches:
                return self.inches is not None and self.inches <= _distance(inches)
        return condition in self.facts


def _subject(effect: Effect, sense: Sense) -> str:
    if sense is Sense.ACTION:
        return effect.allows or effect.forbids
    return effect.immune if sense is Sense.HAZARD else effect.on


def _is_short_for_effect(figure: str, entry: Entry) -> bool:
    """Not where one of the entry's effects uses that figure, on its own conditions."""
    return figure in entry.figures and all(effect.figure != figure for effect in entry.effects)


def _short_for(term: Term, entry: Entry) -> Effect:
    if term.sense is Sense.OCCASION:
        return Effect(term.id, inflicts=str(entry.figures[term.id]))
    return Effect(term.id, figure=term.id, label=entry.name)
