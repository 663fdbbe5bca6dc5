"""Whether distances show in inches or centimetres. Whatever shows or prints words passes them through `shown`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gm_assistant.distances import CM_TO_THE_INCH, INCHES, METRIC, in_centimetres, in_metric_words


class Length(NamedTuple):
    """A unit of length."""

    name: str
    sign: str
    to_the_inch: float

    def figure(self, inches: float) -> str:
        return f"{round(inches * self.to_the_inch, 2 if self is INCH else 1):g}"


class Verbatim(str):
    """Words that `shown` leaves alone."""


INCH, CENTIMETRE = Length("inches", "″", 1), Length("centimetres", "cm", CM_TO_THE_INCH)
_is_metric = False


def use(choice: str) -> None:
    global _is_metric
    _is_metric = choice == METRIC


@contextmanager
def using(choice: str) -> Iterator[None]:
    earlier = METRIC if _is_metric else ""
    use(choice)
    try:
        yield
    finally:
        use(earlier)


def unit() -> Length:
    return CENTIMETRE if _is_metric else INCH


def is_metric() -> bool:
    return _is_metric


def bare_sign() -> str:
    """For a distance that the books write as a plain number, which `shown` would otherwise pass over."""
    return "″" if _is_metric else ""


def shown(text: str) -> str:
    return in_metric_words(in_centimetres(text)) if _is_metric and not isinstance(text, Verbatim) else text


def glossed(prose: str) -> str:
    """The GM's own words stay as they are. A figure with ″, as the samples and rolled briefs have, gains a bracket."""
    return INCHES.sub(lambda found: f"{found[0]} ({in_centimetres(found[0])})", prose) if _is_metric else prose


def as_typed(words: str) -> str:
    """The GM's own words, for a label or a PDF."""
    return Verbatim(glossed(words)) if _is_metric else words
