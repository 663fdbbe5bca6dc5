"""A campaign's next scenario: who takes part, and the story that opens each brief."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gm_assistant.battle.setup import Paragraph
from gm_assistant.forces.roster import Roster
from gm_assistant.rules import names
from gm_assistant.scenarios import story
from gm_assistant.scenarios.campaign import Campaign, Contingent
from gm_assistant.scenarios.carry_forward import Standing, recognised
from gm_assistant.scenarios.missions import QUARRY
from gm_assistant.scenarios.scenario import Posting, Scenario, Side

STORY, RECORD = "The story so far", "The campaign so far"


def sides_of(standing: Standing) -> tuple[Side, ...]:
    """One with nobody left stays out, unless there would be no battle without it."""
    every = standing.campaign.contingents
    able = sorted(every, key=lambda each: not standing.roster(each).size)
    count = max(sum(bool(standing.roster(each).size) for each in every), 2)
    return tuple(Side(each.id, each.name, each.colour, (each.roster,)) for each in every if each in able[:count])


def sequel(base: Scenario, standing: Standing) -> Scenario:
    """The contingents take the places of its sides with their rosters or names, and then of the others in order."""
    campaign = standing.campaign
    cast = recognised(base.sides, campaign.contingents)
    ready = [side.id for side in sides_of(standing)]
    spare = (each for each in campaign.contingents if each.id in ready and each not in cast.values())
    cast |= dict(zip([side.id for side in base.sides if side.id not in cast], list(spare), strict=False))
    taken = [each.name for each in cast.values()]
    sides = (
        _taken_over(side, cast[side.id], standing)
        if side.id in cast
        else replace(side, name=names.unused(side.name, taken))
        for side in base.sides
    )
    stories = (Paragraph(STORY, "\n\n".join(cast[key].story), (key,)) for key in base.side_names if key in cast)
    others = (each for each in base.paragraphs if each.heading not in (STORY, RECORD))
    told = (each for each in (Paragraph(RECORD, "\n".join(_record(campaign))), *stories) if each.text)
    paragraphs = *told, *others
    rosters = {key: standing.roster(each) for key, each in cast.items()}
    return _with_quarry(replace(base, sides=tuple(sides), paragraphs=paragraphs), rosters)


def as_retold(contingent: Contingent, side_id: str, played: Scenario | None) -> Contingent:
    """With its story as the GM left it in the scenario that was played."""
    paragraphs = played.paragraphs if played else ()
    told = [each.text for each in paragraphs if (each.heading, each.audience) == (STORY, (side_id,))]
    return replace(contingent, story=tuple(filter(None, told))) if told else contingent


def brought_up_to_date(planned: Scenario, before: Campaign, after: Campaign) -> Scenario:
    """Its briefs take in a game that was entered, corrected or removed since they were written."""
    paragraphs = []
    cast = recognised(planned.sides, after.contingents)
    for each in planned.paragraphs:
        force = cast.get(each.audience[0]) if each.heading == STORY and len(each.audience) == 1 else None
        if each.heading == RECORD:
            each = replace(each, text=_updated(each.text, list(_record(before)), list(_record(after)), "\n"))
        elif force and (was := before.force(force.id)):
            each = replace(each, text=_updated(each.text, was.story, force.story, "\n\n"))
        paragraphs.append(each)
    return replace(planned, paragraphs=tuple(paragraphs))


def _updated(text: str, before: Sequence[str], after: Sequence[str], joint: str) -> str:
    """The GM's own wording stays."""
    if text == joint.join(before):
        return joint.join(after)
    old = next((each for each in before if each not in after), "")
    new = next((each for each in after if each not in before), "")
    return joint.join(story.revised((text,) if text else (), old, new))


def _taken_over(side: Side, contingent: Contingent, standing: Standing) -> Side:
    untold = (unit.id for unit in standing.roster(contingent).units if unit.name in contingent.untold)
    postings = dict.fromkeys(untold, Posting(audience=()))
    return replace(
        side, name=contingent.name, colour=contingent.colour, rosters=(contingent.roster,), postings=postings
    )


def _with_quarry(scenario: Scenario, rosters: dict[str, Roster]) -> Scenario:
    """A hunt is for a leader of the hunted side who can be told from the rest."""
    hunted = (each.side for each in scenario.objectives if (each.counts, each.model) == ("alive", QUARRY))
    models = [model for side in hunted if side in rosters for model in rosters[side].models()]
    titles = [model.title for model in models for _ in range(model.count)]
    known = (model for model in models if titles.count(model.title) == 1)
    chief = max(known, key=lambda each: (each.name == QUARRY, each.leader, bool(each.name)), default=None)
    aims = (
        replace(each, model=chief.title) if chief and each.model == QUARRY else each for each in scenario.objectives
    )
    return replace(scenario, objectives=tuple(aims))


def _record(campaign: Campaign) -> Iterator[str]:
    return (f"- **Day {each.day}: {each.name}.** {each.result}" for each in campaign.chapters)
