"""Answers what a phone sends. Every change goes through the battle's session, as the window's do."""

from msgspec.structs import replace

from gm_assistant.battle.audience import GM
from gm_assistant.battle.choices import ROLL
from gm_assistant.dice.source import SeededDice
from gm_assistant.engine.actions import AnswerByName, NextPhase
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import new_id
from gm_assistant.phones import due, messages, requests
from gm_assistant.phones.briefs import parts_of
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.phones.limits import MOST_WAITING
from gm_assistant.phones.links import SPECTATORS
from gm_assistant.phones.look_up import LookUp
from gm_assistant.phones.messages import Incoming, Tap
from gm_assistant.phones.numbers import Sum
from gm_assistant.phones.register import Register, Request
from gm_assistant.phones.responses import Done, Pong, Refused, Response
from gm_assistant.phones.seat_views import SeatViews
from gm_assistant.phones.switchboard import Switchboard, checked
from gm_assistant.phones.words import dice_of
from gm_assistant.wording import counted

TAPS_REMEMBERED = 100
NOT_FOR_THIS_SEAT = "This seat cannot do that."
STALE = "Play has moved on since then, so nothing was done. Look again, and repeat it."


class Responder:
    """Checks each message against its seat, and carries it out."""

    def __init__(self, switchboard: Switchboard, views: SeatViews) -> None:
        self._switchboard, self._views = switchboard, views

    def respond(self, seat: str, message: Incoming) -> Response:
        try:
            match message:
                case messages.Ping():
                    return Pong()
                case messages.Search():
                    return LookUp(self._views.knowledge(seat)).search(message.text)
                case messages.Read():
                    return LookUp(self._views.knowledge(seat)).article(message.entry)
                case messages.Ask():
                    return Sum(message.query, self._views.knowledge(seat)).numbers()
                case messages.Measure():
                    known = self._views.knowledge(seat)
                    return requests.measured(known.own_unit(message.unit), (message.x, message.y), known.position)
            return self._tapped(seat, message)
        except UserError as error:
            return Refused(str(error))

    def _tapped(self, seat: str, tap: Tap) -> Done:
        if seat == SPECTATORS:
            raise UserError(NOT_FOR_THIS_SEAT)
        self._switchboard.app.transactions.announce_other_writers()
        earlier = self._switchboard.register.taps.get(seat, {})
        if tap.id in earlier:
            return Done(earlier[tap.id])
        # A change to the battle changes the GM's step with it, so not even a crash can let such a tap act twice.
        if tap.seen != self._views.step(seat):
            raise UserError(STALE)
        known = self._views.knowledge(seat)
        if seat != GM:
            done, register = Done("Sent to the GM."), self._with_request(_request(tap, known))
        elif isinstance(tap, messages.Whisper):
            done, register = Done("Whispered."), self._switchboard.with_whisper(tap.side, tap.text)
        else:
            done, register = self._remotely(tap, known), self._switchboard.register
        latest = dict([*earlier.items(), (tap.id, done.text)][-TAPS_REMEMBERED:])
        self._switchboard.keep(replace(register, taps=register.taps | {seat: latest}))
        return done

    def _with_request(self, request: Request) -> Register:
        own, register = (
            [each for each in self._switchboard.waiting() if each.side == request.side],
            self._switchboard.register,
        )
        if len(own) >= MOST_WAITING:
            raise UserError(f"The GM has {MOST_WAITING} of your requests to answer already.")
        if request.reminder and any(each.reminder == request.reminder for each in own):
            raise UserError("The GM has a result for that already.")
        return replace(register, requests=(*register.requests, request))

    def _remotely(self, tap: Tap, known: Knowledge) -> Done:
        switchboard, session, transactions = (
            self._switchboard,
            self._switchboard.session,
            self._switchboard.app.transactions,
        )
        before, dice = session.state.happened, SeededDice()
        match tap:
            case messages.Next():
                session.do(NextPhase())
                return Done(session.state.heading(session.state.moment))
            case messages.Undo():
                if not (label := transactions.last_play_in(switchboard.battle_id)):
                    raise UserError("The last change was not a move of this battle, so undo it in the window.")
                transactions.undo()
                return Done(f"Undid {label}.")
            case messages.Refuse():
                switchboard.refuse(tap.request, tap.reason)
                return Done("Refused.")
            case messages.Reveal():
                if all(part.id != tap.passage for part in parts_of(session.state.battle, session.scenario)):
                    raise UserError("The brief has no such passage.")
                switchboard.reveal(tap.passage, tap.side)
                return Done("Revealed.")
            case messages.Accept():
                switchboard.accept(tap.request)
            case messages.Casualties():
                unit = known.own_unit(tap.unit)
                wounds = requests.wounds_on(unit, tap.wounds, tap.model, session.position)
                session.do_all(f"{counted(tap.wounds, 'wound')} on {unit.name}", wounds)
            case messages.Answer():
                reminder, reply = due.chosen(known, tap.due, tap.choice)
                session.do(AnswerByName(reminder.key, "" if reply == ROLL else reply), dice)
            case messages.Roll():
                session.do(Sum(tap.query, known).rolled(dice))
            case messages.Enter():
                session.do(Sum(tap.query, known).entered(tap.counts, tap.result))
            case _:
                raise UserError(NOT_FOR_THIS_SEAT)
        said = " ".join(line.text for line in session.log if line.steps[-1] >= before)
        steps = (step for event in session.history.timeline.stored[before:] for step in getattr(event, "steps", ()))
        return Done(said or "Done.", dice_of(steps))


def _request(tap: Tap, known: Knowledge) -> Request:
    at = known.position
    request = Request(new_id(), known.reader, at.state.moment, "")
    match tap:
        case messages.Note():
            return replace(request, text=checked(tap.text))
        case messages.Move():
            unit, point = known.own_unit(tap.unit), (round(tap.x, 1), round(tap.y, 1))
            if not unit.is_on_table:
                raise UserError(f"{unit.name} is not on the table.")
            far = requests.measured(unit, point, at).text
            where = f"{far}, to" if far else "to"
            text = f"{unit.name} moves {where} {point[0]:g}″ from the west edge and {point[1]:g}″ from the north"
            return replace(request, text=text, unit=unit.id, point=point)
        case messages.Casualties():
            unit = known.own_unit(tap.unit)
            requests.wounds_on(unit, tap.wounds, tap.model, at)
            text = f"{unit.subject(tap.model)} takes {counted(tap.wounds, 'wound')}"
            return replace(request, text=text, unit=unit.id, wounds=tap.wounds, model=tap.model)
        case messages.Report():
            reminder, reply = due.chosen(known, tap.due, tap.choice)
            text = known.veiled(f"{reminder.heading(at.state)}: {reply}")
            return replace(request, text=text, unit=reminder.unit, reminder=reminder.key, reply=reply)
    raise UserError(NOT_FOR_THIS_SEAT)
