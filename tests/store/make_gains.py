"""Writes gm_assistant/upgrade/gains.json: `python -m tests.store.make_gains RULESDATA`, given release 0.1.0's folder.

It is never run again once format 2 is released.
"""

import json
import sys
from pathlib import Path

import msgspec

from gm_assistant.loading import folder_of
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.pack import read_pack, read_toml, toml_files
from gm_assistant.rules.places import figures_by_place, with_figures
from gm_assistant.upgrade import gains

SYSTEMS = ("rogue-trader", "beamstrike", "star-wars", "other")


def as_json(entry):
    return json.loads(msgspec.json.encode(entry))


def entries_in(folder):
    """Unchecked, since today's checks are not those of the release."""
    files = (read_toml(file) for file in toml_files(folder) if file.name != "game.toml")
    tables = (
        table | {"kind": kind} for file in files for kind, tables in file.items() if kind != "book" for table in tables
    )
    return {(entry := msgspec.convert(table, Entry)).ref: entry for table in tables}


def gains_for(old, new):
    """A new price, new standard gear or the book's figure for one of ours is the GM's to take up, with Update."""
    if any(
        old.origin_of(key) is Origin.SUGGESTED and new.origin_of(key) is not Origin.SUGGESTED for key in old.figures
    ):
        return False
    return old != new and (old.figures.get("points"), old.gear) == (new.figures.get("points"), new.gear)


def changed_fields(old, new):
    was, now = as_json(old), as_json(new)
    keys = [key for key in was | now if was.get(key) != now.get(key)]
    return [{key: fields[key] for key in keys if key in fields} for fields in (was, now)]


def assert_house_rules_survive(old, new, system):
    """A copy made under any house rule must come out as the new entry does under that rule."""
    for place in figures_by_place(old):
        for value in (77.0, None):
            was, now = (with_figures(entry, {place: value}, Origin.HOUSE) for entry in (old, new))
            assert msgspec.convert(gains.with_gains(as_json(was), system), Entry) == now, (system, old.ref, place)


def make(released):
    games, pairs = [], []
    for system in SYSTEMS:
        name = system.replace("-", "_")
        old, new = entries_in(released / name), entries_in(folder_of("rulesdata") / name)
        changed = [(entry, new[ref], system) for ref, entry in old.items() if gains_for(entry, new[ref])]
        statuses = {each.id for each in read_pack(folder_of("rulesdata") / name).entries if each.kind == "status"}
        lines = ",\n".join(f"{json.dumps(was.ref)}: {json.dumps(changed_fields(was, now))}" for was, now, _ in changed)
        games.append(f'"{system}": {{\n"statuses": {json.dumps(sorted(statuses))},\n"entries": {{\n{lines}\n}}}}')
        pairs += changed
    gains.GAINS_FILE.write_text("{\n" + ",\n".join(games) + "\n}\n", encoding="ascii")
    for pair in pairs:
        assert_house_rules_survive(*pair)


if __name__ == "__main__":
    make(Path(sys.argv[1]))
