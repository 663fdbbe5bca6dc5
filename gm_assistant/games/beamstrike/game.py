"""Beamstrike as a plug-in."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.beamstrike import arsenal, cutouts, pricing, sheets, stats, turn
from gm_assistant.games.beamstrike.checks import army
from gm_assistant.games.beamstrike.kinds import KINDS, REINFORCEMENT
from gm_assistant.games.beamstrike.odds_questions import QUESTIONS
from gm_assistant.games.beamstrike.procedures import index
from gm_assistant.games.beamstrike.tracker.index import BeamstrikeTracker
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.printables import Footprint, Role, Scores, Template, Track
from gm_assistant.rules.entry import Entry, Member
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook


class Beamstrike(Game):
    id = "beamstrike"
    name = "Beamstrike"
    kinds = KINDS
    turns = turn.TURNS
    options: ClassVar = dict.fromkeys(turn.CONDITIONS.values(), False)
    statuses = (turn.CONCEALED, turn.DEPLOYED, *turn.IN_COVER)
    posts = ("Crew", "Passenger", REINFORCEMENT)
    questions = QUESTIONS
    stand_ins = (
        Member("Elite LA", 5, gear=("Gyrobolt rifle", "Targeter")),
        Member("Regular LA", 5, gear=("Laser rifle", "Sword")),
    )
    markers = cutouts.MARKERS
    monitor = ("Morale points", "Victory points")
    reference_figures = sheets.REFERENCE_FIGURES

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self.tracker = BeamstrikeTracker(rules)
        self._matchups = sheets.Matchups(rules)

    def stats(self, model: Model) -> list[Stat]:
        return stats.stat_line(model, self.rules)

    def other_stats(self, model: Model) -> list[Stat]:
        return stats.other_stats(model, self.rules)

    def wounds(self, model: Model) -> int:
        return 1

    def price(self, model: Model) -> Breakdown:
        return pricing.price(model, self.rules)

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        return pricing.unit_costs(unit, self.rules)

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return army.problems(unit, self.rules)

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return army.army_problems(roster, self.rules)

    def army_notes(self, units: Sequence[Unit]) -> list[str]:
        return army.notes(units, self.rules)

    def blanks(self, model: Model) -> tuple[str, ...]:
        return sheets.blanks(model)

    def procedures(self) -> list[Procedure]:
        return index.procedures(self.rules)

    def weapon_trials(self, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
        return index.weapon_trials(self.rules, scene, weapon)

    def gear_in_use(self, model: Model) -> list[Entry]:
        others = [item.entry for item in model.gear if item.entry.kind not in ("weapon", "pack")]
        return arsenal.everything(model, self.rules) + others

    def templates(self, models: Sequence[Model]) -> list[Template]:
        return cutouts.needed(models, self.rules)

    def stock_templates(self) -> list[Template]:
        return cutouts.stock(self.rules)

    def role(self, model: Model) -> Role:
        return cutouts.role(model)

    def footprint(self, model: Model) -> Footprint | None:
        return cutouts.footprint(model)

    def tracks(self, model: Model) -> list[Track]:
        return sheets.tracks(model)

    def blank_models(self) -> dict[str, Model]:
        return sheets.blank_models(self.rules)

    def matchup(self, scene: Scene) -> Iterable[Scores]:
        return self._matchups.of(scene)
