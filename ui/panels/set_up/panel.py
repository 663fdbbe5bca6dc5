"""One side's deployment and the part that each of its units plays, above the scenario's own figures."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.battle.audience import EVERYONE, audience_name, with_reader
from gm_assistant.forces.roster import Unit
from gm_assistant.scenarios import editing
from gm_assistant.scenarios.scenario import Scenario, Side
from ui.panels.panel import NO_SCENARIO, Panel
from ui.panels.set_up.overrides import Overrides
from ui.widgets import page
from ui.widgets.basics import SEPARATOR, MenuItem, Stretched, column, label, row
from ui.widgets.flow import Flow
from ui.widgets.inputs import TextBox
from ui.widgets.menu_page import MenuPage, table, ticked
from ui.widgets.recycler import Chip, Recycler, Showing

ARRIVALS = (*map(str, range(1, 9)), "D3", "D3+1", "D6", "D6+2", "2D6")
ABOUT_UNITS = "Click a blue word to hold a unit back as a reinforcement, hide it, or let the enemy know of it."


class SetUpPanel(Panel):
    """Where, when and how each side's units start."""

    def build(self) -> QLayout:
        self._side_id = ""
        self._sides = Recycler(Flow())
        hint = "Where this side sets up, such as “Within 12″ of the north edge”. It goes in their brief alone."
        self._deployment = TextBox("Deployment", hint, self._deploy, height=76)
        self._units, self._overrides = MenuPage("Postings"), Overrides(self.workspace)
        return column(
            row(label("Set-up of", "title"), Stretched(self._sides), spacing=12),
            label("DEPLOYMENT", "section"),
            self._deployment,
            label("UNITS", "section"),
            label(ABOUT_UNITS, "muted", wrap=True),
            Stretched(self._units),
            label("FIGURES FOR THIS SCENARIO ALONE", "section"),
            self._overrides,
        )

    def refresh(self) -> str | None:
        if (scenario := self.workspace.scenario) is None:
            return NO_SCENARIO
        side = scenario.side(self._side_id) or scenario.sides[0]
        self._side_id, forces = side.id, self.app.scenarios.forces(scenario, is_strict=False)
        self._sides.present(Showing(Chip, (self._choose,), (each.name, each is side)) for each in scenario.sides)
        self._deployment.show_text(side.deployment)
        rows = (self._line(scenario, side, unit, forces[side.id]) for unit in forces[side.id])
        empty = page.muted("This side has no units yet. Add some under Forces.")
        self._units.compose(lambda: [table(("Unit", "Arrives", "Starts", "Known to"), rows) or empty])
        self._overrides.show_scenario(scenario, forces)
        return None

    def open(self, subject: str) -> None:
        self._side_id = subject
        self._deployment.clearFocus()
        self.redraw()

    def take_focus(self) -> None:
        self._deployment.setFocus()

    def _choose(self, name: str) -> None:
        if scenario := self.workspace.scenario:
            self.open(next(side.id for side in scenario.sides if side.name == name))

    def _deploy(self, text: str) -> None:
        side = self._side_id
        self.workspace.edit_scenario(
            "deployment", lambda was: editing.with_side(was, side, deployment=text), f"deployment/{side}"
        )

    def _line(self, scenario: Scenario, side: Side, unit: Unit, units: Sequence[Unit]) -> list[str]:
        posting, offering = side.posting(unit.id), self._units.offering
        arrives = f"Turn {posting.arrives}" if posting.arrives else "At the start"
        if carrier := side.carrier_of(unit, units):
            arrives = f"Aboard {carrier.name}"
        statuses = ", ".join(side.opening_labels(unit.id, self.app.registry.game(scenario.system).rules)) or "As usual"
        readers = audience_name(side.audience_of(unit.id), scenario.side_names)
        return [
            page.text(unit.name),
            offering("Left out" if posting.is_left_out else arrives, partial(self._arrivals, side, unit, units)),
            offering(statuses, partial(self._statuses, scenario, side, unit)),
            offering(readers, partial(self._readers, scenario, side, unit)),
        ]

    def _arrivals(self, side: Side, unit: Unit, units: Sequence[Unit]) -> Iterator[MenuItem]:
        post = partial(self._post, side, unit, arrives="", is_left_out=False, aboard="" if unit.aboard else None)
        yield "At the start", post
        yield from ((f"Turn {each}", partial(post, arrives=each)) for each in ARRIVALS)
        yield SEPARATOR
        for other in filter(self.workspace.game.tracker.carries, units):
            if unit not in (other, side.carrier_of(other, units)) and not side.posting(other.id).is_left_out:
                yield f"Aboard {other.name}", partial(post, aboard=other.id)
        yield "Left out", partial(self._post, side, unit, arrives="", is_left_out=True)

    def _statuses(self, scenario: Scenario, side: Side, unit: Unit) -> Iterator[MenuItem]:
        own = side.posting(unit.id).statuses
        for status in self.app.registry.game(scenario.system).opening_statuses():
            if status.id in side.statuses:
                yield ticked(f"{status.name}, like its whole side", True), None
            else:
                toggled = tuple(sorted({*own} ^ {status.id}))
                yield ticked(status.name, status.id in own), partial(self._post, side, unit, statuses=toggled)

    def _readers(self, scenario: Scenario, side: Side, unit: Unit) -> Iterator[MenuItem]:
        audience = side.audience_of(unit.id)
        for reader, name in ({EVERYONE: "Everyone"} | scenario.side_names).items():
            changed = with_reader(audience, reader, reader not in audience)
            yield ticked(name, reader in audience), partial(self._post, side, unit, audience=changed)

    def _post(self, side: Side, unit: Unit, **changes: object) -> None:
        self.workspace.edit_scenario(
            f"set-up of {unit.name}", lambda was: editing.with_posting(was, side.id, unit.id, **changes)
        )
