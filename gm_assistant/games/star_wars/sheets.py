"""What the game adds to counters, matchup cards and the quick reference."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.star_wars import kinds, profile
from gm_assistant.plugin.calculation import Procedure, Scene
from gm_assistant.plugin.printables import Role, Scores, modifiers, scores
from gm_assistant.rules import kinds as figures
from gm_assistant.rules.kinds import FigureSpec

ROLES = {
    kinds.HEAVY_WEAPONS: Role.HEAVY,
    kinds.LEADERS: Role.LEADER,
    kinds.HEROES: Role.HERO,
    **dict.fromkeys(kinds.VEHICLES, Role.VEHICLE),
}
# The text gives no sizes. These are ours.
FOOTPRINTS = {kinds.ATTACK_VEHICLES: (50, 80), kinds.HEAVY_VEHICLES: (85, 140), kinds.TRANSPORTS: (70, 120)}
REFERENCE_FIGURES: dict[str, tuple[FigureSpec, ...]] = {
    "The round": (),
    "Rolls": (FigureSpec("needed", "Score needed", figures.FigureFormat.SCORE),),
    "Movement": (
        FigureSpec("standard", "Standard move", figures.FigureFormat.INCHES),
        FigureSpec("transport", "Boarding or leaving", figures.FigureFormat.INCHES),
    ),
    "Cohesion": (),
    "Shooting": modifiers(cover="Target in cover"),
    **dict.fromkeys(("Damage", "Heroic Save", "Close combat", "Locked combat", "Breaking away"), ()),
    "Fear Tests": modifiers(cover="In cover"),
    "Retreat": (),
    "Army rout": modifiers(modifier="To each test"),
}


def role(model: Model) -> Role:
    usual = Role.ROBOT if profile.has(model, "droid") else Role.LEADER if model.leader else Role.TROOPER
    return ROLES.get(profile.category(model), usual)


def matchup(scene: Scene, shooting: Procedure, close_combat: Procedure) -> Iterator[Scores]:
    [model] = scene.attacker.standing
    for weapon in {each.name: each for each in profile.ranged_weapons(model)}.values():
        gear = tuple(item for item in model.gear if item.entry.kind != "weapon" or item.entry == weapon)
        armed = replace(scene.attacker, unit=replace(scene.attacker.unit, models=(replace(model, gear=gear),)))
        shot = shooting.calculate(replace(scene, attacker=armed), Form())
        if shot.grid and shot.strips:
            reach = f"to {kinds.RANGE.of(weapon)}" if weapon.number("range") else "in sight"
            yield scores(weapon.name, shot.strips[0].numbers, replace(shot.grid, rows=(reach,)))
    for strip in close_combat.calculate(scene, Form()).strips[:1]:
        yield scores("Close combat", strip.numbers)
