"""The score to hit with a gun, in every situation that a shot can be in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import FURTHEST, Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Item, Model
from gm_assistant.games.rogue_trader import crews, gauges, vocabulary, weapons
from gm_assistant.games.rogue_trader.kinds import LIFELESS, MACHINES
from gm_assistant.games.rogue_trader.procedures import rolls
from gm_assistant.games.rogue_trader.procedures.clouds import ask_inside
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import CHARGED, DRIVING
from gm_assistant.games.rogue_trader.weapons import strength_of
from gm_assistant.plugin.calculation import Grid, Scene, Span
from gm_assistant.remembering import by_identity
from gm_assistant.rules import names
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Effect, Entry, exact
from gm_assistant.rules.reasons import Breakdown, Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import number

COMMON = {
    "large_target": "Large",
    "small_target": "Small",
    "firer_riding": "Riding",
    "stand_and_fire": "Stand and fire",
}
RARE = {"driving": "Driving", "improvised_missile": "Thrown object", "gyrinx": "Gyrinx"}
HEIGHTS = ("on the ground", "at +10", "at +20", "at +30", "at +40")
FREE_BANDS_DOWN, MOST_ROWS = 2, 3
OF_A_SHOT = {each.id for each in (vocabulary.HIT, vocabulary.HIT_SHORT, vocabulary.HIT_LONG, vocabulary.LEAVES)}
OF_A_FIRER = {
    *OF_A_SHOT,
    vocabulary.WOUND.id,
    vocabulary.DAMAGE.id,
    vocabulary.ON_SHOOTING.id,
    vocabulary.INFRA_VISION.id,
}


class Firer(NamedTuple):
    """A model with one of its guns."""

    model: Model
    weapon: Entry
    effects: Effects
    skill: int

    @property
    def likeness(self) -> tuple[object, ...]:
        """The same for firers whose shots are alike."""
        own = (effect for entry, _, rolled in self.effects.sources for effect in entry.effects + rolled)
        bearing = (effect for effect in own if (effect.on or effect.allows or effect.forbids) in OF_A_FIRER)
        return self.weapon.name, self.skill, self.effects.facts, strength_of(self.weapon, self.model), *bearing


def firers(unit: UnitState, rules: Rulebook) -> list[list[Firer]]:
    """For each model that can shoot, its guns. A vehicle's use the best skill in its unit, or else BS 3."""
    armed, found = unit.for_each(unit.standing, lambda model: _armed(with_statuses(unit, model, rules))), []
    crew_skill = max((skill for skill, _ in armed), default=0) or rules["rule:Shooting to hit"].number("unmanned_bs")
    for model, (own_skill, guns) in zip(unit.standing, armed, strict=True):
        if guns and (skill := int(crew_skill) if model.profile.kind == "vehicle" else own_skill):
            if unit.wounds_on(model):
                guns = [(gun, effects.given({vocabulary.WOUNDED: True})) for gun, effects in guns]
            found.append([Firer(model, gun, effects, skill) for gun, effects in guns])
    return found


@by_identity(1024)
def _armed(model: Model) -> tuple[int, list[tuple[Entry, Effects]]]:
    """Its skill, and each gun that it may fire."""
    guns = [gun for gun in weapons.carried(model) + weapons.natural(model) if "long" in gun.figures]
    aimed = ((gun, _aiming(model, gun, guns)) for gun in guns)
    return score(model, "BS"), [(gun, effects) for gun, effects in aimed if not effects.forbidden(vocabulary.SHOOTING)]


