"""What a figure can fire, and what it can fire together."""

from fractions import Fraction
from itertools import combinations

from msgspec.structs import replace

from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import vocabulary as terms
from gm_assistant.games.beamstrike.kinds import INFANTRY, POWERED, SUPPORT
from gm_assistant.games.beamstrike.profile import is_bike, is_hero, may
from gm_assistant.remembering import by_identity
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook

SPRAYED = "sprayed"
"""The tag of an automatic weapon's cone, which it may fire in place of aimed shots."""
ARMS = ("left arm", "right arm")
ARM_ROOM = {INFANTRY: Fraction(1, 3), SUPPORT: Fraction(1, 2)}


@by_identity(1024)
def carried(model: Model) -> list[Entry]:
    """Once for each one carried, the main weapon first."""
    each_one = (item.entry for item in model.items("weapon") for _ in range(item.count))
    return sorted(each_one, key=is_sidearm)


def is_sidearm(weapon: Entry) -> bool:
    return "pistol" in weapon.tags or "demolition" in weapon.tags


def is_launcher(weapon: Entry) -> bool:
    return any("launcher" in form.tags for form in weapon.forms())


@by_identity(1024)
def arm_packs(model: Model) -> list[list[Entry]]:
    """A powered suit's or a robot's weapons, each in the arm that its note names, or else the first that has room.

    Others hold each by itself.
    """
    packs: list[tuple[str, list[Entry]]] = []
    has_packs = model.figures.get("armour") in POWERED or model.profile.kind == "robot"
    for item in sorted(model.items("weapon"), key=lambda item: is_sidearm(item.entry)):
        arm = item.note.lower() if item.note.lower() in ARMS else ""
        for weapon in [item.entry] * item.count:
            allowed = (pack for name, pack in packs if arm in ("", name))
            fitting = (pack for pack in allowed if sum(ARM_ROOM.get(each.group, 1) for each in (*pack, weapon)) <= 1)
            if has_packs and not is_sidearm(weapon) and (pack := next(fitting, None)):
                pack.append(weapon)
            else:
                packs.append((arm, [weapon]))
    return [pack for _, pack in packs]


def forms(weapon: Entry, model: Model, rules: Rulebook) -> list[Entry]:
    """The weapon in each mode and with each round. Every form keeps the weapon's reference."""
    found = []
    if weapon.figures.get("cone") == 0:
        # A ruling or a house rule has taken its cone away.
        weapon = replace(weapon, figures={key: value for key, value in weapon.figures.items() if key != "cone"})
    for form in replace(weapon, id=weapon.id or weapon.name).forms():
        packs = [item.entry for item in model.items("pack") if _takes(form, item.entry)]
        if "launcher" in form.tags and model.profile.kind == "vehicle" and not (packs or has_own_rounds(form)):
            packs = [rules["pack:specialised-grenade-pack"]]
        rounds = [each for source in (form, *packs) for each in _rounds(form, source, rules)]
        is_loaded = ("damage" in form.figures or "smoke" in form.tags) and "launcher" not in form.tags
        found += [form] if is_loaded else rounds
    # A bike's like guns fire as one, and each rolls for its effect.
    if is_bike(model) and (guns := _copies(weapon, carried(model))) > 1 and not model.effects.has("ai-turret"):
        return [replace(each, figures=each.figures | {"linked": guns}) for each in found]
    return found


def _copies(weapon: Entry, among: list[Entry]) -> int:
    return sum(each.ref == weapon.ref for each in among)


def has_own_rounds(launcher: Entry) -> bool:
    return any(link.startswith("munition:") for link in launcher.see)


def _takes(form: Entry, pack: Entry) -> bool:
    """A launcher with missiles of its own takes only a specialised pack."""
    return "launcher" in form.tags and ("specialised" in pack.tags or not has_own_rounds(form))


def thrown(model: Model, rules: Rulebook) -> list[Entry]:
    """A pack that was bought for a launcher cannot be thrown."""
    held = [form for weapon in carried(model) for form in weapon.forms()] if any(model.items("pack")) else []
    spare = (item.entry for item in model.items("pack") if not any(_takes(form, item.entry) for form in held))
    tags = ("thrown", "indirect", "close-assault")
    packs = (replace(pack, name="Thrown", tags=tags, effects=()) for pack in spare)
    return [each for pack in packs for each in _rounds(pack, pack, rules)]


