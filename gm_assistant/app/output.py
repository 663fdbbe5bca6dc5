"""Saves packs and battle reports as files."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gm_assistant.battle.report import Report
from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.exchange.files import file_name
from gm_assistant.exchange.outbox import Outbox, checked_ending
from gm_assistant.exchange.writers.report_markdown import report_markdown
from gm_assistant.handouts.battle_map import MapSheet
from gm_assistant.handouts.contents import Handout
from gm_assistant.printing.options import Printed, PrintOptions
from gm_assistant.rules import names

USUAL = PrintOptions()


def printed(
    handout: Handout, paper: str, options: PrintOptions = USUAL, on_progress: Callable[[float], object] = bool
) -> Printed:
    """Touches no database, so it can run on any thread."""
    # reportlab is slow to import, and most runs never print.
    from gm_assistant.printing.pack import pack_pdf

    return pack_pdf(handout, paper, options, on_progress)


def pack_name(title: str, recipient: str) -> str:
    return " - ".join(map(file_name, [title, *filter(None, [recipient])]))


def save_pack(
    handout: Handout,
    paper: str,
    path: Path,
    outbox: Outbox,
    options: PrintOptions = USUAL,
    on_progress: Callable[[float], object] = bool,
) -> str:
    """Gives its warning, if it has one."""
    checked_ending(path, [".pdf"], "a PDF")
    pdf, _, warning = printed(handout, paper, options, on_progress)
    checkpoint()
    outbox.write({path: pdf})
    return warning


def save_packs(
    handouts: Sequence[Handout],
    paper: str,
    folder: Path,
    outbox: Outbox,
    options: PrintOptions = USUAL,
    on_progress: Callable[[float], object] = bool,
) -> dict[Path, str]:
    """A file for each recipient, so that nobody is handed another's secrets. Each comes with its warning."""
    packs: dict[str, Printed] = {}

    def advance(share: float) -> None:
        on_progress((len(packs) + share) / len(handouts))

    for each in handouts:
        packs[names.unused(pack_name(each.title, each.recipient), packs)] = printed(each, paper, options, advance)
    # Nothing is written until all are made, so that cancelling leaves no mixture of old and new.
    checkpoint()
    outbox.write({folder / f"{stem}.pdf": pack.pdf for stem, pack in packs.items()})
    return {folder / f"{stem}.pdf": pack.warning for stem, pack in packs.items()}


def counter_picture(path: Path) -> bytes:
    from gm_assistant import pictures

    return pictures.counter_picture(path)


def save_report(report: Report, paper: str, path: Path, outbox: Outbox) -> str:
    """As PDF or Markdown, by the file's ending. Gives a warning of what could not be printed, if anything."""
    if checked_ending(path, [".pdf", ".md", ".markdown"], "a report") == ".pdf":
        from gm_assistant.printing import fonts
        from gm_assistant.printing.battle_report import report_pdf

        with fonts.noting_unprintable() as unprintable:
            outbox.write({path: report_pdf(report, paper)})
        return fonts.warning(unprintable)
    outbox.write({path: report_markdown(report).encode()})
    return ""


def save_map(sheet: MapSheet, paper: str, path: Path, outbox: Outbox) -> str:
    """Gives a warning of what could not be printed, if anything."""
    checked_ending(path, [".pdf"], "a PDF")
    from gm_assistant.printing import fonts
    from gm_assistant.printing.battle_map import map_pdf

    with fonts.noting_unprintable() as unprintable:
        outbox.write({path: map_pdf(sheet, paper)})
    return fonts.warning(unprintable)
