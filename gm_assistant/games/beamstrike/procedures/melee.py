"""Hand-to-hand combat, against figures or against a machine."""

from msgspec import Struct

from gm_assistant.battle.events import Wounded
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.dice.cup import Cup
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.fighters import (
    Bout,
    Brawl,
    Fighter,
    hand_weapons,
    is_brawling_mecha,
    label,
)
from gm_assistant.games.beamstrike.procedures.movement import floats
from gm_assistant.games.beamstrike.turn import GLANCED, MELEE, STUNNED
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Node, chances_of, followed
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import signed

REPELLED = Result("No effect", "The attackers are unharmed.")
HEAVY_FROM, BEST_CLASS = 3, 4


class Assault(Struct, frozen=True):
    """However many beat the machine, it suffers once."""

    bout: Bout
    effect: Node

    def odds(self) -> Odds:
        wins = self.bout.beaten(self.bout.attackers)
        effects = (Fact(name, wins * chance) for name, chance in chances_of(self.effect).items() if chance != 1)
        return Odds(facts=(Fact("The attackers win", wins), *effects))

    def roll(self, cup: Cup) -> Outcome:
        return Outcome(result=followed(self.effect, cup) if self.bout.winners(cup) else REPELLED)


class MeleeSide(Struct, frozen=True):
    scene: Scene
    """With this side as its target."""
    models: list[Model]
    """The chosen one first."""
    weapon: Entry
    extra: tuple[Reason, ...]

    def fighter(self, model: Model, rules: Rulebook, *extra: Reason) -> Fighter:
        fighter = Fighter.of(self.scene.target, model, self.weapon.name, (*extra, *self.extra), rules)
        if is_brawling_mecha(model):
            return fighter._replace(damage=vehicles.Hull(self.scene, model, rules, cause=MELEE).pierced(0))
        return fighter


