"""What a campaign's force has left to spend, above its roster."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gm_assistant.scenarios.replacements import purse, refills_for
from ui.state.workspace import Workspace
from ui.widgets.basics import Stretched, button, label, rename, row, set_look
from ui.widgets.flow import Flow


class Replacements(QFrame):
    """Its points, and a button for each unit that is under strength. It shows only for a force of a campaign."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._campaign_id = workspace, ""
        self._purse, self._units = label(), Flow()
        self._shown: object = None
        self._back = button("", lambda: workspace.open_campaign(self._campaign_id), "quiet", "campaign")
        self.setLayout(row(self._back, self._purse, Stretched(self._units), spacing=10, margin=2))
        self.hide()

    def refresh(self) -> None:
        app, place = self._workspace.app, self._workspace.place
        owner = app.campaigns.owner_of(place.force.document)
        self.setVisible(owner is not None)
        if owner is None:
            return
        self._campaign_id, force = owner
        standing = app.campaigns.standing(self._campaign_id)
        game = app.registry.game(standing.campaign.system)
        rename(self._back, standing.campaign.name[:30])
        points = purse(standing, force, game)
        self._purse.show_text(str(points or ""))
        set_look(self._purse, "objection" if points and points.left < 0 else "strong")
        refills = [
            (each.unit.name, f"{each.unit.name} +{each.unit.size}, {each.price}")
            for each in refills_for(standing.roster(force), force, game)
        ]
        if (owner, refills) != self._shown:
            self._shown = owner, refills
            refill = partial(app.campaigns.bring_to_strength, self._campaign_id, force.id)
            self._units.show_only(
                button(text, partial(refill, name), "chip", "add", f"Bring {name} back to strength")
                for name, text in refills
            )
