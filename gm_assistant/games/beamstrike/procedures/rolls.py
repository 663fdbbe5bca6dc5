"""Single rolls: troop rolls, calls for support and demolition."""

from collections import defaultdict

from gm_assistant.battle.events import Acted, Event, ModelStatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.checks.army import can_paint
from gm_assistant.games.beamstrike.kinds import DAMAGE_CLASSES, VARIES
from gm_assistant.games.beamstrike.procedures import damage, vehicles
from gm_assistant.games.beamstrike.procedures.fighters import hand_weapons
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Node, Trial, Tries, thrown
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import first_true, number

MOST_ROLLS = 30


def troop_roll(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, rule, levels = scene.target, rules["rule:close-combat"], defaultdict[str, list[Model]](list)
    for model in unit.falling_order:
        level = profile.troop_roll(model, rules, unit).why
        levels[f"{level} crew" if profile.is_vehicle(model) else level].append(model)
    titles = sorted(levels, key=lambda title: -len(levels[title]))
    alike = levels[titles[form.choice("who", "Who", titles)]]
    is_phase = bool(scene.state and scene.state.moment.phase == turn.CLOSE_COMBAT)
    usual, modifiers = len(alike), []
    if is_close := form.toggle("close", "To act in close combat", is_phase):
        every = (unit.effects(model, rules) for model in alike)
        tries = sum(1 + each.total(terms.TRIES) for each in every if not each.forbidden(terms.ACTING))
        usual = 1 if rule.number("one_roll_for_a_squad") else tries
        if any(map(profile.leads, unit.standing)) and not alike[0].effects.forbidden(terms.BEING_LED):
            modifiers.append(modifier(rule, "leader"))
    form.new_row()
    count = form.count("rolls", "Rolls", usual, 1, MOST_ROLLS)
    modifiers.append(Reason("GM", form.count("other", "Roll ±", 0, -5, 5)))
    test = form.ruled("", TargetNumber.modified("Troop roll", profile.troop_roll(alike[0], rules, unit), *modifiers))
    rolls, asides = Tries(test, count, "Passed"), _asides(rule) if is_close else ()
    closing = (each for model in alike if is_close for each in unit.effects(model, rules).reminders(terms.ON_CLOSING))
    notes = tuple(dict.fromkeys(closing))
    return Calculation(strips=(Strip("", (test,)),), notes=notes, resolver=rolls, asides=asides, results=rolls.results)


def _asides(rule: Entry) -> tuple[Aside, ...]:
    return tuple(Aside(throw.name, Branches(thrown(throw))) for throw in rule.rolls)


def call_score(unit: UnitState, callers: list[Model], has_command: bool, rules: Rulebook) -> Reason:
    """The best that any of these callers needs."""

    def is_senior(model: Model) -> bool:
        return not profile.is_artificial(model) and profile.may(model, terms.CALLING_AS_LEADER)

    has_sensors = any(unit.effects(model, rules).allowed(terms.CALLING_AS_COMMAND) for model in callers)
    holds = {
        "command_vehicle": has_command or has_sensors,
        "leader": any(is_senior(model) or profile.is_hero(model) for model in callers),
        "leader_in_squad": any(map(is_senior, unit.standing)) and not all(map(profile.is_artificial, callers)),
        "no_leader": True,
    }
    return modifier(rules["rule:fire-support"], first_true(holds))


def fire_support(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    caller = profile.as_it_fires(unit, state)
    army = state.units_of(unit.side) if state else []
    modules = [(each, model) for each in army for model in each.standing if "module" in model.profile.tags]
    ready = [(each, model) for each, model in modules if statuses.SPENT not in each.statuses_of(model)]
    equipped = ((each, caller.effects(each, rules)) for each in unit.standing if can_paint(each))
    painters = [each for each, own in equipped if own.allowed(terms.PAINTING) and not own.forbidden(terms.ACTING)]
    is_moving = bool(state and state.moment.phase in turn.MOVES)
    count = form.count("modules", "Modules called", max(len(ready), 1), 1, MOST_ROLLS)
    score = call_score(caller, painters or unit.standing, profile.is_commanded(caller, state), rules)
    tries = Tries(form.ruled("", TargetNumber.modified("Each module", score)), count, "Strikes")
    warnings = {
        f"Nobody in {unit.name} can paint a target.": not painters,
        "Robots and androids cannot usually call. We allow those that come with a laser painter.": bool(painters)
        and all(map(profile.is_artificial, painters)),
        "The call takes the place of its move, and the strikes land in the next fire phase.": is_moving,
        f"Modules left in this player turn: {len(ready)} of {len(modules)}.": bool(army),
        "The target must be in sight within 40″. Resolve each strike with Automatic hit.": True,
    }
    events: list[Event] = [ModelStatusSet(each.id, (model.id,), statuses.SPENT) for each, model in ready[:count]]
    # Firing would give away a concealed painter, and its squadmates may still shoot.
    if len(unit.standing) == 1 and statuses.CONCEALED not in unit.statuses and not is_moving:
        events.append(Acted(unit.id, statuses.FIRED))
    return Calculation(
        strips=(Strip("", (tries.test,)),),
        notes=tuple(note for note, applies in warnings.items() if applies),
        resolver=tries,
        results=tries.results,
        events=tuple(events),
    )


def _wrecking_tools(unit: UnitState, rules: Rulebook) -> dict[str, tuple[Entry, tuple[Reason, ...]]]:
    """By name, each with the modifiers of its best user. Strikes from off the table come last."""
    tools: dict[str, tuple[Entry, tuple[Reason, ...]]] = {}
    skilled = [(model, unit.effects(model, rules).plus(rules["rule:demolition"])) for model in unit.standing]
    for model, effects in sorted(skilled, key=lambda each: -each[1].total(terms.DEMOLITION)):
        for each in weapons.everything(model, rules) + (
            hand_weapons(model, rules) if profile.is_on_foot(model) else []
        ):
            tools.setdefault(each.name, (each, effects.using(each).modifiers(terms.DEMOLITION)))
    strikes = (weapons.loaded(Entry("weapon", "Strike"), each) for each in rules.entries("munition"))
    tools |= {each.name: (each, ()) for each in strikes}
    return {name: each for name, each in tools.items() if _power(each[0]) in (*DAMAGE_CLASSES[1:], VARIES)}


def _power(tool: Entry) -> str:
    return (
        DAMAGE_CLASSES[max(1, min(int(tool.number("class")), 4))] if tool.kind == "melee" else vehicles.class_of(tool)
    )


def demolition(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    rule, tools = rules["rule:demolition"], _wrecking_tools(scene.target, rules)
    chart = rule.charts[0]
    row = chart.rows[form.choice("structure", "Structure", [str(row[0]) for row in chart.rows])]
    tool, skills = list(tools.values())[form.choice("weapon", "Weapon", list(tools))]
    is_explosive = vehicles.can_be_intercepted(tool) or ("explosive" in tool.tags and rule.number("shells_shift"))
    power, shift = _power(tool), 1 if is_explosive else 0

    def test(power: str) -> TargetNumber:
        column = max(1, min(DAMAGE_CLASSES.index(power) + shift, len(chart.columns) - 1))
        why, cell = f"{chart.columns[column]} on {str(row[0]).lower()}", row[column]
        if isinstance(cell, str):
            return form.ruled(power, TargetNumber.impossible("To demolish", why, "D10"))
        modifiers = *skills, modifier(rule, f"total_{vehicles.total_number(power)}")
        return form.ruled(power, TargetNumber.on_dice("To demolish", "D10", Reason(why, int(cell)), *modifiers))

    def attempt(power: str) -> Node:
        return Trial(
            test(power),
            Result("Demolished", "Anyone in it or on it takes a Standard hit: use Collapse."),
            Result("It stands"),
        )

    resolver = Branches(damage.of_any_class(power, rules, attempt))
    shown = Readout("Damage", "D6", ("roll its class first",)) if power == VARIES else test(power)
    easier = rules["rule:hit-modifiers"].number("building")
    return Calculation(
        strips=(Strip("", (shown,)),),
        notes=(f"Roll this for each hit. A shot at a building is at +{number(easier)}.",),
        resolver=resolver,
        asides=_asides(rule),
        results=resolver.results,
    )
