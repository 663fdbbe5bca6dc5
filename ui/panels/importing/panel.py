from PySide6.QtWidgets import QLayout

from ui.panels.panel import Panel
from ui.widgets.basics import column


class ImportPanel(Panel):
    def build(self) -> QLayout:
        return column()

    def refresh(self) -> str | None:
        return "Nothing here yet."
