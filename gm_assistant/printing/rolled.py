"""What a generator has rolled, to take to the table."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from gm_assistant.printing import markdown, style
from gm_assistant.printing.document import pdf, printable_size
from gm_assistant.printing.style import plain


def rolled_pdf(title: str, results: Sequence[tuple[str, str]], paper: str) -> bytes:
    """Each result is a heading and its text."""
    return pdf(title, paper, _story(title, results, printable_size(paper)[0]))[0]


def _story(title: str, results: Sequence[tuple[str, str]], width: float) -> Iterator[Flowable]:
    yield plain(title, style.TITLE)
    for heading, text in results:
        yield plain(heading, style.HEADING)
        if text != heading:
            yield from markdown.flowables(text, width)
