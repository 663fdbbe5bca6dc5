"""A forecast's charts, and what it left out."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate

from PySide6.QtWidgets import QWidget

from gm_assistant.forecast.request import Request
from gm_assistant.forecast.summary import SideSummary, Summary, by_heading, mean
from gm_assistant.forecast.tactics import ESTIMATE
from gm_assistant.wording import counted, percent
from ui.panels.forecast.charts import Bar, BarChart, SpreadChart
from ui.widgets import page
from ui.widgets.basics import STRETCH, column, label, row, scrolling
from ui.widgets.recycler import Recycler, Showing

AT_EACH_END = 4
"""Of many units, so many of the best and of the worst are shown."""
USUALLY = 0.8


def share(chance: float) -> str:
    return percent(Fraction(chance))


def interval_of(side: SideSummary) -> str:
    return " to ".join(map(share, side.interval))


class ResultPage(QWidget):
    """It is filled again as more games come in."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: Summary | None = None
        self._wins = BarChart("Chance of winning", is_large=True)
        self._about, self._spreads = label(look="small", wrap=True), Recycler(row(spacing=22))
        self._units, self._units_title = BarChart("Units for their points"), label(look="section", wrap=True)
        self._left_out = page.Page("Left out")
        self._left_out.grow_to_fit()
        units = column(self._units_title, self._units, spacing=3)
        left_out = column(label("LEFT OUT", "section"), self._left_out, spacing=0)
        body = column(column(self._wins, self._about, spacing=3), self._spreads, units, left_out, STRETCH, spacing=12)
        body.setStretch(body.count() - 1, 1)
        body.setContentsMargins(0, 0, 6, 0)
        self.setLayout(column(scrolling(body)))

    def present(self, summary: Summary, request: Request, first_turn: int) -> None:
        self._left_out.show_html(_left_out(summary), keep_scroll=True)
        if summary is self._shown:
            return
        self._shown, colours = summary, {army.id: army.colour for army in request.battle.armies}
        sides = [Bar(s.name, s.wins, share(s.wins), interval_of(s), colours[s.id], s.interval) for s in summary.sides]
        self._wins.present([*sides, Bar("Draws", summary.draws, share(summary.draws))], 1 / len(sides))
        self._about.setText(f"{ESTIMATE} Each range holds 19 times in 20. {summary.victory}")
        self._spreads.present(_spreads(summary, range(first_turn, request.turns + 1), colours))
        self._show_units(summary, colours)

    def _show_units(self, summary: Summary, colours: Mapping[str, str]) -> None:
        ranked = sorted(summary.units, key=lambda each: -each.done_per_point)
        title, names = "HARM DONE FOR EACH POINT THAT A UNIT COSTS", {side.id: side.name for side in summary.sides}
        if ranked[2 * AT_EACH_END :]:
            title += f": THE BEST {AT_EACH_END} AND THE WORST {AT_EACH_END}"
            del ranked[AT_EACH_END:-AT_EACH_END]
        longest = max(ranked[0].done_per_point, 1)
        bars = [
            Bar(
                unit.name,
                unit.done_per_point / longest,
                f"{unit.done_per_point:.2f}",
                f"{unit.done:.0f} for {unit.points:.0f} points",
                colours[unit.side],
                aside=names[unit.side],
            )
            for unit in ranked
        ]
        self._units_title.setText(title)
        self._units.present(bars, 1 / longest)


def _spreads(summary: Summary, turns: range, colours: Mapping[str, str]) -> Iterator[Showing]:
    for side in summary.sides:
        note = f"{side.lost:.1f} of {side.models}, {_usually(side.losses)}"
        yield Showing(
            SpreadChart, (), (f"{side.name}: models lost", note, side.losses, range(side.models + 1), colours[side.id])
        )
    note = f"{mean(summary.lengths):.1f}, {_usually(summary.lengths)}"
    yield Showing(SpreadChart, (), ("Turns that it lasts", note, summary.lengths, turns, ""))


def _usually(games: dict[int, int]) -> str:
    """The range of the middle four games in five."""
    totals = dict(zip(games, accumulate(games.values()), strict=True))
    tail = sum(games.values()) * (1 - USUALLY) / 2
    low = next(value for value, total in totals.items() if total > tail)
    high = next(value for value, total in totals.items() if total >= sum(games.values()) - tail)
    return f"mostly {low}" if low == high else f"mostly {low} to {high}"


def _left_out(summary: Summary) -> str:
    headings = by_heading(summary.left_out).items()
    lines = [f"<p><b>{page.text(why)}:</b> {page.text('; '.join(names))}</p>" for why, names in headings]
    return "".join(lines) or f"<p>Nothing, in {counted(summary.games, 'game')}.</p>"
