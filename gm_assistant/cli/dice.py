"""`gma roll` and `gma odds`."""

import click

from gm_assistant.cli.shell import Answer, answering, table
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.wording import percent

# So that "-1+D6" is an expression, not a flag.
LEADING_MINUS = {"ignore_unknown_options": True}


@click.command(context_settings=LEADING_MINUS)
@click.argument("expression", nargs=-1, required=True)
@click.option("--seed", type=int, help="The same seed gives the same roll.")
@answering
def roll(expression: tuple[str, ...], seed: int | None) -> Answer:
    """Roll dice, such as 2D6+1 or D6x10."""
    text, dice = " ".join(expression), SeededDice(seed)
    result = parse(text).roll(dice)
    return Answer(result.described(text), {"total": result.total, "faces": result.faces, "seed": dice.seed})


@click.group()
def odds() -> None:
    """Exact odds."""


@odds.command("dice", context_settings=LEADING_MINUS)
@click.argument("expression", nargs=-1, required=True)
@answering
def dice_odds(expression: tuple[str, ...]) -> Answer:
    """The odds of each total of a dice expression."""
    return odds_answer(parse(" ".join(expression)).odds(), "Total")


def odds_answer(distribution: Distribution, outcome: str) -> Answer:
    chances, mean = distribution.chances(), float(distribution.mean())
    rows, remaining = [[outcome, "Chance", "At least"]], sum(chances.values())
    for value, chance in chances.items():
        rows.append([str(value), percent(chance), percent(remaining)])
        remaining -= chance
    data = {"mean": mean, "distribution": {str(value): str(chance) for value, chance in chances.items()}}
    return Answer(f"{table(rows)}\nMean {mean:.2f}", data)
