"""How a game describes its kinds of entry, so that panels and pages can build themselves."""

import re
import unicodedata
from enum import StrEnum, auto
from fractions import Fraction

from msgspec import Struct

from gm_assistant import measures
from gm_assistant.dice.notation import odds_of
from gm_assistant.distances import DICE, SERIES, centimetres, inches_of
from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, exact, stored
from gm_assistant.wording import capitalised, listed, number, signed

LARGEST_FIGURE = 10_000
TYPED_NUMBER = re.compile(r"(?P<sign>[-+]?)(?P<whole>[0-9]*[.,]?[0-9]+)? ?(?P<part>[¼½¾])?[+″\"]?")
MEASURABLE = re.compile(rf'({DICE}|{SERIES})["″]?')
PLAIN_WORDS = re.compile(r"[\w |-]+")


class FigureFormat(StrEnum):
    NUMBER = auto()
    INCHES = auto()
    BARE_INCHES = auto()
    """A distance that its book writes as a plain number, such as Move. In centimetres it has its unit."""
    MODIFIER = auto()
    SCORE = auto()


class FigureSpec(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    label: str
    format: FigureFormat = FigureFormat.NUMBER
    dice: bool = False
    words: str = ""
    """A pattern for the words that may stand in place of a number."""
    in_play: bool = True
    """False for what matters only while a roster is built."""

    @property
    def choices(self) -> list[str]:
        """Its words, where their pattern is only a list."""
        return self.words.split("|") if PLAIN_WORDS.fullmatch(self.words) else []

    @property
    def is_choice(self) -> bool:
        """Whether it must be one of its words. A distance or a score can still be a number."""
        return self.format is FigureFormat.NUMBER and not self.dice and bool(self.choices)

    @property
    def is_distance(self) -> bool:
        return self.format in (FigureFormat.INCHES, FigureFormat.BARE_INCHES)

    def show(self, value: Figure | Fraction | None) -> str:
        if value is None or (value == 0 and self.format is FigureFormat.MODIFIER):
            return "–"
        if self.is_distance and measures.is_metric() and (found := MEASURABLE.fullmatch(str(value))):
            return f"{found[1] if isinstance(value, str) else number(Fraction(str(value)))}″"
        if isinstance(value, str):
            return value
        amount = Fraction(str(value))
        if self.format is FigureFormat.MODIFIER:
            return signed(amount)
        return number(amount) + {FigureFormat.INCHES: "″", FigureFormat.SCORE: "+"}.get(self.format, "")

    def of(self, entry: Entry) -> str:
        """An entry's figure with the mark of its origin."""
        value = entry.figures.get(self.key)
        return self.show(value) + ("" if value is None else entry.origin_of(self.key).mark)

    def objection(self, value: Figure) -> str:
        if self.is_choice and value not in self.choices:
            return f"“{value}” is not one of {listed(self.choices, 'or')}"
        if not isinstance(value, str):
            lowest = -LARGEST_FIGURE if self.format is FigureFormat.MODIFIER else 0
            return "" if lowest <= value <= LARGEST_FIGURE else f"{value} is not between {lowest} and {LARGEST_FIGURE}"
        if self.words and re.fullmatch(self.words, value):
            return ""
        if not self.dice:
            return f"“{value}” is not {listed(['a number', *(f'“{each}”' for each in self.choices)], 'or')}"
        try:
            odds_of(value)
        except UserError as error:
            return str(error)
        return ""

    def read(self, text: str) -> Figure | None:
        """What the GM typed, as a figure. A blank or a dash means that it does not apply."""
        value = read_figure(text)
        if isinstance(value, str):
            value = self._choice_meant(value) or value
        if value is not None and (objection := self.objection(value)):
            raise UserError(f"{self.label}: {objection.rstrip('.')}.")
        return value

    def change(self, amount: Fraction | int) -> str:
        """By how much something has raised or lowered it."""
        return signed(amount) + (measures.bare_sign() if self.is_distance else "")

    def to_type_over(self, value: Figure | None) -> str:
        """As a field shows it."""
        if self.is_distance and measures.is_metric() and isinstance(value, int | float):
            return measures.shown(self.show(value))
        return "" if value is None else str(value)

    def in_inches(self, text: str, was: Figure | None = None) -> str:
        """What the GM typed in a field, for `read`. A number is in their own unit, unless it says which."""
        bare = text.strip().lower().removesuffix("cm").rstrip()
        says_cm = bare != text.strip().lower()
        is_metric = says_cm or (measures.is_metric() and not bare.endswith(("″", '"')))
        if not (self.is_distance and is_metric and isinstance(length := read_figure(bare), int | float)):
            return text
        if isinstance(was, int | float) and centimetres(was) == length:
            return str(was)
        return f"{inches_of(length):g}"

    def _choice_meant(self, text: str) -> str | None:
        typed = names.key(text)
        exactly = [each for each in self.choices if names.key(each) == typed]
        but_for_plural = [each for each in self.choices if typed in names.spellings(each)]
        begun = [each for each in self.choices if names.key(each).startswith(typed)]
        found = exactly or but_for_plural or begun
        return found[0] if typed and len(found) == 1 else None


def read_figure(text: str) -> Figure | None:
    plain = text.strip().replace("−", "-").replace("–", "-")
    if plain in ("", "-"):
        return None
    typed = TYPED_NUMBER.fullmatch(plain)
    if not typed or not (typed["whole"] or typed["part"]):
        return plain.upper() if re.search("[dD][0-9%]", plain) else plain
    size = Fraction((typed["whole"] or "0").replace(",", ".")) + Fraction(unicodedata.numeric(typed["part"] or "0"))
    return stored(-size if typed["sign"] == "-" else size)


def average(figure: Figure | None) -> Fraction:
    """Dice count as their mean, and a missing figure as 0."""
    return odds_of(figure).mean() if isinstance(figure, str) else exact(figure) or Fraction(0)


class Use(StrEnum):
    """What a roster can do with entries of a kind."""

    REFERENCE = auto()
    PROFILE = auto()
    GEAR = auto()


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    use: Use = Use.REFERENCE
    figures: tuple[FigureSpec, ...] = ()
    tags: tuple[str, ...] = ()
    column: str = ""
    """The record sheet column that lists gear of this kind."""
    rare: tuple[FigureSpec, ...] = ()
    """Figures that only a few entries have, and that stay off the stat line."""
    innate: bool = False
    """Whether a profile has its standard gear of this kind even where an imported list gives it other gear."""

    def tags_of(self, entry: Entry) -> list[str]:
        return [tag.replace("-", " ") for tag in self.tags if tag in entry.tags]

    def spec(self, key: str) -> FigureSpec:
        """Figures that the kind does not declare, such as a rule's modifiers, are plain numbers."""
        for spec in self.figures + self.rare:
            if spec.key == key:
                return spec
        label = key.replace("_", " ")
        return FigureSpec(key, capitalised(label), FigureFormat.MODIFIER)
