"""Tests of Courage, roll-offs of Initiative, and what is left of a move."""

from fractions import Fraction

from msgspec import Struct

from gm_assistant.battle.events import Acted, Linked, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED
from gm_assistant.battle.units import IN_MELEE, RETREATING
from gm_assistant.combat import roll_off
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import commands, kinds, morale, profile, turn
from gm_assistant.games.star_wars.procedures.blows import readout, roll_of
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Trial
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

LONGEST_MOVE = 99


def _test(test: TargetNumber, passed: Result, failed: Result, *notes: str) -> Calculation:
    return Branches(Trial(test, passed, failed)).showing(test, notes=notes)


def fear(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    passed, failed = (Result(each.name, each.sequel, each.events) for each in morale.fear_replies(unit))
    notes = ["Droids take no Fear Test for their losses."] * morale.is_droids(unit)
    return _test(morale.fear_test(unit, scene.state, rules, form), passed, failed, *notes)


def cohesion(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state, size = scene.target, scene.state, len(scene.target.standing)
    together = Reason("in cohesion", form.count("together", "Models in the largest group", max(size - 1, 1), 1, size))
    test = roll_of("Cohesion", rules, [*commands.ask(unit, state, form, kinds.COURAGE).best(kinds.COURAGE), together])
    until = state.schedule.stage("", turn.MOVEMENT.name).next_after(state.moment) if state else None
    return _test(
        form.ruled("", TargetNumber.automatic(test.name, "droids") if morale.is_droids(unit) else test),
        Result(PASSED, "It closes up in its next move.", (StatusSet(unit.id, turn.REGROUPING, until=until),)),
        Result(FAILED, "It retreats in its next move.", (StatusSet(unit.id, RETREATING),)),
        "Test as soon as anyone has no squadmate within 3″.",
    )


class RollOff(Struct, frozen=True):
    names: tuple[str, str]
    bonuses: tuple[int, int]
    results: tuple[Result, ...]
    """For the first winning, and the second. With no third, for a tie, ties are rolled again."""

    def odds(self) -> Odds:
        win, tie, loss = roll_off.chances(*self.bonuses)
        chances = (win, loss, tie) if self.results[2:] else (win / (1 - tie), loss / (1 - tie))
        return Odds(
            facts=tuple(Fact(each.headline, chance) for each, chance in zip(self.results, chances, strict=True))
        )

    def roll(self, cup: Cup) -> Outcome:
        if not self.results[2:]:
            return Outcome(result=self.results[roll_off.winner(self.bonuses, cup, self.names)])
        ahead = roll_off.leaders(self.bonuses, cup, self.names)
        return Outcome(result=self.results[ahead[0] if len(ahead) == 1 else 2])


def _roll_off(scene: Scene, form: Form, *results: Result) -> Calculation:
    units = scene.attacker, scene.target
    scores = [commands.ask(unit, scene.state, form, kinds.INITIATIVE).best(kinds.INITIATIVE) for unit in units]
    scores[0].append(Reason("GM", form.count("other", "First unit ±", 0, -9, 9)))
    numbers = tuple(readout(unit.name, 1, score) for unit, score in zip(units, scores, strict=True))
    resolver = RollOff((units[0].name, units[1].name), (profile.total(scores[0]), profile.total(scores[1])), results)
    return Calculation(strips=(Strip("", numbers),), resolver=resolver, results=results)


def locked_combat(_rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    sequel = "It may close up by a standard move."
    results = (
        Result(f"{unit.name} ({role}) strikes first", sequel, (Acted(unit.id, turn.STRIKES_FIRST),))
        for unit, role in ((scene.attacker, "first"), (scene.target, "second"))
    )
    return _roll_off(scene, form, *results)


def breaking_away(_rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, enemy = scene.attacker.id, scene.target.id
    tried, freed = Acted(unit, turn.TRIED_TO_LEAVE, is_told=False), Linked(unit, IN_MELEE, enemy, on=False)
    caught = Linked(unit, turn.CAUGHT_BY, enemy)
    return _roll_off(
        scene,
        form,
        Result("Breaks away", "It moves as usual.", (tried, freed)),
        Result("Caught", "Each model that leaves takes a free attack.", (tried, freed, caught)),
        Result("Stays locked", "Nobody attacks until close combat.", (tried,)),
    )


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule = scene.target, rules["rule:Movement"]
    closes_up = turn.REGROUPING in unit.statuses and RETREATING not in unit.statuses
    runs = not closes_up and form.toggle("runs", "Runs or retreats", RETREATING in unit.statuses)
    boards = form.toggle("transport", "Gets on or off a transport")
    under = None if closes_up else commands.ask(unit, scene.state, form, kinds.MOVE)
    form.new_row()
    difficult = form.count("difficult", "Inches of difficult ground", 0, 0, LONGEST_MOVE)
    is_clear = not closes_up and _passes_over(unit.standing, form)

    def rate(model: Model) -> int:
        own = profile.own_move(model, rules)
        return profile.total([*own, *under.bonuses(model, kinds.MOVE)] if under else own[:1])

    slowest = max(min(map(rate, unit.standing)), 0)
    allowance = slowest * (rule.number("running") if runs else Fraction(1))
    used = difficult * (1 if is_clear else rule.number("difficult")) + boards * rule.number("transport")
    numbers = (
        Readout("May move", f"{number(allowance)}″", ("at its slowest model's rate",)),
        Readout("Uses", f"{number(used)}″", ("it passes over the terrain",) * is_clear),
        Readout("Left", f"{number(allowance - used)}″" if used <= allowance else "No"),
    )
    notes = ("It must close up, with no extra movement and no movement abilities.",) * closes_up
    return Calculation(strips=(Strip("", numbers),), notes=notes)


def _passes_over(models: list[Model], form: Form) -> bool:
    grounded = [model for model in models if not profile.has(model, "flight")]
    hovers = all(profile.has(model, "hover") for model in grounded)
    return not grounded or (hovers and form.toggle("low", "It is under 1½″ high", True))
