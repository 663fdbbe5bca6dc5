"""A random army, written as each sort of player would write it, is read back as that army."""

import random
from collections import Counter

import pytest

from gm_assistant.rules import names
from tests.exchange.samples import checked

ARMIES = {
    "rogue-trader": (
        ["Ork", "Marine", "Human", "Squat", "Ork champion"],
        ["Bolt gun", "Lasgun", "Flamer", "Heavy bolter", "Las-cannon", "Shuriken catapult"],
        ["Flak armour", "Powered armour", "Communicator", "Jump pack"],
    ),
    "beamstrike": (
        ["Regular LA", "Veteran FI", "Elite PA"],
        ["Laser rifle", "Sun gun", "Sniper rifle", "Machine gun"],
        ["Targeter", "Energy shield", "Jet pack"],
    ),
    "star-wars": (
        ["Scout trooper", "Rebel commando", "Wookiee warrior"],
        ["Blaster carbine", "Bowcaster", "Assault blaster"],
        ["Flight", "Fleet of foot"],
    ),
}
IN_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]


class Squad:
    """Most have one gun and a few another. All have the same kit."""

    def __init__(self, system, chance):
        profiles, guns, kit = ARMIES[system]
        self.profile, self.kit = chance.choice(profiles), chance.choice(kit)
        self.gun, self.special = chance.sample(guns, 2)
        self.most, self.few = chance.randint(2, 9), chance.randint(1, 3)
        self.size = self.most + self.few
        self.many = self.profile.replace(" ", "s in ") if system == "beamstrike" else f"{self.profile}s"
        self.specials = self.special if self.few == 1 else f"{self.special}s"

    def models(self):
        return {
            (self.profile, frozenset([self.gun, self.kit])): self.most,
            (self.profile, frozenset([self.special, self.kit])): self.few,
        }


STYLES = {
    "shared": lambda s, n: f"{s.size} {s.many} with {s.most} {s.gun}s, {s.few} {s.specials} and {s.kit}\n",
    "prose": lambda s, n: (
        f"{IN_WORDS[s.size]} {s.many}, all with {s.kit}. {IN_WORDS[s.few]} of them carry {s.specials}, "
        f"and the rest have {s.gun}s.\n"
    ),
    "swapped": lambda s, n: (
        f"Squad {n}:\n{s.size} {s.many} w/ {s.gun}s & {s.kit} @ 9 pts each\n"
        f"{s.few} replace their {s.gun} with a {s.special}"
    ),
    "bullets": lambda s, n: (
        f"**Squad {n}** (90 pts)\n* {s.profile} x{s.size}\n  * {s.kit}\n  * {s.most}x {s.gun}\n  * {s.few}x {s.special}"
    ),
    "forum": lambda s, n: (
        f"[b][u]Squad {n}[/u][/b][list][*]{s.most} {s.many} - {s.gun}s[*]{s.few} {s.profile} ({s.special})[/list]"
        f"All have {s.kit}"
    ),
    "builder": lambda s, n: (
        f"++ Squad {n} [90 pts] ++\n{s.most}x {s.profile} [70pts]\n- {s.gun}\n- {s.kit}\n"
        f"{s.few}x {s.profile} [20pts]: {s.special}, {s.kit}\n"
    ),
    "labels": lambda s, n: (
        f"Squad {n} - {s.size} {s.many}\nWeapons: {s.gun} x{s.most}, {s.special} x{s.few}\nEquipment: {s.kit}"
    ),
    "sheet": lambda s, n: (
        "Squad;Qty;Type;Main weapon;Extras\n"
        f"S{n};{s.most};{s.many};{s.gun};{s.kit}\n;{s.few};{s.profile};{s.special};{s.kit}"
    ),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("system", ARMIES)
def test_a_random_army_is_read_back(games, system, style):
    for seed in range(6):
        chance = random.Random(seed)
        squads = [Squad(system, chance) for _ in range(chance.randint(1, 4))]
        text = "\n".join(STYLES[style](squad, number) for number, squad in enumerate(squads, 1))
        text = chance.choice([str, str.lower, str.upper])(text)

        [roster] = checked(games, text).rosters

        assert roster.system == system, text
        assert [_models(unit, *ARMIES[system][1:]) for unit in roster.units] == [s.models() for s in squads], text


def _models(unit, guns, kit):
    """Standard abilities are left out of the comparison."""
    models, written = Counter(), set(map(names.key, guns + kit))
    for model in unit.models:
        gear = [item for item in model.gear if item.entry.kind == "weapon" or names.key(item.entry.name) in written]
        models[model.profile.name, frozenset(map(str, gear))] += model.count
    return models
