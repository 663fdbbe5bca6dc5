"""Fear Tests and army routs: who takes them, and on what score."""

from typing import NamedTuple

from gm_assistant.battle.events import Acted, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import RETREATING, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.games.star_wars import commands, kinds, profile, turn
from gm_assistant.games.star_wars.procedures.blows import roll_of
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook


class Strength(NamedTuple):
    """An army's units. An attached Leader is one of its own."""

    fighting: int
    start: int

    @property
    def is_halved(self) -> bool:
        return 0 < self.start >= 2 * self.fighting


def strength(side: str, state: BattleState) -> Strength:
    holding = []
    for unit in state.units_of(side):
        squad = [model for model in unit.unit.models if not profile.is_leader(model)]
        parts = [squad, *([model] for model in unit.unit.models if profile.is_leader(model))]
        is_steady = unit.is_in_play and RETREATING not in unit.statuses
        holding += [is_steady and not all(map(unit.is_slain, part)) for part in parts if part]
    return Strength(sum(holding), len(holding))


def is_droids(unit: UnitState) -> bool:
    squad = [model for model in unit.standing if not profile.is_leader(model)] or unit.standing
    return all(profile.has(model, "droid") for model in squad)


def losses_to_fear(unit: UnitState) -> int:
    """How many more bring a Fear Test, or 0 if none can."""
    return 0 if is_droids(unit) else max(len(unit.standing) - unit.unit.size // 2, 1)


def fear_test(unit: UnitState, state: BattleState | None, rules: Rulebook, form: Form) -> TargetNumber:
    rout, fear = rules["rule:Army rout"], rules["rule:Fear Tests"]
    in_rout = form.toggle("rout", "Army routing", bool(state and state.side_has(unit.side, turn.IN_ROUT)))
    cover_counts = not in_rout or (rout.number("cover_at_first") and RETREATING not in unit.statuses)
    in_cover = bool(cover_counts) and form.toggle("cover", "In cover from all", turn.IN_COVER in unit.statuses)
    modifiers = [
        *commands.ask(unit, state, form, kinds.COURAGE).best(kinds.COURAGE),
        *[profile.bonus(fear, "cover", "cover")] * in_cover,
        *[profile.bonus(rout, "modifier", "rout")] * in_rout,
        Reason("GM", form.count("other", "Courage ±", 0, -9, 9)),
    ]
    return form.ruled("", roll_of("Fear Test", rules, modifiers))


def fear_replies(unit: UnitState) -> tuple[Reply, Reply]:
    if RETREATING in unit.statuses:
        back = StatusSet(unit.id, RETREATING, on=False), Acted(unit.id, turn.RETURNED, is_told=False)
        return Reply(PASSED, back, "It acts as usual again."), Reply(FAILED, (), "It retreats up to twice its move.")
    return Reply(PASSED), Reply(FAILED, (StatusSet(unit.id, RETREATING),), "It retreats in its next move.")
