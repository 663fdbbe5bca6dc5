"""Scenarios in the library, and the samples that put them there."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.transactions import Transactions
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.pack import toml_files
from gm_assistant.scenarios import drafts
from gm_assistant.scenarios.battle_setup import Forces, gathered
from gm_assistant.scenarios.drafts import ScenarioDraft
from gm_assistant.scenarios.editing import with_side
from gm_assistant.scenarios.samples import Sample, read_sample
from gm_assistant.scenarios.scenario import Scenario, Side

OFFERED_SAMPLES = "offered samples"
FURTHER = Path("scenarios", "more")


class Scenarios:
    """Adds, copies and edits scenarios."""

    def __init__(self, transactions: Transactions, registry: GameRegistry) -> None:
        self._transactions = transactions
        self._registry = registry

    @cached_property
    def samples(self) -> dict[str, Sample]:
        """By the id that each has in the library."""
        return {scenario_id: read_sample(file) for scenario_id, file in self._sample_files().items()}

    def further_samples(self, system: str) -> dict[str, Path]:
        """The files of those that come into the library only when the GM asks, by the id that each has there."""
        return {f"{system}/{file.stem}": file for file in toml_files(self._registry.games[system].folder / FURTHER)}

    def offer_new_samples(self) -> None:
        """Each sample comes into the library once, so one that the GM deletes stays deleted."""
        offered = self._transactions.library.setting(OFFERED_SAMPLES).split()
        for scenario_id in sorted(self._sample_files().keys() - set(offered)):
            # A damaged pack must not stop the app from starting. Asking for the sample reports the cause.
            with suppress(UserError):
                self.restore_sample(scenario_id, label="")
                offered.append(scenario_id)
                self._transactions.library.remember(OFFERED_SAMPLES, " ".join(offered))

    def restore_sample(self, scenario_id: str, label: str = "restore the sample scenario") -> None:
        """Puts back whichever of a sample's documents are missing."""
        system = scenario_id.partition("/")[0]
        book = self._registry.game(system, HouseRules(system)).rules
        file = self.further_samples(system).get(scenario_id)
        documents = (read_sample(file) if file else self.samples[scenario_id]).documents(scenario_id, system, book)
        if missing := {key: each for key, each in documents.items() if self._transactions.get(type(each), key) is None}:
            self._transactions.save(label, missing)

    def add(self, draft: ScenarioDraft, label: str = "new scenario") -> str:
        """It and its rosters are numbered where their names are taken."""
        scenario_id = new_id()
        name = self._transactions.unused_name(Scenario, draft.scenario.name)
        self._save(scenario_id, label, draft._replace(scenario=replace(draft.scenario, name=name)))
        return scenario_id

    def create(self, system: str, rosters: Mapping[str, Roster] = {}) -> str:
        """It fields these stored rosters. Two or more give it their names."""
        name = " v ".join(each.name for each in rosters.values()) if len(rosters) > 1 else "New scenario"
        return self.add(drafts.blank(self._transactions.unused_name(Scenario, name), system, rosters))

    def untouched_samples(self) -> set[str]:
        """The ids of the samples' scenarios and rosters that are just as they came into the library."""
        library, untouched = self._transactions.library, set[str]()
        oldest_first = [each.id for each in reversed(library.listing())]
        for sample in self._sample_files():
            # They came in by one write, and a change to any of them leaves a later stamp on it.
            stamps = {key: library.stamp(key) for key in oldest_first if f"{key}/".startswith(f"{sample}/")}
            untouched.update(key for key, stamp in stamps.items() if stamp == next(iter(stamps.values())))
        return untouched

    def copy(self, scenario_id: str) -> str:
        scenario = self._transactions.need(Scenario, scenario_id)
        rosters = {key: roster for side in scenario.sides for key, roster in self.rosters(side).items()}
        return self.add(drafts.copy_of(scenario, rosters), f"copy of {scenario.name}")

    def add_side(self, scenario_id: str, roster: Roster | None = None) -> None:
        """With that new roster, and its name, or else with an empty one."""
        draft = ScenarioDraft(self._transactions.need(Scenario, scenario_id)).with_side(roster.name if roster else "")
        if roster:
            draft = draft._replace(rosters=dict.fromkeys(draft.rosters, roster))
        self._save(scenario_id, "add a side", draft)

    def field_rolled(self, scenario_id: str, side_id: str, rolled: Roster) -> None:
        """It fills the side's roster, if that is still empty. A side that has no name yet takes its name."""
        scenario = self._transactions.need(Scenario, scenario_id)
        [side] = [each for each in scenario.sides if each.id == side_id]
        if (roster := self._transactions.need(Roster, side.rosters[0])).units:
            return
        name = roster.name
        if drafts.STOPGAP_NAME.fullmatch(side.name):
            name = self._transactions.unused_name(Roster, rolled.name)
            scenario = with_side(scenario, side_id, name=names.unused(rolled.name, scenario.side_names.values()))
        self._transactions.save("roll a force", {side.rosters[0]: replace(rolled, name=name), scenario_id: scenario})

    def edit(self, scenario_id: str, label: str, change: Callable[[Scenario], Scenario], typing_in: str = "") -> None:
        before = self._transactions.need(Scenario, scenario_id)
        if (after := change(before)) != before:
            self._transactions.save(label, {scenario_id: after}, typing_in and f"{scenario_id}/{typing_in}")

    def game(self, scenario: Scenario) -> Game:
        """Under the scenario's overrides."""
        return self._registry.game(
            scenario.system, self._registry.house_rules(scenario.system).under(scenario.overrides)
        )

    def rosters(self, side: Side) -> dict[str, Roster]:
        """By id, without those that have been deleted."""
        return self._transactions.found(Roster, side.rosters)

    def forces(self, scenario: Scenario, is_strict: bool = True) -> Forces:
        for side in scenario.sides if is_strict else ():
            if len(self.rosters(side)) < len(side.rosters):
                raise UserError(f"The roster of {side.name} has been deleted. Choose another under Forces.")
        return {side.id: gathered(self.rosters(side).values()) for side in scenario.sides}

    def _save(self, scenario_id: str, label: str, draft: ScenarioDraft) -> None:
        rosters = draft.named_apart(each.name for each in self._transactions.listing(Roster))
        self._transactions.save(label, {**rosters, scenario_id: draft.scenario})

    def _sample_files(self) -> dict[str, Path]:
        return {
            f"{game.id}/{file.name.removesuffix('.toml')}": file
            for game in self._registry.games.values()
            for file in toml_files(game.folder / "scenarios")
        }
