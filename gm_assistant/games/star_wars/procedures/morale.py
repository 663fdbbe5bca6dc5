"""Tests of Courage."""

from gm_assistant.battle.events import StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.star_wars import morale, turn
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation
from gm_assistant.games.star_wars.stats import roll_of
from gm_assistant.games.star_wars.statuses import REGROUPING, RETREATING
from gm_assistant.plugin.calculation import Calculation, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Trial
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


def fear(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, test = scene.target, morale.fear_test(scene.target, scene.state, rules, form)
    passed, failed = (Result(each.name, each.sequel, each.events) for each in morale.fear_replies(unit))
    notes = ["It takes no Fear Test for its losses."] if morale.is_fearless(Formation(unit, rules, scene.state)) else []
    return Branches(Trial(test, passed, failed)).showing(test, notes=notes)


def cohesion(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state, size = scene.target, scene.state, len(scene.target.standing)
    together = Reason("in cohesion", form.count("together", "Models in the largest group", max(size - 1, 1), 1, size))
    squad = Formation(unit, rules, state).commanded(form, terms.COURAGE)
    test = roll_of("Cohesion", rules, [*squad.best(terms.COURAGE), together])
    test = form.ruled("", TargetNumber.automatic(test.name, "it has no fear") if morale.is_fearless(squad) else test)
    until = state.schedule.stage("", turn.MOVEMENT).next_after(state.moment) if state else None
    passed = Result(PASSED, "It closes up in its next move.", (StatusSet(unit.id, REGROUPING, until=until),))
    failed = Result(FAILED, "It retreats in its next move.", (StatusSet(unit.id, RETREATING),))
    notes = ["Test as soon as anyone has no squadmate within 3″."]
    return Branches(Trial(test, passed, failed)).showing(test, notes=notes)
