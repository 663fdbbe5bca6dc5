"""Carries a campaign's forces from one battle to the next, and through the days between."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle import score
from gm_assistant.battle.setup import Army
from gm_assistant.forces.editing import added, equipped, grouped, singled_out, stacked, with_models, with_unit
from gm_assistant.forces.roster import Item, Model, Roster, Unit, new_id
from gm_assistant.rules import names
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios import gaps, story
from gm_assistant.scenarios.aftermath import Reckoning
from gm_assistant.scenarios.battle_setup import gathered
from gm_assistant.scenarios.campaign import Absentee, Campaign, Chapter, Contingent, Score
from gm_assistant.scenarios.recovery import fit_on, healed
from gm_assistant.scenarios.roster_changes import RosterChanges, UnitMember
from gm_assistant.scenarios.scenario import Side


class Standing(NamedTuple):
    """A campaign with its rosters. Each change returns a changed copy."""

    campaign: Campaign
    rosters: dict[str, Roster]
    """By id. Any may have been deleted."""

    def roster(self, contingent: Contingent) -> Roster:
        return self.rosters.get(contingent.roster, Roster(contingent.name, self.campaign.system))

    def among(self, force_ids: Sequence[str]) -> "Standing":
        """With only these forces, in this order."""
        forces = tuple(filter(None, map(self.campaign.force, force_ids)))
        return self._replace(campaign=replace(self.campaign, contingents=forces))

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
        roster, lost = self.roster(contingent), Unit(new_id(), absentee.unit, (absentee.model,))
        return self.changed(
            gaps.with_gaps(_less(contingent, absentee), roster, (*gaps.missing(contingent, roster), lost))
        )

    def sent_back(self, contingent: Contingent, absentee: Absentee) -> "Standing":
        """At once, with whatever injuries it still has."""
        return self.changed(_less(contingent, absentee), _rejoined(self.roster(contingent), absentee))

    def released(self, contingent: Contingent, absentee: Absentee) -> "Standing":
        if not fit_on(absentee.model):
            return self.sent_back(contingent, absentee)
        away = (replace(each, captor="") if each == absentee else each for each in contingent.away)
        return self.changed(replace(contingent, away=tuple(away)))

    def issued(self, contingent: Contingent, place: int, model_id: str) -> "Standing":
        """One of the stores goes to one model of a row, or with no model is thrown away."""
        item, single = contingent.stores[place], new_id()
        stores = (replace(each, count=each.count - 1) if each is item else each for each in contingent.stores)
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


def carried(
    standing: Standing, reckoning: Reckoning, cast: dict[str, Contingent], battle_id: str, rules: Rulebook
) -> Standing:
    """`standing` has the rosters that the battle was drawn from, too."""
    before, campaign, state, fates = standing, standing.campaign, reckoning.state, reckoning.fates.values()
    fallen = {fate.was.id for fate in fates if not fate.is_on_hand}
    heal = partial(healed, day=campaign.day, rules=rules)
    for army in state.battle.armies:
        contingent = cast[army.id]
        sources = _sources(before, army, contingent)
        # A roster that was deleted may have been begun again, empty.
        is_complete = all(key in sources and sources[key].units for key in army.rosters)
        changes = RosterChanges(army, state.roster(army.id), gathered(sources.values()), is_complete, fallen, heal)
        units = _mustered(army, reckoning, changes)
        prizes = (
            Unit(new_id(), f"Captured {fate.was.title}", (fate.becomes,))
            for fate in fates
            if fate.is_prize and fate.becomes and fate.captor == army.id
        )
        away, unclaimed = list[Absentee](), list[Item]()
        losses = gaps.missing(contingent, before.roster(contingent))
        for fate in (fate for fate in fates if fate.unit.side == army.id and not fate.is_on_hand):
            if fate.becomes is None or fate.is_prize:
                unclaimed += changes.issued_to(fate.was)
                losses.append(Unit(new_id(), units[state.parent_of(fate.unit).id].name, (fate.was,)))
            else:
                # The aftermath has promised it back, even if its row has been deleted since.
                placed = UnitMember(state.parent_of(fate.unit).id, fate.becomes)
                home, model = changes.amended(*placed) or placed
                away.append(Absentee(units[home].name, model, cast[fate.captor].id if fate.captor else ""))
        spoils = (item for fate in fates if story.keeper_of(fate, reckoning) == army.id for item in fate.spoils)
        # A unit that was wiped out goes, but not one that the GM has yet to fill.
        kept = (
            replace(unit, id=new_id())
            for key, unit in units.items()
            if unit.models or (key not in state.units and not changes.units[key].models)
        )
        elsewhere = (name for name in contingent.untold if name not in (unit.name for unit in units.values()))
        contingent = replace(
            contingent,
            away=(*contingent.away, *away),
            stores=stacked((*contingent.stores, *unclaimed, *spoils)),
            story=(*contingent.story, story.chapter_for(army, reckoning, campaign.day)),
            untold=(*elsewhere, *(unit.name for key, unit in units.items() if key in army.untold)),
        )
        roster = reduce(added, (*kept, *prizes), replace(before.roster(contingent), units=()))
        standing = standing.changed(gaps.with_gaps(contingent, roster, losses), roster)
    fought = [cast[side].id for side in state.battle.sides]
    in_order = sorted(standing.campaign.contingents, key=lambda each: [*fought, each.id].index(each.id))
    scores = tuple(Score(cast[side].id, float(points)) for side, points in score.totals(state).items())
    winner = cast[reckoning.winner].id if reckoning.winner else ""
    chapter = Chapter(state.battle.name, campaign.day, battle_id, story.result_of(reckoning), scores, winner)
    chapters = *campaign.chapters, chapter
    return standing._replace(campaign=replace(campaign, contingents=tuple(in_order), chapters=chapters, aftermath=None))


def _sources(standing: Standing, army: Army, contingent: Contingent) -> dict[str, Roster]:
    """Its rosters as they are now, but for one that another battle has been carried into since."""
    lasting = standing.roster(contingent)
    if contingent.roster not in army.rosters and all(map(lasting.unit, army.drawn)):
        # The force joined the campaign during the battle, as a copy of the roster that was fielded.
        return {contingent.roster: lasting}
    rosters = ((key, standing.rosters.get(key)) for key in (*army.rosters, contingent.roster))
    return {
        key: roster
        for key, roster in rosters
        if roster and (key == contingent.roster or any(map(roster.unit, army.drawn)))
    }


def _mustered(army: Army, reckoning: Reckoning, changes: RosterChanges) -> dict[str, Unit]:
    """Every unit, with those who are on hand. Those who were split off go back to their units."""
    state, models = reckoning.state, defaultdict[str, list[Model]](list)
    for part in state.units_of(army.id):
        for model in part.unit.models:
            fate = reckoning.fates.get(model.id)
            survivor = model if fate is None else fate.becomes if fate.is_on_hand else None
            if survivor and (placed := changes.amended(state.parent_of(part).id, survivor)):
                models[placed.unit].append(placed.model)
    for placed in changes.newcomers.values():
        models[placed.unit].append(placed.model)
    called = {key: unit.name for key, unit in changes.units.items()}
    called |= {unit.id: changes.name_of(unit) for unit in state.roster(army.id).units}
    notes = {key: unit.notes for key, unit in changes.units.items()}
    return {
        key: Unit(key, name, grouped(models[key]), army.aboard.get(key, ""), notes.get(key, ""))
        for key, name in called.items()
    }


def _less(contingent: Contingent, absentee: Absentee) -> Contingent:
    return replace(contingent, away=tuple(each for each in contingent.away if each != absentee))


def _rejoined(roster: Roster, absentee: Absentee) -> Roster:
    """Its unit is formed again if it is gone."""
    for unit in roster.units:
        if unit.name == absentee.unit:
            return with_unit(roster, unit.id, lambda was: replace(was, models=grouped((*was.models, absentee.model))))
    return added(roster, Unit(new_id(), absentee.unit, (absentee.model,)))
