"""What a model can shoot and strike with."""

from math import ceil

from msgspec.structs import asdict, replace

from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import vocabulary
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.rules.effects import Effects, Source
from gm_assistant.rules.entry import Entry, exact

ABOVE_TOUGHNESS = "T+1"
THE_THROWERS_OWN = ("short", "long", "hit_short", "hit_long", "points", "tech", "extreme")
OF_THE_SHOT = ("strength", "damage", "save_modifier")


def carried(model: Model) -> list[Entry]:
    """Each weapon in each of its modes, once for each one carried. A launcher's grenades are its ammunition."""
    weapons = [item.entry for item in model.items("weapon") for _ in range(item.count)]
    grenades = list({weapon.ref: weapon for weapon in weapons if "grenade" in weapon.tags}.values())
    has_launcher = any("launcher" in weapon.tags for weapon in weapons)
    forms = []
    for weapon in weapons:
        if "launcher" in weapon.tags and grenades:
            forms += [loaded(weapon, grenade) for grenade in grenades]
        elif "grenade" not in weapon.tags:
            forms += weapon.forms()
            forms += [loaded(weapon, grenade) for grenade in grenades if "throws-grenades" in weapon.tags]
        elif not has_launcher:
            forms += _fitting(weapon, weapon)
    return forms


def natural(model: Model) -> list[Entry]:
    """Attacks that come from the body: claws, tails, bionic limbs. A tool that can be turned on an enemy is one too."""
    parts = model.items("mutation", "bionic", "equipment")
    sources = [model.profile, *(item.entry for item in parts for _ in range(item.count))]
    return [attack for source in sources for attack in attacks_of(source)]


def attacks_of(source: Entry) -> list[Entry]:
    return [Entry("weapon", origin=source.origin, **asdict(mode)) for mode in source.modes]


def _fitting(grenade: Entry, weapon: Entry) -> list[Entry]:
    forms = grenade.forms()
    return [form for form in forms if ("missile" in form.tags) == ("missile" in weapon.tags)] or forms


def loaded(launcher: Entry, grenade: Entry) -> Entry:
    shell = _fitting(grenade, launcher)[0]
    figures = {key: value for key, value in shell.figures.items() if key not in THE_THROWERS_OWN}
    tags = {*launcher.tags} - {"launcher", "own-rules"} | {*shell.tags} - {"grenade", "indirect", "slow"}
    return replace(
        launcher,
        name=f"{launcher.name}: {grenade.name.removesuffix(' grenade').lower()}",
        summary=shell.summary,
        id=launcher.id or launcher.name,
        see=(grenade.link,),
        figures={key: value for key, value in launcher.figures.items() if key not in OF_THE_SHOT} | figures,
        origins=launcher.origins | {key: shell.origin_of(key) for key in figures},
        tags=tuple(sorted(tags)),
        effects=launcher.effects + shell.effects,
        rolls=shell.rolls,
    )


def inflicted(weapon: Entry) -> str:
    """The status that a weapon or a power gives in place of wounds, if any."""
    if not (weapon.effects or "inflicts" in weapon.figures):
        return ""
    return next(iter(Effects((Source(weapon),), weapon).inflicted(vocabulary.INFLICTS)), "")


def strength_of(weapon: Entry, user: Model, effects: Effects | None = None) -> int:
    if "user-strength" in weapon.tags:
        return score(user, "S", effects) + int(weapon.number("strength_bonus"))
    return ceil(weapon.number("strength"))


def strength_dice(weapon: Entry) -> str:
    """Where its strength is rolled afresh for each attack."""
    strength = weapon.figures.get("strength")
    return strength if isinstance(strength, str) and "D" in strength else ""


def has_effect(weapon: Entry) -> bool:
    """Smoke, for one, does nothing to those under it that dice decide."""
    strength = weapon.figures.get("strength")
    has_strength = exact(strength) is not None or strength == ABOVE_TOUGHNESS or bool(strength_dice(weapon))
    return has_strength or bool({"user-strength", "kills", "auto-wound"} & set(weapon.tags) or inflicted(weapon))
