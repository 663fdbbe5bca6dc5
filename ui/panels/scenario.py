"""A scenario's outline: its sides, the parts of its brief, and the way into play."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget, QWidget

from gm_assistant.desk.rosters import Force
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.play.audience import audience_name
from gm_assistant.play.battle import Objective, Paragraph, Timer
from gm_assistant.rules import names
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.wording import counted
from ui.panels.panel import NO_SCENARIO, Panel
from ui.widgets.basics import SEPARATOR, MenuItem, button, column, label, menu_button, refill, row, scrolling, swatch
from ui.widgets.card import Card
from ui.widgets.inputs import Field, named
from ui.widgets.title_bar import TitleBar


class ScenarioPanel(Panel):
    def build(self) -> QLayout:
        self.title = TitleBar("Scenario", self._rename, self._others, self._menu)
        self._sides = column()
        self._drawn: object = None
        self.outline = QListWidget()
        self.outline.setAccessibleName("Brief")
        self.outline.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.outline.itemClicked.connect(lambda item: self.workspace.go("brief", passage=self.outline.row(item)))
        self.outline.itemActivated.connect(self.outline.itemClicked)
        adding = row(
            button("Paragraph", partial(self._add, Paragraph), icon="add", name="Add a paragraph"),
            button("Objective", partial(self._add, Objective), icon="add", name="Add an objective"),
            button("Timer", partial(self._add, Timer), icon="add", name="Add a timer"),
            spacing=3,
        )
        body = column(label("SIDES, IN ORDER OF PLAY", "section"), self._sides, label("BRIEF", "section"), self.outline)
        body.setStretch(3, 1)
        play = button(
            "Play this scenario", lambda: self.workspace.play(self.workspace.place.scenario), "primary", "play"
        )
        return column(self.title, scrolling(body), adding, play)

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        self.title.name.show_text(scenario.name)
        rosters = [self.desk.ledger.get(Roster, side.rosters[0]) for side in scenario.sides]
        if (drawn := (scenario.sides, rosters, self.workspace.place.force, self.workspace.game)) != self._drawn:
            self._drawn = drawn
            refill(self._sides, *map(self._side, scenario.sides, rosters))
        lines = [
            f"{editing.title_of(each)}  ·  {audience_name(editing.audience_of(each), scenario.side_names)}"
            for each in editing.passages(scenario)
        ]
        if lines != [self.outline.item(place).text() for place in range(self.outline.count())]:
            self.outline.clear()
            self.outline.addItems(lines)
        self.outline.setCurrentRow(self.workspace.place.passage)
        return None

    def _side(self, side: Side, roster: Roster | None) -> QWidget:
        name = Field(
            f"Name of {side.name}", on_edit=lambda text: self._edit_side(side, "rename a side", name=named(text))
        )
        name.show_text(side.name)
        about = "Its roster was deleted. Choose another."
        if roster:
            game = self.desk.shelf.game(roster.system)
            warnings = sum(problem.key not in roster.waived for problem in problems_of(roster, game))
            totals = [
                counted(roster.size, "model"),
                f"{price_of(roster.units, game)} points",
                warnings and counted(warnings, "warning"),
            ]
            about = f"{roster.name}\n{' · '.join(total for total in totals if total)}"
        heading = row(swatch(side.colour), name, menu_button(f"More for {side.name}", partial(self._side_menu, side)))
        is_open = self.workspace.place.force == Force(side.rosters[0])
        layout = column(heading, label(about, "muted", wrap=True), spacing=3, margin=6)
        return Card(side.name, layout, partial(self.workspace.open_roster, side.rosters[0]), is_open)

    def _side_menu(self, side: Side) -> Iterator[MenuItem]:
        scenario = self.workspace.scenario
        assert scenario
        for roster in self.desk.ledger.listing(Roster):
            if roster.system == scenario.system and roster.id != side.rosters[0]:
                yield (
                    f"Field {roster.name}",
                    partial(self._edit_side, side, f"field {roster.name}", rosters=(roster.id,)),
                )
        yield SEPARATOR
        for status in self.desk.shelf.games[scenario.system].statuses:
            statuses = tuple(sorted({*side.statuses} ^ {status}))
            title = f"{'Do not start' if status in side.statuses else 'Start'} {status.lower()}"
            yield title, partial(self._edit_side, side, title.lower(), statuses=statuses)
        yield SEPARATOR
        edit = self.workspace.edit_scenario
        move_first = partial(edit, f"{side.name} first", lambda each: editing.with_first(each, side.id))
        remove = partial(edit, f"remove {side.name}", lambda each: editing.without_side(each, side.id))
        yield "Move first", move_first if side != scenario.sides[0] else None
        yield "Remove this side", remove if len(scenario.sides) > 2 else None

    def _edit_side(self, side: Side, label: str, **changes: object) -> None:
        self.workspace.edit_scenario(label, lambda each: editing.with_side(each, side.id, **changes))

    def _rename(self, name: str) -> None:
        self.workspace.edit_scenario("rename the scenario", lambda scenario: replace(scenario, name=name))

    def _others(self) -> Iterator[MenuItem]:
        return ((each.name, partial(self.workspace.prepare, each.id)) for each in self.desk.ledger.listing(Scenario))

    def _menu(self) -> Iterator[MenuItem]:
        space = self.workspace
        yield "Add a side", partial(self.desk.scenarios.add_side, space.place.scenario)
        yield from self._options()
        yield "New scenario", space.new_scenario
        yield "Delete", partial(space.delete, space.place.scenario, self.title.name.text())

    def _options(self) -> Iterator[MenuItem]:
        scenario = self.workspace.scenario
        assert scenario
        game = self.desk.shelf.games[scenario.system]

        def setting(title: str, **changes: object) -> MenuItem:
            return title, partial(self.workspace.edit_scenario, title.lower(), lambda each: replace(each, **changes))

        yield SEPARATOR
        for turn in game.turns:
            if turn.name != (scenario.turn or game.turns[0].name):
                yield setting(f"Play as “{turn.name}”", turn=turn.name)
        for option, on in (game.switches() | scenario.switches).items():
            yield setting(f"Switch {'off' if on else 'on'} “{option}”", switches=scenario.switches | {option: not on})
        yield SEPARATOR

    def _add(self, kind: type[editing.Passage]) -> None:
        """A new part is secret until the GM says who is told."""
        if scenario := self.workspace.scenario:
            side, phase = scenario.sides[0].id, self.desk.shelf.games[scenario.system].turns[0].phases[0].name
            title = names.unused("Timer", (each.title for each in scenario.timers))
            blanks: list[editing.Passage] = [Paragraph(), Objective(side, "", 1), Timer(title, side, phase)]
            [blank] = [each for each in blanks if isinstance(each, kind)]
            grown = editing.with_added(scenario, blank)
            self.workspace.edit_scenario(f"add {kind.__name__.lower()}", lambda _: grown)
            places = [place for place, each in enumerate(editing.passages(grown)) if each is blank]
            self.workspace.go("brief", passage=places[0])
