"""The calculator's answers, kept so that one that has been rehearsed or undone is not worked out again."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.combat.form import Form, Input
from gm_assistant.combat.odds import Odds
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.remembering import Recent

MOST_KEPT = 40
AS_IF_IN_SIGHT = "These are the scores if it is in sight after all."


class Working(NamedTuple):
    """A calculation, with the questions that it asked."""

    calculation: Calculation
    inputs: tuple[Input, ...] = ()
    odds: Callable[[], Odds] | None = None
    """It remembers its answer."""


class Workings:
    """The latest, each under all that it depends on."""

    def __init__(self) -> None:
        self._kept = Recent[Working](MOST_KEPT)

    def of(
        self, game: Game, procedure: Procedure, scene: Scene, settings: dict[str, float], map_denies_sight: bool
    ) -> Working:
        given = scene, dict(settings), map_denies_sight
        return self._kept.recall((game, procedure.name, given), lambda: _worked_out(procedure, *given))


def _worked_out(procedure: Procedure, scene: Scene, settings: dict[str, float], map_denies_sight: bool) -> Working:
    needed = (scene.target,) if procedure.fallen_may_act else (scene.attacker, scene.target)
    if fallen := [unit.name for unit in needed if not unit.standing]:
        return Working(Calculation(notes=(f"{fallen[0]} has no models left. Click another unit.",)))
    form = Form(settings)
    calculation = procedure.calculate(scene, form)
    if map_denies_sight and not _can_hit(calculation):
        # The map only advises, so its word alone never leaves the GM with nothing to roll.
        scene, form = replace(scene, situation=replace(scene.situation, in_sight=True)), Form(settings)
        calculation = procedure.calculate(scene, form)
        calculation = replace(calculation, notes=(AS_IF_IN_SIGHT, *calculation.notes))
    return Working(calculation, tuple(form.inputs), cache(calculation.resolver.odds) if calculation.resolver else None)


def _can_hit(calculation: Calculation) -> bool:
    if calculation.resolver is None:
        return False
    if calculation.firers:
        return any(each.numbers and not each.excuse for each in calculation.firers)
    return calculation.grid is None or calculation.grid.chosen.chance > 0
