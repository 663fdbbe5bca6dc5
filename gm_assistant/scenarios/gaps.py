"""The models that a campaign's units have lost for good, and have yet to replace."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gm_assistant.forces.editing import added, grouped, stripped, with_unit
from gm_assistant.forces.roster import Model, Roster, Unit, new_id
from gm_assistant.scenarios.campaign import Contingent, Gap

INJURY = "injury"


def missing(force: Contingent, roster: Roster) -> list[Unit]:
    """What each unit lacks. Models that the GM has added to it since fill its gap too."""
    units = []
    for gap in force.gaps:
        unit = home_of(gap.lost, roster) or replace(gap.lost, models=())
        if models := _singles(gap.lost.models)[: max(gap.full_size - _strength(unit, force), 0)]:
            units.append(replace(unit, models=grouped(models)))
    return units


def with_gaps(force: Contingent, roster: Roster, losses: Iterable[Unit], found: Sequence[Unit] = ()) -> Contingent:
    """`losses` are all that its roster now lacks, but for those `found` not to have been lost after all."""
    by_name: dict[str, list[Model]] = {}
    units: dict[str, Unit] = {}
    for lost in losses:
        unit = home_of(lost, roster) or replace(lost, models=())
        units[unit.name] = unit
        by_name.setdefault(unit.name, []).extend(_singles(lost.models))
    for back in found:
        models = by_name.get((home_of(back, roster) or back).name, [])
        for model in _singles(back.models):
            if model in models:
                models.remove(model)
    gaps = (
        Gap(Unit(unit.id, name, _recruited(by_name[name])), _strength(unit, force) + len(by_name[name]))
        for name, unit in units.items()
        if by_name[name]
    )
    return replace(force, gaps=tuple(gaps))


def filled(roster: Roster, lacking: Unit) -> Roster:
    """A unit that was wiped out is formed again."""
    recruits = _recruited(lacking.models)
    if unit := home_of(lacking, roster):
        return with_unit(roster, unit.id, lambda was: replace(was, models=grouped((*was.models, *recruits))))
    return added(roster, replace(lacking, models=recruits))


def home_of(part: Unit, roster: Roster) -> Unit | None:
    """The unit that some models came from. It may have been renamed, or have a new id from a battle."""
    return roster.unit(part.id) or next((each for each in roster.units if each.name == part.name), None)


def _strength(unit: Unit, force: Contingent) -> int:
    """The wounded and the prisoners keep their places."""
    return unit.size + sum(each.model.count for each in force.away if each.unit == unit.name)


def _singles(models: Iterable[Model]) -> list[Model]:
    """Without ids or injuries, so that like ones are equal."""
    fresh = (stripped(each, lambda item: item.entry.kind == INJURY) for each in models)
    return [replace(each, id="", count=1) for each in fresh for _ in range(each.count)]


def _recruited(models: Iterable[Model]) -> tuple[Model, ...]:
    return tuple(replace(each, id=new_id()) for each in grouped(models))
