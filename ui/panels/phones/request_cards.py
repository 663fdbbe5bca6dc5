"""What players have asked from their phones, for the GM to accept or refuse."""

from PySide6.QtWidgets import QFrame

from gm_assistant.phones.register import Request
from gm_assistant.phones.requests import caution
from ui.services.phones import Phones, phones_of
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, OnceButton, button, column, label, row, set_look
from ui.widgets.recycler import Recycler, Showing

MOST_CARDS = 2
"""The reminders must stay in sight beneath them."""


class RequestCards(Recycler):
    """The oldest that are waiting."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(column(spacing=5))
        self._workspace, self._phones = workspace, phones_of(workspace)
        self._phones.changed.connect(self.refresh)

    def refresh(self) -> None:
        waiting = self._phones.switchboard.waiting() if self._workspace.session else []
        more = len(waiting) - MOST_CARDS
        cards = enumerate(waiting[:MOST_CARDS], 1)
        self.present(self._card(each, more if place == MOST_CARDS else 0) for place, each in cards)

    def _card(self, request: Request, more: int) -> Showing:
        at = self._phones.switchboard.session.position
        title = f"From {at.state.battle.army(request.side).name}"
        words = title, request.text, caution(request, at), f"{more} more to come" if more > 0 else ""
        return Showing(RequestCard, (self._phones,), (request.id, words))


class RequestCard(QFrame):
    """One request."""

    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones, self._request = phones, ""
        self._words = label("", "strong", True), label(wrap=True), label("", "objection", True), label(look="muted")
        *words, more = self._words
        accept = button("Accept", self._accept, icon="check", sort=OnceButton)
        buttons = row(accept, button("Refuse", self._refuse, sort=OnceButton), more, STRETCH)
        self.setLayout(column(column(*words, spacing=1), buttons, spacing=4, margin=7))
        self.setMinimumWidth(1)
        set_look(self, "chosen")

    def present(self, request: str, words: tuple[str, ...]) -> None:
        self._request = request
        self.setAccessibleName(words[0])
        for each, text in zip(self._words, words, strict=True):
            each.show_text(text)

    def _accept(self) -> None:
        self._phones.switchboard.accept(self._request)

    def _refuse(self) -> None:
        self._phones.switchboard.refuse(self._request)
        self._phones.announce()
