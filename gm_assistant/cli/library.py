"""`gma list`, `points`, `import` and `export`."""

from pathlib import Path

import click

from gm_assistant.cli.shell import Answer, answering, open_desk, table
from gm_assistant.forces.pricing import price_of, problems_of, provenance
from gm_assistant.rules.entry import Origin, stored
from gm_assistant.rules.reasons import Breakdown

FORMATS = {"sheet": "ROSTER_SHEET", "list": "TYPED_LIST", "tables": "TABLES", "entries": "HOUSE_SHEET"}

system_option = click.option("--system", help="The game, such as rogue-trader.")


@click.command("list")
@answering
def list_() -> Answer:
    """List the library, the most recently used first."""
    rows = [{"name": each.name, "kind": each.kind, "system": each.system} for each in open_desk().ledger.listing()]
    return Answer(table([list(row.values()) for row in rows]), rows)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@system_option
@answering
def points(file: Path, system: str | None) -> Answer:
    """Price a roster: a spreadsheet, a typed list, a BattleScribe file or a share file. Stores nothing."""
    from gm_assistant.desk.importing import read_parcel
    from gm_assistant.desk.previews import mismatch

    shelf = open_desk().shelf
    parcel = read_parcel(file, shelf, system, must_be_roster=True)
    [roster], game = parcel.rosters, shelf.game(parcel.system)
    total, units = price_of(roster.units, game), [(unit.name, price_of([unit], game)) for unit in roster.units]
    problems = list(filter(None, [mismatch(parcel, game), *(problem.text for problem in problems_of(roster, game))]))
    lines = table([*([name, str(price)] for name, price in units), ["Total", str(total)]])
    return Answer(
        "\n".join([lines, *([f"Of which {provenance(total)}."] if total.marks else []), *problems, *parcel.notes]),
        {
            "total": _points(total),
            "suggested": stored(total.share(Origin.SUGGESTED)),
            "units": [{"name": name, "points": _points(price)} for name, price in units],
            "problems": problems,
            **({"notes": parcel.notes} if parcel.notes else {}),
            **({} if parcel.stated is None else {"stated_total": stored(parcel.stated)}),
        },
    )


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@system_option
@click.option("--name", help="What to call it in the library.")
@click.option("--as", "form", type=click.Choice(list(FORMATS)), help="What the file is, if that is guessed wrongly.")
@click.option("--replace", is_flag=True, help="Put whatever has the same name in the bin, rather than keep both.")
@click.option("--dry-run", is_flag=True, help="Show what it holds, and store nothing.")
@answering
def import_(file: Path, system: str | None, name: str | None, form: str | None, replace: bool, dry_run: bool) -> Answer:
    """Bring a roster, random tables, house rules or a share file into the library."""
    from gm_assistant.desk import importing, previews
    from gm_assistant.exchange.parcel import Format

    desk = open_desk()
    parcel = importing.read_parcel(file, desk.shelf, system, Format[FORMATS[form]] if form else None)
    parcel = parcel if name is None else importing.renamed(parcel, name)
    game, clashes = desk.shelf.game(parcel.system), importing.clashes(parcel, desk.ledger, desk.shelf)
    notes = list(filter(None, [previews.mismatch(parcel, game), *parcel.notes]))
    for clash in clashes:
        outcome = "The file's replaces it" if replace else "Both are kept" if clash.can_keep_both else "Yours is kept"
        notes.append(f"You already have {clash.what}. {outcome}.")
    if dry_run:
        arrivals = []
        lines = [
            f"{each.title} ({each.about})\n{table([list(line[:3]) for line in each.lines])}"
            for each in previews.sections(parcel, game)
        ]
    else:
        arrivals = importing.take_in(parcel, desk.ledger, desk.shelf, [each.key for each in clashes if replace])
        lines = [f"{game.name}: {importing.said(arrivals)}"]
    stored_things = [{"name": each.name, "kind": each.kind} for each in arrivals]
    return Answer(
        "\n".join([*lines, *notes]),
        {
            **(stored_things[0] if arrivals else {"name": None, "kind": None}),
            "system": parcel.system,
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
def export(name: str, output: Path, kind: str | None, system: str | None) -> Answer:
    """Write a share file (.json), or a roster as .csv, .tsv, .xlsx or .txt. NAME may be "House rules"."""
    from gm_assistant.desk import exporting
    from gm_assistant.exchange.outbox import Outbox

    desk = open_desk()
    parcel = exporting.parcel_named(name, kind, system, desk.ledger, desk.shelf)
    caveat = exporting.export(parcel, desk.shelf.game(parcel.system), output, outbox := Outbox(desk.home))
    notes = list(filter(None, [caveat, outbox.note]))
    return Answer("\n".join([f"Wrote {output}", *notes]), {"file": str(output), "notes": notes})


def _points(price: Breakdown) -> float | None:
    return None if price.known_total is None else stored(price.total)
