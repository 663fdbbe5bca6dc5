"""What the GM is looking at. Panels share this and the app, and never call each other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, Unpack, cast

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, QSignalBlocker, Signal

from gm_assistant.app.app import App
from gm_assistant.app.battle_session import BattleSession
from gm_assistant.app.rosters import Force
from gm_assistant.battle.events import Rolled
from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.turn import SET_UP, Moment
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import reference
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.situation import Situation
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.library import KINDS, Listing
from gm_assistant.wording import listed
from ui.state.place import (
    FOLLOWING,
    PLACE_SETTING,
    STAND_INS,
    Place,
    PlaceChanges,
    Shot,
    WindowMode,
)
from ui.state.steps import HOMES, Step
from ui.widgets.basics import MenuItem
from ui.widgets.inputs import finish_typing

T = TypeVar("T")
ROSTER, PACKS = "/roster", "/packs"
"""What the Print panel can be turned to: the open roster, or the open scenario's packs."""
TO_PRINT = "/print"
"""Asks a panel that has pages of its own to print them."""
TO_EDIT = "edit/"
"""Before a reference, asks the Rules panel to open that entry for editing."""
FORECAST, MAKE_FAIR = "forecast", "make it fair"
"""What the Forecast panel can be asked to start."""


class Workspace(QObject):
    """The current place, the ways to change it, and the signals that the window listens to."""

    changed = Signal()
    revealed = Signal(str)
    requested = Signal(str, str)
    """A panel, and what it is to turn to."""
    side_shown = Signal(str)
    """Asks for that side's map on the players' screen."""
    rolled = Signal()
    """The calculator has a new result to apply."""
    closing = Signal()
    said = Signal(str)
    complained = Signal(str)
    asked = Signal(str, str, object)
    """A question, the words of its one answer, and what that does."""
    offered = Signal(str, str, object)
    """The same, for news that has a likely next step."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app
        self.place = self.recall(PLACE_SETTING, Place) or Place()
        self.situation: Situation | None = None
        """One that the calculator has yet to take up."""
        self.settings: dict[str, int] = {}
        """Likewise, some answers to its questions."""
        self.shot: Shot | None = None
        self.is_docked: Callable[[str], bool] = lambda _panel: False
        """Whether the layout in view has a panel. The window supplies it."""
        self._derived: dict[object, Any] = {}
        self._moment = self._now()
        app.transactions.listen(self._follow_play)

    def _now(self) -> Moment | None:
        return session.state.moment if (session := self.session_in_play) else None

    def _follow_play(self) -> None:
        before, now = self._moment, self._now()
        if before and now and now != before:
            self._move_to(replace(self.place, reminder=""))
        if self.mode is WindowMode.PREP and self.roster is None and (rest := self.lineup):
            # Undo has taken back the opponent that was open.
            self._move_to(replace(self.place, force=Force(next(iter(rest))), selected=""))
        self.announce()

    def _move_to(self, place: Place) -> bool:
        """Says whether that was a change."""
        was, self.place = self.place, place
        if place != was:
            # A full disk must not stop the GM from looking around. The next real change reports it.
            with suppress(UserError):
                self.app.library.jot(PLACE_SETTING, msgspec.json.encode(place).decode())
        return place != was

    def announce(self) -> None:
        self._derived.clear()
        with self.app.transactions.glance():
            self._moment = self._now()
            self.changed.emit()

    def derived(self, make: Callable[["Workspace"], T]) -> T:
        """Kept until the next change, by this program or another."""
        if (key := (make, self.app.transactions.revision())) not in self._derived:
            self._derived[key] = make(self)
        return cast("T", self._derived[key])

    def go(self, panel: str = "", **changes: Unpack[PlaceChanges]) -> None:
        """Moves to another place, and brings a panel to the front."""
        # What is being typed belongs to the place that is being left.
        finish_typing()
        place = self.place_after(changes)
        if changes.keys() & {"scenario", "force"}:
            scenario, roster = self.app.transactions.get(Scenario, place.scenario), self.app.rosters.get(place.force)
            for system in (each.system for each in (scenario, roster) if each):
                self.app.registry.check_installed(system)
        if place.mode is WindowMode.PREP:
            if "force" in changes and "scenario" not in changes:
                place = self._without_the_unrelated(place)
            if panel and "step" not in changes:
                place = replace(place, step=self._step_for(panel))
        if self._move_to(place):
            self.announce()
        if panel:
            self.revealed.emit(panel)

    def place_after(self, changes: PlaceChanges) -> Place:
        """What was picked in an earlier phase is let go when anything else is picked."""
        if changes.keys() & {"attacker", "target", "procedure"}:
            now = self._now()
            earlier = PlaceChanges(task="") if now in (None, self.place.picked_at) else FOLLOWING
            changes = earlier | changes | PlaceChanges(picked_at=now)
        return replace(self.place, **changes)

    def _without_the_unrelated(self, place: Place) -> Place:
        """A roster is shown only with the scenario that fields it, or the rosters that it is matched against."""
        roster_id, scenario = place.force.document, self.app.transactions.get(Scenario, place.scenario)
        if place.force.side or (scenario and roster_id in scenario.roster_ids):
            return place
        lineup = place.lineup if roster_id in place.lineup and scenario is None else (roster_id,)
        return replace(place, scenario="", campaign="", lineup=lineup)

    def _step_for(self, panel: str) -> Step:
        if self.mode is WindowMode.PREP and self.is_docked(panel):
            return self.place.step
        return HOMES.get(panel, Step.LIBRARY if self.mode is WindowMode.START else self.place.step)

    def show(self, panel: str, subject: str = "") -> None:
        """Brings a panel to the front, with the keyboard, and turns it to the subject."""
        if self.mode is WindowMode.START:
            self.show_prep(panel)
        else:
            self.go(panel)
        self.requested.emit(panel, subject)

    def work(self) -> list[Listing]:
        """All that can be opened, the latest first."""
        return [each for each in self.app.transactions.listing() if each.kind != KINDS[HouseRules]]

    @contextmanager
    def one_redraw(self) -> Iterator[None]:
        """For several changes that the GM sees as one."""
        try:
            with QSignalBlocker(self):
                yield
        finally:
            self.announce()

    def remember(self, key: str, value: str) -> None:
        """For what is not worth a complaint if it cannot be kept."""
        with suppress(UserError):
            self.app.library.remember(key, value)

    def remember_json(self, key: str, value: object) -> None:
        self.remember(key, msgspec.json.encode(value).decode())

    def recall(self, key: str, kind: type[T]) -> T | None:
        """What `remember_json` stored, unless it cannot be read."""
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self.app.library.setting(key), type=kind)
        return None

    @property
    def mode(self) -> WindowMode:
        return WindowMode.START if self.place.mode is WindowMode.PLAY and self.session is None else self.place.mode

    @property
    def step(self) -> Step | None:
        """None outside Prep."""
        return self.place.step if self.mode is WindowMode.PREP else None

    @property
    def session(self) -> BattleSession | None:
        return self.app.battles.get(self.place.battle)

    @property
    def session_in_play(self) -> BattleSession | None:
        return self.session if self.place.mode is WindowMode.PLAY else None

    @property
    def keeps_map(self) -> bool:
        """Whether the GM uses the map in this battle. Until then, a set-up that came with it decides nothing."""
        if (session := self.session_in_play) is None:
            return False
        is_touched = any(each.when != SET_UP for each in session.state.placings.values())
        return is_touched or self.place.has_map or self.place.mapped == session.id

    @property
    def scenario(self) -> Scenario | None:
        return self.app.transactions.get(Scenario, self.place.scenario)

    @property
    def roster(self) -> Roster | None:
        return self.app.rosters.get(self.place.force)

    @property
    def lineup(self) -> dict[str, Roster]:
        """By id, the rosters that are open without a scenario."""
        if self.scenario or self.place.force.side:
            return {}
        key = self.place.force.document
        is_apart = key not in self.place.lineup and self.roster
        return self.app.transactions.found(Roster, [key] if is_apart else self.place.lineup)

    @property
    def system(self) -> str:
        """That of whatever is open."""
        if subject := self.roster or self.scenario or next(iter(self.lineup.values()), None):
            return subject.system
        games = self.app.registry.games
        return self.place.system if self.place.system in games else next(iter(games))

    @property
    def game(self) -> Game:
        """Under the house rules as they are now."""
        return self.app.registry.game(self.system)

    def choose_game(self, system: str) -> None:
        """Puts away what was open of another game. A battle is left where it is."""
        if system != self.system:
            mode = WindowMode.START if self.mode is WindowMode.START else WindowMode.PREP
            with self.one_redraw():
                self.go(attacker="", target="", subject="", procedure="", generator="")
                self.go(mode=mode, system=system, scenario="", campaign="", force=Force(""), lineup=())

    def log_roll(self, roll: Rolled) -> None:
        if session := self.session_in_play:
            session.log_roll(roll)

    def edit_roster(self, label: str, change: Callable[[Roster], Roster], typing_in: str = "") -> None:
        self.app.rosters.edit(self.place.force, label, change, typing_in)

    def edit_scenario(self, label: str, change: Callable[[Scenario], Scenario], typing_in: str = "") -> None:
        self.app.scenarios.edit(self.place.scenario, label, change, typing_in)

    def play(self, scenario_id: str) -> None:
        self.resume(self.app.battles.start(scenario_id))

    def resume(self, battle_id: str) -> None:
        if session := self.app.battles.get(battle_id):
            battle = session.state.battle
            force = Force(battle_id, battle.sides[0])
            changes = PlaceChanges(mode=WindowMode.PLAY, battle=battle_id, scenario=battle.scenario, force=force)
            changes["selected"] = ""
            self.go(**(changes if battle_id == self.place.battle else changes | FOLLOWING))

    def prepare(self, scenario_id: str, panel: str = "scenario") -> None:
        scenario = self.app.transactions.get(Scenario, scenario_id)
        force = Force(scenario.sides[0].rosters[0] if scenario else "")
        campaign = self.app.campaigns.awaiting(scenario_id)
        # Rosters that have just been given this scenario are together again if Undo takes it back.
        lineup = tuple(each for each in self.place.lineup if scenario and each in scenario.roster_ids)
        self.go(
            panel,
            mode=WindowMode.PREP,
            scenario=scenario_id,
            campaign=campaign,
            passage=0,
            force=force,
            lineup=lineup,
            selected="",
        )

    def open_campaign(self, campaign_id: str) -> None:
        with self.one_redraw():
            campaign = self.app.transactions.need(Campaign, campaign_id)
            self.prepare(campaign.scenario, "")
            self.go(campaign=campaign_id, step=Step.CAMPAIGN, system=campaign.system)
        self.go("campaign")

    def open_aftermath(self) -> None:
        self.open_campaign(self.app.campaigns.take_stock(self.place.battle))

    def open_roster(self, roster_id: str, selected: str = "") -> None:
        self.go("roster", mode=WindowMode.PREP, force=Force(roster_id), selected=selected)

    def open_generator(self, ref: str) -> None:
        """Turns to a generator or a table, and rolls it."""
        self.go(generator=reference(ref))
        self.show("generators", reference(ref))

    def open(self, listing: Listing) -> None:
        self.app.registry.check_installed(listing.system)
        openers: dict[str, Callable[[str], None]] = {
            "battle": self.resume,
            "scenario": self.prepare,
            "campaign": self.open_campaign,
        }
        openers.get(listing.kind, self.open_roster)(listing.id)

    def menu_of(self, kind: type[Battle | Campaign | Scenario]) -> list[MenuItem]:
        """Opens any document of the kind."""
        return [(each.name, partial(self.open, each)) for each in self.app.transactions.listing(kind)]

    def show_prep(self, panel: str = "") -> None:
        """Where the GM left it. After a battle, that is the battle's scenario."""
        if self.place.force.side:
            self.prepare(self.place.scenario, panel)
        else:
            self.go(panel, mode=WindowMode.PREP)

    def turn_to(self, step: Step) -> None:
        with self.one_redraw():
            self.show_prep()
            self.go(step=step)
        if step is Step.PRINT and self.is_docked("print"):
            self.requested.emit("print", PACKS)

    def print_work(self) -> None:
        """In Play the Print panel opens beside the battle, at that battle's packs. Under Forces it is at the roster."""
        if session := self.session_in_play:
            self.resume(session.id)
            self.show("print", PACKS if self.scenario else ROSTER)
        elif self.step is Step.GENERATORS:
            self.show("generators", TO_PRINT)
        elif self.step is Step.CAMPAIGN:
            self.show("campaign", TO_PRINT)
        elif self.step is Step.FORCES and self.roster:
            self.show("print", ROSTER)
        else:
            self.show("print", PACKS)

    def calculate(self, procedure: str, attacker: str, target: str, situation: Situation) -> None:
        with self.one_redraw():
            self.go(procedure=procedure, attacker=attacker, target=target)
            self.situation = situation
        self.go("combat")

    def open_reminder(self, reminder: Reminder) -> None:
        """Loads the calculator with its procedure, its units and its model."""
        unit = reminder.unit
        self.go(
            "combat",
            procedure=reminder.procedure,
            attacker=unit,
            target=reminder.other,
            subject=unit,
            selected=unit,
            task=reminder.key,
        )

    def calculate_freely(self) -> None:
        self.go(attacker=STAND_INS[0], target=STAND_INS[1], subject=STAND_INS[1], procedure="")
        self.show_prep("combat")
        self.go("profiles")

    def new_roster(self) -> None:
        self.open_roster(self.app.rosters.add(Roster("New roster", self.system)))

    def new_scenario(self) -> None:
        self.prepare(self.app.scenarios.create(self.system, self.lineup), "brief")

    def new_campaign(self) -> None:
        self.open_campaign(self.app.campaigns.begin(self.system, self.lineup))

    def delete(self, document_id: str, name: str) -> None:
        """It asks first only where something else needs it, since Undo brings it back."""

        def delete() -> None:
            self.app.delete(document_id, name)
            self.said.emit(f"Deleted {name}. It is in the bin, under File › Library.")

        if users := self.app.rosters.used_by(document_id):
            warning = f"{listed(users)} will need another roster if you delete {name}. Past battles keep their copies."
            self.asked.emit(warning, "Delete anyway", delete)
        else:
            delete()
