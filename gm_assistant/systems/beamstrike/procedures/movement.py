"""How far a figure or a vehicle goes in one move phase."""

from fractions import Fraction
from math import floor

from gm_assistant.combat.form import Form
from gm_assistant.game.calculation import Calculation, Readout, Scene, Strip
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import figures
from gm_assistant.systems.beamstrike.kinds import GROUNDS
from gm_assistant.systems.beamstrike.procedures.vehicles import SLOWING
from gm_assistant.systems.beamstrike.turn import GLANCED, IMMOBILISED, STUNNED
from gm_assistant.wording import listed, number

HALF = Fraction(1, 2)


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit = scene.target
    movers = {
        unit.unit.label_of(model): model
        for model in sorted(unit.falling_order, key=lambda each: not figures.is_vehicle(each))
    }
    model = list(movers.values())[form.choice("model", "Who", list(movers))]
    if (gait := figures.gait(model, rules)) is None:
        flies = model.figures.get("sort") == "Aircraft"
        return Calculation(
            notes=(
                "It takes off, lands, hovers, or flies anywhere."
                if flies
                else f"{model.title} has no means of moving.",
            )
        )
    form.new_row()
    keys, titles = list(GROUNDS), list(GROUNDS.values())
    first = form.choice("from", "Ground", [f"From: {each}" for each in titles], 1)
    grounds = {keys[first], keys[form.choice("into", "Second ground", [f"Into: {each}" for each in titles], first)]}
    form.new_row()
    is_vehicle, condition = figures.is_vehicle(model), unit.condition(model.id)
    is_reversing = is_vehicle and form.toggle("reverse", "In reverse")
    shares = {
        "sharp turn": HALF if is_vehicle and form.toggle("turn", "Turns over 90°") else 1,
        "reverse": gait.number("reverse") if is_reversing else 1,
        "agile": 2 if figures.carries(model, "Agile") and form.toggle("agile", "Agile: double") else 1,
        "conditions": HALF if form.toggle("halved", "Night, weather or gravity") else 1,
        "vision": HALF if "Vision" in condition.marks else 1,
        **{name.lower(): share ** condition.gauges.get(name, 0) for name, share in SLOWING.items()},
    }
    rates = tuple(
        Readout(title, f"{number(gait.number(key))}″" if key in gait.figures else "No")
        for key, title in GROUNDS.items()
    )
    distance = sum(map(gait.number, grounds)) / Fraction(len(grounds))
    for share in shares.values():
        distance *= share
    reasons = ("the mean of the two rates",) * (len(grounds) > 1) + tuple(
        f"{why} ×{number(share)}" for why, share in shares.items() if share != 1
    )
    text = f"{number(floor(distance) if is_reversing else distance)}″" if grounds <= gait.figures.keys() else "No"
    stopped = sorted(unit.marks_on(model) & {GLANCED, STUNNED, IMMOBILISED})
    return Calculation(
        strips=(Strip("", (Readout("This move", text, reasons),)), Strip(gait.name, rates)),
        notes=(f"It cannot move: {listed(stopped).lower()}.",) * bool(stopped),
    )
