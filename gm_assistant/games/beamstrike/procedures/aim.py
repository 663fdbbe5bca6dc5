"""The score to hit: its circumstances, how it varies with range and cover, and whether a hit is critical."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.clouds import clouds_in
from gm_assistant.battle.survey import survey_of
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.dice import goal
from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import morale, profile, statuses, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import BANDS, COVERS, HEAVY, SUPPORT, TANK_GUN
from gm_assistant.plugin.calculation import Grid, Result, Scene, Span
from gm_assistant.plugin.resolvers import Fork, Node, chance_that
from gm_assistant.remembering import by_identity
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.vocabulary import FIRER_MOVED, Term
from gm_assistant.wording import number

MISS, HIT, CRITICAL = Result("Miss"), Result("Hit"), Result("Critical hit")
HEIGHTS = {"Level ground": None, "Firer is higher": terms.HIGHER, "Firer is lower": terms.LOWER}
NO_WEAPON = Entry("weapon", "")
JUST_UNDER = Fraction(1, 100)


class Firer(NamedTuple):
    """A model with one form of one weapon."""

    model: Model
    weapon: Entry
    is_dodged: bool = False
    covered: int = 0
    """The figures under its blast or cone, or 0 for an aimed shot."""
    name: str = ""
    """For its shots, where the weapon's own would not tell them from others."""
    fellows: tuple[Model, ...] = ()
    """All who fire these shots, where that is known."""

    @property
    def title(self) -> str:
        return self.name or self.weapon.name


class Aim(NamedTuple):
    """The circumstances that hold for everyone who fires."""

    attacker: UnitState
    target: UnitState
    rules: Rulebook
    situation: Situation = Situation()
    facts: frozenset[Term] = frozenset({terms.DEPLOYED})
    modifiers: tuple[Reason, ...] = ()
    is_hull_down: bool = False
    in_smoke: bool = False
    altitude: Fraction = Fraction(0)
    """What the target's height adds to the range."""
    is_close_combat: bool = False

    @property
    def is_deployed(self) -> bool:
        return terms.DEPLOYED in self.facts

    def distance(self, inches: Fraction) -> Fraction:
        """With the target's height. Adding fractions is slow, even where one is 0."""
        return inches + self.altitude if self.altitude else inches

    def effects(self, firer: Firer) -> Effects:
        (model, weapon, *_), unit, rules = firer, self.attacker, self.rules
        own = _armed(profile.effects(model, rules, unit), model, weapon)
        gunners = [model] if profile.is_on_foot(model) else unit.standing
        is_manual = weapon.group in (HEAVY, TANK_GUN) and not (profile.is_vehicle(model) or own.has("automatic"))
        facts = dict.fromkeys(self.facts, True) | {
            terms.UNTRAINED: is_manual and not any(profile.may(each, terms.GUNNERY) for each in gunners),
            terms.SHAKEN: terms.SHAKEN in self.facts and not morale.ignores_it(model, rules),
        }
        return own.given(facts).at(self.situation)

    def shot(self, firer: Firer, victim: Model) -> "Shot":
        own, enemy = self.effects(firer), profile.effects(victim, self.rules, self.target)
        if not firer.is_dodged:
            enemy = enemy.without(lambda entry: terms.DODGES.id in entry.figures)
        enemy = enemy.given(dict.fromkeys(self.facts.intersection(terms.WEATHER), True))
        enemy = enemy.struck_by(firer.weapon).facing(own)
        sizes = () if self.is_hull_down else enemy.plus(self.rules["rule:hit-modifiers"]).modifiers(terms.SIZE)
        size = tuple(replace(each, why="its size") for each in sizes)
        return Shot(self, firer, own.facing(enemy), enemy, size, self._bar(firer, own), self._is_helpless(firer, enemy))

    def bar(self, firer: Firer) -> str:
        """Why it cannot be fired at any range, if so."""
        return self._bar(firer, self.effects(firer))

    def reaches(self, firer: Firer, inches: Fraction) -> bool:
        return band_at(self.distance(inches), firer.weapon, self.rules) is not None and not self.bar(firer)

    def _bar(self, firer: Firer, own: Effects) -> str:
        weapon = firer.weapon
        if statuses.FLYING_HIGH in self.target.statuses:
            return "the target is flying high"
        if weapon.group in (HEAVY, TANK_GUN) and needs_deploying(firer) and not self.is_deployed:
            return "it is not deployed"
        if not self.situation.in_sight and "indirect" not in weapon.tags:
            return "out of sight"
        if not self.situation.in_sight and not own.plus(self.rules["rule:hit-modifiers"]).allowed(terms.INDIRECT_FIRE):
            return "it needs an array" if profile.is_vehicle(firer.model) else "it needs a deployed support targeter"
        return f"{cause.name} forbids it" if (cause := own.forbidden(terms.AIMING)) else ""

    def _is_helpless(self, firer: Firer, enemy: Effects) -> bool:
        """A stunned figure is slain by a gun, but takes its chance with a blast."""
        is_near = self.is_close_combat or self.rules["rule:glancing-hits-and-stuns"].number("slain_at_any_range")
        is_exposed = terms.ON_FOOT.id in enemy.facts and "blast" not in firer.weapon.figures
        return bool(is_near and is_exposed and enemy.forbidden(terms.DEFENDING))


