"""Hand-to-hand combat, against figures or against a machine."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from msgspec import Struct

from gm_assistant.battle.events import Acted, Event, Linked, ModelStatusSet, Wounded
from gm_assistant.battle.melees import share_of
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.dice.cup import Cup
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.fighters import (
    Bout,
    Brawl,
    Fighter,
    hand_weapons,
    is_brawling_mecha,
    label,
)
from gm_assistant.games.beamstrike.procedures.movement import floats
from gm_assistant.games.beamstrike.statuses import FOUGHT
from gm_assistant.games.beamstrike.turn import MELEE, MOVES, move_deed
from gm_assistant.plugin.calculation import Calculation, Outcome, Readout, Result, Scene, Strip
from gm_assistant.plugin.resolvers import Branches, Node, chances_of, followed
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE
from gm_assistant.wording import listed, signed

REPELLED = Result("No effect", "The attackers are unharmed.")
HEAVY_FROM, BEST_CLASS = 3, 4


class Assault(Struct, frozen=True):
    """However many beat the machine, it suffers once."""

    bout: Bout
    effect: Node

    def odds(self) -> Odds:
        wins = self.bout.beaten(self.bout.attackers)
        effects = (Fact(name, wins * chance) for name, chance in chances_of(self.effect).items() if chance != 1)
        return Odds(facts=(Fact("The attackers win", wins), *effects))

    def roll(self, cup: Cup) -> Outcome:
        return Outcome(result=followed(self.effect, cup) if self.bout.winners(cup) else REPELLED)


class MeleeSide(Struct, frozen=True):
    """Those of one unit who could fight, and what the GM has said of them."""

    scene: Scene
    """With this side as its target."""
    models: list[Model]
    """The chosen one first."""
    weapon: Entry
    is_higher: bool
    extra: Reason

    def effects(self, models: list[Model], rules: Rulebook) -> Sequence[Effects]:
        unit, state = self.scene.target, self.scene.state
        facts = {terms.HIGHER: self.is_higher, **{each: state and state.uses(each.id) for each in terms.WEATHER}}
        return unit.for_each(models, lambda model: profile.effects(model, rules, unit).given(facts))

    def fighters(
        self, models: list[Model], own: Sequence[Effects], foes: Sequence[Effects], rules: Rulebook, *extra: Reason
    ) -> list[Fighter]:
        """Like models against like foes are worked out once."""
        known: dict[tuple[int, int], Fighter] = {}
        found = []
        for model, effects, foe in zip(models, own, foes, strict=True):
            if (pair := (id(effects), id(foe))) not in known:
                fighter = Fighter.of(model, effects.facing(foe), self.weapon, (*extra, self.extra), rules)
                held = min(hand_weapons(model, rules), key=lambda each: each.ref != self.weapon.ref)
                known[pair] = fighter._replace(title=_title(label(self.scene.target, model, rules), model, held))
            damage = (
                vehicles.Hull(self.scene, model, rules, cause=MELEE).pierced(0) if is_brawling_mecha(model) else None
            )
            lives = profile.lives(self.scene.target, model)
            found.append(known[pair]._replace(id=model.id, damage=damage, lives=lives))
        return found


class Party(NamedTuple):
    """Those of one attacking unit who take part."""

    side: MeleeSide
    models: list[Model]


def melee(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """Every unit of the attacker's side that is in contact with the defender joins in."""
    one, other, state = scene.attacker, scene.target, scene.state
    if not (first := _ask_party(one, scene, "attacker", rules, form)):
        return Calculation(notes=(f"Nobody in {one.name} can attack hand to hand.",))
    if not (foes := [model for model in other.falling_order if model.profile.kind != "asset"]):
        return Calculation(notes=(f"Nobody in {other.name} can be fought. For a building, use Demolition.",))
    in_contact = state.linked(other, IN_MELEE) if state else []
    allies = (unit for unit in in_contact if unit.side == one.side and unit.id != one.id)
    parties = [first, *filter(None, (_ask_party(unit, scene, unit.name, rules, form) for unit in allies))]
    attack, defence = first.side, _ask_side(scene, foes, "defender", rules, form)
    form.new_row()
    if not can_fight(defence.models[0]):
        return _assault(parties, defence, rules, form)
    defenders = list(filter(can_fight, defence.models))
    gangs = _ask_gangs(parties, defenders, rules, form)
    parties = _ask_places(parties, sum(gangs), form)
    bouts = _bouts(parties, gangs, defence, defenders[: len(gangs)], rules)
    brawl = Brawl(tuple(party.side.scene.target for party in parties), other, bouts)
    notes = ["The attacker falls on a tie. No medic can help.", *_reminders(attack, defence, rules)]
    if results := brawl.results:
        notes.append("A mecha that loses takes a penetrating hit instead.")
    strips = _strips(parties, bouts)
    events = tuple(_afterwards(parties, scene))
    return Calculation(None, strips, tuple(notes), brawl, tallies=brawl.tallies, results=results, events=events)


