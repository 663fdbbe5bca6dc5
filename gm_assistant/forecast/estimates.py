"""What a player expects of a unit: how far it shoots, and what harm it does. The procedures are tried to find out."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gm_assistant.battle.events import ModelStatusSet, Wounded
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import FURTHEST, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import QuietCup
from gm_assistant.dice.source import SeededDice
from gm_assistant.forces.roster import Model, Unit
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Role
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.rules.status import Status

TRIALS = 24
LONG_SHOT = 0.01
"""The points expected of an attack that can hit, but did no harm in any trial."""
HINDERED = 0.25
"""The share of a model's points that a status which stops it doing something is taken to be worth."""
NEAREST, FURTHEST_WANTED, GOOD_ENOUGH = 8, 24, 0.85
"""A good range is between these two, and has this share of the best chance to hit."""
LONG_RANGE = 36

Kit = tuple[int, ...]
"""The sort of each of a unit's models."""


class Ranges(NamedTuple):
    """Those of one unit against another, in inches."""

    edges: tuple[float, ...] = ()
    """Where its scores change. It can hit nothing beyond the last."""
    good: float = 0
    is_long: bool = False
    """Whether it hits as well from much further off than a good range, as a heavy gun may."""

    @property
    def reach(self) -> float:
        return self.edges[-1] if self.edges else 0


class Prospect(NamedTuple):
    """What a volley is expected to do."""

    points: tuple[float, ...] = (0,) * len(Cover)
    """By the target's cover."""
    scarce: str = ""
    """A weapon that runs out, but is worth using here."""


