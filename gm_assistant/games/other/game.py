"""Stat lines, wounds and prices come from the entries that a roster carries. The turn is a plain one."""

import re
from collections.abc import Iterable

from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.other.attack import attack_in
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.plugin.game import Stat
from gm_assistant.plugin.open_game import CHARGE, POINTS, UNIT_POINTS, WOUNDS, OpenGame
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import FigureFormat, FigureSpec
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.vocabulary import Vocabulary

FORMS = {"+": FigureFormat.SCORE, '"': FigureFormat.INCHES, "″": FigureFormat.INCHES}


class OtherGames(OpenGame):
    """Any game that the app does not know."""

    id = "other"
    name = "Other games"
    vocabulary = Vocabulary()
    vocabulary.acts_on("BS WS W")

    def stats(self, model: Model) -> list[Stat]:
        """Wounds are always there to be typed in."""
        keys = [key for key in model.figures if key != POINTS.key]
        if all(names.key(key) not in WOUNDS for key in keys):
            keys.append("W")
        forms = (FORMS.get(str(model.profile.figures.get(key))[-1:], FigureFormat.NUMBER) for key in keys)
        specs = (FigureSpec(key, key, form, words=".+") for key, form in zip(keys, forms, strict=True))
        return [Stat(spec, spec.show(model.figures.get(spec.key))) for spec in specs]

    def wounds(self, model: Model) -> int:
        written = next((str(value) for key, value in model.figures.items() if names.key(key) in WOUNDS), "")
        return max(int(found[0]), 1) if (found := re.match("[0-9]{1,4}", written)) else 1

    def unit_costs(self, unit: Unit) -> Iterable[Reason]:
        charges = {item.entry.name: item.entry for model in unit.models for item in model.items(CHARGE.name)}
        return [modifier(entry, UNIT_POINTS.key, f"{name}, for the unit") for name, entry in charges.items()]

    def gear_in_use(self, model: Model) -> list[Entry]:
        return [item.entry for item in model.gear if item.entry.summary]

    def procedures(self) -> list[Procedure]:
        shooting, melee = map(self.manifest.phase, ("shooting", "close-combat"))
        return [
            Procedure(name, phase.cause, ("Attacker", "Target"), attack_in(phase, skill, self), is_common=True)
            for name, phase, skill in (("Shoot", shooting, "BS"), ("Fight", melee, "WS"))
        ]
