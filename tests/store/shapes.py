"""The JSON that the library stores, as JSON Schemas, and what would stop older JSON from meaning what it did."""

import json

import msgspec

from gm_assistant.battle.events import Event
from gm_assistant.store.library import KINDS
from gm_assistant.store.patch import Packed, Patch

ROOTS = {name: kind for kind, name in KINDS.items()} | {"event": Event, "undo step": Patch, "packed step": Packed}
PROSE = ("title", "description", "discriminator")
INNER = ("items", "additionalProperties", "propertyNames")
APART = ("properties", "required", "enum", "prefixItems", "default", *INNER)


def stored_shapes(roots=ROOTS):
    """By name: the roots in lower case, and then the classes."""
    schemas, classes = msgspec.json.schema_components(roots.values(), ref_template="{name}")
    shapes = dict(zip(roots, schemas, strict=True)) | dict(sorted(classes.items()))
    bare = {name: {key: each for key, each in shape.items() if key not in PROSE} for name, shape in shapes.items()}
    return json.loads(json.dumps(bare))


def breaks(old, new):
    """Classes may be renamed, and may gain choices and fields with defaults."""

    def compare(was, now, place, seen):
        if "$ref" in was and "$ref" in now:
            if (pair := (was["$ref"], now["$ref"])) in seen:
                return
            place, seen = was["$ref"], seen | {pair}
        was, now = old.get(was.get("$ref"), was), new.get(now.get("$ref"), now)
        if "anyOf" in was or "anyOf" in now:
            for choice in was.get("anyOf", [was]):
                trials = [list(compare(choice, each, place, seen)) for each in now.get("anyOf", [now])]
                yield from min(trials, key=len)
            return
        for key in now.keys() - {*APART, *PROSE}:
            if was.get(key) != now[key] and (was.get(key), now[key]) != ("integer", "number"):
                yield f"{place}: {key} was {was.get(key)}, and is {now[key]}"
        if "enum" in now and (lost := set(was.get("enum", ["any value"])) - set(now["enum"])):
            yield f"{place} has lost {sorted(lost)}"
        for name in set(now.get("required", ())) - set(was.get("required", ())):
            yield f"{place}.{name} needs a default"
        for name, field in was.get("properties", {}).items():
            if (successor := now.get("properties", {}).get(name)) is None:
                yield f"{place}.{name} has gone"
                continue
            if "default" in field and field["default"] != successor.get("default"):
                yield f"{place}.{name} has another default"
            yield from compare(field, successor, f"{place}.{name}", seen)
        for pair in zip(was.get("prefixItems", ()), now.get("prefixItems", ()), strict=False):
            yield from compare(*pair, place, seen)
        for key in INNER:
            if isinstance(was.get(key), dict) and isinstance(now.get(key), dict):
                yield from compare(was[key], now[key], place, seen)

    roots = (name for name in old if name.islower())
    return sorted({fault for root in roots for fault in compare(old[root], new[root], root, frozenset())})
