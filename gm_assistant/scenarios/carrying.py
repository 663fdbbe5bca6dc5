"""Carries a campaign's forces from one battle to the next, and through the days between."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.forces.editing import added, equipped, grouped, singled_out, stacked, with_models, with_unit
from gm_assistant.forces.roster import Roster, Unit, new_id
from gm_assistant.play.battle import Army, Paragraph
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios import story
from gm_assistant.scenarios.aftermath import Reckoning
from gm_assistant.scenarios.campaign import Absentee, Campaign, Chapter, Contingent
from gm_assistant.scenarios.recovery import fit_on, healed
from gm_assistant.scenarios.scenario import Posting, Scenario, Side
from gm_assistant.wording import as_markdown

STORY, RECORD = "The story so far", "The campaign so far"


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
    waiting, found = list(campaign.contingents), {}
    for army in armies:
        known = [each for each in waiting if each.roster in army.rosters][:1]
        waiting = [each for each in waiting if each not in known]
        contingent = known[0] if known else Contingent(new_id(), army.name, army.colour, new_id())
        found[army.id] = replace(contingent, name=army.name)
    return found


def carried(standing: Standing, reckoning: Reckoning, cast: dict[str, Contingent], battle_id: str) -> Standing:
    """`standing` has the rosters that the battle was drawn from, too."""
    campaign, battle, fates = standing.campaign, reckoning.state.battle, reckoning.fates.values()
    for army in battle.armies:
        contingent = cast[army.id]
        sources = [standing.rosters[each] for each in army.rosters if each in standing.rosters]
        idle = (unit for roster in sources for unit in roster.units if unit.id not in army.drawn)
        prizes = (
            Unit(new_id(), f"Captured {fate.was.title}", (fate.becomes,))
            for fate in fates
            if fate.is_prize and fate.becomes and fate.captor == army.id
        )
        away = (
            Absentee(fate.unit.name, fate.becomes, cast[fate.captor].id if fate.captor else "")
            for fate in fates
            if fate.unit.side == army.id and fate.becomes and not fate.is_prize and not fate.is_on_hand
        )
        spoils = (item for fate in fates if story.keeper_of(fate, reckoning) == army.id for item in fate.spoils)
        roster = reduce(
            added, (*_survivors(army, reckoning), *idle, *prizes), replace(standing.roster(contingent), units=())
        )
        contingent = replace(
            contingent,
            away=(*contingent.away, *away),
            stores=stacked((*contingent.stores, *spoils)),
            story=(*contingent.story, story.chapter_for(army, reckoning, campaign.day)),
        )
        standing = standing.changed(contingent, roster)
    chapter = Chapter(battle.name, campaign.day, battle_id, story.result_of(reckoning))
    return standing._replace(
        campaign=replace(standing.campaign, chapters=(*campaign.chapters, chapter), aftermath=None)
    )


def sequel(base: Scenario, campaign: Campaign, armies: tuple[Army, ...], cast: dict[str, Contingent]) -> Scenario:
    """The survivors take the places of its sides of the same name, and then of the others in order."""
    stories = {each.id: each.story for each in campaign.contingents}
    by_name = {army.name: army for army in armies}
    spare = (army for army in armies if army.name not in base.side_names.values())
    sides: list[Side] = []
    paragraphs = [Paragraph(RECORD, "\n".join(_record(campaign)))]
    for side in base.sides:
        if army := by_name.get(side.name) or next(spare, None):
            postings = dict.fromkeys(army.untold, Posting(audience=()))
            side = replace(side, name=army.name, colour=army.colour, rosters=(cast[army.id].roster,), postings=postings)
            paragraphs.append(Paragraph(STORY, "\n\n".join(stories[cast[army.id].id]), (side.id,)))
        sides.append(side)
    others = (each for each in base.paragraphs if each.heading not in (STORY, RECORD))
    return replace(base, sides=tuple(sides), paragraphs=(*paragraphs, *others))


def _record(campaign: Campaign) -> Iterator[str]:
    return (f"- **Day {each.day}: {as_markdown(each.name)}.** {as_markdown(each.result)}" for each in campaign.chapters)


def _survivors(army: Army, reckoning: Reckoning) -> Iterator[Unit]:
    for unit in reckoning.state.units_of(army.id):
        fates = ((model, reckoning.fates.get(model.id)) for model in unit.unit.models)
        models = (model if fate is None else fate.becomes if fate.is_on_hand else None for model, fate in fates)
        if rows := grouped(filter(None, models)):
            yield replace(unit.unit, models=rows)


def _rejoined(roster: Roster, absentee: Absentee) -> Roster:
    """Its unit is formed again if it is gone."""
    for unit in roster.units:
        if unit.name == absentee.unit:
            return with_unit(roster, unit.id, lambda was: replace(was, models=grouped((*was.models, absentee.model))))
    return added(roster, Unit(new_id(), absentee.unit, (absentee.model,)))
