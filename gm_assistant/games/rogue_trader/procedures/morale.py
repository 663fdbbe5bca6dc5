"""Tests of Leadership, Cool and Intelligence, whenever the GM calls for one."""

from itertools import chain

from gm_assistant.battle.events import Answered
from gm_assistant.battle.reminders import Agenda, Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import ROUTING, UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import morale
from gm_assistant.games.rogue_trader.morale_tests import RALLY, ROUT, TESTS
from gm_assistant.games.rogue_trader.procedures import targets, victims
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import CONFUSED, FRENZIED, SHOCKED
from gm_assistant.games.rogue_trader.tracker import melee, psychology, routs
from gm_assistant.plugin.calculation import Calculation, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, Trial
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


def tests(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    owed = _owed(unit, scene.state, rules) if scene.state and unit.id in scene.state.units else {}
    titles = [test.name for test in TESTS]
    likeliest = next(iter(owed), RALLY.name if ROUTING in unit.statuses else ROUT.name)
    test = TESTS[form.choice("test", "Test", titles, titles.index(likeliest))]
    modifiers = [Reason("GM", form.count("other", "Score ±", 0, -9, 9))]
    if test == RALLY:
        form.new_row()
        alone = ["lone_model"] * (len(unit.standing) == 1)
        modifiers += targets.toggles(
            form, rules["rule:Rallying"], {"lone_model": "Alone", "cut_off": "Cut off"}, on=alone
        )
    needed = form.ruled(test.name, morale.steadiness(unit, test.characteristic, *modifiers))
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
    ignoring = (
        sorted({CONFUSED, FRENZIED} & unit.statuses.keys() - {test.status}) if test.characteristic == "Cl" else []
    )
    notes = [f"It ignores this test while it is {ignoring[0].lower()}."] if ignoring else []
    if test == ROUT and not morale.can_rout(unit):
        notes.append(f"{unit.name} does not take rout tests.")
    return resolver.showing(needed, notes=notes)


def _owed(unit: UnitState, state: BattleState, rules: Rulebook) -> dict[str, Reminder]:
    """A test that is made here settles the one that is due."""
    every = chain(psychology.reminders(unit, state), routs.reminders(unit, state, rules), melee.reminders(state, rules))
    return {each.title: each for each in Agenda.of(state, every).due if each.unit == unit.id and each.test}


def shock(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, order = scene.target, scene.target.falling_order
    hit = order[: form.count("hit", "Hit but not slain", 1, 1, len(order))]

    def scrape(model: Model) -> Blow:
        cool = form.ruled("shock", TargetNumber.at_most("Shock save", Reason("Cl", score(model, "Cl"))))
        return Blow(targets.SURE_HIT, targets.SURE_HIT, (cool,))

    blows, tally = unit.for_each(hit, scrape), victims.mark_tally(unit, hit, SHOCKED)
    return Calculation(
        strips=(Strip("", blows[0].saves),),
        notes=("A shocked model cannot fire next turn, and fears every enemy. Behind cover it does nothing at all.",),
        resolver=Casualties((CasualtyRoll(tally, blast("Shock", tally.room, blows), unit.name),)),
        tallies=(tally,),
    )
