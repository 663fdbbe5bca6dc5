"""What a weapon's own rules add to a calculation: things to say, and rolls beside the main one."""

from gm_assistant.plugin.calculation import Aside
from gm_assistant.plugin.resolvers import Branches, thrown
from gm_assistant.rules.entry import Entry
from gm_assistant.wording import counted, listed


def weapon_notes(weapons: list[Entry]) -> list[str]:
    notes = []
    for weapon in {weapon.name: weapon for weapon in weapons}.values():
        idle = int(weapon.number("recharge"))
        traits = {
            "shoots again after each wound, saved or not": "following-fire" in weapon.tags,
            f"is then idle for {counted(idle, 'turn')}": idle,
        }
        if found := [trait for trait, holds in traits.items() if holds]:
            notes.append(f"{weapon.name} {listed(found)}.")
        if {"own-rules", "kills"} & set(weapon.tags) or "leaves" in weapon.figures:
            notes.append(" ".join(line.removeprefix("- ") for line in weapon.summary.splitlines()))
    return notes


def weapon_asides(weapons: list[Entry]) -> tuple[Aside, ...]:
    throws = {throw.name: throw for weapon in weapons for throw in weapon.throws() if not throw.each_hit}
    return tuple(Aside(name, Branches(thrown(throw))) for name, throw in throws.items())
