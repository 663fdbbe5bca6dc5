"""A campaign's two pages: the rolls after a battle, and how each side stands between battles."""

from collections.abc import Callable, Iterator
from functools import partial

from gm_assistant.forces.pricing import price_of
from gm_assistant.scenarios.aftermath import Fate, Reckoning, Verdict
from gm_assistant.scenarios.campaign import Absentee, Chapter, Contingent
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.scenarios.story import result_of
from gm_assistant.wording import counted
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, MenuItem
from ui.widgets.menu_page import MenuPage, table, ticked

NO_BATTLES = "No battle has been fought yet. When one is over, press Aftermath in its Score panel."
Overrule = Callable[[str, str], object]
ADVICE = "Click any result to overrule it, or to enter what real dice gave."


class StandingPage:
    """The battles fought, and each side's roster, wounded, prisoners and stores."""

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
        name = page.text(chapter.name)
        if space.app.battles.get(chapter.battle):
            name = self._sheet.doing(chapter.name, partial(space.resume, chapter.battle))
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


def aftermath(sheet: MenuPage, reckoning: Reckoning, overrule: Overrule) -> Iterator[str]:
    battle = reckoning.state.battle
    yield f"<h4>After {page.text(battle.name)}</h4>{page.text(result_of(reckoning))} {page.muted(ADVICE)}"
    yield table((), ([page.text(question), _link(sheet, verdict, overrule)] for question, verdict in reckoning.terms))
    for army in battle.armies:
        rows = [
            [page.text(fate.unit.subject(fate.was.id)), _outcome(sheet, fate, overrule)]
            for fate in reckoning.fates.values()
            if fate.unit.side == army.id
        ]
        yield f"<h4>{page.text(army.name)}</h4>{table((), rows) or page.muted('Everyone goes on as they are.')}"


def _outcome(sheet: MenuPage, fate: Fate, overrule: Overrule) -> str:
    links = [_link(sheet, verdict, overrule) for verdict in fate.verdicts]
    day = fit_on(fate.becomes) if fate.becomes else 0
    if day:
        links.append(f"<b>Fit&nbsp;on&nbsp;day&nbsp;{day}</b>")
    return " &nbsp; ".join(links)


def _link(sheet: MenuPage, verdict: Verdict, overrule: Overrule) -> str:
    def options() -> Iterator[MenuItem]:
        for option, scores in verdict.options.items():
            title = f"{option}  ({scores})" if scores else option
            yield ticked(title, option == verdict.chosen), partial(overrule, verdict.key, option)

    aside = verdict.roll if verdict.chosen == verdict.usual else f"overruled, from {verdict.usual.lower()}"
    link = sheet.offering(verdict.chosen, options)
    return f'{link}&nbsp;<span class="fine">{page.text(aside)}</span>' if aside else link
