"""How a scenario's forces match up: their totals, what each unit does to each enemy, and the warnings."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout

from gm_assistant.forces.pricing import price_of
from gm_assistant.scenarios.battle_setup import on_paper
from ui.panels.panel import NO_SCENARIO, Panel
from ui.services.background import Background
from ui.widgets import heat_map, page
from ui.widgets.basics import column, label, row
from ui.widgets.inputs import Choice
from ui.widgets.scenario_warnings import ScenarioWarnings


class BalancePanel(Panel):
    def build(self) -> QLayout:
        self._job = Background(self)
        self._asked: object = None
        self._totals = label(look="score", wrap=True)
        self._warnings = ScenarioWarnings(self.workspace, tallest=150)
        self._attack = Choice[str]("Attack", lambda _name: self.redraw())
        self._situation = Choice[int]("Situation", lambda _cell: self.redraw())
        self.page = page.Page("Heat map", self._open)
        return column(self._totals, self._warnings, row(self._attack, self._situation), self.page)

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        game = self.app.scenarios.game(scenario)
        units = on_paper(scenario, self.app.scenarios.forces(scenario, is_strict=False))
        if len({unit.side for unit in units}) < 2:
            return "Give two sides some units, and this shows how they match up."
        totals = (
            f"{side.name} {price_of((each.unit for each in units if each.side == side.id), game)}"
            for side in scenario.sides
        )
        self._totals.setText("  ·  ".join(totals) + " points")
        self._warnings.appraise(scenario)
        procedures = {each.name: each for each in game.procedures() if each.is_common}
        self._attack.offer(((name, name) for name in procedures), self._attack.chosen, or_first=True)
        self._attack.setVisible(bool(procedures))
        procedure = procedures.get(self._attack.chosen or "")
        self._situation.offer(heat_map.situations(procedure, units) if procedure else (), self._situation.chosen, True)
        self._situation.setVisible(self._situation.count() > 0)
        if (asked := (game, units, self._attack.chosen, self._situation.chosen, scenario.side_names)) != self._asked:
            self._asked = asked
            self.page.show_html(page.muted("Working it out…" if procedure else "This game has no calculator."))
            if procedure:
                self._grow(heat_map.as_they_grow(procedure, self._situation.chosen or 0, units, scenario.side_names))
        return None

    def _grow(self, pages: Iterator[str]) -> None:
        def show(html: str) -> None:
            if html:
                self.page.show_html(html, keep_scroll=True)
                self._grow(pages)

        self._job.run(lambda: next(pages, ""), show)

    def _open(self, _verb: str, pair: str) -> None:
        attacker, target = pair.split("\n")
        self.workspace.go("combat", attacker=attacker, target=target, procedure=self._attack.chosen)
