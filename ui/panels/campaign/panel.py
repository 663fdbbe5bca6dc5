"""Shows the aftermath while there is one to settle, and otherwise how the campaign stands."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFrame, QLayout

from gm_assistant.errors import UserError
from gm_assistant.exchange.files import file_name
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.roster import Roster
from gm_assistant.scenarios.campaign import Campaign, Chapter, Score
from gm_assistant.scenarios.carry_forward import recognised
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.standings import as_text
from gm_assistant.wording import capitalised
from ui.panels.campaign.force import ForceView
from ui.panels.campaign.pairing import PairingBar, sequels
from ui.panels.campaign.result import ResultForm
from ui.panels.campaign.settling import SettlingView
from ui.panels.campaign.standings import StandingsPage
from ui.panels.panel import Panel
from ui.services.saving import Saver, paper_of
from ui.state.workspace import TO_PRINT
from ui.widgets.basics import (
    SEPARATOR,
    STRETCH,
    MenuItem,
    Stretched,
    button,
    clear,
    column,
    frame,
    label,
    menu_button,
    row,
    set_look,
)
from ui.widgets.inputs import Field, TitleBar, whole_number
from ui.widgets.menu_page import MenuPage

INTRODUCTION = (
    "A campaign carries each force's survivors from one battle to the next, and keeps the standings."
    " Start one here, or press Aftermath in any battle's Score panel."
)


class CampaignPanel(Panel):
    """The open campaign, and the way to its next games."""

    def build(self) -> QLayout:
        self.title = TitleBar("Campaign", self._rename, partial(self.workspace.menu_of, Campaign), self._menu)
        self._day, self._saver = label(look="title"), Saver(self, self.workspace)
        self._wait = button("Wait a day", lambda: self.app.campaigns.wait(self._id, 1), icon="timer")
        self._chosen = ""
        self._form_is_for: tuple[str, tuple[Chapter, ...]] | None = None
        """The campaign and its games when the form of a result was opened."""
        self._settling, self._between, self._form = SettlingView(self.workspace), self._build_between(), column()
        top = row(Stretched(self.title), self._day, self._wait, spacing=10)
        self._entering = frame(self._form)
        self._main = frame(column(top, *map(Stretched, (self._settling, self._between, self._entering))))
        self._start = button("Start a campaign with this scenario", self._create)
        welcome = label(INTRODUCTION, "empty", wrap=True, centred=True)
        starts = row(STRETCH, button("Start a campaign", self.workspace.new_campaign, "primary"), self._start, STRETCH)
        self._welcome = frame(column(STRETCH, welcome, starts, STRETCH))
        return column(self._main, self._welcome)

    def _build_between(self) -> QFrame:
        self._table, self._force = MenuPage("Standings"), ForceView(self.workspace)
        self._page = StandingsPage(self._table, self.workspace, self._choose, self._enter, self._correct)
        self._share = [
            button("Copy", self._copy, name="Copy the standings"),
            button("Save as PDF…", self._save, icon="print"),
        ]
        self._adding = menu_button("Add a force", self._recruits, "Add a force", "")
        paper = button("Enter a game played on paper", self._enter, icon="edit")
        left = column(
            row(Stretched(label("Standings", "title")), *self._share), self._table, row(self._adding, paper, STRETCH)
        )
        self._per_game = Field("Points for each game", "0", partial(self._set_budget, "per_game"), 56)
        self._bonus = Field("Bonus for a win", "0", partial(self._set_budget, "win_bonus"), 56)
        budget = row(
            label("Replacements", "strong"),
            self._per_game,
            label("pts a game, and", "muted"),
            self._bonus,
            Stretched(label("more for a win", "muted")),
        )
        right = column(Stretched(self._force, 100), STRETCH, budget)
        self._pairing = PairingBar(self.workspace)
        return frame(
            column(Stretched(row(Stretched(frame(left), 4), Stretched(frame(right), 3), spacing=18)), self._pairing)
        )

    @property
    def _id(self) -> str:
        return self.workspace.place.campaign

    @property
    def _campaign(self) -> Campaign:
        return self.app.transactions.need(Campaign, self._id)

    def refresh(self) -> None:
        campaign = self.app.transactions.get(Campaign, self._id)
        self._main.setVisible(campaign is not None)
        self._welcome.setVisible(campaign is None)
        self._start.setVisible(self.workspace.scenario is not None)
        if campaign is None:
            return
        self.title.name.show_text(campaign.name)
        self._day.setText(f"Day {campaign.day}")
        reckoning = self.app.campaigns.reckoning(campaign)
        is_entering = self._form_is_for == (self._id, campaign.chapters) and reckoning is None
        if not is_entering:
            self._form_is_for = None
            clear(self._form)
        self._entering.setVisible(is_entering)
        self._settling.setVisible(reckoning is not None)
        self._between.setVisible(reckoning is None and not is_entering)
        self._wait.setVisible(reckoning is None and not is_entering)
        if reckoning:
            self._settling.show_aftermath(campaign, reckoning)
        elif not is_entering:
            self._show_between(campaign)

    def _show_between(self, campaign: Campaign) -> None:
        force = campaign.force(self._chosen) or next(iter(campaign.contingents), None)
        self._table.compose(partial(self._page.parts, campaign, force.id if force else ""))
        self._force.setVisible(force is not None)
        if force:
            self._force.show_force(self.app.campaigns.standing(self._id), force)
        for each in self._share:
            each.setEnabled(force is not None)
        self._per_game.show_text(str(campaign.per_game or ""))
        self._bonus.show_text(str(campaign.win_bonus or ""))
        self._pairing.setVisible(len(campaign.contingents) > 1)
        self._pairing.show_campaign(campaign)
        set_look(self._adding, "primary" if len(campaign.contingents) < 2 else "")

    def _recruits(self) -> Iterator[MenuItem]:
        campaign = self._campaign
        yield "With a new roster", self._enrol
        yield SEPARATOR
        for each in self.app.transactions.listing(Roster):
            if each.system == campaign.system and each.id not in campaign.roster_ids:
                yield each.name, partial(self._enrol, each.id)

    def _enrol(self, *roster_ids: str) -> None:
        self._choose(self.app.campaigns.enrol(self._id, *roster_ids))
        field = self._force.player if roster_ids else self._force.name
        field.setFocus()
        field.selectAll()

    def _choose(self, force_id: str) -> None:
        self.setFocus()
        self._chosen = force_id
        self.redraw()

    def _enter(self, scenario_id: str = "") -> None:
        """A result on paper: that of a planned scenario, or of any game."""
        campaign = self._campaign
        if not scenario_id and len(campaign.contingents) < 2:
            scenario_id = campaign.scenario
        scenario = self.app.transactions.get(Scenario, scenario_id)
        if scenario:
            cast = recognised(scenario.sides, campaign.contingents)
            if newcomers := [side.rosters[0] for side in scenario.sides if side.id not in cast]:
                self.app.campaigns.enrol(self._id, *dict.fromkeys(newcomers))
                cast = recognised(scenario.sides, self._campaign.contingents)
            name, fought = scenario.name, [cast[side].id for side in scenario.side_names if side in cast]
        else:
            name, fought = f"Game {len(campaign.chapters) + 1}", self._pairing.chosen
        game = Chapter(name, campaign.day, "", "", tuple(map(Score, fought)))
        self._open_form(game, None, scenario_id)

    def _correct(self, place: int) -> None:
        self._open_form(self._campaign.chapters[place], place, "")

    def _open_form(self, game: Chapter, place: int | None, scenario_id: str) -> None:
        standing = self.app.campaigns.standing(self._id)
        if len(standing.campaign.contingents) < 2:
            raise UserError("A game needs two forces. Press Add a force first.")
        save = partial(self._save_result, place, scenario_id)
        self._form_is_for = self._id, standing.campaign.chapters
        can_recover = place is None and self.app.registry.game(standing.campaign.system).has_recovery()
        roll = partial(self._roll_aftermath, scenario_id) if can_recover else None
        self._form.addWidget(form := ResultForm(standing, game, save, self._close_form, roll))
        self.redraw()
        form.name.setFocus()

    def _save_result(self, place: int | None, scenario_id: str, game: Chapter) -> None:
        self.app.campaigns.record(self._id, game, place, scenario_id)
        self._close_form()

    def _roll_aftermath(self, scenario_id: str, game: Chapter) -> None:
        self.app.campaigns.roll_aftermath(self._id, game, scenario_id)
        self._close_form()

    def _close_form(self) -> None:
        self._form_is_for = None
        self.redraw()

    def _rename(self, name: str) -> None:
        self.app.campaigns.edit(self._id, "rename the campaign", name=name)

    def _set_budget(self, which: str, text: str) -> None:
        budget = {"per_game": self._campaign.per_game, "win_bonus": self._campaign.win_bonus}
        budget[which] = whole_number(text.strip() or "0", "The points for replacements")
        self.app.campaigns.set_budget(self._id, **budget)

    def _create(self) -> None:
        campaigns, scenario = self.app.campaigns, self.workspace.place.scenario
        self.workspace.go(campaign=campaigns.awaiting(scenario) or campaigns.create(scenario))

    def _copy(self) -> None:
        QApplication.clipboard().setText(as_text(self._campaign))
        self.workspace.said.emit("Copied the standings, ready to paste.")

    def _save(self) -> None:
        campaign, paper = self._campaign, paper_of(self.workspace)

        def write(path: Path, outbox: Outbox) -> None:
            from gm_assistant.printing.standings import standings_pdf

            outbox.write({path: standings_pdf(campaign, paper)})

        self._saver.ask_for_file("Save the standings", f"{file_name(campaign.name)} - standings", "PDF", "pdf", write)

    def open(self, subject: str) -> None:
        if subject == TO_PRINT:
            self._print()

    def _print(self) -> None:
        # Imported here, since they load reportlab and look for printers.
        from gm_assistant.printing.standings import standings_pdf
        from ui.panels.printing.shown import print_shown

        if (campaign := self.app.transactions.get(Campaign, self._id)) is None:
            raise UserError("No campaign is open, so there are no standings to print.")
        name = f"{file_name(campaign.name)} - standings"
        print_shown(self, self.workspace, self._saver, name, partial(standings_pdf, campaign))

    def _menu(self) -> Iterator[MenuItem]:
        campaign, campaigns = self._campaign, self.app.campaigns
        if campaign.aftermath:
            yield "Roll everything again", partial(campaigns.roll_again, self._id)
            yield (
                "Put this aftermath aside",
                partial(campaigns.edit, self._id, "putting the aftermath aside", aftermath=None),
            )
        else:
            drafting: list[MenuItem] = [
                (capitalised(title), partial(self._pairing.draft, key)) for title, key in sequels(self.app, campaign)
            ]
            yield "A battle of all the forces", drafting if len(campaign.contingents) > 1 else None
            yield "Wait a week", partial(campaigns.wait, self._id, 7)
        yield "Delete", partial(self.workspace.delete, self._id, campaign.name)
