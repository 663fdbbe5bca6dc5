"""A roll as it lies on the table: its steps, their faces, and which succeeded. This is a stored format."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from gm_assistant.wording import MINUS, counted


class Toss(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The dice that are read together, such as one D6 or the pair of a 2D6."""

    sides: tuple[int, ...]
    """Of each die."""
    faces: tuple[int, ...] = ()
    """Empty where the GM gave only a total, or a number of successes."""
    total: int | None = None
    success: bool | None = None
    """None where there is no score to reach."""
    note: str = ""
    """The sort of success, where there are several."""


class Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A handful of tosses for one purpose, against one score."""

    dice: str
    tosses: tuple[Toss, ...]
    subject: str = ""
    """Such as "Bolt gun"."""
    name: str = ""
    """Such as "to hit"."""
    score: str = ""
    noun: str = ""
    """What one success is called, such as "hit"."""
    opposing: int = 0
    """How many dice at the end of each toss are the opponent's."""
    seen_as: tuple[str, str] = ("", "")
    """The subject and the name for the players, since the real ones may tell them too much."""

    @property
    def successes(self) -> int:
        return sum(toss.success is True for toss in self.tosses)

    @property
    def needs(self) -> str:
        """Such as "4+ on D6"."""
        dice = self.dice.replace("-", MINUS)
        if self.opposing:
            return f"{dice}, attacker {self.score}"
        return f"{self.score} on {dice}" if self.score else dice


def faces_of(steps: Iterable[Step]) -> tuple[int, ...]:
    return tuple(face for step in steps for toss in step.tosses for face in toss.faces)


def successes_in_words(steps: Iterable[Step]) -> list[str]:
    """Such as "4 hits" and "2 wounds"."""
    counts = Counter[str]()
    for step in steps:
        if step.noun:
            counts[step.noun] += step.successes
    return [counted(count, noun) for noun, count in counts.items()]


def written(steps: Iterable[Step]) -> str:
    """Such as "Bolt gun: to hit 1 4 6; to wound 2 5"."""
    subjects: dict[str, list[str]] = {}
    for step in steps:
        subjects.setdefault(step.subject, []).append(f"{step.name} {_written(step)}".strip())
    return " · ".join(f"{subject}: {'; '.join(parts)}".removeprefix(": ") for subject, parts in subjects.items())


def _written(step: Step) -> str:
    if any(toss.total is None for toss in step.tosses):
        return f"{step.successes} of {len(step.tosses)}"
    return " ".join(_read_out(toss, step.opposing) for toss in step.tosses)


def _read_out(toss: Toss, opposing: int) -> str:
    own = len(toss.faces) - opposing
    players = ("+".join(map(str, faces)) for faces in (toss.faces[:own], toss.faces[own:]) if faces)
    return "v".join(players) or str(toss.total)
