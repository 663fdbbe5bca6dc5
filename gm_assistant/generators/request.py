"""What the GM asks of a generator."""

from bisect import bisect
from collections.abc import Iterable, Sequence

from msgspec import Struct

from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, Origin, Row, Step
from gm_assistant.rules.presentation import row_title
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted

LARGEST_BUDGET = 10_000
ANY_GEAR = "Any gear"
"""The switch that keeps gear which its model cannot use."""
NOT_THE_BOOKS = (Origin.SUGGESTED, Origin.HOUSE)


class GeneratorRequest(Struct, frozen=True):
    """A generator and the options to run it with."""

    source: Entry
    """A generator, or a table to roll on once."""
    picks: dict[str, int] = {}
    """Scores chosen in advance, by the table's reference."""
    switches: frozenset[str] = frozenset()
    book_only: bool = False
    points: int = 0
    """The budget, or 0 for the generator's own."""
    figures: dict[str, Figure] = {}
    """Those of the model that is to receive the result."""
    modifier: int = 0
    """Added to the roll on a table. A total beyond its rows gives the nearest."""
    no_repeats: bool = False
    drawn: frozenset[str] = frozenset()
    """The titles of the table's rows that have been drawn, and so cannot come up."""
    first: tuple[Step, ...] = ()
    """Units that a force is to have besides its usual ones, such as those that a plot names."""

    def __post_init__(self) -> None:
        if not 0 <= self.points <= LARGEST_BUDGET:
            raise UserError(f"A budget can be at most {LARGEST_BUDGET:,} points, not {self.points:,}.")
        if (self.modifier or self.no_repeats) and not self.source.rows:
            raise UserError(f"{self.source.name} is no table, so it takes no modifier and cannot be drawn from.")

    @property
    def dice(self) -> str:
        return f"{self.source.dice}{self.modifier:+}" if self.modifier else self.source.dice

    def rows_at(self, totals: Iterable[int]) -> dict[int, Row]:
        """The table's row for each total, or else the one below it, or else the lowest."""
        rows = sorted(self.source.rows, key=lambda row: row.scores[0])
        starts = [row.scores[0] for row in rows]
        return {total: rows[max(bisect(starts, total) - 1, 0)] for total in totals}

    def undrawn(self) -> dict[int, Row]:
        """The totals that can still come up on the table."""
        rows = {total: row for total, row in self.rows_at(odds_of(self.dice).weights).items() if not row.reroll}
        if self.book_only:
            rows = {total: row for total, row in rows.items() if row.origin not in NOT_THE_BOOKS} or rows
        return {total: row for total, row in rows.items() if row_title(row) not in self.drawn}

    def results_left(self) -> int:
        return len(set(map(row_title, self.undrawn().values())))

    def check_draws(self, count: int) -> None:
        if self.no_repeats and count > (left := self.results_left()):
            raise UserError(f"“{self.source.name}” has {counted(left, 'result')} left, so {count} cannot be drawn.")

    @property
    def steps(self) -> tuple[Step, ...]:
        return (Step(table=self.source.id or self.source.name),) if self.source.rows else self.source.steps

    @property
    def budget(self) -> int:
        return self.points or int(self.source.number("budget"))


def asked_tables(source: Entry, rules: Rulebook) -> list[Entry]:
    return [rules[f"table:{name}"] for name in source.asks]


def offered_options(source: Entry, rules: Rulebook) -> list[str]:
    return [*_picks(source, rules), *source.switches]


def read_options(source: Entry, rules: Rulebook, options: Sequence[str]) -> tuple[dict[str, int], frozenset[str]]:
    """Picks and switches, from their names."""
    known, picks = {names.key(name): name for name in offered_options(source, rules)}, _picks(source, rules)
    for option in options:
        if names.key(option) not in known:
            raise names.unknown(f"option of {source.name}", option, known.values())
    chosen = [known[names.key(option)] for option in options]
    return dict(picks[name] for name in chosen if name in picks), frozenset(chosen).intersection(source.switches)


def pickable(table: Entry) -> dict[str, int]:
    """A score for each different row, by its title."""
    return {row_title(row): row.scores[0] for row in table.rows if not row.reroll}


def _picks(source: Entry, rules: Rulebook) -> dict[str, tuple[str, int]]:
    return {
        title: (table.ref, score) for table in asked_tables(source, rules) for title, score in pickable(table).items()
    }
