"""Who has lost: by breaking or by being wiped out, or else on points when time is up."""

from collections.abc import Iterator
from fractions import Fraction

from gm_assistant.battle.events import SideSet
from gm_assistant.battle.state import BattleState
from gm_assistant.combat.form import Form
from gm_assistant.games.beamstrike import pricing, turn
from gm_assistant.games.beamstrike.statuses import BROKEN, DEFEATED
from gm_assistant.plugin.calculation import Calculation, Readout, Scene, Strip
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import FLED
from gm_assistant.wording import number


def is_defeated(side: str, state: BattleState) -> bool:
    """Support and objectives cannot fight on by themselves."""
    army = [unit for unit in state.units_of(side) if any(each.profile.kind != "asset" for each in unit.unit.models)]
    if army and not any(unit.is_in_play for unit in army):
        return True
    if (last := state.side_statuses.get((side, BROKEN))) is None:
        return False
    for _ in range(int(state.rules["rule:victory"].number("retreats"))):
        last = min(state.schedule.stage(side, phase).next_after(last) for phase in turn.MOVES)
    return last < state.moment


def verdicts(state: BattleState) -> Iterator[SideSet]:
    """Those that the battle has still to record. One is taken back if its cause is."""
    for side in state.battle.sides:
        if (has_lost := is_defeated(side, state)) != state.side_has(side, DEFEATED):
            yield SideSet(side, DEFEATED, has_lost)


def points_lost(side: str, state: BattleState) -> Fraction:
    """What has left the table is lost too."""
    every = ((unit, model) for unit in state.units_of(side) for model in unit.unit.models)
    lost = (model for unit, model in every if unit.is_slain(model) or FLED in unit.statuses)
    return Fraction(sum(pricing.price(model, state.rules).total for model in lost))


def victory(_rules: Rulebook, scene: Scene, _form: Form) -> Calculation:
    if (state := scene.state) is None:
        return Calculation(notes=("This counts the losses of a battle in play.",))
    names = state.battle.side_names
    lost = {side: points_lost(side, state) for side in names}
    left = [side for side in names if not is_defeated(side, state)]
    best = [names[side] for side in left if lost[side] == min(lost[each] for each in left)]
    verdict = "It is a draw, as things stand."
    if len(best) == 1:
        verdict = f"Ahead if the game ends now: {best[0]}." if left[1:] else f"The winner: {best[0]}."
    losses = tuple(Readout(names[side], number(points), ("points lost",)) for side, points in lost.items())
    return Calculation(strips=(Strip("", losses),), notes=(verdict,))
