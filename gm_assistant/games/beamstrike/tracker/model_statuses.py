"""What hangs over single figures: stuns, medics' patients, malfunctions and overloaded shields."""

from collections.abc import Iterator
from functools import partial
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import tokens
from gm_assistant.battle.events import Event, ModelStatusSet, Restored, Wounded
from gm_assistant.battle.reminders import DONE, FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures.shields import active, switching_to
from gm_assistant.plugin.recurring import each_turn
from gm_assistant.rules.entry import Entry, Row, Throw
from gm_assistant.rules.status import Status

MOST_PATIENTS, MEDIC_REACH = 8, 6


def after_the_fire(since: Moment, state: BattleState) -> Moment:
    """The morale phase that follows a fire phase. What happens in any other phase is settled in it."""
    return state.schedule.after(since) if since.phase == turn.FIRING else since


def next_fire(after: Moment, state: BattleState) -> Moment:
    return min(state.schedule.stage(side, turn.FIRING).next_after(after) for side in state.battle.sides)


def next_move(side: str, after: Moment, state: BattleState) -> Moment:
    return min(state.schedule.stage(side, phase).next_after(after) for phase in turn.MOVES)


def medics(side: str, state: BattleState) -> list[tuple[UnitState, Model]]:
    army = (unit for unit in state.units_of(side) if unit.is_on_table)
    return [(unit, model) for unit in army for model in unit.standing if profile.may(model, terms.HEALING)]


class Sufferer(NamedTuple):
    """One figure, and the rolls that its own statuses call for."""

    unit: UnitState
    model: Model
    state: BattleState

    @property
    def own(self) -> dict[Status, Moment]:
        return self.unit.condition(self.model.id).statuses

    def reminders(self) -> Iterator[Reminder]:
        own = self.own
        if statuses.PATIENT in own:
            yield from self._treatment()
        if self.unit.is_slain(self.model):
            return
        if statuses.STUNNED in own:
            yield from self._stun()
        if statuses.FAULTY in own:
            yield from self._malfunction()
        if statuses.JOLTED in own:
            yield self._fault()
        shields = list({each.link: each for each in profile.shields(self.unit, self.model)}.values())
        if shields and (struck := [each for each in own if each in (statuses.SHIELD_HIT, statuses.SHIELD_PIERCED)]):
            yield self._overload(shields, struck)
        if statuses.SHIELD_FAILED in own:
            yield self._failed_shield(shields)

    def _set(self, status: Status, on: bool = True) -> ModelStatusSet:
        return ModelStatusSet(self.unit.id, (self.model.id,), status, on)

    def _d6(self, name: str, link: str, key: str) -> TargetNumber:
        return TargetNumber.at_least(name, "", int(self.state.rules[link].number(key)))

    def _once(self, topic: str, when: Moment, title: str) -> partial[Reminder]:
        return partial(Reminder, f"{topic}/{self.model.id}", when, title, self.unit.id, self.model.id)

    def _each_turn(self, phases: str | tuple[str, ...], title: str, status: Status) -> partial[Iterator[Reminder]]:
        return partial(each_turn, self.state, self.unit, phases, title, status, self.model.id)

    def _fault(self) -> Reminder:
        when, settled = self.own[statuses.JOLTED], self._set(statuses.JOLTED, on=False)
        faulty = replace(self._set(statuses.FAULTY), since=when)
        replies = Reply("It malfunctions", (settled, faulty)), Reply("It is sound", (settled,))
        test = self._d6("Malfunction", "rule:malfunctions", "begins_on")
        reason = "It took a glancing hit, and goes wrong on this score."
        return self._once("fault", when, test.name)(reason, replies, test, if_waived=(settled,))

    def _stun(self) -> Iterator[Reminder]:
        phases: tuple[str, ...] = (turn.FIRST_MOVE,)
        test = self._d6("Recovery", "rule:glancing-hits-and-stuns", "recovers_on")
        if profile.is_vehicle(self.model):
            phases, test = turn.MOVES, self._d6("Recovery", "rule:vehicle-damage", "stun_ends_on")
        replies = Reply(PASSED, (self._set(statuses.STUNNED, on=False),)), Reply(FAILED)
        owed = self._each_turn(phases, "Recovery", statuses.STUNNED)
        return owed(reason="It is stunned.", replies=replies, test=test)

    def _treatment(self) -> Iterator[Reminder]:
        done = self._set(statuses.PATIENT, on=False)
        replies = Reply(PASSED, (Restored(self.unit.id, self.model.id),)), Reply(FAILED, (done,), "It is dead.")
        test, reason = self._d6("Medical aid", "rule:medics", "heals_on"), "The medic spends this move with it."
        owed = self._each_turn(turn.MOVES, "Medical aid", statuses.PATIENT)
        return owed(reason=reason, replies=replies, test=test, if_waived=(done,), is_binding=True)

    def _overload(self, shields: list[Entry], struck: list[Status]) -> Reminder:
        when = max(self.own[each] for each in struck)
        glance = self.state.durations.get(Holder(self.unit.id, self.model.id, statuses.GLANCED))
        is_pierced = statuses.SHIELD_PIERCED in struck or (glance and glance.since <= when < glance.until)
        settled = tuple(self._set(each, on=False) for each in struck)
        if known := active(self.unit, self.model):
            shields = [known]
        failure = self._set(statuses.SHIELD_FAILED if shields[1:] else statuses.SHIELD_DOWN.of(shields[0].link))
        shield = "active shield" if shields[1:] else shields[0].name.lower()
        reason = f"Its {shield} was {'pierced' if is_pierced else 'hit'}, and fails for good on this score."
        dropped = switching_to(None, self.unit, self.model)
        replies = Reply("It fails", (*settled, *dropped, failure)), Reply("It holds", settled)
        key = "overloads_when_pierced_on" if is_pierced else "overloads_on"
        owed = self._once("shield", after_the_fire(when, self.state), "Shield overload")
        return owed(reason, replies, self._d6("Shield overload", "rule:shields", key), if_waived=settled)

    def _failed_shield(self, shields: list[Entry]) -> Reminder:
        settled = self._set(statuses.SHIELD_FAILED, on=False)
        replies = tuple(Reply(each.name, (settled, self._set(statuses.SHIELD_DOWN.of(each.link)))) for each in shields)
        owed = self._once("failed shield", self.own[statuses.SHIELD_FAILED], "Failed shield")
        return owed("Which one was on? It may switch to another.", replies or (DONE,), if_waived=(settled,))

    def _malfunction(self) -> Iterator[Reminder]:
        firing, moving, repair = self.state.rules["rule:malfunctions"].rolls[:3]
        shot = "Resolve its shot now, with Shooting or Template."
        # A row of the repair roll links to the status that it leaves, if any.
        outcomes: dict[str, tuple[Event, ...]] = {
            "status:destroyed": (Wounded(self.unit.id, {self.model.id: 1}, (self.model.id,), turn.MISHAP),),
            "": (self._set(statuses.FAULTY, on=False),),
        }

        def reply(throw: Throw, row: Row) -> Reply:
            events = outcomes.get(row.entry, ()) if throw is repair else ()
            return Reply(row.text, events, shot if row in firing.rows[1:] else "", row.scores)

        for title, throw, phases, sides in (
            ("Wild fire", firing, (turn.MORALE,), self.state.battle.sides),
            ("Wild move", moving, turn.MOVES, None),
            ("Self-repair", repair, (turn.CLOSE_COMBAT,), None),
        ):
            replies, reason = tuple(reply(throw, row) for row in throw.rows), f"It is malfunctioning. {throw.name}"
            owed = self._each_turn(phases, title, statuses.FAULTY)
            yield from owed(sides=sides, reason=reason, replies=replies, dice=throw.dice)


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    for model in unit.unit.models:
        if unit.condition(model.id).statuses:
            yield from Sufferer(unit, model, state).reminders()


