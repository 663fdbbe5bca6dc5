"""A conversion field's flash, and fire at a power field."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary, weapons
from gm_assistant.games.rogue_trader.kinds import LIFELESS
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.statuses import DAZZLED
from gm_assistant.plugin.calculation import Calculation, Outcome, Result, Scene
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

FLASH = Entry("weapon", "Flash", tags=("flash",))
BARRIER = Model("", Entry("structure", "Power field", figures={"T": 10}))
BLINDS_ON, USUAL_RADIUS, WIDEST, MOST_HITS = 4, 6, 60, 50
HOLDS, DESTROYED = Result("The field holds"), Result("The field is destroyed", "It is gone for good.")


def conversion_flash(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    near = victims.ask_how_many(form, "near", "In the flash", victims.exposed(unit))
    blinding = form.ruled("", TargetNumber.at_least("Blinded", "with no eye protection", BLINDS_ON))

    def glare(model: Model) -> Blow:
        eyes = unit.effects(model, rules).struck_by(FLASH).plus(rules["rule:Grenades and missiles"])
        is_shaded = eyes.immune(vocabulary.STOPPED_BY["auto-senses"]) or eyes.each(vocabulary.EXTRA_SAVE)
        is_safe = is_shaded or model.profile.kind in LIFELESS
        return Blow(
            TargetNumber.impossible("Blinded", "its eyes are protected") if is_safe else blinding, rolls.SURE_HIT, ()
        )

    blows = unit.for_each(near, glare)
    note = "The flash reaches as many inches as the saved hit had Strength. Its victims recover as their turn begins."
    shown = [max((blow.hit for blow in blows), key=lambda each: each.chance)]
    return victims.hit_once(unit, victims.tally(unit, near, rules, DAZZLED), "Flash", blows, shown, note)


class Overload(Struct, frozen=True):
    """Each point of damage takes D6″ from a power field's radius."""

    hits: Volley
    radius: int

    def odds(self) -> Odds:
        damage = self.hits.odds(of_wounds=True)
        harmed = ((points, chance) for points, chance in damage.chances().items() if points)
        falls = sum((chance * odds_of(f"{points}D6").at_least(self.radius) for points, chance in harmed), Fraction(0))
        shrinks = damage.at_least(1) - falls
        facts = Fact(HOLDS.headline, 1 - shrinks - falls), Fact("It shrinks", shrinks), Fact(DESTROYED.headline, falls)
        return Odds(facts=facts)

    def roll(self, cup: Cup) -> Outcome:
        if not (points := sum(self.hits.land(cup).wounds.values())):
            return Outcome(result=HOLDS)
        left = self.radius - cup.about("inches lost").total(f"{points}D6")
        shrunk = Result(f"The field shrinks to {left}″", "It is back to full size after the next turn.")
        return Outcome(result=shrunk if left > 0 else DESTROYED)


def power_field(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    carried = ((model, weapon) for model in scene.attacker.standing for weapon in weapons.carried(model))
    strengths = {weapon.name: (weapon, weapons.strength_of(weapon, model)) for model, weapon in carried}
    arms = sorted((each for each in strengths.values() if each[1]), key=lambda each: -each[1])
    if not arms:
        return Calculation(notes=(f"{scene.attacker.name} has no weapon that could overload a power field.",))
    weapon, strength = arms[form.choice("weapon", "Weapon", [weapon.name for weapon, _ in arms])]
    hits = form.count("hits", "Hits", 1, 1, MOST_HITS)
    gear = (item for model in scene.target.standing for item in model.gear)
    bought = sum(item.count for item in gear if Effects().plus(item.entry).allowed(vocabulary.RAISING_A_FIELD))
    form.new_row()
    radius = form.count("radius", "Field's radius ″", bought or USUAL_RADIUS, 1, WIDEST)
    impact = Impact(weapon, strength)
    blow = replace(impact.blow(rolls.SURE_HIT, BARRIER, rules, form), saves=())
    # A point of damage takes at least an inch, so none beyond the radius can matter.
    resolver = Overload(Volley(VictimLine({"field": radius}), (Attack(weapon.name, hits, (blow,)),)), radius)
    note = "Each point of damage takes D6″ from its radius for one turn. At 0″ it is destroyed."
    return Calculation(strips=(impact.strip("", blow),), notes=(note,), resolver=resolver, results=(HOLDS, DESTROYED))
