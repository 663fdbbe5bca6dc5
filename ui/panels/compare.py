"""Weapons side by side against the calculator's target, or every unit against every enemy."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.analysis.comparison import ExpectedLosses, weapons_compared
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from ui.panels.panel import Panel
from ui.services.background import Background
from ui.state.matchup import matchup_of
from ui.widgets import heat_map, page
from ui.widgets.basics import button, column, row
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice

WEAPONS = "Weapons side by side"


class ComparePanel(Panel):
    def build(self) -> QLayout:
        self._job = Background(self)
        self._added: list[Entry] = []
        self._system = ""
        self._asked: object = None
        self._view = Choice[str]("Compare", lambda _view: self.redraw())
        self._situation = Choice[int]("Situation", lambda _cell: self.redraw())
        self._add = EntryPicker("Add a weapon", self._add_weapon)
        self._cancel = button("Cancel", partial(self._show, page.muted("Cancelled.")), "quiet")
        self.page = page.Page("Comparison", self._follow)
        return column(row(self._view, self._situation, self._add, self._cancel), self.page)

    def refresh(self) -> None:
        matchup = matchup_of(self.workspace)
        game, scene = matchup.game, Scene(*matchup.pair)
        if game.id != self._system:
            self._system, self._added = game.id, []
        procedures = {each.name: each for each in game.procedures() if each.is_common}
        self._view.offer(
            [(WEAPONS, WEAPONS), *((f"Every unit: {name.lower()}", name) for name in procedures)],
            self._view.chosen,
            True,
        )
        procedure = procedures.get(self._view.chosen or "")
        self._add.setVisible(procedure is None)
        self._add.look_in(game.rules, ["weapon"])
        units = [unit for unit in (matchup.forces or matchup.units).values() if unit.standing]
        self._situation.offer(heat_map.situations(procedure, units) if procedure else (), self._situation.chosen, True)
        self._situation.setVisible(self._situation.count() > 0)
        asked = (game, self._view.chosen, self._situation.chosen, units if procedure else (scene, list(self._added)))
        if asked != self._asked:
            self._asked = asked
            self.page.show_html(page.muted("Working it out…"))
            self._cancel.show()
            if procedure:
                self._job.run(
                    partial(heat_map.heat_maps, procedure, self._situation.chosen or 0, units, matchup.sides),
                    self._show,
                )
            else:
                self._job.run(partial(_weapons, game, scene, list(self._added)), self._show)

    def _show(self, html: str) -> None:
        self._job.cancel()
        self._cancel.hide()
        self.page.show_html(html)

    def _add_weapon(self, weapon: Entry) -> None:
        self._added.append(weapon)
        self.redraw()

    def _follow(self, verb: str, subject: str) -> None:
        if verb == "remove":
            self._added = [weapon for weapon in self._added if weapon.ref != subject]
            self.redraw()
        else:
            attacker, target = subject.split("\n")
            self.workspace.go("combat", attacker=attacker, target=target, procedure=self._view.chosen)


def _table(corner: str, headings: Sequence[str], rows: Sequence[tuple[str, Sequence[str]]]) -> str:
    """The cells are markup already."""
    head = "".join(f"<th>{page.text(each)}</th>" for each in (corner, *headings))
    body = "".join(
        f"<tr><td>{name}</td>" + "".join(f'<td align="center">{cell}</td>' for cell in cells) + "</tr>"
        for name, cells in rows
    )
    return f'<table width="100%"><tr>{head}</tr>{body}</table>'


def _weapons(game: Game, scene: Scene, added: list[Entry]) -> str:
    if not (scene.attacker.standing and scene.target.standing):
        return page.muted("Pick two units that have models left.")
    carried = [each for model in scene.attacker.standing for each in game.gear_in_use(model) if each.kind == "weapon"]
    extra = {form.name: weapon.ref for weapon in added for form in weapon.forms()}
    weapons = {each.name: each for each in [*carried, *(form for weapon in added for form in weapon.forms())]}
    compared = weapons_compared(game, scene, list(weapons.values()))
    headings = list(dict.fromkeys(name for _, showings in compared for name in showings))

    def cell(showing: ExpectedLosses | None) -> str:
        return (
            f'<b>{heat_map.mean_of(showing)}</b><br><span class="fine">{page.text(showing.scores)}</span>'
            if showing
            else "–"
        )

    rows = [
        (
            page.text(weapon.name)
            + (" " + page.link("×", "remove", extra[weapon.name]) if weapon.name in extra else ""),
            [cell(showings.get(name)) for name in headings],
        )
        for weapon, showings in compared
    ]
    title = f"One model of {scene.attacker.name} against {scene.target.name}"
    note = f"{heat_map.MEASURE} Beneath it are the scores needed, in order. A blast is taken to cover one model."
    return f'<h4>{page.text(title)}</h4>{_table("", headings, rows)}<p class="fine">{note}</p>'
