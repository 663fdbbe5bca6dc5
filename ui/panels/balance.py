"""How a scenario's forces match up: their totals, and what each unit does to each enemy."""

from PySide6.QtWidgets import QLayout

from gm_assistant.analysis.comparison import Opponents
from gm_assistant.forces.pricing import price_of
from gm_assistant.scenarios.battle_setup import on_paper
from ui.panels.heat_map import HeatMap
from ui.panels.panel import NO_SCENARIO, Panel
from ui.state.matchup import matchup_of
from ui.widgets import page
from ui.widgets.basics import column, label, row
from ui.widgets.inputs import Choice


class BalancePanel(Panel):
    """Whether the scenario is a fair fight."""

    def build(self) -> QLayout:
        self._totals = label(look="score", wrap=True)
        self._attack = Choice[str]("Attack", lambda _name: self.redraw())
        self._map = HeatMap("Heat map", self.workspace, self.redraw)
        choices = row(self._attack, self._map.range, self._map.cover)
        return column(self._totals, choices, self._map.page)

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
        state, sides = None, scenario.side_names
        if session := matchup_of(self.workspace).session:
            # A cell opens the calculator, which in Play has the battle's units.
            game, state, sides = session.game, session.state, session.state.battle.side_names
            units = [unit for unit in session.state.units.values() if unit.standing]
        procedures = {each.name: each for each in game.attacks()}
        self._attack.offer(((name, name) for name in procedures), self._attack.chosen, or_first=True)
        self._map.offer_covers(game.manifest.covers)
        for each in (self._attack, self._map.cover):
            each.setVisible(bool(procedures))
        if procedure := procedures.get(self._attack.chosen or ""):
            self._map.show(game, Opponents(procedure, units, state), sides)
        else:
            self._map.stop()
            self._map.page.show_html(page.muted("This game has no calculator."))
        return None
