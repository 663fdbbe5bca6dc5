"""Redoes the method of docs/suggested-prices.md and holds the pack's suggested prices to it."""

import math
from importlib.resources import files
from statistics import fmean

import pytest

from gm_assistant.dice.notation import parse
from gm_assistant.rules.pack import read_pack

GEAR = {
    entry.name: entry
    for entry in read_pack(files("rulesdata") / "rogue_trader").entries
    if entry.kind in ("weapon", "equipment")
}
SUGGESTED = [name for name, entry in GEAR.items() if entry.origin_of("points") == "suggested"]

TARGETS = ((3, 1, 7), (4, 1, 4), (6, 10, 4))  # toughness, wounds, save (7 is none)
USER_STRENGTH = 3
UNLIMITED_RANGE = 100
PRICED_FOR_RARITY = {"Force rod", "Force sword", "Jokaero digital weapon"}
FREE = {"Improvised weapon"}

SCALED_FROM = {
    "Melta-bomb": "Melta-gun",
    "Power glove": "Power axe",
    "Power sword": "Power axe",
    "Sawn-off shotgun": "Shotgun",
    "Stub gun": "Laspistol",
}

LENDS_PRICE_TO = {
    "Frag grenade": ["Anti-plant grenade", "Smoke grenade"],
    "Graviton gun": [
        "Blind grenade",
        "Haywire grenade",
        "Scare gas grenade",
        "Stumm gas grenade",
        "Tanglefoot grenade",
    ],
    "Plasma grenade": ["Hallucinogen gas grenade", "Knock-out gas grenade", "Photon grenade"],
    "Neuro-disruptor": ["Web gun", "Psyk-out grenade", "Stasis grenade", "Holograph"],
    "Melta-bomb": ["Rad grenade", "Toxin gas grenade"],
    "Heavy bolter": ["Grenade launcher"],
    "Auto-cannon": ["Conversion beam projector", "Heavy webber", "Missile launcher", "Virus grenade"],
    "Las-cannon": ["Heavy plasma gun", "Vortex grenade"],
    "Multi-melta": ["Distortion cannon"],
    "Barrage bomb": ["Mine missile", "Missile"],
    "Bio-wire bomb": ["Scatter missile"],
    "Bio-scanner": ["Energy-scanner", "Targeter", "Teleport homer", "Disruptor beacon", "Homing beacon"],
    "Gravity chute": ["Suspensor"],
    "Infra-vision surgery": ["Tendril sensor"],
    "Infra-vision visor": ["Nightlight"],
    "Needler chemical": ["Web anaesthetic"],
    "Phase field generator": ["Teleporter"],
    "Polymorphine": ["Syn-skin"],
    "Stumm antidote": ["Web solvent"],
}
SAME_AS = {name: lender for lender, names in LENDS_PRICE_TO.items() for name in names}

SAMPLE = [
    name
    for name, entry in GEAR.items()
    if entry.kind == "weapon" and name not in {*SUGGESTED, *PRICED_FOR_RARITY} and "own-rules" not in entry.tags
]


def harm(weapon, toughness, wounds, save):
    """The wounds that one hit takes from a target, on average."""
    gap = toughness - weapon.figures.get("strength", USER_STRENGTH)
    wounding = 0 if gap > 3 else (7 - min(max(4 + gap, 2), 6)) / 6
    saving = 0 if "no-save" in weapon.tags else max(7 - save + weapon.figures["save_modifier"], 0) / 6
    damage = parse(str(weapon.figures["damage"])).odds().chances()
    return wounding * (1 - saving) * sum(min(score, wounds) * chance for score, chance in damage.items())


def features(name):
    weapon = GEAR[name]
    reach = weapon.figures.get("long", 0)
    return [
        1,
        math.log(fmean(harm(weapon, *target) for target in TARGETS)),
        math.log(1 + (UNLIMITED_RANGE if reach == "unlimited" else reach) / 12),
        weapon.figures.get("area", 0),
        "following-fire" in weapon.tags,
    ]


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def least_squares(rows, values):
    """Solves the normal equations, whose matrix is positive definite and so needs no pivoting."""
    columns = list(zip(*rows, strict=True))
    system = [[dot(column, other) for other in (*columns, values)] for column in columns]
    for i in range(len(system)):
        pivot = [cell / system[i][i] for cell in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [row[-1] for row in system]


def points(name):
    return GEAR[name].figures["points"]


COEFFICIENTS = least_squares([features(name) for name in SAMPLE], [math.log(points(name)) for name in SAMPLE])


def fitted(name):
    return math.exp(dot(COEFFICIENTS, features(name)))


def price(name):
    if name not in SUGGESTED:
        return points(name)
    if name in FREE:
        return 0
    if name in SAME_AS:
        return price(SAME_AS[name])
    sibling = SCALED_FROM.get(name)
    scale = points(sibling) / fitted(sibling) if sibling else 1
    return max(round(2 * scale * fitted(name)) / 2, 0.5)


@pytest.mark.parametrize("name", SUGGESTED)
def test_suggested_price_follows_the_method(name):
    assert points(name) == price(name)


def test_every_gap_in_the_book_has_a_suggested_price():
    kinds = [GEAR[name].kind for name in SUGGESTED]
    assert (kinds.count("weapon"), kinds.count("equipment")) == (53, 9)
    assert {*FREE, *SCALED_FROM, *SAME_AS} <= set(SUGGESTED)
