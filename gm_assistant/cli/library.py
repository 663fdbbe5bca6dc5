"""`gma list` and `gma points`."""

from pathlib import Path

import click

from gm_assistant.cli.shell import Answer, answering, open_desk, table
from gm_assistant.forces.pricing import price_of, problems_of, provenance
from gm_assistant.rules.entry import Origin, stored
from gm_assistant.rules.reasons import Breakdown


@click.command("list")
@answering
def list_() -> Answer:
    """List the library, the most recently used first."""
    rows = [{"name": each.name, "kind": each.kind, "system": each.system} for each in open_desk().ledger.listing()]
    return Answer(table([list(row.values()) for row in rows]), rows)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--system", help="The game, such as rogue-trader.")
@answering
def points(file: Path, system: str | None) -> Answer:
    """Price a roster spreadsheet (CSV or xlsx). Stores nothing."""
    from gm_assistant.desk.papers import read_roster_file

    shelf = open_desk().shelf
    roster = read_roster_file(file, shelf, system)
    game = shelf.game(roster.system)
    total, units = price_of(roster.units, game), [(unit.name, price_of([unit], game)) for unit in roster.units]
    problems = [problem.text for problem in problems_of(roster, game)]
    lines = table([*([name, str(price)] for name, price in units), ["Total", str(total)]])
    return Answer(
        "\n".join([lines, *([f"Of which {provenance(total)}."] if total.marks else []), *problems]),
        {
            "total": _points(total),
            "suggested": stored(total.share(Origin.SUGGESTED)),
            "units": [{"name": name, "points": _points(price)} for name, price in units],
            "problems": problems,
        },
    )


def _points(price: Breakdown) -> float | None:
    return None if price.known_total is None else stored(price.total)


COMMANDS = (list_, points)
