"""A planetary assault: its craft, and the fire of the defence sites at them on their way down."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gm_assistant.battle.events import Answered
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.statuses import LANDED, PURSUING
from gm_assistant.games.rogue_trader.turn import DEFENCES, MOVEMENT
from gm_assistant.games.rogue_trader.weapons import strength_of
from gm_assistant.plugin.calculation import Calculation, Outcome, Scene
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import ABOARD, OFF_TABLE

RULE = "rule:Planetary landings"
POD, FLYER, JUGGERNAUT = CRAFT = "Landing pod", "Flyer", "Juggernaut"
WEAPONS = ("Defence laser", "Barrage bomb", "Plasma bomb")
BEARS = "It fires too"


class Craft(NamedTuple):
    """A pod or a ship, with the number of its counter."""

    unit: UnitState
    hull: Model
    counter: int


class DefenceFire(NamedTuple):
    """One site's fire at one side."""

    side: str
    when: Moment
    site: int
    targets: list[Craft]

    def reminder(self, craft: Craft) -> Reminder:
        model = craft.hull.id if len(hulls(craft.unit)) > 1 else ""
        topic = f"defence fire/{self.site}/{craft.hull.id}"
        return Reminder(topic, self.when, "Defence fire", craft.unit.id, model, procedure="Planetary defences")

    def weapons_left(self, state: BattleState) -> int:
        fired = sum(int(state.answered.get(self._key(craft.hull), 0)) for craft in fleet(self.side, state))
        return max(0, figure(state.rules, "site_weapons") - fired)

    def waiting(self, state: BattleState) -> list[Craft]:
        """Those that it may yet fire at."""
        if is_let_go(self.when, state) or not self.weapons_left(state):
            return []
        return [craft for craft in self.targets if self.reminder(craft).key not in state.answered]

    def share(self, state: BattleState) -> int:
        """For the next counter, if the fire is spread evenly."""
        return ceil(self.weapons_left(state) / len(self.waiting(state)))

    def fired(self, hull: Model, weapon: str, shots: int) -> tuple[Answered, ...]:
        return noted(self._key(hull), shots), noted(f"defences/{self.side}", weapon)

    def _key(self, hull: Model) -> str:
        return f"weapons fired/{hull.id}/{self.site}/{self.when.turn}"


def figure(rules: Rulebook, name: str) -> int:
    return max(1, int(rules[RULE].number(name)))


def noted(key: str, value: object) -> Answered:
    """Part of an answer that later prompts need. With no title, it stays out of the log."""
    return Answered(key, "", "", str(value))


def is_let_go(when: Moment, state: BattleState) -> bool:
    """Catching up drops what was owed, and then it must hold nothing up."""
    return when < min(state.caught_up, state.moment)


def is_craft(model: Model, *groups: str) -> bool:
    return model.profile.kind == "vehicle" and model.profile.group in (groups or CRAFT)


def hulls(unit: UnitState, *groups: str) -> list[Model]:
    return [model for model in unit.standing if is_craft(model, *groups)]


def is_aloft(unit: UnitState) -> bool:
    return unit.is_in_play and OFF_TABLE in unit.statuses and not unit.statuses.keys() & {LANDED, PURSUING}


def fleet(side: str, state: BattleState) -> list[Craft]:
    """The lost and the landed are numbered too, so that no counter's number changes."""
    every = [(unit, model) for unit in state.units_of(side) for model in unit.unit.models if is_craft(model)]
    return [Craft(unit, hull, counter) for counter, (unit, hull) in enumerate(every, 1)]


def troops(ship: UnitState, state: BattleState) -> list[tuple[UnitState, list[Model]]]:
    """Those waiting to beam down from it, by unit."""
    if not (hulls(ship, JUGGERNAUT) and is_aloft(ship)):
        return []
    parties = (
        (unit, [model for model in unit.standing if model.profile.kind != "vehicle" and model.post != "Crew"])
        for unit in (ship, *state.riders(ship))
    )
    return [(unit, models) for unit, models in parties if models]


def site_weapon(side: str, state: BattleState | None) -> str:
    """Whatever last fired at this side."""
    return state.answered.get(f"defences/{side}", WEAPONS[0]) if state else WEAPONS[0]


def second_site(side: str, state: BattleState) -> Reminder:
    return Reminder(f"second site/{side}", state.schedule.first_turn[0], "Second defence site")


def own_turns(side: str, state: BattleState) -> list[Moment]:
    return occasions([state.schedule.stage(side, MOVEMENT)], SET_UP, state.moment)


