"""The one place where secrets are filtered. Handouts are built from a view and from nothing else."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.battle.audience import EVERYONE, GM, GM_TITLE, Audience, audience_name, knows
from gm_assistant.battle.battlefield import Battlefield
from gm_assistant.battle.known_tokens import HasFacing, Token
from gm_assistant.battle.public_view import UNSEEN_SIDE
from gm_assistant.battle.setup import Paragraph, Timer
from gm_assistant.battle.side_map import SideMap
from gm_assistant.battle.squad_marks import Secrecy, SquadMark, squad_marks
from gm_assistant.forces.roster import Unit
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import HIDDEN, OFF_TABLE
from gm_assistant.scenarios.battle_setup import Forces, StartsAs, fielded, secrecy_of
from gm_assistant.scenarios.scenario import Scenario, Side
from gm_assistant.wording import listed

KIT_TITLE = "Table kit"


class Passage(NamedTuple):
    """A paragraph as one reader is told it."""

    heading: str
    text: str
    """In Markdown."""
    secret: str
    """Whom it is for, in words. Empty where every side is told."""


class KnownObjective(NamedTuple):
    """An objective as one reader is told it."""

    side: str
    text: str
    points: Fraction
    secret: str


class KnownTimer(NamedTuple):
    """A timer as one reader is told it."""

    title: str
    runs: str
    text: str
    secret: str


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
    marks: dict[str, SquadMark] = {}
    """By unit. Of an enemy's, only those in the open have one."""
    cut_outs: tuple[str, ...] = ()
    """The ids of the units whose counters and templates are among this reader's pages."""
    untold: tuple[str, ...] = ()
    """The ids of the units that their own player does not know of."""
    strangers: tuple[str, ...] = ()
    """In the table kit, the ids of the units that some side knows only by sight."""
    warnings: tuple[str, ...] = ()


class Brief(NamedTuple):
    """The text and map that one reader is given."""

    passages: tuple[Passage, ...] = ()
    special_rules: tuple[Passage, ...] = ()
    aims: tuple[KnownObjective, ...] = ()
    clocks: tuple[KnownTimer, ...] = ()
    map: SideMap = SideMap()
    map_secret: str = ""
    """Whom the map is for, if it shows something that not every side is told."""
    warnings: tuple[str, ...] = ()
    """Only the GM's has any."""


class View(NamedTuple):
    """All that one reader may know of a scenario."""

    title: str
    recipient: str
    brief: Brief
    forces: tuple[KnownForce, ...]
    is_gm: bool = False
    is_kit: bool = False


def recipients(scenario: Scenario) -> dict[str, str]:
    """Names by id."""
    return {GM: GM_TITLE} | scenario.side_names


def view_for(
    reader: str,
    scenario: Scenario,
    forces: Forces,
    rules: Rulebook,
    notes: Mapping[str, str] = {},
    starts_as: StartsAs = lambda _unit: (),
    has_facing: HasFacing = lambda _unit: False,
) -> View:
    """`notes` has those of each side's rosters."""
    secrecy = secrecy_of(scenario, forces, starts_as)
    known = [
        _force(reader, scenario, side, forces, rules, secrecy[side.id], marks, notes.get(side.id, ""))
        for side, marks in zip(scenario.sides, squad_marks(list(secrecy.values())), strict=True)
    ]
    set_up = tuple(
        token
        for side, force in zip(scenario.sides, known, strict=True)
        for token in _set_up(side, force, forces, scenario.battlefield, has_facing)
    )
    in_order = sorted((force for force in known if force.units or force.is_own), key=lambda force: not force.is_own)
    brief = _brief(reader, scenario, [side.id for side in unseen_by(reader, scenario, forces)], rules, set_up)
    return View(scenario.name, recipients(scenario)[reader], brief, tuple(in_order), reader == GM)


def kit_view(scenario: Scenario, forces: Forces, starts_as: StartsAs) -> View:
    """What can lie on the open table: only the units that begin there, in sight."""
    secrecy, shown = secrecy_of(scenario, forces, starts_as), []
    for side, marks in zip(scenario.sides, squad_marks(list(secrecy.values())), strict=True):
        units = [unit for unit in fielded(scenario, side, forces) if secrecy[side.id][unit.id] is Secrecy.OPEN]
        if units:
            force = KnownForce(
                side.name,
                side.colour,
                tuple(replace(unit, notes="") for unit in units),
                marks={unit.id: marks[unit.id] for unit in units},
                cut_outs=tuple(unit.id for unit in units),
                strangers=tuple(unit.id for unit in units if not _is_open(side.audience_of(unit.id), scenario)),
            )
            shown.append(force)
    return View(scenario.name, KIT_TITLE, Brief(), tuple(shown), is_kit=True)


def secret_for(names: list[str]) -> str:
    return f"Secret: for {listed(names) or 'the GM'} only"


def _is_open(audience: Audience, scenario: Scenario) -> bool:
    return all(knows(side.id, audience) for side in scenario.sides)


def _secret(audience: Audience, reader: str, scenario: Scenario) -> str:
    """A player is not told who else knows."""
    if _is_open(audience, scenario):
        return ""
    if reader == GM:
        return secret_for([side.name for side in scenario.sides if side.id in audience])
    return f"Secret: for {scenario.side_names[reader]}"


