"""Units on the map: pick one, place it, move it, turn it or lift it."""

from collections.abc import Iterator
from math import dist

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gm_assistant.battle import deployment, tokens
from gm_assistant.battle.battlefield import Point, Spot
from gm_assistant.battle.known_tokens import Token
from gm_assistant.battle.paths import toward
from gm_assistant.engine.moves import LiftToken, Move, MoveToken, StillThere, facing_toward, move_to
from gm_assistant.scenarios.map_shapes import GREEN, INK, RED, MapShape
from gm_assistant.wording import tenths
from ui.panels.forces.unit_menu import unit_menu
from ui.panels.map import move_words
from ui.panels.map.canvas import REMOVING, SLIP, STEPS, TURN, TURNS, nudged
from ui.panels.map.sight_shade import SightShade
from ui.panels.map.token_details import Commands, TokenDetails
from ui.panels.map.tool import Tool
from ui.state.matchup import matchup_of
from ui.widgets.basics import MenuItem
from ui.widgets.events import ENTER
from ui.widgets.map_painter import paint_tag
from ui.widgets.map_view import paint_token
from ui.widgets.theme import LIGHT

HINT = "Drag a unit to the map, or click a token or some scenery. The wheel zooms, and a drag on open ground pans."
CARRYING = "Click where it stands. Or move it with the arrows, and press Enter."
SET_UP_ELSEWHERE = "It does not begin on the table by itself. Change that in the Scenario step, under Set-up."
HALO, HANDLE = 1.8, 3.3
"""In the token's radii: the ring round the chosen one, and how far its turning handle stands off."""
FINE_STEP = 0.2


