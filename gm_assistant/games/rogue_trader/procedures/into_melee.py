"""Fire into a melee, where each shot may hit a friend."""

from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Divided, Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.markers import UnderMarkers
from gm_assistant.combat.odds import Odds
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.dice.cup import Cup
from gm_assistant.plugin.calculation import Outcome, Scene, Tally
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.rules.status import IN_MELEE

STRAYS_ON = 4


class IntoMelee(Struct, frozen=True):
    """Volleys that are shared between two units."""

    test: TargetNumber
    """Passing it sends a shot at the friends."""
    tolls: tuple[tuple[CasualtyRoll, CasualtyRoll], ...]
    """On the friends and on the enemy, each with every shot."""

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return Casualties(tuple(toll for pair in self.tolls for toll in reversed(pair))).tallies

    def odds(self) -> Odds:
        odds = Odds()
        for friends, enemy in self.tolls:
            nobody = replace(_volley(enemy), line=VictimLine({}))
            odds += _aiming(enemy, Divided(self.test, nobody, _volley(enemy))).odds()
            odds += replace(friends, harm=Divided(self.test, _volley(friends), nobody), thresholds=()).odds()
        return odds

    def roll(self, cup: Cup) -> Outcome:
        tolls = []
        for friends, enemy in self.tolls:
            strays, aimed = Divided(self.test, _volley(friends), _volley(enemy)).split(cup).harms
            tolls += [_aiming(enemy, cast("Volley", aimed)), replace(friends, harm=strays)]
        return Casualties(tuple(tolls)).roll(cup)


def ask_friends(scene: Scene, form: Form) -> UnitState | None:
    """The other unit that the shots may hit, if the target is fighting one."""
    fighting = scene.state.linked(scene.target, IN_MELEE) if scene.state else []
    if not (others := [unit for unit in fighting if unit.id != scene.attacker.id]):
        return None
    form.new_row()
    titles = [*(f"Into the melee with {unit.name}" for unit in others), "At models out of contact"]
    chosen = form.choice("melee", "Melee", titles)
    return others[chosen] if chosen < len(others) else None


def _volley(toll: CasualtyRoll) -> Volley:
    return cast("Volley", toll.harm.aimed if isinstance(toll.harm, UnderMarkers) else toll.harm)


def _aiming(toll: CasualtyRoll, aimed: Volley | Divided) -> CasualtyRoll:
    """With other aimed fire, and the same markers."""
    return replace(toll, harm=replace(toll.harm, aimed=aimed) if isinstance(toll.harm, UnderMarkers) else aimed)
