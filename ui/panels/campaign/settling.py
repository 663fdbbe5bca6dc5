"""The aftermath, with the buttons that settle it and carry it forward."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gm_assistant.app.campaigns import Next
from gm_assistant.scenarios.aftermath import Reckoning, Settlement
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.carry_forward import contingents_of
from ui.panels.campaign.aftermath import AftermathPage
from ui.panels.campaign.pairing import sequels
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, Stretched, button, column, label, row
from ui.widgets.inputs import Choice
from ui.widgets.menu_page import MenuPage


class SettlingView(QFrame):
    """Shown in place of the standings while a battle has yet to be carried forward."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._app = workspace, workspace.app
        self._sheet, self._next = MenuPage("Casualties"), Choice[str]("Next battle", lambda _next: None)
        self._next_is_for = ""
        self._ways = [
            button(each, partial(self._settle, each), icon="dice" if each is Settlement.ROLL else "")
            for each in (Settlement.ROLL, Settlement.RECOVER, Settlement.DIE)
        ]
        carry = button("Carry forward", self._carry, "primary", "next")
        bottom = row(label("Every casualty", "muted"), *self._ways, STRETCH, Stretched(self._next), carry)
        self.setLayout(column(self._sheet, bottom))

    @property
    def _id(self) -> str:
        return self._workspace.place.campaign

    def show_aftermath(self, campaign: Campaign, reckoning: Reckoning) -> None:
        self._sheet.compose(AftermathPage(self._sheet, self._workspace, reckoning).parts)
        for each in self._ways:
            each.setEnabled(any(fate.is_casualty for fate in reckoning.fates.values()))
        options = [
            (f"Next: {title}", key) for title, key in (*sequels(self._app, campaign), ("pair them later", Next.LATER))
        ]
        fought = [each.id for each in contingents_of(campaign, reckoning.state.battle.armies).values()]
        # In a club, who plays next is a choice to be made.
        usual = Next.LATER if any(each.id not in fought for each in campaign.contingents) else None
        battle = campaign.aftermath.battle if campaign.aftermath else ""
        self._next.offer(options, self._next.chosen if battle == self._next_is_for else usual, or_first=True)
        self._next_is_for = battle

    def _settle(self, settlement: Settlement) -> None:
        self._app.campaigns.settle(self._id, settlement)

    def _carry(self) -> None:
        with self._workspace.one_redraw():
            following = self._app.campaigns.carry_forward(self._id, self._next.chosen or Next.BLANK)
            self._workspace.open_campaign(self._id)
        if following:
            self._workspace.said.emit("The survivors are in the next scenario, and each side's story is in its brief.")
