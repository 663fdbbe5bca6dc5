"""Each entry names its book."""

from msgspec.structs import replace

from gm_assistant.forces.roster import Roster
from gm_assistant.forces.updates import outdated
from tests.support import model, unit


def test_every_entry_names_its_book(game):
    assert [each.name for kind in game.rules.kinds for each in game.rules.entries(kind) if not each.book] == []


def test_a_copy_that_only_lacks_its_book_is_up_to_date(game):
    trooper = model(game, "Regular LA")
    copy = replace(trooper, profile=replace(trooper.profile, book=""))

    assert outdated(Roster("Old", game.id, (unit(copy),)), game.rules) == []
