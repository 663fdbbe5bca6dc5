"""The controls that give an entry of the GM's own its effects."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_assistant.errors import UserError
from gm_assistant.measures import is_metric, unit
from gm_assistant.rules.effect_choices import OPERATIONS, VERBS, EffectChoices, term_field, verb_of
from gm_assistant.rules.entry import Effect, Entry
from gm_assistant.rules.kinds import read_figure
from gm_assistant.rules.sentences import SUBJECTS, amount_text, amounts_of
from gm_assistant.rules.status import Status
from gm_assistant.rules.vocabulary import subject_of
from ui.state.workspace import Workspace
from ui.widgets.basics import SEPARATOR, STRETCH, MenuItem, Stretched, button, column, frame, label, menu_button, row
from ui.widgets.flow import Flow
from ui.widgets.inputs import LENGTH, Choice, Field, decimal

WITHIN, USUAL_INCHES, MOST_INCHES = "within:", 12, 999
CLAUSES = ("when", "unless")
SCROLL_BAR = 20


class EffectEditor(QWidget):
    """Edits one effect at a time, and saves each change at once."""

    def __init__(self, workspace: Workspace, on_open: Callable[[], object]) -> None:
        super().__init__()
        self._workspace, self._on_open = workspace, on_open
        self._entry, self._effect = Entry("", ""), Effect()
        self._index: int | None = None
        self._add = menu_button("Add an effect", self._additions, "Add an effect", "add")
        self._change = menu_button("Change an effect", self._existing, "Change an effect", "edit")
        self._buttons = frame(row(self._add, self._change, STRETCH))
        self._sentence = label(look="strong", wrap=True)
        self._verb = label()
        self._status = Choice[str]("Status", lambda status: self._save(inflicts=status))
        self._term = Choice[str]("What", self._set_term)
        self._operation = Choice[str]("How", self._set_operation, width=110)
        self._amount = Field("Amount", on_edit=self._set_amount, width=64)
        self._reminder = Field("Reminder", "What to tell you", self._set_reminder)
        self._conditions = Flow()
        when, unless = (
            menu_button(each.capitalize(), partial(self._conditions_menu, each), each.capitalize(), "add")
            for each in CLAUSES
        )
        self._after = {"when": when, "unless": unless}
        remove = button("Remove effect", self._remove, "quiet")
        parts = row(self._verb, Stretched(self._status), Stretched(self._term, 2), self._operation, self._amount)
        buttons = row(when, unless, STRETCH, remove, button("Done", self._close))
        self._form = frame(column(self._sentence, parts, self._reminder, self._conditions, buttons, margin=8), "chosen")
        self.setLayout(column(self._buttons, self._form))

    @property
    def is_open(self) -> bool:
        return self._index is not None

    def open(self, index: int | None) -> None:
        self._index = index
        self._on_open()
        if self.is_open:
            (self._status if self._effect.inflicts else self._term).setFocus()

    def show_entry(self, entry: Entry) -> None:
        game = self._workspace.game
        if entry.ref != self._entry.ref or (self._index or 0) >= len(entry.effects):
            self._index = None
        self._entry = entry
        if not game.rules.is_own(entry):
            self.hide()
            return
        self._choices = EffectChoices(entry.kind, game.vocabulary, game.rules)
        self.setVisible(bool(entry.effects or self._choices.verbs()))
        self._add.setEnabled(bool(self._choices.verbs()))
        self._change.setVisible(bool(entry.effects))
        self._buttons.setHidden(self.is_open)
        self._form.setVisible(self.is_open)
        if self._index is not None:
            self._show_effect(entry.effects[self._index])

    def _show_effect(self, effect: Effect) -> None:
        game, verb, earlier = self._workspace.game, verb_of(effect), self._effect
        self._effect = effect
        self._sentence.setText(f"{game.sentences.sentence(effect, self._entry)}.")
        self._verb.setText(VERBS[verb].prompt)
        self._term.offer(((term.words, term.id) for term in self._choices.terms(verb)), subject_of(effect)[1])
        self._term.view().setMinimumWidth(self._term.view().sizeHintForColumn(0) + SCROLL_BAR)
        self._status.setVisible(verb == "inflicts")
        self._operation.setVisible(verb == "add")
        self._amount.setVisible(verb == "add")
        self._reminder.setVisible(verb == "reminds")
        statuses = dict.fromkeys([*(each.id for each in self._choices.statuses()), *filter(None, [effect.inflicts])])
        self._status.offer(((game.rules.status(Status(each)).name, each) for each in statuses), effect.inflicts)
        operation, amount = next(iter(amounts_of(effect, self._entry)), ("add", None))
        operations = dict.fromkeys([*self._choices.operations(effect.on), operation])
        self._operation.offer(((OPERATIONS[each], each) for each in operations), operation)
        self._amount.show_text("" if amount is None else amount_text(operation, amount))
        self._reminder.show_text(effect.reminds)
        if (effect.when, effect.unless) != (earlier.when, earlier.unless):
            chips = (self._chip(clause, each) for clause in CLAUSES for each in getattr(effect, clause))
            self._conditions.show_only(chips)

    def _chip(self, clause: str, condition: str) -> QWidget:
        words = f"{clause} {self._workspace.game.sentences.condition(condition)}"
        remove = partial(self._swap, clause, condition, "")
        if not condition.startswith(WITHIN) or "|" in condition:
            return button(f"{words}  ×", remove, "chip", name=f"Remove “{words}”")

        within = read_figure(condition.removeprefix(WITHIN))

        def set_inches(text: str) -> None:
            typed = LENGTH.in_inches(text, within)
            self._swap(clause, condition, f"{WITHIN}{round(decimal(typed, 'The range', 0, MOST_INCHES), 2):g}")

        inches = Field(f"Inches, {clause}", on_edit=set_inches, width=64)
        inches.show_text(LENGTH.to_type_over(within))
        chip = button("or less  ×" if is_metric() else "inches or less  ×", remove, "chip", name=f"Remove “{words}”")
        return frame(row(label(f"{clause} the range is"), inches, chip))

    def _additions(self) -> Iterator[MenuItem]:
        return ((VERBS[verb].title, partial(self._begin, verb)) for verb in self._choices.verbs())

    def _existing(self) -> Iterator[MenuItem]:
        for index, effect in enumerate(self._entry.effects):
            yield self._workspace.game.sentences.sentence(effect, self._entry), partial(self.open, index)

    def _conditions_menu(self, clause: str) -> Iterator[MenuItem]:
        words, taken = self._workspace.game.sentences.condition, self._effect.when + self._effect.unless

        def items(conditions: list[str]) -> list[tuple[str, Callable[[], object]]]:
            offered = (each for each in conditions if each not in taken and self._choices.can_hold(each, self._effect))
            return [(words(each), partial(self._swap, clause, "", each)) for each in offered]

        yield from items(self._choices.facts())
        has_range = any(each.startswith(WITHIN) for each in getattr(self._effect, clause))
        if self._choices.can_hold(WITHIN, self._effect) and not has_range:
            yield (
                f"the range is so many {unit().name} or less",
                partial(self._swap, clause, "", f"{WITHIN}{USUAL_INCHES}"),
            )
        yield SEPARATOR
        for who, subject in SUBJECTS.items():
            if offered := items(self._choices.traits(who)):
                yield f"{subject}…", sorted(offered, key=lambda item: item[0].replace("“", "").casefold())

    def _begin(self, verb: str) -> None:
        self._store(index := len(self._entry.effects), self._choices.first(verb))
        self.open(index)

    def _close(self) -> None:
        self.open(None)
        self._add.setFocus()

    def _remove(self) -> None:
        index, self._index = self._index, None
        self._store(index, None)
        self._close()

    def _set_term(self, term_id: str) -> None:
        effect = replace(self._effect, label="", **{term_field(verb_of(self._effect)): term_id})
        self._store(self._index, self._choices.suited(effect))

    def _set_operation(self, operation: str) -> None:
        size = self._amount.text().lstrip("+-−")
        self._store(self._index, self._choices.with_amount(self._effect, operation, "1" if "D" in size else size))

    def _set_amount(self, text: str) -> None:
        self._store(self._index, self._choices.with_amount(self._effect, self._operation.chosen or "add", text))

    def _set_reminder(self, text: str) -> None:
        if not text.strip():
            raise UserError("A reminder needs some words. To do without it, remove the effect.")
        self._save(reminds=text.strip())

    def _swap(self, clause: str, old: str, new: str) -> None:
        """Adds a condition if there is no old one, and removes it if there is no new one."""
        self._after[clause].setFocus()
        held = getattr(self._effect, clause)
        conditions = [new if each == old else each for each in held] if old else [*held, new]
        self._save(**{clause: tuple(filter(None, conditions))})

    def _save(self, **changes: object) -> None:
        self._store(self._index, replace(self._effect, **changes))

    def _store(self, index: int | None, effect: Effect | None) -> None:
        if index is not None:
            self._workspace.app.house_rules.set_effect(self._workspace.game.id, self._entry.ref, index, effect)
