"""Picks templates: those that a force needs, the game's usual set, any one, or a turning circle."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from gm_assistant.forces.roster import Model
from gm_assistant.handouts.request import turning_ratios
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template, turning_circle
from gm_assistant.printing.options import LARGEST_TEMPLATE
from ui.widgets.basics import column, row
from ui.widgets.inputs import Choice, Stepper

NEEDED, USUAL, TURNING = "Those that its weapons need", "The usual set", "A turning circle"


class TemplatePicker(QWidget):
    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self._on_change, self._inches = on_change, 12
        self._which = Choice[str]("Template", lambda _title: on_change())
        self._vehicle = Choice[str]("Vehicle", lambda _title: on_change())
        self._speed = Stepper("Speed", self._set_speed, "Speed ″")
        self.setLayout(column(self._which, row(self._vehicle, self._speed), spacing=4))

    def present(self, game: Game, own: Sequence[Model]) -> tuple[Template, ...] | None:
        """Gives those that are picked, or None for those that the models need."""
        stock, ratios = {each.title: each for each in game.stock_templates()}, turning_ratios(game, own)
        titles = [NEEDED, USUAL] if own else [USUAL]
        if ratios:
            titles.append(TURNING)
        titles += stock
        self._which.offer(((title, title) for title in titles), self._which.chosen, True)
        self._vehicle.offer(((name, name) for name in ratios), self._vehicle.chosen, True)
        self._speed.show_value(self._inches, 1, LARGEST_TEMPLATE)
        chosen, vehicle = self._which.chosen, self._vehicle.chosen
        self._vehicle.setVisible(chosen == TURNING)
        self._speed.setVisible(chosen == TURNING)
        if chosen == TURNING and vehicle:
            return (turning_circle(vehicle, self._inches, ratios[vehicle]),)
        if chosen == NEEDED:
            return None
        return tuple(each for each in stock.values() if each.title == chosen or (chosen == USUAL and each.is_usual))

    def _set_speed(self, inches: int) -> None:
        self._inches = inches
        self._on_change()
