"""Reads an army as people type it: tells its headings, facts and remarks from the sentences that list its models."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import FileContents, Format
from gm_assistant.exchange.readers.drafts import Group, Soldier, UnitDraft
from gm_assistant.exchange.readers.exact_text import is_as_written, split_off_details
from gm_assistant.exchange.readers.figures import number_in
from gm_assistant.exchange.readers.lexicon import Lexicon
from gm_assistant.exchange.readers.list_grammar import COUNTS, VERBS, Grammar
from gm_assistant.exchange.readers.list_layout import Line, lines_of
from gm_assistant.exchange.readers.list_words import AMOUNT, LABELS, PRICE, Sort, Token, Words
from gm_assistant.exchange.readers.roster_builder import Fixes, RosterBuilder, count_in, likeliest, limit_in
from gm_assistant.exchange.readers.roster_lines import model_text, written_name
from gm_assistant.forces.roster import MOST_MODELS_IN_A_ROW, Roster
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
PRICES = re.compile(rf"(?:[-–—=,] ?)?(?:{PRICE})", re.IGNORECASE)
CATEGORY = re.compile(
    r"hq|headquarters|command|troops?|core|elites?|fast attack|heavy support|support|infantry|vehicles?|transports?"
    r"|characters?|personalities|heroes|leaders|specials?|allies|reserves?|reinforcements",
    re.IGNORECASE,
)
OUR_BEGINNING = re.compile(r"#.*\n\nGame: ")
OUR_HEADING = re.compile(r"(##?) ?(.*?)(?: \([^()]* pts\))?")
SAYS_MORE = (Sort.WITH, Sort.HAS, Sort.STAT, Sort.STAT_ROW, Sort.REPLACE, Sort.INSTEAD, Sort.LED_BY, Sort.INCLUDING)
NUMBERS = (Sort.COUNT, Sort.BRACKETED, Sort.TIMES_AFTER)
LINES_TO_TELL, FEWEST_FOR_A_SIZE, LONGEST_LABEL = 60, 4, 12


class Sentence(NamedTuple):
    """A line and its tokens."""

    line: Line
    tokens: list[Token]

    def has(self, *sorts: Sort) -> bool:
        return any(token.sort in sorts for token in self.tokens)

    @property
    def body(self) -> Token | None:
        """The first name of a model."""
        return next(filter(_is_body, self.tokens), None)

    @property
    def is_counted(self) -> bool:
        return self.tokens[0].sort in (Sort.COUNT, Sort.TIMES, Sort.SIZE)

    @property
    def has_gear(self) -> bool:
        return any(token.gear and (token.is_phrase or not token.profile) for token in self.tokens)

    @property
    def lists_models(self) -> bool:
        """Whether it brings models of its own, known or not."""
        sorts = [token.sort for token in self.tokens[:3]]
        if self.is_counted:
            after = self.tokens[1:2]
            return bool(self.body) or any(each.is_unknown or each.sort in (Sort.SQUAD, Sort.LEADER) for each in after)
        if body := self.body:
            return self.tokens[0].sort not in (Sort.WITH, Sort.THE, Sort.ALL, Sort.EACH) and (
                bool(body.profile) or self.has(*NUMBERS, Sort.WITH)
            )
        is_described = sorts[1:2] in ([Sort.WITH], [Sort.COLON], [Sort.TIMES_AFTER])
        return is_described and (self.tokens[0].is_unknown or sorts[0] is Sort.LEADER)


def signs_of_a_list(text: str, games: Sequence[Game]) -> tuple[int, int]:
    """How many of its first lines count or arm a known model, and how many others begin with a number or a bullet."""
    lines = lines_of("\n".join(row[:2000] for row in text.split("\n", LINES_TO_TELL)[:LINES_TO_TELL]))
    words = likeliest(games, "", (line.text for line in lines))
    sentences = [Sentence(line, tokens) for line in lines[:LINES_TO_TELL] if (tokens := words.tokens(line.text))]
    sure = others = 0
    for place, each in enumerate(sentences):
        is_armed = each.has_gear or any(after.has_gear for after in sentences[place + 1 : place + 2])
        is_counted = each.has(*COUNTS[:2], *NUMBERS, Sort.SQUAD, Sort.SIZE)
        is_mostly_known = sum(token.is_unknown for token in each.tokens) * 3 <= len(each.tokens)
        if each.tokens[0].sort is Sort.TIMES or (each.body and (is_armed or is_counted) and is_mostly_known):
            sure += 1
        elif not each.has_gear and (each.is_counted or each.line.is_bulleted):
            others += 1
    return sure, others


def read_typed_list(text: str, name: str, games: Sequence[Game], fixes: Fixes) -> FileContents:
    text, details = split_off_details(text)
    lines = lines_of(text)
    facts = (FACT.fullmatch(line.text) for line in lines if not line.source.startswith("#"))
    named = next((fact["value"] for fact in facts if fact and fact["what"].lower() in ("game", "system")), "")
    words = likeliest(games, named, (line.text for line in lines))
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
        self._roster = (
            replace(exact, units=(), waived=(), limit=0, notes="") if exact else Roster(name, builder.game.id)
        )
        self._exact = {model_text(model): model for model in exact.models()} if exact else {}
        titles = [exact.name, *(unit.name for unit in exact.units)] if exact else []
        self._exact_names = {written_name(title): title for title in titles}
        self._totals: list[str] = []
        self._is_headed = self._has_title = self._has_models = False
        self._squad_depth: int | None = None
        """That of a line such as "2 squads of 5 Orks", whose unit takes in only what is beneath it."""
        self._put_off: list[Sentence] = []
        if exact and (exact.waived or any(unit.aboard for unit in exact.units)):
            builder.note("The text has been edited, so its waived warnings and its passengers are not kept.", False)

    def read(self, lines: list[Line]) -> FileContents:
        self._grammar.begin(UnitDraft())
        sentences = [Sentence(line, [] if self._is_aside(line) else self._words.tokens(line.text)) for line in lines]
        for sentence, following in zip(sentences, _followers(sentences), strict=True):
            if not self._builder.has_given_up:
                with self._builder.reading(sentence.line.number):
                    self._line(sentence, following)
        self._close_unit()
        for unit in self._builder.units:
            _settle(unit, self._builder)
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
            self._grammar.unit.groups.append(group)
        elif not sentence.tokens:
            self._aside(line)
        elif self._heads(sentence, following):
            self._heading(sentence, following)
        elif self._is_remark(sentence):
            self._builder.note(f"“{line.text[:60]}” is taken for a remark, and skipped.")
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
            if not total["part"] and (total["whole"] or "total" in line.text.lower() or not self._has_models):
                self._totals.append(total["value"].rstrip("†*‡"))
        elif fact := FACT.fullmatch(line.text):
            self._fact(fact["what"].lower(), fact["value"], line)
        elif header := self._header(line):
            self._grammar.stat_header = header
        elif line.text.startswith("//"):
            self._builder.note(f"“{line.text[:60]}” is taken for a remark, and skipped.")

    def _fact(self, what: str, value: str, line: Line) -> None:
        if what.endswith("limit"):
            self._roster = replace(self._roster, limit=limit_in(re.sub(r"(?<=\d),(?=\d{3}\b)", "", value)))
        elif what.startswith(("army", "list", "roster", "title")) and (name := _without_prices(value)):
            self._roster, self._has_title = replace(self._roster, name=name), True
        elif what.startswith("note") and (unit := self._grammar.unit) is not self._builder.units[0]:
            unit.notes.append(line.source.partition(":")[2].strip())
            self._mind_gear_in(value)
        elif what.startswith("note"):
            self._builder.notes_on_roster.append(line.source.partition(":")[2].strip())
            self._mind_gear_in(value)
        elif what not in ("game", "system"):
            self._builder.note(f"“{line.text[:60]}” is skipped.")

    def _mind_gear_in(self, note: str) -> None:
        if not self._builder.is_ours and any(token.gear for token in self._words.tokens(note)):
            self._builder.note("A note is kept as it is written. The gear that it names is not added.")

    # Headings

    def _heads(self, sentence: Sentence, following: Sentence | None) -> bool:
        line, body, is_first = sentence.line, sentence.body, not (self._has_models or self._is_headed)
        if following is None or (sentence.is_counted and not self._is_title(sentence)):
            return False
        is_beneath = following.line.depth > line.depth
        has_models_next = following.lists_models or (following.tokens[0].sort is Sort.ALL and not body)
        if not has_models_next and (
            following.has_gear or following.has(*SAYS_MORE, Sort.COLON) or following.is_counted
        ):
            return False
        if sentence.has(*SAYS_MORE) or _label_length(sentence) or (sentence.has_gear and len(sentence.tokens) > 2):
            is_plain = not (sentence.has_gear or body or sentence.has(Sort.LEADER, Sort.HAS))
            return is_plain and (line.is_marked or is_first) and not sentence.has(*NUMBERS, Sort.STAT_ROW)
        if line.is_bulleted and not (is_beneath and has_models_next):
            return False
        if body:
            return self._profile_heads(sentence, body, following, is_first)
        if line.is_marked or sentence.has(Sort.SQUAD) or CATEGORY.fullmatch(_without_prices(line.text)):
            return not sentence.has(Sort.LEADER) or has_models_next
        is_apart = (line.is_after_gap or is_beneath or not self._grammar.unit.groups) and not line.text[0].islower()
        if not all(token.is_unknown for token in sentence.tokens if token.sort is Sort.NAME) or sentence.has(
            Sort.LEADER
        ):
            return is_apart and has_models_next and (is_first or not following.line.is_after_gap)
        if self._is_misspelt(sentence) or (self._is_remark(sentence) and not is_first):
            return False
        if has_models_next:
            return is_apart or (is_first and not line.is_bulleted)
        return not self._has_models and not (self._has_title and PRICES.search(line.text))

    def _is_title(self, sentence: Sentence) -> bool:
        """As "1000 Sons" is."""
        first = sentence.tokens[0]
        return not self._has_models and first.value.isdecimal() and int(first.value) > MOST_MODELS_IN_A_ROW

    def _profile_heads(self, sentence: Sentence, body: Token, following: Sentence, is_first: bool) -> bool:
        """Whether "Orks" or "Ork mob" is the heading of models, rather than models itself."""
        numbers = [token.value for token in sentence.tokens if token.sort in NUMBERS]
        is_large = any(each.isdecimal() and int(each) > MOST_MODELS_IN_A_ROW for each in numbers)
        if numbers and not (sentence.has(Sort.SQUAD) or is_large):
            return False
        is_many, other = body.is_plural or sentence.has(Sort.SQUAD), following.body
        if any(token.is_unknown for token in sentence.tokens) or not body.profile:
            return is_many or sentence.line.is_marked or is_first
        is_kin = other and other.profile and names.words(other.profile.name)[0] == names.words(body.profile.name)[0]
        is_beneath = following.line.depth > sentence.line.depth
        if is_kin and is_many and (following.is_counted or is_beneath):
            return True
        if other and is_kin and not is_many and following.is_counted:
            # "Eldar" is a plural if "5 Eldar" follows it.
            is_species = len(body.profile.name.split()) == 1 or other.profile is body.profile
            is_plural = following.tokens[0].sort is Sort.COUNT and not other.is_plural and not self._grammar.unit.groups
            return is_species and (sentence.line.is_marked or is_beneath or is_plural)
        if not is_many and is_first and not following.lists_models and len(body.profile.name.split()) == 1:
            if not sentence.line.is_marked and not body.profile.gear and not PRICES.search(sentence.line.text):
                raise UserError(f"This could be a title or a model. Write “# {body.text}” or “1 {body.text}”.")
            return sentence.line.is_marked and not body.profile.gear
        is_set_out = sentence.line.is_marked or is_first or is_beneath
        return is_many and not body.profile.number("models") and bool(is_set_out or is_kin)

    def _is_misspelt(self, sentence: Sentence) -> bool:
        [first, *rest] = sentence.tokens
        return not rest and self._words.lexicon.is_nearly_a_profile(first.text)

    def _is_remark(self, sentence: Sentence) -> bool:
        """Prose that has no model, gear, number or price in it, such as "Comments welcome!"."""
        line, is_known = (
            sentence.line,
            any(token.sort is Sort.NAME and not token.is_unknown for token in sentence.tokens),
        )
        has_figures = sentence.has(*COUNTS[:2], *NUMBERS, Sort.LEADER, Sort.WITH) or PRICES.search(line.text)
        return line.text.endswith((".", "!", "?", ",")) and not (is_known or has_figures or line.is_bulleted)

    def _heading(self, sentence: Sentence, following: Sentence | None) -> None:
        line, times = sentence.line, [token for token in sentence.tokens[1:] if token.sort is Sort.TIMES_AFTER]
        name = _without_prices(line.text[: times[0].start] if times else line.text)
        is_alone = following is not None and not following.lists_models and following.tokens[0].sort is not Sort.ALL
        if is_alone and not (
            self._has_models or self._has_title or CATEGORY.fullmatch(name) or self._is_remark(sentence)
        ):
            self._roster, self._has_title = replace(self._roster, name=name or self._roster.name), True
        elif is_alone and not (line.is_marked or CATEGORY.fullmatch(name)):
            self._builder.note(f"“{line.text[:60]}” is taken for a remark, and skipped.")
        else:
            if not (line.is_marked or sentence.has(Sort.SQUAD) or CATEGORY.fullmatch(name)):
                self._builder.note("This is taken for the name of a unit, and not for a model.")
            self._begin_unit(UnitDraft(name, copies=count_in(times[0].value) if times else 1, source=line.source))

    def _begin_unit(self, unit: UnitDraft, is_headed: bool = True) -> None:
        self._close_unit()
        self._grammar.begin(unit)
        self._is_headed, self._squad_depth = is_headed, None

    def _close_unit(self) -> None:
        """What was said of everyone, before there was anyone, is read now."""
        put_off, self._put_off, row = self._put_off, [], self._builder.row
        for line, tokens in put_off:
            with self._builder.reading(line.number):
                self._grammar.read(tokens, line.text, -1)
                self._grammar.unit.source += f"\n{line.source}"
        self._builder.row = row

    # Statements

    def _statement(self, sentence: Sentence) -> None:
        line, tokens = sentence
        group = self._grammar.group
        is_stat_line = sentence.has(Sort.STAT_ROW) and tokens[0].sort is Sort.NAME and not sentence.has_gear
        if group and is_stat_line and tokens[0].profile is group.soldiers[0].profile:
            # It repeats the name of the model above.
            sentence = Sentence(line, tokens := tokens[1:])
        if tokens[0].sort in (Sort.ALL, Sort.EACH) and not sentence.lists_models:
            if not self._grammar.unit.groups and not self._grammar.unit.is_squad:
                self._put_off.append(sentence)
                return
            if line.is_after_gap and sum(bool(unit.groups) for unit in self._builder.units[-9:]) > 1:
                raise UserError(
                    "This could be for the last unit or for all. Put it straight beneath each that it is for."
                )
        if sentence.lists_models:
            self._make_room(line)
        tokens = self._without_label(sentence)
        unit, before = self._grammar.unit, len(self._grammar.unit.groups)
        try:
            self._grammar.read(tokens, line.text, line.depth)
        finally:
            self._record(line, unit, before)

    def _make_room(self, line: Line) -> None:
        """With no headings, a blank line begins the next unit."""
        is_past_squad = self._squad_depth is not None and line.depth <= self._squad_depth
        is_apart = line.is_after_gap and not self._is_headed
        is_banner = line.source.startswith(("#", "++"))
        if self._grammar.unit.groups and (is_past_squad or is_apart or is_banner):
            self._begin_unit(UnitDraft(), is_headed=False)

    def _without_label(self, sentence: Sentence) -> list[Token]:
        """Takes the name off "Lads: 5 Orks" or "Gruk, an Ork champion"."""
        line, tokens = sentence
        if not (length := _label_length(sentence)):
            return tokens
        label, rest = tokens[:length], tokens[length + 1 :]
        name = _without_prices(line.text[: tokens[length].start])
        body = next(place for place, token in enumerate(rest) if token.sort not in COUNTS)
        is_one = all(token.value in ("", "1") for token in rest[:body]) and not rest[body].is_plural
        if not is_one or CATEGORY.fullmatch(name) or any(token.sort is Sort.SQUAD for token in (*label, *rest[:3])):
            times = [token for token in label if token.sort is Sort.TIMES_AFTER]
            name = _without_prices(line.text[: times[0].start]) if times else name
            self._begin_unit(UnitDraft(name, copies=count_in(times[0].value) if times else 1))
            return rest
        about = [token for token in label[:1] if token.sort is Sort.LEADER]
        if len(label) > len(about):
            about.append(Token(Sort.QUOTED, name, label[0].value if label[0].sort is Sort.QUOTED else name))
        return [*rest[: body + 1], *about, *rest[body + 1 :]]

    def _record(self, line: Line, former: UnitDraft, before: int) -> None:
        """Keeps the line with the first models that it made or changed."""
        unit = self._grammar.unit
        new = [group for group in unit.groups[before if unit is former else 0 :] if not group.is_pattern]
        if group := next(iter(new), None) or self._grammar.group:
            group.source.append(line.source)
        else:
            unit.source = f"{unit.source}\n{line.source}".strip()
        self._has_models = self._has_models or bool(new)
        if unit.is_squad and (unit is not former or not before):
            self._is_headed = self._is_headed or not new
            self._squad_depth = line.depth if new and unit.squad_row == line.number else None


def _followers(sentences: list[Sentence]) -> list[Sentence | None]:
    """For each, the next that has tokens."""
    followers: list[Sentence | None] = [None]
    for each in reversed(sentences[1:]):
        followers.append(each if each.tokens else followers[-1])
    return followers[::-1] if sentences else []


def _is_body(token: Token) -> bool:
    return bool(token.profile or token.grades)


def _label_length(sentence: Sentence) -> int:
    """How many tokens name the unit or the model before its profile is given."""
    tokens, separators = sentence.tokens, (Sort.COLON, Sort.COMMA, Sort.OPEN)
    if sentence.is_counted:
        return 0
    for length, token in enumerate(tokens[:LONGEST_LABEL]):
        if token.sort in (*SAYS_MORE, *VERBS) or (token.sort in separators and not length):
            return 0
        rest = tokens[length + 1 : length + 5]
        noun = next((each for each in rest if each.sort not in (*COUNTS, Sort.SQUAD)), None)
        if token.sort in separators and noun and _is_body(noun):
            label, is_counted = tokens[:length], rest[0].sort in (Sort.COUNT, Sort.TIMES, Sort.SIZE)
            is_unit = any(each.sort is Sort.SQUAD or each.is_plural for each in label)
            if not (noun.profile or is_counted or noun.is_plural) or any(
                each.sort in (Sort.ALL, Sort.THE) and each is label[-1] for each in label
            ):
                return 0
            if any(map(_is_body, label)):
                return length if is_unit and is_counted and not any(each.sort in NUMBERS for each in label[1:2]) else 0
            if token.sort is Sort.COLON:
                return 0 if noun.gear and not noun.is_phrase and not is_counted else length
            is_name = not any(each.gear or each.sort in separators for each in label) and (is_unit or not is_counted)
            return length if is_name else 0
    return 0


def _without_prices(text: str) -> str:
    return " ".join(PRICES.sub("", text).split()).strip(" :-–—,")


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
