"""The grid of scores of an attack whose weapons simply reach so far."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.combat.form import FURTHEST, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.plugin.calculation import Grid, Span
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.vocabulary import FIRER_MOVED, OUT_OF_SIGHT, TARGET_MOVED
from gm_assistant.wording import number


def reaches(weapon: Entry, inches: Fraction | None) -> bool:
    """One with no range reaches any distance."""
    limit = weapon.number("range") if inches else 0
    return not (inches and limit) or inches <= limit


def offer_situation(situation: Situation, everyone: Iterable[Effects], form: Form) -> None:
    """Shows the range, and whatever else some effect depends on."""
    conditions = {condition for each in everyone for condition in each.conditions()}
    form.offer_range(situation)
    if FIRER_MOVED.id in conditions:
        form.offer_firer_moved(situation, "Attacker moved")
    if TARGET_MOVED.id in conditions:
        form.offer_target_moved(situation)
    if OUT_OF_SIGHT.id in conditions:
        form.offer_sight(situation, "Out of sight")


def spans_of(weapons: Iterable[Entry], effects: Iterable[Effects], inches: Fraction | None) -> tuple[Span, ...]:
    """They end where a weapon runs out of range or an effect changes. There is always one that holds `inches`."""
    marks = {weapon.number("range"): weapon.origin_of("range").mark for weapon in weapons}
    is_unlimited = Fraction(0) in marks
    limits = {*marks, *(limit for each in effects for limit in each.distances())} - {0}
    in_reach = sorted(limit for limit in limits if is_unlimited or limit <= max(marks))
    if not in_reach:
        return (Span(None, "in sight"),)
    spans = [Span(limit, f"to {number(limit)}″{marks.get(limit, '')}") for limit in in_reach]
    if is_unlimited or (inches or 0) > in_reach[-1]:
        spans.append(Span(Fraction(FURTHEST), "further"))
    return tuple(spans)


def grid_of(
    spans: Sequence[Span],
    covers: tuple[str, ...],
    situation: Situation,
    chosen: TargetNumber,
    score: Callable[[Situation], TargetNumber],
) -> Grid:
    """`chosen` is the score in the situation itself, which the GM may have overruled."""
    span = sum((situation.inches or 0) > (each.inches or 0) for each in spans[:-1])
    cover = Cover(min(situation.cover or Cover.NONE, len(covers) - 1))

    def cell(row: int, column: int) -> TargetNumber:
        if (row, column) == (span, cover):
            return chosen
        return score(replace(situation, inches=spans[row].inches, cover=Cover(column)))

    cells = tuple(tuple(cell(row, column) for column in range(len(covers))) for row in range(len(spans)))
    return Grid(tuple(spans), covers, cells, span, cover, is_compact=True)
