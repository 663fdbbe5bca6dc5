"""A figure's stat line for the screen and the record sheet."""

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import kinds, morale, profile
from gm_assistant.games.beamstrike.procedures import aim, fighters
from gm_assistant.plugin.game import Stat
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import number, signed

MOVE = FigureSpec("move", "Move")


def stat_line(model: Model, rules: Rulebook) -> list[Stat]:
    worth = Stat(kinds.MORALE, str(morale.worth(model, rules)))
    if model.profile.kind == "asset":
        return [_own(kinds.MORALE, model) if "morale" in model.figures else worth]
    gait = profile.gait(model, rules)
    rates = "/".join(number(gait.number(key)) if key in gait.figures else "–" for key in kinds.GROUNDS) if gait else "–"
    move = Stat(MOVE, rates, is_derived=True)
    roll = Stat(kinds.TROOP_ROLL, f"{profile.troop_roll(model, rules).value}+", is_derived=True)
    hit = _sum(kinds.HIT, aim.skill(model, rules))
    if profile.is_vehicle(model):
        crew = Stat(kinds.CREW, profile.training(model, rules).name)
        return [*(_own(spec, model) for spec in (*kinds.HULL, kinds.CAPACITY)), crew, hit, move, worth]
    melee = _sum(kinds.MELEE, fighters.modifiers(model, fighters.hand_weapons(model, rules)[0], rules))
    return [_own(kinds.TRAINING, model), _own(kinds.ARMOUR, model), roll, hit, melee, move, worth]


def other_stats(model: Model, rules: Rulebook) -> list[Stat]:
    if profile.is_hero(model) and rules["rule:Heroes"].number("stacks_training"):
        return [Stat(kinds.SECOND_TRAINING, str(model.figures.get("second_training", "")))]
    return []


def _own(spec: FigureSpec, model: Model) -> Stat:
    return Stat(spec, spec.show(model.figures.get(spec.key)) + model.mark_of(spec.key))


def _sum(spec: FigureSpec, reasons: list[Reason]) -> Stat:
    total = Breakdown(tuple(reason for reason in reasons if reason.value))
    changes = tuple(f"{reason.why} {signed(reason.value)}" for reason in total.reasons)
    return Stat(spec, signed(total.total) + total.marks, changes, is_derived=True)
