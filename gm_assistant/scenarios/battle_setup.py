"""A scenario's forces as they take the field, and the battle that it becomes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from gm_assistant.battle.audience import knows
from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.setup import Army, Battle, Timer
from gm_assistant.battle.squad_marks import Secrecy, secrecy
from gm_assistant.battle.turn import Schedule, first_turn
from gm_assistant.battle.units import UnitState
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import added, copied, in_single_rows, with_figure
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.rules import names
from gm_assistant.rules.house import HouseRules, overridden
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.status import OFF_TABLE, Status
from gm_assistant.scenarios.scenario import Scenario, Side

Forces: TypeAlias = Mapping[str, Sequence[Unit]]
"""Each side's units, as its rosters have them."""
StartsAs: TypeAlias = Callable[[Unit], tuple[Status, ...]]
"""Gives the statuses with which the game's rules have a unit begin."""


def gathered(rosters: Iterable[Roster]) -> tuple[Unit, ...]:
    """Where two rosters have units of one name or id, as a copy and its original do, the later is numbered."""
    whole = Roster("", "")
    for place, roster in enumerate(rosters):
        taken = {unit.id for unit in whole.units}
        for unit in (replace(u, aboard=f"{u.aboard}+{place}") if u.aboard in taken else u for u in roster.units):
            whole = added(whole, _apart(unit, whole, place)) if place else replace(whole, units=(*whole.units, unit))
    return whole.units


def _apart(unit: Unit, others: Roster, place: int) -> Unit:
    if others.unit(unit.id) is None:
        return unit
    models = (replace(model, id=f"{model.id}+{place}") for model in unit.models)
    return replace(unit, id=f"{unit.id}+{place}", models=tuple(models))


def fielded(scenario: Scenario, side: Side, forces: Forces) -> list[Unit]:
    """Those that take part, under the scenario's overrides."""
    return [_altered_unit(unit, scenario) for unit in _taking_part(side, forces)]


def secrecy_of(scenario: Scenario, forces: Forces, starts_as: StartsAs) -> dict[str, dict[str, Secrecy]]:
    """By side, and then by each unit that takes part."""

    def of(side: Side, unit: Unit) -> Secrecy:
        posting = side.posting(unit.id)
        statuses = [*side.statuses, *posting.statuses, *(each.id for each in starts_as(unit))]
        if posting.arrives:
            statuses.append(OFF_TABLE.id)
        is_aboard = side.carrier_of(unit, forces[side.id]) is not None
        return secrecy(statuses, is_aboard, not knows(side.id, side.audience_of(unit.id)))

    return {side.id: {unit.id: of(side, unit) for unit in fielded(scenario, side, forces)} for side in scenario.sides}


def on_paper(scenario: Scenario, forces: Forces) -> list[UnitState]:
    """Every side's units, fresh, for a calculation without a battle."""
    return [
        UnitState(side.id, in_single_rows(replace(unit, id=_paper_id(side, unit)), numbered=True))
        for side in scenario.sides
        for unit in fielded(scenario, side, forces)
        if unit.models
    ]


def battle_on_paper(
    scenario: Scenario, forces: Forces, house: HouseRules, manifest: Manifest, starts_as: StartsAs
) -> Battle:
    """As it would begin, for a map of the set-up. Its units have the ids of `on_paper`, and a side may be empty."""

    def army(side: Side) -> Army:
        units = _taking_part(side, forces)
        copies = {unit.id: in_single_rows(replace(unit, id=_paper_id(side, unit), aboard="")) for unit in units}
        return _army(scenario, side, forces, copies, starts_as)

    return _battle(scenario, tuple(map(army, scenario.sides)), scenario.timers, house, manifest)


def with_spots(scenario: Scenario, spots: Mapping[str, Spot | None]) -> Scenario:
    """`spots` is by the ids of `on_paper`."""

    def posted(side: Side) -> Side:
        prefix = f"{side.id}/"
        own = {key.removeprefix(prefix): spot for key, spot in spots.items() if key.startswith(prefix)}
        changed = {unit: replace(side.posting(unit), spot=spot) for unit, spot in own.items()}
        return replace(side, postings=side.postings | changed)

    return replace(scenario, sides=tuple(map(posted, scenario.sides)))


def _paper_id(side: Side, unit: Unit) -> str:
    return f"{side.id}/{unit.id}"


