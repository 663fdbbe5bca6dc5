"""What every command shares: the desk, `--json`, and how bad input ends."""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from gm_assistant.errors import UserError

if TYPE_CHECKING:
    from gm_assistant.desk.desk import Desk
    from gm_assistant.exchange.outbox import Outbox
    from gm_assistant.game.box import Box

BAD_INPUT = 2

paper_option = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="Its size."
)


class Answer(NamedTuple):
    text: str
    data: object


def answering(command: Callable[..., Answer]) -> Callable[..., None]:
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
    @wraps(command)
    def run(as_json: bool, **arguments: Any) -> None:  # noqa: ANN401
        try:
            answer = command(**arguments)
        except UserError as error:
            click.echo(f"gma: {error}", err=True)
            raise click.exceptions.Exit(BAD_INPUT) from error
        click.echo(json.dumps(answer.data) if as_json else answer.text)

    return run


def wrote(output: Path, outbox: "Outbox", warning: str, **more: str) -> Answer:
    """`warning` is about what could not be printed, if anything."""
    if warning:
        click.echo(f"gma: {warning}", err=True)
    data: dict[str, object] = {"file": str(output), **more, "warnings": [warning] if warning else []}
    if outbox.note:
        data["notes"] = [outbox.note]
    return Answer(f"Wrote {output}\n{outbox.note}".strip(), data)


def games() -> "tuple[Box, ...]":
    from gm_assistant.systems import GAMES

    return GAMES


def open_desk() -> "Desk":
    """Imported here, since rolling dice needs no library."""
    from gm_assistant.desk.desk import Desk, backups_in, data_home
    from gm_assistant.store.backups import LAST_CHANGE
    from gm_assistant.store.faults import RefusedError
    from gm_assistant.store.restoring import newest_usable

    try:
        desk = Desk(games(), data_home())
    except RefusedError as error:
        backup = newest_usable(backups_in(data_home()))
        offer = backup and f"`gma backup restore` sets it aside, and puts back the backup of {backup.when}."
        raise UserError(f"{error} {offer or 'There is no backup. Move it away to start a new library.'}") from error
    before = desk.library.setting(LAST_CHANGE)

    def close() -> None:
        try:
            if desk.library.setting(LAST_CHANGE) != before:
                desk.backups.make_if_due()
        except UserError as error:
            # The command itself has succeeded.
            click.echo(f"gma: {error}", err=True)
        finally:
            desk.close()

    click.get_current_context().call_on_close(close)
    return desk


def table(rows: list[list[str]]) -> str:
    # Imported here, since it is slow to load.
    import wcwidth

    widths = [max(map(wcwidth.width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(wcwidth.ljust, row, widths)).rstrip() for row in rows)
