"""Chooses whose pages to show, and saves or prints them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLayout

from gm_assistant.app import output
from gm_assistant.app.print_settings import PrintSettings, print_settings, remember_print_settings
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.request import (
    FOR_A_GAME,
    FOR_A_ROSTER,
    PrintRequest,
    game_request,
    pack_request,
    roster_request,
)
from gm_assistant.printing.options import PAPERS
from gm_assistant.scenarios.view import recipients
from gm_assistant.wording import counted
from ui.panels.panel import Panel
from ui.panels.printing.options import PARTS, OptionsDrawer, TemplatePicker
from ui.panels.printing.preview import Job, Preview
from ui.services.background import Progress, Report
from ui.services.saving import Saver, paper_of
from ui.state.workspace import PACKS, ROSTER
from ui.widgets.basics import Stretched, button, column, label, row, toggle
from ui.widgets.inputs import Choice

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

BLANK = "/blank"
"""Like the roster, a subject that is none of a scenario's recipients."""


class PrintPanel(Panel):
    """Previews, saves and prints packs."""

    def build(self) -> QLayout:
        self._job: Job | None = None
        self._last_force = self._system = ""
        self._settings = PrintSettings()
        self._saving, self._printing = Progress("Saving"), Progress("Printing")
        self._saver = Saver(self, self.workspace, "Print at 100%.", self._saving)
        self._preview, self._obstacle = Preview(), label(look="empty", wrap=True, centred=True)
        self.document = self._preview.document
        self.recipient = Choice[str]("Recipient", lambda _recipient: self.redraw())
        self._pages = Choice[Part | None]("Pages", lambda _part: self.redraw())
        self.paper = Choice[str]("Paper", self._choose_paper)
        self.paper.setMaximumWidth(90)
        self._templates = TemplatePicker(self.redraw)
        self._drawer = OptionsDrawer(lambda: self._settings, self._keep)
        self._options = toggle("Options", False, lambda _is_open: self.redraw(), "")
        self._options.setFixedWidth(90)
        self._outlets = button("Print…", self._ask_for_printer), button("Save this pack…", self._ask_for_file)
        self._save_all = button("Save all packs…", self._ask_for_folder, "primary")
        choices = row(self.recipient, self.paper), row(self._pages, self._options), self._templates, self._drawer
        foot = column(self._saving, self._printing, row(*self._outlets, self._save_all))
        return column(*choices, Stretched(self._preview), Stretched(self._obstacle), foot)

    def refresh(self) -> None:
        self._offer_subjects()
        self.paper.offer(((title, paper) for paper, title in PAPERS.items()), paper_of(self.workspace))
        subject = self.recipient.chosen or BLANK
        self._save_all.setVisible(subject not in (ROSTER, BLANK))
        try:
            self._job = Job(self._narrowed(self._order(subject)), paper_of(self.workspace), self._settings.options)
            self._preview.show_job(self._job)
        except UserError as error:
            # The choices stay in view, since the other subjects can still be printed.
            self._job = None
            self._obstacle.setText(str(error))
        self._preview.setVisible(bool(self._job))
        self._obstacle.setVisible(not self._job)
        for outlet in (*self._outlets, self._save_all):
            outlet.setEnabled(bool(self._job))

    def _offer_subjects(self, wanted: str = "") -> None:
        """On opening a roster that is not in the scenario, or going back to one that is, the choice follows."""
        scenario, roster, force = self.workspace.scenario, self.workspace.roster, self.workspace.place.force
        subjects = {each: f"For: {name}" for each, name in recipients(scenario).items()} if scenario else {}
        subjects |= {ROSTER: f"Roster: {roster.name}"} if roster else {}
        subjects[BLANK] = f"Blank sheets and aids: {self.workspace.game.name}"
        chosen = self.recipient.chosen
        if force.document != self._last_force:
            self._last_force = force.document
            is_apart = roster and not force.side and not (scenario and force.document in scenario.roster_ids)
            chosen = ROSTER if is_apart else None if chosen in (ROSTER, BLANK) else chosen
        self.recipient.offer(((title, each) for each, title in subjects.items()), wanted or chosen, True)

    def open(self, subject: str) -> None:
        """Asked for the packs, it stays at the one that it shows."""
        self._offer_subjects()
        if subject != PACKS or self.recipient.chosen in (ROSTER, BLANK):
            self._offer_subjects(subject)
        self.redraw()

    def _order(self, subject: str) -> PrintRequest:
        """With every part that the subject can have. This is the cheap half of the work."""
        scenario, roster, place = self.workspace.scenario, self.workspace.roster, self.workspace.place
        if subject == ROSTER and roster:
            colours = [
                side.colour for side in (scenario.sides if scenario else ()) if place.force.document in side.rosters
            ]
            return roster_request(roster, self.app.rosters.game(place.force), FOR_A_ROSTER, *colours[:1])
        if subject == BLANK or scenario is None:
            return game_request(self.workspace.game, FOR_A_GAME)
        forces, game = self.app.scenarios.forces(scenario), self.app.scenarios.game(scenario)
        return pack_request(scenario, forces, subject, game, frozenset(Part), self.app.scenarios.roster_notes(scenario))

    def _narrowed(self, order: PrintRequest) -> PrintRequest:
        """To the pages that the GM has chosen."""
        game, offered = order.game, order.parts
        if game.id != self._system:
            self._system, self._settings = game.id, print_settings(self.app.library, game.id)
        pages = [("Whole pack", None), *((title, part) for part, title in PARTS.items() if part in offered)]
        self._pages.reoffer(pages)
        part, is_blank = self._pages.chosen, not order.view.forces
        own = [model for force in order.view.forces if force.is_own for unit in force.units for model in unit.models]
        self._drawer.setVisible(self._options.isChecked())
        if self._options.isChecked():
            self._drawer.present(
                game, self._settings.parts_for(game), frozenset() if part or is_blank else offered, own
            )
        self._templates.setVisible(part is Part.TEMPLATES)
        if part is Part.TEMPLATES:
            order = order._replace(templates=self._templates.present(game, own))
        return order._replace(
            parts=frozenset({part}) if part else offered if is_blank else offered & self._settings.parts_for(game)
        )

    def _keep(self, settings: PrintSettings) -> None:
        try:
            remember_print_settings(self.app.library, self._system, settings)
            self._settings = settings
        finally:
            self.redraw()

    def _choose_paper(self, paper: str) -> None:
        self.workspace.remember("paper", paper)
        self.redraw()

    def _name(self, job: Job) -> str:
        """Pages saved by themselves must not replace the whole pack."""
        name, part = output.pack_name(job.order.view.title, job.order.view.recipient), self._pages.chosen
        return f"{name} - {PARTS[part]}" if part else name

    def _ask_for_file(self) -> None:
        if job := self._job:

            def save(path: Path, outbox: Outbox, report: Report) -> dict[Path, str]:
                return {path: output.save_pack(job.order.handout(), job.paper, path, outbox, job.options, report)}

            self._saver.ask_for_name("Save this pack", self._name(job), "PDF", "pdf", save)

    def _ask_for_folder(self) -> None:
        if (scenario := self.workspace.scenario) and (job := self._job):
            orders = [
                self._order(each)._replace(parts=self._settings.parts_for(job.order.game))
                for each in recipients(scenario)
            ]

            def save(folder: Path, outbox: Outbox, report: Report) -> dict[Path, str]:
                return output.save_packs(
                    [each.handout() for each in orders], job.paper, folder, outbox, job.options, report
                )

            self._saver.ask_for_folder("Choose a folder for the packs", save)

    def _ask_for_printer(self) -> None:
        # Imported here, since loading Qt's print support looks for printers.
        from ui.panels.printing.printer import ask_for_printer

        if self._printing.is_busy:
            raise UserError("The last pages are still going to the printer. Wait, or press Cancel.")
        if job := self._job:
            ask_for_printer(self, self._name(job), job.paper, partial(self._print, job))

    def _print(self, job: Job, printer: "QPrinter") -> None:
        from ui.panels.printing.printer import send

        def work(report: Report) -> tuple[int, str]:
            pdf, warning = job.printed()
            return send(pdf, printer, report), warning

        if printer.outputFileName():
            # A Mac's "Open in Preview" names a file, and opens it as soon as this returns.
            self._tell_of_printing(*work(bool))
        else:
            self._printing.run(work, lambda sent: self._tell_of_printing(*sent))

    def _tell_of_printing(self, pages: int, warning: str) -> None:
        signal = self.workspace.complained if warning else self.workspace.said
        signal.emit(" ".join([f"Sent {counted(pages, 'page')} to the printer.", *warning.splitlines()]))
