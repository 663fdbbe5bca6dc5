"""Effects as sentences, in the words of their game's vocabulary."""

from fractions import Fraction

from gm_assistant import measures
from gm_assistant.rules.entry import Effect, Entry, Origin, alternatives
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLEEING, STATUS, Status
from gm_assistant.rules.vocabulary import Sense, Vocabulary, subject_of
from gm_assistant.wording import capitalised, listed, number, signed

SUBJECTS = {"self": "it", "enemy": "the enemy", "weapon": "the weapon", "gear": "the gear"}
CHANGES = {"set": "sets {term} to {amount}", "times": "multiplies {term} by {amount}", "add": "{amount} to {term}"}


class Sentences:
    """Puts one game's effects and conditions into words."""

    def __init__(self, vocabulary: Vocabulary, rules: Rulebook) -> None:
        self._vocabulary, self._rules = vocabulary, rules

    def of(self, entry: Entry) -> list[str]:
        """One for each effect: the entry's own, and then those of its modes."""
        return [self.sentence(effect, entry) for effect in entry.effects] + [
            f"{mode.name}: {self.sentence(effect, entry.in_mode(mode))}"
            for mode in entry.modes
            for effect in mode.effects
        ]

    def house_ruled(self, entry: Entry) -> list[str]:
        """For those of its effects that the book's summary cannot cover."""
        effects = (effect for effect in entry.effects if Origin.HOUSE in (entry.origin, effect.origin))
        return [f"{self.sentence(effect, entry)}." for effect in effects]

    def sentence(self, effect: Effect, entry: Entry) -> str:
        """It has no full stop."""
        term = self._vocabulary.term_of(effect)
        words = term.words if term else f"“{_plain(subject_of(effect)[1])}”"
        clauses = [self._what_it_does(effect, entry, words)]
        if effect.when:
            # With "either" last, it is plain where its choices end.
            clauses.append(f"when {listed(map(self.condition, sorted(effect.when, key=lambda each: '|' in each)))}")
        if effect.unless:
            clauses.append(f"unless {listed(map(self.condition, effect.unless), 'or')}")
        text = ", ".join(clauses)
        if effect.reminds:
            text += f": {effect.reminds.rstrip('.')}"
        if term is None:
            text += " (this game does not act on that)"
        return capitalised(text)

    def condition(self, condition: str) -> str:
        if len(choices := alternatives(condition)) > 1:
            return f"either {listed(map(self.condition, choices), 'or')}"
        who, _, what = condition.partition(":")
        if who == "within":
            return f"the range is {what}″ or less"
        if who in SUBJECTS:
            return f"{SUBJECTS[who]} {self._trait(what, is_weapon=who in ('weapon', 'gear'))}"
        fact = self._vocabulary.of(Sense.FACT).get(condition)
        return fact.words if fact else _plain(condition)

    def tags_of(self, use: Use) -> set[str]:
        """Those that the book gives to profiles, or to gear."""
        kinds = [self._rules.kind(name) for name in self._rules.kinds_for(use)]
        tagged = [entry.tags for kind in kinds for entry in self._rules.book.entries(kind.name)]
        return set().union(*tagged, *(kind.tags for kind in kinds))

    def _what_it_does(self, effect: Effect, entry: Entry, term: str) -> str:
        if effect.allows or effect.forbids:
            return f"allows {term}" if effect.allows else f"forbids {term}"
        if effect.immune:
            return f"immune to {term}"
        if effect.reminds:
            return f"reminder {term}"
        if effect.inflicts:
            return f"inflicts {self._rules.status(Status(effect.inflicts)).name} {term}"
        origin = entry.origin_of(effect.figure) if effect.figure else effect.origin
        mark = "" if origin is entry.origin else origin.mark
        amounts = [
            (how, amount_text(how, amount) + mark + self._length(effect, how, amount))
            for how, amount in amounts_of(effect, entry)
        ]
        changes = [CHANGES[how].format(term=term, amount=amount) for how, amount in amounts if how in CHANGES]
        limits = listed(f"{_plain(how)} {amount}" for how, amount in amounts if how not in CHANGES)
        if not changes:
            return f"makes {term} {limits}" if limits else f"no change to {term}"
        return f"{listed(changes)} ({limits})" if limits else listed(changes)

    def _length(self, effect: Effect, operation: str, amount: Fraction | str) -> str:
        """An effect's amount is typed as the book has it, so a distance in centimetres follows it."""
        is_distance = effect.on in self._vocabulary.distances and operation != "times" and amount != "its value"
        if not (is_distance and measures.is_metric()):
            return ""
        return f" ({amount.lstrip('+-') if isinstance(amount, str) else number(abs(amount))}″)"

    def _trait(self, trait: str, is_weapon: bool) -> str:
        if status := self._rules.get(f"{STATUS.name}:{trait}"):
            return f"is marked {status.name}"
        if trait == FLEEING:
            return "is fleeing"
        if kind := self._rules.kinds.get(trait):
            if kind.use is Use.GEAR and not is_weapon:
                return f"has any {kind.title.lower()}"
            return f"is {'an' if trait[0] in 'aeiou' else 'a'} {trait}"
        tag = self._vocabulary.of(Sense.TAG).get(trait)
        words = f"is {tag.words}" if tag and tag.words != _plain(trait) else f"counts as “{_plain(trait)}”"
        is_of_gear = not is_weapon and trait in self.tags_of(Use.GEAR) - self.tags_of(Use.PROFILE)
        return f"has gear that {words}" if is_of_gear else words


def amounts_of(effect: Effect, entry: Entry) -> list[tuple[str, Fraction | str]]:
    """Each of its operations, with a number or dice."""
    given = ((operation, getattr(effect, operation)) for operation in Effect.OPERATIONS)
    amounts: list[tuple[str, Fraction | str]] = [(how, Fraction(str(size))) for how, size in given if size is not None]
    if effect.figure == "value" and isinstance(entry.figures.get("value"), str):
        amounts.append(("add", "its value"))
    elif effect.figure:
        amounts.append(("add", entry.number(effect.figure)))
    if effect.dice:
        amounts.append(("add", effect.dice))
    return amounts


def amount_text(operation: str, amount: Fraction | str) -> str:
    if isinstance(amount, str):
        return amount if amount.startswith(("+", "-")) else f"+{amount}"
    return signed(amount) if operation == "add" else number(amount)


def _plain(term_id: str) -> str:
    return term_id.replace("-", " ").replace("_", " ")
