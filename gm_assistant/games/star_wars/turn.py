"""The ids of the phases and of the causes of casualties, as game.toml has them."""

INITIATIVE, MOVEMENT, SHOOTING, CLOSE_COMBAT = "initiative", "movement", "shooting", "close-combat"
FIRE, MELEE, FEAR, MISHAP = "fire", "close-combat", "fear", "mishap"
