"""How a forecast plays the game."""

from collections.abc import Hashable, Iterator

from gm_assistant.battle.events import Event, Linked, StatusSet
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import profile
from gm_assistant.games.star_wars.statuses import IN_COVER, IN_RANGE_OF
from gm_assistant.plugin.calculation import MOVEMENT
from gm_assistant.plugin.commander import SEEN_TO, Commander, Tape
from gm_assistant.remembering import by_identity
from gm_assistant.rules.status import IN_MELEE


class StarWarsCommander(Commander):
    """It keeps track of cover and of who is within a Leader's range."""

    plays = (MOVEMENT, "Fear Test", "Locked combat", "Breaking away")
    hurries_at = -1

    def reply(self, reminder: Reminder, tape: Tape, is_eager: bool) -> Reply | None:
        return SEEN_TO if reminder.topic.startswith("retreat/") else None

    def after_moving(self, unit: UnitState, tape: Tape, has_moved: bool) -> Iterator[Event]:
        if (is_covered := bool(tape.cover(unit))) != (IN_COVER in unit.statuses):
            yield StatusSet(unit.id, IN_COVER, is_covered)
        reach = _command_range(unit)
        for friend in tape.state.units_of(unit.side):
            if friend.id != unit.id and friend.is_on_table:
                yield from _in_range(friend, unit, reach, tape)
                yield from _in_range(unit, friend, _command_range(friend), tape)

    def is_incomplete(self, model: Model) -> bool:
        return bool(profile.gaps(model, self.rules))

    def may_fire_at(self, unit: UnitState, target: UnitState, tape: Tape) -> bool:
        """One in cover may be chosen only if no enemy in the open is nearer."""
        if not tape.situation(unit, target).cover:
            return True
        for enemy in tape.enemies(unit):
            if tape.inches(unit, enemy) >= tape.inches(unit, target):
                break
            seen = tape.situation(unit, enemy)
            if seen.in_sight and not (seen.cover or tape.state.is_unseen(enemy) or _is_locked(enemy, tape.state)):
                return False
        return True

    def fires_standing(self, model: Model) -> bool:
        return profile.is_crewed(model)

    def circumstances(self, unit: UnitState, target: UnitState, state: BattleState) -> Hashable:
        """The commands that are being given."""
        return tuple(
            (model.id, each.is_on_table, *each.statuses_of(model))
            for each in state.units.values()
            for model in _commanders(each)
        )


@by_identity(256)
def _commanders(unit: UnitState) -> list[Model]:
    return [model for model in unit.standing if model.effects.has("command")]


def _is_locked(unit: UnitState, state: BattleState) -> bool:
    return bool(state.linked(unit, IN_MELEE))


def _command_range(unit: UnitState) -> float:
    commands = (item.entry for run in unit.runs for item in run[0].items("command"))
    return float(min((each.number("range") for each in commands if "range" in each.figures), default=0))


def _in_range(unit: UnitState, leaders: UnitState, reach: float, tape: Tape) -> Iterator[Event]:
    if reach and (is_near := tape.inches(unit, leaders) <= reach) != ((IN_RANGE_OF, leaders.id) in unit.links):
        yield Linked(unit.id, IN_RANGE_OF, leaders.id, is_near)