def battle_of(
    scenario: Scenario,
    forces: Forces,
    house: HouseRules,
    manifest: Manifest,
    starts_as: StartsAs,
) -> Battle:
    moments = first_turn(manifest.turn_order(scenario.turn), list(scenario.side_names))
    armies, timers = [], list(scenario.timers)
    for side in scenario.sides:
        # Copies get new ids, since two sides may field the same roster.
        copies = {unit.id: in_single_rows(replace(copied(unit), aboard="")) for unit in _taking_part(side, forces)}
        if forces[side.id] and not copies:
            raise UserError(f"Every unit of {side.name} is left out. Bring one back in the Set-up panel.")
        if not any(unit.models for unit in copies.values()):
            raise UserError(f"There are no models in {side.name} yet. Add a unit to its roster first.")
        armies.append(_army(scenario, side, forces, copies, starts_as))
        phase = Schedule(moments).own(side.id)[0].phase
        for unit_id, copy in copies.items():
            if (turns := side.posting(unit_id).arrives) and copy.id not in armies[-1].aboard:
                title = names.unused(f"Reinforcements: {copy.name}", (each.title for each in timers))
                timers.append(Timer(title, side.id, phase, turns, "They come on.", from_the_start=True, brings=copy.id))
    return _battle(scenario, armies, timers, house, manifest)


def _battle(
    scenario: Scenario, armies: Sequence[Army], timers: Sequence[Timer], house: HouseRules, manifest: Manifest
) -> Battle:
    return Battle(
        scenario.name,
        scenario.system,
        tuple(armies),
        house,
        first_turn(manifest.turn_order(scenario.turn), list(scenario.side_names)),
        off=tuple(key for key, each in manifest.switches().items() if not scenario.switches.get(key, each.on)),
        objectives=scenario.objectives,
        timers=tuple(timers),
        special_rules=scenario.special_rules,
        brief=scenario.story,
        battlefield=scenario.battlefield,
        overrides=scenario.overrides,
    )


def _taking_part(side: Side, forces: Forces) -> list[Unit]:
    return [unit for unit in forces[side.id] if not side.posting(unit.id).is_left_out]


def _army(
    scenario: Scenario,
    side: Side,
    forces: Forces,
    copies: dict[str, Unit],
    starts_as: StartsAs,
) -> Army:
    units, statuses, unaltered = [], {}, []
    for source in _taking_part(side, forces):
        copy, posting = copies[source.id], side.posting(source.id)
        rows = (row for row in _altered_unit(source, scenario).models for _ in range(row.count))
        models = tuple(replace(row, id=single.id, count=1) for row, single in zip(rows, copy.models, strict=True))
        units.append(unit := replace(copy, models=models))
        unaltered += [single for single, model in zip(copy.models, models, strict=True) if single != model]
        statuses[unit.id] = (*(each.id for each in starts_as(unit)), *posting.statuses)
        if posting.arrives:
            statuses[unit.id] += (OFF_TABLE.id,)
    carriers = ((each, side.carrier_of(each, forces[side.id])) for each in _taking_part(side, forces))
    aboard = {copies[each.id].id: copies[carrier.id].id for each, carrier in carriers if carrier}
    for rider in aboard:
        outermost = rider
        while outermost in aboard:
            outermost = aboard[outermost]
        # Passengers come on with their vehicle.
        away = (OFF_TABLE.id,) if OFF_TABLE.id in statuses[outermost] else ()
        statuses[rider] = (*(each for each in statuses[rider] if each != OFF_TABLE.id), *away)
    return Army(
        side.id,
        side.name,
        side.colour,
        tuple(units),
        side.statuses,
        {unit: own for unit, own in statuses.items() if own},
        side.rosters,
        tuple(copies),
        tuple(
            copies.get(each.id, each).id for each in forces[side.id] if not knows(side.id, side.audience_of(each.id))
        ),
        tuple(unaltered),
        tuple(row.id for unit in _taking_part(side, forces) for row in unit.models),
        aboard,
        {copy.id: spot for source, copy in copies.items() if (spot := side.posting(source).spot)},
    )


def _altered_unit(unit: Unit, scenario: Scenario) -> Unit:
    if not (scenario.overrides or scenario.edits):
        return unit
    return replace(unit, models=tuple(_altered(model, scenario) for model in unit.models))


def _altered(model: Model, scenario: Scenario) -> Model:
    gear = tuple(replace(item, entry=overridden(item.entry, scenario.overrides)) for item in model.gear)
    model = replace(model, profile=overridden(model.profile, scenario.overrides), gear=gear)
    for key, value in scenario.edits.get(model.id, {}).items():
        model = with_figure(model, key, value)
    return model
