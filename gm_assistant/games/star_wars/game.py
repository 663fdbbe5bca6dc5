"""The Star Wars fan game as a plug-in."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from gm_assistant.battle.units import RETREATING
from gm_assistant.forces.pricing import Problem
from gm_assistant.forces.roster import Model, Roster, Unit
from gm_assistant.games.star_wars import checks, kinds, pricing, profile, protocol, sheets, turn
from gm_assistant.games.star_wars.odds_questions import QUESTIONS
from gm_assistant.games.star_wars.procedures import index
from gm_assistant.games.star_wars.tracker.index import StarWarsTracker
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.printables import Footprint, Role, Scores
from gm_assistant.rules.entry import Entry, Member, exact
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.reasons import Breakdown
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import signed


class StarWars(Game):
    id = "star-wars"
    name = "Star Wars"
    kinds = kinds.KINDS
    turns = turn.TURNS
    statuses = (turn.IN_COVER,)
    posts = ("Rider",)
    questions = QUESTIONS
    stand_ins = (
        Member("Stormtrooper", 9, gear=("Imperial blaster rifle",)),
        Member("Rebel trooper", 9, gear=("Imperial blaster rifle",)),
    )
    markers: ClassVar = {
        **dict.fromkeys(("Acted", turn.RAN, "Hit point lost"), 7),
        **dict.fromkeys((RETREATING, "Locked", turn.REGROUPING), 4),
        **dict.fromkeys(("Initiative", "Army routing"), 1),
        **{f"Checkpoint {number}": 1 for number in turn.CHECKPOINTS},
    }
    has_cards = True
    reference_figures = sheets.REFERENCE_FIGURES

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self.tracker = StarWarsTracker(rules)

    def stats(self, model: Model) -> list[Stat]:
        move = kinds.MOVE.show(profile.total(profile.own_move(model, self.rules))) + model.mark_of(kinds.MOVE.key)
        return [Stat(kinds.MOVE, move), *(_stat(model, spec) for spec in kinds.PROFILE)]

    def other_stats(self, model: Model) -> list[Stat]:
        close = (_stat(model, spec) for spec in kinds.IN_CLOSE_COMBAT if spec.key in model.figures)
        return [Stat(kinds.CATEGORY, profile.category(model)), *close]

    def wounds(self, model: Model) -> int:
        return max(model.figure("wounds"), 1)

    def price(self, model: Model) -> Breakdown:
        return pricing.price(model)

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


def _stat(model: Model, spec: FigureSpec) -> Stat:
    if exact(model.figures.get(spec.key)) is None:
        return Stat(spec, "?")
    reasons = profile.own(model, spec)
    changes = tuple(f"{each.why.lower()} {signed(each.value)}" for each in reasons[1:])
    return Stat(spec, f"{profile.total(reasons)}{model.mark_of(spec.key)}", changes)
