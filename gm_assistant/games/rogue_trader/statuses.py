"""The states of units and of single models that change what they can do."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import FLED, HIDDEN, OFF_TABLE, ROUTING, UnitState
from gm_assistant.forces.roster import Model

PURSUING, STANDING_STILL, OUT_OF_CONTROL = "Pursuing", "Standing still", "Out of control"
LANDED = "Landed off table"
CONFUSED, FRENZIED, AFRAID, HATING = "Confused", "Frenzied", "Afraid", "Hating"
FEARFUL, HOT_HEADED, HATEFUL = "Subject to fear", "Subject to frenzy", "Subject to hatred"
SHOCKED, BURNING, UNCONSCIOUS, MINDLESS, KNOCKED_DOWN = "Shocked", "Burning", "Unconscious", "Mindless", "Knocked down"

USUAL = (HIDDEN, ROUTING, OFF_TABLE)
OF_THE_MIND = (CONFUSED, FRENZIED, AFRAID, HATING, HOT_HEADED, FEARFUL, HATEFUL)
RARE = (PURSUING, STANDING_STILL, OUT_OF_CONTROL, FLED)
AT_THE_START = (HIDDEN, OFF_TABLE, HOT_HEADED, FEARFUL, HATEFUL)

HELPLESS = frozenset({ROUTING, BURNING, "Webbed", UNCONSCIOUS, "Blinded", "In stasis", MINDLESS})
CLUMSY = (CONFUSED, "Cursed", "Loss of coordination", "Power loss")
"""Each is -1 to hit."""


def is_helpless(unit: UnitState, model: Model) -> bool:
    """It cannot shoot or strike, and has WS 1."""
    marks = unit.statuses_of(model)
    return bool(marks & (HELPLESS - {BURNING} if FRENZIED in marks else HELPLESS))


def following_turn(unit: UnitState, state: BattleState | None, turns: int = 1) -> Moment | None:
    """The end of the unit's next turn, where there is a battle to count turns in."""
    return state.schedule.end_of_next_turn(unit.side, state.moment, turns) if state else None
