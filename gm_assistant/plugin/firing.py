"""Who in a unit fires what in one volley, and who has yet to fire afterwards."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from gm_assistant.battle.events import Acted, Gun
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import COVERED, ONCE, Form, Input
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.calculation import FiringRow, Grid, Readout, Strip
from gm_assistant.plugin.firing_titles import Firers, titles
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.status import Status
from gm_assistant.wording import capitalised, in_sentence

F = TypeVar("F")
"""A game's own description of a model with a weapon."""

HOLD_FIRE = "Hold fire"
MOST_SHOTS = 300
COVERED_NOTE = "The number covered starts at our guess, one model for each inch of width: set it from the table."


def usually_covered(width: Fraction) -> int:
    """Our guess at the models under a marker or a cone that is so many inches wide. No book gives one."""
    return max(ceil(width), 1)


class Arm(NamedTuple, Generic[F]):
    """A weapon that one model could fire."""

    firer: F
    model: Model
    weapon: Entry
    likeness: Hashable
    """The same for those whose shots are alike."""
    reach: Fraction
    shots: int = 1
    covers: int = 0
    """How many models its marker usually covers, if it has one."""
    hindrance: str = ""
    """Why it should not be fired now."""
    is_spare: bool = False
    """Whether it is fired only when the GM says so, as one that can be used only once is."""
    mounting: int = 0
    """Tells apart the guns of one model that may fire at different targets."""

    @property
    def gun(self) -> Gun:
        return self.model.id, self.mounting

    @property
    def is_ready(self) -> bool:
        return not (self.hindrance or self.is_spare)


class Group(NamedTuple, Generic[F]):
    """Models that would fire alike at every range. They share a row."""

    place: int
    options: list[list[Arm[F]]]
    """Each weapon that any of them has, the best first, with all who can fire it."""
    chosen: int | None
    """The option that the GM has picked, if any. One past the last is holding fire."""

    @property
    def picked(self) -> list[Arm[F]]:
        """Those who have the weapon that the GM has picked, if any."""
        return [] if self.chosen is None or self.chosen == len(self.options) else self.options[self.chosen]

    @property
    def candidates(self) -> list[Arm[F]]:
        """It fires the first of these that can hit."""
        if self.chosen is None:
            return [arms[0] for arms in self.options if arms[0].is_ready]
        return self.picked[:1]


class Salvo(NamedTuple, Generic[F]):
    """The shots of one row."""

    place: int
    name: str
    """Its weapon's, with whose it is where two rows have the same."""
    arms: list[Arm[F]]
    """Of those who fire."""
    shots: int
    covered: int
    """The models under each marker, or 0 for aimed shots."""
    can_hit: bool
    has_strayed: bool = False
    """Whether the GM has said that its markers cover nobody."""

    @property
    def firer(self) -> F:
        return self.arms[0].firer

    @property
    def weapon(self) -> Entry:
        return self.arms[0].weapon


