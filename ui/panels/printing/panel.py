"""Chooses whose pages to show, and saves or prints them."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout

from gm_assistant.app import output
from gm_assistant.app.packs import packs_of
from gm_assistant.app.print_settings import PrintSettings, print_settings, remember_print_settings
from gm_assistant.errors import UserError
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.packs import KIT
from gm_assistant.handouts.request import (
    FOR_A_GAME,
    FOR_A_ROSTER,
    PrintRequest,
    game_request,
    roster_request,
)
from gm_assistant.measures import unit
from gm_assistant.printing.options import PAPERS
from gm_assistant.scenarios.view import KIT_TITLE, recipients
from gm_assistant.wording import counted
from ui.panels.panel import Panel
from ui.panels.printing.options import PARTS, OptionsDrawer, TemplatePicker
from ui.panels.printing.preview import Job, Preview
from ui.panels.printing.recipients import Batch, Recipients
from ui.services.background import Progress, Report
from ui.services.saving import Saver, paper_of
from ui.state.workspace import PACKS, ROSTER
from ui.widgets.basics import Stretched, button, column, label, row, set_look, toggle
from ui.widgets.inputs import Choice

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

BLANK = "/blank"
"""Like the roster, a subject that is none of a scenario's recipients."""
WIDE, DRAWER = 760, 330
"""In pixels: the width from which things lie side by side, and that of the options then."""