def _aiming(model: Model, gun: Entry, guns: list[Entry]) -> Effects:
    """A targeter serves one weapon: the one that its note names, or else the heaviest that has none."""

    def is_named(weapon: Entry, aid: Item) -> bool:
        loads = (link.partition(":")[2].removesuffix(" grenade") + " missile" for link in weapon.see)
        known_as = (weapon.name, *weapon.known_as, *(loads if "missile" in weapon.tags else ()))
        return bool(aid.note) and any(names.key(each).startswith(names.key(aid.note)) for each in known_as)

    def serves(aid: Item) -> bool:
        alike = [each for each in aids if each.entry.ref == aid.entry.ref]
        taken = {weapon.ref for weapon in guns for each in alike if is_named(weapon, each)}
        heaviest_first = sorted(guns, key=lambda weapon: -weapon.number("move_penalty"))
        free = list(dict.fromkeys(weapon.ref for weapon in heaviest_first if weapon.ref not in taken))
        return gun.ref in taken or gun.ref in free[: sum(each.count for each in alike if not each.note)]

    if aids := [item for item in model.items("equipment") if any(map(_is_fitted, item.entry.effects))]:
        fitted = {aid.entry.ref: replace(aid, count=1) for aid in aids if serves(aid)}
        model = replace(model, gear=(*(item for item in model.gear if item not in aids), *fitted.values()))
    return model.effects.using(gun)


def _is_fitted(effect: Effect) -> bool:
    """Not where the effect itself says which weapons it serves."""
    return effect.on in OF_A_SHOT and not any(each.startswith("weapon:") for each in effect.when)


