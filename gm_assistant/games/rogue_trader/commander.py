"""How a forecast plays Rogue Trader."""

from collections.abc import Hashable, Iterator

from gm_assistant.battle.events import Event, Gauged
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import casting, gauges, statuses, turn, weapons
from gm_assistant.games.rogue_trader.kinds import MACHINES
from gm_assistant.games.rogue_trader.morale import FOLLOW_UP, FRENZY, HATRED, PURSUIT
from gm_assistant.games.rogue_trader.procedures.aim import spotting
from gm_assistant.games.rogue_trader.procedures.suited import TESTS
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.plugin.calculation import MOVEMENT
from gm_assistant.plugin.commander import SEEN_TO, Attempt, Commander, Tape, Urge
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import ABOARD, HIDDEN, IN_MELEE

FRENZY_WITHIN, RESERVES_KEEP = 15, 4
UNPLAYED = (
    "Fire arcs",
    "Unit coherence",
    "Running away",
    "Breaking off",
    "Area fire at hidden troops",
    "Indirect fire",
)
OF_MACHINES = {"vehicle": ("Vehicle movement", "Out of control"), "robot": ("Robot orders", "Robot targeting")}
OF_FLYERS = ("Take-off and landing", "Height levels", "Air attacks")
IN_CONTACT = Reply("It cannot, with an enemy in contact")
URGES = {
    statuses.ROUTING: Urge.FLEE,
    statuses.OUT_OF_CONTROL: Urge.STAY,
    statuses.STANDING_STILL: Urge.STAY,
    statuses.FRENZIED: Urge.CHARGE,
    statuses.HATING: Urge.CHARGE,
}


class RogueTraderCommander(Commander):
    """It stands and fires when charged, follows up, and uses its psykers."""

    plays = (MOVEMENT, TESTS, "Psionics")
    charges_at = -1
    flees_home = False
    fires_at_chargers = True

    def reply(self, reminder: Reminder, tape: Tape, is_eager: bool) -> Reply | None:
        topic, unit = reminder.topic.partition("/")[0], tape.state.units.get(reminder.unit)
        if topic in ("Compulsory move", "Stands still") or topic.startswith(statuses.RECHARGING.id):
            return SEEN_TO
        if unit is None or not unit.is_on_table:
            return None
        if topic == "rally" and tape.state.linked(unit, IN_MELEE):
            return IN_CONTACT
        if topic == FOLLOW_UP.name or (topic == PURSUIT.name and is_eager):
            return reminder.replies[2]
        enemies = (each for each in tape.enemies(unit) if HIDDEN not in each.statuses)
        if topic == FRENZY.name and not any(tape.inches(unit, each) <= FRENZY_WITHIN for each in enemies):
            return reminder.replies[2]
        if topic == HATRED.name and not any(tape.situation(unit, each).in_sight for each in enemies):
            return reminder.replies[2]
        return None

    def urge(self, unit: UnitState, tape: Tape) -> Urge | None:
        if tape.state.moment.phase == turn.RESERVES:
            is_near = any(tape.inches(unit, each) <= RESERVES_KEEP for each in tape.enemies(unit)[:1])
            if is_near or HIDDEN in unit.statuses or tape.cover(unit):
                return Urge.STAY
        return next((urge for status, urge in URGES.items() if status in unit.statuses), None)

    def keeps_away(self, state: BattleState) -> float:
        return RESERVES_KEEP if state.moment.phase == turn.RESERVES else 0

    def least_move(self, unit: UnitState) -> float:
        if statuses.AIRBORNE not in unit.statuses:
            return 0
        return max(score(model, "air_min") for model in unit.standing)

    def after_moving(self, unit: UnitState, tape: Tape, has_moved: bool) -> Iterator[Event]:
        if not has_moved and unit.conditions and statuses.AIRBORNE not in unit.statuses:
            under_way = (model for model in unit.standing if gauges.speed(unit, model, 0))
            yield from (Gauged(unit.id, model.id, statuses.SPEED, 0) for model in under_way)

    def spots_within(self, unit: UnitState, hidden: UnitState) -> float:
        return float(max(spotting(own[0], other[0]).total for own in unit.runs for other in hidden.runs))

    def fires_standing(self, model: Model) -> bool:
        return model.profile.kind not in MACHINES and any("slow" in each.tags for each in weapons.carried(model))

    def is_scarce(self, weapon: Entry) -> bool:
        return "quantity" in weapon.figures

    def has_rounds(self, unit: UnitState, weapon: Entry, state: BattleState) -> bool:
        bearers = (model for model in unit.standing if weapon in weapons.carried(model))
        is_slowed = "slow" in weapon.tags and gauges.has_moved(unit, state)
        return not is_slowed and any(not gauges.hindrance(unit, model, weapon) for model in bearers)

    def attempts(self, unit: UnitState, tape: Tape) -> Iterator[Attempt]:
        if tape.state.moment.phase == turn.PSIONICS and any(run[0].effects.has("power") for run in unit.runs):
            yield from casting.attempts(unit, tape, self.rules)

    def passes_over(self, model: Model) -> Iterator[Entry]:
        yield from (item.entry for item in model.items("power") if not casting.is_played(item.entry))
        rules = [*UNPLAYED, *(OF_MACHINES.get(model.profile.kind, ())), *(OF_FLYERS if gauges.can_fly(model) else ())]
        yield from filter(None, (self.rules.get(f"rule:{each}") for each in rules))

    def circumstances(self, unit: UnitState, target: UnitState, state: BattleState) -> Hashable | None:
        if any(each.linked(ABOARD) or state.linked(each, IN_MELEE) for each in (unit, target) if each.links):
            return None
        clouds = tuple(each.entry.name for each in state.features.values())
        return clouds, gauges.moved_in_its_last_turn(target, state)
