import os
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from gm_assistant.app.app import App
from gm_assistant.app.rosters import Force
from gm_assistant.engine.actions import NextPhase, Note
from gm_assistant.errors import UserError
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.contents import examine
from tests.store.files import NAME, every_table, run_sql, scribble
from tests.store.make_fixture import FIXTURES
from tests.support import FARM, SYSTEM

NOON = datetime(2026, 6, 17, 12, tzinfo=UTC)
ORKS = Force(f"{FARM}/orks")


def minutes(count):
    return NOON + timedelta(minutes=count)


def test_a_backup_restores_every_table_and_so_does_the_one_made_first(app, session, home):
    session.do(NextPhase())
    app.delete(f"{FARM}/marines", "the Marines")
    app.library.remember("theme", "Dark")
    backup, earlier = app.backups.make(Occasion.ON_REQUEST), every_table(app.library.path)
    first = session.state.moment
    session.do(NextPhase())
    app.bin.discard(app.bin.listing())
    later = every_table(app.library.path)

    with closing(App(GAMES, home)) as other:
        assert other.battles.latest().state.moment == session.state.moment != first
        kept = app.transactions.restore(backup.path)
        assert every_table(app.library.path) == earlier
        assert (session.state.moment, other.battles.latest().state.moment) == (first, first)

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


def test_older_ones_are_thinned_by_hour_day_week_and_month(app, tmp_path):
    app.backups.folder.mkdir()
    times = [minutes(-20 * count) for count in range(1, 20)] + [NOON - timedelta(days=day) for day in range(1, 400)]
    names = [f"{each:%Y%m%d-%H%M%S}-000000-automatic.sqlite3" for each in times]
    spared = ["20200101-000000-000000-before-upgrade.sqlite3", "20200102-000000-000000-on-request.sqlite3", "x.sqlite3"]
    with closing(App([], tmp_path)) as bare:
        small = bare.backups.make(Occasion.AUTOMATIC).path
    for name in names + spared:
        os.link(small, app.backups.folder / name)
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


DAMAGE = {
    "a document": ("update documents set body = '{' where name = 'Mine'", "roster “Mine”"),
    "a field": ("update documents set body = replace(body, 'system', 'sistem') where name = 'Mine'", "roster “Mine”"),
    "bytes that are no text": ("update documents set body = cast(x'ff' as text) where name = 'Mine'", "roster “Mine”"),
    "an event": ("update events set body = '[]'", "battle “The Battle at the Farm”"),
    "an event that does not fit": (
        """update events set body = '{"type":"restored","unit":"nobody","model":"none"}'""",
        "battle “The Battle at the Farm”",
    ),
    "the bin": ("update bin set body = 'x'", "scenario “The Battle at the Farm”"),
}


@pytest.mark.parametrize("what", DAMAGE)
def test_one_is_sound_only_if_all_its_contents_load_yet_a_damaged_library_is_still_kept(app, session, home, what):
    app.rosters.add(Roster("Mine", SYSTEM))
    session.do(Note("Tea"))
    app.delete(FARM, "the Farm")
    good, (spoil, named) = app.backups.make(Occasion.AUTOMATIC), DAMAGE[what]
    run_sql(home, spoil)
    bad = app.backups.make(Occasion.ON_REQUEST)

    survey = app.backups.survey()
    assert (survey[good].fault, survey[bad].fault) == ("", f"Damage keeps the {named} from opening.")
    assert survey[good].summary == "7 rosters, 2 scenarios, 1 battle and 1 thing in the bin"
    assert app.backups.newest_sound() == (good, survey[good])

    kept = app.transactions.restore(good.path)
    assert (examine(home / NAME).is_sound, examine(kept)) == (True, survey[bad])
    app.transactions.restore(kept)
    assert examine(home / NAME) == survey[bad]


def test_an_older_format_is_judged_by_an_upgraded_copy(tmp_path):
    shutil.copyfile(FIXTURES / "format-1.sqlite3", path := tmp_path / NAME)
    assert examine(path).summary == "7 rosters, 3 scenarios, 1 campaign, 1 battle, house rules and 1 thing in the bin"

    run_sql(tmp_path, "update bin set events = '[{'")
    before = path.read_bytes()

    assert (examine(path).fault, path.read_bytes()) == ("Damage keeps the battle “Abandoned” from opening.", before)


def test_damaged_ones_never_thin_out_the_sound(app, home):
    def work_and_back_up(at):
        app.rosters.add(Roster("Mine", SYSTEM))
        return app.backups.make_if_due(timedelta(), minutes(at))

    sound = {work_and_back_up(at) for at in (1, 2)}
    run_sql(home, "update documents set body = '{' where name = 'Mine'")
    damaged = [work_and_back_up(at) for at in range(3, 12)]

    assert set(app.backups.listing()) == {*sound, *damaged[-6:]}


def test_one_that_is_spoilt_after_it_was_looked_into_is_seen_to_be(app):
    backup = app.backups.make(Occasion.AUTOMATIC)
    assert app.backups.survey()[backup].state == "Sound"

    scribble(backup.path)
    os.utime(backup.path, (0, 0))

    assert [each.state for each in app.backups.survey().values()] == ["Unusable"]
