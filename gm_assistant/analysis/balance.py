"""Finds units that their enemies cannot harm. It is the slow part of the readiness check."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from msgspec.msgpack import encode
from msgspec.structs import replace

from gm_assistant.analysis.comparison import distances, expected_losses
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.plugin.calculation import Calculation, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.trials import trials
from gm_assistant.rules.situation import Situation
from gm_assistant.scenarios.readiness import Fix, Gap
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import listed


def walkovers(scenario: Scenario, units: Sequence[UnitState], game: Game) -> Iterator[Gap]:
    """Units that one of the other sides has no way to harm."""
    if not game.attacks():
        return
    for side, enemy in permutations(scenario.sides, 2):
        attackers = [unit for unit in units if unit.side == side.id]
        sorts = dict(_sorts(unit for unit in units if attackers and unit.side == enemy.id))
        if safe := list(dict.fromkeys(name for name, alone in sorts.values() if not _can_harm(attackers, alone, game))):
            text = f"Nothing on the side of {side.name} can harm {listed(safe, 'or')}."
            yield Gap(f"safe/{side.id}/{'/'.join(safe)}", text, Fix.EDIT_ROSTER, side.id, side.rosters[0])


def _sorts(units: Iterable[UnitState]) -> Iterator[tuple[bytes, tuple[str, UnitState]]]:
    """Each sort of model alone, since wounds count on a lone model and not only losses."""
    for unit in units:
        outside = [model for model in unit.standing if model.post not in INSIDE]
        for model in outside:
            name = unit.name if len(outside) == 1 else model.title
            alone = replace(unit, unit=replace(unit.unit, models=(model,)))
            yield encode((model.profile, model.gear, model.edits)), (name, alone)


def _can_harm(attackers: Sequence[UnitState], target: UnitState, game: Game) -> bool:
    shown = (expected_losses(attack, target) for attack in _attacks(attackers, target, game))
    return any(each and each.mean for each in shown)


def _attacks(attackers: Sequence[UnitState], target: UnitState, game: Game) -> Iterator[Calculation]:
    """As the calculator would open, and then with every weapon that anyone carries."""
    for procedure in game.attacks():
        yield from (procedure.calculate(Scene(unit, target), Form()) for unit in attackers)
    bearers = {
        entry.name: (unit, model) for unit in attackers for model in unit.standing for entry in game.gear_in_use(model)
    }
    for unit, model in {(unit.id, model.id): (unit, model) for unit, model in bearers.values()}.values():
        for trial in trials(game, Scene(unit, target), model):
            yield (usual := trial.at(Situation()))
            yield from (trial.at(Situation(inches)) for inches in list(distances([usual]))[:1])
