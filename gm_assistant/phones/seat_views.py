"""Builds each seat's view, from lists of what that seat is allowed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from typing import TypeAlias

import msgspec
from msgspec.structs import asdict

from gm_assistant import measures
from gm_assistant.battle import timers
from gm_assistant.battle.audience import GM
from gm_assistant.battle.clouds import clouds_in
from gm_assistant.battle.known_tokens import every_token
from gm_assistant.battle.public_view import UNSEEN_SIDE
from gm_assistant.battle.side_map import as_far_as_believed
from gm_assistant.battle.turn import Moment
from gm_assistant.distances import DISTANCES
from gm_assistant.phones import requests
from gm_assistant.phones.briefs import brief_for
from gm_assistant.phones.due import due_for
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.phones.limits import LOG_LINES
from gm_assistant.phones.links import SPECTATORS, seats_of
from gm_assistant.phones.maps import scenery_of, token_of
from gm_assistant.phones.numbers import likely_question, procedures_for
from gm_assistant.phones.public_log import PublicLog
from gm_assistant.phones.register import Register
from gm_assistant.phones.switchboard import Switchboard
from gm_assistant.phones.unit_cards import UnitCards
from gm_assistant.phones.views import Choice, Happening, Remote, Requested, Role, Turn, View, Whispered
from gm_assistant.phones.words import dice_of, id_of
from gm_assistant.scenarios.map_shapes import NEUTRAL

ROLES: dict[str, Role] = {GM: "gm", SPECTATORS: "spectator"}
TYPED_BY_THE_GM = ("brief", "whispers")
Encoded: TypeAlias = bytes | tuple[bytes, ...]
"""A field as JSON, or each item of a list."""


class SeatViews:
    """Each view is built once for each change, however many phones share the seat, and only when one asks."""

    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard, self._library = switchboard, switchboard.app.library
        self._cards, self._public_log = UnitCards(), PublicLog()
        self._basis: object = None
        self._encoded: dict[str, dict[str, Encoded]] = {}
        self._fields: dict[tuple[str, str, measures.Length], tuple[object, Encoded]] = {}
        """The last of each, by seat, name and unit of length."""

    def encoded(self, seat: str) -> dict[str, Encoded]:
        """Each field of its view."""
        with self._switchboard.app.transactions.glance(), self.in_chosen_unit():
            session = self._switchboard.session
            basis = session.position, session.scenario, self._switchboard.register, self.step(GM), measures.unit()
            if basis != self._basis:
                self._basis, self._encoded = basis, {}
            if seat not in self._encoded:
                fields = asdict(self.view(seat)).items()
                self._encoded[seat] = {name: self._field(seat, name, value) for name, value in fields}
        return self._encoded[seat]

    def _field(self, seat: str, name: str, value: object) -> Encoded:
        key = seat, name, measures.unit()
        if key not in self._fields or self._fields[key][0] != value:
            encode = partial(_json, converted=measures.glossed if name in TYPED_BY_THE_GM else measures.shown)
            self._fields[key] = value, tuple(map(encode, value)) if isinstance(value, tuple) else encode(value)
        return self._fields[key][1]

    def json(self, value: object) -> bytes:
        with self.in_chosen_unit():
            return _json(value, measures.shown)

    def in_chosen_unit(self) -> AbstractContextManager[None]:
        return measures.using(self._library.setting(DISTANCES))

    def knowledge(self, seat: str) -> Knowledge:
        session = self._switchboard.session
        return Knowledge(seat, session.position, session.scenario)

    def step(self, seat: str) -> str:
        """The GM's changes with anything that is done. The others' is only the phase, so it tells of nothing hidden."""
        if seat == GM:
            last = self._library.next_step(redo=False)
            return id_of(self._library.stamp(self._switchboard.battle_id), last.stamp if last else "")
        now = self._switchboard.session.state.moment
        return f"{now.turn}.{now.step}"

    def view(self, seat: str) -> View:
        session, register, known = self._switchboard.session, self._switchboard.register, self.knowledge(seat)
        state, game = known.truth.state, known.truth.game
        tokens = list(every_token(seat, state, game.seen_as, game.has_facing))
        placed = sorted((each for each in tokens if each.spot), key=lambda each: each.last_seen is None)
        return View(
            role=ROLES.get(seat, "player"),
            seat=seats_of(state.battle)[seat],
            colour=NEUTRAL if seat in ROLES else state.battle.army(seat).colour,
            battle=state.battle.name,
            step=self.step(seat),
            turn=_turn(known),
            brief=tuple(brief_for(known, session.scenario, register.revealed)),
            units=tuple(self._cards.for_seat(known, {each.id: each for each in tokens})),
            due=due_for(known),
            procedures=tuple(each.name for each in procedures_for(known)),
            likely=likely_question(known),
            scenery=scenery_of(known.position.state.battle, clouds_in(state)),
            tokens=tuple(map(token_of, as_far_as_believed(placed, state, kept=known.own))),
            log=self._whole_log() if seat == GM else self._public_log.latest(session.history, game.seen_as),
            whispers=tuple(_whispers(known, register)),
            requests=tuple(_requests(known, register)),
            remote=self._remote() if seat == GM else None,
        )

    def _whole_log(self) -> tuple[Happening, ...]:
        session = self._switchboard.session
        state = session.state
        return tuple(
            Happening(
                state.heading(line.moment),
                line.text,
                "" if any(roll.steps for roll in line.public) else line.detail,
                dice_of(step for roll in line.public for step in roll.steps),
            )
            for line in reversed(session.log[-LOG_LINES:])
        )

    def _remote(self) -> Remote:
        state = self._switchboard.session.state
        return Remote(
            state.stage_name(state.schedule.after(state.moment)),
            self._switchboard.app.transactions.last_play_in(self._switchboard.battle_id),
            tuple(Choice(side, name) for side, name in state.battle.side_names.items()),
        )


def _json(value: object, converted: Callable[[str], str]) -> bytes:
    encoded = msgspec.json.encode(value)
    return _in_metric(encoded, converted) if measures.is_metric() else encoded


@lru_cache(maxsize=1024)
def _in_metric(encoded: bytes, converted: Callable[[str], str]) -> bytes:
    """It is slow, and most items of a list that has changed are as they were."""
    return converted(encoded.decode()).encode()


def _heading(moment: Moment, known: Knowledge) -> str:
    side, phase = moment.side and known.side_name(moment.side), known.truth.game.manifest.phase(moment.phase)
    return " · ".join(filter(None, [f"Turn {moment.turn}", side, phase.name]))


def _turn(known: Knowledge) -> Turn:
    state = known.truth.state
    now, side = state.moment, state.moment.side and known.side_name(state.moment.side)
    running = (
        f"{each.timer.title}: {_heading(ends, known)}"
        for each in timers.running(state)
        if (each.timer.is_open or known.reader == GM) and (ends := timers.end_of(each, state))
    )
    colour = NEUTRAL if side in ("", UNSEEN_SIDE) else state.battle.army(now.side).colour
    phase = state.phase
    return Turn(f"Turn {now.turn}", side, colour, phase.name, phase.crib, now.side == known.reader, tuple(running))


def _whispers(known: Knowledge, register: Register) -> Iterator[Whispered]:
    for each in reversed(register.whispers):
        if known.reader in (GM, each.side):
            yield Whispered(each.id, _heading(each.when, known), known.side_name(each.side), each.text)


def _requests(known: Knowledge, register: Register) -> Iterator[Requested]:
    state = known.truth.state
    if known.reader == GM:
        shown = requests.waiting(register.requests, state)
    else:
        shown = [each for each in reversed(register.requests) if each.side == known.reader]
    for place, each in enumerate(shown):
        fate = requests.fate_of(each, state)
        if place < LOG_LINES or fate == "waiting":
            remark = requests.caution(each, known.truth) if known.reader == GM else each.refusal or ""
            when, side, due = (
                _heading(each.when, known),
                known.side_name(each.side),
                each.reminder and id_of(each.reminder),
            )
            yield Requested(each.id, when, side, each.text, fate, remark, each.unit, each.point, due)
