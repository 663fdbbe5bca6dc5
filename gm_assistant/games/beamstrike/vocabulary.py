"""The terms in which Beamstrike's special rules are written. docs/beamstrike-pack.md lists them."""

from gm_assistant.games.beamstrike.kinds import GROUNDS
from gm_assistant.rules.vocabulary import (
    ENEMY,
    FIRER_MOVED,
    IN_COVER,
    IN_HARD_COVER,
    RANGE,
    TARGET_MOVED,
    WEAPON,
    Vocabulary,
)

VOCABULARY = Vocabulary()
amount, action, hazard, fact = VOCABULARY.amount, VOCABULARY.action, VOCABULARY.hazard, VOCABULARY.fact
OWN = ("skill", "trait", "accessory")
RACE = ("trait", "robot", "vehicle")

HIT = amount("hit", "its rolls to hit", (*OWN, "weapon"))
GRENADE = amount("grenade", "its rolls to hit with a thrown grenade, or a hero's with an indirect weapon", OWN)
SHOTS = amount("extra_shots", "its shots in a fire phase")
TARGETERS = amount("targeters", "the number of its weapons that have a targeter")
BLAST = amount("blast_roll", "the roll for its blasts to reach figures in cover")
DAMAGE_DEALT = amount("damage_dealt", "its damage rolls against figures", ("weapon",))
SIZE = amount("target", "its size as a target", ("troop", "robot", "emplacement", "vehicle", "asset", "armour", *OWN))
ENEMY_HIT = amount("enemy_hit", "rolls to hit it", (*OWN, "shield"))
DODGES = amount("uses", "its dodges in a battle", OWN)
COVER = amount("cover", "the depth of its cover")
ARMOUR = amount("armour", "its armour on the damage chart, from 0 for UA to 4 for AD")
DAMAGE_TAKEN = amount("damage_taken", "damage rolls against it", OWN)
KILL_SAVE = amount("kill_save", "a D6 score that turns a kill into a glancing hit")
SAVE = amount("save", "a D6 score that makes a hit one step milder, or saves it in melee")
MELEE = amount("melee", "its rolls in melee", (*OWN, "melee"))
MELEE_DICE = amount("melee_dice", "the dice of which it keeps the best in melee")
TROOP_ROLL = amount("troop_roll", "the score that it needs on a troop roll")
TRIES = amount("tries", "its tries at acting in close combat")
SUPPRESSION_TEST = amount("suppression", "its suppression tests", ("armour",))
DEMOLITION = amount("demolition", "its rolls to demolish")
MORALE = amount("morale", "its worth in morale points")
RESOLVE = amount("resolve", "the per cent of lost morale that shakes an army of its race", RACE)
SURCHARGE = amount("surcharge", "the points that it adds to each piece of other races' gear")
MOVE, JUMP = amount("move", "its move"), amount("jump", "its jump")
PACE = amount("pace", "every distance that it moves or jumps")
ACCIDENT = amount("accident", "the score on which it lands badly")
HULL, CAPACITY = amount("hull", "its hull class"), amount("capacity", "its room for passengers")
FACINGS = {key: amount(key, f"its {key} armour") for key in ("front", "side", "rear")}
BODY = (HULL, *FACINGS.values(), CAPACITY)
RATES = {key: amount(key, f"its move on {title.lower()} terrain") for key, title in GROUNDS.items()}
VOCABULARY.distances |= {MOVE.id, JUMP.id, PACE.id, *RATES}

ON_A_HIT = VOCABULARY.occasion("hit-and-survives", "on a figure that it shoots and does not kill")

ON_FIRING = VOCABULARY.reminder("firing", "when it fires")
ON_MOVING = VOCABULARY.reminder("moving-off", "when its move is worked out")
ON_CLOSING = VOCABULARY.reminder("closing", "when it rolls to act in close combat")
ON_OWN_MOVE = VOCABULARY.reminder("own-move", "in each of its move phases")
ON_FIRED_ON = VOCABULARY.reminder("fired-on", "when it is fired on")
ON_SINGLING_OUT = VOCABULARY.reminder("singling-out", "when it aims at a leader or a medic")
ON_FIGHTING = VOCABULARY.reminder("fighting", "when it fights hand to hand")
ON_ATTACKED = VOCABULARY.reminder("attacked", "when it is attacked hand to hand")
ON_ENEMY_MOVE = VOCABULARY.reminder("enemy-move", "in each of the enemy's move phases")

