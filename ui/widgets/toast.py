"""A message that floats over the foot of the window, and never blocks it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from ui.widgets.basics import Stretched, button, label, rename, row, set_look

WIDTH = 640
NEWS_MS, ERROR_MS = 6000, 20_000
LONGEST = 900


class Toast(QFrame):
    """Shows news, an error or a question for a few seconds."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.message = label(wrap=True)
        self._action: Callable[[], object] = self.hide
        self._answer = button("", self._agree)
        self.setLayout(
            row(Stretched(self.message), self._answer, button("", self.hide, "quiet", "close", "Dismiss"), margin=10)
        )
        set_look(self, "toast")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def ask(self, question: str, answer: str, action: Callable[[], object]) -> None:
        """Nothing happens unless the GM presses the answer."""
        self._action = action
        self.say(question, is_error=True, answer=answer)

    def offer(self, news: str, answer: str, action: Callable[[], object]) -> None:
        self._action = action
        self.say(news, answer=answer)

    def say(self, text: str, is_error: bool = False, answer: str = "") -> None:
        rename(self._answer, answer)
        self._answer.setVisible(bool(answer))
        self.message.setText(text[:LONGEST])
        set_look(self, "toast-error" if is_error else "toast")
        self.ensurePolished()
        width = min(WIDTH, self._window.width() - 24)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        # High enough to leave the buttons at the foot of each panel in reach.
        self.setGeometry((self._window.width() - width) // 2, self._window.height() - height - 64, width, height)
        self.show()
        self.raise_()
        self._timer.start(ERROR_MS if is_error or answer else NEWS_MS)

    def complain(self, text: str) -> None:
        self.say(text, is_error=True)

    def _agree(self) -> None:
        self.hide()
        self._action()
