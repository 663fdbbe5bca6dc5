"""What has happened, the latest first, and a line for a note."""

from itertools import groupby

from PySide6.QtWidgets import QLayout

from gm_assistant.play.log import heading
from ui.panels.panel import NO_BATTLE, Panel
from ui.widgets import page
from ui.widgets.basics import button, column, row
from ui.widgets.inputs import Field

LATEST = 40


class LogPanel(Panel):
    def build(self) -> QLayout:
        self._most = LATEST
        self.page = page.Page("Log", self._show_more)
        self.entry = Field("A note", "A note for the log")
        self.entry.returnPressed.connect(self._note)
        return column(self.page, row(self.entry, button("Note", self._note)))

    def refresh(self) -> str | None:
        if (table := self.workspace.table) is None:
            return NO_BATTLE
        lines, parts = table.log, []
        for moment, happened in groupby(reversed(lines[-self._most :]), key=lambda line: line.moment):
            parts.append(f'<p class="fine"><b>{page.text(heading(table.state, moment))}</b></p>')
            parts += [f"<p>{page.text(line.text)}</p>" for line in happened]
        if len(lines) > self._most:
            parts.append(f"<p>{page.link('Show earlier', 'more')}</p>")
        empty = page.muted("Casualties, tests and rolls will be listed here.")
        self.page.show_html("".join(parts) or empty, keep_scroll=self._most > LATEST)
        return None

    def _show_more(self, _verb: str, _subject: str) -> None:
        self._most *= 4
        self.redraw()

    def _note(self) -> None:
        if (table := self.workspace.table) and self.entry.text().strip():
            table.note(self.entry.text().strip())
            self.entry.clear()
            self.entry.clearFocus()
