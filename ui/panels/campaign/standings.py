"""The standings, the games that are planned and those that have been played."""

from collections.abc import Callable, Iterator
from functools import partial

from gm_assistant.scenarios.campaign import Campaign, Chapter
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.standings import HEADINGS, ORDER, standings
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.menu_page import MenuPage, table
from ui.widgets.theme import colours

NO_FORCES = "Add a force for each player, or play a battle and press Aftermath in its Score panel."
NO_GAMES = "None yet. When a battle is over, press Aftermath in its Score panel, or enter a game played on paper."
APART = " &nbsp;·&nbsp; "


class StandingsPage:
    """A click on a force chooses it, and a click on a game opens its result."""

    def __init__(
        self,
        sheet: MenuPage,
        workspace: Workspace,
        choose: Callable[[str], object],
        enter: Callable[[str], object],
        correct: Callable[[int], object],
    ) -> None:
        """They are given a force's id, a planned scenario's id and a game's place."""
        self._sheet, self._workspace = sheet, workspace
        self._choose, self._enter, self._correct = choose, enter, correct

    def parts(self, campaign: Campaign, chosen: str) -> Iterator[str]:
        yield self._standings(campaign, chosen) if campaign.contingents else f"<p>{page.muted(NO_FORCES)}</p>"
        planned = self._workspace.app.transactions.found(Scenario, campaign.planned)
        if planned:
            yield "<h4>Planned</h4>" + table((), (self._planned(*each) for each in planned.items()))
        games = (self._played(*each) for each in reversed(list(enumerate(campaign.chapters))))
        yield "<h4>Played</h4>" + (table(("Day", "Game", "Result", ""), games) or page.muted(NO_GAMES))

    def _standings(self, campaign: Campaign, chosen: str) -> str:
        rows = ["<tr>" + "".join(f'<th align="left">{each}</th>' for each in HEADINGS) + "</tr>"]
        for force, (place, name, *rest) in standings(campaign):
            link = self._sheet.doing(name, partial(self._choose, force.id))
            cells = (place, f"<b>{link} ▸</b>" if force.id == chosen else link, *map(page.text, rest))
            tint = f"; background: {colours().tint}" if force.id == chosen else ""
            rows.append("<tr>" + "".join(f'<td style="font-size: 15px{tint}">{each}</td>' for each in cells) + "</tr>")
        return f'<table width="100%">{"".join(rows)}</table><div class="fine">{ORDER}</div>'

    def _planned(self, scenario_id: str, scenario: Scenario) -> list[str]:
        space = self._workspace
        ways = (
            self._sheet.doing("Prepare", partial(space.prepare, scenario_id, "brief")),
            self._sheet.doing("Result on paper", partial(self._enter, scenario_id)),
        )
        return [page.text(scenario.name), page.text(" against ".join(scenario.side_names.values())), APART.join(ways)]

    def _played(self, place: int, game: Chapter) -> list[str]:
        space, name = self._workspace, page.text(game.name)
        ways = [self._sheet.doing("Correct", partial(self._correct, place))]
        if not game.battle:
            name += ' <span class="fine">on&nbsp;paper</span>'
            ways.append(self._sheet.doing("Remove", partial(self._remove, place, game)))
        elif space.app.battles.get(game.battle):
            name = self._sheet.doing(game.name, partial(space.resume, game.battle))
        return [str(game.day), name, page.text(game.result), "&nbsp;·&nbsp;".join(ways)]

    def _remove(self, place: int, game: Chapter) -> None:
        self._workspace.app.campaigns.record(self._workspace.place.campaign, None, place)
        self._workspace.said.emit(f"Removed {game.name}, and gave back its losses. Undo brings it back.")
