"""`gma print`."""

from pathlib import Path

import click

from gm_assistant.cli.shell import Answer, answering, open_desk, paper_option
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.view import recipient_named


@click.group("print")
def print_() -> None:
    """Write PDFs."""


@print_.command()
@click.argument("scenario")
@click.option("--for", "recipient", required=True, metavar="gm|SIDE", help="Whose pack it is.")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="The PDF to write.")
@paper_option
@answering
def pack(scenario: str, recipient: str, output: Path, paper: str) -> Answer:
    """One recipient's brief, record sheets, counters and templates."""
    from gm_assistant.desk.papers import save_pack

    desk = open_desk()
    scenario_id = desk.ledger.id_named(Scenario, scenario)
    recipient = recipient_named(desk.ledger.need(Scenario, scenario_id), recipient)
    save_pack(desk.scenarios.handout(scenario_id, recipient), paper, output)
    return Answer(f"Wrote {output}", {"file": str(output)})
