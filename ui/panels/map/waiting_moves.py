"""Where players have asked, from their phones, to move their units."""

from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import ring
from gm_assistant.scenarios.map_shapes import WHITE, Drawing, MapShape, MapWords
from ui.panels.map.tool import Tool
from ui.services.phones import phones_of

RADIUS = 1.8
"""In inches."""


class WaitingMoves(Tool):
    """A dashed line from each token to a ring, until the request is accepted or refused."""

    def build(self) -> None:
        self._phones = phones_of(self.workspace)

    def refresh(self) -> None:
        session, shapes, words = self.workspace.session_in_play, [], []
        for request in self._phones.switchboard.waiting() if session else ():
            state = self.board.state
            if request.point and (token := self.board.tokens.get(request.unit)):
                if placing := tokens.placing_of(state.units[token.id], state):
                    line = [placing.spot.point, request.point]
                    shapes.append(MapShape(line, token.colour, weight=2, is_dashed=True, is_closed=False))
                shapes.append(MapShape(ring(RADIUS, RADIUS, request.point), token.colour, WHITE, weight=2))
                words.append(MapWords(f"{token.squad.letter}?", request.point, RADIUS))
        self.canvas.show_overlay("waiting moves", Drawing(tuple(shapes), tuple(words)))
