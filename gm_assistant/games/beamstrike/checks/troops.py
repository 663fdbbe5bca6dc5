"""What one figure may know and carry."""

from collections import Counter
from collections.abc import Iterator

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import pricing, profile, weapons
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import HEAVY, POWERED, SUPPORT, TANK_GUN
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import counted, listed

Finding = tuple[str, str]
"""A key, and the words."""


def findings(model: Model, rules: Rulebook) -> Iterator[Finding]:
    yield from _hero(model, rules) if profile.is_hero(model) else _skills(model, rules)
    yield from _slots(model, rules)
    yield from _weapons(model)
    yield from _gear(model, rules)


def needs_pack(weapon: Entry) -> bool:
    """Not one that has its own missiles, or whose launcher is only a second barrel."""
    return "launcher" in weapon.forms()[0].tags and not weapons.has_own_rounds(weapon)


def is_allegiance(trait: Entry) -> bool:
    """Or an era. What needs one is checked with the whole roster, which may give it."""
    return "allegiance" in trait.tags or "era" in trait.tags


def _skills(model: Model, rules: Rulebook) -> Iterator[Finding]:
    level, skills = profile.training(model, rules), model.items("skill")
    if model.profile.kind == "troop" and (known := sum(item.count for item in skills)) > level.number("skills"):
        yield "skills", f"{level.name} training allows {counted(int(level.number('skills')), 'skill')}, not {known}"
    if abilities := [item.entry.name for item in skills if "hero-only" in item.entry.tags]:
        yield "abilities", f"only a hero may have {listed(abilities)}"


def _hero(model: Model, rules: Rulebook) -> Iterator[Finding]:
    rule = rules["rule:heroes"]
    abilities = [item for item in model.items("skill") if "upgrade" not in item.entry.tags]
    rolled = sum(pricing.is_rolled(item, model) for item in abilities)
    if profile.is_artificial(model):
        yield "hero", "a robot or android cannot be a hero"
    if rolled != (free := rule.number("rolled_abilities")):
        yield "rolled", f"a hero has {free} free rolled abilities, not {rolled}"
    if len(abilities) > rule.number("most_abilities"):
        yield "abilities", f"a hero may have {rule.number('most_abilities')} abilities"
    copies = Counter(item.entry.ref for item in model.items("skill") for _ in range(item.count))
    if repeated := {item.entry.name for item in abilities if copies[item.entry.ref] > 1}:
        yield "repeats", f"{listed(sorted(repeated))} can be had only once"
    upgrades = (item.entry for item in model.items("skill") if "upgrade" in item.entry.tags)
    most = rule.number("most_accuracy")
    if overbought := {each.name for each in upgrades if copies[each.ref] > most}:
        yield "accuracy", f"{listed(sorted(overbought))} can be bought {most} times"
    for item in abilities:
        if "not-for-sale" in item.entry.tags and not pricing.is_rolled(item, model):
            yield f"bought/{item.entry.ref}", f"{item.entry.name} can be rolled, but not bought"


def slots(model: Model, rules: Rulebook) -> tuple[dict[str, int], dict[str, int]]:
    """Those that its gear takes, and those that its armour has. Spare pistols and blades take a main weapon's."""
    suit, has_launcher = profile.armour(model, rules), any(map(weapons.is_launcher, weapons.carried(model)))
    used = dict.fromkeys(("hand_weapons", "pistols", "main_weapons", "equipment"), 0)
    for item in model.gear:
        kind, tags = item.entry.kind, item.entry.tags
        is_bought_blade = kind == "melee" and item.entry.number("points")
        if kind in ("equipment", "shield") or "demolition" in tags:
            used["equipment"] += item.count
        elif kind == "weapon" or (kind == "pack" and not has_launcher) or is_bought_blade:
            is_main = "main-weapon" in tags or (kind == "weapon" and "pistol" not in tags)
            used["main_weapons" if is_main else "hand_weapons" if kind == "melee" else "pistols"] += item.count
    room = {key: int(suit.number(key)) for key in used}
    room["hand_weapons"] = 2 if profile.is_hero(model) else room["hand_weapons"]
    for key in ("hand_weapons", "pistols"):
        used["main_weapons"] += max(used[key] - room[key], 0)
        used[key] = min(used[key], room[key])
    return used, room


