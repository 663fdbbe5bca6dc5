"""What is owed, as a seat is told it."""

from gm_assistant.battle.audience import GM
from gm_assistant.battle.choices import OPEN, Choices, choices
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.side_view import known_reminders
from gm_assistant.errors import UserError
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.phones.numbers import question_for
from gm_assistant.phones.views import Choice, Due
from gm_assistant.phones.words import id_of


def due_for(known: Knowledge) -> tuple[Due, ...]:
    return tuple(_due(each, known) for each in _owed(known))


def chosen(known: Knowledge, due: str, choice: str) -> tuple[Reminder, str]:
    """The reminder and the answer that have these ids."""
    for reminder in (each for each in _owed(known) if id_of(each.key) == due):
        for place, name in enumerate(_choices(reminder, known)):
            if choice == str(place):
                return reminder, name
    raise UserError("That is no longer due.")


def _owed(known: Knowledge) -> list[Reminder]:
    return known_reminders(known.reader, known.truth.agenda.due, known.truth.state)


def _choices(reminder: Reminder, known: Knowledge) -> Choices:
    """Only the GM can waive it, or have the app roll."""
    replies = {reply.name for reply in reminder.replies}
    every = choices(reminder).items()
    return {name: text for name, text in every if name in replies or (known.reader == GM and name != OPEN)}


def _due(reminder: Reminder, known: Knowledge) -> Due:
    basis = list(filter(None, reminder.test.reasons)) if reminder.test else []
    if reminder.is_secret:
        basis.append("secret")
    return Due(
        id_of(reminder.key),
        known.veiled(reminder.title),
        reminder.subject(known.position.state),
        known.veiled(reminder.reason),
        reminder.score,
        known.veiled(", ".join(basis)),
        tuple(Choice(str(place), known.veiled(text)) for place, text in enumerate(_choices(reminder, known).values())),
        question_for(reminder, known.truth) if reminder.procedure and known.reader == GM else None,
    )
