"""What the GM asks of a generator."""

from collections.abc import Sequence

from msgspec import Struct

from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Figure, Step
from gm_assistant.rules.presentation import row_title
from gm_assistant.rules.rulebook import Rulebook

LARGEST_BUDGET = 10_000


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

    def __post_init__(self) -> None:
        if not 0 <= self.points <= LARGEST_BUDGET:
            raise UserError(f"A budget can be at most {LARGEST_BUDGET:,} points, not {self.points:,}.")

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
