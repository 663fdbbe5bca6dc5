"""Each side plays six phases in turn."""

from gm_assistant.play.turn import Phase, TurnOrder

FIRE, MELEE, MISHAP = "fire", "hand-to-hand", "mishap"

RALLYING = Phase("Rallying", "Units that routed before this turn may test to rally, unless in contact.", FIRE)
TURN = TurnOrder(
    each_side=(
        Phase("Movement", "Move up to M, or double to charge. Routers run at double rate. Declare who hides.", FIRE),
        Phase("Shooting", "One shot each, in a 90° arc. Slow weapons only if unmoved. Firing ends hiding.", FIRE),
        Phase(
            "Hand-to-hand", "Both sides fight, by Initiative. The loser goes back 2″ and tests for rout.", MELEE, True
        ),
        Phase("Reserves", "A second move for models that did not shoot, are in the open and stay 4″ from foes.", FIRE),
        Phase("Psionics", "Psykers use powers. Under 12 psi-points, roll 2D6 at or under what is left.", FIRE),
        RALLYING,
    )
)
