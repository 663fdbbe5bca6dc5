"""The suppression test. An army's morale is counted in the game's own morale.py."""

from collections import Counter
from collections.abc import Sequence

from gm_assistant.battle.events import Event, Linked, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import COVER_CHOICES, COVERS
from gm_assistant.games.beamstrike.procedures.aim import deepened
from gm_assistant.games.beamstrike.procedures.firers import can_be_suppressed
from gm_assistant.plugin.calculation import Calculation, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Trial
from gm_assistant.rules.reasons import modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover

LED_WITHIN = 12


def commonest(models: Sequence[Model], key: str) -> Model:
    """One with the training or the armour that most of them have."""
    sorts = [model.figures.get(key) for model in models]
    return models[sorts.index(Counter(sorts).most_common(1)[0][0])]


def suppressors(unit: UnitState, state: BattleState | None) -> list[UnitState]:
    others = (other for link, other in unit.links if link in (statuses.UNDER_FIRE, statuses.SUPPRESSED_BY))
    return [state.units[each] for each in others if each in state.units] if state else []


def suppression_test(unit: UnitState, state: BattleState | None, rules: Rulebook, form: Form) -> TargetNumber:
    rule = rules["rule:suppression"]
    troops = [model for model in unit.falling_order if model.profile.kind == "troop"] or unit.falling_order
    is_searing, is_total = (bool(unit.linked(link)) for link in (statuses.SEARED_BY, statuses.POUNDED_BY))
    cover = form.choice("cover", "Cover", COVER_CHOICES, profile.cover_of(unit))
    form.new_row()
    has_leader = any(map(profile.leads, unit.standing))
    effects = profile.effects(commonest(troops, "armour"), rules, unit)
    can_be_led = not effects.forbidden(terms.BEING_LED)
    is_near = profile.leaders_near(unit, LED_WITHIN, state).found is not None
    holds = {
        "leader_in_squad": can_be_led and has_leader,
        "leader_near": can_be_led and not has_leader and form.toggle("leader", f"Leader within {LED_WITHIN}″", is_near),
        COVERS[deepened(Cover(cover), effects)]: True,
        "below_half": 2 * len(unit.standing) < unit.unit.size,
        "beam_or_flame": form.toggle("beam", "Under beam, flame or sun fire", is_searing),
        "total_2_or_3": form.toggle("total", "Under Total 2 or 3 fire", is_total),
    }
    score = profile.troop_roll(commonest(troops, "training"), rules, unit)
    own = effects.modifiers(terms.SUPPRESSION_TEST)
    others = (modifier(rule, key) for key, on in holds.items() if on)
    return TargetNumber.modified("Suppression test", score, *own, *others)


def suppression_replies(unit: UnitState, state: BattleState | None) -> tuple[Reply, Reply]:
    firers = [other for other in unit.linked(statuses.UNDER_FIRE) if state and other in state.units]
    settled = tuple(Linked(unit.id, statuses.UNDER_FIRE, other, on=False) for other in firers)
    pinned: list[Event] = [StatusSet(unit.id, statuses.SUPPRESSED)]
    pinned += (Linked(unit.id, statuses.SUPPRESSED_BY, each) for each in firers)
    freed = () if firers else (StatusSet(unit.id, statuses.SUPPRESSED, on=False),)
    sequel = "It makes for better cover, and fires at −2."
    return Reply(PASSED, (*settled, *freed)), Reply(FAILED, (*pinned, *settled), sequel)


def suppression(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    if not (can_be_suppressed(scene.target) or statuses.SUPPRESSED in scene.target.statuses):
        return Calculation(notes=(f"{scene.target.name} has no living troops on foot, so cannot be suppressed.",))
    test = form.ruled("", suppression_test(scene.target, scene.state, rules, form))
    replies = suppression_replies(scene.target, scene.state)
    passed, failed = (Result(each.name, each.sequel, each.events) for each in replies)
    return Branches(Trial(test, passed, failed)).showing(test)