SHOOTING, MOVING = action("shooting", "shooting"), action("moving", "moving")
ATTACKING, DEFENDING = action("attacking", "attacking in melee"), action("defending", "defending itself in melee")
ACTING = action("acting", "acting in close combat, or painting a target")
LOADING = action("loading", "taking troops aboard or letting them off")
HOLDING_BACK = action("holding-back", "holding back with no leader near")
LEADING, HEALING = action("leading", "leading a squad"), action("healing", "tending casualties")
COMMANDING = action("commanding", "commanding the army's vehicles and fire support")
DETECTING = action("detecting", "finding concealed enemies at an array's distance")
PAINTING = action("painting", "painting targets for fire support")
CALLING_AS_LEADER = action("calling-as-leader", "calling for support as a leader does")
CALLING_AS_COMMAND = action("calling-as-command", "calling for support as a command vehicle does")
GUNNERY = action("gunnery", "firing heavy weapons without penalty")
AIMING, TARGETING = action("aiming", "firing the weapon in hand"), action("targeting", "using a targeter")
SPOTTING = action("spotting", "spotting for indirect fire with no targeter")
INDIRECT_FIRE = action("indirect-fire", "firing an indirect weapon at what it cannot see")
SUPPRESSING = action("suppressing", "suppressing with any weapon")
PICKING_OFF = action("picking-off", "picking off figures with no chance to evade")
STAYING_CONCEALED = action("staying-concealed", "staying concealed after a shot, on a troop roll")
HIDING_AS_SCOUT = action("hiding-as-scout", "being found only as near as a scout is")
TWO_WEAPONS = action("two-weapons", "using a weapon in each hand")
ONE_HANDED = action("one-handed", "holding an infantry weapon in one hand")
INTERCEPTING = action("intercepting", "shooting down missiles and grenades")
BRAWLING, JUMPING = action("brawling", "fighting in melee as a mecha"), action("jumping", "jumping")
KICKING, STOMPING = action("kicking", "a second throw in melee, with forelegs"), action("stomping", "stomping on foot")
BEING_LED = action("being-led", "gaining from a leader")
BUYING, BORROWING = action("buying", "being bought gear"), action("borrowing", "using other races' gear")

DAMAGE, GLANCES = hazard("damage", "damage from fire"), hazard("glancing-hits", "glancing hits")
STUNS, SMOKE = hazard("stuns", "stuns from fire"), hazard("smoke", "smoke when it shoots")
SUPPRESSION, WAVERING = hazard("suppression", "suppression"), hazard("morale", "its army's being shaken or broken")
MORALE_LOSS = hazard("morale-loss", "costing its army morale when it dies")

OF_SHOOTING = (HIT, GRENADE, SHOTS, TARGETERS, BLAST, DAMAGE_DEALT, ON_A_HIT, GUNNERY, SUPPRESSING, SMOKE, WAVERING)
"""Gear that bears on one of these sets a firer apart from its fellows."""