class TokenTool(Tool):
    """Nothing is recorded until a token is put down, so each move is one undo step."""

    is_usual = True

    def build(self) -> None:
        self._chosen_id = self._selected = ""
        self._ghost: Spot | None = None
        """Where the chosen token would go."""
        self._move: Move | None = None
        self._is_carried = self._is_turning = False
        self._pressed: Token | None = None
        self._grip: Point = (0, 0)
        self._shade = SightShade(self.canvas, self._show_words)
        commands = Commands(
            self._pick_from_tray,
            self._carry,
            self._turn,
            self._confirm,
            self._lift,
            self._show_sight,
            lambda action: self.board.do(action),
            self._wound,
            self._orders,
        )
        self.details = self._details = TokenDetails(commands)

    @property
    def chosen(self) -> Token | None:
        return self.board.tokens.get(self._chosen_id)

    def refresh(self) -> None:
        """A unit that is picked in another panel is the chosen one here too."""
        selected, earlier = self.workspace.place.selected, self._selected
        self._selected = selected
        is_news = selected not in (earlier, self._chosen_id) and selected in self.board.tokens
        if is_news and self.canvas.in_hand in (None, self):
            self._choose(selected)
        elif self.is_in_hand and self.chosen is None:
            self.canvas.take_up(None)
        else:
            self._shade.follow(self.board, self.chosen)
            self._details.show_units(self.board, self.chosen, self._is_carried, self._shade.is_on)
            self._show_words()

    def press(self, at: Point) -> bool:
        canvas, chosen = self.canvas, self.chosen
        handle = self._handle(chosen.spot) if chosen and chosen.spot and chosen.is_vehicle else None
        self._is_turning = handle is not None and dist(at, handle) * canvas.scale <= 2 * SLIP and not self._is_carried
        self._pressed = chosen if self._is_turning or self._is_carried else canvas.token_at(at)
        spot = self._pressed.spot if self._pressed and not self._is_carried else None
        self._grip = (at[0] - spot.x, at[1] - spot.y) if spot else (0, 0)
        return self._pressed is not None

    def receive(self, unit_id: str) -> bool:
        if not self.board.can_place(unit_id):
            return False
        self._pressed, self._grip, self._is_turning = self.board.tokens[unit_id], (0, 0), False
        return True

    def click(self, at: Point) -> None:
        if self._is_carried:
            self._aim_at(at)
            self._put()
        elif self._pressed and not self._is_turning:
            self._pick(self._pressed.id)

    def drag(self, at: Point) -> None:
        if (token := self._pressed) is None:
            return
        if token.id != self._chosen_id:
            self._choose(token.id)
        if self._is_turning and token.spot:
            step = TURN if self.canvas.has_grid else 1
            self._ghost = Spot(*token.spot.point, round(facing_toward(token.spot.point, at) / step) * step % 360)
        else:
            self._aim_at((at[0] - self._grip[0], at[1] - self._grip[1]))

    def drop(self, at: Point) -> None:
        """Let go outside the map, the token stays where it was."""
        if self.canvas.rect().contains(self.canvas.on_screen(at).toPoint()):
            self.drag(at)
            self._put()
        else:
            self.abandon()

    def hover(self, at: Point) -> None:
        if self._is_carried:
            self._aim_at(at)

    def key(self, key: Qt.Key, is_shifted: bool) -> bool:
        if (token := self.chosen) is None or not self.board.can_place(token.id):
            return False
        if key in STEPS:
            start = (self._ghost or self._start(token)).point
            self._is_carried = True
            self._aim_at(nudged(start, key, FINE_STEP if is_shifted else 1), digits=2)
            self.canvas.bring_into_view(start)
            self.refresh()
        elif key in ENTER and self._ghost:
            self._put()
        elif key in TURNS and token.is_vehicle:
            self._turn(TURNS[key])
        elif key in REMOVING and token.spot:
            self._lift()
        else:
            return False
        return True

    def abandon(self) -> None:
        self._let_go()
        self.refresh()

    def put_down(self) -> None:
        self._chosen_id, self._shade.is_on = "", False
        self._let_go()

    def paint_under(self, painter: QPainter) -> None:
        self._shade.paint(painter)
        if (token := self.chosen) and token.spot:
            self._paint_halo(painter, token.spot)

    def paint(self, painter: QPainter) -> None:
        if (token := self.chosen) is None or (spot := self._ghost or token.spot) is None:
            return
        canvas, radius = self.canvas, self.canvas.token_radius
        centre = canvas.on_screen(spot.point)
        words = self._paint_trail(painter, token, spot)
        if self._ghost:
            self._paint_halo(painter, spot)
            paint_token(painter, token._replace(spot=spot, is_stale=False), centre, radius)
        if token.is_vehicle:
            painter.setPen(QPen(QColor(LIGHT.accent), 2))
            painter.setBrush(QColor(LIGHT.panel))
            painter.drawEllipse(canvas.on_screen(self._handle(spot)), SLIP, SLIP)
        if words:
            is_too_far = bool(self._move and self._move.warning)
            above = centre - QPointF(0, 2 * radius + 14)
            paint_tag(painter, above, f"⚠ {words}" if is_too_far else words, RED if is_too_far else INK)

    def _paint_halo(self, painter: QPainter, spot: Spot) -> None:
        """The ground is pale in either theme."""
        radius = HALO * self.canvas.token_radius
        painter.setPen(QPen(QColor(LIGHT.accent), 2))
        painter.setBrush(QColor(LIGHT.tint))
        painter.drawEllipse(self.canvas.on_screen(spot.point), radius, radius)

    def _paint_trail(self, painter: QPainter, token: Token, spot: Spot) -> str:
        """Gives its length in words. A move that the rules are against is dashed."""
        if move := self._move:
            ink, is_dashed = RED if move.warning else GREEN, bool(move.warning)
            self.canvas.draw_shape(painter, MapShape(list(move.trail), ink, "", 2, is_dashed, is_closed=False))
            return move_words.progress(move)
        if token.spot and token.spot.point != spot.point:
            self.canvas.draw_shape(painter, MapShape([token.spot.point, spot.point], INK, is_closed=False))
            return f"{tenths(dist(token.spot.point, spot.point))}″"
        return ""

    def _handle(self, spot: Spot) -> Point:
        return toward(spot.point, spot.facing, HANDLE * self.canvas.token_radius / self.canvas.scale)

    def _start(self, token: Token) -> Spot:
        """Where the arrows begin: where the unit is, or else in its zone."""
        board = self.board
        unit = board.state.units[token.id]
        if placing := tokens.placing_of(unit, board.state):
            return placing.spot
        return deployment.spots(1, unit.side, board.battle.sides, board.battlefield)[0]

    def _let_go(self) -> None:
        self._ghost, self._move, self._is_carried = None, None, False
        self.canvas.update()

    def _choose(self, unit_id: str) -> None:
        self._let_go()
        self._chosen_id = unit_id
        self.canvas.take_up(self)

    def _pick(self, unit_id: str) -> None:
        """In Play it is the same pick as in Forces."""
        if (session := self.board.session) is None:
            self._choose(unit_id)
            return
        with self.workspace.one_redraw(), QSignalBlocker(self.canvas):
            self._choose(unit_id)
            self.workspace.go(mapped=session.id)
            matchup_of(self.workspace).pick(session.state.units[unit_id])

    def _pick_from_tray(self, unit_id: str) -> None:
        self.canvas.setFocus()
        self._pick(unit_id)
        if spot := self.board.tokens[unit_id].spot:
            self.canvas.bring_into_view(spot.point)
        else:
            self._carry(self.board.can_place(unit_id))

    def _carry(self, on: bool) -> None:
        self._let_go()
        self._is_carried = on
        self.canvas.setFocus()
        self.refresh()

    def _aim_at(self, at: Point, digits: int = 1) -> None:
        if (token := self.chosen) is None:
            return
        board, was = self.board, token.spot
        point = board.battlefield.nearest((round(at[0], digits), round(at[1], digits)))
        if was is None:
            facing = deployment.facing_in(point, board.battlefield)
        elif board.session and was.point != point:
            facing = facing_toward(was.point, point)
        else:
            facing = was.facing
        self._ghost = Spot(*point, facing)
        self._move = move_to(board.state.units[token.id], point, board.position) if board.session else None
        self._show_words()
        self.canvas.update()

    def _put(self) -> None:
        board, token, spot, move = self.board, self.chosen, self._ghost, self._move
        self._let_go()
        if token is None or spot is None or (spot == token.spot and not token.is_stale):
            self.refresh()
            return
        board.do(MoveToken(token.id, spot.point, spot.facing))
        # Out of its own movement, a drag only brings the map up to date.
        if move and move.warning and tokens.is_moving(board.state.units[token.id], board.state):
            self.workspace.said.emit(f"{token.name} has moved, though the rules are against it. {move.warning}")

    def _turn(self, angle: float) -> None:
        if (token := self.chosen) and (spot := self._ghost or token.spot):
            is_under_way, self._ghost = self._ghost is not None, Spot(*spot.point, (spot.facing + angle) % 360)
            if not is_under_way:
                self._put()

    def _confirm(self) -> None:
        self.board.do(StillThere((self._chosen_id,)))

    def _lift(self) -> None:
        self._let_go()
        self.board.do(LiftToken(self._chosen_id))

    def _wound(self) -> None:
        matchup_of(self.workspace).wound(self.board.state.units[self._chosen_id])

    def _orders(self) -> Iterator[MenuItem]:
        if session := self.board.session:
            yield from unit_menu(self.workspace, session, session.state.units[self._chosen_id])

    def _show_sight(self, on: bool) -> None:
        self._shade.is_on = on
        self.refresh()

    def _show_words(self) -> None:
        token, move = self.chosen, self._move
        self._details.offer_records(bool(token and self.board.session and not move))
        if token is None:
            self._details.say(HINT)
        elif move:
            self._details.say(move_words.explanation(move), bool(move.warning))
        elif self._is_carried:
            self._details.say(CARRYING)
        elif not self.board.can_place(token.id):
            self._details.say(SET_UP_ELSEWHERE)
        else:
            self._details.say(f"{move_words.summary(token, self.board)} {self._shade.words}".strip())
