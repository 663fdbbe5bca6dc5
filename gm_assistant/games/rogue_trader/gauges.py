"""What goes up and down in play: psi-points, counted ammunition, speed and height."""

from collections.abc import Iterator

from gm_assistant.battle.units import UnitState
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader.profile import score
from gm_assistant.plugin.tracker import Gauge
from gm_assistant.rules.kinds import average

PSI_POINTS, SPEED, HEIGHT = "Psi-points", "Speed", "Height"
FASTEST, HEIGHT_BAND, HIGHEST = 400, 10, 40


def psi_level(model: Model) -> int:
    return int(average(model.figures.get("psi_level")))


def psi_points(unit: UnitState, model: Model) -> int:
    return unit.condition(model.id).gauges.get(PSI_POINTS, psi_level(model))


def top_speed(model: Model) -> int:
    return score(model, "land_speed") or score(model, "air_speed") or score(model, "M")


def speed(unit: UnitState, model: Model, otherwise: int) -> int:
    return unit.condition(model.id).gauges.get(SPEED, otherwise)


def height_band(unit: UnitState, model: Model) -> int:
    return unit.condition(model.id).gauges.get(HEIGHT, 0) // HEIGHT_BAND


def ammunition(unit: UnitState, model: Model) -> Iterator[Gauge]:
    for item in model.items("weapon"):
        if "quantity" in item.entry.figures:
            name, issued = item.entry.name, int(item.entry.number("quantity")) * item.count
            left = unit.condition(model.id).gauges.get(name, issued)
            yield Gauge(name, left, max(issued, left), f"{name}: {left or 'none'} left")


def gauges(unit: UnitState, model: Model) -> Iterator[Gauge]:
    figures, known = model.figures, unit.condition(model.id).gauges
    if "psi_level" in figures:
        left = psi_points(unit, model)
        yield Gauge(PSI_POINTS, left, max(psi_level(model), left), f"Psi {left} of {psi_level(model)}")
    yield from ammunition(unit, model)
    if model.profile.kind == "vehicle" and top_speed(model):
        yield Gauge(SPEED, known.get(SPEED, 0), FASTEST, f"Speed {known[SPEED]}″" if SPEED in known else "")
    if "air_speed" in figures or any("flying" in entry.tags for entry in model.entries):
        height = known.get(HEIGHT, 0)
        yield Gauge(HEIGHT, height, HIGHEST, f"Height +{height}" if height else "", HEIGHT_BAND)
