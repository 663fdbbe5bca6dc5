"""Each player has five phases, in one of which both fire. The markers that come and go in them are named here too."""

from gm_assistant.battle.turn import Moment, Phase, TurnOrder

FIRE, FIRST_SHOT, MELEE, MISHAP = "fire", "a first shot", "hand-to-hand", "mishap"
MOVED, FIRED, MOVED_AGAIN = "Moved", "Fired", "Moved again"

FIRST_MOVE = Phase(
    "First move", "Move, or take one action such as deploying. Melees are fought as it ends.", MELEE, True, deed=MOVED
)
FIRING = Phase(
    "Fire", "Everyone fires, the concealed first. The killed still shoot, unless to a first shot.", FIRE, deed=FIRED
)
MORALE = Phase("Morale", "Remove the dead, test for suppression, give medics their patients, and count morale.", FIRE)
SECOND_MOVE = Phase(
    "Second move", "Move again, or take one action. Melees are fought as it ends.", MELEE, True, deed=MOVED_AGAIN
)
CLOSE_COMBAT = Phase(
    "Close combat",
    "Within 2″ of a foe, a troop roll buys a close shot, a 2″ move or a grenade. Kills count at once.",
    MELEE,
    True,
)
END_OF_TURN = Phase(
    "End of turn", "Roll for anything that happens once a turn, such as weather.", MISHAP, is_optional=True
)
MOVES = (FIRST_MOVE, SECOND_MOVE)
TURNS = (
    TurnOrder("Players take turns", (FIRST_MOVE, FIRING, MORALE, SECOND_MOVE, CLOSE_COMBAT), closing=(END_OF_TURN,)),
)

CONDITIONS = {"night": "Night", "bad_weather": "Bad weather", "energy_storm": "Energy storm"}
"""By the key of each one's modifier to hit."""
COVERS = {"": "Open", "soft_cover": "Soft", "hard_cover": "Hard", "reinforced_cover": "Reinforced"}
IN_COVER = ("In soft cover", "In hard cover", "In reinforced cover")
COVER_CHOICES = ("Open ground", "Soft cover", "Hard cover", "Reinforced cover")

# Of armies, of units, between units, and of single figures.
BROKEN = "Broken"
CONCEALED, DEPLOYED, SUPPRESSED, RALLIED, AMBUSHED = (
    "Concealed",
    "Deployed",
    "Suppressed",
    "Rallied",
    "Taken by surprise",
)
HULL_DOWN, LANDED, UNLOADED, HELD_BY = "Hull down", "Landed", "Unloaded", "Held by "
UNDER_FIRE, SUPPRESSED_BY = "Under suppressing fire from", "Kept down by"
GLANCED, STUNNED, PATIENT, FAULTY, SPENT = "Glancing hit", "Stunned", "Awaiting a medic", "Malfunctioning", "Spent"
SHIELD_HIT, SHIELD_PIERCED, CREW_SHAKEN = "Shield hit", "Shield pierced", "Crew shaken"
IMMOBILISED, WEAPONS_OUT, SHIELD_FAILED = "Immobilised", "Weapons out", "A shield failed"
EXPOSED, EVACUATED, JOLTED = "Exposed", "Evacuated", "May malfunction"
HINDRANCES = (GLANCED, STUNNED, WEAPONS_OUT, FAULTY)
"""Each stops a figure from firing."""


def move_deed(now: Moment) -> str:
    return MOVED_AGAIN if now.phase in (SECOND_MOVE.name, CLOSE_COMBAT.name) else MOVED
