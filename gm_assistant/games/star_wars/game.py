"""The Star Wars fan game as a plug-in."""

from collections.abc import Iterable, Sequence

from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.star_wars import checks, kinds, pricing, profile, protocol, sheets
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.odds_questions import QUESTIONS
from gm_assistant.games.star_wars.procedures import index
from gm_assistant.games.star_wars.stats import Fighter, total
from gm_assistant.games.star_wars.tracker.index import StarWarsTracker
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.printables import Footprint, Role, Scores
from gm_assistant.rules.entry import Entry, exact
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.wording import signed


class StarWars(Game):
    """The Star Wars Table Top Strategy Game."""

    id = "star-wars"
    name = "Star Wars"
    kinds = kinds.KINDS
    vocabulary = terms.VOCABULARY
    tracker_class = StarWarsTracker
    questions = QUESTIONS
    reference_figures = sheets.REFERENCE_FIGURES

    def stats(self, model: Model) -> list[Stat]:
        fighter, line = Fighter.of(model, self.rules), []
        for spec, amount in zip((kinds.MOVE, *kinds.PROFILE), terms.STAT_LINE, strict=True):
            score = fighter.score(amount)
            is_known = amount is terms.MOVE or exact(model.figures.get(spec.key)) is not None
            changes = tuple(f"{each.why.lower()} {signed(each.value)}" for each in score[1:])
            line.append(Stat(spec, spec.show(total(score)) + model.mark_of(spec.key) if is_known else "?", changes))
        return line

    def other_stats(self, model: Model) -> list[Stat]:
        fighter = Fighter.of(model, self.rules).given({terms.IN_CLOSE_COMBAT: True})
        close = (
            Stat(spec, f"{fighter.value(amount)}{model.mark_of(spec.key)}")
            for spec, amount in zip(kinds.IN_CLOSE_COMBAT, (terms.DICE, terms.ATTACKS), strict=True)
            if spec.key in model.figures
        )
        return [Stat(kinds.CATEGORY, profile.category(model)), *close]

    def price(self, model: Model) -> Breakdown:
        return pricing.price(model, self.rules)

    def problems(self, unit: Unit) -> Iterable[Problem]:
        return checks.problems(unit, self.rules)

    def army_problems(self, roster: Roster) -> Iterable[Problem]:
        return checks.army_problems(roster, self.rules)

    def guidance(self, units: Sequence[Unit]) -> str:
        return protocol.guidance(units, self.rules)

    def procedures(self) -> list[Procedure]:
        return index.procedures(self.rules)

    def weapon_trials(self, scene: Scene, weapon: Entry) -> dict[str, Calculation]:
        return index.weapon_trials(self.rules, scene, weapon)

    def role(self, model: Model) -> Role:
        return sheets.role(model)

    def footprint(self, model: Model) -> Footprint | None:
        return sheets.FOOTPRINTS.get(profile.category(model))

    def matchup(self, scene: Scene) -> Iterable[Scores]:
        return sheets.matchup(scene, *(each for each in self.procedures() if each.is_common))
