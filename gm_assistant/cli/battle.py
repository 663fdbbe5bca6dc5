"""`gma battle`."""

from pathlib import Path

import click

from gm_assistant import measures
from gm_assistant.app.app import App
from gm_assistant.app.battle_session import BattleSession
from gm_assistant.app.output import save_map, save_report
from gm_assistant.battle import measuring, score, tokens
from gm_assistant.battle.audience import EVERYONE, GM, reader_named
from gm_assistant.battle.clouds import clouds_in
from gm_assistant.battle.public_view import UNSEEN_SIDE
from gm_assistant.battle.side_view import KnownUnit, known_reminders, known_units
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.cli.common import Output, answering, open_app, table, wrote
from gm_assistant.cli.printing import paper_option, saved_paper
from gm_assistant.distances import DISTANCES
from gm_assistant.engine.moves import MoveToken, move_to
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.rules import names
from gm_assistant.rules.entry import stored
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import listed, tenths

which_battle = click.option("--name", help="A battle's name. The latest if left out.")


@click.group()
def battle() -> None:
    """The latest battle, or another by name."""


@battle.command()
@click.argument("scenario")
@click.option("--name", help="What to call the battle. The scenario's name if left out.")
@answering
def start(scenario: str, name: str | None) -> Output:
    """Start a battle from a scenario, and show it."""
    app = open_app()
    app.battles.start(app.transactions.id_named(Scenario, scenario), name or "")
    return _shown(app.battles.latest(), GM)


@battle.command()
@which_battle
@click.option("--for", "side", default=GM, metavar="SIDE", help="Show only what this side knows.")
@answering
def show(name: str | None, side: str) -> Output:
    """Show its turn, side, phase, units, score and what is due."""
    played = _battle(open_app(), name)
    return _shown(played, reader_named(played.state.battle.side_names, side))


# A point to the left of the table begins with a dash, and should be told that it is off the table.
@battle.command(context_settings={"ignore_unknown_options": True})
@click.argument("unit")
@click.argument("x", type=float)
@click.argument("y", type=float)
@which_battle
@answering
def place(unit: str, x: float, y: float, name: str | None) -> Output:
    """Put a unit on the map, in inches from the top left corner."""
    played = _battle(open_app(), name)
    found = _unit(played.state, unit)
    played.state.battle.battlefield.check((x, y))
    move = move_to(found, (x, y), played.position)
    warnings = [move.warning] if move and move.warning and tokens.is_moving(found, played.state) else []
    played.do(MoveToken(found.id, (x, y)))
    data = {"name": found.name, "position": [x, y], "warnings": warnings}
    return Output(" ".join([f"{found.name} is at {x:g}, {y:g}.", *warnings]), data)


@battle.command()
@click.argument("firer", metavar="UNIT")
@click.argument("target", metavar="UNIT")
@which_battle
@answering
def measure(firer: str, target: str, name: str | None) -> Output:
    """Give the range from one unit to another, the second one's cover, and whether it is in sight."""
    played = _battle(open_app(), name)
    state = played.state
    pair = _unit(state, firer), _unit(state, target)
    if (found := measuring.measure(*pair, state, played.game.tracker.stature)) is None:
        missing = next(each for each in pair if tokens.placing_of(each, state) is None)
        raise UserError(f"{missing.name} is not on the map. Put it there with `gma battle place`.")
    cover = state.rules.manifest.covers[found.cover]
    reasons = [
        found.why_cover and f"It is {found.why_cover}.",
        found.obstruction and f"{found.obstruction}.",
        found.screen and f"{found.screen} may be in the way.",
        *(f"{each.name} may have moved since it was placed." for each in found.stale),
    ]
    reasons = list(filter(None, reasons))
    heading = f"{tenths(found.inches)}″, {cover.lower()}, {'in' if found.in_sight else 'out of'} sight."
    data = {"inches": round(found.inches, 2), "cover": found.cover.name.lower(), "in_sight": found.in_sight}
    return Output("\n".join([heading, *reasons]), data | {"reasons": reasons})


