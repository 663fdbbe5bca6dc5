"""What a unit suffers when a vehicle rams it or it rams, or a mecha stomps on it or overturns it."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from gm_assistant.battle.events import ModelStatusSet
from gm_assistant.battle.units import INSIDE, UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Histogram, Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import POWERED, TRAININGS
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.casualties import outcome_of
from gm_assistant.games.beamstrike.procedures.damage import COUNTED, KILL, UNHARMED, WORST_FIRST, Hit, span_of
from gm_assistant.games.beamstrike.procedures.movement import floats
from gm_assistant.games.beamstrike.turn import MISHAP
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene, Strip, Tally
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Trial, chances_of, extended, followed
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import Status

LASTING = {"GH": statuses.GLANCED, "Stun": statuses.STUNNED}
LARGEST_HULL, WIDEST_GAP = 6, 3


class Trampling(Struct, frozen=True):
    """What becomes of figures in the way of a vehicle, or at an obstacle."""

    unit: UnitState
    fates: dict[str, Node]
    """By figure."""

    @property
    def tallies(self) -> tuple[Tally, ...]:
        counted = {"Killed": None, "Glanced": statuses.GLANCED, "Stunned": statuses.STUNNED}
        return tuple(Tally(self.unit.id, title, dict.fromkeys(self.fates, 1), mark) for title, mark in counted.items())

    def odds(self) -> Odds:
        hardy = {model.id for model in self.unit.standing if profile.lives(self.unit, model) > 1}
        mortal = (fate for model, fate in self.fates.items() if model not in hardy)
        killed = Distribution.of_tries(chances_of(fate)[KILL.headline] for fate in mortal)
        return Odds((Histogram(f"Killed in {self.unit.name}", killed, self.unit.id),))

    def roll(self, cup: Cup) -> Outcome:
        results = {model: followed(fate, cup) for model, fate in self.fates.items()}
        suffered = {model: {each for each in COUNTED if COUNTED[each] == result} for model, result in results.items()}
        others = Counter(each.headline for each in results.values() if each not in WORST_FIRST)
        remarks = ", ".join(f"{count} × {headline}" for headline, count in others.items())
        return Outcome(outcome_of(self.tallies, suffered).counts, Result(remarks) if remarks else None)


def collision(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    kinds = {"In a ram": _ram, "Stomped on": _stomp, "Overturned": _overturn}
    return list(kinds.values())[form.choice("kind", "How", list(kinds))](rules, scene, form)


def _ram(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, chart = scene.target, rules["rule:collisions"].charts[0]
    other = form.count("hull", "The other's hull class", 3, 0, LARGEST_HULL)
    note = "Roll this for each side. PA and AD figures count as hull class 1, and other troops as 0."

    def cells(model: Model) -> list[str]:
        own = profile.hull(model) if profile.is_vehicle(model) else 1 if model.figures.get("armour") in POWERED else 0
        return list(map(str, chart.rows[WIDEST_GAP + max(-WIDEST_GAP, min(other - own, WIDEST_GAP))][1:]))

    def shown(model: Model) -> Readout:
        faces = {cell: [face for face, each in enumerate(cells(model), 1) if each == cell] for cell in cells(model)}
        spans = (f"{span_of(each)}: {'no effect' if cell == 'NE' else cell.lower()}" for cell, each in faces.items())
        return Readout("Ram", "D6", tuple(spans))

    def rammed(model: Model, hit: Node, worsened: Callable[[Result, Status], Result]) -> Node:
        def effect(cell: str) -> Node:
            parts = cell.split(" + ")
            node = hit if "Hit" in parts else UNHARMED
            return extended(node, lambda result: worsened(result, LASTING[parts[-1]])) if parts[-1] in LASTING else node

        row = cells(model)
        return Fork("ram", "D6", lambda face: effect(row[face - 1])) if len(set(row)) > 1 else effect(row[0])

    if (vehicle := vehicles.ask_vehicle(unit, form)) is None:

        def fate(model: Model) -> Node:
            hit = _hit("High", unit, model, rules)
            return rammed(model, hit, lambda result, status: min(result, COUNTED[status], key=WORST_FIRST.index))

        return _trampled(unit, "Within 1″", fate, (note,), rules, form, shown)

    def worsened(result: Result, status: Status) -> Result:
        if vehicles.statuses_from(result) & {*statuses.WRECKS, status}:
            return result
        headline = rules.label(status) if result == UNHARMED else f"{result.headline}, {rules.label(status).lower()}"
        return Result(headline, result.detail, (*result.events, ModelStatusSet(unit.id, (vehicle.id,), status)))

    resolver = Branches(rammed(vehicle, vehicles.Hull(scene, vehicle, rules, cause=MISHAP).pierced(0), worsened))
    return resolver.showing(shown(vehicle), notes=(note,))


def _stomp(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    if form.toggle("cover", "In hard cover that is no crater", profile.cover_of(unit) > 1):
        return Calculation(notes=("Troops in hard or reinforced cover cannot be stomped on.",))
    notes = ("The mecha makes only a half move.",)
    return _trampled(unit, "Within 1½″", lambda model: _hit("Standard", unit, model, rules), notes, rules, form)


def _overturn(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    if (vehicle := vehicles.ask_vehicle(unit, form)) is None:
        return Calculation(notes=(f"{unit.name} has no vehicle.",))
    if vehicle.figures.get("sort") == "Mecha" or floats(vehicle, rules):
        return Calculation(notes=("Mecha, and vehicles that hover or fly, cannot be overturned.",))
    hull, score = _ask_overturner(scene, rules, form)
    if profile.hull(vehicle) >= hull:
        return Calculation(notes=(f"It takes a mecha of hull class {profile.hull(vehicle) + 1} or more.",))
    test = form.ruled("", TargetNumber.modified("To overturn", score))
    upset = Result(
        "Overturned", "It never moves again.", (ModelStatusSet(unit.id, (vehicle.id,), statuses.IMMOBILISED),)
    )
    return Branches(Trial(test, upset, UNHARMED)).showing(test)


def _ask_overturner(scene: Scene, rules: Rulebook, form: Form) -> tuple[int, Reason]:
    """Its hull class and its troop roll. The enemy's giants on foot are offered before a mecha."""
    foes = (each for each in scene.state.units.values() if each.side != scene.target.side) if scene.state else ()
    giants = {
        f"By a {model.profile.name}": profile.troop_roll(model, rules, unit)
        for unit in foes
        for model in unit.standing
        if profile.may(model, terms.STOMPING)
    }
    options = [*giants, "By a mecha"]
    if giants and (score := giants.get(options[form.choice("by", "By", options)])):
        return int(rules["rule:alien-forces"].number("overturning_hull")), score
    hull = form.count("mecha", "The mecha's hull class", 4, 0, LARGEST_HULL)
    crew = rules[f"training:{TRAININGS[form.choice('crew', 'Its crew', [f'{each} crew' for each in TRAININGS], 1)]}"]
    return hull, modifier(crew, "crew_roll", f"{crew.name} crew")


def _hit(damage: str, unit: UnitState, model: Model, rules: Rulebook) -> Node:
    return Hit(Entry("weapon", "Impact", figures={"damage": damage}), unit, model, rules).fate()


def _trampled(
    unit: UnitState,
    reach: str,
    fate: Callable[[Model], Node],
    notes: tuple[str, ...],
    rules: Rulebook,
    form: Form,
    shown: Callable[[Model], Readout] | None = None,
) -> Calculation:
    """Each figure in reach leaps clear with a troop roll, or meets its fate."""
    exposed = [model for model in unit.falling_order if profile.is_on_foot(model) and model.post not in INSIDE]
    if not exposed:
        return Calculation(notes=(f"{unit.name} has nobody on foot.",))
    line = exposed[: form.count("models", reach, 1, 1, len(exposed))]

    def escape(model: Model) -> TargetNumber:
        return form.ruled("", TargetNumber.modified("To escape", profile.troop_roll(model, rules, unit)))

    resolver = Trampling(unit, {model.id: Trial(escape(model), UNHARMED, fate(model)) for model in line})
    strip = Strip("", (escape(line[0]), *([shown(line[0])] if shown else [])))
    return Calculation(strips=(strip,), notes=notes, resolver=resolver, tallies=resolver.tallies)
