"""Many calculations side by side: weapons against one target, and every unit against every enemy."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.combat.form import Form
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.trials import Trial, is_ranged, trials
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Cover, Situation


class ExpectedLosses(NamedTuple):
    """What one attack does on average."""

    mean: Fraction
    """Models removed, or wounds on a lone model that has several."""
    scores: str
    is_estimate: bool
    obstacle: str = ""
    """Why it cannot hit at all, such as being out of range."""


def expected_losses(calculation: Calculation, target: UnitState) -> ExpectedLosses | None:
    """None where the calculation does nothing to the target."""
    checkpoint()
    odds = calculation.resolver.odds() if calculation.resolver else None
    chart = next((chart for chart in odds.charts if chart.unit == target.id), None) if odds else None
    if odds is None or chart is None:
        return None
    ours = replace(calculation, strips=tuple(each for each in calculation.strips if not each.is_reply))
    needed, mean = [each for each in ours.targets() if not each.is_aside], chart.distribution.mean()
    to_hit = [each for each in needed if each.name == needed[0].name]
    # A score that is merely too high to roll has a base, and one that the rules bar has only a reason.
    is_barred = not mean and to_hit and all(each.checks is None and not each.base.value for each in to_hit)
    return ExpectedLosses(mean, " / ".join(map(str, needed)), odds.is_estimate, needed[0].base.why if is_barred else "")


def distances(calculations: Iterable[Calculation]) -> dict[Fraction, str]:
    """The end of each stretch over which none of their scores changes, nearest first, with its name."""
    spans = (span for each in calculations if each.grid for span in each.grid.spans)
    return dict(sorted({span.inches: span.limit for span in spans if span.inches}.items()))


class Opponents(NamedTuple):
    """Every unit against every enemy, in one procedure."""

    procedure: Procedure
    units: Sequence[UnitState]
    state: BattleState | None = None

    def calculate(self, attacker: UnitState, target: UnitState, situation: Situation) -> Calculation:
        """Just as the calculator opens."""
        checkpoint()
        return self.procedure.calculate(Scene(attacker, target, self.state, situation), Form())

    def distances(self) -> dict[Fraction, str]:
        """Targets of one kind, whose effects change at the same distances, need be tried only once."""

        def sort_of(unit: UnitState) -> object:
            sorts = ((each.profile.kind, frozenset(each.effects.distances())) for each in unit.falling_order)
            return unit.side, frozenset(unit.statuses), *dict.fromkeys(sorts)

        targets = {sort_of(unit): unit for unit in self.units}.values()
        pairs = ((unit, target) for unit in self.units for target in targets if unit.side != target.side)
        return distances(self.calculate(*pair, Situation()) for pair in pairs)

    def losses(self, attacker: UnitState, target: UnitState, situation: Situation) -> ExpectedLosses | None:
        return expected_losses(self.calculate(attacker, target, situation), target)


def unit_trials(game: Game, scene: Scene, added: Sequence[Entry] = ()) -> list[Trial]:
    """Each weapon in the hands of the first who carries it. The rank and file try those that are added."""
    models = scene.attacker.falling_order
    every = [each for model in models for each in trials(game, scene, model)]
    for weapon in added:
        tried = trials(game, scene, game.armed_with(models[0], weapon))
        every += (each for each in tried if each.weapon.ref == weapon.ref)
    first: dict[tuple[str, str], Trial] = {}
    for each in every:
        first.setdefault((each.weapon.name, each.procedure.name), each)
    return list(first.values())


def weapons_compared(
    tried: Sequence[Trial], cover: Cover
) -> tuple[list[str], dict[str, dict[str, ExpectedLosses | None]]]:
    """The headings, which are distances and then procedures without any; and by weapon, what it does under each."""
    usual, rows = Situation(cover=cover), dict[str, dict[str, ExpectedLosses | None]]()
    limits = distances(each.at(usual) for each in tried)
    headings = list(limits.values())
    for each in tried:
        situations = {each.procedure.name: usual}
        if limits and is_ranged(each.procedure.calculate(each.scene, form := Form(only=each.weapon)), form):
            situations = {name: replace(usual, inches=inches) for inches, name in limits.items()}
        row = rows.setdefault(each.weapon.name, {})
        for name, situation in situations.items():
            row[name] = row.get(name) or expected_losses(each.at(situation), each.scene.target)
        headings += situations
    return list(dict.fromkeys(headings)), rows
