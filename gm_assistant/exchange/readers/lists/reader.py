"""Reads an army as people type it, line by line: its facts, its headings and the sentences that list its models."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.exact_text import is_as_written, split_off_details
from gm_assistant.exchange.readers.figures import number_in
from gm_assistant.exchange.readers.lists.drafts import Group, Heading, Soldier, UnitDraft
from gm_assistant.exchange.readers.lists.grammar import Grammar
from gm_assistant.exchange.readers.lists.headings import CATEGORY, Headings
from gm_assistant.exchange.readers.lists.layout import Line, lines_of
from gm_assistant.exchange.readers.lists.lexicon import Lexicon
from gm_assistant.exchange.readers.lists.roster_builder import Fixes, RosterBuilder, count_in, likeliest, limit_in
from gm_assistant.exchange.readers.lists.sentences import (
    Sentence,
    followers_of,
    without_prices,
)
from gm_assistant.exchange.readers.lists.words import AMOUNT, COUNTS, LABELS, Sort, Token, Words
from gm_assistant.exchange.readers.roster_lines import model_text, written_name
from gm_assistant.forces.roster import Roster
from gm_assistant.plugin.game import Game
from gm_assistant.rules import names

FACT = re.compile(
    r"(?P<what>game|system|(?:points? )?limit|(?:army|list|roster)(?: name)?|title|notes?|comments?|tactics|background"
    r"|player|author|date|faction|era|detachment|created with)(?::| (?=\d)|(?<=with) ) ?(?P<value>.*)",
    re.IGNORECASE,
)
TOTAL = re.compile(
    r"(?:(?P<whole>grand|army|list|roster|overall) ?|(?P<part>unit|squad|mob|sub-?) ?)?"
    rf"(?:(?:points? )?totals?(?: (?:army )?(?:points|pts|cost))?|(?:points|pts|cost)(?=:))[-–—:=. (\[]*"
    rf"(?P<value>{AMOUNT})(?P<rest>(?: ?(?:/|of|out of) ?\d+)? ?(?:pts?|points?)?[.)\]]?(?:[ ,]+[(\[\d].*)?)",
    re.IGNORECASE,
)
OUR_BEGINNING = re.compile(r"#.*\n\nGame: ")
OUR_HEADING = re.compile(r"(##?) ?(.*?)(?: \([^()]* pts\))?")
FEWEST_FOR_A_SIZE = 4


def read_typed_list(text: str, name: str, games: Sequence[Game], fixes: Fixes) -> FileContents:
    text, details = split_off_details(text)
    lines = lines_of(text)
    facts = (FACT.fullmatch(line.text) for line in lines if not line.source.startswith("#"))
    named = next((fact["value"] for fact in facts if fact and fact["what"].lower() in ("game", "system")), "")
    words = likeliest(games, named, ([line.text] for line in lines))
    exact = details.roster(words.lexicon.game) if details else None
    if exact:
        words = Words(Lexicon(words.lexicon.game, exact.entries()))
    is_ours = bool(OUR_BEGINNING.match(text)) and "\nTotal: " in text
    reader = _ListReader(words, RosterBuilder(words.lexicon, fixes, is_ours), name, exact)
    if exact and is_as_written(text, exact, words.lexicon.game):
        return FileContents(exact.system, {"roster": exact}, format=Format.TYPED_LIST)
    return reader.read(lines)


class _ListReader:
    def __init__(self, words: Words, builder: RosterBuilder, name: str, exact: Roster | None) -> None:
        self._words, self._builder, self._grammar = words, builder, Grammar(builder)
        self._context = self._grammar.context
        self._headings = Headings(words.lexicon, self._context)
        self._roster = (
            replace(exact, units=(), waived=(), limit=0, notes="") if exact else Roster(name, builder.game.id)
        )
        self._exact = {model_text(model): model for model in exact.models()} if exact else {}
        titles = [exact.name, *(unit.name for unit in exact.units)] if exact else []
        self._exact_names = {written_name(title): title for title in titles}
        self._totals: list[str] = []
        self._squad_depth: int | None = None
        """That of a line such as "2 squads of 5 Orks", whose unit takes in only what is beneath it."""
        self._put_off: list[Sentence] = []
        if exact and (exact.waived or any(unit.aboard for unit in exact.units)):
            builder.note("The text has been edited, so its waived warnings and its passengers are not kept.", False)

    def read(self, lines: list[Line]) -> FileContents:
        self._context.begin(UnitDraft())
        sentences = [Sentence(line, [] if self._is_aside(line) else self._words.tokens(line.text)) for line in lines]
        for sentence, following in zip(sentences, followers_of(sentences), strict=True):
            if not self._builder.has_given_up:
                with self._builder.reading(sentence.line.number):
                    self._line(sentence, following)
        self._close_unit()
        for unit in self._builder.units:
            _settle(unit, self._builder)
        for above, unit in pairwise(self._builder.units):
            _fill_out(unit, above, self._builder)
        for unit in self._builder.units:
            _mind_an_empty_heading(unit, self._builder)
        contents = self._builder.contents(Format.TYPED_LIST, self._roster, _stated(self._totals))
        rows = {*self._builder.faults.values(), *(row for each in contents.unknown for row in each.rows)}
        shown = {text for source in contents.sources.values() for text in source.split("\n")}
        unread = (line.source for line in lines if line.number in rows and line.source not in shown)
        return replace(contents, unread=tuple(unread))

    def _is_aside(self, line: Line) -> bool:
        if self._builder.is_ours and line.source.startswith("#"):
            return True
        if line.text.casefold() in ("options", "upgrades", "extras"):
            return True
        is_fact = (fact := FACT.fullmatch(line.text)) and not (
            fact["what"].lower() in ("army", "list", "roster")
            and Sentence(line, self._words.tokens(line.text)).has_gear
        )
        is_label = LABELS.get(tuple(names.words(line.text[:30]))) is Sort.LABEL and not CATEGORY.fullmatch(line.text)
        return bool(
            is_fact or is_label or TOTAL.fullmatch(line.text) or line.text.startswith("//") or self._header(line)
        )

    def _header(self, line: Line) -> list[str]:
        """The names of characteristics, if the line is nothing else."""
        words = line.text.replace("|", " ").split()
        words = words[1:] if words and words[0].lower() in ("name", "profile", "model", "type") else words
        known = self._words.figure_keys
        return words if len(words) > 2 and all(names.key(word) in known for word in words) else []

    def _line(self, sentence: Sentence, following: Sentence | None) -> None:
        line = sentence.line
        if model := self._exact.get(line.source):
            soldier = Soldier(model.profile, name=model.name, leader=model.leader, post=model.post, is_listed=True)
            group = Group(line.number, model.title, [soldier], exact_gear=model.gear, exact_edits=model.edits)
            group.resize(self._builder.enlist(count_in(str(model.count))))
            group.source.append(line.source)
            self._context.unit.groups.append(group)
        elif not sentence.tokens:
            self._aside(line)
        elif self._headings.heads(sentence, following):
            self._heading(sentence, following)
        elif sentence.is_remark:
            self._skip_remark(line)
        else:
            self._statement(sentence)

    def _aside(self, line: Line) -> None:
        if self._builder.is_ours and (heading := OUR_HEADING.fullmatch(line.source)):
            name = self._exact_names.get(heading[2], str(heading[2]))
            if heading[1] == "#":
                self._roster = replace(self._roster, name=line.source[2:] if name == heading[2] else name)
            else:
                self._begin_unit(UnitDraft(name, is_kept_empty=True, source=line.source))
        elif total := TOTAL.fullmatch(line.text):
            if total["whole"]:
                self._totals.clear()
            if not total["part"] and (total["whole"] or "total" in line.text.lower() or not self._headings.has_models):
                self._totals.append(total["value"].rstrip("†*‡"))
        elif fact := FACT.fullmatch(line.text):
            self._fact(fact["what"].lower(), fact["value"], line)
        elif header := self._header(line):
            self._grammar.stat_header = header
        elif line.text.startswith("//"):
            self._skip_remark(line)

    def _skip_remark(self, line: Line) -> None:
        self._builder.note(f"“{line.text[:60]}” is taken for a remark, and skipped.")

    def _fact(self, what: str, value: str, line: Line) -> None:
        if what.endswith("limit"):
            self._roster = replace(self._roster, limit=limit_in(re.sub(r"(?<=\d),(?=\d{3}\b)", "", value)))
        elif what.startswith(("army", "list", "roster", "title")) and (name := without_prices(value)):
            self._roster, self._headings.has_title = replace(self._roster, name=name), True
        elif what.startswith("note"):
            unit = self._context.unit
            notes = self._builder.notes_on_roster if unit is self._builder.units[0] else unit.notes
            notes.append(line.source.partition(":")[2].strip())
            self._mind_gear_in(value)
        elif what not in ("game", "system"):
            self._builder.note(f"“{line.text[:60]}” is skipped.")

    def _mind_gear_in(self, note: str) -> None:
        if not self._builder.is_ours and any(token.gear for token in self._words.tokens(note)):
            self._builder.note("A note is kept as it is written. The gear that it names is not added.")

    def _heading(self, sentence: Sentence, following: Sentence | None) -> None:
        line, times = sentence.line, [token for token in sentence.tokens[1:] if token.sort is Sort.TIMES_AFTER]
        name = without_prices(line.text[: times[0].start] if times else line.text)
        is_alone = following is not None and not following.lists_models and following.tokens[0].sort is not Sort.ALL
        if is_alone and not (
            self._headings.has_models or self._headings.has_title or CATEGORY.fullmatch(name) or sentence.is_remark
        ):
            self._roster, self._headings.has_title = replace(self._roster, name=name or self._roster.name), True
        elif is_alone and not (line.is_marked or CATEGORY.fullmatch(name)):
            self._skip_remark(line)
        else:
            if not (line.is_marked or sentence.has(Sort.SQUAD) or CATEGORY.fullmatch(name)):
                self._builder.note("Taken for the name of a unit, and not for a model.")
            copies, heading = count_in(times[0].value) if times else 1, _heading_of(sentence, name)
            self._begin_unit(UnitDraft(name, copies=copies, source=line.source, heading=heading))

    def _begin_unit(self, unit: UnitDraft, is_headed: bool = True) -> None:
        self._close_unit()
        self._context.begin(unit)
        self._headings.is_headed, self._squad_depth = is_headed, None

    def _close_unit(self) -> None:
        """What was said of everyone, before there was anyone, is read now."""
        put_off, self._put_off, row = self._put_off, [], self._builder.row
        for line, tokens in put_off:
            with self._builder.reading(line.number):
                self._grammar.read(tokens, line.text, -1)
                self._context.unit.source += f"\n{line.source}"
        self._builder.row = row

    def _statement(self, sentence: Sentence) -> None:
        line, tokens = sentence
        group = self._context.group
        is_stat_line = sentence.has(Sort.STAT_ROW) and tokens[0].sort is Sort.NAME and not sentence.has_gear
        if group and is_stat_line and tokens[0].profile is group.soldiers[0].profile:
            # It repeats the name of the model above.
            sentence = Sentence(line, tokens := tokens[1:])
        if tokens[0].sort in (Sort.ALL, Sort.EACH) and not sentence.lists_models:
            if not self._context.unit.groups and not self._context.unit.is_squad:
                self._put_off.append(sentence)
                return
            if line.is_after_gap and sum(bool(unit.groups) for unit in self._builder.units[-9:]) > 1:
                raise UserError(
                    "This could be for the last unit or for all. Put it straight beneath each that it is for."
                )
        if sentence.lists_models:
            self._make_room(line)
        tokens = self._without_label(sentence)
        unit, before = self._context.unit, len(self._context.unit.groups)
        try:
            self._grammar.read(tokens, line.text, line.depth)
        finally:
            self._record(line, unit, before)

    def _make_room(self, line: Line) -> None:
        """With no headings, a blank line begins the next unit."""
        is_past_squad = self._squad_depth is not None and line.depth <= self._squad_depth
        is_apart = line.is_after_gap and not self._headings.is_headed
        is_banner = line.source.startswith(("#", "++"))
        if self._context.unit.groups and (is_past_squad or is_apart or is_banner):
            self._begin_unit(UnitDraft(), is_headed=False)

    def _without_label(self, sentence: Sentence) -> list[Token]:
        """Takes the name off "Lads: 5 Orks" or "Gruk, an Ork champion"."""
        line, tokens = sentence
        if not (length := sentence.label_length):
            return tokens
        label, rest = tokens[:length], tokens[length + 1 :]
        name = without_prices(line.text[: tokens[length].start])
        body = next(place for place, token in enumerate(rest) if token.sort not in COUNTS)
        is_one = all(token.value in ("", "1") for token in rest[:body]) and not rest[body].is_plural
        if not is_one or CATEGORY.fullmatch(name) or any(token.sort is Sort.SQUAD for token in (*label, *rest[:3])):
            times = [token for token in label if token.sort is Sort.TIMES_AFTER]
            name = without_prices(line.text[: times[0].start]) if times else name
            self._begin_unit(UnitDraft(name, copies=count_in(times[0].value) if times else 1))
            return rest
        about = [token for token in label[:1] if token.sort is Sort.LEADER]
        if len(label) > len(about):
            about.append(Token(Sort.QUOTED, name, label[0].value if label[0].sort is Sort.QUOTED else name))
        return [*rest[: body + 1], *about, *rest[body + 1 :]]

    def _record(self, line: Line, former: UnitDraft, before: int) -> None:
        """Keeps the line with the first models that it made or changed."""
        unit = self._context.unit
        new = [group for group in unit.groups[before if unit is former else 0 :] if not group.is_pattern]
        if group := next(iter(new), None) or self._context.group:
            group.source.append(line.source)
        else:
            unit.source = f"{unit.source}\n{line.source}".strip()
        self._headings.has_models = self._headings.has_models or bool(new)
        if unit.is_squad and (unit is not former or not before):
            self._headings.is_headed = self._headings.is_headed or not new
            self._squad_depth = line.depth if new and unit.squad_row == line.number else None


def _heading_of(sentence: Sentence, name: str) -> Heading:
    body, is_squad = sentence.body, sentence.has(Sort.SQUAD)
    profile = body.profile if body and (is_squad or body.is_plural) else None
    is_usual = is_squad and not sentence.has(Sort.COUNT, Sort.BRACKETED)
    size = int(profile.number("models")) if profile and is_usual else 0
    return Heading(sentence.line.number, bool(CATEGORY.fullmatch(name)), profile, size)


def _fill_out(unit: UnitDraft, above: UnitDraft, builder: RosterBuilder) -> None:
    """A squad that has only its specialists listed beneath it has its troopers too. A heading above names it."""
    if not ((heading := unit.heading) and (profile := heading.of_many) and unit.groups):
        return
    builder.row = heading.row
    # A "Stormtrooper with heavy blaster" takes a trooper's place, and an officer is one more.
    kin = [each for each in unit.soldiers if each.profile and each.profile.name.startswith(profile.name)]
    troopers = [each for each in kin if each.profile is profile and not builder.variant(profile, each)]
    if (missing := heading.usual_size - len(kin)) > 0 and len(troopers) < min(len(unit.soldiers), 2):
        builder.note(
            f"“{unit.name}” has its usual {heading.usual_size} models, counting any of them listed beneath it."
        )
        rest = [Soldier(profile) for _ in range(builder.enlist(missing))]
        unit.groups.insert(0, Group(heading.row, unit.name, rest, source=[unit.source]))
        unit.source = ""
        if above.heading and not (above.groups or above.heading.is_category):
            unit.name, unit.source, unit.copies = above.name, above.source, above.copies * unit.copies
            unit.notes[:0], above.heading = above.notes, None
    elif len(unit.soldiers) == 1:
        builder.note(f"“{unit.name}” is taken for the name of a unit, which has only the 1 model listed beneath it.")


def _mind_an_empty_heading(unit: UnitDraft, builder: RosterBuilder) -> None:
    if unit.heading and not (unit.groups or unit.heading.is_category):
        builder.row = unit.heading.row
        builder.note(f"“{unit.name[:60]}” is a heading with no models of its own, and is skipped.")


def _settle(unit: UnitDraft, builder: RosterBuilder) -> None:
    """What could be known only once the whole unit had been read."""
    if unit.copies == len(unit.soldiers) >= FEWEST_FOR_A_SIZE and unit.squad_row != unit.groups[0].row:
        # As in "10x Tactical squad", above its ten models.
        unit.copies = 1
    known = [group for group in unit.groups if not group.awaits_profile]
    main = max(known, key=lambda group: len(group.soldiers), default=None)
    for group in (each for each in unit.groups if each.awaits_profile):
        builder.row = group.row
        profile = main.soldiers[0].profile if main else builder.meant("profile", group.called)
        group.is_unread = main.is_unread if main else profile is None
        for soldier in group.soldiers:
            soldier.profile, soldier.grades = profile, soldier.grades or (main.soldiers[0].grades if main else ())
        if main:
            builder.note(f"“{group.called}” is counted as one more of “{main.called}”.")


def _stated(totals: list[str]) -> str:
    """Several totals are those of units, unless the last is their sum."""
    with suppress(UserError):
        *parts, last = [number_in(re.sub(r",(?=\d{3})", "", each)) or 0 for each in totals] or [0]
        if last:
            return str(float(last if sum(parts) == last or parts == [last] else sum(parts) + last))
    return ""
