from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from gm_assistant.store.rules_store import RulesStore


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("las-cannon", "Las-cannon"),
        ("lascannon", "Las-cannon"),
        ("LAS CANNON", "Las-cannon"),
        ("blazooga", "Las-cannon"),
        ("bólter", "Bolt gun"),
        ("bolt p", "Bolt pistol"),
        ("chain sword", "Chainsword"),
        ("genestealers", "Genestealer"),
        ("push back", "Push-backs"),
        ("kangaroo", "Powerful legs"),
    ],
)
def test_search_sees_through_aliases_accents_and_hyphens(game, text, first):
    assert game.rules.search(text)[0].name == first


@pytest.mark.parametrize("text", ["", "  ", '"', "*", "-", "zzz OR", "NEAR(zzz", "zzz'; drop table entries; --", "\0"])
def test_search_text_is_never_syntax(game, text):
    assert game.rules.search(text) == []


def test_the_store_is_rebuilt_when_its_pack_changes_or_it_is_damaged(tmp_path):
    def points_after(change):
        change()
        store = RulesStore(path, tmp_path, ())
        points = store.get("weapon:sling").figures["points"]
        store.close()
        return points

    path, pack = tmp_path / "rules.sqlite3", tmp_path / "arms.toml"
    text = 'format = 1\n[[weapon]]\nname = "Sling"\nfigures.points = '

    assert points_after(lambda: pack.write_text(text + "1")) == 1
    assert points_after(lambda: pack.write_text(text + "2")) == 2
    assert points_after(lambda: path.write_bytes(b"junk" * 999)) == 2


def test_a_store_does_not_hold_its_file_open_and_works_where_that_cannot_be_replaced(tmp_path, monkeypatch):
    path, pack = tmp_path / "rules.sqlite3", tmp_path / "arms.toml"
    pack.write_text('format = 1\n[[weapon]]\nname = "Sling"')
    RulesStore(path, tmp_path, ()).close()
    with closing(RulesStore(path, tmp_path, ())) as first:
        path.write_bytes(b"")
        pack.write_text('format = 1\n[[weapon]]\nname = "Bow"')
        monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError))

        with closing(RulesStore(path, tmp_path, ())) as second:
            assert [[each.name for each in store.entries("weapon")] for store in (first, second)] == [
                ["Sling"],
                ["Bow"],
            ]
