"""The mines, hotspots and clouds that a unit has walked into, by the map."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import templates
from gm_assistant.battle.battlefield import MapItem, MapItemKind
from gm_assistant.battle.clouds import short_name
from gm_assistant.battle.events import Mapped
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState, Feature
from gm_assistant.battle.survey import Survey, surveys_of
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.games.rogue_trader import gauges, turn, vocabulary
from gm_assistant.games.rogue_trader.weapons import has_effect
from gm_assistant.plugin.hazards import Meeting, MineSort, meetings
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

MINES, CLOUDS = "Mines and support", "Clouds and hotspots"
"""The procedures that settle them."""
HIGHEST_LEVEL = 10


class Hazard(NamedTuple):
    """A roll that a unit owes, and what attacks it."""

    reminder: Reminder
    weapon: Entry | None
    level: int = 0
    """Of a hotspot."""


def warheads(rules: Rulebook) -> list[Entry]:
    return [each for each in rules.entries("weapon") if "grenade" in each.tags]


def sorts(rules: Rulebook) -> list[MineSort]:
    usual = rules["weapon:Frag grenade"]
    every = sorted(warheads(rules), key=lambda each: each != usual)
    return [MineSort(each.link, f"{short_name(each).capitalize()} mines") for each in every]


def first_owed(procedure: str, unit: UnitState, state: BattleState | None) -> Hazard | None:
    """They come one at a time, since a roll in the calculator settles all that the unit is shown to owe there."""
    if state is None:
        return None
    every = _mines(unit, state) if procedure == MINES else (*_hotspots(unit, state), *_clouds(unit, state))
    earliest = min(state.caught_up, state.moment)
    owed = (each for each in every if each.reminder.key not in state.answered and each.reminder.when >= earliest)
    return min(owed, key=lambda each: each.reminder.when, default=None)


def _entered(sort: MapItemKind, unit: UnitState, state: BattleState) -> Iterator[Meeting]:
    return (each for each in meetings(unit, state) if each.item.sort is sort and not gauges.is_flying(each.unit))


def _mines(unit: UnitState, state: BattleState) -> Iterator[Hazard]:
    for met in _entered(MapItemKind.MINES, unit, state):
        warhead = state.rules.get(met.item.entry) if met.item.entry else None
        is_scanning = all(run[0].effects.allowed(vocabulary.FINDING_MINES) for run in unit.runs)
        score = "only on a 6, for its energy-scanner" if is_scanning else "with BS 3"
        sort = f"{short_name(warhead)} mines" if warhead else "the mines"
        reason = f"It has moved into {met.item.in_sentence}. Each model that did is a target: {sort} hit {score}."
        reminder = met.reminder("Mines", reason, MINES)
        spent = Reply("A single mine went off", (Mapped(met.item, is_gone=True),))
        yield Hazard(replace(reminder, replies=(*reminder.replies, spent)), warhead)


def level_of(hotspot: MapItem) -> int:
    """Its radius is half its level."""
    return min(max(round(max(hotspot.width, hotspot.depth)), 1), HIGHEST_LEVEL)


def _hotspots(unit: UnitState, state: BattleState) -> Iterator[Hazard]:
    for met in _entered(MapItemKind.RADIATION, unit, state):
        level = level_of(met.item)
        reason = f"It has passed through {met.item.in_sentence}. Each creature that did takes a strength {level} hit."
        yield Hazard(met.reminder("Radiation", reason, CLOUDS), state.rules["weapon:Rad grenade"], level)


def _clouds(unit: UnitState, state: BattleState) -> Iterator[Hazard]:
    for survey in surveys_of(unit, state):
        then = survey.state
        for hazard in _clouds_on(survey, then.units[unit.id]):
            # What was only coming up on an earlier map may never have come.
            if then.moment == state.moment or hazard.reminder.when <= then.moment:
                yield hazard


def _clouds_on(survey: Survey, unit: UnitState) -> Iterator[Hazard]:
    state = survey.state
    if state.outermost(unit).id != unit.id or gauges.is_flying(unit):
        return
    for key, feature in state.features.items():
        is_harmful = feature.at and feature.entry.kind == "weapon" and has_effect(feature.entry)
        if is_harmful and (attack := _attack(feature, unit, survey)):
            topic, (when, reason) = f"cloud/{unit.id}/{key}", attack
            title, replies = f"In the {short_name(feature.entry)}", (Reply("Nobody is in it"), DONE)
            asked = Reminder(topic, when, title, unit.id, "", reason, replies, procedure=CLOUDS, is_secret=True)
            yield Hazard(asked, feature.entry)


def _attack(feature: Feature, unit: UnitState, survey: Survey) -> tuple[Moment, str] | None:
    """When it attacks the unit, and why. Those whom it landed on have been rolled for already."""
    assert feature.at
    state, placing, now = survey.state, survey.placings[unit.id], survey.state.moment
    is_vehicle = any(run[0].profile.kind == "vehicle" for run in unit.runs)
    if templates.touches(feature.at, feature.size, [placing.spot.point], unit, is_vehicle):
        if now.player_turn == feature.since.player_turn:
            return None
        if "clipping" in feature.entry.figures:
            return state.schedule.own(now.side)[0].in_turn(now.turn), "Any of it that the vortex touches is lost."
        when = state.schedule.stage(unit.side, turn.SHOOTING).in_turn(now.turn)
        reason = "Some of it may be inside. Those who are still there at shooting time are attacked."
        return (when, reason) if state.is_turn_of(unit) else None
    is_later = placing.when > max(feature.since, feature.moved or feature.since)
    # Those who only leave it are not affected.
    began_inside = templates.touches(feature.at, feature.size, [placing.path[0]], unit, is_vehicle)
    if (
        is_later
        and not began_inside
        and templates.touches(feature.at, feature.size, list(placing.path), unit, is_vehicle)
    ):
        return placing.when, "Some of it may have moved right through."
    return None
