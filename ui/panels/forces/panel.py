"""Every army at a glance, with the profiles of the unit last picked."""

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from gm_assistant.desk.battles import Table
from gm_assistant.forces.editing import grouped
from gm_assistant.forces.pricing import price_of
from gm_assistant.game.base import Game
from gm_assistant.play.state import Army, UnitState
from gm_assistant.wording import counted
from ui.matchup import Matchup
from ui.panels.forces.unit_row import Look, UnitRow
from ui.panels.panel import NO_BATTLE, Panel
from ui.theme import colours
from ui.widgets import page
from ui.widgets.basics import STRETCH, column, label, refill, row, scrolling, swatch


class ForcesPanel(Panel):
    def build(self) -> QLayout:
        self.rows: dict[str, UnitRow] = {}
        self._totals: dict[str, QLabel] = {}
        self._listed: object = None
        self._described: object = None
        self._list = column(spacing=0)
        self.details = page.Page("Profiles", lambda _verb, _subject: self._edit())
        self.details.grow_to_fit()
        return column(scrolling(column(self._list, self.details, STRETCH, spacing=2)))

    def refresh(self) -> str | None:
        if (table := self.workspace.table) is None:
            return NO_BATTLE
        state, looks = table.state, self._looks(table)
        if (listed := (table.id, [unit.unit for unit in state.units.values()])) != self._listed:
            self._listed = listed
            self.rows = {unit_id: UnitRow(self.workspace, look) for unit_id, look in looks.items()}
            refill(self._list, *(part for army in state.battle.armies for part in self._army(army, table)))
        for unit_id, look in looks.items():
            self.rows[unit_id].show_look(look)
        for side, total in self._totals.items():
            units = state.units_of(side)
            total.setText(
                f"{sum(len(unit.standing) for unit in units)} of {sum(unit.unit.size for unit in units)} models"
            )
        unit = self._unit_in_view()
        if (described := (unit and unit.unit, colours())) != self._described:
            self._described = described
            self.details.show_html(_profiles(unit, table.game) if unit else "")
        return None

    def _looks(self, table: Table) -> dict[str, Look]:
        state, reminders = table.state, table.reminders()
        roles = Matchup(self.workspace).roles
        looks = {}
        for unit in state.units.values():
            due = [f"{reminder.title} due" for reminder in reminders if reminder.unit == unit.id]
            lost, wounds = unit.losses_during(state.moment), sum(map(unit.wounds_on, unit.standing))
            marks = [
                mark if unit.unit.size == 1 else f"{len(ids)} {mark.lower()}" for mark, ids in unit.marked().items()
            ]
            words = [
                *due,
                *unit.statuses,
                *marks,
                lost and f"Lost {lost} this turn",
                wounds and counted(wounds, "wound"),
            ]
            text = " · ".join(word for word in words if word) if unit.standing else "Wiped out"
            usual = "" if text else unit.falling_order()[0].profile.name
            colour = state.battle.army(unit.side).colour
            looks[unit.id] = Look(unit, colour, roles.get(unit.id, ""), text or usual, bool(due), colours())
        return looks

    def _army(self, army: Army, table: Table) -> list[QWidget | QLayout]:
        units = table.state.units_of(army.id)
        points = price_of(grouped(model for unit in units for model in unit.unit.models), table.game)
        self._totals[army.id] = label(look="muted")
        heading = row(
            swatch(army.colour),
            label(army.name, "strong"),
            self._totals[army.id],
            STRETCH,
            label(f"{points} points", "muted"),
        )
        heading.setContentsMargins(2, 4, 6, 3)
        return [heading, *(self.rows[unit.id] for unit in units)]

    def _unit_in_view(self) -> UnitState | None:
        matchup = Matchup(self.workspace)
        units = matchup.table.state.units if matchup.table else {}
        return units.get(self.workspace.place.selected) or units.get(matchup.attacker.id)

    def _edit(self) -> None:
        if unit := self._unit_in_view():
            Matchup(self.workspace).pick(unit)
            self.workspace.go("roster")


def _profiles(unit: UnitState, game: Game) -> str:
    points = page.muted(f"{price_of(unit.unit.models, game)} points")
    parts, columns = [f"<b>{page.text(unit.name)}</b> &nbsp;{points} &nbsp;{page.link('Edit', 'edit')}"], None
    rows = []
    for model in grouped(unit.unit.models):
        stats = game.stats(model)
        if (labels := [stat.spec.label for stat in stats]) != columns:
            columns = labels
            rows.append("<th></th>" + "".join(f"<th>{page.text(each)}</th>" for each in labels))
        name = f"{model.count} × {model.title}" if model.count > 1 else model.title
        rows.append(
            f"<td>{page.text(name)}</td>" + "".join(f'<td align="center">{page.text(stat.text)}</td>' for stat in stats)
        )
        gear = ", ".join(map(str, model.gear)) or "No gear"
        rows.append(f'<td colspan="{len(stats) + 1}" class="fine">{page.text(gear)}</td>')
    return "".join([*parts, '<table class="tight" width="100%">', *(f"<tr>{each}</tr>" for each in rows), "</table>"])
