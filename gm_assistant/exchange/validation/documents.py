"""What can be wrong with an imported file beyond its types, so that nothing imported can break a panel later."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from gm_assistant.battle import timers
from gm_assistant.battle.audience import EVERYONE, GM
from gm_assistant.battle.battlefield import photo_id
from gm_assistant.battle.setup import Timer
from gm_assistant.combat.cancellation import CancelledError, checkpoint
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents
from gm_assistant.exchange.ids import ids_in
from gm_assistant.exchange.validation.entries import vet_changes, vet_effects, vet_entry, vet_figures, vet_house_rules
from gm_assistant.forces.pricing import problems_of
from gm_assistant.forces.roster import Item, Model, Roster, checked_count
from gm_assistant.plugin.game import Game
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.kinds import LARGEST_FIGURE, Use
from gm_assistant.scenarios.battle_setup import fielded
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario

HIGHEST_LIMIT, MOST_SIDES = 999_999_999, 26


def vet(contents: FileContents, game: Game) -> None:
    limits.PARTS.check(len(contents.documents))
    limits.MODELS.check(sum(max(model.count, 1) for roster in contents.rosters for model in roster.models()))
    limits.MODELS.check(sum(len(roster.units) for roster in contents.rosters))
    if contents.photos:
        _vet_photos(contents)
    if contents.house:
        with _about("House rules"):
            _need(contents.house.system == game.id, "They are for another game.")
            game = vet_house_rules(contents.house, game)
    inspection = _Inspection(game, {key: each for key, each in contents.documents.items() if isinstance(each, Roster)})
    # Rosters first, since the others are made of them.
    for document in sorted(contents.documents.values(), key=lambda each: not isinstance(each, Roster)):
        _need_name(document.name)
        with _about(f"“{document.name}”"):
            _need(document.system == game.id, "It is for another game.")
            if isinstance(document, Roster):
                inspection.roster(document)
            elif isinstance(document, Scenario):
                inspection.scenario(document)
            else:
                inspection.campaign(document)


def _vet_photos(contents: FileContents) -> None:
    # Pillow is slow to import, and few files have a photograph.
    from gm_assistant.pictures import check_photo

    _need(contents.photos.keys() <= contents.photo_ids, "It holds a photograph that none of its maps uses.")
    for key, jpeg in contents.photos.items():
        checkpoint()
        _need(key == photo_id(jpeg), "A photograph in it is damaged.")
        check_photo(jpeg)


class _Inspection:
    def __init__(self, game: Game, rosters: Mapping[str, Roster]) -> None:
        self._game, self._rosters = game, rosters
        self._entries: dict[int, Entry] = {}
        self._sorts: set[bytes] = set()
        self._fielded = 0

    def roster(self, roster: Roster) -> None:
        _need(0 <= roster.limit <= HIGHEST_LIMIT, f"Its points limit cannot be {roster.limit}.")
        _need_distinct(ids_in(roster), "units or models")
        for unit in roster.units:
            _need_name(unit.name)
            self._models(unit.models)
        problems_of(roster, self._game)
        self._game.army_notes(roster.units)

    def scenario(self, scenario: Scenario) -> None:
        sides, game = scenario.side_names, self._game
        _need(1 <= len(scenario.sides) <= MOST_SIDES, f"It must have 1 to {MOST_SIDES} sides.")
        _need_distinct([GM, EVERYONE, *(side.id for side in scenario.sides)], "sides")
        _need_distinct([item.id for item in scenario.battlefield.marks], "marks on the map")
        _need(
            scenario.switches.keys() <= game.manifest.switches().keys(),
            "It switches a rule that this game does not have.",
        )
        for objective in scenario.objectives:
            _need(objective.side in sides, f"The objective “{objective.text}” is for a side that it does not have.")
            _need(abs(objective.points) <= HIGHEST_LIMIT, f"The objective “{objective.text}” is worth too much.")
        for timer in scenario.timers:
            _need(timer.side in sides, f"The timer “{timer.title}” is for a side that it does not have.")
            _need(0 <= timers.checked(timer).needs <= 6, f"The timer “{timer.title}” needs a score that no D6 has.")
        vet_changes(scenario.overrides, game, [entry for each in self._rosters.values() for entry in each.entries()])
        for side in scenario.sides:
            _need_name(side.name)
            _need(side.rosters and set(side.rosters) <= self._rosters.keys(), f"{side.name} has no roster in the file.")
            _need_distinct((key for each in side.rosters for key in ids_in(self._rosters[each])), "of a side's units")
            for posting in side.postings.values():
                timers.checked(Timer("Reinforcements", side.id, "", posting.arrives or "1"))
            units = [unit for each in side.rosters for unit in self._rosters[each].units]
            self._fielded += sum(unit.size for unit in units)
            limits.MODELS.check(self._fielded // 2)
            self._models(model for unit in fielded(scenario, side, {side.id: units}) for model in unit.models)

    def campaign(self, campaign: Campaign) -> None:
        _need_distinct([each.id for each in campaign.contingents], "sides")
        days = [campaign.day, *(chapter.day for chapter in campaign.chapters)]
        _need(all(abs(day) <= HIGHEST_LIMIT for day in days), "One of its days is impossible.")
        budget = (
            campaign.per_game,
            campaign.win_bonus,
            *(each for game in campaign.chapters for each in game.budget or ()),
        )
        _need(all(0 <= each <= HIGHEST_LIMIT for each in budget), "Its budget for replacements is impossible.")
        for chapter in campaign.chapters:
            fought = [each.force for each in chapter.scores]
            _need_distinct(fought, "forces of a game")
            is_known = all(map(campaign.force, fought)) and chapter.winner in ("", *fought)
            _need(is_known, f"“{chapter.name}” was fought or won by no force of it.")
            _need(all(abs(each.points) <= HIGHEST_LIMIT for each in chapter.scores), "A score is impossible.")
        limits.MODELS.check(sum(max(model.count, 1) for unit in campaign.losses() for model in unit.models))
        for unit in campaign.losses():
            _need_name(unit.name)
            self._models(unit.models)
        for contingent in campaign.contingents:
            limits.TYPED_NAME.check(len(contingent.player), "A player's name")
            _need_name(contingent.name)
            _need(contingent.roster in self._rosters, f"{contingent.name} has no roster in the file.")
            captors = {"", *(each.id for each in campaign.contingents)}
            _need(all(each.captor in captors for each in contingent.away), "A prisoner is held by no side of it.")
            self._models(each.model for each in contingent.away)
            for item in contingent.stores:
                self._item(item)

    def _models(self, models: Iterable[Model]) -> None:
        game = self._game
        for model in models:
            checkpoint()
            limits.TYPED_NAME.check(len(model.name), "A name")
            checked_count(model.count)
            _need(model.post in ("", *game.manifest.posts), f"There is no post called “{model.post}”.")
            if (sort := msgspec.json.encode((model.profile, model.gear, model.edits))) in self._sorts:
                continue
            self._sorts.add(sort)
            limits.GEAR.check(len(model.gear), model.title)
            self._entry(model.profile, Use.PROFILE)
            for item in model.gear:
                self._item(item)
            stats = game.stats(stock := replace(model, edits={})) + game.other_stats(stock)
            vet_figures(model.edits, model.profile, game, [stat.spec for stat in stats])
            for question in (game.stats, game.other_stats, game.wounds, game.price, game.gear_in_use, game.blanks):
                question(model)

    def _item(self, item: Item) -> None:
        _need(1 <= item.count <= LARGEST_FIGURE, f"Nobody can have {item.count} × {item.entry.name}.")
        vet_effects(item.rolled, self._game)
        self._entry(item.entry, Use.GEAR)

    def _entry(self, entry: Entry, use: Use) -> None:
        is_fit = entry.kind in self._game.rules.kinds_for(use)
        _need(is_fit, f"In {self._game.name}, the {entry.kind} “{entry.name}” is no {use.name.lower()}.")
        if id(entry) not in self._entries:
            self._entries[id(entry)] = entry
            vet_entry(entry, self._game)


@contextmanager
def _about(subject: str) -> Iterator[None]:
    try:
        yield
    except CancelledError:
        raise
    except UserError as error:
        raise UserError(f"{subject}: {error}") from error
    except Exception as error:  # The game itself is the last judge of what it can work with.
        raise UserError(f"{subject}: The game cannot use its figures ({type(error).__name__}: {error}).") from error


def _need(condition: object, otherwise: str) -> None:
    if not condition:
        raise UserError(otherwise)


def _need_name(name: str) -> None:
    _need(name.strip(), "Something in the file has no name.")
    limits.TYPED_NAME.check(len(name), f"The name “{name[:30]}…”")


def _need_distinct(ids: Iterable[str], things: str) -> None:
    ids = ["", *ids]
    _need(len(set(ids)) == len(ids), f"Some {things} have the same id, or none.")
