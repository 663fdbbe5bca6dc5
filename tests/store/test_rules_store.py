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
