"""The one place where secrets are filtered. Handouts are built from a view and from nothing else."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, GM, GM_TITLE, Audience, audience_name, knows
from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.public_view import UNSEEN_SIDE
from gm_assistant.battle.setup import Paragraph, Timer
from gm_assistant.forces.roster import Unit
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import HIDDEN, OFF_TABLE
from gm_assistant.scenarios.battle_setup import Forces, fielded
from gm_assistant.scenarios.scenario import Scenario, Side


class Passage(NamedTuple):
    """A paragraph as one reader is told it."""

    heading: str
    text: str
    """In Markdown."""
    readers: str
    """Who else is told this. Only the GM's view says."""


class KnownObjective(NamedTuple):
    """An objective as one reader is told it."""

    side: str
    text: str
    points: Fraction


class KnownTimer(NamedTuple):
    """A timer as one reader is told it."""

    title: str
    runs: str
    text: str


class KnownForce(NamedTuple):
    """A side's units as one reader knows them."""

    name: str
    colour: str
    units: tuple[Unit, ...]
    is_own: bool = True
    """False for what a player is told of another side. Every force is the GM's own."""
    notes: dict[str, str] = {}
    """How each unit starts, by its id, where there is something to say."""
    hidden: tuple[str, ...] = ()
    """The ids of the units that start hidden."""
    roster_notes: str = ""


class Brief(NamedTuple):
    """The text and map that one reader is given."""

    passages: tuple[Passage, ...] = ()
    special_rules: tuple[Passage, ...] = ()
    aims: tuple[KnownObjective, ...] = ()
    clocks: tuple[KnownTimer, ...] = ()
    battlefield: Battlefield = Battlefield()
    colours: dict[str, str] = {}
    """By side, for the items on the map."""
    sides: dict[str, str] = {}
    """Their names by id, to say who knows of each item. Only the GM's view has them."""


class View(NamedTuple):
    """All that one reader may know of a scenario."""

    title: str
    recipient: str
    brief: Brief
    forces: tuple[KnownForce, ...]
    is_gm: bool = False


def recipients(scenario: Scenario) -> dict[str, str]:
    """Names by id."""
    return {GM: GM_TITLE} | scenario.side_names


def view_for(reader: str, scenario: Scenario, forces: Forces, rules: Rulebook, notes: Mapping[str, str] = {}) -> View:
    """`notes` has those of each side's rosters."""
    known = (_force(reader, scenario, side, forces, rules, notes.get(side.id, "")) for side in scenario.sides)
    in_order = sorted((force for force in known if force.units or force.is_own), key=lambda force: not force.is_own)
    brief = _brief(reader, scenario, [side.id for side in unseen_by(reader, scenario, forces)], rules)
    return View(scenario.name, recipients(scenario)[reader], brief, tuple(in_order), reader == GM)


def unseen_by(reader: str, scenario: Scenario, forces: Forces) -> Iterator[Side]:
    """The other sides that start wholly out of sight, and of whose units the reader is told nothing."""
    for side in (side for side in scenario.sides if not knows(reader, (side.id,))):
        units = [unit.id for unit in forces[side.id] if not side.posting(unit.id).is_left_out]
        is_away = {HIDDEN.id, OFF_TABLE.id} & set(side.statuses) or (
            units and all(side.posting(each).is_away for each in units)
        )
        if is_away and not any(knows(reader, side.audience_of(each)) for each in units):
            yield side


def _brief(reader: str, scenario: Scenario, unseen: list[str], rules: Rulebook) -> Brief:
    sides = scenario.side_names

    def told(is_rule: bool) -> Iterator[Passage]:
        for each in (*scenario.paragraphs, *deployments):
            if each.is_rule == is_rule and knows(reader, each.audience) and (each.heading or each.text.strip()):
                yield Passage(each.heading, each.text, audience_name(each.audience, sides) if reader == GM else "")

    deployments = [Paragraph("Deployment", side.deployment, (side.id,)) for side in scenario.sides if side.deployment]
    battlefield = scenario.battlefield if reader == GM else scenario.battlefield.known_to(reader)
    return Brief(
        tuple(told(is_rule=False)),
        tuple(told(is_rule=True)),
        tuple(
            KnownObjective(
                UNSEEN_SIDE if each.side in unseen else sides[each.side], each.text, Fraction(str(each.points))
            )
            for each in scenario.objectives
            if knows(reader, each.audience)
        ),
        tuple(_clock(each, reader, sides, rules) for each in scenario.timers if knows(reader, timer_audience(each))),
        battlefield,
        {side.id: side.colour for side in scenario.sides if battlefield.shows(side.id)},
        sides if reader == GM else {},
    )


def timer_audience(timer: Timer) -> Audience:
    return (EVERYONE,) if timer.is_open else ()


def _clock(timer: Timer, reader: str, sides: dict[str, str], rules: Rulebook) -> KnownTimer:
    """The players know of an open timer, but not what follows from it."""
    length = "1 turn" if timer.turns == "1" else f"{timer.turns} turns"
    if timer.from_the_start:
        length += " from the start"
    if reader != GM:
        return KnownTimer(timer.title, length, "")
    needs = f" It needs {timer.needs}+ on a D6." if timer.needs else ""
    return KnownTimer(
        timer.title, f"{length}, to {rules.manifest.phase(timer.phase).name} ({sides[timer.side]})", timer.text + needs
    )


def _force(
    reader: str, scenario: Scenario, side: Side, forces: Forces, rules: Rulebook, roster_notes: str
) -> KnownForce:
    units = tuple(unit for unit in fielded(scenario, side, forces) if knows(reader, side.audience_of(unit.id)))
    if not knows(reader, (side.id,)):
        return KnownForce(side.name, side.colour, tuple(replace(unit, notes="") for unit in units), is_own=False)
    notes = {unit.id: note for unit in units if (note := _note(reader, scenario, side, unit, units, rules))}
    hidden = tuple(unit.id for unit in units if HIDDEN.id in side.statuses + side.posting(unit.id).statuses)
    return KnownForce(side.name, side.colour, units, True, notes, hidden, roster_notes)


def _note(reader: str, scenario: Scenario, side: Side, unit: Unit, units: tuple[Unit, ...], rules: Rulebook) -> str:
    posting = side.posting(unit.id)
    words = [*side.opening_labels(unit.id, rules), posting.arrives and f"Arrives in turn {posting.arrives}"]
    if carrier := side.carrier_of(unit, units):
        words[-1] = f"Aboard {carrier.name}"
    if reader == GM and posting.audience is not None:
        words.append(f"Known to: {audience_name(posting.audience, scenario.side_names)}")
    return ". ".join(filter(None, words))
