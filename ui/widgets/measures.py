"""Whether distances show in inches or centimetres. Every widget that shows words passes them through `shown`."""

from typing import NamedTuple

from gm_assistant.distances import CM_TO_THE_INCH, in_centimetres


class Length(NamedTuple):
    """A unit of length."""

    name: str
    sign: str
    to_the_inch: float

    def figure(self, inches: float) -> str:
        return f"{round(inches * self.to_the_inch, 2 if self is INCH else 1):g}"


INCH, CENTIMETRE = Length("inches", "″", 1), Length("centimetres", "cm", CM_TO_THE_INCH)
_is_metric = False


def use(is_metric: bool) -> None:
    global _is_metric
    _is_metric = is_metric


def unit() -> Length:
    return CENTIMETRE if _is_metric else INCH


def shown(text: str) -> str:
    return in_centimetres(text) if _is_metric else text
