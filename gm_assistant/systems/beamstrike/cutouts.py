"""The status counters and templates that go in a printed pack."""

from gm_assistant.game.base import Template
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.systems.beamstrike import turn
from gm_assistant.wording import number

MARKERS = {
    turn.GLANCED: 14,
    **dict.fromkeys((turn.STUNNED, turn.CONCEALED, turn.DEPLOYED, turn.SUPPRESSED, "Smoke"), 7),
    **dict.fromkeys(("Medic's patient", "Malfunction", "Ammo or breakdown", "Shield up", "Shield down"), 4),
    **dict.fromkeys(("Energy shield", "Projectile shield", turn.IMMOBILISED, turn.WEAPONS_OUT, "No crew"), 3),
    **dict.fromkeys(("Knocked out", turn.HULL_DOWN, turn.RALLIED, "Army shaken", "Army broken"), 2),
    **dict.fromkeys(("Demolition charge", "Special item", "Stasis", "Burrow"), 2),
    **{f"Support targeter {letter}": 2 for letter in "ABC"},
    **{f"Hidden {letter}": 1 for letter in "ABCDEFGHIJK"},
}


def templates(rules: Rulebook) -> list[Template]:
    rule = rules["rule:Templates"]

    def cone(title: str, key: str) -> Template:
        length = rule.number(f"{key}_length")
        return Template(title, rule.number(f"{key}_width"), f"{number(length)}″ long", length)

    def circle(title: str, key: str) -> Template:
        return Template(title, rule.number(key), f"{number(rule.number(key))}″ across")

    cones = [cone(f"Cone {size}", f"cone_{size}") for size in (1, 2, 3)]
    return [*cones, *(circle(f"Blast {size}", f"blast_{size}") for size in (1, 2, 3, 4)), circle("Crater", "crater")]
