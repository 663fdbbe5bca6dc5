"""Every number explains itself: a total is a list of values with reasons."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct

from gm_assistant.rules.entry import Effect, Entry, Origin, exact
from gm_assistant.wording import number


class Reason(Struct, frozen=True):
    why: str
    value: Fraction | int
    origin: Origin = Origin.BOOK
    is_unknown: bool = False
    """Whether there is no telling its value, which then counts as 0."""


def modifier(entry: Entry, key: str, why: str = "", times: int = 1) -> Reason:
    # Nearly all are whole numbers, and fractions are many times slower to add up.
    figure = entry.figures.get(key, 0)
    value = figure if isinstance(figure, int) else entry.number(key)
    return Reason(why or key.replace("_", " "), value * times, entry.origin_of(key))


class Breakdown(Struct, frozen=True):
    reasons: tuple[Reason, ...] = ()

    @property
    def total(self) -> Fraction:
        return Fraction(sum(reason.value for reason in self.reasons))

    @property
    def marks(self) -> str:
        origins = {reason.origin for reason in self.reasons}
        return "".join(origin.mark for origin in Origin if origin in origins)

    @property
    def known_total(self) -> Fraction | None:
        return None if any(reason.is_unknown for reason in self.reasons) else self.total

    def __str__(self) -> str:
        known = number(self.total) + self.marks
        return known if self.known_total is not None else f"{known} + ?" if self.total else "?"

    def share(self, origin: Origin) -> Fraction:
        return Fraction(sum(reason.value for reason in self.reasons if reason.origin is origin))

    def plus(self, why: str, value: Fraction | int, origin: Origin = Origin.BOOK) -> "Breakdown":
        return Breakdown((*self.reasons, Reason(why, value, origin))) if value else self

    def brought_to(self, why: str, total: Fraction | int, origin: Origin = Origin.BOOK) -> "Breakdown":
        return self.plus(why, total - self.total, origin)

    def within(self, why: str, lowest: Fraction | int | None, highest: Fraction | int | None = None) -> "Breakdown":
        if lowest is not None and self.total < lowest:
            return self.brought_to(why, lowest)
        return self.brought_to(why, highest) if highest is not None and self.total > highest else self

    def changed_by(self, effects: Iterable[tuple[str, Effect]]) -> "Breakdown":
        """Applies effects, each paired with the name of its source."""
        result = self
        for operation, amount, source, origin in _in_order(list(effects)):
            total = result.total
            outcomes = {
                "set": amount,
                "times": total * amount,
                "add": total + amount,
                "at_least": max(total, amount),
                "at_most": min(total, amount),
            }
            result = result.brought_to(source, outcomes[operation], origin)
        return result


def _in_order(effects: list[tuple[str, Effect]]) -> Iterator[tuple[str, Fraction, str, Origin]]:
    for operation in Effect.OPERATIONS:
        for source, effect in effects:
            if (amount := exact(getattr(effect, operation))) is not None:
                yield operation, amount, source, effect.origin