def unseen_by(reader: str, scenario: Scenario, forces: Forces) -> Iterator[Side]:
    """The other sides that start wholly out of sight, and of whose units the reader is told nothing."""
    for side in (side for side in scenario.sides if not knows(reader, (side.id,))):
        units = [unit.id for unit in forces[side.id] if not side.posting(unit.id).is_left_out]
        is_away = {HIDDEN.id, OFF_TABLE.id} & set(side.statuses) or (
            units and all(side.posting(each).is_away for each in units)
        )
        if is_away and not any(knows(reader, side.audience_of(each)) for each in units):
            yield side


def _set_up(
    side: Side, force: KnownForce, forces: Forces, table: Battlefield, has_facing: HasFacing
) -> Iterator[Token]:
    """A pack is read before anyone deploys, so it never has an enemy's places, even those that will be in the open."""
    for unit in force.units if force.is_own else ():
        posting = side.posting(unit.id)
        is_away = posting.arrives or OFF_TABLE.id in side.statuses + posting.statuses
        if posting.spot and not is_away and not side.carrier_of(unit, forces[side.id]):
            token = Token(unit.id, unit.name, side.colour, force.marks[unit.id], table.standing(posting.spot))
            yield token._replace(is_vehicle=has_facing(unit), is_hidden=unit.id in force.hidden)


def _brief(reader: str, scenario: Scenario, unseen: list[str], rules: Rulebook, set_up: tuple[Token, ...]) -> Brief:
    sides = scenario.side_names

    def told(is_rule: bool) -> Iterator[Passage]:
        for each in (*scenario.paragraphs, *deployments):
            if each.is_rule == is_rule and knows(reader, each.audience) and (each.heading or each.text.strip()):
                yield Passage(each.heading, each.text, _secret(each.audience, reader, scenario))

    deployments = [Paragraph("Deployment", side.deployment, (side.id,)) for side in scenario.sides if side.deployment]
    battlefield = scenario.battlefield if reader == GM else scenario.battlefield.known_to(reader)
    audiences = [each.audience for each in (*scenario.battlefield.marks, scenario.battlefield.photo) if each]
    is_map_open = not set_up and all(_is_open(each, scenario) for each in audiences if knows(reader, each))
    colours = {side.id: side.colour for side in scenario.sides if battlefield.shows(side.id)}
    return Brief(
        tuple(told(is_rule=False)),
        tuple(told(is_rule=True)),
        tuple(
            KnownObjective(
                UNSEEN_SIDE if each.side in unseen else sides[each.side],
                each.text,
                Fraction(str(each.points)),
                _secret(each.audience, reader, scenario),
            )
            for each in scenario.objectives
            if knows(reader, each.audience)
        ),
        tuple(_clock(each, reader, sides, rules) for each in scenario.timers if knows(reader, timer_audience(each))),
        SideMap(battlefield, colours, sides if reader == GM else {}, set_up),
        "" if is_map_open else _secret((), reader, scenario),
    )


def timer_audience(timer: Timer) -> Audience:
    return (EVERYONE,) if timer.is_open else ()


def _clock(timer: Timer, reader: str, sides: dict[str, str], rules: Rulebook) -> KnownTimer:
    """The players know of an open timer, but not what follows from it."""
    length = "1 turn" if timer.turns == "1" else f"{timer.turns} turns"
    if timer.from_the_start:
        length += " from the start"
    if reader != GM:
        return KnownTimer(timer.title, length, "", "")
    needs = f" It needs {timer.needs}+ on a D6." if timer.needs else ""
    runs = f"{length}, to {rules.manifest.phase(timer.phase).name} ({sides[timer.side]})"
    return KnownTimer(timer.title, runs, timer.text + needs, "" if timer.is_open else secret_for([]))


def _force(
    reader: str,
    scenario: Scenario,
    side: Side,
    forces: Forces,
    rules: Rulebook,
    secrecy: Mapping[str, Secrecy],
    marks: Mapping[str, SquadMark],
    roster_notes: str,
) -> KnownForce:
    units = tuple(unit for unit in fielded(scenario, side, forces) if knows(reader, side.audience_of(unit.id)))

    def those(sort: Secrecy) -> tuple[str, ...]:
        return tuple(unit.id for unit in units if secrecy[unit.id] is sort)

    def note(unit: Unit) -> str:
        secret = "" if secrecy[unit.id] is Secrecy.OPEN else _secret(side.audience_of(unit.id), reader, scenario)
        return _note(reader, scenario, side, unit, units, rules, secret)

    if not knows(reader, (side.id,)):
        bare = tuple(replace(unit, notes="") for unit in units)
        return KnownForce(side.name, side.colour, bare, False, marks={key: marks[key] for key in those(Secrecy.OPEN)})
    return KnownForce(
        side.name,
        side.colour,
        units,
        notes={unit.id: text for unit in units if (text := note(unit))},
        hidden=tuple(unit.id for unit in units if HIDDEN.id in side.statuses + side.posting(unit.id).statuses),
        roster_notes=roster_notes,
        marks={unit.id: marks[unit.id] for unit in units},
        cut_outs=those(Secrecy.UNTOLD if reader == GM else Secrecy.UNSEEN),
        untold=those(Secrecy.UNTOLD),
    )


def _note(
    reader: str, scenario: Scenario, side: Side, unit: Unit, units: tuple[Unit, ...], rules: Rulebook, secret: str
) -> str:
    posting = side.posting(unit.id)
    words = [*side.opening_labels(unit.id, rules), posting.arrives and f"Arrives in turn {posting.arrives}"]
    if carrier := side.carrier_of(unit, units):
        words[-1] = f"Aboard {carrier.name}"
    if reader == GM and posting.audience is not None and not secret:
        words.append(f"Known to: {audience_name(posting.audience, scenario.side_names)}")
    return ". ".join(filter(None, [secret, *words]))
