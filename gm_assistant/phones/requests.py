"""What a player's request comes to in the battle, and how it stands."""

from collections.abc import Iterable

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle import tokens
from gm_assistant.battle.battlefield import Point
from gm_assistant.battle.events import Answered
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import AnswerByName, Backdated, BattleAction, Declare, Note, Wound, take
from gm_assistant.engine.moves import MoveToken, move_to
from gm_assistant.engine.position import Position
from gm_assistant.errors import UserError
from gm_assistant.phones.register import Request
from gm_assistant.phones.responses import Measured
from gm_assistant.phones.views import Fate
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import tenths


def fate_of(request: Request, state: BattleState) -> Fate:
    if request.key in state.answered:
        return "accepted"
    return "waiting" if request.refusal is None else "refused"


def waiting(requests: Iterable[Request], state: BattleState) -> list[Request]:
    return [each for each in requests if fate_of(each, state) == "waiting"]


def accept(request: Request, session: BattleSession) -> None:
    """As one undo step, which also records that it was accepted."""
    accepted = Declare("", (Answered(request.key, "", "", "Accepted"),))
    side = session.state.battle.army(request.side).name
    session.do_all(f"request from {side}", [accepted, *_actions(request, session.position)])


def caution(request: Request, at: Position) -> str:
    """What the GM should know before accepting it."""
    try:
        _actions(request, at)
    except UserError as error:
        return str(error)
    late = "" if request.when == at.state.moment else f"It counts in {at.state.heading(request.when)}."
    if request.point is None:
        return late if request.wounds else ""
    then = at.visiting(min(request.when, at.state.moment))
    return " ".join(filter(None, [measured(then.state.units[request.unit], request.point, then).warning, late]))


def measured(unit: UnitState, point: Point, at: Position) -> Measured:
    at.state.battle.battlefield.check(point)
    warning = "" if tokens.is_moving(unit, at.state) else "This is not its phase to move."
    if at.state.is_unseen(unit) and _comes_into_sight(unit, point, at):
        warning = f"{warning} The move brings it into sight.".strip()
    if (move := move_to(unit, point, at)) is None:
        return Measured("", warning)
    paces = move.allowance.paces
    pace = move.allowance.pace_for(move.inches) or (paces[-1] if paces else None)
    limit = f" (it may go {tenths(pace.inches)}″)" if pace else ""
    return Measured(f"{tenths(move.inches)}″{limit}", f"{warning} {move.warning}".strip())


def _comes_into_sight(unit: UnitState, point: Point, at: Position) -> bool:
    _, events = take(MoveToken(unit.id, point), at, SeededDice())
    after = at.after(events).state
    return not after.is_unseen(after.units[unit.id])


def wounds_on(unit: UnitState, count: int, first: str, at: Position) -> list[Wound]:
    """They go to one model until it falls, beginning with `first` if that is named."""
    if first and all(model.id != first for model in unit.standing):
        raise UserError("That model has fallen already.")
    models = sorted(unit.falling_order, key=lambda model: model.id != first)
    line = VictimLine({model.id: at.game.wounds_left(unit, model) for model in models})
    if count > line.capacity:
        raise UserError(f"{unit.name} cannot take so many wounds: it has {line.capacity} left.")
    foes = at.state.linked(unit, IN_MELEE)
    opponent = foes[0].id if len(foes) == 1 else ""
    return [Wound(unit.id, model, opponent) for model, wounds in line.spread(count).items() for _ in range(wounds)]


def _actions(request: Request, at: Position) -> list[BattleAction]:
    if request.reminder:
        reminder = at.reminder(request.reminder)
        if reminder is None or all(reply.name != request.reply for reply in reminder.replies):
            raise UserError("That is no longer due.")
        return [AnswerByName(request.reminder, request.reply)]
    if not request.unit:
        return [Note(f"In secret, from {at.state.battle.army(request.side).name}: {request.text}")]
    if (unit := at.state.units.get(request.unit)) is None or not unit.is_in_play:
        raise UserError("That unit is out of the battle.")
    if request.point:
        return [Backdated(MoveToken(unit.id, request.point), request.when)]
    return [Backdated(each, request.when) for each in wounds_on(unit, request.wounds, request.model, at)]
