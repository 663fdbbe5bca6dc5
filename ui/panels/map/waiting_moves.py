"""Where players have asked, from their phones, to move their units."""

from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import ring
from gm_assistant.scenarios.map_shapes import Drawing, MapShape, MapWords
from ui.panels.map.tool import Tool
from ui.services.phones import phones_of

RADIUS = 1
"""In inches."""


class WaitingMoves(Tool):
    """A dashed line from each token to a ring, until the request is accepted or refused."""

    def build(self) -> None:
        self._phones = phones_of(self.workspace)

    def refresh(self) -> None:
        session, shapes, words = self.workspace.session_in_play, [], []
        for request in self._phones.desk.waiting() if session else ():
            state = self.board.state
            if request.point and (unit := state.units.get(request.unit)):
                (x, y), colour = request.point, state.battle.army(unit.side).colour
                shapes.append(MapShape(ring(RADIUS, RADIUS, (x, y)), colour, colour, weight=2, opacity=0.25))
                words.append(MapWords(f"{unit.name}?", (x, y - 2 * RADIUS)))
                if placing := tokens.placing_of(unit, state):
                    line = [placing.spot.point, (x, y)]
                    shapes.append(MapShape(line, colour, weight=2, is_dashed=True, is_closed=False))
        self.canvas.show_overlay("waiting moves", Drawing(tuple(shapes), tuple(words)))
