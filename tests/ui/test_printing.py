import sys
import threading
from types import SimpleNamespace

import pypdfium2 as pdfium
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from gm_assistant.app import output
from gm_assistant.battle.setup import Paragraph
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.scenarios.leaks import leaks
from tests.printing.packs import MM, outlines, text_of
from ui.panels.printing import cups, printer
from ui.state.place import WindowMode


def previewed(gm):
    document = gm.panel("print").document
    return " ".join(" ".join(document.getAllText(page).text() for page in range(document.pageCount())).split())


def saved(gm, path):
    gm.click("Save this pack…")
    gm.answer_file_dialog(path)
    gm.wait_until(lambda: path.name in gm.message)
    return path.read_bytes()


def test_the_packs_take_four_actions_and_hold_the_chosen_parts(gm, tmp_path):
    gm.click("Print its packs")
    gm.click("Options")
    for part in ("Record sheets", "Matchup cards", "Quick reference", "Army summary", "Blank sheets", "Blank sheets"):
        gm.click(part, gm.panel("print"))
    gm.click("Options")

    with gm.within_budget(4):
        gm.command("print")
        gm.click("Save all packs…")
        gm.answer_file_dialog(tmp_path)
        gm.actions += 2
    gm.wait_until(lambda: "Saved" in gm.message)

    texts = {path.stem.partition(" - ")[2]: text_of(path.read_bytes()) for path in tmp_path.glob("*.pdf")}
    assert {name for name, text in texts.items() if "army summary" in text} == {"Game master", "Orks", "Marines"}
    assert ["Status markers" in texts["Table kit"], "Quick reference" in texts["Table kit"]] == [True, False]
    gm.wait_until(lambda: gm.find("Table kit").text() == "Table kit\n1 page")


def test_typing_shows_the_brief_first_and_then_the_whole_pack_and_warns_of_what_cannot_print(gm, monkeypatch):
    monkeypatch.setattr("ui.panels.printing.preview.PAUSE_IN_TYPING", 0.2)
    gm.click("Print its packs")
    gm.tab("Brief")
    gm.dock_beside("print", "brief")

    QTest.keyClicks(gm.find("Text"), "Squigs! ")
    gm.find("Text").insertPlainText("\U00013000")
    gm.wait_until(lambda: "U+13000" in gm.reads("print"))

    assert "Squigs!" in previewed(gm)
    assert "record sheets" not in previewed(gm)
    gm.wait_until(lambda: gm.panel("print").document.pageCount() > 4)
    assert "Squigs!" in previewed(gm)


def test_a_roster_prints_by_itself_and_its_picture_outlives_the_file(gm, tmp_path):
    Image.new("RGB", (50, 50), "red").save(picture := tmp_path / "ork.png")
    (broken := tmp_path / "broken.png").write_text("no")
    gm.click("New roster")
    gm.add("ambull")
    gm.click("Go to Print")
    assert gm.find("Roster: New roster").isChecked()
    gm.choose("Pages", "Counters")
    gm.click("Options")
    gm.choose("Counter shape", "Round counters")
    gm.type("Counter size", "40")
    gm.click("Picture…")
    gm.answer_file_dialog(broken)
    gm.wait_until(lambda: "Cannot use broken.png" in gm.message)
    gm.click("Picture…")
    gm.answer_file_dialog(picture)
    gm.wait_until(lambda: gm.find("Counter for").currentText() == "Ambull ✓")

    picture.unlink()
    gm.restart()
    pdf = saved(gm, tmp_path / "army.pdf")

    assert len(outlines(pdf, 40 * MM, is_curved=True)) == 1
    assert b"/DCTDecode" in pdf


class FilePrinter(QPrinter):
    """Prints to a file, but passes for a real printer until it is told to own up."""

    names_its_file = False

    def __init__(self, mode):
        super().__init__(mode)
        self.setOutputFormat(QPrinter.OutputFormat.PdfFormat)

    def outputFileName(self):  # noqa: N802
        return super().outputFileName() if self.names_its_file else ""


@pytest.fixture
def printers(tmp_path, monkeypatch):
    # Qt must not look for this computer's own printers.
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printers.sock"))
    names = ["Laser"]
    monkeypatch.setattr(printer, "QPrinterInfo", SimpleNamespace(availablePrinterNames=lambda: names))
    monkeypatch.setattr(printer, "QPrinter", FilePrinter)
    return names


def print_to(gm, path):
    gm.click("Print…")
    [dialog] = gm.panel("print").findChildren(QDialog)
    assert dialog.width() <= 960
    assert dialog.height() <= 540
    dialog.printer().setOutputFileName(str(path))
    dialog.done(QDialog.DialogCode.Accepted)


def test_with_no_printer_print_says_what_to_do(gm, printers):
    printers.clear()
    gm.workspace.go("print", mode=WindowMode.PREP, scenario="")

    gm.click("Print…")

    assert gm.message == "This computer has no printer. Add one in its settings, or press Save this pack for a PDF."


