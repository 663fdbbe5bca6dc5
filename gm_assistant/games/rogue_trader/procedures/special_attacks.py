"""What creatures, plants and mutants do that is neither a shot nor a blow: possession, enslavement, gas and snares."""

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, weapons
from gm_assistant.games.rogue_trader.procedures import rolls, victims, will
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.profile import with_statuses
from gm_assistant.plugin.calculation import Calculation, Scene
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status

SPECIAL = "special-attack"


def special_attack(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Plants are seldom fielded, so a unit with no such attack is offered them all."""
    own = [entry for model in scene.attacker.standing for entry in model.entries]
    offered = attacks_of(own) or attacks_of([*rules.entries("creature"), *rules.entries("mutation")])
    attack = list(offered.values())[form.choice("attack", "Attack", list(offered))]
    unit = scene.attacker if "helpful" in attack.tags else scene.target
    words = weapons.inflicted(attack)
    status = rules.status_named(words) if words else None
    user = will.aimed(attack, scene.attacker.standing[0], scene, form)

    def why_not(model: Model) -> str:
        return will.why_unaffected(attack, user, with_statuses(unit, model, rules))

    fresh = [model for model in victims.exposed(unit) if status not in unit.statuses_of(model)]
    line = sorted(fresh, key=lambda model: bool(why_not(model)))[: _room(attack, status, scene)]
    if not line:
        return Calculation(notes=(f"It can take nobody else in {unit.name}.", attack.summary))
    if len(line) > 1:
        line = victims.ask_how_many(form, ONCE + "victims", "Victims", line)
    elif len(fresh) > 1:
        labels = [unit.unit.label_of(model) for model in fresh]
        line = [fresh[form.choice(ONCE + "victim", "Victim", labels, fresh.index(line[0]))]]
    blows = [_blow(attack, user, with_statuses(unit, model, rules), why_not(model), rules, form) for model in line]
    first, count = blows[0], victims.tally(unit, line, rules, status or "")
    shown = [*([first.hit] if first.hit.checks else []), first.wound, *first.saves]
    return victims.hit_once(unit, count, attack.name, blows, shown, attack.summary)


def attacks_of(entries: list[Entry]) -> dict[str, Entry]:
    every = ((entry, attack) for entry in entries for attack in weapons.attacks_of(entry) if SPECIAL in attack.tags)
    return {f"{entry.name}: {attack.name}": attack for entry, attack in every}


def _room(attack: Entry, status: Status | None, scene: Scene) -> int:
    """How many it can try for at once. One that `holds` so many each has a try for every empty place."""
    able = sum(attack in weapons.natural(model) for model in scene.attacker.standing)
    if not (most := int(attack.number("holds"))):
        return int(attack.number("victims")) * max(able, 1) or len(scene.target.standing)
    state = scene.state
    if not (state and status and able):
        return most * max(able, 1)
    masters = sum(attack in weapons.natural(model) for unit in _present(state) for model in unit.standing)
    held = sum(len(unit.models_with.get(status, ())) for unit in _present(state))
    return max(min(most * able, most * max(masters, able) - held), 0)


def _present(state: BattleState) -> list[UnitState]:
    return [unit for unit in state.units.values() if unit.is_in_play]


def _blow(attack: Entry, user: Effects, victim: Model, why_not: str, rules: Rulebook, form: Form) -> Blow:
    needed = int(attack.number("works_on"))
    hit = form.ruled(attack.name, TargetNumber.at_least("Attack", attack.name, needed)) if needed else rolls.SURE_HIT
    if why_not:
        return Blow(hit, form.ruled(attack.name, TargetNumber.impossible("Effect", why_not)), ())
    blow = Impact(attack, int(attack.number("strength")), is_area=True, user=user).blow(hit, victim, rules, form)
    if "mental" in attack.tags:
        saves = [will.psychic_save(victim)]
    elif "avoided_on" in attack.figures:
        key = "vehicle_avoids_on" if victim.profile.kind == "vehicle" else "avoided_on"
        saves = [TargetNumber.at_least("Save", "avoiding it", int(attack.number(key) or attack.number("avoided_on")))]
    elif "armour-saves" in attack.tags:
        saves = [rolls.to_save(each) for each in armour.protections(victim, rules, False, victim.effects)]
    else:
        return blow
    return replace(blow, saves=tuple(form.ruled(attack.name, save) for save in saves))