@by_identity(4096)
def _armed(effects: Effects, model: Model, weapon: Entry) -> Effects:
    """With the facts that hold whenever the model fires this weapon."""
    own = effects.using(weapon)
    facts = {
        terms.SUPPORT_WEAPON: weapon.group == SUPPORT,
        terms.TANK_GUN: weapon.group == TANK_GUN,
        terms.TARGETER: weapons.has_targeter(model, weapon) and not own.forbidden(terms.TARGETING),
        terms.CHOSEN_WEAPON: weapons.is_chosen(model, weapon),
    }
    return own.given(facts)


class Shot(NamedTuple):
    """One firer against one victim, with the effects on each."""

    aim: Aim
    firer: Firer
    own: Effects
    enemy: Effects
    size: tuple[Reason, ...]
    bar: str
    """Why it cannot be fired, if so."""
    is_sure: bool
    """Whether it slays with no roll."""

    def reaches(self, inches: Fraction) -> bool:
        return not self.bar and band_at(self.aim.distance(inches), self.firer.weapon, self.aim.rules) is not None

    def depth(self, inches: Fraction, cover: Cover) -> Cover:
        """What the victim's cover counts as."""
        enemy = self.enemy.at(replace(self.aim.situation, inches=inches, cover=cover))
        return deepened(cover, enemy, self.aim.in_smoke and not self.own.immune(terms.SMOKE))

    def to_hit(self, inches: Fraction, cover: Cover) -> TargetNumber:
        (model, weapon, *_), aim, rules = self.firer, self.aim, self.aim.rules
        if self.bar or (band := band_at(aim.distance(inches), weapon, rules)) is None:
            return TargetNumber.impossible("To hit", self.bar or "out of range", "2D6")
        if self.is_sure:
            return TargetNumber.automatic("To hit", "it is stunned", "2D6")
        rule, situation = rules["rule:hit-modifiers"], replace(aim.situation, inches=inches, cover=cover)
        enemy, is_blinded = self.enemy.at(situation), not self.own.immune(terms.SMOKE)
        in_smoke = aim.in_smoke and is_blinded
        depth = deepened(cover, enemy, in_smoke)
        is_near = _within(aim.distance(inches), rule.number("targeter_range"), rules)
        own = self.own.at(replace(situation, cover=depth)).given({terms.NEAR: is_near})
        reasons = [_training(model, rules), *own.plus(rule).modifiers(terms.HIT), modifier(rule, COVERS[depth])]
        if "thrown" in weapon.tags or ("indirect" in weapon.tags and profile.is_hero(model)):
            reasons += own.modifiers(terms.GRENADE)
        is_smoky = terms.THROUGH_SMOKE in aim.facts or (in_smoke and rules["rule:smoke"].number("also_when_inside"))
        if is_smoky and is_blinded:
            reasons.append(modifier(rule, "smoke"))
        if terms.AIRBORNE in aim.facts:
            is_anti_air = "air" in weapon.figures
            reasons.append(modifier(weapon, "air", "airborne") if is_anti_air else modifier(rule, "airborne"))
        reasons += (*self.size, *enemy.modifiers(terms.ENEMY_HIT), *aim.modifiers)
        dice = "+".join(["2D6", *own.dice(terms.HIT)])
        return TargetNumber.on_dice("To hit", dice, modifier(weapon, band, weapon.name), *reasons)


def deepened(cover: Cover, victim: Effects, in_smoke: bool = False) -> Cover:
    depth = cover + victim.total(terms.COVER) + (1 if in_smoke else 0)
    return Cover(max(0, min(depth, Cover.REINFORCED)))


def _training(model: Model, rules: Rulebook) -> Reason:
    level = profile.training(model, rules)
    return modifier(level, "crew_hit" if profile.is_vehicle(model) else "hit", level.name.lower())


def skill(model: Model, rules: Rulebook) -> list[Reason]:
    """What it adds with any weapon."""
    return [_training(model, rules), *profile.effects(model, rules).using(NO_WEAPON).modifiers(terms.HIT)]


