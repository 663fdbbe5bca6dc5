"""One model's attacks, a weapon at a time. Each is the calculator's own sum, with that weapon picked."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.combat.form import COVERED, INCHES, Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Scores, scores
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.situation import Situation


class Trial(NamedTuple):
    """One weapon in one procedure. A blast is taken to cover one model."""

    weapon: Entry
    procedure: Procedure
    scene: Scene

    def at(self, situation: Situation) -> Calculation:
        return self.procedure.calculate(replace(self.scene, situation=situation), Form({COVERED: 1}, self.weapon))


def trials(game: Game, scene: Scene, model: Model) -> Iterator[Trial]:
    """Each weapon that the calculator would offer, if this model were alone in the attacking unit."""

    def alone(model: Model) -> Scene:
        return replace(scene, attacker=replace(scene.attacker, unit=replace(scene.attacker.unit, models=(model,))))

    for procedure in game.attacks():
        usual = procedure.calculate(alone(model), form := Form())
        yield from (Trial(weapon, procedure, alone(model)) for weapon in form.offered.values())
        if usual.resolver and not form.offered:
            carried = (each for each in game.gear_in_use(model) if each.kind == "weapon")
            yield from (Trial(weapon, procedure, alone(game.armed_with(model, weapon))) for weapon in carried)


def is_ranged(calculation: Calculation, form: Form) -> bool:
    return bool(calculation.grid) or any(each.key == INCHES for each in form.inputs)


def matchup(game: Game, scene: Scene, procedures: Iterable[Procedure]) -> Iterator[Scores]:
    """What one model needs against another: with each ranged weapon, and hand to hand as it would usually fight."""
    tried = set[str]()
    for procedure in procedures:
        usual = procedure.calculate(scene, form := Form())
        if not form.offered or (usual.strips and not is_ranged(usual, form)):
            for strip in (each for each in usual.strips if not each.is_reply):
                title = f"{procedure.name}: {strip.weapon.lower()}" if strip.weapon else procedure.name
                yield scores(title, strip.numbers, usual.grid)
            continue
        for name, weapon in form.offered.items():
            if name not in tried and (title := game.matchup_title(weapon, scene)):
                tried.add(name)
                shot = (
                    usual
                    if form.picked == form.offered.keys() == {name}
                    else Trial(weapon, procedure, scene).at(scene.situation)
                )
                if shot.resolver and shot.strips:
                    numbers = (
                        each
                        for each in shot.strips[0].numbers
                        if not (isinstance(each, TargetNumber) and each.is_aside)
                    )
                    yield scores(title, numbers, shot.grid)
