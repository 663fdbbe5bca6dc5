"""What a figure can fire, and what it can fire together."""

from fractions import Fraction

from msgspec.structs import replace

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike.kinds import INFANTRY, POWERED, SUPPORT
from gm_assistant.games.beamstrike.profile import carries, is_hero
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

ARM_ROOM = {INFANTRY: Fraction(1, 3), SUPPORT: Fraction(1, 2)}


def weapons(model: Model) -> list[Entry]:
    """Once for each one carried, the main weapon first."""
    carried = (item.entry for item in model.items("weapon") for _ in range(item.count))
    return sorted(carried, key=_is_sidearm)


def _is_sidearm(weapon: Entry) -> bool:
    return "pistol" in weapon.tags or "demolition" in weapon.tags


def is_launcher(weapon: Entry) -> bool:
    return any("launcher" in form.tags for form in weapon.forms())


def arm_packs(model: Model) -> list[list[Entry]]:
    """Powered armour's weapons, each in the first arm that has room. Any other figure holds each by itself."""
    packs: list[list[Entry]] = []
    for weapon in weapons(model):
        fitting = (pack for pack in packs if sum(ARM_ROOM.get(each.group, 1) for each in (*pack, weapon)) <= 1)
        is_packed = model.figures.get("armour") in POWERED and not _is_sidearm(weapon)
        pack = next(fitting, None) if is_packed else None
        pack.append(weapon) if pack else packs.append([weapon])
    return packs


def forms(weapon: Entry, model: Model, rules: Rulebook) -> list[Entry]:
    """The weapon in each mode and with each round. Every form has the weapon's name as its alias."""
    found = []
    for form in replace(weapon, aliases=(weapon.name,)).forms():
        packs = [item.entry for item in model.items("pack")] if "launcher" in form.tags else []
        if "launcher" in form.tags and model.profile.kind == "vehicle" and not packs:
            packs = [rules["pack:Specialised grenade pack"]]
        rounds = [each for source in (form, *packs) for each in _rounds(form, source, rules)]
        found += [form] if "damage" in form.figures and "launcher" not in form.tags else rounds
    return found


def thrown(model: Model, rules: Rulebook) -> list[Entry]:
    """A pack that was bought for a launcher cannot be thrown."""
    if any(map(is_launcher, weapons(model))):
        return []
    packs = (
        replace(item.entry, name="Thrown", tags=("thrown", "indirect", "close-assault")) for item in model.items("pack")
    )
    return [each for pack in packs for each in _rounds(pack, pack, rules)]


def loaded(launcher: Entry, munition: Entry) -> Entry:
    own = {key: value for key, value in launcher.figures.items() if key not in ("damage", "blast")}
    return replace(
        launcher,
        kind="weapon",
        name=f"{launcher.name}: {munition.name}",
        summary=munition.summary,
        figures=own | munition.figures,
        origins=launcher.origins | munition.origins,
        tags=(*launcher.tags, *munition.tags, "projectile", "explosive"),
    )


def _rounds(launcher: Entry, source: Entry, rules: Rulebook) -> list[Entry]:
    munitions = (each for each in map(rules.get, source.see) if each and each.kind == "munition")
    larger = {"blast": source.figures["blast"]} if source.kind == "pack" and "blast" in source.figures else {}
    return [loaded(launcher, replace(each, figures=each.figures | larger)) for each in munitions]


def everything(model: Model, rules: Rulebook) -> list[Entry]:
    every = [form for weapon in weapons(model) for form in forms(weapon, model, rules)] + thrown(model, rules)
    return list({form.name: form for form in every}.values())


def mounts(model: Model, rules: Rulebook) -> list[list[Entry]]:
    """For each weapon that it may fire in one phase, the choices. The first may be swapped for anything else."""
    packs = arm_packs(model)
    together = packs[0] if packs else []
    if model.profile.kind != "troop":
        together = weapons(model)
    elif is_hero(model) and len(packs) > 1:
        pair, is_ambidextrous = packs[0] + packs[1], carries(model, "Ambidextrous")
        is_light = all(each.group == INFANTRY for each in pair)
        is_strong = (carries(model, "Constitution") and is_light) or model.figures.get("armour") in POWERED
        together = pair if all("pistol" in each.tags for each in pair) or (is_ambidextrous and is_strong) else together
    first, *others = [forms(weapon, model, rules) for weapon in together] or [[]]
    taken = {form.name for mount in (first, *others) for form in mount}
    return [
        mount
        for mount in (first + [each for each in everything(model, rules) if each.name not in taken], *others)
        if mount
    ]


def has_targeter(model: Model, form: Entry) -> bool:
    """Each targeter serves one arm pack or weapon, the main one first."""
    fitted = carries(model, "Targeter") + carries(model, "Support targeter")
    aided = {weapon.name for pack in arm_packs(model)[:fitted] for weapon in pack}
    return "targeter" not in form.tags and ("targeter" in model.profile.tags or bool(aided & {*form.aliases}))


def is_favourite(model: Model, form: Entry) -> bool:
    """A hero's gun skill is for the weapon that its note names, or else the main one."""
    notes = [names.key(item.note) for item in model.gear if item.entry.name == "Gun skill"]
    named = [weapon for weapon in weapons(model) if names.key(weapon.name) in notes]
    return any(weapon.name in form.aliases for weapon in (named or weapons(model))[:1])
