"""A whole scenario from the dice: a plot, and forces that suit it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import permutations
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.setup import Objective, Paragraph
from gm_assistant.dice.source import Dice
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import singled_out, with_models
from gm_assistant.forces.pricing import Pricer
from gm_assistant.forces.roster import Model, Roster, new_id
from gm_assistant.generators.armies import (
    WITH_A_HERO,
    ArmyList,
    army_lists,
    army_of,
    points_to_match,
    rolled_force,
    told_apart,
)
from gm_assistant.generators.budget import TooFewPointsError
from gm_assistant.generators.request import GeneratorRequest
from gm_assistant.generators.result import Generated
from gm_assistant.rules import names
from gm_assistant.rules.entry import PlotSide, alternatives
from gm_assistant.scenarios import plots
from gm_assistant.scenarios.drafts import ScenarioDraft
from gm_assistant.scenarios.editing import NOT_SIDES
from gm_assistant.scenarios.missions import QUARRY, ROLES
from gm_assistant.scenarios.scenario import Scenario

TRIES_FOR_A_PLOT = 200
DEFENDERS = 1


class Surprise(NamedTuple):
    """What the GM asks of a rolled scenario."""

    points: int = 0
    """For each side. With 0, those of the GM's first roster, or else the game's usual budget."""
    heroes: bool = False
    third_side: bool = False
    own: Mapping[str, Roster] = {}
    """Rosters in the library, by id. Each takes a side just as it is."""
    plot: Generated | None = None
    """One that has been rolled already."""
    any_plot: bool = False
    """Whether the GM's own rosters may take parts that were written for other armies."""


def surprise(asked: Surprise, game: Pricer, dice: Dice) -> ScenarioDraft:
    if not plots.can_plot(game.rules):
        raise UserError("This game has no random plots or forces. Start a blank scenario.")
    own_armies = {key: army_of(roster, game.rules) for key, roster in asked.own.items()}
    plot, places = _plot_for(asked, own_armies, game, dice)
    parts = plots.side_names(plot)
    titles = [
        _side_name(asked.own[places[place]]) if place in places else parts[place]
        for place in range(_side_count(asked, plot))
    ]
    draft, points = plots.drafted(plot, titles, game, dice), _points(asked, game)
    sides, rosters, cast = list(draft.scenario.sides), dict(asked.own), list[str]()
    armies = [army for army in own_armies.values() if army]
    for place, side in enumerate(sides):
        if place in places:
            sides[place] = replace(side, rosters=(places[place],))
            cast += (f"- **{part}:** {side.name}." for part in parts[place : place + 1])
            continue
        part = plot.sides[place] if place < len(plot.sides) else None
        result, force = _force(part, armies, points, asked.heroes, game, dice)
        armies.append(army_lists(game.rules)[force.name])
        cast.append(" ".join([f"- **{side.name}:** {force.name}.", *result.shortfalls]))
        force = told_apart(force, side.name, rosters.values())
        rosters[side.rosters[0]] = replace(force, name=f"{draft.scenario.name}: {side.name}")
    story, *rest = draft.scenario.paragraphs
    paragraphs = (story, Paragraph("Who is who", "\n".join(cast)), *rest)
    scenario = replace(draft.scenario, sides=tuple(sides), paragraphs=paragraphs)
    if _is_a_hunt(plot):
        hunted = sides[DEFENDERS].rosters[0]
        if hunted not in asked.own:
            rosters[hunted] = _with_quarry(rosters[hunted])
        scenario = _hunting(scenario, _chief(rosters[hunted]))
    return ScenarioDraft(scenario, {key: roster for key, roster in rosters.items() if key not in asked.own})


def _points(asked: Surprise, game: Pricer) -> int:
    matched = (points_to_match(roster, game) for roster in asked.own.values())
    return asked.points or next(filter(None, matched), GeneratorRequest(game.rules[plots.FORCE]).budget)


def _side_count(asked: Surprise, plot: Generated) -> int:
    """A plot that the GM has chosen keeps its own third side."""
    return max(len(asked.own), 3 if asked.third_side else 2, len(plot.sides) if asked.plot else 0)


