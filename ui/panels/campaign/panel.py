"""Shows the aftermath while there is one to settle, and otherwise how the campaign stands."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.app.campaigns import Next
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.plots import can_plot
from gm_assistant.scenarios.scenario import Scenario
from ui.panels.campaign.pages import StandingPage, aftermath
from ui.panels.panel import Panel
from ui.widgets.basics import STRETCH, MenuItem, Stretched, button, column, frame, label, rename, row
from ui.widgets.inputs import Choice, TitleBar
from ui.widgets.menu_page import MenuPage

INTRODUCTION = (
    "A campaign carries each side's survivors from one battle to the next."
    " Start one here, or press Aftermath in any battle's Score panel."
)


class CampaignPanel(Panel):
    """The open campaign, and the way to its next battle."""

    def build(self) -> QLayout:
        campaigns = self.app.campaigns
        self.title = TitleBar("Campaign", self._rename, partial(self.workspace.menu_of, Campaign), self._menu)
        self._day, self.sheet = label(look="title"), MenuPage("Campaign")
        self._next = Choice[str]("Next battle", lambda _next: None)
        again = button("Roll again", lambda: campaigns.roll_again(self._id), icon="dice")
        self._settling = frame(row(again, self._next, button("Carry forward", self._carry, "primary", "next")))
        self._open_next = button("", self._prepare_next, "primary", "scenario")
        self._between = frame(
            row(button("Wait a day", lambda: campaigns.wait(self._id, 1), icon="timer"), STRETCH, self._open_next)
        )
        top = row(Stretched(self.title), self._day)
        self._main = frame(column(top, self.sheet, self._settling, self._between))
        self._start = button("Start a campaign with this scenario", self._create, "primary")
        welcome = label(INTRODUCTION, "empty", wrap=True, centred=True)
        self._welcome = frame(column(STRETCH, welcome, row(STRETCH, self._start, STRETCH), STRETCH))
        return column(self._main, self._welcome)

    @property
    def _id(self) -> str:
        return self.workspace.place.campaign

    def refresh(self) -> None:
        campaign = self.app.transactions.get(Campaign, self._id)
        self._main.setVisible(campaign is not None)
        self._welcome.setVisible(campaign is None)
        self._start.setEnabled(self.workspace.scenario is not None)
        if campaign is None:
            return
        self.title.name.show_text(campaign.name)
        self._day.setText(f"Day {campaign.day}")
        reckoning = self.app.campaigns.reckoning(campaign)
        self._settling.setVisible(reckoning is not None)
        self._between.setVisible(reckoning is None)
        if reckoning:
            self.sheet.compose(
                partial(aftermath, self.sheet, reckoning, partial(self.app.campaigns.overrule, self._id))
            )
            self._next.reoffer(self._sequels(campaign))
        else:
            self.sheet.compose(StandingPage(self.sheet, self.workspace, self.app.campaigns.standing(self._id)).parts)
            following = self.app.transactions.get(Scenario, campaign.scenario)
            rename(self._open_next, f"Prepare {following.name[:40]}" if following else "Draft the next battle")

    def _sequels(self, campaign: Campaign) -> Iterator[tuple[str, str]]:
        if can_plot(self.app.registry.game(campaign.system).rules):
            yield "Next: a rolled plot", Next.PLOT
        yield "Next: a blank scenario", Next.BLANK
        scenarios = (each for each in self.app.transactions.listing(Scenario) if each.system == campaign.system)
        yield from ((f"Next: a copy of {each.name}", each.id) for each in scenarios)

    def _rename(self, name: str) -> None:
        self.app.campaigns.edit(self._id, "rename the campaign", name=name)

    def _create(self) -> None:
        campaigns, scenario = self.app.campaigns, self.workspace.place.scenario
        self.workspace.go(campaign=campaigns.awaiting(scenario) or campaigns.create(scenario))

    def _carry(self) -> None:
        with self.workspace.one_redraw():
            following = self.app.campaigns.carry_forward(self._id, self._next.chosen or Next.BLANK)
            self.workspace.prepare(following, "campaign")
        self.workspace.said.emit("The survivors are in the next scenario, and each side's story is in its brief.")

    def _draft(self, following: str) -> None:
        self.workspace.prepare(self.app.campaigns.draft_next(self._id, following), "brief")

    def _prepare_next(self) -> None:
        if self.app.transactions.get(Scenario, following := self.app.transactions.need(Campaign, self._id).scenario):
            self.workspace.prepare(following, "brief")
        else:
            self._draft(Next.BLANK)

    def _menu(self) -> Iterator[MenuItem]:
        campaign = self.app.transactions.need(Campaign, self._id)
        put_aside = partial(self.app.campaigns.edit, self._id, "putting the aftermath aside", aftermath=None)
        yield "Put this aftermath aside", put_aside if campaign.aftermath else None
        drafting: list[MenuItem] = [(title, partial(self._draft, key)) for title, key in self._sequels(campaign)]
        yield "Another next battle", drafting if campaign.contingents and not campaign.aftermath else None
        yield "Wait a week", None if campaign.aftermath else partial(self.app.campaigns.wait, self._id, 7)
        yield "Delete", partial(self.workspace.delete, self._id, campaign.name)
