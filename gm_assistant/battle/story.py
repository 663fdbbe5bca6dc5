"""One action in words: who did what to whom, and what came of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gm_assistant.battle import events
from gm_assistant.battle.log import sentence
from gm_assistant.battle.state import BattleState
from gm_assistant.rules.status import IN_MELEE, SPLIT_FROM
from gm_assistant.wording import counted, listed, plural, some

FIRE = "fire"
MOST_NAMES = 4
OWN_PLURALS = ("gretchin", "eldar", "slann", "jedi", "infantry")


class Happening(NamedTuple):
    """An event, and the state that it met."""

    event: events.Event
    before: BattleState


class Telling(NamedTuple):
    """An action's line in the log, and its small print."""

    text: str
    detail: str = ""


def told(happened: Sequence[Happening]) -> Telling:
    if attack := _attack_in(happened):
        return _attack(attack, happened)
    answer = next((each.event for each in happened if isinstance(each.event, events.Answered)), None)
    has_losses = any(isinstance(each.event, events.Wounded) for each in happened)
    visits = (each.event for each in happened if isinstance(each.event, events.PhaseBegan) and each.event.is_aside)
    lead, rest = list(_passed_over(happened)), list[str]()
    detail = [f"It was owed in {happened[0].before.heading(each.moment)}." for each in islice(visits, 1)]
    for event, before in happened:
        is_implied = answer and answer.title and event is not answer and (answer.is_roll_off or _is_an_end(event))
        if isinstance(event, events.Wounded):
            # Unless an answer brought it, the loss is the news, and comes before the statuses that go with it.
            (rest if answer else lead).append(losses(before, event))
        elif is_implied or _is_a_split(event) or (has_losses and _is_routine(event)):
            detail.append(sentence(before, event))
        else:
            rest.append(sentence(before, event))
    text, small_print = " ".join(filter(None, lead + rest)), _small_print(detail)
    return Telling(text, small_print) if text else Telling(small_print)


def casualties_entered(happened: Sequence[Happening]) -> events.Wounded | None:
    """Where the GM did nothing but take casualties off one unit."""
    wounds = [each.event for each in happened if isinstance(each.event, events.Wounded)]
    others = (events.Resolved, events.Answered, events.PhaseBegan, events.Rolled)
    if len(wounds) != 1 or any(isinstance(each.event, others) for each in happened) or _attack_in(happened):
        return None
    return wounds[0]


def losses(before: BattleState, event: events.Wounded) -> str:
    unit, cause = before.units[event.unit], before.rules.manifest.cause(event.cause)
    if event.by:
        cause += f" {'with' if _is_mutual(event.cause, before) else 'from'} {before.units[event.by].name}"
    return f"{unit.name}: {_harm(before, event) or 'unharmed'} ({cause})."


def _small_print(parts: Sequence[str]) -> str:
    return " ".join(each if each.endswith(".") else f"{each}." for each in parts if each)


def _harm(before: BattleState, event: events.Wounded) -> str:
    """Such as "2 Orks and Hruk slain"."""
    unit = before.units[event.unit].unit
    hit = [model for model in unit.models if model.id in event.wounds or model.id in event.slain]
    if unit.size == 1 and hit:
        return "slain" if event.slain else counted(event.wounds[hit[0].id], "wound")
    names = {model.title for model in hit if model.name}
    slain = Counter(model.title for model in hit if model.id in event.slain)
    dead = listed(
        title if count == 1 and title in names else counted(count, title, _many(title))
        for title, count in slain.items()
    )
    hurt = (f"{counted(event.wounds[each.id], 'wound')} on {each.title}" for each in hit if each.id not in event.slain)
    return ", ".join([f"{dead} slain", *hurt] if dead else hurt)


def _many(title: str) -> str:
    return title if title.lower().endswith(OWN_PLURALS) else plural(title)


def _is_mutual(cause: str, state: BattleState) -> bool:
    return any(phase.mutual and phase.cause == cause for phase in state.rules.manifest.phases)


def _is_an_end(event: events.Event) -> bool:
    return isinstance(event, events.StatusSet | events.ModelStatusSet | events.Linked) and not event.on