@pytest.mark.usefixtures("printers")
def test_the_pages_for_a_macs_preview_are_there_as_the_dialog_closes(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(FilePrinter, "names_its_file", True)
    gm.workspace.go("print", mode=WindowMode.PREP, scenario="")
    gm.choose("Pages", "Templates")
    gm.choose("Template", "A turning circle")
    gm.type("Speed", "4")

    print_to(gm, path := tmp_path / "preview.pdf")

    assert len(pdfium.PdfDocument(path.read_bytes())) == 1


@pytest.mark.usefixtures("printers")
def test_with_nothing_open_a_turning_circle_goes_to_the_printer_at_its_true_size(gm, tmp_path):
    gm.workspace.go("print", mode=WindowMode.PREP, scenario="")
    assert gm.find("Blank sheets and aids: Rogue Trader").isChecked()
    gm.choose("Paper", "Letter")
    gm.choose("Pages", "Templates")
    gm.choose("Template", "A turning circle")
    gm.type("Speed", "6")
    gm.wait_until(lambda: "Bike turning at 6″" in previewed(gm))
    exact = saved(gm, tmp_path / "exact.pdf")

    print_to(gm, path := tmp_path / "printed.pdf")
    gm.wait_until(lambda: gm.message == "Sent 1 page to the printer.")

    def ink(pdf):
        return pdfium.PdfDocument(pdf)[0].render(2).to_pil().convert("L").point(lambda grey: grey < 200).getbbox()

    assert ink(path.read_bytes()) == pytest.approx(ink(exact), abs=1)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the pages go as pictures.")
@pytest.mark.usefixtures("printers")
def test_all_the_packs_go_to_cups_as_they_are_in_three_actions(gm, monkeypatch):
    jobs = []
    monkeypatch.setattr(FilePrinter, "outputFormat", lambda _: QPrinter.OutputFormat.NativeFormat)
    monkeypatch.setattr(cups, "submit", lambda pdf, chosen: jobs.append((pdf, cups.job_options(chosen))))
    gm.click("Print its packs")
    gm.choose("Paper", "Letter")

    gm.click("Print all packs…")
    gm.panel("print").findChild(QDialog).done(QDialog.DialogCode.Accepted)

    gm.wait_until(lambda: "to the printer" in gm.message)
    readers = ["Game master", "Orks", "Marines", "Table kit"]
    assert all(f"Farm · {reader}" in text_of(pdf) for reader, (pdf, _) in zip(readers, jobs, strict=True))
    assert jobs[0][1].items() >= {("media", "Letter"), ("print-scaling", "none"), ("sides", "one-sided")}


def test_a_long_save_shows_progress_and_can_be_cancelled(gm, tmp_path, monkeypatch):
    stopped = threading.Event()

    def endless(_handout, _paper, _options, on_progress):
        try:
            on_progress(0.5)
            while not stopped.wait(0.01):
                checkpoint()
        finally:
            stopped.set()

    monkeypatch.setattr("ui.services.background.PATIENCE_MS", 0)
    gm.workspace.go("print", mode=WindowMode.PREP, scenario="")
    gm.choose("Pages", "Turn monitor")
    gm.wait_until(lambda: "Turn monitor" in previewed(gm))
    monkeypatch.setattr(output, "printed", endless)
    gm.click("Save this pack…")
    gm.answer_file_dialog(path := tmp_path / "monitor.pdf")
    gm.wait_until(lambda: [bar.value() for bar in gm.find_all("Saving")] == [500])

    gm.click("Cancel saving")

    gm.wait_until(stopped.is_set)
    assert not path.exists()
    assert gm.find_all("Saving") == []


@pytest.mark.usefixtures("printers")
def test_every_way_to_a_pack_warns_as_the_scenario_panel_does(gm, tmp_path):
    gm.click("Print its packs")
    rumours = Paragraph("Rumour", "Beware of Cantor.", ("orks",)), Paragraph("Hint", "Hruk is here.", ("marines",))
    gm.workspace.edit_scenario("tell", lambda farm: replace(farm, paragraphs=(*farm.paragraphs, *rumours)))
    farm = gm.workspace.scenario
    found = [
        each.text
        for each in leaks(farm, gm.workspace.app.scenarios.forces(farm), gm.workspace.app.scenarios.game(farm).rules)
    ]
    [cantor], [hruk] = ([text for text in found if name in text] for name in ("“Cantor”", "“Hruk”"))
    gm.click(f"For: {farm.side_names['orks']}")
    gm.choose("Pages", "Brief")

    gm.wait_until(lambda: cantor in gm.reads("print"))
    saved(gm, tmp_path / "orks.pdf")
    assert (cantor in gm.message, hruk in gm.message) == (True, False)

    gm.click("Save all packs…")
    gm.answer_file_dialog(tmp_path)
    gm.wait_until(lambda: "Game master.pdf" in gm.message)
    assert (cantor in gm.message, hruk in gm.message) == (True, True)

    print_to(gm, tmp_path / "printed.pdf")
    gm.wait_until(lambda: "to the printer" in gm.message)
    assert cantor in gm.message
