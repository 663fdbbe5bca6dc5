"""Rolls a scenario, or an opponent, until the readiness check finds no fault with it."""

from gm_assistant.analysis.balance import walkovers
from gm_assistant.dice.source import Dice
from gm_assistant.forces.roster import Roster
from gm_assistant.generators.armies import ArmyList, opponent_for
from gm_assistant.plugin.game import Game
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.drafts import ScenarioDraft, blank
from gm_assistant.scenarios.readiness import doubles, forces_of, gaps_in
from gm_assistant.scenarios.surprises import Surprise, surprise

MOST_TRIES = 8


def ready_surprise(asked: Surprise, game: Game, dice: Dice) -> ScenarioDraft:
    """If every try has faults, the one with the fewest. The warnings of the GM's own lists do not count."""
    tried = []
    for turn in range(MOST_TRIES):
        # The only plot written for the GM's army may be one that it cannot win.
        draft = surprise(asked._replace(any_plot=turn >= MOST_TRIES // 2), game, dice)
        if not draft.rosters:
            return draft
        scenario, rosters = draft.scenario, {**draft.rosters, **asked.own}
        faults = sum(not (gap.is_of_list and gap.roster in asked.own) for gap in gaps_in(scenario, rosters, game))
        faults += len(list(walkovers(scenario, on_paper(scenario, forces_of(scenario, rosters)), game)))
        if not faults:
            return draft
        tried.append((faults, draft))
    return min(tried, key=lambda each: each[0])[1]


def ready_opponent(
    roster: Roster, game: Game, dice: Dice, with_hero: bool = False, army: ArmyList | None = None
) -> Roster:
    """One that can harm every unit of the roster, and has none of its named characters. Failing that, the nearest."""
    tried: list[tuple[tuple[int, bool], Roster]] = []
    for turn in range(MOST_TRIES):
        if turn == MOST_TRIES // 2 and all(doubled for (doubled, _), _ in tried):
            # The roster may have that army's only hero.
            with_hero = False
        rosters = {"own": roster, "rolled": opponent_for(roster, game, dice, with_hero, army)}
        scenario = blank("", roster.system, rosters).scenario
        harmless = walkovers(scenario, on_paper(scenario, forces_of(scenario, rosters)), game)
        faults = len(list(doubles(scenario, rosters, game))), any(gap.roster == "rolled" for gap in harmless)
        if not any(faults):
            return rosters["rolled"]
        tried.append((faults, rosters["rolled"]))
    return min(tried, key=lambda each: each[0])[1]
