"""Many calculations side by side: weapons against one target, and every unit against every enemy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.form import Form
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry


class ExpectedLosses(NamedTuple):
    mean: Fraction
    """Models removed, or wounds on a lone model that has several."""
    scores: str
    is_estimate: bool


def expected_losses(calculation: Calculation, target: UnitState) -> ExpectedLosses | None:
    """None where the calculation does nothing to the target."""
    checkpoint()
    odds = calculation.resolver.odds() if calculation.resolver else None
    chart = next((chart for chart in odds.charts if chart.unit == target.id), None) if odds else None
    if odds is None or chart is None:
        return None
    scores = " / ".join(str(each) for each in calculation.targets() if each.name != "Deviates")
    return ExpectedLosses(chart.distribution.mean(), scores, odds.is_estimate)


def weapons_compared(
    game: Game, scene: Scene, weapons: Sequence[Entry]
) -> list[tuple[Entry, dict[str, ExpectedLosses | None]]]:
    return [
        (
            weapon,
            {name: expected_losses(trial, scene.target) for name, trial in game.weapon_trials(scene, weapon).items()},
        )
        for weapon in weapons
    ]


def matrix(
    procedure: Procedure, situation: int, attackers: Sequence[UnitState], targets: Sequence[UnitState]
) -> list[list[ExpectedLosses | None]]:
    return [
        [
            expected_losses(procedure.calculate(Scene(attacker, target), Form({"situation": situation})), target)
            for target in targets
        ]
        for attacker in attackers
    ]
