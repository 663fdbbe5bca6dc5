"""Changes to a scenario. Each returns a changed copy."""

from msgspec.structs import replace

from gm_assistant.scenarios.scenario import Objective, Paragraph, Scenario


def passages(scenario: Scenario) -> list[Paragraph | Objective]:
    return [*scenario.paragraphs, *scenario.objectives]


def title_of(passage: Paragraph | Objective) -> str:
    opening = passage.text.partition("\n")[0][:60]
    return (
        f"⚑ {opening or 'Objective'}" if isinstance(passage, Objective) else passage.heading or opening or "Paragraph"
    )


def with_passage(scenario: Scenario, place: int, passage: Paragraph | Objective | None) -> Scenario:
    """None deletes it."""
    changed = [passage if index == place else each for index, each in enumerate(passages(scenario))]
    return replace(
        scenario,
        paragraphs=tuple(each for each in changed if isinstance(each, Paragraph)),
        objectives=tuple(each for each in changed if isinstance(each, Objective)),
    )


def with_blank(scenario: Scenario, kind: type[Paragraph] | type[Objective]) -> Scenario:
    """A new part is secret until the GM says who is told."""
    if kind is Paragraph:
        return replace(scenario, paragraphs=(*scenario.paragraphs, Paragraph()))
    return replace(scenario, objectives=(*scenario.objectives, Objective(scenario.sides[0].id, "", 1)))


def with_side(scenario: Scenario, side_id: str, **changes: object) -> Scenario:
    sides = (replace(side, **changes) if side.id == side_id else side for side in scenario.sides)
    return replace(scenario, sides=tuple(sides))


def with_first(scenario: Scenario, side_id: str) -> Scenario:
    return replace(scenario, sides=tuple(sorted(scenario.sides, key=lambda side: side.id != side_id)))


def without_side(scenario: Scenario, side_id: str) -> Scenario:
    return replace(
        scenario,
        sides=tuple(side for side in scenario.sides if side.id != side_id),
        objectives=tuple(objective for objective in scenario.objectives if objective.side != side_id),
    )
