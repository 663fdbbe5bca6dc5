"""Short ways to print a pack and to measure it."""

import io

import pdfplumber

from gm_assistant.desk.papers import render
from gm_assistant.game.handout import handout
from gm_assistant.play.battle import Paragraph
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.scenarios.view import view_for


def pack_of(game, *units, name="Raid", text="", paper="a4"):
    scenario = Scenario(name, game.id, (Side("a", name, "#3f8f3a", ()),), (Paragraph(name, text),))
    return render(handout(view_for("gm", scenario, {"a": units}), game), paper)


def pages(pdf):
    return pdfplumber.open(io.BytesIO(pdf)).pages


def sized(shapes, points):
    return [shape for shape in shapes if abs(shape["width"] - points) < 0.01 and abs(shape["height"] - points) < 0.01]
