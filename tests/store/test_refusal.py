"""A newer or damaged library is refused untouched, and a backup can take its place."""

import os
import shutil
from contextlib import closing
from unittest.mock import patch

import pytest

from gm_assistant.app.app import App
from gm_assistant.engine.actions import NextPhase
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.store import faults
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.faults import RefusedError
from gm_assistant.store.library import Library
from gm_assistant.store.restoring import restore, start_afresh
from tests.store.files import NAME, every_file, every_table, run_sql, scribble
from tests.support import SYSTEM

SPOILERS = {
    "newer GM Assistant": lambda home: run_sql(home, "pragma user_version = 99"),
    "not a GM Assistant library": lambda home: run_sql(home, "pragma user_version = 0"),
    "not a database": lambda home: (home / NAME).write_bytes(b"junk" * 999),
    "it is empty": lambda home: (home / NAME).write_bytes(b""),
    "no events table": lambda home: run_sql(home, "drop table events"),
    "malformed": lambda home: os.truncate(home / NAME, (home / NAME).stat().st_size // 2),
    "is damaged": lambda home: scribble(home / NAME),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_it_is_refused_byte_for_byte_and_kept_aside_when_a_backup_is_restored(app, home, cause):
    backup, sound = app.backups.make(Occasion.AUTOMATIC), every_table(home / NAME)
    app.close()
    SPOILERS[cause](home)
    before = every_file(home)

    with pytest.raises(RefusedError, match=cause):
        App(GAMES, home)
    assert every_file(home) == before

    kept = restore(home / NAME, backup.path)
    App(GAMES, home).close()
    assert (kept.read_bytes(), every_table(home / NAME)) == (before[NAME], sound)


def test_the_log_that_a_newer_release_left_in_a_crash_is_untouched_too(app, home, tmp_path):
    backup = app.backups.make(Occasion.AUTOMATIC)
    run_sql(home, "pragma user_version = 99")
    (crashed := tmp_path / "crashed").mkdir()
    for name in (NAME, f"{NAME}-wal"):
        shutil.copy(home / name, crashed)
    before = every_file(crashed)

    with pytest.raises(RefusedError, match="newer"):
        Library(crashed / NAME)
    assert before.items() <= every_file(crashed).items()

    kept = restore(crashed / NAME, backup.path)
    assert (every_table(kept)[-1], every_table(crashed / NAME)) == ((99,), every_table(backup.path))


def test_a_program_stops_writing_once_a_newer_one_has_upgraded_the_library(session, home):
    run_sql(home, "pragma user_version = 99")

    with pytest.raises(RefusedError, match="newer"):
        session.do(NextPhase())


def test_a_large_library_is_checked_only_if_it_has_changed_or_has_shown_damage(home, monkeypatch):
    checks, check_pages = [], faults.check_pages
    monkeypatch.setattr(faults, "ALWAYS_CHECKED", 0)
    monkeypatch.setattr(faults, "check_pages", lambda *arguments: checks.append(check_pages(*arguments)))
    for _ in range(3):
        with closing(Library(home / NAME)) as library:
            library.remember("theme", "Dark")
    assert len(checks) == 1

    sealed = (home / NAME).stat()
    scribble(home / NAME)
    os.utime(home / NAME, ns=(sealed.st_atime_ns, sealed.st_mtime_ns))
    with closing(Library(home / NAME)) as library, pytest.raises(RefusedError):
        library.stamp("rogue-trader/farm")
    with pytest.raises(RefusedError, match="is damaged"):
        Library(home / NAME)


def test_a_damaged_backup_is_passed_over_and_never_restored(app, home):
    sound, spoilt = (app.backups.make(Occasion.AUTOMATIC) for _ in range(2))
    scribble(spoilt.path)
    app.rosters.add(Roster("Mine", SYSTEM))
    before = every_table(home / NAME)

    with pytest.raises(UserError, match=f"{spoilt.path.name} is damaged"):
        app.transactions.restore(spoilt.path)

    assert (app.backups.newest_sound()[0], every_table(home / NAME)) == (sound, before)


def test_a_damaged_library_is_never_backed_up(app, home):
    app.rosters.add(Roster("Mine", SYSTEM))
    app.close()
    scribble(home / NAME)

    with pytest.raises(RefusedError, match="is damaged"):
        app.backups.make_if_due()

    assert list(app.backups.folder.iterdir()) == []


def test_a_missing_library_is_not_begun_again_unasked_while_there_are_backups(app, home):
    app.rosters.add(Roster("Mine", SYSTEM))
    app.backups.make(Occasion.AUTOMATIC)
    app.close()
    (home / NAME).unlink()

    with pytest.raises(RefusedError, match="is missing"):
        App(GAMES, home)
    assert not (home / NAME).exists()

    start_afresh(home / NAME)
    with closing(App([], home)) as fresh:
        assert (fresh.transactions.listing(), len(fresh.backups.listing())) == ([], 1)


def test_a_start_that_fails_closes_the_library(home):
    with patch("gm_assistant.app.app.GameRegistry", side_effect=UserError("No")), pytest.raises(UserError) as failure:
        App(GAMES, home)

    # The error still refers to the app, and SQLite deletes the log only when the last connection closes.
    assert (str(failure.value), (home / f"{NAME}-wal").exists()) == ("No", False)
