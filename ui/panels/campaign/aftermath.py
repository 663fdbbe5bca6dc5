"""The rolls after a battle, on one page. Each is a link to its other results."""

from collections.abc import Callable, Iterator
from functools import partial

from gm_assistant.scenarios.aftermath import Fate, Reckoning, Verdict
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.scenarios.story import result_of
from ui.widgets import page
from ui.widgets.basics import MenuItem
from ui.widgets.menu_page import MenuPage, table, ticked

Overrule = Callable[[str, str], object]
ADVICE = "Click any result to overrule it, or to enter what real dice gave."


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
