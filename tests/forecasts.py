"""Short ways to forecast a small battle, and to read its games."""

from msgspec.structs import replace

from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.history import BattleHistory
from gm_assistant.forces.roster import Roster
from gm_assistant.forecast.player import Player
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.summary import Tally
from gm_assistant.forecast.tactics import Tactic
from gm_assistant.scenarios.battle_setup import battle_of
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Posting, Scenario, Side


def facing(game, first, second, gap=24, tactic=None, **changes):
    """Two lists of units on open ground."""
    request = Request.on_open_ground(game, Roster("A", game.id, tuple(first)), Roster("B", game.id, tuple(second)), gap)
    return replace(request, tactics=dict.fromkeys(request.battle.sides, Tactic(tactic)) if tactic else {}, **changes)


def staged(game, first, second, tactics=None, turns=6, **scenario):
    """Each side is a list of a unit and its place, or its posting. The sides are A and B."""

    def side(name, colour, units):
        postings = {unit.id: at if isinstance(at, Posting) else Posting(spot=Spot(*at)) for unit, at in units}
        return Side(name, name, colour, (), postings=postings)

    sides = tuple(map(side, "AB", SIDE_COLOURS, (first, second)))
    forces = {"A": [unit for unit, _ in first], "B": [unit for unit, _ in second]}
    scenario = Scenario("Test", game.id, sides, **scenario)
    battle = battle_of(scenario, forces, game.rules.house, game.manifest, game.tracker.starts_as)
    return replace(Request.of(game, battle), tactics={k: Tactic(v) for k, v in (tactics or {}).items()}, turns=turns)


def summary_of(request, games):
    player = Player(request)
    tally = Tally(player.blank())
    tally.add(map(player.play, range(games)))
    assert tally.summary().faults == {}
    return tally.summary()


def replayed(request, number=0):
    """The game as a stored battle would have it."""
    outcome = Player(request).play(number, with_replay=True)
    assert outcome.fault == ""
    battle, deeds = outcome.replay
    opening = BattleHistory.opening(battle, request.opened().rules.under(battle.rules))
    return opening.followed_by([*request.events, *(event for deed in deeds for event in deed.events)])


def happenings(history, kind):
    return [event for event in history.timeline.stored if isinstance(event, kind)]


def called(history, name):
    [found] = [each for each in history.state.units.values() if each.name == name]
    return found
