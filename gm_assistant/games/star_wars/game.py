"""The Star Wars fan game as a plug-in."""

from collections.abc import Iterable, Sequence

from gm_assistant.battle.state import BattleState
from gm_assistant.battle.units import UnitState
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.star_wars import checks, kinds, pricing, profile, protocol
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.commander import StarWarsCommander
from gm_assistant.games.star_wars.odds_questions import QUESTIONS
from gm_assistant.games.star_wars.outfitter import StarWarsOutfitter
from gm_assistant.games.star_wars.procedures import index
from gm_assistant.games.star_wars.procedures.suited import suited
from gm_assistant.games.star_wars.stats import Combatant
from gm_assistant.games.star_wars.tracker.index import StarWarsTracker
from gm_assistant.loading import folder_of
from gm_assistant.plugin.calculation import Procedure
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.printables import Footprint, Role
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Breakdown

ROLES = {
    kinds.HEAVY_WEAPONS: Role.HEAVY,
    kinds.LEADERS: Role.LEADER,
    kinds.HEROES: Role.HERO,
    **dict.fromkeys(kinds.VEHICLES, Role.VEHICLE),
}
# The text gives no sizes. These are ours.
FOOTPRINTS = {kinds.ATTACK_VEHICLES: (50, 80), kinds.HEAVY_VEHICLES: (85, 140), kinds.TRANSPORTS: (70, 120)}


class StarWars(Game, pack=folder_of("rulesdata") / "star_wars"):
    """The Star Wars Table Top Strategy Game."""

    vocabulary = terms.VOCABULARY
    tracker_class = StarWarsTracker
    commander_class = StarWarsCommander
    outfitter_class = StarWarsOutfitter
    questions = QUESTIONS

    def stats(self, model: Model) -> list[Stat]:
        fighter = Combatant.of(model, self.rules)
        return [fighter.stat(amount) for amount in (terms.MOVE, *terms.PROFILE)]

    def other_stats(self, model: Model) -> list[Stat]:
        fighter = Combatant.of(model, self.rules).given({terms.IN_CLOSE_COMBAT: True})
        close = (fighter.stat(amount) for amount in (terms.DICE, terms.ATTACKS))
        category = Stat(self.rules.kind("unit").spec("category"), profile.category(model))
        return [category, *(each for each in close if each.spec.key not in (terms.DICE.id, terms.ATTACKS.id))]

    def price(self, model: Model) -> Breakdown:
        return pricing.price(model, self.rules)

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return checks.problems(unit, self.rules)

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return checks.army_problems(roster, self.rules)

    def is_unique(self, profile: Entry) -> bool:
        return "named" in profile.tags

    def is_unarmed_hero(self, model: Model) -> bool:
        """Some named characters come with none."""
        is_hero = model.figures.get("category") in (kinds.HEROES, kinds.LEADERS)
        return is_hero and not model.items("weapon") and model.figure("attacks") > 0

    def guidance(self, units: Sequence[Unit]) -> str:
        return protocol.guidance(units, self.rules)

    def procedures(self) -> list[Procedure]:
        return index.procedures(self.rules)

    def suited(self, unit: UnitState, state: BattleState) -> list[str]:
        return suited(unit, state)

    def seen_as(self, model: Model) -> str:
        """An officer or a character shows its army, but not its rank or its name."""
        if profile.is_leader(model) or "named" in model.profile.tags:
            return f"{model.profile.group} figure" if model.profile.group else "Figure"
        return model.profile.name

    def role(self, model: Model) -> Role:
        usual = Role.ROBOT if model.effects.has("droid") else super().role(model)
        return ROLES.get(profile.category(model), usual)

    def footprint(self, model: Model) -> Footprint | None:
        return FOOTPRINTS.get(profile.category(model))
