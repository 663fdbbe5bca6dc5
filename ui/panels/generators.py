"""Rolls on a generator, and gives the result to a model."""

from collections.abc import Iterable

from PySide6.QtWidgets import QLayout

from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.editing import singled_out, with_models
from gm_assistant.forces.roster import Model, new_id
from gm_assistant.generators.interpreter import choices, generate
from gm_assistant.generators.result import Result, RollRecord
from gm_assistant.rules.entry import MARKS_LEGEND, Entry, Row
from gm_assistant.rules.presentation import row_title
from ui.panels.panel import Panel
from ui.widgets import page
from ui.widgets.basics import button, column, row
from ui.widgets.inputs import Choice, Field, whole_number


class GeneratorsPanel(Panel):
    def build(self) -> QLayout:
        self.result: Result | None = None
        self._seed_used = 0
        self.generator = Choice[Entry]("Generator", lambda _entry: self._forget_result())
        self.pick = Choice[Row | None]("First roll", lambda _row: None)
        self.seed = Field("Seed", "Seed (optional)")
        self.seed.returnPressed.connect(self._roll)
        self.page = page.Page("Result")
        self.model = Choice[str]("Model", lambda model: self.workspace.go(selected=model))
        self.model.setPlaceholderText("Open a roster with a model in it")
        self._give = button("Add to model", self._give_result, "primary", "add")
        return column(
            row(self.generator, self.pick),
            row(self.seed, button("Roll", self._roll, icon="dice")),
            self.page,
            row(self.model, self._give),
        )

    def refresh(self) -> None:
        rules, roster = self.workspace.game.rules, self.workspace.roster
        self.generator.offer(((entry.name, entry) for entry in rules.entries("generator")), self.generator.chosen, True)
        rows = choices(self.generator.chosen, rules) if self.generator.chosen else []
        self.pick.offer([("Rolled", None), *((row_title(each), each) for each in rows)], self.pick.chosen, True)
        self.pick.setVisible(bool(rows))
        models = [(unit, model) for unit in (roster.units if roster else ()) for model in unit.models]
        selected = next(
            (model.id for unit, model in models if self.workspace.place.selected in (unit.id, model.id)), None
        )
        self.model.offer(
            ((f"{unit.label_of(model)} · {unit.name}", model.id) for unit, model in models), selected, True
        )
        self._give.setEnabled(bool(self.result and models))
        self.page.show_html(self._card(self.result) if self.result else self._introduction())

    def _introduction(self) -> str:
        entry = self.generator.chosen
        return page.prose(entry.summary if entry else "") + page.muted(
            "Press Roll. The same seed gives the same result."
        )

    def _card(self, result: Result) -> str:
        items = "".join(f"<h4>{page.text(str(item))}</h4>{page.prose(item.entry.summary)}" for item in result.items)
        rolls = _rolls(result.rolls)
        legend = f'<p class="fine">{MARKS_LEGEND}</p>' if any(mark in rolls for mark in "†*‡") else ""
        source = page.muted(f"Rolls, from seed {self._seed_used}")
        return f"<h2>{page.text(result.title)}</h2>{items}<h4>{source}</h4>{rolls}{legend}"

    def _receiver(self) -> Model | None:
        roster = self.workspace.roster
        return next((model for model in roster.models() if model.id == self.model.chosen), None) if roster else None

    def _forget_result(self) -> None:
        self.result = None
        self.redraw()

    def _roll(self) -> None:
        if generator := self.generator.chosen:
            dice = SeededDice(whole_number(self.seed.text(), "A seed") if self.seed.text().strip() else None)
            game, model = self.workspace.game, self._receiver()
            self.result = generate(generator, game.rules, dice, game.figures(model) if model else {}, self.pick.chosen)
            self._seed_used = dice.seed
            self.seed.clearFocus()
            self.redraw()

    def _give_result(self) -> None:
        if (result := self.result) and (model := self._receiver()):
            # Only one model of a row gets it.
            receiver = model.id if model.count == 1 else new_id()
            self.workspace.edit_roster(
                f"{result.title} for {model.title}",
                lambda roster: with_models(singled_out(roster, model.id, receiver), {receiver}, result.given_to),
            )
            self.workspace.go(selected=receiver)
            self.workspace.said.emit(f"{model.title} now has {result.title}.")


def _rolls(records: Iterable[RollRecord]) -> str:
    items = []
    for record in records:
        roll = f"{record.dice} = {record.total}" if record.faces else "picked"
        outcome = f" → {record.result}{record.origin.mark}" if record.result else ""
        items.append(f"<li>{page.muted(f'{record.label}, {roll}')}{page.text(outcome)}{_rolls(record.rolls)}</li>")
    return f"<ul>{''.join(items)}</ul>" if items else ""
