from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from gm_assistant.desk.desk import Desk
from gm_assistant.desk.rosters import Force
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster
from gm_assistant.store.backups import Occasion
from gm_assistant.systems import GAMES
from tests.store.files import every_table
from tests.support import FARM, SYSTEM

NOON = datetime(2026, 6, 17, 12, tzinfo=UTC)
ORKS = Force(f"{FARM}/orks")


def minutes(count):
    return NOON + timedelta(minutes=count)


def test_a_backup_restores_every_table_and_so_does_the_one_made_first(desk, table, home):
    table.next_phase()
    desk.delete(f"{FARM}/marines", "the Marines")
    desk.library.remember("theme", "Dark")
    backup, earlier = desk.backups.make(Occasion.ON_REQUEST), every_table(desk.library.path)
    table.next_phase()
    desk.bin.discard(desk.bin.listing())
    later = every_table(desk.library.path)

    with closing(Desk(GAMES, home)) as other:
        assert other.battles.latest().state.happened == 2
        kept = desk.ledger.restore(backup.path)
        assert every_table(desk.library.path) == earlier
        assert (table.state.happened, other.battles.latest().state.happened) == (1, 1)

    desk.ledger.restore(kept)
    assert every_table(desk.library.path) == later
    desk.ledger.undo()
    assert len(desk.bin.listing()) == 1


def test_one_is_due_only_after_a_change_and_ten_minutes(desk):
    def is_made(at):
        return desk.backups.make_if_due(now=minutes(at)) is not None

    assert not is_made(0)
    desk.rosters.add(Roster("Mine", SYSTEM))
    assert is_made(1)
    desk.library.remember("theme", "Dark")
    assert not is_made(20)
    desk.ledger.undo()
    assert (is_made(10), is_made(11)) == (False, True)


def test_a_clock_that_was_put_back_does_not_stop_them(desk):
    desk.backups.make(Occasion.AUTOMATIC, minutes(999_999))
    desk.rosters.add(Roster("Mine", SYSTEM))

    assert desk.backups.make_if_due(now=NOON).path.exists()


def test_a_deleted_unit_is_recovered_after_two_more_backups(desk):
    desk.battles.start(FARM)
    whole = desk.rosters.get(ORKS)
    desk.backups.make_if_due(now=NOON)
    for at in (10, 20):
        desk.rosters.edit(ORKS, "delete", lambda roster: editing.without(roster, [roster.units[0].id]))
        desk.backups.make_if_due(now=minutes(at))

    desk.ledger.restore(desk.backups.listing()[2].path)

    assert desk.rosters.get(ORKS) == whole


def test_older_ones_are_thinned_by_hour_day_week_and_month(desk):
    desk.backups.folder.mkdir()
    times = [minutes(-20 * count) for count in range(1, 20)] + [NOON - timedelta(days=day) for day in range(1, 400)]
    names = [f"{each:%Y%m%d-%H%M%S}-000000-automatic.sqlite3" for each in times]
    spared = ["20200101-000000-000000-before-upgrade.sqlite3", "20200102-000000-000000-on-request.sqlite3", "x.sqlite3"]
    for name in names + spared:
        (desk.backups.folder / name).touch()
    desk.rosters.add(Roster("Mine", SYSTEM))

    desk.backups.make_if_due(now=NOON)

    left = [each.made for each in desk.backups.listing() if each.occasion is Occasion.AUTOMATIC]
    latest = ["12:00", "11:40", "11:20", "11:00", "10:40", "10:20"]
    assert [f"{each:%H:%M}" for each in left[:9]] == [*latest, "09:40", "08:40", "07:40"]
    # The 17th is a Wednesday, so weeks end on the 14th, the 7th and the 31st.
    days, weeks = ["06-16", "06-15", "06-14", "06-13", "06-12", "06-11"], ["06-07", "05-31"]
    months = ["04-30", "03-31", "02-28", "01-31", "12-31", "11-30", "10-31", "09-30", "08-31", "07-31"]
    assert [f"{each:%m-%d}" for each in left[9:]] == days + weeks + months
    assert all((desk.backups.folder / name).exists() for name in spared)


def test_one_that_cannot_be_made_names_the_cause(desk):
    desk.backups.folder.touch()

    with pytest.raises(UserError, match=r"Cannot make a backup in .*backups: .*exists"):
        desk.backups.make(Occasion.ON_REQUEST)
