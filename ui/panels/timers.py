"""What holds for now: special rules, timers, and the clouds, fields and weather in play."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle import features, timers
from gm_assistant.battle.events import Altered, TimerStopped
from gm_assistant.battle.setup import Timer
from gm_assistant.engine.actions import StartTimer
from gm_assistant.measures import as_typed
from ui.panels.panel import BattlePanel
from ui.state.draft import Draft
from ui.widgets import page
from ui.widgets.basics import STRETCH, MenuItem, Stretched, button, column, label, menu_button, row, scrolling
from ui.widgets.recycler import Stack, StackPart
from ui.widgets.timer_form import TimerForm


class TimersPanel(BattlePanel):
    """Lists, starts and stops the battle's timers and lingering effects."""

    def build(self) -> QLayout:
        self._timers, self._features, self._form = Stack(spacing=6), Stack(spacing=6), TimerForm(self._show_draft)
        self._form.title.returnPressed.connect(self._start)
        self._draft = Draft(self.workspace, self._form.title, self._form.turns)
        self._rules = page.Page("Special rules")
        self._rules.grow_to_fit()
        start = button("Start this timer", self._start, "primary", "timer")
        add = menu_button("Put on the table", self._lingering, "Put on the table", "add")
        running = label("TIMERS", "section"), self._timers
        new = label("NEW TIMER", "section"), self._form, row(STRETCH, start)
        lingering = label("CLOUDS, FIELDS AND WEATHER", "section"), self._features, row(add, STRETCH)
        return column(scrolling(column(self._rules, *running, *new, *lingering, STRETCH, spacing=8)))

    def show_battle(self, session: BattleSession) -> None:
        rules = session.state.battle.special_rules
        self._rules.setVisible(bool(rules))
        self._rules.show_html(
            "".join(f"<b>§ {page.typed_text(each.heading)}</b>{page.as_typed(each.text)}" for each in rules)
        )
        self._timers.show_parts(self._timer_lines(session))
        self._features.show_parts(self._feature_lines(session))
        self._draft.turn_to(f"timer {session.id}", ["", "1"])
        self._show_draft(self._form.as_typed())

    def _show_draft(self, draft: Timer) -> None:
        state = self.session.state
        sides = state.battle.side_names
        side = draft.side if draft.side in sides else state.moment.side or state.battle.sides[0]
        phases = state.rules.manifest.phases
        phase = min(phases, key=lambda each: each.id != draft.phase).id
        self._form.show_timer(replace(draft, side=side, phase=phase, turns=draft.turns or "1"), sides, phases)

    def _timer_lines(self, session: BattleSession) -> Iterator[StackPart]:
        state = session.state
        for countdown in timers.running(state):
            title, ends = countdown.timer.title, timers.end_of(countdown, state)
            about = f"Runs to {state.heading(ends)}" if ends else "Its length is still to be rolled"
            secrecy = "Open" if countdown.timer.is_open else "Secret"
            yield _line(title, as_typed(title), f"{secrecy}. {about}.", "Stop", partial(self._stop, title))
        for timer in (each for each in state.battle.timers if each.title not in state.countdowns):
            stage = state.stage_name(state.schedule.stage(timer.side, timer.phase))
            about = f"Not started. Turns: {timer.turns}, ending in {stage}."
            yield _line(timer, as_typed(timer.title), about, "Start", partial(self._start_timer, timer))

    def _feature_lines(self, session: BattleSession) -> Iterator[StackPart]:
        for key, each in session.state.features.items():
            since = f"Since {session.state.heading(each.since)}"
            yield _line(key, features.described(each), since, "Remove", partial(self._remove, key))

    def _start_timer(self, timer: Timer) -> None:
        self.session.do(StartTimer(timer))

    def _start(self) -> None:
        draft = self._form.as_typed()
        self._show_draft(draft)
        self.session.do(StartTimer(draft))
        self._form.title.clear()
        self.setFocus()
        self._show_draft(replace(draft, title=""))

    def _stop(self, title: str) -> None:
        self.session.record(f"stop of {title}", TimerStopped(title))

    def _remove(self, key: int) -> None:
        self.session.record(f"removal of {self.session.state.features[key].entry.name}", Altered(key, 0))

    def _lingering(self) -> Iterator[MenuItem]:
        session = self.session
        for kind in session.game.kinds:
            entries = filter(features.lingers, session.game.rules.entries(kind.name))
            if items := [(each.name, partial(session.record, each.name, features.placed(each))) for each in entries]:
                yield kind.title, items


def _line(key: Hashable, title: str, about: str, verb: str, action: Callable[[], object]) -> StackPart:
    def build() -> QLayout:
        words = column(label(title, "strong", wrap=True), label(about, "muted", wrap=True), spacing=0)
        return row(Stretched(words), button(verb, action, name=f"{verb} {title}"))

    return (key, title, about), build
