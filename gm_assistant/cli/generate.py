"""`gma generate`."""

import sys
from collections.abc import Iterable, Iterator

import click
from msgspec.structs import replace

from gm_assistant.analysis.vetting import ready_opponent, ready_surprise
from gm_assistant.app.app import App
from gm_assistant.cli.common import Output, Series, answering, open_app, table
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.generators import interpreter
from gm_assistant.generators.lines import RollLine
from gm_assistant.generators.request import LARGEST_BUDGET, GeneratorRequest, offered_options, read_options
from gm_assistant.generators.result import Generated
from gm_assistant.handouts import generated
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import stored
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.surprises import Surprise


@click.command()
@click.argument("system")
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="List the game's generators, and their options.")
@click.option("--seed", type=int, help="The same seed gives the same results.")
@click.option("--count", type=click.IntRange(1, 100_000), default=1, help="How many results to roll.")
@click.option("--with", "options", multiple=True, help="An option that --list shows, such as a race. May be repeated.")
@click.option("--points", type=click.IntRange(min=1), help=f"The budget, for a force: at most {LARGEST_BUDGET:,}.")
@click.option("--book-only", is_flag=True, help="Re-roll rows that are not the book's.")
@click.option("--modifier", type=click.IntRange(-1000, 1000), default=0, help="Add this to the roll on a table.")
@click.option("--no-repeats", is_flag=True, help="Draw each of a table's results once at most.")
@click.option("--opponent", metavar="ROSTER", help="Roll an enemy for a stored roster, and save it in the library.")
@click.option("--scenario", is_flag=True, help="Roll a plot with its forces and map, and save it in the library.")
@click.option("--around", multiple=True, metavar="ROSTER", help="A stored roster for the scenario. May be repeated.")
@click.option("--third-side", is_flag=True, help="Give the scenario a third side.")
@click.option("--heroes", is_flag=True, help="Give the opponent, or each rolled side of the scenario, a hero.")
@answering
def generate(
    system: str,
    name: str | None,
    listing: bool,
    seed: int | None,
    count: int,
    options: tuple[str, ...],
    points: int | None,
    book_only: bool,
    modifier: int,
    no_repeats: bool,
    opponent: str | None,
    scenario: bool,
    around: tuple[str, ...],
    third_side: bool,
    heroes: bool,
) -> Output | Series:
    """Roll on a generator, such as ork-squad, or on a table."""
    app = open_app()
    game = app.registry.game(system)
    if (around or third_side) and not scenario:
        raise UserError("--around and --third-side go with --scenario.")
    if opponent or scenario:
        if name or listing or options or book_only or modifier or no_repeats or count > 1 or (opponent and scenario):
            raise UserError("--opponent and --scenario each stand in place of a generator and its options.")
        if opponent:
            return _opponent(app, opponent, points, heroes, game, SeededDice(seed))
        asked = Surprise(points or 0, heroes, third_side, dict(_stored(app, each, game) for each in around))
        return _scenario(app, asked, game, SeededDice(seed))
    if heroes:
        raise UserError("--heroes goes with --opponent or --scenario. For a force, add --with 'With a hero'.")
    if listing:
        return _listing(game.rules)
    if not name:
        raise UserError("Name a generator, or add --list to see them.")
    source, dice = game.rules.find(name, ["generator", "table"], "generator"), SeededDice(seed)
    if points and "budget" not in source.figures:
        raise UserError(f"{source.name} has no budget, so leave out --points.")
    order = GeneratorRequest(source, *read_options(source, game.rules, options), book_only, points or 0)
    order = replace(order, modifier=modifier, no_repeats=no_repeats)
    order.check_draws(count)
    return Series(_answers(order, count, game, dice), f"Seed {dice.seed}")


def _stored(app: App, name: str, game: Game) -> tuple[str, Roster]:
    roster = app.transactions.need(Roster, key := app.transactions.id_named(Roster, name))
    if roster.system != game.id:
        raise UserError(f"{roster.name} is not a roster of {game.name}.")
    return key, roster


