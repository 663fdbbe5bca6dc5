"""Single rolls: troop rolls, suppression, calls for support, demolition and bad landings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import blast
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import arsenal, profile, turn
from gm_assistant.games.beamstrike.checks.army import can_paint
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import damage, vehicles
from gm_assistant.games.beamstrike.procedures.fighters import hand_weapons, label
from gm_assistant.games.beamstrike.procedures.firing import can_be_suppressed
from gm_assistant.games.beamstrike.procedures.movement import ask_conditions, explained
from gm_assistant.games.beamstrike.profile import carries
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip, Tally
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, Node, Trial, Tries, thrown
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import first_true, number

MOST_ROLLS = 30
SURE = TargetNumber.automatic("", "")


def commonest(models: Sequence[Model], key: str) -> Model:
    """One with the training or the armour that most of them have."""
    sorts = [model.figures.get(key) for model in models]
    return models[sorts.index(Counter(sorts).most_common(1)[0][0])]


def troop_roll(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule, levels = scene.target, rules["rule:Close combat"], defaultdict[str, list[Model]](list)
    for model in unit.falling_order:
        levels[profile.training(model, rules).name + " crew" * profile.is_vehicle(model)].append(model)
    titles = sorted(levels, key=lambda title: -len(levels[title]))
    alike = levels[titles[form.choice("who", "Who", titles)]]
    is_phase = bool(scene.state and scene.state.moment.phase == turn.CLOSE_COMBAT.name)
    is_close, usual = form.toggle("close", "To act in close combat", is_phase), len(alike)
    if is_close:
        able = (model for model in alike if not unit.statuses_of(model) & {turn.GLANCED, turn.STUNNED})
        usual = 1 if rule.number("one_roll_for_a_squad") else sum(1 + carries(model, "Initiative") for model in able)
    count = form.count("rolls", "Rolls", usual, 1, MOST_ROLLS)
    modifiers = (
        modifier(rule, "leader", times=is_close and any(map(profile.leads, unit.standing))),
        Reason("GM", form.count("other", "Roll ±", 0, -5, 5)),
    )
    test = form.ruled("", TargetNumber.modified("Troop roll", profile.troop_roll(alike[0], rules), *modifiers))
    tries = Tries(test, count, "Passed")
    return Calculation(
        strips=(Strip("", (test,)),), resolver=tries, asides=_asides(rule) if is_close else (), results=tries.results
    )


def _asides(rule: Entry) -> tuple[Aside, ...]:
    return tuple(Aside(throw.name, Branches(thrown(throw))) for throw in rule.rolls)


def suppressors(unit: UnitState, state: BattleState | None) -> list[UnitState]:
    others = (other for link, other in unit.links if link in (turn.UNDER_FIRE, turn.SUPPRESSED_BY))
    return [state.units[each] for each in others if each in state.units] if state else []


def suppression_test(unit: UnitState, state: BattleState | None, rules: Rulebook, form: Form) -> TargetNumber:
    rule = rules["rule:Suppression"]
    troops = [model for model in unit.falling_order if model.profile.kind == "troop"] or unit.falling_order
    forms = (
        each
        for foe in suppressors(unit, state)
        for model in foe.unit.models
        for each in arsenal.everything(model, rules)
    )
    guns = [each for each in forms if "suppresses" in each.tags]
    cover = form.choice("cover", "Cover", turn.COVER_CHOICES, profile.cover_of(unit))
    form.new_row()
    has_leader = any(map(profile.leads, unit.standing))
    holds = {
        "leader_in_squad": has_leader,
        "leader_near": not has_leader and form.toggle("leader", "Leader within 12″"),
        profile.cover_key(cover): True,
        "below_half": 2 * len(unit.standing) < unit.unit.size,
        "beam_or_flame": form.toggle(
            "beam", "Under beam, flame or sun fire", any("beam-or-flame" in each.tags for each in guns)
        ),
        "total_2_or_3": form.toggle(
            "total", "Under Total 2 or 3 fire", any(vehicles.total_number(vehicles.class_of(each)) > 1 for each in guns)
        ),
    }
    suit = profile.armour(commonest(troops, "armour"), rules)
    modifiers = [modifier(suit, "suppression", suit.name), *(modifier(rule, key) for key, on in holds.items() if on)]
    return TargetNumber.modified(
        "Suppression test", profile.troop_roll(commonest(troops, "training"), rules), *modifiers
    )


def suppression_replies(unit: UnitState, state: BattleState | None) -> tuple[Reply, Reply]:
    firers = [other for other in unit.linked(turn.UNDER_FIRE) if state and other in state.units]
    settled = tuple(Linked(unit.id, turn.UNDER_FIRE, other, on=False) for other in firers)
    pinned: tuple[Event, ...] = (
        StatusSet(unit.id, turn.SUPPRESSED),
        *(Linked(unit.id, turn.SUPPRESSED_BY, other) for other in firers),
    )
    freed = () if firers else (StatusSet(unit.id, turn.SUPPRESSED, on=False),)
    sequel = "It makes for better cover, and fires at −2."
    return Reply(PASSED, (*settled, *freed)), Reply(FAILED, (*settled, *pinned), sequel)


def suppression(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    if not (can_be_suppressed(scene.target) or turn.SUPPRESSED in scene.target.statuses):
        return Calculation(notes=(f"{scene.target.name} has no living troops on foot, so cannot be suppressed.",))
    test = form.ruled("", suppression_test(scene.target, scene.state, rules, form))
    passed, failed = (
        Result(each.name, each.sequel, each.events) for each in suppression_replies(scene.target, scene.state)
    )
    resolver = Branches(Trial(test, passed, failed))
    return resolver.showing(test)


def call_score(unit: UnitState, callers: list[Model], state: BattleState | None, rules: Rulebook) -> Reason:
    """The best that any of these callers needs."""

    def is_senior(model: Model) -> bool:
        return not profile.is_artificial(model) and bool(profile.leads(model) or carries(model, "Scout"))

    has_command = profile.is_commanded(unit, state)
    holds = {
        "command_vehicle": has_command or any(carries(model, "Sensor array") for model in callers),
        "leader": any(is_senior(model) or profile.is_hero(model) for model in callers),
        "leader_in_squad": any(map(is_senior, unit.standing)) and not all(map(profile.is_artificial, callers)),
        "no_leader": True,
    }
    return modifier(rules["rule:Fire support"], first_true(holds))


def fire_support(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    army = state.units_of(unit.side) if state else []
    modules = [(each, model) for each in army for model in each.standing if "module" in model.profile.tags]
    ready = [(each, model) for each, model in modules if turn.SPENT not in each.statuses_of(model)]
    painters = [
        model
        for model in unit.standing
        if can_paint(model) and not unit.statuses_of(model) & {turn.GLANCED, turn.STUNNED}
    ]
    is_moving = bool(state and any(state.moment.phase == phase.name for phase in turn.MOVES))
    count = form.count("modules", "Modules called", max(len(ready), 1), 1, MOST_ROLLS)
    tries = Tries(
        form.ruled("", TargetNumber.modified("Each module", call_score(unit, painters or unit.standing, state, rules))),
        count,
        "Strikes",
    )
    warnings = {
        f"Nobody in {unit.name} can paint a target.": not painters,
        "Robots and androids cannot usually call. We allow those that come with a laser painter.": bool(painters)
        and all(map(profile.is_artificial, painters)),
        "The call takes the place of its move, and the strikes land in the next fire phase.": is_moving,
        f"Modules left in this player turn: {len(ready)} of {len(modules)}.": bool(army),
        "The target must be in sight within 40″. Resolve each strike with Automatic hit.": True,
    }
    # Firing would give away a concealed painter, and its squadmates may still shoot.
    has_fired = len(unit.standing) == 1 and turn.CONCEALED not in unit.statuses and not is_moving
    spent: Iterator[Event] = (ModelStatusSet(each.id, (model.id,), turn.SPENT) for each, model in ready[:count])
    return Calculation(
        strips=(Strip("", (tries.test,)),),
        notes=tuple(note for note, applies in warnings.items() if applies),
        resolver=tries,
        results=tries.results,
        events=(*spent, *[Acted(unit.id, turn.FIRED)] * has_fired),
    )


def _wrecking_tools(unit: UnitState, rules: Rulebook) -> dict[str, tuple[Entry, bool]]:
    """By name, each with whether a sapper has it. Strikes from off the table come last."""
    tools: dict[str, tuple[Entry, bool]] = {}
    for model in sorted(unit.standing, key=lambda model: not carries(model, "Sapper")):
        for each in (*arsenal.everything(model, rules), *hand_weapons(model, rules) * profile.is_on_foot(model)):
            tools.setdefault(each.name, (each, bool(carries(model, "Sapper"))))
    strikes = (arsenal.loaded(Entry("weapon", "Strike"), each) for each in rules.entries("munition"))
    tools |= {each.name: (each, False) for each in strikes}
    return {
        name: (tool, is_sapper)
        for name, (tool, is_sapper) in tools.items()
        if tool.kind == "melee" or vehicles.class_of(tool) in (*DAMAGE_CLASSES[1:], VARIES)
    }


def demolition(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    rule, tools = rules["rule:Demolition"], _wrecking_tools(scene.target, rules)
    chart = rule.charts[0]
    row = chart.rows[form.choice("structure", "Structure", [str(row[0]) for row in chart.rows])]
    tool, is_sapper = list(tools.values())[form.choice("weapon", "Weapon", list(tools))]
    power = (
        DAMAGE_CLASSES[max(1, min(int(tool.number("class")), 4))] if tool.kind == "melee" else vehicles.class_of(tool)
    )

    def test(power: str) -> TargetNumber:
        column = max(1, min(DAMAGE_CLASSES.index(power) + ("explosive" in tool.tags), len(chart.columns) - 1))
        why, cell = f"{chart.columns[column]} on {str(row[0]).lower()}", row[column]
        if isinstance(cell, str):
            return form.ruled(power, TargetNumber.impossible("To demolish", why, "D10"))
        modifiers = modifier(rule, "sapper", times=is_sapper), modifier(rule, power.lower().replace(" ", "_"))
        return form.ruled(power, TargetNumber.on_dice("To demolish", "D10", Reason(why, int(cell)), *modifiers))

    def attempt(power: str) -> Node:
        return Trial(
            test(power), Result("Demolished", "Anyone in it or on it takes a Standard hit."), Result("It stands")
        )

    resolver = Branches(damage.of_any_class(power, rules, attempt))
    shown = Readout("Damage", "D6", ("roll its class first",)) if power == VARIES else test(power)
    easier = rules["rule:Hit modifiers"].number("building")
    return Calculation(
        strips=(Strip("", (shown,)),),
        notes=(f"Roll this for each hit. A shot at a building is at +{number(easier)}.",),
        resolver=resolver,
        asides=_asides(rule),
        results=resolver.results,
    )


def _reach(model: Model, rules: Rulebook) -> Fraction:
    """How far it would jump with a jet pack."""
    if not profile.is_on_foot(model):
        return model.profile.number("jump")
    usual = profile.armour(model, rules).number("jump") * (model.figures.get("training") != "Civilian")
    return usual and usual + rules["rule:Jet packs"].number("scout_jump") * carries(model, "Scout")


def jump(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule = scene.target, rules["rule:Jet packs"]
    able = [model for model in unit.falling_order if _reach(model, rules)]
    if not able:
        return Calculation(notes=(f"Nobody in {unit.name} can jump.",))
    equipped = [model for model in able if carries(model, "Jet pack") or carries(model, "Mecha jet pack")]
    jumpers: dict[str, Model] = {}
    for model in equipped or able:
        jumpers.setdefault(label(unit, model), model)
    first = list(jumpers.values())[form.choice("model", "Who", list(jumpers))]
    shares = ask_conditions(first, scene, form)
    longest = prod(shares.values(), start=_reach(first, rules))
    form.new_row()
    height = form.count("height", "Height to clear ″", 0, 0, int(longest))
    reasons = (f"{number(longest)}″ clears {number(longest / 2)}″", *explained(shares))
    length = Readout("Jump", f"{number(min(longest, 2 * (longest - height)))}″", reasons)

    def accident(model: Model) -> TargetNumber:
        suit = profile.armour(model, rules)
        base = (
            modifier(rule, "mecha_accident", "Mecha")
            if profile.is_vehicle(model)
            else modifier(suit, "accident", suit.name)
        )
        scout = modifier(rule, "scout_accident", "scout", -carries(model, "Scout"))
        return form.ruled("", TargetNumber.on_dice("Accident", "2D6", base, scout))

    strips = (Strip("", (length, accident(first))),)
    notes: tuple[str, ...] = ("Roll only for a landing out of sight or in a trench, or a drop of more than the jump.",)
    notes += (f"Nobody in {unit.name} has a jet pack.",) * (not equipped)
    if profile.is_vehicle(first):
        crash = vehicles.Hull(scene, first, rules, cause=turn.MISHAP).pierced(0)
        landing = Branches(Trial(accident(first), crash, Result("Lands safely")))
        return Calculation(strips=strips, notes=notes, resolver=landing, results=landing.results)
    line = sorted(filter(profile.is_on_foot, equipped or able), key=lambda model: model is not first)
    jumping = line[: form.count("models", "Landing blind", len(line), 1, len(line))]
    tally = Tally(unit.id, "Killed", {model.id: 1 for model in jumping})
    blows = unit.for_each(jumping, lambda model: Blow(SURE, accident(model), ()))
    landings = Casualties((CasualtyRoll(tally, blast("Landing", tally.room, blows), unit.name),))
    return Calculation(strips=strips, notes=notes, resolver=landings, tallies=(tally,))