def loaded(launcher: Entry, munition: Entry) -> Entry:
    own = {key: value for key, value in launcher.figures.items() if key not in ("damage", "blast")}
    return replace(
        launcher,
        kind="weapon",
        id=launcher.id or launcher.name,
        name=f"{launcher.name}: {munition.name}",
        summary=munition.summary,
        figures=own | munition.figures,
        origins=launcher.origins | munition.origins,
        tags=(*launcher.tags, *munition.tags, "projectile", "explosive"),
        effects=launcher.effects + munition.effects,
    )


def _rounds(launcher: Entry, source: Entry, rules: Rulebook) -> list[Entry]:
    munitions = (each for each in map(rules.get, source.see) if each and each.kind == "munition")
    larger = {"blast": source.figures["blast"]} if source.kind == "pack" and "blast" in source.figures else {}
    return [loaded(launcher, replace(each, figures=each.figures | larger)) for each in munitions]


@by_identity(1024)
def everything(model: Model, rules: Rulebook) -> list[Entry]:
    every = [form for weapon in carried(model) for form in forms(weapon, model, rules)] + thrown(model, rules)
    return list({form.name: form for form in every}.values())


@by_identity(1024)
def lacking_a_pack(model: Model, rules: Rulebook) -> list[Entry]:
    """Its launchers that have nothing to fire."""
    return [weapon for weapon in carried(model) if not forms(weapon, model, rules)]


@by_identity(4096)
def fired_with(model: Model, weapon: Entry) -> list[Entry]:
    """All that it may fire in one phase if it fires this, once for each one carried. Nothing, for a grenade."""
    if model.profile.kind not in ("troop", "robot"):
        return carried(model)
    packs = arm_packs(model)
    pairs = [one + other for one, other in combinations(packs, 2) if _fires_both(model, one + other)]
    return next((each for each in pairs + packs if _copies(weapon, each)), [])


def _fires_both(model: Model, pair: list[Entry]) -> bool:
    if any({"pistol", "cone-only"} <= set(each.tags) for each in pair):
        return True
    is_light = all(each.group == INFANTRY for each in pair)
    is_strong = (may(model, terms.ONE_HANDED) and is_light) or model.figures.get("armour") in POWERED
    are_pistols = all("pistol" in each.tags for each in pair)
    return is_hero(model) and (are_pistols or (may(model, terms.TWO_WEAPONS) and is_strong))


def barrels(model: Model, form: Entry) -> int:
    """How many of this weapon it fires at once, each with its own roll to hit."""
    return 1 if "linked" in form.figures else max(_copies(form, fired_with(model, form)), 1)


def splits_fire(model: Model) -> bool:
    """Whether each hand may have its own target."""
    return is_hero(model) and may(model, terms.TWO_WEAPONS)


def is_in_each_hand(model: Model, form: Entry) -> bool:
    """Whether it has a pair of these, which it may fire at two targets."""
    hands = sum(bool(_copies(form, pack)) for pack in arm_packs(model)) if splits_fire(model) else 0
    return hands > 1 and barrels(model, form) == len(fired_with(model, form)) == 2


@by_identity(4096)
def has_targeter(model: Model, form: Entry) -> bool:
    """Each targeter serves one arm pack or weapon, the main one first."""
    aided = {weapon.ref for pack in arm_packs(model)[: model.effects.total(terms.TARGETERS)] for weapon in pack}
    return "targeter" not in form.tags and ("targeter" in model.profile.tags or form.ref in aided)


@by_identity(4096)
def is_chosen(model: Model, form: Entry) -> bool:
    """A skill with one weapon is for the weapon that the GM has typed in its note, or else for the main one."""
    notes = [names.key(item.note) for item in model.items("skill")]
    named = [weapon for weapon in carried(model) if names.key(weapon.name) in notes]
    return any(weapon.ref == form.ref for weapon in (named or carried(model))[:1])