class Aim(NamedTuple):
    """The circumstances that hold for everyone who fires."""

    target: Effects
    modifiers: tuple[Reason, ...]
    is_riding: bool
    """Whether the firers are on something that moves. Mounted guns are steady even so."""
    is_repeat: bool
    """Whether it is the same firer at the same target again, with neither moving."""
    allows_extreme: bool
    situation: Situation
    added_by_height: int
    rules: Rulebook
    form: Form
    clouds: tuple[Entry, ...] = ()
    """Those that the shot goes through."""
    is_from_behind: bool = False
    has_drivers: bool = False
    """Whether it is known who drives. If not, the GM's word that they are driving goes for all who fire."""

    @property
    def cover(self) -> Cover:
        return min(self.situation.cover or Cover.NONE, Cover.HARD)

    def band_for(self, weapon: Entry) -> str | None:
        """None when out of range. An unmeasured range is short."""
        inches = self.situation.inches
        return "short" if inches is None else band_at(inches + self.added_by_height, weapon, self.allows_extreme)

    def impact(self, firer: Firer, is_area: bool = False) -> Impact:
        weapon, band = firer.weapon, self.band_for(firer.weapon) or "long"
        effects = self._effects(firer)
        strength = strength_of(weapon, firer.model, effects)
        if band == "extreme":
            strength -= 1
        subject = "" if is_area else f"{weapon.name}/{strength}"
        return Impact(weapon, strength, band, self.cover is Cover.HARD, is_area, subject, effects)

    def to_hit(self, firer: Firer) -> TargetNumber:
        weapon, effects, band = firer.weapon, self._effects(firer), self.band_for(firer.weapon)
        if band is None:
            return TargetNumber.impossible("To hit", "out of range")
        is_jolted = self.is_riding and firer.model.profile.kind not in MACHINES
        if is_jolted and band != "short":
            return TargetNumber.impossible("To hit", "short range only, when riding")
        if self.clouds and (screen := effects.forbidden(vocabulary.SHOOTING)):
            return TargetNumber.impossible("To hit", f"through {screen.name}")
        if "slow" in weapon.tags and any(reason.id == "stand_and_fire" for reason in self.modifiers):
            return TargetNumber.impossible("To hit", "a slow weapon cannot stand and fire")
        theirs = Effects(self.target.sources, weapon, effects, effects.facts - {vocabulary.WOUNDED.id}, effects.inches)
        others = [reason for reason in self.modifiers if is_jolted or reason.id != "firer_riding"]
        if self.has_drivers and not effects.has(DRIVING.id):
            others = [reason for reason in others if reason.id != "driving"]
        others += theirs.modifiers(vocabulary.ENEMY_HIT)
        if self.is_repeat and not weapon.figures.get("area"):
            others.append(modifier(self.rules["rule:Shooting to hit"], "repeat_shot"))
        hit = rolls.to_shoot(weapon, firer.skill, band, effects, self.rules, others)
        if band == "extreme" and hit.checks:
            return replace(hit, checks=(Check(6), *hit.checks), remark="a 6 first, and −1 S")
        return hit

    def chosen_hit(self, firer: Firer, subject: str) -> TargetNumber:
        return self.form.ruled(subject, self.to_hit(firer))

    def can_hit(self, firer: Firer) -> bool:
        """A score that is merely too high to roll has a base, and one that the rules bar has only a reason."""
        hit = self.to_hit(firer)
        return hit.checks is not None or bool(hit.base.value)

    def grid(self, leading: Sequence[Firer], volley: Sequence[Firer], subject: str) -> Grid:
        """The scores of the first of `leading` that can hit. Spans end wherever a band of any of the volley does."""
        inches, firer = self.situation.inches, self._first_that_can_hit(leading)
        if inches and not self.form.wants_grid:
            return Grid.of_one(inches, self.cover, self.chosen_hit(firer, subject))
        reaches = {end for each in volley for end in limits(each.weapon, self.allows_extreme).values()}
        ends = {reach - self.added_by_height for reach in reaches}
        ends = ends.union(self.target.distances(), *(each.effects.distances() for each in volley))
        spans, cells, covers = [], [], (Cover.NONE, Cover.SOFT, Cover.HARD)
        cuts = sorted(end for end in ends if end > 0) or [Fraction(1)]
        beyond = [inches] if inches and inches > cuts[-1] else []
        for end in cuts + beyond:
            aims = [self._replace(situation=replace(self.situation, inches=end, cover=cover)) for cover in covers]
            limit = "unlimited" if end + self.added_by_height >= FURTHEST else f"to {number(end)}″"
            limit = f"over {number(cuts[-1])}″" if end in beyond else limit
            there = aims[0]._first_that_can_hit(leading)
            spans.append(Span(end, limit, (aims[0].band_for(there.weapon) or "").capitalize()))
            cells.append([aim.to_hit(there) for aim in aims])
        chosen = min(sum((inches or 0) > (span.inches or 0) for span in spans), len(spans) - 1)
        cells[chosen][self.cover] = self.chosen_hit(firer, subject)
        rows, is_compact = tuple(map(tuple, cells)), len(cuts) > MOST_ROWS
        return Grid(tuple(spans), self.rules.manifest.covers, rows, chosen, self.cover, is_compact)

    def notes(self) -> list[str]:
        return [f"Height adds {self.added_by_height}″ to the range."] if self.added_by_height else []

    def _first_that_can_hit(self, firers: Sequence[Firer]) -> Firer:
        return next(filter(self.can_hit, firers), firers[0]) if firers[1:] else firers[0]

    def _effects(self, firer: Firer) -> Effects:
        measured = replace(self.situation, inches=self.situation.inches or Fraction(0))
        effects = firer.effects.plus(*self.clouds).facing(self.target).at(measured)
        sees_heat = effects.allowed(vocabulary.INFRA_VISION)
        return effects.given({vocabulary.SEES_HEAT: sees_heat, vocabulary.FROM_BEHIND: self.is_from_behind})


