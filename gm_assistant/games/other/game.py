"""Stat lines, wounds and prices come from the entries that a roster carries. The turn is a plain one."""

import re
from collections.abc import Iterable

from gm_assistant.battle.reminders import Reminder
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Phase, TurnOrder
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.other.attack import attack_in
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.plugin.game import Stat
from gm_assistant.plugin.open_game import CHARGE, POINTS, UNIT_POINTS, WOUNDS, OpenGame
from gm_assistant.plugin.tracker import Actor, Tracker
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Member
from gm_assistant.rules.kinds import FigureFormat, FigureSpec
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook

MOVEMENT = Phase("Movement", "Move each unit.", "other causes")
SHOOTING = Phase("Shooting", "Each unit may shoot.", "shooting", is_optional=True, deed="Shot")
MELEE = Phase(
    "Close combat", "Units in contact fight.", "close combat", is_mutual=True, is_optional=True, deed="Fought"
)
MORALE = Phase("Morale", "Take any tests that your game calls for.", "other causes", is_optional=True)
PHASES = (MOVEMENT, SHOOTING, MELEE, MORALE)
FORMS = {"+": FigureFormat.SCORE, '"': FigureFormat.INCHES, "″": FigureFormat.INCHES}


class PlainTracker(Tracker):
    def actors(self, state: BattleState) -> list[Actor]:
        deed, now = OtherGames.phase(state.moment).deed, state.moment
        units = [unit for unit in state.units.values() if now.side in ("", unit.side)] if deed else []
        return [Actor(unit.id, unit.name) for unit in units if unit.is_on_table and not unit.did(deed, now)]

    def reminders(self, state: BattleState) -> Iterable[Reminder]:
        return ()


class OtherGames(OpenGame):
    id = "other"
    name = "Other games"
    turns = (TurnOrder("Sides take turns", each_side=PHASES), TurnOrder("Sides share each phase", opening=PHASES))
    stand_ins = (Member("Any model", 5), Member("Any model", 5))

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self.tracker = PlainTracker(rules)

    def stats(self, model: Model) -> list[Stat]:
        """Wounds are always there to be typed in."""
        keys = [key for key in model.figures if key != POINTS.key]
        keys += ["W"] * all(names.key(key) not in WOUNDS for key in keys)
        forms = (FORMS.get(str(model.profile.figures.get(key))[-1:], FigureFormat.NUMBER) for key in keys)
        specs = (FigureSpec(key, key, form, words=".+") for key, form in zip(keys, forms, strict=True))
        return [Stat(spec, spec.show(model.figures.get(spec.key))) for spec in specs]

    def wounds(self, model: Model) -> int:
        written = next((str(value) for key, value in model.figures.items() if names.key(key) in WOUNDS), "")
        return max(int(found[0]), 1) if (found := re.match("[0-9]{1,4}", written)) else 1

    def price(self, model: Model) -> Breakdown:
        paid = (item for item in model.gear if item.entry.number(POINTS.key))
        gear = (modifier(item.entry, POINTS.key, str(item), item.count) for item in paid)
        return Breakdown((modifier(model.profile, POINTS.key, model.profile.name), *gear))

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        charges = {item.entry.name: item.entry for model in unit.models for item in model.items(CHARGE.name)}
        return [modifier(entry, UNIT_POINTS.key, f"{name}, for the unit") for name, entry in charges.items()]

    def gear_in_use(self, model: Model) -> list[Entry]:
        return [item.entry for item in model.gear if item.entry.summary]

    def procedures(self) -> list[Procedure]:
        return [
            Procedure(name, phase.harm, ("Attacker", "Target"), attack_in(phase, skill, self.wounds), is_common=True)
            for name, phase, skill in (("Shoot", SHOOTING, "BS"), ("Fight", MELEE, "WS"))
        ]
