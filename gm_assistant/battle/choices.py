"""The ways in which the GM can answer a reminder."""

from gm_assistant.battle.reminders import WAIVED, Reminder, Reply

ROLL, OPEN = "Roll", "Open"
MOST_TOTALS = 20
Choices = dict[str, str]
"""Each button's text, by the name of its answer."""


def choices(reminder: Reminder) -> Choices:
    """The usual four come first."""
    replies = {reply.name: _with_scores(reply) for reply in reminder.replies}
    if reminder.dice and len(replies) > MOST_TOTALS:
        replies = {}
    usual = dict(list(replies.items())[: 2 if reminder.test else 0 if reminder.dice else None])
    can_roll = reminder.has_own_dice or reminder.procedure
    tools = {OPEN: OPEN} if reminder.procedure else {}
    waiver = {WAIVED: "Waive"} if can_roll or reminder.is_binding else {}
    return usual | ({ROLL: ROLL} if can_roll else {}) | waiver | tools | replies


def _with_scores(reply: Reply) -> str:
    scores = "–".join(dict.fromkeys(map(str, [*reply.scores[:1], *reply.scores[-1:]])))
    return reply.name if scores in ("", reply.name) else f"{scores}: {reply.name}"
