"""The psi-points that a force weapon's hits cost its wielder."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gm_assistant.battle.events import Event, Gauged, ModelStatusSet
from gm_assistant.battle.units import UnitState
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.gauges import psi_points
from gm_assistant.games.rogue_trader.procedures.blows import MeleeSide, Striking, draws_on_its_user
from gm_assistant.games.rogue_trader.statuses import CHANNELLING, PSI_POINTS


class Bill(NamedTuple):
    """What one psyker owes for each hit."""

    unit: UnitState
    psyker: Model
    price: int
    blows: tuple[tuple[str, tuple[Blow, ...]], ...] = ()
    """The name and scores of each of its attacks. There are none where its hits cannot be told from another's."""

    def opened(self) -> Event:
        """Until it is paid, the tracker asks how many hits there were."""
        return ModelStatusSet(self.unit.id, (self.psyker.id,), CHANNELLING.of(self.price))

    def cost(self, hits: int) -> int:
        return min(hits * self.price, psi_points(self.unit, self.psyker))

    def paid(self, hits: int) -> tuple[Event, ...]:
        over = ModelStatusSet(self.unit.id, (self.psyker.id,), CHANNELLING.of(self.price), on=False)
        left = psi_points(self.unit, self.psyker) - self.cost(hits)
        return (Gauged(self.unit.id, self.psyker.id, PSI_POINTS, left), over) if hits else (over,)

    def own_hits(self, hits: Sequence[Attack]) -> int:
        return sum((each.name, each.blows) in self.blows for each in hits)


def bills(band: MeleeSide, strikings: Sequence[Striking]) -> Iterator[Bill]:
    drawing = [each.strike for each in strikings if band.psi_points and draws_on_its_user(each.impact.weapon)]
    for place, model in enumerate(band.models):
        if "psi_level" in model.figures and (own := [each for each in drawing if place in each.strikers]):
            is_alone = all(set(each.strikers) == {place} for each in own)
            blows = tuple((each.attack.name, each.attack.blows) for each in own if is_alone)
            yield Bill(band.unit, model, band.psi_points, blows)
