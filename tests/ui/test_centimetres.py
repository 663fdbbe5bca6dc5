"""With centimetres chosen, no panel and no PDF speaks of inches, and what is typed is stored in them."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QTextBrowser, QTreeWidget, QWidget

from gm_assistant import measures
from gm_assistant.app import output
from gm_assistant.distances import METRIC
from gm_assistant.handouts.contents import Part, handout
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, OUTPOST, PATROL, pdf_text, view_of
from ui.shell.layouts import PANELS
from ui.widgets.inputs import Stepper
from ui.widgets.page import Page, as_typed

# A brief keeps its own words, with the centimetres in brackets after them.
INCHES = re.compile(r".{0,30}(?:″(?!\s\([^″]*?cm\))|\b[Ii]nch(?:es)?\b).{0,20}")


def words_in(panel):
    for widget in panel.findChildren(QWidget):
        if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
            yield widget.text()
        if isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        elif isinstance(widget, QTextBrowser):
            yield widget.toPlainText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTreeWidget):
            yield from (widget.topLevelItem(row).text(0) for row in range(widget.topLevelItemCount()))
        yield widget.toolTip()


def test_no_panel_of_any_game_shows_inches(aiming):
    gm, found = aiming, set()
    gm.command("distances-centimetres")

    for sample in (FARM, PATROL, OUTPOST):
        if sample != FARM:
            gm.workspace.play(sample)
        for begin in (lambda: None, lambda sample=sample: gm.workspace.prepare(sample)):
            begin()
            for key in PANELS.keys() - {"manual", "print", "balance"}:
                gm.panel(key).redraw()
                found |= {(key, each) for words in words_in(gm.panel(key)) for each in INCHES.findall(words)}

    assert found == set()


@pytest.mark.parametrize("sample", [FARM, PATROL, OUTPOST])
def test_no_pdf_and_no_rule_has_inches(app, sample):
    game = app.scenarios.game(scenario := app.transactions.need(Scenario, sample))

    with measures.using(METRIC):
        pdf = output.printed(handout(view_of(app, sample, scenario.sides[0].id), game, frozenset(Part)), "a4").pdf
        summaries = [measures.shown(each.summary) for kind in game.rules.kinds for each in game.rules.entries(kind)]

    text = " ".join(pdf_text(pdf).split())
    assert re.search(r"The table is [\d.]+ by [\d.]+ centimetres", text)
    assert INCHES.findall(" ".join([text, *summaries])) == []


def test_a_move_is_typed_in_centimetres(gm):
    gm.command("distances-centimetres")
    gm.workspace.prepare(FARM, "roster")
    gm.settle()
    gm.select("Thrugg", row=0)
    assert gm.find("M").text() == "10\N{NO-BREAK SPACE}cm"

    gm.type("M", "15")

    assert gm.workspace.roster.units[0].models[0].figures["M"] == 6
    gm.command("distances-inches")
    assert gm.find("M").text() == "6"


def test_a_stepper_takes_centimetres_and_a_range_past_a_limit_stays_past_it(qapp):
    entered = []
    stepper = Stepper("Range ″", entered.append)
    stepper.rounds_up = True

    with measures.using(METRIC):
        field = stepper.show_value(24, 0, 400).findChild(QLineEdit)
        assert field.text() == "61"
        for typed in ("30.5", "31"):
            field.setText(typed)
            field.setModified(True)
            field.finish()

    assert entered == [12, 13]


def test_the_gms_own_prose_stays_as_typed(qapp):
    sheet = Page("Brief")

    with measures.using(METRIC):
        sheet.show_html(as_typed('Hold each inch, 6" out and 12″ deep.'))

    assert sheet.toPlainText() == 'Hold each inch, 6" out and 12″ (30.5 cm) deep.'
