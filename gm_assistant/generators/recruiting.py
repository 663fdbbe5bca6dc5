"""The steps of a generator that has a budget to spend."""

from functools import partial

from msgspec.structs import replace

from gm_assistant.dice.source import SeededDice
from gm_assistant.generators.budget import Spending, TooFewPointsError, Wish
from gm_assistant.generators.draft import Here, UnitDraft
from gm_assistant.generators.lines import LineRoller, RollLine
from gm_assistant.generators.run import Run
from gm_assistant.rules.entry import Origin, Step
from gm_assistant.rules.presentation import step_title

SEEDS_FOR_THE_SMALLEST_FORCE = 24
WISHES = {"With a hero": "hero", "With a vehicle": "vehicle"}
"""The switches that ask a force for a unit, and what each asks for."""


class ForceRun(Run):
    """A run that rolls units until its points are spent."""

    def carry_out(self, step: Step, here: Here) -> None:
        if step.budget:
            self.spend(step, here)
        elif step.table and not step.fills and len(here.within) == 1:
            self.affordable(step, here)
        else:
            super().carry_out(step, here)

    def recruit(self, step: Step, here: Here) -> None:
        # The budget ends a force, so each of its units gets the whole allowance of steps.
        self.steps_taken, first = 0, len(self.made.units)
        self.table(step, here)
        self.credit(self.made.units[first:], here)

    def recruit_by_seed(self, step: Step, seed: int, here: Here) -> None:
        roller, self.roller = self.roller, LineRoller(SeededDice(seed))
        self.recruit(step, here)
        self.roller = roller

    def recruit_wished(self, step: Step, here: Here) -> None:
        """Its flags, such as a hero's rank, are not for the units that follow."""
        self.steps_taken, first, flags = 0, len(self.made.units), len(self.made.flags)
        here.lines.append(line := RollLine(here.path, step_title(step), origin=Origin.SUGGESTED))
        self.step(step, here.at("group", line))
        del self.made.flags[flags:]
        self.credit(self.made.units[first:], here)

    def credit(self, units: list[UnitDraft], here: Here) -> None:
        """To re-roll one unit of a force is to roll again for what sort it is."""
        for unit in units:
            unit.path = here.lines[-1].path

    def spend(self, step: Step, here: Here) -> None:
        wanted = (each for each in (*self.order.first, *step.first) if self.applies(each, here))
        wishes = [Wish(step_title(each), partial(self.recruit_wished, each)) for each in wanted]
        spending = Spending(self.order.budget, self.made, here, self.game, "legal" in self.order.source.tags)
        if not spending.fill(partial(self.recruit, step), wishes):
            # Always the same seeds, so that the least budget that one refusal names is never refused.
            each_row = (replace(step, by=row.scores[0]) for row in self.rules[f"table:{step.table}"].rows)
            tries = enumerate([*[step] * SEEDS_FOR_THE_SMALLEST_FORCE, *each_row])
            spending.pare(partial(self.recruit_by_seed, each, seed) for seed, each in tries)
        self.left_out = tuple(wish.title for wish in wishes)
        offered = {each.when for each in step.first}
        asked = self.order.switches if "legal" in self.order.source.tags else frozenset()
        self.lacking = tuple(what for switch, what in WISHES.items() if switch in asked and switch not in offered)

    def affordable(self, step: Step, here: Here) -> None:
        """Rolls again for an army that the budget cannot buy, unless the GM chose it."""
        undo, first_line, refusals = self.made.checkpoint(here), len(here.lines), list[TooFewPointsError]()
        while True:
            try:
                self.repeat(step, *self.times(step, here))
            except TooFewPointsError as error:
                line = here.lines[first_line]
                if line.by_hand or not line.table:
                    raise
                refusals.append(error)
                self.barred += [row for row in self.rules[line.table].rows if line.total in row.scores]
                undo()
            else:
                break
        if refusals and len(here.lines) == first_line:
            raise min(refusals, key=lambda error: error.least)
