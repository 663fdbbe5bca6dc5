"""What a scenario can change for itself alone: one row of models, or an entry of the rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.rules.entry import Entry, Figure
from gm_assistant.rules.kinds import FigureSpec, Kind
from gm_assistant.rules.places import figures_by_place, spec_at
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios.battle_setup import Forces
from gm_assistant.scenarios.scenario import Scenario


class Subject(NamedTuple):
    """A model or an entry whose figures a scenario can override."""

    key: str
    """A model's id, or an entry's reference."""
    title: str
    entry: Entry
    kind: Kind
    figures: dict[str, Figure]
    """By place, as they are outside the scenario."""

    def label(self, place: str) -> str:
        within, _, last = place.rpartition("/")
        return f"{within}: {self.kind.spec(last).label}" if within else self.kind.spec(last).label

    def spec(self, place: str) -> FigureSpec:
        return spec_at(place, self.entry, self.kind)

    def changes(self, scenario: Scenario) -> dict[str, Figure | None]:
        return (scenario.edits | scenario.overrides).get(self.key, {})

    def described(self, scenario: Scenario, place: str) -> str:
        figures = self.changes(scenario)[place], self.figures.get(place)
        here, usual = (self.spec(place).to_type_over(each) or "none" for each in figures)
        return f"{self.title}: {self.label(place)} {here}, in place of {usual}."

    def overridden(self, scenario: Scenario, place: str, text: str) -> Scenario:
        """A blank, or the usual value, takes the override away."""
        value = self.spec(place).read(text)
        if value is None or value == self.figures.get(place):
            return self.restored(scenario, place)
        return self._with(scenario, self.changes(scenario) | {place: value})

    def restored(self, scenario: Scenario, place: str) -> Scenario:
        return self._with(scenario, {each: value for each, value in self.changes(scenario).items() if each != place})

    def _with(self, scenario: Scenario, changes: dict[str, Figure | None]) -> Scenario:
        field = "overrides" if self.key == self.entry.ref else "edits"
        every = getattr(scenario, field) | {self.key: changes}
        return replace(scenario, **{field: {key: each for key, each in every.items() if each}})


def subjects_of(scenario: Scenario, forces: Forces, rules: Rulebook, others: Iterable[Entry] = ()) -> Iterator[Subject]:
    """Its models and their gear, and then whatever else it has changed."""
    models = [(unit, model) for units in forces.values() for unit in units for model in unit.models]
    for unit, model in models:
        title = " · ".join(dict.fromkeys((unit.label_of(model), unit.name)))
        yield Subject(model.id, title, model.profile, rules.kind(model.profile.kind), model.figures)
    carried = sorted((item.entry for _, model in models for item in model.gear), key=lambda entry: entry.name)
    for entry in (*carried, *filter(None, map(rules.get, scenario.overrides)), *others):
        yield Subject(entry.ref, entry.name, entry, rules.kind(entry.kind), figures_by_place(entry))
