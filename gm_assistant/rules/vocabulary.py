"""The terms in which one game's effects are written. A pack that uses any other is at fault."""

from enum import Enum, auto
from typing import NamedTuple


class Sense(Enum):
    """The part that a term plays in an effect."""

    AMOUNT = auto()
    """A characteristic or a roll, which `on` names."""
    OCCASION = auto()
    """A time at which a status is inflicted, which `on` names."""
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


class Vocabulary:
    """A game declares each term once, and its procedures ask by the term that they get back."""

    def __init__(self) -> None:
        self.terms = [IN_COVER, IN_HARD_COVER, OUT_OF_SIGHT, FIRER_MOVED, TARGET_MOVED]

    def amount(self, term_id: str, words: str, figure_of: tuple[str, ...] = ()) -> Term:
        return self._add(Term(Sense.AMOUNT, term_id, words, figure_of))

    def occasion(self, term_id: str, words: str, figure_of: tuple[str, ...] = ()) -> Term:
        return self._add(Term(Sense.OCCASION, term_id, words, figure_of))

    def action(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.ACTION, term_id, words))

    def hazard(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.HAZARD, term_id, words))

    def fact(self, term_id: str, words: str) -> Term:
        return self._add(Term(Sense.FACT, term_id, words))

    def tags(self, words: dict[str, str]) -> None:
        self.terms += (Term(Sense.TAG, *each) for each in words.items())

    def of(self, sense: Sense) -> dict[str, Term]:
        return {term.id: term for term in self.terms if term.sense is sense}

    def _add(self, term: Term) -> Term:
        self.terms.append(term)
        return term
