"""Each unit's tactic, for the GM to read and to change."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_assistant.forecast.player import Player
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.wording import first_true
from ui.panels.forecast.subject import Orders, Subject
from ui.services.background import Background
from ui.widgets import page
from ui.widgets.basics import MenuItem, column
from ui.widgets.menu_page import MenuPage, table, ticked

SUITED = "Whatever suits"
PAUSE = 0.2


class TacticsPage(QWidget):
    """The tactic that suits each unit takes a moment to work out, so it is filled in afterwards."""

    def __init__(self) -> None:
        super().__init__()
        self._page, self._job = MenuPage("Tactics of each unit"), Background(self)
        self._basis: object = None
        self._suited: dict[tuple[str, str], Tactic] = {}
        self.setLayout(column(self._page))

    def present(self, subject: Subject) -> None:
        self._subject = subject
        if (subject.id, subject.basis) != self._basis:
            self._basis, make = (subject.id, subject.basis), subject.request_maker()

            def suited() -> dict[tuple[str, str], Tactic]:
                request = replace(make(), tactics={})
                plans = Player(request).plans
                return {key: plans[unit].tactic for unit, key in subject.unit_ids(request).items() if unit in plans}

            self._job.run(suited, self._take, PAUSE)
        self._page.compose(self._parts)

    def _take(self, suited: dict[tuple[str, str], Tactic]) -> None:
        self._suited = suited
        self._page.compose(self._parts)

    def _parts(self) -> Iterator[str]:
        for side in self._subject.sides:
            words = side.tactic.label if side.tactic else f"{SUITED} each unit"
            whole = self._page.offering(words, partial(self._choices, side, side))
            yield f"<h4>{page.text(side.name)}: {whole}</h4>"
            yield table((), (self._row(side, unit) for unit in side.units))
        yield "<h4>What the tactics mean</h4>"
        yield "<p>Every unit fires at the target that it expects to cost the enemy most.</p>"
        yield from (f"<p><b>{each.label}.</b> {page.text(each.words)}</p>" for each in Tactic)

    def _row(self, side: Orders, unit: Orders) -> list[str]:
        tactic = unit.tactic or side.tactic or self._suited.get((side.id, unit.id))
        why = first_true({"Your choice": unit.tactic, "Your choice for the side": side.tactic}) or "It suits the unit"
        choice = self._page.offering(tactic.label if tactic else SUITED, partial(self._choices, side, unit))
        return [page.text(unit.name), choice, page.muted(why)]

    def _choices(self, side: Orders, who: Orders) -> Iterator[MenuItem]:
        order = partial(self._subject.order, side.id, "" if who is side else who.id)
        yield ticked("As its side" if side.tactic and who is not side else SUITED, not who.tactic), partial(order, None)
        yield from ((ticked(each.label, each is who.tactic), partial(order, each)) for each in Tactic)
