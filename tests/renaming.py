"""A pack with every name and label reworded, and the numbers that must come out the same from it."""

import codecs
import json
import random
import re
import shutil
import tomllib
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.errors import UserError
from gm_assistant.forces.building import item_named
from gm_assistant.plugin.calculation import Readout, Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.manifest import MANIFEST_FILE
from gm_assistant.rules.pack import pack_files, toml_files
from tests.random_play import act_at_random

LABELS = {"name", "aliases", "summary", "text", "title", "columns", "label", "say", "crib", "covers", "monitor"}
WORDING = LABELS | {"reason", "reply", "sequel", "headline", "detail", "why", "remark", "key", "told", "public", "note"}
FEATURE_ROLL = re.compile(r"""feature/\d+/[^@]*?(?=@|['"], 'when')""")
INSERTS = re.compile(r"(\{[^{}]*\}|\[[^][]*\])")


def reworded(text):
    """Dice in braces and tables in brackets stay. So do digits, by which two texts can still be compared."""
    if not isinstance(text, str):
        return [reworded(each) for each in text]
    if not re.search("[A-Za-z]", text):
        return text
    parts = (part if INSERTS.fullmatch(part) else codecs.encode(part, "rot13") for part in INSERTS.split(text))
    return f"Zq {''.join(parts)}"


def write_renamed_pack(source, folder, rules):
    """Each entry keeps its old name as its id. `rules` are those of the source."""
    shutil.copytree(source, folder)
    # A game's own status takes the place of a common one, so the common file is copied too, to be read last.
    own = {each.get("id") for file in toml_files(source) for each in _read(file).get("status", ())}
    for file in pack_files(source):
        document = _read(file)
        if file.name == MANIFEST_FILE:
            # The name of a kind is its id.
            document = _reworded_fields(document) | {key: document[key] for key in ["kinds"] if key in document}
            document["causes"] = {key: reworded(text) for key, text in document.get("causes", {}).items()}
            document["markers"] = {reworded(text): count for text, count in document.get("markers", {}).items()}
        else:
            if file.parent != source:
                document["status"] = [each for each in document["status"] if each["id"] not in own]
            for kind in document.keys() - {"format", "book"}:
                document[kind] = [_renamed_entry(entry, kind, rules) for entry in document[kind]]
        _write(folder / (file.name if file.parent == source else f"zz-{file.name}"), _by_id(document, rules))
    for file in toml_files(folder / "scenarios"):
        _write(file, _by_id(_read(file), rules))


def _renamed_entry(entry, kind, rules):
    renamed = {"id": entry["name"], **_reworded_fields(entry)}
    if "label" in entry.get("figures", {}):
        renamed["figures"] = entry["figures"] | {"label": reworded(entry["figures"]["label"])}
    if "origins" in entry:
        original = rules[f"{kind}:{renamed['id']}"]
        renamed["origins"] = {_place(place, original): origin for place, origin in entry["origins"].items()}
    for change in (change for reading in renamed.get("readings", ()) for change in reading.get("changes", ())):
        change["figure"] = _place(change["figure"], rules[change["entry"]])
    return renamed


def _place(place, entry):
    """A figure in a mode or a chart has the name of that in its place."""
    for head in (*(mode.name for mode in entry.modes), *(chart.title for chart in entry.charts)):
        if place.startswith(f"{head}/"):
            return reworded(head) + place.removeprefix(head)
    return place


def _reworded_fields(value):
    if isinstance(value, list):
        return [_reworded_fields(each) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {key: value[key] for key in ("figures", "origins") if key in value}
    return {key: reworded(each) if key in LABELS else _reworded_fields(each) for key, each in value.items()} | kept


def _by_id(value, rules):
    """A list of gear may name a piece by an alias, and aliases are reworded."""
    if isinstance(value, list):
        return [_by_id(each, rules) for each in value]
    if not isinstance(value, dict):
        return value
    changed = {key: _by_id(each, rules) for key, each in value.items()}
    if isinstance(value.get("gear"), list):
        items = (item_named(text, rules) for text in value["gear"])
        changed["gear"] = [
            str(replace(each, entry=replace(each.entry, name=each.entry.id or each.entry.name))) for each in items
        ]
    return changed


def _read(file):
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _write(file, document):
    file.write_text("\n".join(_pairs(document)), encoding="utf-8")


def _pairs(table):
    return (f"{_toml(key)} = {_toml(value)}" for key, value in table.items())


def _toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def own_copy(entry):
    """As the GM would make it: under a new name, and with no id."""
    return replace(entry, name=f"My {reworded(entry.name)}", id="", aliases=())


def digits(text):
    return re.findall(r"[-+−]?[0-9¼½¾]+", text)


def without_wording(value):
    if isinstance(value, Entry):
        return value.ref
    if isinstance(value, Struct):
        return {key: without_wording(each) for key, each in asdict(value).items() if key not in WORDING}
    if isinstance(value, dict):
        return {key: without_wording(each) for key, each in value.items()}
    return [without_wording(each) for each in value] if isinstance(value, (tuple, list)) else value


def numbers_of_model(game, model):
    return {
        "price": game.price(model).known_total,
        "stats": [(each.spec.key, digits(each.text)) for each in (*game.stats(model), *game.other_stats(model))],
        "wounds": game.wounds(model),
        "role": game.role(model),
        "footprint": game.footprint(model),
        "tracks": [each.boxes for each in game.tracks(model)],
        "templates": sorted((each.shape.name, each.size) for each in game.templates([model])),
    }


def numbers_of_unit(game, unit: UnitState):
    return {
        "models": unit.for_each(unit.unit.models, lambda model: numbers_of_model(game, model)),
        "costs": [each.value for each in game.unit_costs(unit.unit)],
        "problems": len(list(game.problems(unit.unit))),
    }


def numbers_of_procedure(procedure, scene: Scene):
    calculation = procedure.calculate(scene, form := Form())
    shown = (each for strip in calculation.strips for each in strip.numbers)
    found = {
        "inputs": [(each.control, each.value, each.low, each.high) for each in form.inputs],
        "targets": [each.checks for each in calculation.targets()],
        "readouts": [digits(each.text) for each in shown if isinstance(each, Readout)],
        "grid": calculation.grid and [[cell.checks for cell in cells] for cells in calculation.grid.cells],
        "tallies": [list(each.room.values()) for each in calculation.tallies],
    }
    if calculation.resolver:
        odds = calculation.resolver.odds()
        found["odds"] = [each.distribution.weights for each in odds.charts], [each.chance for each in odds.facts]
    return found


def numbers_of_battle(app, scenario_id, seed, steps):
    """All that has happened and all that is owed, after each of some random actions."""
    session, chance = app.battles.get(app.battles.start(scenario_id)), random.Random(seed)
    common = ["order", "answer", "roll for", "next", "wound", "calculate"] * 4
    for _ in range(steps):
        with suppress(UserError):
            act_at_random(app, session, chance, common)
        state = session.state
        yield {
            "events": state.happened,
            "moment": state.moment,
            "units": {key: replace(unit, unit=unit.unit.size) for key, unit in state.units.items()},
            "sides": state.side_statuses,
            "features": without_wording(state.features),
            # A feature keeps its own copy of its entry, so its topics can hold the names of its rolls.
            "answered": [FEATURE_ROLL.sub("", key) for key in state.answered],
            "agenda": FEATURE_ROLL.sub("", str(without_wording(session.agenda))),
            "actors": [each.unit for each in session.game.tracker.actors(state)],
        }
