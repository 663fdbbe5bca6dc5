"""A battle's brief as rich text, and as lines for a search to list."""

from collections.abc import Iterable
from itertools import groupby

from gm_assistant.markup import spans
from gm_assistant.rules import names
from gm_assistant.scenarios.briefing import Section
from ui.widgets import page
from ui.widgets.theme import colours

WORDS_BEFORE, WORDS_SHOWN = 2, 7


def brief_html(sections: Iterable[Section]) -> str:
    parts = groupby(sections, key=lambda each: each.part)
    return "".join(f"<h3>{page.text(part)}</h3>{''.join(map(_section, own))}" for part, own in parts)


def excerpt(section: Section, search: str) -> str:
    """Its heading, and the words round the first that was searched for."""
    words, terms = "".join(run.text for run in spans(" ".join(section.text.split()))).split(), names.words(search)
    found = (place for place, word in enumerate(words) if terms and names.matches(terms[0], names.words(word)))
    start = max(next(found, 0) - WORDS_BEFORE, 0)
    end = start + WORDS_SHOWN
    text = f"{'…' if start else ''}{' '.join(words[start:end])}{'…' if words[end:] else ''}"
    return ": ".join(filter(None, [section.heading, text]))


def _section(section: Section) -> str:
    theme, readers = colours(), page.muted(section.readers)
    if section.is_secret:
        style = f"color: {theme.warning}; background: {theme.warning_tint}"
        readers = f'<b style="{style}">&nbsp;{page.text(section.readers)}&nbsp;</b>'
    heading = f"<b>{page.typed_text(section.heading)}</b> &nbsp;" if section.heading else ""
    return f'<p style="margin-top: 12px">{heading}{readers}</p>{page.as_typed(section.text)}'
