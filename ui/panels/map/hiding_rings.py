"""A ring round each unit in hiding, as wide as an enemy's eyes reach. It needs no enemy on the map."""

from gm_assistant.battle.battlefield import ring
from gm_assistant.scenarios.map_shapes import NEUTRAL, Drawing, MapShape, MapWords
from gm_assistant.wording import tenths
from ui.panels.map.tool import Tool


class HidingRings(Tool):
    """Only the unit that is selected has its rings labelled."""

    def refresh(self) -> None:
        board, shapes, words = self.board, [], []
        for token in board.tokens.values():
            if token.spot is None:
                continue
            for inches, how in board.game.tracker.found_within(board.state.units[token.id], board.state):
                shapes.append(MapShape(ring(inches, inches, token.spot.point), NEUTRAL, weight=0.8, is_dashed=True))
                if token.id == self.workspace.place.selected:
                    above = token.spot.x, token.spot.y - inches
                    words.append(MapWords(f"{how.capitalize()} within {tenths(inches)}″", above))
        self.canvas.show_overlay("hiding", Drawing(tuple(shapes), tuple(words)))
