"""`gma list`, `gma points` and `gma battle`."""

from pathlib import Path

import click

from gm_assistant.cli.shell import Answer, answering, open_desk, table
from gm_assistant.forces.pricing import price_of, problems_of, provenance
from gm_assistant.play.log import heading
from gm_assistant.rules.entry import Origin, stored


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
    total, units = price_of(roster.models(), game), [(unit.name, price_of(unit.models, game)) for unit in roster.units]
    problems = [problem.text for problem in problems_of(roster, game)]
    lines = table([*([name, str(price)] for name, price in units), ["Total", str(total)]])
    return Answer(
        "\n".join([lines, *([f"Of which {provenance(total)}."] if total.marks else []), *problems]),
        {
            "total": stored(total.total),
            "suggested": stored(total.share(Origin.SUGGESTED)),
            "units": [{"name": name, "points": stored(price.total)} for name, price in units],
            "problems": problems,
        },
    )


@click.group()
def battle() -> None:
    """The latest battle."""


@battle.command()
@answering
def show() -> Answer:
    """Show its turn, side, phase, units and what is due."""
    latest = open_desk().battles.latest()
    state = latest.state
    units = [
        {
            "name": unit.name,
            "side": unit.side,
            "models": unit.unit.size,
            "standing": len(unit.standing),
            "statuses": list(unit.statuses),
        }
        for unit in state.units.values()
    ]
    due = [
        f"{state.units[each.unit].name}: {each.title.lower()}, {each.test}. {each.reason}"
        for each in latest.reminders()
    ]
    rows = [
        [unit.name, f"{len(unit.standing)} of {unit.unit.size}", ", ".join(unit.statuses)]
        for unit in state.units.values()
    ]
    moment = state.moment
    return Answer(
        "\n".join([state.battle.name, heading(state, moment), table(rows), *due]),
        {
            "name": state.battle.name,
            "turn": moment.turn,
            "side": moment.side or None,
            "phase": moment.phase,
            "units": units,
            "due": due,
        },
    )


COMMANDS = (list_, points, battle)
