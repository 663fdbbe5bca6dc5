"""Rogue Trader as a plug-in."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from gm_assistant.forces.memo import remembered
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.game.base import Game, Procedure, Stat, Template
from gm_assistant.play.reminders import Reminder
from gm_assistant.play.state import BattleState
from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader import morale, pricing, problems, profile, stats, weapons
from gm_assistant.systems.rogue_trader.kinds import CHARACTERISTICS, KINDS
from gm_assistant.systems.rogue_trader.melee import melee
from gm_assistant.systems.rogue_trader.shooting import deviation, shooting
from gm_assistant.systems.rogue_trader.turn import FIRE, HIDDEN, MELEE, STATUSES, TURN
from gm_assistant.wording import number

# Most area weapons use this marker. Everyone gets one, so having it tells nothing of the enemy's weapons.
STANDARD_RADIUS = Fraction(3, 2)


class RogueTrader(Game):
    id = "rogue-trader"
    name = "Rogue Trader"
    folder = "rogue_trader"
    kinds = KINDS
    turn = TURN
    statuses = STATUSES
    posts = ("Personality", "Crew", "Passenger", "Rider", "Mount")

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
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

    def price(self, model: Model) -> Breakdown:
        return self._prices(model)

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return problems.problems(unit, self.rules)

    def procedures(self) -> list[Procedure]:
        return [
            Procedure("Shooting", FIRE, ("Firer", "Target"), partial(shooting, self.rules), (HIDDEN,)),
            Procedure("Hand-to-hand", MELEE, ("Attacker", "Defender"), partial(melee, self.rules), (HIDDEN,)),
        ]

    def reminders(self, state: BattleState) -> list[Reminder]:
        return list(morale.reminders(state, self.rules))

    def gear_in_use(self, model: Model) -> list[Entry]:
        return weapons.carried(model) + [item.entry for item in model.gear if item.entry.kind != "weapon"]

    def templates(self, models: Iterable[Model]) -> list[Template]:
        needed = {weapon.number("area") for model in models for weapon in weapons.carried(model)}
        return [
            Template(f"{number(radius)}″ radius", radius, f"Deviates on {deviation(radius, self.rules)}")
            for radius in sorted((needed | {STANDARD_RADIUS}) - {0})
        ]
