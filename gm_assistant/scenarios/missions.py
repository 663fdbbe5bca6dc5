"""What the two sides of a rolled plot are asked to do. All of it is ours, and laid out for a table of 6 by 4 feet."""

from typing import NamedTuple

from gm_assistant.battle.audience import EVERYONE
from gm_assistant.battle.battlefield import MapItem, MapItemKind
from gm_assistant.battle.setup import Objective

ATTACKER, DEFENDER = "attacker", "defender"
QUARRY = "The commander"
BOTH = (EVERYONE,)


class Mission(NamedTuple):
    title: str
    """Every player reads it, so it says nothing of the plot."""
    ground: str
    orders: dict[str, str]
    """By role."""
    objectives: tuple[Objective, ...]
    marks: tuple[MapItem, ...] = ()
    truth: str = ""
    """For the GM alone."""


def _site(label: str, x: float, y: float, sort: MapItemKind = MapItemKind.RUIN) -> tuple[MapItem, ...]:
    return MapItem("", sort, x, y, 7, 5, label=label), MapItem("", MapItemKind.OBJECTIVE, x, y, 2.5, 2.5)


MISSIONS = {
    "Clash": Mission(
        "The Ridge",
        "Two forces are closing on the same piece of high ground.",
        {
            ATTACKER: "The enemy has been found at last. **Break them**, and be on the ridge when it is over.",
            DEFENDER: "They are coming, and this is the place to meet them. **Break them**, and keep the ridge.",
        },
        tuple(
            Objective(side, "Only your troops are on the ridge at the end", 3, BOTH) for side in (ATTACKER, DEFENDER)
        ),
        (MapItem("", MapItemKind.HILL, 36, 24, 18, 10, label="The ridge"),),
    ),
    "Raid": Mission(
        "The Compound",
        "A compound stands just ahead of the defenders' lines.",
        {
            ATTACKER: "What you came for is in the compound. A unit needs **one whole turn** inside,"
            " doing nothing else, to finish the job. The way in is said to be clear.",
            DEFENDER: "Nobody is to enter the compound. You had time to bury mines on one flank: see your map.",
        },
        (
            Objective(ATTACKER, "The job in the compound is done", 8, (ATTACKER,)),
            Objective(DEFENDER, "No enemy spends a whole turn in the compound", 8, (DEFENDER,)),
        ),
        (
            *_site("The compound", 36, 16, MapItemKind.BUILDING),
            MapItem("", MapItemKind.MINES, 24, 22, 8, 4, 0, "", (DEFENDER,)),
        ),
        "The attackers are wrong about the way in. Settle before play what the mines do.",
    ),
    "Hunt": Mission(
        "The Command Post",
        "The defenders have halted around a command post.",
        {
            ATTACKER: "Only one life matters today. **Find whoever leads them**, and make sure of it.",
            DEFENDER: "It looks like an ordinary raid. Drive it off, and **keep your commander alive**.",
        },
        (
            Objective(ATTACKER, "Their leader is slain", 8, (ATTACKER,), "target slain", QUARRY),
            Objective(DEFENDER, "Your commander survives", 8, (DEFENDER,), "alive", QUARRY),
        ),
        (MapItem("", MapItemKind.BUILDING, 36, 9, 7, 5, label="Command post"),),
        "The attackers are after the commander alone, and do not know which model that is.",
    ),
    "Hold": Mission(
        "Three Strongpoints",
        "Three strongpoints command the ground between the armies. A side holds one if it alone has troops"
        " within 3″ of it. The battle lasts six turns.",
        {
            ATTACKER: "Take the strongpoints and **stay in them**.",
            DEFENDER: "Get to the strongpoints first and **stay in them**.",
        },
        tuple(Objective(side, "Each strongpoint held at the end", 3, BOTH) for side in (ATTACKER, DEFENDER)),
        (*_site("West post", 14, 24), *_site("Centre post", 36, 24, MapItemKind.BUILDING), *_site("East post", 58, 24)),
    ),
    "Search": Mission(
        "The Old Sites",
        "The answer lies at one of three old sites. A unit searches one by spending a whole turn in it.",
        {
            ATTACKER: "Search the sites, and **carry what you find** off your own edge. Site A looks the likeliest.",
            DEFENDER: "Reach the sites before the strangers do, and **carry what you find** off your own edge.",
        },
        tuple(Objective(side, "The find is carried off your edge", 8, BOTH) for side in (ATTACKER, DEFENDER)),
        (
            MapItem("", MapItemKind.RUIN, 14, 26, 6, 5, label="Site A"),
            MapItem("", MapItemKind.RUIN, 36, 24, 6, 5, label="Site B"),
            MapItem("", MapItemKind.RUIN, 58, 22, 6, 5, label="Site C"),
            MapItem("", MapItemKind.OBJECTIVE, 58, 22, 2.5, 2.5, 0, "True site", ()),
        ),
        "The attackers have been misled: your map shows where the find really is. Move it if you like.",
    ),
}
"""A plot chooses one by raising the flag of that name."""

ZONES = (
    MapItem("", MapItemKind.ZONE, 36, 42, 72, 12, 0, "Attackers set up here", BOTH, ATTACKER),
    MapItem("", MapItemKind.ZONE, 36, 6, 72, 12, 0, "Defenders set up here", BOTH, DEFENDER),
)
DEPLOYMENTS = {
    ATTACKER: "Set up second, within 12″ of the southern edge.",
    DEFENDER: "Set up first, within 12″ of the northern edge.",
}
ROUT = tuple(Objective(side, "The enemy is slain or routed", 5, BOTH, "enemy beaten") for side in (ATTACKER, DEFENDER))
