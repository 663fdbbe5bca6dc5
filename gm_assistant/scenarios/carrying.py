"""Carries a campaign's forces from one battle to the next, and through the days between."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.forces.editing import (
    added,
    copied,
    equipped,
    grouped,
    in_single_rows,
    singled_out,
    stacked,
    with_models,
    with_unit,
)
from gm_assistant.forces.roster import Roster, Unit, new_id
from gm_assistant.play.battle import Army
from gm_assistant.rules import names
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios import story
from gm_assistant.scenarios.aftermath import Reckoning
from gm_assistant.scenarios.campaign import Absentee, Campaign, Chapter, Contingent
from gm_assistant.scenarios.fielding import gathered
from gm_assistant.scenarios.recovery import fit_on, healed
from gm_assistant.scenarios.scenario import Side


class Standing(NamedTuple):
    """A campaign with its rosters. Each change returns a changed copy."""

    campaign: Campaign
    rosters: dict[str, Roster]
    """By id. Any may have been deleted."""

    def roster(self, contingent: Contingent) -> Roster:
        blank = Roster(f"{contingent.name} ({self.campaign.name})", self.campaign.system)
        return self.rosters.get(contingent.roster, blank)

    def changed(self, contingent: Contingent, roster: Roster | None = None) -> "Standing":
        every = {each.id: each for each in (*self.campaign.contingents, contingent)}
        rosters = self.rosters | ({contingent.roster: roster} if roster else {})
        return Standing(replace(self.campaign, contingents=tuple(every.values())), rosters)

    def on_day(self, day: int, rules: Rulebook) -> "Standing":
        """Injuries mend, and whoever is fit and free goes back to their unit."""
        standing = self._replace(campaign=replace(self.campaign, day=day))
        for contingent in self.campaign.contingents:
            away = [replace(each, model=healed(each.model, day, rules)) for each in contingent.away]
            staying = tuple(each for each in away if each.captor or fit_on(each.model))
            roster = self.roster(contingent)
            roster = with_models(roster, {unit.id for unit in roster.units}, lambda model: healed(model, day, rules))
            roster = reduce(_rejoined, (each for each in away if each not in staying), roster)
            standing = standing.changed(replace(contingent, away=staying), roster)
        return standing

    def struck_off(self, contingent: Contingent, absentee: Absentee) -> "Standing":
        return self.changed(replace(contingent, away=tuple(each for each in contingent.away if each != absentee)))

    def sent_back(self, contingent: Contingent, absentee: Absentee) -> "Standing":
        """At once, with whatever injuries it still has."""
        roster = _rejoined(self.roster(contingent), absentee)
        return self._replace(rosters=self.rosters | {contingent.roster: roster}).struck_off(contingent, absentee)

    def released(self, contingent: Contingent, absentee: Absentee) -> "Standing":
        if not fit_on(absentee.model):
            return self.sent_back(contingent, absentee)
        away = (replace(each, captor="") if each == absentee else each for each in contingent.away)
        return self.changed(replace(contingent, away=tuple(away)))

    def issued(self, contingent: Contingent, place: int, model_id: str) -> "Standing":
        """One of the stores goes to one model of a row, or with no model is thrown away."""
        item, single = contingent.stores[place], new_id()
        stores = (replace(each, count=each.count - (each is item)) for each in contingent.stores)
        roster = singled_out(self.roster(contingent), model_id, single)
        roster = with_models(roster, {single}, lambda model: equipped(model, replace(item, count=1)))
        return self.changed(replace(contingent, stores=tuple(each for each in stores if each.count)), roster)


def contingents_of(campaign: Campaign, armies: tuple[Army, ...]) -> dict[str, Contingent]:
    """By side. A newcomer gets a roster of its own, so that the first scenario keeps its forces."""
    found, ids = recognised(armies, campaign.contingents), [each.id for each in campaign.contingents]
    others = [each.name for each in campaign.contingents if each not in found.values()]
    return {
        army.id: replace(
            found.get(army.id) or Contingent(names.unused(army.id, ids), "", army.colour, new_id()),
            name=names.unused(army.name, others),
            colour=army.colour,
        )
        for army in armies
    }


def recognised(sides: Sequence[Army | Side], contingents: Sequence[Contingent]) -> dict[str, Contingent]:
    """By side: the contingent whose roster it fields, or else whose name it has."""
    found: dict[str, Contingent] = {}
    pairs = list(product(sides, contingents))
    by_roster = ((side, each) for side, each in pairs if each.roster in side.rosters)
    by_name = ((side, each) for side, each in pairs if names.same(each.name, side.name))
    for side, contingent in (*by_roster, *by_name):
        if contingent not in found.values():
            found.setdefault(side.id, contingent)
    return found


def carried(standing: Standing, reckoning: Reckoning, cast: dict[str, Contingent], battle_id: str) -> Standing:
    """`standing` has the rosters that the battle was drawn from, too."""
    before, campaign, state, fates = standing, standing.campaign, reckoning.state, reckoning.fates.values()
    for army in state.battle.armies:
        contingent = cast[army.id]
        sources = _sources(before, army, contingent)
        idle = [unit for unit in sources if unit.id not in army.drawn]
        prizes = (
            Unit(new_id(), f"Captured {fate.was.title}", (fate.becomes,))
            for fate in fates
            if fate.is_prize and fate.becomes and fate.captor == army.id
        )
        away = (
            Absentee(state.parent_of(fate.unit).name, fate.becomes, cast[fate.captor].id if fate.captor else "")
            for fate in fates
            if fate.unit.side == army.id and fate.becomes and not fate.is_prize and not fate.is_on_hand
        )
        spoils = (item for fate in fates if story.keeper_of(fate, reckoning) == army.id for item in fate.spoils)
        roster = reduce(
            added,
            (*_survivors(army, reckoning), *map(copied, idle), *prizes),
            replace(before.roster(contingent), units=()),
        )
        every = (*state.roster(army.id).units, *idle)
        elsewhere = (name for name in contingent.untold if name not in (unit.name for unit in every))
        contingent = replace(
            contingent,
            away=(*contingent.away, *away),
            stores=stacked((*contingent.stores, *spoils)),
            story=(*contingent.story, story.chapter_for(army, reckoning, campaign.day)),
            untold=(*elsewhere, *(unit.name for unit in every if unit.id in army.untold)),
        )
        standing = standing.changed(contingent, reduce(_rejoined, _latecomers(army, sources), roster))
    fought = [cast[side].id for side in state.battle.sides]
    in_order = sorted(standing.campaign.contingents, key=lambda each: [*fought, each.id].index(each.id))
    chapters = *campaign.chapters, Chapter(state.battle.name, campaign.day, battle_id, story.result_of(reckoning))
    return standing._replace(campaign=replace(campaign, contingents=tuple(in_order), chapters=chapters, aftermath=None))


def _sources(standing: Standing, army: Army, contingent: Contingent) -> tuple[Unit, ...]:
    """Its rosters' units as they are now, but for a roster that another battle has been carried into since."""
    rosters = ((key, standing.rosters.get(key)) for key in dict.fromkeys((*army.rosters, contingent.roster)))
    return gathered(
        roster for key, roster in rosters if roster and (key == contingent.roster or any(map(roster.unit, army.drawn)))
    )


