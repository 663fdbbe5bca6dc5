"""The rosters that are being matched before they have a scenario: an opponent is rolled or chosen, and then used."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from gm_assistant.analysis.vetting import ready_opponent
from gm_assistant.app.rosters import Force
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.roster import Roster
from gm_assistant.generators import armies
from gm_assistant.scenarios import plots
from gm_assistant.scenarios.scenario import Scenario
from ui.panels.sides.summary import summary
from ui.services.background import Progress
from ui.services.new_scenario import from_plot
from ui.state.workspace import Workspace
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
    rename,
    row,
    scrolling,
)
from ui.widgets.card import Card
from ui.widgets.recycler import Stack, StackPart


class Lineup(QWidget):
    """A card for each roster, the ways to find an opponent, and the ways into a scenario."""

    def __init__(self, workspace: Workspace, rolling: Progress) -> None:
        super().__init__()
        self._workspace, self._rolling = workspace, rolling
        self._rolled: dict[str, Roster] = {}
        """The last opponent as it was rolled, by its id. Until the GM changes it, the next roll takes its place."""
        self._cards = Stack(spacing=6)
        self._roll = button("", self._roll_opponent, icon="dice")
        self._points = label(look="small", wrap=True, centred=True)
        choose = menu_button("Choose an opponent", self._opponents, "Choose an opponent", "chevron-down")
        self._plotted = button("With a rolled plot", partial(from_plot, workspace), "primary", "surprise")
        blank = button("Blank, to write yourself", workspace.new_scenario, icon="edit", name="Blank scenario")
        self._use = label(look="section")
        self._users = menu_button("Scenarios that field it", self._fielding, "Scenarios that field it", "scenario")
        finding = column(self._cards, self._roll, self._points, choose, STRETCH)
        self._some = frame(column(scrolling(finding), self._users, self._use, self._plotted, blank))
        new = button("New roster", workspace.new_roster, "primary", "add")
        others = menu_button("Open a roster", self._openers, "Open a roster", "chevron-down")
        self._none = frame(column(label("Start with one side's force.", "muted", wrap=True), new, others, STRETCH))
        self.setLayout(column(self._some, self._none))

    def refresh(self) -> None:
        rosters, game = self._workspace.lineup, self._workspace.game
        self._some.setVisible(bool(rosters))
        self._none.setVisible(not rosters)
        if not rosters:
            return
        self._cards.show_parts(self._card(key, roster, len(rosters) > 1) for key, roster in rosters.items())
        points = armies.points_to_match(next(iter(rosters.values())), game)
        if self._untouched():
            rename(self._roll, "Roll another instead")
        else:
            rename(self._roll, "Roll an opponent" if len(rosters) == 1 else "Roll another side")
        self._roll.setEnabled(bool(points))
        self._points.setText(f"A force of {points:,} points, to match" if points else "First add units, or set a limit")
        for each in (self._roll, self._points):
            each.setVisible(bool(armies.army_lists(game.rules)))
        self._use.setText(f"USE {'THESE' if len(rosters) > 1 else 'THIS'} IN A SCENARIO")
        self._plotted.setVisible(plots.can_plot(game.rules))
        self._users.setVisible(bool(self._fielding()))

    def _card(self, key: str, roster: Roster, has_company: bool) -> StackPart:
        space = self._workspace
        about, is_open = summary(roster.units, [roster], space.game), key == space.place.force.document

        def build() -> QLayout:
            words = column(label(roster.name, "strong", wrap=True), label(about, "muted", wrap=True), spacing=2)
            line = row(Stretched(words), margin=8)
            if has_company:
                line.addWidget(button("", partial(self._put_aside, key), "quiet", "close", f"Put {roster.name} aside"))
            return column(Card(roster.name, line, partial(space.open_roster, key), is_open))

        return (key, roster.name, about, is_open, has_company), build

    def _untouched(self) -> str:
        """The id of the last opponent that was rolled, if it is still here just as it was."""
        rivals = list(self._workspace.lineup.items())[1:]
        unchanged = (key for key, roster in rivals if self._rolled.get(key) == roster)
        return next((key for key in unchanged if not self._workspace.app.rosters.used_by(key)), "")

    def _roll_opponent(self, army: armies.ArmyList | None = None) -> None:
        space = self._workspace
        first, roster = next(iter(space.lineup.items()))

        def take(opponent: Roster) -> None:
            if first not in space.lineup:
                return
            with space.one_redraw():
                key = space.app.rosters.add(opponent, "roll", instead_of=self._untouched())
                self._rolled = space.app.transactions.found(Roster, [key])
                self._bring_in(key)

        roll = partial(ready_opponent, roster, space.game, SeededDice(), army=army)
        self._rolling.run(lambda _report: roll(), take)

    def _bring_in(self, key: str) -> None:
        space = self._workspace
        space.go(lineup=tuple(dict.fromkeys([*space.lineup, key])), force=Force(key), selected="")

    def _put_aside(self, key: str) -> None:
        space = self._workspace
        rest = tuple(each for each in space.lineup if each != key)
        space.go(lineup=rest, force=Force(rest[0]), selected="")

    def _others(self) -> dict[str, str]:
        """The names of this game's other rosters, by id."""
        space = self._workspace
        listing = space.app.transactions.listing(Roster)
        return {each.id: each.name for each in listing if each.system == space.system and each.id not in space.lineup}

    def _opponents(self) -> Iterator[MenuItem]:
        space = self._workspace
        points = armies.points_to_match(next(iter(space.lineup.values())), space.game)
        empty = Roster("New roster", space.system, limit=points)
        yield "Build one by hand", lambda: self._bring_in(space.app.rosters.add(empty))
        lists = sorted(armies.army_lists(space.game.rules).items()) if points else []
        yield "Roll a force of", [(name, partial(self._roll_opponent, army)) for name, army in lists] or None
        yield SEPARATOR
        yield from ((name, partial(self._bring_in, key)) for key, name in self._others().items())

    def _openers(self) -> list[MenuItem]:
        items: list[MenuItem] = [
            (name, partial(self._workspace.open_roster, key)) for key, name in self._others().items()
        ]
        return items or [("None yet", None)]

    def _fielding(self) -> list[MenuItem]:
        space = self._workspace
        scenarios = space.app.transactions.every(Scenario).items()
        roster_id = space.place.force.document
        return [(each.name, partial(space.prepare, key)) for key, each in scenarios if roster_id in each.roster_ids]
