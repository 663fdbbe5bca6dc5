"""Every unit against every enemy, as tables in which more harm is a deeper colour. The figures say the same."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from PySide6.QtGui import QColor

from gm_assistant.combat.form import Form
from gm_assistant.game.calculation import Procedure, Scene
from gm_assistant.game.comparison import Showing, matrix
from gm_assistant.play.units import UnitState
from ui.widgets import page

MEASURE = "Each figure is the average number of models removed, or of wounds on a lone model that has several."
COLD, HOT, INK = QColor("#fff8ec"), QColor("#f2803c"), "#1a1f27"
MOST_COLUMNS = 8


def mean_of(showing: Showing) -> str:
    return f"{'≈' if showing.is_estimate else ''}{float(showing.mean):.2f}"


def situations(procedure: Procedure, units: Sequence[UnitState]) -> list[tuple[str, int]]:
    grid = next(filter(None, (procedure.calculate(Scene(unit, units[0]), Form()).grid for unit in units)), None)
    titles = [f"{down.split()[0]}, {across.lower()}" for down in grid.rows for across in grid.columns] if grid else []
    return [(title, cell) for cell, title in enumerate(titles)]


def heat_maps(procedure: Procedure, situation: int, units: Sequence[UnitState], sides: Mapping[str, str]) -> str:
    """`sides` has their names by id. A cell links to "open", with its two units on a line each."""
    by_side = {
        side: [unit for unit in units if unit.side == side] for side in dict.fromkeys(unit.side for unit in units)
    }
    found = {
        pair: matrix(procedure, situation, by_side[pair[0]], by_side[pair[1]]) for pair in permutations(by_side, 2)
    }
    most = max((float(each.mean) for rows in found.values() for cells in rows for each in cells if each), default=0)
    tables = []
    for (side, enemy), rows in found.items():
        title = f"{sides.get(side, side)} against {sides.get(enemy, enemy)}"
        tables.append(f"<h4>{page.text(title)}</h4>")
        for start in range(0, len(by_side[enemy]), MOST_COLUMNS):
            part = slice(start, start + MOST_COLUMNS)
            tables.append(
                _table(procedure.roles[0], by_side[side], by_side[enemy][part], [row[part] for row in rows], most)
            )
    note = f"{MEASURE} Click one to open it in the calculator. ≈ marks an estimate, and – no such attack."
    return f'{"".join(tables)}<p class="fine">{note}</p>'


def _table(
    role: str, attackers: list[UnitState], targets: list[UnitState], rows: list[list[Showing | None]], most: float
) -> str:
    share = f' width="{78 // max(len(targets), 4)}%"'
    head = f'<th width="22%">{page.text(role)} ↓</th>' + "".join(
        f"<th{share}>{page.text(each.name)}</th>" for each in targets
    )
    lines = (
        f"<td>{page.text(attacker.name)}</td>"
        + "".join(_cell(each, f"{attacker.id}\n{target.id}", most) for target, each in zip(targets, found, strict=True))
        for attacker, found in zip(attackers, rows, strict=True)
    )
    return f'<table width="100%" class="tight"><tr>{head}</tr>{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _cell(showing: Showing | None, subject: str, most: float) -> str:
    if showing is None:
        return '<td align="center">–</td>'
    heat = float(showing.mean) / most if most else 0
    cold, hot = ((each.red(), each.green(), each.blue()) for each in (COLD, HOT))
    colour = "#" + "".join(f"{round(low + (high - low) * heat):02x}" for low, high in zip(cold, hot, strict=True))
    link = page.link(mean_of(showing), "open", subject, INK)
    return f'<td align="center" valign="middle" bgcolor="{colour}">{link}</td>'
