"""Psychic powers that work or fail as a whole, and what each changes in the battle."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Event, Gauged, Healed, Linked, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.editing import with_figure, with_models
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import morale, vocabulary, weapons
from gm_assistant.games.rogue_trader.gauges import psi_level, psi_points
from gm_assistant.games.rogue_trader.procedures import victims, will
from gm_assistant.games.rogue_trader.profile import with_statuses
from gm_assistant.games.rogue_trader.statuses import PSI_POINTS, ROUTING, STANDING_STILL, power_behind
from gm_assistant.games.rogue_trader.turn import MISHAP
from gm_assistant.plugin.calculation import Calculation, Result, Scene
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Trial, extended
from gm_assistant.rules.effects import Effects, Source
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE, Status


class Feat(Struct, frozen=True, dict=True):
    """One use of such a power."""

    power: Entry
    psyker: Model
    scene: Scene
    rules: Rulebook
    form: Form
    times: int = 1
    """How many times its cost is paid."""

    def calculation(self, test: TargetNumber, contest: will.Contest) -> Calculation:
        name, target = self.power.name, self.scene.target
        if why := self._why_not(contest.defender):
            resolver = Branches(Trial(test, Result(f"{name} has no effect"), self._failing()))
            return resolver.showing(test, notes=[f"No effect: {why}."])
        works = self._working()
        saves = [contest.save(target, contest.defender, self.rules, self.form)] if "mental" in self.power.tags else []
        if saves:
            works = Trial(saves[0], Result(f"{target.name} resists it"), works)
            works = extended(works, lambda result: replace(result, events=(*contest.staked, *result.events)))
        return Branches(Trial(test, works, self._failing())).showing(test, *saves)

    @cached_property
    def subject(self) -> tuple[UnitState, Model]:
        """The one model that it is used on. Help goes to the psyker unless a friend is picked."""
        own, target = self.scene.attacker, self.scene.target
        if "on-a-model" not in self.power.tags:
            return own, self.psyker
        models = [(target, model) for model in target.falling_order]
        if "helpful" in self.power.tags:
            friends = [each for each in models if target.side == own.side]
            others = [each for each in friends or [(own, one) for one in own.standing] if each[1].id != self.psyker.id]
            models = [*others, (own, self.psyker)] if friends and target.id != own.id else [(own, self.psyker), *others]
        if "passes-aura" in self.power.tags:
            models.sort(key=lambda each: each[1].id == self.psyker.id)
        elif "heals" in self.power.figures:
            models.sort(key=lambda each: not each[0].wounds_on(each[1]))
        elif "dispels" in self.power.figures:
            models.sort(key=lambda each: not self._auras(*each))
        titles = [unit.subject(model.id) for unit, model in models]
        return models[self.form.choice(ONCE + "on", "On", titles) if len(models) > 1 else 0]

    @cached_property
    def status(self) -> Status | None:
        words = weapons.inflicted(self.power)
        return self.rules.status_named(words) if words else None

    def _auras(self, unit: UnitState, model: Model) -> dict[Status, int]:
        held = {each: int(power_behind(each.id, self.rules).number("aura")) for each in unit.statuses_of(model)}
        return {status: level for status, level in held.items() if level}

    def _why_not(self, defender: Model) -> str:
        power, scene, (unit, model) = self.power, self.scene, self.subject
        hurt, victim = unit.wounds_on(model), with_statuses(scene.target, defender, self.rules)
        if "on-a-model" in power.tags:
            victim = with_statuses(unit, model, self.rules)
        strongest = power.number("dispels")
        uses = {
            self.rules.status_named(weapons.inflicted(each)) for each in (self.rules.get(power.link) or power).forms()
        }
        tags = self.rules.status(self.status).tags if self.status else ()
        reasons = {
            "nobody is wounded": "heals" in power.figures and scene.state and not hurt,
            f"{model.title} has lost too many wounds": hurt > power.number("heals_up_to") > 0,
            "there is no aura that it can dispel": strongest
            and not any(level <= strongest for level in self._auras(unit, model).values()),
            "the psyker has no aura to pass on": "passes-aura" in power.tags
            and not self._auras(scene.attacker, self.psyker),
            f"{scene.target.name} broke in this turn, and cannot rally until its next": self._is_too_soon(),
            "it is still in force": "no-repeat" in power.tags and uses & {*unit.statuses_of(model)},
            f"{scene.target.name} cannot be routed": self.status == ROUTING
            and not morale.can_rout(scene.target, self.rules, scene.attacker, scene.state),
            f"{scene.target.name} ignores psychology": "psychology" in tags
            and morale.is_unfeeling(scene.target, self.rules),
        }
        found = next((why for why, holds in reasons.items() if holds), "")
        return found or will.why_unaffected(power, self.psyker.effects.using(power), victim)

    def _is_too_soon(self) -> bool:
        """Rally spares a unit the test, so it needs one to be due."""
        broke, state = self.scene.target.statuses.get(ROUTING), self.scene.state
        is_rally = "ends" in self.power.figures and self.rules.status_named(str(self.power.figures["ends"])) == ROUTING
        return bool(is_rally and state and broke and broke.player_turn == state.moment.player_turn)

    def _working(self) -> Node:
        power = self.power
        told = Effects((Source(power),)).reminders(vocabulary.POWER_WORKS)
        detail = " ".join(each.removeprefix(f"{power.name}: ") for each in told)
        result = Result(f"{power.name} works", detail, (*self._on_units(), *self._on_a_model()))
        if chance := power.number("per_cent"):
            lost = Result(f"{power.name} goes astray")
            return Fork(power.name, "D100", lambda total: result if total <= chance else lost)
        if dice := power.figures.get("weakens"):
            return Fork("Psi-level lost", str(dice), lambda lost: self._weakened(result, lost))
        return result

    def _weakened(self, result: Result, lost: int) -> Result:
        unit, state, level = self.scene.attacker, self.scene.state, max(psi_level(self.psyker) - lost, 0)
        events = list(result.events)
        if state and unit.id in state.units and "psi_level" in self.psyker.figures:
            roster = with_models(
                state.roster(unit.side), {self.psyker.id}, lambda model: with_figure(model, "psi_level", level)
            )
            left = max(psi_points(unit, self.psyker) - int(self.power.number("cost")), 0)
            events += state.edit_of(unit.side, roster), Gauged(unit.id, self.psyker.id, PSI_POINTS, min(left, level))
        return replace(result, headline=f"{result.headline}, for {lost} of psi-level", events=tuple(events))

    def _failing(self) -> Result:
        headline, (unit, model) = f"{self.power.name} fails", self.subject
        if not (wounds := int(self.power.number("backfires"))):
            return Result(headline)
        slain = (model.id,) if wounds >= victims.wounds_left(unit, [model])[model.id] else ()
        harm = Wounded(unit.id, {model.id: wounds}, slain, MISHAP)
        return Result(headline, f"{model.title} is wounded, with no save.", (harm,))

    def _on_units(self) -> Iterator[Event]:
        power, own, target, state = self.power, self.scene.attacker, self.scene.target, self.scene.state
        if features.lingers(power):
            yield features.placed(power)
        if self.status and "whole-unit" in power.tags:
            side = state.units_of(target.side) if state and "whole-side" in power.tags else [target]
            yield from (StatusSet(unit.id, self.status) for unit in side if unit.is_in_play)
        if "ends" in power.figures:
            yield from self._ending(self.rules.status_named(str(power.figures["ends"])))
        if "teleports" in power.tags and len(own.standing) == 1:
            yield from (Linked(own.id, IN_MELEE, foe, on=False) for foe in own.linked(IN_MELEE))

    def _ending(self, status: Status) -> Iterator[Event]:
        target = self.scene.target
        yield StatusSet(target.id, status, on=False)
        if bearers := target.models_with.get(status):
            yield ModelStatusSet(target.id, tuple(model.id for model in bearers), status, on=False)
        if status == ROUTING and ROUTING in target.statuses and self.rules["rule:Rallying"].number("power_halts"):
            yield StatusSet(target.id, STANDING_STILL)

    def _on_a_model(self) -> Iterator[Event]:
        power, (unit, model) = self.power, self.subject
        if self.status and {"links-one", "links-many"} & set(power.tags):
            yield from self._linking(self.status)
            return
        given = [self.status] if self.status and "whole-unit" not in power.tags else []
        if "passes-aura" in power.tags:
            given = list(self._auras(self.scene.attacker, self.psyker))
            yield from (ModelStatusSet(self.scene.attacker.id, (self.psyker.id,), each, on=False) for each in given)
        # A new aura takes the place of the old.
        if "passes-aura" in power.tags or power.number("aura") or power.number("dispels"):
            yield from (ModelStatusSet(unit.id, (model.id,), each, on=False) for each in self._auras(unit, model))
        yield from (ModelStatusSet(unit.id, (model.id,), each) for each in given)
        if healed := min(int(power.number("heals")) * self.times, unit.wounds_on(model)):
            yield Healed(unit.id, model.id, healed)

    def _linking(self, status: Status) -> Iterator[Event]:
        """The status has a number, which tells one link from another."""
        own, target, state = self.scene.attacker, self.scene.target, self.scene.state
        link = status.of(state.happened) if state else status
        others = [model for model in target.falling_order if model.id != self.psyker.id]
        parties: dict[str, dict[str, tuple[str, ...]]] = {
            target.subject(each.id): {target.id: (each.id,)} for each in others
        }
        if "links-many" in self.power.tags:
            side = [unit for unit in state.units_of(target.side) if unit.is_on_table] if state else [target]
            everyone = {unit.id: tuple(model.id for model in unit.standing) for unit in (target, *side)}
            parties = {f"All of {target.name}": {target.id: everyone[target.id]}, "Its whole side": everyone} | parties
        yield ModelStatusSet(own.id, (self.psyker.id,), link)
        if parties:
            chosen = list(parties.values())[self.form.choice(ONCE + "with", "With", list(parties))]
            yield from (ModelStatusSet(unit, models, link) for unit, models in chosen.items())
