"""What the upgrade from format 1 does with undo steps and with damage."""

import json
from contextlib import closing

from gm_assistant.app.app import App, backups_in
from gm_assistant.games import GAMES
from gm_assistant.store import format_2
from gm_assistant.store.backup_folder import Occasion
from tests.store.files import NAME, every_table, run_sql
from tests.store.test_formats import install


def labels_taken(transactions, redo=False):
    while label := transactions.next_label(redo):
        transactions.redo() if redo else transactions.undo()
        yield label


def test_it_is_backed_up_first_and_every_step_is_kept_and_made_small(home):
    install(1, home)
    before, steps = every_table(home / NAME), run_sql(home, "select id, label, undone, stamp from history")
    assert run_sql(home, "select max(length(patch)) from history")[0][0] > 100_000

    App(GAMES, home).close()

    [backup] = backups_in(home).listing()
    assert (backup.occasion, every_table(backup.path)) == (Occasion.BEFORE_UPGRADE, before)
    assert run_sql(home, "select id, label, undone, stamp from history") == steps
    assert run_sql(home, "select max(length(patch)) from history")[0][0] < 1000
    assert (home / NAME).stat().st_size < backup.size - 200_000


def test_every_document_and_event_passes_once_through_one_conversion(home, monkeypatch):
    def marked(value, kind, system):
        if kind == "battle":
            return value | {"name": f"{value['name']} <{system}>"}
        if kind == format_2.EVENT and value["type"] == "noted":
            return value | {"text": f"{value['text']} <{system}>"}
        return value

    def check():
        texts = [
            json.loads(body)["name"] for (body,) in run_sql(home, "select body from documents where kind = 'battle'")
        ]
        texts += [
            json.loads(body)["text"]
            for (body,) in run_sql(home, "select body from events where body like '%\"noted\"%'")
        ]
        for body, events in run_sql(home, "select body, events from bin"):
            texts += [json.loads(body)["name"], json.loads(events)["text"]]
        assert all(text.endswith(" <rogue-trader>") and text.count("<") == 1 for text in texts)
        return len(texts)

    install(1, home)
    monkeypatch.setattr(format_2, "converted", marked)

    with closing(App(GAMES, home)) as app:
        assert check() == 4
        assert {check() for _ in labels_taken(app.transactions)} == {0, 1, 2, 3, 4}


def test_damaged_rows_do_not_stop_it_and_undo_ends_at_a_damaged_step(home):
    install(1, home)
    run_sql(home, "update documents set body = '{' where kind = 'campaign'")
    run_sql(home, "update history set patch = '{' where label = 'rename the battle'")

    with closing(App(GAMES, home)) as app:
        assert run_sql(home, "select body from documents where kind = 'campaign'") == [("{",)]
        assert list(labels_taken(app.transactions)) == ["delete Abandoned", "note"]
        assert list(labels_taken(app.transactions, redo=True)) == ["note", "delete Abandoned", "new roster Undone"]
