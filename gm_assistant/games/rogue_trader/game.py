"""Rogue Trader as a plug-in."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.caching import remembered
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.rogue_trader import aftermath, checks, cutouts, pricing, profile, sheets, stats, weapons
from gm_assistant.games.rogue_trader.commander import RogueTraderCommander
from gm_assistant.games.rogue_trader.kinds import CHARACTERISTICS, KINDS
from gm_assistant.games.rogue_trader.odds_questions import QUESTIONS
from gm_assistant.games.rogue_trader.outfitter import RogueTraderOutfitter
from gm_assistant.games.rogue_trader.procedures import index
from gm_assistant.games.rogue_trader.procedures.suited import suited
from gm_assistant.games.rogue_trader.tracker.index import RogueTraderTracker, tests_owed
from gm_assistant.games.rogue_trader.vocabulary import VOCABULARY
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.printables import Template
from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Situation
from gm_assistant.scenarios.aftermath import Fate, Judge


class RogueTrader(Game):
    """Rogue Trader (1987)."""

    id = "rogue-trader"
    name = "Rogue Trader"
    kinds = KINDS
    vocabulary = VOCABULARY
    blasts = "Blast", "Mines and support"
    tracker_class = RogueTraderTracker
    commander_class = RogueTraderCommander
    outfitter_class = RogueTraderOutfitter
    questions = QUESTIONS
    reference_figures = sheets.REFERENCE_FIGURES

    other_stats = staticmethod(stats.other_stats)
    wounds = staticmethod(profile.wounds)
    tracks = staticmethod(sheets.tracks)
    mounts = staticmethod(sheets.mounts)
    main_weapon = staticmethod(cutouts.main_weapon)
    role = staticmethod(cutouts.role)
    footprint = staticmethod(cutouts.footprint)

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self._stats = remembered(partial(stats.stat_line, rules=rules))
        self._prices = pricing.pricer(rules)

    def stats(self, model: Model) -> list[Stat]:
        return self._stats(model)

    def as_it_stands(self, unit: UnitState, model: Model) -> Model:
        return profile.with_statuses(unit, model, self.rules)

    def figures(self, model: Model) -> dict[str, Figure]:
        return {key: profile.score(model, key) for key in CHARACTERISTICS if key in model.figures}

    def seen_as(self, model: Model) -> str:
        """Its race, without its rank."""
        race, name = model.profile.group, model.profile.name
        return race if race and name.startswith(race) else name

    def price(self, model: Model) -> Breakdown:
        return self._prices(model)

    def can_use(self, model: Model, gear: Entry) -> bool:
        return checks.can_use(model, gear)

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return checks.problems(unit, self.rules)

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return checks.army_problems(roster, self.rules)

    def procedures(self) -> list[Procedure]:
        return index.procedures(self.rules, tests_owed)

    def suited(self, unit: UnitState, state: BattleState) -> list[str]:
        return suited(unit, state)

    def is_unarmed_hero(self, model: Model) -> bool:
        is_hero = not aftermath.RANKS.isdisjoint(model.profile.tags)
        return is_hero and not model.items("weapon") and not model.effects.has("natural-weapons")

    def has_recovery(self) -> bool:
        return True

    def fates(self, state: BattleState, judge: Judge) -> Iterable[Fate]:
        return aftermath.fates(state, judge, self.rules)

    def gear_in_use(self, model: Model) -> list[Entry]:
        return weapons.carried(model) + [item.entry for item in model.gear if item.entry.kind != "weapon"]

    def templates(self, models: Sequence[Model]) -> list[Template]:
        return cutouts.needed(models, self.rules)

    def template_of(self, weapon: Entry, situation: Situation) -> Template | None:
        return cutouts.of_weapon(weapon, situation, self.rules)

    def stock_templates(self) -> list[Template]:
        return cutouts.stock(self.rules)

    def turning_ratio(self, model: Model) -> Fraction:
        return average(model.figures.get("TRR"))

    def sheet_rules(self, model: Model) -> list[Entry]:
        return sheets.sheet_rules(model, self.rules)

    def blank_models(self) -> dict[str, Model]:
        return sheets.blank_models(self.rules)
