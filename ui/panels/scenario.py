"""A scenario's outline: its sides, its warnings, the parts of its brief, and the way into play."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget, QWidget

from gm_assistant.battle.audience import audience_name
from gm_assistant.battle.setup import Objective, Paragraph, Timer
from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.rules import names
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.battle_setup import fielded, gathered
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from gm_assistant.wording import counted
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
    refill,
    row,
    scrolling,
    swatch,
)
from ui.widgets.card import Card
from ui.widgets.inputs import Field, TitleBar, named

COLOUR_NAMES = ("Green", "Blue", "Red", "Purple", "Gold", "Teal")
SHORTEST_OUTLINE = 120


class ScenarioPanel(Panel):
    """The open scenario's sides and the outline of its brief."""

    def build(self) -> QLayout:
        space = self.workspace
        self.title = TitleBar("Scenario", self._rename, partial(space.menu_of, Scenario), self._menu)
        self._sides, self._warnings = column(), ScenarioWarnings(self.workspace, tallest=110)
        self._drawn: object = None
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
        body = column(
            label("SIDES, IN ORDER OF PLAY", "section"), self._sides, label("BRIEF", "section"), Stretched(self.outline)
        )
        play = button("Play this scenario", lambda: space.play(space.place.scenario), "primary", "play")
        new = menu_button("Start another scenario", partial(ways_to_start, space), "New", "add")
        return column(self.title, scrolling(body), self._warnings, adding, row(new, Stretched(play), spacing=3))

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        self.title.name.show_text(scenario.name)
        rosters = [self.app.scenarios.rosters(side) for side in scenario.sides]
        sides = [replace(side, deployment="") for side in scenario.sides]
        drawn = sides, scenario.edits, rosters, self.workspace.place.force, self.app.scenarios.game(scenario)
        if drawn != self._drawn:
            self._drawn = drawn
            refill(self._sides, *map(partial(self._side, scenario), scenario.sides, rosters))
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

    def _side(self, scenario: Scenario, side: Side, rosters: dict[str, Roster]) -> QWidget:
        name = Field(f"Name of {side.name}", on_edit=partial(self._rename_side, side))
        name.show_text(side.name)
        about = "Its roster was deleted. Choose another."
        if len(rosters) == len(side.rosters):
            game = self.app.scenarios.game(scenario)
            units = fielded(scenario, side, {side.id: gathered(rosters.values())})
            warnings = sum(
                each.key not in roster.waived for roster in rosters.values() for each in problems_of(roster, game)
            )
            about = " + ".join(roster.name for roster in rosters.values())
            about += f"\n{counted(sum(unit.size for unit in units), 'model')} · {price_of(units, game)} points"
            if warnings:
                about += f" · {counted(warnings, 'warning')}"
        heading = row(swatch(side.colour), name, menu_button(f"More for {side.name}", partial(self._side_menu, side)))
        is_open = self.workspace.place.force.document in side.rosters
        layout = column(heading, label(about, "muted", wrap=True), spacing=3, margin=6)
        return Card(side.name, layout, partial(self.workspace.open_roster, side.rosters[0]), is_open)

    def _side_menu(self, side: Side) -> Iterator[MenuItem]:
        scenario = self.workspace.scenario
        assert scenario

        def setting(title: str, **changes: object) -> MenuItem:
            return title, partial(self._edit_side, side, f"change to {side.name}", **changes)

        own = self.app.scenarios.rosters(side)
        listing = self.app.transactions.listing(Roster)
        others = [each for each in listing if each.system == scenario.system and each.id not in own]
        yield "Field instead", [setting(each.name, rosters=(each.id,)) for each in others] or None
        yield "Field as well", [setting(each.name, rosters=(*own, each.id)) for each in others] or None
        for key, roster in own.items() if len(side.rosters) > 1 else ():
            rest = tuple(each for each in own if each != key)
            removal = setting("Withdraw it", rosters=rest) if rest else setting("Field it alone", rosters=(key,))
            yield roster.name, [("Open", partial(self.workspace.open_roster, key)), removal]
        yield SEPARATOR
        for status in self.app.registry.game(scenario.system).opening_statuses():
            title = f"{'Do not start' if status.id in side.statuses else 'Start'} {status.name.lower()}"
            yield setting(title, statuses=tuple(sorted({*side.statuses} ^ {status.id})))
        yield SEPARATOR
        yield "Colour", [setting(name, colour=colour) for name, colour in zip(COLOUR_NAMES, SIDE_COLOURS, strict=True)]
        edit = self.workspace.edit_scenario
        move_first = partial(edit, f"{side.name} first", lambda each: editing.with_first(each, side.id))
        remove = partial(edit, f"remove {side.name}", lambda each: editing.without_side(each, side.id))
        yield "Move first", move_first if side.id != scenario.sides[0].id else None
        yield "Remove this side", remove if len(scenario.sides) > 2 else None

    def _rename_side(self, side: Side, name: str) -> None:
        self.workspace.edit_scenario("rename a side", lambda each: editing.with_side_named(each, side.id, named(name)))

    def _edit_side(self, side: Side, label: str, **changes: object) -> None:
        self.workspace.edit_scenario(label, lambda each: editing.with_side(each, side.id, **changes))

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