def _ask_party(unit: UnitState, scene: Scene, role: str, rules: Rulebook, form: Form) -> Party | None:
    free = (model for model in unit.falling_order if not unit.effects(model, rules).forbidden(terms.ATTACKING))
    share = share_of(unit, scene.target, list(filter(can_fight, free)), FOUGHT, scene.state)
    if not share.fresh:
        return None
    side = _ask_side(Scene(scene.target, unit, scene.state), share.fresh, role, rules, form)
    if not share.is_divided:
        return Party(side, side.models)
    form.new_row()
    count = form.count(f"{role} fighting", f"From {unit.name}", share.usual, 1, len(share.fresh))
    return Party(side, side.models[:count])


def _ask_places(parties: list[Party], places: int, form: Form) -> list[Party]:
    """Who fills the places round the defenders. Units share them evenly at first, and the last takes what is left."""
    form.new_row()
    taken: list[Party] = []
    for at, (side, models) in enumerate(parties):
        others = [len(party.models) for party in parties[at + 1 :]]
        count = most = min(len(models), places)
        if (least := max(places - sum(others), 0 if taken else 1)) < most:
            name, usual = side.scene.target.name, _even_share(len(models), others, places)
            count = form.count(f"{name} places", f"Places for {name}", usual, least, most)
        if count:
            taken.append(Party(side, models[:count]))
            places -= count
    return taken


def _even_share(size: int, others: list[int], places: int) -> int:
    """What the first unit gets, if units of these sizes take a place each in turn."""
    return sum(rank + sum(min(rank, each) for each in others) < places for rank in range(size))


def _afterwards(parties: list[Party], scene: Scene) -> Iterator[Event]:
    """A melee leaves nobody locked. An attacker moves no further, and fights only once in a phase."""
    if (state := scene.state) is None:
        return
    for side, models in parties:
        unit = side.scene.target
        if state.moment.phase in MOVES and state.is_turn_of(unit):
            yield Acted(unit.id, move_deed(state.moment), is_told=False)
        if any(foe.id != scene.target.id for foe in state.linked(unit, IN_MELEE)):
            yield ModelStatusSet(unit.id, tuple(model.id for model in models), FOUGHT, until=state.moment)
    for unit in state.linked(scene.target, IN_MELEE):
        if unit.side == scene.attacker.side:
            yield Linked(unit.id, IN_MELEE, scene.target.id, on=False)


def _reminders(attack: MeleeSide, defence: MeleeSide, rules: Rulebook) -> list[str]:
    ours, theirs = (side.effects(side.models[:1], rules)[0].using(side.weapon) for side in (attack, defence))
    ours, theirs = ours.facing(theirs), theirs.facing(ours)
    told = theirs.reminders(terms.ON_ATTACKED) + ours.reminders(terms.ON_FIGHTING) + theirs.reminders(terms.ON_FIGHTING)
    return list(dict.fromkeys(told))


def can_fight(model: Model) -> bool:
    return profile.is_on_foot(model) or is_brawling_mecha(model)


def _title(who: str, model: Model, weapon: Entry) -> str:
    return f"{who}: {weapon.name.lower()}" if profile.is_on_foot(model) else who


