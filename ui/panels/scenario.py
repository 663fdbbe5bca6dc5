"""A scenario's outline: its sides, its warnings, the parts of its brief, and the way into play."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget

from gm_assistant.battle.audience import audience_name
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.rules import names
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import Scenario
from ui.panels.panel import NO_SCENARIO, Panel
from ui.panels.scenario_warnings import ScenarioWarnings
from ui.services.new_scenario import ways_to_start
from ui.widgets.basics import (
    SEPARATOR,
    MenuItem,
    Stretched,
    button,
    column,
    label,
    menu_button,
    row,
    scrolling,
)
from ui.widgets.inputs import TitleBar

SHORTEST_OUTLINE = 120


class ScenarioPanel(Panel):
    """The open scenario's sides and the outline of its brief."""

    def build(self) -> QLayout:
        space = self.workspace
        self.title = TitleBar("Scenario", self._rename, partial(space.menu_of, Scenario), self._menu)
        self._warnings = ScenarioWarnings(self.workspace, tallest=110)
        self.outline = QListWidget()
        self.outline.setAccessibleName("Brief")
        self.outline.setMinimumHeight(SHORTEST_OUTLINE)
        self.outline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.outline.itemClicked.connect(lambda item: self.workspace.go("brief", passage=self.outline.row(item)))
        self.outline.itemActivated.connect(self.outline.itemClicked)
        adding = row(
            button("Text", partial(self._add, Paragraph), icon="add", name="Add a paragraph"),
            button("Objective", partial(self._add, Objective), icon="add", name="Add an objective"),
            button("Timer", partial(self._add, Timer), icon="add", name="Add a timer"),
            spacing=3,
        )
        body = column(label("BRIEF", "section"), Stretched(self.outline))
        new = menu_button("Start another scenario", partial(ways_to_start, space), "New", "add")
        return column(self.title, scrolling(body), self._warnings, adding, row(new, None, spacing=3))

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        self.title.name.show_text(scenario.name)
        self._warnings.check(scenario)
        lines = [
            f"{editing.title_of(each)}  ·  {audience_name(editing.audience_of(each), scenario.side_names)}"
            for each in editing.passages(scenario)
        ]
        if lines != [self.outline.item(place).text() for place in range(self.outline.count())]:
            self.outline.clear()
            self.outline.addItems(lines)
        self.outline.setCurrentRow(self.workspace.place.passage)
        return None

    def _rename(self, name: str) -> None:
        self.workspace.edit_scenario("rename the scenario", lambda scenario: replace(scenario, name=name))

    def _menu(self) -> Iterator[MenuItem]:
        space, scenario = self.workspace, self.workspace.scenario
        assert scenario
        game = self.app.registry.game(scenario.system)

        def setting(title: str, **changes: object) -> MenuItem:
            return title, partial(space.edit_scenario, title.lower(), lambda each: replace(each, **changes))

        yield "Add a side", partial(self.app.scenarios.add_side, space.place.scenario)
        yield SEPARATOR
        for turn in game.manifest.turns:
            if turn != game.manifest.turn_order(scenario.turn):
                yield setting(f"Play as “{turn.name}”", turn=turn.id)
        for option, switch in game.manifest.switches().items():
            on = scenario.switches.get(option, switch.on)
            yield setting(
                f"Switch {'off' if on else 'on'} “{switch.name}”", switches=scenario.switches | {option: not on}
            )
        yield SEPARATOR
        if scenario.waived:
            yield setting("Bring back waived warnings", waived=())
        yield "Delete", partial(space.delete, space.place.scenario, scenario.name)

    def _add(self, kind: type[editing.Passage]) -> None:
        """A new part is secret until the GM says who is told."""
        if scenario := self.workspace.scenario:
            side, phase = scenario.sides[0].id, self.app.registry.game(scenario.system).manifest.phases[0].id
            title = names.unused("Timer", (each.title for each in scenario.timers))
            blanks: list[editing.Passage] = [Paragraph(), Objective(side, "", 1), Timer(title, side, phase)]
            [blank] = [each for each in blanks if isinstance(each, kind)]
            grown = editing.with_added(scenario, blank)
            self.workspace.edit_scenario(f"add {kind.__name__.lower()}", lambda _: grown)
            places = [place for place, each in enumerate(editing.passages(grown)) if each is blank]
            self.workspace.go("brief", passage=places[0])