def patients(side: str, state: BattleState) -> Iterator[Reminder]:
    """Each medic who is free may take one of those who lie where this fire phase felled them.

    Those killed by a first shot, in close combat or hand to hand were removed at once.
    """
    now = state.moment
    if now.phase not in (turn.FIRING, turn.MORALE):
        return
    when, busy, choices = after_the_fire(now, state), 0, dict[str, ModelStatusSet]()
    fire = state.schedule.before(when)
    for unit in state.units_of(side):
        for model in (each for each in unit.unit.models if each.profile.kind == "troop" and unit.is_slain(each)):
            own, hit = unit.condition(model.id).statuses, unit.condition(model.id).injuries[-1]
            if statuses.PATIENT in own:
                if own[statuses.PATIENT] != when:
                    busy += 1
            elif hit.cause == turn.FIRE and hit.when in (fire, when):
                choices[unit.subject(model.id)] = ModelStatusSet(unit.id, (model.id,), statuses.PATIENT)

    def can_go(unit: UnitState, medic: Model) -> bool:
        glance = state.durations.get(Holder(unit.id, medic.id, statuses.GLANCED))
        is_glanced = glance and glance.until > next_move(side, now, state)
        return statuses.STUNNED not in unit.statuses_of(medic) and not is_glanced

    free = [each for each in medics(side, state) if can_go(*each)][busy:] if choices else []
    for unit, medic in free:
        gaps = {name: _inches_to_the_fallen(unit, state.units[event.unit], state) for name, event in choices.items()}
        far = {name: gap for name, gap in gaps.items() if gap is not None and gap > MEDIC_REACH}
        # Those whom the map puts out of reach come last, for a GM whose tape says otherwise.
        near = [Reply(name, (event,)) for name, event in choices.items() if name not in far]
        others = [Reply(f"{name} ({gap:g}″ away)", (choices[name],)) for name, gap in far.items()]
        reason = f"It may tend one casualty in its squad, or within {MEDIC_REACH}″."
        if not near:
            reason += " On the map none is so near."
        every = (*near[:MOST_PATIENTS], Reply("None in reach"), *others[: max(MOST_PATIENTS - len(near), 0)])
        yield Reminder(f"medic/{medic.id}", when, "Patient", unit.id, medic.id, reason, every, until=when)


def _inches_to_the_fallen(medics: UnitState, fallen: UnitState, state: BattleState) -> float | None:
    """A unit that has been wiped out lies where its token was."""
    start, end = survey_of(state).point(medics), state.placings.get(fallen.id)
    if start is None or end is None or tokens.is_stale(fallen, state):
        return None
    return round(dist(start, end.spot.point), 1)
