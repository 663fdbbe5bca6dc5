"""Turns a roster's warnings into notices whose buttons change it."""

from collections import defaultdict
from functools import partial

from gm_assistant.builder.advice import Advice, advice_on, fixes_for, units_by_row
from gm_assistant.forces import updates
from gm_assistant.forces.roster import Roster
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.outfitter import Fix
from gm_assistant.wording import in_sentence, listed
from ui.panels.roster.warning_box import Notice
from ui.state.workspace import Workspace

MOST_SHOWN = 25


class Advisor:
    """Fixes are found by trying them, so those of a unit that has not changed are kept."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._fixes: dict[Advice, tuple[object, list[Fix]]] = {}
        self.causes: list[str] = []
        """What each warning is about, in the roster's order."""

    def notices(self, roster: Roster, game: Game, selected_unit: str) -> dict[str, list[Notice]]:
        """By what they are about. Of very many, the whole roster's and the selected unit's come first."""
        units = units_by_row(roster)
        order = {each: place for place, each in enumerate(["", *units])}
        every = sorted(advice_on(roster, game), key=lambda each: order.get(each.about, 0))
        self.causes = [each.about for each in every]
        every.sort(key=lambda each: each.about in units and units[each.about].id != selected_unit)
        found, earlier, self._fixes = defaultdict[str, list[Notice]](list), self._fixes, {}
        if outdated := updates.outdated(roster, game.rules):
            words = f"The rules for {listed(outdated)} have changed. This roster still has its own copy."
            update = partial(updates.updated, rules=game.rules)
            found[""].append(
                Notice(words, {"Update": partial(self._workspace.edit_roster, "update to the rules", update)})
            )
        for advice in every[:MOST_SHOWN]:
            basis = game, units.get(advice.about, roster), [(unit.id, unit.name, unit.aboard) for unit in roster.units]
            kept = earlier.get(advice)
            self._fixes[advice] = kept if kept and kept[0] == basis else (basis, fixes_for(advice, roster, game))
            found[advice.about].append(self._notice(advice, self._fixes[advice][1]))
        return found

    def _notice(self, advice: Advice, fixes: list[Fix]) -> Notice:
        edit = self._workspace.edit_roster
        answers = {fix.title: partial(edit, in_sentence(fix.title), fix.change) for fix in fixes}
        return Notice(advice.words, {**answers, "Waive": partial(edit, "waive a warning", advice.waived)})
