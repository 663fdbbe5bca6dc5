"""A field that finds an entry as the GM types."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QRect, QStringListModel
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QStyledItemDelegate

from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from ui.widgets.events import ENTER, reported
from ui.widgets.inputs import Field

MOST_MATCHES = 40
NARROWEST_LIST = 400


class EntryPicker(Field):
    """A field that suggests entries. Enter takes the highlighted one, and a click on the empty field lists all."""

    def __init__(self, name: str, on_pick: Callable[[Entry], object], width: int = 0) -> None:
        super().__init__(name, f"{name}…", width=width)
        self._on_pick = on_pick
        self._rules: Rulebook | None = None
        self._kinds: Sequence[str] = ()
        self._matches: list[Entry] = []
        self._list = QStringListModel(self)
        self._completer = QCompleter(self._list, self)
        self._completer.setWidget(self)
        self._completer.setMaxVisibleItems(12)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated[QModelIndex].connect(lambda index: self._take(index.row()))  # type: ignore[index]
        self.textEdited.connect(lambda: self._suggest())

    def look_in(self, rules: Rulebook, kinds: Sequence[str]) -> None:
        self._rules, self._kinds = rules, kinds

    @reported()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._suggest()

    @reported()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._completer.popup()
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif popup and popup.isVisible():
            self._take(max(popup.currentIndex().row(), 0))
        elif self._rules and self.text().strip():
            self._pick(self._rules.find(self.text(), self._kinds))

    def _suggest(self) -> None:
        popup = self._completer.popup()
        if self._rules is None or popup is None:
            return
        text, rules = self.text(), self._rules
        entries = [entry for kind in self._kinds for entry in rules.entries(kind)]
        if names.key(text):
            found = [entry for entry in entries if names.matches(text, names.search_words(entry.name, *entry.aliases))]
            found.sort(key=lambda entry: not names.key(entry.name).startswith(names.key(text)))
            by_ref = {entry.ref: entry for entry in rules.named(text, self._kinds) + found}
            entries = list(by_ref.values())[:MOST_MATCHES]
        self._matches = entries
        self._list.setStringList([self._described(entry, rules) for entry in entries])
        popup.setItemDelegate(QStyledItemDelegate(popup))
        width = max(self.width(), NARROWEST_LIST)
        self._completer.complete(QRect(self.width() - width, 0, width, self.height()))
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _take(self, row: int) -> None:
        if row < len(self._matches):
            self._pick(self._matches[row])

    def _pick(self, entry: Entry) -> None:
        self._matches = []
        self._list.setStringList([])
        if popup := self._completer.popup():
            popup.hide()
        self.setText("")
        self._on_pick(entry)

    def _described(self, entry: Entry, rules: Rulebook) -> str:
        points = rules.kind(entry.kind).spec("points").of(entry) if "points" in entry.figures else ""
        about = [entry.kind, points and f"{points} pts"]
        return f"{entry.name}{entry.origin.mark}   ({', '.join(filter(None, about))})"
