"""What has happened, the latest first, with the ways to mend each entry, and a line for a note or a reminder."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from textwrap import wrap

from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.log_lines import LogLine
from gm_assistant.battle.setup import Timer
from gm_assistant.battle.timeline import Validity
from gm_assistant.battle.turn import Moment
from gm_assistant.engine.actions import Note, StartTimer
from gm_assistant.engine.mending import Correction
from gm_assistant.wording import counted, some
from ui.panels.panel import BattlePanel
from ui.state.draft import Draft
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, MenuItem, button, column, menu_button, row
from ui.widgets.inputs import Field
from ui.widgets.menu_page import MenuPage
from ui.widgets.theme import colours

LATEST, AHEAD = 10, 2
TURNS_OFFERED = 3
MENU_LETTERS, MENU_LINES = 70, 8


class LogPanel(BattlePanel):
    """The battle's log."""

    def build(self) -> QLayout:
        self._most, self._last_step = LATEST, 0
        self.page = MenuPage("Log")
        self.entry = Field("A note", "A note or reminder")
        self.entry.returnPressed.connect(self._note)
        self._draft = Draft(self.workspace, self.entry)
        remind = menu_button("Remind me", self._times, "Remind", "timer")
        return column(self.page, row(self.entry, button("Note", self._note), remind, spacing=4))

    def show_battle(self, session: BattleSession) -> None:
        self._draft.turn_to(f"note {session.id}")
        self.page.compose(partial(self._story, session))
        if session.history.last_step != self._last_step:
            self._last_step = session.history.last_step
            self.page.verticalScrollBar().setValue(0)

    def _story(self, session: BattleSession) -> Iterator[str]:
        lines, state = session.history.lines, session.state
        end = len(lines)
        while end and lines[end - 1].validity is Validity.AHEAD:
            end -= 1
        if ahead := lines[end:]:
            yield from self._ahead(ahead)
        in_doubt, first = {each.step for each in session.followed}, max(end - self._most, 0)
        for moment, places in groupby(reversed(range(first, end)), key=lambda place: lines[place].moment):
            yield _heading(page.text(state.heading(moment)))
            for place in places:
                line = lines[place]
                entry = self._entry(line, place, not in_doubt.isdisjoint(line.steps))
                yield page.unconverted(entry) if line.is_typed else entry
                if line.detail and place == end - 1:
                    yield f'<p class="fine" style="margin: 0 0 3px">{page.text(line.detail)}</p>'
        if first:
            yield _paragraph(self.page.doing("Show earlier", self._show_more))
        if not lines:
            yield page.muted(
                "Casualties, tests and rolls will be listed here. Click one to correct it or go back to it."
            )

    def _ahead(self, ahead: tuple[LogLine, ...]) -> Iterator[str]:
        """The steps that the GM has gone back past, until something else is done."""
        shown = ahead[: AHEAD if self._most == LATEST else self._most]
        tools = [self.page.doing("Redo all", partial(self._go_to, self.session.history.timeline.steps[-1].number))]
        if shown != ahead:
            tools.append(self.page.doing("Show more", self._show_more))
        yield _heading(" &nbsp;·&nbsp; ".join([f"Gone back by {counted(len(ahead), 'step')}", *tools]))
        for line in reversed(shown):
            redo = self.page.doing(f"Redo: {line.text}", partial(self._go_to, line.steps[-1]), colours().muted)
            yield _paragraph(f"<i>{redo}</i>")

    def _entry(self, line: LogLine, place: int, is_in_doubt: bool) -> str:
        if line.validity is Validity.ABANDONED:
            return _paragraph(f"<i>{page.muted(line.text)}</i>")
        menu = partial(self._entry_menu, line, place)
        if line.is_taken_back:
            return _paragraph(f"<s>{page.muted(line.text)}</s> {self.page.offering('Taken back', menu)}")
        marks = {"Corrected": line.is_corrected, "Followed from a mistake": is_in_doubt}
        tags = "".join(f'<b style="color: {colours().warning}">{mark}:</b> ' for mark, holds in marks.items() if holds)
        return _paragraph(tags + self.page.offering(line.text, menu, colours().text))

    def _entry_menu(self, line: LogLine, place: int) -> Iterator[MenuItem]:
        groups: dict[str, list[MenuItem]] = {}
        for each in self.session.corrections(line):
            groups.setdefault(each.group, []).append((each.title, partial(self._correct, each)))
        yield from groups.pop("", [])
        yield from groups.items()
        step = self.session.history.end_of(place)
        yield (
            "Go back to just after this",
            partial(self._go_to, step) if step < self.session.history.last_step else None,
        )
        yield "Go back to just before this", partial(self._go_to, line.steps[0] - 1)
        if line.detail:
            yield SEPARATOR
            yield from ((words, None) for words in wrap(line.detail, MENU_LETTERS, max_lines=MENU_LINES))

    def _go_to(self, step: int) -> None:
        self.session.go_to(step)

    def _correct(self, correction: Correction) -> None:
        session = self.session
        was_due = {each.key for each in session.agenda.due}
        session.correct(correction)
        if owed := [each.heading(session.state) for each in session.agenda.due if each.key not in was_due]:
            self.workspace.said.emit(f"Corrected. Now owed: {some(owed, 3)}.")
        if session.followed:
            self.workspace.go("tracker")

    def _show_more(self) -> None:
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


def _heading(html: str) -> str:
    return f'<p class="fine" style="margin: 4px 0 0"><b>{html}</b></p>'


def _paragraph(html: str) -> str:
    return f'<p style="margin: 3px 0">{html}</p>'
