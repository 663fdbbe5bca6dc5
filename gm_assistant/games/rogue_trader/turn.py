"""Each side plays six phases in turn, or in a skirmish everyone plays each phase together."""

from gm_assistant.battle.turn import Phase, TurnOrder

FIRE, MELEE, MISHAP = "fire", "hand-to-hand", "mishap"
MOVED, CHARGED, DISENGAGED, FIRED, FOUGHT = "Moved", "Charged", "Disengaged", "Fired", "Fought"
DASHED, USED_A_POWER = "Made a reserve move", "Used a power"

MOVEMENT = Phase(
    "Movement", "Compulsory moves first. Move up to M, or double to charge. Declare who hides.", FIRE, deed=MOVED
)
SHOOTING = Phase(
    "Shooting", "One shot each, in a 90° arc. Slow weapons only if unmoved. Firing ends hiding.", FIRE, deed=FIRED
)
HAND_TO_HAND = Phase(
    "Hand-to-hand",
    "Both sides fight, by Initiative. The loser goes back 2″ and tests for rout.",
    MELEE,
    is_mutual=True,
    deed=FOUGHT,
)
RESERVES = Phase(
    "Reserves",
    "A second move for models that did not shoot, are in the open and stay 4″ from foes and routers.",
    FIRE,
    is_optional=True,
    deed=DASHED,
)
PSIONICS = Phase(
    "Psionics",
    "Psykers use powers. Under 12 psi-points, roll 2D6 at or under what is left.",
    FIRE,
    is_optional=True,
    deed=USED_A_POWER,
)
RALLYING = Phase("Rallying", "Units that routed before this turn may test to rally, unless in contact.", FIRE)

PHASES = (MOVEMENT, SHOOTING, HAND_TO_HAND, RESERVES, PSIONICS, RALLYING)
TURNS = (TurnOrder("Sides take turns", each_side=PHASES), TurnOrder("Skirmish, by Initiative", opening=PHASES))

PSYCHOLOGY, GENERAL_HATRED, WEATHER = "Psychology", "Orks hate every enemy", "Changeable weather"
DEFENCES = "Planetary defences"
OPTIONS = {PSYCHOLOGY: True, GENERAL_HATRED: True, WEATHER: False, DEFENCES: False}