def salvos(side: str, state: BattleState) -> Iterator[DefenceFire]:
    """The opening fire at every craft, then the latest and the next at ships that stay to teleport."""
    start = state.schedule.first_turn[0]
    whole = (craft for craft in fleet(side, state) if not craft.unit.is_slain(craft.hull))
    aloft = [craft for craft in whole if is_aloft(craft.unit) and not state.linked(craft.unit, ABOARD)]
    ships = [craft for craft in aloft if is_craft(craft.hull, JUGGERNAUT) and troops(craft.unit, state)]
    sites = (1, 2) if state.answered.get(second_site(side, state).key) == BEARS else (1,)
    # One that left the table later on is no part of the assault.
    arriving = [craft for craft in aloft if craft.unit.statuses[OFF_TABLE] <= start]
    yield from (DefenceFire(side, start, site, arriving) for site in sites)
    for when in own_turns(side, state):
        staying = [craft for craft in ships if craft.unit.statuses[OFF_TABLE] <= when]
        # The opening fire is the first turn's.
        yield from (DefenceFire(side, when, site, staying) for site in sites if when.turn > 1)


def next_salvo(side: str, state: BattleState) -> DefenceFire | None:
    """Only one is owed at a time, since applying a result settles all that its unit is owed."""
    every = salvos(side, state) if state.uses(DEFENCES) else ()
    return next((salvo for salvo in every if salvo.waiting(state)), None)


def defence_fire(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    if not (craft := hulls(unit)):
        return Calculation(notes=(f"{unit.name} has no landing pod, flyer or juggernaut. Pick a unit that has one.",))
    salvo, owed = _owed(scene)
    counters = {each.hull.id: each.counter for each in fleet(unit.side, state)} if state else {}
    titles = [f"Counter {counters[each.id]}" if counters else unit.unit.label_of(each) for each in craft]
    first = craft.index(owed[0]) if owed else 0
    place = form.choice(ONCE + "craft", "Craft", titles, first) if len(craft) > 1 else 0
    hull, salvo = craft[place], salvo if craft[place] in owed else None

    usual = WEAPONS.index(site_weapon(unit.side, state))
    name = WEAPONS[form.choice("weapon", "Weapon", WEAPONS, usual)]
    weapon, most = rules[f"weapon:{name}"], figure(rules, "site_weapons")
    shots = form.count(ONCE + "shots", "Aimed at it", salvo.share(state) if salvo and state else 1, 1, most)

    origin = rules[RULE].origin_of("hits_on")
    hit = TargetNumber.at_least("To hit", "any defence weapon" + origin.mark, figure(rules, "hits_on"))
    impact, tally = Impact(weapon, strength_of(weapon, hull), is_area=True), victims.tally(unit, [hull], rules)
    [blow] = impact.blows(form.ruled(name, hit), unit, [hull], rules, form)
    volley = Volley(VictimLine(tally.room), (Attack(name, shots, (blow,)),))
    fate = _fate(scene)
    left = f"The site has {salvo.weapons_left(state)} of {most} weapons left." if salvo and state else ""

    def verdict(outcome: Outcome) -> str:
        return "Destroyed." if outcome.counts.get(tally.key) == tally.room else ""

    return Calculation(
        strips=(impact.strip(f"{titles[place]}: {hull.title}" if counters else "", blow, blow.hit),),
        notes=tuple(filter(None, [left, fate])),
        resolver=Casualties((CasualtyRoll(tally, volley, unit.name if len(craft) == 1 else titles[place]),)),
        tallies=(tally,),
        verdict=verdict,
        events=salvo.fired(hull, name, shots) if salvo else (),
        model=hull.id,
    )


def _owed(scene: Scene) -> tuple[DefenceFire | None, list[Model]]:
    """The fire that is due, and which of the unit's craft have yet to face it."""
    state = scene.state
    salvo = next_salvo(scene.target.side, state) if state else None
    if not (state and salvo) or salvo.when > state.moment:
        return None, []
    return salvo, [craft.hull for craft in salvo.waiting(state) if craft.unit.id == scene.target.id]


def _fate(scene: Scene) -> str:
    unit = scene.target
    if scene.state and unit.id in scene.state.units and not is_aloft(unit):
        return "It has landed, so if it is destroyed its crew take their saves."
    if len(hulls(unit)) > 1:
        return "All aboard a destroyed craft are lost (our reading). Take them off by hand."
    return "All aboard a destroyed craft are lost (our reading)."
