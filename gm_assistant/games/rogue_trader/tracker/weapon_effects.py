"""What follows a hit from a weapon that does more than wound: webs, gravitons, stasis and anti-psychic weapons."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Altered, Event, Gauged, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.reminders import Reminder, Reply, totals
from gm_assistant.battle.state import BattleState, Holder
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, statuses, vocabulary, weapons
from gm_assistant.games.rogue_trader.kinds import LIFELESS
from gm_assistant.games.rogue_trader.procedures.force_weapons import Bill
from gm_assistant.games.rogue_trader.profile import score, with_statuses, wounds
from gm_assistant.games.rogue_trader.statuses import AURA_DESTROYED, IN_STASIS, PSYKED_OUT, SLOWED, WEBBED, WEIGHED_DOWN
from gm_assistant.games.rogue_trader.turn import FIRE, MOVEMENT
from gm_assistant.plugin.tracker import Order
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.status import Status

WITH_SEQUELS = (statuses.DAZZLED, AURA_DESTROYED, PSYKED_OUT, WEIGHED_DOWN)


def sequel(event: ModelStatusSet, state: BattleState) -> Iterator[Event]:
    """The events that take the place of this one."""
    unit = state.units[event.unit]
    if event.status == statuses.DAZZLED:
        yield replace(event, until=event.until or _until_next_turn(unit, state))
        return
    if event.status == WEIGHED_DOWN:
        yield event
        hit = (model for model in unit.standing if model.id in event.models)
        if flyers := tuple(model.id for model in hit if gauges.is_airborne(unit, model)):
            yield ModelStatusSet(unit.id, flyers, statuses.FALLING)
        return
    is_ended = _is_a_power if event.status == PSYKED_OUT else _is_aura
    for model in event.models:
        ended = (each for each in unit.condition(model).statuses if is_ended(each, state))
        yield from (ModelStatusSet(unit.id, (model,), each, on=False) for each in ended)
    if event.status == PSYKED_OUT:
        yield event


def thawed(event: Altered, state: BattleState) -> Iterator[Event]:
    """The last stasis field to go frees all who were frozen, but for those in a field of their own."""
    inflicted = {key: weapons.inflicted(feature.entry) for key, feature in state.features.items()}
    fields = [key for key, name in inflicted.items() if name and state.rules.status_named(name) == IN_STASIS]
    for unit in state.units.values() if fields == [event.feature] else ():
        frozen = (model.id for model in unit.models_with.get(IN_STASIS, ()))
        if freed := tuple(each for each in frozen if Holder(unit.id, each, IN_STASIS) not in state.durations):
            yield ModelStatusSet(unit.id, freed, IN_STASIS, on=False)


def lifted(event: Altered, state: BattleState) -> Iterator[Event]:
    """What hangs over a whole side ends with it."""
    feature = state.features.get(event.feature)
    if feature and "whole-side" in feature.entry.tags:
        for name in Effects().using(feature.entry).inflicted(vocabulary.LEAVES):
            status = state.rules.status_named(name)
            yield from (
                StatusSet(unit.id, status, on=False) for unit in state.units.values() if status in unit.statuses
            )


def stasis_orders(unit: UnitState, state: BattleState) -> Iterator[Order]:
    if wearers := tuple(model.id for model in unit.standing if model.effects.allowed(vocabulary.ENTERING_STASIS)):
        last = unit.deeds.get(statuses.ENTERED_STASIS)
        is_too_soon = last is not None and last.turn == state.moment.turn - 1
        frozen = ModelStatusSet(unit.id, wearers, IN_STASIS, until=_until_next_turn(unit, state))
        warning = "A stasis field that is used in two turns running destroys its wearer." if is_too_soon else ""
        yield Order(
            "Switch on stasis field", (frozen, Acted(unit.id, statuses.ENTERED_STASIS, is_told=False)), warning=warning
        )


def _until_next_turn(unit: UnitState, state: BattleState) -> Moment | None:
    """The last phase before its own next turn begins."""
    return state.schedule.before(state.schedule.stage(unit.side, MOVEMENT).next_after(state.moment))


def reminders(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    yield from (_fall(unit, model) for model in unit.models_with.get(statuses.FALLING, ()))
    for model in unit.models_with.get(WEIGHED_DOWN, ()):
        if model.profile.kind not in ("vehicle", "structure"):
            yield _weight(unit, model, state)
    for model in unit.models_with.get(WEBBED, ()):
        is_awake = statuses.ANAESTHETISED not in unit.statuses_of(model) and model.profile.kind not in LIFELESS
        if is_awake and score(model, "Int") <= state.rules.status(WEBBED).number("crushes"):
            yield _crushing(unit, model)
    for status, models in unit.models_with.items():
        if status.id == statuses.CHANNELLING.id:
            yield from (_channelling(unit, model, status, state) for model in models)
    yield from (_draining(unit, model) for model in unit.models_with.get(PSYKED_OUT, ()))


def _is_aura(status: Status, state: BattleState) -> bool:
    return bool(statuses.power_behind(status.id, state.rules).number("aura"))


def _is_a_power(status: Status, state: BattleState) -> bool:
    """One that its bearer keeps up."""
    return bool(statuses.power_behind(status.id, state.rules).figures) or "shared" in state.rules.status(status).tags


def _fall(unit: UnitState, flyer: Model) -> Reminder:
    over = (ModelStatusSet(unit.id, (flyer.id,), statuses.FALLING, on=False),)
    reason = "A graviton hit brings it down, with D6 times the usual damage."
    asked = _at_once(unit, flyer, statuses.FALLING, "Crash", reason, Reply("Done", over))
    return replace(asked, procedure="Crash", if_waived=over)


def _at_once(unit: UnitState, model: Model, status: Status, title: str, reason: str, *replies: Reply) -> Reminder:
    since = unit.condition(model.id).statuses[status]
    return Reminder(f"{status.id}/{model.id}", since, title, unit.id, model.id, reason, replies, is_binding=True)


def _weight(unit: UnitState, model: Model, state: BattleState) -> Reminder:
    """Each hit adds to the last."""
    earlier = [status for status in unit.condition(model.id).statuses if status.id == SLOWED.id]
    change = sum(int(status.value or 0) for status in earlier)
    left = armour.move(with_statuses(unit, model, state.rules), state.rules).total
    cleared = [ModelStatusSet(unit.id, (model.id,), each, on=False) for each in (WEIGHED_DOWN, *earlier)]

    def reply(roll: range) -> Reply:
        gained = [SLOWED.of(change - roll.start), *([statuses.PINNED] if roll.start >= left else [])]
        events = (*cleared, *(ModelStatusSet(unit.id, (model.id,), each) for each in gained))
        return Reply(str(roll.start), events, scores=roll)

    reason = "How many inches of move does it lose? With none left it is pinned."
    asked = _at_once(unit, model, WEIGHED_DOWN, "Graviton hit", reason, *map(reply, totals("D6")))
    return replace(asked, topic=f"{asked.topic}/{change}", dice="D6")


def _crushing(unit: UnitState, model: Model) -> Reminder:
    death = Wounded(unit.id, {model.id: max(1, wounds(model) - unit.wounds_on(model))}, (model.id,), FIRE)
    drugged = Reply("Anaesthetic web", (ModelStatusSet(unit.id, (model.id,), statuses.ANAESTHETISED),))
    reason = "It has too little Int to keep still, and the web tightens until it dies."
    return _at_once(unit, model, WEBBED, "Struggling in a web", reason, Reply("Crushed", (death,)), drugged)


def _channelling(unit: UnitState, psyker: Model, status: Status, state: BattleState) -> Reminder:
    """Hammerhand, or a second weapon, may have doubled its blows."""
    bill = Bill(unit, psyker, int(status.value or 0))
    replies = (Reply(str(hits), bill.paid(hits)) for hits in range(2 * score(psyker, "A") + 1))
    reason = f"How many hits did it score? Each costs {bill.price} of its psi-points."
    asked = _at_once(unit, psyker, status, "Force weapon", reason, *replies)
    # It may fight more than one unit in a phase.
    earlier = sum(key.startswith(asked.topic) for key in state.answered)
    return replace(asked, topic=f"{asked.topic}/{earlier}", if_waived=bill.paid(0))


def _draining(unit: UnitState, psyker: Model) -> Reminder:
    left, over = gauges.psi_points(unit, psyker), ModelStatusSet(unit.id, (psyker.id,), PSYKED_OUT, on=False)

    def reply(roll: range) -> Reply:
        spent = Gauged(unit.id, psyker.id, statuses.PSI_POINTS, max(left - roll.start, 0))
        return Reply(str(roll.start), (spent, over), "Lower its psi-level by 1 in the roster.", roll)

    asked = _at_once(
        unit, psyker, PSYKED_OUT, "Psyk-out", "How many psi-points does it lose?", *map(reply, totals("D6"))
    )
    return replace(asked, topic=f"{asked.topic}/{left}", dice="D6")
