"""A round of hand-to-hand combat, and how the whole fight is likely to end."""

from fractions import Fraction
from functools import partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.fight import Duel, Ending, Fight, round_winner
from gm_assistant.combat.form import Form
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import Fact, Histogram, Odds, exact_or_estimated
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.games.rogue_trader import morale, weapons
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.blows import TWO_WEAPONS, MeleeSide, Striking, hand_weapons, strikings
from gm_assistant.games.rogue_trader.profile import with_statuses
from gm_assistant.games.rogue_trader.statuses import CHARGED, FOUGHT, FRENZIED, ROUTING
from gm_assistant.games.rogue_trader.turn import PARTING_BLOW
from gm_assistant.plugin.calculation import Calculation, Outcome, Scene, Strip, Tally
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import counted, listed

BEST_WEAPON = "Best weapon"
OPENING = {"charging": "Charged in", "following_up": "Following up", "over_obstacle": "Over a wall"}
MOST_PSI_POINTS = 10

Bands = tuple[MeleeSide, MeleeSide]


class Round(Struct, frozen=True):
    """One round of blows between two units."""

    fight: Fight
    tallies: tuple[Tally, Tally]
    names: tuple[str, str]

    def odds(self) -> Odds:
        results, charts = self.fight.odds(), []
        for side, (line, tally) in enumerate(zip(self.fight.lines, self.tallies, strict=True)):
            of_wounds = len(line.wounds_left) == 1 < line.capacity
            taken = Distribution.of_chances((after[side], chance) for after, chance in results.items())
            subject = tally.label if of_wounds else f"Losses in {self.names[side]}"
            charts.append(Histogram(subject, taken if of_wounds else taken.map(line.fallen), tally.unit))
        labels = {0: f"{self.names[0]} wins the round", None: "A draw", 1: f"{self.names[1]} wins it"}
        chances = dict.fromkeys(labels, Fraction(0))
        for after, chance in results.items():
            chances[round_winner((0, 0), after)] += chance
        return Odds(tuple(charts), tuple(map(Fact, labels.values(), chances.values())))

    def roll(self, cup: Cup) -> Outcome:
        taken = zip(self.tallies, self.fight.lines, self.fight.land(cup), strict=True)
        return Outcome({tally.key: line.spread(wounds) for tally, line, wounds in taken})


