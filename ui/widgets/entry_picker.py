"""A field that finds an entry as the GM types."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QRect, QStringListModel, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QStyledItemDelegate

from gm_assistant.forces.factions import Belonging
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from ui.widgets.events import ENTER, reported
from ui.widgets.inputs import Field

MOST_MATCHES = 40
NARROWEST_LIST = 400


class EntryPicker(Field):
    """A field that suggests entries. Enter takes the highlighted one, and a click on the empty field lists all."""

    def __init__(
        self,
        name: str,
        on_pick: Callable[[Entry], object],
        points: Callable[[Entry], str] = lambda _: "",
        width: int = 0,
    ) -> None:
        """`points` prices an entry that has no such figure."""
        super().__init__(name, f"{name}…", width=width)
        self._on_pick, self._points = on_pick, points
        self._rules: Rulebook | None = None
        self._kinds: Sequence[str] = ()
        self._belonging: Belonging | None = None
        self._matches: list[Entry] = []
        self._list = QStringListModel(self)
        self._completer = QCompleter(self._list, self)
        self._completer.setWidget(self)
        self._completer.setMaxVisibleItems(12)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated[QModelIndex].connect(lambda index: self._take(index.row()))  # type: ignore[index]
        self.textEdited.connect(lambda: self._suggest())

    def look_in(self, rules: Rulebook, kinds: Sequence[str], belonging: Belonging | None = None) -> None:
        """What does not belong is offered last to one who types, and behind a last row to one who browses."""
        self._rules, self._kinds, self._belonging = rules, kinds, belonging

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

    def _suggest(self, the_rest: bool = False) -> None:
        popup = self._completer.popup()
        if self._rules is None or popup is None:
            return
        text, rules = self.text(), self._rules
        entries = [entry for kind in self._kinds for entry in rules.entries(kind)]
        usual = {entry.ref: entry for entry in (self._belonging.usual(entries) if self._belonging else entries)}
        rest = [entry for entry in entries if entry.ref not in usual]
        if names.key(text):
            found = [entry for entry in entries if names.matches(text, names.search_words(entry.name, *entry.aliases))]
            found.sort(
                key=lambda entry: (entry.ref not in usual, not names.key(entry.name).startswith(names.key(text)))
            )
            entries = list({entry.ref: entry for entry in rules.named(text, self._kinds) + found}.values())[
                :MOST_MATCHES
            ]
        else:
            entries = rest if the_rest else list(usual.values())
        self._matches = entries
        more = [f"Show the other {len(rest)}…"] if rest and not the_rest and not names.key(text) else []
        self._list.setStringList([self._described(entry, rules) for entry in entries] + more)
        popup.setItemDelegate(QStyledItemDelegate(popup))
        width = max(self.width(), NARROWEST_LIST)
        self._completer.complete(QRect(self.width() - width, 0, width, self.height()))
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _take(self, row: int) -> None:
        if row < len(self._matches):
            self._pick(self._matches[row])
        elif row == len(self._matches) == self._list.rowCount() - 1:
            # The completer hides its list after it reports the click.
            QTimer.singleShot(0, self, lambda: self._suggest(the_rest=True))

    def _pick(self, entry: Entry) -> None:
        self._matches = []
        self._list.setStringList([])
        if popup := self._completer.popup():
            popup.hide()
        self.clear()
        self._on_pick(entry)

    def _described(self, entry: Entry, rules: Rulebook) -> str:
        own = rules.kind(entry.kind).spec("points").of(entry) if "points" in entry.figures else ""
        points = own or self._points(entry)
        about = [entry.kind, points and f"{points} pts", self._belonging.objection(entry) if self._belonging else ""]
        return f"{entry.name}{entry.origin.mark}   ({', '.join(filter(None, about))})"
