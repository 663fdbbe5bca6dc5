"""`gma list`, `points`, `import` and `export`."""

from pathlib import Path

import click

from gm_assistant.app import exporting, importing, previews
from gm_assistant.app.importing import FORMATS, read_contents
from gm_assistant.app.previews import mismatch
from gm_assistant.cli.common import Output, answering, open_app, table
from gm_assistant.exchange.outbox import Outbox
from gm_assistant.forces.pricing import price_of, problems_of, provenance
from gm_assistant.rules.entry import Origin, stored
from gm_assistant.rules.reasons import Breakdown

system_option = click.option("--system", help="The game, such as rogue-trader.")
encoding_option = click.option(
    "--encoding", default="", help="That of a text file, such as cp1250, if the guess is wrong."
)


@click.command("list")
@answering
def list_() -> Output:
    """List the library, the most recently used first."""
    rows = [{"name": each.name, "kind": each.kind, "system": each.system} for each in open_app().transactions.listing()]
    return Output(table([list(row.values()) for row in rows]), rows)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@system_option
@encoding_option
@answering
def points(file: Path, system: str | None, encoding: str) -> Output:
    """Price a roster: a spreadsheet, a typed list, a BattleScribe file or a share file. Stores nothing."""
    registry = open_app().registry
    contents = read_contents(file, registry, system, must_be_roster=True, encoding=encoding)
    [roster], game = contents.rosters, registry.game(contents.system)
    total, units = price_of(roster.units, game), [(unit.name, price_of([unit], game)) for unit in roster.units]
    problems = list(filter(None, [mismatch(contents, game), *(problem.text for problem in problems_of(roster, game))]))
    lines = table([*([name, str(price)] for name, price in units), ["Total", str(total)]])
    return Output(
        "\n".join([lines, *([f"Of which {provenance(total)}."] if total.marks else []), *problems, *contents.notes]),
        {
            "total": _points(total),
            "suggested": stored(total.share(Origin.SUGGESTED)),
            "units": [{"name": name, "points": _points(price)} for name, price in units],
            "problems": problems,
            **({"notes": contents.notes} if contents.notes else {}),
            **({} if contents.stated is None else {"stated_total": stored(contents.stated)}),
        },
    )


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@system_option
@click.option("--name", help="What to call it in the library.")
@click.option(
    "--as", "form", type=click.Choice(list(FORMATS)), help="What the file is, where its content does not show that."
)
@encoding_option
@click.option("--replace", is_flag=True, help="Put whatever has the same name in the bin, rather than keep both.")
@click.option("--dry-run", is_flag=True, help="Show what it holds, and store nothing.")
@answering
def import_(
    file: Path, system: str | None, name: str | None, form: str | None, encoding: str, replace: bool, dry_run: bool
) -> Output:
    """Bring a roster, random tables, house rules or a share file into the library."""
    app = open_app()
    contents = importing.read_contents(file, app.registry, system, FORMATS[form] if form else None, encoding=encoding)
    contents = contents if name is None else importing.renamed(contents, name)
    game, clashes = app.registry.game(contents.system), importing.clashes(contents, app.transactions, app.registry)
    notes = list(filter(None, [previews.mismatch(contents, game), *contents.notes]))
    for clash in clashes:
        outcome = "The file's replaces it" if replace else "Both are kept" if clash.can_keep_both else "Yours is kept"
        notes.append(f"You already have {clash.what}. {outcome}.")
    if dry_run:
        arrivals = []
        lines = [
            f"{each.title} ({each.about})\n{table([_previewed(line) for line in each.lines])}"
            for each in previews.sections(contents, game)
        ]
    else:
        arrivals = importing.take_in(
            contents, app.transactions, app.registry, [each.key for each in clashes if replace]
        )
        lines = [f"{game.name}: {importing.said(arrivals)}"]
    stored_things = [{"name": each.name, "kind": each.kind} for each in arrivals]
    return Output(
        "\n".join([*lines, *notes]),
        {
            **(stored_things[0] if arrivals else {"name": None, "kind": None}),
            "system": contents.system,
            "imported": stored_things,
            "replaced": [each.name for each in arrivals if each.has_replaced],
            "notes": notes,
        },
    )


@click.command()
@click.argument("name")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Its ending gives the format.")
@click.option("--kind", type=click.Choice(["roster", "scenario", "campaign", "house-rules"]), help="Of namesakes.")
@system_option
@answering
def export(name: str, output: Path, kind: str | None, system: str | None) -> Output:
    """Write a share file (.json), or a roster as .csv, .tsv, .xlsx or .txt. NAME may be "House rules"."""
    app = open_app()
    contents = exporting.contents_named(name, kind, system, app.transactions, app.registry)
    caveat = exporting.export(contents, app.registry.game(contents.system), output, outbox := Outbox(app.home))
    notes = list(filter(None, [caveat, outbox.note]))
    return Output("\n".join([f"Wrote {output}", *notes]), {"file": str(output), "notes": notes})


def _points(price: Breakdown) -> float | None:
    return None if price.known_total is None else stored(price.total)


def _previewed(line: previews.PreviewRow) -> list[str]:
    source = line.source.replace("\n", " / ")
    return [line.what, line.about, line.points, source and f"< {source}"]
