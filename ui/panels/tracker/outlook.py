"""What lies under the open reminder: the others, who may still act, and what is coming up."""

from itertools import groupby, islice

from gm_assistant.app.battle_session import BattleSession
from gm_assistant.battle.events import PassedOver
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.engine.position import Position
from gm_assistant.plugin.tracker import Actor
from ui.widgets import page
from ui.widgets.theme import colours

MOST_COMING, MOST_NAMES = 8, 4
MOST_ACTORS = 16
"""Of each side."""
MOST_FELLOWS, MOST_LAPSED = 12, 3
TOP, DONE, PICK, LAPSED, WAIVE = "top", "done", "pick", "lapsed", "waive"
"""What the links do."""
APART = "&nbsp;&nbsp;·&nbsp; "
UNBROKEN = str.maketrans(" -", "\N{NO-BREAK SPACE}\N{NON-BREAKING HYPHEN}")
"""Keeps a name on one line."""


def unanswered(session: BattleSession, top: Reminder | None, shows_all_lapsed: bool) -> str:
    """All but the one that is open."""
    state, key = session.state, top.key if top else ""
    due = [each for each in session.agenda.due if each.key != key]
    lapsed = unsettled(session.position, key, shows_all_lapsed)
    return _waiting(due, top.title if top else "", state) + _lapsed(lapsed, shows_all_lapsed, state)


def unsettled(at: Position, open_key: str = "", wants_all: bool = False) -> list[PassedOver]:
    """Those that were passed over. Each costs a look at its own phase, to see whether play has settled it since."""
    found = (each for each in at.lapsed if each.reminder != open_key and at.reminder(each.reminder))
    return list(islice(found, None if wants_all else MOST_LAPSED + 1))


def outlook(session: BattleSession) -> str:
    return _actors(session) + _coming(session.agenda.coming, session.state)


def _section(title: str, tools: str = "") -> str:
    return f'<p class="fine" style="margin: 7px 0 1px"><b>{title}</b>{tools}</p>'


def _line(html: str) -> str:
    return f'<p style="margin: 3px 0">{html}</p>'


def _waiting(due: list[Reminder], open_title: str, state: BattleState) -> str:
    """Like ones share a line. Those like the open one are named, and come last, so that they hide no other."""
    alike: dict[str, list[Reminder]] = {}
    for each in due:
        alike.setdefault(each.title, []).append(each)
    fellows, lines = alike.pop(open_title, []), []
    for title, group in alike.items():
        words = f"{title}: {len(group)} to answer" if group[1:] else group[0].heading(state)
        is_late = all(each.key in state.passed_over for each in group)
        link = page.link(words, TOP, group[0].key)
        link = page.unconverted(link) if group[0].is_typed else link
        lines.append(link + (page.muted(" · passed over") if is_late else ""))
    if fellows:
        subjects = {each.key: each.subject(state) or each.title for each in fellows[:MOST_FELLOWS]}
        names = [page.link(subject.translate(UNBROKEN), TOP, key) for key, subject in subjects.items()]
        rest = f" and {len(fellows) - MOST_FELLOWS} more" if fellows[MOST_FELLOWS:] else ""
        lines.append(f"{page.text(open_title)}: {', '.join(names)}{rest}")
    return _section("ALSO DUE") + "".join(map(_line, lines)) if lines else ""


def _lapsed(lapsed: list[PassedOver], shows_all: bool, state: BattleState) -> str:
    tools = [page.link("Waive all", WAIVE)]
    if lapsed[MOST_LAPSED:]:
        tools.insert(0, page.link("Show fewer" if shows_all else "Show all", LAPSED))
    lines = (
        page.link(": ".join(filter(None, [each.title, each.subject])), TOP, each.reminder)
        + page.muted(f" · {_when(each, lapsed, state)}")
        for each in (lapsed if shows_all else lapsed[:MOST_LAPSED])
    )
    heading = _section("PASSED OVER", "".join(f" &nbsp;·&nbsp; {each}" for each in tools))
    return heading + "".join(map(_line, lines)) if lapsed else ""


def _when(passed: PassedOver, lapsed: list[PassedOver], state: BattleState) -> str:
    """Its turn, and its phase too where that alone tells it from another."""
    moment, what = passed.moment, (passed.title, passed.subject)
    twins = [each for each in lapsed if (each.title, each.subject) == what and each.moment.turn == moment.turn]
    phase = f", {state.rules.manifest.phase(moment.phase).name}" if twins[1:] else ""
    return f"turn {moment.turn}{phase}"


def _actors(session: BattleSession) -> str:
    state, actors = session.state, session.position.actors
    if not actors:
        return _section("NOBODY IS LEFT TO ACT") if state.phase.deed else ""
    sides = {side: [each for each in actors if state.units[each.unit].side == side] for side in state.battle.sides}
    title = "MAY STILL ACT: CLICK ONE THAT HAS" if state.phase.deed else "MAY STILL ACT"
    lines = ([_side(side, len(own), state), *_names(own, actors[0], state)] for side, own in sides.items() if own)
    return _section(title) + "".join(
        f'<p style="margin: 3px 0; line-height: 130%">{APART.join(each)}</p>' for each in lines
    )


def _side(side: str, count: int, state: BattleState) -> str:
    army = state.battle.army(side)
    mark = f'<span style="color: {page.text(army.colour)}">■</span>'
    return f"{mark} <b>{page.text(army.name)}</b> {page.muted(str(count))}"


def _names(own: list[Actor], first: Actor, state: BattleState) -> list[str]:
    """Where the sides take it in turns, the next to act stands out."""
    verb, is_shared = DONE if state.phase.deed else PICK, not state.moment.side
    names = []
    for actor in own[:MOST_ACTORS]:
        name = page.link(actor.title.translate(UNBROKEN), verb, actor.unit, colours().text)
        names.append(f"<b>{name}</b>" if is_shared and actor is first else name)
    return names + ([page.muted(f"and {len(own) - MOST_ACTORS} more")] if own[MOST_ACTORS:] else [])


def _coming(coming: list[Reminder], state: BattleState) -> str:
    phases = [(when, list(each)) for when, each in groupby(coming, key=lambda each: each.when)]
    lines = (
        _line(f"{page.muted(state.heading(when))}<br>{_grouped(reminders, state)}")
        for when, reminders in phases[:MOST_COMING]
    )
    return _section("COMING UP") + "".join(lines) if coming else ""


def _grouped(reminders: list[Reminder], state: BattleState) -> str:
    alike: dict[str, list[Reminder]] = {}
    for each in reminders:
        alike.setdefault(each.title, []).append(each)
    lines = []
    for title, group in alike.items():
        names = ", ".join(dict.fromkeys(each.subject(state) for each in group[:MOST_NAMES]))
        rest = f" and {len(group) - MOST_NAMES} more" if group[MOST_NAMES:] else ""
        written = page.typed_text if group[0].is_typed else page.text
        lines.append(written(f"{title}: {names}{rest}" if names else title))
    return "<br>".join(lines)
