"""`gma print`."""

import locale
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from gm_assistant import measures
from gm_assistant.app.app import App
from gm_assistant.app.importing import read_contents
from gm_assistant.app.output import save_pack
from gm_assistant.app.packs import packs_of
from gm_assistant.app.print_settings import print_settings
from gm_assistant.battle.audience import reader_named
from gm_assistant.cli.common import Output, answering, open_app, wrote
from gm_assistant.distances import DISTANCES
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.roster import Roster
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.packs import KIT, Packs
from gm_assistant.handouts.request import PrintRequest, game_request, roster_request, turning_ratios
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template, turning_circle
from gm_assistant.printing import options
from gm_assistant.rules import names
from gm_assistant.scenarios.scenario import Scenario

T = TypeVar("T")
Command = Callable[..., None]

paper_option = click.option("--paper", type=click.Choice(list(options.PAPERS), case_sensitive=False), help="Its size.")
OUTPUT = (
    click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The PDF to write."),
    paper_option,
    click.option("--ink-saving/--colour", "saves_ink", default=None, help="Whether to leave out the fills."),
)
SHEETS = (click.option("--page-each/--no-page-each", "page_for_each_unit", default=None, help="A page for each unit."),)
COUNTERS = (
    click.option("--shape", "outline", type=click.Choice(options.Outline, case_sensitive=False), help="Of counters."),
    click.option(
        "--size",
        "counter_size",
        type=click.IntRange(options.SMALLEST_COUNTER, options.LARGEST_COUNTER),
        help="Of counters, in millimetres.",
    ),
    click.option("--stand-ups/--flat", default=None, help="Whether counters fold over to stand up."),
)


def _taking(*flags: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for flag in reversed((*OUTPUT, *flags)):
            command = flag(command)
        return command

    return decorate


def saved_paper(app: App) -> str:
    return app.library.setting("paper") or options.usual_paper(_country())


def _country() -> str:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None) or locale.getlocale()[0] or ""
    found = re.search("_([A-Z]{2})", named)
    if found:
        return found[1]
    # Windows spells the country out.
    return "US" if named.endswith(("United States", "Canada", "Mexico")) else ""


def _write(app: App, order: PrintRequest, *inputs: Path, output: Path, paper: str | None, **chosen: Any) -> Output:  # noqa: ANN401
    """What the flags leave unsaid is as the Print panel has it."""
    paper = paper or saved_paper(app)
    saved = print_settings(app.library, order.game.id).options
    flags = {name: value for name, value in chosen.items() if value is not None}
    outbox = Outbox(app.home, inputs)
    with measures.using(app.library.setting(DISTANCES)):
        warning = save_pack(order.handout(), paper, output, outbox, replace(saved, **flags))
    return wrote(output, outbox, warning, paper=paper)


@click.group("print")
def print_() -> None:
    """Write PDFs."""


@print_.command()
@click.argument("scenario")
@click.option("--for", "recipient", required=True, metavar="gm|SIDE", help="Whose pack it is.")
@_taking(*SHEETS, *COUNTERS)
@answering
def pack(scenario: str, recipient: str, **how: Any) -> Output:  # noqa: ANN401
    """One recipient's brief, record sheets and matchups, with the counters that are secret."""
    app = open_app()
    packs = _packs(app, scenario)
    return _write_pack(app, packs, reader_named(packs.scenario.side_names, recipient), **how)


@print_.command()
@click.argument("scenario")
@_taking(*COUNTERS)
@answering
def kit(scenario: str, **how: Any) -> Output:  # noqa: ANN401
    """What lies on the open table: the quick reference, counters, markers and templates."""
    app = open_app()
    return _write_pack(app, _packs(app, scenario), KIT, **how)


def _packs(app: App, scenario: str) -> Packs:
    return packs_of(app, app.transactions.need(Scenario, app.transactions.id_named(Scenario, scenario)))


def _write_pack(app: App, packs: Packs, recipient: str, **how: Any) -> Output:  # noqa: ANN401
    parts = print_settings(app.library, packs.game.id).parts_for(packs.game)
    return _write(app, packs.request(recipient).only(parts), **how)


@print_.command()
@click.argument("system")
@click.option("--only", multiple=True, metavar="NAME", help="One template, in place of the usual set.")
@click.option("--vehicle", help="Print this vehicle's turning circle, in place of the usual set.")
@click.option("--speed", type=click.IntRange(1, options.LARGEST_TEMPLATE), help="Its speed, in inches.")
@_taking()
@answering
def templates(system: str, only: tuple[str, ...], vehicle: str | None, speed: int | None, **how: Any) -> Output:  # noqa: ANN401
    """A game's templates and rulers, at their true size."""
    app = open_app()
    game = app.registry.game(app.registry.system_named(system))
    order = game_request(game, frozenset({Part.TEMPLATES}))
    chosen = [_named("template", name, {each.title: each for each in game.stock_templates()}) for name in only]
    chosen += [_turning(game, vehicle, speed)] if vehicle or speed else []
    return _write(app, order._replace(templates=tuple(chosen)) if chosen else order, **how)


def _named(what: str, name: str, known: dict[str, T]) -> T:
    return known[names.one_called(what, name, {title: title for title in known})]


def _turning(game: Game, vehicle: str | None, speed: int | None) -> Template:
    if not (ratios := turning_ratios(game)):
        raise UserError(f"{game.name} has no turning circles.")
    if not (vehicle and speed):
        raise UserError("A turning circle needs both --vehicle and --speed.")
    title = _named("vehicle", vehicle, {title: title for title in ratios})
    return turning_circle(title, speed, ratios[title])


def _for_a_roster(part: str, purpose: str, *flags: Callable[[Command], Command]) -> None:
    @print_.command(part, help=f"{purpose} ROSTER is a name in the library, or a file.")
    @click.argument("roster")
    @click.option("--system", help="The game of a file, such as rogue-trader.")
    @_taking(*flags)
    @answering
    def command(roster: str, system: str | None, **how: Any) -> Output:  # noqa: ANN401
        app = open_app()
        listed = names.best_matches(roster, {each.id: each.name for each in app.transactions.listing(Roster)})
        if os.path.isfile(roster) or (Path(roster).suffix and not listed):  # noqa: PTH113 (it allows any length)
            found, inputs = (
                read_contents(Path(roster), app.registry, system, must_be_roster=True).rosters[0],
                [Path(roster)],
            )
        else:
            found, inputs = app.transactions.need(Roster, app.transactions.id_named(Roster, roster)), []
        return _write(
            app, roster_request(found, app.registry.game(found.system), frozenset({Part(part)})), *inputs, **how
        )


def _for_a_game(part: str, purpose: str) -> None:
    @print_.command(part, help=purpose)
    @click.argument("system")
    @_taking()
    @answering
    def command(system: str, **how: Any) -> Output:  # noqa: ANN401
        app = open_app()
        return _write(
            app, game_request(app.registry.game(app.registry.system_named(system)), frozenset({Part(part)})), **how
        )


_for_a_roster("record-sheets", "A record sheet for each unit.", *SHEETS)
_for_a_roster("counters", "A counter for each model.", *COUNTERS)
_for_a_roster("cards", "A card for each unit.")
_for_a_roster("summary", "The army on one page.")
_for_a_game("blank-sheets", "Record sheets to fill in by hand.")
_for_a_game("reference", "The quick reference, with your house rules.")
_for_a_game("monitor", "A turn monitor.")
_for_a_game("markers", "Status markers.")
