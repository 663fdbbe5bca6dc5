"""Beamstrike's kinds of entry and their figures. The keys are also those of `gma rules --json`."""

from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind, Use

TRAININGS = ("Civilian", "Regular", "Veteran", "Elite", "Hero")
ARMOURS = ("UA", "FI", "LA", "PA", "AD")
POWERED = ("PA", "AD")
DAMAGE_CLASSES = ("Stun", "Low", "Standard", "High", "Power", "Total 1", "Total 2", "Total 3")
VARIES = "Varies"
BANDS = {"point_blank": "0–4″", "close": "20″", "medium": "40″", "long": "80″", "extreme": "81″+"}
GROUNDS = {
    "road": "Road",
    "open": "Open",
    "light": "Light",
    "difficult": "Difficult",
    "very_difficult": "Very difficult",
}
VEHICLE_SORTS = ("Bike", "Car", "Aircraft", "Tank", "Walker", "Mecha")
INFANTRY, SUPPORT, HEAVY, TANK_GUN = "Infantry", "Support", "Heavy", "Tank gun"
REINFORCEMENT = "Reinforcement"


def _words(key: str, label: str, *allowed: str) -> FigureSpec:
    return FigureSpec(key, label, words="|".join(allowed) or ".+")


def _count(key: str, label: str) -> FigureSpec:
    return FigureSpec(key, label, in_play=False)


POINTS = _count("points", "Points")
TRAINING, ARMOUR = _words("training", "Training", *TRAININGS), _words("armour", "Armour", *ARMOURS)
SECOND_TRAINING = _words("second_training", "Also trained", *TRAININGS[:-1])
CREW = _words("training", "Crew", *TRAININGS)
HIT, MELEE = FigureSpec("hit", "Hit", FigureFormat.MODIFIER), FigureSpec("melee", "Melee", FigureFormat.MODIFIER)
DAMAGE_TAKEN = FigureSpec("damage_taken", "Damage taken", FigureFormat.MODIFIER)
TROOP_ROLL, MORALE = FigureSpec("troop_roll", "Troop roll", FigureFormat.SCORE), FigureSpec("morale", "Morale")
MOVES = tuple(FigureSpec(key, label, FigureFormat.INCHES) for key, label in GROUNDS.items())
HULL = (FigureSpec("hull", "Hull"), *(FigureSpec(key, key.capitalize()) for key in ("front", "side", "rear")))
CAPACITY = FigureSpec("capacity", "Carries")
DAMAGE = _words("damage", "Damage", *DAMAGE_CLASSES, VARIES)
VEHICLE_DAMAGE = _words("vehicle_damage", "On vehicles", *DAMAGE_CLASSES)
BLAST, ONLY = FigureSpec("blast", "Blast"), _words("only", "Only for")
RANGES = (
    *(FigureSpec(key, label, FigureFormat.SCORE) for key, label in BANDS.items()),
    FigureSpec("range", "Max", FigureFormat.INCHES),
)
FIGURE = (TRAINING, ARMOUR, POINTS)
WEAPON_TAGS = ("pistol", "energy", "projectile", "suppresses", "indirect", "launcher", "cone-only", "one-shot")

KINDS = (
    Kind("rule", "Rules"),
    Kind("troop", "Troops", Use.PROFILE, FIGURE, rare=(SECOND_TRAINING,)),
    Kind("robot", "Robots and androids", Use.PROFILE, (*FIGURE, _words("moves_as", "Moves as")), ("android",)),
    Kind("emplacement", "Turrets, guns and pods", Use.PROFILE, FIGURE),
    Kind(
        "vehicle",
        "Vehicles",
        Use.PROFILE,
        (
            _words("sort", "Sort", *VEHICLE_SORTS),
            *HULL,
            CAPACITY,
            _count("main_gun", "Gun space"),
            _count("auxiliary", "Aux. spaces"),
            _count("armour_points", "Armour pts"),
            POINTS,
        ),
        rare=(CREW, _words("drives", "Locomotion allowed"), _words("moves_as", "Moves as")),
    ),
    Kind("asset", "Support and objectives", Use.PROFILE, (MORALE, POINTS)),
    Kind(
        "weapon",
        "Weapons",
        Use.GEAR,
        (
            *RANGES,
            DAMAGE,
            FigureSpec("shots", "Shots"),
            FigureSpec("cone", "Cone"),
            BLAST,
            _count("size", "Size"),
            POINTS,
        ),
        WEAPON_TAGS,
        "Weapons",
        (VEHICLE_DAMAGE, ONLY),
    ),
    Kind("pack", "Grenade packs", Use.GEAR, (*RANGES, POINTS), column="Weapons", rare=(BLAST, ONLY)),
    Kind(
        "melee",
        "Melee weapons",
        Use.GEAR,
        (MELEE, FigureSpec("class", "Class"), POINTS),
        ("main-weapon", "stuns"),
        "Weapons",
        (ONLY,),
    ),
    Kind(
        "skill", "Skills and hero abilities", Use.GEAR, (POINTS,), ("hero-only",), "Skills", (HIT, MELEE, DAMAGE_TAKEN)
    ),
    Kind("trait", "Species and allegiances", Use.GEAR, (HIT, MELEE, DAMAGE_TAKEN), column="Skills"),
    Kind("locomotion", "Locomotion", Use.GEAR, (*MOVES, POINTS), column="Equipment"),
    Kind("equipment", "Equipment", Use.GEAR, (POINTS,), column="Equipment"),
    Kind("shield", "Shields", Use.GEAR, (POINTS, _count("vehicle_points", "On a vehicle")), column="Equipment"),
    Kind(
        "accessory", "Vehicle accessories", Use.GEAR, (_count("auxiliary", "Aux. spaces"), POINTS), column="Equipment"
    ),
    Kind("munition", "Grenades and missiles", figures=(DAMAGE, VEHICLE_DAMAGE, BLAST, HIT)),
    Kind("training", "Training", figures=(TROOP_ROLL, HIT, MELEE, _count("skills", "Skills"), POINTS)),
    Kind("armour", "Armour", figures=(*MOVES, MELEE, POINTS)),
    Kind("squad", "Typical squads"),
    Kind("scenery", "Obstacles and fortifications", figures=(POINTS,)),
    Kind("table", "Dice tables"),
    Kind("recipe", "Recipes"),
    Kind("generator", "Generators"),
    Kind("ruling", "Rulings"),
)
