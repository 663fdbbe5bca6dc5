"""Single rolls: troop rolls, suppression, calls for support, demolition and bad landings."""

from collections import Counter
from collections.abc import Iterator

from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import blast
from gm_assistant.combat.target import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.game.calculation import Aside, Calculation, Readout, Result, Scene, Strip, Tally
from gm_assistant.game.resolvers import Branches, Casualties, Toll, Trial, Tries, thrown
from gm_assistant.play.events import Acted, Event, Linked, Marked, StatusSet
from gm_assistant.play.reminders import FAILED, PASSED, Reply
from gm_assistant.play.state import BattleState
from gm_assistant.play.units import UnitState
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import arsenal, figures, turn
from gm_assistant.systems.beamstrike.checks.army import can_paint
from gm_assistant.systems.beamstrike.figures import carries, modifier
from gm_assistant.systems.beamstrike.kinds import DAMAGE_CLASSES
from gm_assistant.systems.beamstrike.procedures import vehicles
from gm_assistant.systems.beamstrike.procedures.fighters import hand_weapons
from gm_assistant.wording import number

MOST_ROLLS = 30
SURE = TargetNumber.automatic("", "")


def majority(unit: UnitState) -> Model:
    sorts = [(model.figures.get("training"), model.figures.get("armour")) for model in unit.falling_order]
    return unit.falling_order[sorts.index(Counter(sorts).most_common(1)[0][0])]


