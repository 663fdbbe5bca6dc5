"""The story of a battle, with no word on how it is laid out."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from gm_assistant.battle import score
from gm_assistant.battle.log_lines import LogLine
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.measures import Verbatim
from gm_assistant.rules.status import FLED
from gm_assistant.wording import listed, number


class SideReport(NamedTuple):
    """One side's strength, units and score."""

    name: str
    colour: str
    strength: list[int]
    """Models in play at the start, and then as each turn ended."""
    units: list[tuple[str, int, int, str]]
    """Each one's name, size, survivors and statuses."""
    objectives: list[tuple[str, int, Fraction]]
    """Each one's text, how many times it was met, and the points for that."""
    points: Fraction


class TurnReport(NamedTuple):
    """What happened in one turn."""

    number: int
    losses: str
    phases: list[tuple[str, list[str]]]
    """A heading, and what happened."""


class Report(NamedTuple):
    """The content of a battle report."""

    title: str
    subtitle: str
    result: str
    sides: list[SideReport]
    turns: list[TurnReport]


def report(state: BattleState, lines: Sequence[LogLine], game: str) -> Report:
    battle = state.battle
    last_turn = max([1, state.moment.turn - 1, *(line.moment.turn for line in lines)])
    scores, totals = score.by_objective(state), score.totals(state)
    sides = [
        SideReport(
            army.name,
            army.colour,
            [sum(_strength(unit, turn) for unit in state.units_of(army.id)) for turn in range(last_turn + 1)],
            [(unit.name, unit.unit.size, len(unit.standing), _state(unit, state)) for unit in state.units_of(army.id)],
            [(each.objective.text, each.times, each.points) for each in scores if each.objective.side == army.id],
            totals[army.id],
        )
        for army in battle.armies
    ]
    phases: dict[int, list[tuple[str, list[str]]]] = {turn: [] for turn in range(1, last_turn + 1)}
    for moment, happened in groupby(lines, key=lambda line: line.moment):
        phases[moment.turn].append(
            (state.stage_name(moment), [Verbatim(line.in_full) if line.is_typed else line.in_full for line in happened])
        )
    turns = [TurnReport(turn, _losses(sides, turn), happened) for turn, happened in phases.items()]
    subtitle = f"{game} · as it stood at {state.heading(state.moment)}"
    return Report(battle.name, subtitle, _result(sides) if scores else "", sides, turns)


def _state(unit: UnitState, state: BattleState) -> str:
    return ", ".join(map(state.label, unit.statuses)) if unit.standing else "Wiped out"


def _strength(unit: UnitState, turn: int) -> int:
    if FLED in unit.statuses and unit.statuses[FLED].turn <= turn:
        return 0
    injuries = (injury for condition in unit.conditions.values() for injury in condition.injuries)
    return unit.unit.size - sum(injury.fatal and injury.when.turn <= turn for injury in injuries)


def _losses(sides: list[SideReport], turn: int) -> str:
    lost = [f"{side.name} {count}" for side in sides if (count := side.strength[turn - 1] - side.strength[turn])]
    return f"Slain or fled: {', '.join(lost)}." if lost else "No losses."


def _result(sides: list[SideReport]) -> str:
    best = max(side.points for side in sides)
    leaders = [side.name for side in sides if side.points == best]
    scores = ", ".join(f"{side.name} {number(side.points)}" for side in sides)
    return f"{'Ahead' if len(leaders) == 1 else 'Level'} on victory points: {listed(leaders)} ({scores})."
