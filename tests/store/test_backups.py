from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from gm_assistant.app.app import App
from gm_assistant.app.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.store.backups import Occasion
from tests.store.files import every_table
from tests.support import FARM, SYSTEM

NOON = datetime(2026, 6, 17, 12, tzinfo=UTC)
ORKS = Force(f"{FARM}/orks")


def minutes(count):
    return NOON + timedelta(minutes=count)


def test_a_backup_restores_every_table_and_so_does_the_one_made_first(app, session, home):
    session.next_phase()
    app.delete(f"{FARM}/marines", "the Marines")
    app.library.remember("theme", "Dark")
    backup, earlier = app.backups.make(Occasion.ON_REQUEST), every_table(app.library.path)
    session.next_phase()
    app.bin.discard(app.bin.listing())
    later = every_table(app.library.path)

    with closing(App(GAMES, home)) as other:
        assert other.battles.latest().state.happened == 2
        kept = app.transactions.restore(backup.path)
        assert every_table(app.library.path) == earlier
        assert (session.state.happened, other.battles.latest().state.happened) == (1, 1)

    app.transactions.restore(kept)
    assert every_table(app.library.path) == later
    app.transactions.undo()
    assert len(app.bin.listing()) == 1


def test_one_is_due_only_after_a_change_and_ten_minutes(app):
    def is_made(at):
        return app.backups.make_if_due(now=minutes(at)) is not None

    assert not is_made(0)
    app.rosters.add(Roster("Mine", SYSTEM))
    assert is_made(1)
    app.library.remember("theme", "Dark")
    assert not is_made(20)
    app.transactions.undo()
    assert (is_made(10), is_made(11)) == (False, True)


def test_a_clock_that_was_put_back_does_not_stop_them(app):
    app.backups.make(Occasion.AUTOMATIC, minutes(999_999))
    app.rosters.add(Roster("Mine", SYSTEM))

    assert app.backups.make_if_due(now=NOON).path.exists()


def test_a_deleted_unit_is_recovered_after_two_more_backups(app):
    app.battles.start(FARM)
    whole = app.rosters.get(ORKS)
    app.backups.make_if_due(now=NOON)
    for at in (10, 20):
        app.rosters.edit(ORKS, "delete", lambda roster: editing.without(roster, [roster.units[0].id]))
        app.backups.make_if_due(now=minutes(at))

    app.transactions.restore(app.backups.listing()[2].path)

    assert app.rosters.get(ORKS) == whole


def test_older_ones_are_thinned_by_hour_day_week_and_month(app):
    app.backups.folder.mkdir()
    times = [minutes(-20 * count) for count in range(1, 20)] + [NOON - timedelta(days=day) for day in range(1, 400)]
    names = [f"{each:%Y%m%d-%H%M%S}-000000-automatic.sqlite3" for each in times]
    spared = ["20200101-000000-000000-before-upgrade.sqlite3", "20200102-000000-000000-on-request.sqlite3", "x.sqlite3"]
    for name in names + spared:
        (app.backups.folder / name).touch()
    app.rosters.add(Roster("Mine", SYSTEM))

    app.backups.make_if_due(now=NOON)

    left = [each.made for each in app.backups.listing() if each.occasion is Occasion.AUTOMATIC]
    latest = ["12:00", "11:40", "11:20", "11:00", "10:40", "10:20"]
    assert [f"{each:%H:%M}" for each in left[:9]] == [*latest, "09:40", "08:40", "07:40"]
    # The 17th is a Wednesday, so weeks end on the 14th, the 7th and the 31st.
    days, weeks = ["06-16", "06-15", "06-14", "06-13", "06-12", "06-11"], ["06-07", "05-31"]
    months = ["04-30", "03-31", "02-28", "01-31", "12-31", "11-30", "10-31", "09-30", "08-31", "07-31"]
    assert [f"{each:%m-%d}" for each in left[9:]] == days + weeks + months
    assert all((app.backups.folder / name).exists() for name in spared)


def test_one_that_cannot_be_made_names_the_cause(app):
    app.backups.folder.touch()

    with pytest.raises(UserError, match=r"Cannot make a backup in .*backups: .*exists"):
        app.backups.make(Occasion.ON_REQUEST)
