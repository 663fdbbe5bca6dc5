"""Two windows, or a window and `gma`, on one library."""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest
from msgspec.structs import replace

from gm_assistant.app.app import App
from gm_assistant.app.rosters import Force
from gm_assistant.app.transactions import ObjectionError
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.library import StaleError
from gm_assistant.store.restoring import start_afresh
from tests.support import FARM

ORKS, MARINES = Force(f"{FARM}/orks"), Force(f"{FARM}/marines")


@pytest.fixture
def other(app, home):
    with closing(App(GAMES, home)) as opened:
        yield opened


def rename(app, force, name):
    app.rosters.edit(force, f"rename to {name}", lambda roster: replace(roster, name=name))


def test_a_change_to_what_has_changed_unseen_is_refused_and_then_shown(app, other):
    shown = [app.rosters.get(ORKS).name]
    app.transactions.listen(lambda: shown.append(app.rosters.get(ORKS).name))
    rename(other, ORKS, "Theirs")

    with pytest.raises(StaleError, match="“Theirs” has just been changed in another window or by gma"):
        rename(app, ORKS, "Mine")
    assert shown[1:] == ["Theirs"]

    rename(app, ORKS, "Mine")
    assert other.rosters.get(ORKS).name == "Mine"


def test_changes_to_different_things_do_not_clash(app, other):
    app.rosters.get(ORKS), app.rosters.get(MARINES)
    rename(other, ORKS, "Theirs")

    rename(app, MARINES, "Mine")

    assert [other.rosters.get(each).name for each in (ORKS, MARINES)] == ["Theirs", "Mine"]


def test_two_presses_of_next_on_the_same_phase_advance_it_once(session, other):
    assert session.state.moment.phase == "Movement"
    other.battles.latest().next_phase()

    with pytest.raises(StaleError):
        session.next_phase()

    assert session.state.moment.phase == "Shooting"


def test_a_deleted_thing_is_not_brought_back_by_a_stale_save(app, other):
    roster = app.rosters.get(ORKS)
    other.delete(ORKS.document, "the Orks")

    with pytest.raises(StaleError, match="just been deleted"):
        app.transactions.save("edit", {ORKS.document: roster})


def test_undo_and_redo_ask_before_they_take_anothers_step(app, other):
    rename(app, ORKS, "Mine")
    rename(other, ORKS, "Theirs")

    with pytest.raises(ObjectionError, match="“rename to Theirs” was done in another window") as objection:
        app.transactions.undo()
    assert app.rosters.get(ORKS).name == "Theirs"

    objection.value.overrule()
    assert app.rosters.get(ORKS).name == "Mine"
    with pytest.raises(ObjectionError, match="was undone in another window"):
        other.transactions.redo()


def test_agreeing_late_does_not_undo_something_newer(app, other):
    rename(other, ORKS, "Theirs")
    with pytest.raises(ObjectionError) as objection:
        app.transactions.undo()
    rename(other, ORKS, "Newer")

    with pytest.raises(StaleError, match="no longer the last change"):
        objection.value.overrule()

    assert app.rosters.get(ORKS).name == "Newer"


def test_typing_that_went_on_in_another_window_is_not_undone_unasked(app, home):
    def type_in(text):
        app.scenarios.edit(FARM, "rename", lambda scenario: replace(scenario, name=text), "name")

    type_in("M")
    with closing(App(GAMES, home)) as later:
        type_in("My farm")

        with pytest.raises(ObjectionError):
            later.transactions.undo()
        assert later.transactions.need(Scenario, FARM).name == "My farm"


@pytest.mark.skipif(sys.platform == "win32", reason="An open file cannot be moved")
def test_a_library_that_was_replaced_is_not_written_to_in_vain(app, session):
    start_afresh(app.library.path)

    with pytest.raises(UserError, match="has been replaced"):
        session.next_phase()


def test_a_program_that_holds_the_library_is_named(home, monkeypatch):
    monkeypatch.setattr("gm_assistant.store.connections.PATIENCE", 0.01)
    with closing(App(GAMES, home)) as app, closing(sqlite3.connect(app.library.path)) as holder:
        backup = app.backups.make(Occasion.ON_REQUEST)
        holder.execute("begin immediate")

        for write in (lambda: rename(app, ORKS, "Mine"), lambda: app.transactions.restore(backup.path)):
            with pytest.raises(UserError, match="another program is holding it"):
                write()


def test_programs_that_race_from_the_first_start_lose_no_update(tmp_path):
    programs, each, together = 4, 15, Barrier(4)

    def count_up(_):
        together.wait()
        with closing(App([], tmp_path)) as app:
            done = 0
            while done < each:
                with suppress(StaleError):
                    tally = app.transactions.get(Roster, "tally") or Roster("0", "game")
                    app.transactions.save("count", {"tally": replace(tally, name=str(int(tally.name) + 1))})
                    done += 1

    with ThreadPoolExecutor(programs) as pool:
        list(pool.map(count_up, range(programs)))

    with closing(App([], tmp_path)) as app:
        assert app.transactions.need(Roster, "tally").name == str(programs * each)
