"""A unit that is charged runs away."""

from fractions import Fraction

from gm_assistant.battle.events import Acted, Linked, StatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import FURTHEST, Form
from gm_assistant.games.rogue_trader import armour
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import CHARGED, ROUTING
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import number


def running_away(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    charger, runners = scene.attacker, scene.target
    reach, flight = max(_double_moves(charger, rules)), min(_double_moves(runners, rules))
    gap = form.distance("gap", "Gap ″", scene.situation.inches or reach, FURTHEST)
    flight = max(flight - form.distance("lost", "Lost to terrain and turns ″", 0, FURTHEST), Fraction(0))
    escapes = Result(
        f"{runners.name} gets away",
        "The chargers may go for another enemy within reach. If they reach none, they do no more this turn.",
        (Linked(charger.id, IN_MELEE, runners.id, on=False),),
    )
    caught = Result(
        f"{runners.name} is caught, and routs",
        "There is no test.",
        (Acted(charger.id, CHARGED), Linked(charger.id, IN_MELEE, runners.id), StatusSet(runners.id, ROUTING)),
    )
    numbers = (
        Readout("Charge", f"{number(reach)}″", ("double rate",)),
        Readout("Runs", f"{number(flight)}″", ("double rate",)),
        Readout("Ends", f"{number(gap + flight)}″ off", ("safe beyond the charge",)),
    )
    return Calculation(
        strips=(Strip("", numbers),),
        notes=("A model that runs cannot also stand and fire. If only some run, split them off first.",),
        resolver=Branches(escapes if gap + flight > reach else caught),
        results=(escapes, caught),
    )


def _double_moves(unit: UnitState, rules: Rulebook) -> list[Fraction]:
    movers = (with_statuses(unit, model, rules) for model in victims.carriers(unit) or unit.standing)
    return [Fraction(score(each, "land_speed")) or 2 * armour.move(each, rules).total for each in movers]