def _within(inches: Fraction, edge: Fraction, rules: Rulebook) -> bool:
    return inches <= edge if rules["rule:range-bands"].number("edge_is_nearer") else inches < edge


def band_at(inches: Fraction, weapon: Entry, rules: Rulebook) -> str | None:
    """None where it cannot fire so far, or so near."""
    rule, reach = rules["rule:range-bands"], weapon.number("range")
    if inches > reach:
        return None
    band, *bounded, farthest = BANDS
    # Only the first two bands overlap in the book.
    if not (_within(inches, rule.number(band), rules) or reach <= rule.number(band)):
        band = next((each for each in bounded if inches <= rule.number(each)), farthest)
    return band if band in weapon.figures else None


def needs_deploying(firer: Firer) -> bool:
    model, weapon, *_ = firer
    if profile.is_on_foot(model):
        return weapon.group in (SUPPORT, HEAVY) or model.effects.depends_on(terms.DEPLOYED)
    return model.profile.kind == "emplacement" and "automatic" not in model.profile.tags


def smoke_between(scene: Scene) -> tuple[bool, bool]:
    """Whether the map has the shot going out of smoke or across it, and whether it has the target inside."""
    if scene.state is None or not (clouds := clouds_in(scene.state)):
        return False, False
    start, end = map(survey_of(scene.state).point, (scene.attacker, scene.target))
    around = [cloud for cloud in clouds if end and cloud.holds(end)]
    return any(start and end and each not in around and each.is_between(start, end) for each in clouds), bool(around)


def ask_aim(scene: Scene, firers: Sequence[Firer], victim: Model, is_close: bool, rules: Rulebook, form: Form) -> Aim:
    target, state, situation = scene.target, scene.state, scene.situation
    attacker = profile.as_it_fires(scene.attacker, state)
    in_battle, facts = state and attacker.id in state.units, dict[Term, bool]()
    flies = profile.is_aircraft(victim)
    drives = profile.is_vehicle(victim) and not flies
    form.new_row()
    if any(map(needs_deploying, firers)):
        is_set_up = statuses.DEPLOYED in attacker.statuses or not in_battle
        facts[terms.DEPLOYED] = form.toggle("deployed", "Deployed", is_set_up)
    is_through, is_in = smoke_between(scene)
    facts[terms.THROUGH_SMOKE] = form.toggle("smoke", "Through smoke", is_through)
    in_smoke = form.toggle("in smoke", "In smoke", is_in)
    is_dug_in = drives and form.toggle("hull down", "Hull down", statuses.HULL_DOWN in target.statuses)
    is_aloft = statuses.LANDED not in target.statuses or "drop-ship" in victim.profile.tags
    facts[terms.AIRBORNE] = flies and form.toggle("airborne", "Airborne", is_aloft)
    is_low = facts[terms.AIRBORNE] and form.toggle("low", "Flying low", statuses.FLYING_LOW in target.statuses)
    other = Reason("GM", form.count("other", "Hit ±", 0, -9, 9))
    form.new_row(rare=True)
    if any("indirect" in each.weapon.tags for each in firers):
        form.offer_sight(situation, "Indirect")
    facts[terms.COMMANDED] = is_guided = profile.is_vehicle(firers[0].model) and profile.is_commanded(attacker, state)
    for each in terms.WEATHER:
        prevails = bool(state and state.uses(each.id) and not is_guided)
        facts[each] = form.toggle(each.id.replace("-", "_"), rules.manifest.switches()[each.id].name, prevails)
    is_wavering = bool(state and in_battle and morale.is_wavering(attacker.side, state, rules))
    facts[terms.SHAKEN] = form.toggle("shaken", "Army shaken", is_wavering)
    form.new_row(rare=True)
    if height := list(HEIGHTS.values())[form.choice("height", "Height", list(HEIGHTS))]:
        facts[height] = True
    if any(profile.is_on_foot(each.model) or each.model.effects.depends_on(FIRER_MOVED) for each in firers):
        form.offer_firer_moved(situation, "Firer moved")
    if profile.is_on_foot(victim) or drives:
        form.offer_target_moved(situation)
    else:
        situation = replace(situation, target_moved=None)
    holding = frozenset(fact for fact, holds in facts.items() if holds)
    if is_close:
        situation = situation.assuming(inches=rules["rule:close-combat"].number("reach"))
    altitude = rules["rule:aircraft"].number("low_altitude") if is_low else Fraction(0)
    return Aim(attacker, target, rules, situation, holding, (other,), is_dug_in, in_smoke, altitude, is_close)


