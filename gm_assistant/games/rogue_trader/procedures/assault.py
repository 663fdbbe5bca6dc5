"""The craft of a planetary assault, and how far the defence sites have got with them."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gm_assistant.battle.events import Answered
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import SET_UP, Moment, occasions
from gm_assistant.battle.units import ABOARD, OFF_TABLE, UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.statuses import LANDED, PURSUING
from gm_assistant.games.rogue_trader.turn import DEFENCES, MOVEMENT
from gm_assistant.rules.rulebook import Rulebook

RULE = "rule:Planetary landings"
POD, FLYER, JUGGERNAUT = CRAFT = "Landing pod", "Flyer", "Juggernaut"
WEAPONS = ("Defence laser", "Barrage bomb", "Plasma bomb")
BEARS = "It fires too"


class Craft(NamedTuple):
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
        return Reminder(topic, self.when, "Defence fire", craft.unit.id, model, procedure=DEFENCES)

    def weapons_left(self, state: BattleState, rules: Rulebook) -> int:
        fired = sum(int(state.answered.get(self._key(craft.hull), 0)) for craft in fleet(self.side, state))
        return max(0, figure(rules, "site_weapons") - fired)

    def waiting(self, state: BattleState, rules: Rulebook) -> list[Craft]:
        """Those that it may yet fire at."""
        if is_let_go(self.when, state) or not self.weapons_left(state, rules):
            return []
        return [craft for craft in self.targets if self.reminder(craft).key not in state.answered]

    def share(self, state: BattleState, rules: Rulebook) -> int:
        """For the next counter, if the fire is spread evenly."""
        return ceil(self.weapons_left(state, rules) / len(self.waiting(state, rules)))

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


def riders(ship: UnitState, state: BattleState) -> list[UnitState]:
    return [unit for unit in state.units.values() if unit.is_in_play and ship.id in unit.linked(ABOARD)]


def troops(ship: UnitState, state: BattleState) -> list[tuple[UnitState, list[Model]]]:
    """Those waiting to beam down from it, by unit."""
    if not (hulls(ship, JUGGERNAUT) and is_aloft(ship)):
        return []
    parties = (
        (unit, [model for model in unit.standing if model.profile.kind != "vehicle" and model.post != "Crew"])
        for unit in (ship, *riders(ship, state))
    )
    return [(unit, models) for unit, models in parties if models]


def site_weapon(side: str, state: BattleState | None) -> str:
    """Whatever last fired at this side."""
    return state.answered.get(f"defences/{side}", WEAPONS[0]) if state else WEAPONS[0]


def second_site(side: str, state: BattleState) -> Reminder:
    return Reminder(f"second site/{side}", state.schedule.first_turn[0], "Second defence site")


def own_turns(side: str, state: BattleState) -> list[Moment]:
    return occasions([state.schedule.stage(side, MOVEMENT.name)], SET_UP, state.moment)


def salvos(side: str, state: BattleState) -> Iterator[DefenceFire]:
    """The opening fire at every craft, then the latest and the next at ships that stay to teleport."""
    start = state.schedule.first_turn[0]
    aloft = [
        craft
        for craft in fleet(side, state)
        if is_aloft(craft.unit) and not craft.unit.is_slain(craft.hull) and not state.linked(craft.unit, ABOARD)
    ]
    sites = (1, 2) if state.answered.get(second_site(side, state).key) == BEARS else (1,)
    # One that left the table later on is no part of the assault.
    arriving = [craft for craft in aloft if craft.unit.statuses[OFF_TABLE] <= start]
    yield from (DefenceFire(side, start, site, arriving) for site in sites)
    for when in own_turns(side, state):
        staying = [
            craft
            for craft in aloft
            if is_craft(craft.hull, JUGGERNAUT) and craft.unit.statuses[OFF_TABLE] <= when and troops(craft.unit, state)
        ]
        # The opening fire is the first turn's.
        yield from (DefenceFire(side, when, site, staying) for site in sites if when.turn > 1)


def next_salvo(side: str, state: BattleState, rules: Rulebook) -> DefenceFire | None:
    """Only one is owed at a time, since applying a result settles all that its unit is owed."""
    every = salvos(side, state) if state.uses(DEFENCES) else ()
    return next((salvo for salvo in every if salvo.waiting(state, rules)), None)
