import sqlite3
from contextlib import closing

import pytest

from gm_assistant.desk.desk import Desk
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.systems import GAMES
from tests.support import FARM, SYSTEM, unit_named


def run_sql(home, sql):
    with closing(sqlite3.connect(home / "library.sqlite3")) as connection:
        return connection.execute(sql).fetchall()


def test_the_library_has_a_format_version(home):
    assert run_sql(home, "pragma user_version") == [(1,)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda home: run_sql(home, "pragma user_version = 2"), "newer GM Assistant"),
        (lambda home: run_sql(home, "pragma user_version = 0"), "not a GM Assistant library"),
        (lambda home: (home / "library.sqlite3").write_bytes(b"junk" * 999), "not a database"),
    ],
)
def test_a_newer_or_foreign_library_is_refused_untouched(home, spoil, cause):
    spoil(home)
    before = (home / "library.sqlite3").read_bytes()

    with pytest.raises(UserError, match=cause):
        Desk(GAMES, home)

    assert (home / "library.sqlite3").read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(UserError, match=r"Cannot use .*file/home: Not a directory"):
        Desk(GAMES, tmp_path / "file" / "home")


def test_a_write_that_fails_midway_changes_nothing_and_undo_survives(desk, table, home):
    table.next_phase()
    run_sql(home, "create trigger full before insert on history begin select raise(abort, 'disk is full'); end")

    with pytest.raises(UserError, match=r"disk is full\. Nothing was changed"):
        table.wound(unit_named(table, "Sentry 1").id)

    assert len(unit_named(table, "Sentry 1").standing) == len(desk.library.events(table.id)) == 1
    desk.ledger.undo()
    assert table.state.moment.phase == "Movement"


def test_a_new_action_ends_redo(desk, table):
    table.next_phase()
    desk.ledger.undo()
    assert desk.ledger.next_label(redo=True) == "next phase"

    table.note("Tea")
    assert (desk.ledger.next_label(), desk.ledger.next_label(redo=True)) == ("note", "")


def test_any_name_is_kept_as_it_is(desk, home):
    name = "Вариант №1 '); drop table documents; -- 兵 ½"

    desk.rosters.add(Roster(name, SYSTEM))

    assert run_sql(home, "select name from documents order by touched desc limit 1") == [(name,)]


def test_a_deleted_sample_stays_deleted_until_it_is_asked_for(desk, home):
    desk.delete(FARM, "the Farm")
    with closing(Desk(GAMES, home)) as reopened:
        assert reopened.ledger.get(Scenario, FARM) is None

        reopened.scenarios.restore_sample(FARM)
        assert reopened.ledger.get(Scenario, FARM).name == "The Battle at the Farm"
