"""What a GM should know of a scenario before it is played."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from msgspec.msgpack import encode
from msgspec.structs import replace

from gm_assistant.analysis.comparison import distances, expected_losses
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.pricing import Problem, price_of
from gm_assistant.plugin.calculation import Calculation, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.trials import trials
from gm_assistant.rules import names
from gm_assistant.rules.situation import Situation
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.wording import listed, percent

WIDEST_FAIR_GAP = Fraction(1, 4)


def oversights(scenario: Scenario, units: Sequence[UnitState], game: Game) -> Iterator[Problem]:
    """Quick to find."""
    totals = {
        side.id: price_of((each.unit for each in units if each.side == side.id), game).total for side in scenario.sides
    }
    strong, weak = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
    if totals[weak] and (gap := totals[strong] / totals[weak] - 1) > WIDEST_FAIR_GAP:
        sides = scenario.side_names
        text = f"{sides[strong]} cost {percent(gap)} more than {sides[weak]}."
        yield Problem(f"points/{strong}/{weak}", text)
    for each in scenario.objectives:
        is_own = each.counts == "alive"
        titles = (model.title for unit in units if (unit.side == each.side) == is_own for model in unit.unit.models)
        if each.counts in ("alive", "target slain") and names.key(each.model) not in map(names.key, titles):
            whose = "of that side" if is_own else "among its enemies"
            yield Problem(
                f"model/{each.side}/{each.model}", f"“{each.text}” needs a model called “{each.model}” {whose}."
            )


def walkovers(sides: dict[str, str], units: Sequence[UnitState], game: Game) -> Iterator[Problem]:
    """Units that one of the other sides has no way to harm. `sides` has their names by id."""
    if not game.attacks():
        return
    for side, enemy in permutations(sides, 2):
        attackers = [unit for unit in units if unit.side == side]
        sorts = dict(_sorts(unit for unit in units if attackers and unit.side == enemy))
        if safe := list(dict.fromkeys(name for name, alone in sorts.values() if not _can_harm(attackers, alone, game))):
            yield Problem(
                f"safe/{side}/{'/'.join(safe)}", f"Nothing on the side of {sides[side]} can harm {listed(safe, 'or')}."
            )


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
