"""Tests of Leadership, Cool and Intelligence, whenever the GM calls for one."""

from collections.abc import Callable

from gm_assistant.battle.events import Answered
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import morale
from gm_assistant.games.rogue_trader.morale import RALLY, ROUT, TESTS
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import CONFUSED, FRENZIED, ROUTING, SHOCKED
from gm_assistant.plugin.calculation import Calculation, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Trial
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook

TestsOwed = Callable[[UnitState, BattleState], dict[str, Reminder]]


def tests(tests_owed: TestsOwed, rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A test that is made here settles the one that is due."""
    unit = scene.target
    owed = tests_owed(unit, scene.state) if scene.state and unit.id in scene.state.units else {}
    titles = [test.name for test in TESTS]
    likeliest = next(iter(owed), RALLY.name if ROUTING in unit.statuses else ROUT.name)
    test = TESTS[form.choice("test", "Test", titles, titles.index(likeliest))]
    modifiers = [Reason("GM", form.count("other", "Score ±", 0, -9, 9))]
    if test == RALLY:
        form.new_row()
        labels = {"lone_model": "Alone", "cut_off": "Cut off"}
        modifiers += rolls.toggles(form, rules["rule:Rallying"], labels, lone_model=len(unit.standing) == 1)
    needed = form.ruled(test.name, morale.steadiness(unit, test.characteristic, rules, *modifiers))
    reminder = owed.get(test.name)
    passed, failed = (
        Result(
            f"{test.name} {reply.name.lower()}",
            reply.sequel,
            (Answered(reminder.key, unit.id, "", reply.name), *reply.events) if reminder else reply.events,
        )
        for reply in (reminder.replies[:2] if reminder else test.replies(unit))
    )
    resolver = Branches(Trial(needed, passed, failed))
    ignoring = [each for each in (CONFUSED, FRENZIED) if each in unit.statuses and each != test.status]
    notes = []
    if ignoring and test.characteristic == "Cl":
        notes.append(f"It ignores this test while it is {rules.label(ignoring[0]).lower()}.")
    if test == ROUT and not morale.can_rout(unit, rules):
        notes.append(f"{unit.name} does not take rout tests.")
    return resolver.showing(needed, notes=notes)


def shock(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    hit = victims.ask_how_many(form, "hit", "Hit but not slain", unit.falling_order, 1)

    def scrape(model: Model) -> Blow:
        cool = form.ruled("shock", TargetNumber.at_most("Shock save", Reason("Cl", score(model, "Cl"))))
        return Blow(rolls.SURE_HIT, rolls.SURE_HIT, (cool,))

    blows = unit.for_each(hit, scrape)
    note = "A shocked model cannot fire next turn, and fears every enemy. Behind cover it does nothing at all."
    return victims.hit_once(unit, victims.tally(unit, hit, rules, SHOCKED), "Shock", blows, blows[0].saves, note)
