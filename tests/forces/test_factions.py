import pytest
from msgspec.structs import replace

from gm_assistant.forces.building import unit_from
from gm_assistant.forces.factions import Belonging
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.book import BookInMemory
from gm_assistant.rules.entry import Entry, Member
from gm_assistant.rules.house import HouseRules
from gm_assistant.rules.kinds import Kind, Use
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.pack import Pack
from gm_assistant.rules.rulebook import Rulebook

ENTRIES = [
    *(Entry("troop", name) for name in ("Peasant", "Viking", "Saxon", "Hireling", "Roman")),
    Entry("troop", "Wizard", gear=("2 x Musket",)),
    *(Entry("weapon", name) for name in ("Musket", "Axe")),
    Entry("faction", "Norse", see=("troop:Viking", "weapon:Axe", "faction:Sellswords")),
    Entry("faction", "English", see=("troop:Saxon",)),
    Entry("faction", "Sellswords", see=("troop:Hireling",)),
    Entry("faction", "Rome", see=("troop:Roman",)),
    Entry("era", "Dark Ages", see=("faction:Norse", "faction:English"), bars=("weapon:Musket",)),
    Entry("era", "Antiquity", see=("faction:Rome",)),
]
KINDS = [Kind("troop", "Troops", Use.PROFILE), Kind("weapon", "Weapons", Use.GEAR)]
RULES = Rulebook(BookInMemory(Pack(ENTRIES, [], Manifest())), KINDS, HouseRules("old"))


@pytest.mark.parametrize(
    ("era", "faction", "member", "strays"),
    [
        ("", "", Member("Saxon", gear=("Musket", "Axe")), []),
        ("", "Norse", Member("Peasant", gear=("Musket", "Axe")), []),
        ("", "Norse", Member("Hireling"), []),
        ("", "English", Member("Hireling", gear=("Axe",)), ["Hireling for Sellswords", "Axe for Norse"]),
        ("Dark Ages", "", Member("Roman", gear=("Musket",)), ["Roman not for Dark Ages", "Musket not for Dark Ages"]),
        ("Dark Ages", "Norse", Member("Wizard", gear=("Musket",)), []),
        ("Antiquity", "Norse", Member("Peasant"), ["Norse not for Antiquity"]),
        ("Antiquity", "Sellswords", Member("Hireling"), []),
        ("Deleted", "Deleted", Member("Saxon"), []),
    ],
)
def test_what_does_not_belong_is_named_once(era, faction, member, strays):
    roster = Roster("", "old", (unit_from("", [member, replace(member, count=2)], RULES),), era=era, faction=faction)
    assert [f"{entry.name} {why}" for entry, why in Belonging(roster, RULES).strays()] == strays