def troop_roll(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, models = scene.target, {each.figures.get("training"): each for each in scene.target.falling_order}
    levels = sorted(models, key=lambda level: level != majority(unit).figures.get("training"))
    model = models[levels[form.choice("who", "Who", [str(level or "Crew") for level in levels])]]
    alike = sum(each.figures.get("training") == model.figures.get("training") for each in unit.standing)
    is_per_squad = rules["rule:Close combat"].number("one_roll_for_a_squad")
    count = form.count(
        "rolls", "Rolls", 1 if is_per_squad else min(alike + carries(model, "Initiative"), MOST_ROLLS), 1, MOST_ROLLS
    )
    gm = Reason("GM", form.count("other", "Roll ±", 0, -5, 5))
    tries = Tries(
        form.ruled("", TargetNumber.modified("Troop roll", figures.troop_roll(model, rules), gm)), count, "Passed"
    )
    return Calculation(strips=(Strip("", (tries.test,)),), resolver=tries, results=tries.results)


def suppressors(unit: UnitState, state: BattleState | None) -> list[UnitState]:
    others = (other for link, other in unit.links if link in (turn.UNDER_FIRE, turn.SUPPRESSED_BY))
    return [state.units[each] for each in others if each in state.units] if state else []


def suppression_test(unit: UnitState, state: BattleState | None, rules: Rulebook, form: Form) -> TargetNumber:
    rule, trooper = rules["rule:Suppression"], majority(unit)
    forms = (
        each
        for foe in suppressors(unit, state)
        for model in foe.unit.models
        for each in arsenal.everything(model, rules)
    )
    guns = [each for each in forms if "suppresses" in each.tags]
    cover = form.choice("cover", "Cover", list(turn.COVERS.values()), figures.cover_of(unit))
    form.new_row()
    has_leader = any(map(figures.leads, unit.standing))
    holds = {
        "leader_in_squad": has_leader,
        "leader_near": not has_leader and form.toggle("leader", "Leader within 12″"),
        figures.cover_key(cover): True,
        "below_half": 2 * len(unit.standing) < unit.unit.size,
        "beam_or_flame": form.toggle("beam", "Beam, flame or sun", any("beam-or-flame" in each.tags for each in guns)),
        "total_2_or_3": form.toggle(
            "total", "Total 2 or 3", any(vehicles.total_number(vehicles.class_of(each)) > 1 for each in guns)
        ),
    }
    suit = figures.armour(trooper, rules)
    modifiers = [modifier(suit, "suppression", suit.name), *(modifier(rule, key) for key, on in holds.items() if on)]
    return TargetNumber.modified("Suppression test", figures.troop_roll(trooper, rules), *modifiers)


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
    test = form.ruled("", suppression_test(scene.target, scene.state, rules, form))
    passed, failed = (
        Result(each.name, each.sequel, each.events) for each in suppression_replies(scene.target, scene.state)
    )
    resolver = Branches(Trial(test, passed, failed))
    return Calculation(strips=(Strip("", (test,)),), resolver=resolver, results=resolver.results)


def call_score(unit: UnitState, callers: list[Model], state: BattleState | None, rules: Rulebook) -> Reason:
    """The best that any of these callers needs."""

    def is_senior(model: Model) -> bool:
        return not figures.is_artificial(model) and bool(figures.leads(model) or carries(model, "Scout"))

    army = state.units_of(unit.side) if state else [unit]
    has_command = any(carries(model, "Command array") for each in army if each.is_on_table for model in each.standing)
    holds = {
        "command_vehicle": has_command or any(carries(model, "Sensor array") for model in callers),
        "leader": any(is_senior(model) or figures.is_hero(model) for model in callers),
        "leader_in_squad": any(map(is_senior, unit.standing)),
        "no_leader": True,
    }
    return modifier(rules["rule:Fire support"], next(key for key, applies in holds.items() if applies))


def fire_support(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    army = state.units_of(unit.side) if state else []
    modules = [(each, model) for each in army for model in each.standing if "module" in model.profile.tags]
    ready = [(each, model) for each, model in modules if turn.SPENT not in each.marks_on(model)]
    painters = list(filter(can_paint, unit.standing))
    count = form.count("modules", "Modules called", max(len(ready), 1), 1, MOST_ROLLS)
    tries = Tries(
        form.ruled("", TargetNumber.modified("Each module", call_score(unit, painters or unit.standing, state, rules))),
        count,
        "Strikes",
    )
    warnings = {
        f"Nobody in {unit.name} can paint a target.": not painters,
        f"Modules left in this player turn: {len(ready)} of {len(modules)}.": bool(army),
        "The target must be in sight within 40″. Resolve each strike with Automatic hit.": True,
    }
    spent: Iterator[Event] = (Marked(each.id, (model.id,), turn.SPENT) for each, model in ready[:count])
    return Calculation(
        strips=(Strip("", (tries.test,)),),
        notes=tuple(note for note, applies in warnings.items() if applies),
        resolver=tries,
        results=tries.results,
        events=(
            *spent,
            *[Acted(unit.id, turn.FIRED)] * (len(unit.standing) == 1 and turn.CONCEALED not in unit.statuses),
        ),
    )


def demolition(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule = scene.target, rules["rule:Demolition"]
    chart, tools = rule.charts[0], dict[str, tuple[Model, Entry]]()
    for model in sorted(unit.standing, key=lambda model: carries(model, "Sapper")):
        guns = (each for each in arsenal.everything(model, rules) if vehicles.class_of(each) in DAMAGE_CLASSES[1:])
        tools |= {each.name: (model, each) for each in (*guns, *hand_weapons(model, rules))}
    row = chart.rows[form.choice("structure", "Structure", [str(row[0]) for row in chart.rows])]
    model, tool = list(tools.values())[form.choice("weapon", "Weapon", list(tools))]
    damage = vehicles.class_of(tool)
    column = (
        int(tool.number("class")) if tool.kind == "melee" else DAMAGE_CLASSES.index(damage) + ("explosive" in tool.tags)
    )
    column = max(1, min(column, len(chart.columns) - 1))
    why, cell = f"{chart.columns[column]} on {str(row[0]).lower()}", row[column]
    modifiers = (
        modifier(rule, "sapper", times=carries(model, "Sapper")),
        modifier(rule, damage.lower().replace(" ", "_")),
    )
    test = (
        TargetNumber.impossible("To demolish", why)
        if isinstance(cell, str)
        else TargetNumber.on_dice("To demolish", "D10", Reason(why, int(cell)), *modifiers)
    )
    test, easier = form.ruled("", test), rules["rule:Hit modifiers"].number("building")
    resolver = Branches(
        Trial(test, Result("Demolished", "Anyone in it or on it takes a Standard hit."), Result("It stands"))
    )
    return Calculation(
        strips=(Strip("", (test,)),),
        notes=(f"Roll this for each hit. A shot at a building is at +{number(easier)}.",),
        resolver=resolver,
        asides=tuple(Aside(throw.name, Branches(thrown(throw))) for throw in rule.rolls),
        results=resolver.results,
    )


def jump(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule = scene.target, rules["rule:Jet packs"]
    order = sorted(
        unit.falling_order, key=lambda model: not (carries(model, "Jet pack") or carries(model, "Mecha jet pack"))
    )
    jumping, first = order[: form.count("models", "Landing blind", len(order), 1, len(order))], order[0]
    suit = first.profile if figures.is_vehicle(first) else figures.armour(first, rules)
    if not suit.number("jump"):
        return Calculation(notes=(f"{first.title} cannot jump.",))
    longest = suit.number("jump") + rule.number("scout_jump") * carries(first, "Scout")
    height = form.count("height", "Height to clear ″", 0, 0, int(longest))
    length = Readout(
        "Jump",
        f"{number(min(longest, 2 * (longest - height)))}″",
        (f"{number(longest)}″ clears {number(longest / 2)}″",),
    )

    def accident(model: Model) -> TargetNumber:
        base = (
            modifier(rule, "mecha_accident", "Mecha")
            if figures.is_vehicle(model)
            else modifier(figures.armour(model, rules), "accident", str(model.figures.get("armour")))
        )
        return form.ruled(
            "",
            TargetNumber.on_dice(
                "Accident", "2D6", base, modifier(rule, "scout_accident", "scout", -carries(model, "Scout"))
            ),
        )

    strips = (Strip("", (length, accident(first))),)
    if figures.is_vehicle(first):
        landing = Branches(
            Trial(
                accident(first),
                vehicles.Hull(scene, first, rules, cause=turn.MISHAP).pierced(0),
                Result("Lands safely"),
            )
        )
        return Calculation(strips=strips, resolver=landing, results=landing.results)
    jumping = [
        model for model in jumping if not figures.is_vehicle(model) and figures.armour(model, rules).number("jump")
    ]
    tally = Tally(unit.id, "Killed", {model.id: 1 for model in jumping})
    blows = unit.for_each(jumping, lambda model: Blow(SURE, accident(model), ()))
    note = "Roll only for a landing out of sight, or a drop of more than the jump."
    return Calculation(
        strips=strips,
        notes=(note,),
        resolver=Casualties((Toll(tally, blast("Landing", tally.room, blows), unit.name),)),
        tallies=(tally,),
    )
