"""Every number explains itself: a total is a list of values with reasons."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct

from gm_assistant.rules.entry import Effect, Entry, Origin
from gm_assistant.wording import number


class Reason(Struct, frozen=True):
    """One part of a total."""

    why: str
    value: Fraction | int
    origin: Origin = Origin.BOOK
    is_unknown: bool = False
    """Whether there is no telling its value, which then counts as 0."""
    id: str = ""
    """The key of the figure, or the reference of the entry, that it comes from. Code reads this, and never `why`."""


def modifier(entry: Entry, key: str, why: str = "", times: int = 1) -> Reason:
    # Nearly all are whole numbers, and fractions are many times slower to add up.
    figure = entry.figures.get(key, 0)
    value = figure if isinstance(figure, int) else entry.number(key)
    return Reason(why or key.replace("_", " "), value * times, entry.origin_of(key), id=key)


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

    def plus(self, why: str, value: Fraction | int, origin: Origin = Origin.BOOK, reason_id: str = "") -> "Breakdown":
        return Breakdown((*self.reasons, Reason(why, value, origin, id=reason_id))) if value else self

    def brought_to(
        self, why: str, total: Fraction | int, origin: Origin = Origin.BOOK, reason_id: str = ""
    ) -> "Breakdown":
        return self.plus(why, total - self.total, origin, reason_id)

    def within(self, why: str, lowest: Fraction | int | None, highest: Fraction | int | None = None) -> "Breakdown":
        if lowest is not None and self.total < lowest:
            return self.brought_to(why, lowest)
        return self.brought_to(why, highest) if highest is not None and self.total > highest else self

    def changed_by(self, effects: Iterable[tuple[Entry, Effect]]) -> "Breakdown":
        """Applies effects, each paired with the entry that has it."""
        if not (effects := list(effects)):
            return self
        result = self
        for operation, (why, amount, origin, reason_id) in _in_order(effects):
            match operation:
                case "add":
                    change = amount
                case "set":
                    change = amount - result.total
                case "times":
                    change = result.total * (amount - 1)
                case "at_least":
                    change = max(amount - result.total, Fraction(0))
                case _:
                    change = min(amount - result.total, Fraction(0))
            result = result.plus(why, change, origin, reason_id)
        return result


def _in_order(effects: list[tuple[Entry, Effect]]) -> Iterator[tuple[str, tuple[str, Fraction | int, Origin, str]]]:
    for operation in Effect.OPERATIONS:
        for entry, effect in effects:
            if (amount := getattr(effect, operation)) is not None:
                size = int(amount) if amount == int(amount) else Fraction(str(amount))
                yield operation, (effect.label or entry.name, size, effect.origin, entry.ref)
            elif effect.figure and operation == "add":
                own = modifier(entry, effect.figure, effect.label)
                yield operation, (own.why, own.value, own.origin, entry.ref)