def melee(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    one, other = scene.attacker, scene.target
    bands, beats = order_of_blows(rules, scene, form)
    is_parting = any(band.leaving for band in bands)
    cause = PARTING_BLOW if is_parting else ""
    first, second = (replace(victims.tally(band.unit, band.models, rules), cause=cause) for band in bands)
    lines = VictimLine(first.room), VictimLine(second.room)
    this_round = Round(_fight(lines, beats), (first, second), (one.name, other.name))
    is_one_sided = any(band.leaving or ROUTING in band.unit.statuses for band in bands)
    return Calculation(
        strips=tuple(_strip(place, each, bands) for place, beat in enumerate(beats, 1) for each in beat),
        notes=tuple(note for band in bands for note in _notes(band)),
        resolver=this_round,
        outlook=None if is_one_sided else partial(_fought_out, this_round, bands, rules, form),
        tallies=(first, second),
        verdict=None if is_one_sided else partial(_verdict, this_round, bands, rules),
        events=(
            *(Acted(band.unit.id, CHARGED) for band in bands if band.charged),
            *(Acted(band.unit.id, FOUGHT, is_told=False) for band in bands),
            Linked(one.id, IN_MELEE, other.id, on=not is_parting),
        ),
    )


def order_of_blows(rules: Rulebook, scene: Scene, form: Form) -> tuple[Bands, list[list[Striking]]]:
    one, other = scene.attacker, scene.target
    bands = _ask_band(one, other, scene, rules, form), _ask_band(other, one, scene, rules, form)
    return bands, _beats(bands, rules, form)


def _ask_band(unit: UnitState, enemy: UnitState, scene: Scene, rules: Rulebook, form: Form) -> MeleeSide:
    rule, prefix = rules["rule:Hand-to-hand combat"], f"{unit.id}/"
    form.new_row()
    fighting = victims.ask_how_many(form, prefix + "fighting", unit.name, victims.exposed(unit))
    models = [with_statuses(unit, model, rules) for model in fighting]
    hands = unit.for_each(models, hand_weapons)
    held = {weapon.name: weapon for hand in hands for weapon in hand}
    options = [BEST_WEAPON, *held, *([TWO_WEAPONS] if any(len(hand) > 1 for hand in hands) else [])]
    offers = [(each, held.get(each) if unit is scene.attacker else None) for each in options]
    armament = options[form.weapon(prefix + "weapon", "Weapon", offers)]
    modifiers = [rolls.other_modifier(form, prefix)]
    form.new_row()
    won_last = scene.state is not None and morale.won_last_round(unit, enemy, scene.state)
    has_charged = scene.state is not None and unit.did(CHARGED, scene.state.moment)
    opening = rolls.toggles(form, rule, OPENING, prefix, following_up=won_last, charging=has_charged)
    modifiers += rolls.toggles(form, rule, {"uphill": "Uphill"}, prefix)
    has_force_weapon = any("force" in weapon.tags for hand in hands for weapon in hand)
    psi_points = form.count(prefix + "psi", "Psi", 0, 0, MOST_PSI_POINTS) if has_force_weapon else 0
    form.new_row(rare=True)
    modifiers += rolls.toggles(form, rule, {"frenzied": "Frenzied"}, prefix, frenzied=FRENZIED in unit.statuses)
    gyrinx = rolls.toggles(form, rule, {"gyrinx": "Gyrinx"}, prefix)
    swooping, leaving = form.toggle(prefix + "air", "From the air"), form.toggle(prefix + "leaving", "Breaking off")
    charged = any(reason.id == "charging" for reason in opening)
    # Flyers get nothing for charging or following up.
    first_round = tuple(reason for reason in opening if reason.value < 0 or not swooping)
    aura, always = form.choice(prefix + "aura", "Aura", victims.AURAS), (*modifiers, *gyrinx)
    return MeleeSide(
        unit, models, aura, armament, always, first_round, charged, swooping, leaving, len(gyrinx), psi_points
    )


def _beats(bands: Bands, rules: Rulebook, form: Form) -> list[list[Striking]]:
    every = [each for side in (0, 1) for each in strikings(side, bands[side], bands[1 - side], rules, form)]
    every.sort(key=lambda each: each.order, reverse=True)
    return [list(beat) for _, beat in groupby(every, key=lambda each: each.order)]


def _fight(lines: tuple[VictimLine, VictimLine], beats: list[list[Striking]]) -> Fight:
    return Fight(lines, tuple(tuple(each.strike for each in beat) for beat in beats))


def _strip(place: int, striking: Striking, bands: Bands) -> Strip:
    strike, blow = striking.strike, striking.strike.attack.blows[0]
    who = striking.names[0] if len(striking.names) == 1 and striking.names[0] else bands[strike.side].unit.name
    blows = counted(len(strike.strikers), "blow")
    heading = f"{place}. {who} · I {striking.order[1]} · {blows} · {striking.impact.weapon.name}"
    strip = striking.impact.strip(heading, blow, blow.hit)
    return replace(strip, weapon=striking.impact.weapon.name, is_reply=strike.side == 1)


def _notes(band: MeleeSide) -> list[str]:
    helpless = sum(map(band.cannot_defend, band.models))
    carried = (each for own in band.unit.for_each(band.models, weapons.carried) for each in own)
    odd = {each.name for each in carried if "close-combat" in each.tags and weapons.inflicted(each)}
    notes = {
        f"{listed(sorted(odd))}: not counted here. To strike with it, use Shooting and overrule the score to hit.": odd,
        f"{band.unit.name}: {helpless} cannot fight back, and count as WS 1.": helpless,
        f"Take {band.psi_points} psi-points from {band.unit.name} for each hit.": band.psi_points,
    }
    return [note for note, applies in notes.items() if applies]


def _rout_test(unit: UnitState, rules: Rulebook) -> TargetNumber:
    if morale.can_rout(unit, rules):
        return morale.steadiness(unit, "Ld", rules)
    return TargetNumber.automatic("Leadership", "")


def _fought_out(this_round: Round, bands: Bands, rules: Rulebook, form: Form) -> Odds:
    """The same models fight on. Each round's winner follows up, and its loser tests."""
    following_up = modifier(rules["rule:Hand-to-hand combat"], "following_up")

    def after(winner: int | None) -> Fight:
        def later(side: int) -> MeleeSide:
            bonus: tuple[Reason, ...] = (following_up,) if side == winner and not bands[side].swooping else ()
            return bands[side]._replace(opening=bonus, charged=False)

        return _fight(this_round.fight.lines, _beats((later(0), later(1)), rules, form))

    tests = _rout_test(bands[0].unit, rules), _rout_test(bands[1].unit, rules)
    duel = Duel(this_round.fight, {winner: after(winner) for winner in (0, 1, None)}, tests)
    endings, is_estimate = exact_or_estimated(duel.odds, duel.land)
    labels = {
        Ending.FIRST_WINS: f"Fought out, {this_round.names[0]} wins",
        Ending.SECOND_WINS: f"Fought out, {this_round.names[1]} wins",
        Ending.NEITHER: "Neither wins",
    }
    facts = tuple(Fact(labels[Ending(each)], chance) for each, chance in endings.chances().items())
    return Odds(facts=facts, is_estimate=is_estimate)


def _verdict(this_round: Round, bands: Bands, rules: Rulebook, outcome: Outcome) -> str:
    first, second = (sum(outcome.counts.get(tally.key, {}).values()) for tally in this_round.tallies)
    winner = round_winner((0, 0), (first, second))
    if winner is None:
        return "A draw: nobody moves." if first else ""
    won, loser = f"{this_round.names[winner]} wins the round.", bands[1 - winner]
    is_whole_unit = len(loser.models) == len(loser.unit.standing)
    if is_whole_unit and max(first, second) == this_round.fight.lines[1 - winner].capacity:
        return won
    test = _rout_test(loser.unit, rules)
    routs = f", and routs unless it rolls {test}" if test.checks else ""
    return f"{won} {loser.unit.name} is pushed back 2″{routs}."
