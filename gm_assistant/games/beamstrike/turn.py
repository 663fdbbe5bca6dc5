"""The ids of the phases and causes in the pack's game.toml."""

from gm_assistant.battle.turn import Moment
from gm_assistant.games.beamstrike.statuses import MOVED, MOVED_AGAIN
from gm_assistant.rules.status import Status

MOVES = FIRST_MOVE, SECOND_MOVE = "first-move", "second-move"
FIRING, MORALE, CLOSE_COMBAT, END = "fire", "morale", "close-combat", "end-of-turn"
FIRE, FIRST_SHOT, MELEE, MISHAP = "fire", "a-first-shot", "hand-to-hand", "mishap"


def move_deed(now: Moment) -> Status:
    return MOVED_AGAIN if now.phase in (SECOND_MOVE, CLOSE_COMBAT) else MOVED
