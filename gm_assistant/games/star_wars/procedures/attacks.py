"""What shooting and close combat share: who attacks, on whom the hits fall, and what each hit does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.games.star_wars import morale, profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.formation import Formation
from gm_assistant.games.star_wars.stats import Combatant, roll_of
from gm_assistant.plugin.calculation import Calculation, Readout, Tally
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import modifier
from gm_assistant.wording import counted, plural

MOST_ATTACKS = 300
Arms = Callable[[Model], list[Entry]]
ToHit = Callable[[Combatant, Combatant], TargetNumber]


class Group(NamedTuple):
    """Like models with one weapon."""

    fighter: Combatant
    weapon: Entry
    attacks: int
    title: str = ""

    def heading(self, among: Sequence["Group"]) -> str:
        return f"{self.title} · {counted(self.attacks, 'attack')}" if len(among) > 1 else ""

    def meeting(self, victim: Combatant) -> tuple[Combatant, Combatant]:
        return self.fighter.facing(victim), victim.facing(self.fighter).struck_by(self.weapon)

    def attack(self, to_hit: ToHit, line: list[Model], victims: dict[str, Combatant], form: Form) -> Attack:
        blows: list[Blow] = []
        for _, (victim, *others) in groupby((victims[model.id] for model in line), key=id):
            ours, theirs = self.meeting(victim)
            blows += [blow(to_hit(ours, theirs), ours, theirs, form)] * (1 + len(others))
        return Attack(self.weapon.name, self.attacks, tuple(blows))


def blow(hit: TargetNumber, attacker: Combatant, victim: Combatant, form: Form) -> Blow:
    """The attacker is using a weapon, and the two are facing each other."""
    assert attacker.weapon
    power, strength = attacker.total(terms.POWER), victim.value(terms.STRENGTH)
    gate = TargetNumber.automatic if power >= strength else TargetNumber.impossible
    tests = gate("Harms", f"Power {power} against Strength {strength}"), *_saves(attacker, victim)
    harms, *saves = (form.ruled(f"{attacker.weapon.name}/{victim.model.profile.name}", test) for test in tests)
    return Blow(hit, harms, tuple(saves), str(max(attacker.total(terms.HITS), 0)))


def _saves(attacker: Combatant, victim: Combatant) -> Iterator[TargetNumber]:
    if is_pierced := attacker.allowed(terms.PIERCING):
        yield TargetNumber.impossible("Save", "no armour save")
    else:
        yield roll_of("Save", victim.rules, victim.score(terms.SAVE) + attacker.modifiers(terms.ENEMY_SAVE))
    rule = victim.rules["rule:heroic-save"]
    if victim.allowed(terms.HEROIC_SAVE) and not (is_pierced and rule.number("lost_with_armour_save")):
        yield TargetNumber.modified("Heroic Save", modifier(rule, "needed", "Natural"))


def shown(blow: Blow) -> list[TargetNumber | Readout]:
    """What follows a hit. The test of Power is left out where it is simply passed."""
    if blow.wound.checks is None:
        return [blow.wound]
    tests = [blow.wound, *blow.saves] if blow.wound.remark else blow.saves
    return [*tests] if blow.damage == "1" else [*tests, Readout("Hits", blow.damage)]


def ask_groups(
    unit: Unit,
    fighters: Iterable[Combatant],
    arms: Arms,
    attacks_each: Callable[[Combatant], int],
    noun: str,
    form: Form,
) -> Iterator[Group]:
    alike: dict[str, list[Combatant]] = {}
    for _, (first, *others) in groupby(fighters, key=id):
        if arms(model := first.model):
            key = f"{model.profile.name}{model.edits}{list(map(str, model.gear))}"
            alike.setdefault(key, []).extend((first, *others))
    for place, (first, *others) in enumerate(alike.values()):
        form.new_row()
        weapons, title = arms(first.model), _title(unit, first.model, 1 + len(others))
        offers = [(f"{title} · {each.name}", each) for each in weapons]
        weapon = weapons[form.weapon(f"weapon {place}", "Weapon", offers)]
        armed = first.using(weapon)
        usual = max(attacks_each(armed), 0) * armed.strikes() * (1 + len(others))
        yield Group(armed, weapon, form.count(f"{noun.lower()} {place}", noun, usual, 0, MOST_ATTACKS), title)


def _title(unit: Unit, model: Model, count: int) -> str:
    """Such as "7 Stormtroopers" or "Captain Rhyl"."""
    if count == 1:
        return unit.label_of(model)
    sort, joint, weapon = model.profile.name.partition(" with ")
    return f"{count} {plural(sort)}{joint}{plural(weapon)}{unit.label_of(model).removeprefix(model.title)}"


def ask_victims(squad: Formation, groups: Sequence[Group], form: Form) -> list[Model]:
    """Unless the GM names a victim: those that can be harmed, the weakest first and a Leader last."""
    power = max((group.fighter.total(terms.POWER) for group in groups if group.attacks), default=0)

    def place(fighter: Combatant) -> tuple[bool, bool, int]:
        strength = fighter.value(terms.STRENGTH)
        return strength > power > 0, profile.is_leader(fighter.model), strength

    places = squad.each(place)
    line = sorted(squad.unit.falling_order, key=lambda model: places[model.id])
    if len(titles := list(dict.fromkeys(model.title for model in line))) == 1:
        return line
    form.new_row()
    chosen = titles[form.choice("victim", "Who is hit first", [f"First to be hit: {title}" for title in titles])]
    return sorted(line, key=lambda model: model.title != chosen)


def room(squad: Formation, line: list[Model]) -> VictimLine:
    wounds = squad.each(lambda fighter: fighter.value(terms.WOUNDS))
    return VictimLine({model.id: max(wounds[model.id] - squad.unit.wounds_on(model), 1) for model in line})


def casualties(squad: Formation, line: VictimLine, harm: Harm) -> Calculation:
    """The part of a calculation that every attack has."""
    unit, left = squad.unit, len(squad.unit.standing)
    to_fear = max(left - unit.unit.size // 2, 1)
    thresholds = (("Fear Test", range(to_fear, left)),) if to_fear < left and not morale.is_fearless(squad) else ()
    tally = Tally(unit.id, "Hit points lost", line.wounds_left)
    return Calculation(resolver=Casualties((CasualtyRoll(tally, harm, unit.name, thresholds),)), tallies=(tally,))
