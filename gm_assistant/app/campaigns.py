"""Campaigns in the library. Each change to one, with its rosters and its next scenario, is one undo step."""

from collections.abc import Callable
from enum import StrEnum

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.setup import Battle
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.scenarios import carry_forward, drafts, plots, sequels
from gm_assistant.scenarios.aftermath import Reckoning, reckon
from gm_assistant.scenarios.campaign import Aftermath, Campaign
from gm_assistant.scenarios.carry_forward import Standing
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.store.library import Document


class Next(StrEnum):
    """What to fight next, besides a copy of a scenario in the library."""

    BLANK = "blank"
    PLOT = "plot"


class Campaigns:
    """Creates campaigns, and takes them from one battle to the next."""

    def __init__(self, transactions: Transactions, registry: GameRegistry) -> None:
        self._transactions = transactions
        self._registry = registry

    def create(self, scenario_id: str, opening: str = "") -> str:
        """Its name opens with that of the scenario, unless another is given."""
        campaign_id = new_id()
        scenario = self._transactions.need(Scenario, scenario_id)
        self._transactions.save(
            "new campaign", {campaign_id: self._new(opening or scenario.name, scenario.system, scenario_id)}
        )
        return campaign_id

    def awaiting(self, scenario_id: str) -> str:
        """The id of the campaign whose next battle this is, if any."""
        return next(
            (key for key, each in self._transactions.every(Campaign).items() if each.scenario == scenario_id), ""
        )

    def take_stock(self, battle_id: str) -> str:
        """Rolls a battle's aftermath, in its campaign or else in a new one. Gives that campaign's id."""
        battle = self._transactions.need(Battle, battle_id)
        for key, each in self._transactions.every(Campaign).items():
            is_open = each.aftermath is not None and each.aftermath.battle == battle_id
            if is_open or any(chapter.battle == battle_id for chapter in each.chapters):
                return key
        campaign_id = self.awaiting(battle.scenario) or new_id()
        campaign = self._transactions.get(Campaign, campaign_id) or self._new(
            battle.name, battle.system, battle.scenario
        )
        aftermath = Aftermath(battle_id, SeededDice().seed)
        self._transactions.save("the aftermath", {campaign_id: replace(campaign, aftermath=aftermath)})
        return campaign_id

    def reckoning(self, campaign: Campaign) -> Reckoning | None:
        """It follows the battle, should that go on."""
        if campaign.aftermath is None or self._transactions.get(Battle, campaign.aftermath.battle) is None:
            return None
        state = self._registry.history(campaign.aftermath.battle).state
        house = self._registry.house_rules(campaign.system).under(state.battle.overrides)
        return reckon(campaign.aftermath, state, campaign.day, self._registry.game(campaign.system, house).fates)

    def overrule(self, campaign_id: str, key: str, option: str) -> None:
        if (aftermath := self._transactions.need(Campaign, campaign_id).aftermath) is not None:
            self.edit(campaign_id, "ruling", aftermath=replace(aftermath, rulings=aftermath.rulings | {key: option}))

    def roll_again(self, campaign_id: str) -> None:
        """The GM's rulings stand."""
        if (aftermath := self._transactions.need(Campaign, campaign_id).aftermath) is not None:
            self.edit(campaign_id, "new rolls", aftermath=replace(aftermath, seed=SeededDice().seed))

    def edit(self, campaign_id: str, label: str, **changes: object) -> None:
        self._transactions.save(
            label, {campaign_id: replace(self._transactions.need(Campaign, campaign_id), **changes)}
        )

    def standing(self, campaign_id: str, *more_rosters: str) -> Standing:
        campaign = self._transactions.need(Campaign, campaign_id)
        return Standing(campaign, self._transactions.found(Roster, (*campaign.roster_ids, *more_rosters)))

    def change(self, campaign_id: str, label: str, change: Callable[[Standing], Standing]) -> None:
        after = change(self.standing(campaign_id))
        self._transactions.save(label, {**after.rosters, campaign_id: after.campaign})

    def wait(self, campaign_id: str, days: int) -> None:
        campaign = self._transactions.need(Campaign, campaign_id)
        day, rules = campaign.day + days, self._registry.game(campaign.system).rules
        self.change(campaign_id, f"the wait until day {day}", lambda standing: standing.on_day(day, rules))

    def carry_forward(self, campaign_id: str, following: str) -> str:
        """`following` is a `Next`, or the id of a scenario to copy. Gives the id of the new scenario."""
        campaign = self._transactions.need(Campaign, campaign_id)
        if campaign.aftermath is None or (reckoning := self.reckoning(campaign)) is None:
            raise UserError("There is no battle to carry forward. Press Aftermath in a battle's Score panel.")
        battle = reckoning.state.battle
        played = self._transactions.get(Scenario, battle.scenario)
        cast = carry_forward.contingents_of(campaign, battle.armies)
        cast = {side: sequels.as_retold(each, side, played) for side, each in cast.items()}
        standing = self.standing(campaign_id, *(roster for army in battle.armies for roster in army.rosters))
        rules = self._registry.game(campaign.system).rules
        standing = carry_forward.carried(standing, reckoning, cast, campaign.aftermath.battle, rules)
        standing = standing.on_day(campaign.day + reckoning.wait, rules)
        return self._go_on(campaign_id, "carrying the survivors forward", standing, following, played)

    def draft_next(self, campaign_id: str, following: str) -> str:
        """In place of the next scenario, which stays in the library if it is there."""
        standing = self.standing(campaign_id)
        if not standing.campaign.contingents:
            raise UserError("This campaign has no survivors yet. Play a battle, and press Aftermath.")
        rules = self._registry.game(standing.campaign.system).rules
        replaced = self._transactions.get(Scenario, standing.campaign.scenario)
        # A contingent whose roster was deleted gets an empty one.
        standing = standing.on_day(standing.campaign.day, rules)
        return self._go_on(campaign_id, "the next scenario", standing, following, replaced)

    def _go_on(self, campaign_id: str, label: str, standing: Standing, following: str, last: Scenario | None) -> str:
        scenario_id, lasting = new_id(), {key: standing.rosters[key] for key in standing.campaign.roster_ids}
        scenario = sequels.sequel(self._base(standing, following, last), standing)
        borrowed = self._transactions.found(Roster, (key for key in scenario.roster_ids if key not in lasting))
        draft = drafts.copy_of(scenario, borrowed)
        name = self._transactions.unused_name(Scenario, scenario.name)
        documents: dict[str, Document] = {
            **lasting,
            **draft.named_apart(each.name for each in self._transactions.listing(Roster)),
            scenario_id: replace(draft.scenario, name=name),
            campaign_id: replace(standing.campaign, scenario=scenario_id),
        }
        self._transactions.save(label, documents)
        return scenario_id

    def _base(self, standing: Standing, following: str, last: Scenario | None) -> Scenario:
        """A new one keeps the last one's order of play and optional rules."""
        if following not in list(Next):
            return self._transactions.need(Scenario, following)
        campaign = standing.campaign
        blank = drafts.unwritten(f"Battle {len(campaign.chapters) + 1}", campaign.system, sequels.sides_of(standing))
        blank = replace(blank, turn=last.turn, switches=last.switches) if last else blank
        is_rolled = following == Next.PLOT
        return plots.plotted(blank, self._registry.game(campaign.system), SeededDice()) if is_rolled else blank

    def _new(self, opening: str, system: str, scenario_id: str) -> Campaign:
        name = self._transactions.unused_name(Campaign, f"{opening} campaign")
        return Campaign(name, system, scenario_id)