@battle.command()
@which_battle
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Ending in .pdf or .md.")
@paper_option
@answering
def report(name: str | None, output: Path, paper: str | None) -> Output:
    """Write its report: each turn's events, the losses and the score. It holds the GM's secrets."""
    app = open_app()
    outbox = Outbox(app.home)
    told = _battle(app, name).report()
    with measures.using(app.library.setting(DISTANCES)):
        return wrote(output, outbox, save_report(told, paper or saved_paper(app), output, outbox))


@battle.command("map")
@which_battle
@click.option("--for", "side", required=True, metavar="gm|everyone|SIDE", help="Show only what this reader knows.")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The PDF to write.")
@paper_option
@answering
def map_(name: str | None, side: str, output: Path, paper: str | None) -> Output:
    """Print its map as it stands, with a key to the tokens."""
    app = open_app()
    played, outbox = _battle(app, name), Outbox(app.home)
    reader = reader_named({EVERYONE: "Everyone", **played.state.battle.side_names}, side)
    with measures.using(app.library.setting(DISTANCES)):
        return wrote(output, outbox, save_map(played.map_sheet(reader), paper or saved_paper(app), output, outbox))


def _shown(played: BattleSession, reader: str) -> Output:
    state, now = played.state, played.state.moment
    known = list(known_units(reader, state, played.game.seen_as))
    words = {each.id: _words(each, played) for each in known}
    units = [
        {
            "name": each.name,
            "side": each.side,
            "models": each.size,
            "standing": each.standing,
            "statuses": list(map(state.label, each.statuses)),
            "state": words[each.id],
            "position": list(each.spot.point) if each.spot else None,
        }
        for each in known
    ]
    rows = [
        [
            each.name,
            f"{each.standing} of {each.size}" if each.is_own else "",
            f"at {each.spot.x:g}, {each.spot.y:g}" if each.spot else "",
            ", ".join(words[each.id]),
        ]
        for each in known
    ]
    owed, later = (known_reminders(reader, each, state) for each in (played.agenda.due, played.agenda.coming))
    due = [f"{each.heading(state)}. {each.reason} {each.score}".strip() for each in owed]
    coming = [f"{state.heading(each.when)}: {each.heading(state)}" for each in later]
    lists = (f"\n{title}:\n" + "\n".join(lines) for title, lines in (("Due now", due), ("Coming up", coming)) if lines)
    sides = state.battle.sides if reader == GM else {reader, *(each.side for each in known)}
    is_side_known = now.side in (*sides, "")
    heading = state.heading(now) if is_side_known else f"Turn {now.turn} · {UNSEEN_SIDE} · {state.phase.name}"
    return Output(
        "\n".join([state.battle.name, heading, table(rows), *lists]),
        {
            "name": state.battle.name,
            "turn": now.turn,
            "side": now.side if now.side and is_side_known else None,
            "phase": state.phase.name,
            "units": units,
            "clouds": [
                {"name": each.name, "position": list(each.at), "radius": each.radius} for each in clouds_in(state)
            ],
            "due": due,
            "coming": coming,
            "score": {side: stored(points) for side, points in score.totals(state, reader).items()},
        },
    )


def _words(known: KnownUnit, played: BattleSession) -> list[str]:
    state = played.state
    if known.last_seen is not None:
        return [f"Last seen in turn {known.last_seen}"]
    return (
        played.game.tracker.words(state.units[known.id], state) if known.is_own else [*map(state.label, known.statuses)]
    )


def _unit(state: BattleState, typed: str) -> UnitState:
    """By the name that the battle gives it, or else by its roster's."""
    titles = {unit.id: unit.name for unit in state.units.values()}
    found = names.best_matches(typed, {unit.id: unit.unit.name for unit in state.units.values()})
    if names.best_matches(typed, titles) or not found:
        return state.units[names.one_called("unit", typed, titles)]
    if len(found) > 1:
        choices = listed((f"“{titles[each]}”" for each in found), "or")
        raise UserError(f"More than one unit is called “{typed}”. Give {choices}.")
    return state.units[found[0]]


def _battle(app: App, name: str | None) -> BattleSession:
    return app.battles.latest() if name is None else app.battles.named(name)
