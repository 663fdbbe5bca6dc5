"""What goes in a pack, how counters look, and which templates to print."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_assistant.app import output
from gm_assistant.app.print_settings import PrintSettings
from gm_assistant.forces.roster import Model
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.request import turning_ratios
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template, turning_circle
from gm_assistant.printing.options import (
    LARGEST_COUNTER,
    LARGEST_TEMPLATE,
    LONGEST_VEHICLE,
    SMALLEST_COUNTER,
    WIDEST_VEHICLE,
    Outline,
)
from ui.services.background import Background
from ui.widgets.basics import STRETCH, Stretched, button, column, frame, label, row, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Choice, Stepper
from ui.widgets.picture_dialog import ask_for_picture

PARTS = {
    Part.BRIEF: "Brief",
    Part.SUMMARY: "Army summary",
    Part.SHEETS: "Record sheets",
    Part.MATCHUPS: "Matchup cards",
    Part.MONITOR: "Turn monitor",
    Part.REFERENCE: "Quick reference",
    Part.CARDS: "Unit cards",
    Part.COUNTERS: "Counters",
    Part.MARKERS: "Status markers",
    Part.TEMPLATES: "Templates",
    Part.BLANKS: "Blank sheets",
}
SWITCHES = {"saves_ink": "Save ink", "page_for_each_unit": "A page a unit", "stand_ups": "Stand-ups"}
NEEDED, USUAL, TURNING = "Those that its weapons need", "The usual set", "A turning circle"


class OptionsDrawer(QWidget):
    """The controls for what goes in a pack, and how counters look."""

    def __init__(self, settings: Callable[[], PrintSettings], keep: Callable[[PrintSettings], object]) -> None:
        super().__init__()
        self._settings, self._keep, self._reading = settings, keep, Background(self)
        self._in_pack, self._footprint = frozenset[Part](), (0, 0)
        self._parts = {part: toggle(title, False, partial(self._include, part)) for part, title in PARTS.items()}
        self._switches = {key: toggle(title, False, partial(self._set, key)) for key, title in SWITCHES.items()}
        self._outline = Choice[Outline]("Counter shape", partial(self._set, "outline"))
        self._size = Stepper("Counter size", partial(self._set, "counter_size"), "mm")
        self._model = Choice[str]("Counter for", lambda _name: keep(settings()))
        self._picture, self._reset = button("Picture…", self._ask_for_picture), button("Reset", self._forget, "quiet")
        self._width = Stepper("Counter width", lambda width: self._resize(width, self._footprint[1]), "Width")
        self._length = Stepper("Counter length", lambda length: self._resize(self._footprint[0], length), "Length")
        self._pack = frame(column(label("In the packs and the kit", "muted"), Flow(self._parts.values()), spacing=3))
        sizes = row(self._width, self._length, STRETCH, self._reset)
        self._own = frame(
            column(label("One model's counter", "muted"), row(self._model, self._picture), sizes, spacing=4)
        )
        looks = column(label("Look", "muted"), Flow(self._switches.values()), spacing=3)
        self.setLayout(column(self._pack, looks, row(self._outline, self._size), self._own, STRETCH, spacing=4))

    def present(self, game: Game, in_pack: frozenset[Part], offered: frozenset[Part], models: Iterable[Model]) -> None:
        """`offered` is empty where no whole pack is in view."""
        options, self._in_pack = self._settings().options, in_pack
        self._pack.setVisible(bool(offered))
        for part, chip in self._parts.items():
            chip.setChecked(part in in_pack)
            chip.setVisible(part in offered)
        for key, chip in self._switches.items():
            chip.setChecked(getattr(options, key))
        self._outline.offer(((f"{each.capitalize()} counters", each) for each in Outline), options.outline)
        size = options.counter_size or game.manifest.counter_size
        self._size.show_value(size, SMALLEST_COUNTER, LARGEST_COUNTER)
        named = {name: model for model in models for name in (model.profile.name, model.title)}
        self._model.reoffer((f"{name} ✓" if name in options.pictures else name, name) for name in named)
        self._own.setVisible(bool(named))
        if name := self._model.chosen:
            usual = game.footprint(named[name]) or (size, size)
            self._footprint = options.footprints.get(name) or options.footprints.get(named[name].profile.name) or usual
            self._width.show_value(self._footprint[0], SMALLEST_COUNTER, WIDEST_VEHICLE)
            self._length.show_value(self._footprint[1], SMALLEST_COUNTER, LONGEST_VEHICLE)
            self._reset.setVisible(name in options.pictures or name in options.footprints)

    def _include(self, part: Part, is_in: bool) -> None:
        self._keep(replace(self._settings(), parts=self._in_pack | {part} if is_in else self._in_pack - {part}))

    def _set(self, key: str, value: object) -> None:
        self._change(**{key: value})

    def _change(self, **changes: object) -> None:
        self._keep(replace(self._settings(), options=replace(self._settings().options, **changes)))

    def _resize(self, width: int, length: int) -> None:
        self._change(footprints=self._settings().options.footprints | {self._model.chosen: (width, length)})

    def _forget(self) -> None:
        options, name = self._settings().options, self._model.chosen
        self._change(
            pictures={key: each for key, each in options.pictures.items() if key != name},
            footprints={key: each for key, each in options.footprints.items() if key != name},
        )

    def _ask_for_picture(self) -> None:
        name = self._model.chosen

        def use(picture: bytes) -> None:
            self._change(pictures=self._settings().options.pictures | {name: picture})

        def read(path: Path) -> None:
            self._reading.run(partial(output.counter_picture, path), use)

        ask_for_picture(self, f"Choose a picture for {name}", read)


class TemplatePicker(QWidget):
    """Picks the templates that a force needs, the usual set, any one, or a turning circle."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self._on_change, self._inches = on_change, 12
        self._which = Choice[str]("Template", lambda _title: on_change())
        self._vehicle = Choice[str]("Vehicle", lambda _title: on_change())
        self._speed = Stepper("Speed", self._set_speed, "Speed ″")
        self.setLayout(row(Stretched(self._which, 2), Stretched(self._vehicle, 2), self._speed, STRETCH))

    def present(self, game: Game, own: Sequence[Model]) -> tuple[Template, ...] | None:
        """Gives those that are picked, or None for those that the pack would have."""
        stock, ratios = {each.title: each for each in game.stock_templates()}, turning_ratios(game, own)
        titles = [NEEDED, USUAL] if own else [USUAL]
        if ratios:
            titles.append(TURNING)
        titles += stock
        self._which.reoffer((title, title) for title in titles)
        self._vehicle.reoffer((name, name) for name in ratios)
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
