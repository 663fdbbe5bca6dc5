"""Weapons side by side against the calculator's target, or every unit against every enemy."""

from functools import partial

from PySide6.QtWidgets import QLayout

from gm_assistant.analysis.comparison import ExpectedLosses, Opponents, unit_trials, weapons_compared
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Cover
from ui.panels import heat_map
from ui.panels.panel import Panel
from ui.services.background import Background
from ui.state.matchup import matchup_of
from ui.widgets import page
from ui.widgets.basics import button, column, row
from ui.widgets.entry_picker import EntryPicker
from ui.widgets.inputs import Choice

WEAPONS = "Weapons side by side"
NOTE = f"{heat_map.MEASURE} Beneath it are the scores needed, in order. A blast is taken to cover one model."
MOST_COLUMNS = 6


class ComparePanel(Panel):
    """Many of the calculator's answers at once."""

    def build(self) -> QLayout:
        self._job = Background(self)
        self._added: list[Entry] = []
        self._system = ""
        self._asked: object = None
        self._view = Choice[str]("Compare", lambda _view: self.redraw())
        self._map = heat_map.HeatMap("Comparison", self.workspace, self.redraw)
        self._add = EntryPicker("Add a weapon", self._add_weapon)
        self._cancel = button("Cancel", partial(self._show, page.muted("Cancelled.")), "quiet")
        self._page = page.Page("Weapons compared", self._remove_weapon)
        choices = row(self._view, self._map.range, self._map.cover, self._add, self._cancel)
        choices.setStretch(0, 1)
        return column(choices, self._page, self._map.page)

    def refresh(self) -> None:
        matchup = matchup_of(self.workspace)
        game, scene = matchup.game, Scene(*matchup.pair, matchup.scene.state)
        if game.id != self._system:
            self._system, self._added = game.id, []
        procedures = {each.name: each for each in game.attacks()}
        self._view.offer(
            [(WEAPONS, WEAPONS), *((f"Every unit: {name.lower()}", name) for name in procedures)],
            self._view.chosen,
            True,
        )
        procedure = procedures.get(self._view.chosen or "")
        self._add.setVisible(procedure is None)
        self._add.look_in(game.rules, ["weapon"])
        self._page.setVisible(procedure is None)
        self._map.page.setVisible(procedure is not None)
        self._map.offer_covers(game.manifest.covers)
        cover = self._map.cover.chosen or Cover.NONE
        if procedure:
            self._asked = None
            self._show("")
            units = [unit for unit in (matchup.forces or matchup.units).values() if unit.standing]
            self._map.show(game, Opponents(procedure, units, scene.state), matchup.sides)
        elif (asked := (game, scene, list(self._added), cover)) != self._asked:
            self._asked = asked
            self._map.stop()
            self._page.show_html(page.muted("Working it out…"))
            self._cancel.show()
            self._job.run(partial(_weapons, *asked), self._show)

    def _show(self, html: str) -> None:
        self._job.cancel()
        self._cancel.hide()
        self._page.show_html(html)

    def _add_weapon(self, weapon: Entry) -> None:
        self._added.append(weapon)
        self.redraw()

    def _remove_weapon(self, _verb: str, ref: str) -> None:
        self._added = [weapon for weapon in self._added if weapon.ref != ref]
        self.redraw()


def _weapons(game: Game, scene: Scene, added: list[Entry], cover: Cover) -> str:
    if not (scene.attacker.standing and scene.target.standing):
        return page.muted("Pick two units that have models left.")
    tried, extra = unit_trials(game, scene, added), {weapon.ref for weapon in added}
    headings, rows = weapons_compared(tried, cover)
    links = {each.weapon.name: page.link("×", "remove", each.weapon.ref) for each in tried if each.weapon.ref in extra}
    parts = [f"<h4>{page.text(f'One model of {scene.attacker.name} against {scene.target.name}')}</h4>"]
    for columns in heat_map.in_groups(headings, MOST_COLUMNS):
        head = "".join(f'<th width="{75 // len(columns)}%">{page.text(each)}</th>' for each in columns)
        body = ""
        for name, found in rows.items():
            if any(losses and not losses.obstacle for losses in map(found.get, columns)):
                cells = "".join(_cell(found.get(each)) for each in columns)
                body += f"<tr><td>{page.text(name)} {links.get(name, '')}</td>{cells}</tr>"
        parts.append(f'<table width="100%" class="tight"><tr><th width="23%"></th>{head}</tr>{body}</table>')
    return f'{"".join(parts)}<p class="fine">{NOTE}</p>'


def _cell(losses: ExpectedLosses | None) -> str:
    if losses and not losses.obstacle:
        words = f'<b>{heat_map.mean_of(losses)}</b><br><span class="fine">{page.text(losses.scores)}</span>'
    else:
        words = f'<span class="fine">{page.text(losses.obstacle)}</span>' if losses else "–"
    return f'<td align="center" valign="middle">{words}</td>'
