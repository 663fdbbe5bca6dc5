"""Follows a generator's steps through its tables. docs/rule-packs.md describes the steps."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from gm_assistant.dice.expression import Roll
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Item
from gm_assistant.generators.result import Result, RollRecord
from gm_assistant.rules.entry import Effect, Entry, Figure, Origin, Row, Step
from gm_assistant.rules.kinds import average
from gm_assistant.rules.presentation import row_title
from gm_assistant.rules.rulebook import Rulebook

DEEPEST = 20
MOST_ROLLS = 5000
MOST_ROWS_TO_PICK_FROM = 12


def generate(
    generator: Entry, rules: Rulebook, dice: Dice, figures: Mapping[str, Figure] | None = None, pick: Row | None = None
) -> Result:
    """`figures` are those of the model that is to receive the result. `pick` is one of `choices`."""
    run = _Run(rules, dice, {**generator.figures, **(figures or {})}, pick)
    haul = run.steps(generator.steps, 0)
    title = ", ".join(haul.notes or haul.names) or generator.name
    return Result(title, tuple(haul.items), tuple(haul.effects), tuple(haul.rolls))


def choices(generator: Entry, rules: Rulebook) -> list[Row]:
    """The rows of the generator's first roll, where the GM may pick one instead."""
    first = generator.steps[0] if generator.steps else Step()
    rows = rules[f"table:{first.table}"].rows if first.table and first.times == "1" else ()
    return list(rows) if len(rows) <= MOST_ROWS_TO_PICK_FROM else []


class _Haul(Struct):
    """What some steps turned up. Notes and effects belong to the entry whose steps they are."""

    rolls: list[RollRecord] = []
    names: list[str] = []
    items: list[Item] = []
    notes: list[str] = []
    effects: list[Effect] = []

    def take(self, other: "_Haul") -> None:
        for field in self.__struct_fields__:
            getattr(self, field).extend(getattr(other, field))


class _Run:
    def __init__(self, rules: Rulebook, dice: Dice, figures: Mapping[str, Figure], pick: Row | None) -> None:
        self.rules, self.dice, self.figures, self.pick = rules, dice, figures, pick
        self.rolls_made = 0

    def steps(self, steps: Iterable[Step], depth: int) -> _Haul:
        haul = _Haul()
        for step in steps:
            haul.take(self.table_step(step, depth) if step.table else self.dice_step(step))
        return haul

    def dice_step(self, step: Step) -> _Haul:
        roll = parse(step.dice).roll(self.dice)
        return _Haul(
            rolls=[RollRecord(step.label, step.dice, *roll)],
            notes=[f"{step.label} {roll.total}"],
            effects=[Effect(step.sets, set=roll.total)] if step.sets else [],
        )

    def table_step(self, step: Step, depth: int) -> _Haul:
        table = self.rules[f"table:{step.table}"]
        haul, roll = _Haul(), parse(step.times).roll(self.dice)
        times = (
            min(roll.total, int(average(self.figures[step.at_most]))) if step.at_most in self.figures else roll.total
        )
        if roll.faces:
            limit = f"Limited to {times} by {step.at_most}" if times < roll.total else ""
            haul.rolls.append(RollRecord(step.label or "How many", step.times, *roll, limit))
        while times > 0:
            found = self.table(table, depth + 1)
            if not (step.distinct and set(found.names) & set(haul.names)):
                haul.take(found)
                times -= 1
        return haul

    def table(self, table: Entry, depth: int) -> _Haul:
        row, roll = self.row(table, depth)
        haul = _Haul(notes=[row.text] if row.text else [], effects=list(row.effects))
        haul.take(self.steps(row.steps, depth))
        if row.entry:
            entry = self.rules[row.entry]
            own = self.steps(entry.steps, depth)
            item = Item(entry, note="; ".join(own.notes), rolled=tuple(own.effects))
            haul.take(_Haul(rolls=own.rolls, names=[entry.name], items=[item, *own.items]))
        origin = table.origin if row.origin is Origin.BOOK else row.origin
        haul.rolls = [RollRecord(table.name, table.dice, *roll, row_title(row), origin, tuple(haul.rolls))]
        return haul

    def row(self, table: Entry, depth: int) -> tuple[Row, Roll]:
        if picked := self.pick:
            self.pick = None
            return picked, Roll(picked.scores[0], ())
        while depth <= DEEPEST and self.rolls_made < MOST_ROLLS:
            self.rolls_made += 1
            roll = parse(table.dice).roll(self.dice)
            [row] = [row for row in table.rows if roll.total in row.scores]
            if not row.reroll:
                return row, roll
        raise UserError(f"The table “{table.name}” is rolled on without end. Check its steps and re-rolls.")
