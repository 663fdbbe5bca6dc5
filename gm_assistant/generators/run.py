"""Follows a generator's steps through its tables. docs/recipes.md describes the steps."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.forces.building import ready_units
from gm_assistant.forces.pricing import Pricer
from gm_assistant.forces.roster import Item, Model
from gm_assistant.generators.draft import Here, Made, ModelDraft, UnitDraft, endless, fits
from gm_assistant.generators.lines import LineKind, LineRoller, RollLine, walk
from gm_assistant.generators.request import ANY_GEAR, NOT_THE_BOOKS, GeneratorRequest
from gm_assistant.rules.checks import INSERT
from gm_assistant.rules.entry import Effect, Entry, Origin, Row, Step, alternatives
from gm_assistant.rules.kinds import average
from gm_assistant.rules.presentation import row_title, step_title

MOST_STEPS = 20_000
MOST_TRIES = 200
FIGURE_NAME = re.compile(r"[A-Za-z_][A-Za-z_ ]*")


class Run:
    """One run of a generator, with what it has made so far."""

    def __init__(self, order: GeneratorRequest, game: Pricer, roller: LineRoller) -> None:
        self.order, self.game, self.rules, self.roller = order, game, game.rules, roller
        self.made = Made(flags=list(order.switches))
        self.kept: dict[str, int] = {}
        self.steps_taken = 0
        self.left_out: tuple[str, ...] = ()
        self.lacking: tuple[str, ...] = ()
        self.barred: list[Row] = []

    def steps(self, steps: Iterable[Step], here: Here) -> None:
        for place, step in enumerate(steps):
            self.step(step, here.at(place))

    def step(self, step: Step, here: Here) -> None:
        applies = self.applies(step, here)
        if applies and step.gear and step.when not in self.order.switches:
            applies = self.can_use(step.gear, here)
        if applies and step.chance != 100:
            chance = self.figure(step.chance, here) or 0
            if applies := chance > 0:
                line = self.roll(here.at("chance"), f"{step_title(step)}, {chance}%", LineKind.CHANCE, "D100", step)
                applies = line.total <= chance
                line.result, here = "Yes" if applies else "No", here.at("then", line)
        if not applies:
            self.steps(step.otherwise, here.at("otherwise"))
        else:
            self.carry_out(step, here)

    def carry_out(self, step: Step, here: Here) -> None:
        if step.fills:
            self.fill(step, here)
        else:
            self.repeat(step, *self.times(step, here))

    def applies(self, step: Step, here: Here) -> bool:
        if step.when and not self.holds(step.when, here):
            return False
        return not (step.unless and self.holds(step.unless, here))

    def can_use(self, link: str, here: Here) -> bool:
        model = here.model
        if not model.profile or ANY_GEAR in self.order.switches:
            return True
        return self.game.can_use(Model("", model.profile, gear=tuple(model.gear), edits=model.edits), self.rules[link])

    def holds(self, conditions: str, here: Here) -> bool:
        return any(
            here.model.has(each) if ":" in each else each in self.made.flags or self.figure(each, here)
            for each in alternatives(conditions)
        )

    def figure(self, name: int | str, here: Here) -> int | None:
        found = name if isinstance(name, int) else self.kept.get(name, here.model.figure(name))
        return found if found is None or isinstance(found, int) else int(average(found))

    def roll(self, here: Here, label: str, sort: LineKind, dice: str, step: Step | None = None) -> RollLine:
        line = self.roller.roll(here.path, label, sort, dice)
        line.origin = step.origin if step else Origin.BOOK
        here.lines.append(line)
        return line

    def number(self, step: Step, dice: str, label: str, here: Here) -> tuple[int, RollLine | None]:
        if dice.isdecimal():
            return int(dice), None
        line = self.roll(here.at("number"), label, LineKind.NUMBER, dice, step)
        total = self.bounded(line.total, step, here)
        line.result = str(total) if total == line.total else f"{total}, the limit"
        return total, line

    def bounded(self, number: int, step: Step, here: Here) -> int:
        most = self.figure(int(step.at_most) if str(step.at_most).isdecimal() else step.at_most, here)
        return max(step.at_least, number if most is None else min(number, most))

    def times(self, step: Step, here: Here) -> tuple[int, Here]:
        if step.up_to:
            return step.up_to - len(here.unit.members if here.unit else ()), here
        if isinstance(step.times, int) or step.times.isdecimal():
            return (int(step.times) if step.dice else self.bounded(int(step.times), step, here)), here
        if FIGURE_NAME.fullmatch(step.times):
            return self.bounded(self.figure(step.times, here) or 0, step, here), here
        times, line = self.number(step, step.times, f"{step_title(step)} (how many)", here)
        return times, here.at("each", line)

    def repeat(self, step: Step, times: int, here: Here) -> None:
        if step.model and step.alike and times > 0:
            self.models(step, here, times)
            return
        seen: list[str] = []
        for turn in range(times):
            self.count_step(here)
            if step.table:
                self.wanted_roll(step, here.at(turn), seen)
            else:
                self.act(step, here.at(turn))

    def count_step(self, here: Here) -> None:
        self.steps_taken += 1
        if self.steps_taken > MOST_STEPS:
            raise endless(here.within[-1])

    def act(self, step: Step, here: Here) -> None:
        if step.gear:
            entry = self.rules[step.gear]
            self.give(entry, here, self.text(step.note, here, entry.name))
        elif step.model:
            self.models(step, here, 1)
            return
        elif step.recipe:
            recipe = self.rules.get(f"recipe:{step.recipe}") or self.rules[f"generator:{step.recipe}"]
            self.steps(recipe.steps, here.inside(recipe))
        elif step.dice:
            total, _ = self.number(step, step.dice, step.label or step.sets or step.keeps, here)
            here.notes.append(f"{step.label} {total}")
            if step.sets:
                here.affect([Effect(step.sets, set=total)])
            if step.keeps:
                self.kept[step.keeps] = total
        elif step.unit:
            self.made.units.append(unit := UnitDraft(self.text(step.unit, here), path=here.path))
            self.group(unit.name, step, replace(here, unit=unit))
        elif step.stock:
            units = ready_units(self.rules[step.stock], self.rules)
            self.made.units += (UnitDraft.of(unit, here.rolled_by) for unit in units)
        elif step.sides:
            self.made.sides += step.sides
        elif step.to:
            self.share(step, here)
        elif step.drop:
            here.model.drop(step.drop)
        elif step.becomes:
            here.model.profile = self.rules[step.becomes]
            here.model.limit = self.rules[step.limit] if step.limit else here.model.limit
        elif step.say:
            self.made.paragraphs.append(self.text(step.say, here, step.label) + step.origin.mark)
        elif step.flag:
            self.made.flags.append(step.flag)
            if step.limit and (old := here.model.limit):
                here.model.limit = replace(old, figures=old.figures | self.rules[step.limit].figures)
        else:
            here.affect(step.effects)
            self.steps(step.steps, here)
        self.describe(step, here)

    def describe(self, step: Step, here: Here) -> None:
        if step.name or step.leader or step.post:
            model = here.model
            model.name = self.text(step.name, here) or model.name
            model.leader, model.post = step.leader or model.leader, step.post or model.post

    def group(self, label: str, step: Step, here: Here) -> RollLine:
        line = RollLine(here.path, label, origin=step.origin)
        inner = here.at("group", line)
        self.describe(step, inner)
        self.steps(step.steps, inner)
        if line.lines:
            here.lines.append(line)
        return line

    def models(self, step: Step, here: Here, count: int) -> None:
        profile = self.rules[step.model]
        model = ModelDraft(profile, limit=self.rules[step.limit] if step.limit else None)
        if (unit := here.unit) is None:
            self.made.units.append(unit := UnitDraft("", path=here.path))
        unit.members.append(model)
        model.paths[""] = here.path
        line = self.group("", step, replace(here, model=model, unit=unit, notes=[], effects=None, rolled_by=""))
        title = model.name or (model.profile or profile).name
        line.label = step.label or (f"{count} × {title}" if count > 1 else title)
        if here.unit is None:
            is_named_for_its_sort = model.name and self.order.source.steps and not self.order.budget
            unit.name = self.order.source.name if is_named_for_its_sort else title
        unit.members += [model.copy() for _ in range(count - 1)]

    def share(self, step: Step, here: Here) -> None:
        for place, model in enumerate(here.unit.those(step.to) if here.unit else ()):
            there = replace(here, model=model, notes=[], effects=None, rolled_by="")
            if step.alike:
                earlier = {line.path: line for line in walk(here.lines) if line.path.startswith(f"{here.path}/")}
                self.roller.hold(earlier.values())
                lines: list[RollLine] = []
                self.steps(step.steps, replace(there, lines=lines))
                here.lines.extend(line for line in lines if line.path not in earlier)
            elif step.to == "leader":
                self.steps(step.steps, there)
            else:
                self.group(f"{step.label or 'Extras'}, model {place + 1}", step, there.at(place))

    def give(self, entry: Entry, here: Here, note: str = "") -> None:
        own = replace(here, path=f"{here.path}/own", notes=[note] if note else [], effects=[]).inside(entry)
        here.model.gear.append(Item(entry))
        here.model.paths[entry.ref] = here.rolled_by
        place = len(here.model.gear) - 1
        self.steps(entry.steps, own)
        here.model.gear[place] = Item(entry, note="; ".join(own.notes), rolled=tuple(own.effects or ()))

    def text(self, template: str, here: Here, label: str = "") -> str:
        def rolled(insert: re.Match[str]) -> str:
            there = here.at(f"text {insert.start()}")
            if insert[1]:
                line = self.roll(there, label or INSERT.sub("…", template)[:40], LineKind.NUMBER, insert[1])
                line.result = str(line.total)
                return line.result
            there = replace(there, model=ModelDraft(), notes=[], effects=[])
            self.table(Step(table=insert[2]), there)
            return ", ".join(there.notes + list(map(str, there.model.gear)))

        return INSERT.sub(rolled, template) if template else ""

    def table(self, step: Step, here: Here) -> Row | None:
        """None if no row will do: each would take the model past its limit, or is gear that it cannot use."""
        if not (table := self.rules.get(f"table:{step.table}")):
            raise UserError(f"“{here.within[-1]}” rolls on a table called “{step.table}”, and there is none.")
        here = here.inside(table).at(table.ref)
        self.count_step(here)
        if not (found := self.row(table, step, here)):
            return None
        row, line = found
        line.origin = next((each for each in (row.origin, table.origin) if each is not Origin.BOOK), step.origin)
        line.table = table.ref
        here.lines.append(line)
        here = replace(here.at(row.scores[0], line), rolled_by=line.path if line.dice else here.rolled_by)
        text = self.text(row.text, here)
        line.result = text or row_title(row)
        if text:
            here.notes.append(text)
        if step.heading and not here.model.profile:
            self.made.headings.append(line.result + (row.origin.mark if row.origin in NOT_THE_BOOKS else ""))
        here.affect(row.effects)
        if row.entry:
            self.give(self.rules[row.entry], here)
        self.steps(row.steps, here)
        return row

    def row(self, table: Entry, step: Step, here: Here) -> tuple[Row, RollLine] | None:
        label = step.label or table.name
        if step.by:
            score = self.figure(step.by, here) or 0
            nearest = min(table.rows, key=lambda row: min(abs(each - score) for each in row.scores))
            return nearest, RollLine(here.path, label)
        if (self.order.modifier or self.order.no_repeats) and len(here.within) == 2:
            return self.drawn_row(label, here)
        if (picked := self.order.picks.get(table.ref)) is not None:
            self.roller.offer(RollLine(here.path, label, LineKind.TABLE, table.dice, picked, by_hand=True))
        rows = [row for row in table.rows if not row.reroll]
        if not rows:
            raise endless(table.name)
        if self.order.book_only:
            rows = [row for row in rows if row.origin not in NOT_THE_BOOKS] or rows
        if here.model.limit or self.barred:
            rows = [row for row in rows if here.model.can_take(row.effects) and row not in self.barred]
        for _ in range(MOST_TRIES * 10):
            if not rows:
                return None
            line = self.roller.roll(here.path, label, LineKind.TABLE, table.dice)
            for row in table.rows if line.by_hand else rows:
                if line.total in row.scores and not row.reroll:
                    if line.by_hand or not row.entry or self.can_use(row.entry, here):
                        return row, line
                    rows.remove(row)
                    break
        raise endless(table.name)

    def drawn_row(self, label: str, here: Here) -> tuple[Row, RollLine]:
        """The roll on the very table that was asked for, which alone takes the modifier."""
        order, left = self.order, self.order.undrawn()
        line = self.roller.roll(here.path, label, LineKind.TABLE, order.dice)
        row = order.rows_at([line.total])[line.total]
        if line.total in left or (line.by_hand and not row.reroll):
            return row, line
        if not left:
            raise UserError(f"“{order.source.name}” has no result left that {order.dice} can roll.")
        weights = odds_of(order.dice).weights
        line.total, line.faces, line.by_hand = self.roller.one_of({each: weights[each] for each in left}), (), False
        return left[line.total], line

    def wanted_roll(self, step: Step, here: Here, seen: list[str], does_fit: Callable[[], bool] = lambda: True) -> bool:
        """Rolls until the step's limits are met, or gives up. `seen` gathers the rows that it has had."""
        if not (step.distinct or step.exclude or step.fills):
            return self.table(step, here) is not None
        undo, had, first_line = self.made.checkpoint(here), list(here.model.gear), len(here.lines)
        for _ in range(MOST_TRIES):
            if (row := self.table(step, here)) is None:
                break
            new = [item.entry for item in here.model.gear if not any(item is old for old in had)][:1]
            is_repeat = any(item.entry in new for item in had) if new else row_title(row) in seen
            is_excluded = any(fits(entry, condition) for entry in new for condition in step.exclude)
            is_unwanted = (step.distinct and is_repeat) or is_excluded or not does_fit()
            if not is_unwanted or any(line.by_hand for line in walk(here.lines[first_line:])):
                seen.append(row_title(row))
                return True
            undo()
        return False

    def fill(self, step: Step, here: Here) -> None:
        kinds = {row.entry.partition(":")[0] for row in self.rules[f"table:{step.table}"].rows}
        others, seen = [item for item in here.model.gear if item.entry.kind not in kinds], list[str]()

        def spare() -> Fraction:
            return here.model.capacity_left(step.fills, others)

        for turn in range(MOST_TRIES):
            if spare() <= 0 or not self.wanted_roll(step, here.at(turn), seen, lambda: spare() >= 0):
                break
