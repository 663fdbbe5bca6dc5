"""Who a power or a creature's special attack can affect, and the psychic save against it."""

from typing import NamedTuple

from gm_assistant.battle.events import Event
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.profile import is_psyker, score, with_statuses
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.vocabulary import IN_COVER


class Contest(NamedTuple):
    """The psi-points that each side puts into a psychic save. Only `defender` gains by its own."""

    defender: Model
    augmented: Reason
    enhanced: Reason
    staked: tuple[Event, ...]
    """The spending of those points, which happens only if there is a save."""

    def save(self, unit: UnitState, victim: Model, rules: Rulebook, form: Form) -> TargetNumber:
        own = [self.augmented] if victim.id == self.defender.id else []
        return form.ruled("", psychic_save(with_statuses(unit, victim, rules), *own, self.enhanced))


def psychic_save(victim: Model, *modifiers: Reason) -> TargetNumber:
    hindered = victim.effects.modifiers(vocabulary.TESTS)
    return TargetNumber.at_most("Psychic save", Reason("WP", score(victim, "WP")), *modifiers, *hindered)


def aimed(attack: Entry, user: Model, scene: Scene, form: Form) -> Effects:
    """The user's effects. Cover is asked about only where it matters to this attack."""
    is_asked = IN_COVER.id in attack.conditions
    in_cover = is_asked and form.toggle("in cover", "In cover", bool(scene.situation.cover))
    return user.effects.using(attack).given({IN_COVER: in_cover})


def why_unaffected(attack: Entry, user: Effects, victim: Model) -> str:
    """Empty if it can be affected."""
    if user.facing(victim.effects).given({vocabulary.AT_A_PSYKER: is_psyker(victim)}).forbidden(vocabulary.AFFECTING):
        return "it does not work on this target"
    if score(victim, "Int") < attack.number("least_int"):
        return f"it needs Int {attack.number('least_int')} or more"
    if "mental" not in attack.tags:
        return ""
    if victim.profile.kind in ("vehicle", "structure") and "holds-machines" not in attack.tags:
        return "it has no mind"
    guard = victim.effects.immune(vocabulary.PSYCHIC_ATTACK)
    return f"proof: {guard.name}" if guard else ""
