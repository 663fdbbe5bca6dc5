"""What comes to the desk from files, and leaves it as files."""

from pathlib import Path

from gm_assistant.desk.shelf import Shelf
from gm_assistant.errors import UserError
from gm_assistant.exchange.files import file_name, write_file
from gm_assistant.exchange.report_markdown import report_markdown
from gm_assistant.forces.roster import Roster
from gm_assistant.game.handout import Handout
from gm_assistant.play.report import Report
from gm_assistant.rules import names

PAPERS = {"a4": "A4", "letter": "Letter"}


def render(handout: Handout, paper: str) -> bytes:
    """Touches no database, so it can run on any thread."""
    # reportlab is slow to import, and most runs never print.
    from gm_assistant.printing.pack import pack_pdf

    return pack_pdf(handout, paper)


def pack_name(handout: Handout) -> str:
    return f"{file_name(handout.title)} - {file_name(handout.recipient)}"


def save_pack(handout: Handout, paper: str, path: Path) -> None:
    write_file(path, render(handout, paper))


def save_packs(handouts: list[Handout], paper: str, folder: Path) -> list[Path]:
    """A file for each recipient, so that nobody is handed another's secrets."""
    stems: list[str] = []
    for handout in handouts:
        stems.append(names.unused(pack_name(handout), stems))
        save_pack(handout, paper, folder / f"{stems[-1]}.pdf")
    return [folder / f"{stem}.pdf" for stem in stems]


def save_report(report: Report, paper: str, path: Path) -> None:
    """As PDF or Markdown, by the file's ending."""
    if path.suffix.lower() == ".pdf":
        from gm_assistant.printing.report import report_pdf

        write_file(path, report_pdf(report, paper))
    elif path.suffix.lower() in (".md", ".markdown"):
        write_file(path, report_markdown(report).encode())
    else:
        raise UserError(f"Cannot tell what {path.name} should be. End its name with .pdf or .md.")


def read_roster_file(path: Path, shelf: Shelf, system: str | None) -> Roster:
    """From a file of any format that holds one. With no game named, the one whose names fit best."""
    from gm_assistant.desk.importing import read_parcel

    return read_parcel(path, shelf, system, must_be_roster=True).rosters[0]
