"""A figure's stat line for the screen and the record sheet."""

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import kinds, morale, profile
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures import aim, fighters, movement
from gm_assistant.plugin.game import Stat
from gm_assistant.rules.kinds import FigureFormat, FigureSpec
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.vocabulary import Term
from gm_assistant.wording import number, signed

MOVE, MORALE = FigureSpec("move", "Move", FigureFormat.BARE_INCHES), FigureSpec("morale", "Morale")


def stat_line(model: Model, rules: Rulebook) -> list[Stat]:
    spec, training = rules.kind(model.profile.kind).spec, rules.kind("training").spec
    worth = Stat(MORALE, str(morale.worth(model, rules)))
    if model.profile.kind == "asset":
        return [_changed(MORALE, terms.MORALE, model) if "morale" in model.figures else worth]
    rates = movement.rates(model, rules)
    pace = "/".join(number(rates[key]) if key in rates else "–" for key in kinds.GROUNDS) if rates else "–"
    move, hit = Stat(MOVE, MOVE.show(pace), is_derived=True), _sum(training("hit"), aim.skill(model, rules))
    if profile.is_vehicle(model):
        crew = Stat(spec("training"), profile.training(model, rules).name)
        return [*(_changed(spec(each.id), each, model) for each in terms.BODY), crew, hit, move, worth]
    roll = Stat(training("troop_roll"), f"{profile.troop_roll(model, rules).value}+", is_derived=True)
    blade = fighters.hand_weapons(model, rules)[0]
    melee = _sum(training("melee"), fighters.modifiers(model, blade, rules, profile.effects(model, rules)))
    return [_own(spec("training"), model), _own(spec("armour"), model), roll, hit, melee, move, worth]


def other_stats(model: Model, rules: Rulebook) -> list[Stat]:
    if profile.is_hero(model) and rules["rule:heroes"].number("stacks_training"):
        return [Stat(rules.kind("troop").spec("second_training"), str(model.figures.get("second_training", "")))]
    return []


def _own(spec: FigureSpec, model: Model) -> Stat:
    return Stat(spec, spec.show(model.figures.get(spec.key)) + model.mark_of(spec.key))


def _changed(spec: FigureSpec, amount: Term, model: Model) -> Stat:
    value = profile.characteristic(model, amount)
    return _own(spec, model) if value == model.figure(spec.key) else Stat(spec, str(value), ("its gear",))


def _sum(spec: FigureSpec, reasons: list[Reason]) -> Stat:
    total = Breakdown(tuple(reason for reason in reasons if reason.value))
    changes = tuple(f"{reason.why} {signed(reason.value)}" for reason in total.reasons)
    return Stat(spec, signed(total.total) + total.marks, changes, is_derived=True)
