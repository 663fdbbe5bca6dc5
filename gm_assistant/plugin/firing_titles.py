"""Names the rows of a volley by what sets each apart."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.rules.entry import Entry
from gm_assistant.wording import capitalised, in_sentence, plural


class Firers(NamedTuple):
    """Those in one row, with the weapon that it shows."""

    models: list[Model]
    weapon: Entry


def titles(rows: Sequence[Firers], unit: UnitState) -> list[tuple[str, str]]:
    """For each row a title that no other has, and whatever of its weapon that leaves unsaid."""
    plain = [_plain(row, rows) for row in rows]
    found, seen = [], Counter[str]()
    for row, (title, detail) in zip(rows, plain, strict=True):
        twins = [other for other, (name, _) in zip(rows, plain, strict=True) if name == title and other is not row]
        marked = ", ".join([title, *_marks(row.models[0], [each.models[0] for each in twins], unit)[:1]])
        seen[marked] += 1
        found.append((marked if seen[marked] == 1 else f"{marked} ({seen[marked]})", detail))
    return found


def _plain(row: Firers, rows: Sequence[Firers]) -> tuple[str, str]:
    """Such as "7 Orks with bolt guns", "Flamer" or "Thrugg"."""
    first, count = row.models[0], len(row.models)
    gun, *load = re.split(r": | \(", row.weapon.name.removesuffix(")"), maxsplit=1)
    detail = "".join(capitalised(each) for each in load)
    if all(model.id == first.id for model in row.models):
        has_one_row = sum(other.models[0].id == first.id for other in rows) == 1
        if first.name and has_one_row and count == 1:
            return first.name, row.weapon.name
        return gun if count == 1 else f"{count} {in_sentence(plural(gun))}", detail
    is_one_sort = all(model.profile.name == first.profile.name for model in row.models)
    # A profile may be named for its weapon already, as a "Trooper with missile launcher" or a cannon is.
    who = plural(first.profile.name.partition(" with ")[0]) if is_one_sort else "models"
    guns = in_sentence(plural(gun))
    title = who if who.split()[-1:] == guns.split()[-1:] else f"{who} with {guns}"
    return f"{len({model.id for model in row.models})} {title}", detail


def _marks(model: Model, others: list[Model], unit: UnitState) -> list[str]:
    """What is true of the model and of none of the others."""

    def marks(each: Model) -> list[str]:
        gear = (in_sentence(item.entry.name) for item in each.gear)
        states = {"leader": each.leader, "wounded": unit.wounds_on(each)}
        return [each.title, *(word for word, holds in states.items() if holds), *gear]

    shared = {mark for other in others for mark in marks(other)}
    return [mark for mark in marks(model) if mark not in shared] if others else []
