"""What has happened, the latest first, and a line for a note or a reminder."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.setup import Timer
from gm_assistant.battle.turn import Moment
from gm_assistant.engine.actions import Note, StartTimer
from ui.panels.panel import BattlePanel
from ui.state.draft import Draft
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, MenuItem, button, column, menu_button, row
from ui.widgets.inputs import Field

LATEST = 10
TURNS_OFFERED = 3


class LogPanel(BattlePanel):
    """The battle's log."""

    def build(self) -> QLayout:
        self._most = LATEST
        self.page = page.Page("Log", self._show_more)
        self.entry = Field("A note", "A note or reminder")
        self.entry.returnPressed.connect(self._note)
        self._draft = Draft(self.workspace, self.entry)
        remind = menu_button("Remind me", self._times, "Remind", "timer")
        return column(self.page, row(self.entry, button("Note", self._note), remind, spacing=4))

    def show_battle(self, session: BattleSession) -> None:
        self._draft.turn_to(f"note {session.id}")
        lines, parts = session.log, []
        for moment, happened in groupby(reversed(lines[-self._most :]), key=lambda line: line.moment):
            parts.append(f'<p class="fine"><b>{page.text(session.state.heading(moment))}</b></p>')
            parts += [f"<p>{page.text(line.text)}</p>" for line in happened]
        if len(lines) > self._most:
            parts.append(f"<p>{page.link('Show earlier', 'more')}</p>")
        empty = page.muted("Casualties, tests and rolls will be listed here.")
        self.page.show_html("".join(parts) or empty, keep_scroll=self._most > LATEST)

    def _show_more(self, _verb: str, _subject: str) -> None:
        self._most *= 4
        self.redraw()

    def _note(self) -> None:
        if text := self.entry.text().strip():
            self.session.do(Note(text))
            self._clear()

    def _times(self) -> Iterator[MenuItem]:
        state = self.session.state
        now, openings = state.moment, state.schedule.openings()
        stages = [(state.schedule.after(now), 1), (state.schedule.end_of_this_turn(now), 1)]
        stages += [(stage, turns) for stage in openings for turns in range(1, TURNS_OFFERED + 1)]
        times = {stage.next_after(now, turns): turns for stage, turns in stages}
        for when, turns in sorted(times.items()):
            yield state.heading(when), partial(self._remind, when, turns)
        yield SEPARATOR
        yield "Another time, or the scenario's timers…", partial(self.workspace.go, "timers")

    def _remind(self, when: Moment, turns: int) -> None:
        self.session.do(StartTimer(Timer(self.entry.text().strip() or "Reminder", when.side, when.phase, str(turns))))
        self._clear()

    def _clear(self) -> None:
        self.entry.clear()
        self.entry.clearFocus()
