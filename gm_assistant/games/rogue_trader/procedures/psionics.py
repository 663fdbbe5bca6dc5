"""A psyker uses a power."""

from msgspec.structs import replace

from gm_assistant.battle import features
from gm_assistant.battle.events import Acted, Event, Gauged, ModelStatusSet, StatusSet
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import ONCE, Form
from gm_assistant.combat.harm import Gated, Harm, Volley, blast
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import morale
from gm_assistant.games.rogue_trader.gauges import PSI_POINTS, psi_points
from gm_assistant.games.rogue_trader.procedures import targets, victims
from gm_assistant.games.rogue_trader.procedures.impact import Impact, has_effect
from gm_assistant.games.rogue_trader.procedures.shooting import weapon_asides
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.games.rogue_trader.statuses import CONFUSED
from gm_assistant.games.rogue_trader.turn import USED_A_POWER
from gm_assistant.plugin.calculation import Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, Node, Trial
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook

SURE_FROM = 12
MOST_POINTS = 200


def psionics(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    known = [(model, item.entry) for model in unit.standing for item in model.items("power")]
    offered = known or [(unit.standing[0], power) for power in rules.entries("power")]
    titles = [f"{model.title}: {power.name}" if known else power.name for model, power in offered]
    psyker, power = offered[form.choice("power", "Power", titles)]
    has_pool = "psi_level" in psyker.figures
    points = form.count(
        ONCE + "points", "Psi-points", psi_points(unit, psyker) if has_pool else SURE_FROM, 0, MOST_POINTS
    )
    cost, defender = (
        int(power.number("cost")),
        morale.figurehead(target, "WP") if "whole-unit" in power.tags else victims.exposed(target)[0],
    )
    enhance = augment = 0
    if "mental" in power.tags:
        form.new_row()
        enhance = form.count(ONCE + "enhance", "Points to lower WP", 0, 0, max(points - cost, 0))
        most = psi_points(target, defender) if "psi_level" in defender.figures else 0 if scene.state else MOST_POINTS
        augment = form.count(ONCE + "augment", "Points to raise it", 0, 0, most)
    is_sure = points >= SURE_FROM or "innate" in power.tags
    sure = TargetNumber.automatic("Psi test", "no test at 12 points or more")
    test = form.ruled(
        power.name, sure if is_sure else TargetNumber.at_most("Psi test", Reason("Psi-points left", points))
    )
    will = (Reason("augmented", augment), Reason("enhanced attack", -enhance))
    calculation = (_attack if _is_aimed_at_models(power) else _feat)(power, psyker, test, will, scene, rules, form)
    spending = [(unit, psyker, min(cost + enhance, points)), (target, defender, augment)]
    warnings = {
        f"{psyker.title} has too few psi-points for it.": cost > points,
        f"{psyker.title} is confused, and cannot use powers.": CONFUSED in unit.statuses_of(psyker),
    }
    [strip] = calculation.strips
    return replace(
        calculation,
        strips=(Strip("", (Readout("Cost", str(cost + enhance), ("pass or fail",)), *strip.numbers)),),
        notes=(
            *(note for note, applies in warnings.items() if applies),
            " ".join(power.summary.replace("\n- ", "\n").splitlines()),
        ),
        asides=weapon_asides([power]),
        events=(
            Acted(unit.id, USED_A_POWER),
            *(
                Gauged(owner.id, model.id, PSI_POINTS, max(psi_points(owner, model) - amount, 0))
                for owner, model, amount in spending
                if amount and "psi_level" in model.figures
            ),
        ),
    )


def _is_aimed_at_models(power: Entry) -> bool:
    return has_effect(power) and not {"helpful", "whole-unit"} & set(power.tags)


def _psychic_save(victim: Model, will: tuple[Reason, ...], form: Form) -> TargetNumber:
    return form.ruled("", TargetNumber.at_most("Psychic save", Reason("WP", score(victim, "WP")), *will))


def _attack(
    power: Entry, psyker: Model, test: TargetNumber, will: tuple[Reason, ...], scene: Scene, rules: Rulebook, form: Form
) -> Calculation:
    target, in_sight, is_area = scene.target, victims.exposed(scene.target), "area" in power.figures
    hurt = in_sight[: form.count("covered", "In the area", len(in_sight), 1, len(in_sight)) if is_area else 1]
    impact = Impact(power, int(power.number("strength")), is_area=is_area)
    aims = "rolls-to-hit" in power.tags
    hit = (
        form.ruled(power.name, targets.to_hit(targets.ballistic(score(psyker, "BS"), rules), ()))
        if aims
        else targets.SURE_HIT
    )

    def against(model: Model) -> Blow:
        blow = impact.blow(hit, model, victims.aura_on(target, model, rules), rules, form)
        return replace(blow, saves=(_psychic_save(model, will, form),)) if "mental" in power.tags else blow

    blows, tally = target.for_each(hurt, against), victims.tally_for(target, hurt, impact.mark)
    harm: Harm = (
        blast(power.name, tally.room, blows)
        if is_area
        else Volley(VictimLine(tally.room), (Attack(power.name, 1, blows),))
    )
    resolver = Casualties((victims.toll_of_fire(scene, tally, Gated(test, harm), [], rules),))
    return Calculation(
        strips=(impact.strip("", blows[0], test, *[hit] * aims),), resolver=resolver, tallies=resolver.tallies
    )


def _feat(
    power: Entry, psyker: Model, test: TargetNumber, will: tuple[Reason, ...], scene: Scene, rules: Rulebook, form: Form
) -> Calculation:
    """A power that works or fails as a whole."""
    unit, target, mark = scene.attacker, scene.target, str(power.figures.get("inflicts", ""))
    events: list[Event] = [features.placed(power)] if features.lingers(power) else []
    if "whole-unit" in power.tags:
        events.append(StatusSet(target.id, mark))
    elif "ends" in power.figures:
        events += [
            StatusSet(target.id, status, on=False) for status in target.statuses if status == power.figures["ends"]
        ]
    elif mark:
        # A new aura takes the place of the old.
        old = [
            each
            for each in unit.condition(psyker.id).marks
            if (known := rules.get(f"power:{each}")) and known.number("aura")
        ]
        events += [ModelStatusSet(unit.id, (psyker.id,), each, on=False) for each in old if power.number("aura")]
        events.append(ModelStatusSet(unit.id, (psyker.id,), mark))
    works: Node = Result(f"{power.name} works", events=tuple(events))
    saves = [_psychic_save(morale.figurehead(target, "WP"), will, form)] if "mental" in power.tags else []
    if saves:
        works = Trial(saves[0], Result(f"{target.name} resists it"), works)
    resolver = Branches(Trial(test, works, Result(f"{power.name} fails")))
    return resolver.showing(test, *saves)
