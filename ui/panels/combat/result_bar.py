"""The result of a calculation: rolled or entered, and then applied."""

from collections.abc import Callable
from functools import partial
from itertools import starmap

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.events import Rolled
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.steps import Step
from gm_assistant.engine.telling import in_words
from gm_assistant.plugin.calculation import Calculation, Outcome, Tally
from ui.panels.combat.clock import DeviationClock
from ui.panels.combat.roller import Roller, Rolling, roll_now
from ui.state import templates
from ui.state.matchup import matchup_of
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, OnceButton, Stretched, button, column, frame, label, rename, row, set_look
from ui.widgets.dice_tray import DiceTray
from ui.widgets.flow import Flow
from ui.widgets.inputs import Stepper
from ui.widgets.recycler import Chip, Recycler, Showing

LARGEST_DIE, LARGEST_ASIDE_DIE, TALLEST_ASIDE = 72, 44, 150
LETTERS_BETWEEN_BUTTONS = 20
LONGEST_HEADLINE = 60
BY_HAND = ": real dice"
Applier = Callable[[Calculation, Outcome, list[Rolled]], object]


class ResultBar(QWidget):
    """The dice, what they come to, and the buttons that roll and apply them."""

    filling = Signal(bool)
    """Whether the dice want the whole panel, so as to be read from across the table."""

    def __init__(self, workspace: Workspace, on_apply: Applier) -> None:
        super().__init__()
        self._workspace, self._on_apply = workspace, on_apply
        self._calculation, self._outcome = Calculation(), Outcome()
        self._rolls: dict[str, Rolled] = {}
        """By the name of the aside; the main roll has none."""
        self._roller, self.clock = Roller(), DeviationClock()
        self._roller.asking.connect(self._enable_apply)
        self._dice, self._wants_scores = DiceTray(LARGEST_DIE), False
        self._turn_over = button("", self._swap_dice_and_scores)
        self._words, self._said = label(look="title", wrap=True), label(look="strong", wrap=True)
        words = column(row(Stretched(self._words), self._turn_over), self._said, Stretched(self._dice), spacing=4)
        self._report = frame(row(self.clock, Stretched(words), spacing=10, margin=6), "card")
        self._results, self._tallies, self._many_tallies = Recycler(Flow()), Recycler(Flow()), Recycler(Flow())
        self._roll = button("Roll", partial(self._roll_main, roll_now), icon="dice")
        self._real = button("Real dice", partial(self._roll_main, self._roller.ask))
        self._asides = Recycler(Flow())
        self._apply = button("Apply", self._apply_result, "primary", "check", sort=OnceButton)
        buttons = row(self._roll, self._real, self._tallies, STRETCH, self._apply, spacing=4)
        buttons.setStretch(2, 1000)
        above = Stretched(self._report), self._roller, self._asides, self._results, self._many_tallies
        self.setLayout(column(*above, buttons, spacing=4))

    @property
    def can_apply(self) -> bool:
        return self._apply.isVisible() and self._apply.isEnabled()

    @property
    def entered(self) -> tuple[Calculation, Outcome, list[Rolled]]:
        """What Apply would record."""
        return self._calculation, self._outcome, list(self._rolls.values())

    def show_calculation(self, calculation: Calculation, can_apply: bool, keep_asides: bool) -> None:
        """`keep_asides` holds on to a deviation, and to counts entered by hand, while the GM changes a modifier."""
        was_entered, self._calculation = keep_asides and "" not in self._rolls, calculation
        entered = {key: sum(wounds.values()) for key, wounds in self._outcome.counts.items() if was_entered}
        self._roller.stop()
        if not keep_asides:
            self._rolls = {}
            self.clock.show_drifts(())
        self._rolls.pop("", None)
        self._asides.present(
            Showing(Chip, (self._roll_aside, "chip", icon), (each.name + ending,))
            for each in calculation.asides
            for ending, icon in (("", "dice"), (BY_HAND, ""))
        )
        self._roll.setEnabled(calculation.resolver is not None)
        self._real.setEnabled(calculation.resolver is not None)
        self._apply.setVisible(can_apply)
        self._show(
            Outcome({each.key: VictimLine(each.room).spread(entered.get(each.key, 0)) for each in calculation.tallies})
        )

    def _show(self, outcome: Outcome) -> None:
        calculation, self._outcome = self._calculation, outcome
        chosen = outcome.result.headline if outcome.result else None
        counters = list(starmap(self._counter, enumerate(calculation.tallies)))
        letters = sum(len(each.label) for each in calculation.tallies)
        fit_between_buttons = len(counters) <= 2 and letters <= LETTERS_BETWEEN_BUTTONS
        self._tallies.present(counters if fit_between_buttons else ())
        self._many_tallies.present(() if fit_between_buttons else counters)
        self._results.present(
            Showing(Chip, (self._choose,), (each.headline, each.headline == chosen)) for each in calculation.results
        )
        sequels = [str(outcome.result or ""), calculation.verdict(outcome) if calculation.verdict else ""]
        said = " ".join(filter(None, [*(roll.result for roll in self._rolls.values()), *sequels]))
        words = self._in_words() if "" in self._rolls else ""
        self._words.show_text(words)
        self._said.show_text(said)
        set_look(self._said, "score" if self._rolls and not words and len(said) < LONGEST_HEADLINE else "strong")
        self._show_dice()
        self._report.setVisible(bool(said or self._rolls))
        self._enable_apply()
        self._workspace.rolled.emit()

    def _show_dice(self) -> None:
        """Those of the main roll take the place of the scores, since each step of them names its own."""
        if main := self._rolls.get(""):
            # The clock says all that there is to say of a deviation, once the hits want the room.
            self._dice.set_room(LARGEST_DIE)
            self._dice.show_steps(() if self._wants_scores else main.steps)
        else:
            self._dice.set_room(LARGEST_ASIDE_DIE, TALLEST_ASIDE)
            self._dice.show_steps(tuple(step for roll in self._rolls.values() for step in roll.steps))
        rename(self._turn_over, "Show the dice" if self._wants_scores else "Show the scores")
        self._turn_over.setVisible(bool(main and main.steps))
        self.filling.emit(bool(main and self._dice.steps))

    def _swap_dice_and_scores(self) -> None:
        self._wants_scores = not self._wants_scores
        self._show_dice()

    def _enable_apply(self) -> None:
        """Not in the middle of real dice, when it would record no losses at all."""
        calculation = self._calculation
        has_news = calculation.tallies or calculation.events or self._outcome.result or self._rolls
        self._apply.setEnabled(bool(has_news) and not self._roller.is_asking)

    def _in_words(self) -> str:
        matchup, steps = matchup_of(self._workspace), self._rolls[""].steps
        words = in_words(steps, self._calculation, self._outcome, matchup.units, matchup.game)
        return words if steps else f"No dice were needed. {words}"

    def _counter(self, place: int, tally: Tally) -> Showing:
        count = sum(self._outcome.counts.get(tally.key, {}).values())
        return Showing(self._stepper, (place,), (tally.label, count, 0, sum(tally.room.values())))

    def _stepper(self, place: int) -> Stepper:
        return Stepper("", partial(self._enter, place))

    def _enter(self, place: int, count: int) -> None:
        self._roller.stop()
        tally = self._calculation.tallies[place]
        self._show(
            replace(self._outcome, counts=self._outcome.counts | {tally.key: VictimLine(tally.room).spread(count)})
        )

    def _choose(self, headline: str) -> None:
        self._roller.stop()
        [result] = [each for each in self._calculation.results if each.headline == headline]
        was_chosen = self._outcome.result and self._outcome.result.headline == headline
        self._show(replace(self._outcome, result=None if was_chosen else result))

    def _roll_main(self, rolling: Rolling) -> None:
        def then(outcome: Outcome, steps: tuple[Step, ...]) -> None:
            self._rolls[""], self._wants_scores = Rolled.of(steps), False
            self._show(outcome)

        self._roller.stop()
        if self._rolls.pop("", None):
            self._show(Outcome())
        if self._calculation.resolver:
            rolling(self._calculation.resolver, then)

    def _roll_aside(self, name: str) -> None:
        aside = next(each for each in self._calculation.asides if name in (each.name, each.name + BY_HAND))

        def then(outcome: Outcome, steps: tuple[Step, ...]) -> None:
            result = str(outcome.result) if outcome.drifts else f"{aside.name}: {outcome.result}"
            self._rolls[aside.name] = Rolled.of(steps, result)
            if outcome.drifts:
                self.clock.show_drifts(outcome.drifts)
            self._show(self._outcome)
            if outcome.drifts:
                templates.deviate(self._workspace, outcome.drifts)

        self._roller.stop()
        rolling = roll_now if name == aside.name else self._roller.ask
        rolling(aside.resolver, then)

    def _apply_result(self) -> None:
        self._on_apply(*self.entered)
        # Most often the panel has moved on to another calculation, and there is nothing left to clear.
        if self._rolls or self._outcome.result or any(self._outcome.counts.values()):
            self.show_calculation(self._calculation, can_apply=not self._apply.isHidden(), keep_asides=False)
