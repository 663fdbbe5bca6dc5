"""`gma forecast`."""

import sys
from fractions import Fraction
from pathlib import Path

import click
from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.app.importing import read_contents
from gm_assistant.cli.common import Output, answering, open_app, table
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.forecast.casting import as_ordered
from gm_assistant.forecast.request import USUAL_GAMES, USUAL_GAP, USUAL_TURNS, Request
from gm_assistant.forecast.runner import Runner
from gm_assistant.forecast.summary import Summary, by_heading, mean
from gm_assistant.forecast.tactics import ESTIMATE, Tactic
from gm_assistant.rules import names
from gm_assistant.scenarios.battle_setup import Forces, battle_of, gathered
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import counted, percent


@click.command()
@click.argument("first", metavar="SCENARIO|ROSTER")
@click.argument("second", metavar="[ROSTER]", required=False)
@click.option("--system", help="The game, such as rogue-trader.")
@click.option("--games", type=int, default=USUAL_GAMES, show_default=True, help="How many to play.")
@click.option("--seed", type=int, help="The same seed gives the same answer.")
@click.option("--turns", type=int, help=f"The most that a game lasts. The scenario's, or {USUAL_TURNS}, if left out.")
@click.option(
    "--range", "gap", type=float, metavar="INCHES", help=f"The gap between two rosters. {USUAL_GAP} if left out."
)
@click.option("--tactic", type=click.Choice([each.value for each in Tactic]), help="For every unit.")
@answering
def forecast(
    first: str,
    second: str | None,
    system: str | None,
    games: int,
    seed: int | None,
    turns: int | None,
    gap: float | None,
    tactic: str | None,
) -> Output:
    """Play a scenario, or two rosters on open ground, many times, and say who wins. Give names or files."""
    if seed is not None and seed < 0:
        raise UserError("A seed cannot be negative.")
    app = open_app()
    system = system and app.registry.system_named(system)
    if second is not None:
        request = _of_rosters(app, first, second, system, USUAL_GAP if gap is None else gap)
    elif gap is not None:
        raise UserError("--range is the gap between two rosters. A scenario's units begin where its map puts them.")
    else:
        request = _of_scenario(app, first, system)
    tactics = dict.fromkeys(request.battle.sides, Tactic(tactic)) if tactic else request.tactics
    turns = request.turns if turns is None else turns
    request = replace(request, games=games, seed=SeededDice(seed).seed, turns=turns, tactics=tactics)
    request.check()
    summary = _run(request)
    if not summary.games:
        raise UserError(f"No game could be finished. {next(iter(summary.faults.values()))}")
    return Output(_text(summary, request), _data(summary, request))


def _of_scenario(app: App, typed: str, system: str | None) -> Request:
    forces: Forces
    if (path := Path(typed)).is_file():
        documents = read_contents(path, app.registry, system).documents
        scenarios = [each for each in documents.values() if isinstance(each, Scenario)]
        if len(scenarios) != 1:
            raise UserError(f"{path.name} holds {counted(len(scenarios), 'scenario')}. Give one, or else two rosters.")
        [scenario] = scenarios
        rosters = {key: each for key, each in documents.items() if isinstance(each, Roster)}
        forces = {side.id: gathered(rosters[key] for key in side.rosters if key in rosters) for side in scenario.sides}
    else:
        scenario = app.transactions.need(Scenario, _id_named(app, Scenario, typed, system))
        forces = app.scenarios.forces(scenario)
    game, house = app.scenarios.game(scenario), app.registry.house_rules(scenario.system)
    battle = battle_of(scenario, forces, house, game.manifest, game.tracker.starts_as)
    return as_ordered(Request.of(game, battle), scenario)


def _of_rosters(app: App, first: str, second: str, system: str | None, gap: float) -> Request:
    one, other = _roster(app, first, system), _roster(app, second, system)
    if one.system != other.system:
        raise UserError(f"{one.name} and {other.name} are for different games.")
    return Request.on_open_ground(app.registry.game(one.system), one, other, gap)


def _roster(app: App, typed: str, system: str | None) -> Roster:
    if (path := Path(typed)).is_file():
        return read_contents(path, app.registry, system, must_be_roster=True).rosters[0]
    return app.transactions.need(Roster, _id_named(app, Roster, typed, system))


def _id_named(app: App, kind: type[Roster] | type[Scenario], typed: str, system: str | None) -> str:
    listed = {each.id: each.name for each in app.transactions.listing(kind) if system in (None, each.system)}
    return names.one_called(kind.__name__.lower(), typed, listed)


def _run(request: Request) -> Summary:
    bar = click.progressbar(length=request.games, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty())
    with Runner() as runner, bar:
        for summary in runner.run(request):
            bar.update(summary.played - bar.pos)
    return summary


def _data(summary: Summary, request: Request) -> dict[str, object]:
    sides = {side.id: side.name for side in summary.sides}
    return {
        "games": summary.games,
        "seed": request.seed,
        "draws": summary.draws,
        "left_out": list(map(str, summary.left_out)),
        "sides": [
            {"name": side.name, "wins": side.wins, "interval": list(side.interval), "lost": side.lost}
            for side in summary.sides
        ],
        "turns": mean(summary.lengths),
        "units": [
            {"name": name, "side": sides[side], "points": points, "tactic": tactic, "done": done, "taken": taken}
            for _, side, name, points, tactic, done, taken in summary.units
        ],
    }


def _text(summary: Summary, request: Request) -> str:
    def share(value: float) -> str:
        return percent(Fraction(value))

    sides = [
        [side.name, share(side.wins), " to ".join(map(share, side.interval)), f"{side.lost:.1f} of {side.models}"]
        for side in summary.sides
    ]
    units = [
        [unit.name, unit.tactic, f"{unit.points:g}", f"{unit.done:.0f}", f"{unit.taken:.0f}"]
        for unit in sorted(summary.units, key=lambda each: -each.done_per_point)
    ]
    left_out = [f"- {why}: {'; '.join(every)}" for why, every in by_heading(summary.left_out).items()]
    parts = [
        f"{request.battle.name}: {counted(summary.games, 'game')}, seed {request.seed}",
        table([["Side", "Wins", "19 times in 20", "Models lost"], *sides, ["Draws", share(summary.draws), "", ""]]),
        f"A game lasts {mean(summary.lengths):.1f} turns, of at most {request.turns}. {summary.victory}",
        table([["Unit, the best for its points first", "Tactic", "Points", "Harm done", "Harm taken"], *units]),
        "\n".join(["Left out:", *left_out]) if left_out else "Nothing was left out.",
        ESTIMATE,
    ]
    return "\n\n".join(parts)
