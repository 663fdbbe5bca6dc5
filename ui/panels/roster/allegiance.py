"""The choice of a roster's era and faction, in a game that has them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_assistant.forces.factions import ERA, FACTION, Belonging
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from ui.widgets.basics import row
from ui.widgets.inputs import Choice


class Allegiance(QWidget):
    """Two lists side by side."""

    def __init__(self, change: Callable[..., None]) -> None:
        super().__init__()
        self._era = Choice[str]("Era", lambda era: change("change of era", era=era))
        self._faction = Choice[str]("Faction", lambda faction: change("change of faction", faction=faction))
        self.setLayout(row(self._faction, self._era))

    def show_choices(self, belonging: Belonging, rules: Rulebook) -> None:
        factions = sorted(rules.entries(FACTION), key=lambda each: bool(belonging.objection(each)))
        _offer(self._era, "Any era", rules.entries(ERA), belonging.era)
        _offer(self._faction, "Any faction", factions, belonging.faction)


def _offer(choice: Choice[str], none: str, entries: list[Entry], chosen: Entry | None) -> None:
    options = [(none, ""), *((each.name, each.id or each.name) for each in entries)]
    choice.offer(options, chosen.id or chosen.name if chosen else "")
    choice.setVisible(bool(entries))
