"""Short ways to say what tests need."""

import io

import pdfplumber
from msgspec.structs import replace

from gm_assistant.forces.editing import in_single_rows
from gm_assistant.forces.muster import model_from
from gm_assistant.forces.roster import Unit, new_id
from gm_assistant.play.state import UnitState
from gm_assistant.rules.entry import Member

SYSTEM = "rogue-trader"
FARM = "rogue-trader/farm"


def model(game, profile, *gear, count=1, name="", leader=False, post="", **edits):
    return replace(model_from(Member(profile, count, name, leader, post, gear), game.rules), edits=edits)


def unit(*models, name="Unit"):
    return Unit(new_id(), name, models)


def fielded(*models, name="Unit", **state):
    return UnitState("side", in_single_rows(unit(*models, name=name)), **state)


def unit_named(table, name):
    [found] = [each for each in table.state.units.values() if each.name == name]
    return found


def stat_line(game, subject):
    return {stat.spec.key: stat.text for stat in game.stats(subject)}


def pdf_text(pdf):
    """With single spaces, so that a phrase is found wherever its line broke."""
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        return " ".join(" ".join(page.extract_text(use_text_flow=True) for page in document.pages).split())
