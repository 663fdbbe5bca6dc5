"""Odds that a game offers on the command line, from figures alone."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from gm_assistant.dice.distribution import Distribution


class Option(Struct, frozen=True):
    name: str
    kind: type[int] | type[Fraction] | type[str] | type[bool]
    help: str
    required: bool = False
    default: int | None = None
    low: int = 0
    high: int = 10
    choices: tuple[str, ...] = ()
    argument: str = ""
    """What the answer calls it, where that is not its name."""


class Question(Struct, frozen=True):
    name: str
    help: str
    options: tuple[Option, ...]
    answer: Callable[..., Distribution]
    """Takes the rulebook, then the options by name. Gives the models removed."""
