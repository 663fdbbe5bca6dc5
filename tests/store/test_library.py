"""Every action is whole or absent, and whatever stops one is named."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from gm_assistant.app.app import App
from gm_assistant.engine.actions import NextPhase, Note, Wound
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.scenarios.scenario import Scenario
from tests.store.files import every_table, fill_the_disk, needs_modes, read_only, run_sql
from tests.support import FARM, SYSTEM, handout_for, unit_named


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(UserError, match=r"Cannot use .*file.home: \w"):
        App(GAMES, tmp_path / "file" / "home")


def test_a_write_that_fails_midway_changes_nothing_and_undo_survives(app, session, home):
    session.do(NextPhase())
    run_sql(home, "create trigger full before insert on history begin select raise(abort, 'disk is full'); end")

    with pytest.raises(UserError, match=r"disk is full\. Nothing was changed"):
        session.do(Wound(unit_named(session, "Sentry 1").id))

    assert (len(unit_named(session, "Sentry 1").standing), len(session.history.timeline.steps)) == (1, 1)
    assert app.library.events(session.id) == list(session.history.timeline.stored)
    app.transactions.undo()
    assert session.state.moment.phase == "movement"


def test_a_full_disk_is_reported_and_play_goes_on_once_there_is_room(app, session, home):
    session.do(NextPhase())
    before, stored = session.state, every_table(app.library.path)

    with fill_the_disk(app), pytest.raises(UserError, match=r"the disk is full\. Nothing was changed"):
        session.do(Note("Tea " * 9999))

    assert (session.state, every_table(app.library.path)) == (before, stored)
    session.do(Note("Tea " * 9999))
    assert app.transactions.next_label() == "note"


@needs_modes
def test_a_library_in_a_read_only_folder_can_be_read_but_not_changed(home):
    with read_only(home) as folder, closing(App(GAMES, folder)) as app:
        before = every_table(app.library.path)
        assert handout_for(app, FARM, "orks").title == "The Battle at the Farm"

        with pytest.raises(UserError, match=r"read-only\. Nothing was changed"):
            app.battles.start(FARM)
        assert every_table(app.library.path) == before


def test_a_jotted_setting_is_kept_and_later_writes_wait_for_the_disk_again(app):
    app.library.jot("selected", "Hruk")

    assert app.library.setting("selected") == "Hruk"
    assert app.library._rows("pragma synchronous") == [(2,)]  # FULL


def test_a_new_action_ends_redo(app, session):
    session.do(NextPhase())
    app.transactions.undo()
    assert app.transactions.next_label(redo=True) == "next phase"

    session.do(Note("Tea"))
    assert (app.transactions.next_label(), app.transactions.next_label(redo=True)) == ("note", "")


def test_any_name_is_kept_as_it_is(app, home):
    name = "Вариант №1 '); drop table documents; -- 兵 ½"

    app.rosters.add(Roster(name, SYSTEM))

    assert run_sql(home, "select name from documents order by touched desc limit 1") == [(name,)]


SAVE_AND_RELOAD = r"""
from gm_assistant.app.app import App, data_home
from gm_assistant.forces.roster import Roster
from gm_assistant.store.backup_folder import Occasion

name = "\u0412\u0430\u0440\u0438\u0430\u043d\u0442 \u21161"
app = App([], data_home())
key = app.rosters.add(Roster(name, "rogue-trader"))
app.transactions.restore(app.backups.make(Occasion.ON_REQUEST).path)
assert App([], data_home()).transactions.need(Roster, key).name == name
"""


def test_a_cyrillic_name_is_saved_backed_up_and_reloaded_under_an_ascii_locale(tmp_path):
    home = tmp_path / "Игры 100% #1"
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "GM_ASSISTANT_HOME": str(home)}

    subprocess.run([sys.executable, "-c", SAVE_AND_RELOAD], env=os.environ | locale, check=True)

    assert run_sql(home, "select name from documents") == [("Вариант №1",)]


def test_a_deleted_sample_stays_deleted_until_it_is_asked_for(app, home):
    app.delete(FARM, "the Farm")
    with closing(App(GAMES, home)) as reopened:
        assert reopened.transactions.get(Scenario, FARM) is None

        reopened.scenarios.restore_sample(FARM)
        assert reopened.transactions.get(Scenario, FARM).name == "The Battle at the Farm"


def test_writes_are_flushed_in_the_way_that_macos_needs(app):
    assert app.library._rows("pragma fullfsync") == [(1,)]
