"""When a backup is made, which ones are sound, and which are kept."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from gm_assistant.errors import UserError
from gm_assistant.store.backup_folder import TIME, Backup, BackupFolder, Occasion
from gm_assistant.store.connections import reader
from gm_assistant.store.contents import Contents, examine
from gm_assistant.store.library import LAST_CHANGE
from gm_assistant.store.schema import LIBRARY_FORMAT

INTERVAL = timedelta(minutes=10)
KEPT = {TIME: 6, "%Y%m%d%H": 6, "%Y%m%d": 7, "%G%V": 4, "%Y%m": 12}
"""The very latest, and the last of so many hours, days, weeks and months. Only those with a backup count."""


class Backups(BackupFolder):
    """The folder of backups, with what each one holds."""

    def survey(self) -> dict[Backup, Contents]:
        """The newest first. Loading them all is slow, so what was found is kept for as long as a file is unchanged."""
        notes, known = self.folder / "contents.json", {}
        with suppress(OSError, ValueError):
            known = msgspec.json.decode(notes.read_bytes(), type=dict[str, Contents])
        found, to_keep = {}, {}
        for backup in self.listing():
            key = f"{backup.path} {backup.size} {backup.modified} {LIBRARY_FORMAT}"
            try:
                found[backup] = to_keep[key] = known.get(key) or examine(backup.path)
            except UserError as error:
                found[backup] = Contents(refusal=str(error))
        if to_keep != known:
            with suppress(OSError):
                notes.write_bytes(msgspec.json.encode(to_keep))
        return found

    def newest_sound(self) -> tuple[Backup, Contents] | None:
        """The one to restore when none is named. It is loaded afresh, since a disk can spoil a file unseen."""
        for backup in self.listing():
            with suppress(UserError):
                if not backup.is_set_aside and (contents := examine(backup.path)).is_sound:
                    return backup, contents
        return None

    def make_if_due(self, interval: timedelta = INTERVAL, now: datetime | None = None) -> Backup | None:
        """Only when the GM's work has changed since the last one."""
        now = now or datetime.now(UTC)
        latest = next((each for each in self.listing() if each.made <= now), None)
        if latest and now - latest.made < interval:
            return None
        if _last_change(self.library) == ((latest and _last_change(latest.path)) or ""):
            return None
        made = self.make(Occasion.AUTOMATIC, now)
        self._thin(now)
        return made

    def fault_in(self, made: Backup) -> str:
        """What to tell the GM of a new backup that is not sound. It is still kept, for the rest of their work."""
        fault = self.survey().get(made, Contents()).fault
        return fault and f"Your library was backed up, but is not sound. {fault} An older backup may have a sound copy."

    def _thin(self, now: datetime) -> None:
        """The sound and the damaged are thinned apart, so that a damaged one never takes a sound one's place."""
        survey = self.survey()
        automatic = [each for each in survey if each.occasion is Occasion.AUTOMATIC and each.made <= now]
        sound = {each for each in automatic if survey[each].is_sound}
        with suppress(OSError):
            for each in set(automatic) - _worth_keeping(sound) - _worth_keeping(set(automatic) - sound):
                each.path.unlink()
            # What a killed program left half made.
            for draft in self.folder.glob(".*.part*"):
                if now.timestamp() - draft.stat().st_mtime > timedelta(days=1).total_seconds():
                    draft.unlink()


def _worth_keeping(backups: Iterable[Backup]) -> set[Backup]:
    kept: set[Backup] = set()
    oldest_first = sorted(backups)
    for period, count in KEPT.items():
        last_of_each = {f"{each.made:{period}}": each for each in oldest_first}
        kept.update(list(last_of_each.values())[-count:])
    return kept


def _last_change(path: Path) -> str | None:
    """None where it cannot be read."""
    with suppress(sqlite3.Error), closing(reader(path)) as connection:
        rows = connection.execute("select value from settings where key = ?", (LAST_CHANGE,))
        return "".join(value for (value,) in rows)
    return None
