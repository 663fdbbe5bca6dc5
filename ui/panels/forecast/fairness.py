"""Make it fair: the split to aim for, and the changes that were found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from gm_assistant.app.forecasts import adopt, campaign_rosters, casting_of, roster_notes
from gm_assistant.forecast.fairness import FAIR_ALREADY, Remedy, Split, miss_of, split_of
from gm_assistant.forecast.summary import Summary
from gm_assistant.wording import counted, listed, signed
from ui.panels.forecast.forecaster import Forecast, Quest, forecaster_of
from ui.panels.forecast.result import interval_of, share
from ui.panels.forecast.subject import ScenarioSubject
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, row, scrolling
from ui.widgets.inputs import Choice
from ui.widgets.recycler import Stack, StackPart

SHARES = (0.6, 0.7, 0.8)
ABOUT = (
    "It tries more or fewer models, other weapons and later arrivals, and offers the three that come nearest. "
    "Nothing changes until you apply one."
)
IN_A_CAMPAIGN = " A campaign's rosters stay as they are, so their units can only come late or be left out."


class FairnessPage(QWidget):
    """The offers show as each is confirmed."""

    def __init__(self, workspace: Workspace, on_search: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self._aim = Choice[tuple[str, float]]("Aim for", bool)
        self._search = button("Find changes", on_search)
        self._verdict, self._about = label(look="strong", wrap=True), label(look="muted", wrap=True)
        self._offers = Stack(spacing=8)
        self._applied: tuple[Remedy, object] | None = None
        """The last one, with the scenario as it left it."""
        aim = row(label("Aim for", "muted"), Stretched(self._aim), self._search, STRETCH)
        self.setLayout(column(aim, scrolling(column(self._verdict, self._about, self._offers, STRETCH)), spacing=10))

    def split(self, subject: ScenarioSubject) -> Split:
        self._offer_aims(subject)
        return split_of([side.id for side in subject.sides], *self._aim.chosen or ())

    def is_applied(self, subject: ScenarioSubject) -> bool:
        return self._applied is not None and self._applied[1] == subject.basis

    def present(self, subject: ScenarioSubject, forecast: Forecast | None, is_busy: bool) -> None:
        self._subject = subject
        self._offer_aims(subject)
        self._search.setEnabled(not is_busy)
        quest = forecast.quest if forecast else None
        remedies = quest.findings.remedies if quest and quest.findings else ()
        before = forecast.summary if forecast else None
        self._verdict.show_text(_verdict(quest, before, is_busy) if quest and before else "")
        about = ABOUT + IN_A_CAMPAIGN if campaign_rosters(self._workspace.app, subject.scenario) else ABOUT
        self._about.setText(f"Before any change: {_chances(before)}." if before and remedies else about)
        is_current = forecast is not None and forecast.subject.basis == subject.basis
        self._offers.show_parts(self._offer(place, each, is_current) for place, each in enumerate(remedies, 1))

    def _offer_aims(self, subject: ScenarioSubject) -> None:
        uneven = ((f"{side.name} to win {share(each)}", (side.id, each)) for side in subject.sides for each in SHARES)
        self._aim.reoffer([("Even chances", ("", 0)), *uneven])

    def _offer(self, place: int, remedy: Remedy, is_current: bool) -> StackPart:
        app, scenario, summary = self._workspace.app, self._subject.scenario, remedy.summary
        is_applied = self._applied is not None and self._applied[0] is remedy and self.is_applied(self._subject)
        points = listed(f"{s.name} {signed(remedy.points[s.id])} points" for s in summary.sides if remedy.points[s.id])
        notes = tuple(roster_notes(app, scenario, remedy.casting)) if is_current else ()
        ranges = ", ".join(f"{side.name} {interval_of(side)}" for side in summary.sides)

        def build() -> QLayout:
            apply = button(
                "✓ Applied" if is_applied else "Apply", partial(self._apply, remedy), name=f"Apply change {place}"
            )
            apply.setEnabled(is_current)
            words = column(
                label(_chances(summary), "score", wrap=True),
                *([] if remedy.is_near else [label("This is not near the aim.", "objection")]),
                *(label(step, wrap=True) for step in remedy.steps),
                label(" ".join([f"{points}." if points else "No change in points.", *notes]), "muted", wrap=True),
                label(f"From {counted(summary.games, 'fresh game')}: {ranges}.", "small", wrap=True),
                spacing=3,
            )
            return column(
                frame(row(Stretched(words), apply, spacing=12, margin=10), "chosen" if is_applied else "card")
            )

        return (place, id(remedy), remedy.steps, ranges, notes, is_current, is_applied), build

    def _apply(self, remedy: Remedy) -> None:
        space, subject = self._workspace, self._subject
        forecaster_of(space).cancel()
        with space.one_redraw():
            adopt(space.app, subject.id, subject.casting, remedy.casting)
            assert space.scenario
            self._applied = remedy, casting_of(space.app, space.scenario)
        space.said.emit("The change is made. Undo takes it back.")


def _chances(summary: Summary) -> str:
    draws = [f"draws {share(summary.draws)}"] if summary.draws else []
    return " · ".join([*(f"{side.name} {share(side.wins)}" for side in summary.sides), *draws])


def _verdict(quest: Quest, before: Summary, is_busy: bool) -> str:
    if not quest.is_done:
        return "" if is_busy else "The search was stopped before its end."
    if miss_of(before, quest.split) <= FAIR_ALREADY:
        return f"It is there already, and needs no change: {_chances(before)}."
    if not (quest.findings and quest.findings.remedies):
        return "No small change can be made that keeps these forces legal."
    if near := sum(each.is_near for each in quest.findings.remedies):
        return f"{counted(near, 'change comes', 'changes come')} near the aim."
    return "No small change gets near. These came closest. Try other tactics, objectives or places to set up."
