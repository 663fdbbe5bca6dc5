"""Fear Tests and army routs: who takes them, and on what score."""

from typing import NamedTuple

from gm_assistant.battle.events import Acted, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation, stature
from gm_assistant.games.star_wars.stats import Combatant, roll_of
from gm_assistant.games.star_wars.statuses import IN_COVER, IN_ROUT, RETREATING, RETURNED
from gm_assistant.games.star_wars.weapons import ranged_weapons
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


class Headcount(NamedTuple):
    """An army's units. A ruling says whether an attached Leader is one of its own."""

    fighting: int
    start: int


def headcount(side: str, state: BattleState) -> Headcount:
    holding, are_apart = [], not state.rules["rule:army-rout"].number("leaders_with_squad")
    for unit in state.units_of(side):
        leaders = [model for model in unit.unit.models if are_apart and profile.is_leader(model)]
        parts = [[model for model in unit.unit.models if model not in leaders], *([model] for model in leaders)]
        holding += [state.is_fighting(unit) and not all(map(unit.is_slain, part)) for part in parts if part]
    return Headcount(sum(holding), len(holding))


def is_fearless(squad: Formation) -> bool:
    """It goes by the rank and file, where there are any."""
    rank_and_file = [each for each in squad.sorts if not profile.is_leader(each.model)]
    return all(each.immune(terms.FEAR) for each in rank_and_file or squad.sorts)


def shrugs_off_losses(squad: Formation) -> bool:
    """A Leader who outlives a squad of droids owes no tests for them."""
    rank_and_file = [model for model in squad.unit.unit.models if not profile.is_leader(model)]
    were_fearless = bool(rank_and_file) and all(
        Combatant.of(each, squad.rules).immune(terms.FEAR) for each in rank_and_file
    )
    return were_fearless or is_fearless(squad)


def has_cover_from_all(unit: UnitState, state: BattleState) -> bool:
    """Whether the map has every armed enemy, and scenery between it and each of them."""
    survey = survey_of(state)
    if (here := survey.point(unit)) is None:
        return False
    armed = (each for each in survey.enemies(unit) if any(ranged_weapons(run[0]) for run in each.runs))
    # An enemy in hiding would be given away by the bonus that it denies.
    foes = [each for each in armed if not state.is_unseen(each)]
    for foe in foes:
        if (there := survey.point(foe)) is None:
            return False
        line = there, stature(foe), here, stature(unit)
        if survey.sees(*line) and not survey.cover(*line):
            return False
    return bool(foes)


def fear_test(unit: UnitState, state: BattleState | None, rules: Rulebook, form: Form) -> TargetNumber:
    in_rout = form.toggle("rout", "Army routing", bool(state and state.side_has(unit.side, IN_ROUT)))
    cover_counts = not in_rout or (rules["rule:army-rout"].number("cover_at_first") and RETREATING not in unit.statuses)
    is_sheltered = IN_COVER in unit.statuses or bool(state and has_cover_from_all(unit, state))
    in_cover = bool(cover_counts) and form.toggle("cover", "In cover from all", is_sheltered)
    squad = Formation(unit, rules, state).commanded(form, terms.COURAGE)
    courage = squad.best(terms.COURAGE, {terms.SHELTERED: in_cover, terms.ARMY_ROUTING: in_rout})
    gm = Reason("GM", form.count("other", "Courage ±", 0, -9, 9))
    return form.ruled("", roll_of("Fear Test", rules, [*courage, gm]))


def fear_replies(unit: UnitState) -> tuple[Reply, Reply]:
    if RETREATING in unit.statuses:
        back = StatusSet(unit.id, RETREATING, on=False), Acted(unit.id, RETURNED, is_told=False)
        return Reply(PASSED, back, "It acts as usual again."), Reply(FAILED, (), "It retreats up to twice its move.")
    return Reply(PASSED), Reply(FAILED, (StatusSet(unit.id, RETREATING),), "It retreats in its next move.")