def _ask_side(scene: Scene, models: list[Model], role: str, rules: Rulebook, form: Form) -> MeleeSide:
    choices: dict[str, tuple[Model, Entry]] = {}
    for model in models:
        who = label(scene.target, model, rules)
        for weapon in hand_weapons(model, rules):
            choices.setdefault(_title(who, model, weapon), (model, weapon))
    form.new_row()
    offers = [(title, weapon if role == "attacker" else None) for title, (_, weapon) in choices.items()]
    first, weapon = list(choices.values())[form.weapon(role, f"First {role}", offers)]
    is_higher = form.toggle(f"{role} higher", "On higher ground")
    extra = Reason("GM", form.count(f"{role} other", f"{role.capitalize()} ±", 0, -20, 20))
    return MeleeSide(scene, [first, *(model for model in models if model is not first)], weapon, is_higher, extra)


def _ask_gang(attackers: int, usual: int, rules: Rulebook, form: Form) -> int:
    most = max(1, min(_most_attackers(rules), attackers))
    return form.count("gang", "Attackers on each", usual, 1, most)


def _most_attackers(rules: Rulebook) -> int:
    return int(rules["rule:hand-to-hand-combat"].number("most_attackers"))


def _ask_gangs(parties: list[Party], defenders: list[Model], rules: Rulebook, form: Form) -> list[int]:
    """How many attack each defender that is engaged. Where units gang up, all of them are shared out."""
    attackers, is_joint = sum(len(party.models) for party in parties), len(parties) > 1
    usual = attackers // len(defenders) if is_joint else 1
    gang = _ask_gang(attackers, attackers if is_brawling_mecha(defenders[0]) else usual, rules, form)
    room = min(attackers // gang, len(defenders))
    engaged = form.count("bouts", "Defenders engaged", room, 1, room)
    spare = min(attackers - gang * engaged, engaged) if is_joint and gang < _most_attackers(rules) else 0
    if spare:
        form.new_row()
        spare = form.count("spare", "Defenders who face one more", spare, 0, spare)
    return [gang + 1] * spare + [gang] * (engaged - spare)


def _bouts(
    parties: list[Party], gangs: list[int], defence: MeleeSide, defenders: list[Model], rules: Rulebook
) -> tuple[Bout, ...]:
    """Each defender is taken to face the first of its own attackers."""
    theirs = defence.effects(defenders, rules)
    faced = [each for each, gang in zip(theirs, gangs, strict=True) for _ in range(gang)]
    ours: list[Effects] = []
    own: list[Fighter] = []
    for side, models in parties:
        effects = side.effects(models, rules)
        own += side.fighters(models, effects, faced[len(own) :][: len(models)], rules)
        ours += effects
    starts, foes = [0, *accumulate(gangs)], list[Fighter]()
    for gang, alike in groupby(range(len(gangs)), key=gangs.__getitem__):
        crowded = modifier(rules["rule:hand-to-hand-combat"], "extra_opponent", "outnumbered", gang - 1)
        places = list(alike)
        models, effects = [defenders[at] for at in places], [theirs[at] for at in places]
        foes += defence.fighters(models, effects, [ours[starts[at]] for at in places], rules, crowded)
    return tuple(Bout(tuple(own[starts[at] : starts[at + 1]]), each) for at, each in enumerate(foes))


def _strips(parties: list[Party], bouts: Sequence[Bout]) -> tuple[Strip, ...]:
    """One for each pair of scores that will be rolled against each other."""
    joint = parties if parties[1:] else []
    names = {model.id: side.scene.target.name for side, models in joint for model in models}
    alike: dict[tuple[Readout, Readout], list[tuple[Fighter, Fighter]]] = {}
    for bout in bouts:
        defence = _readout("Defender", bout.defender)
        for each in bout.attackers:
            scores = _readout(names.get(each.id, "Attacker"), each), defence
            alike.setdefault(scores, []).append((each, bout.defender))
    return tuple(Strip(_heading(pairs) if len(alike) > 1 else "", scores) for scores, pairs in alike.items())


def _heading(pairs: list[tuple[Fighter, Fighter]]) -> str:
    """It names any extra dice, since a long table has no room for reasons."""

    def title(fighter: Fighter) -> str:
        return f"{fighter.title} ({_best_of(fighter)})" if fighter.bonuses[1:] else fighter.title

    ours, theirs = (listed(dict.fromkeys(title(each) for each in side), "or") for side in zip(*pairs, strict=True))
    return f"{len(pairs)} × {ours} against {theirs}"


def _best_of(fighter: Fighter) -> str:
    if len(set(fighter.bonuses)) > 1:
        return f"best of {listed(f'D10{signed(each)}' for each in fighter.bonuses)}"
    return f"best of {len(fighter.bonuses)} dice"


def _readout(name: str, fighter: Fighter) -> Readout:
    reasons = [
        f"{each.why} {signed(each.value)}{each.origin.mark}" if each.value else each.why for each in fighter.reasons
    ]
    if fighter.bonuses[1:]:
        reasons.append(_best_of(fighter))
    if fighter.stuns:
        reasons.append("stuns")
    if fighter.saves_on <= 6:
        reasons.append(f"saves a kill on {fighter.saves_on}+")
    return Readout(name, "–" if fighter.is_helpless else f"D10{signed(fighter.bonuses[0])}", tuple(reasons))


def _is_under_way(scene: Scene, vehicle: Model, rules: Rulebook) -> bool:
    """Whether it moved in its side's last move phase, and has not been stopped since."""
    unit, state = scene.target, scene.state
    if not state or unit.id not in state.units or unit.effects(vehicle, rules).forbidden(terms.MOVING):
        return False
    last = max(state.schedule.stage(unit.side, phase).next_after(state.moment, times=0) for phase in MOVES)
    return unit.did(move_deed(last), last)


def _assault(parties: list[Party], defence: MeleeSide, rules: Rulebook, form: Form) -> Calculation:
    """On a vehicle, a turret or a gun. Only those whose weapons can harm it take part."""
    attack, scene, machine = parties[0].side, defence.scene, defence.models[0]
    first = attack.models[0]
    by = scene.attacker.id if scene.state and scene.attacker.id in scene.state.units else ""
    wrecked = Result("Destroyed", events=(Wounded(scene.target.id, {machine.id: 1}, (machine.id,), MELEE, by),))
    effect: Node = wrecked
    row = max(machine.figure("melee_row"), 1) - 1
    if profile.is_vehicle(machine):
        is_moving = form.toggle("moving", "It is moving", _is_under_way(scene, machine, rules))
        if is_moving and floats(machine, rules):
            return Calculation(notes=(f"{machine.title} is off the ground, and can be attacked only at rest.",))
        moving, stationary = (4, 5) if profile.hull(machine) >= HEAVY_FROM else (2, 3)
        row = moving if is_moving else stationary
        effect = vehicles.Hull(scene, machine, rules, cause=MELEE).pierced(0)

    def cell(model: Model) -> str:
        held = min(hand_weapons(model, rules), key=lambda each: each.ref != attack.weapon.ref)
        power = BEST_CLASS if profile.is_vehicle(model) else max(1, min(int(held.number("class")), BEST_CLASS))
        return str(rules["rule:melee-against-vehicles"].charts[0].rows[row][power])

    means = first.title if profile.is_vehicle(first) else attack.weapon.name
    if cell(first) == "NE":
        return Calculation(notes=(f"{means} cannot harm {machine.title} like this.",))
    if cell(first) == "KO":
        note = f"{means} destroys {machine.title} with no roll."
        return Calculation(
            notes=(note,),
            resolver=Branches(wrecked),
            results=(wrecked,),
            events=tuple(_afterwards([Party(attack, [first])], scene)),
        )
    able = [Party(side, [model for model in models if cell(model) != "NE"]) for side, models in parties]
    count = sum(len(party.models) for party in able)
    gang = _ask_gang(count, count, rules, form)
    parties = _ask_places(able, gang, form)
    [bout] = _bouts(parties, [gang], defence, [machine], rules)
    return Calculation(
        strips=_strips(parties, [bout]),
        notes=("Attackers who lose are unharmed.",),
        resolver=Assault(bout, effect),
        results=(REPELLED, *Branches(effect).results),
        events=tuple(_afterwards(parties, scene)),
    )