class Estimates:
    """It judges units as they began the battle, without the sorts of model that they have since lost."""

    def __init__(self, game: Game, state: BattleState) -> None:
        self._game = game
        attacks = game.attacks()
        self.shooting = next((each for each in attacks if not game.is_melee(each)), None)
        self.melee = next((each for each in attacks if game.is_melee(each)), None)
        self._samples: list[Model] = []
        self._prices: list[float] = []
        self._likenesses: dict[bytes, int] = {}
        models = (model for unit in state.units.values() for model in unit.unit.models)
        self._sorts = {model.id: self._sorted(model) for model in models}
        self.ranges, self.prospect, self.fight = cache(self._ranges), cache(self._prospect), cache(self._fight)
        self._on_paper = cache(self._unit)

    def _sorted(self, model: Model) -> int:
        likeness = msgspec.msgpack.encode((model.profile, model.gear, model.edits, model.post, model.leader))
        if likeness not in self._likenesses:
            self._likenesses[likeness] = len(self._samples)
            self._samples.append(replace(model, name=""))
            self._prices.append(max(float(self._game.price(model).total), 1))
        return self._likenesses[likeness]

    def _sort(self, model: Model) -> int:
        """One that hatches during a game may be of another sort in the next."""
        return self._sorts[model.id] if model.id in self._sorts else self._sorted(model)

    def price(self, model: Model) -> float:
        """One that has none counts for a point."""
        return self._prices[self._sort(model)]

    def kit(self, unit: UnitState) -> Kit:
        """A unit that has just been wiped out may still have its shot."""
        left = {self._sort(model) for model in unit.standing or unit.unit.models}
        return tuple(sort for model in unit.unit.models if (sort := self._sort(model)) in left)

    def kit_as_target(self, unit: UnitState) -> Kit:
        """Only losing a whole kind of model, such as its vehicle, makes it another target."""
        left = {model.profile.kind for model in unit.standing}
        return tuple(self._sort(model) for model in unit.unit.models if model.profile.kind in left)

    def volley(self, kit: Kit, target: Kit, inches: float) -> Prospect:
        for edge in self.ranges(kit, target).edges:
            if inches <= edge:
                return self.prospect(kit, target, edge)
        return Prospect()

    def pays_to_charge(self, kit: Kit, target: Kit) -> bool:
        """Whether it does much more harm that way than by fire, and than it suffers. A crew stays in its vehicle."""
        done, suffered = self.fight(kit, target)
        if done <= 1.5 * suffered or any(self._game.role(self._samples[sort]) is Role.VEHICLE for sort in set(kit)):
            return False
        return done > 1.5 * self.volley(kit, target, self.ranges(kit, target).good).points[Cover.NONE]

    def _ranges(self, kit: Kit, target: Kit) -> Ranges:
        if self.shooting is None:
            return Ranges()
        calculation = self._tried(self.shooting, kit, target, 1, Form())
        if calculation.resolver is None and (scarce := self._scarce(kit)):
            calculation = self._tried(self.shooting, kit, target, 1, Form(only=scarce[0]))
        if calculation.resolver is None:
            return Ranges()
        if (grid := calculation.grid) is None:
            return Ranges((FURTHEST,), FURTHEST_WANTED)
        chances = {
            float(span.inches or FURTHEST): row[0].chance for span, row in zip(grid.spans, grid.cells, strict=True)
        }
        edges = tuple(chances)
        if not calculation.firers[1:]:
            edges = edges[: max((place for place, edge in enumerate(edges, 1) if chances[edge]), default=0)]
        hitting = [edge for edge in edges if chances[edge]] or list(edges)
        wanted = [edge for edge in hitting if edge >= NEAREST] or hitting[-1:]
        best = max(map(chances.__getitem__, wanted), default=0)
        good = max((edge for edge in wanted if chances[edge] >= GOOD_ENOUGH * best), default=0)
        return Ranges(edges, min(good, FURTHEST_WANTED), good >= LONG_RANGE)

    def _prospect(self, kit: Kit, target: Kit, inches: float) -> Prospect:
        assert self.shooting
        best = Prospect()
        for weapon in (None, *self._scarce(kit)):
            calculation = self._tried(self.shooting, kit, target, inches, Form(only=weapon))
            if can_hit(calculation):
                points = self._harm(calculation)["target"] or LONG_SHOT
                if points > best.points[Cover.NONE]:
                    best = Prospect(
                        tuple(points * each for each in _by_cover(calculation)), weapon.name if weapon else ""
                    )
        return best

    def _fight(self, kit: Kit, target: Kit) -> tuple[float, float]:
        """The points that a round of melee costs the target, and the unit."""
        if self.melee is None or (blows := self._tried(self.melee, kit, target, 1, Form())).resolver is None:
            return 0, 0
        harm = self._harm(blows)
        if not any(tally.unit == "firer" for tally in blows.tallies):
            # The target strikes back in a procedure of its own.
            reply = self._tried(self.melee, target, kit, 1, Form())
            harm["firer"] += self._harm(reply)["target"] if reply.resolver else 0
        return harm["target"] or LONG_SHOT, harm["firer"]

    def _scarce(self, kit: Kit) -> list[Entry]:
        carried = (each for sort in dict.fromkeys(kit) for each in self._game.gear_in_use(self._samples[sort]))
        return list({each.name: each for each in carried if self._game.commander.is_scarce(each)}.values())

    def _tried(self, procedure: Procedure, kit: Kit, target: Kit, inches: float, form: Form) -> Calculation:
        pair = self._on_paper(kit, "firer"), self._on_paper(target, "target")
        return procedure.calculate(Scene(*pair, None, Situation(Fraction(inches), Cover.NONE)), form)

    def _unit(self, kit: Kit, role: str) -> UnitState:
        """Each model's id begins with its sort."""
        models = (replace(self._samples[sort], id=f"{sort}/{role}/{place}") for place, sort in enumerate(kit))
        return UnitState(role, Unit(role, role, tuple(models)))

    def _harm(self, calculation: Calculation) -> dict[str, float]:
        """By role, in points. The dice are always the same, and are no game's."""
        assert calculation.resolver
        cup, harm = QuietCup(SeededDice(0)), {"firer": 0.0, "target": 0.0}

        def share(model: str) -> float:
            return self._prices[int(model.partition("/")[0])] / TRIALS

        for _ in range(TRIALS):
            outcome = calculation.resolver.roll(cup)
            for tally in calculation.tallies:
                for model, count in outcome.counts.get(tally.key, {}).items():
                    part = self._hindrance(tally.status) if tally.status else count / max(tally.room[model], 1)
                    harm[tally.unit] += share(model) * part
            for event in outcome.result.events if outcome.result else ():
                if isinstance(event, Wounded):
                    harm[event.unit] += sum(map(share, event.slain))
                elif isinstance(event, ModelStatusSet) and event.on:
                    harm[event.unit] += self._hindrance(event.status) * sum(map(share, event.models))
        return harm

    def _hindrance(self, status: Status) -> float:
        return HINDERED if any(each.forbids for each in self._game.rules.status(status).effects) else 0


def can_hit(calculation: Calculation) -> bool:
    if calculation.resolver is None:
        return False
    if calculation.grid is None or calculation.grid.chosen.chance:
        return True
    return bool(calculation.firers[1:]) and any(
        not row.excuse and all(each.checks is not None for each in row.numbers[:1] if isinstance(each, TargetNumber))
        for row in calculation.firers
    )


def _by_cover(calculation: Calculation) -> list[float]:
    """What each depth of cover leaves of the chance to hit."""
    row = calculation.grid.cells[calculation.grid.span] if calculation.grid else ()
    if not (row and row[0].chance):
        return [1] * len(Cover)
    return [max(float(row[min(cover, len(row) - 1)].chance / row[0].chance), LONG_SHOT) for cover in Cover]
