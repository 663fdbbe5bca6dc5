"""What the selection carries, and how much room it has left."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.forces.roster import Item
from gm_assistant.plugin.outfitter import Room
from gm_assistant.wording import number
from ui.widgets.basics import Stretched, button, column, label, row
from ui.widgets.theme import colours, font

METER_HEIGHT, MOST_PIPS = 20, 12


class GearRow(QWidget):
    """One item, with buttons to swap it and to remove it."""

    def __init__(self, on_swap: Callable[[Item], object], on_remove: Callable[[Item], object]) -> None:
        super().__init__()
        self._name, self._about = label(look="strong", wrap=True), label(look="small", wrap=True)
        self._swap = button("Swap", lambda: on_swap(self._item), "quiet")
        self._remove = button("", lambda: on_remove(self._item), "quiet", "close")
        self.setLayout(row(Stretched(column(self._name, self._about, spacing=0)), self._swap, self._remove, spacing=2))

    def present(self, item: Item, who: str, about: str) -> None:
        self._item = item
        self._name.setText(f"{item} {who}".strip())
        self._about.show_text(about)
        self._swap.setAccessibleName(f"Swap {item.entry.name}")
        self._remove.setAccessibleName(f"Remove {item.entry.name}")


class RoomMeter(QWidget):
    """Mounts or seats as boxes, filled where they are taken, and the same in words."""

    def __init__(self) -> None:
        super().__init__()
        self._room = Room("", 0, 0)
        self.setFixedHeight(METER_HEIGHT)

    def present(self, room: Room) -> None:
        self._room, spare = room, room.size - room.used
        left = f"{number(spare)} free" if spare > 0 else f"{number(-spare)} over" if spare else "full"
        self.setAccessibleName(room.name)
        self.setAccessibleDescription(f"{number(room.used)} of {number(room.size)}, {left}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, theme, middle = self._room, colours(), Qt.AlignmentFlag.AlignVCenter
        ink = QColor(theme.warning if room.used > room.size else theme.accent)
        with QPainter(self) as painter:
            painter.setFont(font(12))
            painter.drawText(self.rect(), middle, room.name)
            painter.drawText(self.rect(), middle | Qt.AlignmentFlag.AlignRight, self.accessibleDescription())
            bar = QRect(105, 5, self.width() - 215, METER_HEIGHT - 11)
            if bar.width() < 2 * MOST_PIPS or not room.size:
                return
            pips = int(room.size) if room.size <= MOST_PIPS and room.size % 1 == 0 else 1
            step = min(bar.width() // pips, 18) if room.size <= MOST_PIPS else bar.width()
            painter.setPen(ink)
            for place in range(pips):
                pip = QRect(bar.left() + place * step, bar.top(), step - 4, bar.height())
                filled = min(max(room.used * pips / room.size - place, 0), 1)
                painter.fillRect(pip.left(), pip.top(), round(pip.width() * filled), pip.height(), ink)
                painter.drawRect(pip)
