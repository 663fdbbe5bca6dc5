"""What shooting and close combat share: who attacks, with what, and on whom the hits fall."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Harm
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import morale, profile
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.procedures.blows import blow
from gm_assistant.games.star_wars.squad import Squad
from gm_assistant.games.star_wars.stats import Fighter
from gm_assistant.plugin.calculation import Tally
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.entry import Entry

MOST_ATTACKS = 300
ToHit = Callable[[Fighter, Fighter], TargetNumber]


class Group(NamedTuple):
    """Like models with one weapon."""

    fighter: Fighter
    weapon: Entry
    attacks: int

    def heading(self, among: Sequence["Group"]) -> str:
        return f"{self.attacks} × {self.weapon.name}" if len(among) > 1 else ""

    def meeting(self, victim: Fighter) -> tuple[Fighter, Fighter]:
        return self.fighter.facing(victim), victim.facing(self.fighter).struck_by(self.weapon)

    def attack(self, to_hit: ToHit, line: list[Model], victims: dict[str, Fighter], form: Form) -> Attack:
        blows: list[Blow] = []
        for _, (victim, *others) in groupby((victims[model.id] for model in line), key=id):
            ours, theirs = self.meeting(victim)
            blows += [blow(to_hit(ours, theirs), ours, theirs, form)] * (1 + len(others))
        return Attack(self.weapon.name, self.attacks, tuple(blows))


def ask_groups(
    fighters: Iterable[Fighter],
    arms: Callable[[Model], list[Entry]],
    attacks_each: Callable[[Fighter], int],
    noun: str,
    form: Form,
) -> Iterator[Group]:
    alike: dict[str, list[Fighter]] = {}
    for _, (first, *others) in groupby(fighters, key=id):
        if arms(model := first.model):
            key = f"{model.profile.name}{model.edits}{list(map(str, model.gear))}"
            alike.setdefault(key, []).extend((first, *others))
    for place, (first, *others) in enumerate(alike.values()):
        form.new_row()
        weapons, title = arms(first.model), first.model.title
        weapon = weapons[form.choice(f"weapon {place}", "Weapon", [f"{title}: {each.name}" for each in weapons])]
        armed = first.using(weapon)
        usual = max(attacks_each(armed), 0) * armed.strikes() * (1 + len(others))
        yield Group(armed, weapon, form.count(f"{noun.lower()} {place}", noun, usual, 0, MOST_ATTACKS))


def ask_victims(squad: Squad, groups: Sequence[Group], form: Form) -> list[Model]:
    """Unless the GM names a victim: those that can be harmed, the weakest first and a Leader last."""
    power = max((group.fighter.total(terms.POWER) for group in groups if group.attacks), default=0)

    def place(fighter: Fighter) -> tuple[bool, bool, int]:
        strength = fighter.value(terms.STRENGTH)
        return strength > power > 0, profile.is_leader(fighter.model), strength

    places = squad.each(place)
    line = sorted(squad.unit.falling_order, key=lambda model: places[model.id])
    if len(titles := list(dict.fromkeys(model.title for model in line))) == 1:
        return line
    form.new_row()
    chosen = titles[form.choice("victim", "Who is hit first", [f"First to be hit: {title}" for title in titles])]
    return sorted(line, key=lambda model: model.title != chosen)


def room(squad: Squad, line: list[Model]) -> VictimLine:
    wounds = squad.each(lambda fighter: fighter.value(terms.WOUNDS))
    return VictimLine({model.id: max(wounds[model.id] - squad.unit.wounds_on(model), 1) for model in line})


def casualties(squad: Squad, line: VictimLine, harm: Harm) -> Casualties:
    unit, left = squad.unit, len(squad.unit.standing)
    to_fear = max(left - unit.unit.size // 2, 1)
    thresholds = (("Fear Test", range(to_fear, left)),) if to_fear < left and not morale.is_fearless(squad) else ()
    return Casualties((CasualtyRoll(Tally(unit.id, "Hit points lost", line.wounds_left), harm, unit.name, thresholds),))


def objections(squad: Squad) -> list[str]:
    return [f"{squad.unit.name}: {reason}"] if (reason := squad.why_not(terms.ATTACKING)) else []
