"""The terms in which Rogue Trader's special rules are written."""

from gm_assistant.games.rogue_trader.kinds import CHARACTERISTICS
from gm_assistant.rules.vocabulary import ENEMY, IN_COVER, IN_HARD_COVER, RANGE, TARGET_MOVED, WEAPON, Vocabulary

VOCABULARY = Vocabulary()

_FIGURES = {key: key for key in CHARACTERISTICS} | {"Cp": "capacity", "D": "damage points", "TRR": "turn radius ratio"}
_FIGURES |= {"land_speed": "speed on land", "land_acc": "acceleration on land"}
_FIGURES |= {"air_speed": "speed in the air", "air_acc": "acceleration in the air", "air_min": "least speed in the air"}
FIGURES = {key: VOCABULARY.amount(key, f"its {words}") for key, words in _FIGURES.items()}
VOCABULARY.distances |= {"M", "move", "land_speed", "land_acc", "air_speed", "air_acc", "air_min"}
HIT = VOCABULARY.amount("hit", "its score to hit when it shoots")
HIT_SHORT = VOCABULARY.amount("hit_short", "its score to hit at short range")
HIT_LONG = VOCABULARY.amount("hit_long", "its score to hit at long range")
HIT_MELEE = VOCABULARY.amount("hit_melee", "its score to hit hand to hand")
ENEMY_HIT = VOCABULARY.amount("enemy_hit", "the score to hit it with a shot")
ENEMY_HIT_STILL = VOCABULARY.amount("enemy_hit_still", "the score to hit it with a shot, if it kept still")
ENEMY_HIT_MELEE = VOCABULARY.amount("enemy_hit_melee", "the score to hit it hand to hand")
WOUND = VOCABULARY.amount("wound", "its score to wound")
ENEMY_WOUND = VOCABULARY.amount("enemy_wound", "the score to wound it")
MELEE_STRENGTH = VOCABULARY.amount("melee_strength", "the strength of its blows")
MELEE_DAMAGE = VOCABULARY.amount("melee_damage", "the damage of its blows")
DAMAGE = VOCABULARY.amount("damage_done", "the damage of its shots and blows")
DAMAGE_TAKEN = VOCABULARY.amount("damage_taken", "the damage that a hit does to it")
ATTACKS_LOST = VOCABULARY.amount("attacks_lost", "the attacks that each wound costs it")
SAVE = VOCABULARY.amount("save", "its saving throw")
OTHER_SAVES = VOCABULARY.amount("other_saves", "its saves for a field, for cover or by dodging")
EXTRA_SAVE = VOCABULARY.amount("extra_save", "the score of a further save, which nothing modifies")
STRIKE_TEST = VOCABULARY.amount("strike_test", "the D6 score that it needs before each blow")
SPOTTING = VOCABULARY.amount("spotting", "the inches within which it finds hidden troops")
ENEMY_SPOTTING = VOCABULARY.amount("enemy_spotting", "the inches within which it is found when hidden")
FINDING_RADIATION = VOCABULARY.amount("finding_radiation", "the inches within which it finds radiation")
LOAD = VOCABULARY.amount("move_penalty", "the inches that its load costs it")
MOVE = VOCABULARY.amount("move", "its move, once its load is counted")

LEAVES = VOCABULARY.occasion("leaves", "on whoever it hits and does not kill", ("weapon", "power"))
INFLICTS = VOCABULARY.occasion(
    "inflicts", "on whoever this weapon or power hits, in place of wounds", ("weapon", "power")
)

INTO_A_MELEE = VOCABULARY.occasion("into-a-melee", "on both sides of a melee that this power is aimed into", ("power",))
ON_SHOOTING = VOCABULARY.reminder("shoots", "when it shoots")
ON_FIGHTING = VOCABULARY.reminder("fights", "when it fights hand to hand")
ON_USE = VOCABULARY.reminder("is-used", "in the calculator's Use equipment")
ON_ATTACK = VOCABULARY.reminder("is-attacked", "when it is shot at or struck")