NIGHT, BAD_WEATHER = fact("night", "it is night"), fact("bad-weather", "the weather is bad")
ENERGY_STORM, HIGH_GRAVITY = fact("energy-storm", "there is an energy storm"), fact("high-gravity", "gravity is high")
WEATHER = (NIGHT, BAD_WEATHER, ENERGY_STORM)
"""Each is an option in game.toml too."""
THROUGH_SMOKE, AIRBORNE = fact("through-smoke", "it fires through smoke"), fact("airborne", "the target is airborne")
HIGHER, LOWER = fact("higher", "it is on higher ground"), fact("lower", "it is on lower ground")
ON_FOOT, DEPLOYED = fact("on-foot", "it is on foot"), fact("deployed", "it fires deployed")
SHAKEN, COMMANDED = fact("shaken", "its army's morale affects it"), fact("commanded", "it is a vehicle under command")
SUPPORT_WEAPON, TANK_GUN = fact("support-weapon", "it fires a support weapon"), fact("tank-gun", "it fires a tank gun")
UNTRAINED = fact("untrained", "its weapon needs a gunner and has none")
TARGETER, NEAR = fact("targeter", "its weapon has a targeter"), fact("near", "the range is near, for a targeter")
CHOSEN_WEAPON = fact("chosen-weapon", "it fires the weapon that its skill names")
CHOOSING, LED = fact("choosing", "it must choose among enemy troops"), fact("led", "its squad has a leader")
IN_A_SQUAD, ABOARD = fact("in-a-squad", "it is one of a squad"), fact("aboard", "it is in a vehicle")
WILD, SPRINTING = fact("wild", "a malfunction drives it"), fact("sprinting", "it makes its fast move of the turn")

OF_A_SHOT = HIT, GRENADE, BLAST, DAMAGE_DEALT, ON_A_HIT, SMOKE, ON_SINGLING_OUT
OF_A_FIRER = *OF_A_SHOT, AIMING, PICKING_OFF, ON_FIRING
OF_A_TARGET = ENEMY_HIT, COVER, SIZE, ON_FIRED_ON
OF_A_VICTIM = ARMOUR, DAMAGE_TAKEN, KILL_SAVE, SAVE, DAMAGE, GLANCES, STUNS
OF_A_FIGHT = MELEE, MELEE_DICE, ON_FIGHTING, ON_ATTACKED
tells = VOCABULARY.tells
tells(RANGE, IN_COVER, IN_HARD_COVER, FIRER_MOVED, TARGET_MOVED, about=(*OF_A_FIRER, ENEMY_HIT, COVER))
tells(WEAPON, SUPPORT_WEAPON, TANK_GUN, UNTRAINED, TARGETER, CHOSEN_WEAPON, SHAKEN, about=OF_A_FIRER)
tells(HIGHER, LOWER, THROUGH_SMOKE, about=OF_A_FIRER)
tells(*WEATHER, ON_FOOT, about=(*OF_A_FIRER, *OF_A_TARGET, *OF_A_FIGHT))
tells(ENEMY, WEAPON, about=(*OF_A_SHOT, *OF_A_TARGET, *OF_A_VICTIM, *OF_A_FIGHT))
tells(DEPLOYED, about=(HIT, DAMAGE_DEALT, ON_A_HIT, AIMING, PICKING_OFF, ON_FIRING, SUPPRESSING))
tells(NEAR, about=(HIT, GRENADE))
tells(CHOOSING, LED, about=(ON_FIRING,))
tells(RANGE, ON_FOOT, about=OF_A_VICTIM)
tells(ENEMY, HIGHER, about=(*OF_A_FIGHT, TWO_WEAPONS, KICKING))
tells(WEAPON, about=(TARGETING, INDIRECT_FIRE, DEMOLITION))
tells(NIGHT, BAD_WEATHER, HIGH_GRAVITY, COMMANDED, ON_FOOT, about=(PACE,))
tells(WILD, ON_FOOT, about=(MOVE, *RATES.values(), ON_MOVING))
tells(SPRINTING, about=(MOVE,))
tells(IN_A_SQUAD, LED, about=(ON_MOVING,))
tells(LED, ABOARD, about=(ON_OWN_MOVE,))