class PrintPanel(Panel):
    """Previews, saves and prints packs."""

    def build(self) -> QLayout:
        self._job: Job | None = None
        self._batch: Batch | None = None
        self._followed, self._system = ("", ""), ""
        self._settings = PrintSettings()
        self._saving, self._printing = Progress("Saving"), Progress("Printing")
        self._saver = Saver(self, self.workspace, "Print at 100%.", self._saving)
        self._preview, self._obstacle = Preview(), label(look="empty", wrap=True, centred=True)
        self.document = self._preview.document
        self.recipient = Recipients(self.redraw)
        self._pages = Choice[Part | None]("Pages", lambda _part: self.redraw())
        self.paper = Choice[str]("Paper", self._choose_paper)
        self.paper.setMaximumWidth(90)
        self._templates = TemplatePicker(self.redraw)
        self._drawer = OptionsDrawer(lambda: self._settings, self._keep)
        self._options = toggle("Options", False, lambda _is_open: self.redraw(), "")
        self._options.setFixedWidth(90)
        self._print_one, self._save_one = (
            button("Print…", self._print_this),
            button("Save this pack…", self._ask_for_file),
        )
        self._print_every = button("Print all packs…", self._print_all)
        self._save_all = button("Save all packs…", self._ask_for_folder, "primary")
        self._top = row(Stretched(self.recipient), row(self._pages, self.paper, self._options))
        self._pages.setMinimumWidth(150)
        self._middle = row(Stretched(self._preview), Stretched(self._obstacle), self._drawer)
        outlets = row(self._print_one, self._save_one), row(self._print_every, self._save_all)
        self._foot = row(Stretched(self._preview.footer), *outlets)
        return column(self._top, self._templates, Stretched(self._middle), self._saving, self._printing, self._foot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Docked beside another panel, it stacks what would lie side by side."""
        super().resizeEvent(event)
        is_wide, ways = self.width() >= WIDE, QBoxLayout.Direction
        self._top.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._foot.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._middle.setDirection(ways.LeftToRight if is_wide else ways.BottomToTop)
        self._drawer.setMaximumWidth(DRAWER if is_wide else WIDE)

    def refresh(self) -> None:
        self._offer_subjects()
        subject, paper = self.recipient.chosen, paper_of(self.workspace)
        self.paper.offer(((title, each) for each, title in PAPERS.items()), paper)
        is_pack = subject not in (ROSTER, BLANK)
        try:
            self._job = Job(self._narrowed(self._order(subject)), paper, self._settings.options, unit())
            self._preview.show_job(self._job)
        except UserError as error:
            # The choices stay in view, since the other subjects can still be printed.
            self._job = None
            self._obstacle.setText(str(error))
        self._batch = self._all_packs(paper)
        self.recipient.count(self._batch)
        self._preview.setVisible(bool(self._job))
        self._obstacle.setVisible(not self._job)
        self._save_all.setVisible(is_pack)
        self._print_every.setVisible(is_pack)
        set_look(self._save_one, "" if is_pack else "primary")
        for outlet in (self._print_one, self._save_one, self._print_every, self._save_all):
            outlet.setEnabled(bool(self._job))

    def _all_packs(self, paper: str) -> Batch | None:
        """None if they cannot be made. Choosing one of them says why."""
        with suppress(UserError):
            if scenario := self.workspace.scenario:
                packs = packs_of(self.app, scenario)
                is_loaded = packs.game.id == self._system
                settings = self._settings if is_loaded else print_settings(self.app.library, packs.game.id)
                return Batch(packs, settings.parts_for(packs.game), paper, settings.options, unit())
        return None

    def _offer_subjects(self, wanted: str = "") -> None:
        """On opening a scenario, or a roster that is not in it, the choice follows."""
        scenario, roster, place = self.workspace.scenario, self.workspace.roster, self.workspace.place
        subjects = {each: f"For: {name}" for each, name in recipients(scenario).items()} if scenario else {}
        subjects |= {KIT: KIT_TITLE} if scenario else {}
        subjects |= {ROSTER: f"Roster: {roster.name}"} if roster else {}
        subjects[BLANK] = f"Blank sheets and aids: {self.workspace.game.name}"
        chosen, force = self.recipient.chosen, place.force
        if (force.document, place.scenario) != self._followed:
            self._followed = force.document, place.scenario
            if roster and not force.side and not (scenario and force.document in scenario.roster_ids):
                chosen = ROSTER
            elif chosen in (ROSTER, BLANK):
                chosen = ""
        self.recipient.offer(subjects, wanted or chosen)

    def open(self, subject: str) -> None:
        """Asked for the packs, it stays at the one that it shows."""
        self._offer_subjects()
        if subject != PACKS or self.recipient.chosen in (ROSTER, BLANK):
            self._offer_subjects(subject)
        self.redraw()

    def _order(self, subject: str) -> PrintRequest:
        """With every part that the subject can have. This is the cheap half of the work."""
        scenario, roster, place = self.workspace.scenario, self.workspace.roster, self.workspace.place
        if scenario and subject not in (ROSTER, BLANK):
            return packs_of(self.app, scenario).request(subject)
        if subject == ROSTER and roster:
            colours = [
                side.colour for side in (scenario.sides if scenario else ()) if place.force.document in side.rosters
            ]
            return roster_request(roster, self.app.rosters.game(place.force), FOR_A_ROSTER, *colours[:1])
        return game_request(self.workspace.game, FOR_A_GAME)

    def _narrowed(self, order: PrintRequest) -> PrintRequest:
        """To the pages that the GM has chosen."""
        game, offered = order.game, order.parts
        if game.id != self._system:
            self._system, self._settings = game.id, print_settings(self.app.library, game.id)
        pages = [("Whole pack", None), *((title, part) for part, title in PARTS.items() if part in offered)]
        self._pages.reoffer(pages)
        part, is_blank = self._pages.chosen, self.recipient.chosen == BLANK
        own = [model for force in order.view.forces if force.is_own for unit in force.units for model in unit.models]
        self._drawer.setVisible(self._options.isChecked())
        if self._options.isChecked():
            switchable = offered if self.recipient.chosen == ROSTER else frozenset(Part)
            self._drawer.present(
                game, self._settings.parts_for(game), frozenset() if part or is_blank else switchable, own
            )
        self._templates.setVisible(part is Part.TEMPLATES)
        if part is Part.TEMPLATES and (picked := self._templates.present(game, own)) is not None:
            order = order._replace(templates=picked)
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
        if batch := self._batch:

            def save(folder: Path, outbox: Outbox, report: Report) -> dict[Path, str]:
                handouts = [job.order.handout() for job in batch.jobs().values()]
                return output.save_packs(handouts, batch.paper, folder, outbox, batch.options, report)

            self._saver.ask_for_folder("Choose a folder for the packs", save)

    def _print_this(self) -> None:
        if job := self._job:
            self._ask_for_printer(self._name(job), [job])

    def _print_all(self) -> None:
        if batch := self._batch:
            self._ask_for_printer(batch.packs.scenario.name, list(batch.jobs().values()))

    def _ask_for_printer(self, title: str, jobs: list[Job]) -> None:
        # Imported here, since loading Qt's print support looks for printers.
        from ui.panels.printing.printer import ask_for_printer

        if self._printing.is_busy:
            raise UserError("The last pages are still going to the printer. Wait, or press Cancel.")
        ask_for_printer(self, title, jobs[0].paper, partial(self._print, jobs))

    def _print(self, jobs: list[Job], printer: "QPrinter") -> None:
        """Each pack is a job of its own, so that no sheet has one side's secrets on the back of another's."""
        from ui.panels.printing.printer import send

        def work(report: Report) -> tuple[int, str]:
            made = [job.printed() for job in jobs]
            return sum(send(each.pdf, printer, report) for each in made), "\n".join(
                each.warning for each in made if each.warning
            )

        if not printer.outputFileName():
            self._printing.run(work, lambda sent: self._tell_of_printing(*sent))
        elif len(jobs) > 1:
            raise UserError("One file cannot hold everyone's secrets. Press Save all packs for a PDF each.")
        else:
            # A Mac's "Open in Preview" names a file, and opens it as soon as this returns.
            self._tell_of_printing(*work(bool))

    def _tell_of_printing(self, pages: int, warning: str) -> None:
        signal = self.workspace.complained if warning else self.workspace.said
        signal.emit(" ".join([f"Sent {counted(pages, 'page')} to the printer.", *warning.splitlines()]))
