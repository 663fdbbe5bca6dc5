"""Rogue Trader as a plug-in."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from gm_assistant.forces.memo import remembered
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.game.base import Game, Stat, Template
from gm_assistant.game.calculation import Calculation, Procedure, Scene
from gm_assistant.play.state import BattleState
from gm_assistant.rules.entry import Entry, Figure, Member
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.aftermath import Fate, Judge
from gm_assistant.systems.rogue_trader import aftermath, pricing, problems, profile, stats, weapons
from gm_assistant.systems.rogue_trader.kinds import CHARACTERISTICS, KINDS
from gm_assistant.systems.rogue_trader.procedures import index
from gm_assistant.systems.rogue_trader.procedures.deviation import deviates
from gm_assistant.systems.rogue_trader.questions import QUESTIONS
from gm_assistant.systems.rogue_trader.statuses import AT_THE_START
from gm_assistant.systems.rogue_trader.tracker.index import RogueTraderTracker
from gm_assistant.systems.rogue_trader.turn import OPTIONS, TURNS
from gm_assistant.wording import number

# Most area weapons use this marker. Everyone gets one, so having it tells nothing of the enemy's weapons.
STANDARD_RADIUS = Fraction(3, 2)


class RogueTrader(Game):
    id = "rogue-trader"
    name = "Rogue Trader"
    kinds = KINDS
    turns = TURNS
    options = OPTIONS
    statuses = AT_THE_START
    posts = ("Personality", "Crew", "Passenger", "Rider", "Mount")
    questions = QUESTIONS
    stand_ins = (
        Member("Marine", 5, gear=("Bolt gun", "Bolt pistol", "Powered armour")),
        Member("Ork", 5, gear=("Bolt gun", "Hand weapon", "Flak armour")),
    )

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self.tracker = RogueTraderTracker(rules)
        self._stats = remembered(partial(stats.stat_line, rules=rules))
        self._prices = remembered(partial(pricing.price, rules=rules))

    def stats(self, model: Model) -> list[Stat]:
        return self._stats(model)

    def other_stats(self, model: Model) -> list[Stat]:
        return stats.other_stats(model)

    def figures(self, model: Model) -> dict[str, Figure]:
        return {key: profile.score(model, key) for key in CHARACTERISTICS if key in model.figures}

    def wounds(self, model: Model) -> int:
        return profile.wounds(model)

    def seen_as(self, model: Model) -> str:
        """Its race, without its rank."""
        race, name = model.profile.group, model.profile.name
        return race if race and name.startswith(race) else name

    def price(self, model: Model) -> Breakdown:
        return self._prices(model)

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return problems.problems(unit, self.rules)

    def procedures(self) -> list[Procedure]:
        return index.procedures(self.rules)

    def fates(self, state: BattleState, judge: Judge) -> Iterable[Fate]:
        return aftermath.fates(state, judge, self.rules)

    def weapon_trials(self, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
        return index.weapon_trials(self.rules, scene, weapon)

    def gear_in_use(self, model: Model) -> list[Entry]:
        return weapons.carried(model) + [item.entry for item in model.gear if item.entry.kind != "weapon"]

    def templates(self, models: Iterable[Model]) -> list[Template]:
        needed = {weapon.number("area") for model in models for weapon in weapons.carried(model)}
        return [
            Template(
                f"{number(radius)}″ radius", 2 * radius, f"Deviates on {deviates(radius, self.rules)}", has_clock=True
            )
            for radius in sorted((needed | {STANDARD_RADIUS}) - {0})
        ]
