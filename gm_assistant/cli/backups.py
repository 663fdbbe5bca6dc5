"""`gma backup` and `gma bin`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gm_assistant.cli.common import Answer, answering, open_app, table
from gm_assistant.errors import UserError
from gm_assistant.wording import counted

if TYPE_CHECKING:
    from gm_assistant.store.backups import Backup, Backups


@click.group()
def backup() -> None:
    """Copies of the whole library."""


@backup.command("list")
@answering
def list_backups() -> Answer:
    """List the backups, the newest first."""
    found = _backups().listing()
    rows = [[each.when, each.why, each.megabytes, each.path.name] for each in found]
    return Answer(table(rows) or "There are no backups yet.", list(map(_described, found)))


@backup.command()
@answering
def now() -> Answer:
    """Make a backup, which is kept until you delete its file."""
    from gm_assistant.store.backups import Occasion

    made = open_app().backups.make(Occasion.ON_REQUEST)
    return Answer(f"Wrote {made.path}", _described(made))


@backup.command("restore")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@answering
def restore_backup(file: Path | None) -> Answer:
    """Put a backup in the library's place, and keep the library as it was.

    FILE is a name from `gma backup list`, or a path. The newest sound backup if left out.
    """
    from gm_assistant.store.restoring import newest_usable, restore

    backups = _backups()
    if file is None:
        if (newest := newest_usable(backups)) is None:
            raise UserError(f"There is no sound backup in {backups.folder}.")
        file = newest.path
    elif (backups.folder / file).is_file():
        file = backups.folder / file
    kept = restore(backups.library, file)
    return Answer(
        f"Restored {file}" + (f"\nThe library as it was is kept in {kept}" if kept else ""),
        {"file": str(file), "kept": kept and str(kept)},
    )


@click.group("bin")
def bin_() -> None:
    """What has been deleted."""


@bin_.command("list")
@answering
def list_bin() -> Answer:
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
    return Answer(table([list(row.values()) for row in rows]) or "The bin is empty.", rows)


@bin_.command("restore")
@click.argument("name")
@answering
def restore_binned(name: str) -> Answer:
    """Bring something back. Of several with that name, the last to be deleted."""
    app = open_app()
    found = app.bin.named(name)
    return Answer(app.bin.restore(found.id), {"name": found.name, "kind": found.kind})


@bin_.command()
@answering
def empty() -> Answer:
    """Empty the bin."""
    app = open_app()
    app.bin.discard(entries := app.bin.listing())
    return Answer(f"Emptied the bin of {counted(len(entries), 'thing')}.", {"count": len(entries)})


def _backups() -> "Backups":
    from gm_assistant.app.app import backups_in, data_home

    return backups_in(data_home())


def _described(made: "Backup") -> dict[str, object]:
    when = made.made.isoformat(timespec="seconds")
    return {"file": str(made.path), "made": when, "occasion": made.occasion, "bytes": made.size}