def ask_aim(scene: Scene, victim: Model, rules: Rulebook, form: Form, is_blast: bool = False) -> Aim:
    """A blast has asked for its range already, and has little use for the usual modifiers."""
    rule, target, situation = rules["rule:Shooting to hit"], scene.target.effects(victim, rules), scene.situation
    situation = situation.assuming(target_moved=gauges.last_move(scene.target, scene.state))
    troops = (model for model in scene.attacker.standing if model.profile.kind not in MACHINES)
    is_riding = any(gauges.is_under_way(scene.attacker, model, scene.state) for model in troops)
    clouds = ask_inside(scene, form, "Through", vocabulary.SHOOTING, vocabulary.HIT)
    form.new_row(rare=is_blast)
    is_big = victim.profile.kind in ("vehicle", "dreadnought", "structure") and "open" not in victim.profile.tags
    modifiers = [
        *rolls.toggles(
            form,
            rule,
            COMMON,
            large_target=is_big or target.has("large"),
            firer_riding=is_riding,
            stand_and_fire=is_being_charged(scene),
        ),
        rolls.other_modifier(form),
    ]
    form.new_row(rare=True)
    is_riding = bool(form.setting("firer_riding", is_riding, 0, 1))
    has_drivers = any(DRIVING in crews.implied(scene.attacker, model) for model in scene.attacker.standing)
    modifiers += rolls.toggles(form, rule, RARE, driving=has_drivers and is_riding)
    is_repeat, allows_extreme = form.toggle("repeat", "Same target again"), form.toggle("extreme", "Extreme range")
    form.new_row(rare=True)
    if not is_blast:
        form.offer_range(situation)
    form.offer_target_moved(situation)
    modifiers.append(modifier(rule, "fast_target", times=(situation.target_moved or 0) // 10))
    camouflage = target.modifiers(vocabulary.ENEMY_HIT_STILL)
    has_moved = situation.target_moved or gauges.moved_in_its_last_turn(scene.target, scene.state)
    if camouflage and form.toggle("still", "It kept still", not has_moved):
        modifiers += camouflage
    is_from_behind = not is_blast and target.has("shield") and form.toggle("behind", "From side or rear")
    form.new_row(rare=True)
    own, other = (
        form.choice(f"{who} height", f"{who}'s height", [f"{who} {each}" for each in HEIGHTS], height)
        for who, unit in (("Firer", scene.attacker), ("Target", scene.target))
        for height in [gauges.altitude(unit, scene.state)]
    )
    added = gauges.HEIGHT_BAND * max(other - own, own - other - FREE_BANDS_DOWN, 0)
    aim = Aim(target, tuple(modifiers), is_riding, is_repeat, allows_extreme, situation, added, rules, form)
    return aim._replace(clouds=tuple(clouds), is_from_behind=is_from_behind, has_drivers=has_drivers)


def is_being_charged(scene: Scene) -> bool:
    """Whether the target has charged the firers in this very phase."""
    state, charger = scene.state, scene.target
    if state is None or scene.attacker.id not in charger.linked(IN_MELEE):
        return False
    return charger.deeds.get(CHARGED) == state.moment == charger.links[IN_MELEE, scene.attacker.id]


def spotting(model: Model, quarry: Model) -> Breakdown:
    """The inches within which the one finds the other in hiding."""
    sight = Breakdown((Reason("I", score(model, "I")), *quarry.effects.modifiers(vocabulary.ENEMY_SPOTTING)))
    effects = model.effects.facing(quarry.effects).given({vocabulary.LIVING: quarry.profile.kind not in LIFELESS})
    return effects.changed(vocabulary.SPOTTING, sight)


def limits(weapon: Entry, allows_extreme: bool = False) -> dict[str, Fraction]:
    """How far each of its range bands reaches."""
    long = weapon.figures["long"]
    reaches = {"short": exact(weapon.figures.get("short", long)), "long": exact(long)}
    if allows_extreme and (furthest := weapon.number("long") * weapon.number("extreme")):
        reaches["extreme"] = furthest
    return {band: Fraction(FURTHEST) if reach is None else reach for band, reach in reaches.items()}


def band_at(inches: Fraction, weapon: Entry, allows_extreme: bool = False) -> str | None:
    bands = limits(weapon, allows_extreme).items()
    return next((band for band, reach in bands if inches <= reach or reach == FURTHEST), None)
