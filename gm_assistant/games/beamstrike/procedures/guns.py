"""What each figure of a unit could fire at a target, the best first, and what it fires together."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.events import Gun
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, INFANTRY, POWERED
from gm_assistant.games.beamstrike.procedures import firers, vehicles
from gm_assistant.games.beamstrike.procedures.aim import Aim, Firer
from gm_assistant.plugin.calculation import Scene
from gm_assistant.plugin.firing import Arm, FirePlan, usually_covered
from gm_assistant.remembering import by_identity
from gm_assistant.rules.entry import Entry, stored
from gm_assistant.rules.rulebook import Rulebook


def is_template(weapon: Entry) -> bool:
    return "blast" in weapon.figures or "cone-only" in weapon.tags


def templates_of(model: Model, is_close: bool, rules: Rulebook) -> list[Entry]:
    usable = (each for each in weapons.everything(model, rules) if is_usable(each, is_close))
    return [way for each in usable if is_template(each) or "cone" in each.figures for way in _ways(each, rules)]


def is_usable(weapon: Entry, is_close: bool) -> bool:
    return "close-assault" in weapon.tags or not is_close


def _ways(weapon: Entry, rules: Rulebook) -> list[Entry]:
    """A weapon that has both a blast and a cone uses one or the other. A cone reaches no further than its tip."""
    if "cone" not in weapon.figures:
        return [weapon]
    blast = replace(weapon, figures={key: value for key, value in weapon.figures.items() if key != "cone"})
    if "smoke" in weapon.tags:
        return [blast]
    figures = {key: value for key, value in weapon.figures.items() if key != "blast"}
    if length := rules["rule:templates"].number(f"cone_{weapon.number('cone')}_length"):
        figures["range"] = stored(min(length, weapon.number("range")))
    cone = replace(weapon, figures=figures)
    if "blast" not in weapon.figures:
        return [cone]
    cone = replace(cone, name=f"{weapon.name}: cone", tags=(*cone.tags, "cone-only"))
    return [replace(blast, name=f"{weapon.name}: blast"), cone]


class Sort(NamedTuple):
    """Those of a unit who shoot alike."""

    models: list[Model]
    eager: list[Model]
    """Those who fire unless the GM says otherwise."""
    hindrances: list[str]

    @property
    def first(self) -> Model:
        return self.models[0]

    @property
    def title(self) -> str:
        return self.first.profile.name if self.models[1:] else self.first.title


def sorts_of(scene: Scene, rules: Rulebook) -> list[Sort]:
    """The most numerous first, and those who hold their fire last."""
    unit, able = scene.attacker, firers.able(scene.attacker, scene.state, rules)
    idle, alike = firers.idle(unit, able, rules), dict[object, list[Model]]()
    for model, likeness in zip(able, unit.for_each(able, lambda model: _likeness(model, unit, rules)), strict=True):
        alike.setdefault(likeness, []).append(model)
    found = (
        Sort(
            models,
            [each for each in models if each.id not in idle],
            [idle[each.id] for each in models if idle.get(each.id)],
        )
        for models in alike.values()
    )
    return sorted(found, key=lambda sort: -len(sort.eager))


def _likeness(model: Model, unit: UnitState, rules: Rulebook, with_weapons: bool = True) -> tuple[object, ...]:
    damage = unit.condition(model.id).statuses if profile.is_vehicle(model) else ()
    return *_likeness_unharmed(model, rules, with_weapons), *damage


@by_identity(1024)
def _likeness_unharmed(model: Model, rules: Rulebook, with_weapons: bool) -> tuple[object, ...]:
    def bears_on_shooting(entry: Entry) -> bool:
        if entry.kind in ("weapon", "pack"):
            return with_weapons
        subjects = {*entry.figures, *(each.on or each.allows or each.immune for each in entry.effects)}
        is_telling = entry.kind in ("trait", "accessory") or "stops-all" in entry.tags
        return is_telling or any(term.id in subjects for term in terms.OF_SHOOTING)

    gear = (str(item) for item in model.gear if bears_on_shooting(item.entry))
    is_packed = model.figures.get("armour") in POWERED
    body = model.profile.kind, model.profile.tags, model.profile.effects, is_packed
    return profile.training(model, rules).ref, *body, frozenset(gear)


@by_identity(1024)
def covered_by(weapon: Entry, rules: Rulebook) -> int:
    """The figures that its cone or its blast usually covers."""
    size = f"cone_{weapon.number('cone')}_width" if "cone" in weapon.figures else f"blast_{weapon.number('blast')}"
    return usually_covered(rules["rule:templates"].number(size))


def forms_of(model: Model, victim: Model, is_close: bool, rules: Rulebook) -> list[Entry]:
    """Every way in which it can harm someone from afar, the best against this victim first."""
    return _forms_of(model, profile.is_vehicle(victim), is_close, rules)


@by_identity(1024)
def _forms_of(model: Model, is_at_a_vehicle: bool, is_close: bool, rules: Rulebook) -> list[Entry]:
    every = [
        each for each in weapons.everything(model, rules) if is_usable(each, is_close) and "damage" in each.figures
    ]
    if is_at_a_vehicle:
        return sorted(
            every, key=lambda each: -(*DAMAGE_CLASSES, vehicles.class_of(each)).index(vehicles.class_of(each))
        )

    def rank(form: Entry) -> tuple[bool, ...]:
        return "thrown" in form.tags, weapons.is_sidearm(form), weapons.SPRAYED in form.tags, form.group == INFANTRY

    return sorted((way for each in every for way in _uses(each, rules)), key=rank)


def _uses(weapon: Entry, rules: Rulebook) -> list[Entry]:
    """An automatic weapon is either aimed or sprayed."""
    if is_template(weapon) or "cone" not in weapon.figures:
        return _ways(weapon, rules)
    [cone] = _ways(weapon, rules)
    return [weapon, replace(cone, name=f"{weapon.name}: cone", tags=(*cone.tags, weapons.SPRAYED))]


class Armoury(NamedTuple):
    """The guns of those who may fire, in the circumstances of one attack."""

    scene: Scene
    aim: Aim
    victim: Model
    sorts: list[tuple[Sort, list[Entry]]]
    """Each with its weapons, the best first."""

    def plan(self, form: Form) -> FirePlan[Firer]:
        """A figure has a row for its main weapon, and one for each that it fires together with that."""
        unit, state = self.scene.attacker, self.scene.state
        # Close combat is a chance to fire of its own.
        is_fresh = self.aim.is_close_combat and state and unit.deeds.get(statuses.FIRED) != state.moment
        plan = FirePlan[Firer](unit, statuses.FIRED, None if is_fresh else state, form)
        sorts = {model.id: (sort, forms) for sort, forms in self.sorts for model in sort.models}
        if plan.has_begun and state:
            self._add_second_hands(plan, unit.yet_to(statuses.FIRED, state.moment))
        for group in plan.add(gun for sort, forms in self.sorts for gun in self._guns(sort, forms)):
            lead = group.options[(group.chosen or 0) % len(group.options)]
            if profile.is_on_foot(lead[0].model):
                sort, forms = sorts[lead[0].model.id]
                model, weapon = lead[0].model, lead[0].weapon
                for ref in [weapon.ref] if weapons.is_in_each_hand(model, weapon) else _beside(model, weapon):
                    alike, hand = [each for each in forms if each.ref == ref], _second_hands(model).get(ref, 0)
                    plan.add(self._arms(sort, [arm.model for arm in lead], alike, not group.candidates, hand))
        return plan

    def _add_second_hands(self, plan: FirePlan[Firer], waiting: tuple[Gun, ...]) -> None:
        """Of the heroes who have fired their main weapon, and kept the other for a second target."""
        for sort, forms in self.sorts:
            for ref, hand in _second_hands(sort.first).items():
                if kept := [each for each in sort.models if (each.id, hand) in waiting and (each.id, 0) not in waiting]:
                    plan.add(self._arms(sort, kept, [each for each in forms if each.ref == ref], False, hand))

    def _guns(self, sort: Sort, forms: list[Entry]) -> Iterator[list[Arm[Firer]]]:
        """A vehicle fires each of its weapons as it likes. A figure picks one, which settles the rest."""
        if not profile.is_on_foot(sort.first):
            # They are numbered as they are carried, since their order of merit changes with the target.
            mounted = list(dict.fromkeys(each.ref for each in weapons.carried(sort.first)))
            for mounting, ref in enumerate(mounted):
                alike = [each for each in forms if each.ref == ref or (each.ref not in mounted and not mounting)]
                yield from self._arms(sort, sort.models, alike, not mounting, mounting)
        elif forms:
            beside = _beside(sort.first, forms[0])
            for arms in self._arms(sort, sort.models, [each for each in forms if each.ref not in beside], True):
                # It cannot fall back on another arm's weapon while this arm's others fire.
                yield [
                    arm._replace(is_spare=True) if beside and arm.weapon.ref != forms[0].ref else arm for arm in arms
                ]

    def _arms(
        self, sort: Sort, models: list[Model], forms: list[Entry], has_extras: bool, mounting: int = 0
    ) -> Iterator[list[Arm[Firer]]]:
        unit, rules, first = self.scene.attacker, self.aim.rules, sort.first
        extras = unit.effects(first, rules).total(terms.SHOTS) if has_extras else 0
        usual = [self._arm(first, each, extras, mounting) for each in forms]
        eager = {model.id for model in sort.eager}
        for model in models:
            arms = [self._in_the_hands_of(model, arm, model.id in eager) for arm in usual]
            yield sorted(arms, key=lambda arm: not arm.is_ready)

    def _arm(self, model: Model, weapon: Entry, extras: int, mounting: int) -> Arm[Firer]:
        firer, rules = Firer(model, weapon), self.aim.rules
        is_spread = not profile.is_vehicle(self.victim) and (is_template(weapon) or weapons.SPRAYED in weapon.tags)
        rate = 1 if is_spread and "cone" in weapon.figures else int(weapon.number("shots")) or 1
        barrels = 1 if weapons.is_in_each_hand(model, weapon) else weapons.barrels(model, weapon)
        shots = barrels * rate + extras
        aids = weapons.has_targeter(model, weapon), weapons.is_chosen(model, weapon), *_beside(model, weapon)
        likeness = (
            weapon.name,
            weapon.number("blast"),
            shots,
            *aids,
            _likeness(model, self.scene.attacker, rules, False),
        )
        reach = Fraction(0) if self.aim.bar(firer) else weapon.number("range")
        covers = covered_by(weapon, rules) if is_spread else 0
        return Arm(firer, model, weapon, likeness, reach, shots, covers, "", "one-shot" in weapon.tags, mounting)

    def _in_the_hands_of(self, model: Model, arm: Arm[Firer], is_eager: bool) -> Arm[Firer]:
        arm = arm._replace(model=model, is_spare=arm.is_spare or not is_eager)
        if "one-shot" not in arm.weapon.tags:
            return arm
        if left := firers.rounds_left(self.scene.attacker, model, arm.weapon):
            return arm._replace(shots=min(arm.shots, left))
        return arm._replace(hindrance=f"{arm.weapon.name} has been used.")


def _second_hands(model: Model) -> dict[str, int]:
    """By reference, the number that each weapon has as a gun of its own, for a hero who can split its fire."""
    carried = dict.fromkeys(each.ref for each in weapons.carried(model)) if weapons.splits_fire(model) else {}
    return {ref: number for number, ref in enumerate(carried, 1)}


def _beside(model: Model, weapon: Entry) -> list[str]:
    """The references of the other weapons that a figure fires with this one."""
    others = weapons.fired_with(model, weapon) if profile.is_on_foot(model) else []
    return list(dict.fromkeys(each.ref for each in others if each.ref != weapon.ref))
