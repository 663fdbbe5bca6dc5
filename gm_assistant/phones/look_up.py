"""The rules, as far as a seat may read them."""

from gm_assistant.battle.audience import GM
from gm_assistant.errors import UserError
from gm_assistant.phones.knowledge import Knowledge, open_rules
from gm_assistant.phones.responses import Article, Findings, Found
from gm_assistant.phones.unit_cards import rules_of
from gm_assistant.phones.views import Choice, Table
from gm_assistant.phones.words import prose
from gm_assistant.rules.book import mentions
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.presentation import tables_of
from gm_assistant.rules.sentences import Sentences

MOST_FOUND = 30
FOR_THE_GM = ("table", "recipe", "generator")
"""Plots and surprises are rolled on these."""


class LookUp:
    """The GM has the battle's rules. The others have the book, and their own units' copies of what those use."""

    def __init__(self, known: Knowledge) -> None:
        state, game = known.truth.state, known.truth.game
        self._is_gm, self._vocabulary, self._own = known.reader == GM, game.vocabulary, dict[str, Entry]()
        self._rules = game.rules if self._is_gm else open_rules(game.rules.under(state.battle.house))
        for unit in () if self._is_gm else (state.units[key] for key in known.own):
            carried = (entry for model in unit.unit.models for entry in model.entries)
            self._own |= {entry.ref: entry for entry in (*rules_of(unit, game), *carried)}

    def search(self, text: str) -> Findings:
        if not text.strip():
            return Findings(())
        every = (*self._rules.search(text), *(each for each in self._own.values() if mentions(each, text)))
        found = {each.ref: Found(each.ref, each.name, each.kind.capitalize()) for each in every if self._may_read(each)}
        return Findings(tuple(found.values())[:MOST_FOUND])

    def article(self, link: str) -> Article:
        if (entry := self._entry(link)) is None:
            raise UserError("The rules have no such entry.")
        kind = self._rules.kind(entry.kind)
        tables = (
            Table(each.title, tuple(each.columns), tuple(map(tuple, each.texts()))) for each in tables_of(entry, kind)
        )
        modes = (f"**{mode.name}.** {mode.summary}" for mode in entry.modes if mode.summary)
        effects = "\n".join(f"• {each}." for each in Sentences(self._vocabulary, self._rules).of(entry))
        reading = f"At this table: {self._rules.reading(entry).name}" if entry.readings else ""
        return Article(
            entry.name,
            " · ".join(filter(None, [entry.kind.capitalize(), entry.book, entry.section])),
            tuple(tables),
            prose("\n\n".join(filter(None, [entry.summary, *modes, effects, reading]))),
            tuple(Choice(each.ref, each.name) for each in map(self._entry, entry.see) if each),
        )

    def _entry(self, link: str) -> Entry | None:
        entry = self._own.get(link) or self._rules.get(link)
        return entry if entry and self._may_read(entry) else None

    def _may_read(self, entry: Entry) -> bool:
        return self._is_gm or entry.kind not in FOR_THE_GM
