"""The steps of preparing a game, and the places beside that path. Each has a layout of its own."""

from enum import StrEnum


class Step(StrEnum):
    """What the GM is doing in Prep."""

    FORCES = "forces"
    SCENARIO = "scenario"
    MAP = "map"
    CHECK = "check"
    PRINT = "print"
    GENERATORS = "generators"
    CAMPAIGN = "campaign"
    CALCULATOR = "calculator"
    LIBRARY = "library"

    @property
    def caption(self) -> str:
        return self.value.capitalize()


PATH = (Step.FORCES, Step.SCENARIO, Step.MAP, Step.CHECK, Step.PRINT)
"""In order. Play comes after the last."""
ASIDES = tuple(step for step in Step if step not in PATH)
NEED_A_SCENARIO = (Step.MAP, Step.CHECK)

HOMES = {
    "sides": Step.FORCES,
    "roster": Step.FORCES,
    "scenario": Step.SCENARIO,
    "brief": Step.SCENARIO,
    "set-up": Step.SCENARIO,
    "map": Step.MAP,
    "check": Step.CHECK,
    "forecast": Step.CHECK,
    "balance": Step.CHECK,
    "print": Step.PRINT,
    "generators": Step.GENERATORS,
    "campaign": Step.CAMPAIGN,
    "profiles": Step.CALCULATOR,
    "combat": Step.CALCULATOR,
    "compare": Step.CALCULATOR,
    "library": Step.LIBRARY,
    "import": Step.LIBRARY,
}
"""Asking for one of these panels in Prep turns to its step. Any other opens beside the work in hand."""
