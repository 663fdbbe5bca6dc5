"""Picks out games of a forecast that are worth a look, and lays one out line by line."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from gm_assistant.battle.audience import GM
from gm_assistant.battle.history import BattleHistory
from gm_assistant.battle.known_tokens import Token, known_tokens
from gm_assistant.battle.state import BattleState
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.forecast.outcome import Outcome
from gm_assistant.forecast.player import play
from gm_assistant.forecast.request import Request


def typical(outcomes: Sequence[Outcome], winner: str | None = None) -> int | None:
    """The number of the game with that winner, or else the commonest, whose losses are nearest to their mean."""
    finished = [each for each in outcomes if not each.fault]
    winners = [each.winner for each in finished]
    if winner is None:
        winner = max(dict.fromkeys(winners), key=winners.count, default="")
    if not (games := [each for each in finished if each.winner == winner]):
        return None
    means = {side: fmean(each.lost[side] for each in games) for side in games[0].lost}
    return min(games, key=lambda each: sum(abs(each.lost[side] - mean) for side, mean in means.items())).number


class Line(NamedTuple):
    """One line of a game's log."""

    heading: str
    text: str
    detail: str = ""


class Review:
    """One game, played again to be stepped through. Its first line is the start, and its last the result."""

    def __init__(self, request: Request, number: int) -> None:
        outcome = play(request, number, with_replay=True)
        if outcome.fault or outcome.replay is None:
            raise UserError(f"Game {number + 1} could not be finished. {outcome.fault}")
        self.number, (battle, deeds) = number, outcome.replay
        opening = Position.opening(request.opened(), battle)
        events = [*request.events, *(event for deed in deeds for event in deed.events)]
        self._game = opening.game
        history = self._history = BattleHistory.opening(battle, opening.state.rules).followed_by(events)
        logged = [each for each in history.lines if each.counts and each.steps[0] >= len(request.events)]
        self._next_steps = [each.steps[0] for each in logged]
        result = f"A win for {battle.army(outcome.winner).name}" if outcome.winner else "A draw"
        losses = ", ".join(f"{battle.army(side).name} {lost}" for side, lost in outcome.lost.items())
        self.lines = [
            Line("The start", "The battle as it stands." if request.events else "The forces are set up."),
            *(Line(history.state.heading(each.moment), each.text, each.detail) for each in logged),
            Line("The end", f"{result}.", f"Models lost: {losses}."),
        ]

    def state_after(self, line: int) -> BattleState:
        return self._history.before(self._next_steps[line]) if line < len(self._next_steps) else self._history.state

    def tokens_after(self, line: int) -> list[Token]:
        every = known_tokens(GM, self.state_after(line), self._game.seen_as, self._game.has_facing)
        # A forecast always knows where its units are.
        return [each._replace(is_stale=False) for each in every if each.last_seen is None]