def melee(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    one, other = scene.attacker, scene.target
    fit = [
        model for model in one.falling_order if not one.statuses_of(model) & {GLANCED, STUNNED} and _can_fight(model)
    ]
    if not fit:
        return Calculation(notes=(f"Nobody in {one.name} can attack hand to hand.",))
    if not (foes := [model for model in other.falling_order if model.profile.kind != "asset"]):
        return Calculation(notes=(f"Nobody in {other.name} can be fought. For a building, use Demolition.",))
    attack = _ask_side(Scene(other, one, scene.state), fit, "attacker", rules, form)
    defence = _ask_side(scene, foes, "defender", rules, form)
    form.new_row()
    if not _can_fight(defence.models[0]):
        return _assault(attack, defence, rules, form)
    defenders = list(filter(_can_fight, defence.models))
    gang = _ask_gang(attack.models, is_brawling_mecha(defenders[0]), rules, form)
    room = min(len(attack.models) // gang, len(defenders))
    bouts = tuple(
        _bout(attack, attack.models[place * gang :][:gang], defence, defenders[place], rules)
        for place in range(form.count("bouts", "Defenders engaged", room, 1, room))
    )
    brawl = Brawl(one, other, bouts)
    notes = ["The attacker falls on a tie. No medic can help."]
    notes += ["A mecha that loses takes a penetrating hit instead."] * bool(brawl.results)
    return Calculation(
        strips=_strips(bouts[0]), notes=tuple(notes), resolver=brawl, tallies=brawl.tallies, results=brawl.results
    )


def _can_fight(model: Model) -> bool:
    return profile.is_on_foot(model) or is_brawling_mecha(model)


def _ask_side(scene: Scene, models: list[Model], role: str, rules: Rulebook, form: Form) -> MeleeSide:
    choices: dict[str, tuple[Model, Entry]] = {}
    for model in models:
        for weapon in hand_weapons(model, rules):
            title = label(scene.target, model) + f": {weapon.name.lower()}" * profile.is_on_foot(model)
            choices.setdefault(title, (model, weapon))
    form.new_row()
    first, weapon = list(choices.values())[form.choice(role, f"First {role}", list(choices))]
    is_higher = form.toggle(f"{role} higher", "On higher ground")
    extra = (
        modifier(rules["rule:Hand-to-hand combat"], "higher_ground", times=is_higher),
        Reason("GM", form.count(f"{role} other", f"{role.capitalize()} ±", 0, -20, 20)),
    )
    return MeleeSide(scene, [first, *(model for model in models if model is not first)], weapon, extra)


def _ask_gang(attackers: list[Model], all_at_once: bool, rules: Rulebook, form: Form) -> int:
    most = max(1, min(int(rules["rule:Hand-to-hand combat"].number("most_attackers")), len(attackers)))
    return form.count("gang", "Attackers on each", most if all_at_once else 1, 1, most)


def _bout(attack: MeleeSide, attackers: list[Model], defence: MeleeSide, defender: Model, rules: Rulebook) -> Bout:
    crowded = modifier(rules["rule:Hand-to-hand combat"], "extra_opponent", "outnumbered", len(attackers) - 1)
    return Bout(tuple(attack.fighter(model, rules) for model in attackers), defence.fighter(defender, rules, crowded))


def _strips(bout: Bout) -> tuple[Strip, ...]:
    return (Strip("", (_readout("Attacker", bout.attackers[0]), _readout("Defender", bout.defender))),)


def _readout(name: str, fighter: Fighter) -> Readout:
    reasons = [
        f"{each.why} {signed(each.value)}{each.origin.mark}" if each.value else each.why for each in fighter.reasons
    ]
    reasons += [f"best of {len(fighter.bonuses)} dice"] * (len(fighter.bonuses) > 1) + ["stuns"] * fighter.stuns
    return Readout(name, "–" if fighter.is_helpless else f"D10{signed(fighter.bonuses[0])}", tuple(reasons))


def _assault(attack: MeleeSide, defence: MeleeSide, rules: Rulebook, form: Form) -> Calculation:
    """On a vehicle, a turret or a gun. Only those whose weapons can harm it take part."""
    scene, machine, first = defence.scene, defence.models[0], attack.models[0]
    by = scene.attacker.id if scene.state and scene.attacker.id in scene.state.units else ""
    wrecked = Result("Destroyed", events=(Wounded(scene.target.id, {machine.id: 1}, (machine.id,), MELEE, by),))
    effect: Node = wrecked
    row = max(machine.figure("melee_row"), 1) - 1
    if profile.is_vehicle(machine):
        is_moving = form.toggle("moving", "It is moving")
        if is_moving and floats(machine, rules):
            return Calculation(notes=(f"{machine.title} is off the ground, and can be attacked only at rest.",))
        row = 2 + 2 * (machine.figure("hull") >= HEAVY_FROM) + (not is_moving)
        effect = vehicles.Hull(scene, machine, rules, cause=MELEE).pierced(0)

    def cell(model: Model) -> str:
        held = min(hand_weapons(model, rules), key=lambda each: each.name != attack.weapon.name)
        power = BEST_CLASS if profile.is_vehicle(model) else max(1, min(int(held.number("class")), BEST_CLASS))
        return str(rules["rule:Melee against vehicles"].charts[0].rows[row][power])

    means = first.title if profile.is_vehicle(first) else attack.weapon.name
    if cell(first) == "NE":
        return Calculation(notes=(f"{means} cannot harm {machine.title} like this.",))
    if cell(first) == "KO":
        note = f"{means} destroys {machine.title} with no roll."
        return Calculation(notes=(note,), resolver=Branches(wrecked), results=(wrecked,))
    able = [model for model in attack.models if cell(model) != "NE"]
    bout = _bout(attack, able[: _ask_gang(able, True, rules, form)], defence, machine, rules)
    return Calculation(
        strips=_strips(bout),
        notes=("Attackers who lose are unharmed.",),
        resolver=Assault(bout, effect),
        results=(REPELLED, *Branches(effect).results),
    )
