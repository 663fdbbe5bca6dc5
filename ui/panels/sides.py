"""The forces that will meet."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from gm_assistant.forces.pricing import price_of, problems_of
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.battle_setup import fielded, gathered
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from gm_assistant.wording import counted
from ui.panels.panel import Panel
from ui.widgets.basics import (
    SEPARATOR,
    MenuItem,
    column,
    label,
    menu_button,
    refill,
    row,
    scrolling,
    swatch,
)
from ui.widgets.card import Card
from ui.widgets.inputs import Field, named

COLOUR_NAMES = ("Green", "Blue", "Red", "Purple", "Gold", "Teal")


class SidesPanel(Panel):
    """The open scenario's sides."""

    def build(self) -> QLayout:
        self._sides = column()
        return column(scrolling(column(self._sides, None)))

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return "Start a scenario to give this roster an enemy."
        rosters = [self.app.scenarios.rosters(side) for side in scenario.sides]
        refill(self._sides, *map(partial(self._side, scenario), scenario.sides, rosters))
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
