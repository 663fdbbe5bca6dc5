"""What the GM can pick from to make an effect. The book's own effects show what its game acts on, and how often."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.entry import Effect, Entry, Origin, alternatives
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Use
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.sentences import Sentences
from gm_assistant.rules.status import ABOARD, AT_START, FLEEING, HIDDEN, IN_MELEE, SPLIT_FROM, STATUS
from gm_assistant.rules.vocabulary import Sense, Term, Vocabulary, subject_of


class Verb(NamedTuple):
    """A sort of effect."""

    title: str
    prompt: str
    sense: Sense


VERBS = {
    "add": Verb("Change a characteristic or roll", "Change", Sense.AMOUNT),
    "inflicts": Verb("Inflict a status", "Inflict", Sense.OCCASION),
    "allows": Verb("Allow something", "Allow", Sense.ACTION),
    "forbids": Verb("Forbid something", "Forbid", Sense.ACTION),
    "immune": Verb("Make it immune", "Immune to", Sense.HAZARD),
    "reminds": Verb("Remind me", "Remind me", Sense.REMINDER),
}
"""By the field of an effect that each fills."""
WEAPON = "weapon"
NAMING_A_TERM = ("allows", "forbids", "immune")
OPERATIONS = {"add": "by", "set": "to", "times": "times", "at_least": "to at least", "at_most": "to at most"}


def verb_of(effect: Effect) -> str:
    return next((verb for verb in VERBS if getattr(effect, verb)), "add")


def term_field(verb: str) -> str:
    return verb if verb in NAMING_A_TERM else "on"


class EffectChoices:
    """The choices for one kind of entry, the likeliest first."""

    def __init__(self, kind: str, vocabulary: Vocabulary, rules: Rulebook) -> None:
        self._kind, self._vocabulary, self._rules = rules.kind(kind), vocabulary, rules
        self._book = [entry for name in rules.kinds for entry in rules.book.entries(name)]
        self._effects = [effect for entry in self._book for effect in entry.all_effects()]
        self._characteristics = {spec.key for name in rules.kinds_for(Use.PROFILE) for spec in rules.kind(name).figures}

    def verbs(self) -> list[str]:
        """None for a kind of entry that no model has, since nothing would ask about its effects."""
        if self._kind.use is Use.REFERENCE:
            return []
        return [verb for verb in VERBS if self.terms(verb) and (verb != "inflicts" or self.statuses())]

    def first(self, verb: str) -> Effect:
        """The likeliest effect of that sort, to be changed from there."""
        fields: dict[str, object] = {term_field(verb): self.terms(verb)[0].id, "origin": Origin.HOUSE}
        if verb == "inflicts":
            fields[verb] = self.statuses()[0].id
        elif verb in ("add", "reminds"):
            fields[verb] = 1 if verb == "add" else "See its rules"
        return replace(Effect(), **fields)

    def terms(self, verb: str) -> list[Term]:
        terms = list(self._vocabulary.of(VERBS[verb].sense).values())
        alike = self._rules.book.entries(self._kind.name)
        uses = Counter(subject_of(each)[1] for entry in alike for each in entry.all_effects() if verb_of(each) == verb)
        uses.update(term.id for term in terms if self._kind.name in term.figure_of)
        if verb == "allows":
            # To allow what a model may do anyway would change nothing.
            terms = [term for term in terms if any(effect.allows == term.id for effect in self._effects)]
        is_weapon = self._kind.name == WEAPON
        return sorted(terms, key=lambda term: (is_weapon and term.id in self._characteristics, -uses[term.id]))

    def operations(self, amount: str) -> list[str]:
        """A roll's modifier starts from nothing, so as a rule it can only be added to."""
        if amount in self._characteristics:
            return list(OPERATIONS)
        known = [effect for effect in self._effects if effect.on == amount]
        return [how for how in OPERATIONS if how == "add" or any(getattr(each, how) is not None for each in known)]

    def takes_dice(self, amount: str) -> bool:
        return any(effect.dice and effect.on == amount for effect in self._effects)

    def suited(self, effect: Effect) -> Effect:
        """After a change of term: with only the conditions that can hold, and +1 if its amount is unfit."""
        when, unless = (
            tuple(group for group in clause if any(self.can_hold(each, effect) for each in alternatives(group)))
            for clause in (effect.when, effect.unless)
        )
        effect = replace(effect, when=when, unless=unless)
        unfit = (
            how for how in OPERATIONS if getattr(effect, how) is not None and how not in self.operations(effect.on)
        )
        if any(unfit) or (effect.dice and not self.takes_dice(effect.on)):
            return self.with_amount(effect, "add", "1")
        return effect

    def with_amount(self, effect: Effect, operation: str, text: str) -> Effect:
        """From what the GM typed."""
        takes_dice = operation == "add" and self.takes_dice(effect.on)
        shown = FigureFormat.MODIFIER if operation == "add" else FigureFormat.NUMBER
        amount = FigureSpec("", "Amount", shown, takes_dice).read(text.strip().removeprefix("+"))
        if amount is None:
            raise UserError("The effect needs an amount. To do without it, remove the effect.")
        change = {"dice" if isinstance(amount, str) else operation: amount}
        return replace(Effect(effect.on, when=effect.when, unless=effect.unless, label=effect.label), **change)

    def statuses(self) -> list[Entry]:
        """Those that a model can be given, and that then do something."""
        occasions = self._vocabulary.of(Sense.OCCASION)
        uses = Counter(effect.inflicts for effect in self._effects)
        forms = (form for entry in self._book for form in entry.forms())
        uses.update(names.slug(str(form.figures[key])) for form in forms for key in occasions if key in form.figures)
        links = (IN_MELEE.id, ABOARD.id, SPLIT_FROM.id)
        plain = (e for e in self._rules.entries(STATUS.name) if "value" not in e.figures and e.id not in links)
        found = (each for each in plain if uses[each.id] or (each.effects and AT_START not in each.tags))
        return sorted(found, key=lambda status: (-uses[status.id], status.name))

    def can_hold(self, condition: str, effect: Effect) -> bool:
        """Whether the game knows about it when it asks about the effect's term."""
        return condition.partition(":")[0] in {"self", *self._vocabulary.told_about(self._vocabulary.term_of(effect))}

    def facts(self) -> list[str]:
        return sorted(self._vocabulary.of(Sense.FACT), key=lambda fact: -self._rules.conditions[fact])

    def traits(self, who: str) -> list[str]:
        """The conditions on "self", "enemy" or "weapon"."""
        rules, in_play = self._rules, {*self._vocabulary.in_play, *self._rules.conditions}
        weapons = rules.book.entries(WEAPON)
        traits = {*rules.kind(WEAPON).tags, *(tag for each in weapons for tag in each.tags if tag in in_play)}
        if who != "weapon":
            tags_of, profiles = Sentences(self._vocabulary, rules).tags_of, rules.kinds_for(Use.PROFILE)
            traits = ((tags_of(Use.GEAR) & in_play) - traits) | tags_of(Use.PROFILE) | {FLEEING, HIDDEN.id}
            traits |= {status.id for status in self.statuses()} | {*(profiles if len(profiles) > 1 else ())}
        return [f"{who}:{trait}" for trait in traits]
