"""Beamstrike as a plug-in."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Item, Model, Roster, Unit
from gm_assistant.games.beamstrike import cutouts, namesakes, pricing, profile, sheets, stats, weapons
from gm_assistant.games.beamstrike.checks import army
from gm_assistant.games.beamstrike.commander import BeamstrikeCommander
from gm_assistant.games.beamstrike.odds_questions import QUESTIONS
from gm_assistant.games.beamstrike.outfitter import BeamstrikeOutfitter
from gm_assistant.games.beamstrike.procedures import index
from gm_assistant.games.beamstrike.procedures.suited import suited
from gm_assistant.games.beamstrike.tracker.index import BeamstrikeTracker
from gm_assistant.games.beamstrike.turn import FIRE
from gm_assistant.games.beamstrike.vocabulary import VOCABULARY
from gm_assistant.loading import folder_of
from gm_assistant.plugin.calculation import Procedure, Scene
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.printables import Footprint, Mount, Role, Template, Track
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.situation import Situation


class Beamstrike(Game, pack=folder_of("rulesdata") / "beamstrike"):
    """Beamstrike 1.2, for 15 mm science fiction skirmishes."""

    vocabulary = VOCABULARY
    blasts = "Template", "Automatic hit"
    tracker_class = BeamstrikeTracker
    commander_class = BeamstrikeCommander
    outfitter_class = BeamstrikeOutfitter
    questions = QUESTIONS

    def stats(self, model: Model) -> list[Stat]:
        return stats.stat_line(model, self.rules)

    def other_stats(self, model: Model) -> list[Stat]:
        return stats.other_stats(model, self.rules)

    def price(self, model: Model) -> Breakdown:
        return pricing.price(model, self.rules)

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        return pricing.unit_costs(unit, self.rules)

    def as_meant(self, model: Model) -> Model:
        return namesakes.as_meant(model, self.rules)

    def is_unarmed_hero(self, model: Model) -> bool:
        return profile.is_hero(model) and not model.items("weapon", "melee", "pack")

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return army.problems(unit, self.rules)

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return army.army_problems(roster, self.rules)

    def army_notes(self, units: Sequence[Unit]) -> list[str]:
        return army.notes(units, self.rules)

    def sheet_rules(self, model: Model) -> list[Entry]:
        """An alien's profile that has rules of its own, without the figures that its line shows."""
        own = model.profile
        is_special = own.effects or own.rolls or {"wounds", "target"} & {*own.figures}
        return [replace(own, figures={})] if is_special and model.effects.has("species") else []

    def seen_as(self, model: Model) -> str:
        """A figure shows its people and its armour, but not its training or its rank."""
        if model.profile.kind == "troop" and "armour" in model.figures:
            is_generic = model.profile.group in ("", model.profile.figures.get("training"))
            return f"{'Figure' if is_generic else model.profile.group} in {model.figures['armour']}"
        return model.profile.name

    def blanks(self, model: Model) -> tuple[str, ...]:
        return sheets.blanks(model)

    def procedures(self) -> list[Procedure]:
        return index.procedures(self.rules)

    def suited(self, unit: UnitState, state: BattleState) -> list[str]:
        return suited(unit, state)

    def armed_with(self, model: Model, weapon: Entry) -> Model:
        armed = super().armed_with(model, weapon)
        if weapons.is_launcher(weapon) and not model.items("pack"):
            return replace(armed, gear=(*armed.gear, Item(self.rules["pack:specialised-grenade-pack"])))
        return armed

    def gear_in_use(self, model: Model) -> list[Entry]:
        others = [item.entry for item in model.gear if item.entry.kind not in ("weapon", "pack")]
        return weapons.everything(model, self.rules) + others

    def templates(self, models: Sequence[Model]) -> list[Template]:
        return cutouts.needed(models, self.rules)

    def template_of(self, weapon: Entry, situation: Situation) -> Template | None:
        return cutouts.of_weapon(weapon, self.rules)

    def stock_templates(self) -> list[Template]:
        return cutouts.stock(self.rules)

    def role(self, model: Model) -> Role:
        return cutouts.role(model)

    def main_weapon(self, model: Model) -> Entry | None:
        return cutouts.main_weapon(model)

    def mounts(self, model: Model) -> list[Mount]:
        return sheets.mounts(model)

    def footprint(self, model: Model) -> Footprint | None:
        return cutouts.footprint(model)

    def tracks(self, model: Model) -> list[Track]:
        return sheets.tracks(model)

    def blank_models(self) -> dict[str, Model]:
        return sheets.blank_models(self.rules)

    def as_target(self, model: Model, cause: str) -> Model:
        worn = tuple(item for item in model.gear if item.entry.kind not in ("weapon", "pack", "melee"))
        return replace(model, gear=worn) if cause == FIRE else model

    def matchup_title(self, weapon: Entry, scene: Scene) -> str:
        return sheets.matchup_title(weapon, scene, self.rules)
