"""`gma backup` and `gma bin`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from gm_assistant.app.app import backups_in, data_home
from gm_assistant.cli.common import Output, answering, open_app, table
from gm_assistant.errors import UserError
from gm_assistant.store.backup_folder import Backup, Occasion
from gm_assistant.store.backups import Backups
from gm_assistant.store.contents import Contents, examine
from gm_assistant.store.library import Listing
from gm_assistant.store.restoring import restore
from gm_assistant.wording import counted


@click.group()
def backup() -> None:
    """Copies of the whole library."""


@backup.command("list")
@answering
def list_backups() -> Output:
    """List the backups and what each holds, the newest first."""
    survey = _backups().survey()
    rows = [
        [each.when, each.why, contents.state, each.megabytes, each.path.name, _holding(contents)]
        for each, contents in survey.items()
    ]
    return Output(table(rows) or "There are no backups yet.", [_described(*each) for each in survey.items()])


@backup.command()
@answering
def now() -> Output:
    """Make a backup, which is kept until you delete its file."""
    backups = open_app().backups
    made = backups.make(Occasion.ON_REQUEST)
    if fault := backups.fault_in(made):
        click.echo(f"gma: {fault}", err=True)
    return Output(f"Wrote {made.path}", _described(made, backups.survey()[made]))


@backup.command("restore")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@answering
def restore_backup(file: Path | None) -> Output:
    """Put a backup in the library's place, and keep the library as it was.

    FILE is a name from `gma backup list`, or a path. If it is left out, the newest sound backup is taken, but never
    one that an earlier restore set aside.
    """
    backups = _backups()
    if file is None:
        if (newest := backups.newest_sound()) is None:
            raise UserError(f"There is no sound backup in {backups.folder}. `gma backup list` shows any others.")
        file = newest[0].path
    elif (backups.folder / file).is_file():
        file = backups.folder / file
    kept = restore(backups.library, file)
    contents = examine(backups.library)
    lines = [f"Restored {file}", f"It holds {_holding(contents)}"]
    if kept:
        lines.append(f"The library as it was is kept in {kept}")
    return Output("\n".join(lines), {"file": str(file), "kept": kept and str(kept), **_held(contents)})


@click.group("bin")
def bin_() -> None:
    """What has been deleted."""


@bin_.command("list")
@answering
def list_bin() -> Output:
    """List the bin, the last to be deleted first."""
    rows = [
        {
            "name": each.name,
            "kind": each.kind,
            "system": each.system,
            "deleted": datetime.fromtimestamp(each.touched, UTC).isoformat(timespec="seconds"),
        }
        for each in open_app().bin.listing()
    ]
    return Output(table([list(row.values()) for row in rows]) or "The bin is empty.", rows)


@bin_.command("restore")
@click.argument("name")
@answering
def restore_binned(name: str) -> Output:
    """Bring something back. Of several with that name, the last to be deleted."""
    app = open_app()
    found = app.bin.named(name)
    return Output(app.bin.restore(found.id), {"name": found.name, "kind": found.kind})


@bin_.command()
@answering
def empty() -> Output:
    """Empty the bin."""
    app = open_app()
    app.bin.discard(entries := app.bin.listing())
    return Output(f"Emptied the bin of {counted(len(entries), 'thing')}.", {"count": len(entries)})


def _backups() -> Backups:
    return backups_in(data_home())


def _holding(contents: Contents) -> str:
    if contents.refusal:
        return contents.refusal
    latest = f", with “{contents.work[0].name}” changed last" if contents.work else ""
    return f"{contents.summary}{latest}. {contents.fault}".strip()


def _described(made: Backup, contents: Contents) -> dict[str, object]:
    when = made.made.isoformat(timespec="seconds")
    return {"file": str(made.path), "made": when, "occasion": made.occasion, "bytes": made.size, **_held(contents)}


def _held(contents: Contents) -> dict[str, object]:
    def named(things: tuple[Listing, ...]) -> list[dict[str, str]]:
        return [{"name": each.name, "kind": each.kind, "system": each.system} for each in things]

    return {
        "sound": contents.is_sound,
        "fault": contents.fault,
        "holds": named(contents.work),
        "bin": named(contents.binned),
    }
