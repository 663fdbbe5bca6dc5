"""Every unit against every enemy, as tables in which more harm is a deeper colour. The figures say the same."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, permutations
from math import ceil
from typing import NamedTuple

from PySide6.QtGui import QColor

from gm_assistant.analysis.comparison import ExpectedLosses, matrix
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.plugin.calculation import Procedure, Scene
from ui.widgets import page

MEASURE = "Each figure is the average number of models removed, or of wounds on a lone model that has several."
COLD, HOT, INK = QColor("#fff8ec"), QColor("#f2803c"), "#1a1f27"
NOTE = f"{MEASURE} Click one to open it in the calculator. ≈ marks an estimate, and – no such attack."
MOST_COLUMNS = 7


class HeatTable(NamedTuple):
    attackers: list[UnitState]
    targets: list[UnitState]
    rows: list[list[ExpectedLosses | None]]


def mean_of(showing: ExpectedLosses) -> str:
    return f"{'≈' if showing.is_estimate else ''}{float(showing.mean):.2f}"


def situations(procedure: Procedure, units: Sequence[UnitState]) -> list[tuple[str, int]]:
    grid = next(filter(None, (procedure.calculate(Scene(unit, units[0]), Form()).grid for unit in units)), None)
    titles = [f"{down.split()[0]}, {across.lower()}" for down in grid.rows for across in grid.columns] if grid else []
    return [(title, cell) for cell, title in enumerate(titles)]


def heat_maps(procedure: Procedure, situation: int, units: Sequence[UnitState], sides: Mapping[str, str]) -> str:
    """`sides` has their names by id. A cell links to "open", with its two units on a line each."""
    return _page(procedure, list(_blocks(procedure, situation, units)), sides, NOTE)


def as_they_grow(
    procedure: Procedure, situation: int, units: Sequence[UnitState], sides: Mapping[str, str]
) -> Iterator[str]:
    """The same page with one more table each time, since large armies take many seconds."""
    blocks: list[HeatTable] = []
    for block in _blocks(procedure, situation, units):
        blocks.append(block)
        yield _page(procedure, blocks, sides, "Working out the rest…")
    yield _page(procedure, blocks, sides, NOTE)


def _blocks(procedure: Procedure, situation: int, units: Sequence[UnitState]) -> Iterator[HeatTable]:
    by_side = [[unit for unit in units if unit.side == side] for side in dict.fromkeys(unit.side for unit in units)]
    for attackers, enemies in permutations(by_side, 2):
        across = ceil(len(enemies) / ceil(len(enemies) / MOST_COLUMNS))
        for targets in (enemies[start : start + across] for start in range(0, len(enemies), across)):
            yield HeatTable(attackers, targets, matrix(procedure, situation, attackers, targets))


def _page(procedure: Procedure, blocks: list[HeatTable], sides: Mapping[str, str], note: str) -> str:
    most = max((float(each.mean) for block in blocks for cells in block.rows for each in cells if each), default=0)
    parts = []
    for pair, tables in groupby(blocks, key=lambda block: (block.attackers[0].side, block.targets[0].side)):
        parts.append(f"<h4>{page.text(' against '.join(sides.get(side, side) for side in pair))}</h4>")
        parts += (_table(procedure.roles[0], *block, most) for block in tables)
    return f'{"".join(parts)}<p class="fine">{note}</p>'


def _table(
    role: str,
    attackers: list[UnitState],
    targets: list[UnitState],
    rows: list[list[ExpectedLosses | None]],
    most: float,
) -> str:
    share = f' width="{77 // max(len(targets), 4)}%"'
    head = f'<th width="21%">{page.text(role)} ↓</th>' + "".join(
        f"<th{share}>{page.text(each.name)}</th>" for each in targets
    )
    lines = (
        f"<td>{page.text(attacker.name)}</td>"
        + "".join(_cell(each, f"{attacker.id}\n{target.id}", most) for target, each in zip(targets, found, strict=True))
        for attacker, found in zip(attackers, rows, strict=True)
    )
    return f'<table width="100%" class="tight"><tr>{head}</tr>{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _cell(showing: ExpectedLosses | None, subject: str, most: float) -> str:
    if showing is None:
        return '<td align="center">–</td>'
    heat = float(showing.mean) / most if most else 0
    cold, hot = ((each.red(), each.green(), each.blue()) for each in (COLD, HOT))
    colour = "#" + "".join(f"{round(low + (high - low) * heat):02x}" for low, high in zip(cold, hot, strict=True))
    link = page.link(mean_of(showing), "open", subject, INK)
    return f'<td align="center" valign="middle" bgcolor="{colour}">{link}</td>'
