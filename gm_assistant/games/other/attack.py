"""Hit, wound and save on a D6 each. The GM gives the scores, since only they know the rules."""

import re
from collections.abc import Callable
from textwrap import shorten

from gm_assistant.battle.events import Acted
from gm_assistant.battle.turn import Phase
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.calculation import Calculation, Scene, Strip, Tally
from gm_assistant.plugin.open_game import WEAPON
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules import names

MOST_DICE, EVENS, NEVER, LONGEST_NOTE = 200, 4, 7, 150
DAMAGES = ("1", "2", "3", "4", "5", "6", "D3", "D6", "2D6")
SAVES = ("No save", "Save 6", "Save 5+", "Save 4+", "Save 3+", "Save 2+")


def attack_in(phase: Phase, skill: str, wounds: Callable[[Model], int]) -> Callable[[Scene, Form], Calculation]:
    def calculate(scene: Scene, form: Form) -> Calculation:
        attacker, target = scene.attacker, scene.target
        own, pair = f"{attacker.id}/{skill}", f"{attacker.id}/{target.id}/{skill}"
        dice = form.count(f"{own} dice", "Dice", min(len(attacker.standing), MOST_DICE), 0, MOST_DICE)
        hit = form.count(f"{own} hit", "Hit on", _score(attacker, skill) or EVENS, 1, 6)
        wound = form.count(f"{pair} wound", "Wound on", EVENS, 1, 6)
        form.new_row()
        save = NEVER - form.choice(
            f"{pair} save", "Save", SAVES, NEVER - (_score(target, "sv", "save", "sav") or NEVER)
        )
        damage = DAMAGES[form.choice(f"{own} damage", "Damage", [f"Damage {each}" for each in DAMAGES])]
        scores = {"To hit": hit, "To wound": wound, "Save": save}
        numbers = tuple(TargetNumber.at_least(name, "As set above", score) for name, score in scores.items())
        room = {model.id: max(wounds(model) - target.wounds_on(model), 1) for model in target.falling_order}
        blows = (Blow(numbers[0], numbers[1], numbers[2:], damage),) * len(room)
        volley = Volley(VictimLine(room), (Attack(attacker.name, dice, blows),))
        toll = CasualtyRoll(Tally(target.id, "Wounds", room), volley, target.name)
        weapons = {
            item.entry.name: item.entry.summary for each in attacker.standing for item in each.items(WEAPON.name)
        }
        return Calculation(
            strips=(Strip("", numbers),),
            notes=("\n".join(_figures(name, summary) for name, summary in weapons.items()),) * bool(weapons),
            resolver=Casualties((toll,)),
            tallies=(toll.tally,),
            events=(Acted(attacker.id, phase.deed),),
        )

    return calculate


def _figures(weapon: str, summary: str) -> str:
    """A line for each of its modes. Its rules are on the record sheet."""
    lines = summary.partition("\n\n")[0].splitlines() or [""]
    return "\n".join(shorten(line if line.startswith(weapon) else f"{weapon}: {line}", LONGEST_NOTE) for line in lines)


def _score(unit: UnitState, *words: str) -> int:
    """Only a figure written as a score, such as "3+", says what to roll."""
    figures = (each for model in unit.falling_order[:1] for each in model.figures.items())
    written = (str(value) for key, value in figures if names.key(key) in map(names.key, words))
    return next((int(text[0]) for text in written if re.match(r"[2-6]\+", text)), 0)
