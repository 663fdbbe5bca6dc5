"""The terms in which one game's effects are written. A pack that uses any other is at fault."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from gm_assistant.rules.entry import Effect, reference
from gm_assistant.rules.kinds import Kind, Use


class Sense(IntEnum):
    """The part that a term plays in an effect."""

    AMOUNT = auto()
    """A characteristic or a roll, which `on` names."""
    OCCASION = auto()
    """A time at which a status is inflicted, which `on` names."""
    REMINDER = auto()
    """An occasion on which the game shows the GM reminders, which `on` names."""
    ACTION = auto()
    """What `allows` and `forbids` name."""
    HAZARD = auto()
    """What `immune` names."""
    FACT = auto()
    """What a procedure knows, for `when` and `unless`."""
    TAG = auto()
    """A tag of entries, besides those that their kinds show."""


class Term(NamedTuple):
    """One word of a game's vocabulary."""

    sense: Sense
    id: str
    words: str
    """How the GM sees it, in a choice and in the sentence that describes an effect."""
    figure_of: tuple[str, ...] = ()
    """Kinds of entry whose figure of the same key is short for an effect: one that adds it, or inflicts it."""


IN_COVER = Term(Sense.FACT, "in-cover", "the target is in cover")
IN_HARD_COVER = Term(Sense.FACT, "in-hard-cover", "the target is in hard cover")
OUT_OF_SIGHT = Term(Sense.FACT, "out-of-sight", "the target is out of sight")
FIRER_MOVED = Term(Sense.FACT, "firer-moved", "the firer has moved")
TARGET_MOVED = Term(Sense.FACT, "target-moved", "the target has moved")
# These three stand for all the conditions that begin with their ids.
RANGE = Term(Sense.FACT, "within", "the range")
ENEMY = Term(Sense.FACT, "enemy", "the enemy")
WEAPON = Term(Sense.FACT, "weapon", "the weapon")
SITUATION = RANGE, IN_COVER, IN_HARD_COVER, OUT_OF_SIGHT, FIRER_MOVED, TARGET_MOVED

# The terms of a plain attack.
TO_HIT = Term(Sense.AMOUNT, "to-hit", "its roll to hit")
TO_BE_HIT = Term(Sense.AMOUNT, "to-be-hit", "an enemy's roll to hit it")
DAMAGE = Term(Sense.AMOUNT, "damage", "the damage that it does")
ATTACKING = Term(Sense.ACTION, "attacking", "attacking")


def subject_of(effect: Effect) -> tuple[Sense, str]:
    """The sense and id of the term that an effect is about."""
    if effect.allows or effect.forbids:
        return Sense.ACTION, effect.allows or effect.forbids
    if effect.immune:
        return Sense.HAZARD, effect.immune
    if effect.reminds:
        return Sense.REMINDER, effect.on
    return Sense.OCCASION if effect.inflicts else Sense.AMOUNT, effect.on


class Vocabulary:
    """A game declares each term once, and its procedures ask by the term that they get back."""

    def __init__(self) -> None:
        self.terms = [IN_COVER, IN_HARD_COVER, OUT_OF_SIGHT, FIRER_MOVED, TARGET_MOVED]
        self.in_play: set[str] = set()
        self.distances: set[str] = set()
        """The ids of the amounts that are in inches, where their words do not say so."""
        self._told: dict[Term, set[str]] = {}

    @classmethod
    def plain(cls, kinds: Sequence[Kind]) -> "Vocabulary":
        """The terms of a plain attack, and each figure of the stat line as an amount."""
        vocabulary = cls()
        vocabulary.terms += TO_HIT, TO_BE_HIT, DAMAGE, ATTACKING
        vocabulary.tells(ENEMY, WEAPON, *SITUATION, about=(TO_HIT, TO_BE_HIT, DAMAGE, ATTACKING))
        specs = {spec.key: spec for kind in kinds if kind.use is Use.PROFILE for spec in kind.figures if spec.in_play}
        for key, spec in specs.items():
            vocabulary.amount(key, f"its {spec.label}")
        fielded = (kind for kind in kinds if kind.use is not Use.REFERENCE)
        vocabulary.acts_on(*(spec.key for kind in fielded for spec in kind.figures if spec.in_play))
        return vocabulary

    def amount(self, term_id: str, words: str, figure_of: tuple[str, ...] = ()) -> Term:
        return self._add(Term(Sense.AMOUNT, term_id, words, figure_of))

    def occasion(self, term_id: str, words: str, figure_of: tuple[str, ...] = ()) -> Term:
        return self._add(Term(Sense.OCCASION, term_id, words, figure_of))

    def reminder(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.REMINDER, term_id, words))

    def action(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.ACTION, term_id, words))

    def hazard(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.HAZARD, term_id, words))

    def fact(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.FACT, term_id, words))

    def tags(self, words: dict[str, str]) -> None:
        self.terms += (Term(Sense.TAG, *each) for each in words.items())

    def acts_on(self, *names: str) -> None:
        """The figures and tags that change what happens in a battle, and links to the rules that a procedure reads.

        An entry with one of them counts as applied. Leave out what only prices, army checks or generators read.
        A string may hold several, with spaces between.
        """
        self.in_play.update(reference(name) if ":" in name else name for name in " ".join(names).split())

    def tells(self, *facts: Term, about: Sequence[Term]) -> None:
        """What the procedures pass to the evaluator when they ask about those terms. The editor offers no more."""
        for term in about:
            self._told.setdefault(term, set()).update(fact.id for fact in facts)

    def told_about(self, term: Term | None) -> set[str]:
        return self._told.get(term, set()) if term else set()

    def term_of(self, effect: Effect) -> Term | None:
        sense, term_id = subject_of(effect)
        return self.of(sense).get(term_id)

    def of(self, sense: Sense) -> dict[str, Term]:
        return {term.id: term for term in self.terms if term.sense is sense}

    def _add(self, term: Term) -> Term:
        self.terms.append(term)
        return term
