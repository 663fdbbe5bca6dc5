"""What a forecast can tell in advance that it will not play. Each game adds what it meets."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle import tokens
from gm_assistant.battle.setup import Battle
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forecast import verdict
from gm_assistant.forecast.muster import is_incomplete
from gm_assistant.forecast.outcome import LeftOut
from gm_assistant.forecast.plans import claims_in, prizes_of
from gm_assistant.forecast.playout import Playout
from gm_assistant.plugin.game import Game
from gm_assistant.rules.handling import Handling, handling_of


def foreseen(playout: Playout) -> set[LeftOut]:
    game, state = playout.game, playout.state
    found = {*_objectives(state), *_of_the_scenario(state.battle)}
    for unit in playout.memory.as_given.units.values():
        if is_incomplete(unit, game):
            found.add(LeftOut("Units that are incomplete, and took no part", unit.name))
    for unit in state.units.values():
        if unit.is_in_play:
            found.update(_units(unit, playout), _entries(unit, game), _procedures(unit, game, state))
    return found


def _objectives(state: BattleState) -> Iterator[LeftOut]:
    battle = state.battle
    unscored, claims = verdict.unscored(state), claims_in(battle)
    for place, each in enumerate(battle.objectives):
        side = battle.army(each.side).name
        name = f"{each.text} ({side})"
        is_marked = any(prize.status == each.status for prize in prizes_of(each.side, state))
        if each in unscored:
            yield LeftOut("Objectives that only a GM can score", f"{each.text} ({each.points:g} for {side})")
        elif not verdict.is_scored(battle):
            yield LeftOut("Objectives not counted, since another side has none that can be", name)
        elif place in claims and not state.scored.get(place):
            yield LeftOut("Objectives simplified to holding their marker at the end", name)
        elif each.counts == "status" and not is_marked:
            yield LeftOut("Objectives that name no marker on the map", name)


def _of_the_scenario(battle: Battle) -> Iterator[LeftOut]:
    yield from (LeftOut("The scenario's special rules", each.heading or each.text) for each in battle.special_rules)
    started = {each.starts for each in battle.timers if each.from_the_start}
    for timer in battle.timers:
        if not (timer.from_the_start or timer.title in started):
            yield LeftOut("Timers that a GM starts", timer.title)
        elif not (timer.brings or timer.scores or timer.starts):
            yield LeftOut("Timers whose sequel is up to the GM", timer.title)


def _units(unit: UnitState, playout: Playout) -> Iterator[LeftOut]:
    state = playout.state
    if state.moment > state.schedule.played(1)[0] and unit.is_on_table and tokens.believed(unit, state) is None:
        yield LeftOut("Where these stand now, which the map does not show", unit.name)
    if {model.post == "Passenger" for model in unit.standing} == {True, False}:
        yield LeftOut("Passengers who never get out, since they are in their vehicle's own unit", unit.name)
    foes = (each for each in playout.state.units.values() if each.side != unit.side and each.is_in_play)
    pairs = [playout.kits(unit, each) for each in foes if playout.commander.is_target(each)]
    if pairs and not any(playout.estimates.ranges(*each).reach or playout.estimates.fight(*each)[0] for each in pairs):
        yield LeftOut("Units with no attack that it can play", unit.name)


def _entries(unit: UnitState, game: Game) -> Iterator[LeftOut]:
    for model in (run[0] for run in unit.runs):
        unused = list(game.commander.passes_over(model))
        for entry in unused:
            yield LeftOut(
                "Rules that are not played" if entry.kind == "rule" else "Powers that are never used", entry.name
            )
        linked = (each for each in map(game.rules.get, model.profile.see) if each and each.effects)
        gear = [item.entry for item in model.gear if item.entry not in unused]
        for entry in (model.profile, *gear, *linked, *map(game.rules.status, unit.statuses_of(model))):
            if entry in gear and handling_of(entry, game.vocabulary, game.rules) is not Handling.APPLIED:
                yield LeftOut("Rules and gear that only a GM can apply", entry.name)
            elif any(each.reminds for each in entry.all_effects()):
                yield LeftOut("Rules and gear that are played only in part", entry.name)


def _procedures(unit: UnitState, game: Game, state: BattleState) -> Iterator[LeftOut]:
    """Those that the calculator would offer this unit in some phase."""
    played = {*game.commander.plays, *(each.name for each in game.attacks())}
    for moment in state.schedule.played(1):
        for name in game.suited(unit, replace(state, moment=moment)):
            if name not in played:
                yield LeftOut("Procedures that are never used", name)
