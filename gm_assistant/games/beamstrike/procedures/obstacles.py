"""Wire, mines and booby traps, and rooms that fall in."""

from msgspec.structs import replace

from gm_assistant.battle.events import ModelStatusSet
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import Check, TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile, statuses, turn, weapons
from gm_assistant.games.beamstrike.hazards import ROLLS, charge_of, first_owed, obstacles
from gm_assistant.games.beamstrike.procedures import vehicles
from gm_assistant.games.beamstrike.procedures.collisions import Trampling
from gm_assistant.games.beamstrike.procedures.damage import KILL, UNHARMED, Hit, span_of, status_at
from gm_assistant.games.beamstrike.procedures.shooting import exposed, nobody_left
from gm_assistant.plugin.calculation import Aside, Calculation, Readout, Result, Scene, Strip
from gm_assistant.plugin.hazards import revealing
from gm_assistant.plugin.resolvers import Branches, Fork, Node, Tries, thrown
from gm_assistant.rules.entry import Entry, Row, Throw
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook

DISARMING, SHOOTING = 3, 4
"""The places of those rolls among a booby trap's."""
MOST_ROOMS = 12


def obstacle(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    if not unit.standing:
        return nobody_left(scene)
    every, met = obstacles(rules), first_owed(unit, scene.state)
    usual = next((place for place, (each, _) in enumerate(every) if met and each == met.entry), 0)
    entry, tag = every[form.choice("obstacle", "Obstacle", [each.name for each, _ in every], usual)]
    vehicle, line = vehicles.ask_vehicle(unit, form), exposed(unit)
    sappers = [model for model in line if model.effects.has("sapper")]
    is_disarming = tag == "trap" and bool(sappers) and form.toggle("disarm", "A sapper disarms it")
    if is_disarming:
        line, vehicle = sappers[:1], None
    elif vehicle:
        line = [vehicle]
    elif tag == "trap":
        labels = list(map(unit.unit.label_of, line))
        choices = list(dict.fromkeys(labels))
        line = [line[labels.index(choices[form.choice("model", "Who comes near", choices)])]]
    else:
        line = line[: form.count("models", "Figures crossing", len(line), 1, len(line))]
    throws, notes = dict[str, Throw](), list[str]()
    for model in line:
        place = DISARMING if is_disarming else ROLLS[tag](model, rules)
        if isinstance(place, str):
            notes.append(f"{model.profile.name} {place}.")
        elif place < len(entry.rolls):
            throws[model.id] = entry.rolls[place]
    if not throws:
        return Calculation(notes=tuple(dict.fromkeys(notes)))
    distinct = list({throw.name: throw for throw in throws.values()}.values())
    notes += (
        f"Blast {charge.number('blast')}: for others under it, use Automatic hit with {charge.name}."
        for throw in distinct
        for row in throw.rows
        if (charge := charge_of(row, rules))
    )
    shown = Calculation(
        strips=(Strip("", tuple(map(_readout, distinct))),),
        notes=tuple(dict.fromkeys(notes)),
        # The other side learns of a secret minefield when its dice are rolled.
        events=revealing(met.item) if met and met.entry == entry and tag == "mines" else (),
        asides=tuple(Aside(each.name, Branches(thrown(each))) for each in entry.rolls[SHOOTING:] if tag == "trap"),
    )
    fates = {model.id: _fate(throws[model.id], model, scene, rules, form) for model in line if model.id in throws}
    if vehicle:
        crossing = Branches(fates[vehicle.id])
        return replace(shown, resolver=crossing, results=crossing.results)
    ordeal = Trampling(unit, fates)
    return replace(shown, resolver=ordeal, tallies=ordeal.tallies)


def _readout(throw: Throw) -> Readout:
    return Readout(throw.name, throw.dice, tuple(f"{span_of([*row.scores])}: {row.text}" for row in throw.rows))


def _fate(throw: Throw, model: Model, scene: Scene, rules: Rulebook, form: Form) -> Node:
    unit, is_vehicle = scene.target, profile.is_vehicle(model)
    hull = vehicles.Hull(scene, model, rules, "side", cause=turn.MISHAP)

    def after(row: Row) -> Node:
        if charge := charge_of(row, rules):
            blast = weapons.loaded(Entry("weapon", "Blast"), charge)
            return hull.struck(blast, False, form) if is_vehicle else Hit(blast, unit, model, rules).fate()
        status = status_at(row.scores.start, throw)
        if status == statuses.DESTROYED:
            lost = [*hull.aboard(), (unit, [model])]
            return Result(row.text, events=tuple(hull.killed(*each) for each in lost)) if is_vehicle else KILL
        return Result(row.text, events=(ModelStatusSet(unit.id, (model.id,), status),) if status.id else ())

    fates = {face: fate for row in throw.rows for fate in [after(row)] for face in row.scores}
    return Fork(throw.name, throw.dice, lambda face: fates.get(face, UNHARMED))


def collapse(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    """A room or a wall comes down on a unit, and may bring the next rooms with it."""
    unit, throw = scene.target, rules["rule:demolition"].rolls[0]
    score = max((row.scores[-1] for row in throw.rows if row.entry), default=0)
    falls = form.ruled("", TargetNumber("Next room falls", Reason("weakened", 0), (), (Check(score, low=True),)))
    rooms = form.count("rooms", "Rooms beside or above it", 1, 0, MOST_ROOMS)
    spread = Tries(falls, rooms, "More rooms that fall")
    notes = ("Survivors are placed within 1″. Roll again for each further room that falls.",)
    line = [model for model in exposed(unit) if profile.is_on_foot(model)]
    if not (line := line[: form.count("models", "Figures in it", len(line), 0, len(line))]):
        return Calculation(strips=(Strip("", (falls,)),), notes=notes, resolver=spread, results=spread.results)
    rubble = Entry("weapon", "Rubble", figures={"damage": "Standard"})
    hits = unit.for_each(line, lambda model: Hit(rubble, unit, model, rules))
    ordeal = Trampling(unit, {model.id: hit.fate() for model, hit in zip(line, hits, strict=True)})
    return Calculation(
        strips=(Strip("", (*hits[0].readouts(), falls)),),
        notes=notes,
        resolver=ordeal,
        asides=(Aside("Does it spread?", spread),) if rooms else (),
        tallies=ordeal.tallies,
    )
