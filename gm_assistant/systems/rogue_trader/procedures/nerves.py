"""Tests of Leadership, Cool and Intelligence, whenever the GM calls for one."""

from typing import NamedTuple

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import blast
from gm_assistant.combat.target import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.game.calculation import Calculation, Result, Scene, Strip
from gm_assistant.game.resolvers import Branches, Casualties, Toll, Trial
from gm_assistant.play.events import Answered, StatusSet, Verdict
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.rogue_trader import morale
from gm_assistant.systems.rogue_trader.procedures import targets, victims
from gm_assistant.systems.rogue_trader.profile import score
from gm_assistant.systems.rogue_trader.statuses import AFRAID, CONFUSED, FRENZIED, HATING, PURSUING, ROUTING, SHOCKED


class Test(NamedTuple):
    name: str
    characteristic: str
    status: str
    """What failing leaves the unit in."""
    passed: str
    failed: str
    pass_ends_it: bool = True


TESTS = (
    Test(morale.ROUT_TEST, "Ld", ROUTING, "It fights on.", "It turns and runs 4″ at once.", pass_ends_it=False),
    Test(morale.RALLY_TEST, "Ld", ROUTING, "It rallies, and stands still next turn.", "It runs on."),
    Test(
        "Breaking off",
        "Ld",
        ROUTING,
        "It leaves at double rate, taking a parting blow.",
        "The retreat becomes a rout.",
        False,
    ),
    Test("Not following up", "Ld", "", "It stays where it is.", "It must follow up."),
    Test(morale.PURSUIT_TEST, "Ld", PURSUING, "It halts, and stands still next turn.", "It pursues 4″."),
    Test("Confusion", "Cl", CONFUSED, "Its head is clear.", "−1 to hit, half move, and no psychic powers."),
    Test("Frenzy", "Cl", FRENZIED, "It keeps its temper.", "+2 to hit; it must close at double rate, and cannot rout."),
    Test("Fear", "Cl", AFRAID, "It is unafraid.", "It cannot charge; if charged it routs; if shot it tests for rout."),
    Test(
        "Hatred", "Cl", HATING, "It keeps its head.", "It must advance and charge, and the hated enemy cannot rout it."
    ),
    Test("Unfamiliar equipment", "Int", "", "It has worked the thing out.", "It may try again next turn."),
)


def tests(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    owed = [each for each in morale.reminders(scene.state, rules) if each.unit == unit.id] if scene.state else []
    titles = [test.name for test in TESTS]
    default = titles.index(
        owed[0].title if owed else morale.RALLY_TEST if ROUTING in unit.statuses else morale.ROUT_TEST
    )
    test = TESTS[form.choice("test", "Test", titles, default)]
    modifiers = [Reason("GM", form.count("other", "Score ±", 0, -9, 9))]
    if test.name == morale.RALLY_TEST:
        form.new_row()
        alone = ["lone_model"] * (len(unit.standing) == 1)
        modifiers += targets.toggles(
            form, rules["rule:Rallying"], {"lone_model": "Alone", "cut_off": "Cut off"}, on=alone
        )
    needed = form.ruled(test.name, morale.steadiness(unit, test.characteristic, *modifiers))

    def result(verdict: Verdict, detail: str, is_in_status: bool) -> Result:
        settled = (Answered(each.key, unit.id, each.title, verdict) for each in owed if each.title == test.name)
        changes = bool(test.status) and is_in_status != (test.status in unit.statuses)
        return Result(
            f"{test.name} {verdict}", detail, (*settled, *([StatusSet(unit.id, test.status, is_in_status)] * changes))
        )

    stays = test.status in unit.statuses and not test.pass_ends_it
    resolver = Branches(Trial(needed, result("passed", test.passed, stays), result("failed", test.failed, True)))
    ignoring = (
        sorted({CONFUSED, FRENZIED} & unit.statuses.keys() - {test.status}) if test.characteristic == "Cl" else []
    )
    notes = [f"It ignores this test while it is {ignoring[0].lower()}."] if ignoring else []
    if test.name == morale.ROUT_TEST and not morale.can_rout(unit):
        notes.append(f"{unit.name} does not take rout tests.")
    return Calculation(strips=(Strip("", (needed,)),), notes=tuple(notes), resolver=resolver, results=resolver.results)


def shock(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, order = scene.target, scene.target.falling_order()
    hit = order[: form.count("hit", "Hit but not slain", 1, 1, len(order))]

    def scrape(model: Model) -> Blow:
        cool = form.ruled("shock", TargetNumber.at_most("Shock save", Reason("Cl", score(model, "Cl"))))
        return Blow(targets.SURE_HIT, targets.SURE_HIT, (cool,))

    blows, tally = victims.for_each(unit, hit, scrape), victims.mark_tally(unit, hit, SHOCKED)
    return Calculation(
        strips=(Strip("", blows[0].saves),),
        notes=("A shocked model cannot fire next turn, and fears every enemy. Behind cover it does nothing at all.",),
        resolver=Casualties((Toll(tally, blast("Shock", tally.room, blows), unit.name),)),
        tallies=(tally,),
    )
