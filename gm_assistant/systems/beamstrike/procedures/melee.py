"""Hand-to-hand combat, against figures or against a machine."""

from fractions import Fraction

from msgspec import Struct

from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.dice.cup import Cup
from gm_assistant.forces.roster import Model
from gm_assistant.game.calculation import Calculation, Outcome, Readout, Result, Scene, Strip
from gm_assistant.game.resolvers import Branches, Node, chances_of, followed
from gm_assistant.play.events import Wounded
from gm_assistant.play.units import UnitState
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures
from gm_assistant.systems.beamstrike.figures import carries, modifier
from gm_assistant.systems.beamstrike.procedures import vehicles
from gm_assistant.systems.beamstrike.procedures.fighters import HELPLESS, Bout, Brawl, Fighter, hand_weapons
from gm_assistant.systems.beamstrike.turn import GLANCED, MELEE, STUNNED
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
        return Odds(facts=(Fact("The attackers win", Fraction(wins)), *effects))

    def roll(self, cup: Cup) -> Outcome:
        best = max(each.throw(cup.about("Attackers")) for each in self.bout.attackers)
        has_won = best > self.bout.defender.throw(cup.about("Defender"))
        return Outcome(result=followed(self.effect, cup) if has_won else REPELLED)


def melee(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    rule, one, other = rules["rule:Hand-to-hand combat"], scene.attacker, scene.target
    fit = [model for model in one.falling_order if not one.marks_on(model) & {GLANCED, STUNNED} and _can_fight(model)]
    if not fit:
        return Calculation(notes=(f"Nobody in {one.name} can attack hand to hand.",))
    attackers, weapon, own_extra = _ask_side(one, fit, "attacker", rules, form)
    defenders, their_weapon, their_extra = _ask_side(other, other.falling_order, "defender", rules, form)
    form.new_row()
    is_machine = not figures.is_on_foot(defenders[0])
    most = min(int(rule.number("most_attackers")), len(attackers))
    gang = form.count("gang", "Attackers on each", most if is_machine else 1, 1, most)
    defenders = [model for model in defenders if figures.is_on_foot(model)] if not is_machine else defenders[:1]
    room = min(len(attackers) // gang, len(defenders))
    count = 1 if is_machine else form.count("bouts", "Defenders engaged", room, 1, room)
    crowded = modifier(rule, "extra_opponent", "outnumbered", gang - 1)
    bouts = tuple(
        Bout(
            tuple(Fighter.of(one, model, weapon, [own_extra], rules) for model in attackers[place * gang :][:gang]),
            Fighter.of(other, defenders[place], their_weapon, [crowded, their_extra], rules),
        )
        for place in range(count)
    )
    strips = (Strip("", (_readout("Attacker", bouts[0].attackers[0]), _readout("Defender", bouts[0].defender))),)
    if is_machine:
        return _assault(scene, bouts[0], attackers[0], weapon, defenders[0], strips, rules, form)
    brawl = Brawl(one, other, bouts)
    notes = ["The attacker falls on a tie. No medic can help."]
    notes += ["A mecha that loses is not killed: use Vehicle hit."] * figures.is_vehicle(attackers[0])
    return Calculation(strips=strips, notes=tuple(notes), resolver=brawl, tallies=brawl.tallies)


def _can_fight(model: Model) -> bool:
    return figures.is_on_foot(model) or bool(carries(model, "Mecha melee capability"))


def _ask_side(
    unit: UnitState, models: list[Model], role: str, rules: Rulebook, form: Form
) -> tuple[list[Model], str, Reason]:
    """Its figures with the chosen one first, that one's weapon, and the GM's modifier."""
    choices = {
        f"{unit.unit.label_of(model)}{f': {weapon.name.lower()}' if figures.is_on_foot(model) else ''}": (
            model,
            weapon.name,
        )
        for model in models[::-1]
        for weapon in hand_weapons(model, rules)[::-1]
    }
    titles = sorted(choices, key=lambda title: (models.index(choices[title][0]), -list(choices).index(title)))
    form.new_row()
    first, weapon = choices[titles[form.choice(role, f"First {role}", titles)]]
    extra = Reason("GM", form.count(f"{role} other", f"{role.capitalize()} ±", 0, -20, 20))
    return [first, *(model for model in models if model is not first)], weapon, extra


def _readout(name: str, fighter: Fighter) -> Readout:
    reasons = [
        f"{each.why} {signed(each.value)}{each.origin.mark}" if each.value else each.why for each in fighter.reasons
    ]
    reasons += [f"best of {len(fighter.bonuses)} dice"] * (len(fighter.bonuses) > 1) + ["stuns"] * fighter.stuns
    return Readout(name, "–" if fighter.bonuses == (HELPLESS,) else f"D10{signed(fighter.bonuses[0])}", tuple(reasons))


def _assault(
    scene: Scene,
    bout: Bout,
    attacker: Model,
    weapon: str,
    machine: Model,
    strips: tuple[Strip, ...],
    rules: Rulebook,
    form: Form,
) -> Calculation:
    unit, chart = scene.target, rules["rule:Melee against vehicles"].charts[0]
    held = next(each for each in hand_weapons(attacker, rules) if each.name == weapon)
    power = BEST_CLASS if figures.is_vehicle(attacker) else max(1, min(int(held.number("class")), BEST_CLASS))
    wrecked = Result("Destroyed", events=(Wounded(unit.id, {machine.id: 1}, (machine.id,), MELEE),))
    effect: Node = wrecked
    row, is_moving = max(figures.figure(machine, "melee_row"), 1) - 1, False
    if figures.is_vehicle(machine):
        is_moving = form.toggle("moving", "It is moving")
        row = 2 + 2 * (figures.figure(machine, "hull") >= HEAVY_FROM) + (not is_moving)
        effect = vehicles.Hull(scene, machine, rules, cause=MELEE).pierced(0)
    gait, is_duel = figures.gait(machine, rules), bool(carries(machine, "Mecha melee capability"))
    cell = "Melee" if is_duel else "NE" if is_moving and gait and "floats" in gait.tags else chart.rows[row][power]
    if cell == "NE":
        return Calculation(notes=(f"{held.name} cannot harm {machine.title} like this.",))
    if cell == "KO":
        return Calculation(
            notes=(f"{held.name} destroys {machine.title} with no roll.",),
            resolver=Branches(wrecked),
            results=(wrecked,),
        )
    note = "An attacker who does not beat it is killed." if is_duel else "Attackers who lose are unharmed."
    return Calculation(
        strips=strips, notes=(note,), resolver=Assault(bout, effect), results=(REPELLED, *Branches(effect).results)
    )
