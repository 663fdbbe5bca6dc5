"""How a forecast plays Beamstrike."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import takewhile

from gm_assistant.battle.events import Event, StatusSet, units_of
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import morale, profile, statuses, turn, victory, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import HEAVY, SUPPORT, TANK_GUN
from gm_assistant.games.beamstrike.procedures import concealment, firers
from gm_assistant.games.beamstrike.procedures.aim import NO_WEAPON, Aim, Firer, needs_deploying
from gm_assistant.plugin.calculation import MOVEMENT, FiringRow, Scene
from gm_assistant.plugin.commander import SEEN_TO, Commander, Tape, Urge
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import HIDDEN

MEDICS_REACH, LEADERS_REACH = 6, 3
PLAYED = ("retreat/", "shaken/", "first shots", "Fanatics advance/", "cover/")
"""The topics of reminders about moves and the order of fire."""
UNPLAYED = (
    "close-combat",
    "coherency",
    "Arcs of fire",
    "Picking off",
    "Concealment",
    "Indirect fire",
)
NEAREST_TARGETS = {"Veteran": 2, "Elite": 3, "Hero": 3}
"""Among how many of the nearest squads a figure may choose, where that is more than one."""
OF_VEHICLES = ("Hull down", "Ramming")


class BeamstrikeCommander(Commander):
    """It deploys those who stand still, and keeps a shaken army from advancing."""

    plays = (MOVEMENT, "Suppression", "Victory")
    fire_is_simultaneous = True

    def reply(self, reminder: Reminder, tape: Tape, is_eager: bool) -> Reply | None:
        if reminder.topic.startswith("medic/"):
            units, (*patients, nobody) = tape.state.units, reminder.replies
            for patient in patients:
                [squad] = units_of(*patient.events)
                if tape.inches(units[reminder.unit], units[squad]) <= MEDICS_REACH:
                    return patient
            return nobody
        if reminder.topic.startswith(("No leader/", "Confused/")):
            unit = tape.state.units[reminder.unit]
            friends = (each for each in tape.state.units_of(unit.side) if each.is_on_table)
            led = (each for each in friends if any(map(profile.leads, each.standing)))
            is_led = any(tape.inches(unit, each) <= LEADERS_REACH for each in led)
            return reminder.replies[1] if is_led else reminder.replies[0]
        return SEEN_TO if reminder.topic.startswith(PLAYED) else None

    def urge(self, unit: UnitState, tape: Tape) -> Urge | None:
        state = tape.state
        if not all(morale.ignores_it(run[0], self.rules) for run in unit.runs):
            if not state.is_fighting(unit):
                return Urge.FLEE if state.moment.phase == turn.FIRST_MOVE else Urge.STAY
            if statuses.SUPPRESSED in unit.statuses or morale.is_wavering(unit.side, state, self.rules):
                return Urge.STAY
        is_fanatic = all(run[0].effects.forbidden(terms.HOLDING_BACK) for run in unit.runs)
        return Urge.ADVANCE if is_fanatic else None

    def after_moving(self, unit: UnitState, tape: Tape, has_moved: bool) -> Iterator[Event]:
        if has_moved or statuses.DEPLOYED in unit.statuses:
            return
        guns = (Firer(run[0], weapon) for run in unit.runs for weapon in weapons.carried(run[0]))
        if any(map(needs_deploying, guns)):
            yield StatusSet(unit.id, statuses.DEPLOYED)

    def is_target(self, unit: UnitState) -> bool:
        return "asset" not in unit.unit.kinds or any(model.profile.kind != "asset" for model in unit.standing)

    def may_fire_at(self, unit: UnitState, target: UnitState, tape: Tape) -> bool:
        state = tape.state
        if unit.standing and not state.is_fighting(unit) and not morale.ignores_it(unit.standing[0], self.rules):
            return target.id in unit.attacked_by and target.did(statuses.FIRED, state.moment)
        return self._is_seen(unit, target, tape) and self._is_eligible(unit, target, tape)

    def _is_eligible(self, unit: UnitState, target: UnitState, tape: Tape) -> bool:
        """A squad goes by the training of its rank and file, and risks no troop roll for another target."""
        firer = (unit.falling_order or unit.unit.models)[0]
        is_sniping = statuses.DEPLOYED in unit.statuses and firer.effects.given({terms.DEPLOYED: True}).allowed(
            terms.PICKING_OFF
        )
        if is_sniping or _has_vehicle(unit.unit.models):
            return True
        training = profile.training(firer, self.rules).name
        is_civilian = training == "Civilian"
        if _has_vehicle(target.standing) and not is_civilian:
            return True
        nearer = takewhile(lambda each: tape.inches(unit, each) < tape.inches(unit, target), tape.enemies(unit))
        rivals = [
            each for each in nearer if HIDDEN not in each.statuses and (is_civilian or not _has_vehicle(each.standing))
        ]
        seen = (each for each in rivals if tape.situation(unit, each).in_sight and self._is_seen(unit, each, tape))
        return len(list(seen)) < NEAREST_TARGETS.get(training, 1)

    def _is_seen(self, unit: UnitState, target: UnitState, tape: Tape) -> bool:
        state = tape.state
        if statuses.CONCEALED not in target.statuses:
            return True
        weather = frozenset(each for each in terms.WEATHER if state.uses(each.id))
        shot = Aim(unit, target, self.rules, facts=weather).shot(
            Firer(unit.unit.models[0], NO_WEAPON), target.standing[0]
        )
        cover = tape.situation(unit, target).cover or Cover.SOFT
        limit = concealment.seen_within(Scene(unit, target, state), shot, target.standing, cover)
        return tape.inches(unit, target) <= limit

    def aim(self, unit: UnitState, target: UnitState, tape: Tape) -> Mapping[str, int]:
        if not any(profile.is_vehicle(run[0]) for run in target.runs):
            return {}
        bearing = tape.bearing(target, unit)
        return {"facing": list(terms.FACINGS).index("front" if bearing <= 45 else "side" if bearing < 135 else "rear")}

    def is_wasted(self, row: FiringRow) -> bool:
        """Against a vehicle, the score to hit is followed by the one to penetrate."""
        return any(isinstance(each, TargetNumber) and each.checks is None for each in row.numbers[1:2])

    def fires_standing(self, model: Model) -> bool:
        guns = (each for each in weapons.carried(model) if each.group != SUPPORT)
        return any(needs_deploying(Firer(model, each)) for each in guns if each.group in (HEAVY, TANK_GUN)) or (
            profile.is_on_foot(model) and model.effects.depends_on(terms.DEPLOYED)
        )

    def is_scarce(self, weapon: Entry) -> bool:
        return "one-shot" in weapon.tags

    def has_rounds(self, unit: UnitState, weapon: Entry, state: BattleState) -> bool:
        return not firers.is_spent(unit, unit.standing, weapon)

    def passes_over(self, model: Model) -> Iterator[Entry]:
        rules = (*UNPLAYED, *(OF_VEHICLES if profile.is_vehicle(model) else ()))
        return filter(None, (self.rules.get(f"rule:{each}") for each in rules))

    def circumstances(self, unit: UnitState, target: UnitState, state: BattleState) -> Hashable:
        return morale.is_wavering(unit.side, state, self.rules), profile.is_commanded(unit, state)

    def points_lost(self, side: str, state: BattleState) -> Fraction:
        return victory.points_lost(side, state)


def _has_vehicle(models: Iterable[Model]) -> bool:
    return any(map(profile.is_vehicle, models))
