"""A batch's cards, in as many columns as there is room for. Each part has a die to re-roll it and a lock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QLayout, QPushButton, QScrollArea, QWidget

from gm_assistant.generators.batch import Spot
from ui.panels.generators.cards import CardContent, GearLine
from ui.widgets import page
from ui.widgets.basics import Stretched, button, column, frame, label, row
from ui.widgets.recycler import Stack, StackPart
from ui.widgets.theme import colours

NARROWEST_CARD = 400
MOST_COLUMNS = 3


class CardView(QScrollArea):
    """Only the cards that have changed are built again, so that a finger can stay on the same die."""

    def __init__(self, on_reroll: Callable[[Spot], object], on_lock: Callable[[Spot], object]) -> None:
        super().__init__()
        self._on_reroll, self._on_lock = on_reroll, on_lock
        self._cards: list[CardContent] = []
        self._locks = frozenset[Spot]()
        self._stacks = [Stack(spacing=8) for _ in range(MOST_COLUMNS)]
        self._columns = [frame(column(stack, Stretched(QWidget()), spacing=0)) for stack in self._stacks]
        self._footnote = label(look="small", wrap=True)
        self.setAccessibleName("Result")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(
            frame(column(row(*map(Stretched, self._columns), spacing=8), self._footnote, Stretched(QWidget())))
        )

    def show_cards(self, cards: list[CardContent], locks: frozenset[Spot], footnote: str) -> None:
        focused = QApplication.focusWidget()
        place = focused.property("place") if focused else None
        self._cards, self._locks = cards, locks
        self._footnote.show_text(footnote)
        self._lay_out()
        for each in self.findChildren(QPushButton) if place else ():
            if each.property("place") == place and not each.isHidden():
                each.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        count = max(min(self.width() // NARROWEST_CARD, MOST_COLUMNS, len(self._cards)), 1)
        parts = [self._part(place, card) for place, card in enumerate(self._cards)]
        for place, (stack, holder) in enumerate(zip(self._stacks, self._columns, strict=True)):
            stack.show_parts(parts[place::count] if place < count else ())
            holder.setVisible(place < count)

    def _part(self, place: int, card: CardContent) -> StackPart:
        locked = self._locks & {card.spot, *(line.spot for line in card.gear)}
        return (place, card, locked, colours()), partial(self._card, card)

    def _card(self, card: CardContent) -> QLayout:
        inside = column(spacing=3, margin=8)
        if card.title:
            title = Stretched(label(card.title, "score", wrap=True))
            inside.addLayout(row(title, label(card.aside, "muted"), *self._dice(card.spot, card.title), spacing=4))
        if card.body:
            body = page.Page(card.title or "Story")
            body.grow_to_fit()
            body.show_html(card.body)
            inside.addWidget(body)
        for line in card.gear:
            if line.heading:
                inside.addSpacing(4)
                inside.addWidget(label(line.heading.upper(), "section"))
            inside.addLayout(self._gear(line))
        return column(frame(inside, "card"))

    def _gear(self, line: GearLine) -> QLayout:
        words = column(label(line.name, "strong", wrap=True), spacing=0)
        if line.about:
            words.addWidget(label(line.about, "muted", wrap=True))
        return row(Stretched(words), *self._dice(line.spot, line.name), spacing=4)

    def _dice(self, spot: Spot | None, name: str) -> list[QWidget]:
        if spot is None:
            return []
        die = button("", partial(self._on_reroll, spot), icon="dice", name=f"Re-roll {name}")
        verb, icon = ("Unlock", "locked") if spot in self._locks else ("Lock", "unlocked")
        lock = button("", partial(self._on_lock, spot), "quiet", icon, f"{verb} {name}")
        lock.setCheckable(True)
        lock.setChecked(spot in self._locks)
        die.setProperty("place", f"die {spot}")
        lock.setProperty("place", f"lock {spot}")
        return [die, lock]
