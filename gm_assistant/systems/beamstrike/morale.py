"""An army's morale: what it began with, what it has now, and whether that leaves it shaken."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.play.state import BattleState
from gm_assistant.play.turn import SET_UP, Moment
from gm_assistant.play.units import FLED, OFF_TABLE, UnitState
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures
from gm_assistant.systems.beamstrike.kinds import REINFORCEMENT
from gm_assistant.systems.beamstrike.turn import BROKEN, FIRING, HELD_BY, PATIENT

ARMOURED_FROM = 2


class Morale(NamedTuple):
    start: int
    left: int
    shaken_at: int
    """What is left when it is first shaken."""
    since: Moment = SET_UP
    """When it last suffered a loss."""

    @property
    def is_shaken(self) -> bool:
        return self.left <= self.shaken_at and self.left < self.start


def worth(model: Model, rules: Rulebook) -> int:
    rule = rules["rule:Morale"]
    if "morale" in model.figures:
        return figures.figure(model, "morale")
    if figures.is_vehicle(model):
        return int(rule.number("vehicle")) * (figures.figure(model, "hull") >= ARMOURED_FROM)
    return int(rule.number("hero" if figures.is_hero(model) else "trooper")) * figures.is_on_foot(model)


def at_the_start(units: Iterable[Unit], rules: Rulebook) -> Morale:
    models = (model for unit in units for model in unit.models if model.post != REINFORCEMENT)
    start = sum(model.count * worth(model, rules) for model in models)
    half = ceil(start / 2)
    return Morale(start, start, half if rules["rule:Morale"].number("by_what_is_left") else start - half)


def of_army(side: str, state: BattleState, rules: Rulebook) -> Morale:
    """The dead of a fire phase are counted when it is over."""
    opening, name = at_the_start((unit.unit for unit in state.units_of(side)), rules), state.battle.army(side).name
    left, losses = 0, [SET_UP]
    for unit in state.units.values():
        holders = [status for status in unit.statuses if status.startswith(HELD_BY)]
        if holders != [HELD_BY + name] and (holders or unit.side != side):
            losses += [unit.statuses[each] for each in holders if unit.side == side]
            continue
        for model in unit.unit.models:
            if model.post != REINFORCEMENT or OFF_TABLE not in unit.statuses:
                lost = _lost(unit, model, state.moment)
                left += 0 if lost else worth(model, rules)
                losses += [lost] if lost else []
    return opening._replace(left=left, since=max(losses))


def ignores_it(model: Model, rules: Rulebook) -> bool:
    needs_no_skill = figures.is_robot(model) and not rules["rule:Morale"].number("robots_need_fanatic")
    return bool(needs_no_skill or figures.carries(model, "Fanatic") or model.profile.kind == "emplacement")


def is_wavering(side: str, state: BattleState, rules: Rulebook) -> bool:
    return state.side_has(side, BROKEN) or of_army(side, state, rules).is_shaken


def _lost(unit: UnitState, model: Model, now: Moment) -> Moment | None:
    condition = unit.condition(model.id)
    if not unit.is_slain(model):
        return unit.statuses.get(FLED)
    fell = condition.injuries[-1].when
    is_pending = PATIENT in condition.marks or (fell == now and now.phase == FIRING.name)
    return None if is_pending or figures.carries(model, "Medic") else fell