MOVING = VOCABULARY.action("moving", "moving")
SHOOTING = VOCABULARY.action("shooting", "shooting")
FIGHTING = VOCABULARY.action("fighting", "fighting hand to hand")
USING_POWERS = VOCABULARY.action("using-powers", "using psychic powers")
RESERVE_MOVE = VOCABULARY.action("reserve-move", "making a reserve move")
FIRE_ON_THE_MOVE = VOCABULARY.action("fire-on-the-move", "firing a slow weapon on the move")
HIDING = VOCABULARY.action("hiding", "hiding")
FIRST_AID = VOCABULARY.action("first-aid", "treating a model as a medi-pack does")
REVIVING = VOCABULARY.action("reviving", "waking the unconscious and ending confusion")
FREEING = VOCABULARY.action("freeing", "dissolving webs")
ANTIDOTE = VOCABULARY.action("antidote", "giving the antidote to a needler's paralysis")
DOSING = VOCABULARY.action("dosing", "setting a state of mind with drugs")
QUESTIONING = VOCABULARY.action("questioning", "making a prisoner talk")
PHASING = VOCABULARY.action("phasing", "opening a phase field")
ENTERING_STASIS = VOCABULARY.action("entering-stasis", "going into stasis for a turn")
RAISING_A_FIELD = VOCABULARY.action("raising-a-field", "raising an inch of power field")
FIRING_UNSEEN = VOCABULARY.action("firing-unseen", "firing without giving itself away")
INFRA_VISION = VOCABULARY.action("infra-vision", "seeing by infra-vision")
FINDING_MINES = VOCABULARY.action("finding-mines", "finding mines")
CAUSING_FEAR = VOCABULARY.action("causing-fear", "causing fear")
MEDICAL_CARE = VOCABULARY.action("medical-care", "giving medical care after a battle")

ROUT = VOCABULARY.hazard("rout", "rout tests")
HARM = VOCABULARY.hazard("harm", "shots and blows")
_STOPPED_BY = {"breathing": "gas that is breathed", "sealed": "gas that acts on the skin", "auto-senses": "flashes"}
STOPPED_BY = {key: VOCABULARY.hazard(key, words) for key, words in _STOPPED_BY.items()}
"""The hazard of a weapon, by its figure `stopped_by`."""

JUMP = VOCABULARY.amount("jump", "the inches that it can jump")
RAMMING = VOCABULARY.amount("ramming", "the damage that it takes from driving through a building")
ON_THE_MOVE = VOCABULARY.reminder("on-the-move", "in the calculator's Movement")
COMPULSORY = VOCABULARY.reminder("compulsory-move", "in each of a machine's Movement phases")
ON_COLLAPSE = VOCABULARY.reminder("collapses", "when a building loses its last damage point")
UNMANNED_FIRE = VOCABULARY.action("unmanned-fire", "firing one weapon with no crew")
SEALING = VOCABULARY.action("sealing", "sealing a vehicle")
SIGNALLING = VOCABULARY.action("signalling", "signalling to a teleporter")
HOMING = VOCABULARY.action("homing", "being teleported back without a roll")
SPECIAL_DAMAGE = VOCABULARY.hazard("special-damage", "special damage")
FALLING = VOCABULARY.hazard("falling", "harm from a fall")
OVER_WOODS = VOCABULARY.fact("over-woods", "it jumps a wood or a low building")
OVER_TOWERS = VOCABULARY.fact("over-towers", "it jumps a tall building")
TWO_UP = VOCABULARY.fact("two-up", "it carries a pillion passenger")
VOCABULARY.tags({"auto-drive": "driven by an auto-system", "one-load": "able to lift only one load"})
VOCABULARY.acts_on("auto-drive one-load equipment:teleporter rule:robot-malfunction")

WOUNDED = VOCABULARY.fact("wounded", "it is wounded")
LIVING = VOCABULARY.fact("living", "the target is a living thing")
HAND_TO_HAND = VOCABULARY.fact("hand-to-hand", "the attack is hand to hand")
INSIDE = VOCABULARY.fact("inside", "the model is in this cloud or field, or fires through it")
SEES_HEAT = VOCABULARY.fact("sees-heat", "it has infra-vision")
ON_A_VEHICLE = VOCABULARY.fact("on-a-vehicle", "it is a vehicle, or rides in one")
FROM_BEHIND = VOCABULARY.fact("from-behind", "the attack is from the side or rear")
CHARGING = VOCABULARY.fact("charging", "it has charged into the fight")

