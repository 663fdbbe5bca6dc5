"""The game's kinds of entry and their figures. The keys are also those of `gma rules --json`."""

from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind, Use

TROOPS, HEAVY_WEAPONS, LEADERS, ELITES, HEROES = "Troops", "Heavy Weapons", "Leaders", "Elites", "Heroes"
ATTACK_VEHICLES, HEAVY_VEHICLES, TRANSPORTS = VEHICLES = "Attack Vehicles", "Heavy Vehicles", "Transports"
CATEGORIES = (TROOPS, HEAVY_WEAPONS, LEADERS, ELITES, HEROES, *VEHICLES)
REACHES = {category: category.lower().replace(" ", "-") for category in CATEGORIES}
"""The tag by which a command ability reaches each."""

CATEGORY = FigureSpec("category", "Category", words="|".join(CATEGORIES))
MOVE = FigureSpec("move", "Move", FigureFormat.INCHES)
BS, CS, SAVE = FigureSpec("BS", "BS"), FigureSpec("CS", "CS"), FigureSpec("save", "AS")
DICE, ATTACKS = FigureSpec("dice", "Dice"), FigureSpec("attacks", "Attacks")
STRENGTH, WOUNDS = FigureSpec("strength", "Str"), FigureSpec("wounds", "HP")
COURAGE, INITIATIVE = FigureSpec("courage", "Courage"), FigureSpec("initiative", "Init")
PROFILE = (BS, CS, DICE, ATTACKS, STRENGTH, SAVE, WOUNDS, COURAGE, INITIATIVE)
"""What a unit must have to be complete."""
IN_CLOSE_COMBAT = (FigureSpec("close_dice", "Close dice"), FigureSpec("close_attacks", "Close attacks"))
JOINS = FigureSpec("joins", "Joins", words=".+", in_play=False)
MODELS, POINTS = FigureSpec("models", "Models", in_play=False), FigureSpec("points", "Points", in_play=False)

POWER, HITS = FigureSpec("power", "Power"), FigureSpec("damage", "Hits")
RANGE = FigureSpec("range", "Range", FigureFormat.INCHES)
BONUSES = tuple(
    FigureSpec(spec.key, spec.label, FigureFormat.MODIFIER)
    for spec in (BS, CS, ATTACKS, SAVE, COURAGE, INITIATIVE, MOVE)
)

KINDS = (
    Kind("rule", "Rules"),
    Kind(
        "unit",
        "Units",
        Use.PROFILE,
        (CATEGORY, MOVE, *PROFILE, *IN_CLOSE_COMBAT, MODELS, JOINS, POINTS),
        ("named", "crewed-gun"),
    ),
    Kind(
        "weapon",
        "Weapons",
        Use.GEAR,
        (POWER, HITS, FigureSpec("save_modifier", "AS", FigureFormat.MODIFIER), RANGE, POINTS),
        ("combat-weapon", "not-in-close-combat", "linked", "no-armour-save"),
        "Weapons",
    ),
    Kind(
        "ability",
        "Special abilities",
        Use.GEAR,
        (*BONUSES, POINTS),
        ("flight", "hover", "droid", "linked", "no-armour-save"),
        "Abilities",
    ),
    Kind(
        "command",
        "Command abilities",
        Use.GEAR,
        (RANGE, *BONUSES, POINTS),
        (*REACHES.values(), "if-stationary", "does-not-stack"),
        "Abilities",
    ),
    Kind("squad", "Ready squads"),
    Kind("table", "Dice tables"),
    Kind("recipe", "Recipes"),
    Kind("generator", "Generators"),
    Kind("ruling", "Rulings"),
)
