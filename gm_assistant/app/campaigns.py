"""Campaigns in the library. Each change to one, with its rosters and its next scenario, is one undo step."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum

from msgspec.structs import replace

from gm_assistant.app.game_registry import GameRegistry
from gm_assistant.app.lasting_rosters import LastingRosters
from gm_assistant.app.transactions import Transactions
from gm_assistant.battle.setup import Battle
from gm_assistant.dice.source import SeededDice
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.forces.roster import Roster, new_id
from gm_assistant.rules import names
from gm_assistant.scenarios import carry_forward, drafts, gaps, paper_games, plots, replacements, sequels
from gm_assistant.scenarios.aftermath import DRAW, WINNER, Reckoning, Settlement, reckon, settled
from gm_assistant.scenarios.campaign import Aftermath, Campaign, Chapter, Contingent
from gm_assistant.scenarios.carry_forward import Standing, recognised
from gm_assistant.scenarios.scenario import SIDE_COLOURS, Scenario
from gm_assistant.store.library import Document, LibraryChange


class Next(StrEnum):
    """What to fight next, besides a copy of a scenario in the library."""

    BLANK = "blank"
    PLOT = "plot"
    LATER = "later"


class Campaigns:
    """Creates campaigns, and takes them from one battle to the next."""

    def __init__(self, transactions: Transactions, registry: GameRegistry) -> None:
        self._transactions = transactions
        self._registry = registry
        self._lasting = LastingRosters(transactions)

    def create(self, scenario_id: str) -> str:
        """A campaign that opens with this scenario."""
        campaign_id = new_id()
        scenario = self._transactions.need(Scenario, scenario_id)
        self._transactions.save("new campaign", {campaign_id: self._new(scenario.name, scenario.system, scenario_id)})
        return campaign_id

    def begin(self, system: str, roster_ids: Iterable[str] = ()) -> str:
        """A campaign with these forces, and no game planned."""
        campaign_id, standing, documents = new_id(), Standing(self._new("New", system, ""), {}), dict[str, Document]()
        for roster_id in roster_ids:
            standing = self._lasting.joined(standing, roster_id, documents)
        self._transactions.save("new campaign", {**documents, campaign_id: standing.campaign})
        return campaign_id

    def awaiting(self, scenario_id: str) -> str:
        """The id of the campaign in which this is yet to be played, if any."""
        return next(
            (key for key, each in self._transactions.every(Campaign).items() if scenario_id in each.planned), ""
        )

    def owner_of(self, roster_id: str) -> tuple[str, Contingent] | None:
        """The id of the campaign in which this is a force's roster, and that force."""
        return self._lasting.owner_of(roster_id)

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
        unsettled = self._transactions.get(Battle, campaign.aftermath.battle) if campaign.aftermath else None
        if unsettled and unsettled.scenario != battle.scenario:
            raise UserError(f"{unsettled.name} is still to be settled in {campaign.name}. Carry it forward first.")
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
            seed = SeededDice().seed
            rerolls = dict.fromkeys(aftermath.rerolls, seed)
            self.edit(campaign_id, "new rolls", aftermath=replace(aftermath, seed=seed, rerolls=rerolls))

    def settle(self, campaign_id: str, settlement: Settlement, side: str = "", unit_id: str = "") -> None:
        """The casualties of one unit, of one side, or else of the whole battle."""
        campaign = self._transactions.need(Campaign, campaign_id)
        if campaign.aftermath and (reckoning := self.reckoning(campaign)):
            fates = (
                fate
                for fate in reckoning.fates.values()
                if side in ("", fate.unit.side) and unit_id in ("", fate.unit.id)
            )
            after = settled(campaign.aftermath, fates, settlement, SeededDice().seed)
            self.edit(campaign_id, f"“{settlement}”", aftermath=after)

    def edit(self, campaign_id: str, label: str, **changes: object) -> None:
        self._transactions.save(
            label, {campaign_id: replace(self._transactions.need(Campaign, campaign_id), **changes)}
        )

    def standing(self, campaign_id: str, *more_rosters: str) -> Standing:
        campaign = self._transactions.need(Campaign, campaign_id)
        return Standing(campaign, self._transactions.found(Roster, (*campaign.roster_ids, *more_rosters)))

    def change(self, campaign_id: str, label: str, change: Callable[[Standing], Standing]) -> None:
        """Whatever it does to a roster costs that force nothing."""
        before = self.standing(campaign_id)
        self._transactions.save(label, self._documents(campaign_id, before, change(before)))

    def wait(self, campaign_id: str, days: int) -> None:
        campaign = self._transactions.need(Campaign, campaign_id)
        day, rules = campaign.day + days, self._registry.game(campaign.system).rules
        self.change(campaign_id, f"the wait until day {day}", lambda standing: standing.on_day(day, rules))

    def set_budget(self, campaign_id: str, per_game: int, win_bonus: int) -> None:
        def change(was: Standing) -> Standing:
            return was._replace(campaign=was.campaign.with_budget(per_game, win_bonus))

        self.change(campaign_id, "the budget for replacements", change)

    def bring_to_strength(self, campaign_id: str, force_id: str, unit_name: str) -> None:
        """The force pays for it, whether or not it has the points."""
        standing = self.standing(campaign_id)
        force = _force(standing.campaign, force_id)
        roster = standing.roster(force)
        for lacking in (each for each in gaps.missing(force, roster) if each.name == unit_name):
            self._transactions.save(f"replacements for {unit_name}", {force.roster: gaps.filled(roster, lacking)})

    def enrol(self, campaign_id: str, *roster_ids: str) -> str:
        """Makes a force of each roster, or with none, one of a new roster. Gives the id of the last."""
        standing, documents = self.standing(campaign_id), dict[str, Document]()
        if not roster_ids:
            roster_ids = (new_id(),)
            name = self._transactions.unused_name(Roster, "New force")
            documents[roster_ids[0]] = Roster(name, standing.campaign.system)
        for roster_id in roster_ids:
            standing = self._lasting.joined(standing, roster_id, documents)
        self._transactions.save("adding a force", {**documents, campaign_id: standing.campaign})
        return standing.campaign.contingents[-1].id

    def rename_force(self, campaign_id: str, force_id: str, name: str) -> None:
        """Its roster and its side in the planned games follow, where they had its name."""
        limits.TYPED_NAME.check(len(name), "A force's name")
        standing = self.standing(campaign_id)
        force, documents = _force(standing.campaign, force_id), dict[str, Document]()
        if any(names.same(name, each.name) for each in standing.campaign.contingents if each.id != force_id):
            raise UserError(f"Another force of this campaign is called {name}.")
        if (roster := standing.rosters.get(force.roster)) and roster.name == force.name:
            documents[force.roster] = replace(roster, name=self._transactions.unused_name(Roster, name))
        for key, scenario in self._transactions.found(Scenario, standing.campaign.planned).items():
            sides = (replace(each, name=name) if force.roster in each.rosters else each for each in scenario.sides)
            documents[key] = replace(scenario, sides=tuple(sides))
        documents[campaign_id] = standing.changed(replace(force, name=name)).campaign
        self._transactions.save("rename the force", documents)

    def set_player(self, campaign_id: str, force_id: str, player: str) -> None:
        limits.TYPED_NAME.check(len(player), "A player's name")
        self.change(
            campaign_id, "the player", lambda was: was.changed(replace(_force(was.campaign, force_id), player=player))
        )

    def withdraw(self, campaign_id: str, force_id: str) -> None:
        """Its roster stays in the library."""
        campaign = self._transactions.need(Campaign, campaign_id)
        force = _force(campaign, force_id)
        if force.story or any(each.score_of(force_id) for each in campaign.chapters):
            raise UserError(f"{force.name} has played, so it stays in the standings. Leave it out of the pairings.")
        staying = replace(campaign, contingents=tuple(each for each in campaign.contingents if each is not force))
        planned = self._transactions.found(Scenario, campaign.planned)
        staying = staying.planning([key for key, each in planned.items() if force.roster not in each.roster_ids])
        self._transactions.save(f"taking {force.name} out", {campaign_id: staying})

    def record(self, campaign_id: str, game: Chapter | None, place: int | None = None, scenario_id: str = "") -> None:
        """Enters a game on paper, or corrects the one at that place, or with None removes it.

        `scenario_id` is that of the planned game that it was, if any.
        """
        if game:
            limits.TYPED_NAME.check(len(game.name), "A game's name")
        before = self.standing(campaign_id)
        after, documents = paper_games.recorded(before, game, place), dict[str, Document]()
        campaign = after.campaign.planning([each for each in after.campaign.planned if each != scenario_id])
        self._lasting.keep_as_played(scenario_id, before, documents)
        for key, planned in self._transactions.found(Scenario, campaign.planned).items():
            documents[key] = sequels.brought_up_to_date(planned, before.campaign, campaign)
        documents |= self._documents(campaign_id, before, after._replace(campaign=campaign))
        self._transactions.save("the result of a game" if game else "removing a result", documents)

    def roll_aftermath(self, campaign_id: str, game: Chapter, scenario_id: str = "") -> None:
        """Enters a game on paper as a finished battle, whose casualties are rolled for like any other's."""
        limits.TYPED_NAME.check(len(game.name), "A game's name")
        standing, battle_id = self.standing(campaign_id), new_id()
        campaign = standing.campaign
        house, manifest = self._registry.house_rules(campaign.system), self._registry.game(campaign.system).manifest
        battle, happened = paper_games.as_battle(standing, game, house, manifest)
        battle = replace(battle, name=self._transactions.unused_name(Battle, game.name), scenario=scenario_id)
        aftermath = Aftermath(battle_id, SeededDice().seed, {WINNER: battle.side_names.get(game.winner, DRAW)})
        documents: dict[str, Document] = {battle_id: battle, campaign_id: replace(campaign, aftermath=aftermath)}
        self._transactions.commit("the result of a game", LibraryChange(documents, {battle_id: happened}))

    def carry_forward(self, campaign_id: str, following: str) -> str:
        """`following` is a `Next`, or the id of a scenario to copy. Gives the id of the new scenario, if any."""
        campaign = self._transactions.need(Campaign, campaign_id)
        if campaign.aftermath is None or (reckoning := self.reckoning(campaign)) is None:
            raise UserError("There is no battle to carry forward. Press Aftermath in a battle's Score panel.")
        battle = reckoning.state.battle
        played = self._transactions.get(Scenario, battle.scenario)
        cast = carry_forward.contingents_of(campaign, battle.armies)
        cast = {side: sequels.as_retold(each, side, played) for side, each in cast.items()}
        before = self.standing(campaign_id, *(roster for army in battle.armies for roster in army.rosters))
        rules, documents = self._registry.game(campaign.system).rules, dict[str, Document]()
        after = carry_forward.carried(before, reckoning, cast, campaign.aftermath.battle, rules)
        after = after.on_day(campaign.day + reckoning.wait, rules)
        for army in battle.armies:
            force = cast[army.id]
            if campaign.force(force.id) is None and len(army.rosters) == 1 and army.rosters[0] in before.rosters:
                heir = self._lasting.heir_of(army.rosters[0], campaign.day, documents)
                after.rosters[force.roster] = replace(heir, units=after.roster(force).units, limit=0, waived=())
                documents[force.roster] = after.rosters[force.roster]
        self._lasting.keep_as_played(battle.scenario, before, documents)
        others = self._transactions.found(Scenario, (each for each in campaign.planned if each != battle.scenario))
        for key, planned in others.items():
            documents[key] = sequels.brought_up_to_date(planned, campaign, after.campaign)
        after = after._replace(campaign=after.campaign.planning(list(others)))
        scenario_id = ""
        if following != Next.LATER:
            busy = {key for each in others.values() for key in each.roster_ids}
            free = [each.id for each in after.campaign.contingents if each.roster not in busy]
            fighting = free if len(free) > 1 else [each.id for each in cast.values()]
            scenario_id = self._draft(after.among(fighting), following, played, documents)
            after = after._replace(campaign=after.campaign.planning([scenario_id, *others]))
        documents |= self._documents(campaign_id, before, after)
        self._transactions.save("carrying the survivors forward", documents)
        return scenario_id

    def draft_next(self, campaign_id: str, following: str, force_ids: Sequence[str] = ()) -> str:
        """For these forces, or else for all. It takes the place of their planned games, which stay in the library."""
        before = self.standing(campaign_id)
        campaign, documents = before.campaign, dict[str, Document]()
        forces = [_force(campaign, each) for each in dict.fromkeys(force_ids)] or list(campaign.contingents)
        if len(forces) < 2:
            raise UserError("A game needs two different forces.")
        # A force whose roster was deleted gets an empty one.
        after = before.on_day(campaign.day, self._registry.game(campaign.system).rules)
        if forces[0].colour == forces[1].colour:
            other = next(each for each in SIDE_COLOURS if each != forces[0].colour)
            after = after.changed(replace(_force(after.campaign, forces[1].id), colour=other))
        planned = self._transactions.found(Scenario, campaign.planned)
        begun = {each.scenario for each in self._transactions.every(Battle).values()}
        staying = [key for key, each in planned.items() if key in begun or not recognised(each.sides, forces)]
        last = next(iter(planned.values()), None)
        scenario_id = self._draft(after.among([each.id for each in forces]), following, last, documents)
        after = after._replace(campaign=after.campaign.planning([scenario_id, *staying]))
        self._transactions.save("the next scenario", documents | self._documents(campaign_id, before, after))
        return scenario_id

    def _documents(self, campaign_id: str, before: Standing, after: Standing) -> dict[str, Document]:
        after = replacements.free_of_charge(before, after, self._registry.game(after.campaign.system))
        lasting = ((key, after.rosters.get(key)) for key in after.campaign.roster_ids)
        changed = {key: each for key, each in lasting if each and each != before.rosters.get(key)}
        return {**changed, campaign_id: after.campaign}

    def _draft(self, standing: Standing, following: str, last: Scenario | None, documents: dict[str, Document]) -> str:
        """Adds a scenario for these forces to the documents that are to be saved, and gives its id."""
        scenario_id, lasting = new_id(), standing.campaign.roster_ids
        scenario = sequels.sequel(self._base(standing, following, last), standing)
        borrowed = self._transactions.found(Roster, (key for key in scenario.roster_ids if key not in lasting))
        draft = drafts.copy_of(scenario, borrowed)
        documents |= draft.named_apart(self._lasting.roster_names(documents))
        documents[scenario_id] = replace(draft.scenario, name=self._transactions.unused_name(Scenario, scenario.name))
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


def _force(campaign: Campaign, force_id: str) -> Contingent:
    if (force := campaign.force(force_id)) is None:
        raise UserError("That force is no longer in the campaign.")
    return force
