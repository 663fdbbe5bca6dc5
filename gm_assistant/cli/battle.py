"""`gma battle`."""

from pathlib import Path

import click

from gm_assistant.app.app import App
from gm_assistant.app.battle_session import BattleSession
from gm_assistant.app.output import save_report
from gm_assistant.battle import score
from gm_assistant.cli.common import Output, answering, open_app, table, wrote
from gm_assistant.cli.printing import paper_option, saved_paper
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.rules.entry import stored

which_battle = click.option("--name", help="A battle's name. The latest if left out.")


@click.group()
def battle() -> None:
    """The latest battle, or another by name."""


@battle.command()
@which_battle
@answering
def show(name: str | None) -> Output:
    """Show its turn, side, phase, units, score and what is due."""
    played = _battle(open_app(), name)
    state, now, agenda = played.state, played.state.moment, played.agenda
    words = {unit.id: played.game.tracker.words(unit, state) for unit in state.units.values()}
    units = [
        {
            "name": unit.name,
            "side": unit.side,
            "models": unit.unit.size,
            "standing": len(unit.standing),
            "statuses": list(map(state.label, unit.statuses)),
            "state": words[unit.id],
        }
        for unit in state.units.values()
    ]
    rows = [
        [unit.name, f"{len(unit.standing)} of {unit.unit.size}", ", ".join(words[unit.id])]
        for unit in state.units.values()
    ]
    due = [f"{each.heading(state)}. {each.reason} {each.score}".strip() for each in agenda.due]
    coming = [f"{state.heading(each.when)}: {each.heading(state)}" for each in agenda.coming]
    lists = (f"\n{title}:\n" + "\n".join(lines) for title, lines in (("Due now", due), ("Coming up", coming)) if lines)
    return Output(
        "\n".join([state.battle.name, state.heading(now), table(rows), *lists]),
        {
            "name": state.battle.name,
            "turn": now.turn,
            "side": now.side or None,
            "phase": state.phase.name,
            "units": units,
            "due": due,
            "coming": coming,
            "score": {side: stored(points) for side, points in score.totals(state).items()},
        },
    )


@battle.command()
@which_battle
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Ending in .pdf or .md.")
@paper_option
@answering
def report(name: str | None, output: Path, paper: str | None) -> Output:
    """Write its report: each turn's events, the losses and the score. It holds the GM's secrets."""
    app = open_app()
    outbox = Outbox(app.home)
    return wrote(output, outbox, save_report(_battle(app, name).report(), paper or saved_paper(app), output, outbox))


def _battle(app: App, name: str | None) -> BattleSession:
    return app.battles.latest() if name is None else app.battles.named(name)
