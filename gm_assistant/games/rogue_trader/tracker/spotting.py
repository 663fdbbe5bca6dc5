"""What the map shows that a unit has found, or has walked into."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import knows
from gm_assistant.battle.battlefield import MapItemKind
from gm_assistant.battle.events import Mapped
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.survey import secret_survey_of, units_surveyed
from gm_assistant.battle.units import UnitState
from gm_assistant.games.rogue_trader import hazards, vocabulary
from gm_assistant.games.rogue_trader.kinds import LIFELESS
from gm_assistant.games.rogue_trader.procedures.aim import spotting
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.tracker.moves import stature
from gm_assistant.plugin import hiding
from gm_assistant.plugin.hazards import meetings
from gm_assistant.plugin.hiding import Encounter, Find
from gm_assistant.remembering import by_identity
from gm_assistant.rules.names import slug
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.status import HIDDEN
from gm_assistant.wording import tenths

SCAN = 14
"""A scanner reads 4″ around a point 10″ away."""


class Reach(NamedTuple):
    """How far one sense goes, and what gives it."""

    inches: float = 0
    source: str = ""


class Senses(NamedTuple):
    """How far a unit finds one hidden enemy."""

    eyes: float
    aided: Reach
    power: Reach


@by_identity(4096)
def _senses(seeker: UnitState, quarry: UnitState) -> Senses:
    """The best of its models, against the easiest to find."""
    eyes, aided = 0.0, Reach()
    for model, hider in ((own[0], other[0]) for own in seeker.runs for other in quarry.runs):
        whole = spotting(model, hider)
        bare = min(score(model, "I") + hider.effects.total(vocabulary.ENEMY_SPOTTING), float(whole.total))
        eyes = max(eyes, bare)
        if whole.total > bare:
            aided = max(aided, Reach(float(whole.total), whole.reasons[-1].why.lower()))
    is_alive = any(run[0].profile.kind not in LIFELESS for run in quarry.runs)
    powers = (item.entry for run in seeker.runs for item in run[0].items("power") if "senses-life" in item.entry.tags)
    sensing = (each for each in powers if is_alive and slug(str(each.figures.get("ends"))) == HIDDEN.id)
    return Senses(
        eyes, aided, max((Reach(float(each.number("range")), each.name) for each in sensing), default=Reach())
    )


@by_identity(256)
def _instruments(unit: UnitState) -> dict[MapItemKind, Reach]:
    found = {}
    for effects in (run[0].effects for run in unit.runs):
        if scanner := effects.allowed(vocabulary.FINDING_MINES):
            found[MapItemKind.MINES] = Reach(SCAN, scanner.name.lower())
        if (reading := effects.changed(vocabulary.FINDING_RADIATION, Breakdown())).total:
            found[MapItemKind.RADIATION] = Reach(float(reading.total), reading.reasons[-1].why.lower())
    return found


def spotted_within(quarry: UnitState, state: BattleState) -> float:
    """By the sharpest of its enemies, unaided."""
    return max((_senses(each, quarry).eyes for each in secret_survey_of(state).enemies(quarry)), default=0)


def _spotted(met: Encounter) -> Find | None:
    if round(met.inches, 1) > (eyes := _senses(met.seeker, met.quarry).eyes):
        return None
    return Find("Spotted", f"{met.approach}, and spots hidden troops within {tenths(eyes)}″ with no roll.", True)


def _in_the_open(met: Encounter) -> Find | None:
    # A wood, a ruin or a building hides it from every side.
    if (met.is_seeker_moving or not met.path[1:]) and met.survey.is_sheltered(met.hiding_place):
        return None
    if (inches := next((inches for inches, cover in met.views() if not cover), None)) is None:
        return None
    reason = f"{met.seeker.name} has a clear view of it at {tenths(inches)}″, and it has nothing to hide behind."
    return Find("In plain sight", reason, is_about_the_place=True)


def _sensed(met: Encounter) -> Find | None:
    senses = _senses(met.seeker, met.quarry)
    if round(met.inches, 1) <= (aid := senses.aided).inches:
        return Find("Within sensor range", f"{met.approach}. Its {aid.source} reaches {tenths(aid.inches)}″, if used.")
    if round(met.inches, 1) <= (power := senses.power).inches:
        reach = f"{power.source} reaches {tenths(power.inches)}″, if its psyker uses it."
        return Find("Within sensor range", f"{met.approach}. {reach}")
    if met.statures[0].sees_heat and any(cover is Cover.SOFT for _, cover in met.views()):
        reason = f"{met.seeker.name} has infra-vision, which sees through most soft cover. You judge."
        return Find("Within sensor range", reason)
    return None


def reminders(state: BattleState) -> Iterator[Reminder]:
    yield from hiding.reminders(state, stature, (_spotted, _in_the_open, _sensed))
    has_hazards = secret_survey_of(state).hazards or state.features or state.past_maps or state.sweeps
    for unit in units_surveyed(state) if has_hazards else ():
        owed = (hazards.first_owed(each, unit, state) for each in (hazards.MINES, hazards.CLOUDS))
        yield from (each.reminder for each in owed if each)
        yield from _readings(unit, state)


def _readings(unit: UnitState, state: BattleState) -> Iterator[Reminder]:
    """One answer serves a whole side for the phase."""
    for sort, reach in _instruments(unit).items():
        for met in meetings(unit, state, reach.inches):
            item = met.item
            if item.sort is sort and item.side != unit.side and not knows(unit.side, item.audience):
                told = Mapped(replace(item, audience=(*item.audience, unit.side)))
                near = f"It came within {tenths(met.inches)}″ of {item.in_sentence}."
                reason = f"{near} Its {reach.source} reaches {tenths(reach.inches)}″, if the player points it there."
                replies = Reply("Put it on their map", (told,)), Reply("Not found")
                topic = f"reading/{item.id}/{unit.side}"
                yield Reminder(topic, met.when, "Within sensor range", unit.id, "", reason, replies, is_secret=True)
