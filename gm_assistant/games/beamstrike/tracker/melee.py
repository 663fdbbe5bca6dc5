"""Units that have moved into contact, and have yet to fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.battle.events import Linked
from gm_assistant.battle.reminders import Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.games.beamstrike.procedures.melee import melee
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.status import IN_MELEE


def reminders(defender: UnitState, state: BattleState) -> Iterator[Reminder]:
    """The side whose turn it was attacks, and all its units in contact with one defender do so together."""
    foes = state.linked(defender, IN_MELEE)
    if attackers := [foe for foe in foes if defender.links[IN_MELEE, foe.id].side != defender.side]:
        first = attackers[0]
        over = tuple(Linked(each.id, IN_MELEE, defender.id, on=False) for each in attackers)
        topic = "/".join(["melee", *sorted((first.id, defender.id))])
        reason, when = "It is fought as the move ends.", defender.links[IN_MELEE, first.id]
        owed = Reminder(topic, when, "Melee", first.id, "", reason, (Reply("Done", over),), if_waived=over)
        can_be_rolled = melee(state.rules, Scene(first, defender, state), Form()).resolver is not None
        yield replace(owed, procedure="Hand-to-hand" if can_be_rolled else "", other=defender.id)
