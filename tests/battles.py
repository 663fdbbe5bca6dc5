"""Short ways to set up a battle and to play it."""

from functools import lru_cache

from gm_assistant.desk.rosters import Force
from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.play import features
from gm_assistant.play.battle import Timer
from gm_assistant.play.events import Marked, Rolled, Scored, StatusSet, Switched
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from tests.support import SYSTEM, unit_named


def battle(desk, *armies, system=SYSTEM, **scenario):
    """Each army is a list of units. The sides are A, B, C and so on."""
    rosters = {new_id(): Roster("Army", system, tuple(units)) for units in armies}
    sides = tuple(map(Side, "ABCDEF", "ABCDEF", SIDE_COLOURS, zip(rosters)))
    desk.ledger.save("set up", {**rosters, (key := new_id()): Scenario("Test", system, sides, **scenario)})
    return desk.battles.get(desk.battles.start(key))


def go_to(table, turn, side, phase):
    table.jump(table.state.schedule.stage(side, phase).in_turn(turn))


def now(table):
    return table.state.battle.heading(table.state.moment)


def lose(table, name, models=1, opponent=""):
    for _ in range(models):
        table.wound(unit_named(table, name).id, opponent=opponent and unit_named(table, opponent).id)


def set_status(table, name, status, on=True):
    table.record("status", StatusSet(unit_named(table, name).id, status, on))


def order(table, name, title, group=None):
    """As from the unit's menu. Gives the warning, if any."""
    every = table.game.tracker.orders(unit_named(table, name), table.state)
    [found] = [each for each in every if each.title == title and group in (None, each.group)]
    table.record(title, *found.events)
    return found.warning


def words(table, name):
    return table.game.tracker.words(unit_named(table, name), table.state)


def _titled(table, reminder):
    return reminder.heading(table.state)


def due(table):
    return [_titled(table, each) for each in table.agenda.due]


def coming(table):
    return [f"{table.state.battle.heading(each.when)}: {_titled(table, each)}" for each in table.agenda.coming]


def owed(table, title=""):
    return next(each for each in table.agenda.due if _titled(table, each).startswith(title))


def reply(table, name, title=""):
    reminder = owed(table, title)
    [found] = [each for each in (*reminder.replies, reminder.waiver) if each.name == name]
    table.answer(reminder, found)


def roll(table, *faces, title=""):
    table.roll_for(owed(table, title), TypedDice(faces))


def actors(table):
    return [actor.title for actor in table.game.tracker.actors(table.state)]


@lru_cache(maxsize=1)
def _lingering(game):
    return [each for kind in game.kinds for each in game.rules.entries(kind.name) if features.lingers(each)]


def possible_actions(desk, table, choose):
    """One of each sort of thing that the GM could do now. `choose` picks from a list."""
    state, tracker = table.state, table.game.tracker
    unit = choose(list(state.units.values()))
    model, friend = choose(unit.unit.models), choose(state.units_of(unit.side))
    lingering = _lingering(table.game)
    stage, option = choose(state.schedule.first_turn), choose(list(table.game.switches()) or [""])
    actions = {
        "next": table.next_phase,
        "end turn": table.end_player_turn,
        "jump": lambda: table.jump(stage.in_turn(choose([1, state.moment.turn, state.moment.turn + 2]))),
        "catch up": lambda: table.catch_up(stage.in_turn(state.moment.turn + 1), {unit.id: choose([0, 1])}),
        "restore": lambda: table.restore(model.id),
        "roll": lambda: table.log_roll(Rolled("D6 = 4", (4,), choose([True, False]))),
        "timer": lambda: table.start_timer(Timer("Bomb", stage.side, stage.phase, choose(["1", "2", "D3"]))),
        "switch": lambda: option and table.record("switch", Switched(option, not state.uses(option))),
        "copy": lambda: desk.rosters.edit(
            Force(table.id, unit.side), "copy", lambda roster: editing.added(roster, editing.copied(unit.unit))
        ),
    }
    if lingering:
        actions["feature"] = lambda: table.record("feature", features.placed(choose(lingering)))
    if state.schedule.before(state.moment):
        actions["back"] = table.previous_phase
    if state.battle.objectives:
        actions["score"] = lambda: table.record("score", Scored(0, choose([None, 1, 2])))
    if unit.standing:
        actions["wound"] = lambda: table.wound(unit.id, opponent=choose(list(state.units)))
        actions["order"] = lambda: table.record("order", *choose(list(tracker.orders(unit, state))).events)
    if len(unit.standing) > 1:
        actions["split"] = lambda: table.split_off(choose(unit.standing).id)
    if friend is not unit:
        actions["join"] = lambda: table.join(unit.id, friend.id)
    if table.agenda.due:
        reminder = choose(table.agenda.due)
        actions["answer"] = lambda: table.answer(reminder, choose([*reminder.replies, reminder.waiver]))
        if reminder.has_own_dice or reminder.procedure:
            actions["roll for"] = lambda: table.roll_for(reminder, SeededDice(choose(range(99))))
    return actions


def mark(table, name, what, place=0):
    """Marks one model, counting in the order that they would fall."""
    unit = unit_named(table, name)
    table.record("mark", Marked(unit.id, (unit.falling_order[place].id,), what))


def phases_owing(table, title, turns):
    """Plays on to the end of that turn, answering nothing. Gives each phase in which it freshly falls due."""
    found = []
    while (moment := table.state.moment).turn <= turns:
        found += {now(table) for each in table.agenda.due if each.when == moment and each.title.startswith(title)}
        table.next_phase()
    return found
