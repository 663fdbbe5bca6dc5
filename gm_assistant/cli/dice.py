"""`gma roll` and `gma odds`."""

from fractions import Fraction

import click

from gm_assistant.cli.common import Output, answering, games, open_app, table
from gm_assistant.dice.distribution import Distribution
from gm_assistant.dice.notation import parse
from gm_assistant.dice.source import SeededDice
from gm_assistant.plugin.odds_question import Option, Question
from gm_assistant.rules import names
from gm_assistant.rules.entry import exact
from gm_assistant.rules.kinds import read_figure
from gm_assistant.wording import percent

# So that "-1+D6" is an expression, not a flag.
LEADING_MINUS = {"ignore_unknown_options": True}


@click.command(context_settings=LEADING_MINUS)
@click.argument("expression", nargs=-1, required=True)
@click.option("--seed", type=int, help="The same seed gives the same roll.")
@answering
def roll(expression: tuple[str, ...], seed: int | None) -> Output:
    """Roll dice, such as 2D6+1 or D6x10."""
    text, dice = " ".join(expression), SeededDice(seed)
    result = parse(text).roll(dice)
    return Output(result.described(text), {"total": result.total, "faces": result.faces, "seed": dice.seed})


class OddsGroup(click.Group):
    """Each game brings its own questions. They are loaded only when one is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*super().list_commands(ctx), *(game.id for game in games())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        game = next((game for game in games() if names.key(game.id) == names.key(cmd_name)), None)
        if game is None:
            return None
        commands = [_command(game.id, question) for question in game.opened().questions]
        return click.Group(game.id, commands, help=f"The odds of an attack in {game.name}.")


class Distance(click.ParamType[Fraction]):
    """A command-line value in inches."""

    name = "number"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Fraction:
        inches = exact(read_figure(str(value)))
        if inches is None or inches < 0:
            self.fail(f"“{value}” is not a distance, such as 10 or 7.5.", param, ctx)
        return inches


def _command(system: str, question: Question) -> click.Command:
    def ask(**options: object) -> Output:
        return odds_answer(question.answer(open_app().registry.game(system).rules, **options), "Removed")

    command = click.command(question.name, help=question.help)(answering(ask))
    command.params[:0] = map(_option, question.options)
    return command


def _option(option: Option) -> click.Option:
    flag = [f"--{option.name}", *filter(None, [option.argument])]
    if option.kind is bool:
        return click.Option(flag, is_flag=True, help=option.help)
    words = click.Choice(option.choices, case_sensitive=False) if option.choices else click.STRING
    kind = {int: click.IntRange(option.low, option.high), Fraction: Distance(), str: words}[option.kind]
    if option.required:
        return click.Option(flag, type=kind, required=True, help=option.help)
    return click.Option(flag, type=kind, default=option.default, help=option.help)


@click.group(cls=OddsGroup)
def odds() -> None:
    """Exact odds."""


@odds.command("dice", context_settings=LEADING_MINUS)
@click.argument("expression", nargs=-1, required=True)
@answering
def dice_odds(expression: tuple[str, ...]) -> Output:
    """The odds of each total of a dice expression."""
    return odds_answer(parse(" ".join(expression)).odds(), "Total")


def odds_answer(distribution: Distribution, outcome: str) -> Output:
    chances, mean = distribution.chances(), float(distribution.mean())
    rows, remaining = [[outcome, "Chance", "At least"]], sum(chances.values())
    for value, chance in chances.items():
        rows.append([str(value), percent(chance), percent(remaining)])
        remaining -= chance
    data = {"mean": mean, "distribution": {str(value): str(chance) for value, chance in chances.items()}}
    return Output(f"{table(rows)}\nMean {mean:.2f}", data)
