"""Which power a forecast's psyker uses, and on whom."""

from collections.abc import Iterator

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges, weapons
from gm_assistant.games.rogue_trader.statuses import ROUTING, power_behind
from gm_assistant.plugin.commander import Attempt, Tape
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE

DANGER = 24
"""A psyker raises an aura once an enemy is so near."""


def is_played(power: Entry) -> bool:
    return _is_attack(power) or _is_guard(power) or _is_cure(power) or _is_rally(power)


def attempts(unit: UnitState, tape: Tape, rules: Rulebook) -> Iterator[Attempt]:
    """Rallying comes first, then attacks, then the psyker's own good. Of each sort, the dearest that it can pay for."""
    known = list(enumerate((model, item.entry) for model in unit.standing for item in model.items("power")))
    known.sort(key=lambda each: (not _is_rally(each[1][1]), not _is_attack(each[1][1]), -each[1][1].number("cost")))
    for place, (psyker, power) in known:
        if "psi_level" not in psyker.figures or power.number("cost") <= gauges.psi_points(unit, psyker):
            for target in _targets(unit, psyker, power, tape, rules):
                yield Attempt("Psionics", target, {"power": place, "covered": 2})


def _targets(unit: UnitState, psyker: Model, power: Entry, tape: Tape, rules: Rulebook) -> Iterator[UnitState]:
    state, reach, enemies = tape.state, power.number("range"), tape.enemies(unit)
    status = rules.status_named(weapons.inflicted(power)) if weapons.inflicted(power) else None
    if _is_rally(power):
        routers = (each for each in state.units_of(unit.side) if each.is_on_table and ROUTING in each.statuses)
        yield from (each for each in routers if tape.inches(unit, each) <= reach)
    elif _is_attack(power):
        for enemy in state.linked(unit, IN_MELEE) or (each for each in enemies if tape.inches(unit, each) <= reach):
            is_open = state.is_fighting(enemy) and not state.is_unseen(enemy) and status not in enemy.statuses
            if is_open and tape.situation(unit, enemy).in_sight:
                yield enemy
    elif _is_cure(power):
        if any(map(unit.wounds_on, unit.standing)):
            yield unit
    elif _is_guard(power) and any(tape.inches(unit, each) <= DANGER for each in enemies[:1]):
        held = unit.statuses_of(psyker)
        has_aura = any(power_behind(each.id, rules).number("aura") for each in held)
        if status not in held and not (has_aura and power.number("aura")):
            yield unit


def _is_attack(power: Entry) -> bool:
    return weapons.has_effect(power) and "helpful" not in power.tags and bool(power.number("range"))


def _is_guard(power: Entry) -> bool:
    is_own = "helpful" in power.tags and "range" not in power.figures and "teleports" not in power.tags
    return is_own and bool(weapons.inflicted(power))


def _is_cure(power: Entry) -> bool:
    return "heals" in power.figures


def _is_rally(power: Entry) -> bool:
    return "helpful" in power.tags and "ends" in power.figures
