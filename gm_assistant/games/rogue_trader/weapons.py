"""What a model can shoot and strike with."""

from msgspec.structs import replace

from gm_assistant.forces.roster import Model
from gm_assistant.rules.entry import Entry

THE_THROWERS_OWN = ("short", "long", "hit_short", "hit_long", "points", "tech", "extreme")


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
        elif not has_launcher:
            forms += _fitting(weapon, weapon)
    return forms


def natural(model: Model) -> list[Entry]:
    """Attacks that come from the body: claws, tails, bionic limbs."""
    sources = [model.profile, *(item.entry for item in model.items("mutation", "bionic") for _ in range(item.count))]
    return [
        Entry("weapon", mode.name, summary=mode.summary, origin=source.origin, tags=mode.tags, figures=mode.figures)
        for source in sources
        for mode in source.modes
    ]


def _fitting(grenade: Entry, weapon: Entry) -> list[Entry]:
    forms = grenade.forms()
    return [form for form in forms if ("missile" in form.tags) == ("missile" in weapon.tags)] or forms


def loaded(launcher: Entry, grenade: Entry) -> Entry:
    shell = _fitting(grenade, launcher)[0]
    figures = {key: value for key, value in shell.figures.items() if key not in THE_THROWERS_OWN}
    return replace(
        launcher,
        name=f"{launcher.name}: {shell.name.partition(' (')[0].removesuffix(' grenade').lower()}",
        summary=shell.summary,
        aliases=(grenade.name,),
        figures=launcher.figures | figures,
        origins=launcher.origins | {key: shell.origin_of(key) for key in figures},
        tags=tuple(
            sorted({*launcher.tags} - {"launcher", "own-rules"} | {*shell.tags} - {"grenade", "indirect", "slow"})
        ),
        rolls=shell.rolls,
    )
