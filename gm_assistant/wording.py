"""Numbers and lists as the books write them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

GLYPHS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾", Fraction(1, 3): "⅓"}
MINUS = "\N{MINUS SIGN}"


def number(value: Fraction | int) -> str:
    if value.denominator == 1:
        return str(value).replace("-", MINUS)
    whole, part = divmod(abs(Fraction(value)), 1)
    sign = MINUS if value < 0 else ""
    if part in GLYPHS:
        return f"{sign}{whole or ''}{GLYPHS[part]}"
    return sign + f"{float(abs(value)):.3f}".rstrip("0").rstrip(".")


def tenths(value: float) -> str:
    """For what is measured rather than counted."""
    return f"{round(value, 1):g}"


def signed(value: Fraction | int) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def percent(chance: Fraction | int) -> str:
    """Never rounds a chance to a certainty, or to none."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def multiple(count: int, name: str) -> str:
    """Such as "3 × Marine", or for one just "Marine"."""
    return f"{count} × {name}" if count > 1 else name


def out_of(left: int, start: int, things: str = "") -> str:
    """Such as "4 of 5", or for what has grown "6, up from 5"."""
    return f"{left} of {start}{things}" if left <= start else f"{left}{things}, up from {start}"


def plural(noun: str) -> str:
    """A name that ends in an abbreviation or a number, or is plural already, stays as it is."""
    if not noun[-2:].isalpha() or not noun[-1:].islower() or noun.endswith("s"):
        return noun
    if noun.endswith("man") and not noun.lower().endswith(("human", "shaman")):
        return noun.removesuffix("man") + "men"
    if noun.endswith("y") and noun[-2] not in "aeou":
        return noun.removesuffix("y") + "ies"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "s")


def listed(words: Iterable[str], last: str = "and") -> str:
    *leading, final = list(words) or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def some(things: Iterable[object], most: int = 12) -> str:
    """A list without repeats that stays short, such as "a, b and 7 more"."""
    every = list(dict.fromkeys(map(str, things)))
    return listed([*every[:most], f"{len(every) - most} more"] if len(every) > most else every)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def in_sentence(label: str) -> str:
    """Without its capital, unless it begins with an abbreviation."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def first_true(sayings: Mapping[str, object]) -> str:
    return next((saying for saying, holds in sayings.items() if holds), "")


def as_markdown(text: str) -> str:
    """On one line, with nothing in it that Markdown would act on."""
    escaped = re.sub(r"[\\`*_\[\]<>|#~&]|^[-+=]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)
