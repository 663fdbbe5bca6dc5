"""With centimetres chosen, no panel and no PDF speaks of inches, and what is typed is stored in them."""

import re

import pytest
from click.testing import CliRunner
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QTextBrowser, QTreeWidget, QWidget

from gm_assistant import measures
from gm_assistant.app import output
from gm_assistant.battle.events import Noted
from gm_assistant.cli.battle import battle
from gm_assistant.distances import DISTANCES, METRIC, centimetres, inches_of
from gm_assistant.engine.actions import Note
from gm_assistant.handouts.contents import Part, handout
from gm_assistant.scenarios.scenario import Scenario
from tests.support import FARM, OUTPOST, PATROL, calculate, fielded, model, pdf_text, view_of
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


def test_a_range_is_typed_and_nudged_in_centimetres(qapp):
    entered = []
    stepper = Stepper("Range ″", entered.append, on_measure=entered.append)
    stepper.inches = 12

    with measures.using(METRIC):
        field = stepper.show_value(12, 0, 400).findChild(QLineEdit)
        assert field.text() == "30.5"
        for each in stepper.findChildren(QAbstractButton):
            each.click()
        for typed in ("30.5", "20"):
            field.setText(typed)
            field.setModified(True)
            field.finish()

    assert [centimetres(each) for each in entered] == [30, 31, 30.5, 20]
    assert entered[1] > entered[2] == 12


def test_a_star_wars_move_keeps_its_fraction(app):
    game = app.registry.game("star-wars")
    squad = fielded(model(game, "Stormtrooper", move=inches_of(20)))

    with measures.using(METRIC):
        may_move = calculate(game, "Movement", squad).strips[0].numbers[0]
        assert measures.shown(str(may_move)) == "20\N{NO-BREAK SPACE}cm"


def test_the_report_of_gma_is_in_centimetres_but_for_what_the_gm_typed(app, session, tmp_path):
    session.do(Note("Not an inch past 12″."))
    session.record("a result", Noted("It falls back 4″."))
    app.library.remember(DISTANCES, METRIC)

    CliRunner(env={"GM_ASSISTANT_HOME": str(app.home)}).invoke(battle, ["report", "-o", str(tmp_path / "a.pdf")])

    text = " ".join(pdf_text((tmp_path / "a.pdf").read_bytes()).split())
    assert ("Not an inch past 12″." in text, "It falls back 10 cm." in text) == (True, True)


def test_the_gms_own_prose_stays_as_typed(qapp):
    sheet = Page("Brief")

    with measures.using(METRIC):
        sheet.show_html(as_typed('Hold each inch, 6" out and 12″ deep.'))

    assert sheet.toPlainText() == 'Hold each inch, 6" out and 12″ (30.5 cm) deep.'
