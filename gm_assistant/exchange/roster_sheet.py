"""Reads a roster spreadsheet: a row for each group of like models."""

import re

from gm_assistant.errors import UserError
from gm_assistant.exchange.spreadsheet import read_table
from gm_assistant.forces.muster import model_from
from gm_assistant.forces.roster import Model, Roster, Unit, new_id
from gm_assistant.rules import names
from gm_assistant.rules.entry import Member
from gm_assistant.rules.rulebook import Rulebook

HEADINGS = {
    "Unit": ("unit", "unit name", "squad"),
    "Count": ("count", "number", "no", "quantity", "qty", "models"),
    "Profile": ("profile", "model", "type"),
    "Gear": ("gear", "equipment", "wargear"),
}
# Three digits after the point or comma could be thousands, so "1,000" is never read as 1.
WHOLE_NUMBER = re.compile(r"[-+]?\d{1,9}([.,]00?)?(E\+?0\d)?", re.IGNORECASE)
BETWEEN_ITEMS = re.compile(r"[,;](?![^(]*\))")


def read_roster(content: bytes, name: str, rules: Rulebook) -> Roster:
    """Reports every row that cannot be read, and never drops one."""
    titles: dict[str, str] = {}
    models: dict[str, list[Model]] = {}
    faults, unit = [], ""
    for number, row in read_table(content, HEADINGS, required=("Profile", "Count", "Gear")):
        # A blank Unit cell is how merged cells are saved: it continues the unit above.
        unit = row["Unit"] or unit or name
        titles.setdefault(names.key(unit), unit)
        try:
            models.setdefault(names.key(unit), []).append(_model(row, rules))
        except UserError as error:
            faults.append(f"Row {number}: {error}")
            if len(faults) == 20:
                break
    if faults or not models:
        raise UserError("\n".join(faults) or "There are no models under the header.")
    return Roster(name, rules.house.system, tuple(Unit(new_id(), titles[key], tuple(models[key])) for key in models))


def _model(row: dict[str, str], rules: Rulebook) -> Model:
    if not row["Profile"]:
        raise UserError("It has no profile.")
    gear = tuple(text.strip() for text in BETWEEN_ITEMS.split(row["Gear"]) if names.key(text))
    return model_from(Member(row["Profile"], _count(row["Count"]), gear=gear), rules)


def _count(text: str) -> int:
    if not WHOLE_NUMBER.fullmatch(text):
        raise UserError(f"The count “{text}” is not a whole number." if text else "It has no count.")
    return int(float(text.replace(",", ".")))
