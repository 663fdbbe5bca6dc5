"""The result of a calculation: rolled or entered, and then applied."""

from collections.abc import Callable
from functools import partial
from itertools import starmap

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gm_assistant.battle.events import Rolled
from gm_assistant.combat.line import VictimLine
from gm_assistant.dice.cup import Cup
from gm_assistant.plugin.calculation import Calculation, Outcome, Tally
from ui.panels.combat.clock import DeviationClock
from ui.panels.combat.roller import Roller
from ui.widgets.basics import STRETCH, button, column, frame, label, row, toggle
from ui.widgets.flow import Flow
from ui.widgets.inputs import Stepper
from ui.widgets.recycler import Chip, Recycler, Showing

LONGEST_DICE_LINE = 400
Applier = Callable[[Calculation, Outcome, list[Rolled]], object]


class ResultBar(QWidget):
    def __init__(self, on_apply: Applier) -> None:
        super().__init__()
        self._on_apply = on_apply
        self._calculation, self._outcome = Calculation(), Outcome()
        self._rolls: dict[str, Rolled] = {}
        """By the name of the aside; the main roll has none."""
        self._roller, self.clock = Roller(), DeviationClock()
        self._dice, self._said = label(look="small", wrap=True), label(look="strong", wrap=True)
        words = column(STRETCH, self._said, self._dice, STRETCH, spacing=2)
        self._report = frame(row(self.clock, words, spacing=10, margin=4), "card")
        self._results, self._tallies, self._many_tallies = Recycler(Flow()), Recycler(Flow()), Recycler(Flow())
        self._roll = button("Roll", self._roll_main, icon="dice")
        self._real = toggle("Real dice", False, self._use_real_dice, look="")
        self._asides = Recycler(Flow())
        self._apply = button("Apply", self._apply_result, "primary", "check")
        buttons = row(self._roll, self._real, self._tallies, STRETCH, self._apply, spacing=4)
        buttons.setStretch(2, 1000)
        above = self._report, self._roller, self._asides, self._results, self._many_tallies
        self.setLayout(column(*above, buttons, spacing=4))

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
            Showing(Chip, (self._roll_aside, "chip", "dice"), (each.name,)) for each in calculation.asides
        )
        self._roll.setEnabled(calculation.resolver is not None)
        self._real.setEnabled(calculation.resolver is not None or bool(calculation.asides))
        self._apply.setVisible(can_apply)
        self._show(
            Outcome({each.key: VictimLine(each.room).spread(entered.get(each.key, 0)) for each in calculation.tallies})
        )

    def _show(self, outcome: Outcome) -> None:
        calculation, self._outcome = self._calculation, outcome
        chosen = outcome.result.headline if outcome.result else None
        counters = list(starmap(self._counter, enumerate(calculation.tallies)))
        fit_between_buttons = len(counters) <= 2
        self._tallies.present(counters if fit_between_buttons else ())
        self._many_tallies.present(() if fit_between_buttons else counters)
        self._results.present(
            Showing(Chip, (self._choose,), (each.headline, each.headline == chosen)) for each in calculation.results
        )
        said = [str(outcome.result or ""), calculation.verdict(outcome) if calculation.verdict else ""]
        aside_results = [roll.text.partition(" · ")[0] for name, roll in self._rolls.items() if name]
        self._said.setText(" ".join(filter(None, [*aside_results, *said])))
        self._said.setVisible(bool(self._said.text()))
        self._dice.setText(self._rolls[""].text[:LONGEST_DICE_LINE] if "" in self._rolls else "")
        self._dice.setVisible(bool(self._dice.text()))
        self._report.setVisible(bool(self._said.text() or self._dice.text()))
        self._apply.setEnabled(bool(calculation.tallies or calculation.events or outcome.result or self._rolls))

    def _counter(self, place: int, tally: Tally) -> Showing:
        count = sum(self._outcome.counts.get(tally.key, {}).values())
        return Showing(self._stepper, (place,), (tally.label, count, 0, sum(tally.room.values())))

    def _stepper(self, place: int) -> Stepper:
        return Stepper("", partial(self._enter, place))

    def _enter(self, place: int, count: int) -> None:
        tally = self._calculation.tallies[place]
        self._show(
            replace(self._outcome, counts=self._outcome.counts | {tally.key: VictimLine(tally.room).spread(count)})
        )

    def _choose(self, headline: str) -> None:
        [result] = [each for each in self._calculation.results if each.headline == headline]
        was_chosen = self._outcome.result and self._outcome.result.headline == headline
        self._show(replace(self._outcome, result=None if was_chosen else result))

    def _use_real_dice(self, on: bool) -> None:
        self._roller.uses_real_dice = on
        self._roller.stop()

    def _roll_main(self) -> None:
        def then(outcome: Outcome, cup: Cup) -> None:
            self._rolls[""] = Rolled(" · ".join(cup.lines()) or "No dice were needed.", cup.faces)
            self._show(outcome)

        if self._calculation.resolver:
            self._roller.roll(self._calculation.resolver, then)

    def _roll_aside(self, name: str) -> None:
        aside = next(each for each in self._calculation.asides if each.name == name)

        def then(outcome: Outcome, cup: Cup) -> None:
            self._rolls[aside.name] = Rolled(
                " · ".join(
                    [str(outcome.result) if outcome.drifts else f"{aside.name}: {outcome.result}", *cup.lines()]
                ),
                cup.faces,
            )
            if outcome.drifts:
                self.clock.show_drifts(outcome.drifts)
            self._show(self._outcome)

        self._roller.roll(aside.resolver, then)

    def _apply_result(self) -> None:
        calculation, outcome, rolls = self._calculation, self._outcome, list(self._rolls.values())
        self._on_apply(calculation, outcome, rolls)
        self.show_calculation(self._calculation, can_apply=True, keep_asides=False)
