"""Jump packs, teleporters, and things dropped from the air."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Event, ModelStatusSet, StatusSet, Wounded
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.notation import odds_of
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import gauges, vocabulary
from gm_assistant.games.rogue_trader.procedures import blasts, rolls, victims
from gm_assistant.games.rogue_trader.procedures.deviation import HOURS, Deviation
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.wrecks import LEVELS
from gm_assistant.games.rogue_trader.profile import score, with_statuses
from gm_assistant.games.rogue_trader.statuses import FIRED, JUMPED, MOVED, TELEPORT_FAULT, TWISTED
from gm_assistant.games.rogue_trader.turn import MISHAP
from gm_assistant.plugin.calculation import Aside, Calculation, Drift, Outcome, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Casualties, Fork, Node, thrown
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE, OFF_TABLE

CLEARING = ("Over troops and walls", "Over woods or one storey", "Over a taller building")
JUMP_STRAYS_ON, BEAM_STRAYS_ON = 4, 2
MISSES = ("D6-3", "D6-2", "D6-1", "D20-1", "D20-1")
"""How many inches a dropped thing lands from its mark, by height band."""
ROCK = Entry("weapon", "Rocks")


class Landings(Struct, frozen=True):
    """Each model strays by itself."""

    each: Deviation
    count: int

    def odds(self) -> Odds:
        return self.each.odds()

    def roll(self, cup: Cup) -> Outcome:
        if self.count == 1:
            return self.each.roll(cup)
        landed = [self.each.roll(cup) for _ in range(self.count)]
        strays = [
            f"Model {place}: {each.result.headline.lower()}."
            for place, each in enumerate(landed, 1)
            if each.result and each.drifts[0].inches
        ]
        return Outcome(result=Result(f"{self.count - len(strays)} of {self.count} land on target", " ".join(strays)))


class Drop(Struct, frozen=True):
    """Where a dropped thing comes down."""

    miss: str
    radius: Fraction

    def odds(self) -> Odds:
        return Odds(facts=(Fact("Lands on the target", 1 - odds_of(self.miss).at_least(1)),))

    def roll(self, cup: Cup) -> Outcome:
        inches = max(cup.about("Inches off").total(self.miss), 0)
        hour = cup.about("Direction").roll(HOURS) if inches else HOURS
        headline = f"Lands {inches}″ away at {hour} o'clock" if inches else "Lands on the target"
        return Outcome(result=Result(headline), drifts=(Drift(hour, Fraction(inches), self.radius),))


def jump(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, state = scene.target, scene.state
    if not any(model.effects.touches(vocabulary.JUMP) for model in unit.standing):
        return Calculation(notes=(f"Nobody in {unit.name} has a jump pack.",))
    over = form.choice("over", "Clearing", CLEARING)
    facts = {vocabulary.OVER_WOODS: over == 1, vocabulary.OVER_TOWERS: over == 2}
    reaches = [unit.effects(model, rules).given(facts).total(vocabulary.JUMP) for model in unit.standing]
    reaches = [each for each in reaches if each > 0] or [1]
    form.new_row()
    count = form.count("models", "Jumping", len(reaches), 1, len(reaches))
    inches = form.count("distance", "Distance ″", min(reaches), 1, min(reaches))
    test = form.ruled("", TargetNumber.at_least("Deviates", "each model", JUMP_STRAYS_ON))
    numbers = Readout("Longest jump", f"{min(reaches)}″"), test, Readout("By", "D6″", ("at most half the jump",))
    until = state.schedule.end_of_this_turn(state.moment) if state else None
    landings = Landings(Deviation(test, "D6", Fraction(0), Fraction(inches)), count)
    return Calculation(
        strips=(Strip("", numbers),),
        notes=("Jumping into a fight is a charge. They may shoot or drop grenades from any point of the jump.",),
        resolver=landings,
        results=(Result("They have jumped"),),
        events=(Acted(unit.id, MOVED, is_told=False), StatusSet(unit.id, JUMPED, until=until)),
    )


def teleport(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, load = scene.target, int(rules["rule:Planetary landings"].number("teleport_load"))
    is_too_many = len(unit.standing) > load
    notes = [f"A chamber takes {load}. Split those who go off as a unit, to have it recorded."] if is_too_many else []
    if not form.choice("way", "Way", ("Down to the table", "Back to the ship"), OFF_TABLE not in unit.statuses):
        test = form.ruled("", TargetNumber.at_least("Deviates", "the whole party, by D6″", BEAM_STRAYS_ON))
        down = () if is_too_many or unit.links else (StatusSet(unit.id, OFF_TABLE, on=False),)
        landing = Deviation(test, "D6", Fraction(0))
        return Calculation(strips=(Strip("", (test,)),), notes=tuple(notes), resolver=landing, events=down)
    own = [model.effects for model in unit.standing]
    notes.append("The signal must have kept still for a whole turn. All within 3″ of it go.")
    away = () if is_too_many else (StatusSet(unit.id, OFF_TABLE), StatusSet(unit.id, TELEPORT_FAULT, on=False))
    fetched = Result("Teleported", events=away)
    if form.toggle("homer", "Homer", any(each.allowed(vocabulary.HOMING) for each in own)):
        return Branches(fetched).showing(TargetNumber.automatic("Locks on", "a homer"), notes=notes)
    if not any(each.allowed(vocabulary.SIGNALLING) for each in own):
        notes.append(f"{unit.name} lists no communicator to give the signal.")
    is_faulty = form.toggle("fault", "A 1 was rolled before", TELEPORT_FAULT in unit.statuses)
    needed, nothing = 6 if is_faulty else 5, Result("Nothing happens", "It may try again next turn.")
    mishap: Node = Result("A fault", "From now on it needs a 6.", (StatusSet(unit.id, TELEPORT_FAULT),))
    if is_faulty:
        mishap = _accident(unit, away, rules)
    attempt = Fork("Locks on", "D6", lambda face: mishap if face == 1 else fetched if face >= needed else nothing)
    test = TargetNumber.at_least("Locks on", "after a fault" if is_faulty else "a signal", needed)
    return Branches(attempt).showing(test, Readout("On a 1", "Accident" if is_faulty else "Fault"), notes=notes)


def _accident(unit: UnitState, away: tuple[Event, ...], rules: Rulebook) -> Fork:
    """`away` is empty where the unit is too big to go as one, and then nothing is recorded."""
    table, everyone = thrown(rules["equipment:Teleporter"].throws()[0]), tuple(model.id for model in unit.standing)

    def result(face: int) -> Result:
        row, events = table.then(face), away
        if away and face <= 2:
            events = (Wounded(unit.id, victims.wounds_left(unit, unit.standing), everyone, MISHAP),)
        elif away and face == 3:
            events = (*away, ModelStatusSet(unit.id, everyone, TWISTED))
        return Result(f"Accident {face}", str(row), events)

    return replace(table, purpose="Accident", then=result)


def dropping(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, target = scene.attacker, scene.target
    flyers = [model for model in unit.falling_order if gauges.can_fly(model)] or unit.falling_order
    band = form.choice("height", "Height", LEVELS, gauges.height_band(unit, flyers[0]))
    grenades = [item.entry for model in unit.standing for item in model.items("weapon") if "grenade" in item.entry.tags]
    things = [*{each.ref: each for each in grenades}.values(), ROCK]
    thing = things[form.choice("thing", "Drops", [each.name for each in things])]
    miss = Readout("Inches off", MISSES[band].replace("-", "−"), ("0 or less is a direct hit",))
    notes = ["It cannot drop anything while it is in a fight."] if unit.linked(IN_MELEE) else []
    drop = Drop(MISSES[band], thing.number("area"))
    if thing is not ROCK:
        burst = _burst(thing.forms()[0], with_statuses(unit, flyers[0], rules), scene, rules, form)
        return replace(
            burst,
            strips=(Strip("", (miss,)), *burst.strips),
            notes=(*notes, "Centre the marker where it lands. The odds are for those under it.", *burst.notes),
            asides=(Aside("Where it lands", drop), *burst.asides),
            events=(Acted(unit.id, FIRED), *burst.events),
        )
    form.new_row()
    count, in_sight = form.count("models", "Dropping", len(flyers), 1, len(flyers)), victims.exposed(target)
    dice, _, allowance = MISSES[band].partition("-")
    hit = TargetNumber("Direct hit", Reason(f"on a {dice}", 0), (), (Check(int(allowance), dice, low=True),))
    impact = Impact(ROCK, score(with_statuses(unit, flyers[0], rules), "S") + band)
    blows, tally = (
        impact.blows(form.ruled("", hit), target, in_sight, rules, form),
        victims.tally(target, in_sight, rules),
    )
    harm = Volley(VictimLine(tally.room), (Attack(ROCK.name, count, blows),))
    resolver = Casualties((victims.toll_of_fire(scene, tally, harm, [impact], rules),))
    return Calculation(
        strips=(impact.strip("", blows[0], blows[0].hit),),
        notes=(*notes, "A rock has the dropper's S, +1 for each level. One that misses may land on somebody else."),
        resolver=resolver,
        asides=(Aside("Where one lands", drop),),
        tallies=resolver.tallies,
        events=(Acted(unit.id, FIRED),),
    )


def _burst(grenade: Entry, flyer: Model, scene: Scene, rules: Rulebook, form: Form) -> Calculation:
    """It does not deviate again, and those under it are hit as by one thrown at short range."""
    form.new_row()
    grenade = replace(grenade, tags=tuple(tag for tag in grenade.tags if tag != "slow"))
    covered = victims.ask_covered(form, grenade.number("area"), scene.target)
    effects, other = flyer.effects.using(grenade).at(scene.situation), rolls.other_modifier(form)
    hit = form.ruled(grenade.name, rolls.to_shoot(grenade, score(flyer, "BS"), "short", effects, rules, [other]))
    impact = Impact(grenade, int(grenade.number("strength")), is_area=True, user=effects)
    return blasts.under_the_marker(impact, hit, None, None, covered, scene, rules, form)
