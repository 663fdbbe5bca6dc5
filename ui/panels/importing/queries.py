"""What the preview asks of the GM: a name that the game does not have, and one that the library has already."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_assistant.exchange.contents import Format, Unknown
from gm_assistant.exchange.merging import Clash
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.rulebook import Rulebook
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, row
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice


def warning(text: str) -> QWidget:
    return frame(row(label(text, wrap=True), margin=7), "warning")


def unclear_format(why: str, choices: Sequence[Format], on_choice: Callable[[Format], object]) -> QWidget:
    answers = (button(f"Read as {each}", partial(on_choice, each), "chip") for each in choices)
    return frame(column(label(why, wrap=True), row(*answers, STRETCH, spacing=4), margin=7), "warning")


def unknown_name(unknown: Unknown, rules: Rulebook, on_fix: Callable[[Entry | None], object]) -> QWidget:
    kinds = rules.kinds_for(Use[unknown.what.upper()])
    nearest = [button(name, partial(on_fix, rules.find(name, kinds)), "chip") for name in unknown.nearest]
    picker = EntryPicker(f"Find the {unknown.what}", on_fix)
    picker.look_in(rules, kinds)
    leave_out = button("Leave out", partial(on_fix, None), "quiet")
    question = f"{unknown.where}: there is no {unknown.what} called “{unknown.name}”. Which is meant?"
    made = frame(column(label(question, wrap=True), row(*nearest, picker, leave_out, spacing=4), margin=7), "warning")
    made.setAccessibleName(unknown.name)
    return made


def name_clash(clash: Clash, is_replaced: bool, on_choice: Callable[[bool], object]) -> QWidget:
    choice = Choice[bool](f"What to do about {clash.what}", on_choice, width=140)
    choice.offer([("Keep both" if clash.can_keep_both else "Keep mine", False), ("Replace mine", True)], is_replaced)
    layout = row(Stretched(label(f"You already have {clash.what}.", wrap=True)), choice, margin=5)
    return frame(layout, "card")
