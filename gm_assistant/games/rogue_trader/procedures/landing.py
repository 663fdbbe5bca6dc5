"""A defence site fires at a pod or a ship on its way down."""

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.procedures import assault, victims
from gm_assistant.games.rogue_trader.procedures.impact import Impact, strength_of
from gm_assistant.plugin.calculation import Calculation, Outcome, Scene
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.rulebook import Rulebook


def defences(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    if not (hulls := assault.hulls(unit)):
        return Calculation(notes=(f"{unit.name} has no landing pod, flyer or juggernaut. Pick a unit that has one.",))
    salvo, owed = _owed(scene, rules)
    counters = {craft.hull.id: craft.counter for craft in assault.fleet(unit.side, state)} if state else {}
    titles = [f"Counter {counters[each.id]}" if counters else unit.unit.label_of(each) for each in hulls]
    first = hulls.index(owed[0]) if owed else 0
    place = form.choice(ONCE + "craft", "Craft", titles, first) if len(hulls) > 1 else 0
    hull, salvo = hulls[place], salvo if hulls[place] in owed else None

    usual = assault.WEAPONS.index(assault.site_weapon(unit.side, state))
    name = assault.WEAPONS[form.choice("weapon", "Weapon", assault.WEAPONS, usual)]
    weapon, most = rules[f"weapon:{name}"], assault.figure(rules, "site_weapons")
    shots = form.count(ONCE + "shots", "Aimed at it", salvo.share(state, rules) if salvo and state else 1, 1, most)

    origin = rules[assault.RULE].origin_of("hits_on")
    hit = TargetNumber.at_least("To hit", "any defence weapon" + origin.mark, assault.figure(rules, "hits_on"))
    impact, tally = Impact(weapon, strength_of(weapon, hull), is_area=True), victims.wound_tally(unit, [hull])
    blow = impact.blow(form.ruled(name, hit), hull, victims.aura_on(unit, hull, rules), rules, form)
    volley = Volley(VictimLine(tally.room), (Attack(name, shots, (blow,)),))
    fate = _fate(scene)
    left = f"The site has {salvo.weapons_left(state, rules)} of {most} weapons left." if salvo and state else ""

    def verdict(outcome: Outcome) -> str:
        return "Destroyed." * (outcome.counts.get(tally.key) == tally.room)

    return Calculation(
        strips=(impact.strip(f"{titles[place]}: {hull.title}" if counters else "", blow, blow.hit),),
        notes=tuple(filter(None, [left, fate])),
        resolver=Casualties((CasualtyRoll(tally, volley, unit.name if len(hulls) == 1 else titles[place]),)),
        tallies=(tally,),
        verdict=verdict,
        events=salvo.fired(hull, name, shots) if salvo else (),
        model=hull.id,
    )


def _owed(scene: Scene, rules: Rulebook) -> tuple[assault.DefenceFire | None, list[Model]]:
    """The fire that is due, and which of the unit's craft have yet to face it."""
    state = scene.state
    salvo = assault.next_salvo(scene.target.side, state, rules) if state else None
    if not (state and salvo) or salvo.when > state.moment:
        return None, []
    return salvo, [craft.hull for craft in salvo.waiting(state, rules) if craft.unit.id == scene.target.id]


def _fate(scene: Scene) -> str:
    unit = scene.target
    if scene.state and unit.id in scene.state.units and not assault.is_aloft(unit):
        return "It has landed, so if it is destroyed its crew take their saves."
    if len(assault.hulls(unit)) > 1:
        return "All aboard a destroyed craft are lost (our reading). Take them off by hand."
    return "All aboard a destroyed craft are lost (our reading)."
