"""Lists many units a page at a time. Each row is several widgets, and thousands of them would freeze the window."""

from collections.abc import Sequence

from gm_assistant.battle.units import UnitState

UNITS_TO_A_PAGE = 40


def pages_of(units: Sequence[UnitState]) -> list[Sequence[UnitState]]:
    """There is always one, even if it is empty."""
    return [units[start : start + UNITS_TO_A_PAGE] for start in range(0, len(units), UNITS_TO_A_PAGE)] or [()]


def page_options(pages: Sequence[Sequence[UnitState]]) -> list[tuple[str, int]]:
    return [(f"{page[0].name} to {page[-1].name}", number) for number, page in enumerate(pages) if page]