class FirePlan(Generic[F]):
    """Sorts a unit's guns into rows, and asks what each row fires. Guns that have fired in this turn are left out."""

    def __init__(self, unit: UnitState, deed: Status, state: BattleState | None, form: Form) -> None:
        self._unit, self._deed, self._form = unit, deed, form
        self.has_begun = state is not None and unit.did(deed, state.moment)
        self._waiting = unit.yet_to(deed, state.moment) if state else ()
        self._is_again = False
        self._rows: list[FiringRow] = []
        self.groups: list[Group[F]] = []
        self.salvos: list[Salvo[F]] = []

    def add(self, guns: Iterable[Sequence[Arm[F]]]) -> list[Group[F]]:
        """Each gun is a list of alternatives, the best first. The most numerous get the first row."""
        every = [arms for arms in guns if arms]
        left = [arms for arms in every if arms[0].gun in self._waiting]
        if self.has_begun and every and not (left or self.groups):
            self._is_again = True
        alike: dict[Hashable, list[Sequence[Arm[F]]]] = {}
        for arms in left if self.has_begun and not self._is_again else every:
            usual = _further_reaching([arm for arm in arms if arm.is_ready]) or arms[:1]
            alike.setdefault(tuple((arm.likeness, arm.is_ready) for arm in usual), []).append(arms)
        ranked = sorted(alike.values(), key=lambda each: (not any(arm.is_ready for arm in each[0]), -len(each)))
        added = [self._group(place, each) for place, each in enumerate(ranked, len(self.groups))]
        self.groups += added
        return added

    @property
    def at_any_range(self) -> list[Arm[F]]:
        """All that would be fired at one range or another, so that the grid keeps its shape when a range is picked."""
        return [arm for group in self.groups for arm in _further_reaching(group.candidates)]

    def ask(self, can_hit: Callable[[F], bool], targets: int, may_stray: bool = False) -> list[Salvo[F]]:
        """`targets` is the most models that a marker could cover. One that may stray can cover none."""
        coverable = range(0 if may_stray else 1, targets + 1)
        picks = [self._pick(group, can_hit) for group in self.groups]
        shown = [group.options[pick % len(group.options)] for group, pick in zip(self.groups, picks, strict=True)]
        named = titles([Firers([arm.model for arm in arms], arms[0].weapon) for arms in shown], self._unit)
        for group, pick, arms, (title, detail) in zip(self.groups, picks, shown, named, strict=True):
            self._form.new_row(in_table=True)
            self._form.weapon(_weapon_key(group.place), f"{title}: weapon", _offers(group.options), pick)
            weapon, counts = self._form.inputs[-1], tuple[Input, ...]()
            if pick < len(group.options):
                counts = self._ask_salvo(group.place, title, arms, can_hit(arms[0].firer), coverable)
            if not (detail or arms[1:]) and 0 < pick < len(group.options):
                detail = f"In place of {in_sentence(group.options[0][0].weapon.name.partition(':')[0])}"
            is_firing = any(salvo.place == group.place for salvo in self.salvos)
            is_kept = arms[0].is_spare and group.chosen is None
            excuse = (
                "" if is_firing else arms[0].hindrance or ("Fires only if you pick it" if is_kept else "Holds fire")
            )
            self._rows.append(FiringRow(title, detail, weapon, counts, excuse=excuse))
        self._form.new_row()
        return self.salvos

    def rows(self, numbers: Mapping[int, Sequence[TargetNumber | Readout]] = {}) -> tuple[FiringRow, ...]:
        """`numbers` has the scores of each salvo, by its place. One that cannot hit shows only why."""
        waiting, out_of_range = set(self.acted().waiting), {each.place for each in self.salvos if not each.can_hit}
        held = {group.place for group in self.groups if any(arm.gun in waiting for arm in group.options[0])}
        rows = [
            row._replace(numbers=tuple(numbers.get(place, ())), is_held=place in held - out_of_range)
            for place, row in enumerate(self._rows)
        ]
        for place in (salvo.place for salvo in self.salvos if not salvo.can_hit and self.groups[1:]):
            barred = (each for each in rows[place].numbers if isinstance(each, TargetNumber) and each.checks is None)
            if hit := next(barred, None):
                rows[place] = rows[place]._replace(numbers=(hit,), excuse=capitalised(hit.base.why))
        return tuple(rows)

    def caption(self, lead: Group[F]) -> str:
        """Whose scores the grid has, where there could be any doubt."""
        names = [arm.weapon.name for arm in _further_reaching(lead.candidates) if arm.reach]
        return ", then ".join(names) if names[1:] or self.groups[1:] else ""

    def strips(self, numbers: Mapping[int, Sequence[TargetNumber | Readout]], grid: Grid) -> tuple[Strip, ...]:
        """The same scores as the rows. A lone salvo's score to hit is in the grid."""
        if not self.salvos[1:]:
            return (Strip("", tuple(each for each in numbers[self.salvos[0].place] if each != grid.chosen)),)
        return tuple(Strip(f"{each.shots} × {each.name}", tuple(numbers[each.place])) for each in self.salvos)

    @property
    def fired(self) -> list[Salvo[F]]:
        """Those who cannot hit this target keep their shots for another, unless that goes for them all."""
        return [salvo for salvo in self.salvos if salvo.can_hit] or self.salvos

    def acted(self, fired: Iterable[Gun] | None = None) -> Acted:
        """It names those who have yet to fire, once these guns have, or else this volley's."""
        done = {arm.gun for salvo in self.fired for arm in salvo.arms} if fired is None else set(fired)
        ready = (arm.gun for group in self.groups for arms in group.options for arm in arms if arm.is_ready)
        picked = (arm.gun for group in self.groups for arm in group.picked if not arm.hindrance)
        waiting = () if self._is_again else tuple(gun for gun in dict.fromkeys([*ready, *picked]) if gun not in done)
        return Acted(self._unit.id, self._deed, waiting=waiting)

    def notes(self) -> list[str]:
        notes = []
        if self._is_again:
            notes.append(f"{self._unit.name} has already fired in this turn.")
        elif self.has_begun:
            notes.append(f"These are the rest of {self._unit.name}: the others have fired.")
        # A row shows the hindrance of the weapon in its hands. One that made it take another needs saying too.
        notes += (arms[0].hindrance for group in self.groups for arms in group.options[:1] if arms[0].hindrance)
        notes += (salvo.arms[0].hindrance for salvo in self.salvos if salvo.arms[0].hindrance)
        if any(salvo.covered and salvo.can_hit for salvo in self.salvos):
            notes.append(COVERED_NOTE)
        return list(dict.fromkeys(notes))

    def _group(self, place: int, guns: list[Sequence[Arm[F]]]) -> Group[F]:
        bearers: dict[Hashable, dict[Gun, Arm[F]]] = {}
        for arm in (arm for arms in guns for arm in arms):
            bearers.setdefault(arm.likeness, {}).setdefault(arm.gun, arm)
        options = [[arm for arm in each.values() if not arm.hindrance] or [*each.values()] for each in bearers.values()]
        return Group(place, options, self._form.picked_weapon(_weapon_key(place), _offers(options)))

    def _pick(self, group: Group[F], can_hit: Callable[[F], bool]) -> int:
        if group.chosen is not None:
            return group.chosen
        ready = [place for place, arms in enumerate(group.options) if arms[0].is_ready]
        if not ready:
            return len(group.options)
        return next((place for place in ready if can_hit(group.options[place][0].firer)), ready[0])

    def _ask_salvo(
        self, place: int, title: str, arms: list[Arm[F]], can_hit: bool, coverable: range
    ) -> tuple[Input, ...]:
        """Gives the counts that are worth a control: a lone shot is held by picking no weapon."""
        form, first, counts, covered = self._form, arms[0], [], 0
        usual = sum(arm.shots for arm in arms)
        shots = form.count(f"{ONCE}shots {place}", "Shots", usual, 0, MOST_SHOTS, step=max(first.shots, 1))
        if usual != 1 or shots != 1 or not first.covers:
            counts.append(form.inputs[-1])
        if first.covers:
            guess = form.setting(COVERED, first.covers, 1, coverable[-1])
            covered = form.count(f"{ONCE}{COVERED} {place}", "Covered", guess, coverable[0], coverable[-1])
            counts.append(form.inputs[-1])
        if shots:
            name = first.weapon.name
            if any(salvo.name == name for salvo in self.salvos):
                name = f"{title}'s {in_sentence(name)}" if title == first.model.title else title
            firing, has_strayed = arms[: ceil(shots / max(first.shots, 1))], bool(first.covers and not covered)
            self.salvos.append(Salvo(place, name, firing, shots, 1 if has_strayed else covered, can_hit, has_strayed))
        return tuple(counts)


def _weapon_key(place: int) -> str:
    return f"{ONCE}weapon {place}"


def _offers(options: list[list[Arm[F]]]) -> list[tuple[str, Entry | None]]:
    return [*((arms[0].weapon.name, arms[0].weapon) for arms in options), (HOLD_FIRE, None)]


def _further_reaching(arms: Sequence[Arm[F]]) -> list[Arm[F]]:
    """The first, and each that takes over where those before it fall short."""
    found: list[Arm[F]] = []
    for arm in arms:
        if not found or arm.reach > found[-1].reach:
            found.append(arm)
    return found
