"""Games that were played without the app: entering their results, and correcting or removing them."""

from itertools import compress

from msgspec.structs import replace

from gm_assistant.battle.events import Event, Scored, StepBegan, Wounded
from gm_assistant.battle.setup import Battle, Objective
from gm_assistant.errors import UserError
from gm_assistant.forces.editing import added, deleted, grouped, with_models, with_unit
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.manifest import Manifest
from gm_assistant.scenarios import gaps, story
from gm_assistant.scenarios.battle_setup import battle_of
from gm_assistant.scenarios.campaign import Campaign, Chapter, Score
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.scenario import Scenario, Side


def recorded(standing: Standing, game: Chapter | None, place: int | None = None) -> Standing:
    """A game is added, or else takes the place of another. None removes that one, and its losses come back."""
    campaign, chapters = standing.campaign, list(standing.campaign.chapters)
    old = None if place is None else chapters[place]
    if game:
        game = replace(_worded(game, campaign), budget=old.budget if old else None)
    for force in campaign.contingents:
        back, lost = _losses(old, force.id), _losses(game, force.id)
        told = (story.summary_for(force.id, each) if each and not each.battle else "" for each in (old, game))
        force = replace(force, story=story.revised(force.story, *told))
        if back == lost:
            standing = standing.changed(force)
            continue
        roster = standing.roster(force)
        lacking = gaps.missing(force, roster)
        roster = _without(restored(roster, back), lost)
        standing = standing.changed(gaps.with_gaps(force, roster, (*lacking, *lost), back), roster)
    at = len(chapters) if place is None else place
    chapters[at : at + 1] = [game] if game else []
    return standing._replace(campaign=replace(standing.campaign, chapters=tuple(chapters)))


def as_battle(standing: Standing, game: Chapter, house: HouseRules, manifest: Manifest) -> tuple[Battle, list[Event]]:
    """A battle that ended as the game did, so that it can have an aftermath. Its losses are that one's casualties."""
    _worded(game, standing.campaign)
    forces = standing.among([each.force for each in game.scores]).campaign.contingents
    sides = tuple(Side(each.id, each.name, each.colour, (each.roster,)) for each in forces)
    aims = tuple(Objective(each.force, "Victory points on paper", each.points) for each in game.scores)
    units = {each.id: standing.roster(each).units for each in forces}
    scenario = Scenario(game.name, standing.campaign.system, sides, objectives=aims)
    battle, happened = battle_of(scenario, units, house, manifest, lambda _unit: ()), list[Event]()
    for place, (force, army) in enumerate(zip(forces, battle.armies, strict=True)):
        _without(standing.roster(force), losses := _losses(game, force.id))
        counts = {model.id: model.count for unit in losses for model in unit.models}
        for source, unit in zip(units[force.id], army.units, strict=True):
            falls = (number < counts.get(row.id, 0) for row in source.models for number in range(row.count))
            if slain := tuple(model.id for model in compress(unit.models, falls)):
                happened.append(Wounded(unit.id, dict.fromkeys(slain, 1), slain, next(iter(manifest.causes))))
        happened.append(Scored(place, 1))
    return battle, [StepBegan(), *happened]


def restored(roster: Roster, losses: tuple[Unit, ...]) -> Roster:
    """Each row has the id that it had, so that the same losses can be taken again."""
    for lost in losses:
        if (home := gaps.home_of(lost, roster)) is None:
            roster = added(roster, home := replace(lost, models=()))
        for model in lost.models:
            roster = _with_row(roster, home.id, model)
    return roster


def _with_row(roster: Roster, unit_id: str, model: Model) -> Roster:
    if any(each.id == model.id for each in roster.models()):
        return with_models(roster, {model.id}, lambda row: replace(row, count=row.count + model.count))
    return with_unit(roster, unit_id, lambda unit: replace(unit, models=(*unit.models, model)))


def _without(roster: Roster, losses: tuple[Unit, ...]) -> Roster:
    counts = {model.id: model.count for unit in losses for model in unit.models}
    there = {model.id: model.count for model in roster.models()}
    if any(not 0 < count <= there.get(key, 0) for key, count in counts.items()):
        raise UserError(f"{roster.name} no longer has all of those models. Check its losses.")
    roster = deleted(roster, [key for key, count in counts.items() if count == there[key]])
    roster = with_models(roster, counts, lambda row: replace(row, count=row.count - counts[row.id]))
    return replace(roster, units=tuple(replace(unit, models=grouped(unit.models)) for unit in roster.units))


def _losses(game: Chapter | None, force_id: str) -> tuple[Unit, ...]:
    score = game.score_of(force_id) if game else None
    return (score or Score(force_id)).losses


def _worded(game: Chapter, campaign: Campaign) -> Chapter:
    names = {each.id: each.name for each in campaign.contingents}
    fought = [each.force for each in game.scores]
    if len(set(fought)) < max(len(fought), 2) or not names.keys() >= set(fought):
        raise UserError("A game needs at least two different forces of the campaign.")
    if game.winner not in ("", *fought):
        raise UserError("The winner must be one of the forces that fought.")
    points = {names[each.force]: each.exact for each in game.scores}
    return replace(game, result=story.result(names.get(game.winner, ""), points))