def first_to_reach(shots: Sequence[Shot], inches: Fraction) -> Shot:
    return next((each for each in shots if each.reaches(inches)), shots[0]) if shots[1:] else shots[0]


def grid_of(aim: Aim, lead: Sequence[Firer], rest: Sequence[Firer], victim: Model, form: Form) -> Grid:
    """The score of the first of `lead` that reaches, in each cover, at every range where anyone's changes."""
    if (inches := aim.situation.inches) and (cover := aim.situation.cover) is not None and not form.wants_grid:
        firer = next((each for each in lead if aim.reaches(each, inches)), lead[0])
        return Grid.of_one(inches, cover, form.ruled(firer.title, aim.shot(firer, victim).to_hit(inches, cover)))
    leading = [aim.shot(each, victim) for each in lead]
    shots = [leading[0], *(aim.shot(each, victim) for each in rest)]
    bands, reaches = aim.rules["rule:range-bands"], [each.firer.weapon.number("range") for each in shots]
    edges = {*map(bands.number, BANDS[:-1]), aim.rules["rule:hit-modifiers"].number("targeter_range"), *reaches}
    farthest = max(max(reaches) - aim.altitude, Fraction(1))
    edges = {edge - aim.altitude for edge in edges if edge > aim.altitude} | {farthest}
    own_edges = {edge for each in shots for edge in each.own.distances() | each.enemy.distances()}
    limits = {edge: f"to {number(edge)}″" for edge in edges | own_edges}
    if not bands.number("edge_is_nearer"):
        limits |= {edge - JUST_UNDER: f"under {number(edge)}″" for edge in edges}
    within = [edge for edge in sorted(limits) if edge <= farthest]

    @cache
    def to_hit(inches: Fraction, cover: Cover) -> TargetNumber:
        return first_to_reach(leading, inches).to_hit(inches, cover)

    others = shots[1:]
    tests = {edge: [to_hit(edge, Cover.NONE), *(each.to_hit(edge, Cover.NONE) for each in others)] for edge in within}
    sums = {edge: [(test.base.value, test.modifiers) for test in found] for edge, found in tests.items()}
    changes = (edge for edge, after in pairwise(sums) if edge in own_edges or sums[edge] != sums[after])
    spans = [Span(edge, limits[edge]) for edge in (*changes, farthest)]
    if (inches := aim.situation.inches) is None:
        span = min(1, len(spans) - 1)
    elif (span := sum(inches > (each.inches or 0) for each in spans)) == len(spans):
        spans.append(Span(inches, f"over {number(farthest)}″"))
    cover = profile.cover_of(aim.target) if aim.situation.cover is None else aim.situation.cover
    cells = [[to_hit(each.inches, depth) for depth in Cover] for each in spans]
    first = first_to_reach(leading, spans[span].inches or Fraction(0))
    cells[span][cover] = form.ruled(first.firer.title, cells[span][cover])
    return Grid(tuple(spans), aim.rules.manifest.covers, tuple(map(tuple, cells)), span, cover, is_compact=True)


def rolled(test: TargetNumber, rules: Rulebook) -> Node:
    """Ends in a miss, a hit or a critical hit."""
    if test.checks is None:
        return MISS
    check, has_criticals = test.last_check, bool(rules["rule:critical-hits"].number("bonus"))
    return _rolled(check.score if test.checks else 2, check.dice.partition("+")[2], has_criticals)


@lru_cache(maxsize=128)
def _rolled(needed: int, extra_dice: str, has_criticals: bool) -> Node:
    def result(natural: int, extra: int = 0) -> Result:
        if natural + extra < needed:
            return MISS
        return CRITICAL if has_criticals and natural == 12 and 11 + extra >= needed else HIT

    def last_roll(purpose: str, dice: str, score: int, then: Callable[[int], Result]) -> Fork:
        totals = odds_of(dice).weights
        sorts = ("critical", CRITICAL), ("", HIT)
        grades = tuple((note, tuple(total for total in totals if then(total) == sort)) for note, sort in sorts)
        return Fork(purpose, dice, then, goal.graded(dice, grades, str(Check(score, dice)), goal.HIT))

    def added(natural: int) -> Fork:
        return last_roll("added to hit", extra_dice, max(needed - natural, 1), partial(result, natural))

    if extra_dice:
        return Fork("to hit", "2D6", {natural: added(natural) for natural in range(2, 13)}.__getitem__)
    return last_roll("to hit", "2D6", needed, result)


@lru_cache(maxsize=128)
def hits(node: Node) -> tuple[Fraction, Fraction]:
    """The chances of an ordinary hit, and of a critical one."""
    return chance_that(node, HIT.__eq__), chance_that(node, CRITICAL.__eq__)
