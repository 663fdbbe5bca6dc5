"""`gma generate`."""

from collections.abc import Iterable

import click

from gm_assistant.cli.shell import Answer, answering, open_desk, table
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.generators import interpreter
from gm_assistant.generators.result import RollRecord
from gm_assistant.rules import names


@click.command()
@click.argument("system")
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="List the game's generators.")
@click.option("--seed", type=int, help="The same seed gives the same results.")
@click.option("--count", type=click.IntRange(1, 100_000), default=1, help="How many results to roll.")
@answering
def generate(system: str, name: str | None, listing: bool, seed: int | None, count: int) -> Answer:
    """Roll on a generator, such as mutation or psyker."""
    rules = open_desk().shelf.game(system).rules
    if listing:
        known = {"-".join(names.words(entry.name)): entry for entry in rules.entries("generator")}
        data = [{"name": name, "title": entry.name, "summary": entry.summary} for name, entry in known.items()]
        return Answer(table([[name, entry.summary.partition("\n")[0]] for name, entry in known.items()]), data)
    if not name:
        raise UserError("Name a generator, or add --list to see them.")
    generator, dice = rules.find(name, ["generator"], "generator"), SeededDice(seed)
    results = [interpreter.generate(generator, rules, dice) for _ in range(count)]
    return Answer(
        "\n\n".join([*(f"# {result.title}\n{result.text}" for result in results), f"Seed {dice.seed}"]),
        [{"title": each.title, "text": each.text, "rolls": _rolls(each.rolls), "seed": dice.seed} for each in results],
    )


def _rolls(records: Iterable[RollRecord]) -> list[object]:
    return [
        {
            "label": record.label,
            "dice": record.dice,
            "faces": record.faces,
            "total": record.total,
            "result": record.result,
            "origin": record.origin,
            "rolls": _rolls(record.rolls),
        }
        for record in records
    ]
