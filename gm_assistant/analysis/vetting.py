"""Rolls a scenario until the readiness check finds no fault with it."""

from gm_assistant.analysis.balance import walkovers
from gm_assistant.dice.source import Dice
from gm_assistant.plugin.game import Game
from gm_assistant.scenarios.battle_setup import on_paper
from gm_assistant.scenarios.drafts import ScenarioDraft
from gm_assistant.scenarios.readiness import forces_of, gaps_in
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
