"""Short ways to set up a battle and to play it."""

from functools import lru_cache

from gm_assistant.app.rosters import Force
from gm_assistant.battle import features
from gm_assistant.battle.events import ModelStatusSet, Rolled, Scored, StatusSet, Switched
from gm_assistant.battle.setup import Timer
from gm_assistant.dice.source import SeededDice, TypedDice
from gm_assistant.engine.actions import (
    Answer,
    CatchUp,
    EndTurn,
    Join,
    Jump,
    NextPhase,
    PreviousPhase,
    Restore,
    RollFor,
    SplitOff,
    StartTimer,
    Wound,
)
from gm_assistant.forces import editing
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.rules.names import slug
from gm_assistant.rules.status import Status
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario, Side
from tests.support import SYSTEM, unit_named


def battle(app, *armies, system=SYSTEM, **scenario):
    """Each army is a list of units. The sides are A, B, C and so on."""
    rosters = {new_id(): Roster("Army", system, tuple(units)) for units in armies}
    sides = tuple(map(Side, "ABCDEF", "ABCDEF", SIDE_COLOURS, zip(rosters)))
    app.transactions.save("set up", {**rosters, (key := new_id()): Scenario("Test", system, sides, **scenario)})
    return app.battles.get(app.battles.start(key))


def go_to(session, turn, side, phase):
    session.do(Jump(session.state.schedule.stage(side, slug(phase)).in_turn(turn)))


def now(session):
    return session.state.heading(session.state.moment)


def lose(session, name, models=1, opponent=""):
    for _ in range(models):
        session.do(Wound(unit_named(session, name).id, opponent=opponent and unit_named(session, opponent).id))


def as_status(status):
    """Tests may write one as its label, whose slug is its id."""
    return status if isinstance(status, Status) else Status(slug(status))


def set_status(session, name, status, on=True):
    session.record("status", StatusSet(unit_named(session, name).id, as_status(status), on))


def order(session, name, title, group=None):
    """As from the unit's menu. Gives the warning, if any."""
    every = session.game.tracker.orders(unit_named(session, name), session.state)
    [found] = [each for each in every if each.title == title and group in (None, each.group)]
    session.record(title, *found.events)
    return found.warning


def words(session, name):
    return session.game.tracker.words(unit_named(session, name), session.state)


def _titled(session, reminder):
    return reminder.heading(session.state)


def due(session):
    return [_titled(session, each) for each in session.agenda.due]


def coming(session):
    return [f"{session.state.heading(each.when)}: {_titled(session, each)}" for each in session.agenda.coming]


def owed(session, title=""):
    return next(each for each in session.agenda.due if _titled(session, each).startswith(title))


def reply(session, name, title=""):
    reminder = owed(session, title)
    [found] = [each for each in (*reminder.replies, reminder.waiver) if each.name == name]
    session.do(Answer(reminder, found))


def roll(session, *faces, title=""):
    session.do(RollFor(owed(session, title)), TypedDice(faces))


def actors(session):
    return [actor.title for actor in session.game.tracker.actors(session.state)]


@lru_cache(maxsize=1)
def _lingering(game):
    return [each for kind in game.kinds for each in game.rules.entries(kind.name) if features.lingers(each)]


def possible_actions(app, session, choose):
    """One of each sort of thing that the GM could do now. `choose` picks from a list."""
    state, tracker = session.state, session.game.tracker
    unit = choose(list(state.units.values()))
    model, friend = choose(unit.unit.models), choose(state.units_of(unit.side))
    lingering = _lingering(session.game)
    stage, option = choose(state.schedule.first_turn), choose(list(session.game.manifest.switches()) or [""])
    actions = {
        "next": lambda: session.do(NextPhase()),
        "end turn": lambda: session.do(EndTurn()),
        "jump": lambda: session.do(Jump(stage.in_turn(choose([1, state.moment.turn, state.moment.turn + 2])))),
        "catch up": lambda: session.do(CatchUp(stage.in_turn(state.moment.turn + 1), {unit.id: choose([0, 1])})),
        "restore": lambda: session.do(Restore(model.id)),
        "roll": lambda: session.log_roll(Rolled("D6 = 4", (4,), choose([True, False]))),
        "timer": lambda: session.do(StartTimer(Timer("Bomb", stage.side, stage.phase, choose(["1", "2", "D3"])))),
        "switch": lambda: option and session.record("switch", Switched(option, not state.uses(option))),
        "copy": lambda: app.rosters.edit(
            Force(session.id, unit.side), "copy", lambda roster: editing.added(roster, editing.copied(unit.unit))
        ),
    }
    if lingering:
        actions["feature"] = lambda: session.record("feature", features.placed(choose(lingering)))
    if state.schedule.before(state.moment):
        actions["back"] = lambda: session.do(PreviousPhase())
    if state.battle.objectives:
        actions["score"] = lambda: session.record("score", Scored(0, choose([None, 1, 2])))
    if unit.standing:
        actions["wound"] = lambda: session.do(Wound(unit.id, opponent=choose(list(state.units))))
        actions["order"] = lambda: session.record("order", *choose(list(tracker.orders(unit, state))).events)
    if len(unit.standing) > 1:
        actions["split"] = lambda: session.do(SplitOff(choose(unit.standing).id))
    if friend is not unit:
        actions["join"] = lambda: session.do(Join(unit.id, friend.id))
    if session.agenda.due:
        reminder = choose(session.agenda.due)
        actions["answer"] = lambda: session.do(Answer(reminder, choose([*reminder.replies, reminder.waiver])))
        if reminder.has_own_dice or reminder.procedure:
            actions["roll for"] = lambda: session.do(RollFor(reminder), SeededDice(choose(range(99))))
    return actions


def mark(session, name, what, place=0):
    """Marks one model, counting in the order that they would fall."""
    unit = unit_named(session, name)
    session.record("mark", ModelStatusSet(unit.id, (unit.falling_order[place].id,), as_status(what)))


def phases_owing(session, title, turns):
    """Plays on to the end of that turn, answering nothing. Gives each phase in which it freshly falls due."""
    found = []
    while (moment := session.state.moment).turn <= turns:
        found += {now(session) for each in session.agenda.due if each.when == moment and each.title.startswith(title)}
        session.do(NextPhase())
    return found


def story(session):
    return [line.text for line in session.log]


def correct(session, words, title, group=None):
    """The latest line of the log that has these words."""
    line = next(each for each in reversed(session.history.lines) if words in each.text)
    [found] = [each for each in session.corrections(line) if each.title == title and group in (None, each.group)]
    session.correct(found)
