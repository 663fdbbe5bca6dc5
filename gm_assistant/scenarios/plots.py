"""A rolled plot as a scenario: its story, its mission and its map."""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, Audience
from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.setup import Objective, Paragraph
from gm_assistant.dice.source import Dice
from gm_assistant.forces.pricing import Pricer
from gm_assistant.forces.roster import new_id
from gm_assistant.generators.interpreter import generate
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.generators.result import Generated
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.scenarios import scenery
from gm_assistant.scenarios.drafts import ScenarioDraft, unwritten
from gm_assistant.scenarios.missions import ROLES, Mission, missions
from gm_assistant.scenarios.scenario import Scenario

PLOT, SUB_PLOT, FORCE = "generator:Plot", "generator:Sub-plot", "generator:Force"
UNNAMED_SIDES = "Attackers", "Defenders", "Interlopers"


def can_plot(rules: Rulebook) -> bool:
    return all(map(rules.get, (PLOT, SUB_PLOT, FORCE)))


def rolled_plot(game: Pricer, dice: Dice) -> Generated:
    return generate(GeneratorRequest(game.rules[PLOT]), game, dice)


def side_names(plot: Generated) -> list[str]:
    """For all three roles, whether or not the plot has them."""
    return [*(side.name for side in plot.sides), *UNNAMED_SIDES[len(plot.sides) :]]


def from_plot(game: Pricer, dice: Dice) -> ScenarioDraft:
    """With an empty roster for each side that the plot has."""
    plot = rolled_plot(game, dice)
    return drafted(plot, side_names(plot)[: max(len(plot.sides), 2)], game, dice)


def drafted(plot: Generated, sides: Iterable[str], game: Pricer, dice: Dice) -> ScenarioDraft:
    draft = ScenarioDraft(unwritten(mission_of(plot).title, game.rules.house.system))
    for name in sides:
        draft = draft.with_side(name)
    return draft._replace(scenario=plotted(draft.scenario, game, dice, plot))


def plotted(scenario: Scenario, game: Pricer, dice: Dice, plot: Generated | None = None) -> Scenario:
    """A plot, a sub-plot, orders and a map for its first three sides. The stories are the GM's to pass on."""
    plot = plot or rolled_plot(game, dice)
    mission = mission_of(plot)
    roles = dict(zip(ROLES, scenario.sides, strict=False))
    ids = {role: side.id for role, side in roles.items()}
    set_up = missions().three_sided if len(roles) == len(ROLES) else missions().two_sided

    def cast(audience: Audience) -> Audience:
        return tuple(ids.get(each, each) for each in audience)

    def aim(each: Objective) -> Objective:
        return replace(each, side=ids[each.side], audience=cast(each.audience), enemy=ids.get(each.enemy, ""))

    items = (
        replace(item, id=new_id(), audience=cast(item.audience), side=ids.get(item.side, ""))
        for item in set_up.marks + mission.marks
    )
    motives = dict(zip(ROLES, (side.orders for side in plot.sides), strict=False))
    paragraphs = (
        _story("The plot", plot),
        _story("The sub-plot", generate(GeneratorRequest(game.rules[SUB_PLOT]), game, dice)),
        *([Paragraph("What is really going on", mission.truth)] if mission.truth else []),
        Paragraph("The situation", f"{mission.ground} {set_up.ground}".strip(), (EVERYONE,)),
        *(
            Paragraph("Your orders", f"{motives.get(role, '')}\n\n{mission.orders[role]}".strip(), (side_id,))
            for role, side_id in ids.items()
        ),
    )
    sides = (replace(side, deployment=set_up.deployments[role]) for role, side in roles.items())
    objectives = (each for role in roles for each in mission.objectives + missions().objectives if each.side == role)
    return replace(
        scenario,
        name=mission.title,
        sides=(*sides, *scenario.sides[len(roles) :]),
        paragraphs=paragraphs,
        objectives=tuple(map(aim, objectives)),
        battlefield=scenery.rolled(Battlefield(marks=tuple(items)), dice),
    )


def mission_of(plot: Generated) -> Mission:
    by_flag = missions().by_flag
    return by_flag[min(by_flag, key=lambda flag: flag not in plot.flags)]


def _story(heading: str, result: Generated) -> Paragraph:
    return Paragraph(f"{heading}: {result.title}", "\n\n".join(result.paragraphs))
