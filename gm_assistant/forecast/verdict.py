"""Who has won, and what each unit did."""

from collections import defaultdict
from fractions import Fraction

from gm_assistant.battle import score
from gm_assistant.battle.setup import Battle, Objective
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forecast.plans import claims_in
from gm_assistant.forecast.playout import Playout
from gm_assistant.rules.status import BEATEN, FLED
from gm_assistant.wording import listed


def is_scored(battle: Battle) -> bool:
    """Whether victory points decide it. They cannot if only a GM could score all that some side is after."""
    claims = claims_in(battle)
    return {each.side for place, each in enumerate(battle.objectives) if each.counts or place in claims} >= set(
        battle.sides
    )


def unscored(state: BattleState) -> list[Objective]:
    """Those that only a GM could score, and has not."""
    battle = state.battle
    timed = {each.place_scored(battle.objectives) for each in battle.timers if each.title in state.countdowns}
    played = {*timed, *state.scored, *claims_in(battle)}
    return [each for place, each in enumerate(battle.objectives) if not (each.counts or place in played)]


def in_words(playout: Playout) -> str:
    has_own_rule = playout.commander.points_lost(playout.state.battle.sides[0], playout.state) is not None
    losses = "fewer points" if has_own_rule else "the smaller share of its points"
    usual = f"the last side left fighting wins, or else the one that has lost {losses}."
    if is_scored(playout.state.battle):
        return f"The most victory points win{_points_left_out(playout.state)}. If they are level, {usual}"
    return usual.capitalize()


def _points_left_out(state: BattleState) -> str:
    if not (objectives := unscored(state)):
        return ""
    each_side = (
        f"{sum(each.points for each in objectives if each.side == army.id):g} for {army.name}"
        for army in state.battle.armies
    )
    return f", leaving out those that only a GM can score: {listed(each_side)}"


def is_over(state: BattleState) -> bool:
    """A side that is only running may yet rally."""
    beaten = {side for side, status in state.side_statuses if BEATEN in state.rules.status(status).tags}
    return len({unit.side for unit in state.units.values() if unit.is_in_play} - beaten) < 2


def winner(playout: Playout) -> str:
    """Empty for a draw."""
    state = playout.state
    points = score.totals(state) if is_scored(state.battle) else {}
    ranks = {
        side: (points.get(side, 0), any(map(state.is_fighting, state.units_of(side))), -_lost(side, playout))
        for side in state.battle.sides
    }
    best = [side for side, rank in ranks.items() if rank == max(ranks.values())]
    return "" if best[1:] else best[0]


def _lost(side: str, playout: Playout) -> Fraction:
    if (points := playout.commander.points_lost(side, playout.state)) is not None:
        return points
    whole = lost = Fraction(0)
    for unit in playout.state.units_of(side):
        for model in unit.unit.models:
            whole += (price := Fraction(playout.estimates.price(model)))
            if FLED in unit.statuses or unit.is_slain(model):
                lost += price
    return lost / (whole or 1)


def harm(playout: Playout) -> tuple[dict[str, float], dict[str, float]]:
    """The points that each unit did and took. A model's are shared among those who wounded it, by their wounds."""
    done, taken = defaultdict[str, float](float), defaultdict[str, float](float)
    units, opening = playout.state.units, playout.memory.as_given.units

    def began_as(unit: UnitState) -> str:
        """Empty for one that was not in the battle at all."""
        if unit.id in opening:
            return unit.id
        return next(
            (key for key, each in opening.items() for model in unit.unit.models if each.unit.model(model.id)), ""
        )

    for unit in units.values():
        for model in (each for each in unit.unit.models if unit.condition(each.id).injuries):
            injuries = unit.condition(model.id).injuries
            share = 1 if unit.is_slain(model) else min(unit.wounds_on(model) / playout.game.wounds(model), 1)
            points, wounds = playout.estimates.price(model) * share, sum(each.wounds for each in injuries) or 1
            taken[began_as(unit)] += points
            for injury in injuries:
                if (by := units.get(injury.by)) and by.side != unit.side:
                    done[began_as(by)] += points * injury.wounds / wounds
    return dict(done), dict(taken)