# The editor offers none of these, so they need no words.
OTHER_TAGS = """
    allegiance civilian demolition elite era fanatic fast-infantry fi-only figure-only gun-linkage light-armour
    mecha-only medic missile not-for-sale powered powered-only robot smoke swordsman swordsmanship thrown turret-mount
    mines trap wire upgrade vehicle-only zealous close-order fights-alone
    crewless feuding never-alone rider
"""
VOCABULARY.tags({tag: tag.replace("-", " ") for tag in OTHER_TAGS.split()})
VOCABULARY.tags(
    {
        "advanced": "an advanced weapon",
        "ai-turret": "an AI turret",
        "aiming-aid": "an aid to aiming",
        "android": "an android",
        "anti-armour": "an anti-armour weapon",
        "array": "a sensor or command array",
        "automatic": "an automatic emplacement",
        "beam-or-flame": "a beam or flame weapon",
        "centaling-sized": "the size of a Centaling",
        "clear-sighted": "free of its species' poor sight",
        "close-assault": "a close assault weapon",
        "cone-only": "fired only as a cone",
        "compulsory": "one that its army must field",
        "controlled": "run by a controller",
        "controller": "a controller of constructs",
        "drop-ship": "a drop ship",
        "energy": "an energy weapon",
        "explosive": "an explosive weapon",
        "finds-infiltrators": "able to detect an infiltrator",
        "floats": "a hover or grav drive",
        "hovers": "a hover drive",
        "ignores-glancing": "proof against glancing hits",
        "independent": "free to act without a squad",
        "indirect": "an indirect weapon",
        "infiltrator": "an infiltrator",
        "jammer": "an electronic jammer",
        "jet-pack": "a jet pack",
        "laser": "a laser",
        "launcher": "a launcher",
        "legged": "moved by legs",
        "lucky": "a source of luck",
        "may-call": "able to call for fire support",
        "meatless": "of a species that eats no meat",
        "module": "a fire support module",
        "natural": "part of the body",
        "needs-leader": "in need of a leader",
        "needs-own-leader": "in need of a leader of its own sort",
        "night-sighted": "of a species that sees at night",
        "objective": "an objective",
        "one-shot": "a one-shot weapon",
        "paralyses": "a paralysing weapon",
        "pistol": "a pistol",
        "pod": "a travel pod",
        "poor-sighted": "of a species with poor sight",
        "projectile": "a projectile weapon",
        "sapper": "a sapper's skill",
        "scout": "a scout's skill",
        "self-healing": "a healing aid",
        "skimmer": "a skimmer",
        "sniper": "a sniper's weapon",
        "sniper-training": "a sniper's skill",
        "sonic": "a sonic weapon",
        "specialised": "a specialised grenade pack",
        "species": "a species",
        "steady-mount": "a steady mount for its weapon",
        "stops-all": "a shield against all fire",
        "stops-energy": "a shield against energy weapons",
        "stops-projectile": "a shield against projectiles",
        "stuns": "a stunning weapon",
        "suppresses": "able to suppress",
        "targeter": "fitted with a targeter",
        "thuntra-sized": "the size of a Thuntra",
        "tracked": "moved by tracks",
        "trades-in": "able to trade in its standard gear",
        "trike": "a trike's drive",
        "troops-or-command": "a troop carrier or a command vehicle",
        "two-dice": "a melee weapon that rolls two dice",
        "unique": "one of a kind",
        "warbird-sized": "the size of a Warbird",
        "weatherproof-aim": "able to aim in any weather",
        "weatherproof-pace": "able to keep its pace in any weather",
        "wheeled": "moved by wheels",
    }
)
VOCABULARY.acts_on(
    "training troop_roll hull melee open damage point_blank blast modifier morale crew_hit crew_roll",
    "anti-armour beam-or-flame energy explosive floats indirect jammer legged one-shot pistol projectile smoke sonic",
    "stops-all stops-energy stops-projectile stuns suppresses targeter tracked trike wheeled",
    "rule:adverse-conditions rule:blasts rule:close-combat rule:collisions rule:critical-hits rule:demolition",
    "rule:fire-support rule:glancing-hits-and-stuns rule:hand-to-hand-combat rule:heroes rule:hit-modifiers",
    "rule:infantry-damage rule:jet-packs rule:malfunctions rule:medics rule:melee-against-vehicles rule:morale",
    "rule:non-penetrating-hits rule:range-bands rule:shields rule:smoke rule:suppression rule:templates",
    "rule:vehicle-damage rule:vehicle-penetration rule:aircraft rule:bikes rule:transport rule:victory",
    "rule:cover-and-concealment close-assault crew hovers mines paralyses specialised trap wire",
)