def _is_a_split(event: events.Event) -> bool:
    return isinstance(event, events.Linked) and event.link == SPLIT_FROM


def _is_routine(event: events.Event) -> bool:
    """It goes with a fight, and would only bury the result."""
    is_contact = isinstance(event, events.Linked) and event.link == IN_MELEE
    return is_contact or _is_an_end(event) or isinstance(event, events.Rolled | events.Gauged)


def _attack_in(happened: Sequence[Happening]) -> events.Resolved | None:
    """Older battles did not record it, but a unit's deed together with the harm that it did can be nothing else."""
    every = [each.event for each in happened]
    deeds = {each.unit: each.deed for each in every if isinstance(each, events.Acted) and each.on and each.is_told}
    for event in every:
        if isinstance(event, events.Resolved):
            return event
        if isinstance(event, events.Wounded) and event.by in deeds:
            deed = happened[0].before.label(deeds[event.by]).lower()
            used = deed.removeprefix("used ") if deed.startswith("used ") else ""
            return events.Resolved("", event.by, event.unit, event.cause, is_attack=True, used=used)
    return None


def _attack(attack: events.Resolved, happened: Sequence[Happening]) -> Telling:
    state = happened[0].before
    wounds = [(event, before) for event, before in happened if isinstance(event, events.Wounded)]
    targets = dict.fromkeys([attack.target, *(event.unit for event, _ in wounds if event.by == attack.unit)])
    results = []
    for loss, before in wounds:
        if harm := _harm(before, loss):
            is_plain = list(targets) == [loss.unit] and not _is_mutual(attack.cause, state)
            results.append(harm if is_plain else _located(harm, loss, before))
    heading, rest, detail = f"{attack.procedure}, {state.units[attack.target].name}: ", [], []
    for event, before in happened:
        if isinstance(event, events.Noted) and event.text.startswith(heading):
            results.insert(0, event.text.removeprefix(heading).rstrip("."))
        elif isinstance(event, events.Acted) or (_is_routine(event) and (wounds or not _is_an_end(event))):
            is_the_deed = isinstance(event, events.Acted) and (attack.is_attack or attack.used)
            detail.append("" if is_the_deed else sentence(before, event))
        else:
            rest.append(sentence(before, event))
    marks = (sentence(before, event) for event, before in happened if isinstance(event, events.ModelStatusSet))
    if not results and wounds and not any(marks):
        results.append("no losses")
    opening = _opening(attack, listed(state.units[each].name for each in targets), state)
    text = f"{opening}: {'; '.join(results)}." if results else f"{opening}."
    return Telling(" ".join(filter(None, [text, *rest])), _small_print(detail))


def _located(harm: str, event: events.Wounded, state: BattleState) -> str:
    unit = state.units[event.unit]
    if unit.unit.size > 1:
        return f"{harm} in {unit.name}"
    return f"{unit.name} slain" if event.slain else f"{harm} on {unit.name}"


def _opening(attack: events.Resolved, targets: str, state: BattleState) -> str:
    unit = state.units[attack.unit]
    model = unit.unit.model(attack.model)
    who, is_alone = model.name if model and model.name else unit.name, attack.unit == attack.target
    if attack.used:
        return f"{who} used {attack.used}" if is_alone else f"{who} used {attack.used} on {targets}"
    if not attack.is_attack:
        return f"{attack.procedure}, {who}" if is_alone else f"{attack.procedure}, {who} against {targets}"
    usual = "fought" if _is_mutual(attack.cause, state) else "fired at" if attack.cause == FIRE else "attacked"
    return f"{who} {usual} {targets}"


def _passed_over(happened: Sequence[Happening]) -> Iterator[str]:
    """Each is told once, though it may be passed again before it lapses."""
    subjects: dict[str, list[str]] = {}
    for event, before in happened:
        if isinstance(event, events.PassedOver) and event.reminder not in before.passed_over:
            subjects.setdefault(event.title, []).append(event.subject)
    if subjects:
        every = (f"{title} ({some(who, MOST_NAMES)})" if all(who) else title for title, who in subjects.items())
        yield f"Passed over: {'; '.join(every)}."
