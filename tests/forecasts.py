"""Short ways to forecast a small battle, and to read its games."""

from random import Random

from msgspec.structs import replace

from gm_assistant.battle.battlefield import Spot
from gm_assistant.battle.history import BattleHistory
from gm_assistant.forces.roster import Roster
from gm_assistant.forecast.outcome import Outcome
from gm_assistant.forecast.player import Player
from gm_assistant.forecast.request import Request
from gm_assistant.forecast.summary import SideSummary, Summary, Tally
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


class InThisProcess:
    """In place of a `Runner`, whose workers take long to start."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def games(self, request, numbers):
        return list(map(Player(request).play, numbers))

    def blank(self, request):
        return Player(request).blank()

    def run(self, request, on_games=len):
        tally, outcomes = Tally(self.blank(request)), self.games(request, range(request.games))
        tally.add(outcomes)
        on_games(outcomes)
        yield tally.summary()

    def play_each(self, jobs):
        return (self.games(*each) for each in jobs)


class ByNumbers(InThisProcess):
    """It plays nothing: the odds are as the fourth power of the models that begin on the table, times the luck."""

    def __init__(self, luck=1):
        self.luck, self.seeds = luck, []

    def chance(self, battle):
        away = {timer.brings for timer in battle.timers}
        first, second = (sum(unit.size for unit in army.units if unit.id not in away) ** 4 for army in battle.armies)
        return self.luck * first / (self.luck * first + second)

    def games(self, request, numbers):
        self.seeds.append(request.seed)
        sides, chance = request.battle.sides, self.chance(request.battle)
        winners = {n: sides[Random(f"{request.seed} {n}").random() >= chance] for n in numbers}
        return [Outcome(n, winner, 1, dict.fromkeys(sides, 0)) for n, winner in winners.items()]

    def blank(self, request):
        sides = tuple(SideSummary(army.id, army.name, 1) for army in request.battle.armies)
        return Summary(sides, (), "", ())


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
