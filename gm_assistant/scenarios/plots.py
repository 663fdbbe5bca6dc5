"""Scenarios from the dice: a rolled plot, or a whole one with its forces."""

from collections.abc import Mapping
from functools import reduce

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, Audience
from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.setup import Paragraph
from gm_assistant.dice.source import Dice
from gm_assistant.forces.editing import added, copied, singled_out, with_models
from gm_assistant.forces.pricing import Pricer
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.generators.result import Generated
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios import scenery
from gm_assistant.scenarios.drafts import ScenarioDraft, blank, unwritten
from gm_assistant.scenarios.missions import QUARRY, ROLES, Mission, missions
from gm_assistant.scenarios.scenario import Scenario

PLOT, SUB_PLOT, FORCE = "generator:Plot", "generator:Sub-plot", "generator:Force"
TRIES_FOR_ANOTHER_ARMY = 4


def can_plot(rules: Rulebook) -> bool:
    return all(map(rules.get, (PLOT, SUB_PLOT, FORCE)))


def from_plot(game: Pricer, dice: Dice) -> ScenarioDraft:
    plot = generate(GeneratorRequest(game.rules[PLOT]), game, dice)
    draft = ScenarioDraft(unwritten(_mission(plot).title, game.rules.house.system))
    draft = draft.with_side("Attackers").with_side("Defenders")
    return draft._replace(scenario=plotted(draft.scenario, game, dice, plot))


def around(rosters: Mapping[str, Roster], game: Pricer, dice: Dice) -> ScenarioDraft:
    """A plot for these stored rosters, by id. They are left as they are, so the GM says when a quarry has fallen."""
    if not rosters:
        return from_plot(game, dice)
    plot = generate(GeneratorRequest(game.rules[PLOT]), game, dice)
    draft = blank(_mission(plot).title, game.rules.house.system, rosters)
    scenario = plotted(draft.scenario, game, dice, plot)
    objectives = (replace(each, counts="", model="") if each.model == QUARRY else each for each in scenario.objectives)
    return draft._replace(scenario=replace(scenario, objectives=tuple(objectives)))


def plotted(scenario: Scenario, game: Pricer, dice: Dice, plot: Generated | None = None) -> Scenario:
    """A plot, a sub-plot, orders and a map for its first two sides. The stories are the GM's to pass on."""
    plot = plot or generate(GeneratorRequest(game.rules[PLOT]), game, dice)
    mission = _mission(plot)
    roles = dict(zip(ROLES, scenario.sides, strict=False))
    ids = {role: side.id for role, side in roles.items()}

    def cast(audience: Audience) -> Audience:
        return tuple(ids.get(each, each) for each in audience)

    items = (
        replace(item, id=new_id(), audience=cast(item.audience), side=ids.get(item.side, ""))
        for item in missions().marks + mission.marks
    )
    paragraphs = (
        _story("The plot", plot),
        _story("The sub-plot", generate(GeneratorRequest(game.rules[SUB_PLOT]), game, dice)),
        *([Paragraph("What is really going on", mission.truth)] if mission.truth else []),
        Paragraph("The situation", mission.ground, (EVERYONE,)),
        *(Paragraph("Your orders", text, (ids[role],)) for role, text in mission.orders.items()),
    )
    sides = (replace(side, deployment=missions().deployments[role]) for role, side in roles.items())
    objectives = sorted(mission.objectives + missions().objectives, key=lambda each: each.side)
    return replace(
        scenario,
        name=mission.title,
        sides=(*sides, *scenario.sides[len(roles) :]),
        paragraphs=paragraphs,
        objectives=tuple(replace(each, side=ids[each.side], audience=cast(each.audience)) for each in objectives),
        battlefield=scenery.rolled(Battlefield(marks=tuple(items)), dice),
    )


def surprise(game: Pricer, points: int, dice: Dice) -> ScenarioDraft:
    """Ready to play. Where the game has several sorts of army, the two differ."""
    draft, limit = from_plot(game, dice), GeneratorRequest(game.rules[FORCE], points=points).budget
    order = GeneratorRequest(game.rules[FORCE], points=limit)
    first = generate(order, game, dice)
    for _ in range(TRIES_FOR_ANOTHER_ARMY):
        second = generate(order, game, dice)
        if second.title != first.title or first.title == order.source.name:
            break
    attackers, defenders = (
        reduce(added, map(copied, force.units), replace(roster, limit=limit))
        for roster, force in zip(draft.rosters.values(), (first, second), strict=True)
    )
    if any(each.model == QUARRY for each in draft.scenario.objectives):
        defenders = _with_quarry(defenders)
    return draft._replace(rosters=dict(zip(draft.rosters, (attackers, defenders), strict=True)))


def _mission(plot: Generated) -> Mission:
    by_flag = missions().by_flag
    return by_flag[min(by_flag, key=lambda flag: flag not in plot.flags)]


def _story(heading: str, result: Generated) -> Paragraph:
    return Paragraph(f"{heading}: {result.title}", "\n\n".join(result.paragraphs))


def _with_quarry(roster: Roster) -> Roster:
    chief, single = max(roster.models(), key=lambda model: model.leader), new_id()
    return with_models(singled_out(roster, chief.id, single), {single}, lambda one: replace(one, name=QUARRY))
