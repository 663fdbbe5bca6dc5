"""The ids of the phases, causes and optional rules in game.toml."""

MOVEMENT, SHOOTING, HAND_TO_HAND = "movement", "shooting", "hand-to-hand"
RESERVES, PSIONICS, RALLYING = "reserves", "psionics", "rallying"

FIRE, MELEE, MISHAP, PARTING_BLOW = "fire", "hand-to-hand", "mishap", "a-parting-blow"

PSYCHOLOGY, GENERAL_HATRED = "psychology", "orks-hate-every-enemy"
WEATHER, DEFENCES, MALFUNCTION = "changeable-weather", "planetary-defences", "robot-malfunction"
