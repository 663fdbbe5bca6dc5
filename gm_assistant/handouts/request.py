"""A request for some pages. It is cheap to make and to compare, and the work comes later."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from gm_assistant.battle.squad_marks import Secrecy, squad_marks
from gm_assistant.forces.pricing import problems_of
from gm_assistant.forces.roster import Model, Roster
from gm_assistant.handouts.contents import Handout, Part, handout
from gm_assistant.plugin.game import Game
from gm_assistant.plugin.printables import Template
from gm_assistant.rules.kinds import Use
from gm_assistant.scenarios.scenario import SIDE_COLOURS
from gm_assistant.scenarios.view import Brief, KnownForce, View

FOR_A_GAME = frozenset({Part.BLANKS, Part.REFERENCE, Part.MONITOR, Part.MARKERS, Part.TEMPLATES})
FOR_A_ROSTER = frozenset({Part.SUMMARY, Part.SHEETS, Part.CARDS, Part.COUNTERS, Part.TEMPLATES})


class PrintRequest(NamedTuple):
    """Which parts to print, and from whose view."""

    view: View
    game: Game
    parts: frozenset[Part]
    templates: tuple[Template, ...] | None = None
    """None for those that the view's own forces need."""
    leaks: tuple[str, ...] = ()

    def only(self, parts: Collection[Part]) -> "PrintRequest":
        return self._replace(parts=self.parts.intersection(parts))

    def handout(self) -> Handout:
        made = handout(self.view, self.game, self.parts)._replace(leaks=self.leaks)
        is_given = self.templates is not None and Part.TEMPLATES in self.parts
        return made._replace(templates=list(self.templates or ())) if is_given else made


def roster_request(roster: Roster, game: Game, parts: frozenset[Part], colour: str = SIDE_COLOURS[1]) -> PrintRequest:
    [marks] = squad_marks([{unit.id: Secrecy.OPEN for unit in roster.units}])
    force = KnownForce(
        roster.name,
        colour,
        roster.units,
        roster_notes=roster.notes,
        marks=marks,
        cut_outs=tuple(marks),
        warnings=tuple(each.text for each in problems_of(roster, game) if each.key not in roster.waived),
    )
    return PrintRequest(View(roster.name, "", Brief(), (force,)), game, parts)


def game_request(game: Game, parts: frozenset[Part]) -> PrintRequest:
    usual = tuple(each for each in game.stock_templates() if each.is_usual)
    return PrintRequest(View(game.name, "", Brief(), ()), game, parts, usual)


def turning_ratios(game: Game, own: Iterable[Model] = ()) -> dict[str, Fraction]:
    """By the name of each vehicle that turns in a circle: one's own, and then the book's."""
    stock = (Model("", entry) for kind in game.rules.kinds_for(Use.PROFILE) for entry in game.rules.entries(kind))
    ratios: dict[str, Fraction] = {}
    for model in (*own, *stock):
        if ratio := game.turning_ratio(model):
            ratios.setdefault(model.title, ratio)
    return ratios
