"""The states of units and of single models that change what they can do."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.rules.status import FLED, HIDDEN, OFF_TABLE, Status

ROUTING, PURSUING, STANDING_STILL = Status("routing"), Status("pursuing"), Status("standing-still")
OUT_OF_CONTROL, LANDED = Status("out-of-control"), Status("landed-off-table")
CONFUSED, FRENZIED, AFRAID, HATING = Status("confused"), Status("frenzied"), Status("afraid"), Status("hating")
FEARFUL, HOT_HEADED, HATEFUL = Status("subject-to-fear"), Status("subject-to-frenzy"), Status("subject-to-hatred")
SHOCKED, BURNING, UNCONSCIOUS = Status("shocked"), Status("burning"), Status("unconscious")
MINDLESS, KNOCKED_DOWN, SMOULDERING = Status("mindless"), Status("knocked-down"), Status("smell-of-burning")

MOVED, CHARGED, DISENGAGED = Status("moved"), Status("charged"), Status("disengaged")
FIRED, FOUGHT = Status("fired"), Status("fought")
DASHED, USED_A_POWER = Status("made-a-reserve-move"), Status("used-a-power")

PSI_POINTS, SPEED, HEIGHT = Status("psi-points"), Status("speed"), Status("height")
# The value of each of these is a weapon's link.
RECHARGING, AMMUNITION = Status("recharging"), Status("ammunition")

_JAM, _FAILURE, _POWER = (Status("mechanical-jam"),), (Status("systems-failure"),), (Status("power-loss"),)
_WALKER = (
    (Status("arm"),),
    (Status("loss-of-coordination"),),
    _POWER,
    _JAM,
    (Status("weapons-lost"), CONFUSED),
    _FAILURE,
    (),
    (SMOULDERING,),
)
SPECIAL_DAMAGE: dict[str, tuple[tuple[Status, ...], ...]] = {
    "vehicle": (
        (Status("auxiliary-power"),),
        (),
        _POWER,
        _JAM,
        (Status("weapons-loss"),),
        _FAILURE,
        (),
        (SMOULDERING,),
    ),
    "dreadnought": _WALKER,
    "robot": _WALKER,
}
"""What each row of a chart leaves on the machine. A row with nothing is a loss of control."""

USUAL = (HIDDEN, ROUTING, OFF_TABLE)
OF_THE_MIND = (CONFUSED, FRENZIED, AFRAID, HATING, HOT_HEADED, FEARFUL, HATEFUL)
RARE = (PURSUING, STANDING_STILL, OUT_OF_CONTROL, FLED)

HELPLESS = frozenset(
    {ROUTING, BURNING, Status("webbed"), UNCONSCIOUS, Status("blinded"), Status("in-stasis"), MINDLESS}
)
CLUMSY = (CONFUSED, Status("cursed"), Status("loss-of-coordination"), Status("power-loss"))
"""Each is -1 to hit."""


def is_helpless(unit: UnitState, model: Model) -> bool:
    """It cannot shoot or strike, and has WS 1."""
    marks = set(unit.statuses_of(model))
    return bool(marks & (HELPLESS - {BURNING} if FRENZIED in marks else HELPLESS))


def following_turn(unit: UnitState, state: BattleState | None, turns: int = 1) -> Moment | None:
    """The end of the unit's next turn, where there is a battle to count turns in."""
    return state.schedule.end_of_next_turn(unit.side, state.moment, turns) if state else None
