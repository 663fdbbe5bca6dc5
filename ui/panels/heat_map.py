"""Every unit against every enemy, as tables in which more harm is a deeper colour. The figures say the same."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, permutations
from math import ceil
from typing import NamedTuple, TypeVar

from PySide6.QtGui import QColor

from gm_assistant.analysis.comparison import ExpectedLosses, Opponents
from gm_assistant.battle.units import UnitState
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.plugin.game import Game
from gm_assistant.rules.situation import Cover, Situation
from ui.services.background import Background
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.inputs import Choice

T = TypeVar("T")
MEASURE = "Each figure is the average number of models removed, or of wounds on a lone model that has several."
COLD, HOT, INK = QColor("#fff8ec"), QColor("#f2803c"), "#1a1f27"
NOTE = f"{MEASURE} Click one to open it in the calculator. ≈ marks an estimate, and – no such attack."
MOST_COLUMNS = 7


class HeatTable(NamedTuple):
    """Some attackers down the side, and some targets across the top."""

    attackers: list[UnitState]
    targets: list[UnitState]
    rows: list[list[ExpectedLosses | None]]


class HeatMap:
    """Fills a page a table at a time, since large armies take many seconds. Its owner lays out the parts."""

    def __init__(self, name: str, workspace: Workspace, redraw: Callable[[], object]) -> None:
        self._workspace = workspace
        self._asked: tuple[Opponents, Mapping[str, str], object] | None = None
        self.page = page.Page(name, self._open)
        self._job = Background(self.page)
        self.range = Choice[Fraction]("Range", lambda _inches: self._fill())
        self.cover = Choice[Cover]("Cover", lambda _cover: redraw())
        self.cover.setMinimumContentsLength(9)

    def offer_covers(self, covers: Sequence[str]) -> None:
        self.cover.offer(zip(covers, Cover, strict=False), self.cover.chosen, or_first=True)

    def show(self, game: Game, opponents: Opponents, sides: Mapping[str, str]) -> None:
        """`sides` has their names by id."""
        # A procedure is made afresh each time, so only its name can be compared.
        key = (game, opponents.procedure.name, opponents.units, opponents.state, sides, self.cover.chosen)
        if not self._asked or key != self._asked[2]:
            self._asked = opponents, sides, key
            self.page.show_html(page.muted("Working it out…"))
            self.range.setEnabled(False)
            self._job.run(opponents.distances, self._offer_ranges)

    def stop(self) -> None:
        self._asked = None
        self._job.cancel()
        self.range.hide()

    def _offer_ranges(self, distances: dict[Fraction, str]) -> None:
        self.range.offer(((name.capitalize(), each) for each, name in distances.items()), self.range.chosen, True)
        self.range.setVisible(bool(distances))
        self.range.setEnabled(True)
        self._fill()

    def _fill(self) -> None:
        def show(html: str) -> None:
            if html:
                self.page.show_html(html, keep_scroll=True)
                self._job.run(lambda: next(pages, ""), show)

        if self._asked:
            pages = _pages(self._asked[0], self._situation, self._asked[1])
            show(page.muted("Working it out…"))

    @property
    def _situation(self) -> Situation:
        return Situation(self.range.chosen, self.cover.chosen)

    def _open(self, _verb: str, subject: str) -> None:
        procedure, attacker, target = subject.split("\n")
        self._workspace.calculate(procedure, attacker, target, self._situation)


def mean_of(losses: ExpectedLosses) -> str:
    return losses.obstacle or f"{'≈' if losses.is_estimate else ''}{float(losses.mean):.2f}"


def in_groups(columns: Sequence[T], most: int) -> list[list[T]]:
    """As few tables as will hold them, of about the same width."""
    across = ceil(len(columns) / ceil(len(columns) / most)) if columns else 1
    return [list(columns[start : start + across]) for start in range(0, len(columns), across)]


def _pages(opponents: Opponents, situation: Situation, sides: Mapping[str, str]) -> Iterator[str]:
    units, blocks = opponents.units, list[HeatTable]()
    by_side = [[unit for unit in units if unit.side == side] for side in dict.fromkeys(unit.side for unit in units)]
    for attackers, enemies in permutations(by_side, 2):
        for targets in in_groups(enemies, MOST_COLUMNS):
            rows = [[opponents.losses(attacker, target, situation) for target in targets] for attacker in attackers]
            blocks.append(HeatTable(attackers, targets, rows))
            yield _page(opponents.procedure, blocks, sides, "Working out the rest…")
    yield _page(opponents.procedure, blocks, sides, NOTE)


def _page(procedure: Procedure, blocks: list[HeatTable], sides: Mapping[str, str], note: str) -> str:
    most = max((float(each.mean) for block in blocks for cells in block.rows for each in cells if each), default=0)
    parts = []
    for pair, tables in groupby(blocks, key=lambda block: (block.attackers[0].side, block.targets[0].side)):
        parts.append(f"<h4>{page.text(' against '.join(sides.get(side, side) for side in pair))}</h4>")
        parts += (_table(procedure, block, most) for block in tables)
    return f'{"".join(parts)}<p class="fine">{note}</p>'


def _table(procedure: Procedure, block: HeatTable, most: float) -> str:
    share = f' width="{77 // max(len(block.targets), 4)}%"'
    names = "".join(f"<th{share}>{page.text(each.name)}</th>" for each in block.targets)
    lines = [f'<th width="21%">{page.text(procedure.roles[0])} ↓</th>{names}']
    for attacker, row in zip(block.attackers, block.rows, strict=True):
        links = (f"{procedure.name}\n{attacker.id}\n{target.id}" for target in block.targets)
        cells = [_cell(each, link, most) for each, link in zip(row, links, strict=True)]
        if len(obstacles := {each.obstacle if each else "" for each in row}) == 1 and (obstacle := obstacles.pop()):
            cells = [f'<td align="center" colspan="{len(row)}">{page.muted(obstacle)}</td>']
        lines.append(f"<td>{page.text(attacker.name)}</td>{''.join(cells)}")
    return f'<table width="100%" class="tight">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _cell(showing: ExpectedLosses | None, subject: str, most: float) -> str:
    if showing is None:
        return '<td align="center">–</td>'
    heat = float(showing.mean) / most if most else 0
    cold, hot = ((each.red(), each.green(), each.blue()) for each in (COLD, HOT))
    colour = "#" + "".join(f"{round(low + (high - low) * heat):02x}" for low, high in zip(cold, hot, strict=True))
    link = page.link(mean_of(showing), "open", subject, INK)
    return f'<td align="center" valign="middle" bgcolor="{colour}">{link}</td>'
