"""What every command shares: opening the library, `--json`, and how bad input ends."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from gm_assistant.errors import UserError

if TYPE_CHECKING:
    from gm_assistant.app.app import App
    from gm_assistant.exchange.outbox import Outbox
    from gm_assistant.plugin.game_info import GameInfo
    from gm_assistant.store.backups import Backups

BAD_INPUT = 2


class Output(NamedTuple):
    """A command's result, as text and as JSON data."""

    text: str
    data: object


class Series(NamedTuple):
    """Answers that are printed as they come, and as one list in JSON. There is at least one."""

    answers: Iterator[Output]
    last_line: str


def answering(command: Callable[..., Output | Series]) -> Callable[..., None]:
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
    @wraps(command)
    def run(as_json: bool, **arguments: Any) -> None:  # noqa: ANN401
        with ending_on_bad_input():
            _print(command(**arguments), as_json)

    return run


@contextmanager
def ending_on_bad_input() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        click.echo(f"gma: {error}", err=True)
        raise click.exceptions.Exit(BAD_INPUT) from error


def _print(answer: Output | Series, as_json: bool) -> None:
    if isinstance(answer, Output):
        click.echo(json.dumps(answer.data) if as_json else answer.text)
    elif as_json:
        for place, each in enumerate(answer.answers):
            click.echo((", " if place else "[") + json.dumps(each.data), nl=False)
        click.echo("]")
    else:
        for each in answer.answers:
            click.echo(f"{each.text}\n")
        click.echo(answer.last_line)


def wrote(output: Path, outbox: "Outbox", warning: str, **more: str) -> Output:
    """`warning` has a line for each thing that the GM should know before handing it out."""
    for line in warning.splitlines():
        click.echo(f"gma: {line}", err=True)
    data: dict[str, object] = {"file": str(output), **more, "warnings": warning.splitlines()}
    if outbox.note:
        data["notes"] = [outbox.note]
    return Output(f"Wrote {output}\n{outbox.note}".strip(), data)


@cache
def games() -> "tuple[GameInfo, ...]":
    from gm_assistant.games.installed import installed_games

    installed = installed_games()
    for problem in installed.problems:
        click.echo(f"gma: warning: {problem}", err=True)
    return installed.games


def open_app() -> "App":
    """Imported here, since rolling dice needs no library."""
    from gm_assistant.app.app import App, backups_in, data_home
    from gm_assistant.store.faults import RefusedError
    from gm_assistant.store.library import LAST_CHANGE

    try:
        app = App(games(), data_home())
    except RefusedError as error:
        raise UserError(f"{error} {_way_out(backups_in(data_home()))}") from error
    before = app.library.setting(LAST_CHANGE)

    def close() -> None:
        try:
            made = app.library.setting(LAST_CHANGE) != before and app.backups.make_if_due()
            if made and (fault := app.backups.fault_in(made)):
                click.echo(f"gma: {fault}", err=True)
        except UserError as error:
            # The command itself has succeeded.
            click.echo(f"gma: {error}", err=True)
        finally:
            app.close()

    click.get_current_context().call_on_close(close)
    return app


def _way_out(backups: "Backups") -> str:
    """For a library that is refused or missing."""
    if backups.library.exists():
        kept, afresh = " That file is kept.", "move that file and any backups folder beside it away"
    else:
        kept, afresh = "", f"move {backups.folder} away"
    if newest := backups.newest_sound():
        backup, contents = newest
        offer = f"`gma backup restore` puts back the backup of {backup.when}, which holds {contents.summary}.{kept}"
    elif backups.listing():
        offer = "`gma backup list` shows what each backup holds, and `gma backup restore FILE` puts one back."
    else:
        offer = "There is no backup."
    return f"{offer} To start a new library, {afresh}."


def table(rows: list[list[str]]) -> str:
    # Imported here, since it is slow to load.
    import wcwidth

    widths = [max(map(wcwidth.width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(wcwidth.ljust, row, widths)).rstrip() for row in rows)
