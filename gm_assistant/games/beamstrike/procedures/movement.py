"""How far a figure or a vehicle goes in one move phase."""

from fractions import Fraction
from math import floor, prod

from gm_assistant.combat.form import Form
from gm_assistant.forces.roster import Model
from gm_assistant.games.beamstrike import profile
from gm_assistant.games.beamstrike.kinds import GROUNDS
from gm_assistant.games.beamstrike.procedures.fighters import label
from gm_assistant.games.beamstrike.procedures.vehicles import SLOWING
from gm_assistant.games.beamstrike.turn import CONDITIONS, GLANCED, IMMOBILISED, STUNNED
from gm_assistant.plugin.calculation import Calculation, Readout, Scene, Strip
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.wording import listed, number

HALF = Fraction(1, 2)
UNPOWERED = ("FI", "LA")


def floats(model: Model, rules: Rulebook) -> bool:
    gait = profile.gait(model, rules)
    return model.figures.get("sort") == "Aircraft" or bool(gait and "floats" in gait.tags)


def ask_conditions(model: Model, scene: Scene, form: Form) -> dict[str, Fraction]:
    """The share of its move that each leaves. Only those that would slow this model are asked about."""
    is_light = profile.is_on_foot(model) and model.figures.get("armour") in UNPOWERED
    prevailing = [name for name in CONDITIONS.values() if scene.state and scene.state.uses(name)]
    slows = {
        CONDITIONS["night"]: is_light,
        CONDITIONS["bad_weather"]: not (profile.is_vehicle(model) and profile.is_commanded(scene.target, scene.state)),
        "High gravity": is_light,
    }
    return {
        name.lower(): HALF
        for name, applies in slows.items()
        if applies and form.toggle(name.lower(), name, name in prevailing)
    }


def explained(shares: dict[str, Fraction]) -> tuple[str, ...]:
    return tuple(f"{why} ×{number(share)}" for why, share in shares.items() if share != 1)


def movement(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, movers = scene.target, dict[str, Model]()
    for each in sorted(unit.falling_order, key=lambda each: not profile.is_vehicle(each)):
        movers.setdefault(label(unit, each), each)
    model = list(movers.values())[form.choice("model", "Who", list(movers))]
    stopped = sorted(unit.statuses_of(model) & {GLANCED, STUNNED, IMMOBILISED})
    notes = (f"It cannot move: {listed(stopped).lower()}.",) if stopped else ()
    if model.figures.get("sort") == "Aircraft":
        return Calculation(notes=notes or ("It takes off, lands, hovers, or flies anywhere.",))
    if (gait := profile.gait(model, rules)) is None:
        return Calculation(notes=(f"{model.title} has no means of moving.",))
    form.new_row()
    keys, titles = list(GROUNDS), list(GROUNDS.values())
    first = form.choice("from", "Ground", [f"From: {each}" for each in titles], 1)
    grounds = {keys[first], keys[form.choice("into", "Second ground", [f"Into: {each}" for each in titles], first)]}
    form.new_row()
    condition, shares = unit.condition(model.id), _ask_manoeuvres(model, gait, rules, form)
    form.new_row()
    shares |= ask_conditions(model, scene, form)
    shares |= {name.lower(): share ** condition.gauges.get(name, 0) for name, share in SLOWING.items()}
    shares |= {"vision": HALF} if "Vision" in condition.marks else {}
    rates = tuple(
        Readout(title, f"{number(gait.number(key))}″" if key in gait.figures else "No")
        for key, title in GROUNDS.items()
    )
    distance = prod(shares.values(), start=sum(map(gait.number, grounds)) / Fraction(len(grounds)))
    reasons = ("the mean of the two rates",) * (len(grounds) > 1) + explained(shares)
    text = f"{number(floor(distance) if 'reverse' in shares else distance)}″"
    move = Readout("This move", text, reasons) if grounds <= gait.figures.keys() else Readout("This move", "No")
    return Calculation(strips=(Strip("", (move,)), Strip(gait.name, rates)), notes=notes)


def _ask_manoeuvres(model: Model, gait: Entry, rules: Rulebook, form: Form) -> dict[str, Fraction]:
    is_vehicle, sort = profile.is_vehicle(model), model.figures.get("sort")
    # A vehicle that moves at a trooper's rates is on legs.
    drive = rules["locomotion:Legged"] if is_vehicle and gait.kind == "armour" else gait
    is_jetcycle = sort == "Bike" and "floats" in drive.tags
    open_to = (
        ("reverse", "In reverse", is_vehicle and not is_jetcycle, drive.number("reverse")),
        ("sharp turn", "Turns over 90°", is_vehicle, HALF),
        ("stomping", "Stomping", sort == "Mecha", HALF),
        ("wading", "In a shallow river", not {"floats", "legged"} & {*drive.tags}, HALF),
        ("agile", "Agile: double", profile.carries(model, "Agile"), Fraction(2)),
    )
    return {key: share for key, title, applies, share in open_to if applies and form.toggle(key, title)}
