"""The first draft of a model or a piece of gear of the GM's own."""

from msgspec.structs import replace

from gm_assistant.forces.roster import Model, Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry, Origin
from gm_assistant.rules.kinds import Use


def creatable(game: Game) -> dict[str, str]:
    """The usual kind for each sort of thing that a new name could be."""
    gear = game.rules.kinds_for(Use.GEAR)
    others = sorted((kind for kind in gear if kind != "weapon"), key=lambda kind: kind != "equipment")
    sorts = {"a model": game.rules.kinds_for(Use.PROFILE), "a weapon": set(gear) & {"weapon"}, "other gear": others}
    return {sort: next(iter(kinds)) for sort, kinds in sorts.items() if kinds}


def first_draft(kind: str, name: str, game: Game, roster: Roster | None = None) -> Entry:
    """A model starts as the roster's rank and file, or else with ordinary figures, as a weapon does."""
    rules = game.rules
    ordinary = [each for member in game.manifest.stand_ins for each in (member.profile, *member.gear)]
    rows = sorted(roster.models() if roster else (), key=lambda each: -each.count)
    found = [each.profile for each in rows if each.profile.kind == kind and each.count > 1]
    found += [entry for each in ordinary for entry in rules.named(each, [kind])] + rules.entries(kind)[:1]
    if not found or not (kind == "weapon" or rules.kind(kind).use is Use.PROFILE):
        return Entry(kind, name, origin=Origin.HOUSE)
    return replace(modelled_on(found[0], name, game), gear=(), effects=(), modes=(), summary="")


def modelled_on(like: Entry, name: str, game: Game) -> Entry:
    """A model leaves the printed price behind where the game can work one out from its figures."""
    tags = tuple(tag for tag in like.tags if tag not in ("named", "unique", "major-hero"))
    copy = Entry(like.kind, name, origin=Origin.HOUSE, group=like.group, tags=tags, figures=like.figures)
    copy = replace(copy, summary=like.summary, effects=like.effects, modes=like.modes, gear=like.gear)
    if game.rules.kind(like.kind).use is Use.PROFILE:
        unpriced = replace(copy, figures={key: value for key, value in like.figures.items() if key != "points"})
        if game.price(Model("", unpriced)).total:
            return unpriced
    return copy
