"""What the map says of a unit's place, and of a move that is being made."""

from gm_assistant.battle import tokens
from gm_assistant.battle.known_tokens import Token
from gm_assistant.engine.moves import Move
from gm_assistant.wording import tenths
from ui.panels.map.board import Board


def whereabouts(token: Token, board: Board) -> str:
    state = board.state
    unit = state.units[token.id]
    if not unit.is_on_table:
        return "Off the table"
    if (carrier := state.outermost(unit)) is not unit:
        return f"Aboard {carrier.name}"
    if (placing := state.placings.get(unit.id)) is None:
        return "Not on the map"
    if board.session is None:
        return ", ".join(mark.words for mark in token.marks) or "On the map"
    return f"{'Last placed' if token.is_stale else 'Placed'} {tokens.when_placed(placing)}"


def progress(move: Move) -> str:
    """Such as "5″ of 8″, run"."""
    paces = move.allowance.paces
    if not paces:
        return f"{tenths(move.inches)}″"
    pace = move.allowance.pace_for(move.inches) or paces[-1]
    name = "" if pace is paces[0] else f", {pace.name.lower()}"
    return f"{tenths(move.inches)}″ of {tenths(pace.inches)}″{name}"


def explanation(move: Move) -> str:
    paces = ", ".join(f"{each.name.lower()} {tenths(each.inches)}″" for each in move.allowance.paces)
    reasons = f" ({'; '.join(move.allowance.reasons)})" if move.allowance.reasons else ""
    allowed = f"Over this ground: {paces}{reasons}." if paces else ""
    return " ".join(filter(None, (f"It goes {tenths(move.inches)}″.", move.warning, allowed)))


def summary(token: Token, board: Board) -> str:
    facts = ", ".join((token.strength.replace("/", " of "), *(mark.words.lower() for mark in token.marks)))
    if board.session is None and token.spot:
        return (
            f"{facts}. It begins {tenths(token.spot.x)}″ from the west edge and {tenths(token.spot.y)}″ from the north."
        )
    return f"{facts}. {whereabouts(token, board)}{', and may have moved since' if token.is_stale else ''}."
