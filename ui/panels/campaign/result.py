"""The result of a game: who fought, who won, the victory points and, for one on paper, the losses."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLayout

from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.scenarios.campaign import Chapter, Contingent, Score
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.paper_games import restored
from ui.widgets.basics import STRETCH, Part, Stretched, button, column, frame, label, refill, row, scrolling
from ui.widgets.inputs import Choice, Field, Stepper, decimal, named

MOST_POINTS = 1_000_000
LOSSES = "Losses: the models that do not come back. They leave the roster."
CASUALTIES = "Casualties: every model that fell. Some may recover."


class _Side(QFrame):
    """One force's part in the game. With no caption for its losses, it asks for none."""

    def __init__(
        self, standing: Standing, place: int, score: Score, caption: str, on_choice: Callable[[], object]
    ) -> None:
        super().__init__()
        self._standing, self._entered, self._caption = standing, score, caption
        self._on_choice = on_choice
        self.choice = Choice[str](f"Force {place}", lambda _force: self._choose())
        self.choice.offer(((each.name, each.id) for each in standing.campaign.contingents), score.force)
        self.points = Field(f"Victory points of force {place}", "0", width=72)
        self.points.setText(f"{score.points:g}" if score.points else "")
        self._rows = column(spacing=2)
        top = row(Stretched(self.choice), label("Victory points", "muted"), self.points)
        self.setLayout(column(top, Stretched(scrolling(self._rows)), margin=4))
        self._show_units()

    @property
    def force(self) -> Contingent:
        return self._standing.campaign.contingents[self.choice.currentIndex()]

    def score(self) -> Score:
        for stepper in self._steppers.values():
            stepper.finish_typing()
        typed = self.points.text().strip() or "0"
        points = decimal(typed, f"The victory points of {self.force.name}", -MOST_POINTS, MOST_POINTS)
        return Score(self.force.id, points, tuple(self._losses()))

    def _losses(self) -> Iterator[Unit]:
        for unit in self._roster.units:
            if models := tuple(
                replace(each, count=self._lost[each.id]) for each in unit.models if self._lost.get(each.id)
            ):
                yield replace(unit, models=models)

    def _choose(self) -> None:
        self._show_units()
        self._on_choice()

    def _show_units(self) -> None:
        entered = self._entered.losses if self.force.id == self._entered.force else ()
        self._roster: Roster = restored(self._standing.roster(self.force), entered)
        self._lost = {model.id: model.count for unit in entered for model in unit.models}
        self._steppers: dict[str, Stepper] = {}
        if self._caption:
            rows = (part for unit in self._roster.units for part in self._unit(unit))
            refill(self._rows, label(self._caption, "muted", wrap=True), *rows, STRETCH)

    def _unit(self, unit: Unit) -> Iterator[Part]:
        wipe_out = button("All lost", partial(self._lose_all, unit), "quiet", name=f"All of {unit.name} lost")
        yield row(label(unit.name, "strong"), wipe_out, STRETCH)
        for model in unit.models:
            title = unit.label_of(model)
            stepper = Stepper(f"{unit.name}: {title} lost", partial(self._lose, model.id, model.count), "")
            self._steppers[model.id] = stepper.show_value(self._lost.get(model.id, 0), 0, model.count)
            of = label(f"of {model.count}", "muted")
            of.setFixedWidth(44)
            line = row(stepper, of, Stretched(label(title)))
            line.setContentsMargins(14, 0, 0, 0)
            yield line

    def _lose(self, model_id: str, most: int, count: int) -> None:
        self._lost[model_id] = count
        self._steppers[model_id].show_value(count, 0, most)

    def _lose_all(self, unit: Unit) -> None:
        for model in unit.models:
            self._lose(model.id, model.count, model.count)


class ResultForm(QFrame):
    """Nothing is stored until it is saved."""

    def __init__(
        self,
        standing: Standing,
        game: Chapter,
        on_save: Callable[[Chapter], object],
        on_cancel: Callable[[], object],
        on_roll: Callable[[Chapter], object] | None = None,
    ) -> None:
        """With `on_roll`, the losses can be rolled for as casualties."""
        super().__init__()
        self._standing, self._game = standing, game
        self._caption = "" if game.battle else CASUALTIES if on_roll else LOSSES
        self._sides: list[_Side] = []
        self._columns: QLayout = row(spacing=18)
        self.name = Field("Name of the game")
        self.name.setText(game.name)
        self._winner = Choice[str]("Winner", lambda _force: None)
        self._more = button("Another force fought", self._add, icon="add")
        self._fewer = button("One force fewer", self._drop)
        for score in game.scores:
            self._add(score)
        while len(self._sides) < 2:
            self._add()
        self._offer_winners(game.winner)
        heading = label("A battle's result" if game.battle else "A game played on paper", "title")
        top = row(label("Game", "muted"), Stretched(self.name), label("Result", "muted"), Stretched(self._winner))
        if on_roll:
            ways = [
                button("Save them as lost", lambda: on_save(self._entered())),
                button("Roll for the casualties", lambda: on_roll(self._entered()), "primary", "dice"),
            ]
        else:
            ways = [button("Save the result", lambda: on_save(self._entered()), "primary", "check")]
        bottom = row(self._more, self._fewer, STRETCH, button("Cancel", on_cancel), *ways)
        self.setLayout(column(heading, top, Stretched(frame(self._columns)), bottom))

    def _add(self, score: Score | None = None) -> None:
        fighting = [each.force for each in self._sides]
        spare = (Score(each.id) for each in self._standing.campaign.contingents if each not in fighting)
        side = _Side(self._standing, len(self._sides) + 1, score or next(spare), self._caption, self._changed)
        self._sides.append(side)
        self._columns.addWidget(side)
        self._changed()

    def _drop(self) -> None:
        side = self._sides.pop()
        side.hide()
        side.deleteLater()
        self._changed()

    def _changed(self) -> None:
        self._offer_winners(self._winner.chosen or "")

    def _offer_winners(self, chosen: str) -> None:
        wins = ((f"{each.force.name} won", each.force.id) for each in self._sides)
        self._winner.offer([("A draw", ""), *wins], chosen, or_first=True)
        self._more.setEnabled(len(self._sides) < len(self._standing.campaign.contingents))
        self._fewer.setEnabled(len(self._sides) > 2)

    def _entered(self) -> Chapter:
        scores = tuple(each.score() for each in self._sides)
        return replace(self._game, name=named(self.name.text()), scores=scores, winner=self._winner.chosen or "")
