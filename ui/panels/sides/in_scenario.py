"""The sides of the open scenario, each with its rosters."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from gm_assistant.analysis.vetting import ready_opponent
from gm_assistant.app.rosters import Force
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.roster import Roster
from gm_assistant.generators import armies
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.battle_setup import fielded, gathered
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from ui.panels.sides.summary import summary
from ui.services.background import Progress
from ui.state.workspace import Workspace
from ui.widgets.basics import (
    SEPARATOR,
    STRETCH,
    MenuItem,
    button,
    column,
    label,
    menu_button,
    row,
    scrolling,
    swatch,
)
from ui.widgets.card import Card
from ui.widgets.inputs import Field, named
from ui.widgets.recycler import Stack, StackPart

COLOUR_NAMES = ("Green", "Blue", "Red", "Purple", "Gold", "Teal")


class ScenarioSides(QWidget):
    """A card for each side. Clicking one opens its roster."""

    def __init__(self, workspace: Workspace, rolling: Progress) -> None:
        super().__init__()
        self.workspace, self.app, self._rolling = workspace, workspace.app, rolling
        self.asked_for = ""
        """The id of the side whose name is to have the keyboard next."""
        self._cards = Stack(spacing=6)
        add = button("Add a side", lambda: self.app.scenarios.add_side(workspace.place.scenario), icon="add")
        self.setLayout(column(label("IN ORDER OF PLAY", "section"), scrolling(column(self._cards, add, STRETCH))))

    def show_scenario(self, scenario: Scenario) -> None:
        self._cards.show_parts(self._card(scenario, side) for side in scenario.sides)

    def focus_asked(self) -> bool:
        """Says whether a side was asked for."""
        scenario, asked, self.asked_for = self.workspace.scenario, self.asked_for, ""
        if not (scenario and (side := scenario.side(asked))):
            return False
        for field in self.findChildren(Field):
            if field.isVisible() and field.accessibleName() == f"Name of {side.name}":
                field.setFocus()
                field.selectAll()
        return True

    def _card(self, scenario: Scenario, side: Side) -> StackPart:
        rosters, game = self.app.scenarios.rosters(side), self.app.scenarios.game(scenario)
        is_whole, about = len(rosters) == len(side.rosters), "Its roster was deleted."
        if is_whole:
            title = " + ".join(roster.name for roster in rosters.values())
            units = fielded(scenario, side, {side.id: gathered(rosters.values())})
            about = summary(units, rosters.values(), game)
            about = about if title == side.name else f"{title}\n{about}"
        is_open = self.workspace.place.force.document in side.rosters
        is_empty = is_whole and not any(roster.units for roster in rosters.values())
        can_roll = bool(is_empty and self._strongest_enemy(scenario, side) and armies.army_lists(game.rules))

        def build() -> QLayout:
            name = Field(f"Name of {side.name}", on_edit=partial(self._rename_side, side))
            name.show_text(side.name)
            more = menu_button(f"More for {side.name}", partial(self._side_menu, side))
            layout = column(row(swatch(side.colour), name, more), label(about, "muted", wrap=True), spacing=4, margin=6)
            if can_roll:
                roll = partial(self._roll, side)
                layout.addWidget(
                    button("Roll a force to match", roll, icon="dice", name=f"Roll a force for {side.name}")
                )
            if not is_whole:
                layout.addWidget(
                    menu_button("Choose another", partial(self._replacements, side), "Choose another", "roster")
                )
            return column(Card(side.name, layout, partial(self.workspace.open_roster, side.rosters[0]), is_open))

        return (side.id, side.name, side.colour, side.rosters, side.statuses, about, is_open, can_roll), build

    def _strongest_enemy(self, scenario: Scenario, side: Side) -> Roster | None:
        """All of that side's rosters as one, unless every other side is empty."""
        game, forces = self.app.scenarios.game(scenario), []
        for other in (each for each in scenario.sides if each.id != side.id):
            if rosters := list(self.app.scenarios.rosters(other).values()):
                forces.append(replace(rosters[0], units=gathered(rosters)))
        armed = (each for each in forces if each.size)
        return max(armed, key=partial(armies.points_to_match, game=game), default=None)

    def _roll(self, side: Side) -> None:
        scenario, force = self.workspace.scenario, Force(side.rosters[0])

        def take(rolled: Roster) -> None:
            # The GM may have moved on meanwhile.
            if scenario == self.workspace.scenario:
                self.app.scenarios.field_rolled(self.workspace.place.scenario, side.id, rolled)
                self.workspace.go(force=force, selected="")

        if scenario and (enemy := self._strongest_enemy(scenario, side)):
            roll = partial(ready_opponent, enemy, self.app.scenarios.game(scenario), SeededDice())
            self._rolling.run(lambda _report: roll(), take)

    def _others(self, side: Side) -> dict[str, str]:
        """The names of the rosters that it could field, by id."""
        listing, system = self.app.transactions.listing(Roster), self.workspace.system
        return {each.id: each.name for each in listing if each.system == system and each.id not in side.rosters}

    def _replacements(self, side: Side) -> list[MenuItem]:
        def field_new() -> None:
            self._field(side, self.app.rosters.add(Roster(side.name, self.workspace.system)))

        others = ((name, partial(self._field, side, key)) for key, name in self._others(side).items())
        return [("A new roster", field_new), SEPARATOR, *others]

    def _field(self, side: Side, *rosters: str) -> None:
        with self.workspace.one_redraw():
            self._edit_side(side, f"change to {side.name}", rosters=rosters)
            self.workspace.go(force=Force(rosters[-1]), selected="")

    def _side_menu(self, side: Side) -> Iterator[MenuItem]:
        scenario = self.workspace.scenario
        assert scenario

        def setting(title: str, **changes: object) -> MenuItem:
            return title, partial(self._edit_side, side, f"change to {side.name}", **changes)

        own = self.app.scenarios.rosters(side)
        yield "Field instead", self._replacements(side)
        others = self._others(side).items()
        yield "Field as well", [(name, partial(self._field, side, *own, key)) for key, name in others] or None
        for key, roster in own.items() if len(side.rosters) > 1 else ():
            rest = tuple(each for each in own if each != key)
            removal = ("Withdraw it" if rest else "Field it alone", partial(self._field, side, *(rest or [key])))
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