def _latecomers(army: Army, sources: tuple[Unit, ...]) -> Iterator[Absentee]:
    """Whoever rejoined a unit's roster while the battle was being fought."""
    began, originals = dict(zip(army.drawn, army.units, strict=False)), {each.id: each for each in army.unaltered}
    for unit in (each for each in sources if each.id in began and each.size > began[each.id].size):
        singles = [replace(each, id="") for each in in_single_rows(unit).models]
        for model in (replace(originals.get(each.id, each), id="") for each in began[unit.id].models):
            singles.pop(singles.index(model) if model in singles else 0)
        yield from (Absentee(unit.name, replace(each, id=new_id())) for each in singles)


def _survivors(army: Army, reckoning: Reckoning) -> Iterator[Unit]:
    """Those who were split off go back to their units."""
    state = reckoning.state
    for unit in state.units_of(army.id):
        parts = (each.unit for each in state.units_of(army.id) if state.parent_of(each) is unit)
        fates = ((model, reckoning.fates.get(model.id)) for part in parts for model in part.models)
        models = (model if fate is None else fate.becomes if fate.is_on_hand else None for model, fate in fates)
        if rows := grouped(filter(None, models)):
            yield replace(unit.unit, models=rows)


def _rejoined(roster: Roster, absentee: Absentee) -> Roster:
    """Its unit is formed again if it is gone."""
    for unit in roster.units:
        if unit.name == absentee.unit:
            return with_unit(roster, unit.id, lambda was: replace(was, models=grouped((*was.models, absentee.model))))
    return added(roster, Unit(new_id(), absentee.unit, (absentee.model,)))
