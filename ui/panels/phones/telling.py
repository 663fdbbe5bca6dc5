"""Whispers to a side, and passages of the brief that are revealed to it."""

from PySide6.QtWidgets import QWidget

from gm_assistant.battle.audience import knows
from gm_assistant.phones.briefs import Part, parts_of
from gm_assistant.phones.limits import LONGEST_TEXT
from ui.services.phones import phones_of
from ui.state.workspace import Workspace
from ui.widgets.basics import Stretched, button, column, label, rename, row
from ui.widgets.inputs import Choice, Field

WORDS_SHOWN, LETTERS_SHOWN = 7, 400
BUTTON_WIDTH = 100


class Telling(QWidget):
    """What the GM tells one side in secret."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._phones = workspace, phones_of(workspace)
        self._side = Choice[str]("Side to tell", lambda _side: self.refresh())
        self._text = Field("Words to whisper", "Something for that side alone")
        self._text.setMaxLength(LONGEST_TEXT)
        self._text.returnPressed.connect(self._whisper)
        self._passage = Choice[Part]("Passage to reveal", lambda _part: self.refresh())
        self._passage.setPlaceholderText("A passage of the brief…")
        self._whispered, self._preview = label("", "muted", True), label("", "muted", True)
        whisper, self._reveal = button("Whisper", self._whisper), button("Reveal", self._turn_over)
        for each in (whisper, self._reveal):
            each.setFixedWidth(BUTTON_WIDTH)
        heading = row(label("TELL IN SECRET", "section"), Stretched(self._side), spacing=10)
        self.setLayout(
            column(heading, row(self._text, whisper), self._whispered, row(self._passage, self._reveal), self._preview)
        )

    def refresh(self) -> None:
        session, register = self._phones.switchboard.session, self._phones.switchboard.register
        battle = session.state.battle
        self._side.reoffer((name, side) for side, name in battle.side_names.items())
        side = self._side.chosen or ""
        last = next((each for each in reversed(register.whispers) if each.side == side), None)
        self._whispered.show_text(f"Last whispered: {_shortened(last.text)}" if last else "")
        revealed = register.revealed.get(side, ())
        untold = (each for each in parts_of(battle, session.scenario) if not knows(side, each.audience))
        self._passage.offer(((_title(each, each.id in revealed), each) for each in untold), self._passage.chosen)
        part = self._passage.chosen
        self._preview.show_text(_shortened(part.text) if part else "")
        self._reveal.setEnabled(part is not None)
        rename(self._reveal, "Take back" if part and part.id in revealed else "Reveal")

    def _whisper(self) -> None:
        self._phones.switchboard.whisper(self._side.chosen or "", self._text.text())
        self._text.clear()
        self._text.clearFocus()
        self._phones.announce()

    def _turn_over(self) -> None:
        switchboard = self._phones.switchboard
        if (part := self._passage.chosen) and (side := self._side.chosen):
            switchboard.reveal(part.id, side, part.id not in switchboard.register.revealed.get(side, ()))
            self._phones.announce()


def _title(part: Part, is_revealed: bool) -> str:
    words = part.text.split()
    opening = " ".join(words[:WORDS_SHOWN]) + ("…" if words[WORDS_SHOWN:] else "")
    heading = "Objective" if part.side else part.heading
    return ": ".join(filter(None, ["Revealed" if is_revealed else "", heading, opening]))


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return f"{text[:LETTERS_SHOWN]}…" if text[LETTERS_SHOWN:] else text
