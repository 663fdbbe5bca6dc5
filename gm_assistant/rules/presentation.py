"""An entry's figures as tables, for a panel or a terminal to draw."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gm_assistant.measures import is_metric
from gm_assistant.rules.entry import Chart, Entry, Figure, Row, Step, alternatives
from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind
from gm_assistant.rules.places import IN_INCHES, cell_place


class Cell(NamedTuple):
    text: str
    place: str = ""
    """Where the figure is in its entry, if it is one."""
    link: str = ""


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[Cell]]

    def texts(self) -> list[list[str]]:
        return [[cell.text for cell in row] for row in self.rows]


def tables_of(entry: Entry, kind: Kind, with_blanks: bool = False) -> Iterator[Table]:
    """`with_blanks` keeps the figures that do not apply, so that the GM can fill them in."""
    keys = [spec.key for spec in kind.figures if with_blanks or spec.key in entry.figures]
    if keys:
        specs = list(map(kind.spec, keys))
        yield Table("", [spec.label for spec in specs], [[Cell(spec.of(entry), spec.key) for spec in specs]])
    if others := [kind.spec(key) for key in entry.figures if key not in keys]:
        yield Table(
            "",
            ["Figure", "Value"],
            [[Cell(spec.label), _other(entry, spec)] for spec in others],
        )
    if any(mode.figures for mode in entry.modes):
        yield _modes(entry, kind)
    yield from (_chart(entry, chart) for chart in entry.charts)
    if entry.rows:
        yield Table("", [entry.dice, "Result"], [_row(row) for row in entry.rows])
    if steps := list(_steps(entry.steps)):
        yield Table("", ["Step", "When, and how many"], steps)
    if entry.members:
        rows = [
            [
                Cell(str(each.count)),
                Cell(f"{each.name}: {each.profile}" if each.name else each.profile),
                Cell(", ".join(each.gear)),
            ]
            for each in entry.members
        ]
        yield Table("", ["No.", "Model", "Gear"], rows)


def row_scores(row: Row, dash: str = "–") -> str:
    return f"{row.scores[0]}{dash}{row.scores[-1]}" if len(row.scores) > 1 else str(row.scores[0])


def row_title(row: Row) -> str:
    if row.reroll:
        return "Roll again"
    return row.text or row.entry.partition(":")[2] or ", ".join(map(step_title, row.steps))


def step_title(step: Step) -> str:
    link = step.gear or step.model or step.becomes or step.stock
    first = step_title(step.steps[0]) if step.steps else ""
    return step.label or link.partition(":")[2] or step.table or step.recipe or step.unit or step.flag or first


def _steps(steps: Iterable[Step], indent: str = "", lead: str = "") -> Iterator[list[Cell]]:
    """A generator's steps as an outline. Its own bookkeeping, such as flags, is left out."""
    for step in steps:
        title = f"For {step.to}" if step.to else step.say or step_title(step)
        if step.flag or not title:
            continue
        terms = (
            lead,
            f"{step.chance}%" if step.chance != 100 else "",
            f"if {_condition(step.when)}" if step.when else "",
            f"unless {_condition(step.unless)}" if step.unless else "",
            step.dice or (f"up to {step.up_to} in all" if step.up_to else f"× {step.times}" if step.times != 1 else ""),
        )
        link = step.gear or step.model or step.becomes or step.stock or (step.table and f"table:{step.table}")
        yield [Cell(indent + title + step.origin.mark, link=link), Cell(", ".join(filter(None, terms)))]
        yield from _steps(step.steps, f"{indent}· ")
        yield from _steps(step.otherwise, indent, "otherwise")


def _condition(text: str) -> str:
    return " or ".join(each.rpartition(":")[2].strip().lower() for each in alternatives(text))


def _shown(value: Figure, form: FigureFormat = FigureFormat.NUMBER) -> str:
    return FigureSpec("", "", form).show(value)


def _plain(entry: Entry, place: str, value: Figure, form: FigureFormat = FigureFormat.NUMBER) -> Cell:
    return Cell(_shown(value, form) + entry.origin_of(place).mark, place)


def _other(entry: Entry, spec: FigureSpec) -> Cell:
    form = FigureFormat.BARE_INCHES if spec.is_distance else FigureFormat.NUMBER
    return _plain(entry, spec.key, entry.figures[spec.key], form)


def _modes(entry: Entry, kind: Kind) -> Table:
    specs = [kind.spec(key) for key in dict.fromkeys(key for mode in entry.modes for key in mode.figures)]
    rows = [
        [Cell(mode.name), *(Cell(spec.of(entry.in_mode(mode)), f"{mode.name}/{spec.key}") for spec in specs)]
        for mode in entry.modes
    ]
    return Table("", ["Mode", *(spec.label for spec in specs)], rows)


def _chart(entry: Entry, chart: Chart) -> Table:
    is_converted = is_metric() and chart.title.endswith(IN_INCHES)
    title = chart.title.removesuffix(IN_INCHES) if is_converted else chart.title
    form = FigureFormat.BARE_INCHES if is_converted else FigureFormat.NUMBER
    rows = [
        [
            Cell(_shown(cells[0])),
            *(_plain(entry, cell_place(chart, row, column), cells[column], form) for column in range(1, len(cells))),
        ]
        for row, cells in enumerate(chart.rows)
    ]
    return Table(title, list(chart.columns), rows)


def _row(row: Row) -> list[Cell]:
    link = row.entry or next((f"table:{step.table}" for step in row.steps if step.table), "")
    return [Cell(row_scores(row) + row.origin.mark), Cell(row_title(row), link=link)]
