"""The calculator's two stand-ins: any profile from the rules, with any gear and any figures typed over it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLayout

from gm_assistant.forces import editing
from gm_assistant.forces.building import stock_model
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW, Item, Model
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import Use
from ui.panels.panel import Panel
from ui.state.matchup import Matchup, matchup_of
from ui.state.place import STAND_INS
from ui.widgets.basics import STRETCH, column, label, row, scrolling, set_look
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Stepper
from ui.widgets.model_editors import GearChips, StatEditor


class StandInsPanel(Panel):
    """An editor for each of the calculator's stand-ins."""

    def build(self) -> QLayout:
        self._editors = [StandInEditor(key, partial(matchup_of, self.workspace)) for key in STAND_INS]
        advice = label("Choose “Any profile” in the calculator to use these.", "muted", wrap=True)
        return column(scrolling(column(*self._editors, advice, STRETCH)))

    def refresh(self) -> None:
        matchup = matchup_of(self.workspace)
        for editor in self._editors:
            editor.refresh(matchup)


class StandInEditor(QFrame):
    """One stand-in's profile, count, figures and gear."""

    def __init__(self, key: str, matchup: Callable[[], Matchup]) -> None:
        super().__init__()
        self._key, self._matchup = key, matchup
        self.setAccessibleName(key)
        self._profile = EntryPicker("Change the profile", self._become)
        self._count = Stepper("Models", lambda count: self._change(partial(replace, count=count)), "")
        self._add_gear = EntryPicker(
            "Add gear", lambda entry: self._change(lambda model: editing.equipped(model, Item(entry)))
        )
        self._stats = StatEditor(lambda key, value: self._change(lambda model: editing.with_figure(model, key, value)))
        self._gear = GearChips(lambda item: self._change(lambda model: editing.unequipped(model, item)))
        self._title = label(look="strong")
        heading, pickers = row(self._title, STRETCH, self._count), row(self._profile, self._add_gear)
        self.setLayout(column(heading, pickers, self._stats, self._gear, spacing=4, margin=4))
        set_look(self, "card")

    def refresh(self, matchup: Matchup) -> None:
        model, game = matchup.stand_in(self._key), matchup.game
        self._title.setText(matchup.units[self._key].name)
        self._profile.look_in(game.rules, game.rules.kinds_for(Use.PROFILE))
        self._add_gear.look_in(game.rules, game.rules.kinds_for(Use.GEAR))
        self._count.show_value(model.count, 1, MOST_MODELS_IN_A_ROW)
        self._stats.show_stats(model, game.stats(model))
        self._gear.show_items(model.gear)

    def _change(self, change: Callable[[Model], Model]) -> None:
        matchup = self._matchup()
        matchup.set_stand_in(self._key, change(matchup.stand_in(self._key)))

    def _become(self, profile: Entry) -> None:
        """Another creature keeps the count and the gear. Another kind of thing starts afresh."""

        def change(model: Model) -> Model:
            if profile.kind == model.profile.kind and not profile.gear:
                return replace(model, profile=profile, edits={})
            return replace(stock_model(profile, self._matchup().game.rules), id=model.id)

        self._change(change)
