"""What the quick reference and the turn monitor say."""

from string import ascii_uppercase
from typing import NamedTuple

from gm_assistant.battle.turn import first_turn
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names
from gm_assistant.rules.entry import Entry, Origin, exact
from gm_assistant.rules.kinds import FigureSpec
from gm_assistant.rules.presentation import Table, tables_of
from gm_assistant.scenarios.view import View


class Reference(NamedTuple):
    """One rule, as the quick reference prints it."""

    title: str
    summary: str
    figures: list[tuple[str, str]] = []
    tables: list[Table] = []


class Monitor(NamedTuple):
    """A sheet on which to tick off each phase."""

    players: list[str]
    phases: list[str]
    tallies: list[str]


def quick_reference(game: Game) -> list[Reference]:
    """Any rule that the GM has changed joins it. Changed gear does not, since it may be the enemy's."""
    rules, changed = game.rules, game.rules.house_ruled()
    shown = [each for each in rules.entries("rule") if "quick-reference" in each.tags or each in changed]
    order = list(_figures_by_ref(game))
    shown.sort(key=lambda rule: order.index(rule.ref) if rule.ref in order else len(order))
    rulings = [
        f"- {each.name}: {rules.reading(each).name}"
        for each in changed
        if each.kind == "ruling"
        and all(change.entry.startswith("rule:") for reading in each.readings for change in reading.changes)
    ]
    chosen = [Reference("Rulings at this table", "\n".join(rulings))] if rulings else []
    return [*(reference(rule, game) for rule in shown), *chosen]


def reference(rule: Entry, game: Game) -> Reference:
    kind, listed = game.rules.kind(rule.kind), _figures_by_ref(game)
    labelled = {spec.key: spec for spec in listed.get(rule.ref, ())}
    # A figure of 0 is a switch that is off, or a modifier that does nothing.
    others = (
        FigureSpec(key, kind.spec(key).label)
        for key, value in rule.figures.items()
        if key not in labelled
        and (rule.origin_of(key) is Origin.HOUSE or (rule.ref not in listed and exact(value) != 0))
    )
    figures = [(spec.label, spec.of(rule)) for spec in (*labelled.values(), *others) if spec.key in rule.figures]
    tables = [table for table in tables_of(rule, kind) if table.columns != ["Figure", "Value"]]
    summary = "\n".join([rule.summary, *game.sentences.house_ruled(rule)])
    return Reference(rule.name + rule.origin.mark, summary, figures, tables)


def _figures_by_ref(game: Game) -> dict[str, tuple[FigureSpec, ...]]:
    return {f"rule:{names.key(rule_id)}": specs for rule_id, specs in game.reference_figures.items()}


def monitor(view: View, game: Game) -> Monitor:
    """The players are lettered, since one may not know who the others are."""
    letters = ascii_uppercase[: max(len(view.forces), 2)]
    armies = [force.name for force in view.forces if view.is_gm] + [""] * len(letters)
    return Monitor(
        [f"{letter}: {name}" for letter, name in zip(letters, armies, strict=False)],
        [
            f"{each.side}: {game.manifest.phase(each.phase).name}".removeprefix(": ")
            for each in first_turn(game.manifest.turn_order(), letters)
        ],
        [f"{letter}: {tally}" for letter in letters for tally in game.manifest.monitor],
    )
