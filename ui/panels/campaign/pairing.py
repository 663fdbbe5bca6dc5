"""A campaign's next game: which two forces fight it, and in what scenario."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFrame

from gm_assistant.app.app import App
from gm_assistant.app.campaigns import Next
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.plots import can_plot
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.standings import tally
from gm_assistant.wording import capitalised
from ui.state.workspace import Workspace
from ui.widgets.basics import Stretched, button, label, rename, row, set_look
from ui.widgets.inputs import Choice


def sequels(app: App, campaign: Campaign) -> Iterator[tuple[str, str]]:
    """What can be fought next, each with its title."""
    if can_plot(app.registry.game(campaign.system).rules):
        yield "a rolled plot", Next.PLOT
    yield "a blank scenario", Next.BLANK
    scenarios = (each for each in app.transactions.listing(Scenario) if each.system == campaign.system)
    yield from ((f"a copy of {each.name}", each.id) for each in scenarios)


class PairingBar(QFrame):
    """It suggests the forces that are free and have played least."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._app = workspace, workspace.app
        self._pair = [Choice[str](name, lambda _force: None) for name in ("First force", "Second force")]
        self._pair_is_for: object = None
        self._kind = Choice[str]("Scenario of the next game", lambda _next: None)
        first, second = map(Stretched, self._pair)
        self._pair_them, self._prepare = button("Pair them", self._pair_off), button("", self._prepare_next, "primary")
        pairing = row(
            label("Next game", "strong"),
            first,
            label("against"),
            second,
            Stretched(self._kind),
            self._pair_them,
            self._prepare,
            margin=8,
        )
        self.setLayout(pairing)
        set_look(self, "card")

    @property
    def _id(self) -> str:
        return self._workspace.place.campaign

    @property
    def chosen(self) -> list[str]:
        """The ids of the two forces."""
        return [each.chosen for each in self._pair if each.chosen]

    def show_campaign(self, campaign: Campaign) -> None:
        self._kind.reoffer((capitalised(title), key) for title, key in sequels(self._app, campaign))
        forces = [
            (f"{each.name} ({each.player})" if each.player else each.name, each.id) for each in campaign.contingents
        ]
        occasion = self._id, campaign.planned, len(campaign.chapters), len(forces)
        for choice, due in zip(self._pair, self._next_up(campaign), strict=False):
            choice.offer(forces, choice.chosen if occasion == self._pair_is_for else due, or_first=True)
        self._pair_is_for = occasion
        self._show_next_step(campaign)

    def _show_next_step(self, campaign: Campaign) -> None:
        """It is to pair the forces that are free, and then to prepare their game."""
        planned = self._app.transactions.get(Scenario, campaign.scenario)
        is_paired = planned is not None and len(set(campaign.roster_ids) - self._busy(campaign)) < 2
        self._prepare.setVisible(is_paired)
        rename(self._prepare, f"Prepare {planned.name[:24]}" if planned else "Prepare")
        set_look(self._pair_them, "" if is_paired else "primary")

    def _busy(self, campaign: Campaign) -> set[str]:
        """The ids of the rosters that have a game planned."""
        planned = self._app.transactions.found(Scenario, campaign.planned).values()
        return {key for each in planned for key in each.roster_ids}

    def _next_up(self, campaign: Campaign) -> list[str]:
        """Those with no game planned come first, and of them those that have played least."""
        busy = self._busy(campaign)
        waiting = sorted(campaign.contingents, key=lambda each: (each.roster in busy, tally(campaign, each).played))
        return [each.id for each in waiting]

    def draft(self, following: str, *force_ids: str) -> None:
        self._workspace.prepare(self._app.campaigns.draft_next(self._id, following, force_ids), "brief")

    def _prepare_next(self) -> None:
        self._workspace.prepare(self._app.transactions.need(Campaign, self._id).scenario, "brief")

    def _pair_off(self) -> None:
        self.draft(self._kind.chosen or Next.BLANK, *(each.chosen or "" for each in self._pair))