TESTS = VOCABULARY.amount("tests", "its tests on 2D6")
LIMIT = VOCABULARY.amount("limit", "the most that its characteristics can be")
EXTRA_SAVE_BONUS = VOCABULARY.amount("extra_save_bonus", "its rolls for a further save")
EXTRA_HANDS = VOCABULARY.amount("extra_hands", "the further weapons that it can strike with, once each")
OTHER_ATTACKS = VOCABULARY.amount("other_attacks", "the blows of each attack that its A does not count")
USELESS_LEGS = VOCABULARY.amount("useless_legs", "the legs that it cannot use")
SEATS = VOCABULARY.amount("extra_seats", "the further places that it takes up in a vehicle")
BAD_GROUND = VOCABULARY.amount("bad_ground", "what an inch of difficult ground costs it")
SURE_BLOWS = VOCABULARY.action("sure-blows", "hitting hand to hand without a roll")
STRIKING_FIRST = VOCABULARY.action("striking-first", "striking first, whatever the Initiatives")
BURSTING = VOCABULARY.action("bursting", "bursting at any hit, with no roll to wound and no save")
AFFECTING = VOCABULARY.action("affecting", "affecting the target of this weapon, power or special attack")
CHARGE = VOCABULARY.action("charge", "charging")
FOLLOWING_UP = VOCABULARY.action("following-up", "following up")
PSYCHOLOGY = VOCABULARY.hazard("psychology", "confusion, frenzy, fear and hatred")
PSYCHIC_ATTACK = VOCABULARY.hazard("psychic-attack", "psychic attacks")
DRUGS = VOCABULARY.hazard("drugs", "frenzon and stimulants")
PUSH_BACK = VOCABULARY.hazard("push-back", "being pushed back")
AT_A_PSYKER = VOCABULARY.fact("at-a-psyker", "the target is a psyker")
NOT_HATED = VOCABULARY.fact("not-hated", "the enemy is not one that it hates")
OWN_TURN = VOCABULARY.reminder("own-turn", "as its turn begins")
POWER_WORKS = VOCABULARY.reminder("power-works", "when this power works")
VOCABULARY.tags(
    {
        "on-a-model": "a power that is used on one model",
        "whole-side": "a power that takes a whole side",
        "links-one": "a power whose status the psyker shares with one other",
        "links-many": "a power whose status the psyker shares with any number",
        "shared": "a status that ends for all its bearers at once",
        "senses-life": "a power that works on a unit if it can affect any of its models",
        "per-wound": "a power that is paid for by the wound",
        "passes-aura": "a power that hands on an aura",
        "teleports": "a power that takes its user out of a fight",
        "no-repeat": "a power that cannot be used again while it lasts",
        "special-attack": "an attack that is neither a shot nor a blow",
        "psykers-save": "an attack that only psykers save against",
        "poison": "a weapon that harms by poison",
        "psychology": "a state of mind",
        "held": "a status that lasts until the GM says",
        "every-round": "a status that may end in any side's turn",
        "holds-machines": "a power that takes a vehicle, which has no save",
        "fatal": "a status that ends in death",
        "this-turn": "a status that ends with the turn",
        "halves-hits": "a status that halves the hits in a melee",
        "fits": "prone to a fit when charged",
    }
)
VOCABULARY.acts_on("heals dispels passes-aura teleports per_cent weakens special-attack ends_on fits")