def _slots(model: Model, rules: Rulebook) -> Iterator[Finding]:
    suit, (used, room) = profile.armour(model, rules), slots(model, rules)
    if (main := used["main_weapons"]) > room["main_weapons"]:
        most = counted(room["main_weapons"], "main weapon")
        yield "load", f"{suit.name} carries {most}, and it needs room for {main}, counting spare pistols and blades"
    if used["equipment"] > room["equipment"]:
        pieces = counted(room["equipment"], "piece")
        yield "equipment", f"{suit.name} carries {pieces} of equipment, not {used['equipment']}"
    packs = [pack for pack in weapons.arm_packs(model) if not weapons.is_sidearm(pack[0])]
    if "powered" in suit.tags and len(packs) > 2:
        yield "packs", "its weapons do not fit two arm packs, of 3 infantry or 2 support weapons each"


def _weapons(model: Model) -> Iterator[Finding]:
    is_civilian, packs = model.figures.get("training") == "Civilian", model.items("pack")
    for weapon in {weapon.name: weapon for weapon in weapons.carried(model)}.values():
        tags = weapon.tags
        objections = {
            "is not usual for civilians": is_civilian and "pistol" not in tags and "civilian" not in tags,
            "needs the Sniper skill": "sniper" in tags and not model.effects.has("sniper-training"),
            "is useless without the Sapper skill": "demolition" in tags and not model.effects.has("sapper"),
            "is at −2 without the Gunner skill": weapon.group == HEAVY and not profile.may(model, terms.GUNNERY),
            "is for PA and AD only": "powered-only" in tags and model.figures.get("armour") not in POWERED,
            "needs a grenade pack": needs_pack(weapon) and not packs,
            "is a tank gun, for vehicles and artillery": weapon.group == TANK_GUN,
        }
        yield from ((f"{weapon.ref}/{why}", f"{weapon.name} {why}") for why, holds in objections.items() if holds)
    if len({item.entry.ref for item in packs}) > 1:
        yield "pack", "a figure may carry one type of grenade pack"
    most = model.figure("support_weapons")
    if most and (len(weapons.carried(model)) > most or any(each.group != SUPPORT for each in weapons.carried(model))):
        yield "support", f"it mounts {most} squad support weapons at most, and nothing else"


def _gear(model: Model, rules: Rulebook) -> Iterator[Finding]:
    suit, level = profile.armour(model, rules), model.figures.get("training")
    shields = model.items("shield")
    objections = {
        "a civilian cannot wear PA or AD": level == "Civilian" and "powered" in suit.tags,
        "a jet pack is not for civilians or the unarmoured": model.effects.has("jet-pack")
        and (level == "Civilian" or not suit.number("jump")),
        "an android cannot have a shield": shields and "android" in model.profile.tags,
        "a figure is of one species": sum("species" in item.entry.tags for item in model.items("trait")) > 1,
        "the Segregation era's protection is for FI only": model.effects.has("fi-only")
        and "fast-infantry" not in suit.tags,
        "a figure may have one shield": sum(item.count for item in shields) > 1,
    }
    yield from ((why, why) for why, holds in objections.items() if holds)
    for entry in (item.entry for item in model.gear):
        owners = pricing.owners(entry, rules)
        is_foreign = owners and not any(map(is_allegiance, owners)) and not pricing.is_native(entry, model, rules)
        needs = {
            f"the trait {listed((each.name for each in owners), 'or')}": is_foreign
            and not pricing.may_borrow(entry, model),
            "the Swordsman skill": "swordsman" in entry.tags and not model.effects.has("swordsmanship"),
            "an Elite or Hero": "elite" in entry.tags and level not in ("Elite", "Hero"),
            "a vehicle": "vehicle-only" in entry.tags or entry.kind in ("locomotion", "accessory"),
        }
        yield from ((f"{entry.ref}/{need}", f"{entry.name} needs {need}") for need, holds in needs.items() if holds)
