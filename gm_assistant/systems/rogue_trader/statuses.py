"""The states of units and of single models that change what they can do."""

from gm_assistant.forces.roster import Model
from gm_assistant.play.events import StatusSet
from gm_assistant.play.state import UnitState

HIDDEN, ROUTING, PURSUING, OFF_TABLE = "Hidden", "Routing", "Pursuing", "Off table"
CONFUSED, FRENZIED, AFRAID, HATING = "Confused", "Frenzied", "Afraid", "Hating"
OUT_OF_CONTROL, SHOCKED, BURNING = "Out of control", "Shocked", "Burning"
STATUSES = (HIDDEN, ROUTING, PURSUING, CONFUSED, FRENZIED, AFRAID, HATING, OUT_OF_CONTROL, OFF_TABLE)

HELPLESS = frozenset({ROUTING, BURNING, "Webbed", "Unconscious", "Blinded", "In stasis", "Mindless"})
CLUMSY = (CONFUSED, "Cursed", "Loss of coordination", "Power loss")
"""Each is -1 to hit."""


def is_helpless(unit: UnitState, model: Model) -> bool:
    """It cannot shoot or strike, and has WS 1."""
    marks = unit.marks_on(model)
    return bool(marks & (HELPLESS - {BURNING} if FRENZIED in marks else HELPLESS))


def revealed(unit: UnitState) -> tuple[StatusSet, ...]:
    return (StatusSet(unit.id, HIDDEN, on=False),) if HIDDEN in unit.statuses else ()
