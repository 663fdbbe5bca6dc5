"""A battle's events as sentences."""

from math import dist

from gm_assistant.battle import events
from gm_assistant.battle.audience import audience_name
from gm_assistant.battle.reminders import DONE, FAILED, PASSED, WAIVED
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Moment
from gm_assistant.rules.status import Importance
from gm_assistant.wording import counted, in_sentence, listed, tenths


def sentence(before: BattleState, event: events.Event) -> str:
    """Empty for an ordinary change of phase, which shows as a heading, and for what `story.py` tells."""
    units, label = before.units, before.label

    def lasting(until: Moment | None) -> str:
        return f", to the end of {before.heading(until)}" if until else ""

    match event:
        case events.PhaseBegan(is_catch_up=True):
            return f"The GM caught up to {before.heading(event.moment)}."
        case events.Healed():
            return f"{units[event.unit].subject(event.model)} regains {counted(event.wounds, 'wound')}."
        case events.Restored():
            return f"{units[event.unit].subject(event.model)} is back, unhurt."
        case events.StatusSet():
            tense = "now" if event.on else "no longer"
            status = in_sentence(label(event.status))
            return f"{units[event.unit].name} is {tense} {status}{lasting(event.until)}."
        case events.ModelStatusSet() if _is_passing(event, before):
            return ""
        case events.ModelStatusSet():
            unit, count = units[event.unit], len(event.models)
            who = f"{unit.subject(event.models[0])} is" if count == 1 else f"{count} models in {unit.name} are"
            tense = "now" if event.on else "no longer"
            return f"{who} {tense} marked “{label(event.status)}”{lasting(event.until)}."
        case events.SideSet():
            tense = "now" if event.on else "no longer"
            return f"{before.battle.army(event.side).name}: {tense} {label(event.status).lower()}."
        case events.Acted(is_told=True) if event.waiting:
            return f"Part of {units[event.unit].name} {label(event.deed).lower()}."
        case events.Acted(is_told=True):
            return f"{units[event.unit].name} {'' if event.on else 'has not '}{label(event.deed).lower()}."
        case events.Linked():
            tense = "" if event.on else "no longer "
            return f"{units[event.unit].name} is {tense}{label(event.link).lower()} {units[event.other].name}."
        case events.Gauged():
            return f"{units[event.unit].subject(event.model)}: {label(event.gauge).lower()} now {event.value}."
        case events.Placed():
            return f"On the table: {event.entry.name}."
        case events.Altered(size=size) if size <= 0:
            return f"Gone from the table: {before.features[event.feature].entry.name}."
        case events.Altered(at=(x, y)):
            return f"{before.features[event.feature].entry.name} is now at {x:g}, {y:g} on the map."
        case events.Mapped():
            return _mapped(before, event)
        case events.TokenMoved():
            return _token_moved(before, event)
        case events.TimerStarted(ends=Moment() as ends):
            return _told(f"“{event.timer.title}” runs to {before.heading(ends)}.", not event.timer.is_open)
        case events.Answered() if event.title:
            return _told(answer(event, units[event.unit].name if event.unit else ""), event.secret)
        case events.Scored():
            objective = before.battle.objectives[event.objective]
            score = "counted from the battle" if event.times is None else f"scored {counted(event.times, 'time')}"
            return f"{before.battle.army(objective.side).name}: “{objective.text}” is {score}."
        case events.Switched():
            switch = before.rules.manifest.switches().get(event.option)
            return f"The GM switched {'on' if event.on else 'off'} “{switch.name if switch else event.option}”."
        case events.Rolled():
            return _told(event.text, event.secret)
        case events.Noted():
            return event.text
        case events.RulesChanged():
            return "The house rules were brought up to date."
        case events.UnitsEdited():
            changed = before.units_changed_by(event)
            what = listed(unit.name for unit in changed) or before.battle.army(event.side).name
            are_new = bool(changed) and not any(unit.id in units for unit in changed)
            return event.told or f"The GM {'added' if are_new else 'changed'} {what}."
    return ""


def answer(event: events.Answered, who: str) -> str:
    endings = {DONE.name: ""} | {verdict: f" {verdict.lower()}" for verdict in (PASSED, FAILED, WAIVED)}
    what = event.title.rstrip(".") + endings.get(event.reply, f" – {event.reply}")
    between = ", " if event.is_roll_off else " + "
    faces = f" (rolled {between.join(map(str, event.faces))})" if event.faces else ""
    if event.is_automatic:
        faces = " (no roll needed)"
    return f"{f'{who}: ' if who else ''}{what}{faces}. {event.sequel}".strip()


def _told(text: str, in_secret: bool) -> str:
    return f"In secret: {text}" if in_secret else text


def _mapped(before: BattleState, event: events.Mapped) -> str:
    item, was = event.item, before.battle.battlefield.item(event.item.id)
    if event.is_gone or was is None:
        return f"{'Off' if event.is_gone else 'On'} the map: {item.title}."
    readers = audience_name(item.audience, before.battle.side_names)
    return f"On the map, {item.title} is now known to: {readers}." if item.audience != was.audience else ""


def _token_moved(before: BattleState, event: events.TokenMoved) -> str:
    """Empty where the map has only caught up with the table."""
    unit, was = before.units[event.unit], before.placings.get(event.unit)
    if not (was and event.spot and event.is_measured and (inches := round(dist(was.spot.point, event.spot.point), 1))):
        return ""
    return _told(f"{unit.name} moved {tenths(inches)}″.", before.is_unseen(unit))


def _is_passing(event: events.ModelStatusSet, state: BattleState) -> bool:
    """Such as which models have struck in this phase."""
    return event.until == state.moment and state.mark(event.status).importance is Importance.MINOR
