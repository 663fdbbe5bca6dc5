"""What is left of a move."""

from fractions import Fraction

from gm_assistant.combat.form import Form
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation
from gm_assistant.games.star_wars.statuses import RETREATING
from gm_assistant.plugin.calculation import Calculation, Readout, Scene, Strip
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number

LONGEST_MOVE = 99


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    squad, rule = Formation(scene.target, rules, scene.state).commanded(form, terms.MOVE), rules["rule:movement"]
    no_running, no_abilities = squad.why_not(terms.RUNNING), squad.why_not(terms.MOVEMENT_ABILITIES)
    runs = not no_running and form.toggle("runs", "Runs or retreats", RETREATING in squad.unit.statuses)
    boarding = rule.number("transport") if form.toggle("transport", "Gets on or off a transport") else 0
    form.new_row()
    difficult = form.distance("difficult", "Difficult ground ″", 0, LONGEST_MOVE)
    is_clear = not no_abilities and _passes_over(squad, form)
    slowest = max(min(one.move(with_effects=not no_abilities) for one in squad.sorts), Fraction(0))
    allowance = slowest * rule.number("running") if runs else slowest
    used = boarding + (difficult if is_clear else difficult * rule.number("difficult"))
    numbers = (
        Readout("May move", f"{number(allowance)}″", ("at its slowest model's rate",)),
        Readout("Uses", f"{number(used)}″", ("it passes over the terrain",) if is_clear else ()),
        Readout("Left", f"{number(allowance - used)}″" if used <= allowance else "No"),
    )
    notes = dict.fromkeys(filter(None, (squad.why_not(terms.MOVING), no_running, no_abilities)))
    return Calculation(strips=(Strip("", numbers),), notes=tuple(notes))


def _passes_over(squad: Formation, form: Form) -> bool:
    grounded = [each for each in squad.sorts if not each.allowed(terms.FLYING)]
    hovers = all(each.allowed(terms.HOVERING) for each in grounded)
    return not grounded or (hovers and form.toggle("low", "It is under 1½″ high", True))
