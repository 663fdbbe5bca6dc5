"""The states of units and of single models that change what they can do."""

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status

ROUTING, PURSUING, STANDING_STILL = Status("routing"), Status("pursuing"), Status("standing-still")
OUT_OF_CONTROL, LANDED = Status("out-of-control"), Status("landed-off-table")
CONFUSED, FRENZIED, AFRAID, HATING = Status("confused"), Status("frenzied"), Status("afraid"), Status("hating")
TEMPERAMENTS = Status("subject-to-frenzy"), Status("subject-to-fear"), Status("subject-to-hatred")
HOT_HEADED, FEARFUL, HATEFUL = TEMPERAMENTS
SHOCKED, BURNING, UNCONSCIOUS = Status("shocked"), Status("burning"), Status("unconscious")
MINDLESS, KNOCKED_DOWN, SMOULDERING = Status("mindless"), Status("knocked-down"), Status("smell-of-burning")
SCARED, IN_A_FIT = Status("scared"), Status("in-a-fit")
IN_STASIS, WEBBED, ANAESTHETISED = Status("in-stasis"), Status("webbed"), Status("anaesthetised")
OUT_OF_REACH = IN_STASIS, Status("in-psychic-stasis"), Status("in-limbo"), Status("out-of-time")
WEIGHED_DOWN, SLOWED, PINNED = Status("weighed-down"), Status("slowed"), Status("pinned")
DAZZLED, COLLAPSED, PHASING = Status("dazzled"), Status("collapsed"), Status("holding-a-phase-field")
CHANNELLING, FALLING, SEEING_THINGS = Status("channelling"), Status("falling"), Status("seeing-things")
DOSED, TREATED, ENTERED_STASIS = Status("dosed"), Status("treated"), Status("entered-stasis")
AURA_DESTROYED, PSYKED_OUT, FIRED_UNSEEN = Status("aura-destroyed"), Status("psyked-out"), Status("fired-unseen")
AIRBORNE, JUMPED, SEALED_IN = Status("airborne"), Status("jumped"), Status("canopy-on")
TELEPORT_FAULT, TWISTED = Status("teleport-fault"), Status("twisted")

# Machines and their crews. The value of the first is a weapon's link, and of the next two a change of Initiative.
WEAPON_OUT = Status("out-of-action")
SLUGGISH, FALTERING = Status("initiative-lost"), Status("initiative-lost-for-a-turn")
CREWLESS, PILOTING, PILLION, EXPLODED = Status("crewless"), Status("piloting"), Status("pillion"), Status("exploded")
DRIVING, RAN_WILD, HAYWIRED = Status("driving"), Status("ran-wild"), Status("haywired")

MOVED, CHARGED, DISENGAGED = Status("moved"), Status("charged"), Status("disengaged")
FIRED, FOUGHT = Status("fired"), Status("fought")
DASHED, USED_A_POWER = Status("made-a-reserve-move"), Status("used-a-power")

PSI_POINTS, SPEED, HEIGHT = Status("psi-points"), Status("speed"), Status("height")
# The value of each of these is a weapon's link.
RECHARGING, AMMUNITION = Status("recharging"), Status("ammunition")


def power_behind(status_id: str, rules: Rulebook) -> Entry:
    """A power that lasts leaves a status of its own id. Any other status gives an entry with no figures."""
    return rules.get(f"power:{status_id}") or Entry("power", status_id)


def following_turn(unit: UnitState, state: BattleState | None, turns: int = 1) -> Moment | None:
    """The end of the unit's next turn, where there is a battle to count turns in."""
    return state.schedule.end_of_next_turn(unit.side, state.moment, turns) if state else None
