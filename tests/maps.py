"""Short ways to lay out a map and to put units on it."""

from itertools import count

from gm_assistant.battle.battlefield import Battlefield, MapItem, MapItemKind
from gm_assistant.battle.measuring import measure
from gm_assistant.engine.moves import MoveToken, move_to
from tests.support import unit_named

_ids = count()


def piece(sort, x, y, width, depth, **more):
    return MapItem(f"piece {next(_ids)}", MapItemKind(sort), x, y, width, depth, **more)


def table(*pieces):
    return Battlefield(marks=pieces)


def place(session, name, x, y):
    session.do(MoveToken(unit_named(session, name).id, (x, y)))


def moving(session, name, x, y):
    return move_to(unit_named(session, name), (x, y), session.position)


def measured(session, firer, target):
    pair = unit_named(session, firer), unit_named(session, target)
    return measure(*pair, session.state, session.game.tracker.stature)
