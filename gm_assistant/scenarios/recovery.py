"""Injuries that mend. One is carried like gear, noted with its last day, so that it shows on the record sheet."""

import re

from msgspec.structs import replace

from gm_assistant.forces.roster import Item, Model
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

NOTE = re.compile(r"until day (\d{1,9})")


def lasting_until(injury: Entry, day: int) -> Item:
    return Item(injury, note=f"until day {day}")


def fit_on(model: Model) -> int:
    """0 for one that has nothing to recover from."""
    return max(map(_last_day, model.gear), default=0)


def healed(model: Model, day: int, rules: Rulebook) -> Model:
    """An injury that has run its course gives way to the one that it `leaves`, if any."""
    gear = []
    for item in model.gear:
        if not 0 < _last_day(item) <= day:
            gear.append(item)
        elif (scar := rules.get(f"{item.entry.kind}:{item.entry.figures.get('leaves')}")) is not None:
            is_repeat = "once" in scar.tags and scar.name in map(str, gear)
            if not is_repeat:
                gear.append(Item(scar))
    return replace(model, gear=tuple(gear))


def _last_day(item: Item) -> int:
    return int(noted[1]) if (noted := NOTE.fullmatch(item.note)) else 0
