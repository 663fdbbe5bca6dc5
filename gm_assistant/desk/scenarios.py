"""Scenarios in the library, and the samples that put them there."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib.resources.abc import Traversable

from msgspec.structs import replace

from gm_assistant.desk.ledger import Ledger
from gm_assistant.desk.shelf import Shelf, data_folder
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.game.base import Game
from gm_assistant.game.handout import Handout, handout
from gm_assistant.play.audience import EVERYONE
from gm_assistant.play.battle import Paragraph
from gm_assistant.rules import names
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.pack import toml_files
from gm_assistant.scenarios.fielding import Forces, gathered
from gm_assistant.scenarios.samples import Sample, read_sample
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from gm_assistant.scenarios.view import View, view_for
from gm_assistant.store.library import Document

OFFERED_SAMPLES = "offered samples"


class ScenariosDesk:
    def __init__(self, ledger: Ledger, shelf: Shelf) -> None:
        self._ledger = ledger
        self._shelf = shelf

    @cached_property
    def samples(self) -> dict[str, Sample]:
        """By the id that each has in the library."""
        return {scenario_id: read_sample(file) for scenario_id, file in self._sample_files().items()}

    def offer_new_samples(self) -> None:
        """Each sample comes into the library once, so one that the GM deletes stays deleted."""
        offered = self._ledger.library.setting(OFFERED_SAMPLES).split()
        for scenario_id in sorted(self._sample_files().keys() - set(offered)):
            # A damaged pack must not stop the app from starting. Asking for the sample reports the cause.
            with suppress(UserError):
                self.restore_sample(scenario_id, label="")
                offered.append(scenario_id)
                self._ledger.library.remember(OFFERED_SAMPLES, " ".join(offered))

    def restore_sample(self, scenario_id: str, label: str = "restore the sample scenario") -> None:
        """Puts back whichever of a sample's documents are missing."""
        system = scenario_id.partition("/")[0]
        book = self._shelf.game(system, HouseRules(system)).rules
        documents = self.samples[scenario_id].documents(scenario_id, system, book)
        if missing := {key: each for key, each in documents.items() if self._ledger.get(type(each), key) is None}:
            self._ledger.save(label, missing)

    def create(self, system: str) -> str:
        name = names.unused("New scenario", (each.name for each in self._ledger.listing(Scenario)))
        scenario_id, documents = new_id(), dict[str, Document]()
        scenario = Scenario(name, system, (), (Paragraph("The situation", "", (EVERYONE,)),))
        for _ in range(2):
            scenario = self._with_new_side(scenario, documents)
        self._ledger.save("new scenario", documents | {scenario_id: scenario})
        return scenario_id

    def add_side(self, scenario_id: str) -> None:
        documents: dict[str, Document] = {}
        scenario = self._with_new_side(self._ledger.need(Scenario, scenario_id), documents)
        self._ledger.save("add a side", documents | {scenario_id: scenario})

    def edit(self, scenario_id: str, label: str, change: Callable[[Scenario], Scenario], typing_in: str = "") -> None:
        before = self._ledger.need(Scenario, scenario_id)
        if (after := change(before)) != before:
            self._ledger.save(label, {scenario_id: after}, typing_in and f"{scenario_id}/{typing_in}")

    def game(self, scenario: Scenario) -> Game:
        """Under the scenario's overrides."""
        return self._shelf.game(scenario.system, self._shelf.house_rules(scenario.system).under(scenario.overrides))

    def rosters(self, side: Side) -> dict[str, Roster]:
        """By id, without those that have been deleted."""
        return {each: roster for each in side.rosters if (roster := self._ledger.get(Roster, each))}

    def forces(self, scenario: Scenario, is_strict: bool = True) -> Forces:
        for side in scenario.sides if is_strict else ():
            if len(self.rosters(side)) < len(side.rosters):
                raise UserError(f"The roster of {side.name} has been deleted. Choose another in the Scenario panel.")
        return {side.id: gathered(self.rosters(side).values()) for side in scenario.sides}

    def view(self, scenario_id: str, recipient: str) -> View:
        scenario = self._ledger.need(Scenario, scenario_id)
        return view_for(recipient, scenario, self.forces(scenario))

    def handout(self, scenario_id: str, recipient: str) -> Handout:
        return handout(self.view(scenario_id, recipient), self.game(self._ledger.need(Scenario, scenario_id)))

    def _with_new_side(self, scenario: Scenario, documents: dict[str, Document]) -> Scenario:
        """Its empty roster joins the documents to be saved."""
        name = names.unused(f"Side {len(scenario.sides) + 1}", (side.name for side in scenario.sides))
        colours = sorted(SIDE_COLOURS, key=[side.colour for side in scenario.sides].count)
        side = Side(new_id(), name, colours[0], (new_id(),))
        documents[side.rosters[0]] = Roster(f"{scenario.name}: {name.lower()}", scenario.system)
        return replace(scenario, sides=(*scenario.sides, side))

    def _sample_files(self) -> dict[str, Traversable]:
        return {
            f"{game.id}/{file.name.removesuffix('.toml')}": file
            for game in self._shelf.games.values()
            for file in toml_files(data_folder(game) / "scenarios")
        }
