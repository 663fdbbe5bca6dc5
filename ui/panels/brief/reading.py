"""The brief as one player will read it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.view import Brief, view_for
from gm_assistant.wording import number
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import Stretched, column, label
from ui.widgets.inputs import Choice


class Reading(QWidget):
    """A page of all that the chosen side is told, from the same view as its pack."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._reader = Choice[str]("Read as", lambda _side: self._show())
        self._page = page.Page("What this side reads")
        self.setLayout(column(label("WHAT A PLAYER READS", "section"), self._reader, Stretched(self._page)))

    def show_scenario(self, scenario: Scenario, reader: str = "") -> None:
        """With no reader, it keeps the one that it has."""
        self._reader.offer(((side.name, side.id) for side in scenario.sides), reader or self._reader.chosen, True)
        self._show()

    def _show(self) -> None:
        if (scenario := self._workspace.scenario) and (reader := self._reader.chosen):
            scenarios = self._workspace.app.scenarios
            view = view_for(
                reader, scenario, scenarios.forces(scenario, is_strict=False), scenarios.game(scenario).rules
            )
            self._page.show_html("".join(_parts(view.brief)) or page.muted("Nothing yet."), keep_scroll=True)


def _parts(brief: Brief) -> Iterator[str]:
    for each in (*brief.passages, *brief.special_rules):
        yield f"<h4>{page.typed_text(each.heading)}</h4>{page.as_typed(each.text)}"
    if brief.aims:
        yield "<h4>Objectives</h4>"
        yield from (
            page.bullet(page.typed_text(f"{aim.side}: {aim.text} ({number(aim.points)})")) for aim in brief.aims
        )
    if brief.clocks:
        yield "<h4>Timers</h4>"
        yield from (page.bullet(page.typed_text(f"{clock.title}: {clock.runs}")) for clock in brief.clocks)
