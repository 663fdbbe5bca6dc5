"""The mines, hotspots and clouds that a unit has walked into, by the map."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import templates
from gm_assistant.battle.battlefield import MapItem, MapItemKind
from gm_assistant.battle.clouds import short_name
from gm_assistant.battle.events import Mapped
from gm_assistant.battle.reminders import DONE, Reminder, Reply
from gm_assistant.battle.state import BattleState, Feature, Sweep
from gm_assistant.battle.survey import Survey, past_survey_of, surveys_of
from gm_assistant.battle.turn import Moment
from gm_assistant.battle.units import UnitState
from gm_assistant.dice.notation import odds_of
from gm_assistant.games.rogue_trader import gauges, turn, vocabulary
from gm_assistant.games.rogue_trader.weapons import has_effect, strength_dice
from gm_assistant.plugin.calculation import Area
from gm_assistant.plugin.hazards import Meeting, MineSort, meetings
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import tenths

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


def hotspots(weapon: Entry, level: int) -> tuple[Area, ...]:
    """What a rad grenade leaves. At level 0, the roll gives its width."""
    if "radiation" not in weapon.tags or not (dice := strength_dice(weapon)):
        return ()
    width = level or round(odds_of(dice).mean())
    return (Area(MapItem("", MapItemKind.RADIATION, 0, 0, width, width, audience=()), "" if level else dice),)


def minefield(radius: Fraction, warhead: Entry) -> Area:
    """What a mine missile leaves."""
    width = float(2 * radius)
    return Area(MapItem("", MapItemKind.MINES, 0, 0, width, width, audience=(), entry=warhead.link, is_round=True))


def level_of(hotspot: MapItem) -> int:
    """Its radius is half its level."""
    return min(max(round(max(hotspot.width, hotspot.depth)), 1), HIGHEST_LEVEL)


def _hotspots(unit: UnitState, state: BattleState) -> Iterator[Hazard]:
    for met in _entered(MapItemKind.RADIATION, unit, state):
        level = level_of(met.item)
        reason = f"It has passed through {met.item.in_sentence}. Each creature that did takes a strength {level} hit."
        yield Hazard(met.reminder("Radiation", reason, CLOUDS), state.rules["weapon:Rad grenade"], level)


def _clouds(unit: UnitState, state: BattleState) -> Iterator[Hazard]:
    swept = [each for each in state.sweeps if _is_swept(unit, each)]
    yield from (_sweeping(unit, each) for each in swept)
    for survey in surveys_of(unit, state):
        then = survey.state
        # One roll serves for a vortex that has come to rest on it.
        spared = {each.feature for each in swept if each.before.moment.player_turn == then.moment.player_turn}
        for hazard in _clouds_on(survey, then.units[unit.id], spared):
            # What was only coming up on an earlier map may never have come.
            if then.moment == state.moment or hazard.reminder.when <= then.moment:
                yield hazard


def _is_swept(unit: UnitState, sweep: Sweep) -> bool:
    then, placing = sweep.before, past_survey_of(sweep.before).placings.get(unit.id)
    if placing is None or not _is_harmful(then.features[sweep.feature]) or not _is_exposed(then.units[unit.id], then):
        return False
    was = then.units[unit.id]
    return templates.touches(placing.spot.point, sweep.radius, list(sweep.path), was, _is_vehicle(was))


def _sweeping(unit: UnitState, sweep: Sweep) -> Hazard:
    entry = sweep.before.features[sweep.feature].entry
    how = "may have passed over it" if sweep.path[1:] else f"has swollen to a radius of {tenths(sweep.radius)}″"
    reason = f"The {short_name(entry)} {how}. Any of it that was touched is lost."
    return _cloud(f"sweep/{unit.id}/{sweep.feature}", sweep.before.moment, unit, entry, reason)


def _cloud(topic: str, when: Moment, unit: UnitState, entry: Entry, reason: str) -> Hazard:
    title, replies = f"In the {short_name(entry)}", (Reply("Nobody is in it"), DONE)
    return Hazard(Reminder(topic, when, title, unit.id, "", reason, replies, procedure=CLOUDS, is_secret=True), entry)


def _is_harmful(feature: Feature) -> bool:
    return feature.at is not None and feature.entry.kind == "weapon" and has_effect(feature.entry)


def _is_exposed(unit: UnitState, state: BattleState) -> bool:
    return state.outermost(unit).id == unit.id and not gauges.is_flying(unit)


def _is_vehicle(unit: UnitState) -> bool:
    return any(run[0].profile.kind == "vehicle" for run in unit.runs)


def _clouds_on(survey: Survey, unit: UnitState, spared: set[int]) -> Iterator[Hazard]:
    for key, feature in survey.state.features.items() if _is_exposed(unit, survey.state) else ():
        if key not in spared and _is_harmful(feature) and (attack := _attack(feature, unit, survey)):
            when, reason = attack
            yield _cloud(f"cloud/{unit.id}/{key}", when, unit, feature.entry, reason)


def _attack(feature: Feature, unit: UnitState, survey: Survey) -> tuple[Moment, str] | None:
    """When it attacks the unit, and why. Those whom it landed on have been rolled for already."""
    assert feature.at
    state, placing, now = survey.state, survey.placings[unit.id], survey.state.moment
    is_vehicle = _is_vehicle(unit)
    is_vortex, places = "clipping" in feature.entry.figures, [placing.spot.point]
    if is_vortex and placing.when.player_turn == now.player_turn:
        # It strikes as the turn begins, so walking away before the answer is no escape.
        places.append(placing.path[0])
    if any(templates.touches(feature.at, feature.size, [each], unit, is_vehicle) for each in places):
        if now.player_turn == feature.since.player_turn:
            return None
        if is_vortex:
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
