"""Every redraw asks about the same few sorts of model, so the answers are kept."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from gm_assistant import measures
from gm_assistant.forces.roster import Model

T = TypeVar("T")
MOST_KEPT = 1000


def remembered(question: Callable[[Model], T]) -> Callable[[Model], T]:
    """For a question whose answer depends only on the model's profile, gear and edits, and on the unit of length."""
    answers: dict[bytes, T] = {}

    def ask(model: Model) -> T:
        key = msgspec.msgpack.encode((model.profile, model.gear, model.edits, measures.is_metric()))
        if key not in answers:
            if len(answers) >= MOST_KEPT:
                answers.clear()
            answers[key] = question(model)
        return answers[key]

    return ask
