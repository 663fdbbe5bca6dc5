"""Numbers, and the names of figures, as people type them."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.entry import Figure, stored
from gm_assistant.rules.kinds import FigureSpec, Kind

NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?:(?:(?P<whole>\d{1,9}) )?(?P<part>\d{1,3}/[1-9]\d?)"
    r"|(?P<decimal>(?:\d{1,9}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:e[-+]?0?\d)?))",
    re.IGNORECASE | re.ASCII,
)
COULD_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3}|\.\d00)")
UNITS = re.compile(r"(?<=\d) ?(pts?\.?|points?|in\.?|inch(es)?)$", re.IGNORECASE)
SAME_FIGURES = (
    ("m", "move", "movement"),
    ("ws", "weapon skill"),
    ("bs", "ballistic skill"),
    ("s", "str", "strength"),
    ("t", "toughness"),
    ("w", "wounds", "hp", "hit points", "hull points"),
    ("i", "init", "initiative"),
    ("a", "attacks"),
    ("ld", "leadership"),
    ("int", "intelligence"),
    ("cl", "cool"),
    ("wp", "will power"),
    ("d", "dam", "dmg", "damage"),
    ("save", "sv", "sav", "armour save"),
    ("short", "short range"),
    ("long", "long range"),
    ("points", "pts", "cost", "price", "points cost", "points value"),
)


@lru_cache(maxsize=1024)
def number_in(text: str) -> Fraction | None:
    """Reads "9.0", "1,5", "1½", "1 1/2" and "12 pts". "1,000" could mean two things, and is refused."""
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text[:60])
    plain = unicodedata.normalize("NFKC", spaced).translate(str.maketrans("⁄−–", "/--"))
    plain = UNITS.sub("", plain.strip().removeprefix("'"))
    if COULD_BE_THOUSANDS.fullmatch(plain):
        raise UserError(f"“{text}” could be thousands or a decimal. Write it with no separator, or fewer decimals.")
    if not (found := NUMBER.fullmatch(plain)):
        return None
    size = Fraction(found["part"] or found["decimal"].replace(",", ".")) + int(found["whole"] or 0)
    return -size if found["sign"] == "-" else size


def figure_in(text: str, spec: FigureSpec) -> Figure | None:
    if text.casefold() in ("n/a", "—"):
        return None
    value = number_in(text)
    return spec.read(text[:200] if value is None else str(stored(round(value, 4))))


def figure_headings(kind: Kind) -> dict[str, list[str]]:
    """The words for each of a kind's figures. Another name is allowed only where no figure has it as its own."""
    own = {spec.key: [spec.key, spec.label] for spec in kind.figures + kind.rare}
    taken = {names.key(word) for words in own.values() for word in words}
    for key, words in own.items():
        others = (word for same in SAME_FIGURES if key.casefold() in same for word in same)
        words += [word for word in others if names.key(word) not in taken]
    return own
