"""A scenario's outline: its name, how it is played, and its paragraphs, objectives and timers."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLayout, QTreeWidget, QTreeWidgetItem

from gm_assistant.battle.audience import audience_name
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.measures import shown
from gm_assistant.rules import names
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import listed
from ui.panels.panel import Panel
from ui.services import fixes
from ui.services.new_scenario import ways_to_start
from ui.widgets.basics import (
    SEPARATOR,
    STRETCH,
    MenuItem,
    Stretched,
    button,
    column,
    frame,
    label,
    menu_button,
    refill,
    rename,
    row,
)
from ui.widgets.inputs import TitleBar
from ui.widgets.menu_page import ticked
from ui.widgets.theme import colours, font

SECTIONS: dict[type[editing.Passage], tuple[str, str]] = {
    Paragraph: ("BRIEF", "Nothing is written yet"),
    Objective: ("OBJECTIVES", "No way to score yet"),
    Timer: ("TIMERS", "None. They are optional"),
}
"""The heading of each, and what it says while it is empty."""
PLACE = Qt.ItemDataRole.UserRole
READERS_WIDTH = 116
INTRODUCTION = "A scenario says who fights, what each side is told, and how it wins."


class ScenarioPanel(Panel):
    """The outline of the open scenario, or else the ways to start one."""

    def build(self) -> QLayout:
        space = self.workspace
        self.title = TitleBar("Scenario", self._rename, partial(space.menu_of, Scenario), self._menu)
        self._campaign = button("", lambda: space.open_campaign(space.place.campaign), "quiet", "campaign")
        self._campaign.setMinimumWidth(1)
        self._drawn: object = None
        self._items: list[QTreeWidgetItem] = []
        self.outline = self._new_outline()
        adding = row(
            button("Paragraph", self._add_paragraph, icon="add", name="Add a paragraph"),
            button("Objective", self._add_objective, icon="add", name="Add an objective"),
            button("Timer", self._add_timer, icon="add", name="Add a timer"),
            spacing=3,
        )
        options = menu_button("Rules of play", self._options, "Rules of play", "chevron-down")
        new = menu_button("Start another scenario", partial(ways_to_start, space), "New scenario", "scenario")
        self._open = frame(column(self.title, self._campaign, adding, Stretched(self.outline), row(options, new)))
        self._ways = column(spacing=8)
        self._none = frame(
            column(label("Start a scenario", "title"), label(INTRODUCTION, "muted", True), self._ways, STRETCH)
        )
        return column(self._open, self._none)

    def refresh(self) -> None:
        scenario = self.workspace.scenario
        self._open.setVisible(scenario is not None)
        self._none.setVisible(scenario is None)
        if scenario is None:
            self._offer_ways()
            return
        self.title.name.show_text(scenario.name)
        campaign = self.app.transactions.get(Campaign, self.workspace.place.campaign)
        self._campaign.setVisible(campaign is not None)
        rename(self._campaign, f"Part of {campaign.name}" if campaign else "")
        self._show_outline(scenario)

    def take_focus(self) -> None:
        super().take_focus()
        self.title.name.selectAll()

    def _offer_ways(self) -> None:
        space = self.workspace
        ways = [*ways_to_start(space), ("Open a scenario", space.menu_of(Scenario) or None)]
        buttons = (
            button(title, action)
            if callable(action)
            else menu_button(title, partial(list, action), title, "chevron-down")
            for title, action in ways
            if action
        )
        forces = listed(roster.name for roster in space.lineup.values())
        about = [label(f"A blank or rolled one will field {forces}.", wrap=True)] if forces else []
        refill(self._ways, *about, *buttons)

    def _new_outline(self) -> QTreeWidget:
        outline = QTreeWidget()
        outline.setAccessibleName("Brief")
        outline.setHeaderLabels(["", "Told to"])
        outline.setRootIsDecorated(False)
        outline.header().setStretchLastSection(False)
        outline.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        outline.setColumnWidth(1, READERS_WIDTH)
        outline.itemClicked.connect(self._open_passage)
        outline.itemActivated.connect(self._open_passage)
        return outline

    def _show_outline(self, scenario: Scenario) -> None:
        lines = [
            (
                type(each),
                editing.title_of(each, scenario),
                audience_name(editing.audience_of(each), scenario.side_names),
            )
            for each in editing.passages(scenario)
        ]
        if (lines, colours()) != self._drawn:
            self._drawn, self._items = (lines, colours()), []
            scrolled = self.outline.verticalScrollBar().value()
            self.outline.clear()
            for kind, (heading, if_empty) in SECTIONS.items():
                self._add_remark(heading).setFont(0, font(11, bold=True))
                for words in ([title, readers] for sort, title, readers in lines if sort is kind):
                    item = QTreeWidgetItem(self.outline, list(map(shown, words)))
                    item.setData(0, PLACE, len(self._items))
                    self._items.append(item)
                if not any(sort is kind for sort, _, _ in lines):
                    self._add_remark(if_empty)
            self.outline.verticalScrollBar().setValue(scrolled)
        if self.workspace.place.passage < len(self._items):
            self.outline.setCurrentItem(self._items[self.workspace.place.passage])

    def _add_remark(self, text: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self.outline, [text])
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setForeground(0, QColor(colours().muted))
        return item

    def _open_passage(self, item: QTreeWidgetItem) -> None:
        if (place := item.data(0, PLACE)) is not None:
            self.workspace.go("brief", passage=place)

    def _rename(self, name: str) -> None:
        self.workspace.edit_scenario("rename the scenario", lambda scenario: replace(scenario, name=name))

    def _menu(self) -> Iterator[MenuItem]:
        space, scenario = self.workspace, self.workspace.scenario
        assert scenario
        yield "Add a side", partial(self.app.scenarios.add_side, space.place.scenario)
        yield "Delete", partial(space.delete, space.place.scenario, scenario.name)

    def _options(self) -> Iterator[MenuItem]:
        space, scenario = self.workspace, self.workspace.scenario
        assert scenario
        manifest = self.app.registry.game(scenario.system).manifest

        def setting(title: str, is_on: bool, **changes: object) -> MenuItem:
            change = partial(space.edit_scenario, "change to the rules of play", lambda was: replace(was, **changes))
            return ticked(title, is_on), change

        for turn in manifest.turns:
            yield setting(f"Order of play: {turn.name}", turn == manifest.turn_order(scenario.turn), turn=turn.id)
        yield SEPARATOR
        for option, switch in manifest.switches().items():
            is_on = scenario.switches.get(option, switch.on)
            yield setting(switch.name, is_on, switches=scenario.switches | {option: not is_on})
        if not (manifest.turns or manifest.switches()):
            yield "This game has no optional rules", None

    def _add_paragraph(self) -> None:
        """It is secret until the GM says who is told."""
        fixes.add_passage(self.workspace, Paragraph())

    def _add_objective(self) -> None:
        if scenario := self.workspace.scenario:
            fixes.add_passage(self.workspace, editing.new_objective(scenario))

    def _add_timer(self) -> None:
        if scenario := self.workspace.scenario:
            phase = self.app.registry.game(scenario.system).manifest.phases[0].id
            title = names.unused("Timer", (each.title for each in scenario.timers))
            fixes.add_passage(self.workspace, Timer(title, scenario.sides[0].id, phase, from_the_start=True))
