"""A campaign between battles: what has been fought, and each side's roster, wounded, prisoners and stores."""

from collections.abc import Callable, Iterator
from functools import partial

from gm_assistant.forces.pricing import price_of
from gm_assistant.scenarios.campaign import Absentee, Chapter, Contingent
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.wording import counted
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, MenuItem
from ui.widgets.menu_page import MenuPage, table

NO_BATTLES = "No battle has been fought yet. When one is over, press Aftermath in its Score panel."


class StandingPage:
    def __init__(self, sheet: MenuPage, workspace: Workspace, standing: Standing) -> None:
        self._sheet, self._workspace, self._standing = sheet, workspace, standing

    def parts(self) -> Iterator[str]:
        campaign = self._standing.campaign
        yield table(("Day", "Battle", "Result"), map(self._chapter, campaign.chapters)) or page.muted(NO_BATTLES)
        game = self._workspace.app.registry.game(campaign.system)
        for side in campaign.contingents:
            roster = self._standing.rosters.get(side.roster)
            yield f"<h4>{page.text(side.name)}</h4>"
            if roster:
                totals = f"{counted(roster.size, 'model')}, {price_of(roster.units, game)} points"
                yield f"{self._sheet.doing(roster.name, partial(self._workspace.open_roster, side.roster))}: {totals}"
            else:
                yield page.muted("Its roster was deleted. Whoever recovers will start a new one.")
            away = (self._absentee(side, each) for each in side.away)
            stores = (
                [page.text(str(item)), "Salvage", self._sheet.offering("In store", partial(self._issues, side, place))]
                for place, item in enumerate(side.stores)
            )
            yield table((), (*away, *stores))

    def _chapter(self, chapter: Chapter) -> list[str]:
        space = self._workspace
        is_kept = space.app.battles.get(chapter.battle) is not None
        name = (
            self._sheet.doing(chapter.name, partial(space.resume, chapter.battle))
            if is_kept
            else page.text(chapter.name)
        )
        return [str(chapter.day), name, page.text(chapter.result)]

    def _absentee(self, side: Contingent, absentee: Absentee) -> list[str]:
        captors = (each.name for each in self._standing.campaign.contingents if each.id == absentee.captor)
        state = next((f"Prisoner of {name}" for name in captors), "Recovering")
        hurts = ", ".join(
            str(item) for item in absentee.model.gear if fit_on(absentee.model) and "days" in item.entry.figures
        )
        options = [
            self._item("Set free", "release", Standing.released, side, absentee)
            if absentee.captor
            else self._item("Fight on, injured", "return", Standing.sent_back, side, absentee),
            self._item("Strike off", "striking off", Standing.struck_off, side, absentee),
        ]
        who = " · ".join(dict.fromkeys((absentee.model.title, absentee.unit)))
        return [page.text(who), page.text(hurts) or "Unhurt", self._sheet.offering(state, lambda: options)]

    def _issues(self, side: Contingent, place: int) -> Iterator[MenuItem]:
        for unit in self._standing.roster(side).units:
            models = [
                self._item(unit.label_of(each), "issue", Standing.issued, side, place, each.id) for each in unit.models
            ]
            yield f"Give to {unit.name}", models
        yield SEPARATOR
        yield self._item("Throw it away", "throwing away", Standing.issued, side, place, "")

    def _item(self, title: str, step: str, change: Callable[..., Standing], *arguments: object) -> MenuItem:
        space = self._workspace
        return title, partial(
            space.app.campaigns.change, space.place.campaign, step, lambda was: change(was, *arguments)
        )
