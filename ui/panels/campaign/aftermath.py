"""The rolls after a battle, with a column for each side."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from gm_assistant.battle.setup import Army
from gm_assistant.scenarios.aftermath import OUR_ROLL, RETURNS, Fate, Reckoning, Settlement, Verdict
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.scenarios.story import result_of
from gm_assistant.wording import counted
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import MenuItem
from ui.widgets.menu_page import MenuPage, ticked

ADVICE = "Click any result to overrule it, or to enter what real dice gave."
ACROSS = 2
APART = " &nbsp;·&nbsp; "


class AftermathPage:
    """Every casualty's fate, to be settled by side, by unit or singly."""

    def __init__(self, sheet: MenuPage, workspace: Workspace, reckoning: Reckoning) -> None:
        self._sheet, self._reckoning = sheet, reckoning
        self._overrule = partial(workspace.app.campaigns.overrule, workspace.place.campaign)
        self._settle = partial(workspace.app.campaigns.settle, workspace.place.campaign)

    def parts(self) -> Iterator[str]:
        reckoning, battle = self._reckoning, self._reckoning.state.battle
        yield f"<h2>After {page.text(battle.name)}</h2>"
        yield f"<p><b>{page.text(result_of(reckoning))}</b> {page.muted(ADVICE)}</p>"
        terms = (f"{page.text(question)}: {self._link(verdict)}" for question, verdict in reckoning.terms)
        yield f"<p>{APART.join(terms)}</p>"
        sides = [f'<td width="50%" style="border: none">{self._side(army)}</td>' for army in battle.armies]
        rows = ("".join(sides[first : first + ACROSS]) for first in range(0, len(sides), ACROSS))
        yield f'<table width="100%">{"".join(f"<tr>{each}</tr>" for each in rows)}</table>'
        if any(RETURNS in each.options and each.roll for fate in reckoning.fates.values() for each in fate.verdicts):
            yield f"<p>{page.muted(OUR_ROLL)}</p>"

    def _side(self, army: Army) -> str:
        fates = [fate for fate in self._reckoning.fates.values() if fate.unit.side == army.id]
        fallen = sum(fate.is_casualty for fate in fates)
        heading = f"<h3>{page.text(army.name)}: {counted(fallen, 'casualty', 'casualties')}</h3>"
        if not fates:
            return heading + page.muted("Everyone goes on as they are.")
        ways = (self._sheet.doing(each, partial(self._settle, each, army.id)) for each in _settlements(fates))
        rows = (row for _, own in groupby(fates, lambda fate: fate.unit.id) for row in self._unit(list(own)))
        return f'{heading}{APART.join(ways)}<table width="100%">{"".join(rows)}</table>'

    def _unit(self, fates: list[Fate]) -> Iterator[str]:
        unit, fallen = fates[0].unit, sum(fate.is_casualty for fate in fates)
        if fallen > 1:
            ways: list[MenuItem] = [
                (each, partial(self._settle, each, unit.side, unit.id)) for each in _settlements(fates)
            ]
            link = self._sheet.offering(f"Settle all {fallen}", lambda: ways)
            yield f'<tr><td width="36%"><b>{page.text(unit.name)}</b></td><td>{link}</td></tr>'
        for fate in fates:
            who = page.text(unit.subject(fate.was.id))
            if fallen > 1:
                who = "&nbsp;" * 4 + page.text(unit.unit.label_of(fate.was))
            yield f'<tr><td width="36%">{who}</td><td>{self._outcome(fate)}</td></tr>'

    def _outcome(self, fate: Fate) -> str:
        links = list(map(self._link, fate.verdicts))
        if day := fit_on(fate.becomes) if fate.becomes else 0:
            links.append(f"<b>Fit&nbsp;on&nbsp;day&nbsp;{day}</b>")
        return " &nbsp; ".join(links)

    def _link(self, verdict: Verdict) -> str:
        def options() -> Iterator[MenuItem]:
            for option, scores in verdict.options.items():
                title = f"{option}  ({scores})" if scores else option
                yield ticked(title, option == verdict.chosen), partial(self._overrule, verdict.key, option)

        aside = verdict.roll if verdict.chosen == verdict.usual else f"overruled, from {verdict.usual.lower()}"
        link = self._sheet.offering(verdict.chosen, options)
        return f'{link}&nbsp;<span class="fine">{page.text(aside)}</span>' if aside else link


def _settlements(fates: list[Fate]) -> list[Settlement]:
    if not any(fate.is_casualty for fate in fates):
        return []
    return [each for each in Settlement if each is not Settlement.ESCAPE or any(fate.captor for fate in fates)]
