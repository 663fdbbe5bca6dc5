"""Whatever the GM does in whatever order, the library holds what a simple model says that they should still have."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from gm_assistant.app import importing
from gm_assistant.app.app import App
from gm_assistant.battle.events import Noted
from gm_assistant.battle.setup import Battle
from gm_assistant.exchange.contents import FileContents
from gm_assistant.forces.roster import Roster, Unit
from gm_assistant.games import GAMES
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from gm_assistant.store.backup_folder import Occasion
from gm_assistant.store.restoring import restore
from tests.store.files import NAME
from tests.support import SYSTEM, copy_home, model

NAMES = {"Marines 1.5k": 1, "Marines 15k": 2, "MARINES  15K": 2, "Team 🔴": 3, "Team 🔵": 4}
"""Those with one number are the same name."""
PICKS = st.integers(0, 99)


class Thing(NamedTuple):
    kind: str
    name: str
    texts: tuple[str, ...]
    """A roster's units or a battle's notes. Each text is used only once."""


class Holdings(NamedTuple):
    work: dict[str, Thing]
    binned: tuple[tuple[str, Thing], ...] = ()
    """The last to be deleted first, each with the id that it had."""

    def with_thing(self, key, thing):
        return self._replace(work=self.work | {key: thing})

    def without(self, key):
        """It goes to the bin, if it is there."""
        if key not in self.work:
            return self
        return Holdings(
            {each: self.work[each] for each in self.work if each != key}, ((key, self.work[key]), *self.binned)
        )


class Timeline(NamedTuple):
    now: Holdings
    past: tuple[Holdings, ...] = ()
    future: tuple[Holdings, ...] = ()


def picked(things, pick):
    return list(things)[pick % len(things)]


class Work(RuleBasedStateMachine):
    def __init__(self, first_run, folder):
        super().__init__()
        self.home = copy_home(first_run, Path(tempfile.mkdtemp(dir=folder)) / "home")
        self.app = App(GAMES, self.home)
        game = self.app.registry.game(SYSTEM)
        rosters = {side: Roster(side, SYSTEM, (Unit(side, side, (model(game, "Ork"),)),)) for side in "AB"}
        sides = tuple(map(Side, "AB", "AB", SIDE_COLOURS, zip(rosters)))
        self.app.transactions.save("", {**rosters, "duel": Scenario("Duel", SYSTEM, sides)})
        self.samples = {each.id for each in self.app.transactions.listing()}
        self.model, self.backups, self.offered = Timeline(Holdings({})), {}, None
        self.texts, self.typing = 0, None

    def teardown(self):
        self.app.close()
        shutil.rmtree(self.home)

    @property
    def now(self):
        return self.model.now

    def text(self):
        self.texts += 1
        return f"Text {self.texts}, “兵”}}. "

    def step(self, holdings, typing=None):
        is_joined = typing is not None and typing == self.typing
        self.model = Timeline(holdings, self.model.past if is_joined else (*self.model.past, self.now))
        self.typing = typing

    def thing(self, document, events):
        if isinstance(document, Battle):
            return Thing("battle", document.name, tuple(each.text for each in events if isinstance(each, Noted)))
        return Thing("roster", document.name, tuple(each.name for each in document.units))

    def name_of(self, key):
        return next(each.name for each in self.app.transactions.listing() if each.id == key)

    @initialize()
    def begin(self):
        for name in ("Marines 15k", "Team 🔴"):
            self.import_a_roster(name, is_replacing=False)
        self.back_up()

    @rule(name=st.sampled_from(list(NAMES)), is_replacing=st.booleans())
    def import_a_roster(self, name, is_replacing):
        app, text = self.app, self.text().strip()
        unit = Unit("unit", text, (model(app.registry.game(SYSTEM), "Marine"),))
        contents = FileContents(SYSTEM, {"roster": Roster(name, SYSTEM, (unit,))})
        clashes = [each.key for each in importing.clashes(contents, app.transactions, app.registry)]
        namesakes = [key for key, each in self.now.work.items() if NAMES.get(each.name) == NAMES[name]]

        [arrival] = importing.take_in(contents, app.transactions, app.registry, clashes if is_replacing else ())

        if namesakes and not is_replacing:
            assert (arrival.id in self.now.work, arrival.name.startswith(f"{name} ")) == (False, True)
        else:
            assert ([arrival.id] if arrival.id in self.now.work else [], arrival.name) == (namesakes, name)
        thing = Thing("roster", arrival.name, (text,))
        self.step(
            self.now.without(arrival.id).with_thing(arrival.id, thing),
        )

    @rule()
    def start_a_battle(self):
        key = self.app.battles.start("duel")
        self.step(self.now.with_thing(key, Thing("battle", self.name_of(key), ())))

    @precondition(lambda self: self.now.work)
    @rule(pick=PICKS, is_typing=st.booleans(), times=st.integers(1, 2))
    def edit(self, pick, is_typing, times):
        transactions, key = self.app.transactions, picked(self.now.work, pick)
        for _ in range(times):
            thing, text, typing = self.now.work[key], self.text(), None
            if thing.kind == "battle":
                self.app.battles.get(key).record("note", Noted(text))
            else:
                roster, typing = transactions.need(Roster, key), key if is_typing else None
                transactions.save("edit", {key: replace(roster, units=(*roster.units, Unit(text, text)))}, typing or "")
            self.step(self.now.with_thing(key, thing._replace(texts=(*thing.texts, text))), typing)

    @precondition(lambda self: self.now.work)
    @rule(pick=PICKS)
    def delete(self, pick):
        self.app.delete(key := picked(self.now.work, pick), "it")
        self.step(self.now.without(key))

    @precondition(lambda self: self.now.binned)
    @rule(pick=PICKS)
    def restore_from_the_bin(self, pick):
        entry = picked(self.app.bin.listing(), pick)
        key, thing = picked(self.now.binned, pick)

        self.app.bin.restore(entry.id)

        name = self.name_of(key)
        assert name.startswith(thing.name)
        rest = list(self.now.binned)
        del rest[pick % len(rest)]
        holdings = self.now._replace(binned=tuple(rest)).without(key)
        self.step(holdings.with_thing(key, thing._replace(name=name)))

    @precondition(lambda self: self.now.binned[1:])
    @rule()
    def empty_the_bin(self):
        self.app.bin.discard(self.app.bin.listing())
        self.step(self.now._replace(binned=()))

    @rule(undos=st.integers(0, 4), redos=st.integers(0, 3))
    def undo_and_redo(self, undos, redos):
        for _ in range(undos):
            self.app.transactions.undo()
            now, past, future = self.model
            if past:
                self.model, self.typing = Timeline(past[-1], past[:-1], (*future, now)), None
        self.holds_what_it_should()
        for _ in range(redos):
            self.app.transactions.redo()
            now, past, future = self.model
            if future:
                self.model, self.typing = Timeline(future[-1], (*past, now), future[:-1]), None

    @rule()
    def back_up(self):
        self.offered = self.app.backups.make(Occasion.ON_REQUEST).path
        self.backups[self.offered] = self.model

    @precondition(lambda self: self.backups)
    @rule(pick=st.none() | PICKS)
    def restore_a_backup(self, pick):
        """The one that is offered, or any by name."""
        path = self.app.backups.newest_sound()[0].path if pick is None else picked(self.backups, pick)
        assert pick is not None or path == self.offered
        self.backups[self.app.transactions.restore(path)] = self.model
        self.model, self.typing = self.backups[path], None

    @rule(is_lost=st.booleans())
    def reopen(self, is_lost):
        self.app.close()
        if is_lost and self.offered:
            (self.home / NAME).unlink()
            restore(self.home / NAME, self.offered)
            self.model = self.backups[self.offered]
        self.app, self.typing = App(GAMES, self.home), None

    @invariant()
    def holds_what_it_should(self):
        transactions, library = self.app.transactions, self.app.library
        work = {
            each.id: self.thing(transactions.need(kind, each.id), library.events(each.id))
            for kind in (Roster, Battle)
            for each in transactions.listing(kind)
            if each.id not in self.samples
        }
        entries = (library.binned(each.id) for each in self.app.bin.listing())
        assert Holdings(work, tuple((key, self.thing(*rest)) for key, *rest in entries)) == self.now
        for key, thing in work.items():
            if thing.kind == "battle":
                assert tuple(line.text for line in self.app.battles.get(key).log) == thing.texts
        assert (bool(transactions.next_label()), bool(transactions.next_label(redo=True))) == tuple(
            map(bool, self.model[1:])
        )


def test_nothing_is_lost_whatever_the_gm_does(first_run, tmp_path):
    quick = settings(
        max_examples=15,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )

    run_state_machine_as_test(lambda: Work(first_run, tmp_path), settings=quick)