def _side_name(roster: Roster) -> str:
    is_reserved = names.key(roster.name) in map(names.key, NOT_SIDES)
    return f"{roster.name}'s side" if is_reserved else roster.name


def _plot_for(
    asked: Surprise, armies: dict[str, ArmyList | None], game: Pricer, dice: Dice
) -> tuple[Generated, dict[int, str]]:
    """The plot that best suits the GM's own rosters, and the id of the one that takes each place among its sides."""
    cast, extras = list(armies)[: len(ROLES)], list(armies)[len(ROLES) :]

    def misfits(plot: Generated, places: dict[int, str]) -> int:
        """A side too many is worse than any number of parts that were written for another army."""
        wanted = {place: alternatives(side.army) for place, side in enumerate(plot.sides)}
        count = sum(
            not (army := armies[key]) or army.name not in wanted.get(place, ()) for place, key in places.items()
        )
        count = 0 if asked.any_plot and not asked.plot else count
        if DEFENDERS in places and _is_a_hunt(plot) and not _chief(asked.own[places[DEFENDERS]]):
            count += 1
        return count + len(ROLES) + 1 if len(plot.sides) > _side_count(asked, plot) else count

    tried = []
    for _ in range(1 if asked.plot else TRIES_FOR_A_PLOT):
        plot = asked.plot or plots.rolled_plot(game, dice)
        orders = permutations(range(min(_side_count(asked, plot), len(ROLES))), len(cast))
        places = min((dict(zip(each, cast, strict=True)) for each in orders), key=partial(misfits, plot))
        tried.append((misfits(plot, places), plot, places))
        if not tried[-1][0]:
            break
    _, plot, places = min(tried, key=lambda each: each[0])
    return plot, places | dict(enumerate(extras, len(ROLES)))


def _force(
    part: PlotSide | None, present: Sequence[ArmyList], points: int, heroes: bool, game: Pricer, dice: Dice
) -> tuple[Generated, Roster]:
    """Of an army that the plot names, for choice a usual enemy of those present. Else any that the points buy."""
    lists = army_lists(game.rules)
    foes = {name for army in present for name in army.enemies}
    strangers = [army for army in lists.values() if army not in present] or list(lists.values())
    named = [lists[name] for name in alternatives(part.army)] if part else strangers
    switches = [*(part.switches if part else ()), *([WITH_A_HERO] if heroes else [])]
    first = part.first if part else ()
    try:
        return rolled_force([each for each in named if each.name in foes] or named, points, game, dice, switches, first)
    except TooFewPointsError:
        return rolled_force(list(lists.values()), points, game, dice, switches, first)


def _is_a_hunt(plot: Generated) -> bool:
    return any(each.model == QUARRY for each in plots.mission_of(plot).objectives)


def _chief(roster: Roster) -> Model | None:
    """A named model that can be told from the rest: one that stands alone, or else a leader."""
    titles = [model.title for model in roster.models() for _ in range(model.count)]
    known = [(unit, model) for unit in roster.units for model in unit.models if titles.count(model.title) == 1]
    ranked = [model for unit, model in known if unit.size == 1 and (model.name or model.leader)]
    ranked += (model for _, model in known if model.leader or model.name == QUARRY)
    return next(iter(ranked), None)


def _with_quarry(roster: Roster) -> Roster:
    if _chief(roster):
        return roster
    chief, single = max(roster.models(), key=lambda model: model.leader), new_id()
    return with_models(singled_out(roster, chief.id, single), {single}, lambda one: replace(one, name=QUARRY))


def _hunting(scenario: Scenario, chief: Model | None) -> Scenario:
    """The defenders are told who the quarry is. Where nobody stands out, the GM scores the hunt."""

    def aimed(aim: Objective) -> Objective:
        if aim.model != QUARRY:
            return aim
        if chief is None:
            return replace(aim, counts="", model="")
        return replace(
            aim, model=chief.title, text=f"{aim.text} ({chief.title})" if aim.counts == "alive" else aim.text
        )

    return replace(scenario, objectives=tuple(map(aimed, scenario.objectives)))
