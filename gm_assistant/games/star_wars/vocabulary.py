"""The terms in which the game's effects are written."""

from gm_assistant.rules.vocabulary import ENEMY, IN_COVER, RANGE, WEAPON, Vocabulary

VOCABULARY = Vocabulary()
ABILITIES = ("ability", "command")

BS = VOCABULARY.amount("BS", "its Blaster Skill", ABILITIES)
CS = VOCABULARY.amount("CS", "its Combat Skill", ABILITIES)
ATTACKS = VOCABULARY.amount("attacks", "its attacks", ABILITIES)
SAVE = VOCABULARY.amount("save", "its Armour Save", ABILITIES)
COURAGE = VOCABULARY.amount("courage", "its Courage", ABILITIES)
INITIATIVE = VOCABULARY.amount("initiative", "its Initiative", ABILITIES)
MOVE = VOCABULARY.amount("move", "its Move", ABILITIES)
VOCABULARY.distances.add(MOVE.id)
BONUSES = BS, CS, ATTACKS, SAVE, COURAGE, INITIATIVE, MOVE
DICE = VOCABULARY.amount("dice", "its attack dice")
STRENGTH = VOCABULARY.amount("strength", "its Strength")
WOUNDS = VOCABULARY.amount("wounds", "its hit points")
POWER = VOCABULARY.amount("power", "its weapon's Power", ("weapon",))
HITS = VOCABULARY.amount("damage", "its weapon's Hits", ("weapon",))
ENEMY_SAVE = VOCABULARY.amount("save_modifier", "the Armour Save of whoever it hits", ("weapon",))
STRIKES = VOCABULARY.amount("strikes", "the times that it makes each attack")
PROFILE = BS, CS, DICE, ATTACKS, STRENGTH, SAVE, WOUNDS, COURAGE, INITIATIVE
"""What a unit must have to be complete."""

ATTACKING = VOCABULARY.action("attacking", "attacking")
SHOOTING = VOCABULARY.action("shooting", "shooting")
MOVING = VOCABULARY.action("moving", "moving")
RUNNING = VOCABULARY.action("running", "running")
COMMANDING = VOCABULARY.action("commanding", "giving commands")
MOVEMENT_ABILITIES = VOCABULARY.action("movement-abilities", "using movement abilities")
FLYING = VOCABULARY.action("flying", "passing over all terrain")
HOVERING = VOCABULARY.action("hovering", "passing over low terrain")
PIERCING = VOCABULARY.action("piercing", "hitting with no armour save")
HEROIC_SAVE = VOCABULARY.action("heroic-save", "taking a Heroic Save")
FEAR = VOCABULARY.hazard("fear", "fear from losses")

HEROIC = VOCABULARY.fact("heroic", "it is a Hero or a Leader")
IN_CLOSE_COMBAT = VOCABULARY.fact("close-combat", "it is in close combat")
SHELTERED = VOCABULARY.fact("sheltered", "it tests for fear in cover")
ARMY_ROUTING = VOCABULARY.fact("army-routing", "it tests for fear in a rout")

OF_A_HIT = SAVE, STRENGTH, POWER, HITS, ENEMY_SAVE, PIERCING, HEROIC_SAVE
VOCABULARY.tells(HEROIC, about=(*BONUSES, *OF_A_HIT, DICE, WOUNDS, STRIKES, FEAR))
VOCABULARY.tells(HEROIC, about=(ATTACKING, MOVING, RUNNING, MOVEMENT_ABILITIES, FLYING, HOVERING))
VOCABULARY.tells(WEAPON, IN_CLOSE_COMBAT, about=(*OF_A_HIT, ATTACKS, DICE, STRIKES))
VOCABULARY.tells(ENEMY, WEAPON, about=(*OF_A_HIT, BS, CS, DICE))
VOCABULARY.tells(RANGE, IN_COVER, about=(*OF_A_HIT, BS, ATTACKS, DICE))
VOCABULARY.tells(SHELTERED, ARMY_ROUTING, about=(COURAGE,))

VOCABULARY.acts_on(
    "BS CS move wounds combat-weapon not-in-close-combat linked no-armour-save flight hover droid",
    "rule:rolls rule:movement rule:shooting rule:heroic-save rule:fear-tests rule:army-rout",
)
