"""One unit fires a volley, of any mix of weapons, at another."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import COVERED, ONCE, Form
from gm_assistant.combat.harm import AtRandom, Divided, Harm, Volley
from gm_assistant.combat.line import VictimLine, Wounds
from gm_assistant.combat.markers import Marker, UnderMarkers
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, vocabulary
from gm_assistant.games.rogue_trader.procedures import victims
from gm_assistant.games.rogue_trader.procedures.aim import Aim, Firer, ask_aim, is_being_charged, spotting
from gm_assistant.games.rogue_trader.procedures.bursts import ask_burst, ask_lingering, deviation_of, hotspots, jamming
from gm_assistant.games.rogue_trader.procedures.deviation import Deviation
from gm_assistant.games.rogue_trader.procedures.guns import guns_of, usual_radius
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.into_melee import STRAYS_ON, IntoMelee, ask_friends
from gm_assistant.games.rogue_trader.procedures.weapon_notes import weapon_asides, weapon_notes
from gm_assistant.games.rogue_trader.statuses import FIRED
from gm_assistant.games.rogue_trader.weapons import has_effect, inflicted
from gm_assistant.plugin.calculation import Aside, Calculation, Scene
from gm_assistant.plugin.firing import FirePlan, Salvo
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.situation import Situation
from gm_assistant.rules.status import HIDDEN, IN_MELEE
from gm_assistant.wording import in_sentence, listed, number

CLOSE = Situation(Fraction(0))
AIMS = ("At the vehicle or mount", "At its crew or rider", "At either: 4+ is the vehicle")
STRAYS = (
    "By our own rule, a marker that deviates by more than its radius misses."
    " To see where it lands and then say how many it covers, tick Markers placed by hand, under More."
)


class Shots(NamedTuple):
    """One salvo, as it strikes."""

    salvo: Salvo[Firer]
    impact: Impact
    hit: TargetNumber
    numbers: victims.Shown
    """The scores that follow a hit."""
    marker: Marker | None = None
    deviation: Deviation | None = None


class Fire(NamedTuple):
    """What holds for every shot of a volley."""

    scene: Scene
    aim: Aim
    line: list[Model]
    """All who can be hit, in the order that they are."""
    aura: int
    is_placed: bool
    """Whether the markers are where they will stay, and so are not rolled for."""

    def all_shots(self, salvos: list[Salvo[Firer]], first: Model) -> list[Shots]:
        """The scores of aimed shots are those against `first`."""
        return [self._shots(each, self.aim.impact(each.firer, bool(each.covered)), first) for each in salvos]

    def _shots(self, salvo: Salvo[Firer], impact: Impact, first: Model) -> Shots:
        aim, rules, form = self.aim, self.aim.rules, self.aim.form
        hit = aim.chosen_hit(salvo.firer, salvo.name)
        if not salvo.covered:
            [blow] = impact.blows(hit, self.scene.target, [first], rules, form, self.aura)
            return Shots(salvo, impact, hit, impact.strip("", blow).numbers)
        impact = jamming(impact, self.line[: salvo.covered], rules)
        is_guess = not (aim.situation.in_sight or "indirect" in salvo.weapon.tags)
        deviation = deviation_of(impact, aim.situation, is_guess, aim.is_repeat, rules, form)
        marker, numbers = ask_burst(impact, hit, self.line, salvo.covered, self.aura, self.scene, rules, form)
        is_rolled = salvo.can_hit and not self.is_placed
        # One whose size is rolled for is taken to be of the average size.
        scatter = deviation if deviation.radius else replace(deviation, radius=usual_radius(salvo.weapon))
        marker = replace(marker, name=salvo.name, scatter=scatter if is_rolled else None)
        marker = replace(marker, covered=0) if salvo.has_strayed else marker
        return Shots(salvo, impact, hit, (*numbers, deviation.test), marker, deviation)

    def toll(
        self, fired: list[Shots], lines: list[list[Model]], divider: TargetNumber | None, at_random: bool
    ) -> CasualtyRoll:
        """Of shots that all wound, or all give one status. The markers are laid first."""
        markers = tuple(each.marker for each in fired if each.marker for _ in range(each.salvo.shots))
        reached = self.line if markers else [model for line in lines for model in line]
        tally = victims.tally(self.scene.target, reached, self.aim.rules, fired[0].impact.inflicts)
        volleys = [self._volley(fired, self.scene.target, line, tally.room, self.aura) for line in lines]
        aimed = Divided(divider, *volleys) if divider else AtRandom(volleys[0]) if at_random else volleys[0]
        harm = UnderMarkers(tally.room, markers, aimed) if markers else aimed
        return victims.toll_of_fire(self.scene, tally, harm, [each.impact for each in fired], self.aim.rules)

    def stray_toll(self, fired: list[Shots], friends: UnitState) -> CasualtyRoll:
        line, rules = victims.exposed(friends), self.aim.rules
        tally = victims.tally(friends, line, rules, fired[0].impact.inflicts)
        volley, impacts = self._volley(fired, friends, line, tally.room, 0), [each.impact for each in fired]
        return victims.toll_of_fire(replace(self.scene, target=friends), tally, volley, impacts, rules)

    def _volley(self, fired: list[Shots], unit: UnitState, line: list[Model], room: Wounds, aura: int) -> Volley:
        def attack(shots: Shots) -> Attack:
            blows = shots.impact.blows(shots.hit, unit, line, self.aim.rules, self.aim.form, aura)
            return Attack(shots.salvo.name, shots.salvo.shots, blows, "following-fire" in shots.salvo.weapon.tags)

        aimed = tuple(attack(each) for each in fired if not each.marker)
        return Volley(VictimLine({model.id: room[model.id] for model in line}), aimed)


def shooting(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    attacker, target, in_sight = scene.attacker, scene.target, victims.exposed(scene.target)
    plan = FirePlan[Firer](attacker, FIRED, scene.state, form)
    plan.add(guns_of(scene, in_sight[0], rules))
    nobody = Calculation(
        notes=(f"Nobody in {attacker.name} is shooting.",), tallies=(victims.tally(target, in_sight, rules),)
    )
    if not plan.groups:
        return nobody
    aim = ask_aim(scene, in_sight[0], rules, form)
    form.new_row(rare=True)
    aura, at_random = form.choice("aura", "Aura", victims.AURAS), form.toggle("random", "Random casualties")
    if any("slow" in arms[0].weapon.tags for group in plan.groups for arms in group.options):
        form.offer_firer_moved(scene.situation.assuming(firer_moved=gauges.has_moved(attacker, scene.state)), "Moved")
    form.new_row(rare=True)
    is_placed = form.is_set(COVERED)
    if any(arm.covers for arm in plan.at_any_range):
        is_placed = form.toggle(ONCE + "placed", "Markers placed by hand", is_placed)
        form.offer_sight(scene.situation, "Out of sight")
    if not (salvos := plan.ask(aim.can_hit, len(in_sight), may_stray=is_placed)):
        return replace(nobody, notes=(*nobody.notes, *plan.notes()), firers=plan.rows())

    friends, direct = ask_friends(scene, form), [salvo for salvo in salvos if not salvo.covered]
    lines, divider = [in_sight], None
    if direct and not friends:
        lines, divider = _ask_lines(scene, aim.band_for(direct[0].weapon), form)
    if len(direct) == len(salvos) and all(inflicted(salvo.weapon) for salvo in salvos):
        # Nobody webs the same model twice.
        caught = target.models_with.get(rules.status_named(inflicted(salvos[0].weapon)), ())
        lines = [sorted(line, key=lambda model: model in caught) for line in lines]
    fire = Fire(scene, aim, in_sight, aura, is_placed)
    fired = fire.all_shots(salvos, lines[0][0])
    # Wounds are counted together, and each status by itself.
    sorts: dict[str, list[Shots]] = {}
    for shots in fired:
        sorts.setdefault(shots.impact.inflicts, []).append(shots)
    tolls = tuple(fire.toll(each, lines, divider, at_random and not friends) for each in sorts.values())
    resolver: Casualties | IntoMelee = Casualties(tolls)
    if friends and direct:
        divider = form.ruled("", TargetNumber.at_least("Strays", f"it hits {friends.name}", STRAYS_ON))
        strays = (fire.stray_toll(each, friends) for each in sorts.values())
        resolver = IntoMelee(divider, tuple(zip(strays, tolls, strict=True)))

    form.new_row()
    landed = [each.impact for each in fired if each.marker and each.salvo in plan.fired]
    clouds = [event for impact in landed for event in ask_lingering(impact, in_sight[0], scene, rules, form)]
    used = [(salvo.weapon, [arm.model for arm in salvo.arms]) for salvo in plan.fired]
    weapons, lead = [salvo.weapon for salvo in salvos], next(group for group in plan.groups if group.candidates)
    subject = next((salvo.name for salvo in salvos if salvo.place == lead.place), "")
    grid = aim.grid([arm.firer for arm in lead.candidates], [arm.firer for arm in plan.at_any_range], subject)
    scores = {
        each.salvo.place: (*([divider] if divider and not each.marker else []), each.hit, *each.numbers)
        for each in fired
    }
    differs = bool(lines[1:]) or any(_varies(toll.harm) for toll in tolls)
    placings = [(each.salvo.name, each.deviation) for each in fired if each.deviation and is_placed]
    return Calculation(
        grid=replace(grid, weapon=plan.caption(lead)),
        strips=plan.strips(scores, grid),
        notes=(
            *plan.notes(),
            *weapon_notes(weapons),
            *victims.reminders(target, in_sight, [each.impact for each in fired], rules),
            *aim.notes(),
            *([f"These numbers are against {lines[0][0].title}; the odds allow for the others."] if differs else []),
            *dict.fromkeys(_notes(fire, fired, friends)),
        ),
        # Smoke that is placed by hand leaves nothing to roll.
        resolver=resolver if not is_placed or any(map(has_effect, weapons)) else None,
        asides=(
            *(Aside(f"Deviation: {in_sentence(name)}", deviation) for name, deviation in placings),
            *weapon_asides([*(salvo.weapon for salvo in direct), *armour.fields(in_sight[0])]),
        ),
        tallies=resolver.tallies,
        events=(*gauges.shots(attacker, used, plan.acted(), scene.state), *clouds),
        areas=tuple(area for impact in landed for area in hotspots(impact.weapon, form))[:1],
        firers=plan.rows(scores),
    )


def _notes(fire: Fire, fired: list[Shots], friends: UnitState | None) -> Iterator[str]:
    scene, rules = fire.scene, fire.aim.rules
    attacker, target, first = scene.attacker, scene.target, fire.line[0]
    foes = scene.state.linked(attacker, IN_MELEE) if scene.state else []
    if any(foe.id != target.id or not is_being_charged(scene) for foe in foes):
        yield f"{attacker.name} is in a melee. Only its models that are not in contact may fire."
    if HIDDEN in target.statuses:
        yield _spotting(attacker, target, first)
    for carrier, hull in gauges.vehicles_under(target, first, scene.state)[:1]:
        if carrier.id != target.id and "open" not in hull.profile.tags:
            yield f"{target.name} is shut inside {carrier.name}, and cannot be hit. Shoot at the vehicle."
    if not scene.situation.in_sight:
        yield f"{target.name} is out of sight, and only an area weapon can be fired at what is unseen."
    for salvo, marker in ((each.salvo, each.marker) for each in fired):
        if marker and marker.scatter:
            yield STRAYS
        if marker and friends:
            yield f"Use Blast for any of {friends.name} under a marker."
        if not salvo.arms[0].hindrance:
            yield from gauges.warnings(scene, salvo.arms[0].model, salvo.weapon, rules)


def _varies(harm: Harm) -> bool:
    """Whether some of its victims need other scores than the first."""
    every: list[tuple[Blow, ...]] = []
    if isinstance(harm, UnderMarkers):
        every += (blows for marker in harm.markers for blows in marker.blows.values())
    aimed = harm.aimed if isinstance(harm, UnderMarkers) else harm
    if isinstance(aimed, Volley | AtRandom):
        every += (attack.blows for attack in aimed.volleys[0].attacks)
    return any(one is not other and one.ways() != other.ways() for blows in every for one, other in pairwise(blows))


def _spotting(attacker: UnitState, target: UnitState, quarry: Model) -> str:
    lookouts = [run[0] for run in attacker.runs]
    best = max((spotting(model, quarry) for model in lookouts), key=lambda each: each.total)
    aids = f" ({listed(reason.why.lower() for reason in best.reasons[1:])})" if best.reasons[1:] else ""
    sees_heat = any(model.effects.at(CLOSE).allowed(vocabulary.INFRA_VISION) for model in lookouts)
    heat = " Infra-vision sees it further off through most soft cover." if sees_heat else ""
    return f"{target.name} is hidden: the firers spot it only within {number(best.total)}″{aids}.{heat}"


def _ask_lines(scene: Scene, band: str | None, form: Form) -> tuple[list[list[Model]], TargetNumber | None]:
    """The line that is shot at; or two, with the roll that sends each shot to one of them."""
    in_sight = victims.exposed(scene.target)
    riders = [model for model in victims.carried(scene.target) if model in in_sight]
    others = [model for model in in_sight if model not in riders]
    if not (riders and victims.carriers(scene.target)):
        return [in_sight], None
    form.new_row()
    choice = form.choice("aim", "Aim", AIMS, default=0 if band == "short" else 2)
    if choice < 2:
        return [riders if choice else others], None
    return [others, riders], form.ruled("", TargetNumber.at_least("Vehicle", "or else its crew", 4))