VOCABULARY.tags(
    {
        "basic": "an ordinary member of its race",
        "champion": "a champion",
        "minor-hero": "a minor hero",
        "major-hero": "a major hero",
        "named": "a named design of vehicle",
        "large": "a large target",
        "causes-fear": "frightening",
        "hates-all": "hostile to every race",
        "subject-to-fear": "prone to a fear",
        "subject-to-hatred": "prone to a hatred",
        "breathing": "breathing apparatus",
        "auto-senses": "fitted with auto-senses",
        "rolled-first": "a field that is rolled before armour",
        "ejector": "an ejector seat",
        "plain": "a plain hand weapon",
        "improvised": "an improvised weapon",
        "force": "a force weapon",
        "heat": "a laser, plasma or melta weapon",
        "laser": "a laser weapon",
        "fire": "a flame weapon",
        "flash": "a blinding flash",
        "virus": "a virus",
        "radiation": "radiation",
        "scare": "scare gas",
        "stumm": "stumm gas",
        "web": "a web",
        "anti-psychic": "a weapon that harms only psykers",
        "passes-fields": "a weapon that no energy field saves against",
        "jams-vehicles": "a weapon that gives special damage to a vehicle that fails its save",
        "auto-wound": "a weapon that wounds without a roll",
        "throws-grenades": "a weapon that can also throw grenades",
        "armour-saves": "a weapon whose status armour can stop",
        "missile": "a missile, or its launcher",
        "warhead": "a carrier of any grenade",
        "natural-weapon": "part of the body",
        "extra-attack": "an extra attack",
        "own-rules": "a weapon with rules of its own",
        "helpful": "a power that helps its side",
        "mental": "a power that Will Power resists",
        "whole-unit": "a power that takes a whole unit",
        "rolls-to-hit": "a power that must hit",
        "ends-when-wounded": "a power that a wound ends",
        "innate": "a power that every psyker has",
        "astropath": "an Astropath's power",
        "limb": "an injury to a limb",
        "leg": "an injury to a leg",
        "head": "an injury to the head",
        "once": "an injury that cannot come twice",
        "no-reserves": "in weather that stops reserve moves",
    }
)
VOCABULARY.acts_on(
    "T save move_penalty short strength damage inflicts ends aura melee_dice regenerates stolen_for",
    "close-combat extra-attack grenade launcher field shield sealed breathing auto-senses ejector flying",
    "deviates warhead",
    "large causes-fear subject-to-fear subject-to-hatred",
    "rule:shooting-to-hit rule:wounding rule:area-weapons rule:hand-to-hand-combat rule:rout-test rule:rallying",
    "rule:planetary-landings",
)

OF_A_SHOT = HIT, HIT_SHORT, HIT_LONG, DAMAGE, LEAVES, ON_SHOOTING
OF_A_BLOW = FIGURES["WS"], FIGURES["S"], HIT_MELEE, MELEE_STRENGTH, MELEE_DAMAGE, STRIKE_TEST, SURE_BLOWS, ON_FIGHTING
OF_A_VICTIM = FIGURES["T"], DAMAGE_TAKEN, SAVE, EXTRA_SAVE, EXTRA_SAVE_BONUS, HARM, ON_ATTACK
tells = VOCABULARY.tells
tells(ENEMY, WEAPON, FROM_BEHIND, about=(*OF_A_SHOT, *OF_A_BLOW, *OF_A_VICTIM, ENEMY_HIT))
tells(RANGE, IN_COVER, IN_HARD_COVER, TARGET_MOVED, SEES_HEAT, about=(*OF_A_SHOT, *OF_A_VICTIM, ENEMY_HIT))
tells(WOUNDED, about=(*OF_A_SHOT, *OF_A_BLOW))
tells(CHARGING, about=(*OF_A_BLOW, DAMAGE, LEAVES))
tells(HAND_TO_HAND, LIVING, about=(*OF_A_VICTIM, DAMAGE, LEAVES))
tells(LIVING, about=(MELEE_DAMAGE, ON_SHOOTING, ON_FIGHTING, SPOTTING))
tells(ENEMY, about=(FIGURES["A"], OTHER_ATTACKS, SPOTTING))
tells(ENEMY, WEAPON, about=(ENEMY_HIT_MELEE, AFFECTING, *STOPPED_BY.values()))
tells(WEAPON, about=(SHOOTING, FIRING_UNSEEN))
tells(AT_A_PSYKER, IN_COVER, about=(AFFECTING,))
tells(NOT_HATED, about=(ROUT,))
