"""A pack may use only the tags, statuses and terms that its game declares."""

import pytest

from gm_assistant.rules.kinds import Kind
from gm_assistant.rules.pack import read_pack
from gm_assistant.rules.vocabulary import Vocabulary

KINDS = (Kind("weapon", "Weapons", tags=("missile",)),)
TERMS = Vocabulary()
TERMS.amount("aim", "its aim")
TERMS.occasion("hit", "whoever it hits", figure_of=("weapon",))
TERMS.reminder("shot", "when it shoots")
TERMS.action("run", "running")
TERMS.hazard("gas", "gas")
TERMS.fact("night", "it is night")
TERMS.tags({"large": "large"})


def read(folder, fields):
    text = f'format = 1\n[[status]]\nid = "prone"\nname = "Flat"\n[[weapon]]\nname = "Bow"\n{fields}'
    (folder / "arms.toml").write_text(text, encoding="utf-8")
    return read_pack(folder, KINDS, TERMS)


def test_what_is_declared_is_accepted(tmp_path):
    fields = """
        tags = ["missile", "large"]
        figures = { hit = "Prone", sights = 1 }
        effects = [
            { on = "aim", figure = "sights", when = ["night | in-cover", "within:7.5"], unless = ["self:hidden"] },
            { on = "hit", inflicts = "prone", when = ["enemy:large", "weapon:missile"] },
            { allows = "run" }, { forbids = "run" }, { immune = "gas" },
            { on = "shot", reminds = "It twangs", when = ["night"] },
        ]"""

    assert read(tmp_path, fields).faults == []


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ('tags = ["misile"]', "tags: the game declares no tag “misile”"),
        ('modes = [{ name = "Far", tags = ["far"] }]', "tags: the game declares no tag “far”"),
        ('figures = { hit = "Asleep" }', "hit: there is no status “Asleep”"),
        ('effects = [{ on = "hit", inflicts = "asleep" }]', "effects: there is no status “asleep”"),
        ('effects = [{ on = "hit", reminds = "Ouch" }]', "effects: the game declares no reminder “hit”"),
        ('effects = [{ on = "shot", reminds = "Ouch", add = 1 }]', "effects: one that reminds can do nothing else"),
        ('effects = [{ on = "luck", add = 1 }]', "effects: the game declares no amount “luck”"),
        ('effects = [{ on = "aim", inflicts = "prone" }]', "effects: the game declares no occasion “aim”"),
        ('effects = [{ allows = "fly" }]', "effects: the game declares no action “fly”"),
        ('effects = [{ forbids = "gas" }]', "effects: the game declares no action “gas”"),
        ('effects = [{ immune = "fire" }]', "effects: the game declares no hazard “fire”"),
        ('effects = [{ immune = "gas", when = ["night|day"] }]', "effects: the game declares no condition “day”"),
        ('effects = [{ immune = "gas", unless = ["self:x"] }]', "effects: the game declares no condition “self:x”"),
        ('effects = [{ immune = "gas", when = ["within:"] }]', "effects: the game declares no condition “within:”"),
        ('effects = [{ on = "aim", figure = "sights" }]', "effects: there is no figure called sights"),
        ("effects = [{ add = 1 }]", "effects: each needs just one of on, allows, forbids and immune"),
        ('modes = [{ name = "Far", effects = [{ allows = "fly" }] }]', "effects: the game declares no action “fly”"),
    ],
)
def test_an_entry_with_anything_else_is_rejected_by_file_and_name(tmp_path, fields, problem):
    pack = read(tmp_path, fields)

    assert [str(each) for each in pack.faults] == [f"arms.toml: Bow: {problem}"]
    assert "Bow" not in [entry.name for entry in pack.entries]


def test_a_status_needs_an_id(tmp_path):
    [fault] = read(tmp_path, '[[status]]\nname = "Asleep"').faults

    assert str(fault) == "arms.toml: Asleep: id: a status needs one"


def test_the_manifest_may_name_only_its_own_phases_causes_and_statuses(tmp_path):
    (tmp_path / "game.toml").write_text("""format = 1
        phases = [{ id = "move", name = "Move", deed = "moved", cause = "falls" }]
        turns = [{ id = "usual", name = "Usual", each_side = ["move", "shoot"] }]""")

    assert [str(each) for each in read(tmp_path, "").faults] == [
        "game.toml: phases: there is no status “moved”",
        "game.toml: phases: there is no cause “falls”",
        "game.toml: turns: there is no phase “shoot”",
    ]