def _opponent(app: App, name: str, points: int | None, heroes: bool, game: Game, dice: SeededDice) -> Output:
    if points:
        raise UserError("An opponent has its roster's points, so leave out --points.")
    key = app.rosters.add(ready_opponent(_stored(app, name, game)[1], game, dice, heroes), "roll")
    roster = app.transactions.need(Roster, key)
    text = f"Saved the roster {roster.name}, {price_of(roster.units, game)} points.\nSeed {dice.seed}"
    return Output(text, _roster(roster, game) | {"seed": dice.seed})


def _scenario(app: App, asked: Surprise, game: Game, dice: SeededDice) -> Output:
    scenario = app.transactions.need(Scenario, app.scenarios.add(ready_surprise(asked, game, dice)))
    rosters = {side.name: app.transactions.need(Roster, side.rosters[0]) for side in scenario.sides}
    rows = [[side, roster.name, f"{price_of(roster.units, game)} points"] for side, roster in rosters.items()]
    plot = scenario.paragraphs[0]
    text = f"Saved the scenario {scenario.name}.\n\n{plot.heading}\n{plot.text}\n\n{table(rows)}\n\nSeed {dice.seed}"
    sides = [{"name": side} | _roster(roster, game) for side, roster in rosters.items()]
    return Output(text, {"scenario": scenario.name, "plot": plot.text, "sides": sides, "seed": dice.seed})


def _roster(roster: Roster, game: Game) -> dict[str, object]:
    points = stored(price_of(roster.units, game).total)
    return {"roster": roster.name, "points": points, "units": list(map(_unit, roster.units))}


def _answers(order: GeneratorRequest, count: int, game: Game, dice: SeededDice) -> Iterator[Output]:
    # Results that scroll past on the screen are their own sign of progress.
    is_hidden = count == 1 or sys.stdout.isatty() or not sys.stderr.isatty()
    with click.progressbar(range(count), label="Rolling", show_pos=True, file=sys.stderr, hidden=is_hidden) as rolls:
        for _ in rolls:
            result = interpreter.generate(order, game, dice)
            order = replace(order, drawn=order.drawn | result.drawn)
            text = generated.as_text(result, game)
            yield Output(f"# {result.title}\n{text}", _result(result, text, game) | {"seed": dice.seed})


def _listing(rules: Rulebook) -> Output:
    known = {"-".join(names.words(entry.name)): entry for entry in rules.entries("generator")}
    data = [
        {"name": name, "title": entry.name, "summary": entry.summary, "options": offered_options(entry, rules)}
        for name, entry in known.items()
    ]
    rows = [[name, entry.group, ", ".join(offered_options(entry, rules))] for name, entry in known.items()]
    return Output(table(sorted(rows, key=lambda row: row[1])), data)


def _result(result: Generated, text: str, game: Game) -> dict[str, object]:
    return {
        "title": result.title,
        "text": text,
        "rolls": _rolls(result.lines),
        "points": stored(generated.price(result, game).total) if result.units else None,
        "faction": result.faction.name if result.faction else None,
        "units": list(map(_unit, result.units)),
    }


def _unit(unit: Unit) -> object:
    models = [
        {
            "profile": model.profile.name,
            "name": model.name,
            "count": model.count,
            "leader": model.leader,
            "edits": model.edits,
            "gear": [{"name": item.entry.name, "count": item.count, "note": item.note} for item in model.gear],
        }
        for model in unit.models
    ]
    return {"name": unit.name, "models": models}


def _rolls(lines: Iterable[RollLine]) -> list[object]:
    return [
        {
            "label": line.label,
            "dice": line.dice or None,
            "faces": line.faces,
            "total": line.total if line.dice else None,
            "result": line.result,
            "origin": line.origin,
            "rolls": _rolls(line.lines),
        }
        for line in lines
    ]
