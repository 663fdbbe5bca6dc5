"""A round of hand-to-hand combat, and how the whole fight is likely to end."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, StatusSet
from gm_assistant.battle.melees import share_of
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack, Struck
from gm_assistant.combat.fight import Duel, Ending, Fight, Strike, round_winner
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.odds import Fact, Histogram, Odds, exact_or_estimated
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.dice.distribution import Distribution
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, gauges, morale, vocabulary
from gm_assistant.games.rogue_trader.procedures import rolls, victims
from gm_assistant.games.rogue_trader.procedures.blows import (
    TWO_WEAPONS,
    MeleeSide,
    Striking,
    draws_on_its_user,
    hand_weapons,
    strikings,
)
from gm_assistant.games.rogue_trader.procedures.clouds import ask_inside
from gm_assistant.games.rogue_trader.procedures.force_weapons import Bill, bills
from gm_assistant.games.rogue_trader.procedures.impact import Impact
from gm_assistant.games.rogue_trader.procedures.weapon_notes import weapon_asides
from gm_assistant.games.rogue_trader.procedures.wind import WindsweptFight
from gm_assistant.games.rogue_trader.profile import is_psyker, with_statuses
from gm_assistant.games.rogue_trader.statuses import AIRBORNE, CHARGED, FOUGHT, FRENZIED, ROUTING
from gm_assistant.games.rogue_trader.turn import PARTING_BLOW
from gm_assistant.plugin.calculation import Calculation, Outcome, Result, Scene, Strip, Tally
from gm_assistant.plugin.resolvers import Branches, Casualties, CasualtyRoll, marked
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import counted

BEST_WEAPON = "Best weapon"
OPENING = {"charging": "Charged in", "following_up": "Following up", "over_obstacle": "Over a wall"}
MOST_PSI_POINTS = 10

Bands = tuple[MeleeSide, MeleeSide]


class Round(Struct, frozen=True):
    """One round of blows between two units."""

    fight: Fight
    tallies: tuple[Tally, Tally]
    names: tuple[str, str]
    leaves: tuple[tuple[Tally, ...], tuple[Tally, ...]] = ((), ())
    """The statuses left on those of each unit who are hit and survive."""
    others: Casualties = Casualties(())
    """Of blows that give a status, struck beside those that wound."""
    bills: tuple[Bill, ...] = ()
    is_whole_round: bool = True
    """False for one fight of several."""

    def winner(self, taken: Sequence[int]) -> int | None:
        """Only wounds count."""
        first, second = (0 if tally.status else count for tally, count in zip(self.tallies, taken, strict=True))
        return round_winner((0, 0), (first, second))

    def odds(self) -> Odds:
        results, charts = self.fight.odds(), []
        for side, (line, tally) in enumerate(zip(self.fight.lines, self.tallies, strict=True)):
            of_wounds = len(line.wounds_left) == 1 < line.capacity
            taken = Distribution.of_chances((after[side], chance) for after, chance in results.items())
            subject = tally.label if of_wounds or tally.status else f"Losses in {self.names[side]}"
            charts.append(Histogram(subject, taken if of_wounds else taken.map(line.fallen), tally.unit))
        stake = "the round" if self.is_whole_round else "this fight"
        labels = {0: f"{self.names[0]} wins {stake}", None: "A draw", 1: f"{self.names[1]} wins it"}
        chances = dict.fromkeys(labels, Fraction(0))
        for after, chance in results.items():
            chances[self.winner(after)] += chance
        return Odds(tuple(charts), tuple(map(Fact, labels.values(), chances.values()))) + self.others.odds()

    def roll(self, cup: Cup) -> Outcome:
        struck, counts, hits = (Struck(), Struck()), {}, list[Attack]()
        for side, taken in enumerate(self.fight.land(cup, struck=struck, hits=hits)):
            line = self.fight.lines[side]
            counts[self.tallies[side].key] = line.spread(taken)
            for left in self.leaves[side]:
                models = list(line.wounds_left)
                slain = 0 if self.tallies[side].status else line.fallen(taken)
                counts[left.key] = marked(left, {(models[at], mark) for at, mark in struck[side]}, models[:slain])
        return Outcome(counts | self.others.roll(cup).counts, self._spending(hits))

    def _spending(self, hits: Sequence[Attack]) -> Result | None:
        known = [(bill, bill.own_hits(hits)) for bill in self.bills if bill.blows]
        words = (f"{bill.psyker.title} spends {counted(bill.cost(count), 'psi-point')}" for bill, count in known)
        events = tuple(event for bill, count in known for event in bill.paid(count))
        return Result(". ".join(words), events=events) if known else None


def melee(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    one, other = scene.attacker, scene.target
    bands, beats = order_of_blows(rules, scene, form)
    is_parting = any(band.leaving for band in bands)
    if any(band.leaving and band.swooping for band in bands):
        parted = Result("They part", events=(Linked(one.id, IN_MELEE, other.id, on=False),))
        return Branches(parted).showing(notes=["Flyers break off with no test, and take no parting blows."])
    suffered = [[each for beat in beats for each in beat if each.strike.side != side] for side in (0, 1)]
    impacts = [[each.impact for each in own] for own in suffered]
    first, second = (_tally(bands[side], impacts[side], is_parting, rules) for side in (0, 1))
    lines = VictimLine(first.room), VictimLine(second.room)
    left = [victims.left_on(bands[side].unit, bands[side].models, impacts[side], rules) for side in (0, 1)]
    others = (
        toll
        for side, tally in enumerate((first, second))
        if not tally.status
        for toll in _status_tolls(bands[side], suffered[side], rules)
    )
    fight, names = _fight(lines, (first, second), beats), (one.name, other.name)
    is_windswept = not is_parting and any(band.models[0].effects.has("halves-hits") for band in bands)
    if is_windswept:
        fight = WindsweptFight(fight.lines, fight.beats)
    owed = tuple(bill for side in (0, 1) for bill in bills(bands[side], suffered[1 - side]))
    is_messy = _is_messy(scene) and not is_parting
    this_round = Round(fight, (first, second), names, (left[0], left[1]), Casualties(tuple(others)), owed, not is_messy)
    is_one_sided = any(band.leaving or ROUTING in band.unit.statuses for band in bands)
    is_plain = not any(each.inflicts for own in impacts for each in own)
    reminders = (victims.reminders(bands[side].unit, bands[side].models, impacts[side], rules) for side in (1, 0))
    notes = [*chain(*map(_notes, bands), *reminders)]
    if is_windswept:
        notes.append("A psychic wind halves each side's hits, rounding down: only every second one counts.")
    if is_messy and any(len(band.unit.standing) == 1 for band in bands):
        notes.append("A lone model strikes in one fight only. Take first the fight with the highest Initiative.")
    if this_round.others.tolls:
        notes.append("Blows that do not wound are rolled apart. Leave out any model that is stopped before it strikes.")
    if is_messy:
        notes.append("Count only the models in contact. The round is decided once all its fights are fought.")
    is_decisive = not (is_one_sided or is_messy)
    can_be_fought_out = is_plain and is_decisive and bands[0].swooping == bands[1].swooping
    return Calculation(
        strips=tuple(_strip(place, each, bands) for place, beat in enumerate(beats, 1) for each in beat),
        notes=tuple(dict.fromkeys(notes)),
        resolver=this_round,
        asides=weapon_asides([field for band in bands for field in armour.fields(band.models[0])]),
        outlook=partial(_fought_out, this_round, bands, rules, form) if can_be_fought_out else None,
        tallies=(first, second, *chain(*left), *this_round.others.tallies),
        verdict=partial(_verdict, this_round, bands, rules) if is_decisive else None,
        events=(
            *(Acted(band.unit.id, CHARGED) for band in bands if band.charged),
            *(Acted(band.unit.id, FOUGHT, is_told=False) for band in bands),
            *(StatusSet(band.unit.id, AIRBORNE) for band in bands if band.swooping),
            Linked(one.id, IN_MELEE, other.id, on=not is_parting),
            *(event for side in (0, 1) if is_messy for event in _struck(bands[side], bands[1 - side], scene.state)),
            *_discharged(bands, beats, scene),
            *(bill.opened() for bill in owed),
        ),
    )


def _tally(band: MeleeSide, suffered: list[Impact], is_parting: bool, rules: Rulebook) -> Tally:
    """Of wounds, unless every blow gives one status that takes its victim out of the fight."""
    inflicted = {impact.inflicts for impact in suffered}
    status = inflicted.pop() if len(inflicted) == 1 else ""
    if status and Effects().plus(rules.status(rules.status_named(status))).forbidden(vocabulary.FIGHTING):
        return victims.tally(band.unit, band.models, rules, status)
    return replace(victims.tally(band.unit, band.models, rules), cause=PARTING_BLOW if is_parting else "")


def _status_tolls(band: MeleeSide, suffered: list[Striking], rules: Rulebook) -> Iterator[CasualtyRoll]:
    for status in dict.fromkeys(filter(None, (each.impact.inflicts for each in suffered))):
        tally = victims.tally(band.unit, band.models, rules, status)
        strikes = (each.strike for each in suffered if each.impact.inflicts == status)
        attacks = tuple(replace(strike.attack, count=len(strike.strikers)) for strike in strikes)
        yield CasualtyRoll(tally, Volley(VictimLine(tally.room), attacks), band.unit.name)


def order_of_blows(rules: Rulebook, scene: Scene, form: Form) -> tuple[Bands, list[list[Striking]]]:
    one, other = scene.attacker, scene.target
    first, second = _ask_band(one, other, scene, rules, form), _ask_band(other, one, scene, rules, form)
    clouds = tuple(ask_inside(scene, form, "In", vocabulary.STRIKE_TEST, vocabulary.HIT_MELEE))
    bands = first._replace(clouds=clouds), second._replace(clouds=clouds)
    return bands, _beats(bands, rules, form)


def _ask_band(unit: UnitState, enemy: UnitState, scene: Scene, rules: Rulebook, form: Form) -> MeleeSide:
    rule, prefix = rules["rule:Hand-to-hand combat"], f"{unit.id}/"
    form.new_row()
    fighting, spent = _ask_fighters(unit, enemy, scene, form)
    models = [with_statuses(unit, _ready(unit, model), rules) for model in fighting]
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
    reserves = [_psi_to_hand(unit, model) for model in models if model.effects.has("force") and is_psyker(model)]
    psi_points = form.count(prefix + "psi", "Psi", 0, 0, max(reserves)) if any(reserves) else 0
    form.new_row(rare=True)
    modifiers += rolls.toggles(form, rule, {"frenzied": "Frenzied"}, prefix, frenzied=FRENZIED in unit.statuses)
    gyrinx = rolls.toggles(form, rule, {"gyrinx": "Gyrinx"}, prefix)
    swooping, leaving = (
        form.toggle(prefix + "air", "From the air", gauges.is_flying(unit)),
        form.toggle(prefix + "leaving", "Breaking off"),
    )
    charged = any(reason.id == "charging" for reason in opening)
    # Flyers get nothing for charging or following up.
    first_round = tuple(reason for reason in opening if reason.value < 0 or not swooping)
    aura, always = form.choice(prefix + "aura", "Aura", victims.AURAS), (*modifiers, *gyrinx)
    is_flanked = any(model.effects.has("shield") for model in models) and form.toggle(prefix + "behind", "Flanked")
    band = MeleeSide(unit, models, aura, armament, always, first_round, charged, swooping, leaving, len(gyrinx))
    return band._replace(psi_points=psi_points, is_flanked=is_flanked, spent=spent)


def _ask_fighters(unit: UnitState, enemy: UnitState, scene: Scene, form: Form) -> tuple[list[Model], frozenset[str]]:
    """Those in contact with this enemy, and which of them do not strike at it."""
    exposed = victims.exposed(unit)
    share = share_of(unit, enemy, exposed, FOUGHT, scene.state)
    line = [*share.fresh, *(model for model in exposed if model not in share.fresh)] if share.is_divided else exposed
    fighting = victims.ask_how_many(form, f"{unit.id}/fighting", unit.name, line, share.usual or 1)
    if not share.is_divided:
        return fighting, frozenset()
    strikes = form.toggle(f"{unit.id}/strikes", "Strikes", bool(share.fresh))
    strikers = (share.fresh or fighting) if strikes else []
    return fighting, frozenset(model.id for model in fighting if model not in strikers)


def _struck(band: MeleeSide, enemy: MeleeSide, state: BattleState | None) -> Iterator[Event]:
    """Where a unit has other fights, those who strike in this one are marked until the phase ends."""
    strikers = tuple(model.id for model in band.models if model.id not in band.spent)
    if state and strikers and any(foe.id != enemy.unit.id for foe in state.linked(band.unit, IN_MELEE)):
        yield ModelStatusSet(band.unit.id, strikers, FOUGHT, until=state.moment)


def _is_messy(scene: Scene) -> bool:
    """Whether the round has other fights in it, to come or already fought."""
    state, pair = scene.state, (scene.attacker, scene.target)
    if state is None:
        return False
    foes = {foe.id for unit in pair for foe in state.linked(unit, IN_MELEE)}
    return bool(foes - {unit.id for unit in pair}) or any(FOUGHT in unit.models_with for unit in pair)


def _psi_to_hand(unit: UnitState, psyker: Model) -> int:
    if _has_a_rod(psyker) or "psi_level" not in psyker.figures:
        return MOST_PSI_POINTS
    return min(gauges.psi_points(unit, psyker), MOST_PSI_POINTS)


def _has_a_rod(model: Model) -> bool:
    return any("force" in each.tags and not draws_on_its_user(each) for each in hand_weapons(model))


def _ready(unit: UnitState, model: Model) -> Model:
    """Without any weapon that is recharging."""
    idle = [item for item in model.items("weapon") if item.entry.number("recharge")]
    idle = [item for item in idle if gauges.hindrance(unit, model, item.entry)]
    return replace(model, gear=tuple(item for item in model.gear if item not in idle)) if idle else model


def _discharged(bands: Bands, beats: list[list[Striking]], scene: Scene) -> Iterator[Event]:
    for each in chain(*beats):
        if each.impact.weapon.number("recharge"):
            band = bands[each.strike.side]
            strikers = [band.models[place] for place in sorted(set(each.strike.strikers))]
            yield from gauges.used(band.unit, strikers, each.impact.weapon, scene.state)


def _beats(bands: Bands, rules: Rulebook, form: Form) -> list[list[Striking]]:
    every = [each for side in (0, 1) for each in strikings(side, bands[side], bands[1 - side], rules, form)]
    every.sort(key=lambda each: each.order, reverse=True)
    return [list(beat) for _, beat in groupby(every, key=lambda each: each.order)]


def _fight(lines: tuple[VictimLine, VictimLine], tallies: tuple[Tally, Tally], beats: list[list[Striking]]) -> Fight:
    def counts(striking: Striking) -> bool:
        return bool(striking.impact.inflicts) == bool(tallies[1 - striking.strike.side].status)

    def strike(striking: Striking) -> Strike:
        return replace(striking.strike, lost_at=()) if tallies[striking.strike.side].status else striking.strike

    return Fight(lines, tuple(tuple(map(strike, filter(counts, beat))) for beat in beats))


def _strip(place: int, striking: Striking, bands: Bands) -> Strip:
    strike, blow = striking.strike, striking.strike.attack.blows[0]
    who = striking.names[0] if len(striking.names) == 1 and striking.names[0] else bands[strike.side].unit.name
    blows = counted(len(strike.strikers), "blow")
    heading = f"{place}. {who} · I {striking.order[1]} · {blows} · {striking.impact.weapon.name}"
    strip = striking.impact.strip(heading, blow, blow.hit)
    return replace(strip, weapon=striking.impact.weapon.name, is_reply=strike.side == 1)


def _notes(band: MeleeSide) -> list[str]:
    helpless = sum(map(band.cannot_defend, band.models))
    notes = {
        f"{band.unit.name}: {helpless} cannot fight back, and count as WS 1.": helpless,
        f"Each hit of a force rod takes {band.psi_points} psi-points from its store.": band.psi_points
        and any(map(_has_a_rod, band.models)),
    }
    return [note for note, applies in notes.items() if applies]


def _rout_test(unit: UnitState, enemy: UnitState, rules: Rulebook) -> TargetNumber:
    if morale.can_rout(unit, rules, enemy):
        return morale.steadiness(unit, "Ld", rules)
    return TargetNumber.automatic("Leadership", "")


def _fought_out(this_round: Round, bands: Bands, rules: Rulebook, form: Form) -> Odds:
    """The same models fight on. Each round's winner follows up, and its loser tests."""
    following_up = modifier(rules["rule:Hand-to-hand combat"], "following_up")

    def after(winner: int | None) -> Fight:
        def later(side: int) -> MeleeSide:
            bonus: tuple[Reason, ...] = (following_up,) if side == winner and not bands[side].swooping else ()
            return bands[side]._replace(opening=bonus, charged=False)

        return _fight(this_round.fight.lines, this_round.tallies, _beats((later(0), later(1)), rules, form))

    tests = _rout_test(bands[0].unit, bands[1].unit, rules), _rout_test(bands[1].unit, bands[0].unit, rules)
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
    winner = this_round.winner((first, second))
    if winner is None:
        return "A draw: nobody moves." if first else ""
    won, loser = f"{this_round.names[winner]} wins the round.", bands[1 - winner]
    is_whole_unit = len(loser.models) == len(loser.unit.standing)
    if is_whole_unit and max(first, second) == this_round.fight.lines[1 - winner].capacity:
        return won
    if morale.holds_its_ground(loser.unit, rules):
        return f"{won} {loser.unit.name} cannot be pushed back."
    test = _rout_test(loser.unit, bands[winner].unit, rules)
    routs = f", and routs unless it rolls {test}" if test.checks else ""
    retreat = "is pushed back 2″"
    if bands[0].swooping != bands[1].swooping:
        retreat = "is pushed up one level, which ends the fight" if loser.swooping else "stays where it is"
    return f"{won} {loser.unit.name} {retreat}{routs}."
