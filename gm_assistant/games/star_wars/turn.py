"""Every phase of a round belongs to both sides. What comes and goes in them is named here too."""

from gm_assistant.battle.turn import Phase, TurnOrder

FIRE, MELEE, MISHAP = "fire", "close combat", "mishap"
MOVED, RAN, STOOD, FIRED, FOUGHT = "Moved", "Ran", "Stood still", "Fired", "Fought"
CHARGED, STRIKES_FIRST, TRIED_TO_LEAVE, RETURNED = "Charged", "Won the roll-off", "Tried to break away", "Returned"

INITIATIVE = Phase("Initiative", "Each side rolls a D6 and adds its best Leader's Initiative. Ties roll again.", MISHAP)
MOVEMENT = Phase(
    "Movement", "The sides take turns to move a unit: 6″, or 12″ if it runs and does not attack.", MISHAP, deed=MOVED
)
SHOOTING = Phase(
    "Shooting", "The sides take turns to fire a unit. Nobody fires into or out of a close combat.", FIRE, deed=FIRED
)
CLOSE_COMBAT = Phase(
    "Close combat", "Units within 1″ must fight. One side makes all its attacks, then the other.", MELEE, True
)
TURNS = (TurnOrder("Initiative each round", opening=(INITIATIVE, MOVEMENT, SHOOTING, CLOSE_COMBAT)),)

# Of armies, of units, and between units.
HAS_INITIATIVE, IN_ROUT, HOLDING = "Holding the initiative", "Routing", "Holding checkpoint "
IN_COVER, REGROUPING = "In cover", "Regrouping"
IN_RANGE_OF, CAUGHT_BY = "In command range of", "Caught by"
CHECKPOINTS = range(1, 6)
