"""The simplest attack: each model rolls a D6 to hit, and each hit does its weapon's damage."""

from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.events import Acted
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.calculation import Calculation, Procedure, Readout, Scene, Strip, Tally
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.ranges import grid_of, offer_situation, reaches, spans_of
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import average
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status
from gm_assistant.rules.vocabulary import ATTACKING, DAMAGE, TO_BE_HIT, TO_HIT

TO_HIT_NAME = "To hit"


class _Armed(NamedTuple):
    model: Model
    weapon: Entry
    effects: Effects


class PlainAttack(NamedTuple):
    """Each model attacks once, with its first weapon. It heeds range, cover and every effect of a plain vocabulary."""

    game: Game
    phase: str
    """The id of the phase whose cause and deed it has."""
    skill: str
    """The key of the model's score to hit."""
    damage: str
    """The key of the weapon's damage, which may be dice."""

    def procedure(self, name: str) -> Procedure:
        cause = self.game.manifest.phase(self.phase).cause
        return Procedure(name, cause, ("Attacker", "Target"), self.calculate, is_common=True)

    def calculate(self, scene: Scene, form: Form) -> Calculation:
        unit, target, manifest = scene.attacker, scene.target, self.game.manifest
        groups = [(armed, len(list(alike))) for armed, alike in groupby(self._armed(unit))]
        if not (groups and target.standing):
            return Calculation(notes=("There is nobody to attack." if groups else f"{unit.name} has no weapon.",))
        victims = target.for_each(target.falling_order, lambda model: self._effects(target, model))
        everyone = [*(armed.effects for armed, _ in groups), *victims]
        spans = spans_of((armed.weapon for armed, _ in groups), everyone, scene.situation.inches)
        offer_situation(scene.situation, everyone, form)
        cover = min(scene.situation.cover or Cover.NONE, manifest.deepest_cover)
        situation = replace(scene.situation, cover=cover).assuming(inches=spans[0].inches)

        def blow(armed: _Armed, victim: Effects) -> Blow:
            hit = form.ruled(f"{armed.model.title}/{armed.weapon.name}", self._to_hit(armed, victim, situation))
            damage = self._damage(armed.weapon, armed.effects.facing(victim).at(situation))
            return Blow(hit, TargetNumber.automatic("To wound", "every hit"), (), damage)

        def best_score(at: Situation) -> TargetNumber:
            return max((self._to_hit(armed, victims[0], at) for armed, _ in groups), key=lambda each: each.chance)

        attacks = [Attack(armed.weapon.name, n, tuple(blow(armed, each) for each in victims)) for armed, n in groups]
        chosen = max((each.blows[0].hit for each in attacks), key=lambda each: each.chance)
        resolver = casualties(self.game, target, attacks)
        deed = manifest.phase(self.phase).deed
        return Calculation(
            grid=grid_of(spans, manifest.covers, situation, chosen, best_score),
            strips=tuple(
                Strip(f"{each.count} × {each.name}", (each.blows[0].hit, Readout("Damage", each.blows[0].damage)))
                for each in attacks
            ),
            notes=() if situation.in_sight else (f"{target.name} is out of sight.",),
            resolver=resolver,
            tallies=resolver.tallies,
            events=(Acted(unit.id, Status(deed)),) if deed else (),
        )

    def _effects(self, unit: UnitState, model: Model) -> Effects:
        return unit.effects(model, self.game.rules).plus(*self.game.rules.general_rules)

    def _armed(self, unit: UnitState) -> list[_Armed]:
        """Like models give the very same answer, so that they can be counted together."""

        def armed(model: Model) -> _Armed:
            weapon = model.items("weapon")[0].entry
            return _Armed(model, weapon, self._effects(unit, model).using(weapon))

        return list(unit.for_each((model for model in unit.standing if model.items("weapon")), armed))

    def _to_hit(self, armed: _Armed, victim: Effects, situation: Situation) -> TargetNumber:
        ours = armed.effects.facing(victim).at(situation)
        theirs = victim.struck_by(armed.weapon).facing(armed.effects).at(situation)
        if forbidding := ours.forbidden(ATTACKING):
            return TargetNumber.impossible(TO_HIT_NAME, forbidding.name)
        if not reaches(armed.weapon, situation.inches):
            return TargetNumber.impossible(TO_HIT_NAME, "out of range")
        label = self.game.rules.kind(armed.model.profile.kind).spec(self.skill).label
        if not armed.model.figure(self.skill):
            return TargetNumber.impossible(TO_HIT_NAME, f"no {label}")
        skill = Reason(label, self.game.characteristic(armed.model, self.skill, ours).total)
        return TargetNumber.modified(TO_HIT_NAME, skill, *ours.modifiers(TO_HIT), *theirs.modifiers(TO_BE_HIT))

    def _damage(self, weapon: Entry, effects: Effects) -> str:
        """Effects change dice by as much as they would change their average."""
        figure = weapon.figures.get(self.damage, 1)
        change = int(effects.changed(DAMAGE, Breakdown((Reason("", average(figure)),))).total - average(figure))
        dice = [figure if isinstance(figure, str) else str(int(figure)), *effects.dice(DAMAGE)]
        return "+".join(dice) + (f"{change:+}" if change else "")


def casualties(game: Game, target: UnitState, attacks: list[Attack]) -> Casualties:
    """Each attack has a blow for each of the target's models, in the order that they fall."""
    room = {model.id: max(game.wounds(model) - target.wounds_on(model), 1) for model in target.falling_order}
    volley = Volley(VictimLine(room), tuple(attacks))
    return Casualties((CasualtyRoll(Tally(target.id, "Wounds", room), volley, target.name),))
