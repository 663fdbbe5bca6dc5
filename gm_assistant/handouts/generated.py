"""A generator's result in words, with the game's stat lines and prices."""

from gm_assistant.forces.pricing import price_of
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.generators.result import Generated
from gm_assistant.handouts.sheets import further_stats
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Origin, alternatives
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.wording import listed, multiple, number


def as_text(result: Generated, game: Game) -> str:
    blocks = [*result.paragraphs, *remarks(result), *(_unit(unit, game) for unit in result.units), changes(result)]
    blocks += [f"{item}: {item.entry.summary}" for item in result.items]
    return "\n\n".join(filter(None, blocks)) or result.title


def remarks(result: Generated) -> list[str]:
    """A plot's sides, and what a force is without."""
    roles = zip(("Attackers", "Defenders", "Third side"), result.sides, strict=False)
    said = [f"{role}: {side.name} ({listed(alternatives(side.army), 'or')})." for role, side in roles]
    return said + result.shortfalls


def price(result: Generated, game: Game) -> Breakdown:
    return price_of(result.units, game)


def changes(result: Generated) -> str:
    """The figures that it will set on the model that gets it."""
    figures = {effect.on: effect.set for effect in result.effects if effect.set is not None}
    said = [f"{key.replace('_', '-').capitalize()} {number(round(value))}" for key, value in figures.items()]
    # The book's rows say in their own words what they add.
    said += (f"{each.on} {each.add:+g}" for each in result.effects if each.add and each.origin is Origin.HOUSE)
    return ", ".join(said)


def heading(model: Model) -> str:
    title = f"{model.name} ({model.profile.name})" if model.name else model.title
    return multiple(model.count, title) + (", leader" if model.leader else "")


def _unit(unit: Unit, game: Game) -> str:
    lines = [f"{unit.name}, {price_of([unit], game)} points"]
    for model in unit.models:
        lines += [f"- {heading(model)}", f"  {', '.join([*map(str, game.stats(model)), *further_stats(model, game)])}"]
        lines += [f"  {', '.join(map(str, model.gear))}"] if model.gear else []
    return "\n".join(lines)
