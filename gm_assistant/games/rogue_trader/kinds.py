"""Rogue Trader's kinds of entry and their figures. The keys are also those of `gma rules --json`."""

from gm_assistant.rules.kinds import FigureFormat, FigureSpec, Kind, Use

FIGHTING = ("M", "WS", "BS", "S", "T", "W", "I", "A")
PERSONAL = ("Ld", "Int", "Cl", "WP")
CHARACTERISTICS = FIGHTING + PERSONAL
MACHINES = ("vehicle", "robot", "dreadnought")
CREWED = ("vehicle", "dreadnought")
LIFELESS = (*MACHINES, "structure")

POINTS = FigureSpec("points", "Points", in_play=False)
TECH = FigureSpec("tech", "Tech", in_play=False)
SAVE = FigureSpec("save", "Save", FigureFormat.SCORE)
MOVE_PENALTY = FigureSpec("move_penalty", "Move penalty", FigureFormat.INCHES)
STRENGTH = FigureSpec("strength", "S", dice=True, words=r"psi-points|T\+1")
DAMAGE = FigureSpec("damage", "Dam.", dice=True)
WEAPON_POINTS = FigureSpec("weapon_points", "Weapon pts", in_play=False)
EQUIPMENT_POINTS = FigureSpec("equipment_points", "Equip. pts", in_play=False)
MASTERY = FigureSpec("mastery", "Mastery")
PSI_LEVEL = FigureSpec("psi_level", "Psi")
RANGE = FigureSpec("range", "Range", FigureFormat.INCHES, words=".+")
HATES = FigureSpec("hates", "Hates", words=".+")
SLAVES = FigureSpec("slaves", "Half its force is", words=".+", in_play=False)
LASTS = FigureSpec("lasts", "Turns that it lasts", dice=True)

PROFILE = tuple(
    FigureSpec(key, key, FigureFormat.BARE_INCHES if key == "M" else FigureFormat.NUMBER, dice=True)
    for key in CHARACTERISTICS
)
WEAPON = (
    FigureSpec("short", "Short", FigureFormat.INCHES, words="unlimited"),
    FigureSpec("long", "Long", FigureFormat.INCHES, words="unlimited"),
    FigureSpec("hit_short", "Hit short", FigureFormat.MODIFIER),
    FigureSpec("hit_long", "Hit long", FigureFormat.MODIFIER),
    STRENGTH,
    DAMAGE,
    FigureSpec("save_modifier", "Save mod.", FigureFormat.MODIFIER),
    FigureSpec("area", "Area", FigureFormat.INCHES, words="varies"),
    MOVE_PENALTY,
    FigureSpec("recharge", "Idle turns"),
    FigureSpec("quantity", "Quantity"),
)
VEHICLE = (
    FigureSpec("land_speed", "Speed", FigureFormat.BARE_INCHES),
    FigureSpec("land_acc", "Acc", FigureFormat.BARE_INCHES),
    FigureSpec("air_speed", "Air", FigureFormat.BARE_INCHES),
    FigureSpec("air_min", "Min", FigureFormat.BARE_INCHES),
    FigureSpec("air_acc", "Air acc", FigureFormat.BARE_INCHES),
    *(FigureSpec(key, key) for key in ("TRR", "Cp", "T", "D")),
)
STRUCTURE = VEHICLE[-2:]
# These say what a weapon or a power does in place of wounding. docs/rogue-trader-pack.md has their meanings.
SPECIAL = (
    *(FigureSpec(key, key.capitalize(), words=".+") for key in ("inflicts", "leaves", "ends")),
    FigureSpec("stopped_by", "Stopped by", words=".+"),
    FigureSpec("resisted_by", "Resisted by", words="|".join(CHARACTERISTICS)),
    FigureSpec("deviation", "Deviation", dice=True),
    LASTS,
    FigureSpec("stolen_for", "Victim's turns", dice=True),
    FigureSpec("melee_dice", "Melee dice", dice=True),
    FigureSpec("clipping", "Damage per ½″ cut", words=r"D[1-9][0-9]?"),
)
POWER = (FigureSpec("level", "Level"), FigureSpec("cost", "Cost"), RANGE, STRENGTH, DAMAGE)
CREATURE = (*PROFILE, SAVE, FigureSpec("psychic_chance", "Psychic %", in_play=False), POINTS)
MACHINE = (*PROFILE, SAVE, WEAPON_POINTS, EQUIPMENT_POINTS, TECH, POINTS)
FITTING = (MOVE_PENALTY, EQUIPMENT_POINTS, TECH, POINTS)
WEAPON_TAGS = (
    *("close-combat", "user-strength", "slow", "following-fire"),
    *("launcher", "grenade", "auto-hit", "no-save", "kills", "indirect"),
)
CREATURE_TAGS = ("flying", "burrowing", "psychic", "mount", "natural-weapons", "never-routs")

KINDS = (
    Kind("rule", "Rules"),
    Kind("weapon", "Weapons", Use.GEAR, (*WEAPON, WEAPON_POINTS, TECH, POINTS), WEAPON_TAGS, "Weapons", SPECIAL),
    Kind("armour", "Armour", Use.GEAR, (SAVE, MOVE_PENALTY, TECH, POINTS), ("field", "shield", "sealed"), "Armour"),
    Kind("combination", "Armour combinations", figures=(SAVE, MOVE_PENALTY, TECH)),
    Kind("equipment", "Equipment", Use.GEAR, FITTING, column="Other"),
    Kind("bionic", "Bionics", Use.GEAR, FITTING, column="Other"),
    Kind("creature", "Creatures", Use.PROFILE, CREATURE, CREATURE_TAGS, rare=(HATES, SLAVES)),
    Kind("vehicle", "Vehicles", Use.PROFILE, (*VEHICLE, SAVE, WEAPON_POINTS, EQUIPMENT_POINTS, POINTS), ("open",)),
    Kind("robot", "Robots", Use.PROFILE, MACHINE, CREATURE_TAGS),
    Kind("dreadnought", "Dreadnoughts", Use.PROFILE, MACHINE, CREATURE_TAGS),
    Kind("mutation", "Mutations", Use.GEAR, column="Other", rare=SPECIAL),
    Kind("power", "Psychic powers", Use.GEAR, POWER, column="Other", rare=SPECIAL),
    Kind("injury", "Injuries", Use.GEAR, column="Other", rare=(FigureSpec("days", "Days", dice=True), *SPECIAL)),
    Kind("role", "Human roles"),
    Kind("squad", "Typical squads"),
    Kind("structure", "Buildings", Use.PROFILE, (*STRUCTURE, SAVE)),
    Kind("scenery", "Scenery"),
    Kind("weather", "Weather", rare=(LASTS,)),
    Kind("table", "Dice tables"),
    Kind("recipe", "Recipes"),
    Kind("generator", "Generators"),
    Kind("ruling", "Rulings"),
)
