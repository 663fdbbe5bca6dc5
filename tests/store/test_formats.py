"""Every format that there has been still opens, and a migration is whole or absent."""

import json
import shutil
from contextlib import closing
from typing import Literal, get_args

import pytest
from msgspec import defstruct
from sqlite_utils import Migrations

from gm_assistant.app.app import App, backups_in
from gm_assistant.battle.events import Event
from gm_assistant.errors import UserError
from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Roster
from gm_assistant.games import GAMES
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.store import schema
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.library import KINDS, Library
from tests.store.files import NAME, every_table, run_sql
from tests.store.make_fixture import FIXTURES, make
from tests.store.shapes import breaks, stored_shapes
from tests.support import SYSTEM, unit_named

LATEST = schema.LIBRARY_FORMAT
MEND = "Add a format, with its migration, and run `python -m tests.store.make_fixture`."


def install(version, home, folder=FIXTURES):
    shutil.copyfile(folder / f"format-{version}.sqlite3", home / NAME)
    assert run_sql(home, "pragma user_version") == [(version,)]


@pytest.mark.parametrize("version", range(1, LATEST + 1))
def test_a_library_of_each_format_opens_with_all_its_work(home, version):
    install(version, home)

    with closing(App(GAMES, home)) as app:
        transactions, game = app.transactions, app.registry.game(SYSTEM)
        assert all(
            transactions.need(kind, each.id).name == each.name for kind in KINDS for each in transactions.listing(kind)
        )
        assert price_of(transactions.need(Roster, transactions.id_named(Roster, "Вариант №1")).units, game).total == 88
        assert game.rules.find("Lasgun", ["weapon"]).figures["strength"] == 5
        assert transactions.need(Campaign, "campaign").contingents[0].story == ("They held the farm.",)
        assert (app.library.setting("theme"), transactions.next_label(redo=True)) == ("Dark", "new roster Undone")
        session = app.battles.named("The Battle at the Farm")
        played = session.state
        assert (played.moment.phase, session.log[-1].text) == ("Shooting", "Tea ½")
        assert not unit_named(session, "Sentry 1").standing

        while transactions.next_label():
            transactions.undo()
        assert transactions.listing(Campaign) == []
        while transactions.next_label(redo=True):
            transactions.redo()
        assert session.state == played
        app.bin.restore(app.bin.named("Abandoned").id)
        assert app.battles.named("Abandoned").log[-1].text == "Rain stopped play"


@pytest.mark.parametrize("is_remade", [False, True], ids=["committed", "remade"])
def test_the_fixture_has_todays_tables_and_every_kind_of_document_and_event(home, tmp_path, is_remade):
    tables = run_sql(home, "select sql from sqlite_master order by name")
    if is_remade:
        make(tmp_path, home)
    install(LATEST, home, tmp_path if is_remade else FIXTURES)

    assert run_sql(home, "select sql from sqlite_master order by name") == tables, MEND
    assert {kind for (kind,) in run_sql(home, "select kind from documents")} == set(KINDS.values())
    tags = {json.loads(body)["type"] for (body,) in run_sql(home, "select body from events")}
    assert tags == {event.__struct_config__.tag for event in get_args(Event)}


def test_what_is_stored_has_not_changed_shape_within_a_format():
    stored = json.loads((FIXTURES / f"format-{LATEST}.json").read_text(encoding="ascii"))

    assert breaks(stored, stored_shapes()) == [], MEND


COUNT, SORT = ("count", int, 1), ("sort", Literal["hill", "wood"], "hill")


@pytest.mark.parametrize(
    ("fields", "faults"),
    [
        ([("count", float | None, 1), ("sort", Literal["hill", "wood", "wall"], "hill"), ("new", int, 0)], []),
        ([SORT], ["Old.count has gone"]),
        ([("count", int, 2), SORT], ["Old.count has another default"]),
        ([("count", str, 1), SORT], ["Old.count: type was integer, and is string"]),
        ([("new", int), COUNT, SORT], ["Old.new needs a default"]),
        ([COUNT, ("sort", Literal["hill"], "hill")], ["Old.sort has lost ['wood']"]),
    ],
)
def test_which_changes_of_shape_count(fields, faults):
    old, new = defstruct("Old", [COUNT, SORT]), defstruct("New", fields)

    assert breaks(stored_shapes({"root": list[old | None]}), stored_shapes({"root": list[new | None]})) == faults


@pytest.fixture
def next_release(monkeypatch):
    """It has two more migrations. The second raises whatever is put in the list."""
    troubles, migrations = [], Migrations("next")

    @migrations()
    def shout(db):
        db.execute("update documents set name = upper(name)")

    @migrations()
    def rebuild_a_table(db):
        db.table("settings").transform(rename={"value": "text"})
        if troubles:
            raise troubles.pop()
        db.table("settings").transform(rename={"text": "value"})
        db.execute(f"pragma user_version = {LATEST + 1}")

    monkeypatch.setattr("gm_assistant.store.migrations.migrations", migrations)
    monkeypatch.setattr(schema, "LIBRARY_FORMAT", LATEST + 1)
    return troubles


def test_a_migration_that_fails_midway_changes_nothing_and_can_be_tried_again(home, next_release):
    before = every_table(home / NAME)
    next_release.append(ValueError("a slip"))

    with pytest.raises(UserError, match=r"up to format \d+: a slip\. Nothing was changed"):
        Library(home / NAME)
    assert every_table(home / NAME) == before

    with closing(Library(home / NAME)) as library:
        assert "THE BATTLE AT THE FARM" in [each.name for each in library.listing()]
    backup = backups_in(home).listing()[0]
    assert (backup.occasion, every_table(backup.path)) == (Occasion.BEFORE_UPGRADE, before)


@pytest.mark.usefixtures("home", "next_release")
def test_no_migration_begins_without_its_backup(home):
    before = every_table(home / NAME)
    backups_in(home).folder.touch()

    with pytest.raises(UserError, match="Cannot make a backup"):
        Library(home / NAME)

    assert every_table(home / NAME) == before


@pytest.mark.usefixtures("home", "next_release")
def test_a_backup_of_an_older_format_is_migrated_as_it_is_restored(home):
    with closing(Library(home / NAME)) as library:
        [backup] = backups_in(home).listing()
        before = backup.path.read_bytes()

        library.restore(backup.path)

    assert (run_sql(home, "pragma user_version"), backup.path.read_bytes()) == ([(LATEST + 1,)], before)
