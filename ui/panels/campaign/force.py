"""One force between battles: its player, its points for replacements, and its losses, wounded and stores."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QFrame

from gm_assistant.forces.pricing import price_of
from gm_assistant.scenarios.campaign import Absentee, Contingent
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.recovery import fit_on
from gm_assistant.scenarios.replacements import purse, refills_for
from gm_assistant.wording import counted, number
from ui.state.workspace import Workspace
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, MenuItem, Stretched, button, column, label, menu_button, row, set_look
from ui.widgets.inputs import Field, named
from ui.widgets.menu_page import MenuPage, table


class ForceView(QFrame):
    """The force that is chosen in the standings."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._campaigns = workspace, workspace.app.campaigns
        self._force_id = self._roster_id = ""
        self.name = Field("Force name", on_edit=self._rename)
        self.player = Field("Player", "Who plays it?", self._set_player)
        set_look(self.name, "strong")
        self._purse, self._sheet = label(wrap=True), MenuPage("Force")
        self._edit = button("Edit its roster", lambda: workspace.open_roster(self._roster_id), icon="roster")
        more = menu_button("More for this force", lambda: [("Take it out of the campaign", self._withdraw)])
        names = row(Stretched(self.name, 3), Stretched(self.player, 2), more)
        self.setLayout(column(names, row(Stretched(self._purse), self._edit), self._sheet))

    def show_force(self, standing: Standing, force: Contingent) -> None:
        self._force_id, self._roster_id = force.id, force.roster
        self.name.show_text(force.name)
        self.player.show_text(force.player)
        self._edit.setEnabled(force.roster in standing.rosters)
        points = purse(standing, force, self._workspace.app.registry.game(standing.campaign.system))
        self._purse.setText(f"{points} ({points.earned} earned, {number(points.spent)} spent)" if points else "")
        set_look(self._purse, "objection" if points and points.left < 0 else "strong")
        self._sheet.compose(partial(self._parts, standing, force))

    def _parts(self, standing: Standing, force: Contingent) -> Iterator[str]:
        game, roster = self._workspace.app.registry.game(standing.campaign.system), standing.roster(force)
        if force.roster in standing.rosters:
            yield page.text(f"{roster.name}: {counted(roster.size, 'model')}, {price_of(roster.units, game)} points")
        else:
            yield page.muted("Its roster was deleted. Whoever recovers will start a new one.")
        refill = partial(self._campaigns.bring_to_strength, self._id, force.id)
        refills = (
            [
                page.text(each.unit.name),
                f"{each.unit.size} lost",
                self._sheet.doing(f"Back to strength, {each.price}", partial(refill, each.unit.name)),
            ]
            for each in refills_for(roster, force, game)
        )
        stores = (
            [page.text(str(item)), self._sheet.offering("In store", partial(self._issues, standing, force, place))]
            for place, item in enumerate(force.stores)
        )
        away = (self._absentee(standing, force, each) for each in force.away)
        for heading, rows in (("Under strength", refills), ("Away", away), ("Salvage", stores)):
            if listing := table((), rows):
                yield f"<h4>{heading}</h4>{listing}"

    def _absentee(self, standing: Standing, force: Contingent, absentee: Absentee) -> list[str]:
        captor = standing.campaign.force(absentee.captor)
        hurts = ", ".join(
            str(item) for item in absentee.model.gear if fit_on(absentee.model) and "days" in item.entry.figures
        )
        options = [
            self._item("Set free", "release", Standing.released, force, absentee)
            if absentee.captor
            else self._item("Fight on, injured", "return", Standing.sent_back, force, absentee),
            self._item("Strike off", "striking off", Standing.struck_off, force, absentee),
        ]
        who = " · ".join(dict.fromkeys((absentee.model.title, absentee.unit)))
        state = self._sheet.offering(f"Prisoner of {captor.name}" if captor else "Recovering", lambda: options)
        return [page.text(who), page.text(hurts) or "Unhurt", state]

    def _issues(self, standing: Standing, force: Contingent, place: int) -> Iterator[MenuItem]:
        for unit in standing.roster(force).units:
            models = [
                self._item(unit.label_of(each), "issue", Standing.issued, force, place, each.id) for each in unit.models
            ]
            yield f"Give to {unit.name}", models
        yield SEPARATOR
        yield self._item("Throw it away", "throwing away", Standing.issued, force, place, "")

    def _item(self, title: str, step: str, change: Callable[..., Standing], *arguments: object) -> MenuItem:
        return title, partial(self._campaigns.change, self._id, step, lambda was: change(was, *arguments))

    @property
    def _id(self) -> str:
        return self._workspace.place.campaign

    def _rename(self, text: str) -> None:
        self._campaigns.rename_force(self._id, self._force_id, named(text))

    def _set_player(self, text: str) -> None:
        self._campaigns.set_player(self._id, self._force_id, text.strip())

    def _withdraw(self) -> None:
        self._campaigns.withdraw(self._id, self._force_id)
